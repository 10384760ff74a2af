// Rollback: one machine guesses the other player's input, learns the truth late, goes back and
// replays. It ends in the very state of a machine that knew all along, and that uses threads too.
#include "pool.h"

#include <hitbox/hitbox.h>

#include <stdio.h>
#include <stdlib.h>

enum { COINS = 3000, STEPS = 10 };

// The game saves its own state beside the world's.
typedef struct game {
    hb_actor player;
    hb_vec2 at;
    int coins;
} game;

static hb_error error;

static void check(hb_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static game start(const hb_table *table, hb_tasks tasks, hb_world **world)
{
    const hb_rule collect = {.a = "hand", .b = "prize", .no_stay = true};
    game made = {0};
    check(hb_world_create(table, &collect, 1, &(hb_world_options){.tasks = tasks}, world, &error));
    check(hb_actor_create(*world, &(hb_actor_options){"player", .sweep = true}, &made.player,
                          &error));
    for (int i = 0; i < COINS; i++) {
        const int column = i % 60, row = i / 60;
        const hb_actor_options coin = {"coin", .at = {(float)column * 10, (float)row * 10}};
        hb_actor actor;
        check(hb_actor_create(*world, &coin, &actor, &error));
    }
    return made;
}

static void play(hb_world *world, game *state, hb_vec2 input)
{
    for (int step = 0; step < STEPS; step++) {
        hb_events events;
        state->at = (hb_vec2){state->at.x + input.x, state->at.y + input.y};
        check(hb_actor_set_position(world, state->player, state->at, &error));
        check(hb_world_step(world, &events, &error));
        for (size_t i = 0; i < events.count; i++) {
            if (events.items[i].type == HB_BEGIN) {
                check(hb_actor_remove(world, events.items[i].b.actor, &error));
                state->coins++;
            }
        }
    }
}

static bool agree(const char *when, const hb_world *ours, const hb_world *theirs)
{
    const bool same = hb_world_hash(ours) == hb_world_hash(theirs);
    printf("%s: the hashes %s\n", when, same ? "agree" : "differ");
    return same;
}

int main(void)
{
    const hb_part hand = {"hand", hb_circle(0, 0, 6)}, prize = {"prize", hb_circle(0, 0, 2)};
    const hb_kind kinds[] = {{.name = "player", &(hb_frame){.parts = &hand, 1}, 1},
                             {.name = "coin", &(hb_frame){.parts = &prize, 1}, 1}};
    const hb_vec2 right = {20, 0}, down = {0, 20};
    hb_table *table;
    hb_world *ours, *theirs;
    pool workers;
    pool_start(&workers, 2);
    check(hb_table_create(kinds, 2, NULL, &table, &error));
    game our_game = start(table, (hb_tasks){0}, &ours);
    game their_game = start(table, pool_tasks(&workers), &theirs);
    play(theirs, &their_game, right);
    play(theirs, &their_game, down);

    play(ours, &our_game, right);
    size_t size;
    check(hb_world_snapshot(ours, NULL, 0, &size, &error));
    void *snapshot = malloc(size);
    const game saved = our_game;
    check(hb_world_snapshot(ours, snapshot, size, &size, &error));
    play(ours, &our_game, right);
    const bool guessed = agree("after a wrong guess", ours, theirs);

    check(hb_world_restore(ours, snapshot, size, &error));
    our_game = saved;
    play(ours, &our_game, down);
    const bool replayed = agree("after the replay", ours, theirs);

    free(snapshot);
    hb_world_destroy(ours);
    hb_world_destroy(theirs);
    hb_table_destroy(table);
    pool_stop(&workers);
    return !guessed && replayed && our_game.coins == their_game.coins ? 0 : 1;
}
