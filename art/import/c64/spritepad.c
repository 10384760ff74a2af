// SpritePad projects. Frame N is always sprite N, so that a game can use one number for both.
#include "base/bytes.h"
#include "files/path.h"
#include "import/c64/c64_sprite.h"
#include "import/picture/sheet.h"

#include <stdio.h>

enum { NEWEST_VERSION = 5, COLOUR_BYTES = 3, MOST_SPRITES = 65535, PAL_FRAME_MS = 20 };
enum { HAS_ANIMATIONS = 0x02 }; // In the header's flags.
enum { ANIMATION_PING_PONG = 0x10, ANIMATION_IN_USE = 0x80 };

typedef struct spritepad {
    int version; // Zero for files with no signature.
    int sprite_count, animation_count, overlay_distance;
    const uint8_t *colours, *sprites;
    hb_reader animations; // Four arrays: first sprite, last sprite, delay and flags.
    size_t number_bytes;  // Of an item in the first two.
    bool has_unread_data;
    const art_options *options;
} spritepad;

static bool has_signature(const art_source *source)
{
    return source->size >= 3 && memcmp(source->data, "SPD", 3) == 0;
}

static hb_status read_header(const art_source *source, hb_reader *in, spritepad *out,
                             hb_error *error)
{
    *out = (spritepad){.overlay_distance = 1, .number_bytes = 1, .options = source->options};
    if (has_signature(source)) {
        hb_read_bytes(in, 3);
        out->version = (int)hb_read_number(in, 1);
        if (!in->overrun && (out->version < 1 || out->version > NEWEST_VERSION))
            return hb_fail(error, HB_ERR_FORMAT,
                           "byte 3: SpritePad version %d is unknown; hitbox reads 1 to %d",
                           out->version, NEWEST_VERSION);
    }
    if (out->version == 0) {
        // Rounded up, so that a sprite that is cut short is noticed.
        out->sprite_count =
            (int)((source->size + ART_C64_BLOCK_BYTES - 1 - COLOUR_BYTES) / ART_C64_BLOCK_BYTES);
    } else if (out->version == 1) {
        out->sprite_count = (int)hb_read_number(in, 1) + 1;
        out->animation_count = (int)hb_read_number(in, 1) + 1;
    } else {
        const uint64_t flags = hb_read_number(in, 1);
        out->sprite_count = (int)hb_read_number(in, 2);
        const bool has_tiles = hb_read_number(in, 2) != 0;
        const int animation_count = (int)hb_read_number(in, 1) + 1;
        hb_read_bytes(in, 3); // The count of tile animations, and the size of a tile.
        // Only this layout has been seen in real projects.
        if (out->version == NEWEST_VERSION && flags & HAS_ANIMATIONS && !has_tiles)
            out->animation_count = animation_count;
        out->number_bytes = 2;
    }
    out->colours = hb_read_bytes(in, COLOUR_BYTES);
    if (out->version >= 4) {
        const int distance = (int16_t)hb_read_number(in, 2);
        out->overlay_distance = distance ? distance : 1;
        hb_read_bytes(in, 2); // The same for tiles.
    }
    return HB_OK;
}

static hb_status truncated(const art_source *source, const char *place, hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the SpritePad file is truncated in its %s",
                   source->size, place);
}

static hb_status read_layout(const art_source *source, spritepad *out, hb_error *error)
{
    hb_reader in = {.data = source->data, .size = source->size};
    const hb_status status = read_header(source, &in, out, error);
    if (status)
        return status;
    if (in.overrun)
        return truncated(source, "header", error);
    if (out->sprite_count < 1 || out->sprite_count > MOST_SPRITES)
        return hb_fail(error, HB_ERR_LIMIT, "it has %d sprites; the limit is 1 to %d",
                       out->sprite_count, MOST_SPRITES);
    out->sprites = hb_read_bytes(&in, (uint64_t)out->sprite_count * ART_C64_BLOCK_BYTES);
    if (!out->sprites)
        return truncated(source, "sprites", error);
    out->animations = in;
    if (!hb_read_bytes(&in, (uint64_t)out->animation_count * (2 * out->number_bytes + 2)))
        return truncated(source, "animations", error);
    out->has_unread_data = out->version > 1 && in.at < in.size;
    return HB_OK;
}

static art_c64_sprite sprite_at(const spritepad *file, int number)
{
    const uint8_t *block = file->sprites + (size_t)number * ART_C64_BLOCK_BYTES;
    const int flags = art_c64_expand(block[ART_C64_SPRITE_BYTES], file->options);
    return (art_c64_sprite){block, flags, file->colours + 1};
}

static bool has_overlay(const spritepad *file, int number)
{
    const int overlay = number + file->overlay_distance;
    return sprite_at(file, number).flags & ART_C64_OVERLAY && overlay >= 0 &&
           overlay < file->sprite_count;
}

// Reads one animation's item from the next array.
static int read_item(hb_reader *in, const spritepad *file, int number, size_t bytes)
{
    hb_read_bytes(in, (uint64_t)number * bytes);
    const int item = (int)hb_read_number(in, bytes);
    hb_read_bytes(in, (uint64_t)(file->animation_count - number - 1) * bytes);
    return item;
}

static hb_status add_animation(const spritepad *file, int number, art_sprite *sprite,
                               art_kind *kind, hb_error *error)
{
    hb_reader in = file->animations;
    const int first = read_item(&in, file, number, file->number_bytes);
    const int last = read_item(&in, file, number, file->number_bytes);
    const int delay = read_item(&in, file, number, 1), flags = read_item(&in, file, number, 1);
    // Unused animations are stored too. Version 5 has no flag for them, and leaves them at zero.
    if (first == last && (file->version == 1 ? !(flags & ANIMATION_IN_USE) : first == 0))
        return HB_OK;
    if (first > last || last >= file->sprite_count)
        return hb_fail(error, HB_ERR_FORMAT,
                       "animation %d runs from sprite %d to %d, but the sprites are 0 to %d",
                       number, first, last, file->sprite_count - 1);

    int *frames = art_allocate(&sprite->arena, 2 * (size_t)(last - first + 1), sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    int count = 0;
    for (int i = first; i <= last;
         i += has_overlay(file, i) && file->overlay_distance == 1 ? 2 : 1) {
        frames[count++] = i;
        if (kind->frames[i].ms == 0)
            kind->frames[i].ms = (float)((delay ? delay : 1) * PAL_FRAME_MS);
    }
    for (int i = flags & ANIMATION_PING_PONG ? count - 2 : 0; i > 0; i--)
        frames[count++] = frames[i];
    char name[32];
    snprintf(name, sizeof name, "animation%d", number);
    const hb_clip clip = {.name = name, .frames = frames, .frame_count = count, .loops = true};
    return art_add_clip(sprite, kind, clip, error);
}

static hb_status read_spritepad(const art_source *source, art_sprite *sprite, hb_error *error)
{
    art_warn_of_grid(source);
    spritepad file;
    art_kind *kind;
    hb_status status = read_layout(source, &file, error);
    if (!status)
        status = art_add_kind(sprite, source->input->name, &kind, error);
    int lost_overlays = 0;
    for (int i = 0; !status && i < file.sprite_count; i++) {
        art_c64_sprite layers[2] = {sprite_at(&file, i)};
        int count = 1;
        if (has_overlay(&file, i))
            layers[count++] = sprite_at(&file, i + file.overlay_distance);
        else if (layers[0].flags & ART_C64_OVERLAY && !lost_overlays++)
            art_warn(source->options->context, source->input->path,
                     "sprite %d has an overlay, but there is no sprite %d", i,
                     i + file.overlay_distance);
        status = art_add_c64_frame(sprite, kind, layers, count, error);
    }
    for (int i = 0; !status && i < file.animation_count; i++)
        status = add_animation(&file, i, sprite, kind, error);
    if (!status && file.has_unread_data)
        art_warn(source->options->context, source->input->path,
                 "what follows the sprites is not read: animations are known only in version 1, "
                 "and in version 5 without tiles");
    return status;
}

// The oldest files have no signature, so only their name or --from tells.
static bool recognises_spritepad(const art_source *source)
{
    return has_signature(source) || source->options->reader == &art_spritepad_reader ||
           art_has_extension(source->input->path, art_spritepad_reader.extensions);
}

const art_reader art_spritepad_reader = {
    .name = "spritepad",
    .summary = "a SpritePad project",
    .extensions = ".spd",
    .recognises = recognises_spritepad,
    .read = read_spritepad,
};
