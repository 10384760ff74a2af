// Boxes that hold still from frame to frame.
//
// Two quite different sets of boxes often fit about as well as each other, and a pixel's change
// decides between them. So a frame starts from a guide, fitted to all of its clip, and only nudges
// the edges. It takes its own best boxes only if they fit much better.
#include "compile/fit/search.h"

#include <stdlib.h>
#include <string.h>

enum { STEADY_SHARE = 8 }; // Holding still is worth this part of the gain.

// Adds `change` to the number of boxes over each pixel of a box, and gives what that gains.
static int64_t cover_box(const art_gains *gains, hb_ibox box, int change)
{
    int64_t gain = 0;
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint8_t *depth = (uint8_t *)gains->workspace + (size_t)y * (size_t)gains->width;
        for (int32_t x = box.x0; x < box.x1; x++) {
            if (depth[x] == (change < 0))
                gain += change * (int64_t)art_gains_row(gains, y)[x];
            depth[x] = (uint8_t)(depth[x] + change);
        }
    }
    return gain;
}

// Moves an edge one pixel out (1) or in (-1), if that gains, and gives what it gained.
static int64_t nudge_edge(const art_gains *gains, hb_ibox *box, int edge, int outward)
{
    hb_ibox moved = *box;
    int32_t *const sides[] = {&moved.x0, &moved.y0, &moved.x1, &moved.y1};
    const int32_t from = *sides[edge], to = *sides[edge] += edge < 2 ? -outward : outward;
    if (moved.x0 >= moved.x1 || moved.y0 >= moved.y1 || to < 0 ||
        to > (edge % 2 ? gains->height : gains->width))
        return 0;
    const int32_t low = hb_min(from, to);
    const hb_ibox strip = edge % 2 ? (hb_ibox){box->x0, low, box->x1, low + 1}
                                   : (hb_ibox){low, box->y0, low + 1, box->y1};
    const int64_t gain = cover_box(gains, strip, outward);
    if (gain > 0)
        *box = moved;
    else
        cover_box(gains, strip, -outward);
    return hb_max64(gain, 0);
}

static int64_t cover_afresh(const art_gains *gains, const hb_ibox *boxes, int count)
{
    memset(gains->workspace, 0, art_gains_size(gains));
    int64_t gain = 0;
    for (int i = 0; i < count; i++)
        gain += cover_box(gains, boxes[i], 1);
    return gain;
}

// Gives the boxes' gain once no edge can move, or zero if one of them misses the map.
static int64_t climb_from_guide(const art_gains *gains, hb_ibox *boxes, int count)
{
    for (hb_ibox *box = boxes; box < boxes + count; box++) {
        *box = (hb_ibox){hb_max(box->x0, 0), hb_max(box->y0, 0), hb_min(box->x1, gains->width),
                         hb_min(box->y1, gains->height)};
        if (box->x0 >= box->x1 || box->y0 >= box->y1)
            return 0;
    }
    int64_t gain = cover_afresh(gains, boxes, count), before;
    do {
        before = gain;
        for (int move = 0; move < 8 * count; move++)
            gain += nudge_edge(gains, &boxes[move / 8], move / 2 % 4, move % 2 ? 1 : -1);
    } while (gain > before);
    return gain;
}

static int box_distance(hb_ibox a, hb_ibox b)
{
    return abs(a.x0 - b.x0) + abs(a.y0 - b.y0) + abs(a.x1 - b.x1) + abs(a.y1 - b.y1);
}

void art_follow_guide(const art_gains *gains, const hb_ibox *guide, int guide_count, hb_ibox *boxes,
                      int *count)
{
    hb_ibox nudged[HB_MAX_FIT_SHAPES];
    memcpy(nudged, guide, (size_t)guide_count * sizeof *guide);
    const int64_t best = cover_afresh(gains, boxes, *count);
    if (best > 0 && climb_from_guide(gains, nudged, guide_count) >= best - best / STEADY_SHARE) {
        memcpy(boxes, nudged, (size_t)guide_count * sizeof *boxes);
        *count = guide_count;
        return;
    }
    // At least keep their order.
    for (int i = 0; i < hb_min(*count, guide_count); i++) {
        for (int other = i + 1; other < *count; other++) {
            const hb_ibox held = boxes[i];
            if (box_distance(boxes[other], guide[i]) < box_distance(held, guide[i])) {
                boxes[i] = boxes[other];
                boxes[other] = held;
            }
        }
    }
}
