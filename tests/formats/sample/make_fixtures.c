// Run in a folder with table.hbx and level.tmx, it writes the quest's level.hbm and world.snapshot.
#include "compile/level/level.h"
#include "files/save.h"
#include "formats/sample/quest.h"

#include <stdio.h>

int main(void)
{
    static char bytes[1 << 16];
    art_buffer content = {.data = bytes};
    hb_map *map = NULL;
    quest game = {0};
    hb_error error;
    const bool failed =
        art_load_map("level.tmx", &(art_options){0}, &map, &error) || quest_wear_map(map, &error) ||
        hb_map_save(map, bytes, sizeof bytes, &content.size, &error) ||
        art_save_file("level.hbm", NULL, &content, &error) ||
        quest_open(&game, "table.hbx", "level.hbm", &error) || quest_play(&game, &error) ||
        hb_world_snapshot(game.world, bytes, sizeof bytes, &content.size, &error) ||
        art_save_file("world.snapshot", NULL, &content, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    quest_close(&game);
    hb_map_destroy(map);
    return failed;
}
