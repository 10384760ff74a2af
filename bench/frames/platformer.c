// 200 animated walkers that face both ways. Each walks with a box, and is hurt by its pixels.
#include "cast.h"
#include "game.h"
#include "level.h"

#include <stdlib.h>

enum {
    WALKERS = 200,
    CLIPS = 16,
    CLIP_FRAMES = 8,
    TICKS_A_FRAME = 6,
    FRAMES = CLIPS * CLIP_FRAMES
};

typedef struct walker {
    hb_actor actor;
    hb_vec2 speed;
    hb_moved moved;
} walker;

typedef struct platformer {
    level level;
    hb_table *table;
    hb_world *world;
    walker walkers[WALKERS];
    rng random;
} platformer;

static hb_table *make_table(const bench_options *options, hb_shape feet)
{
    static hb_part bodies[FRAMES], parts[FRAMES][2];
    hb_frame frames[FRAMES];
    cast_make_parts(options, CAST_MASKS, bodies, FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        parts[i][0] = bodies[i];
        parts[i][1] = (hb_part){"feet", feet};
        frames[i] = (hb_frame){.parts = parts[i], .part_count = 2};
    }
    hb_table *table;
    hb_error error;
    bench_check(hb_table_create(&(hb_kind){"walker", frames, .frame_count = FRAMES}, 1, NULL,
                                &table, &error),
                &error);
    return table;
}

static void *create(const bench_options *options, hb_allocator allocator)
{
    platformer *it = bench_allocate(1, sizeof *it);
    const hb_shape feet = hb_box(-0.5F * WALKER_WIDTH, -0.5F * WALKER_HEIGHT, 0.5F * WALKER_WIDTH,
                                 0.5F * WALKER_HEIGHT);
    level_create(&it->level, &(hb_map_options){.allocator = allocator});
    it->table = make_table(options, feet);
    hb_error error;
    const hb_world_options with_level = {.map = it->level.map, .allocator = allocator};
    bench_check(hb_world_create(it->table, &(hb_rule){.a = "body", .b = "body"}, 1, &with_level,
                                &it->world, &error),
                &error);
    for (int i = 0; i < WALKERS; i++) {
        const hb_actor_options actor = {.kind = "walker",
                                        .at = level_free_place(&it->level, &feet, &it->random)};
        it->walkers[i].speed.x = bench_on_grid(&it->random, 1, 3) * (i % 2 ? 1.0F : -1.0F);
        bench_check(hb_actor_create(it->world, &actor, &it->walkers[i].actor, &error), &error);
    }
    return it;
}

static void move(void *game, int frame)
{
    (void)frame;
    platformer *it = game;
    for (walker *next = it->walkers; next < it->walkers + WALKERS; next++)
        next->speed = level_next_speed(next->speed, &next->moved, &it->random);
}

static size_t collide(void *game, int frame)
{
    platformer *it = game;
    hb_error error;
    for (int i = 0; i < WALKERS; i++) {
        walker *next = &it->walkers[i];
        const int shown = i % CLIPS * CLIP_FRAMES + (frame + i) / TICKS_A_FRAME % CLIP_FRAMES;
        const hb_pose facing = {.flip_x = next->speed.x < 0};
        bench_check(hb_actor_set_frame(it->world, next->actor, shown, &error), &error);
        bench_check(hb_actor_set_pose(it->world, next->actor, facing, &error), &error);
        bench_check(hb_actor_move(it->world, next->actor, "feet", next->speed, NULL, NULL,
                                  &next->moved, &error),
                    &error);
    }
    return game_step(it->world);
}

static void destroy(void *game)
{
    platformer *it = game;
    hb_world_destroy(it->world);
    hb_table_destroy(it->table);
    hb_map_destroy(it->level.map);
    free(it);
}

const bench_game platformer_game = {"platformer", create, move, collide, destroy};
