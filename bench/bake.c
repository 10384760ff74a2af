// Baking a folder of PNGs to JSON, against a script that only makes their masks. Both sides are
// whole processes, as a build would run them.
#include "sprites.h"

#include <spng.h>

#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct bake_race {
    char root[PATH_MAX / 2], folder[PATH_MAX - 32], table[PATH_MAX], answer[PATH_MAX];
    int count;
    uint64_t pygame_pixels;
    double pygame_loop_seconds; // Its best, without the time to start Python and import pygame.
} bake_race;

static void run_program(char *const *arguments, const char *output)
{
    char *const environment[] = {"PYGAME_HIDE_SUPPORT_PROMPT=1", NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;
    if (posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600) ||
        posix_spawn(&child, arguments[0], &actions, NULL, arguments, environment) ||
        waitpid(child, &status, 0) != child || status != 0)
        bench_fail("%s failed", arguments[0]);
    posix_spawn_file_actions_destroy(&actions);
}

static uint64_t run_ours(void *context)
{
    bake_race *race = context;
    run_program((char *[]){HITBOX_COMMAND, "bake", race->folder, NULL}, race->table);
    return 0;
}

static uint64_t run_pygame(void *context)
{
    bake_race *race = context;
    run_program((char *[]){"/usr/bin/python3", PYGAME_SCRIPT, race->folder, NULL}, race->answer);
    char line[64], *end;
    FILE *file = fopen(race->answer, "r");
    if (!file || !fgets(line, sizeof line, file))
        bench_fail("%s printed nothing", PYGAME_SCRIPT);
    fclose(file);
    race->pygame_pixels = strtoull(line, &end, 10);
    const double seconds = strtod(end, NULL) * 1e-9;
    if (race->pygame_loop_seconds == 0 || seconds < race->pygame_loop_seconds)
        race->pygame_loop_seconds = seconds;
    return 0;
}

// Only masks' rows hold a '#'.
static uint64_t count_baked_pixels(const bake_race *race)
{
    FILE *file = fopen(race->table, "r");
    if (!file)
        bench_fail("%s: cannot open it", race->table);
    uint64_t count = 0;
    for (int c; (c = getc(file)) != EOF;)
        count += c == '#';
    fclose(file);
    return count;
}

// The number is not last, so that each picture is a kind of its own.
static const char *picture_path(const bake_race *race, int index)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%04d-sprite.png", race->folder, index);
    return path;
}

// As an editor exports it: RGBA, with a clear border so that no picture is all solid.
static void *encode_sprite(const bench_sprite *sprite, size_t *size)
{
    const size_t width = (size_t)sprite->width + 2, height = (size_t)sprite->height + 2;
    uint8_t *rgba = bench_allocate(width * height, 4);
    for (int y = 0; y < sprite->height; y++)
        for (int x = 0; x < sprite->width; x++) {
            uint8_t *pixel = rgba + ((size_t)(y + 1) * width + (size_t)x + 1) * 4;
            if (!hb_mask_get(sprite->mask, x, y))
                continue;
            memcpy(pixel, sprite->rgba + ((size_t)y * (size_t)sprite->width + (size_t)x) * 4, 4);
        }
    struct spng_ihdr header = {.width = (uint32_t)width,
                               .height = (uint32_t)height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int code;
    if (!encoder || spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1) ||
        spng_set_ihdr(encoder, &header) ||
        spng_encode_image(encoder, rgba, width * height * 4, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE))
        bench_fail("cannot encode a PNG");
    void *png = spng_get_png_buffer(encoder, size, &code);
    spng_ctx_free(encoder);
    free(rgba);
    return png;
}

static void write_pictures(const bench_sprites *sprites, bake_race *race)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(race->root, sizeof race->root, "%s/hitbox-bench-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(race->root))
        bench_fail("%s: cannot make the folder", race->root);
    snprintf(race->folder, sizeof race->folder, "%s/art", race->root);
    snprintf(race->table, sizeof race->table, "%s/table.json", race->root);
    snprintf(race->answer, sizeof race->answer, "%s/answer.txt", race->root);
    mkdir(race->folder, 0700);
    for (int first = 0; first < sprites->count && first < race->count; first++) {
        size_t size;
        void *png = encode_sprite(&sprites->all[first], &size);
        for (int i = first; i < race->count; i += sprites->count) {
            FILE *file = fopen(picture_path(race, i), "wb");
            if (!png || !file || fwrite(png, 1, size, file) != size || fclose(file) != 0)
                bench_fail("%s: cannot write it", picture_path(race, i));
        }
        free(png);
    }
}

static void remove_pictures(const bake_race *race)
{
    for (int i = 0; i < race->count; i++)
        remove(picture_path(race, i));
    remove(race->folder);
    remove(race->table);
    remove(race->answer);
    remove(race->root);
}

void bench_bake(const bench_options *options, bench_report *report)
{
    bake_race race = {.count = options->smoke ? 20 : 1000};
    write_pictures(bench_load_sprites(options), &race);
    bench_side sides[] = {
        {.name = "ours", .run = run_ours, .context = &race},
        {.name = "pygame",
         .run = pygame_load() ? run_pygame : NULL,
         .context = &race,
         .must_reach = 3},
    };
    bench_race(options, report, sides, 2, race.count, 3);

    // Compared here, so that reading the table back is not timed.
    const uint64_t pixels = count_baked_pixels(&race);
    remove_pictures(&race);
    if (!sides[1].run)
        return;
    if (pixels != race.pygame_pixels)
        bench_fail("ours and pygame set different pixels");
    bench_figure(report, "pygame_after_import_ms", race.pygame_loop_seconds * 1e3);
}
