// Whether two convex forms share area, exactly.
//
// Each is a core (a point, segment or polygon) and a radius. They share area when no edge of either
// core separates the cores, or when the cores are nearer than the sum of the radii. Two cores that
// do not cross are nearest at a vertex of one of them.
//
// Why nothing overflows. Every form lies within 2^23 grid units of its origin, and the two forms'
// bounds overlap, so the origins are under 2^24 apart. Then, on each axis:
//   an edge                           <= 2^24
//   one form's point less the other's <= 2^25
// so a dot or cross product of them is <= 2 * 2^25 * 2^25 = 2^51, which fits an int64_t.
// The radii sum to <= 2^23, whose square is <= 2^46. The only larger numbers are in
// hb_near_segment: a cross product squared, <= 2^102, and a distance squared times an edge squared,
// <= 2^46 * 2^49. Both are compared as 128-bit products.
#include "base/wide.h"
#include "geometry/form.h"

bool hb_near_segment(hb_ivec point, hb_ivec start, hb_ivec end, int32_t distance)
{
    const int64_t limit = (int64_t)distance * distance;
    const hb_ivec edge = hb_ivec_sub(end, start), from_start = hb_ivec_sub(point, start);
    const int64_t along = hb_dot(from_start, edge), length = hb_dot(edge, edge);
    if (along <= 0)
        return hb_dot(from_start, from_start) < limit;
    if (along >= length) {
        const hb_ivec from_end = hb_ivec_sub(point, end);
        return hb_dot(from_end, from_end) < limit;
    }
    const uint64_t across = (uint64_t)hb_abs64(hb_cross(edge, from_start));
    return hb_wide_less(hb_wide_product(across, across),
                        hb_wide_product((uint64_t)limit, (uint64_t)length));
}

// Whether all of b's core is on or outside one edge of a's. A segment has an edge each way.
static bool an_edge_separates(const hb_form *a, const hb_form *b, hb_ivec offset)
{
    if (a->count < 2)
        return false;
    for (int32_t i = 0, previous = a->count - 1; i < a->count; previous = i++) {
        const hb_ivec edge = hb_ivec_sub(a->points[i], a->points[previous]);
        const hb_ivec start = hb_ivec_sub(a->points[previous], offset);
        int32_t outside = 0;
        while (outside < b->count && hb_cross(edge, hb_ivec_sub(b->points[outside], start)) <= 0)
            outside++;
        if (outside == b->count)
            return true;
    }
    return false;
}

// The same for two boxes, turned or not. To try everything is quicker than to guess where to stop.
static bool an_edge_of_four_separates(const hb_form *a, const hb_form *b, hb_ivec offset)
{
    bool separates = false;
    for (int32_t i = 0; i < 4; i++) {
        const hb_ivec edge = hb_ivec_sub(a->points[(i + 1) % 4], a->points[i]);
        int64_t deepest = hb_cross(edge, b->points[0]);
        for (int32_t j = 1; j < 4; j++)
            deepest = hb_max64(deepest, hb_cross(edge, b->points[j]));
        separates |= deepest <= hb_cross(edge, hb_ivec_sub(a->points[i], offset));
    }
    return separates;
}

// Whether a vertex of b's core is nearer than `distance` to an edge of a's.
static bool a_vertex_is_near(const hb_form *a, const hb_form *b, hb_ivec offset, int32_t distance)
{
    if (a->count < 2)
        return false;
    const int32_t edges = a->count == 2 ? 1 : a->count;
    for (int32_t i = 0, previous = a->count - 1; i < edges; previous = i++)
        for (int32_t j = 0; j < b->count; j++)
            if (hb_near_segment(hb_ivec_add(b->points[j], offset), a->points[previous],
                                a->points[i], distance))
                return true;
    return false;
}

// Whether a box is plainly on one side of a capsule, as most are that lie under a long one's
// bounds. The sum of the edge's parts is at least its length. Everything is doubled, and within
// 2^52.
static bool box_is_beside(hb_ibox box, const hb_form *capsule, hb_ivec offset)
{
    const hb_ivec start = hb_ivec_add(capsule->points[0], offset);
    const hb_ivec edge = hb_ivec_sub(capsule->points[1], capsule->points[0]);
    const hb_ivec to_middle = {box.x0 + box.x1 - 2 * start.x, box.y0 + box.y1 - 2 * start.y};
    return hb_abs64(hb_cross(edge, to_middle)) >=
           hb_abs64(edge.x) * (box.y1 - box.y0 + 2 * capsule->radius) +
               hb_abs64(edge.y) * (box.x1 - box.x0 + 2 * capsule->radius);
}

bool hb_convex_overlap(const hb_form *a, const hb_form *b, hb_ivec offset)
{
    const hb_ivec back = {-offset.x, -offset.y};
    const int32_t reach = a->radius + b->radius;
    if (a->type == HB_FORM_BOX && b->type == HB_FORM_BOX)
        return true;
    if (a->type == HB_FORM_BOX && b->count == 1)
        return hb_near_box(hb_ivec_add(b->points[0], offset), a->bounds, reach);
    if (b->type == HB_FORM_BOX && a->count == 1)
        return hb_near_box(hb_ivec_add(a->points[0], back), b->bounds, reach);
    if (a->count == 1 && b->count == 1) {
        const hb_ivec gap = hb_ivec_sub(hb_ivec_add(b->points[0], offset), a->points[0]);
        return hb_dot(gap, gap) < (int64_t)reach * reach;
    }
    if (a->type == HB_FORM_BOX
            ? b->count == 2 && box_is_beside(a->bounds, b, offset)
            : b->type == HB_FORM_BOX && a->count == 2 && box_is_beside(b->bounds, a, back))
        return false;
    if (a->count == 4 && b->count == 4 && !reach)
        return !an_edge_of_four_separates(a, b, offset) && !an_edge_of_four_separates(b, a, back);

    if (!an_edge_separates(a, b, offset) && !an_edge_separates(b, a, back))
        return true;
    return reach && (a_vertex_is_near(a, b, offset, reach) || a_vertex_is_near(b, a, back, reach));
}
