/// Sweeps, rays and contact details for two shapes. They need no world.
///
///     hb_impact impact;
///     if (hb_sweep(&shot, was, now, &wall, wall_at, wall_at, &impact))
///         spark(impact.point, impact.normal);
///
/// A sweep moves each shape in a straight line from its start to its end, and hits if they share
/// area at any moment. That is decided exactly, however long the path. So a shape that starts flush
/// against another and moves along it, or away, misses, as does one that ends flush.
///
/// Everything here is safe from any thread, and never allocates. Each call answers false, and
/// writes nothing, for a NULL or invalid shape and for a position that is NaN or past
/// HB_MAX_POSITION.
#ifndef HITBOX_SWEEP_H
#define HITBOX_SWEEP_H

#include "pair.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The first touch of a moving shape, `a`, on another, `b`.
typedef struct hb_impact {
    float time;     ///< From 0, the start of the path, to 1, its end.
    hb_vec2 point;  ///< Where they touch at that time. Of two flat sides, the middle.
    hb_vec2 normal; ///< Of length 1, out of b and toward a. A mask's pixels are squares.
    /// They shared area at the start. The time is 0, and the rest is as hb_penetrate gives it.
    bool started_inside;
} hb_impact;

/// How two still shapes overlap.
typedef struct hb_penetration {
    hb_vec2 point;  ///< In the area that they share, to about 1/100 px.
    hb_vec2 normal; ///< Of length 1: the way to push a.
    hb_vec2 push;   ///< The shortest move of a that parts them, rounded outward to the grid.
} hb_penetration;

/// Whether two moving shapes hit. For a shape cast, give b the same start and end.
/// A mask's start and end are each rounded down to whole pixels, and it glides between them.
/// `impact` may be NULL, which saves working out the point and the normal.
HB_API bool hb_sweep(const hb_shape *a, hb_vec2 from_a, hb_vec2 to_a, const hb_shape *b,
                     hb_vec2 from_b, hb_vec2 to_b, hb_impact *impact);

/// Whether a ray hits a still shape. A ray is a swept hb_point(0, 0): it is 1/256 px wide, so it
/// cannot slip between two boxes or pixels that meet. `impact` may be NULL.
HB_API bool hb_ray(hb_vec2 from, hb_vec2 to, const hb_shape *shape, hb_vec2 at, hb_impact *impact);

/// hb_sweep for the two masks of a pair table, as the top-left of b goes from (dx0, dy0) to
/// (dx1, dy1) in a. False for a NULL table, or an offset past 4 * HB_MAX_POSITION. `time` may be
/// NULL.
HB_API bool hb_pair_sweep(const hb_pair *pair, int dx0, int dy0, int dx1, int dy1, float *time);

/// hb_overlap, with details. `penetration` may be NULL.
/// If a is a mask, the push is in whole pixels. Between a mask and a circle, capsule or polygon it
/// is searched for a pixel at a time and then refined, so it can pass over a nook that fits to less
/// than a pixel. With a mask, the work grows with the square of the push.
HB_API bool hb_penetrate(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b,
                         hb_penetration *penetration);

#ifdef __cplusplus
}
#endif

#endif
