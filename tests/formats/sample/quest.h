// The small game that version 2's map and snapshot come from. It uses all that they can hold.
#ifndef TEST_FORMATS_SAMPLE_QUEST_H
#define TEST_FORMATS_SAMPLE_QUEST_H

#include <hitbox/hitbox.h>

enum { QUEST_KNIGHT, QUEST_SWORD, QUEST_AURA, QUEST_FOE, QUEST_ACTORS };
enum { QUEST_SWARMS = 3, QUEST_ARCH = 1, QUEST_COIN = 2 };

typedef struct quest {
    hb_table *table;
    hb_map *map;
    hb_world *world;
    hb_actor actors[QUEST_ACTORS];
    uint32_t tags[QUEST_SWARMS];
} quest;

// Carves, fills and switches a map that was baked from level.tmx, to make the one that is stored.
hb_status quest_wear_map(hb_map *map, hb_error *error);

// Makes a world with no actors from a stored table and map. Close it whatever happens.
hb_status quest_open(quest *game, const char *table_path, const char *map_path, hb_error *error);
void quest_close(quest *game);

// Plays up to the moment of the snapshot.
hb_status quest_play(quest *game, hb_error *error);

#endif
