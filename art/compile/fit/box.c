// The box with the most gain, exactly.
//
// With its top and bottom fixed, the best box is a maximum subarray of column sums, which Kadane's
// scan finds. Rather than try every pair of edges, branch and bound on ranges of them, as An,
// Peursum, Liu and Venkatesh do (2009). A column's sum is a difference of two running totals, so
// over two ranges it is at most the highest total in one less the lowest in the other.
//
// Halving both ranges together is slow where one edge can move for nothing, as it can across a box
// that is already placed. So the search halves whichever range tightens the bound more, and ties
// between equally good boxes are settled afterwards.
#include "compile/fit/search.h"

enum { MOST_LEVELS = 16, TILE_SIDE = 64 };

// Edges lie between lines: rows, or columns if there are fewer of those.
typedef struct box_search {
    int32_t length; // Of a line.
    int32_t edges[MOST_LEVELS];
    // For each range of 2^level edges, and each place along a line: the extreme running totals.
    int64_t *lowest[MOST_LEVELS], *highest[MOST_LEVELS];
    int32_t top_level;
    int64_t best;
    int32_t best_first, best_last;
    bool first_will_do; // Stop at the first box that beats `best`.
} box_search;

// 2^level edges.
typedef struct edge_range {
    int32_t level, index;
} edge_range;

typedef struct edge_ranges {
    edge_range first, last;
    int64_t bound;
} edge_ranges;

static int64_t *line_of(const box_search *search, int64_t *level, int32_t index)
{
    return level + (size_t)index * (size_t)search->length;
}

static void fill_totals(const box_search *search, const art_gains *gains, bool transposed)
{
    const size_t along = transposed ? (size_t)gains->width : 1;
    const size_t across = transposed ? 1 : (size_t)gains->width;
    const size_t length = (size_t)search->length;
    int64_t *totals = search->lowest[0];
    for (size_t i = 0; i < length; i++)
        totals[i] = 0;
    // In square tiles, so that reading columns stays in the cache.
    const size_t lines = (size_t)search->edges[0] - 1, tile = transposed ? TILE_SIDE : length;
    for (size_t top = 0; top < lines; top += tile)
        for (size_t start = 0; start < length; start += tile)
            for (size_t line = top; line < hb_min_size(top + tile, lines); line++)
                for (size_t i = start; i < hb_min_size(start + tile, length); i++)
                    totals[(line + 1) * length + i] =
                        totals[line * length + i] + gains->pixels[line * across + i * along];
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

static bool holds(edge_range range, int32_t edge)
{
    return edge >> range.level == range.index;
}

// A half that is past the end repeats the one before it.
static edge_range half_of(const box_search *search, edge_range range, int which)
{
    const int32_t level = range.level - 1;
    return (edge_range){level, hb_min(2 * range.index + which, search->edges[level] - 1)};
}

// Two scans share each pass, since one alone waits on its own last step. Ranges that hold no box,
// or only repeat the others, get zero.
static void bound_two(const box_search *search, edge_ranges *pair)
{
    const int64_t *low[2], *high[2];
    for (int i = 0; i < 2; i++) {
        low[i] = line_of(search, search->lowest[pair[i].first.level], pair[i].first.index);
        high[i] = line_of(search, search->highest[pair[i].last.level], pair[i].last.index);
    }
    int64_t sum_a = 0, sum_b = 0, best_a = 0, best_b = 0;
    for (int32_t i = 0; i < search->length; i++) {
        sum_a = hb_max64(sum_a + (high[0][i] - low[0][i]), 0);
        sum_b = hb_max64(sum_b + (high[1][i] - low[1][i]), 0);
        best_a = hb_max64(best_a, sum_a);
        best_b = hb_max64(best_b, sum_b);
    }
    pair[0].bound = best_a;
    pair[1].bound = low[0] == low[1] && high[0] == high[1] ? 0 : best_b;
    for (int i = 0; i < 2; i++)
        if (pair[i].first.index << pair[i].first.level >= (pair[i].last.index + 1)
                                                              << pair[i].last.level)
            pair[i].bound = 0;
}

// Splits one of the two ranges, with the more promising half first. Gives how far the halves'
// bounds stand above the best so far.
static int64_t split(const box_search *search, edge_ranges ranges, bool first, edge_ranges *halves)
{
    if ((first ? ranges.first : ranges.last).level == 0)
        return INT64_MAX;
    for (int i = 0; i < 2; i++) {
        halves[i] = ranges;
        *(first ? &halves[i].first : &halves[i].last) =
            half_of(search, first ? ranges.first : ranges.last, i);
    }
    bound_two(search, halves);
    if (halves[1].bound > halves[0].bound) {
        ranges = halves[0];
        halves[0] = halves[1];
        halves[1] = ranges;
    }
    return hb_max64(halves[0].bound - search->best, 0) +
           hb_max64(halves[1].bound - search->best, 0);
}

// Whether the ranges held a box that beats the best, which it then is.
static bool explore(box_search *search, edge_ranges ranges)
{
    if (ranges.bound <= search->best)
        return false;
    if (!ranges.first.level && !ranges.last.level) {
        search->best = ranges.bound;
        search->best_first = ranges.first.index;
        search->best_last = ranges.last.index;
        return true;
    }
    const bool first_is_wider = ranges.first.level > ranges.last.level;
    edge_ranges by_wider[2] = {0}, by_other[2] = {0};
    const int64_t left = split(search, ranges, first_is_wider, by_wider);
    // The other split is worth a look only if this one has hardly lowered the bound.
    const bool stalled = by_wider[1].bound - search->best > (ranges.bound - search->best) / 8 * 7;
    const bool other_is_better = stalled && split(search, ranges, !first_is_wider, by_other) < left;
    const edge_ranges *halves = other_is_better ? by_other : by_wider;
    const bool found = explore(search, halves[0]);
    return (found && search->first_will_do) || explore(search, halves[1]) || found;
}

// Of the boxes with the best gain, takes the one reached by halving both ranges, each time into the
// quarter with the highest bound that holds such a box. Released fits depend on that order.
static void settle_ties(box_search *search, edge_ranges ranges)
{
    const int64_t most = search->best;
    search->first_will_do = true;
    while (ranges.first.level) {
        edge_ranges quarters[4];
        for (int i = 0; i < 4; i++)
            quarters[i] = (edge_ranges){half_of(search, ranges.first, i / 2),
                                        half_of(search, ranges.last, i % 2), 0};
        bound_two(search, quarters);
        bound_two(search, quarters + 2);
        do {
            edge_ranges *next = quarters;
            for (int i = 1; i < 4; i++)
                next = quarters[i].bound > next->bound ? &quarters[i] : next;
            ranges = *next;
            next->bound = 0;
            search->best = most - 1;
        } while (
            !(holds(ranges.first, search->best_first) && holds(ranges.last, search->best_last)) &&
            !explore(search, ranges));
    }
    search->best = most;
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

static box_search plan_search(const art_gains *gains)
{
    box_search search = {.length = hb_max(gains->width, gains->height),
                         .edges = {hb_min(gains->width, gains->height) + 1}};
    for (; search.edges[search.top_level] > 1; search.top_level++)
        search.edges[search.top_level + 1] = (search.edges[search.top_level] + 1) / 2;
    return search;
}

size_t art_box_workspace_size(const art_gains *gains)
{
    const box_search search = plan_search(gains);
    size_t lines = (size_t)search.edges[0];
    for (int32_t level = 1; level <= search.top_level; level++)
        lines += 2 * (size_t)search.edges[level];
    return lines * (size_t)search.length * sizeof(int64_t);
}

art_scored_box art_best_box(const art_gains *gains)
{
    const bool transposed = gains->height > gains->width;
    box_search search = plan_search(gains);
    search.lowest[0] = search.highest[0] = gains->workspace;
    fill_totals(&search, gains, transposed);
    for (int32_t level = 1; level <= search.top_level; level++) {
        search.lowest[level] = line_of(&search, search.highest[level - 1], search.edges[level - 1]);
        search.highest[level] = line_of(&search, search.lowest[level], search.edges[level]);
        fill_level(&search, level);
    }
    const edge_ranges all = {{search.top_level, 0}, {search.top_level, 0}, INT64_MAX};
    if (explore(&search, all))
        settle_ties(&search, all);
    const hb_ibox box = search.best ? trim_best(&search) : (hb_ibox){0};
    return (art_scored_box){transposed ? (hb_ibox){box.y0, box.x0, box.y1, box.x1} : box,
                            search.best};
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
