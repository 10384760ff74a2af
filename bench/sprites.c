#include "sprites.h"

#include <spng.h>

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char default_folder[] = "/usr/share/starfighter/gfx";

static hb_mask *read_mask(const char *path, uint8_t **pixels)
{
    FILE *file = fopen(path, "rb");
    spng_ctx *png = spng_ctx_new(0);
    struct spng_ihdr header;
    size_t size;
    if (!file || !png || spng_set_png_file(png, file) || spng_get_ihdr(png, &header) ||
        spng_decoded_image_size(png, SPNG_FMT_RGBA8, &size))
        bench_fail("%s: cannot read it as a PNG", path);
    uint8_t *rgba = bench_allocate(size, 1);
    if (spng_decode_image(png, rgba, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS))
        bench_fail("%s: cannot read it as a PNG", path);

    // Art with no transparent pixel, such as Starfighter's, uses black.
    hb_mask_options options = {.use_key = true, .key = 0x000000};
    for (size_t alpha = 3; alpha < size; alpha += 4)
        options.use_key &= rgba[alpha] != 0;
    hb_mask *mask;
    hb_error error;
    if (hb_mask_from_rgba(rgba, (int)header.width, (int)header.height, &options, &mask, &error))
        bench_fail("%s: %s", path, error.message);
    *pixels = rgba;
    spng_ctx_free(png);
    fclose(file);
    return mask;
}

static int is_png(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcasecmp(dot, ".png") == 0;
}

static bool is_sprite_sized(const bench_sprite *sprite)
{
    return sprite->width >= 16 && sprite->height >= 16 && sprite->width <= 290 &&
           sprite->height <= 290;
}

// Lower is more like a bullet.
static int bullet_rank(const bench_sprite *sprite)
{
    const int64_t area = hb_mask_area(sprite->mask);
    const bool plain = area == 0 || area == (int64_t)sprite->width * sprite->height;
    return abs(sprite->width - 8) + abs(sprite->height - 8) + (plain ? 1 << 20 : 0);
}

const bench_sprites *bench_load_sprites(const bench_options *options)
{
    static bench_sprites sprites;
    if (sprites.all)
        return &sprites;
    const char *folder = options->sprites ? options->sprites : default_folder;
    struct dirent **entries;
    const int total = scandir(folder, &entries, is_png, alphasort);
    if (total <= 0)
        bench_fail("%s: %s; install starfighter-data, or name a folder with --sprites", folder,
                   total ? strerror(errno) : "it holds no PNG");

    sprites.all = bench_allocate((size_t)total, sizeof *sprites.all);
    for (int i = 0; i < total; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
        uint8_t *rgba;
        hb_mask *mask = read_mask(path, &rgba);
        const bench_sprite sprite = {hb_mask_width(mask), hb_mask_height(mask), mask,
                                     pygame_load() ? pygame_mask_from(mask) : NULL, rgba};
        if (i == 0 || bullet_rank(&sprite) < bullet_rank(&sprites.bullet))
            sprites.bullet = sprite;
        sprites.all[i] = sprite;
        if (is_sprite_sized(&sprite)) {
            sprites.all[i] = sprites.all[sprites.count];
            sprites.all[sprites.count++] = sprite;
        }
    }
    free(entries);
    if (sprites.count == 0)
        sprites.count = total;
    return &sprites;
}
