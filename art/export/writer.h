// Writers turn a table into a file's content. To add one: a file that defines an art_writer, and a
// line in writers.def. The same table must give the same bytes. Maps and rigs have few forms, which
// are here too. Check the buffer for failure afterwards, as saving it does.
#ifndef ART_EXPORT_WRITER_H
#define ART_EXPORT_WRITER_H

#include "document/options.h"
#include "export/emit.h"

typedef hb_status art_table_writer(const hb_table *table, const art_options *options,
                                   art_buffer *out, hb_error *error);

typedef struct art_writer {
    const char *name; // For --format.
    const char *summary;
    const char *extensions; // Outputs that get this format without --format, such as ".h .c".
    art_table_writer *write;
    const art_option *options; // Its own, or NULL. Writers may share a list.
    // Optional. Refuses those options where they would do nothing with the writer that was chosen.
    hb_status (*check)(const struct art_writer *chosen, const art_options *options,
                       hb_error *error);
} art_writer;

#define WRITER(name) extern const art_writer art_##name##_writer;
#include "export/writers.def"
#undef WRITER

// NULL past the last.
const art_writer *art_writer_at(int index);
const art_option *art_write_option_at(int index);

// By --format, or else by the path's extension, or else NULL. `path` may be NULL.
const art_writer *art_choose_writer(const char *path, const art_options *options);

// Gives HB_ERR_USAGE if the options do not suit the format that a table at `path` would have.
hb_status art_check_writing(const char *path, const art_options *options, hb_error *error);

// Writes a table, as JSON if no writer is chosen, in the way that art_save_baked does.
hb_status art_save_table(const hb_table *table, const char *path, const char *depfile,
                         const art_options *options, hb_error *error);

art_table_writer art_write_hbx;
hb_status art_write_hbm(const hb_map *map, art_buffer *out, hb_error *error);
hb_status art_write_hbr(const hb_rig *rig, art_buffer *out, hb_error *error);
void art_write_rig_json(const hb_rig *rig, art_buffer *out);

// A shape's key in table JSON, such as "box".
const char *art_shape_name(hb_shape_type type);

// That key and its value. A mask's rows take lines of their own, below one of this `indent`.
void art_emit_shape(art_emitter *json, const hb_shape *shape, int indent);

// Whether anything in a table has a name or data beyond what version 1 holds.
bool art_has_labels(const hb_table *table);

#endif
