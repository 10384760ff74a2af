// The shortest push that parts two still forms.
#include "geometry/pixels.h"
#include "kernels/push_kernels.h"
#include "sweep/clearance.h"
#include "sweep/difference.h"
#include "sweep/overlap.h"

static bool overlaps_from(const hb_form *a, hb_ivec at, const hb_form *b)
{
    return hb_forms_overlap(a, at, b, (hb_ivec){0, 0});
}

// Finds the way out of a difference from a point inside it, and returns how far that is, with
// HB_NEAREST_SHIFT fraction bits. Of equal ways, up is best.
static int64_t leave_difference(const hb_difference *hull, hb_ivec at, hb_ivec *normal)
{
    const int64_t radius = (int64_t)hull->radius << HB_NEAREST_SHIFT;
    bool in_core = hull->count > 2;
    int64_t least = INT64_MAX;
    hb_ivec way = {0, 0}, side = {0, 0};
    for (int32_t i = 0; i < hull->count; i++) {
        const hb_ivec start = hull->points[i], edge = hb_ivec_sub(hull->points[i + 1], start);
        const hb_ivec from_start = hb_ivec_sub(at, start);
        const hb_ivec gap = hb_from_segment(at, start, hull->points[i + 1]);
        const bool outside = hb_cross(edge, from_start) <= 0;
        in_core &= hb_cross(edge, from_start) >= 0;
        // A segment's two edges are equally near, and the one that faces the point is wanted.
        const int64_t squared = hb_dot(gap, gap);
        if ((hull->count == 2 && !outside) || squared > least || (squared == least && edge.x <= 0))
            continue;
        const int64_t along = hb_dot(from_start, edge);
        least = squared;
        side = hb_edge_normal(edge);
        way = squared && (along <= 0 || along >= hb_dot(edge, edge)) ? gap : side;
    }
    const int64_t distance = (int64_t)hb_root_up((hb_wide){0, (uint64_t)least});
    *normal = in_core ? hb_unit_of(side.x, side.y) : hb_unit_of(way.x, way.y);
    return in_core ? radius + distance : radius - distance;
}

static int32_t scale_outward(int32_t unit, int64_t length)
{
    const int shift = HB_UNIT_SHIFT + HB_NEAREST_SHIFT;
    const int32_t size = (int32_t)((hb_abs64(unit) * length + (INT64_C(1) << shift) - 1) >> shift);
    return unit < 0 ? -size : size;
}

static void push_convex(const hb_form *a, hb_ivec at, const hb_form *b, hb_grid_penetration *out)
{
    hb_difference hull;
    hb_difference_of(a, b, &hull);
    // The depth is good to a fraction of a grid unit. The exact test has the last word.
    int64_t depth = hb_max64(leave_difference(&hull, at, &out->normal), 1);
    const int64_t give_up = depth + (4 << HB_NEAREST_SHIFT);
    do {
        out->push =
            (hb_ivec){scale_outward(out->normal.x, depth), scale_outward(out->normal.y, depth)};
        depth += 1 << (HB_NEAREST_SHIFT - 2);
    } while (depth < give_up && overlaps_from(a, hb_ivec_add(at, out->push), b));
}

enum { LONG_PUSH = 16 * HB_GRID, SCOUTING_GAP = 12 };

// A search for the nearest free place, a line across at a time.
typedef struct push_search {
    hb_clearance clearance;
    int32_t side; // -1 when b is what slides, the other way.
    hb_ivec best;
    int64_t bound; // Only a push whose square is below this is wanted.
} push_search;

static int32_t round_up_to(int32_t length, int32_t step)
{
    return (length + step - 1) / step * step;
}

static void search_line(push_search *search, int32_t dy)
{
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const int32_t distance =
            hb_clearance_along(&search->clearance, search->side * dy, search->side * sign,
                               search->bound - (int64_t)dy * dy);
        if (distance < 0)
            continue;
        search->best = (hb_ivec){sign * distance, dy};
        search->bound = hb_dot(search->best, search->best);
    }
}

// Tries lines this many pixels apart, outward from `firsts`, which are above and below the start.
// Of equal pushes, the first that is tried wins.
static void search_outward(push_search *search, const int32_t firsts[2], int32_t apart)
{
    for (int64_t away = 0; away * away < search->bound; away += apart * HB_GRID) {
        search_line(search, firsts[0] - (int32_t)away);
        search_line(search, firsts[1] + (int32_t)away);
    }
}

// Whether a should slide over b, and not b over a. Of two masks, the smaller is quicker.
static bool slides_best(const hb_form *a, const hb_form *b)
{
    if (a->type != HB_FORM_MASK || b->type != HB_FORM_MASK)
        return b->type == HB_FORM_MASK;
    return hb_form_columns(a) + hb_form_rows(a) <= hb_form_columns(b) + hb_form_rows(b);
}

static hb_ivec search_for_push(const hb_form *a, hb_ivec at, const hb_form *b)
{
    const int32_t step = a->type == HB_FORM_MASK ? HB_GRID : 1;
    const hb_ibox bounds = hb_ibox_difference(a->bounds, b->bounds);
    push_search search;
    search.side = slides_best(a, b) ? 1 : -1;
    search.best = (hb_ivec){0, -round_up_to(at.y - bounds.y0, step)};
    search.bound = hb_dot(search.best, search.best);
    if (search.side > 0)
        hb_clearance_begin(&search.clearance, a, at, b, step);
    else
        hb_clearance_begin(&search.clearance, b, (hb_ivec){-at.x, -at.y}, a, step);

    // The lines that matter to a box are those that put its top or its bottom between two rows.
    const int32_t up = round_up_to((at.y - bounds.y0) % HB_GRID, step);
    const int32_t down = round_up_to((bounds.y1 - at.y) % HB_GRID, step);
    const int32_t firsts[] = {-up, down};
    search_line(&search, 0);
    // A line that improves on the best costs far more than one that does not. So a few lines first
    // find how short the push will be, and leave it to the full search to pick the same one again.
    if (search.bound > (int64_t)LONG_PUSH * LONG_PUSH) {
        const int64_t before = search.bound;
        search_outward(&search, firsts, SCOUTING_GAP);
        search.bound += search.bound < before;
    }
    search_outward(&search, firsts, 1);
    if (a->type == HB_FORM_ROUND || a->type == HB_FORM_POLYGON) {
        for (int32_t nudge = HB_GRID / 2; nudge; nudge /= 2) {
            const int32_t dy = search.best.y;
            for (int32_t sign = -1; sign <= 1; sign += 2) {
                hb_clearance_start_afresh(&search.clearance);
                search_line(&search, dy + sign * nudge);
            }
        }
    }
    return search.best;
}

static void push_with_mask(const hb_form *a, hb_ivec at, const hb_form *b, hb_grid_penetration *out)
{
    // A ray or a point needs only the nearest clear pixel.
    const hb_ibox square = hb_ibox_move(a->bounds, at);
    if (square.x1 - square.x0 == 1 && square.y1 - square.y0 == 1 && !b->is_view)
        out->push = HB_KERNELS(hb_push_kernels)
                        ->push_of_square(
                            b->mask, (hb_ivec){square.x0 - b->bounds.x0, square.y0 - b->bounds.y0});
    else
        out->push = search_for_push(a, at, b);
    out->normal = hb_unit_of(out->push.x, out->push.y);
}

// The search reads the same pixels many times over, so small views are copied.
HB_NO_INLINE static void push_with_view(const hb_form *a, hb_ivec at, const hb_form *b,
                                        hb_grid_penetration *out)
{
    hb_form_scratch of_a, of_b;
    push_with_mask(hb_form_copy_part(a, a->bounds, &of_a), at,
                   hb_form_copy_part(b, b->bounds, &of_b), out);
}

bool hb_forms_penetrate(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b,
                        hb_grid_penetration *penetration)
{
    hb_form tight_a, tight_b;
    a = hb_form_tightened(a, &tight_a);
    b = hb_form_tightened(b, &tight_b);
    if (!hb_forms_shared_point(a, at_a, b, at_b, &penetration->point))
        return false;
    const hb_ivec at = hb_ivec_sub(hb_form_place(a, at_a), hb_form_place(b, at_b));
    if (a->is_view || b->is_view)
        push_with_view(a, at, b, penetration);
    else if (a->type == HB_FORM_MASK || b->type == HB_FORM_MASK)
        push_with_mask(a, at, b, penetration);
    else
        push_convex(a, at, b, penetration);
    return true;
}

bool hb_penetrate(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b,
                  hb_penetration *penetration)
{
    if (!penetration)
        return hb_overlap(a, at_a, b, at_b);
    hb_form form_a, form_b;
    hb_grid_penetration found;
    if (!hb_position_is_valid(at_a) || !hb_position_is_valid(at_b) ||
        !hb_form_from_shape(a, &form_a) || !hb_form_from_shape(b, &form_b) ||
        !hb_forms_penetrate(&form_a, hb_snap(at_a), &form_b, hb_snap(at_b), &found))
        return false;
    *penetration = (hb_penetration){hb_unsnap(found.point), hb_unit_to_float(found.normal),
                                    hb_unsnap(found.push)};
    return true;
}
