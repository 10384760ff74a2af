/// Shapes, and whether two of them hit. Shapes are small values and need no world.
///
/// Every number is rounded down to 1/256 px, and every answer is exact on that grid. Two shapes
/// hit when they share area: shapes that only touch miss, and a shape with no area hits nothing.
/// Everything here is safe from any thread, and only hb_shape_pose allocates.
#ifndef HITBOX_SHAPE_H
#define HITBOX_SHAPE_H

#include "mask.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HB_MAX_VERTICES = 16 };

typedef enum hb_shape_type {
    /// What the functions below return for NaN, a negative radius, or an offset or radius past
    /// HB_MAX_EXTENT. It hits nothing, and calls that return a status refuse it.
    HB_SHAPE_INVALID = 0,
    HB_SHAPE_POINT = 1,   ///< `points[0]`.
    HB_SHAPE_BOX = 2,     ///< `points[0]` is the top-left corner and `points[1]` the bottom-right.
    HB_SHAPE_CIRCLE = 3,  ///< `points[0]` and `radius`.
    HB_SHAPE_CAPSULE = 4, ///< `points[0]`, `points[1]` and `radius`.
    HB_SHAPE_POLYGON = 5, ///< `points`, clockwise on screen.
    HB_SHAPE_MASK = 6,    ///< `mask`, with its top-left at `points[0]`.
} hb_shape_type;

/// Offsets from an origin. Read the fields freely, but make shapes with the functions below.
typedef struct hb_shape {
    hb_shape_type type;
    int count; ///< How many of `points` are in use.
    float radius;
    const hb_mask *mask; ///< Borrowed.
    hb_vec2 points[HB_MAX_VERTICES];
} hb_shape;

/// One grid cell. It hits a box when x0 <= x < x1, and a mask when the pixel under it is set.
HB_API hb_shape hb_point(float x, float y);

/// hb_box(0, 0, 10, 10) covers pixels 0 to 9. The corners may come in any order.
HB_API hb_shape hb_box(float x0, float y0, float x1, float y1);

/// The 8-bit convention: covers pixels x0 to x1 and y0 to y1, both ends included, so boxes that
/// name the same edge hit. The corners may come in any order.
HB_API hb_shape hb_box_inclusive(int x0, int y0, int x1, int y1);

/// Circles that only touch miss. A radius below 1/256 px has no area.
HB_API hb_shape hb_circle(float x, float y, float radius);

/// Everything within `radius` of a line segment. With equal ends it is a circle.
HB_API hb_shape hb_capsule(float x0, float y0, float x1, float y1, float radius);

/// A convex polygon of 3 to HB_MAX_VERTICES vertices, in any order. They are copied, less those
/// that repeat or lie along an edge. A concave outline gives an invalid shape, though a dent of
/// under 2/256 px, which rounding can cause, is filled in.
HB_API hb_shape hb_polygon(const hb_vec2 *vertices, int count);

/// A mask with its top-left pixel at (x, y). The mask must outlive the shape; NULL gives an invalid
/// shape. It is placed at its position rounded down to whole pixels, as sprites are drawn.
HB_API hb_shape hb_pixels(const hb_mask *mask, int x, int y);

/// Flips, scales and rotates a shape about its origin. `out` may be `shape`.
/// Off quarter turns and whole scales, vertices round to the nearest cell, a box becomes a polygon,
/// and a mask pixel is set when its centre falls on a set pixel. A point stays one cell.
/// A mask shape gets a new mask, `*out_mask`, which the caller destroys once done with `*out`.
/// For other shapes `*out_mask` becomes NULL, and `out_mask` itself may be NULL.
/// @return HB_ERR_LIMIT if the result would pass HB_MAX_EXTENT.
HB_API hb_status hb_shape_pose(const hb_shape *shape, hb_pose pose, hb_shape *out,
                               hb_mask **out_mask, hb_error *error);

/// Finds the smallest box around a shape, as offsets from its origin. Returns false, and writes
/// nothing, for a shape that is NULL, invalid or has no area. `min` and `max` may be NULL.
HB_API bool hb_shape_bounds(const hb_shape *shape, hb_vec2 *min, hb_vec2 *max);

/// Whether two shapes, with their origins at the given positions, share area.
/// False for a NULL or invalid shape, and for a position that is NaN or past HB_MAX_POSITION.
HB_API bool hb_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b);

#ifdef __cplusplus
}
#endif

#endif
