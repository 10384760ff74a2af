// 5,000 enemies that close in on a player among walls and push each other apart, while the player
// aims at the nearest few. Those that reach the player's aura die, and are born again.
#include "game.h"
#include "level.h"

#include <math.h>
#include <stdlib.h>

enum { ENEMIES = 5000, TARGETS = 8, BODY = 0, HEROES = 1 };

typedef struct horde {
    level level;
    hb_table *table;
    hb_world *world;
    hb_actor player, enemies[ENEMIES];
    hb_vec2 player_at, middle, born_at[ENEMIES], at[ENEMIES], motion[ENEMIES];
} horde;

static void *create(const bench_options *options, hb_allocator allocator)
{
    (void)options;
    horde *it = bench_allocate(1, sizeof *it);
    const hb_part body = {"body", hb_circle(0, 0, 5)}, aura = {"aura", hb_circle(0, 0, 24)};
    const hb_kind kinds[] = {
        {"enemy", &(hb_frame){.parts = &body, .part_count = 1}, .frame_count = 1},
        {"player", &(hb_frame){.parts = &aura, .part_count = 1}, .frame_count = 1}};
    hb_error error;
    bench_check(hb_table_create(kinds, 2, NULL, &it->table, &error), &error);
    level_create(&it->level, &(hb_map_options){.allocator = allocator});
    const hb_world_options with_level = {.map = it->level.map, .allocator = allocator};
    bench_check(hb_world_create(it->table, &(hb_rule){.a = "aura", .b = "body"}, 1, &with_level,
                                &it->world, &error),
                &error);
    rng random = {1};
    for (int i = 0; i < ENEMIES; i++) {
        it->at[i] = it->born_at[i] = level_free_place(&it->level, &body.shape, &random);
        it->middle =
            (hb_vec2){it->middle.x + it->at[i].x / ENEMIES, it->middle.y + it->at[i].y / ENEMIES};
        const hb_actor_options enemy = {.kind = "enemy", .at = it->at[i], .user = (uint64_t)i};
        bench_check(hb_actor_create(it->world, &enemy, &it->enemies[i], &error), &error);
    }
    const hb_actor_options player = {.kind = "player", .team = HEROES};
    bench_check(hb_actor_create(it->world, &player, &it->player, &error), &error);
    return it;
}

static void move(void *game, int frame)
{
    horde *it = game;
    const float angle = (float)frame / 60;
    it->player_at = (hb_vec2){it->middle.x + 300 * cosf(angle), it->middle.y + 300 * sinf(angle)};
    for (int i = 0; i < ENEMIES; i++) {
        const float x = it->player_at.x - it->at[i].x, y = it->player_at.y - it->at[i].y;
        const float share = 0.5F / (1 + hypotf(x, y));
        it->motion[i] = (hb_vec2){x * share, y * share};
    }
}

static size_t collide(void *game, int frame)
{
    (void)frame;
    horde *it = game;
    hb_error error;
    const hb_move_options from_above = {.top_down = true};
    for (int i = 0; i < ENEMIES; i++) {
        hb_walked walked;
        bench_check(hb_actor_walk(it->world, it->enemies[i], BODY, it->motion[i].x, it->motion[i].y,
                                  NULL, &from_above, &walked, &error),
                    &error);
        it->at[i] = walked.moved.at;
    }
    hb_nudges nudged;
    bench_check(hb_world_separate(it->world, BODY, 2, NULL, NULL, &nudged, &error), &error);
    for (size_t i = 0; i < nudged.count; i++)
        it->at[nudged.items[i].user] = nudged.items[i].at;

    hb_neighbour targets[TARGETS];
    size_t count;
    bench_check(hb_actor_set_position(it->world, it->player, it->player_at, &error), &error);
    bench_check(hb_world_nearest(it->world, it->player_at.x, it->player_at.y, INFINITY,
                                 &(hb_filter){.team = HEROES}, targets, TARGETS, &count, &error),
                &error);
    hb_events events;
    bench_check(hb_world_step(it->world, &events, &error), &error);
    for (const hb_event *event = events.items; event < events.items + events.count; event++) {
        const uint64_t enemy = event->b.user;
        if (event->type == HB_BEGIN) {
            it->at[enemy] = it->born_at[enemy];
            bench_check(hb_actor_teleport(it->world, event->b.actor, it->at[enemy], &error),
                        &error);
        }
    }
    return nudged.count + events.count;
}

static void destroy(void *game)
{
    horde *it = game;
    hb_world_destroy(it->world);
    hb_map_destroy(it->level.map);
    hb_table_destroy(it->table);
    free(it);
}

const bench_game horde_game = {"horde", create, move, collide, destroy};
