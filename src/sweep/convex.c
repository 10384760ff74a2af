// The first touch of two convex forms: where a's path enters their Minkowski difference.
//
// Why nothing overflows. The path's ends are within 2^30 + 2^24 and its way within 2^31, the
// difference's vertices are within 2^24, its edges 2^25 and its radius 2^23. So the way times a
// vertex less the start is below 2^63, the way squared is at most 2^63, which is held unsigned, and
// an edge times either is at most 2^57. Their squares are compared as 128-bit numbers.
#include "sweep/difference.h"
#include "sweep/touch.h"

static bool touch_inside(hb_touch *touch)
{
    *touch = (hb_touch){.time = 0, .type = HB_TOUCH_INSIDE};
    return true;
}

// Positive when `point` is clockwise of the path. It is the distance times the path's length.
static int64_t beside_path(const hb_path *path, hb_ivec point)
{
    return path->dx * (point.y - path->start.y) - path->dy * (point.x - path->start.x);
}

static int64_t along_path(const hb_path *path, hb_ivec point)
{
    return path->dx * (point.x - path->start.x) + path->dy * (point.y - path->start.y);
}

bool hb_boxes_touch(hb_ibox a, hb_ibox b, const hb_path *path, hb_touch *touch)
{
    const hb_ibox box = hb_ibox_difference(a, b);
    if (!hb_path_meets_box(path, box))
        return false;
    const int64_t gap_x = hb_max(box.x0 - path->start.x, path->start.x - box.x1);
    const int64_t gap_y = hb_max(box.y0 - path->start.y, path->start.y - box.y1);
    if (gap_x < 0 && gap_y < 0)
        return touch_inside(touch);

    // The gap that closes last decides. On a corner the normal is up or down, as for a landing.
    const int64_t speed_x = hb_abs64(path->dx), speed_y = hb_abs64(path->dy);
    const int64_t x_is_later = gap_x < 0 ? -1 : gap_y < 0 ? 1 : gap_x * speed_y - gap_y * speed_x;
    const bool sideways = x_is_later > 0;
    *touch = (hb_touch){
        .time = hb_time_of((uint64_t)(sideways ? gap_x : gap_y),
                           (uint64_t)(sideways ? speed_x : speed_y)),
        .type = x_is_later ? HB_TOUCH_SIDE : HB_TOUCH_CORNER,
        .normal = {sideways * (path->dx < 0 ? 1 : -1), !sideways * (path->dy < 0 ? 1 : -1)}};
    return true;
}

// An edge as the path sees it. Both numbers are scaled by the edge's length.
typedef struct edge_approach {
    hb_ivec edge;
    int64_t height; // How far outside the edge the path starts.
    int64_t speed;  // How much of that it covers.
} edge_approach;

static edge_approach approach_edge(const hb_difference *hull, int32_t i, const hb_path *path)
{
    const hb_ivec edge = hb_ivec_sub(hull->points[i + 1], hull->points[i]);
    return (edge_approach){edge, hb_cross(hb_ivec_sub(path->start, hull->points[i]), edge),
                           edge.x * path->dy - edge.y * path->dx};
}

// With no radius, and a start that is not inside.
HB_FORCE_INLINE bool enter_polygon(const hb_difference *hull, const hb_path *path, hb_touch *touch)
{
    // Edges that face the path run from its clockwise side to the other.
    int32_t i = 0;
    int64_t before = beside_path(path, hull->points[0]);
    for (; i < hull->count; i++) {
        const int64_t after = beside_path(path, hull->points[i + 1]);
        if (before >= 0 && after < 0)
            break;
        before = after;
    }
    if (i == hull->count)
        return false;
    const edge_approach side = approach_edge(hull, i, path);
    if (side.height < 0 || side.height >= side.speed)
        return false;

    hb_ivec edge = side.edge;
    if (!before) {
        const edge_approach other = approach_edge(hull, (i ? i : hull->count) - 1, path);
        if (other.speed <= 0)
            return false; // The path only brushes the corner.
        if (hb_abs64((int64_t)other.edge.x * edge.y) > hb_abs64((int64_t)edge.x * other.edge.y))
            edge = other.edge; // The more level of the two.
    }
    *touch = (hb_touch){.time = hb_time_of((uint64_t)side.height, (uint64_t)side.speed),
                        .type = before ? HB_TOUCH_SIDE : HB_TOUCH_CORNER,
                        .normal = hb_edge_normal(edge)};
    return true;
}

// A path and a radius.
typedef struct thick_path {
    const hb_path *path;
    int64_t radius_squared;
    uint64_t length_squared;
    hb_wide reach_squared; // What beside_path squared stays below for a point within the radius.
} thick_path;

static thick_path thicken_path(const hb_path *path, int32_t radius)
{
    const int64_t radius_squared = (int64_t)radius * radius;
    const uint64_t length_squared =
        (uint64_t)(path->dx * path->dx) + (uint64_t)(path->dy * path->dy);
    return (thick_path){path, radius_squared, length_squared,
                        hb_wide_product((uint64_t)radius_squared, length_squared)};
}

// Where the path enters the circle around `centre`, given that it starts outside it.
HB_FORCE_INLINE bool enter_circle(const thick_path *thick, hb_ivec centre, hb_touch *touch)
{
    const hb_path *path = thick->path;
    const hb_wide beside_squared = hb_wide_square(beside_path(path, centre));
    const int64_t along = along_path(path, centre);
    const hb_ivec last = hb_ivec_sub(path->end, centre);
    const bool reaches =
        ((uint64_t)along < thick->length_squared) | (hb_dot(last, last) < thick->radius_squared);
    if (!(hb_wide_below(beside_squared, thick->reach_squared) & (along > 0) & reaches))
        return false;
    const hb_time time =
        hb_time_of_root((uint64_t)along, hb_wide_minus(thick->reach_squared, beside_squared),
                        thick->length_squared);

    // The normal keeps as many bits below a grid unit as fit.
    const int spare = hb_min(29 - (hb_highest_bit((uint64_t)thick->radius_squared) + 4) / 2, 30);
    const int64_t x = (int64_t)(path->start.x - centre.x) * HB_TIME_END + path->dx * time;
    const int64_t y = (int64_t)(path->start.y - centre.y) * HB_TIME_END + path->dy * time;
    *touch = (hb_touch){.time = time,
                        .type = HB_TOUCH_CORNER,
                        .on_arc = true,
                        .normal = {(int32_t)(x >> (HB_TIME_SHIFT - spare)),
                                   (int32_t)(y >> (HB_TIME_SHIFT - spare))}};
    return true;
}

static bool enter_corner(const hb_difference *hull, int32_t i, const hb_form *b,
                         const thick_path *thick, hb_touch *touch)
{
    if (!enter_circle(thick, hull->points[i], touch))
        return false;
    touch->corner = b->points[hull->b_index[i]];
    return true;
}

// When a path that hits the hull comes within the radius of an edge's line. HB_TIME_NEVER if it
// starts nearer than that.
static hb_time reach_edge_line(edge_approach side, int32_t radius)
{
    const int64_t length_squared = hb_dot(side.edge, side.edge);
    const hb_wide clear =
        hb_wide_product((uint64_t)radius * (uint64_t)radius, (uint64_t)length_squared);
    if (hb_wide_below(hb_wide_square(hb_max64(side.height, 0)), clear))
        return HB_TIME_NEVER;
    if (side.edge.x && side.edge.y)
        return hb_time_of_root((uint64_t)side.height, clear, (uint64_t)side.speed);
    const int64_t length = hb_abs64(side.edge.x + side.edge.y);
    return hb_time_of((uint64_t)(side.height - radius * length), (uint64_t)side.speed);
}

// Which end of edge `i` the path is past at `time`, as a vertex, or -1 if it is over the edge.
static int32_t end_passed(const hb_difference *hull, int32_t i, const hb_path *path, hb_time time)
{
    const hb_ivec edge = hb_ivec_sub(hull->points[i + 1], hull->points[i]);
    const int64_t speed = edge.x * path->dx + edge.y * path->dy;
    const hb_wide product = hb_wide_product((uint64_t)hb_abs64(speed), time);
    const int64_t covered = (int64_t)(product.high << 33 | product.low >> HB_TIME_SHIFT);
    const bool fraction = product.low % HB_TIME_END;
    const int64_t along = hb_dot(hb_ivec_sub(path->start, hull->points[i]), edge) +
                          (speed < 0 ? -covered - fraction : covered);
    return along < 0 ? i : along + fraction > hb_dot(edge, edge) ? i + 1 : -1;
}

// The edges that face a path, and come within `reach` of its line, as bits.
static uint32_t edges_in_way(const hb_difference *hull, const hb_path *path, int64_t reach)
{
    uint32_t edges = 0;
    int64_t after = beside_path(path, hull->points[0]);
    for (int32_t i = hull->count - 1; i >= 0; i--) {
        const int64_t before = beside_path(path, hull->points[i]);
        edges = 2 * edges + ((before > after) & (before > -reach) & (after < reach));
        after = before;
    }
    return edges;
}

// Whether a path with both ends outside the rounded hull passes through it. Any one point of the
// line's chord tells: where it crosses an edge in its way, or else where it is nearest to that
// edge.
static bool passes_edge(const hb_difference *hull, int32_t i, const thick_path *thick)
{
    const hb_path *path = thick->path;
    const bool after_is_nearer = beside_path(path, hull->points[i + 1]) >= 0;
    const bool crosses = (beside_path(path, hull->points[i]) >= 0) & !after_is_nearer;
    const edge_approach side = approach_edge(hull, i, path);
    const uint64_t along = (uint64_t)along_path(path, hull->points[i + after_is_nearer]);
    return (crosses & ((uint64_t)side.height < (uint64_t)side.speed)) |
           (!crosses & (along < thick->length_squared));
}

static inline bool overlaps_at(const hb_form *a, const hb_form *b, hb_ivec at)
{
    return hb_ibox_surrounds(hb_ibox_difference(a->bounds, b->bounds), at) &&
           hb_convex_overlap(b, a, at);
}

// With a radius, and a start that is not inside. The path enters the hull with its edges moved out,
// either over an edge or by a corner, and then only that corner's circle can be hit first.
HB_FORCE_INLINE bool enter_rounded(const hb_difference *hull, const hb_form *a, const hb_form *b,
                                   const hb_path *path, hb_touch *touch)
{
    const thick_path thick = thicken_path(path, hull->radius);
    uint32_t edges = edges_in_way(hull, path, (int64_t)hb_root_up(thick.reach_squared));
    if (edges && !passes_edge(hull, hb_lowest_bit(edges), &thick) && !overlaps_at(a, b, path->end))
        return false;
    if (!edges && hull->count > 2)
        return false;

    int32_t entry = -1;
    hb_time entry_time = 0;
    for (; edges; edges &= edges - 1) {
        const int32_t i = hb_lowest_bit(edges);
        const hb_time time = reach_edge_line(approach_edge(hull, i, path), hull->radius);
        const bool later = time - entry_time < HB_TIME_END - entry_time;
        entry = later ? i : entry;
        entry_time = later ? time : entry_time;
    }
    if (entry >= 0) {
        const int32_t corner = end_passed(hull, entry, path, entry_time);
        if (corner >= 0 && enter_corner(hull, corner, b, &thick, touch))
            return true;
        const hb_ivec edge = hb_ivec_sub(hull->points[entry + 1], hull->points[entry]);
        *touch =
            (hb_touch){.time = entry_time, .type = HB_TOUCH_SIDE, .normal = hb_edge_normal(edge)};
        return true;
    }

    // It started by a corner, or runs along the line of a capsule.
    hb_touch first = {.time = HB_TIME_NEVER}, next;
    for (int32_t i = 0; i < hull->count; i++)
        if (enter_corner(hull, i, b, &thick, &next) && next.time < first.time)
            first = next;
    if (first.time != HB_TIME_NEVER)
        *touch = first;
    return first.time != HB_TIME_NEVER;
}

static bool circles_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch)
{
    const thick_path thick = thicken_path(path, a->radius + b->radius);
    const hb_ivec centre = hb_ivec_sub(b->points[0], a->points[0]);
    const hb_ivec gap = hb_ivec_sub(path->start, centre);
    if (hb_dot(gap, gap) < thick.radius_squared)
        return touch_inside(touch);
    if (!enter_circle(&thick, centre, touch))
        return false;
    touch->corner = b->points[0];
    return true;
}

bool hb_convex_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch)
{
    if (a->type == HB_FORM_BOX && b->type == HB_FORM_BOX)
        return hb_boxes_touch(a->bounds, b->bounds, path, touch);
    if (a->count == 1 && b->count == 1)
        return circles_touch(a, b, path, touch);
    if (!hb_path_meets_box(path, hb_ibox_difference(a->bounds, b->bounds)))
        return false;
    if (overlaps_at(a, b, path->start))
        return touch_inside(touch);

    hb_difference hull;
    hb_difference_of(a, b, &hull);
    return hull.radius ? enter_rounded(&hull, a, b, path, touch)
                       : enter_polygon(&hull, path, touch);
}

bool hb_touch_from_outside(const hb_form *a, const hb_form *b, const hb_difference *hull,
                           const hb_path *path, hb_touch *touch)
{
    if ((a->type == HB_FORM_BOX && b->type == HB_FORM_BOX) || (a->count == 1 && b->count == 1))
        return hb_convex_touch(a, b, path, touch);
    return hb_path_meets_box(path, hb_ibox_difference(a->bounds, b->bounds)) &&
           (hull->radius ? enter_rounded(hull, a, b, path, touch)
                         : enter_polygon(hull, path, touch));
}
