// The loops of hb_world_nearest and hb_world_separate.
#ifndef HB_KERNELS_CROWD_KERNELS_H
#define HB_KERNELS_CROWD_KERNELS_H

#include "base/grid.h"
#include "kernels/isa.h"

enum { HB_POSITION_GROUP = 32, HB_PAIR_BATCH = 256 };

// Boxes, sorted by shelf and then by bucket. HB_WIDEST_LANES more may be read from each column.
typedef struct hb_body_columns {
    int32_t *x0, *y0, *x1, *y1;
} hb_body_columns;

static inline hb_ibox hb_body_box(const hb_body_columns *bodies, size_t place)
{
    return (hb_ibox){bodies->x0[place], bodies->y0[place], bodies->x1[place], bodies->y1[place]};
}

// Bodies of about one size, in a grid by their centres. The buckets are as large as the largest
// body, and their numbers wrap, so a shelf costs what its bodies do however far apart they lie.
typedef struct hb_shelf {
    const uint32_t *starts; // Each bucket's first body, and then the shelf's end.
    uint32_t bucket_mask;
    uint32_t row_step; // Three buckets from each of three rows are nine different ones.
    uint32_t per_unit; // Buckets to a grid unit, times 2^32.
} hb_shelf;

// Before wrapping.
static inline uint32_t hb_shelf_bucket(const hb_shelf *shelf, hb_ibox box)
{
    const uint32_t origin = UINT32_C(1) << 30;
    const uint64_t x = (uint32_t)((box.x0 + box.x1) >> 1) + origin,
                   y = (uint32_t)((box.y0 + box.y1) >> 1) + origin;
    return (uint32_t)(y * shelf->per_unit >> 32) * shelf->row_step +
           (uint32_t)(x * shelf->per_unit >> 32);
}

// The places of bodies whose boxes overlap, handed over in batches.
typedef struct hb_body_pairs {
    void (*take)(void *context, const uint32_t *ones, const uint32_t *others, size_t count);
    void *context;
    uint32_t ones[HB_PAIR_BATCH + HB_WIDEST_LANES], others[HB_PAIR_BATCH + HB_WIDEST_LANES];
} hb_body_pairs;

// How far apart to put two circles. The slack outweighs every rounding, so that they end apart.
#define HB_PARTED_DISTANCE(reach) ((reach) + 3 + ((reach) >> 20))

typedef struct hb_crowd_kernels {
    // Goes through whole groups of positions, from `*first` on, until one has any that are within
    // `reach` of `centre` on both axes. Position i of that group then has bit 2 * i. Zero: none
    // has.
    uint64_t (*find_within)(const hb_ivec *positions, size_t *first, size_t count, hb_ivec centre,
                            int32_t reach);
    // Finds, once each, the pairs between a shelf and itself or one of larger bodies.
    void (*find_pairs)(const hb_body_columns *bodies, const hb_shelf *shelf, const hb_shelf *larger,
                       hb_body_pairs *pairs);

    // These two rewrite vectors that are under 2^26 on each axis. They go on to the end of a whole
    // vector of lanes.

    // Each is from one circle's centre to another's, and becomes half of the push that parts them.
    // `reaches` are the sums of their radii.
    void (*part_circles)(int32_t *xs, int32_t *ys, const int32_t *reaches, size_t count);
    // Shortens those that are longer than `most`. One along an axis is cut to exactly that.
    void (*cut_pushes)(int32_t *xs, int32_t *ys, int32_t most, size_t count);
} hb_crowd_kernels;

HB_DECLARE_KERNELS(hb_crowd_kernels);

#endif
