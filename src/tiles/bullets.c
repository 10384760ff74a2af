// A swarm's bullets against a map.
#include "base/error.h"
#include "swarm/swarm.h"
#include "tiles/search.h"

hb_status hb_map_test_bullets(const hb_map *map, const hb_swarm *swarm, const hb_bullets *bullets,
                              uint32_t roles, hb_hits *hits, hb_map_part *parts, hb_error *error)
{
    const size_t first = hits && hits->more ? (size_t)hits->resume[0] : 0;
    if (hits)
        *hits = (hb_hits){.items = hits->items,
                          .capacity = hits->capacity,
                          .skipped_bullets = hits->more ? hits->skipped_bullets : 0};
    if (!map || !swarm || !hits || !hits->items || !hits->capacity)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "a map, a swarm and hits with room for one are required");
    hb_bullets view;
    const hb_status status = hb_bullets_checked(bullets, &view, error);
    if (status)
        return status;

    for (size_t i = first; i < view.count; i++) {
        const uint32_t shape = hb_bullet_shape(&view, i);
        hb_ivec from, to;
        if (shape >= swarm->shape_count || !hb_bullet_path(&view, i, &from, &to)) {
            hits->skipped_bullets++;
            continue;
        }
        hb_map_piece piece;
        const hb_time time =
            hb_map_first(map, &swarm->shapes[shape], from, to, roles ? roles : UINT32_MAX, &piece);
        if (time == HB_TIME_NEVER)
            continue;
        if (hits->count == hits->capacity) {
            hits->more = true;
            hits->resume[0] = i;
            break;
        }
        if (parts)
            parts[hits->count] = piece.part;
        hits->items[hits->count++] =
            (hb_hit){(uint32_t)i, (uint32_t)piece.part.role, hb_time_to_float(time)};
    }
    return HB_OK;
}
