// The inside of a swarm, and how the rest of the core runs one:
//
//     hb_bullets_checked(...);
//     hb_swarm_reserve(swarm, count, error);
//     swarm->targets[i] = ...;
//     hb_swarm_scan(swarm, &checked, count, &hits);
//
// The targets are sorted first (targets.c). Bullets then go through in blocks: kernels pick out
// those near a target (scan.c), and each is tested against the targets that it is near (decide.c).
#ifndef HB_SWARM_SWARM_H
#define HB_SWARM_SWARM_H

#include "geometry/pair_cache.h"
#include "swarm/bullets.h"
#include "swarm/target_grid.h"
#include "swarm/target_sets.h"
#include "sweep/sweep.h"

enum {
    HB_BLOCK_CANDIDATES = 1024,
    HB_MOST_LONERS = 64,
};

typedef struct hb_swarm_target {
    const hb_form *form; // An empty one hits nothing.
    hb_ivec from, to;    // `from` matters only to swept bullets.
    uint64_t serial; // One serial means one form, and zero an empty one. See hb_swarm_new_serial.
} hb_swarm_target;

// The form of a target that was given as a shape. Most shapes are the same in the next call.
typedef struct hb_loaded_shape {
    hb_shape shape;
    uint64_t mask_hash;
    uint64_t serial; // Zero: it is not valid.
    hb_form form;
} hb_loaded_shape;

// A bullet, counted from the start of its block, and a target that it may hit.
typedef struct hb_candidate {
    uint32_t bullet, target;
} hb_candidate;

typedef struct hb_matchup hb_matchup;

// How the targets are searched.
typedef enum hb_target_index {
    HB_INDEX_NONE,   // All are loners.
    HB_INDEX_WINDOW, // A few in one place: a bullet that is there meets them all.
    HB_INDEX_SETS,
    HB_INDEX_GRID,
} hb_target_index;

// A target that would spoil the index, being huge or long and slanted. It has a pass of its own.
typedef struct hb_loner {
    hb_region region;
    uint32_t target;
} hb_loner;

// Where the latest scan stopped for lack of room. `hits` is only compared, and is zero if it did
// not.
typedef struct hb_swarm_pause {
    uintptr_t hits;
    size_t target_count;
    uint64_t place;
} hb_swarm_pause;

// A form for each of the swarm's shapes, and one more, empty, for indices that are out of range.
typedef struct hb_bullet_forms {
    hb_form *items;
    hb_ibox reach; // Around hb_form_reach of them all.
    bool has_area, has_masks;
} hb_bullet_forms;

struct hb_swarm {
    hb_allocator allocator;
    hb_pair_cache *cache;
    size_t shape_count;
    hb_bullet_forms upright;
    // For bullets with angles: circles that hold the shapes at any angle, and the shapes to turn.
    hb_bullet_forms discs;
    hb_shape *shapes;
    bool too_long_to_turn;
    bool discs_suffice; // Report whatever a disc may hit: the caller turns the bullets itself.
    uint64_t call;      // Counts the times that targets have been sorted.

    // These share one block, which grows with the number of targets.
    size_t target_room, target_bytes;
    hb_swarm_target *targets;
    hb_loaded_shape *loaded_shapes;
    hb_ibox *target_windows; // Empty for a loner.
    hb_target_grid grid;
    hb_matchup *matchups;
    size_t matchup_count; // A power of two.

    // How the targets were last sorted. A scan that resumes uses this again.
    size_t target_count;
    const hb_bullet_forms *forms; // The upright ones, or the discs.
    hb_target_index index;
    bool any_masks;      // Among the targets or the shapes. Otherwise there are no pair tables.
    bool matchups_ready; // See hb_matchups_prepare.
    bool only_circles;   // The matchups are ready, and a distance decides each of them.
    hb_region region;    // Around all of `target_windows`.
    hb_target_sets sets;
    hb_loner loners[HB_MOST_LONERS]; // In order of target.
    size_t loner_count;
    hb_swarm_pause pause;

    // For the block in hand.
    float copies[4 * HB_LOCATED_BULLETS];
    uint32_t places[HB_LOCATED_BULLETS];
    uint64_t loners_near[HB_LOCATED_BULLETS]; // A bit for each loner. All clear between blocks.
    uint8_t is_near[HB_LOCATED_BULLETS];      // 1 or 0.
    uint32_t nearby[HB_LOCATED_BULLETS + HB_WIDEST_LANES];
    hb_candidate candidates[HB_BLOCK_CANDIDATES];
};

// One call in progress.
typedef struct hb_scan {
    hb_swarm *swarm;
    const hb_bullets *bullets;
    hb_hits *hits;
    hb_positions block;
    size_t first, count; // The block's bullets, without its padding.
    uint64_t start;      // The first bullet and target to report, as hb_hits keeps them.
    hb_hit earliest;     // Under `first_hit_only`, the best so far for the bullet in hand.
    bool has_earliest;
} hb_scan;

// hb_bullets_checked, for bullets that a swarm can take.
hb_status hb_swarm_check_bullets(const hb_swarm *swarm, const hb_bullets *bullets, hb_bullets *out,
                                 hb_error *error);

// The forms that rule out bullets which are far from a target.
static inline const hb_bullet_forms *hb_swarm_forms(const hb_swarm *swarm,
                                                    const hb_bullets *bullets)
{
    return bullets->angle ? &swarm->discs : &swarm->upright;
}

// The form that decides for a bullet. If it has to be turned, that is written in `room`. It is
// empty for a bullet whose index or angle is bad.
const hb_form *hb_bullet_form(const hb_swarm *swarm, const hb_bullets *bullets, size_t bullet,
                              hb_form *room);

// hb_swarm_create, with the discs' radii given in grid units, and `discs_suffice` set.
hb_status hb_swarm_create_for_discs(const hb_shape *shapes, const int32_t *radii,
                                    size_t shape_count, const hb_swarm_options *options,
                                    hb_swarm **out, hb_error *error);

// Makes room for this many `targets`. It allocates only to grow.
hb_status hb_swarm_reserve(hb_swarm *swarm, size_t target_count, hb_error *error);

// A serial for the form of target `number`, in the coming call. It is not zero, and does not come
// round again for 2^40 calls.
static inline uint64_t hb_swarm_new_serial(const hb_swarm *swarm, size_t number)
{
    return (swarm->call + 1) * HB_MAX_SWARM_TARGETS + number;
}

// hb_swarm_test on `swarm->targets`. It cannot fail, and leaves `skipped_targets` alone.
void hb_swarm_scan(hb_swarm *swarm, const hb_bullets *checked, size_t target_count, hb_hits *hits);

// Whether a scan would go on from the latest one, with the targets as that one sorted them.
static inline bool hb_swarm_resumes(const hb_swarm *swarm, size_t target_count, const hb_hits *hits)
{
    return hits->more && swarm->pause.hits == (uintptr_t)hits &&
           swarm->pause.target_count == target_count && swarm->pause.place == hits->resume[0];
}

// Chooses the index and the loners for the scan's bullets.
void hb_scan_sort_targets(const hb_scan *scan, size_t target_count);

// Tests the swarm's first `count` candidates and reports the hits, until `hits->more` is set.
void hb_scan_decide(hb_scan *scan, size_t count);
void hb_scan_finish_block(hb_scan *scan);

static inline size_t hb_scan_shape(const hb_scan *scan, uint32_t bullet)
{
    return hb_min_size(hb_bullet_shape(scan->bullets, scan->first + bullet),
                       scan->swarm->shape_count);
}

// Where a valid bullet of the block is, and where a swept one starts.
static inline hb_ivec hb_scan_position(const hb_scan *scan, uint32_t bullet)
{
    return hb_snap_bullet(scan->block.x, scan->block.y, bullet);
}

static inline hb_ivec hb_scan_path_start(const hb_scan *scan, uint32_t bullet)
{
    return hb_snap_bullet(scan->block.previous_x, scan->block.previous_y, bullet);
}

// The hit that did not fit, when `hits->more` is set.
hb_hit hb_next_hit(const hb_hits *hits);

// The pixels that the origin of something with this reach must be in, to overlap a box on the grid.
static inline hb_ibox hb_window_around(hb_ibox box, hb_ibox reach)
{
    return (hb_ibox){((box.x0 - reach.x1) >> HB_GRID_SHIFT) + 1,
                     ((box.y0 - reach.y1) >> HB_GRID_SHIFT) + 1,
                     (box.x1 - reach.x0 + HB_GRID - 1) >> HB_GRID_SHIFT,
                     (box.y1 - reach.y0 + HB_GRID - 1) >> HB_GRID_SHIFT};
}

// What a target covers on the grid, on its way or at its end.
static inline hb_ibox hb_swarm_target_bounds(const hb_swarm_target *target, bool swept)
{
    return hb_form_swept_bounds(target->form, swept ? target->from : target->to, target->to);
}

#endif
