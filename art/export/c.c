// One C89 header: plain tables and a box test, or else the bytes of an .hbx file.
#include "export/c_data.h"
#include "export/retro/edges.h"
#include "export/retro/labels.h"
#include "export/retro/texts.h"
#include "export/writer.h"

#include <string.h>

// An int may have only 16 bits. Counts must fit it, and so must an edge plus a position.
enum { MOST_ITEMS = INT16_MAX, FARTHEST_EDGE = 16383, NUMBERS_PER_LINE = 16 };

static const char preface[] =
    "/* Hitboxes, written by hitbox. Bake them again rather than edit this. */\n"
    "#ifndef HBT_INCLUDED\n"
    "#define HBT_INCLUDED\n"
    "\n"
    "#ifdef __GNUC__\n"
    "#define HBT_STATIC static __attribute__((unused))\n"
    "#else\n"
    "#define HBT_STATIC static\n"
    "#endif\n";

// The header's parts grow side by side, and are joined at the end.
typedef struct header {
    const hb_table *table;
    art_converter converter;
    art_labels kind_labels, role_labels, clip_labels, frame_labels;
    art_c_rows kind_rows, frame_rows, box_rows;
    art_arena arena;
    art_buffer kinds, roles, frames, clips, first_frames, first_boxes, boxes, named_frames;
    int frame_count, box_count;
    bool needs_shorts;
} header;

static void print_item(art_buffer *out, int index, int value)
{
    art_print(out, "%s%d,", index % NUMBERS_PER_LINE ? " " : "\n    ", value);
}

static hb_status too_many(const hb_kind *kind, int frame, const char *what, hb_error *error)
{
    return hb_fail(error, HB_ERR_LIMIT,
                   "kind \"%s\": frame %d: too many %s, as plain C tables hold %d in all; use "
                   "--embed, or bake fewer files",
                   kind->name, frame, what, MOST_ITEMS);
}

static hb_status add_row(header *parts, art_c_rows *rows, hb_label label, hb_error *error)
{
    hb_label *row = ART_APPEND(&parts->arena, rows->labels, rows->count);
    if (!row)
        return art_no_memory(error);
    *row = label;
    return HB_OK;
}

static hb_status add_box(header *parts, const hb_kind *kind, int frame, const hb_part *part,
                         hb_label label, hb_error *error)
{
    art_edges edges;
    bool solid;
    hb_status status = art_part_edges(&parts->converter, kind, frame, part, &edges, &solid, error);
    if (status || !solid)
        return status;
    status = art_check_edges(edges, -FARTHEST_EDGE, FARTHEST_EDGE, kind, frame,
                             "use a nearer --origin, or --embed", error);
    if (status)
        return status;
    if (parts->box_count++ == MOST_ITEMS)
        return too_many(kind, frame, "boxes", error);
    parts->needs_shorts |= edges.left < -INT8_MAX || edges.top < -INT8_MAX ||
                           edges.right > INT8_MAX || edges.bottom > INT8_MAX;
    art_print(&parts->boxes, "    {%d, %d, %d, %d, %d}, /* ", edges.left, edges.top, edges.right,
              edges.bottom, hb_table_find_role(parts->table, part->role));
    art_print_in_comment(&parts->boxes, kind->name);
    art_print(&parts->boxes, " %d */\n", frame);
    return add_row(parts, &parts->box_rows, label, error);
}

static hb_status add_frames(header *parts, const hb_kind *kind, const hb_kind_labels *own,
                            const char *label, hb_error *error)
{
    const char *role = parts->converter.options->role;
    hb_status status = add_row(parts, &parts->kind_rows, (hb_label){.data = own->data}, error);
    for (int i = 0; !status && i < kind->frame_count; i++) {
        if (parts->frame_count == MOST_ITEMS)
            return too_many(kind, i, "frames", error);
        art_print(&parts->frames, "    HBT_FRAME_%s_%d,\n", label, i);
        print_item(&parts->first_boxes, parts->frame_count++, parts->box_count);
        const hb_frame *frame = &kind->frames[i];
        status = add_row(parts, &parts->frame_rows, own->frames[i].frame, error);
        for (int j = 0; !status && j < frame->part_count; j++)
            if (!role || strcmp(frame->parts[j].role, role) == 0)
                status = add_box(parts, kind, i, &frame->parts[j], own->frames[i].parts[j], error);
    }
    return status;
}

// With the library, frames and clips are numbered within their kind.
static hb_status add_library_numbers(header *parts, const hb_kind *kind, const char *label,
                                     hb_error *error)
{
    art_print(&parts->frames, "#define HBT_FRAMES_%s %d\n", label, kind->frame_count);
    for (int i = 0; i < kind->clip_count; i++) {
        const char *clip = art_label(&parts->clip_labels, label, kind->clips[i].name);
        if (!clip)
            return art_no_memory(error);
        art_print(&parts->clips, "#define HBT_CLIP_%s %d\n", clip, i);
    }
    return HB_OK;
}

// The library numbers frames within their kind, and then `frame_count` stays zero.
static hb_status add_named_frames(header *parts, const hb_kind *kind, const hb_kind_labels *own,
                                  const char *label, hb_error *error)
{
    for (int i = 0; i < kind->frame_count; i++) {
        if (!*own->frames[i].frame.name)
            continue;
        const char *name = art_label(&parts->frame_labels, label, own->frames[i].frame.name);
        if (!name)
            return art_no_memory(error);
        art_print(&parts->named_frames, "#define HBT_NAMED_%s %d\n", name, parts->frame_count + i);
    }
    return HB_OK;
}

static const char *add_name(art_buffer *list, art_labels *labels, const char *prefix,
                            const char *name)
{
    const char *label = art_label(labels, name, NULL);
    if (label) {
        art_print(list, "    HBT_%s_%s, /* ", prefix, label);
        art_print_in_comment(list, name);
        art_print(list, " */\n");
    }
    return label;
}

static hb_status gather(header *parts, hb_error *error)
{
    const hb_table *table = parts->table;
    const bool embed = parts->converter.options->embed;
    for (int i = 0; i < hb_table_role_count(table); i++)
        if (!add_name(&parts->roles, &parts->role_labels, "ROLE", hb_table_role(table, i)))
            return art_no_memory(error);
    hb_status status = HB_OK;
    for (int i = 0; !status && i < hb_table_kind_count(table); i++) {
        const hb_kind *kind = hb_table_kind(table, i);
        const char *label = add_name(&parts->kinds, &parts->kind_labels, "KIND", kind->name);
        if (!label)
            return art_no_memory(error);
        print_item(&parts->first_frames, i, parts->frame_count);
        const hb_kind_labels *own = hb_table_labels(table, i);
        status = add_named_frames(parts, kind, own, label, error);
        if (!status)
            status = embed ? add_library_numbers(parts, kind, label, error)
                           : add_frames(parts, kind, own, label, error);
    }
    return status;
}

static void join(art_buffer *out, const char *before, const art_buffer *part, const char *after)
{
    art_print(out, "%s", before);
    art_put(out, part->data, part->size);
    art_print(out, "%s", after);
    out->failed |= part->failed;
}

static hb_status print_tables(art_buffer *out, header *parts, hb_error *error)
{
    join(out, "\nenum hbt_frame {\n", &parts->frames, "    HBT_FRAMES\n};\n");
    art_print(out,
              "\n/* Edges are offsets from the origin, and are inclusive.%s */\n"
              "typedef struct hbt_box {\n"
              "    %s left, top, right, bottom;\n"
              "    unsigned char role;\n"
              "} hbt_box;\n",
              parts->converter.options->half_x ? " X is halved, in positions too." : "",
              parts->needs_shorts ? "short" : "signed char");
    print_item(&parts->first_frames, hb_table_kind_count(parts->table), parts->frame_count);
    print_item(&parts->first_boxes, parts->frame_count, parts->box_count);
    join(out,
         "\n/* A kind's frames, and a frame's boxes, run up to where the next one's start. */\n"
         "HBT_STATIC const unsigned short hbt_first_frame[HBT_KINDS + 1] = {",
         &parts->first_frames, "\n};\n");
    join(out, "HBT_STATIC const unsigned short hbt_first_box[HBT_FRAMES + 1] = {",
         &parts->first_boxes, "\n};\n");
    // C has no empty arrays.
    join(out, "\nHBT_STATIC const hbt_box hbt_boxes[] = {\n", &parts->boxes,
         parts->box_count ? "};\n\n" : "    {0, 0, 0, 0, 0}\n};\n\n");
    art_print(out, "%s", art_box_test_text);
    hb_status status = art_print_c_columns(out, "kind", &parts->kind_rows, error);
    if (!status)
        status = art_print_c_columns(out, "frame", &parts->frame_rows, error);
    return status ? status : art_print_c_columns(out, "box", &parts->box_rows, error);
}

static hb_status print_embedded(art_buffer *out, const header *parts, hb_error *error)
{
    art_buffer bytes = {0};
    const hb_status status = art_write_hbx(parts->table, NULL, &bytes, error);
    out->failed |= bytes.failed;
    join(out, "\n", &parts->frames, "");
    join(out, "", &parts->clips, "");
    art_print(out, "\n/* For hb_table_load. */\nHBT_STATIC const unsigned char hbt_hbx[] = {");
    for (size_t i = 0; !status && i < bytes.size; i++)
        print_item(out, (int)(i % NUMBERS_PER_LINE), (unsigned char)bytes.data[i]);
    art_print(out, "\n};\n");
    art_buffer_free(&bytes);
    return status;
}

static void free_header(header *parts)
{
    art_labels_free(&parts->kind_labels);
    art_labels_free(&parts->role_labels);
    art_labels_free(&parts->clip_labels);
    art_labels_free(&parts->frame_labels);
    art_arena_free(&parts->arena);
    art_buffer *const buffers[] = {&parts->kinds, &parts->roles,        &parts->frames,
                                   &parts->clips, &parts->first_frames, &parts->first_boxes,
                                   &parts->boxes, &parts->named_frames};
    for (size_t i = 0; i < HB_COUNT_OF(buffers); i++)
        art_buffer_free(buffers[i]);
}

static hb_status write_c(const hb_table *table, const art_options *given, art_buffer *out,
                         hb_error *error)
{
    const art_retro_options own = art_retro_options_of(given), *options = &own;
    header parts = {.table = table, .converter = {.options = options}};
    hb_status status = art_check_role(table, options, error);
    if (!status)
        status = gather(&parts, error);
    if (!status) {
        art_print(out, "%s", preface);
        join(out, "\nenum hbt_kind {\n", &parts.kinds, "    HBT_KINDS\n};\n");
        join(out, "\nenum hbt_role {\n", &parts.roles, "    HBT_ROLES\n};\n");
        status =
            options->embed ? print_embedded(out, &parts, error) : print_tables(out, &parts, error);
        join(out, parts.named_frames.size ? "\n" : "", &parts.named_frames, "");
        art_print(out, "\n#endif\n");
    }
    free_header(&parts);
    return status;
}

const art_writer art_c_writer = {"c",
                                 "a C89 header of boxes, which needs no library",
                                 ".h .c",
                                 write_c,
                                 art_retro_option_list,
                                 art_check_retro_options};
