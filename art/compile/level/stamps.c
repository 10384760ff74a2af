// The core's cells are rectangles of one size, and hold one tile each. A stamp goes in the cell
// under its corner, and its tile hangs over into the others.
#include "base/integer.h"
#include "compile/level/compiler.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SHIFT = 4, BLOCK_SIDE = 1 << BLOCK_SHIFT };

typedef struct placement {
    art_stamp rest; // What is left of the stamp's position within its cell.
    int x, y;       // The cell.
    hb_cell cell;   // What the core is given.
    int order;      // Among those in one cell, the lowest takes the layer's own.
} placement;

static int compare_keys(const int *a, const int *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

// Equal if the two can share one of the core's tiles.
static int compare_rests(const void *first, const void *second)
{
    int keys[2][4];
    for (int i = 0; i < 2; i++) {
        const art_stamp *rest = &((const placement *)(i ? second : first))->rest;
        memcpy(keys[i], (int[]){(int)rest->cell, rest->turn, rest->x, rest->y}, sizeof keys[i]);
    }
    return compare_keys(keys[0], keys[1], HB_COUNT_OF(keys[0]));
}

static int compare_places(const void *first, const void *second)
{
    int keys[2][5];
    for (int i = 0; i < 2; i++) {
        const placement *p = i ? second : first;
        memcpy(keys[i], (int[]){p->y >> BLOCK_SHIFT, p->x >> BLOCK_SHIFT, p->y, p->x, p->order},
               sizeof keys[i]);
    }
    return compare_keys(keys[0], keys[1], HB_COUNT_OF(keys[0]));
}

static const hb_tile *tile_of(const level_compiler *job, hb_cell cell)
{
    return &job->tiles[(cell & HB_CELL_TILE) - 1];
}

static placement place_stamp(const level_compiler *job, const art_level_layer *layer, hb_cell base,
                             int index)
{
    const art_level *level = job->level;
    art_stamp stamp = layer->stamps[index];
    if (level_fills_footprint(job, level->tiles[stamp.cell & HB_CELL_TILE], layer->style))
        stamp = (art_stamp){stamp.x, stamp.y, stamp.cell & HB_CELL_TILE, 0};
    placement out = {.x = (int)hb_floor_divide(stamp.x, level->cell_width),
                     .y = (int)hb_floor_divide(stamp.y, level->cell_height),
                     .cell = stamp.cell + base,
                     .order = layer->stamp_count - index};
    const art_stamp rest = {stamp.x - out.x * level->cell_width,
                            stamp.y - out.y * level->cell_height,
                            stamp.turn ? stamp.cell : stamp.cell & HB_CELL_TILE, stamp.turn};
    if (!tile_of(job, out.cell)->part_count)
        out.order += layer->stamp_count;
    else if (rest.x || rest.y || rest.turn)
        out.rest = rest;
    return out;
}

// A stamp that is off the grid, or turned, needs a copy of its tile that is so too.
static hb_status copy_tiles(level_compiler *job, art_layer_style style, placement *list,
                            size_t count, hb_error *error)
{
    size_t copies = 0; // They are gathered at the front.
    for (size_t i = 0; i < count; i++) {
        if (list[i].rest.cell) {
            const placement other = list[copies];
            list[copies++] = list[i];
            list[i] = other;
        }
    }
    qsort(list, copies, sizeof *list, compare_rests);
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < copies; i++) {
        if (!i || compare_rests(&list[i - 1], &list[i]))
            status = level_add_tile(job, style, list[i].rest, error);
        const hb_cell flips = list[i].rest.turn ? 0 : list[i].cell & ~HB_CELL_TILE;
        list[i].cell = flips | (hb_cell)job->tile_count;
    }
    return status;
}

// Piles of decoration are common, and in a solid layer each tile of one is the same box.
static bool adds_nothing(const level_compiler *job, hb_cell cell, hb_cell above)
{
    const hb_tile *a = tile_of(job, cell), *b = tile_of(job, above);
    if (!a->part_count || cell == above)
        return true;
    const hb_tile *tiles[] = {a, b};
    for (size_t i = 0; i < HB_COUNT_OF(tiles); i++) {
        const hb_part *part = tiles[i]->parts;
        if (tiles[i]->part_count != 1 || part->shape.type != HB_SHAPE_BOX ||
            part->shape.points[0].x != 0 || part->shape.points[0].y != 0 ||
            part->shape.points[1].x != (float)a->width ||
            part->shape.points[1].y != (float)a->height)
            return false;
    }
    return a->width == a->height && a->width == b->width && a->height == b->height &&
           a->offset_x == b->offset_x && a->offset_y == b->offset_y &&
           strcmp(a->parts->role, b->parts->role) == 0;
}

// The cell (x, y) of a layer, in a new block unless its last one has it.
static hb_status set_cell(level_compiler *job, hb_tile_layer *layer, hb_pixel_box box, int x, int y,
                          hb_cell cell, hb_error *error)
{
    const int left = x & -BLOCK_SIDE, top = y & -BLOCK_SIDE;
    hb_cell_block wanted = {.x = hb_max(left, box.x0), .y = hb_max(top, box.y0)};
    hb_cell_block *blocks = (hb_cell_block *)layer->blocks;
    hb_cell_block *block = blocks ? &blocks[layer->block_count - 1] : NULL;
    if (!block || block->x != wanted.x || block->y != wanted.y) {
        hb_status status;
        wanted.width = hb_min(left + BLOCK_SIDE, box.x1) - wanted.x;
        wanted.height = hb_min(top + BLOCK_SIDE, box.y1) - wanted.y;
        wanted.cells =
            art_level_allocate(job->level, (uint64_t)wanted.width * (uint64_t)wanted.height,
                               sizeof(hb_cell), &status, error);
        if (status)
            return status;
        block = ART_APPEND(job->arena, blocks, layer->block_count);
        if (!block)
            return art_no_memory(error);
        *block = wanted;
        layer->blocks = blocks;
    }
    ((hb_cell *)block->cells)[(y - block->y) * block->width + x - block->x] = cell;
    return HB_OK;
}

static hb_status add_pile_layer(level_compiler *job, int number, hb_error *error)
{
    if (job->layer_count == HB_MAX_MAP_LAYERS)
        return hb_fail(error, HB_ERR_LIMIT,
                       "so many of its tiles lie on top of each other that the map needs more "
                       "than %d layers",
                       HB_MAX_MAP_LAYERS);
    const hb_tile_layer *own = &job->layers[number];
    job->layer_labels[job->layer_count] = job->layer_labels[number];
    job->layers[job->layer_count++] =
        (hb_tile_layer){.name = own->name, .offset_x = own->offset_x, .offset_y = own->offset_y};
    return HB_OK;
}

static hb_status fill_layers(level_compiler *job, int number, hb_pixel_box box,
                             const placement *list, size_t count, hb_error *error)
{
    // The corners let a game set any cell of the extent.
    hb_status status = set_cell(job, &job->layers[number], box, box.x0, box.y0, 0, error);
    const int first_extra = job->layer_count;
    int depth = 0;
    for (const placement *at = list; !status && at < list + count; at++) {
        const bool is_piled = at > list && at->x == at[-1].x && at->y == at[-1].y;
        if (is_piled && adds_nothing(job, at->cell, at[-1].cell))
            continue;
        depth = is_piled ? depth + 1 : 0;
        const int layer = depth ? first_extra + depth - 1 : number;
        if (layer == job->layer_count)
            status = add_pile_layer(job, number, error);
        if (!status)
            status = set_cell(job, &job->layers[layer], box, at->x, at->y, at->cell, error);
    }
    const placement corner = {.x = box.x1 - 1, .y = box.y1 - 1, .order = -1};
    if (!status && (!count || compare_places(&list[count - 1], &corner) < 0))
        status = set_cell(job, &job->layers[number], box, corner.x, corner.y, 0, error);
    return status;
}

hb_status level_lay_stamps(level_compiler *job, const art_level_layer *layer, hb_cell base,
                           int number, hb_error *error)
{
    const int width = job->level->cell_width, height = job->level->cell_height;
    const hb_pixel_box extent = layer->extent;
    hb_pixel_box box = {(int)hb_floor_divide(extent.x0, width),
                        (int)hb_floor_divide(extent.y0, height),
                        (int)hb_floor_divide(extent.x1 - 1, width) + 1,
                        (int)hb_floor_divide(extent.y1 - 1, height) + 1};
    const size_t count = (size_t)layer->stamp_count;
    hb_status status;
    placement *list = art_level_allocate(job->level, count, sizeof *list, &status, error);
    if (status)
        return status;
    for (int i = 0; i < layer->stamp_count; i++) {
        const placement at = list[i] = place_stamp(job, layer, base, i);
        box = (hb_pixel_box){hb_min(box.x0, at.x), hb_min(box.y0, at.y), hb_max(box.x1, at.x + 1),
                             hb_max(box.y1, at.y + 1)};
    }
    status = copy_tiles(job, layer->style, list, count, error);
    if (status || box.x0 >= box.x1 || box.y0 >= box.y1)
        return status;
    qsort(list, count, sizeof *list, compare_places);
    return fill_layers(job, number, box, list, count, error);
}
