// A compiled table, so that every command can look inside one.
#include "import/data.h"
#include "import/reader.h"

#include <stdio.h>
#include <string.h>

// The sprite outlives the table, so it gets its own copy of each mask. Parts that shared one still
// do.
static hb_status copy_mask_once(json_t *copies, art_arena *arena, const hb_mask **mask,
                                hb_error *error)
{
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)*mask);
    const char *known = json_string_value(json_object_get(copies, key));
    if (known) {
        memcpy(mask, known, sizeof(void *));
        return HB_OK;
    }
    const hb_status status = art_copy_mask(arena, mask, error);
    if (!status &&
        json_object_set_new(copies, key, json_stringn_nocheck((const char *)mask, sizeof(void *))))
        return art_no_memory(error);
    return status;
}

static hb_status copy_data(art_arena *arena, const hb_data *from, hb_data *to, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < from->count; i++)
        status = art_set_property(arena, to, from->properties[i], error);
    return status;
}

static hb_status copy_label(art_arena *arena, const hb_label *from, hb_label *to, hb_error *error)
{
    if (*from->name && !(to->name = art_format(arena, "%s", from->name)))
        return art_no_memory(error);
    return copy_data(arena, &from->data, &to->data, error);
}

static hb_status add_frame(json_t *copies, const hb_frame *from, const hb_frame_labels *labels,
                           art_sprite *sprite, art_kind *kind, hb_error *error)
{
    art_frame *frame;
    hb_status status = art_add_frame(sprite, kind, &frame, error);
    if (status)
        return status;
    frame->width = from->width;
    frame->height = from->height;
    frame->origin = from->origin;
    frame->ms = from->ms;
    status = copy_label(&sprite->arena, &labels->frame, &frame->label, error);
    for (const hb_part *part = from->parts; !status && part < from->parts + from->part_count;
         part++) {
        hb_shape shape = part->shape;
        if (shape.mask)
            status = copy_mask_once(copies, &sprite->arena, &shape.mask, error);
        if (!status)
            status = art_add_part(sprite, frame, part->role, shape, error);
        if (!status)
            status = copy_label(&sprite->arena, &labels->parts[part - from->parts],
                                &frame->part_labels[part - from->parts], error);
    }
    return status;
}

static hb_status add_kind(json_t *copies, const hb_kind *from, const hb_kind_labels *labels,
                          art_sprite *sprite, hb_error *error)
{
    art_kind *kind;
    hb_status status = art_add_kind(sprite, from->name, &kind, error);
    if (status)
        return status;
    kind->keeps_labels = true;
    status = copy_data(&sprite->arena, &labels->data, &kind->data, error);
    for (int i = 0; !status && i < from->frame_count; i++)
        status = add_frame(copies, &from->frames[i], &labels->frames[i], sprite, kind, error);
    for (int i = 0; !status && i < from->clip_count; i++)
        if (!(status = art_add_clip(sprite, kind, from->clips[i], error)))
            status = copy_data(&sprite->arena, &labels->clips[i], &kind->clip_data[i], error);
    return status;
}

static hb_status read_hbx(const art_source *source, art_sprite *sprite, hb_error *error)
{
    hb_table *table;
    json_t *copies = json_object();
    hb_status status = hb_table_load(source->data, source->size, NULL, &table, error);
    if (!status && !copies)
        status = art_no_memory(error);
    for (int i = 0; !status && i < hb_table_kind_count(table); i++)
        status =
            add_kind(copies, hb_table_kind(table, i), hb_table_labels(table, i), sprite, error);
    json_decref(copies);
    hb_table_destroy(table);
    return status;
}

static bool recognises_hbx(const art_source *source)
{
    return source->size >= 4 && memcmp(source->data, "HBXT", 4) == 0;
}

const art_reader art_hbx_reader = {
    .name = "hbx",
    .summary = "a compiled table",
    .extensions = ".hbx",
    .named_only = true,
    .recognises = recognises_hbx,
    .read = read_hbx,
};
