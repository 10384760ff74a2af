// Eight boxes side by side, tested against a path in one loop that compilers vectorise.
#ifndef HB_TILES_BOX_GROUP_H
#define HB_TILES_BOX_GROUP_H

#include "base/grid.h"
#include "base/real.h"

enum { HB_GROUP_SHIFT = 3, HB_GROUP_BOXES = 1 << HB_GROUP_SHIFT };

typedef struct hb_box_group {
    int32_t x0[HB_GROUP_BOXES], y0[HB_GROUP_BOXES], x1[HB_GROUP_BOXES], y1[HB_GROUP_BOXES];
} hb_box_group;

static inline size_t hb_groups_for(size_t box_count)
{
    return (box_count + HB_GROUP_BOXES - 1) / HB_GROUP_BOXES;
}

static inline hb_ibox hb_grouped_box(const hb_box_group *groups, size_t index)
{
    const hb_box_group *group = &groups[index / HB_GROUP_BOXES];
    const size_t i = index % HB_GROUP_BOXES;
    return (hb_ibox){group->x0[i], group->y0[i], group->x1[i], group->y1[i]};
}

static inline void hb_set_grouped_box(hb_box_group *groups, size_t index, hb_ibox box)
{
    hb_box_group *group = &groups[index / HB_GROUP_BOXES];
    const size_t i = index % HB_GROUP_BOXES;
    group->x0[i] = box.x0;
    group->y0[i] = box.y0;
    group->x1[i] = box.x1;
    group->y1[i] = box.y1;
}

// A box on its way.
typedef struct hb_group_probe {
    hb_ibox start;
    hb_ibox swept; // Around as much of its path as matters.
    hb_vec2 way, speed;
    float slack;
} hb_group_probe;

// A box that overlaps `swept` is no further off than its own size and the way. So the allowances
// here, one for each of those, are far above what floats can lose.
static inline hb_group_probe hb_group_probe_of(hb_ibox start, hb_ibox swept, hb_vec2 way)
{
    const hb_vec2 speed = {hb_real_abs(way.x) * 1.001F, hb_real_abs(way.y) * 1.001F};
    return (hb_group_probe){start, swept, way, speed, speed.x * speed.y * 0x1p-18F};
}

// Wraps round for a box that is inside out, which overlaps nothing anyway.
static inline float hb_side_from(int32_t side, int32_t origin)
{
    return (float)(int32_t)((uint32_t)side - (uint32_t)origin);
}

// A bit for each box that the probe may meet.
static inline uint32_t hb_boxes_in_way(const hb_box_group *group, const hb_group_probe *probe)
{
    static const uint32_t bit_of[HB_GROUP_BOXES] = {1, 2, 4, 8, 16, 32, 64, 128};
    const hb_ibox start = probe->start, swept = probe->swept;
    const hb_vec2 way = probe->way, speed = probe->speed;
    uint32_t bits = 0;
    for (size_t i = 0; i < HB_GROUP_BOXES; i++) {
        const float left = hb_side_from(group->x0[i], start.x1);
        const float top = hb_side_from(group->y0[i], start.y1);
        const float right = hb_side_from(group->x1[i], start.x0);
        const float bottom = hb_side_from(group->y1[i], start.y0);
        const float beside = hb_real_abs(way.x * (top + bottom) - way.y * (left + right));
        const float reach = speed.x * (bottom - top) + speed.y * (right - left) + probe->slack;
        bits |= bit_of[i] & -(uint32_t)(beside <= reach) & -(uint32_t)(group->x0[i] < swept.x1) &
                -(uint32_t)(group->y0[i] < swept.y1) & -(uint32_t)(swept.x0 < group->x1[i]) &
                -(uint32_t)(swept.y0 < group->y1[i]);
    }
    return bits;
}

#endif
