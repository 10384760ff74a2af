// The names and data of a table's kinds, clips, frames and parts.
#include "base/error.h"
#include "table/table.h"

static hb_status check_label(const hb_label *label, const char *what, hb_data_size *total,
                             hb_error *error)
{
    const hb_status status = hb_data_check_name(label->name, what, total, error);
    return status ? status : hb_data_check(&label->data, total, error);
}

static hb_status check_frame_labels(const hb_frame *frame, const hb_frame_labels *labels,
                                    hb_data_size *total, hb_error *error)
{
    hb_status status = check_label(&labels->frame, "frame", total, error);
    for (int i = 0; !status && labels->parts && i < frame->part_count; i++) {
        status = check_label(&labels->parts[i], "part", total, error);
        if (status)
            hb_error_locate(error, "part %d", i);
    }
    return status;
}

static hb_status check_kind_labels(const hb_kind *kind, const hb_kind_labels *labels,
                                   hb_data_size *total, hb_error *error)
{
    hb_status status = hb_data_check(&labels->data, total, error);
    for (int i = 0; !status && labels->frames && i < kind->frame_count; i++) {
        status = check_frame_labels(&kind->frames[i], &labels->frames[i], total, error);
        if (status)
            hb_error_locate(error, "frame %d", i);
    }
    for (int i = 0; !status && labels->clips && i < kind->clip_count; i++) {
        status = hb_data_check(&labels->clips[i], total, error);
        if (status)
            hb_error_locate(error, "clip \"%s\"", kind->clips[i].name);
    }
    return status;
}

hb_status hb_table_check_labels(const hb_kind *kinds, const hb_kind_labels *labels,
                                hb_table_counts *counts, hb_error *error)
{
    hb_status status = HB_OK;
    for (size_t i = 0; !status && labels && i < counts->kinds; i++) {
        status = check_kind_labels(&kinds[i], &labels[i], &counts->data, error);
        if (status)
            hb_error_locate(error, "kind \"%s\"", kinds[i].name);
    }
    return status;
}

static hb_label copy_label(const hb_label *label, hb_data_room *room)
{
    const char *name = hb_data_copy_name(label ? label->name : NULL, room);
    return (hb_label){name, hb_data_copy(label ? &label->data : NULL, room)};
}

static hb_frame_labels copy_frame_labels(hb_table *table, const hb_frame *frame,
                                         const hb_frame_labels *from)
{
    hb_label *parts = table->part_labels + (frame->parts - table->parts);
    for (int i = 0; i < frame->part_count; i++)
        parts[i] = copy_label(from && from->parts ? &from->parts[i] : NULL, &table->data_room);
    return (hb_frame_labels){copy_label(from ? &from->frame : NULL, &table->data_room), parts};
}

void hb_table_copy_labels(hb_table *table, const hb_kind_labels *labels)
{
    for (size_t number = 0; number < table->counts.kinds; number++) {
        const hb_kind *kind = &table->kinds[number];
        const hb_kind_labels from = labels ? labels[number] : (hb_kind_labels){0};
        hb_frame_labels *frames = table->frame_labels + (kind->frames - table->frames);
        hb_data *clips = table->clip_data + (kind->clips - table->clips);
        for (int i = 0; i < kind->frame_count; i++)
            frames[i] =
                copy_frame_labels(table, &kind->frames[i], from.frames ? &from.frames[i] : NULL);
        for (int i = 0; i < kind->clip_count; i++)
            clips[i] = hb_data_copy(from.clips ? &from.clips[i] : NULL, &table->data_room);
        table->kind_labels[number] =
            (hb_kind_labels){hb_data_copy(&from.data, &table->data_room), frames, clips};
    }
}

const hb_kind_labels *hb_table_labels(const hb_table *table, int kind)
{
    return hb_table_kind(table, kind) ? &table->kind_labels[kind] : NULL;
}

static const hb_frame *find_table_frame(const hb_table *table, int kind, int frame)
{
    const hb_kind *owner = hb_table_kind(table, kind);
    return owner && frame >= 0 && frame < owner->frame_count ? &owner->frames[frame] : NULL;
}

bool hb_table_get_part(const hb_table *table, int kind, int frame, int part, hb_part_info *out)
{
    const hb_frame *owner = find_table_frame(table, kind, frame);
    if (!owner || part < 0 || part >= owner->part_count || !out)
        return false;
    const ptrdiff_t number = owner->parts + part - table->parts;
    *out = (hb_part_info){.name = table->part_labels[number].name,
                          .data = table->part_labels[number].data,
                          .role = table->part_roles[number],
                          .number_in_role = table->part_numbers_in_role[number]};
    return true;
}

int hb_table_find_part(const hb_table *table, int kind, int frame, const char *name)
{
    const hb_frame *owner = find_table_frame(table, kind, frame);
    if (!owner || !name || !*name)
        return -1;
    const hb_label *labels = table->kind_labels[kind].frames[frame].parts;
    for (int part = 0; part < owner->part_count; part++)
        if (strcmp(labels[part].name, name) == 0)
            return part;
    return -1;
}
