// Painted tiles as the core's.
#include "compile/level/compiler.h"

#include <string.h>

static art_tile_fill fill_of(const level_compiler *job, const art_tile *tile, art_layer_style style)
{
    if (style.fill == ART_FILL_PIXELS && !tile->set->needs_masks)
        return ART_FILL_NONE;
    const bool is_marked = art_is_marked_solid(job->options, &tile->label, &job->level->rules_used);
    return is_marked && !style.fill ? ART_FILL_WHOLE : style.fill;
}

bool level_fills_footprint(const level_compiler *job, const art_tile *tile, art_layer_style style)
{
    return job->level->footprint_count && !tile->object_count &&
           fill_of(job, tile, style) == ART_FILL_WHOLE;
}

static hb_status build_tile(level_compiler *job, art_tile *tile, art_layer_style style,
                            art_stamp stamp, hb_tile *out, hb_error *error)
{
    const art_level *level = job->level;
    // The core flips a tile within its picture, and adds the offset afterwards.
    const art_point size = art_painted_size(tile);
    const art_matrix stood = art_stand_tile(tile, stamp.turn ? stamp.cell : 0, stamp.turn, size);
    const art_point middle = art_matrix_apply(stood, tile->width / 2.0, tile->height / 2.0);
    const art_point offset = {middle.x - size.x / 2, middle.y + size.y / 2};
    const int offset_x = (int)lround(offset.x), offset_y = (int)lround(offset.y);

    art_frame frame = {0};
    part_target to = {job, &frame, style.role};
    if (job->options->tile_classes && tile->label.class_name)
        to.role = art_role_of_class(job->options, tile->label.class_name);
    hb_status status;
    if (level_fills_footprint(job, tile, style))
        status = level_add_polygon(
            to, level->footprint, level->footprint_count,
            art_matrix_move(-offset_x, size.y - tile->set->cell_height - offset_y), error);
    else
        status = level_add_tile_shapes(
            to, tile, fill_of(job, tile, style),
            art_matrix_then(stood, art_matrix_move(-offset.x, size.y - offset.y)), error);
    *out = (hb_tile){.parts = frame.parts,
                     .part_count = frame.part_count,
                     .width = (int)size.x,
                     .height = (int)size.y,
                     .offset_x = offset_x + stamp.x,
                     .offset_y = offset_y + stamp.y + tile->set->cell_height - level->cell_height};
    return status;
}

hb_status level_add_tile(level_compiler *job, art_layer_style style, art_stamp stamp,
                         hb_error *error)
{
    if (job->tile_count == HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "the layers need more than %d tiles", HB_MAX_TILES);
    int label_count = job->tile_count;
    hb_map_label *label = ART_APPEND(job->arena, job->tile_labels, label_count);
    hb_tile *added = ART_APPEND(job->arena, job->tiles, job->tile_count);
    if (!label || !added)
        return art_no_memory(error);
    art_tile *tile = job->level->tiles[stamp.cell & HB_CELL_TILE];
    if (tile && (tile->label.class_name || tile->label.data.count))
        *label = tile->label;
    return tile ? build_tile(job, tile, style, stamp, added, error) : HB_OK;
}

hb_status level_find_bank(level_compiler *job, art_layer_style style, hb_cell *base,
                          hb_error *error)
{
    int bank = 0;
    while (bank < job->bank_count &&
           (job->banks[bank].fill != style.fill || strcmp(job->banks[bank].role, style.role) != 0))
        bank++;
    *base = (hb_cell)bank * (hb_cell)job->level->tile_count;
    if (bank < job->bank_count)
        return HB_OK;
    art_layer_style *added = ART_APPEND(job->arena, job->banks, job->bank_count);
    if (!added)
        return art_no_memory(error);
    *added = style;
    hb_status status = HB_OK;
    for (int number = 1; !status && number <= job->level->tile_count; number++)
        status = level_add_tile(job, style, (art_stamp){.cell = (hb_cell)number}, error);
    return status;
}
