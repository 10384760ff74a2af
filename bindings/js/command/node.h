// Calls between the command and the JavaScript beside it.
#ifndef JS_COMMAND_NODE_H
#define JS_COMMAND_NODE_H

#define IMPORT(name) __attribute__((import_module("node"), import_name(#name))) name
#define EXPORT(name) __attribute__((export_name(#name))) name

#endif
