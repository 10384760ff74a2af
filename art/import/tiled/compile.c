// From a Tiled map to the core's. One tile may be a wall in a solid layer and scenery in another,
// so each style of layer gets a bank of tiles: a cell holds its gid, plus `last_gid` for each
// earlier bank.
#include "import/tiled/tiled.h"

#include <string.h>

typedef struct map_compiler {
    tiled_map *map;
    tiled_style *banks;
    int bank_count;
    hb_tile *tiles;
    int tile_count;
} map_compiler;

static hb_status build_tile(tiled_map *map, const tiled_tile *tile, tiled_style style, hb_tile *out,
                            hb_error *error)
{
    // The core flips a tile within its picture, and adds the offset afterwards.
    const tiled_point size = tiled_size_in_cell(map, tile);
    const tiled_matrix stood = tiled_stand_tile(tile, 0, size);
    const tiled_point middle = tiled_apply(stood, tile->width / 2.0, tile->height / 2.0);
    const tiled_point offset = {middle.x - size.x / 2, middle.y + size.y / 2};
    const tiled_matrix place = tiled_then(stood, tiled_move(-offset.x, size.y - offset.y));
    if (style.fill == TILED_FILL_PIXELS && !tile->set->needs_masks)
        style.fill = TILED_FILL_NONE;
    art_frame frame = {0};
    const hb_status status =
        tiled_add_tile((tiled_target){map, &frame, style.role}, tile, style.fill, place, error);
    *out = (hb_tile){.parts = frame.parts,
                     .part_count = frame.part_count,
                     .width = (int)size.x,
                     .height = (int)size.y,
                     .offset_x = (int)lround(offset.x),
                     .offset_y = (int)lround(offset.y)};
    return status;
}

static hb_status add_bank(map_compiler *job, tiled_style style, hb_error *error)
{
    tiled_map *map = job->map;
    if (job->tile_count + map->last_gid > HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "the layers need more than %d tiles", HB_MAX_TILES);
    tiled_style *bank = ART_APPEND(&map->store.arena, job->banks, job->bank_count);
    if (!bank)
        return art_no_memory(error);
    *bank = style;
    hb_status status = HB_OK;
    for (int gid = 1; !status && gid <= map->last_gid; gid++) {
        hb_tile *tile = ART_APPEND(&map->store.arena, job->tiles, job->tile_count);
        if (!tile)
            return art_no_memory(error);
        if (map->tiles[gid].set)
            status = build_tile(map, &map->tiles[gid], style, tile, error);
    }
    return status;
}

static hb_status assign_bank(map_compiler *job, const tiled_layer *layer, hb_error *error)
{
    int bank = 0;
    while (bank < job->bank_count && (job->banks[bank].fill != layer->style.fill ||
                                      strcmp(job->banks[bank].role, layer->style.role) != 0))
        bank++;
    const hb_status status = bank == job->bank_count ? add_bank(job, layer->style, error) : HB_OK;
    if (status)
        hb_error_locate(error, "layer \"%s\"", layer->name);
    for (int i = 0; !status && bank && i < layer->block_count; i++) {
        const hb_cell_block *block = &layer->blocks[i];
        hb_cell *cells = (hb_cell *)block->cells; // The reader's own.
        for (size_t j = 0; j < (size_t)block->width * (size_t)block->height; j++)
            if (cells[j] & HB_CELL_TILE)
                cells[j] += (hb_cell)(bank * job->map->last_gid);
    }
    return status;
}

static hb_tile_layer plan_layer(const tiled_map *map, const tiled_layer *layer)
{
    const hb_tile_layer out = {.name = layer->name,
                               .offset_x = (int)floor(layer->offset.x),
                               .offset_y = (int)floor(layer->offset.y),
                               .blocks = layer->blocks,
                               .block_count = layer->block_count};
    if (out.offset_x != layer->offset.x || out.offset_y != layer->offset.y)
        art_warn(map->options->context, map->path,
                 "layer \"%s\": its offset is rounded down to %d,%d", layer->name, out.offset_x,
                 out.offset_y);
    return out;
}

hb_status tiled_compile(tiled_map *map, hb_map **out, hb_error *error)
{
    hb_tile_layer *layers =
        art_allocate(&map->store.arena, (size_t)map->layer_count, sizeof *layers);
    if (!layers)
        return art_no_memory(error);
    map_compiler job = {.map = map};
    hb_status status = HB_OK;
    // Solid layers go first, as theirs are the cells that a game reads and sets.
    for (int solid = 1; solid >= 0; solid--)
        for (int i = 0; !status && i < map->layer_count; i++)
            if (map->layers[i].has_cells && (map->layers[i].style.fill != TILED_FILL_NONE) == solid)
                status = assign_bank(&job, &map->layers[i], error);
    if (status)
        return status;

    hb_map_desc desc = {.cell_width = map->cell_width,
                        .cell_height = map->cell_height,
                        .tiles = job.tiles,
                        .tile_count = job.tile_count,
                        .layers = layers,
                        .objects = map->objects,
                        .object_count = map->object_count};
    for (int i = 0; i < map->layer_count; i++)
        if (map->layers[i].has_cells)
            layers[desc.layer_count++] = plan_layer(map, &map->layers[i]);
    return hb_map_create(&desc, NULL, out, error);
}
