// `tiles`: the same queries on a map of 4096x4096 cells and on one of 64x64.
#include "bench.h"
#include "support/heap.h"
#include "support/random.h"

#include <hitbox/tiles.h>

#include <stdlib.h>

// With this many tiles a cell takes two bytes, as in most real maps.
enum { SMALL = 64, LARGE = 4096, CELL_PX = 16, TILE_COUNT = 512 };
enum { QUERIES = 1 << 15, MARGIN_PX = 224 };

typedef struct tile_scene {
    hb_map *map;
    hb_swarm *swarm;
    hb_shape player;
    size_t count;
    float x[QUERIES], y[QUERIES], dx[QUERIES], dy[QUERIES]; // The motion is from -1 to 1.
    hb_vec2 clear[QUERIES]; // A place near each at which the player is not in a tile.
    hb_hit hits[QUERIES];
} tile_scene;

// One cell in five holds a block or a slope. The large map repeats the small one, so that a query
// does the same work in both.
static hb_map *make_map(int side, counting_heap *heap)
{
    const hb_part parts[] = {
        {"solid", hb_box(0, 0, CELL_PX, CELL_PX)},
        {"solid", hb_polygon((hb_vec2[]){{0, CELL_PX}, {CELL_PX, 0}, {CELL_PX, CELL_PX}}, 3)}};
    hb_tile tiles[TILE_COUNT];
    for (int i = 0; i < TILE_COUNT; i++)
        tiles[i] = (hb_tile){.parts = &parts[i % 4 == 0], .part_count = 1};

    hb_cell *cells = bench_allocate((size_t)side * (size_t)side, sizeof *cells);
    rng random = {1};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            hb_cell *cell = &cells[y * side + x];
            if (x >= SMALL || y >= SMALL)
                *cell = cells[y % SMALL * side + x % SMALL];
            else if (rng_one_in(&random, 5))
                *cell = (hb_cell)rng_int(&random, 1, TILE_COUNT) | (x % 2 ? HB_CELL_FLIP_X : 0);
        }
    }
    const hb_cell_block block = {.width = side, .height = side, .cells = cells};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    const hb_map_desc desc = {CELL_PX, CELL_PX, tiles, TILE_COUNT, &layer, .layer_count = 1};
    hb_map *map;
    hb_error error;
    if (hb_map_create(&desc, &(hb_map_options){.allocator = heap_allocator(heap)}, &map, &error))
        bench_fail("%s", error.message);
    free(cells);
    return map;
}

static tile_scene *make_scene(const bench_options *options, int side, counting_heap *heap)
{
    tile_scene *s = bench_allocate(1, sizeof *s);
    const hb_shape bullet = hb_circle(0, 0, 3);
    s->map = make_map(side, heap);
    s->player = hb_box(-6, -24, 6, 0);
    s->count = options->smoke ? QUERIES / 16 : QUERIES;
    if (hb_swarm_create(&bullet, 1, NULL, &s->swarm, NULL))
        bench_fail("no memory");
    return s;
}

// Puts each query in a random one of the repeats from `first` to `last`, on each axis.
static void place_queries(tile_scene *s, int first, int last)
{
    rng random = {2};
    for (size_t i = 0; i < s->count; i++) {
        float *const places[] = {&s->x[i], &s->y[i]}, *const motions[] = {&s->dx[i], &s->dy[i]};
        for (int axis = 0; axis < 2; axis++) {
            const int repeat = rng_int(&random, first, last) * SMALL * CELL_PX;
            *places[axis] =
                (float)(repeat + rng_int(&random, MARGIN_PX, SMALL * CELL_PX - MARGIN_PX));
            *motions[axis] = (float)rng_int(&random, -64, 64) / 64;
        }
        s->clear[i] = (hb_vec2){s->x[i], s->y[i]};
        while (hb_map_overlap(s->map, &s->player, s->clear[i], 0, NULL, 0))
            s->clear[i].x += 8;
    }
}

static hb_vec2 along(const tile_scene *s, size_t i, float pixels)
{
    return (hb_vec2){s->x[i] + s->dx[i] * pixels, s->y[i] + s->dy[i] * pixels};
}

static uint64_t run_overlaps(void *context)
{
    const tile_scene *s = context;
    uint64_t digest = 0;
    for (size_t i = 0; i < s->count; i++)
        digest += i * hb_map_overlap(s->map, &s->player, along(s, i, 0), 0, NULL, 0);
    return digest;
}

static uint64_t run_rays(void *context)
{
    const tile_scene *s = context;
    uint64_t digest = 0;
    hb_map_hit hit;
    for (size_t i = 0; i < s->count; i++)
        if (hb_map_ray(s->map, along(s, i, 0), along(s, i, 200), 0, &hit))
            digest += i * hit.part.cell;
    return digest;
}

static uint64_t run_sweeps(void *context)
{
    const tile_scene *s = context;
    uint64_t digest = 0;
    hb_map_hit hit;
    for (size_t i = 0; i < s->count; i++)
        if (hb_map_sweep(s->map, &s->player, along(s, i, 0), along(s, i, 32), 0, &hit))
            digest += i * hit.part.cell;
    return digest;
}

static uint64_t run_bullets(void *context)
{
    tile_scene *s = context;
    hb_hits hits = {.items = s->hits, .capacity = QUERIES};
    const hb_bullets bullets = {.x = s->x, .y = s->y, .count = s->count};
    if (hb_map_test_bullets(s->map, s->swarm, &bullets, 0, &hits, NULL, NULL))
        bench_fail("the bullets were refused");
    return hits.count;
}

// A fifth of the cells are filled, so many of those bullets need the exact test. In a game nearly
// all are in the open, as these are.
static void time_bullets_in_the_open(const bench_options *options, bench_report *report,
                                     tile_scene *s)
{
    const hb_shape room = hb_box(-8, -8, 8, 8);
    for (size_t i = 0; i < s->count; i++)
        while (hb_map_overlap(s->map, &room, along(s, i, 0), 0, NULL, 0))
            s->x[i] += 8;
    bench_side side = {.run = run_bullets, .context = s};
    bench_time(options, &side, 1, 0.1);
    bench_figure(report, "bullets_in_the_open_ns", side.seconds * 1e9 / (double)s->count);
}

// Where floats are coarser the places differ, so there is no digest to compare.
static uint64_t run_moves(void *context)
{
    const tile_scene *s = context;
    hb_moved moved;
    for (size_t i = 0; i < s->count; i++)
        if (hb_map_move(s->map, &s->player, s->clear[i], (hb_vec2){4 * s->dx[i], 8 * s->dy[i]},
                        NULL, &moved, NULL))
            bench_fail("a move was refused");
    return 0;
}

static void free_scene(tile_scene *s)
{
    hb_swarm_destroy(s->swarm);
    hb_map_destroy(s->map);
    free(s);
}

void bench_tiles(const bench_options *options, bench_report *report)
{
    static const struct {
        const char *large, *small, *scattered;
        uint64_t (*run)(void *context);
    } queries[] = {{"ours", "small_map", "scattered_overlaps_ns", run_overlaps},
                   {"ours_rays", "small_map_rays", "scattered_rays_ns", run_rays},
                   {"ours_sweeps", "small_map_sweeps", "scattered_sweeps_ns", run_sweeps},
                   {"ours_bullets", "small_map_bullets", "scattered_bullets_ns", run_bullets},
                   {"ours_moves", "small_map_moves", "scattered_moves_ns", run_moves}};
    const size_t kinds = sizeof queries / sizeof *queries;
    const int side = options->smoke ? LARGE / 4 : LARGE, repeats = side / SMALL;
    counting_heap large_heap = {0}, small_heap = {0};
    tile_scene *large = make_scene(options, side, &large_heap);
    tile_scene *small = make_scene(options, SMALL, &small_heap);
    bench_figure_at_most(report, "bytes_a_cell", (double)large_heap.live / side / side, 4);

    // The same queries, in the middle of the large map.
    place_queries(small, 0, 0);
    place_queries(large, repeats / 2, repeats / 2);
    for (size_t i = 0; i < kinds; i++) {
        bench_side sides[] = {
            {.name = queries[i].large, .run = queries[i].run, .context = large},
            {queries[i].small, queries[i].run, small, true, .must_reach = 0.5, .aim = 1},
        };
        bench_race(options, report, sides, 2, (double)large->count, 0.2);
    }

    time_bullets_in_the_open(options, report, large);

    // The worst case: each query is somewhere else on it, and waits for main memory.
    place_queries(large, 0, repeats - 1);
    for (size_t i = 0; i < kinds; i++) {
        bench_side scattered = {.run = queries[i].run, .context = large};
        bench_time(options, &scattered, 1, 0.1);
        bench_figure(report, queries[i].scattered, scattered.seconds * 1e9 / (double)large->count);
    }
    free_scene(large);
    free_scene(small);
}
