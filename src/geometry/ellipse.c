// Each polygon follows one stretch of the outline closely, and the rest of it roughly. So they
// overlap, and no seam runs through the middle for a push or a slide to catch on.
#include "geometry/ellipse.h"

#include "geometry/root.h"

enum {
    FINE_EDGES = 9,
    ROUGH_VERTICES = HB_MAX_VERTICES - (FINE_EDGES + 1),
    INSET = 2, // Grid units, so that rounding leaves each vertex inside the curve.
};

typedef struct ellipse_outline {
    hb_ivec ends[2];   // Of the core, before the pose.
    int64_t radii[2];  // Stretched and scaled.
    int32_t half_arc;  // Edges in each half of the curve.
    int32_t half_size; // Vertices in each half: one more for a capsule, which has straight sides.
} ellipse_outline;

static ellipse_outline outline_of_ellipse(const hb_shape *shape, const hb_transform *transform)
{
    const int64_t radius = hb_units(shape->radius);
    ellipse_outline outline = {
        .ends = {hb_snap(shape->points[0]), hb_snap(shape->points[shape->count - 1])},
        .radii = {hb_max64((radius * transform->scale_x >> HB_SCALE_SHIFT) - INSET, 0),
                  hb_max64((radius * transform->scale_y >> HB_SCALE_SHIFT) - INSET, 0)}};
    // With n edges to a quarter, a chord is R * (pi / 4n)^2 / 2 from its arc: under 0.235 px when
    // n^2 is at least 1.32 R.
    const int64_t longer =
        hb_min64(hb_max64(outline.radii[0], outline.radii[1]), (int64_t)HB_MAX_EXTENT * HB_GRID);
    const uint64_t square = (uint64_t)(longer * 132 / (INT64_C(100) * HB_GRID)) + 1;
    const bool is_capsule =
        outline.ends[0].x != outline.ends[1].x || outline.ends[0].y != outline.ends[1].y;
    outline.half_arc = 2 * hb_max((int32_t)hb_root_up((hb_wide){0, square}), is_capsule ? 3 : 4);
    outline.half_size = outline.half_arc + is_capsule;
    return outline;
}

int32_t hb_ellipse_polygon_count(const hb_shape *shape, const hb_transform *transform)
{
    const int32_t vertices = 2 * outline_of_ellipse(shape, transform).half_size;
    return vertices <= HB_MAX_VERTICES ? 1 : (vertices + FINE_EDGES - 1) / FINE_EDGES;
}

static bool ellipse_vertex(const ellipse_outline *outline, const hb_transform *transform,
                           int32_t number, hb_ivec *vertex)
{
    const int32_t half = number / outline->half_size % 2, step = number % outline->half_size;
    const hb_ivec axis = hb_ivec_sub(outline->ends[1], outline->ends[0]);
    const hb_ivec side = hb_unit_of(-axis.y, axis.x);
    const hb_rotation turn = hb_rotation_at((int64_t)(half * outline->half_arc + step) *
                                            (HB_FULL_TURN / 2) / outline->half_arc);
    const int64_t x = hb_round_off_bits((int64_t)side.x * turn.cosine - (int64_t)side.y * turn.sine,
                                        HB_SINE_SHIFT);
    const int64_t y = hb_round_off_bits((int64_t)side.x * turn.sine + (int64_t)side.y * turn.cosine,
                                        HB_SINE_SHIFT);
    hb_ivec spoke = {(int32_t)hb_round_off_bits(x * outline->radii[0], HB_UNIT_SHIFT),
                     (int32_t)hb_round_off_bits(y * outline->radii[1], HB_UNIT_SHIFT)};
    hb_transform unscaled = *transform;
    unscaled.scale_x = unscaled.scale_y = 1 << HB_SCALE_SHIFT;
    hb_ivec centre;
    if (!hb_transform_point(transform, outline->ends[half], &centre) ||
        !hb_transform_point(&unscaled, spoke, &spoke))
        return false;
    *vertex = hb_ivec_add(centre, spoke);
    return hb_max64(hb_abs64(vertex->x), hb_abs64(vertex->y)) <= (int64_t)HB_MAX_EXTENT * HB_GRID;
}

bool hb_ellipse_polygon(const hb_shape *shape, const hb_transform *transform, int32_t index,
                        hb_form *form)
{
    const ellipse_outline outline = outline_of_ellipse(shape, transform);
    const int32_t vertices = 2 * outline.half_size, count = hb_min(vertices, HB_MAX_VERTICES);
    hb_form_clear(form);
    if (hb_max64(outline.radii[0], outline.radii[1]) > (int64_t)HB_MAX_EXTENT * HB_GRID)
        return false;
    hb_ibox bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int32_t i = 0; i < count; i++) {
        const int32_t along =
            i <= FINE_EDGES || count == vertices
                ? i
                : FINE_EDGES + (i - FINE_EDGES) * (vertices - FINE_EDGES) / (ROUGH_VERTICES + 1);
        hb_ivec *vertex = &form->points[i];
        if (!ellipse_vertex(&outline, transform, index * FINE_EDGES + along, vertex))
            return false;
        bounds = hb_ibox_union(bounds, (hb_ibox){vertex->x, vertex->y, vertex->x, vertex->y});
    }
    const int32_t size = hb_convex_hull(form->points, count);
    if (size >= 3) {
        form->type = HB_FORM_POLYGON;
        form->count = size;
        form->bounds = bounds;
    }
    return true;
}
