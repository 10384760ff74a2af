// The grid of 1/256 px. Floats stop here: past this file, everything is a whole number of cells.
//
// A position is within 2^29 cells of zero, and all of a shape within 2^23 cells of its origin. So
// any placed point, and the difference of any two, fits an int32_t.
#ifndef HB_BASE_GRID_H
#define HB_BASE_GRID_H

#include "base/integer.h"

#include <hitbox/base.h>

enum { HB_GRID_SHIFT = 8 };

typedef struct hb_ivec {
    int32_t x, y;
} hb_ivec;

// From (x0, y0) up to, but not including, (x1, y1).
typedef struct hb_ibox {
    int32_t x0, y0, x1, y1;
} hb_ibox;

// False for NaN.
static inline bool hb_within(float value, int32_t limit)
{
    return value >= (float)-limit && value <= (float)limit;
}

static inline bool hb_position_is_valid(hb_vec2 at)
{
    return hb_within(at.x, HB_MAX_POSITION) && hb_within(at.y, HB_MAX_POSITION);
}

// Rounds down without libm. `value` is well inside the range of int32_t.
static inline int32_t hb_floor(float value)
{
#if defined(__wasm__)
    // A cast checks its range there. This sum's last bit is worth 1, so its low half is the answer.
    const union {
        double real;
        uint64_t bits;
    } sum = {(double)__builtin_floorf(value) + 0x1.8p52};
    return (int32_t)(uint32_t)sum.bits;
#else
    const int32_t whole = (int32_t)value;
    return whole - ((float)whole > value);
#endif
}

// `pixels` is within HB_MAX_POSITION. Scaling by a power of two is exact.
static inline int32_t hb_units(float pixels)
{
    return hb_floor(pixels * HB_GRID);
}

static inline hb_ivec hb_snap(hb_vec2 at)
{
    return (hb_ivec){hb_units(at.x), hb_units(at.y)};
}

// Exact up to 65,536 px, and for any number that came from hb_units.
static inline float hb_pixels_of(int32_t cells)
{
    return (float)cells / HB_GRID;
}

static inline hb_vec2 hb_unsnap(hb_ivec at)
{
    return (hb_vec2){hb_pixels_of(at.x), hb_pixels_of(at.y)};
}

static inline hb_ivec hb_ivec_add(hb_ivec a, hb_ivec b)
{
    return (hb_ivec){a.x + b.x, a.y + b.y};
}

static inline hb_ivec hb_ivec_sub(hb_ivec a, hb_ivec b)
{
    return (hb_ivec){a.x - b.x, a.y - b.y};
}

static inline int64_t hb_dot(hb_ivec a, hb_ivec b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

// Positive when b is clockwise of a, on screen.
static inline int64_t hb_cross(hb_ivec a, hb_ivec b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline hb_ibox hb_ibox_move(hb_ibox box, hb_ivec by)
{
    return (hb_ibox){box.x0 + by.x, box.y0 + by.y, box.x1 + by.x, box.y1 + by.y};
}

static inline hb_ibox hb_ibox_union(hb_ibox a, hb_ibox b)
{
    return (hb_ibox){hb_min(a.x0, b.x0), hb_min(a.y0, b.y0), hb_max(a.x1, b.x1),
                     hb_max(a.y1, b.y1)};
}

// What two boxes share. It is inside out if they do not overlap.
static inline hb_ibox hb_ibox_shared(hb_ibox a, hb_ibox b)
{
    return (hb_ibox){hb_max(a.x0, b.x0), hb_max(a.y0, b.y0), hb_min(a.x1, b.x1),
                     hb_min(a.y1, b.y1)};
}

// Neither box is empty.
static inline bool hb_ibox_overlap(hb_ibox a, hb_ibox b)
{
    return (a.x0 < b.x1) & (b.x0 < a.x1) & (a.y0 < b.y1) & (b.y0 < a.y1);
}

static inline hb_ibox hb_ibox_of_pixels(hb_ibox pixels)
{
    return (hb_ibox){pixels.x0 * HB_GRID, pixels.y0 * HB_GRID, pixels.x1 * HB_GRID,
                     pixels.y1 * HB_GRID};
}

// The pixels that a box of cells touches.
static inline hb_ibox hb_ibox_pixels(hb_ibox cells)
{
    return (hb_ibox){cells.x0 >> HB_GRID_SHIFT, cells.y0 >> HB_GRID_SHIFT,
                     (cells.x1 + HB_GRID - 1) >> HB_GRID_SHIFT,
                     (cells.y1 + HB_GRID - 1) >> HB_GRID_SHIFT};
}

// Replaces up to HB_MAX_VERTICES points with their convex hull, clockwise from the leftmost, and
// returns its size. That is below 3 when they lie in a line.
int32_t hb_convex_hull(hb_ivec *points, int32_t count);

#endif
