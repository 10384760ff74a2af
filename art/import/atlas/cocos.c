// The .plist of cocos2d, formats 0 to 3, after cocos2d-x's SpriteFrameCache.
#include "files/file.h"
#include "import/atlas/atlas.h"
#include "support/json.h"
#include "support/xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A property list becomes JSON, in which all that is not a dictionary or an array is text.
typedef struct plist_parser {
    json_t *open[ART_MAX_NESTING + 1]; // What holds the values at each depth, or NULL.
    json_t *key;
    hb_error *error;
} plist_parser;

static const char line_key[] = "<line>";

static hb_status add_value(plist_parser *parser, int depth, json_t *value)
{
    json_t *parent = parser->open[depth - 1], *key = parser->key;
    parser->key = NULL;
    hb_status status = HB_OK;
    if (!parent || (json_is_object(parent) && !key))
        status = hb_fail(parser->error, HB_ERR_FORMAT, "expected a <key> before this value");
    else if (json_is_array(parent) ? json_array_append(parent, value)
                                   : json_object_set(parent, json_string_value(key), value))
        status = art_no_memory(parser->error);
    json_decref(value);
    json_decref(key);
    return status;
}

static hb_status on_start(void *context, const char *name, const char **attributes, int depth,
                          int line)
{
    enum { FRAME_DEPTH = 4 };
    (void)attributes;
    plist_parser *parser = context;
    const bool is_dictionary = strcmp(name, "dict") == 0;
    if (depth == 1)
        return HB_OK;
    parser->open[depth] = NULL;
    if (!is_dictionary && strcmp(name, "array") != 0)
        return HB_OK;
    json_t *value = parser->open[depth] = is_dictionary ? json_object() : json_array();
    const hb_status status = add_value(parser, depth, value);
    if (!status && is_dictionary && depth == FRAME_DEPTH &&
        json_object_set_new(value, line_key, json_integer(line)))
        return art_no_memory(parser->error);
    return status;
}

static hb_status on_end(void *context, const char *name, const char *text, int depth)
{
    plist_parser *parser = context;
    if (parser->open[depth])
        return HB_OK;
    if (strcmp(name, "key") != 0)
        return add_value(parser, depth, json_string(strcmp(name, "true") == 0 ? name : text));
    json_decref(parser->key);
    parser->key = json_string(text);
    return parser->key ? HB_OK : art_no_memory(parser->error);
}

static const char *text_at(const json_t *dictionary, const char *key)
{
    return json_string_value(json_object_get(dictionary, key));
}

// Leaves `out` alone if the key is absent.
static hb_status read_numbers(const json_t *frame, const char *key, int count, double *out,
                              hb_error *error)
{
    const char *text = text_at(frame, key);
    if (json_object_get(frame, key) && (!text || !atlas_parse_numbers(text, count, out)))
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be %s, within %d of zero", key,
                       count == 1   ? "a number"
                       : count == 2 ? "{x,y}"
                                    : "{{x,y},{w,h}}",
                       HB_MAX_EXTENT);
    return HB_OK;
}

enum {
    X,
    Y,
    WIDTH,
    HEIGHT,
    OFFSET_X,
    OFFSET_Y,
    SOURCE_WIDTH,
    SOURCE_HEIGHT,
    KEPT_X,
    KEPT_Y,
    FIELDS = 12
};

// No key means different things in two formats, so the format's number is not needed.
static const struct frame_key {
    const char *name;
    int first, count;
} frame_keys[] = {
    // Format 0.
    {"x", X, 1},
    {"y", Y, 1},
    {"width", WIDTH, 1},
    {"height", HEIGHT, 1},
    {"offsetX", OFFSET_X, 1},
    {"offsetY", OFFSET_Y, 1},
    {"originalWidth", SOURCE_WIDTH, 1},
    {"originalHeight", SOURCE_HEIGHT, 1},
    // Formats 1 and 2.
    {"frame", X, 4},
    {"offset", OFFSET_X, 2},
    {"sourceSize", SOURCE_WIDTH, 2},
    {"sourceColorRect", KEPT_X, 4},
    // Format 3.
    {"textureRect", X, 4},
    {"spriteSize", WIDTH, 2},
    {"spriteOffset", OFFSET_X, 2},
    {"spriteSourceSize", SOURCE_WIDTH, 2},
    {"spriteColorRect", KEPT_X, 4},
};

// Old packers rounded the offset, which leaves half a pixel. The rectangle that was kept, which the
// engine ignores, then says which way.
static int settle_trim(double by_offset, double kept)
{
    return atlas_pixels(fabs(by_offset - kept) < 1 ? kept : by_offset);
}

// The numbers in a list such as "0 1 2". NULL without memory.
static double *read_list(art_arena *arena, const char *text, int *count)
{
    double *numbers = art_allocate(arena, strlen(text) / 2 + 1, sizeof *numbers);
    char *end;
    for (*count = 0; numbers; text = end) {
        const long number = strtol(text, &end, 10);
        if (end == text || (*end && *end != ' '))
            break;
        numbers[(*count)++] = (double)number;
    }
    return numbers;
}

static hb_status read_mesh(const json_t *frame, art_arena *arena, atlas_region *region,
                           hb_error *error)
{
    const char *uv = text_at(frame, "verticesUV"), *triangles = text_at(frame, "triangles");
    if (!uv || !triangles)
        return HB_OK;
    int coordinate_count, count;
    const double *points = read_list(arena, uv, &coordinate_count);
    const double *indices = read_list(arena, triangles, &count);
    region->corners = art_allocate(arena, (size_t)count, sizeof *region->corners);
    if (!points || !indices || !region->corners)
        return art_no_memory(error);
    for (int i = 0; i < count; i++) {
        const bool is_known = indices[i] >= 0 && 2 * indices[i] + 1 < coordinate_count;
        const double *point = points + (is_known ? 2 * (int)indices[i] : 0);
        if (count % 3 || !is_known || fmax(fabs(point[0]), fabs(point[1])) > HB_MAX_EXTENT)
            return hb_fail(error, HB_ERR_FORMAT,
                           "triangle %d must name three points of \"verticesUV\"", i / 3);
        region->corners[i] = (hb_vec2){(float)point[0], (float)point[1]};
    }
    region->corner_count = count;
    return HB_OK;
}

static bool is_true(const json_t *frame, const char *key)
{
    const char *text = text_at(frame, key);
    return text && (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0);
}

// The offset runs from the untrimmed picture's centre to the region's, and y runs up.
static hb_status read_frame(const json_t *frame, art_arena *arena, atlas_region *region,
                            hb_error *error)
{
    double at[FIELDS] = {[WIDTH] = -1, [KEPT_X] = INFINITY, [KEPT_Y] = INFINITY}, anchor[] = {0, 1};
    hb_status status = read_numbers(frame, "anchor", 2, anchor, error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(frame_keys); i++)
        status = read_numbers(frame, frame_keys[i].name, frame_keys[i].count,
                              at + frame_keys[i].first, error);
    if (status)
        return status;
    if (at[X] < 0 || at[Y] < 0 || at[WIDTH] < 0 || at[HEIGHT] < 0)
        return hb_fail(error, HB_ERR_FORMAT,
                       "expected \"frame\", \"textureRect\" or \"width\", with no negative number");
    region->x = atlas_pixels(at[X]);
    region->y = atlas_pixels(at[Y]);
    region->width = atlas_pixels(at[WIDTH]);
    region->height = atlas_pixels(at[HEIGHT]);
    if (is_true(frame, "rotated") || is_true(frame, "textureRotated"))
        region->undo = ATLAS_STORED_CLOCKWISE;
    const bool has_source = at[SOURCE_WIDTH] != 0 && at[SOURCE_HEIGHT] != 0;
    region->source_width = atlas_pixels(fabs(at[has_source ? SOURCE_WIDTH : WIDTH]));
    region->source_height = atlas_pixels(fabs(at[has_source ? SOURCE_HEIGHT : HEIGHT]));
    region->trim_x =
        settle_trim((region->source_width - region->width) / 2.0 + at[OFFSET_X], at[KEPT_X]);
    region->trim_y =
        settle_trim((region->source_height - region->height) / 2.0 - at[OFFSET_Y], at[KEPT_Y]);
    status = atlas_set_pivot(region, anchor[0], 1 - anchor[1], error);
    if (status)
        hb_error_locate(error, "\"anchor\"");
    return status ? status : read_mesh(frame, arena, region, error);
}

// An alias is another name that the game can ask for.
static hb_status add_frame(const char *name, const json_t *frame, art_atlas *atlas, hb_error *error)
{
    const int line = (int)json_integer_value(json_object_get(frame, line_key));
    const int index = atlas->region_count;
    atlas_region *region;
    hb_status status = atlas_add_region(atlas, name, line, &region, error);
    if (!status && (status = read_frame(frame, atlas->arena, region, error)))
        atlas_locate(atlas, NULL, index, error);
    const json_t *aliases = json_object_get(frame, "aliases");
    for (size_t i = 0; !status && i < json_array_size(aliases); i++) {
        const char *alias = json_string_value(json_array_get(aliases, i));
        if (!alias || (status = atlas_add_region(atlas, alias, line, &region, error)))
            continue;
        const atlas_region named = *region;
        *region = atlas->regions[index];
        region->name = named.name;
        region->bare_name = named.bare_name;
    }
    return status;
}

static hb_status read_sheet(const json_t *root, const char *path, art_atlas *atlas, hb_error *error)
{
    const json_t *about = json_object_get(root, "metadata");
    json_t *frames = json_object_get(root, "frames");
    // For sheet-hd.png, the engine is told "sheet.png" and adds the suffix itself.
    const char *real = text_at(about, "realTextureFileName"),
               *name = text_at(about, "textureFileName");
    atlas_page *page;
    hb_status status = atlas_add_page(atlas, path, real ? real : name, &page, error);
    if (status)
        return status;
    if (real && name && !(page->alias = art_format(atlas->arena, "%s", name)))
        return art_no_memory(error);
    double size[2];
    if (text_at(about, "size") && atlas_parse_numbers(text_at(about, "size"), 2, size)) {
        page->width = atlas_pixels(size[0]);
        page->height = atlas_pixels(size[1]);
    }
    for (void *at = json_object_iter(frames); !status && at; at = json_object_iter_next(frames, at))
        status = add_frame(json_object_iter_key(at), json_object_iter_value(at), atlas, error);
    return status;
}

hb_status atlas_parse_cocos(const art_source *source, art_atlas *atlas, hb_error *error)
{
    plist_parser parser = {.open[1] = json_array(), .error = error};
    const art_xml_handlers handlers = {on_start, on_end};
    hb_status status = parser.open[1]
                           ? art_xml_parse(source->data, source->size, handlers, &parser, error)
                           : art_no_memory(error);
    if (!status)
        status = read_sheet(json_array_get(parser.open[1], 0), source->input->path, atlas, error);
    json_decref(parser.open[1]);
    json_decref(parser.key);
    return status;
}

// Particle systems and settings are property lists too, and animations list "frames" in an array.
bool atlas_is_cocos(const art_source *source)
{
    static const char key[] = "<key>frames</key>";
    if (!art_xml_has_root(source->data, source->size, "plist"))
        return false;
    const char *frames = strstr((const char *)source->data, key);
    frames = frames ? frames + sizeof key - 1 : "<array";
    return strncmp(frames + strspn(frames, " \t\r\n"), "<array", 6) != 0;
}
