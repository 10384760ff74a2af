// Swarms against one target and many, still and swept, with bad bullets among them.
#include "golden.h"

#include <math.h>

enum { BULLETS = 3001, TARGETS = 40 };

static void scan(golden *g, hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets,
                 size_t target_count)
{
    hb_hit buffer[300];
    hb_hits hits = {.items = buffer, .capacity = 300};
    do {
        must(g, hb_swarm_test(swarm, bullets, targets, target_count, &hits, &g->error));
        for (size_t i = 0; i < hits.count; i++) {
            mix(g, (uint64_t)buffer[i].bullet << 32 | buffer[i].target);
            mix_float(g, buffer[i].time);
        }
        g->hits += hits.count;
    } while (hits.more);
    mix(g, hits.skipped_bullets);
}

void golden_swarms(golden *g)
{
    static float x[BULLETS], y[BULLETS], previous_x[BULLETS], previous_y[BULLETS];
    static uint16_t shape[BULLETS];
    const float bad[] = {NAN, -INFINITY, HB_MAX_POSITION + 1};
    for (int i = 0; i < BULLETS; i++) {
        const hb_vec2 at = roll_near(g, (hb_vec2){0, 0}, i % 2 ? 400 : 60);
        const hb_vec2 before = roll_near(g, at, i % 97 ? 20 : 900);
        x[i] = i % 700 == 699 ? bad[i % 3] : at.x;
        y[i] = at.y;
        previous_x[i] = before.x;
        previous_y[i] = i % 1100 == 1099 ? bad[i % 3] : before.y;
        shape[i] = (uint16_t)rng_int(&g->dice, 0, 7);
    }
    hb_target targets[TARGETS];
    for (int i = 0; i < TARGETS; i++) {
        targets[i].shape = &g->shapes[(i + 5) % GOLDEN_SHAPES];
        targets[i].at = roll_near(g, (hb_vec2){0, 0}, i ? 400 : 10);
        targets[i].previous = roll_near(g, targets[i].at, 10);
        targets[i].moved = i % 2;
    }

    hb_swarm *swarm;
    must(g, hb_swarm_create(g->shapes, 8, NULL, &swarm, &g->error));
    for (int way = 0; way < 8; way++) {
        const hb_bullets bullets = {.x = x,
                                    .y = y,
                                    .count = BULLETS,
                                    .shape = shape,
                                    .shape_size = sizeof *shape,
                                    .previous_x = way & 1 ? previous_x : NULL,
                                    .previous_y = way & 1 ? previous_y : NULL,
                                    .first_hit_only = way & 2};
        scan(g, swarm, &bullets, targets, way & 4 ? TARGETS : 1);
    }
    hb_swarm_destroy(swarm);
}
