#include "maps.h"
#include "import/reader.h"

#include "inspect/draw/canvas.h"

#include <stdio.h>

const char *write_tmx(const char *format, ...)
{
    static char content[1 << 17];
    va_list values;
    va_start(values, format);
    const int size = vsnprintf(content, sizeof content, format, values);
    va_end(values);
    CHECK(size < (int)sizeof content, "the map is too long");
    art_buffer text = {0};
    art_print(&text,
              "<?xml version='1.0' encoding='UTF-8'?>\n<map version='1.8' orientation='orthogonal' "
              "width='16' height='16' tilewidth='16' tileheight='16'>\n%s\n</map>\n",
              content);
    const char *path = scratch_text("level.tmx", text.data);
    art_buffer_free(&text);
    return path;
}

const char *write_json(const char *name, const char *text)
{
    art_buffer json = {0};
    for (; *text; text++)
        art_put(&json, *text == '\'' ? "\"" : text, 1);
    const char *path = scratch_text(name, json.data);
    art_buffer_free(&json);
    return path;
}

void write_png(const char *name, int width, int height, const hb_pixel_box *boxes, size_t count)
{
    const art_image image = {calloc((size_t)width * 4, (size_t)height), width, height,
                             (size_t)width * 4};
    CHECK(image.rgba, "out of memory");
    for (size_t i = 0; i < count; i++)
        for (int y = boxes[i].y0; y < boxes[i].y1; y++)
            memset(art_pixel(&image, boxes[i].x0, y), 255, (size_t)(boxes[i].x1 - boxes[i].x0) * 4);
    CHECK_OK(art_save_png(&image, scratch_path(name), NULL, NULL));
    free(image.rgba);
}

void set_option(art_options *options, const char *name, const char *text)
{
    static art_arena arena;
    CHECK_OK(art_set_option(&arena, options, art_find_option(name), text, NULL));
}

hb_map *load_map(const char *path, const art_options *options)
{
    static hb_map *map;
    hb_map_destroy(map);
    hb_error error;
    CHECK(art_load_map(path, options, &map, &error) == HB_OK, "%s", error.message);
    return map;
}

const char *role_at(const hb_map *map, double x, double y)
{
    const hb_shape point = hb_point(0, 0);
    hb_map_part part;
    return hb_map_overlap(map, &point, (hb_vec2){(float)x, (float)y}, 0, &part, 1)
               ? hb_map_role(map, part.role)
               : "";
}
