#include "tiles/search.h"

#include "sweep/bands.h"
#include "sweep/touch.h"
#include "tiles/map.h"

typedef struct layer_search {
    const hb_map *map;
    const hb_map_layer *layer;
    hb_map_search *search;
    hb_ibox swept; // Around the whole path.
} layer_search;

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
            !hb_ibox_overlap(it->swept, hb_ibox_move(part->form.bounds, piece.at)))
            continue;
        piece.form = &part->form;
        piece.part.part = i;
        piece.part.role = part->role;
        search->visit(search, &piece);
    }
}

// `cells` is within the layer.
HB_FORCE_INLINE void visit_cells(const layer_search *it, hb_ibox cells)
{
    for (int32_t y = cells.y0; y < cells.y1 && !it->search->done; y++) {
        for (int32_t x = cells.x0; x < cells.x1;) {
            const int32_t end = hb_min((x | (HB_CHUNK_SIDE - 1)) + 1, cells.x1);
            const uint8_t *codes =
                hb_map_layer_slot(it->layer, x >> HB_CHUNK_SHIFT, y >> HB_CHUNK_SHIFT)->codes;
            for (; codes && x < end; x++) {
                const uint32_t code = hb_chunk_code(it->map, codes, hb_chunk_index(x, y));
                if (code)
                    visit_cell(it, x, y, code);
            }
            x = end;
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

static void visit_layer(const layer_search *it)
{
    // A box that is larger by as much as tiles overhang their cells meets every cell that matters.
    const hb_map_search *search = it->search;
    const hb_map_layer *layer = it->layer;
    const hb_ivec size = it->map->cell_size;
    const hb_ibox grown = {search->bounds.x0 - (layer->reach.x1 - size.x),
                           search->bounds.y0 - (layer->reach.y1 - size.y),
                           search->bounds.x1 - layer->reach.x0,
                           search->bounds.y1 - layer->reach.y0};
    const hb_ibox start = hb_ibox_move(grown, hb_ivec_sub(search->from, layer->origin));
    const hb_ibox all =
        hb_ibox_union(start, hb_ibox_move(grown, hb_ivec_sub(search->to, layer->origin)));
    const int64_t dx = (int64_t)search->to.x - search->from.x;
    const int64_t dy = (int64_t)search->to.y - search->from.y;
    if (hb_abs64(dx) > 2 * size.x || hb_abs64(dy) > 2 * size.y)
        visit_bands(it, start, dx, dy);
    else
        visit_cells(it, (hb_ibox){hb_max(cell_under(all.x0, size.x), layer->cells.x0),
                                  hb_max(cell_under(all.y0, size.y), layer->cells.y0),
                                  hb_min(cell_under(all.x1 - 1, size.x) + 1, layer->cells.x1),
                                  hb_min(cell_under(all.y1 - 1, size.y) + 1, layer->cells.y1)});
}

static hb_map_piece object_piece(const hb_map *map, uint32_t index)
{
    const hb_placed_object *object = &map->objects[index];
    return (hb_map_piece){&object->part.form,
                          object->at,
                          {.layer = -1, .part = (int)index, .role = object->part.role}};
}

static void visit_objects(const hb_map *map, hb_map_search *search, hb_ibox swept)
{
    const hb_path path = hb_path_between(search->from, search->to);
    for (size_t node = 1; node && !search->done;) {
        hb_touch touch;
        const bool met = hb_ibox_overlap(swept, map->nodes[node]) &&
                         hb_boxes_touch(search->bounds, map->nodes[node], &path, &touch) &&
                         touch.time <= (uint64_t)search->until + 2;
        if (met && node < map->leaf_count) {
            node *= 2;
            continue;
        }
        if (met) {
            const hb_map_piece piece = object_piece(map, map->leaf_objects[node - map->leaf_count]);
            if (search->roles >> piece.part.role & 1)
                search->visit(search, &piece);
        }
        // On to the next node on the right, climbing as far as that takes.
        node = (node + 1) >> hb_lowest_bit(node + 1);
        node = node == 1 ? 0 : node;
    }
}

void hb_map_visit(const hb_map *map, hb_map_search *search)
{
    layer_search it = {map, map->layers, search,
                       hb_ibox_union(hb_ibox_move(search->bounds, search->from),
                                     hb_ibox_move(search->bounds, search->to))};
    for (; it.layer < map->layers + map->layer_count && !search->done; it.layer++)
        if (it.layer->roles & search->roles)
            visit_layer(&it);
    if (map->object_count)
        visit_objects(map, search, it.swept);
}

bool hb_map_find_piece(const hb_map *map, const hb_map_part *part, hb_map_piece *piece)
{
    if (part->layer == -1 && part->part >= 0 && part->part < map->object_count) {
        *piece = object_piece(map, (uint32_t)part->part);
        return piece->form->type != HB_FORM_EMPTY;
    }
    const hb_cell cell = hb_map_get(map, part->layer, part->x, part->y);
    const hb_variant *variant = map->variants[hb_code_of_cell(cell)];
    if (!variant || part->part < 0 || part->part >= variant->count)
        return false;
    const hb_tile_form *found = &variant->forms[part->part];
    *piece = (hb_map_piece){&found->form,
                            hb_cell_origin(map, &map->layers[part->layer], part->x, part->y),
                            {part->layer, part->x, part->y, cell, part->part, found->role}};
    return piece->form->type != HB_FORM_EMPTY;
}
