// The circle casts of `sweeps`: against one shape, and through a level.
#include "sweeps.h"

#include <hitbox/tiles.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#if HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

// More than a branch predictor can learn by heart.
enum { CASTS = 1 << 17 };
enum { TARGETS = 256, TARGET_TYPES = 4, RADII = 4, LEVEL_SHAPES = 1024, LEVEL_PX = 3072 };

typedef struct cast {
    hb_vec2 from, to;
    uint16_t target, radius;
} cast;

typedef struct cast_scene {
    hb_shape circles[RADII], targets[TARGETS];
    hb_map *level;
    cast *casts;
    size_t count;
#if HAVE_CHIPMUNK
    cpBody *body;
    cpSpace *space;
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
static cpShape *make_peer(cpBody *body, const hb_shape *shape, hb_vec2 at)
{
    cpVect points[HB_MAX_VERTICES] = {{0, 0}};
    for (int i = 0; i < shape->count; i++)
        points[i] = cpv(at.x + shape->points[i].x, at.y + shape->points[i].y);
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

static uint64_t run_level(void *context)
{
    const cast_scene *s = context;
    uint64_t hits = 0;
    hb_map_hit hit;
    for (const cast *c = s->casts; c < s->casts + s->count; c++)
        hits += hb_map_sweep(s->level, &s->circles[c->radius], c->from, c->to, 0, &hit);
    return hits;
}

#if HAVE_CHIPMUNK
// Chipmunk greets its first space on standard output, where the results go.
static cpSpace *quiet_space(void)
{
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    close(nowhere);
    return space;
}

static bool cast_in_space(const cast_scene *s, const cast *c, cpSegmentQueryInfo *info)
{
    return cpSpaceSegmentQueryFirst(s->space, cpv(c->from.x, c->from.y), cpv(c->to.x, c->to.y),
                                    s->circles[c->radius].radius, CP_SHAPE_FILTER_ALL, info);
}

static uint64_t run_space(void *context)
{
    const cast_scene *s = context;
    uint64_t hits = 0;
    cpSegmentQueryInfo info;
    for (const cast *c = s->casts; c < s->casts + s->count; c++)
        hits += cast_in_space(s, c, &info);
    return hits;
}

// Chipmunk's tree takes no account of the radius, so it passes over some first hits, which only
// saves it work. But what it finds, we must find no later, save for the odd tangent.
static void check_level(const cast_scene *s, bench_report *report)
{
    size_t hits = 0, missed = 0, disputed = 0;
    for (const cast *c = s->casts; c < s->casts + s->count; c++) {
        hb_map_hit hit = {.impact.time = 2};
        cpSegmentQueryInfo info;
        hits += hb_map_sweep(s->level, &s->circles[c->radius], c->from, c->to, 0, &hit);
        const double theirs = cast_in_space(s, c, &info) ? info.alpha : 2;
        missed += hit.impact.time < theirs - 1e-4;
        disputed += hit.impact.time > theirs + 1e-4;
    }
    if (disputed > s->count / 10000)
        bench_fail("chipmunk found %zu hits before ours", disputed);
    bench_figure(report, "level_hits_that_chipmunk_misses_percent",
                 100 * (double)missed / (double)hits);
}
#endif

// The targets, strewn over a square level, and casts from anywhere clear of them.
static void race_level(const bench_options *options, bench_report *report, cast_scene *s)
{
    static hb_map_object objects[LEVEL_SHAPES];
    rng random = {4};
    for (int i = 0; i < LEVEL_SHAPES; i++) {
        objects[i].part = (hb_part){"solid", s->targets[i % TARGETS]};
        objects[i].at.x = (float)rng_int(&random, 0, LEVEL_PX);
        objects[i].at.y = (float)rng_int(&random, 0, LEVEL_PX);
    }
    const hb_map_desc desc = {16, 16, .objects = objects, .object_count = LEVEL_SHAPES};
    if (hb_map_create(&desc, NULL, &s->level, NULL))
        bench_fail("no memory");
    s->count /= 4;
    for (cast *c = s->casts; c < s->casts + s->count;) {
        const float x = rng_float(&random, 0, LEVEL_PX), y = rng_float(&random, 0, LEVEL_PX);
        path_through(&random, (hb_vec2){x, y}, &c->from, &c->to);
        c += !hb_map_overlap(s->level, &s->circles[c->radius], c->from, 0, NULL, 0);
    }

    bench_side sides[] = {
        {.name = "ours_level", .run = run_level, .context = s},
        {"chipmunk_level", NULL, s, false, .must_reach = 2},
    };
#if HAVE_CHIPMUNK
    static cpShape *peers[LEVEL_SHAPES];
    s->space = quiet_space();
    for (int i = 0; i < LEVEL_SHAPES; i++)
        peers[i] = cpSpaceAddShape(s->space, make_peer(cpSpaceGetStaticBody(s->space),
                                                       &objects[i].part.shape, objects[i].at));
    check_level(s, report);
    sides[1].run = run_space;
#endif
    bench_race(options, report, sides, 2, (double)s->count, 3);
#if HAVE_CHIPMUNK
    cpSpaceFree(s->space);
    for (int i = 0; i < LEVEL_SHAPES; i++)
        cpShapeFree(peers[i]);
#endif
    hb_map_destroy(s->level);
}

void race_casts(const bench_options *options, bench_report *report)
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
        s->peers[i] = make_peer(s->body, &s->targets[i], (hb_vec2){0, 0});
        cpShapeCacheBB(s->peers[i]);
    }
    drop_disputed_casts(s, report);
    sides[1].run = run_chipmunk;
#endif
    bench_race(options, report, sides, 2, (double)s->count, 3);
#if HAVE_CHIPMUNK
    for (int i = 0; i < TARGETS; i++)
        cpShapeFree(s->peers[i]);
    cpBodyFree(s->body);
#endif
    race_level(options, report, s);
    free(s->casts);
    free(s);
}
