// Andrew's monotone chain (1979).
#include "base/grid.h"

#include <hitbox/shape.h>

static void sort_left_to_right(hb_ivec *points, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        const hb_ivec point = points[i];
        int32_t slot = i;
        for (; slot > 0; slot--) {
            const hb_ivec before = points[slot - 1];
            if (before.x < point.x || (before.x == point.x && before.y <= point.y))
                break;
            points[slot] = before;
        }
        points[slot] = point;
    }
}

// Adds a point, first dropping those past `keep` at which the chain would not turn clockwise.
static int32_t extend_chain(hb_ivec *chain, int32_t size, int32_t keep, hb_ivec point)
{
    while (size > keep && hb_cross(hb_ivec_sub(chain[size - 1], chain[size - 2]),
                                   hb_ivec_sub(point, chain[size - 2])) <= 0)
        size--;
    chain[size] = point;
    return size + 1;
}

int32_t hb_convex_hull(hb_ivec *points, int32_t count)
{
    if (count < 2)
        return count;
    sort_left_to_right(points, count);

    hb_ivec chain[2 * HB_MAX_VERTICES];
    int32_t size = 0;
    for (int32_t i = 0; i < count; i++)
        size = extend_chain(chain, size, 1, points[i]);
    const int32_t top_size = size;
    for (int32_t i = count - 2; i >= 0; i--)
        size = extend_chain(chain, size, top_size, points[i]);

    size--; // The chain ends where it began.
    for (int32_t i = 0; i < size; i++)
        points[i] = chain[i];
    return size;
}
