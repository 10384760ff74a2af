// A compiled table, so that every command can look inside one.
#include "import/reader.h"
#include "mask/mask.h"
#include "table/table.h"

// The sprite outlives the table, so it gets its own copy of each mask.
static hb_status copy_masks(const hb_table *table, art_arena *arena, hb_mask ***out,
                            hb_error *error)
{
    *out = art_allocate(arena, table->mask_count, sizeof(void *));
    hb_status status = *out ? HB_OK : art_no_memory(error);
    for (size_t i = 0; !status && i < table->mask_count; i++) {
        status = hb_mask_transform(table->masks[i], (hb_pose){0}, &(*out)[i], error);
        if (!status)
            status = art_keep_mask(arena, (*out)[i], error);
    }
    return status;
}

static hb_status add_frame(const hb_table *table, hb_mask *const *masks, const hb_frame *from,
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
    for (const hb_part *part = from->parts; !status && part < from->parts + from->part_count;
         part++) {
        hb_shape shape = part->shape;
        shape.mask = shape.mask ? masks[table->part_masks[part - table->parts]] : NULL;
        status = art_add_part(sprite, frame, part->role, shape, error);
    }
    return status;
}

static hb_status read_hbx(const art_source *source, art_sprite *sprite, hb_error *error)
{
    hb_table *table;
    hb_mask **masks = NULL;
    hb_status status = hb_table_load(source->data, source->size, NULL, &table, error);
    if (!status)
        status = copy_masks(table, &sprite->arena, &masks, error);
    for (int i = 0; !status && i < hb_table_kind_count(table); i++) {
        const hb_kind *from = hb_table_kind(table, i);
        art_kind *kind;
        status = art_add_kind(sprite, from->name, &kind, error);
        for (int j = 0; !status && j < from->frame_count; j++)
            status = add_frame(table, masks, &from->frames[j], sprite, kind, error);
        for (int j = 0; !status && j < from->clip_count; j++)
            status = art_add_clip(sprite, kind, from->clips[j], error);
    }
    hb_table_destroy(table);
    return status;
}

static bool recognises_hbx(const art_source *source)
{
    return source->size >= 4 && memcmp(source->data, hb_table_envelope.magic, 4) == 0;
}

const art_reader art_hbx_reader = {
    .name = "hbx",
    .summary = "a compiled table",
    .extensions = ".hbx",
    .named_only = true,
    .recognises = recognises_hbx,
    .read = read_hbx,
};
