// `hordes`: 5,000 round enemies, packed so that each overlaps two or three others.
#include "bench.h"

#include <hitbox/hitbox.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ENEMIES = 5000, SIDE = 1280, LARGEST_RADIUS = 10, MOST_PUSH = 4, QUESTIONS = 200 };
enum { CELL = 2 * LARGEST_RADIUS, COLUMNS = SIDE / CELL + 3, CELLS = COLUMNS * COLUMNS };

typedef struct sorted_enemy {
    float x, y, radius;
    hb_vec2 push;
    int number;
} sorted_enemy;

typedef struct horde {
    hb_world *world;
    hb_actor actors[ENEMIES];
    float x[ENEMIES], y[ENEMIES], radius[ENEMIES];
    hb_vec2 asked[QUESTIONS];
    hb_vec2 ours[ENEMIES], theirs[ENEMIES]; // Where each side leaves them.
    sorted_enemy sorted[ENEMIES];
    int cells[ENEMIES], starts[CELLS + 1];
} horde;

static uint64_t run_separate(void *context)
{
    horde *it = context;
    hb_error error;
    hb_nudges nudged;
    bench_check(hb_actor_set_positions(it->world, it->actors, it->x, it->y, 0, ENEMIES, &error),
                &error);
    bench_check(hb_world_separate(it->world, 0, MOST_PUSH, NULL, NULL, &nudged, &error), &error);
    for (size_t i = 0; i < nudged.count; i++)
        it->ours[nudged.items[i].user] = nudged.items[i].at;
    return nudged.count;
}

static void sort_into_cells(horde *it)
{
    memset(it->starts, 0, sizeof it->starts);
    for (int i = 0; i < ENEMIES; i++) {
        it->cells[i] =
            (int)(it->y[i] * (1.0F / CELL)) * COLUMNS + (int)(it->x[i] * (1.0F / CELL)) + 1;
        it->starts[it->cells[i]]++;
    }
    for (int cell = 1; cell <= CELLS; cell++)
        it->starts[cell] += it->starts[cell - 1];
    for (int i = 0; i < ENEMIES; i++)
        it->sorted[--it->starts[it->cells[i]]] =
            (sorted_enemy){it->x[i], it->y[i], it->radius[i], .number = i};
}

static inline void push_from_run(sorted_enemy *one, sorted_enemy *first, const sorted_enemy *end)
{
    for (sorted_enemy *other = first; other < end; other++) {
        const float x = one->x - other->x, y = one->y - other->y;
        const float square = x * x + y * y, reach = one->radius + other->radius;
        if (square >= reach * reach || square == 0)
            continue;
        const float distance = sqrtf(square), share = (reach - distance) / (2 * distance);
        one->push = (hb_vec2){one->push.x + x * share, one->push.y + y * share};
        other->push = (hb_vec2){other->push.x - x * share, other->push.y - y * share};
    }
}

// A counting sort into a grid of known size, where each enemy looks only ahead and below.
static uint64_t run_grid(void *context)
{
    horde *it = context;
    sort_into_cells(it);
    for (sorted_enemy *one = it->sorted; one < it->sorted + ENEMIES; one++) {
        const int *starts = &it->starts[it->cells[one->number]];
        push_from_run(one, one + 1, it->sorted + starts[2]);
        push_from_run(one, it->sorted + starts[COLUMNS - 1], it->sorted + starts[COLUMNS + 2]);
        const float length = sqrtf(one->push.x * one->push.x + one->push.y * one->push.y);
        const float kept = length > MOST_PUSH ? MOST_PUSH / length : 1;
        it->theirs[one->number] =
            (hb_vec2){one->x + one->push.x * kept, one->y + one->push.y * kept};
    }
    return 0;
}

static uint64_t run_nearest(void *context)
{
    const horde *it = context;
    const hb_filter filter = {.roles = {"body"}};
    uint64_t digest = 0;
    for (const hb_vec2 *at = it->asked; at < it->asked + QUESTIONS; at++) {
        hb_neighbour nearest;
        size_t count;
        hb_world_nearest(it->world, at->x, at->y, INFINITY, &filter, &nearest, 1, &count, NULL);
        digest += count ? nearest.user : 0;
    }
    return digest;
}

static uint64_t run_loop(void *context)
{
    const horde *it = context;
    uint64_t digest = 0;
    for (const hb_vec2 *at = it->asked; at < it->asked + QUESTIONS; at++) {
        float least = INFINITY;
        uint64_t nearest = 0;
        for (uint64_t i = 0; i < ENEMIES; i++) {
            const float x = it->x[i] - at->x, y = it->y[i] - at->y, square = x * x + y * y;
            if (square < least) {
                least = square;
                nearest = i;
            }
        }
        digest += nearest;
    }
    return digest;
}

static hb_table *open_horde(horde *it)
{
    enum { SIZES = 4 };
    hb_part parts[SIZES];
    hb_frame frames[SIZES];
    for (int i = 0; i < SIZES; i++) {
        parts[i] = (hb_part){"body", hb_circle(0, 0, (float)(LARGEST_RADIUS - i))};
        frames[i] = (hb_frame){.parts = &parts[i], .part_count = 1};
    }
    hb_table *table;
    hb_error error;
    bench_check(
        hb_table_create(&(hb_kind){"enemy", frames, .frame_count = SIZES}, 1, NULL, &table, &error),
        &error);
    bench_check(hb_world_create(table, NULL, 0, NULL, &it->world, &error), &error);
    rng random = {1};
    for (int i = 0; i < ENEMIES; i++) {
        const hb_vec2 at = it->ours[i] = bench_point_on_grid(&random, 0, SIDE);
        it->x[i] = at.x;
        it->y[i] = at.y;
        it->radius[i] = parts[i % SIZES].shape.radius;
        const hb_actor_options enemy = {"enemy", i % SIZES, at, .user = (uint64_t)i};
        bench_check(hb_actor_create(it->world, &enemy, &it->actors[i], &error), &error);
    }
    for (int i = 0; i < QUESTIONS; i++)
        it->asked[i] = bench_point_on_grid(&random, 0, SIDE);
    return table;
}

void bench_hordes(const bench_options *options, bench_report *report)
{
    horde *it = bench_allocate(1, sizeof *it);
    hb_table *table = open_horde(it);
    bench_side finders[] = {{.run = run_nearest, .context = it},
                            {.run = run_loop, .context = it, .must_agree = true}};
    bench_race_fastest(options, report,
                       &(bench_row){"nearest_of_5000", .must_reach = 1, .items = QUESTIONS},
                       finders, 2);
    bench_side pushers[] = {{.run = run_separate, .context = it}, {.run = run_grid, .context = it}};
    bench_race_fastest(options, report,
                       &(bench_row){"separate_5000", .must_reach = 0.5, .aim = 1, .items = ENEMIES},
                       pushers, 2);
    // The grid works in floats, and we round each push outward.
    for (int i = 0; i < ENEMIES; i++)
        if (hypotf(it->ours[i].x - it->theirs[i].x, it->ours[i].y - it->theirs[i].y) > 0.1F)
            bench_fail("the grid pushed enemy %d somewhere else", i);
    hb_world_destroy(it->world);
    hb_table_destroy(table);
    free(it);
}
