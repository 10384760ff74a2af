// A table as .hbx. Inside the envelope, with every count and number a 32-bit integer:
//
//   counts  masks, roles, kinds, frames, parts, clips, clip frames
//   mask    width, height, then rows of bits as hb_mask_from_bits takes them
//   role    name
//   kind    name, frame count, clip count, its frames, its clips
//   frame   width, height, origin (cells), ms (float), part count, its parts
//   part    role, type and point count (a byte each), points (cells), then a radius (cells) or a
//           mask's number, if the type has one
//   clip    name, loop start or -1, frame count, frame numbers
//
// Version 2 goes on with the number of properties in all, each kind's data, each clip's data, and
// then a name and data for each frame, and then each part. base/data.h has data's layout.
#include "geometry/grid.h"
#include "table/table.h"

const hb_envelope hb_table_envelope = {"HBXT", 2, "table"};

static void write_mask(hb_writer *writer, const hb_mask *mask)
{
    const int width = hb_mask_width(mask), height = hb_mask_height(mask);
    const size_t row_bytes = ((size_t)width + 7) / 8;
    hb_write_i32(writer, width);
    hb_write_i32(writer, height);
    unsigned char *bits = hb_write_room(writer, row_bytes * (size_t)height);
    if (!bits)
        return;
    memset(bits, 0, row_bytes * (size_t)height);
    const hb_pixel_box set = hb_mask_bounds(mask);
    for (int y = set.y0; y < set.y1; y++)
        for (int x, end = set.x0; hb_mask_find_run(mask, end, y, &x, &end);)
            for (; x < end; x++)
                bits[(size_t)y * row_bytes + (size_t)x / 8] |= (unsigned char)(0x80 >> x % 8);
}

static void write_point(hb_writer *writer, hb_vec2 point)
{
    hb_write_i32(writer, hb_units(point.x));
    hb_write_i32(writer, hb_units(point.y));
}

static void write_part(hb_writer *writer, const hb_table *table, size_t number)
{
    const hb_shape *shape = &table->parts[number].shape;
    hb_write_number(writer, table->part_roles[number], 1);
    hb_write_number(writer, (uint64_t)shape->type, 1);
    hb_write_number(writer, (uint64_t)shape->count, 1);
    for (int i = 0; i < shape->count; i++)
        write_point(writer, shape->points[i]);
    if (shape->type == HB_SHAPE_CIRCLE || shape->type == HB_SHAPE_CAPSULE)
        hb_write_i32(writer, hb_units(shape->radius));
    if (shape->type == HB_SHAPE_MASK)
        hb_write_number(writer, table->part_masks[number], 4);
}

static void write_kind(hb_writer *writer, const hb_table *table, const hb_kind *kind)
{
    hb_write_text(writer, kind->name);
    hb_write_i32(writer, kind->frame_count);
    hb_write_i32(writer, kind->clip_count);
    for (const hb_frame *frame = kind->frames; frame < kind->frames + kind->frame_count; frame++) {
        hb_write_i32(writer, frame->width);
        hb_write_i32(writer, frame->height);
        write_point(writer, frame->origin);
        hb_write_float(writer, frame->ms);
        hb_write_i32(writer, frame->part_count);
        for (int i = 0; i < frame->part_count; i++)
            write_part(writer, table, (size_t)(frame->parts + i - table->parts));
    }
    for (const hb_clip *clip = kind->clips; clip < kind->clips + kind->clip_count; clip++) {
        hb_write_text(writer, clip->name);
        hb_write_i32(writer, clip->loops ? clip->loop_start : -1);
        hb_write_i32(writer, clip->frame_count);
        for (int i = 0; i < clip->frame_count; i++)
            hb_write_i32(writer, clip->frames[i]);
    }
}

static void write_label(hb_writer *writer, const hb_label *label)
{
    hb_write_text(writer, label->name);
    hb_write_data(writer, &label->data);
}

static void write_labels(hb_writer *writer, const hb_table *table)
{
    hb_write_number(writer, table->counts.data.properties, 4);
    for (size_t i = 0; i < table->counts.kinds; i++)
        hb_write_data(writer, &table->kind_labels[i].data);
    for (size_t i = 0; i < table->counts.clips; i++)
        hb_write_data(writer, &table->clip_data[i]);
    for (size_t i = 0; i < table->counts.frames; i++)
        write_label(writer, &table->frame_labels[i].frame);
    for (size_t i = 0; i < table->counts.parts; i++)
        write_label(writer, &table->part_labels[i]);
}

static void write_table(hb_writer *writer, const void *object)
{
    const hb_table *table = object;
    const hb_table_counts *all = &table->counts;
    const size_t counts[] = {
        table->mask_count, (size_t)table->role_count, all->kinds, all->frames, all->parts,
        all->clips,        all->clip_frames};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        hb_write_number(writer, counts[i], 4);
    for (size_t i = 0; i < table->mask_count; i++)
        write_mask(writer, table->masks[i]);
    for (int i = 0; i < table->role_count; i++)
        hb_write_text(writer, table->roles[i]);
    for (size_t i = 0; i < all->kinds; i++)
        write_kind(writer, table, &table->kinds[i]);
    if (hb_table_has_labels(all))
        write_labels(writer, table);
}

hb_status hb_table_save(const hb_table *table, void *buffer, size_t capacity, size_t *size,
                        hb_error *error)
{
    hb_envelope envelope = hb_table_envelope;
    if (table && !hb_table_has_labels(&table->counts))
        envelope.version = 1;
    return hb_envelope_save(&envelope, write_table, table, buffer, capacity, size, error);
}
