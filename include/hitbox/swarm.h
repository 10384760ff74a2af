/// Swarms: the game's own bullet arrays against one target or many, in one call.
///
///     hb_bullets bullets = {.x = xs, .y = ys, .count = live};
///     hb_target ship = {.shape = &cockpit, .at = {px, py}};
///     hb_hit buffer[256];
///     hb_hits hits = {.items = buffer, .capacity = 256};
///     do {
///         hb_swarm_test(swarm, &bullets, &ship, 1, &hits, NULL);
///         for (size_t i = 0; i < hits.count; i++)
///             explode(buffer[i].bullet);
///     } while (hits.more);
///
/// The answers are exactly those of hb_overlap. A swarm holds no bullets: only their shapes, and
/// scratch space, so one thread uses it at a time. Give each thread a swarm of its own.
#ifndef HITBOX_SWARM_H
#define HITBOX_SWARM_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_SWARM_SHAPES = 65536,
    HB_MAX_SWARM_TARGETS = 1 << 24,
    /// Bullets with angles must stay this near their origins, in pixels.
    HB_MAX_TURNED_REACH = HB_MAX_EXTENT / 4,
};

typedef struct hb_swarm hb_swarm;

typedef struct hb_swarm_options {
    /// Room for the pair tables that the swarm builds for busy targets. It changes the speed, never
    /// an answer. Zero: 1 MiB.
    size_t cache_bytes;
    hb_allocator allocator;
    uint64_t reserved[4];
} hb_swarm_options;

/// A view of the game's arrays, which are only read, and only during a call.
typedef struct hb_bullets {
    const float *x, *y;
    size_t count;  ///< Below 2^32.
    size_t stride; ///< Bytes from one x, or y, to the next. Zero: plain arrays of float.

    /// Each bullet's index into the swarm's shapes, as an unsigned integer. NULL: all use shape 0.
    const void *shape;
    size_t shape_size; ///< Bytes in an index: 1, 2 or 4. Required with `shape`.
    /// Bytes from one index to the next. Zero: `stride` if that is more than a float, as for a
    /// field of the same structs, or else `shape_size`. So give it for an array beside structs.
    size_t shape_stride;

    /// Where the bullets were a step ago, with the same stride. Give both to sweep each bullet
    /// along its path, so that none can jump over a target. NULL: test only where they are.
    const float *previous_x, *previous_y;
    /// Report only each bullet's earliest hit; of equal times, the lowest target.
    bool first_hit_only;
    /// Each bullet's angle, with the stride of x: its shape is turned as by hb_shape_pose. A swept
    /// bullet has this angle all along its path. NULL: none is turned.
    const float *angle;
    uint64_t reserved[3];
} hb_bullets;

typedef struct hb_target {
    const hb_shape *shape;
    hb_vec2 at;
    /// With `moved`, swept bullets meet this target on its way from `previous` to `at`.
    hb_vec2 previous;
    bool moved;
} hb_target;

typedef struct hb_hit {
    uint32_t bullet, target; ///< Indices into the arrays that were given.
    float time;              ///< When a swept bullet first touches, from 0 to 1. Otherwise 0.
} hb_hit;

/// The caller's buffer, and what a call put in it. Set `items` and `capacity`, and zero the rest.
typedef struct hb_hits {
    hb_hit *items;
    size_t capacity; ///< At least one.
    size_t count;    ///< Hits that this call wrote.
    /// The buffer was too small. Call again with this struct and the same bullets and targets for
    /// the rest, or clear this to start afresh. The swarm may keep what it read of the targets, so
    /// until then leave them, their shapes and their masks as they are.
    bool more;
    /// Bullets and targets passed over for a position that is NaN or past HB_MAX_POSITION, an index
    /// past the swarm's shapes, an angle that is not finite, or an invalid shape. They are complete
    /// once `more` is false.
    size_t skipped_bullets, skipped_targets;
    uint64_t resume[2]; ///< Private.
} hb_hits;

/// Makes a swarm whose bullets have the given shapes, of any type. The shapes are copied, but their
/// masks must outlive the swarm. Keep very long shapes, such as lasers, in a swarm of their own:
/// the first, rough test uses a box around all of them.
/// The caller destroys `*out`, which is NULL on failure.
HB_API hb_status hb_swarm_create(const hb_shape *shapes, size_t shape_count,
                                 const hb_swarm_options *options, hb_swarm **out, hb_error *error);

/// Frees a swarm. Accepts NULL.
HB_API void hb_swarm_destroy(hb_swarm *swarm);

/// Finds every bullet and target that hit, in order of bullet and then of target.
/// Allocates only when there are more targets than ever before, and never for bullets.
/// On failure `hits` is left empty with `more` false, so a loop on it ends.
/// @return HB_ERR_LIMIT if the bullets have angles, and a shape reaches past HB_MAX_TURNED_REACH.
HB_API hb_status hb_swarm_test(hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets,
                               size_t target_count, hb_hits *hits, hb_error *error);

/// Whether anything hits. It stops at the first hit, in the order above, and writes that to `first`
/// unless it is NULL. False also where hb_swarm_test would fail.
HB_API bool hb_swarm_any(hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets,
                         size_t target_count, hb_hit *first);

#ifdef __cplusplus
}
#endif

#endif
