// A swarm's bullets against a map. They go through in groups, and only those near a part are
// searched for.
#include "base/error.h"
#include "swarm/swarm.h"
#include "tiles/map.h"
#include "tiles/search.h"

// Which bullets of a group may hit something with these roles, as bits.
static uint64_t mark_near_map(const hb_map *map, const hb_positions *group, hb_ibox reach,
                              uint32_t roles)
{
    // A swarm's reach is from the pixel that a bullet is in.
    reach.x0 -= HB_GRID;
    reach.y0 -= HB_GRID;
    uint64_t marks = 0;
    for (const hb_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (layer->roles & roles)
            marks |=
                hb_occupancy_mark(&layer->occupancy, group, hb_map_layer_grow(map, layer, reach));
    if (map->object_roles & roles)
        marks |= hb_occupancy_mark(&map->object_occupancy, group, reach);
    if (map->patches.fill_roles & roles)
        marks |= hb_occupancy_mark(&map->fill_occupancy, group, reach);
    return marks;
}

static bool group_is_valid(const hb_positions *group)
{
    const float *previous_x = group->previous_x ? group->previous_x : group->x;
    const float *previous_y = group->previous_y ? group->previous_y : group->y;
    int32_t valid = 1;
    for (size_t i = 0; i < HB_BULLET_GROUP; i++)
        valid &= hb_coordinate_is_valid(group->x[i]) & hb_coordinate_is_valid(group->y[i]) &
                 hb_coordinate_is_valid(previous_x[i]) & hb_coordinate_is_valid(previous_y[i]);
    return valid;
}

// Reports a bullet's hit if it has one, or else sets `hits->more`.
static void test_bullet_on_map(const hb_map *map, const hb_swarm *swarm, const hb_bullets *bullets,
                               size_t bullet, uint32_t roles, hb_hits *hits, hb_map_part *parts)
{
    hb_ivec from, to;
    hb_form room;
    const hb_form *form = hb_bullet_form(swarm, bullets, bullet, &room);
    if (form->type == HB_FORM_EMPTY || !hb_bullet_path(bullets, bullet, &from, &to))
        return;
    hb_map_piece piece;
    const hb_time time = hb_map_first(map, form, from, to, roles, &piece);
    if (time == HB_TIME_NEVER)
        return;
    if (hits->count == hits->capacity) {
        hits->more = true;
        hits->resume[0] = bullet;
        return;
    }
    if (parts)
        parts[hits->count] = piece.part;
    hits->items[hits->count++] =
        (hb_hit){(uint32_t)bullet, (uint32_t)piece.part.role, hb_time_to_float(time)};
}

hb_status hb_map_test_bullets(const hb_map *map, const hb_swarm *swarm, const hb_bullets *bullets,
                              uint32_t roles, hb_hits *hits, hb_map_part *parts, hb_error *error)
{
    size_t first = hits && hits->more ? (size_t)hits->resume[0] : 0;
    if (hits)
        *hits = (hb_hits){.items = hits->items,
                          .capacity = hits->capacity,
                          .skipped_bullets = hits->more ? hits->skipped_bullets : 0};
    if (!map || !swarm || !hits || !hits->items || !hits->capacity)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "a map, a swarm and hits with room for one are required");
    hb_bullets view;
    const hb_status status = hb_swarm_check_bullets(swarm, bullets, &view, error);
    if (status)
        return status;

    roles = roles ? roles : UINT32_MAX;
    while (first < view.count && !hits->more) {
        float copies[4 * HB_BULLET_GROUP];
        size_t count = hb_min_size(view.count - first, HB_BULLET_GROUP);
        const hb_positions group = hb_bullet_positions(&view, first, count, copies);
        uint64_t marks = mark_near_map(map, &group, hb_swarm_forms(swarm, &view)->reach, roles) &
                         UINT64_MAX >> (HB_BULLET_GROUP - count);
        for (; marks && !hits->more; marks &= marks - 1)
            test_bullet_on_map(map, swarm, &view, first + (size_t)hb_lowest_bit(marks), roles, hits,
                               parts);
        if (hits->more)
            count = (size_t)hits->resume[0] - first;
        hits->skipped_bullets += hb_count_skipped_bullets(&view, first, count, swarm->shape_count,
                                                          group_is_valid(&group));
        first += count;
    }
    return HB_OK;
}
