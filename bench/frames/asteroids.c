// 1,000 masks that drift and turn, in a field that wraps.
#include "cast.h"
#include "game.h"

#include <stdlib.h>

enum { ROCKS = 1000, SPRITES = 100, SIDE = 2024 };

typedef struct asteroids {
    hb_table *table;
    hb_world *world;
    hb_actor actors[ROCKS];
    hb_vec2 at[ROCKS], speed[ROCKS];
    hb_pose poses[ROCKS];
    float spin[ROCKS];
} asteroids;

static void *create(const bench_options *options, hb_allocator allocator)
{
    asteroids *it = bench_allocate(1, sizeof *it);
    it->table = cast_make_table(options, CAST_MASKS, SPRITES);
    hb_error error;
    bench_check(hb_world_create(it->table, &(hb_rule){.a = "body", .b = "body"}, 1,
                                &(hb_world_options){.allocator = allocator}, &it->world, &error),
                &error);
    rng random = {1};
    for (int i = 0; i < ROCKS; i++) {
        it->at[i] = bench_point_on_grid(&random, 0, SIDE);
        it->speed[i] = bench_point_on_grid(&random, -2, 2);
        it->poses[i].angle = rng_float(&random, 0, 360);
        it->spin[i] = rng_float(&random, -3, 3);
        const hb_actor_options rock = {.kind = "sprite", .frame = i % SPRITES, .at = it->at[i]};
        bench_check(hb_actor_create(it->world, &rock, &it->actors[i], &error), &error);
    }
    return it;
}

static void move(void *game, int frame)
{
    (void)frame;
    asteroids *it = game;
    for (int i = 0; i < ROCKS; i++) {
        it->at[i].x = bench_wrap(it->at[i].x + it->speed[i].x, SIDE);
        it->at[i].y = bench_wrap(it->at[i].y + it->speed[i].y, SIDE);
        it->poses[i].angle = bench_wrap(it->poses[i].angle + it->spin[i], 360);
    }
}

static size_t collide(void *game, int frame)
{
    (void)frame;
    asteroids *it = game;
    hb_error error;
    bench_check(hb_actor_set_positions(it->world, it->actors, &it->at->x, &it->at->y,
                                       sizeof *it->at, ROCKS, &error),
                &error);
    for (int i = 0; i < ROCKS; i++)
        bench_check(hb_actor_set_pose(it->world, it->actors[i], it->poses[i], &error), &error);
    return game_step(it->world);
}

static void destroy(void *game)
{
    asteroids *it = game;
    hb_world_destroy(it->world);
    hb_table_destroy(it->table);
    free(it);
}

const bench_game asteroids_game = {"asteroids", create, move, collide, destroy};
