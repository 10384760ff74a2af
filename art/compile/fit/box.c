// The box with the most gain, exactly.
//
// With its top and bottom fixed, the best box is a maximum subarray of column sums, which Kadane's
// scan finds. Rather than try every pair of edges, branch and bound on ranges of them, as An,
// Peursum, Liu and Venkatesh do (2009). A column's sum is a difference of two running totals, so
// over two ranges it is at most the highest total in one less the lowest in the other.
#include "compile/fit/search.h"

enum { MOST_LEVELS = 16 };

// Edges lie between lines: rows, or columns if there are fewer of those.
typedef struct box_search {
    int32_t length; // Of a line.
    int32_t edges[MOST_LEVELS];
    // For each range of 2^level edges, and each place along a line: the extreme running totals.
    int64_t *lowest[MOST_LEVELS], *highest[MOST_LEVELS];
    int32_t top_level;
    int64_t best;
    int32_t best_first, best_last;
} box_search;

typedef struct edge_ranges {
    int32_t first, last;
    int64_t bound;
} edge_ranges;

static int64_t *line_of(const box_search *search, int64_t *level, int32_t index)
{
    return level + (size_t)index * (size_t)search->length;
}

static void lay_out(box_search *search, hb_layout *layout)
{
    for (int32_t level = 0; level <= search->top_level; level++) {
        const size_t size = (size_t)search->edges[level] * (size_t)search->length;
        search->lowest[level] = hb_layout_add(layout, size, sizeof(int64_t));
        search->highest[level] =
            level ? hb_layout_add(layout, size, sizeof(int64_t)) : search->lowest[0];
    }
}

static void fill_totals(const box_search *search, const art_gains *gains, bool transposed)
{
    const size_t along = transposed ? (size_t)gains->width : 1;
    const size_t across = transposed ? 1 : (size_t)gains->width;
    const size_t length = (size_t)search->length;
    int64_t *totals = search->lowest[0];
    for (size_t i = 0; i < length; i++)
        totals[i] = 0;
    for (size_t line = 0; line + 1 < (size_t)search->edges[0]; line++, totals += length)
        for (size_t i = 0; i < length; i++)
            totals[length + i] = totals[i] + gains->pixels[line * across + i * along];
}

static void fill_level(const box_search *search, int32_t level)
{
    const size_t length = (size_t)search->length;
    for (int32_t range = 0; range < search->edges[level]; range++) {
        const size_t other = 2 * range + 1 < search->edges[level - 1] ? length : 0;
        const int64_t *low = line_of(search, search->lowest[level - 1], 2 * range);
        const int64_t *high = line_of(search, search->highest[level - 1], 2 * range);
        int64_t *lowest = line_of(search, search->lowest[level], range);
        int64_t *highest = line_of(search, search->highest[level], range);
        for (size_t i = 0; i < length; i++) {
            lowest[i] = hb_min64(low[i], low[other + i]);
            highest[i] = hb_max64(high[i], high[other + i]);
        }
    }
}

// Two scans share each pass, since one alone waits on its own last step.
static void bound_two(const box_search *search, int32_t level, edge_ranges *pair)
{
    const int64_t *low = line_of(search, search->lowest[level], pair[0].first);
    const int64_t *high_a = line_of(search, search->highest[level], pair[0].last);
    const int64_t *high_b = line_of(search, search->highest[level], pair[1].last);
    int64_t sum_a = 0, sum_b = 0, best_a = 0, best_b = 0;
    for (int32_t i = 0; i < search->length; i++) {
        sum_a = hb_max64(sum_a + (high_a[i] - low[i]), 0);
        sum_b = hb_max64(sum_b + (high_b[i] - low[i]), 0);
        best_a = hb_max64(best_a, sum_a);
        best_b = hb_max64(best_b, sum_b);
    }
    pair[0].bound = best_a;
    pair[1].bound = best_b;
}

static void explore(box_search *search, int32_t level, edge_ranges ranges)
{
    if (level == 0) {
        search->best = ranges.bound;
        search->best_first = ranges.first;
        search->best_last = ranges.last;
        return;
    }
    // A half that is past the end repeats the one before it, and is then dropped.
    const int32_t end = search->edges[--level] - 1;
    edge_ranges halves[4];
    for (int i = 0; i < 4; i++)
        halves[i] = (edge_ranges){hb_min(2 * ranges.first + i / 2, end),
                                  hb_min(2 * ranges.last + i % 2, end), 0};
    bound_two(search, level, halves);
    bound_two(search, level, halves + 2);
    for (int i = 0; i < 4; i++)
        if (2 * ranges.last + i % 2 > end || 2 * ranges.first + i / 2 > halves[i].last)
            halves[i].bound = 0;

    for (;;) {
        edge_ranges *next = halves;
        for (int i = 1; i < 4; i++)
            next = halves[i].bound > next->bound ? &halves[i] : next;
        if (next->bound <= search->best)
            return;
        explore(search, level, *next);
        next->bound = 0;
    }
}

static int64_t box_gain(const box_search *search, hb_ibox box)
{
    const int64_t *first = line_of(search, search->lowest[0], box.y0);
    const int64_t *last = line_of(search, search->lowest[0], box.y1);
    int64_t sum = 0;
    for (int32_t i = box.x0; i < box.x1; i++)
        sum += last[i] - first[i];
    return sum;
}

// Finds the ends of the best box, and drops whatever adds nothing to it. Lines are its rows here.
static hb_ibox trim_best(const box_search *search)
{
    hb_ibox box = {0, search->best_first, 0, search->best_last};
    for (int64_t sum = 0; sum < search->best; box.x1++) {
        if (sum <= 0) {
            sum = 0;
            box.x0 = box.x1;
        }
        sum += box_gain(search, (hb_ibox){box.x1, box.y0, box.x1 + 1, box.y1});
    }
    for (bool trimmed = true; trimmed;) {
        trimmed = false;
        int32_t *const sides[] = {&box.x0, &box.y0, &box.x1, &box.y1};
        const hb_ibox strips[] = {{box.x0, box.y0, box.x0 + 1, box.y1},
                                  {box.x0, box.y0, box.x1, box.y0 + 1},
                                  {box.x1 - 1, box.y0, box.x1, box.y1},
                                  {box.x0, box.y1 - 1, box.x1, box.y1}};
        for (int i = 0; i < 4 && !trimmed; i++) {
            trimmed = box_gain(search, strips[i]) == 0;
            *sides[i] += trimmed ? (i < 2 ? 1 : -1) : 0;
        }
    }
    return box;
}

hb_status art_best_box(const art_gains *gains, art_scored_box *out, hb_error *error)
{
    const bool transposed = gains->height > gains->width;
    box_search search = {.length = hb_max(gains->width, gains->height),
                         .edges = {hb_min(gains->width, gains->height) + 1}};
    for (; search.edges[search.top_level] > 1; search.top_level++)
        search.edges[search.top_level + 1] = (search.edges[search.top_level] + 1) / 2;
    hb_layout layout = {0};
    lay_out(&search, &layout);
    layout = (hb_layout){hb_allocate(gains->allocator, (size_t)layout.size, 1), 0};
    if (!layout.block)
        return art_no_memory(error);
    lay_out(&search, &layout);

    fill_totals(&search, gains, transposed);
    for (int32_t level = 1; level < search.top_level; level++)
        fill_level(&search, level);
    explore(&search, search.top_level, (edge_ranges){0});
    const hb_ibox box = search.best ? trim_best(&search) : (hb_ibox){0};
    *out =
        (art_scored_box){transposed ? (hb_ibox){box.y0, box.x0, box.y1, box.x1} : box, search.best};
    hb_release(gains->allocator, layout.block, (size_t)layout.size, 1);
    return HB_OK;
}

static bool costs_nothing(const art_gains *gains, hb_ibox strip)
{
    if (strip.x0 < 0 || strip.y0 < 0 || strip.x1 > gains->width || strip.y1 > gains->height)
        return false;
    int64_t sum = 0;
    for (int32_t y = strip.y0; y < strip.y1; y++)
        for (int32_t x = strip.x0; x < strip.x1; x++)
            sum += art_gains_row(gains, y)[x];
    return sum == 0;
}

hb_ibox art_widen_box(const art_gains *gains, hb_ibox box)
{
    while (costs_nothing(gains, (hb_ibox){box.x0, box.y0 - 1, box.x1, box.y0}))
        box.y0--;
    while (costs_nothing(gains, (hb_ibox){box.x0, box.y1, box.x1, box.y1 + 1}))
        box.y1++;
    while (costs_nothing(gains, (hb_ibox){box.x0 - 1, box.y0, box.x0, box.y1}))
        box.x0--;
    while (costs_nothing(gains, (hb_ibox){box.x1, box.y0, box.x1 + 1, box.y1}))
        box.x1++;
    return box;
}
