// Overlaps, sweeps and rays in a map.
#include "base/shortlist.h"
#include "sweep/touch.h"
#include "tiles/search.h"

#include <string.h>

typedef struct map_query {
    const hb_form *form;
    hb_shortlist list; // Of parts, or of hits.
    hb_touch first;
    hb_map_piece *piece;
} map_query;

static void run_map_query(const hb_map *map, map_query *query, hb_ivec from, hb_ivec to,
                          uint32_t roles, void (*visit)(hb_map_search *, const hb_map_piece *))
{
    const hb_form *form = query->form;
    hb_map_search search = {.bounds = form->bounds,
                            .from = hb_form_place(form, from),
                            .to = hb_form_place(form, to),
                            .roles = roles,
                            .visit = visit,
                            .context = query,
                            .until = HB_TIME_NEVER,
                            .form = form};
    if (form->type != HB_FORM_EMPTY)
        hb_map_visit(map, &search);
}

static bool touch_piece(const hb_map_search *search, const hb_map_piece *piece, hb_touch *touch)
{
    const hb_form *form = ((const map_query *)search->context)->form;
    if (search->from.x == search->to.x && search->from.y == search->to.y) {
        *touch = (hb_touch){.time = 0, .type = HB_TOUCH_INSIDE};
        return hb_forms_overlap(form, search->from, piece->form, piece->at);
    }
    const hb_path path =
        hb_path_between(hb_ivec_sub(search->from, piece->at), hb_ivec_sub(search->to, piece->at));
    return hb_forms_touch(form, piece->form, &path, touch);
}

static bool hit_precedes(const hb_touch *touch, const hb_map_part *part, const hb_touch *other,
                         const hb_map_part *other_part)
{
    return hb_touch_precedes(touch, other) ||
           (!hb_touch_precedes(other, touch) && hb_map_part_precedes(part, other_part));
}

static void keep_first_hit(hb_map_search *search, const hb_map_piece *piece)
{
    map_query *query = search->context;
    hb_touch touch;
    if (!touch_piece(search, piece, &touch))
        return;
    search->done = !query->piece;
    if (query->piece && !hit_precedes(&touch, &piece->part, &query->first, &query->piece->part))
        return;
    query->first = touch;
    search->until = touch.time;
    if (query->piece)
        *query->piece = *piece;
}

hb_time hb_map_first(const hb_map *map, const hb_form *form, hb_ivec from, hb_ivec to,
                     uint32_t roles, hb_map_piece *piece)
{
    map_query query = {.form = form, .first.time = HB_TIME_NEVER, .piece = piece};
    run_map_query(map, &query, from, to, roles, keep_first_hit);
    return query.first.time;
}

static bool listed_part_precedes(const void *a, const void *b)
{
    return hb_map_part_precedes(a, b);
}

static void keep_overlap(hb_map_search *search, const hb_map_piece *piece)
{
    map_query *query = search->context;
    if (!hb_forms_overlap(query->form, search->from, piece->form, piece->at))
        return;
    hb_shortlist_offer(&query->list, &piece->part, sizeof piece->part, listed_part_precedes);
    search->done = !query->list.items;
}

size_t hb_map_overlap(const hb_map *map, const hb_shape *shape, hb_vec2 at, uint32_t roles,
                      hb_map_part *parts, size_t capacity)
{
    hb_form form;
    if (!map || !hb_position_is_valid(at) || !hb_form_from_shape(shape, &form))
        return 0;
    map_query query = {.form = &form, .list = {.items = parts, .capacity = parts ? capacity : 0}};
    run_map_query(map, &query, hb_snap(at), hb_snap(at), roles ? roles : UINT32_MAX, keep_overlap);
    hb_shortlist_sort(&query.list, &(hb_map_part){0}, sizeof *parts, listed_part_precedes);
    return query.list.total;
}

// Until the list is final, each hit's `impact` holds the start of its touch: the time and the type.
enum { TOUCH_RANK_BYTES = offsetof(hb_touch, on_arc) };
_Static_assert(TOUCH_RANK_BYTES <= sizeof(hb_impact), "a touch's rank fits in an impact");

static bool listed_hit_precedes(const void *first, const void *second)
{
    const hb_map_hit *a = first, *b = second;
    hb_touch of_a, of_b;
    memcpy(&of_a, &a->impact, TOUCH_RANK_BYTES);
    memcpy(&of_b, &b->impact, TOUCH_RANK_BYTES);
    return hit_precedes(&of_a, &a->part, &of_b, &b->part);
}

static void keep_hit(hb_map_search *search, const hb_map_piece *piece)
{
    map_query *query = search->context;
    hb_touch touch;
    if (!touch_piece(search, piece, &touch))
        return;
    hb_map_hit hit = {.part = piece->part};
    memcpy(&hit.impact, &touch, TOUCH_RANK_BYTES);
    hb_shortlist_offer(&query->list, &hit, sizeof hit, listed_hit_precedes);
}

static hb_map_hit hit_on_piece(const hb_form *form, hb_vec2 from, hb_vec2 to,
                               const hb_map_piece *piece)
{
    hb_grid_impact impact = {0};
    hb_forms_impact(form, hb_snap(from), hb_snap(to), piece->form, piece->at, piece->at, &impact);
    return (hb_map_hit){piece->part, hb_impact_from_grid(&impact)};
}

size_t hb_map_sweep_all(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                        uint32_t roles, hb_map_hit *hits, size_t capacity)
{
    hb_form form;
    if (!map || !hb_position_is_valid(from) || !hb_position_is_valid(to) ||
        !hb_form_from_shape(shape, &form))
        return 0;
    map_query query = {.form = &form, .list = {.items = hits, .capacity = hits ? capacity : 0}};
    run_map_query(map, &query, hb_snap(from), hb_snap(to), roles ? roles : UINT32_MAX, keep_hit);
    const size_t count =
        hb_shortlist_sort(&query.list, &(hb_map_hit){0}, sizeof *hits, listed_hit_precedes);
    for (size_t i = 0; hits && i < count; i++) {
        hb_map_piece piece;
        if (hb_map_find_piece(map, &hits[i].part, &piece))
            hits[i] = hit_on_piece(&form, from, to, &piece);
    }
    return query.list.total;
}

static bool sweep_in_map(const hb_map *map, const hb_form *form, hb_vec2 from, hb_vec2 to,
                         uint32_t roles, hb_map_hit *hit)
{
    hb_ivec ends[2];
    if (!map || !hb_snap_two(from, to, HB_MAX_POSITION, ends))
        return false;
    hb_map_piece piece = {0};
    map_query query = {.form = form, .first.time = HB_TIME_NEVER, .piece = hit ? &piece : NULL};
    run_map_query(map, &query, ends[0], ends[1], roles ? roles : UINT32_MAX, keep_first_hit);
    if (!hit || !piece.form)
        return query.first.time != HB_TIME_NEVER;
    if (form->mask || piece.form->mask || query.first.type == HB_TOUCH_INSIDE) {
        *hit = hit_on_piece(form, from, to, &piece);
        return true;
    }
    // The touch of two convex forms holds all that their impact needs.
    const hb_path path =
        hb_path_between(hb_ivec_sub(ends[0], piece.at), hb_ivec_sub(ends[1], piece.at));
    hb_grid_impact impact;
    hb_convex_impact(form, piece.form, &path, &query.first, &impact);
    impact.point = hb_ivec_add(impact.point, piece.at);
    *hit = (hb_map_hit){piece.part, hb_impact_from_grid(&impact)};
    return true;
}

bool hb_map_sweep(const hb_map *map, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                  uint32_t roles, hb_map_hit *hit)
{
    hb_form form;
    return hb_form_from_shape(shape, &form) && sweep_in_map(map, &form, from, to, roles, hit);
}

bool hb_map_ray(const hb_map *map, hb_vec2 from, hb_vec2 to, uint32_t roles, hb_map_hit *hit)
{
    return sweep_in_map(map, &hb_ray_form, from, to, roles, hit);
}

bool hb_map_shape(const hb_map *map, const hb_map_part *part, hb_shape *shape, hb_vec2 *at)
{
    hb_map_piece piece;
    if (!map || !part || !shape || !at || !hb_map_find_piece(map, part, &piece))
        return false;
    *shape = hb_shape_from_form(piece.form);
    *at = hb_unsnap(piece.at);
    return true;
}
