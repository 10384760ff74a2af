// Reading files, through the context's callbacks. Errors give the cause, and the caller adds the
// path.
#ifndef ART_FILES_FILE_H
#define ART_FILES_FILE_H

#include "files/log.h"
#include "support/text.h"

#define ART_MAX_FILE_BYTES (UINT64_C(256) << 20)
#define ART_MAX_DECODED_BYTES (UINT64_C(2) << 30)

// Reads a file or pipe of up to ART_MAX_FILE_BYTES, and notes it in the log. On success `out->data`
// is not NULL, and the caller frees `out`.
hb_status art_load_file(const char *path, const art_context *context, art_buffer *out,
                        hb_error *error);

// The same for a file that the user did not name, such as an atlas's picture. A pipe is refused, as
// it might never end.
hb_status art_load_companion(const char *path, const art_context *context, art_buffer *out,
                             hb_error *error);

// As art_load_companion, to learn what a file is: nothing is logged, and only the first `most`
// bytes are kept. SIZE_MAX keeps all.
hb_status art_peek_file(const char *path, const art_context *context, size_t most, art_buffer *out,
                        hb_error *error);

// The `id` is always filled in. So is a folder's `name`, where it can be known.
hb_file_info art_examine(const char *path, const art_context *context);

// Whether `path` leads to a regular file that has been examined.
bool art_is_file(const char *path, const hb_file_info *file, const art_context *context);

// Text that is the same for all paths to one file.
typedef char art_identity[40];
void art_identify(const hb_file_info *file, art_identity out);

// The names in a folder but hidden ones, in byte order. Its error names the folder.
hb_status art_list_folder(art_arena *arena, const char *folder, const art_context *context,
                          const char ***names, int *count, hb_error *error);

// Whether there is a regular file at `path`.
bool art_file_exists(const char *path, const art_context *context);

// `path` if it is there. Otherwise the path that differs from it only in letter case, as art made
// on Windows or macOS may, or failing that `path` again. NULL without memory.
const char *art_find_any_case(art_arena *arena, const art_context *context, const char *path);

// The context's callbacks, or else the disk's.
const hb_files *art_files_of(const art_context *context);

#endif
