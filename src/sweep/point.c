// A point in the area that two still forms share.
#include "geometry/pixels.h"
#include "sweep/overlap.h"

// The next run in the row at `y`, from `*x` to before `limit`. Its right end is not cut short.
static bool next_run_form(const hb_form *form, int32_t y, int32_t *x, int32_t limit, hb_form *out)
{
    const hb_ivec corner = {form->bounds.x0, form->bounds.y0};
    const int32_t row = (y - corner.y) >> HB_GRID_SHIFT, start = (*x - corner.x) >> HB_GRID_SHIFT;
    const int32_t end = (limit - corner.x + HB_GRID - 1) >> HB_GRID_SHIFT;
    hb_run run = {start, start};
    if (!hb_form_next_run(form, row, end, &run))
        return false;
    if (run.end == end) {
        run.end = run.start;
        hb_form_next_run(form, row, hb_form_columns(form), &run);
    }
    const hb_ibox stretch = {run.start * HB_GRID, row * HB_GRID, run.end * HB_GRID,
                             (row + 1) * HB_GRID};
    hb_form_from_box(hb_ibox_move(stretch, corner), out);
    *x = out->bounds.x1;
    return true;
}

// hb_find_convex_pair in one row of the mask b, between `left` and `right`.
static bool pieces_in_row(const hb_form *a, hb_ivec at, const hb_form *b, int32_t y, int32_t left,
                          int32_t right, hb_form *a_run, hb_form *b_run)
{
    while (next_run_form(b, y, &left, right, b_run)) {
        int32_t x = b_run->bounds.x0 - at.x;
        if (a->type == HB_FORM_MASK
                ? next_run_form(a, y - at.y, &x, hb_min(left, right) - at.x, a_run)
                : hb_convex_overlap(b_run, a, at))
            return true;
    }
    return false;
}

static bool pieces_in_mask(const hb_form *a, hb_ivec at, const hb_form *b, hb_form *a_run,
                           hb_form *b_run)
{
    const hb_ibox moved = hb_ibox_move(a->bounds, at);
    const hb_ibox shared = {hb_max(moved.x0, b->bounds.x0), hb_max(moved.y0, b->bounds.y0),
                            hb_min(moved.x1, b->bounds.x1), hb_min(moved.y1, b->bounds.y1)};
    const hb_ibox pixels = hb_ibox_pixels(shared);
    const int32_t rows = pixels.y1 - pixels.y0, middle = pixels.y0 + rows / 2;
    for (int32_t i = 0; i < rows; i++) {
        const int32_t y = i % 2 ? middle - (i + 1) / 2 : middle + i / 2;
        if (pieces_in_row(a, at, b, y * HB_GRID, shared.x0, shared.x1, a_run, b_run))
            return true;
    }
    return false;
}

bool hb_find_convex_pair(const hb_form *a, hb_ivec at, const hb_form *b, hb_convex_pair *pieces)
{
    pieces->a = a->type == HB_FORM_MASK ? &pieces->a_run : a;
    pieces->b = b->type == HB_FORM_MASK ? &pieces->b_run : b;
    if (a->type == HB_FORM_EMPTY || b->type == HB_FORM_EMPTY ||
        !hb_ibox_overlap(hb_ibox_move(a->bounds, at), b->bounds))
        return false;
    if (b->type == HB_FORM_MASK)
        return pieces_in_mask(a, at, b, &pieces->a_run, &pieces->b_run);
    if (a->type == HB_FORM_MASK)
        return pieces_in_mask(b, (hb_ivec){-at.x, -at.y}, a, &pieces->b_run, &pieces->a_run);
    return hb_convex_overlap(b, a, at);
}

// `share` / `whole` of `way`, with `shift` fraction bits. `share` is from 0 to `whole`.
static hb_ivec share_of_way(hb_ivec way, int64_t share, int64_t whole, int shift)
{
    const hb_time time = share < whole ? hb_time_of((uint64_t)share, (uint64_t)whole) : HB_TIME_END;
    return (hb_ivec){(int32_t)hb_travel((int64_t)way.x * (1 << shift), time),
                     (int32_t)hb_travel((int64_t)way.y * (1 << shift), time)};
}

hb_ivec hb_from_segment(hb_ivec point, hb_ivec start, hb_ivec end)
{
    const hb_ivec edge = hb_ivec_sub(end, start), from_start = hb_ivec_sub(point, start);
    const hb_ivec along = share_of_way(edge, hb_max64(hb_dot(from_start, edge), 0),
                                       hb_dot(edge, edge), HB_NEAREST_SHIFT);
    return (hb_ivec){from_start.x * (1 << HB_NEAREST_SHIFT) - along.x,
                     from_start.y * (1 << HB_NEAREST_SHIFT) - along.y};
}

typedef struct point_sum {
    int64_t x, y, count;
} point_sum;

static void add_to_sum(point_sum *sum, hb_ivec point)
{
    *sum = (point_sum){sum->x + point.x, sum->y + point.y, sum->count + 1};
}

// Adds the vertices of a's core, moved by `a_at`, that lie in b's, moved by `b_at`.
static void sum_vertices_within(const hb_form *a, hb_ivec a_at, const hb_form *b, hb_ivec b_at,
                                point_sum *sum)
{
    for (int32_t i = 0; i < a->count && b->count > 2; i++) {
        const hb_ivec point = hb_ivec_add(a->points[i], a_at), in_b = hb_ivec_sub(point, b_at);
        bool within = true;
        for (int32_t j = 0, previous = b->count - 1; j < b->count; previous = j++)
            within &= hb_cross(hb_ivec_sub(b->points[j], b->points[previous]),
                               hb_ivec_sub(in_b, b->points[previous])) >= 0;
        if (within)
            add_to_sum(sum, point);
    }
}

static void sum_crossings(const hb_form *a, hb_ivec at, const hb_form *b, point_sum *sum)
{
    for (int32_t i = 0, before_i = a->count - 1; i < a->count; before_i = i++) {
        const hb_ivec start = hb_ivec_add(a->points[before_i], at);
        const hb_ivec way = hb_ivec_sub(a->points[i], a->points[before_i]);
        for (int32_t j = 0, before_j = b->count - 1; j < b->count; before_j = j++) {
            const hb_ivec edge = hb_ivec_sub(b->points[j], b->points[before_j]);
            const hb_ivec gap = hb_ivec_sub(b->points[before_j], start);
            const int64_t turn = hb_cross(way, edge), sign = turn < 0 ? -1 : 1, whole = turn * sign;
            const int64_t on_a = hb_cross(gap, edge) * sign, on_b = hb_cross(gap, way) * sign;
            if (on_a > 0 && on_a < whole && on_b > 0 && on_b < whole)
                add_to_sum(sum, hb_ivec_add(start, share_of_way(way, on_a, whole, 0)));
        }
    }
}

// The nearest that a vertex of one core comes to the other.
typedef struct core_gap {
    int64_t squared;
    hb_ivec vertex, way; // `way` leads to the vertex, as from hb_from_segment.
    int32_t vertex_radius, edge_radius;
} core_gap;

static void narrow_gap(const hb_form *a, hb_ivec a_at, const hb_form *b, hb_ivec b_at,
                       core_gap *gap)
{
    for (int32_t i = 0; i < a->count; i++) {
        const hb_ivec vertex = hb_ivec_add(a->points[i], a_at);
        for (int32_t j = 0, previous = b->count - 1; j < b->count; previous = j++) {
            const hb_ivec way =
                hb_from_segment(hb_ivec_sub(vertex, b_at), b->points[previous], b->points[j]);
            if (hb_dot(way, way) < gap->squared)
                *gap = (core_gap){hb_dot(way, way), vertex, way, a->radius, b->radius};
        }
    }
}

static hb_ivec convex_shared_point(const hb_form *a, hb_ivec at, const hb_form *b)
{
    if (a->type == HB_FORM_BOX && b->type == HB_FORM_BOX) {
        const hb_ibox moved = hb_ibox_move(a->bounds, at), still = b->bounds;
        return (hb_ivec){(hb_max(moved.x0, still.x0) + hb_min(moved.x1, still.x1)) >> 1,
                         (hb_max(moved.y0, still.y0) + hb_min(moved.y1, still.y1)) >> 1};
    }

    // Where the cores overlap, the mean of the corners of what they share.
    const hb_ivec zero = {0, 0};
    point_sum sum = {0};
    sum_vertices_within(a, at, b, zero, &sum);
    sum_vertices_within(b, zero, a, at, &sum);
    sum_crossings(a, at, b, &sum);
    if (sum.count)
        return (hb_ivec){(int32_t)hb_floor_divide(2 * sum.x + sum.count, 2 * sum.count),
                         (int32_t)hb_floor_divide(2 * sum.y + sum.count, 2 * sum.count)};

    // Otherwise the middle of the stretch between the cores that both radii cover.
    core_gap gap = {.squared = INT64_MAX};
    narrow_gap(a, at, b, zero, &gap);
    narrow_gap(b, zero, a, at, &gap);
    const int64_t length =
        (int64_t)hb_root_up((hb_wide){0, (uint64_t)gap.squared}) >> HB_NEAREST_SHIFT;
    const int64_t back =
        (hb_max64(length - gap.edge_radius, 0) + hb_min64(length, gap.vertex_radius) + 1) / 2;
    return hb_ivec_sub(gap.vertex, hb_unit_times(hb_unit_of(gap.way.x, gap.way.y), back));
}

bool hb_forms_shared_point(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b,
                           hb_ivec *point)
{
    const hb_ivec origin = hb_form_place(b, at_b), at = hb_ivec_sub(hb_form_place(a, at_a), origin);
    // The search starts in the middle of what the bounds share, so they must be exact.
    hb_form tight_a, tight_b;
    hb_convex_pair pieces;
    if (!hb_find_convex_pair(hb_form_tightened(a, &tight_a), at, hb_form_tightened(b, &tight_b),
                             &pieces))
        return false;
    *point = hb_ivec_add(origin, convex_shared_point(pieces.a, at, pieces.b));
    return true;
}
