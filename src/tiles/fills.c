// Visiting the squares of filled pixels that a box meets, still or moving.
#include "sweep/bands.h"
#include "tiles/map.h"

static void visit_fill(hb_map_search *search, const hb_patch *patch)
{
    if (!patch || search->done)
        return;
    const hb_map_piece piece = hb_piece_of_patch(patch);
    search->visit(search, &piece);
}

// Goes through the fills that there are, for a search that is much larger than they are many.
static void visit_listed_fills(const hb_map *map, hb_map_search *search, hb_ibox swept)
{
    const hb_change_list *list = &map->patches.differing;
    const size_t first =
        hb_change_list_place(list, hb_change_key_of(HB_FILL_LAYER, INT32_MIN, INT32_MIN, 0));
    // From the last, as a carve takes a fill off the list once it has emptied it.
    for (size_t i = first + map->patches.fill_count; i-- > first;) {
        const hb_patch *patch = list->items[i].item;
        if (search->roles >> patch->part.role & 1 &&
            hb_ibox_overlap(swept, hb_ibox_move(patch->form.bounds, patch->at)))
            visit_fill(search, patch);
    }
}

void hb_map_visit_fills(const hb_map *map, hb_map_search *search)
{
    const int32_t side = HB_FILL_SIDE * HB_GRID;
    const hb_ibox start = hb_ibox_move(search->bounds, search->from);
    const int64_t dx = (int64_t)search->to.x - search->from.x;
    const int64_t dy = (int64_t)search->to.y - search->from.y;
    const int64_t across = ((int64_t)start.x1 - start.x0) / side + 2;
    const int64_t down = ((int64_t)start.y1 - start.y0) / side + 2;
    const int64_t squares = across * down + (hb_abs64(dx) * down + hb_abs64(dy) * across) / side;
    if (squares > (int64_t)map->patches.fill_count) {
        visit_listed_fills(map, search,
                           hb_ibox_union(start, hb_ibox_move(search->bounds, search->to)));
        return;
    }
    const uint32_t all_roles = map->patches.fill_roles & search->roles;
    hb_bands bands =
        hb_bands_begin(start, dx, dy, (hb_ivec){side, side}, map->patches.fill_squares);
    while (!search->done && hb_bands_next(&bands)) {
        for (int32_t x = bands.x0; x < bands.x1; x++)
            for (uint32_t roles = all_roles; roles; roles &= roles - 1)
                visit_fill(search, hb_patch_of(map, &(hb_map_part){HB_FILL_LAYER, x, bands.y,
                                                                   .part = hb_lowest_bit(roles)}));
        if (search->until != HB_TIME_NEVER)
            hb_bands_stop_at(&bands, search->until);
    }
}
