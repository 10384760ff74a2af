// The JSON of TexturePacker, Phaser, PixiJS and Aseprite.
#include "support/json.h"

#include "base/integer.h"
#include "files/file.h"
#include "import/atlas/atlas.h"

#include <stdlib.h>
#include <string.h>

enum { X, Y, W, H };

typedef struct json_parser {
    const art_source *source;
    art_atlas *atlas;
    hb_error *error;
    bool is_mended, from_aseprite;
} json_parser;

static bool has_frames(const json_t *object)
{
    json_t *frames = json_object_get(object, "frames");
    const json_t *first = json_is_array(frames) ? json_array_get(frames, 0)
                                                : json_object_iter_value(json_object_iter(frames));
    return frames && (json_is_object(json_object_get(first, "frame")) ||
                      json_object_get(json_object_get(object, "meta"), "image"));
}

bool atlas_is_json(const art_source *source)
{
    const char *text = (const char *)source->data;
    if (!source->json)
        return art_looks_like_json(text, source->size) && strstr(text, "\"frames\"") &&
               strstr(text, "\"frame\"");
    return has_frames(source->json) ||
           has_frames(json_array_get(json_object_get(source->json, "textures"), 0));
}

static bool is_from_aseprite(const json_t *meta)
{
    const char *app = json_string_value(json_object_get(meta, "app"));
    return json_object_get(meta, "frameTags") || json_object_get(meta, "slices") ||
           (app && (strstr(app, "aseprite") || strstr(app, "LibreSprite")));
}

// Copies a string whose opening quote has been copied, and gives what follows it. Line breaks go
// after it too, so that errors keep their lines.
static const char *mend_string(const char *at, const char *end, art_buffer *out)
{
    int breaks = 0;
    for (; at < end && *at != '"'; at++) {
        breaks += *at == '\n';
        if ((unsigned char)*at < ' ')
            art_print(out, "\\u%04x", (unsigned)*at);
        else if (*at == '\\' && at + 1 < end)
            art_put(out, at++, 2);
        else
            art_put(out, at, 1);
    }
    art_put(out, "\"", at < end);
    while (breaks--)
        art_put(out, "\n", 1);
    return at < end ? at + 1 : end;
}

// Aseprite does not escape line breaks in user data, and may give frames the same name. So this
// escapes them, and starts each key in the top "frames" with a number and a colon.
static void mend_text(const art_source *source, art_buffer *out)
{
    const char *at = (const char *)source->data, *end = at + source->size;
    int depth = 0, keys = 0;
    bool in_frames = false, wants_key = false;
    while (at < end) {
        const char c = *at++;
        art_put(out, &c, 1);
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (c == '{' || c == ',')
            wants_key = true;
        if (c != '"')
            continue;
        if (depth == 1)
            in_frames = strncmp(at, "frames\"", 7) == 0;
        if (depth == 2 && in_frames && wants_key)
            art_print(out, "%d:", keys++);
        wants_key = false;
        at = mend_string(at, end, out);
    }
}

static hb_status read_pivot(const json_t *entry, atlas_region *region, hb_error *error)
{
    json_t *pivot = NULL;
    float x = 0, y = 0;
    const char *key = json_object_get(entry, "anchor") ? "anchor" : "pivot";
    hb_status status = art_json_get(entry, key, JSON_OBJECT, &pivot, error);
    if (status)
        return status;
    status = art_json_float(pivot, "x", -HB_MAX_EXTENT, HB_MAX_EXTENT, &x, error);
    if (!status)
        status = art_json_float(pivot, "y", -HB_MAX_EXTENT, HB_MAX_EXTENT, &y, error);
    if (!status)
        status = atlas_set_pivot(region, x, y, error);
    if (status)
        hb_error_locate(error, "\"%s\"", key);
    return status;
}

static hb_status read_mesh(const json_t *entry, art_arena *arena, atlas_region *region,
                           hb_error *error)
{
    const json_t *vertices = json_object_get(entry, "verticesUV");
    const json_t *triangles = json_object_get(entry, "triangles");
    for (size_t i = 0; vertices && i < 3 * json_array_size(triangles); i++) {
        int vertex;
        float point[2];
        if (!art_json_is_int(json_array_get(json_array_get(triangles, i / 3), i % 3), 0, INT32_MAX,
                             &vertex) ||
            !art_json_is_floats(json_array_get(vertices, (size_t)vertex), 2, HB_MAX_EXTENT, point))
            return hb_fail(error, HB_ERR_FORMAT,
                           "triangle %zu must name three points of \"verticesUV\"", i / 3);
        hb_vec2 *corner = ART_APPEND(arena, region->corners, region->corner_count);
        if (!corner)
            return art_no_memory(error);
        *corner = (hb_vec2){point[0], point[1]};
    }
    return HB_OK;
}

static hb_status read_region(const json_parser *parser, const json_t *entry, atlas_region *region)
{
    hb_error *error = parser->error;
    // Pixi and Phaser then ignore both rectangles. Aseprite's are right either way.
    const bool trimmed = parser->from_aseprite || !json_is_false(json_object_get(entry, "trimmed"));
    int place[4] = {0}, trim[2] = {0};
    bool rotated = false;
    hb_status status = art_json_pixels(entry, "frame", true, "xywh", 0, place, error);
    if (!status && trimmed)
        status =
            art_json_pixels(entry, "spriteSourceSize", false, "xy", -HB_MAX_EXTENT, trim, error);
    int size[2] = {hb_max(trim[X] + place[W], 0), hb_max(trim[Y] + place[H], 0)};
    if (!status && trimmed)
        status = art_json_pixels(entry, "sourceSize", false, "wh", 0, size, error);
    if (!status)
        status = art_json_bool(entry, "rotated", &rotated, error);
    if (!status)
        status = art_json_float(entry, "duration", 0, HB_MAX_FRAME_MS, &region->ms, error);
    region->x = place[X];
    region->y = place[Y];
    region->width = region->kept_width = place[W];
    region->height = region->kept_height = place[H];
    region->undo = rotated ? ATLAS_STORED_CLOCKWISE : (art_turn){0};
    region->trim_x = trim[X];
    region->trim_y = trim[Y];
    region->source_width = size[0];
    region->source_height = size[1];
    const json_t *kept = json_object_get(entry, "spriteSourceSize");
    art_json_is_int(json_object_get(kept, "w"), 0, HB_MAX_EXTENT, &region->kept_width);
    art_json_is_int(json_object_get(kept, "h"), 0, HB_MAX_EXTENT, &region->kept_height);
    if (!status)
        status = read_pivot(entry, region, error);
    return status ? status : read_mesh(entry, parser->atlas->arena, region, error);
}

static hb_status add_region(const json_parser *parser, const char *name, const json_t *entry)
{
    art_atlas *atlas = parser->atlas;
    atlas_region *region;
    hb_status status = atlas_add_region(atlas, name, 0, &region, parser->error);
    if (!status && (status = read_region(parser, entry, region)))
        atlas_locate(atlas, &atlas->pages[atlas->page_count - 1], atlas->region_count - 1,
                     parser->error);
    return status;
}

// Takes the numbers off the keys of a mended "frames". As in JavaScript, the last of a name wins.
static hb_status unnumber_frames(const json_parser *parser, json_t *root)
{
    json_t *numbered = json_incref(json_object_get(root, "frames")), *frames = json_object();
    bool done = json_object_set_new(root, "frames", frames) == 0;
    for (void *at = json_object_iter(numbered); done && at;
         at = json_object_iter_next(numbered, at)) {
        const char *key = json_object_iter_key(at),
                   *name = strchr(key, ':') ? strchr(key, ':') + 1 : key;
        if (json_object_get(frames, name))
            art_warn(parser->source->options->context, parser->source->input->path,
                     "two frames are named \"%s\"; the later is read", name);
        done = json_object_set(frames, name, json_object_iter_value(at)) == 0;
    }
    json_decref(numbered);
    return done ? HB_OK : art_no_memory(parser->error);
}

static hb_status read_page(const json_parser *parser, json_t *frames, const json_t *about)
{
    const char *picture = NULL;
    int size[2] = {0};
    atlas_page *page;
    hb_status status = art_json_string(about, "image", &picture, parser->error);
    if (!status)
        status = art_json_pixels(about, "size", false, "wh", 0, size, parser->error);
    if (!status)
        status = atlas_add_page(parser->atlas, parser->source->input->path, picture, &page,
                                parser->error);
    if (status)
        return status;
    const json_t *scale = json_object_get(about, "scale");
    page->scale =
        json_is_string(scale) ? strtod(json_string_value(scale), NULL) : json_number_value(scale);
    page->width = size[0];
    page->height = size[1];

    if (!json_is_array(frames) && !json_is_object(frames))
        return hb_fail(parser->error, HB_ERR_FORMAT, "\"frames\" must be an object or an array");
    for (void *at = json_object_iter(frames); !status && at;
         at = json_object_iter_next(frames, at)) {
        const char *key = json_object_iter_key(at), *colon = strchr(key, ':');
        const bool is_numbered = parser->is_mended && parser->from_aseprite && colon;
        status = add_region(parser, is_numbered ? colon + 1 : key, json_object_iter_value(at));
    }
    for (size_t i = 0; !status && i < json_array_size(frames); i++) {
        const json_t *entry = json_array_get(frames, i);
        const char *name = "";
        status = art_json_string(entry, "filename", &name, parser->error);
        if (status)
            hb_error_locate(parser->error, "frame %zu", i);
        else
            status = add_region(parser, name, entry);
    }
    return status;
}

// Copies an array of names. What is not a name becomes NULL.
static bool copy_names(art_arena *arena, const json_t *array, const char ***names, int *count)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        const char **name = ART_APPEND(arena, *names, *count);
        if (!name || (text && !(*name = art_format(arena, "%s", text))))
            return false;
    }
    return true;
}

static hb_status read_animations(const json_t *root, art_atlas *atlas, hb_error *error)
{
    json_t *all = NULL;
    const hb_status status = art_json_get(root, "animations", JSON_OBJECT, &all, error);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *name = json_object_iter_key(at);
        if (!json_is_array(json_object_iter_value(at)))
            return hb_fail(error, HB_ERR_FORMAT,
                           "animation \"%.80s\": expected an array of frames' names", name);
        atlas_animation *added =
            ART_APPEND(atlas->arena, atlas->animations, atlas->animation_count);
        if (!added || !(added->name = art_format(atlas->arena, "%s", name)) ||
            !copy_names(atlas->arena, json_object_iter_value(at), &added->frames,
                        &added->frame_count))
            return art_no_memory(error);
    }
    return status;
}

static hb_status read_root(json_parser *parser, json_t *root)
{
    art_atlas *atlas = parser->atlas;
    json_t *meta = json_object_get(root, "meta"), *textures = json_object_get(root, "textures");
    parser->from_aseprite = is_from_aseprite(meta);
    if (parser->from_aseprite && !atlas->page_count)
        atlas->aseprite_meta = json_incref(meta);
    if (!copy_names(atlas->arena, json_object_get(meta, "related_multi_packs"), &atlas->packs,
                    &atlas->pack_count))
        return art_no_memory(parser->error);

    hb_status status = HB_OK;
    if (parser->is_mended && !parser->from_aseprite &&
        json_is_object(json_object_get(root, "frames")))
        status = unnumber_frames(parser, root);
    if (!status && !json_is_array(textures))
        status = read_page(parser, json_object_get(root, "frames"), meta);
    for (size_t i = 0; !status && i < json_array_size(textures); i++) {
        const json_t *texture = json_array_get(textures, i);
        status = read_page(parser, json_object_get(texture, "frames"), texture);
        if (status)
            hb_error_locate(parser->error, "texture %zu", i);
    }
    return status ? status : read_animations(root, atlas, parser->error);
}

hb_status atlas_parse_json(const art_source *source, art_atlas *atlas, hb_error *error)
{
    json_parser parser = {.source = source, .atlas = atlas, .error = error};
    json_t *root = json_incref(source->json);
    hb_status status = HB_OK;
    if (!root) {
        art_buffer mended = {0};
        mend_text(source, &mended);
        status = mended.failed ? art_no_memory(error)
                               : art_json_parse_leniently(mended.data, mended.size, &root, error);
        art_buffer_free(&mended);
        parser.is_mended = true;
    }
    if (!status)
        status = read_root(&parser, root);
    json_decref(root);
    return status;
}
