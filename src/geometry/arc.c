// The parts of a cone or a ring.
#include "base/error.h"
#include "geometry/transform.h"

#include <hitbox/parts.h>

#include <float.h>

// A slice's outer side takes every vertex but the two inner corners.
enum { ARC_EDGES = HB_MAX_VERTICES - 3 };

static hb_status check_arc(const hb_arc *arc, const hb_part *parts, int count, hb_error *error)
{
    if (!arc || !parts)
        return hb_fail(error, HB_ERR_ARGUMENT, "an arc and room for its parts are required");
    if (!(arc->inner_radius >= 0 && arc->inner_radius <= arc->radius))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the radii are %g and %g; the inner must be from 0 to the outer",
                       (double)arc->inner_radius, (double)arc->radius);
    if (!(arc->spread >= 0 && arc->spread <= 360) ||
        !(arc->angle >= -FLT_MAX && arc->angle <= FLT_MAX))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the angle is %g and the spread %g; the angle must be finite, and the "
                       "spread from 0 to 360",
                       (double)arc->angle, (double)arc->spread);
    if (arc->radius > HB_MAX_EXTENT || count > HB_MAX_FRAME_PARTS)
        return hb_fail(error, HB_ERR_LIMIT,
                       "the arc has a radius of %g and %d parts; the limits are %d px and %d",
                       (double)arc->radius, count, HB_MAX_EXTENT, HB_MAX_FRAME_PARTS);
    if (count < 1 || (count == 1 && arc->spread > 180))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "a spread of %g degrees needs at least %d parts, but there is room for %d",
                       (double)arc->spread, arc->spread > 180 ? 2 : 1, count);
    return hb_check_reserved(arc->reserved, HB_COUNT_OF(arc->reserved), error);
}

static hb_ivec point_on_arc(float radius, int64_t angle)
{
    const hb_rotation rotation = hb_rotation_at(angle);
    const int64_t length = hb_units(radius);
    return (hb_ivec){(int32_t)hb_round_off_bits(length * rotation.cosine, HB_SINE_SHIFT),
                     (int32_t)hb_round_off_bits(length * rotation.sine, HB_SINE_SHIFT)};
}

hb_status hb_arc_parts(const hb_arc *arc, const char *role, hb_part *parts, int count,
                       hb_error *error)
{
    const hb_status status = check_arc(arc, parts, count, error);
    if (status)
        return status;
    const int64_t spread = (int64_t)(arc->spread * HB_DEGREE), edges = (int64_t)count * ARC_EDGES;
    const int64_t start = hb_angle_of(arc->angle) - spread / 2;
    for (int part = 0; part < count; part++) {
        // Neighbours work out the corners that they share in the same way, so they leave no gap.
        hb_ivec points[HB_MAX_VERTICES];
        int32_t size = 0;
        for (int i = 0; i <= ARC_EDGES; i++) {
            const int64_t angle = start + spread * (part * ARC_EDGES + i) / edges;
            points[size++] = point_on_arc(arc->radius, angle);
            if (i % ARC_EDGES == 0)
                points[size++] = point_on_arc(arc->inner_radius, angle);
        }
        size = hb_convex_hull(points, size);
        hb_vec2 vertices[HB_MAX_VERTICES];
        for (int32_t i = 0; i < hb_max(size, 3); i++)
            vertices[i] = hb_unsnap(points[hb_min(i, size - 1)]);
        parts[part] = (hb_part){role, hb_polygon(vertices, hb_max(size, 3))};
    }
    return HB_OK;
}
