// `overlaps`: hb_overlap, a call at a time, against the test that a game would write inline.
#include "experts/experts.h"

#include <hitbox/shape.h>

#include <stdlib.h>

typedef struct overlaps {
    expert_overlaps expert;
    hb_shape shapes[OVERLAP_SHAPES];
} overlaps;

static uint64_t run_overlaps(void *context)
{
    const overlaps *it = context;
    uint64_t hits = 0;
    for (size_t i = 0; i < it->expert.count; i++) {
        const overlap_query q = it->expert.queries[i];
        hits += hb_overlap(&it->shapes[q.a], q.at_a, &it->shapes[q.b], q.at_b);
    }
    return hits;
}

// Whether the shapes all but touch, where the inline test's floats may round either way.
static bool is_borderline(const overlaps *it, overlap_query q)
{
    int hits = 0;
    for (int corner = 0; corner < 4; corner++) {
        const hb_vec2 nudged = {q.at_a.x + (corner & 1 ? 0.05F : -0.05F),
                                q.at_a.y + (corner & 2 ? 0.05F : -0.05F)};
        hits += hb_overlap(&it->shapes[q.a], nudged, &it->shapes[q.b], q.at_b);
    }
    return hits % 4;
}

static void race_overlaps(const bench_options *options, bench_report *report, bool circles)
{
    static overlaps it;
    const size_t count = 1 << 16;
    it.expert = (expert_overlaps){bench_allocate(count, sizeof(overlap_query)), .count = count};
    rng random = {1};
    for (int i = 0; i < OVERLAP_SHAPES; i++) {
        const float x = (float)rng_int(&random, 8, 32), y = (float)rng_int(&random, 8, 32);
        it.shapes[i] = circles ? hb_circle(0, 0, x) : hb_box(-x, -y, x, y);
        it.expert.radii[i] = x;
        hb_shape_bounds(&it.shapes[i], &it.expert.boxes[i].min, &it.expert.boxes[i].max);
    }
    for (overlap_query *q = it.expert.queries; q < it.expert.queries + count;
         q += !is_borderline(&it, *q)) {
        q->at_a = bench_point_on_grid(&random, 0, 512);
        const hb_vec2 apart = bench_point_on_grid(&random, -56, 56);
        q->at_b = (hb_vec2){q->at_a.x + apart.x, q->at_a.y + apart.y};
        q->a = (uint16_t)rng_int(&random, 0, OVERLAP_SHAPES - 1);
        q->b = (uint16_t)rng_int(&random, 0, OVERLAP_SHAPES - 1);
    }
    bench_side sides[] = {{.run = run_overlaps, .context = &it},
                          {.run = EXPERT(circles ? expert_circles : expert_boxes),
                           .context = &it.expert,
                           .must_agree = true}};
    const bench_row row = {circles ? "inline_circles" : "inline_boxes", 0.2, 0.5, (double)count};
    bench_race_fastest(options, report, &row, sides, 2);
    free(it.expert.queries);
}

void bench_overlaps(const bench_options *options, bench_report *report)
{
    race_overlaps(options, report, false);
    race_overlaps(options, report, true);
}
