// Several boxes. Each in turn takes the best of what the others leave, until none can improve.
//
// A greedy first box is often too large: it spans a gap that a later box would have avoided. So the
// search also starts with phantom pixels made dearer, and the best outcome is kept.
#include "compile/fit/search.h"

#include <string.h>

enum { MOST_PASSES = 3 };

typedef struct box_set {
    hb_ibox boxes[HB_MAX_FIT_SHAPES];
    int count;
    int64_t gain;
} box_set;

// Fills `left` with what the boxes leave, and gives what they cover. Losses are multiplied.
static int64_t take_boxes(const art_gains *gains, const box_set *set, int64_t strictness,
                          const art_gains *left)
{
    for (size_t i = 0; i < art_gains_size(gains); i++) {
        const int32_t gain = gains->pixels[i];
        left->pixels[i] = gain < 0 ? (int32_t)hb_max64(gain * strictness, INT32_MIN) : gain;
    }
    int64_t taken = 0;
    for (const hb_ibox *box = set->boxes; box < set->boxes + set->count; box++) {
        for (int32_t y = box->y0; y < box->y1; y++) {
            int32_t *row = art_gains_row(left, y);
            for (int32_t x = box->x0; x < box->x1; x++) {
                taken += row[x];
                row[x] = 0;
            }
        }
    }
    return taken;
}

// Fits one box afresh. It is left empty if it can add nothing.
static void refit(const art_gains *gains, box_set *set, int index, int64_t strictness,
                  const art_gains *left)
{
    set->boxes[index] = (hb_ibox){0};
    const int64_t others = take_boxes(gains, set, strictness, left);
    const art_scored_box best = art_best_box(left);
    set->boxes[index] = best.box;
    set->gain = others + best.gain;
}

static void search_from(const art_gains *gains, int most, int64_t strictness, const art_gains *left,
                        box_set *set)
{
    *set = (box_set){.count = 0};
    do
        refit(gains, set, set->count++, strictness, left);
    while (set->count < most && set->boxes[set->count - 1].x1);

    // Once every other box has been refitted and stayed put, a box would only find its place again.
    int settled = strictness == 1;
    for (int pass = 0; pass < MOST_PASSES && settled < set->count; pass++) {
        const int64_t before = take_boxes(gains, set, 1, left);
        for (int i = 0; i < set->count && settled < set->count; i++) {
            const hb_ibox was = set->boxes[i];
            refit(gains, set, i, 1, left);
            settled = memcmp(&was, &set->boxes[i], sizeof was) == 0 ? settled + 1 : 1;
        }
        if (set->gain == before)
            break;
    }
}

hb_status art_best_boxes(const art_gains *gains, int most, hb_ibox *boxes, int *count,
                         hb_error *error)
{
    static const int64_t strictness[] = {1, 4, 256};
    art_gains left = *gains;
    left.pixels = hb_allocate(gains->allocator, art_gains_size(gains), sizeof *left.pixels);
    if (!left.pixels)
        return art_no_memory(error);
    box_set best = {.count = 0}, set;
    for (size_t i = 0; i < (gains->inside ? 1 : HB_COUNT_OF(strictness)); i++) {
        search_from(gains, most, strictness[i], &left, &set);
        if (set.gain > best.gain)
            best = set;
    }
    hb_release(gains->allocator, left.pixels, art_gains_size(gains), sizeof *left.pixels);
    *count = 0;
    for (int i = 0; i < best.count; i++)
        if (best.boxes[i].x1)
            boxes[(*count)++] = best.boxes[i];
    return HB_OK;
}
