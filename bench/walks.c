// `walks`: hb_actor_move on whole tiles, against the movers that platformers write by hand.
#include "level.h"

#include <hitbox/query.h>

#include <stdlib.h>

enum { WALKERS = 200, TICKS = 100, TICKS_TO_SETTLE = 60, MOVES = WALKERS * TICKS };

typedef struct walks {
    level level;
    hb_world *world;
    hb_actor actors[WALKERS];
    walker_move moves[MOVES]; // Tick by tick.
    hb_vec2 ends[MOVES], expert_ends[MOVES];
} walks;

static uint64_t run_walks(void *context)
{
    walks *it = context;
    for (int i = 0; i < WALKERS; i++)
        hb_actor_teleport(it->world, it->actors[i], it->moves[i].from, NULL);
    for (int tick = 0, move = 0; tick < TICKS; tick++) {
        for (int i = 0; i < WALKERS; i++, move++) {
            hb_moved moved;
            hb_actor_move(it->world, it->actors[i], "body", it->moves[move].by, NULL, NULL, &moved,
                          NULL);
            it->ends[move] = moved.at;
        }
    }
    return 0;
}

// Lets the walkers play, so that every side can then make the same moves.
static void record_moves(walks *it, const hb_shape *body)
{
    rng random = {2};
    hb_error error;
    for (int i = 0; i < WALKERS; i++) {
        hb_moved moved = {.at = level_free_place(&it->level, body, &random)};
        hb_vec2 speed = {bench_on_grid(&random, 1, 3) * (i % 2 ? 1.0F : -1.0F), 0};
        const hb_actor_options walker = {.kind = "walker", .at = moved.at};
        bench_check(hb_actor_create(it->world, &walker, &it->actors[i], &error), &error);
        for (int tick = -TICKS_TO_SETTLE; tick < TICKS; tick++) {
            speed = level_next_speed(speed, &moved, &random);
            if (tick >= 0)
                it->moves[tick * WALKERS + i] = (walker_move){moved.at, speed};
            bench_check(
                hb_actor_move(it->world, it->actors[i], "body", speed, NULL, NULL, &moved, &error),
                &error);
        }
    }
}

static void race_mover(const bench_options *options, bench_report *report, walks *it, bench_row row,
                       bench_run *mover)
{
    expert_walks expert = {it->level.solid, it->moves, it->expert_ends, MOVES};
    bench_side sides[] = {{.run = run_walks, .context = it}, {.run = mover, .context = &expert}};
    bench_race_fastest(options, report, &row, sides, 2);
    int same = 0;
    for (int i = 0; i < MOVES; i++)
        same += it->ends[i].x == it->expert_ends[i].x && it->ends[i].y == it->expert_ends[i].y;
    if (mover && same < MOVES * 98 / 100)
        bench_fail("%s ends where we do in only %d of %d moves", row.name, same, MOVES);
}

void bench_walks(const bench_options *options, bench_report *report)
{
    walks *it = bench_allocate(1, sizeof *it);
    level_create(&it->level, NULL);
    const hb_part body = {"body", hb_box(0, 0, WALKER_WIDTH, WALKER_HEIGHT)};
    const hb_kind kind = {"walker", &(hb_frame){&body, .part_count = 1}, .frame_count = 1};
    hb_table *table;
    hb_error error;
    bench_check(hb_table_create(&kind, 1, NULL, &table, &error), &error);
    bench_check(hb_world_create(table, &(hb_rule){.a = "body", .b = "body"}, 1,
                                &(hb_world_options){.map = it->level.map}, &it->world, &error),
                &error);
    record_moves(it, &body.shape);

    race_mover(options, report, it, (bench_row){"pixel_steps", 0.7, 1.5, MOVES},
               EXPERT(expert_walk_by_pixels));
    race_mover(options, report, it, (bench_row){"axis_by_axis", .items = MOVES},
               EXPERT(expert_walk_by_axes));
    hb_world_destroy(it->world);
    hb_table_destroy(table);
    hb_map_destroy(it->level.map);
    free(it);
}
