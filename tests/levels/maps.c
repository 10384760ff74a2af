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

hb_map *load_map(const char *path, const char *settings)
{
    char text[256];
    snprintf(text, sizeof text, "%s", settings ? settings : "");
    hb_setting list[8];
    hb_asset_options options = {.settings = list, .type = HB_ASSET_MAP};
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        for (char *space; (space = strchr(word, '~'));)
            *space = ' ';
        char *value = strchr(word, '=');
        if (value)
            *value++ = '\0';
        list[options.setting_count++] = (hb_setting){word, value};
    }
    static hb_asset *asset;
    hb_asset_close(asset);
    hb_error error;
    CHECK(hb_asset_open(&path, 1, &options, &asset, &error) == HB_OK, "%s", error.message);
    return hb_asset_map(asset);
}

void check_probes(const hb_map *map, const probe *probes, size_t count)
{
    for (const probe *at = probes; at < probes + count; at++)
        CHECK(strcmp(role_at(map, at->x, at->y), at->role) == 0, "(%g, %g) is \"%s\", not \"%s\"",
              at->x, at->y, role_at(map, at->x, at->y), at->role);
}

const char *role_at(const hb_map *map, double x, double y)
{
    const hb_shape point = hb_point(0, 0);
    hb_map_part part;
    return hb_map_overlap(map, &point, (hb_vec2){(float)x, (float)y}, 0, &part, 1)
               ? hb_map_role(map, part.role)
               : "";
}
