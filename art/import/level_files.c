#include "import/level_files.h"

#include "base/integer.h"
#include "files/file.h"
#include "files/path.h"
#include "import/picture/picture.h"
#include "import/reader.h"

#include <string.h>

const char *art_level_path(art_level *level, const char *holder, const char *relative)
{
    char *path = art_path_beside(&level->store.arena, holder, relative);
    // Some exporters on Windows write backslashes.
    for (char *at = path ? path + strlen(path) - strlen(relative) : NULL; at && *at; at++)
        if (*at == '\\')
            *at = '/';
    return path;
}

hb_status art_load_level_file(art_level *level, const char *path, art_buffer *out, hb_error *error)
{
    *out = (art_buffer){0};
    path = art_find_any_case(&level->store.arena, level->options->context, path);
    return path ? art_load_companion(path, level->options->context, out, error)
                : art_no_memory(error);
}

hb_status art_name_level_picture(art_level *level, const char *holder, const char *relative,
                                 art_level_picture **out, hb_error *error)
{
    const char *path = art_level_path(level, holder, relative);
    *out = art_allocate(&level->store.arena, 1, sizeof **out);
    if (!path || !*out)
        return art_no_memory(error);
    (*out)->path = path;
    return art_note_use(level->options->context, path, ART_MENTIONED, error);
}

static void clear_colour(const art_image *image, uint32_t colour)
{
    const uint8_t *end = art_pixel(image, 0, image->height);
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4)
        if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == colour)
            pixel[3] = 0;
}

// The first frame, as LDtk shows it.
static hb_status load_aseprite(art_level *level, const char *path, art_image *out, hb_error *error)
{
    const art_context quiet = art_quiet(level->options->context);
    art_sprite sprite = {0};
    art_buffer content;
    hb_status status = art_load_companion(path, &quiet, &content, error);
    const art_source source = {.input = &(art_input){.path = path, .name = "tileset"},
                               .options = &(art_options){.context = &quiet},
                               .data = (const uint8_t *)content.data,
                               .size = content.size};
    if (!status)
        status = art_aseprite_reader.recognises(&source)
                     ? art_aseprite_reader.read(&source, &sprite, error)
                     : hb_fail(error, HB_ERR_FORMAT, "the content is not an Aseprite file");
    const art_frame *frame = status ? NULL : sprite.kinds->frames;
    if (frame)
        status = art_add_image(&level->store, frame->width, frame->height, NULL, out, error);
    for (int y = 0; frame && !status && y < frame->image.height; y++)
        memcpy(art_pixel(out, frame->trim_x, frame->trim_y + y), art_pixel(&frame->image, 0, y),
               (size_t)frame->image.width * 4);
    if (status)
        hb_error_locate(error, "%s", path);
    art_sprite_free(&sprite);
    art_buffer_free(&content);
    return status;
}

hb_status art_load_level_picture(art_level *level, art_level_picture *picture, hb_error *error)
{
    if (!picture)
        return hb_fail(error, HB_ERR_FORMAT, "its picture is not in a file of its own");
    if (picture->image.rgba)
        return HB_OK;
    art_options keying = {0};
    if (picture->key && art_parse_key(&keying, picture->key, NULL))
        return hb_fail(error, HB_ERR_FORMAT, "\"%.32s\" is not a transparent colour", picture->key);
    const char *path =
        art_find_any_case(&level->store.arena, level->options->context, picture->path);
    if (!path)
        return art_no_memory(error);
    art_image image = {0};
    const hb_status status =
        art_has_extension(path, ".ase .aseprite")
            ? load_aseprite(level, path, &image, error)
            : art_load_picture(path, level->options, &level->store, &image, error);
    if (status)
        return status;
    if (keying.key_mode == ART_KEY_COLOUR)
        clear_colour(&image, keying.key);
    keying = *level->options;
    const art_context quiet = art_quiet(keying.context);
    keying.context = &quiet; // An opaque tileset is nothing to warn of.
    art_key_images(&level->store, &keying);
    picture->image = image;
    return HB_OK;
}

hb_status art_tile_image(art_level *level, const art_tile *tile, art_image *out, hb_error *error)
{
    *out = (art_image){0};
    const hb_status status = art_load_level_picture(level, tile->picture, error);
    if (status)
        return status;
    const art_image *whole = &tile->picture->image;
    const art_tileset *set = tile->set;
    int x = tile->x, y = tile->y;
    if (set->is_sheet) {
        const int step = tile->width + set->spacing;
        const int columns = hb_max((whole->width - set->margin + set->spacing) / step, 1);
        const int row = hb_min(tile->label.id / columns, HB_MAX_EXTENT);
        x = set->margin + tile->label.id % columns * step;
        y = set->margin + row * (tile->height + set->spacing);
    }
    if (x < whole->width && y < whole->height)
        *out = art_crop(whole, x, y, hb_min(tile->width, whole->width - x),
                        hb_min(tile->height, whole->height - y));
    return HB_OK;
}
