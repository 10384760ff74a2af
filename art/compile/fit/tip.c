// The front of a missile.
#include "compile/fit/search.h"

#include <math.h>

typedef struct front {
    hb_ivec direction;
    int64_t least;    // Pixels count if they lie at least this far along the direction.
    int64_t furthest; // The results, over those pixels.
    hb_ivec first;
    hb_ibox box;
} front;

static void scan(const hb_shape *pixels, front *found)
{
    const hb_pixel_box box = hb_mask_bounds(pixels->mask);
    const hb_ivec corner = {hb_floor(pixels->points[0].x), hb_floor(pixels->points[0].y)};
    for (int y = box.y0; y < box.y1; y++) {
        for (int x, end = 0; hb_mask_find_run(pixels->mask, end, y, &x, &end);) {
            for (; x < end; x++) {
                const hb_ivec at = {corner.x + x, corner.y + y};
                const int64_t along = hb_dot(at, found->direction);
                if (along < found->least)
                    continue;
                found->box = hb_ibox_union(found->box, (hb_ibox){at.x, at.y, at.x + 1, at.y + 1});
                if (along > found->furthest) {
                    found->furthest = along;
                    found->first = at;
                }
            }
        }
    }
}

hb_shape art_fit_tip(const hb_shape *frames, int frame_count, hb_vec2 direction, float depth)
{
    front found = {hb_snap(direction), INT64_MIN, INT64_MIN, {0, 0}, ART_NO_BOX};
    for (int i = 0; i < frame_count; i++)
        scan(&frames[i], &found);
    const double behind = ceil(depth * sqrt((double)hb_dot(found.direction, found.direction)));
    found.least = found.furthest - hb_max64((int64_t)behind - 1, 0);
    found.box = ART_NO_BOX;
    for (int i = 0; i < frame_count; i++)
        scan(&frames[i], &found);

    const hb_ibox box = found.box;
    if (depth > 0)
        return hb_box((float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1);
    // The middle of a blunt nose, but not the gap between two prongs.
    const hb_shape middle = hb_point((float)(box.x0 + box.x1) / 2, (float)(box.y0 + box.y1) / 2);
    for (int i = 0; i < frame_count; i++)
        if (hb_overlap(&middle, (hb_vec2){0, 0}, &frames[i], (hb_vec2){0, 0}))
            return middle;
    return hb_point((float)found.first.x + 0.5F, (float)found.first.y + 0.5F);
}
