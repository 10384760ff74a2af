// `sweeps`: circle casts against single shapes, and mask bullets swept past sprites.
#include "sprites.h"
#include "support/random.h"

#include <hitbox/sweep.h>

#include <math.h>
#include <stdlib.h>

#if HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

// More than a branch predictor can learn by heart.
enum { CASTS = 1 << 17, SHOTS = 1 << 16 };
enum { TARGETS = 256, TARGET_TYPES = 4, RADII = 4, PATH_PX = 200, MOST_SHIPS = 64 };

// Random, but with both ends on the grid, which the peer does not round to.
static float on_grid(float pixels)
{
    return floorf(pixels * HB_GRID) / HB_GRID;
}

// A path of PATH_PX, at any angle, that goes through a point.
static void path_through(rng *random, hb_vec2 point, hb_vec2 *from, hb_vec2 *to)
{
    const float angle = rng_float(random, 0, 6.2831853F), before = rng_float(random, 0, PATH_PX);
    const hb_vec2 way = {cosf(angle), sinf(angle)};
    *from = (hb_vec2){on_grid(point.x - way.x * before), on_grid(point.y - way.y * before)};
    *to = (hb_vec2){on_grid(from->x + way.x * PATH_PX), on_grid(from->y + way.y * PATH_PX)};
}

typedef struct cast {
    hb_vec2 from, to;
    uint16_t target, radius;
} cast;

typedef struct cast_scene {
    hb_shape circles[RADII], targets[TARGETS];
    cast *casts;
    size_t count;
#if HAVE_CHIPMUNK
    cpBody *body;
    cpShape *peers[TARGETS];
#endif
} cast_scene;

// Circles, boxes, capsules and hexagons in turn, 16 to 64 px across.
static hb_shape make_target(rng *random, int number)
{
    const float x = (float)rng_int(random, 8, 32), y = (float)rng_int(random, 8, 32);
    switch (number % TARGET_TYPES) {
    case 0:
        return hb_circle(0, 0, x);
    case 1:
        return hb_box(-x, -y, x, y);
    case 2:
        return hb_capsule(-x / 2, -y / 2, x / 2, y / 2, (x + y) / 4);
    default:
        return hb_polygon(
            (hb_vec2[]){{-x, 0}, {-x / 2, -y}, {x / 2, -y}, {x, 0}, {x / 2, y}, {-x / 2, y}}, 6);
    }
}

static bool cast_ours(const cast_scene *s, const cast *c, hb_impact *impact)
{
    const hb_vec2 zero = {0, 0};
    return hb_sweep(&s->circles[c->radius], c->from, c->to, &s->targets[c->target], zero, zero,
                    impact);
}

// Both sides work out the time, the point and the normal.
static uint64_t run_casts(void *context)
{
    const cast_scene *s = context;
    uint64_t digest = 0;
    for (uint64_t i = 0; i < s->count; i++) {
        hb_impact impact;
        digest += i * cast_ours(s, &s->casts[i], &impact);
    }
    return digest;
}

#if HAVE_CHIPMUNK
static cpShape *make_peer(cpBody *body, const hb_shape *shape)
{
    cpVect points[HB_MAX_VERTICES] = {{0, 0}};
    for (int i = 0; i < shape->count; i++)
        points[i] = cpv(shape->points[i].x, shape->points[i].y);
    switch (shape->type) {
    case HB_SHAPE_CIRCLE:
        return cpCircleShapeNew(body, shape->radius, points[0]);
    case HB_SHAPE_BOX:
        return cpBoxShapeNew2(body, cpBBNew(points[0].x, points[0].y, points[1].x, points[1].y), 0);
    case HB_SHAPE_CAPSULE:
        return cpSegmentShapeNew(body, points[0], points[1], shape->radius);
    default:
        return cpPolyShapeNew(body, shape->count, points, cpTransformIdentity, 0);
    }
}

static bool cast_chipmunk(const cast_scene *s, const cast *c)
{
    cpSegmentQueryInfo info;
    return cpShapeSegmentQuery(s->peers[c->target], cpv(c->from.x, c->from.y),
                               cpv(c->to.x, c->to.y), s->circles[c->radius].radius, &info);
}

static uint64_t run_chipmunk(void *context)
{
    const cast_scene *s = context;
    uint64_t digest = 0;
    for (uint64_t i = 0; i < s->count; i++)
        digest += i * cast_chipmunk(s, &s->casts[i]);
    return digest;
}

// Chipmunk passes over the odd hit on a capsule. Those casts are left out, and counted.
static void drop_disputed_casts(cast_scene *s, bench_report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++)
        if (!cast_ours(s, &s->casts[i], NULL) || cast_chipmunk(s, &s->casts[i]))
            s->casts[kept++] = s->casts[i];
    if (s->count - kept > s->count / 1000)
        bench_fail("ours and chipmunk differ on %zu casts", s->count - kept);
    bench_figure(report, "hits_that_chipmunk_misses", (double)(s->count - kept));
    s->count = kept;
}
#endif

// Each passes within 64 px of its target's middle on both axes, and about half hit. None starts in
// contact, and none only touches, which Chipmunk counts as a hit.
static void aim_casts(cast_scene *s)
{
    rng random = {2};
    for (size_t i = 0; i < s->count;) {
        cast *c = &s->casts[i];
        const float x = rng_float(&random, -64, 64), y = rng_float(&random, -64, 64);
        c->target = (uint16_t)rng_int(&random, 0, TARGETS - 1);
        c->radius = (uint16_t)rng_int(&random, 0, RADII - 1);
        path_through(&random, (hb_vec2){x, y}, &c->from, &c->to);
        const hb_shape *target = &s->targets[c->target];
        const hb_shape wider = hb_circle(0, 0, s->circles[c->radius].radius + 1.0F / HB_GRID);
        const hb_vec2 zero = {0, 0};
        i += !hb_overlap(&wider, c->from, target, zero) &&
             hb_sweep(&wider, c->from, c->to, target, zero, zero, NULL) == cast_ours(s, c, NULL);
    }
}

static void race_casts(const bench_options *options, bench_report *report)
{
    cast_scene *s = bench_allocate(1, sizeof *s);
    s->count = options->smoke ? CASTS / 16 : CASTS;
    s->casts = bench_allocate(s->count, sizeof *s->casts);
    rng random = {1};
    for (int i = 0; i < RADII; i++)
        s->circles[i] = hb_circle(0, 0, (float)(2 + 2 * i));
    for (int i = 0; i < TARGETS; i++)
        s->targets[i] = make_target(&random, i);
    aim_casts(s);

    bench_side sides[] = {
        {.name = "ours", .run = run_casts, .context = s},
        {"chipmunk", NULL, s, true, .must_reach = 2},
    };
#if HAVE_CHIPMUNK
    s->body = cpBodyNewStatic();
    for (int i = 0; i < TARGETS; i++) {
        s->peers[i] = make_peer(s->body, &s->targets[i]);
        cpShapeCacheBB(s->peers[i]);
    }
    drop_disputed_casts(s, report);
    sides[1].run = run_chipmunk;
#endif
    bench_race(options, report, sides, 2, (double)s->count, 1);
#if HAVE_CHIPMUNK
    for (int i = 0; i < TARGETS; i++)
        cpShapeFree(s->peers[i]);
    cpBodyFree(s->body);
#endif
    free(s->casts);
    free(s);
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

// Each path crosses its ship's box: the ones that a broad phase would leave.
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
        hb_vec2 from, to;
        path_through(&random, (hb_vec2){(float)x, (float)y}, &from, &to);
        s.shots[i] = (shot){ship, (int)from.x, (int)from.y, (int)to.x, (int)to.y};
    }

    bench_side sides[] = {
        {.name = "ours_masks", .run = run_shots, .context = &s},
        {"pygame", pygame_load() ? run_steps : NULL, &s, false, .must_reach = 10},
    };
    bench_race(options, report, sides, 2, (double)s.count, 1);
    if (pygame_load())
        check_shots(&s, report);
    for (int i = 0; i < MOST_SHIPS; i++)
        hb_pair_destroy(s.pairs[i]);
    free(s.shots);
}

void bench_sweeps(const bench_options *options, bench_report *report)
{
    race_casts(options, report);
    race_shots(options, report);
}
