// Loads an Aseprite file at run time, and swaps it under the running world whenever it is saved.
//
//     reload hero.aseprite
//
// Two heroes stand just out of reach. Draw the sword longer on its "@hit" layer, and save.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include <hitbox/art.h>
#include <hitbox/hitbox.h>

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

// Changes when any of the files does.
static uint64_t stamp_of(const hb_asset *art)
{
    uint64_t stamp = 0;
    struct stat info;
    for (int i = 0; hb_asset_source(art, i); i++)
        if (stat(hb_asset_source(art, i), &info) == 0)
            stamp += (uint64_t)(info.st_mtim.tv_sec * 1000000000LL + info.st_mtim.tv_nsec +
                                info.st_size);
    return stamp;
}

// A file that is half saved, or lacks a frame in use, changes nothing: the game plays on.
static void reload(const char *path, hb_world *world, hb_asset **art)
{
    hb_asset *fresh;
    hb_error error;
    if (hb_asset_open(&path, 1, NULL, &fresh, &error) ||
        hb_world_set_table(world, hb_asset_table(fresh), &error)) {
        printf("kept the old art: %s\n", error.message);
        hb_asset_close(fresh);
        return;
    }
    hb_asset_close(*art);
    *art = fresh;
    printf("reloaded\n");
}

static hb_status play_until_hit(const char *path, hb_world *world, hb_asset **art, hb_error *error)
{
    const char *kind = hb_table_kind(hb_asset_table(*art), 0)->name;
    hb_actor left, right;
    hb_status status = hb_actor_create(world, &(hb_actor_options){.kind = kind}, &left, error);
    if (!status)
        status =
            hb_actor_create(world, &(hb_actor_options){.kind = kind, .at = {20, 0}}, &right, error);
    uint64_t seen = stamp_of(*art);
    printf("watching %s\n", path);
    for (hb_events events = {0}; !status && !events.count;) {
        fflush(stdout);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
        const uint64_t stamp = stamp_of(*art);
        if (stamp != seen)
            reload(path, world, art);
        seen = stamp;
        status = hb_world_step(world, &events, error);
    }
    return status;
}

int main(int argc, char **argv)
{
    static const hb_rule rule = {.a = "hit", .b = "body"};
    const char *path = argc > 1 ? argv[1] : "hero.aseprite";
    hb_asset *art;
    hb_world *world = NULL;
    hb_error error;
    const bool failed = hb_asset_open(&path, 1, NULL, &art, &error) ||
                        hb_world_create(hb_asset_table(art), &rule, 1, NULL, &world, &error) ||
                        play_until_hit(path, world, &art, &error);
    printf("%s\n", failed ? error.message : "the sword hits");
    hb_world_destroy(world);
    hb_asset_close(art);
    return failed;
}
