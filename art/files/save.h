// Writing files, through the context's callbacks and past the one guard against overwriting art.
// Errors name the path.
#ifndef ART_FILES_SAVE_H
#define ART_FILES_SAVE_H

#include "files/log.h"

// Whether a path stands for the print callback: NULL, "-" or a name for standard output.
bool art_is_printed(const char *path);

// Gives HB_ERR_USAGE if `path` leads to a file that the log protects. `what` is "output" or the
// like. With `is_table`, a table that was read may be replaced.
hb_status art_guard_output(const char *path, const art_context *context, const char *what,
                           bool is_table, hb_error *error);

// Prints a buffer, or replaces a file with it if the guard allows. Refuses a buffer that has
// failed. Printing may be done a piece at a time.
hb_status art_save_file(const char *path, const art_context *context, const art_buffer *content,
                        hb_error *error);

// The same for what was baked. First, if `depfile` is not NULL, writes there that `path` depends on
// the log's sources, as a rule that Make and Ninja understand.
hb_status art_save_baked(const char *path, const char *depfile, const art_context *context,
                         const art_buffer *content, bool is_table, hb_error *error);

// Warns if a file has an extension that is not in a word list, as it will hold `content` anyway.
void art_warn_of_extension(const char *path, const art_context *context, const char *extensions,
                           const char *content);

#endif
