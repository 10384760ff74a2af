// For each column and each row of the plane, the set of targets that a bullet there could hit. A
// bullet's candidates are those in both of its sets. Building costs the same for targets of any
// size, which suits a call with only a few thousand bullets.
#ifndef HB_SWARM_TARGET_SETS_H
#define HB_SWARM_TARGET_SETS_H

#include "kernels/swarm_kernels.h"

enum {
    HB_SET_WORDS = 2,
    HB_MOST_SET_TARGETS = 64 * HB_SET_WORDS,
    HB_MOST_STRIPES = 1024,
};

// Targets 64 * w and up, as bits.
typedef struct hb_stripe_sets {
    uint64_t columns[HB_MOST_STRIPES + HB_SPARE_STRIPES], rows[HB_MOST_STRIPES + HB_SPARE_STRIPES];
} hb_stripe_sets;

typedef struct hb_target_sets {
    hb_stripe_map map;
    hb_stripe_sets words[HB_SET_WORDS];
} hb_target_sets;

// As hb_target_grid_build. `usual_side` is that of most windows, in pixels.
void hb_target_sets_build(hb_target_sets *sets, const hb_ibox *windows, size_t target_count,
                          hb_ibox all, int32_t usual_side, hb_ivec span, size_t bullet_count);

// `place` is from the kernel `find_stripes`.
static inline uint64_t hb_targets_at(const hb_stripe_sets *sets, uint32_t place)
{
    return sets->columns[place & 0xffff] & sets->rows[place >> 16];
}

#endif
