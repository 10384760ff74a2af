// The squares of a grid that a moving box passes over, a band at a time. A band is a row; swap x
// and y in everything given to walk by columns. It may name a few squares too many, never too few.
#ifndef HB_SWEEP_BANDS_H
#define HB_SWEEP_BANDS_H

#include "sweep/time.h"

typedef struct hb_bands {
    hb_ibox box;          // Where the box starts, from the corner of square (0, 0).
    hb_ivec size;         // Of a square.
    hb_ibox grid;         // The squares that exist.
    int64_t dx, dy;       // The box's whole way.
    int64_t far_x, far_y; // How much of that still matters, on each axis.
    int32_t next;

    int32_t y, x0, x1; // The band now: squares x0 up to x1 of row y.
} hb_bands;

static inline hb_bands hb_bands_begin(hb_ibox box, int64_t dx, int64_t dy, hb_ivec size,
                                      hb_ibox grid)
{
    const int32_t first = (int32_t)hb_floor_divide(dy < 0 ? box.y1 - 1 : box.y0, size.y);
    return (hb_bands){.box = box,
                      .size = size,
                      .grid = grid,
                      .dx = dx,
                      .dy = dy,
                      .far_x = hb_abs64(dx),
                      .far_y = hb_abs64(dy),
                      .next = dy < 0 ? hb_min(first, grid.y1 - 1) : hb_max(first, grid.y0)};
}

// Leaves out the squares that the box touches only after a hit at `time`. The margin covers the
// rounding of times, so that squares that tie with the hit are still visited.
static inline void hb_bands_stop_at(hb_bands *bands, hb_time time)
{
    bands->far_x = hb_min64(bands->far_x, hb_travel(hb_abs64(bands->dx), time) + 4);
    bands->far_y = hb_min64(bands->far_y, hb_travel(hb_abs64(bands->dy), time) + 4);
}

// Moves to the next band that has any squares, in the order that the box meets them.
static inline bool hb_bands_next(hb_bands *bands)
{
    const hb_ibox box = bands->box;
    const int64_t speed_x = hb_abs64(bands->dx), speed_y = hb_abs64(bands->dy);
    while (bands->next >= bands->grid.y0 && bands->next < bands->grid.y1) {
        // How far the box has gone on y when it enters the band, and when it leaves.
        const int64_t top = (int64_t)bands->next * bands->size.y;
        const int64_t enters = bands->dy < 0 ? box.y0 - (top + bands->size.y) : top - box.y1;
        const int64_t leaves = enters + bands->size.y + (box.y1 - box.y0);
        if (enters >= bands->far_y)
            return false;
        bands->y = bands->next;
        bands->next += bands->dy < 0 ? -1 : 1;

        const int64_t least = enters > 0 ? enters * speed_x / speed_y : 0;
        const int64_t most = leaves < speed_y && speed_x
                                 ? hb_min64(leaves * speed_x / speed_y + 1, bands->far_x)
                                 : bands->far_x;
        const int64_t left = box.x0 + (bands->dx < 0 ? -most : least);
        const int64_t right = box.x1 + (bands->dx < 0 ? -least : most);
        bands->x0 = (int32_t)hb_max64(hb_floor_divide(left, bands->size.x), bands->grid.x0);
        bands->x1 =
            (int32_t)hb_min64(hb_floor_divide(right - 1, bands->size.x) + 1, bands->grid.x1);
        if (bands->x0 < bands->x1)
            return true;
        if (bands->dx < 0 ? bands->x1 <= bands->grid.x0 : bands->x0 >= bands->grid.x1)
            return false; // It has left the grid's side for good.
    }
    return false;
}

#endif
