// `sweeps`: circle casts, which are in casts.c, and swept mask bullets.
#include "sweeps.h"

#include "sprites.h"

#include <hitbox/swarm.h>
#include <hitbox/sweep.h>

#include <math.h>
#include <stdlib.h>

enum { SHOTS = 1 << 16, PATH_PX = 200, MOST_SHIPS = 64 };

static float on_grid(float pixels)
{
    return floorf(pixels * HB_GRID) / HB_GRID;
}

void path_through(rng *random, hb_vec2 point, hb_vec2 *from, hb_vec2 *to)
{
    const float angle = rng_float(random, 0, 6.2831853F), before = rng_float(random, 0, PATH_PX);
    const hb_vec2 way = {cosf(angle), sinf(angle)};
    *from = (hb_vec2){on_grid(point.x - way.x * before), on_grid(point.y - way.y * before)};
    *to = (hb_vec2){on_grid(from->x + way.x * PATH_PX), on_grid(from->y + way.y * PATH_PX)};
}

// The bullet's top-left, from the ship's.
typedef struct shot {
    int ship, x0, y0, x1, y1;
} shot;

typedef struct shot_scene {
    const bench_sprite *ships[MOST_SHIPS], *bullet;
    hb_pair *pairs[MOST_SHIPS];
    shot *shots;
    size_t count;
} shot_scene;

static uint64_t run_shots(void *context)
{
    const shot_scene *s = context;
    uint64_t hits = 0;
    for (const shot *it = s->shots; it < s->shots + s->count; it++) {
        float time;
        hits += hb_pair_sweep(s->pairs[it->ship], it->x0, it->y0, it->x1, it->y1, &time);
    }
    return hits;
}

// One test for each pixel along the longer axis, up to the first hit.
static bool step_with_pygame(const shot_scene *s, const pygame_routines *pygame, const shot *it)
{
    const int dx = it->x1 - it->x0, dy = it->y1 - it->y0;
    const int steps = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    const int step_x = dx * 65536 / steps, step_y = dy * 65536 / steps;
    const pygame_mask *ship = s->ships[it->ship]->pygame, *bullet = s->bullet->pygame;
    for (int i = 0, x = 32768, y = 32768; i <= steps; i++, x += step_x, y += step_y)
        if (pygame->overlap(ship, bullet, it->x0 + (x >> 16), it->y0 + (y >> 16)))
            return true;
    return false;
}

static uint64_t run_steps(void *context)
{
    const shot_scene *s = context;
    const pygame_routines *pygame = pygame_load();
    uint64_t hits = 0;
    for (const shot *it = s->shots; it < s->shots + s->count; it++)
        hits += step_with_pygame(s, pygame, it);
    return hits;
}

// Stepping passes over hits that fall between whole pixels, so the sides cannot agree on all. But
// whatever it finds, a sweep must.
static void check_shots(const shot_scene *s, bench_report *report)
{
    double missed = 0;
    for (const shot *it = s->shots; it < s->shots + s->count; it++) {
        const bool ours = hb_pair_sweep(s->pairs[it->ship], it->x0, it->y0, it->x1, it->y1, NULL);
        const bool stepped = step_with_pygame(s, pygame_load(), it);
        if (stepped && !ours)
            bench_fail("pygame found a hit that the sweep did not");
        missed += ours && !stepped;
    }
    bench_figure(report, "hits_that_stepping_misses_percent",
                 100 * missed / (double)run_shots((void *)s));
}

static shot shot_through(rng *random, int ship, hb_vec2 point)
{
    hb_vec2 from, to;
    path_through(random, point, &from, &to);
    return (shot){ship, (int)from.x, (int)from.y, (int)to.x, (int)to.y};
}

// A screenful of bullets and one ship. Most paths go nowhere near it.
typedef struct field_scene {
    shot_scene shots;
    hb_shape ship;
    hb_swarm *swarm;
    float x[SHOTS], y[SHOTS], previous_x[SHOTS], previous_y[SHOTS];
    hb_hit hits[SHOTS];
} field_scene;

static uint64_t run_field(void *context)
{
    field_scene *s = context;
    const hb_bullets bullets = {.x = s->x,
                                .y = s->y,
                                .count = s->shots.count,
                                .previous_x = s->previous_x,
                                .previous_y = s->previous_y};
    hb_hits hits = {.items = s->hits, .capacity = SHOTS};
    if (hb_swarm_test(s->swarm, &bullets, &(hb_target){.shape = &s->ship}, 1, &hits, NULL))
        bench_fail("the bullets were refused");
    return hits.count;
}

// The peer steps only the paths whose box meets the ship's.
static uint64_t run_field_steps(void *context)
{
    const shot_scene *s = context;
    const pygame_routines *pygame = pygame_load();
    const bench_sprite *ship = s->ships[s->shots->ship];
    uint64_t hits = 0;
    for (const shot *it = s->shots; it < s->shots + s->count; it++)
        if (((it->x0 < ship->width) | (it->x1 < ship->width)) &
            ((it->y0 < ship->height) | (it->y1 < ship->height)) &
            ((it->x0 > -s->bullet->width) | (it->x1 > -s->bullet->width)) &
            ((it->y0 > -s->bullet->height) | (it->y1 > -s->bullet->height)))
            hits += step_with_pygame(s, pygame, it);
    return hits;
}

static void race_field(const bench_options *options, bench_report *report, const shot_scene *shots)
{
    field_scene *s = bench_allocate(1, sizeof *s);
    const hb_shape bullet = hb_pixels(shots->bullet->mask, 0, 0);
    s->shots = *shots;
    s->ship = hb_pixels(shots->ships[MOST_SHIPS / 2]->mask, 0, 0);
    if (hb_swarm_create(&bullet, 1, NULL, &s->swarm, NULL))
        bench_fail("no memory");
    rng random = {5};
    for (size_t i = 0; i < shots->count; i++) {
        const float x = rng_float(&random, -960, 960), y = rng_float(&random, -540, 540);
        const shot it = shots->shots[i] = shot_through(&random, MOST_SHIPS / 2, (hb_vec2){x, y});
        s->previous_x[i] = (float)it.x0;
        s->previous_y[i] = (float)it.y0;
        s->x[i] = (float)it.x1;
        s->y[i] = (float)it.y1;
    }
    if (run_field(s) != run_shots(&s->shots))
        bench_fail("the swarm and the pair table found different hits");
    bench_side sides[] = {
        {.name = "ours_bullets", .run = run_field, .context = s},
        {"pygame_culled", pygame_load() ? run_field_steps : NULL, &s->shots, false,
         .must_reach = 10},
    };
    bench_race(options, report, sides, 2, (double)shots->count, 3);
    hb_swarm_destroy(s->swarm);
    free(s);
}

// The worst case: every path crosses its ship's box, so no broad phase can drop one.
static void race_shots(const bench_options *options, bench_report *report)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    shot_scene s = {.bullet = &sprites->bullet, .count = options->smoke ? SHOTS / 16 : SHOTS};
    s.shots = bench_allocate(s.count, sizeof *s.shots);
    for (int i = 0; i < MOST_SHIPS; i++) {
        hb_error error;
        s.ships[i] = &sprites->all[i * sprites->count / MOST_SHIPS];
        if (hb_pair_create(s.ships[i]->mask, s.bullet->mask, &s.pairs[i], &error))
            bench_fail("%s", error.message);
    }
    rng random = {3};
    for (size_t i = 0; i < s.count; i++) {
        const int ship = rng_int(&random, 0, MOST_SHIPS - 1);
        const int x = rng_int(&random, 1 - s.bullet->width, s.ships[ship]->width - 1);
        const int y = rng_int(&random, 1 - s.bullet->height, s.ships[ship]->height - 1);
        s.shots[i] = shot_through(&random, ship, (hb_vec2){(float)x, (float)y});
    }

    bench_side sides[] = {
        {.name = "ours_aimed", .run = run_shots, .context = &s},
        {"pygame", pygame_load() ? run_steps : NULL, &s, false, .must_reach = 10},
    };
    bench_race(options, report, sides, 2, (double)s.count, 3);
    if (pygame_load())
        check_shots(&s, report);
    race_field(options, report, &s);
    for (int i = 0; i < MOST_SHIPS; i++)
        hb_pair_destroy(s.pairs[i]);
    free(s.shots);
}

void bench_sweeps(const bench_options *options, bench_report *report)
{
    race_casts(options, report);
    race_shots(options, report);
}
