// The parts of push_kernels.inc that are the same for every instruction set.
#include "kernels/push_kernels.h"

#include "kernels/lanes.h"

// A search for the clear grid square nearest to one in a mask.
typedef struct gap_search {
    const hb_mask *mask;
    hb_ivec square, best;
    int64_t best_squared;
    int32_t best_rank;
    float bound; // `best_squared`, with a margin for floats, which only cull.
} gap_search;

// Some columns of one strip, all on one side of the square or in line with it.
typedef struct gap_strip {
    const uint32_t *words;
    int32_t x, sign;  // Its left edge in grid units, and -1 if it is on the left.
    uint32_t ignored; // The other columns.
} gap_strip;

#define GAP_MARGIN (1 + 0x1p-18F)

// The way from a grid unit to the nearest of `size` of them that begin at `start`.
static inline int32_t way_into(int32_t from, int32_t start, int32_t size)
{
    return hb_clamp(from, start, start + size - 1) - from;
}

// The order in which sweep/push.c tries pushes: level ones, and then a pixel further up and down in
// turn, with left before right.
static inline int32_t rank_of_push(hb_ivec push)
{
    const int32_t line = 1 + 2 * (hb_max(push.y, -push.y) >> HB_GRID_SHIFT) + (push.y > 0);
    return 2 * (push.y ? line : 0) + (push.x > 0);
}

static inline void offer_gap(gap_search *search, hb_ivec push, int32_t rank)
{
    const int64_t squared = hb_dot(push, push);
    if (squared > search->best_squared ||
        (squared == search->best_squared && rank >= search->best_rank))
        return;
    search->best = push;
    search->best_squared = squared;
    search->best_rank = rank;
    search->bound = (float)squared * GAP_MARGIN;
}

// The row exists, and has a clear pixel among the strip's columns.
static inline void offer_gap_in_row(gap_search *search, const gap_strip *strip, int32_t y)
{
    const uint32_t clear = ~(strip->words[y] | strip->ignored);
    const int32_t column = strip->sign < 0 ? hb_highest_bit(clear) : hb_lowest_bit(clear);
    const hb_ivec push = {way_into(search->square.x, strip->x + column * HB_GRID, HB_GRID),
                          way_into(search->square.y, y * HB_GRID, HB_GRID)};
    offer_gap(search, push, rank_of_push(push));
}

// Starts with the four ways out of the tight box. The one by its top wins every tie.
static inline gap_search begin_gap_search(const hb_mask *mask, hb_ivec square)
{
    gap_search search = {mask, square, .best_squared = INT64_MAX};
    offer_gap(&search, (hb_ivec){0, -1 - square.y}, -1);
    const hb_ivec others[] = {{-1 - square.x, 0},
                              {mask->columns * HB_GRID - square.x, 0},
                              {0, mask->rows * HB_GRID - square.y}};
    for (size_t i = 0; i < HB_COUNT_OF(others); i++)
        offer_gap(&search, others[i], rank_of_push(others[i]));
    return search;
}

#define HB_KERNEL_FILE "kernels/push_kernels.inc"
#include "kernels/each_set.inc"

#undef GAP_MARGIN

HB_DEFINE_KERNELS(hb_push_kernels);
