// The small game that version 1's snapshot comes from. It uses all that one can hold.
#ifndef TEST_FORMATS_SAMPLE_GAME_H
#define TEST_FORMATS_SAMPLE_GAME_H

#include <hitbox/hitbox.h>

enum { SAMPLE_ACTORS = 5, SAMPLE_BULLETS = 3 };

typedef struct sample_game {
    hb_table *table;
    hb_map *map;
    hb_world *world;
    hb_actor actors[SAMPLE_ACTORS];
    uint32_t tags[SAMPLE_BULLETS];
} sample_game;

// A world with little memory. Fuzzed input may pose a huge mask, which would take seconds.
hb_world_options sample_world_options(void);

// The caller destroys whichever was loaded, whatever happens.
hb_status sample_load(const char *table_path, const char *map_path, hb_table **table, hb_map **map,
                      hb_error *error);

// Makes a world with no actors from the version 1 table and map. Close it whatever happens.
hb_status sample_open(sample_game *game, hb_error *error);
void sample_close(sample_game *game);

// Plays up to the moment of the snapshot.
hb_status sample_play(sample_game *game, hb_error *error);

#endif
