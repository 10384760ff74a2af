// Reading XML, through expat.
#ifndef ART_SUPPORT_XML_H
#define ART_SUPPORT_XML_H

#include <hitbox/base.h>

// Any may be NULL, and a failure ends the parse. `depth` is 1 for the root. Text is UTF-8, and
// lasts only for the call.
typedef struct art_xml_handlers {
    // `attributes` holds each name and then its value, and ends with NULL.
    hb_status (*start)(void *context, const char *name, const char **attributes, int depth,
                       int line);
    // `text` is what lies between the end tag and the tag before it.
    hb_status (*end)(void *context, const char *name, const char *text, int depth);
} art_xml_handlers;

// Refuses nesting past ART_MAX_NESTING, and a DOCTYPE that declares anything. Every error, a
// handler's included, gains its line.
hb_status art_xml_parse(const void *text, size_t size, art_xml_handlers handlers, void *context,
                        hb_error *error);

// Whether the text starts as XML does, with an element of this name.
bool art_xml_has_root(const void *text, size_t size, const char *name);

// NULL if there is none of that name.
const char *art_xml_attribute(const char **attributes, const char *name);

#endif
