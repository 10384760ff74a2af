// `masks` and `pairs`: random pairs of sprites whose boxes overlap.
#include "sprites.h"
#include "support/heap.h"
#include "support/random.h"

#include <hitbox/pair.h>

#include <stdlib.h>

// More than a branch predictor can learn by heart.
enum { QUERIES = 1 << 18 };
enum { MOST_PAIRED = 128 };

typedef struct query {
    uint16_t a, b;
    int16_t dx, dy;
} query;

typedef struct scene {
    const bench_sprite *sprites;
    size_t sprite_count;
    query *queries;
    hb_pair *(*pairs)[MOST_PAIRED]; // For sprites a and b, at [a][b].
} scene;

// Each side sums the numbers of the queries that hit, so agreeing is more than having one count.
static uint64_t run_masks(void *context)
{
    const scene s = *(const scene *)context;
    uint64_t digest = 0;
    for (uint64_t i = 0; i < QUERIES; i++) {
        const query q = s.queries[i];
        digest += i * hb_mask_overlap(s.sprites[q.a].mask, s.sprites[q.b].mask, q.dx, q.dy);
    }
    return digest;
}

static uint64_t run_pairs(void *context)
{
    const scene s = *(const scene *)context;
    uint64_t digest = 0;
    for (uint64_t i = 0; i < QUERIES; i++) {
        const query q = s.queries[i];
        digest += i * hb_pair_overlap(s.pairs[q.a][q.b], q.dx, q.dy);
    }
    return digest;
}

static uint64_t run_pygame(void *context)
{
    const scene s = *(const scene *)context;
    const pygame_routines pygame = *pygame_load();
    uint64_t digest = 0;
    for (uint64_t i = 0; i < QUERIES; i++) {
        const query q = s.queries[i];
        digest +=
            i * (pygame.overlap(s.sprites[q.a].pygame, s.sprites[q.b].pygame, q.dx, q.dy) != 0);
    }
    return digest;
}

static uint64_t run_boxes(void *context)
{
    const scene s = *(const scene *)context;
    uint64_t digest = 0;
    for (uint64_t i = 0; i < QUERIES; i++) {
        const query q = s.queries[i];
        const bench_sprite *a = &s.sprites[q.a], *b = &s.sprites[q.b];
        digest += i * (q.dx < a->width && q.dx + b->width > 0 && q.dy < a->height &&
                       q.dy + b->height > 0);
    }
    return digest;
}

static scene make_scene(const bench_sprite *sprites, int count)
{
    const scene made = {sprites, (size_t)count, bench_allocate(QUERIES, sizeof(query)), NULL};
    rng random = {1};
    for (size_t i = 0; i < QUERIES; i++) {
        query *q = &made.queries[i];
        q->a = (uint16_t)rng_int(&random, 0, count - 1);
        q->b = (uint16_t)rng_int(&random, 0, count - 1);
        q->dx = (int16_t)rng_int(&random, 1 - sprites[q->b].width, sprites[q->a].width - 1);
        q->dy = (int16_t)rng_int(&random, 1 - sprites[q->b].height, sprites[q->a].height - 1);
    }
    return made;
}

// The most that any full mask from 64x64 to 256x64 takes.
static double worst_bits_a_pixel(void)
{
    uint8_t bits[256 / 8 * 64];
    for (size_t i = 0; i < sizeof bits; i++)
        bits[i] = 0xff;
    double worst = 0;
    for (int width = 64; width <= 256; width++) {
        counting_heap heap = {0};
        const hb_mask_options options = {.allocator = heap_allocator(&heap)};
        hb_mask *mask;
        if (hb_mask_from_bits(bits, width, 64, &options, &mask, NULL))
            bench_fail("no memory");
        const double used = (double)heap.live * 8 / (width * 64);
        worst = used > worst ? used : worst;
        hb_mask_destroy(mask);
    }
    return worst;
}

void bench_masks(const bench_options *options, bench_report *report)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    scene s = make_scene(sprites->all, sprites->count < UINT16_MAX ? sprites->count : UINT16_MAX);
    bench_side sides[] = {
        {.name = "ours", .run = run_masks, .context = &s},
        {"pygame", pygame_load() ? run_pygame : NULL, &s, true, .must_reach = 1.5, .aim = 3},
    };
    bench_race(options, report, sides, 2, QUERIES, 3);
    bench_figure(report, "sprites", (double)s.sprite_count);
    bench_figure_at_most(report, "worst_mask_bits_a_pixel", worst_bits_a_pixel(), 2);
    free(s.queries);
}

static void build_pairs(scene *s)
{
    s->pairs = bench_allocate(s->sprite_count, sizeof *s->pairs);
    for (size_t i = 0; i < s->sprite_count * s->sprite_count; i++) {
        hb_error error;
        if (hb_pair_create(s->sprites[i / s->sprite_count].mask,
                           s->sprites[i % s->sprite_count].mask,
                           &s->pairs[i / s->sprite_count][i % s->sprite_count], &error))
            bench_fail("%s", error.message);
    }
}

static void free_scene(scene *s)
{
    for (size_t i = 0; s->pairs && i < s->sprite_count * s->sprite_count; i++)
        hb_pair_destroy(s->pairs[i / s->sprite_count][i % s->sprite_count]);
    free(s->pairs);
    free(s->queries);
}

// With a table for every two of a hundred sprites, the look-ups miss the CPU's faster caches.
static void report_many_tables(const bench_options *options, bench_report *report,
                               const bench_sprites *sprites)
{
    scene s = make_scene(sprites->all, sprites->count < MOST_PAIRED ? sprites->count : MOST_PAIRED);
    const double tables = (double)(s.sprite_count * s.sprite_count), start = bench_now();
    build_pairs(&s);
    bench_figure(report, "build_one_table_us", (bench_now() - start) * 1e6 / tables);
    bench_side side = {.run = run_pairs, .context = &s};
    bench_time(options, &side, 1, 0.2);
    bench_figure(report, "tables_for_all_sprites", tables);
    bench_figure(report, "look_up_among_them_ns", side.seconds * 1e9 / QUERIES);
    free_scene(&s);
}

// A dozen sprites, evenly spaced through the folder, and all 144 of their tables.
void bench_pairs(const bench_options *options, bench_report *report)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    bench_sprite dozen[12];
    for (int i = 0; i < 12; i++)
        dozen[i] = sprites->all[i * sprites->count / 12];
    scene s = make_scene(dozen, 12);
    build_pairs(&s);
    bench_side sides[] = {
        {.name = "ours", .run = run_pairs, .context = &s},
        {"pygame", pygame_load() ? run_pygame : NULL, &s, true, .must_reach = 8, .aim = 12},
        {"box", run_boxes, &s, false, .must_reach = 0.67, .aim = 1},
    };
    bench_race(options, report, sides, 3, QUERIES, 3);
    free_scene(&s);
    report_many_tables(options, report, sprites);
}
