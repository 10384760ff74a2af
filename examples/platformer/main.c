// Plays the platformer from a script, with no window, and fails unless the player gets out with
// every coin. Run it from the project's root. Given a path, it draws both rooms there, as a PNG.
#include "../sketch.h"
#include "game.h"

#include <math.h>

enum { ROOM_HEIGHT = 192, MOST_TICKS = 600, COINS = 5 };

// Each line holds its buttons for so many ticks, or else until the player stands at a place.
static const struct line {
    const char *name;
    buttons held;
    int ticks;
    hb_vec2 goal;
} script[] = {
    {"run over the hill", {.right = true}, .goal = {168, 176}},
    {"dawdle under the crusher", {0}, .goal = {32, 176}},
    {"try again", {.right = true}, .goal = {216, 176}},
    {"climb the ladder", {.up = true}, .goal = {216, 80}},
    {"fetch the lever", {.left = true}, .goal = {200, 80}},
    {"go to the edge", {.right = true}, .goal = {246, 80}},
    {"wait for the lift", {0}, .ticks = 100},
    {"step on", {.right = true}, .goal = {272, 80}},
    {"ride over the spikes", {0}, .goal = {384, 80}},
    {"go through the door", {.right = true}, .goal = {42, 176}},
    {"walk under the bricks", {.right = true}, .goal = {104, 176}},
    {"butt one", {.jump = true}, .goal = {104, 176}},
    {"jump for the coin", {.jump = true}, .goal = {104, 176}},
    {"run onto the ice", {.right = true}, .goal = {270, 176}},
    {"slide", {0}, .ticks = 60},
    {"board the lift", {.right = true}, .goal = {376, 176}},
    {"ride up", {0}, .goal = {376, 64}},
    {"leave", {.right = true}, .goal = {452, 64}},
};

static sketch picture;

static bool is_done(const game *it, const struct line *line, int ticks)
{
    const hb_moved *now = &it->last.moved;
    return line->ticks
               ? ticks == line->ticks
               : now->on_floor && fabsf(now->at.x - line->goal.x) <= 1 && now->at.y == line->goal.y;
}

static void enter(game *it, const char *room)
{
    hb_error error;
    printf("%s\n", room);
    picture.top = it->room ? ROOM_HEIGHT : 0;
    game_enter(it, room);
    check(sketch_world(&picture, it->world, &error), &error);
}

int main(int argc, char **argv)
{
    game it;
    game_open(&it);
    enter(&it, "hall.tmx");
    int ticks = 0;
    for (size_t i = 0; i < sizeof script / sizeof *script && ticks < MOST_TICKS; i++) {
        printf("  tick %3d: %s\n", it.tick, script[i].name);
        ticks = 0;
        do {
            game_tick(&it, script[i].held);
            const hb_vec2 feet = it.last.moved.at;
            sketch_dot(&picture, (hb_vec2){feet.x, feet.y - 11}, 0xffffff);
            if (*it.next_room)
                enter(&it, it.next_room);
        } while (++ticks < MOST_TICKS && !is_done(&it, &script[i], ticks));
    }
    const bool played = it.won && it.coins == COINS && it.deaths == 1;
    printf("%s at (%g, %g), with %d coins of %d\n", played ? "out" : "FAILED",
           (double)it.last.moved.at.x, (double)it.last.moved.at.y, it.coins, COINS);
    game_close(&it);
    return !((argc < 2 || sketch_save(&picture, 2 * ROOM_HEIGHT, argv[1])) && played);
}
