#include "tiles/push.h"

#include "base/shortlist.h"
#include "sweep/slider.h"
#include "tiles/search.h"

enum { MOST_PUSHING_PARTS = 8 };

typedef struct map_push {
    const hb_map *map;
    const hb_form *form;
    hb_ivec at;
    uint32_t roles;
    hb_ivec best;
    int64_t best_square; // Of its length.
} map_push;

typedef struct overlapped_pieces {
    const hb_form *form;
    hb_shortlist list; // The first few, in map order.
    hb_map_piece items[MOST_PUSHING_PARTS];
} overlapped_pieces;

static bool listed_piece_precedes(const void *a, const void *b)
{
    return hb_map_part_precedes(&((const hb_map_piece *)a)->part, &((const hb_map_piece *)b)->part);
}

static void list_overlapped(hb_map_search *search, const hb_map_piece *piece)
{
    overlapped_pieces *found = search->context;
    if (hb_forms_overlap(found->form, search->from, piece->form, piece->at))
        hb_shortlist_offer(&found->list, piece, sizeof *piece, listed_piece_precedes);
}

static size_t find_overlapped(const map_push *it, hb_ivec push, overlapped_pieces *found)
{
    const hb_ivec at = hb_form_place(it->form, hb_ivec_add(it->at, push));
    found->form = it->form;
    found->list = (hb_shortlist){.items = found->items, .capacity = MOST_PUSHING_PARTS};
    hb_map_visit(it->map, &(hb_map_search){it->form->bounds, at, at, it->roles, list_overlapped,
                                           found, .until = HB_TIME_NEVER});
    return hb_shortlist_sort(&found->list, &(hb_map_piece){0}, sizeof *found->items,
                             listed_piece_precedes);
}

static void try_axes(map_push *it, bool horizontal)
{
    static const hb_ivec directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const hb_map_obstacles source = {it->map, it->roles, 0};
    hb_obstacles obstacles;
    hb_obstacles_init(&obstacles, hb_map_gather, &source);
    const int shift = it->form->type == HB_FORM_MASK ? HB_GRID_SHIFT : 0;
    const hb_slider slider = {.obstacles = &obstacles, .form = it->form, .shift = shift};
    const hb_ivec from = {it->at.x >> shift, it->at.y >> shift};
    // The limit grows, so that a long way along a floor is not searched before a short way up.
    int32_t shortest = 0;
    for (int32_t pixels = 4; pixels <= HB_MAX_MAP_PUSH && !shortest; pixels *= 4) {
        for (size_t i = 0; i < HB_COUNT_OF(directions); i++) {
            const hb_ivec way = directions[i];
            const int32_t limit = shortest ? shortest - 1 : pixels * HB_GRID >> shift;
            const int32_t length =
                horizontal && way.y ? 0 : hb_slider_escape(&slider, from, way, limit);
            if (!length)
                continue;
            shortest = length;
            it->best = hb_slider_units(&slider, (hb_ivec){way.x * length, way.y * length});
            it->best_square = hb_dot(it->best, it->best);
        }
    }
}

// Adds the push out of one part to `*push`. False if that makes it no shorter than the best.
static bool add_push(const map_push *it, const hb_map_piece *piece, hb_ivec *push)
{
    hb_grid_penetration found = {0};
    hb_forms_penetrate(it->form, hb_ivec_add(it->at, *push), piece->form, piece->at, &found);
    *push = hb_ivec_add(*push, found.push);
    return hb_dot(*push, *push) < it->best_square;
}

static void take_push(map_push *it, hb_ivec push)
{
    it->best = push;
    it->best_square = hb_dot(push, push);
}

static void try_part(map_push *it, const hb_map_piece *piece)
{
    hb_ivec first = {0, 0};
    if (!add_push(it, piece, &first))
        return;
    overlapped_pieces next;
    const size_t count = find_overlapped(it, first, &next);
    if (!count)
        take_push(it, first);
    for (size_t i = 0; i < count; i++) {
        hb_ivec both = first;
        if (!add_push(it, &next.items[i], &both))
            continue;
        const hb_ivec end = hb_ivec_add(it->at, both);
        if (hb_map_first(it->map, it->form, end, end, it->roles, NULL) == HB_TIME_NEVER)
            take_push(it, both);
    }
}

bool hb_map_push_out(const hb_map *map, const hb_form *form, hb_ivec at, uint32_t roles,
                     bool horizontal, hb_ivec *push)
{
    const int64_t limit = (int64_t)HB_MAX_MAP_PUSH * HB_GRID;
    map_push it = {map, form, hb_form_place(form, at), roles, .best_square = limit * limit + 1};
    overlapped_pieces overlapped;
    const size_t count = find_overlapped(&it, (hb_ivec){0, 0}, &overlapped);
    if (!count)
        return false;
    try_axes(&it, horizontal);
    for (size_t i = 0; i < count && !horizontal; i++)
        try_part(&it, &overlapped.items[i]);
    if (it.best_square > limit * limit)
        return false;
    *push = it.best;
    return true;
}
