// The inside of a swarm, and how the rest of the core runs one:
//
//     hb_bullets_checked(...);
//     hb_swarm_reserve(swarm, count, error);
//     swarm->targets[i] = ...;
//     hb_swarm_scan(swarm, &checked, count, &hits);
//
// Bullets go through in blocks. A kernel picks out those near a target (scan.c), and each of those
// is then tested against the targets that it is near (decide.c).
#ifndef HB_SWARM_SWARM_H
#define HB_SWARM_SWARM_H

#include "mask/pair_cache.h"
#include "swarm/bullets.h"
#include "swarm/target_grid.h"
#include "sweep/sweep.h"

enum {
    HB_BLOCK_BULLETS = 64 * HB_BULLET_GROUP, // One word can then sum up a block's marks.
    HB_COPIED_BULLETS = 1024, // A smaller block, for when each bullet is written somewhere.
    HB_BLOCK_CANDIDATES = 1024,
};

typedef struct hb_swarm_target {
    const hb_form *form; // An empty one hits nothing.
    hb_ivec from, to;    // `from` matters only to swept bullets.
} hb_swarm_target;

// A bullet, counted from the start of its block, and a target that it may hit.
typedef struct hb_candidate {
    uint32_t bullet, target;
} hb_candidate;

// What is known about one shape of bullet against one target, during one call.
typedef struct hb_matchup {
    uint64_t key;
    int32_t x0, y0;         // The pixels from which the bullet can hit start here,
    uint32_t width, height; // and have this size.
    const uint64_t *words;  // A bit for each of them: `tables.maybe`, or else one word of ones.
    uint32_t index_mask;
    uint32_t decided; // Not zero when a set bit is a hit, with no further test.
    uint32_t tests;
    hb_pair_tables tables;
} hb_matchup;

// Where the latest scan stopped for lack of room. `hits` is only compared, and is zero if it did
// not.
typedef struct hb_swarm_pause {
    uintptr_t hits;
    size_t target_count;
    uint64_t place;
} hb_swarm_pause;

struct hb_swarm {
    hb_allocator allocator;
    hb_pair_cache *cache;
    size_t shape_count;
    hb_ibox reach; // Around hb_form_reach of every shape.
    uint64_t call; // Counts calls, in the bits of a matchup's key that its pair does not use.

    // These share one block, which grows with the number of targets.
    size_t target_room, target_bytes;
    hb_swarm_target *targets;
    hb_form *target_forms; // For targets that are given as shapes.
    hb_ibox *target_windows;
    hb_target_grid grid;
    hb_matchup *matchups;
    size_t matchup_count; // A power of two.

    // How the targets were last sorted. A scan that resumes uses this again.
    size_t target_count;
    hb_ibox window;  // Around all of `target_windows`.
    bool one_window; // Otherwise there is a grid.
    hb_swarm_pause pause;

    // For the block in hand.
    float copies[4 * HB_COPIED_BULLETS];
    uint32_t cells[HB_COPIED_BULLETS], near[HB_COPIED_BULLETS];
    int32_t x[HB_BLOCK_BULLETS], y[HB_BLOCK_BULLETS]; // On the grid. Set for candidates.
    hb_candidate candidates[HB_BLOCK_CANDIDATES];

    hb_form shapes[]; // And one more, empty, for indices that are out of range.
};

// One call in progress.
typedef struct hb_scan {
    hb_swarm *swarm;
    const hb_bullets *bullets;
    hb_hits *hits;
    hb_positions block;
    size_t first;    // The block's first bullet.
    uint64_t start;  // The first bullet and target to report, as hb_hits keeps them.
    hb_hit earliest; // Under `first_hit_only`, the best so far for the bullet in hand.
    bool has_earliest;
} hb_scan;

// Makes room for this many `targets`. It allocates only to grow.
hb_status hb_swarm_reserve(hb_swarm *swarm, size_t target_count, hb_error *error);

// hb_swarm_test on `swarm->targets`. It cannot fail, and leaves `skipped_targets` alone.
void hb_swarm_scan(hb_swarm *swarm, const hb_bullets *checked, size_t target_count, hb_hits *hits);

// Whether a scan would go on from the latest one, with the targets as that one sorted them.
static inline bool hb_swarm_resumes(const hb_swarm *swarm, size_t target_count, const hb_hits *hits)
{
    return hits->more && swarm->pause.hits == (uintptr_t)hits &&
           swarm->pause.target_count == target_count && swarm->pause.place == hits->resume[0];
}

// Tests the swarm's first `count` candidates and reports the hits, until `hits->more` is set.
void hb_scan_decide(hb_scan *scan, size_t count);
void hb_scan_finish_block(hb_scan *scan);

// The hit that did not fit, when `hits->more` is set.
hb_hit hb_next_hit(const hb_hits *hits);

// The pixels that the origin of something with this reach must be in, to overlap a box of cells.
static inline hb_ibox hb_window_around(hb_ibox box, hb_ibox reach)
{
    return (hb_ibox){((box.x0 - reach.x1) >> HB_GRID_SHIFT) + 1,
                     ((box.y0 - reach.y1) >> HB_GRID_SHIFT) + 1,
                     (box.x1 - reach.x0 + HB_GRID - 1) >> HB_GRID_SHIFT,
                     (box.y1 - reach.y0 + HB_GRID - 1) >> HB_GRID_SHIFT};
}

// The cells that a target covers, on its way or at its end.
static inline hb_ibox hb_swarm_target_bounds(const hb_swarm_target *target, bool swept)
{
    return hb_form_swept_bounds(target->form, swept ? target->from : target->to, target->to);
}

#endif
