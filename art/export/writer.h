// Writers turn a table into a file's content. To add one: a file that defines an art_writer, and a
// line in writers.def. The same table must give the same bytes.
#ifndef ART_EXPORT_WRITER_H
#define ART_EXPORT_WRITER_H

#include "document/options.h"
#include "support/buffer.h"

#include <hitbox/table.h>

typedef struct art_writer {
    const char *name; // For --format.
    const char *summary;
    const char *extensions; // Outputs that get this format without --format, such as ".h .c".
    hb_status (*write)(const hb_table *table, const art_options *options, art_buffer *out,
                       hb_error *error);
} art_writer;

#define WRITER(name) extern const art_writer art_##name##_writer;
#include "export/writers.def"
#undef WRITER

// NULL past the last.
const art_writer *art_writer_at(int index);

// By --format, or else by the path's extension, or else JSON. `path` may be NULL.
const art_writer *art_choose_writer(const char *path, const art_options *options);

// Writes a table as art_save_file does. The options have passed art_check_retro_options.
hb_status art_save_table(const hb_table *table, const char *path, const art_options *options,
                         hb_error *error);

// A shape's key in table JSON, such as "box".
const char *art_shape_name(hb_shape_type type);

#endif
