// Tiles' pictures, and where they go.
#include "base/integer.h"
#include "import/picture/picture.h"
#include "import/tiled/tiled.h"

static void clear_colour(const art_image *image, uint32_t colour)
{
    const uint8_t *end = art_pixel(image, 0, image->height);
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4)
        if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == colour)
            pixel[3] = 0;
}

// `owner` is a sheet's JSON, or that of a tile in an image collection.
hb_status tiled_load_picture(tiled_map *map, const tiled_tileset *set, const json_t *owner,
                             art_image *out, hb_error *error)
{
    static const char mark[] = "<picture>"; // Holds an integer, which no file can give it.
    if (json_is_integer(json_object_get(owner, mark))) {
        *out = map->store.images[json_integer_value(json_object_get(owner, mark))].image;
        return HB_OK;
    }
    const char *source = tiled_text(owner, "image"), *key = tiled_text(owner, "transparentcolor");
    if (!source)
        return hb_fail(error, HB_ERR_FORMAT, "its picture is not in a file of its own");
    art_options keying = {0};
    if (key && art_parse_key(&keying, key, NULL))
        return hb_fail(error, HB_ERR_FORMAT, "\"%.32s\" is not a transparent colour", key);
    const char *path = tiled_path(map, set->path, source);
    const char *name = path ? art_format(&map->store.arena, "%s %s", key ? key : "", path) : NULL;
    if (!name)
        return art_no_memory(error);

    json_t *known = json_object_get(map->files, "picture");
    if (!json_object_get(known, name)) {
        const hb_status status = art_load_picture(path, map->options, &map->store, out, error);
        if (status)
            return status;
        if (keying.key_mode == ART_KEY_COLOUR)
            clear_colour(out, keying.key);
        keying = *map->options;
        const art_context quiet = art_quiet(keying.context);
        keying.context = &quiet; // An opaque tileset is nothing to warn of.
        art_key_images(&map->store, &keying);
        json_object_set_new_nocheck(known, name, json_integer(map->store.image_count - 1));
    }
    json_t *number = json_object_get(known, name);
    if (json_object_set((json_t *)owner, mark, number))
        return art_no_memory(error);
    *out = map->store.images[json_integer_value(number)].image;
    return HB_OK;
}

hb_status tiled_tile_picture(tiled_map *map, const tiled_tile *tile, art_image *out,
                             hb_error *error)
{
    const tiled_tileset *set = tile->set;
    art_image whole;
    hb_status status =
        tiled_load_picture(map, set, set->is_sheet ? set->json : tile->json, &whole, error);
    int x = 0, y = 0;
    if (!status && set->is_sheet) {
        const int step = set->tile_width + set->spacing;
        const int columns = hb_max((whole.width - set->margin + set->spacing) / step, 1);
        const int row = hb_min(tile->id / columns, HB_MAX_EXTENT);
        x = set->margin + tile->id % columns * step;
        y = set->margin + row * (set->tile_height + set->spacing);
    } else if (!status) {
        status = art_json_int(tile->json, "x", 0, HB_MAX_EXTENT, &x, error);
        if (!status)
            status = art_json_int(tile->json, "y", 0, HB_MAX_EXTENT, &y, error);
    }
    if (status)
        return status;
    if (x + tile->width > whole.width || y + tile->height > whole.height)
        return hb_fail(error, HB_ERR_FORMAT, "it lies outside its picture, which is %dx%d",
                       whole.width, whole.height);
    *out = art_crop(&whole, x, y, tile->width, tile->height);
    return HB_OK;
}

tiled_matrix tiled_stand_tile(const tiled_tile *tile, hb_cell gid, tiled_point size)
{
    tiled_point scale = {size.x / hb_max(tile->width, 1), size.y / hb_max(tile->height, 1)};
    if (tile->set->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    tiled_matrix place = tiled_then(tiled_move(-tile->width / 2.0, -tile->height / 2.0),
                                    tiled_stretch(scale.x, scale.y));
    if (gid & HB_CELL_TRANSPOSE) {
        place = tiled_then(place, (tiled_matrix){{0, 1}, {1, 0}, {0, 0}});
        size = (tiled_point){size.y, size.x};
    }
    place = tiled_then(place,
                       tiled_stretch(gid & HB_CELL_FLIP_X ? -1 : 1, gid & HB_CELL_FLIP_Y ? -1 : 1));
    return tiled_then(place, tiled_move(tile->set->offset_x * scale.x + size.x / 2,
                                        tile->set->offset_y * scale.y - size.y / 2));
}

tiled_point tiled_size_in_cell(const tiled_map *map, const tiled_tile *tile)
{
    return tile->set->fits_grid ? (tiled_point){map->cell_width, map->cell_height}
                                : (tiled_point){tile->width, tile->height};
}

const uint8_t *tiled_sample(const art_image *image, const tiled_matrix *inverse, double x, double y)
{
    const tiled_point at = tiled_apply(*inverse, x, y);
    const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < image->width && at.y < image->height;
    return is_inside ? art_pixel(image, (int)at.x, (int)at.y) : NULL;
}
