// Overlaps, sweeps and rays in a map.
#include "sweep/touch.h"
#include "tiles/search.h"

#include <string.h>

typedef struct map_query {
    const hb_form *form;
    size_t total, capacity;
    hb_map_part *parts;
    hb_map_hit *hits;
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
                            .until = HB_TIME_NEVER};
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

// Parts come nearly in order, so each is inserted from the back.
static void keep_overlap(hb_map_search *search, const hb_map_piece *piece)
{
    map_query *query = search->context;
    if (!hb_forms_overlap(query->form, search->from, piece->form, piece->at))
        return;
    size_t slot = hb_min_size(query->total++, query->capacity);
    if (!query->parts) {
        search->done = true;
        return;
    }
    for (; slot && hb_map_part_precedes(&piece->part, &query->parts[slot - 1]); slot--)
        if (slot < query->capacity)
            query->parts[slot] = query->parts[slot - 1];
    if (slot < query->capacity)
        query->parts[slot] = piece->part;
}

size_t hb_map_overlap(const hb_map *map, const hb_shape *shape, hb_vec2 at, uint32_t roles,
                      hb_map_part *parts, size_t capacity)
{
    hb_form form;
    if (!map || !hb_position_is_valid(at) || !hb_form_from_shape(shape, &form))
        return 0;
    map_query query = {.form = &form, .parts = parts, .capacity = capacity};
    run_map_query(map, &query, hb_snap(at), hb_snap(at), roles ? roles : UINT32_MAX, keep_overlap);
    return query.total;
}

// Until the list is final, each hit's `impact` holds the start of its touch: the time and the type.
enum { TOUCH_RANK_BYTES = offsetof(hb_touch, on_arc) };
_Static_assert(TOUCH_RANK_BYTES <= sizeof(hb_impact), "a touch's rank fits in an impact");

static void keep_hit(hb_map_search *search, const hb_map_piece *piece)
{
    map_query *query = search->context;
    hb_touch touch, other;
    if (!touch_piece(search, piece, &touch))
        return;
    size_t slot = hb_min_size(query->total++, query->capacity);
    for (; slot; slot--) {
        const hb_map_hit *before = &query->hits[slot - 1];
        memcpy(&other, &before->impact, TOUCH_RANK_BYTES);
        if (!hit_precedes(&touch, &piece->part, &other, &before->part))
            break;
        if (slot < query->capacity)
            memcpy(&query->hits[slot], before, sizeof *before);
    }
    if (slot < query->capacity) {
        query->hits[slot].part = piece->part;
        memcpy(&query->hits[slot].impact, &touch, TOUCH_RANK_BYTES);
    }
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
    map_query query = {.form = &form, .hits = hits, .capacity = hits ? capacity : 0};
    run_map_query(map, &query, hb_snap(from), hb_snap(to), roles ? roles : UINT32_MAX, keep_hit);
    for (size_t i = 0; hits && i < hb_min_size(query.total, capacity); i++) {
        hb_map_piece piece;
        if (hb_map_find_piece(map, &hits[i].part, &piece))
            hits[i] = hit_on_piece(&form, from, to, &piece);
    }
    return query.total;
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
    const hb_form *form = piece.form;
    *at = hb_unsnap(piece.at);
    *shape = (hb_shape){.type = HB_SHAPE_POLYGON,
                        .count = form->count,
                        .radius = hb_pixels_of(form->radius),
                        .mask = form->mask};
    for (int32_t i = 0; i < form->count; i++)
        shape->points[i] = hb_unsnap(form->points[i]);
    const hb_vec2 first = shape->points[0], third = shape->points[2];
    if (form->type == HB_FORM_BOX)
        *shape = hb_box(first.x, first.y, third.x, third.y);
    else if (form->type == HB_FORM_ROUND)
        shape->type = form->count == 1 ? HB_SHAPE_CIRCLE : HB_SHAPE_CAPSULE;
    else if (form->type == HB_FORM_MASK)
        shape->type = HB_SHAPE_MASK;
    return true;
}
