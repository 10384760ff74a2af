// A platformer whose levels, and all that is in them, come from Tiled.
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include <hitbox/art.h>
#include <hitbox/hitbox.h>

enum { MOST_LIFTS = 8 };

typedef struct buttons {
    bool left, right, up, down, jump;
} buttons;

// A lift or a crusher. It goes out along its route and back, with a rest at each end.
typedef struct lift {
    hb_actor actor;
    hb_vec2 way;   // To the far end.
    hb_vec2 along; // From the near end to where it is.
    int ticks, rest;
} lift;

typedef struct game {
    hb_table *table;
    hb_world *world;
    int body; // The number of the role that walks.

    hb_asset *room;
    hb_map *map;
    lift lifts[MOST_LIFTS];
    int lift_count, tick;

    hb_actor player;
    hb_vec2 speed;
    hb_walked last;
    bool at_ladder, climbing;
    int coins, deaths;
    char next_room[64]; // Set by a door, for game_enter.
    bool won;
} game;

// Ends the program if a call has failed.
void check(hb_status status, const hb_error *error);

void game_open(game *it);
void game_enter(game *it, const char *room);
void game_tick(game *it, buttons held);
void game_close(game *it);

#endif
