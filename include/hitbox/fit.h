/// Fitting: simple shapes that stand in for pixels. This is part of libhitbox-art, not of the core.
///
/// A pixel is in a shape when the shape hits the point at its centre. Phantom pixels are in the
/// shapes but not the mask, and missed pixels are in the mask but not the shapes. The same input
/// gives the same shapes on every machine with IEEE 754 doubles. Safe from any thread.
#ifndef HITBOX_FIT_H
#define HITBOX_FIT_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_FIT_SHAPES = 64,
    HB_MAX_FIT_COST = 100,
    HB_MAX_FIT_FRAMES = 1 << 22,
    HB_MAX_FIT_PIXELS = 1 << 24, ///< In the box around the set pixels, for the types that search.
};

typedef enum hb_fit_type {
    // These search for the least cost. Only the first is sure to find it. On symmetric pixels, a
    // circle, capsule or polygon is symmetric too, unless that costs much more.
    HB_FIT_BOX = 0,     ///< The best of all boxes of whole pixels.
    HB_FIT_BOXES = 1,   ///< Up to `count` boxes, which may overlap. Never worse than one.
    HB_FIT_CIRCLE = 2,  ///< On a grid of 1/4 px.
    HB_FIT_CAPSULE = 3, ///< On a grid of 1/4 px, at any angle.
    HB_FIT_POLYGON = 4, ///< Convex, of up to `count` vertices. From four, never worse than the box.

    // These ignore the costs and `inside`.
    HB_FIT_BOUNDS = 5, ///< The smallest box around the pixels.
    HB_FIT_CORE = 6,   ///< A box of `size` at the centre of the bounds.
    HB_FIT_DISC = 7,   ///< A circle there, `size.x` across.
    /// A point on the pixels that lie furthest along `direction`. With `size.x` above zero, the box
    /// around all that lie less than that far behind them.
    HB_FIT_TIP = 8,
} hb_fit_type;

typedef struct hb_fit_options {
    hb_fit_type type;
    /// Boxes, from 1 to HB_MAX_FIT_SHAPES (zero: 2), or vertices, 3 to HB_MAX_VERTICES (zero: 8).
    int count;
    /// What one pixel of each error costs, up to HB_MAX_FIT_COST. Zero means 1.
    int phantom_cost, missed_cost;
    bool inside; ///< Shapes share no area at all with a clear pixel, whatever the costs.
    /// Pixels to take off every side. Bounds, a box, a circle and a capsule are fitted and then
    /// made smaller, down to a pixel across. Boxes and a polygon are fitted to what hb_mask_shrink
    /// leaves, which uses the mask's allocator. The other types ignore it.
    int shrink;
    hb_vec2 size;
    hb_vec2 direction;      ///< Of any length from 1/256 to HB_MAX_EXTENT.
    hb_allocator allocator; ///< For about 32 bytes a pixel, all given back before the call returns.
    uint64_t reserved[4];
} hb_fit_options;

/// Fits shapes to a mask, as offsets from its top-left. `shapes` has room for one, or for as many
/// boxes as were asked for. `*count` becomes how many were written: zero when no shape is better
/// than none, as for an empty mask. On noise, a box may take time long side * short side^2.
/// @return HB_ERR_LIMIT past HB_MAX_FIT_PIXELS, or if a shape would pass HB_MAX_EXTENT.
HB_API hb_status hb_fit_mask(const hb_mask *mask, const hb_fit_options *options, hb_shape *shapes,
                             int *count, hb_error *error);

/// As hb_fit_mask, for one set of shapes that serves several frames: the cost is the sum over all
/// of them. Each frame is a shape from hb_pixels, and the results are offsets from the same origin.
/// Frames with no pixel set are left out.
HB_API hb_status hb_fit_frames(const hb_shape *frames, int frame_count,
                               const hb_fit_options *options, hb_shape *shapes, int *count,
                               hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
