// `bullets`: swarms of a game's size, and of a million, against an expert's own loops.
#include "experts/experts.h"
#include "sprites.h"
#include "support/random.h"

#include <hitbox/swarm.h>

#include <stdlib.h>

enum { ALL_BULLETS = 1000000, BULLET_RADIUS = 4, MOST_FRAMES = 100 };

typedef struct shooter {
    expert_shooter expert;
    hb_shape shapes[EXPERT_TARGETS];
    hb_target targets[EXPERT_TARGETS];
    hb_swarm *swarm;
    hb_hit *hits;
} shooter;

static uint64_t run_swarm(void *context)
{
    const shooter *it = context;
    const size_t count = it->expert.count;
    uint64_t digest = 0;
    for (size_t start = 0; start < count * it->expert.frames; start += count) {
        const hb_bullets bullets = {
            .x = it->expert.x + start, .y = it->expert.y + start, .count = count};
        hb_hits hits = {.items = it->hits, .capacity = ALL_BULLETS};
        do {
            hb_swarm_test(it->swarm, &bullets, it->targets, (size_t)it->expert.target_count, &hits,
                          NULL);
            for (size_t i = 0; i < hits.count; i++)
                digest += bench_pair_digest(it->hits[i].bullet, it->hits[i].target);
        } while (hits.more);
    }
    return digest;
}

static void place_targets(shooter *it, const bench_sprites *sprites, bool with_expert)
{
    rng random = {7};
    for (int i = 0; i < it->expert.target_count; i++) {
        const bench_sprite *sprite = &sprites->all[rng_int(&random, 0, sprites->count - 1)];
        const bool alone = it->expert.target_count == 1;
        const int x = alone ? SCREEN_WIDTH / 2 : rng_int(&random, 0, SCREEN_WIDTH);
        const int y = alone ? SCREEN_HEIGHT / 2 : rng_int(&random, 0, SCREEN_HEIGHT);
        const int radius = (sprite->width + sprite->height) / 4;
        it->shapes[i] = it->expert.circles
                            ? hb_circle(0, 0, (float)radius)
                            : hb_pixels(sprite->mask, -sprite->width / 2, -sprite->height / 2);
        it->targets[i] = (hb_target){.shape = &it->shapes[i], .at = {(float)x, (float)y}};
        if (HAVE_EXPERTS && with_expert)
            it->expert.targets[i] =
                it->expert.circles
                    ? expert_circle_target(it->targets[i].at, (float)(radius + BULLET_RADIUS))
                    : expert_mask_target(&it->expert, sprite->mask, x - sprite->width / 2,
                                         y - sprite->height / 2);
    }
}

static void race_shooter(const bench_options *options, bench_report *report, bench_row row,
                         const expert_shooter *scene)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    shooter it = {.expert = *scene, .hits = bench_allocate(ALL_BULLETS, sizeof(hb_hit))};
    const bool with_expert =
        experts_can_run() && expert_set_bullet(&it.expert, sprites->bullet.mask);
    place_targets(&it, sprites, with_expert);
    const hb_shape bullet =
        scene->circles ? hb_circle(0, 0, BULLET_RADIUS) : hb_pixels(sprites->bullet.mask, 0, 0);
    hb_error error;
    bench_check(hb_swarm_create(&bullet, 1, NULL, &it.swarm, &error), &error);

    bench_side sides[5] = {{.run = run_swarm, .context = &it}};
    bench_run *const for_one[] = {EXPERT(expert_scan_one_target), NULL, NULL, NULL};
    bench_run *const for_many[] = {EXPERT(expert_grid_8), EXPERT(expert_grid_16),
                                   EXPERT(expert_grid_32), EXPERT(expert_rows_and_columns)};
    for (int i = 0; with_expert && i < 4; i++)
        sides[1 + i] = (bench_side){.run = (scene->target_count == 1 ? for_one : for_many)[i],
                                    .context = &it.expert,
                                    .must_agree = true};
    row.items = (double)scene->frames;
    bench_race_fastest(options, report, &row, sides, 5);

    for (int i = 0; i < scene->target_count; i++)
        free(it.expert.targets[i].strips);
    hb_swarm_destroy(it.swarm);
    free(it.hits);
}

void bench_bullets(const bench_options *options, bench_report *report)
{
    static const struct {
        bench_row row;
        bool circles;
        int targets;
        size_t bullets;
    } races[] = {
        {{"masks_2000_at_1", .must_reach = 0.8, .aim = 1}, false, 1, 2000},
        {{"circles_2000_at_1", .must_reach = 0.8, .aim = 1}, true, 1, 2000},
        {{"masks_2000_at_64", .must_reach = 0.8, .aim = 1.5}, false, 64, 2000},
        {{"circles_2000_at_64", .must_reach = 0.8, .aim = 1.5}, true, 64, 2000},
        {{"masks_1000000_at_64", .must_reach = 1, .aim = 2}, false, 64, ALL_BULLETS},
        {{"circles_1000000_at_64", .must_reach = 1, .aim = 2}, true, 64, ALL_BULLETS},
    };
    float *x = bench_allocate(ALL_BULLETS + 32, sizeof *x),
          *y = bench_allocate(ALL_BULLETS + 32, sizeof *y);
    rng random = {1};
    for (size_t i = 0; i < ALL_BULLETS; i++) {
        x[i] = bench_on_grid(&random, 0, SCREEN_WIDTH - 1);
        y[i] = bench_on_grid(&random, 0, SCREEN_HEIGHT - 1);
    }
    // Each frame has other bullets, so that the CPU cannot learn their branches.
    for (size_t i = 0; i < sizeof races / sizeof *races; i++) {
        const size_t count = races[i].bullets;
        const expert_shooter scene = {x,
                                      y,
                                      count,
                                      count == ALL_BULLETS ? 1 : MOST_FRAMES,
                                      races[i].circles,
                                      .target_count = races[i].targets};
        race_shooter(options, report, races[i].row, &scene);
    }
    free(x);
    free(y);
}
