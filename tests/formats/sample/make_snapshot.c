// Writes the sample game's snapshot to the file that is named.
#include "files/save.h"
#include "formats/sample/game.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    sample_game game;
    hb_error error;
    char bytes[4096];
    art_buffer content = {.data = bytes};
    const bool failed = sample_open(&game, &error) || sample_play(&game, &error) ||
                        hb_world_snapshot(game.world, bytes, sizeof bytes, &content.size, &error) ||
                        art_save_file(argc > 1 ? argv[1] : NULL, NULL, &content, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    sample_close(&game);
    return failed;
}
