// `swarm1` and `swarm64`: a million mask bullets on one screen, against mask targets.
#include "sprites.h"
#include "support/heap.h"
#include "support/random.h"

#include <hitbox/swarm.h>

#if HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, MOST_TARGETS = 64 };

typedef struct placed_sprite {
    const bench_sprite *sprite;
    int x, y;
    uint32_t number;
} placed_sprite;

typedef struct scene {
    size_t count, target_count;
    float *x, *y;
    const bench_sprite *bullet;
    placed_sprite placed[MOST_TARGETS];
    hb_shape shapes[MOST_TARGETS];
    hb_target targets[MOST_TARGETS];
    hb_swarm *swarm;
    hb_hits hits;
    counting_heap heap;
    void *hash;
} scene;

static uint64_t run_swarm(void *context)
{
    scene *s = context;
    const hb_bullets bullets = {.x = s->x, .y = s->y, .count = s->count};
    uint64_t digest = 0;
    do {
        hb_swarm_test(s->swarm, &bullets, s->targets, s->target_count, &s->hits, NULL);
        for (size_t i = 0; i < s->hits.count; i++)
            digest += bench_pair_digest(s->hits.items[i].bullet, s->hits.items[i].target);
    } while (s->hits.more);
    return digest;
}

// What a game writes by hand: boxes first, then pixels. Positions here are never negative.
static uint64_t run_loop(void *context)
{
    const scene *s = context;
    const pygame_routines pygame = *pygame_load();
    const placed_sprite target = s->placed[0];
    const float left = (float)(target.x - s->bullet->width);
    const float top = (float)(target.y - s->bullet->height);
    const float right = (float)(target.x + target.sprite->width);
    const float bottom = (float)(target.y + target.sprite->height);
    uint64_t digest = 0;
    for (size_t i = 0; i < s->count; i++)
        if (s->x[i] > left && s->x[i] < right && s->y[i] > top && s->y[i] < bottom &&
            pygame.overlap(target.sprite->pygame, s->bullet->pygame, (int)s->x[i] - target.x,
                           (int)s->y[i] - target.y))
            digest += bench_pair_digest(i, 0);
    return digest;
}

// The floor: only reading the positions, with the widest vectors that the CPU has.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__)
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static uint32_t
xor_all(const float *x, const float *y, size_t count)
{
    typedef uint32_t __attribute__((may_alias)) float_bits;
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum ^= ((const float_bits *)x)[i] ^ ((const float_bits *)y)[i];
    return sum;
}

static uint64_t run_read(void *context)
{
    const scene *s = context;
    return xor_all(s->x, s->y, s->count);
}

#if HAVE_CHIPMUNK
typedef struct hash_query {
    const scene *scene;
    const pygame_routines *pygame;
    size_t bullet;
    uint64_t digest;
} hash_query;

static cpBB box_of_target(void *object)
{
    const placed_sprite *target = object;
    return cpBBNew(target->x, target->y, target->x + target->sprite->width,
                   target->y + target->sprite->height);
}

static cpCollisionID meet_target(void *object, void *other, cpCollisionID id, void *data)
{
    (void)data;
    hash_query *query = object;
    const scene *s = query->scene;
    const placed_sprite *target = other;
    if (query->pygame->overlap(target->sprite->pygame, s->bullet->pygame,
                               (int)s->x[query->bullet] - target->x,
                               (int)s->y[query->bullet] - target->y))
        query->digest += bench_pair_digest(query->bullet, target->number);
    return id;
}

static uint64_t run_chipmunk(void *context)
{
    const scene *s = context;
    hash_query query = {s, pygame_load(), 0, 0};
    for (; query.bullet < s->count; query.bullet++) {
        const int x = (int)s->x[query.bullet], y = (int)s->y[query.bullet];
        cpSpatialIndexQuery(s->hash, &query,
                            cpBBNew(x, y, x + s->bullet->width, y + s->bullet->height), meet_target,
                            NULL);
    }
    return query.digest;
}

static void fill_hash(scene *s, double cell_size)
{
    if (s->hash)
        cpSpatialIndexFree(s->hash);
    s->hash = cpSpaceHashNew(cell_size, 10007, box_of_target, NULL);
    for (uint32_t i = 0; i < s->target_count; i++)
        cpSpatialIndexInsert(s->hash, &s->placed[i], i);
}

// Gives the peer the cell size that suits it best.
static double tune_hash(const bench_options *options, scene *s)
{
    bench_side best = {0};
    int best_size = 0;
    for (int size = 16; size <= 256; size *= 2) {
        scene tenth = *s;
        fill_hash(s, size);
        tenth.hash = s->hash;
        tenth.count /= 10;
        bench_side side = {.run = run_chipmunk, .context = &tenth};
        bench_time(options, &side, 1, 0);
        if (!best_size || side.seconds < best.seconds) {
            best = side;
            best_size = size;
        }
    }
    fill_hash(s, best_size);
    return best_size;
}
#endif

static void use_bullet_shape(scene *s, hb_shape shape)
{
    hb_swarm_destroy(s->swarm);
    hb_error error;
    const hb_swarm_options options = {.allocator = heap_allocator(&s->heap)};
    if (hb_swarm_create(&shape, 1, &options, &s->swarm, &error))
        bench_fail("%s", error.message);
}

static scene *make_scene(const bench_options *options, size_t target_count)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    scene *s = bench_allocate(1, sizeof *s);
    s->count = options->smoke ? 50000 : 1000000;
    s->target_count = target_count;
    s->bullet = &sprites->bullet;
    s->x = bench_allocate(s->count, sizeof(float));
    s->y = bench_allocate(s->count, sizeof(float));
    s->hits = (hb_hits){.items = bench_allocate(s->count, sizeof(hb_hit)), .capacity = s->count};

    rng random = {1};
    for (size_t i = 0; i < s->count; i++) {
        s->x[i] = rng_float(&random, 0, WIDTH);
        s->y[i] = rng_float(&random, 0, HEIGHT);
    }
    for (uint32_t i = 0; i < target_count; i++) {
        const bench_sprite *sprite = &sprites->all[rng_int(&random, 0, sprites->count - 1)];
        const int x =
            (target_count > 1 ? rng_int(&random, 0, WIDTH) : WIDTH / 2) - sprite->width / 2;
        const int y =
            (target_count > 1 ? rng_int(&random, 0, HEIGHT) : HEIGHT / 2) - sprite->height / 2;
        s->placed[i] = (placed_sprite){sprite, x, y, i};
        s->shapes[i] = hb_pixels(sprite->mask, 0, 0);
        s->targets[i] = (hb_target){.shape = &s->shapes[i], .at = {(float)x, (float)y}};
    }
    use_bullet_shape(s, hb_pixels(s->bullet->mask, 0, 0));
    return s;
}

static double time_swarm(const bench_options *options, scene *s)
{
    bench_side side = {.run = run_swarm, .context = s};
    bench_time(options, &side, 1, 0.3);
    return side.seconds;
}

static void report_growth_and_shapes(const bench_options *options, bench_report *report, scene *s)
{
    const size_t calls = s->heap.calls;
    bench_figure(report, "hits", (double)s->hits.count);
    scene tenth = *s;
    tenth.count /= 10;
    bench_side sizes[] = {{.run = run_swarm, .context = s}, {.run = run_swarm, .context = &tenth}};
    bench_time(options, sizes, 2, 1);
    bench_figure_at_most(report, "time_for_ten_times_the_bullets",
                         sizes[0].seconds / sizes[1].seconds, 12);
    bench_figure_at_most(report, "allocations_once_warm", (double)(s->heap.calls - calls), 0);
    bench_figure(report, "swarm_bytes", (double)s->heap.live);

    const struct {
        const char *figure;
        hb_shape shape;
    } others[] = {{"circle_bullets_ms", hb_circle(4, 4, 4)},
                  {"box_bullets_ms", hb_box(0, 0, 8, 8)},
                  {"point_bullets_ms", hb_point(8, 4)}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        use_bullet_shape(s, others[i].shape);
        bench_figure(report, others[i].figure, time_swarm(options, s) * 1e3);
    }
}

static void free_scene(scene *s)
{
#if HAVE_CHIPMUNK
    cpSpatialIndexFree(s->hash);
#endif
    hb_swarm_destroy(s->swarm);
    free(s->hits.items);
    free(s->x);
    free(s->y);
    free(s);
}

void bench_swarm1(const bench_options *options, bench_report *report)
{
    scene *s = make_scene(options, 1);
    bench_side sides[] = {
        {.name = "ours", .run = run_swarm, .context = s},
        {"loop", pygame_load() ? run_loop : NULL, s, true, .must_reach = 25, .aim = 50},
        {"read", run_read, s, false, .must_reach = 0.5, .aim = 0.9},
    };
    bench_race(options, report, sides, 3, (double)s->count, 3);
    report_growth_and_shapes(options, report, s);
    free_scene(s);
}

void bench_swarm64(const bench_options *options, bench_report *report)
{
    scene *s = make_scene(options, MOST_TARGETS);
    bench_side sides[] = {
        {.name = "ours", .run = run_swarm, .context = s},
        {"chipmunk", NULL, s, true, .must_reach = 12, .aim = 40},
    };
#if HAVE_CHIPMUNK
    if (pygame_load()) {
        bench_figure(report, "chipmunk_cell_px", tune_hash(options, s));
        sides[1].run = run_chipmunk;
    }
#endif
    bench_race(options, report, sides, 2, (double)s->count, 3);
    report_growth_and_shapes(options, report, s);
    free_scene(s);
}
