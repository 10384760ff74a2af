// Whole files, in and out. Errors here give the cause, and the caller adds the path.
#ifndef ART_FILES_FILE_H
#define ART_FILES_FILE_H

#include "files/log.h"
#include "support/buffer.h"

#define ART_MAX_FILE_BYTES (UINT64_C(256) << 20)
#define ART_MAX_DECODED_BYTES (UINT64_C(2) << 30)
enum { ART_MAX_NESTING = 64 };

// Reads a file or pipe of up to ART_MAX_FILE_BYTES. On success `out->data` is not NULL, and the
// caller frees `out`.
hb_status art_load_file(const char *path, const art_log *log, art_buffer *out, hb_error *error);

// The same, for a file that the user may not know is read, such as an atlas's picture. Refuses the
// log's `output`.
hb_status art_load_companion(const char *path, const art_log *log, art_buffer *out,
                             hb_error *error);

// Replaces a file whole or not at all, keeping its permissions and any symbolic link to it.
// Devices and pipes are written in place, and NULL or "-" is standard output. Refuses a buffer that
// has failed. Unlike the rest, its errors name the path.
hb_status art_save_file(const char *path, const art_buffer *content, hb_error *error);

// Whether both paths lead to one regular file. Either may be NULL.
bool art_same_file(const char *a, const char *b);

// The size of the UTF-8 byte order mark that text starts with: 3 or 0.
size_t art_bom_size(const void *text, size_t size);

#endif
