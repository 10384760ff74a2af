#include "tiles/search.h"

#include "geometry/sides.h"
#include "sweep/bands.h"
#include "sweep/difference.h"
#include "sweep/touch.h"
#include "tiles/map.h"

typedef struct layer_search {
    const hb_map *map;
    const hb_map_layer *layer;
    hb_map_search *search;
    hb_ibox swept; // Around the whole path.
    hb_ibox under; // The cells that it lies over. Set only if the layer has tiles that overhang.
} layer_search;

// Visits a part, or what carving has left of it.
static inline void visit_piece(const hb_map *map, hb_map_search *search, const hb_map_piece *piece)
{
    const hb_patch *patch = map->patches.differing.count ? hb_patch_of(map, &piece->part) : NULL;
    if (!patch) {
        search->visit(search, piece);
    } else if (patch->form.type != HB_FORM_EMPTY) {
        const hb_map_piece rest = hb_piece_of_patch(patch);
        search->visit(search, &rest);
    }
}

static void visit_cell(const layer_search *it, int32_t x, int32_t y, uint32_t code)
{
    hb_map_search *search = it->search;
    const hb_variant *variant = it->map->variants[code];
    if (!(variant->roles & search->roles))
        return;
    hb_map_piece piece = {
        .at = hb_cell_origin(it->map, it->layer, x, y),
        .part = {(int)(it->layer - it->map->layers), x, y, .cell = hb_cell_of_code(code)}};
    for (int32_t i = 0; i < variant->count && !search->done; i++) {
        const hb_tile_form *part = &variant->forms[i];
        if (!(search->roles >> part->role & 1) || part->form.type == HB_FORM_EMPTY ||
            !hb_ibox_overlap(it->swept, hb_ibox_move(part->reach, piece.at)))
            continue;
        piece.form = &part->form;
        piece.part.part = i;
        piece.part.role = part->role;
        visit_piece(it->map, search, &piece);
    }
}

// `cells` is within one chunk. Which cells hold tiles is a coin toss, so they are listed first,
// without branching. That also lets their cache misses overlap.
HB_FORCE_INLINE void visit_in_chunk(const layer_search *it, const uint8_t *codes, hb_ibox cells)
{
    const hb_map *map = it->map;
    uint8_t filled[HB_CHUNK_CELLS];
    size_t count = 0;
    const uint32_t width = (uint32_t)(cells.x1 - cells.x0),
                   last = hb_chunk_index(cells.x0, cells.y1 - 1);
    for (uint32_t row = hb_chunk_index(cells.x0, cells.y0); row <= last; row += HB_CHUNK_SIDE) {
        for (uint32_t index = row; index < row + width; index++) {
            filled[count] = (uint8_t)index;
            count += hb_chunk_code(map, codes, index) != 0;
        }
    }
    for (size_t i = 0; i < count && !it->search->done; i++)
        visit_cell(it, (cells.x0 & -HB_CHUNK_SIDE) + filled[i] % HB_CHUNK_SIDE,
                   (cells.y0 & -HB_CHUNK_SIDE) + filled[i] / HB_CHUNK_SIDE,
                   hb_chunk_code(map, codes, filled[i]));
}

// `cells` is within the layer.
static void visit_cells(const layer_search *it, hb_ibox cells)
{
    for (hb_ibox part = {.y1 = cells.y0}; part.y1 < cells.y1 && !it->search->done;) {
        part.y0 = part.y1;
        part.y1 = hb_min((part.y0 | (HB_CHUNK_SIDE - 1)) + 1, cells.y1);
        for (part.x0 = cells.x0; part.x0 < cells.x1; part.x0 = part.x1) {
            part.x1 = hb_min((part.x0 | (HB_CHUNK_SIDE - 1)) + 1, cells.x1);
            const hb_chunk *chunk =
                hb_map_layer_slot(it->layer, part.x0 >> HB_CHUNK_SHIFT, part.y0 >> HB_CHUNK_SHIFT);
            if (!chunk->codes)
                continue;
            // `cells` allows for the layer's largest tile, which most chunks do not have.
            hb_ibox within = part;
            if (HB_UNLIKELY(it->layer->overhanging) && !chunk->overhanging) {
                within = hb_ibox_common(part, it->under);
                if (within.x0 >= within.x1 || within.y0 >= within.y1)
                    continue;
            }
            visit_in_chunk(it, chunk->codes, within);
        }
    }
}

static hb_ibox transposed_box(hb_ibox box)
{
    return (hb_ibox){box.y0, box.x0, box.y1, box.x1};
}

// The bands cross the path's longer axis, so that each is short and an early hit saves the rest.
static void visit_bands(const layer_search *it, hb_ibox box, int64_t dx, int64_t dy)
{
    const hb_ivec size = it->map->cell_size;
    const bool columns = hb_abs64(dx) * size.y > hb_abs64(dy) * size.x;
    hb_bands bands = columns
                         ? hb_bands_begin(transposed_box(box), dy, dx, (hb_ivec){size.y, size.x},
                                          transposed_box(it->layer->cells))
                         : hb_bands_begin(box, dx, dy, size, it->layer->cells);
    while (!it->search->done) {
        if (it->search->until != HB_TIME_NEVER)
            hb_bands_stop_at(&bands, it->search->until);
        if (!hb_bands_next(&bands))
            return;
        const hb_ibox band = {bands.x0, bands.y, bands.x1, bands.y + 1};
        visit_cells(it, columns ? transposed_box(band) : band);
    }
}

static int32_t cell_under(int32_t place, int32_t size)
{
    return place / size - (place % size < 0);
}

// The cells that a box, measured from the layer's origin, lies over.
static hb_ibox cells_under(hb_ibox box, hb_ivec size)
{
    return (hb_ibox){cell_under(box.x0, size.x), cell_under(box.y0, size.y),
                     cell_under(box.x1 - 1, size.x) + 1, cell_under(box.y1 - 1, size.y) + 1};
}

// A long, slanted form such as a laser lies over few of the cells under its bounds.
HB_NO_INLINE static void visit_along_sides(const layer_search *it, hb_ibox cells)
{
    const hb_map_search *search = it->search;
    const hb_ivec size = it->map->cell_size, origin = hb_ivec_sub(search->from, it->layer->origin);
    const hb_ibox reach = it->layer->reach;
    hb_sides sides;
    hb_sides_of(search->form, &sides);
    hb_sides_sweep(&sides, hb_ivec_sub(search->to, search->from));
    // With the form drawn upward, the top of a row of cells stands for all of the row.
    hb_sides_sweep(&sides, (hb_ivec){0, reach.y0 - reach.y1});
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        const hb_run span = hb_sides_span(&sides, y * size.y + reach.y0 - origin.y);
        const int32_t x0 = cell_under(origin.x + span.start - (reach.x1 - size.x), size.x);
        const int32_t x1 = cell_under(origin.x + span.end - reach.x0 - 1, size.x) + 1;
        visit_cells(it, (hb_ibox){hb_max(x0, cells.x0), y, hb_min(x1, cells.x1), y + 1});
    }
}

static inline void visit_box_of_cells(const layer_search *it, hb_ibox cells)
{
    enum { FEW_CELLS = 6 }; // On a side.
    const hb_form *form = it->search->form;
    if (HB_UNLIKELY(hb_min(cells.x1 - cells.x0, cells.y1 - cells.y0) > FEW_CELLS) && form &&
        hb_has_sides(form))
        visit_along_sides(it, cells);
    else
        visit_cells(it, cells);
}

static void visit_layer(layer_search *it)
{
    const hb_map_search *search = it->search;
    const hb_map_layer *layer = it->layer;
    const hb_ivec size = it->map->cell_size;
    const hb_ibox grown = hb_map_layer_grow(it->map, layer, search->bounds);
    const hb_ibox start = hb_ibox_move(grown, hb_ivec_sub(search->from, layer->origin));
    const hb_ibox all =
        hb_ibox_union(start, hb_ibox_move(grown, hb_ivec_sub(search->to, layer->origin)));
    const int64_t dx = (int64_t)search->to.x - search->from.x;
    const int64_t dy = (int64_t)search->to.y - search->from.y;
    if (layer->overhanging)
        it->under = cells_under(
            hb_ibox_move(it->swept, (hb_ivec){-layer->origin.x, -layer->origin.y}), size);
    if (hb_abs64(dx) > 2 * size.x || hb_abs64(dy) > 2 * size.y)
        visit_bands(it, start, dx, dy);
    else
        visit_box_of_cells(it, hb_ibox_common(cells_under(all, size), layer->cells));
}

static hb_map_piece object_piece(const hb_map *map, uint32_t index)
{
    const hb_placed_object *object = &map->objects[index];
    return (hb_map_piece){&object->part.form,
                          object->at,
                          {.layer = -1, .part = (int)index, .role = object->part.role}};
}

// The box around the path up to `until`, with a margin for the rounding of times.
static hb_ibox swept_until(const hb_map_search *search, const hb_path *path)
{
    const hb_ibox end = hb_ibox_move(search->bounds, hb_path_at(path, search->until));
    return hb_ibox_union(hb_ibox_move(search->bounds, search->from),
                         (hb_ibox){end.x0 - 4, end.y0 - 4, end.x1 + 4, end.y1 + 4});
}

static void visit_object(const hb_map *map, hb_map_search *search, uint32_t object)
{
    const hb_map_piece piece = object_piece(map, object);
    if (search->roles >> piece.part.role & 1 &&
        !(map->off_count && hb_map_entity_is_off(map, hb_map_object_owner(map, object))))
        visit_piece(map, search, &piece);
}

// Goes down the tree three levels at a time, as node n's eight descendants there are group n.
static void visit_objects(const hb_map *map, hb_map_search *search, hb_ibox swept)
{
    enum { DEEPEST = 8 };
    const hb_path path = hb_path_between(search->from, search->to);
    hb_group_probe probe = hb_group_probe_of(hb_ibox_move(search->bounds, search->from), swept,
                                             (hb_vec2){(float)path.dx, (float)path.dy});
    // Group 0 holds three levels, of which one is in step with the leaves.
    const uint32_t top = 1U << hb_highest_bit(map->leaf_count) % HB_GROUP_SHIFT;
    uint32_t stack[HB_GROUP_BOXES * DEEPEST];
    size_t size = 0;
    for (uint32_t first = top, wanted = (1U << top) - 1;; wanted = UINT32_MAX) {
        uint32_t bits =
            hb_boxes_in_way(&map->nodes[first / HB_GROUP_BOXES], &probe) >> first % HB_GROUP_BOXES &
            wanted;
        if (first < map->leaf_count) {
            for (uint32_t i = 0; i < HB_GROUP_BOXES; i++) {
                stack[size] = first + i;
                size += bits >> i & 1;
            }
        } else {
            for (; bits && !search->done; bits &= bits - 1)
                visit_object(
                    map, search,
                    map->leaf_objects[first - map->leaf_count + (uint32_t)hb_lowest_bit(bits)]);
            if (search->until != HB_TIME_NEVER)
                probe.swept = swept_until(search, &path);
        }
        if (!size || search->done)
            return;
        first = HB_GROUP_BOXES * stack[--size];
    }
}

static hb_ibox box_of_search(const hb_map_search *search)
{
    return hb_ibox_union(hb_ibox_move(search->bounds, search->from),
                         hb_ibox_move(search->bounds, search->to));
}

void hb_map_visit(const hb_map *map, hb_map_search *search)
{
    layer_search it = {map, map->layers, search, .swept = box_of_search(search)};
    for (; it.layer < map->layers + map->layer_count && !search->done; it.layer++)
        if (it.layer->roles & search->roles)
            visit_layer(&it);
    if (map->patches.fill_roles & search->roles)
        hb_map_visit_fills(map, search);
    if (map->object_roles & search->roles)
        visit_objects(map, search, it.swept);
}

void hb_map_visit_layer(const hb_map *map, int32_t layer, hb_map_search *search)
{
    if (layer < 0)
        visit_objects(map, search, box_of_search(search));
    else if (layer == HB_FILL_LAYER)
        hb_map_visit_fills(map, search);
    else
        visit_layer(
            &(layer_search){map, &map->layers[layer], search, .swept = box_of_search(search)});
}

bool hb_map_whole_piece(const hb_map *map, const hb_map_part *part, hb_map_piece *piece)
{
    if (part->layer == -1 && part->part >= 0 && part->part < map->object_count) {
        *piece = object_piece(map, (uint32_t)part->part);
        return piece->form->type != HB_FORM_EMPTY;
    }
    const hb_variant *variant = map->variants[hb_code_of_cell(part->cell)];
    if (!variant || part->part < 0 || part->part >= variant->count)
        return false;
    const hb_tile_form *found = &variant->forms[part->part];
    *piece = (hb_map_piece){&found->form,
                            hb_cell_origin(map, &map->layers[part->layer], part->x, part->y),
                            {part->layer, part->x, part->y, part->cell, part->part, found->role}};
    return piece->form->type != HB_FORM_EMPTY;
}

bool hb_map_find_piece(const hb_map *map, const hb_map_part *part, hb_map_piece *piece)
{
    hb_map_part now = *part;
    now.cell = hb_map_get(map, part->layer, part->x, part->y);
    if (part->layer == -1)
        now.x = now.y = 0;
    const hb_patch *patch = hb_patch_of(map, &now);
    if (!patch)
        return hb_map_whole_piece(map, &now, piece);
    *piece = hb_piece_of_patch(patch);
    return patch->form.type != HB_FORM_EMPTY;
}
