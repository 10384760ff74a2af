// The tests and movers that games write by hand.
#include "experts.h"

#include <math.h>

uint64_t expert_boxes(void *overlaps)
{
    const expert_overlaps *it = overlaps;
    uint64_t hits = 0;
    for (size_t i = 0; i < it->count; i++) {
        const overlap_query q = it->queries[i];
        hits += (uint64_t)((it->boxes[q.a].min.x + q.at_a.x < it->boxes[q.b].max.x + q.at_b.x) &
                           (it->boxes[q.b].min.x + q.at_b.x < it->boxes[q.a].max.x + q.at_a.x) &
                           (it->boxes[q.a].min.y + q.at_a.y < it->boxes[q.b].max.y + q.at_b.y) &
                           (it->boxes[q.b].min.y + q.at_b.y < it->boxes[q.a].max.y + q.at_a.y));
    }
    return hits;
}

uint64_t expert_circles(void *overlaps)
{
    const expert_overlaps *it = overlaps;
    uint64_t hits = 0;
    for (size_t i = 0; i < it->count; i++) {
        const overlap_query q = it->queries[i];
        const float dx = q.at_a.x - q.at_b.x, dy = q.at_a.y - q.at_b.y;
        const float reach = it->radii[q.a] + it->radii[q.b];
        hits += dx * dx + dy * dy < reach * reach;
    }
    return hits;
}

static inline bool is_blocked(const uint8_t *solid, float x, float y)
{
    const int right = (int)((x + WALKER_WIDTH - 1.0F / HB_GRID) / TILE);
    const int bottom = (int)((y + WALKER_HEIGHT - 1.0F / HB_GRID) / TILE);
    for (int row = (int)(y / TILE); row <= bottom; row++)
        for (int column = (int)(x / TILE); column <= right; column++)
            if (solid[row * LEVEL_COLUMNS + column])
                return true;
    return false;
}

static inline float step_along(const uint8_t *solid, hb_vec2 at, float left, bool across)
{
    float moving = across ? at.x : at.y;
    while (left != 0) {
        const float step = left > 1 ? 1 : left < -1 ? -1 : left;
        if (is_blocked(solid, across ? moving + step : at.x, across ? at.y : moving + step))
            return step > 0 ? ceilf(moving) : floorf(moving);
        moving += step;
        left -= step;
    }
    return moving;
}

uint64_t expert_walk_by_pixels(void *walks)
{
    const expert_walks it = *(const expert_walks *)walks;
    for (size_t i = 0; i < it.count; i++) {
        hb_vec2 at = it.moves[i].from;
        at.x = step_along(it.solid, at, it.moves[i].by.x, true);
        at.y = step_along(it.solid, at, it.moves[i].by.y, false);
        it.ends[i] = at;
    }
    return 0;
}

static inline float back_out_of_tile(float at, float motion, int size)
{
    const int edge =
        motion > 0 ? (int)((at + (float)size) / TILE) * TILE - size : ((int)(at / TILE) + 1) * TILE;
    return (float)edge;
}

uint64_t expert_walk_by_axes(void *walks)
{
    const expert_walks it = *(const expert_walks *)walks;
    for (size_t i = 0; i < it.count; i++) {
        const hb_vec2 by = it.moves[i].by;
        hb_vec2 at = it.moves[i].from;
        at.x += by.x;
        if (is_blocked(it.solid, at.x, at.y))
            at.x = back_out_of_tile(at.x, by.x, WALKER_WIDTH);
        at.y += by.y;
        if (is_blocked(it.solid, at.x, at.y))
            at.y = back_out_of_tile(at.y, by.y, WALKER_HEIGHT);
        it.ends[i] = at;
    }
    return 0;
}
