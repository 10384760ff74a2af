// The .atlas of libGDX and Spine, in both generations of keys, after libGDX's TextureAtlasData.
#include "files/file.h"
#include "files/path.h"
#include "import/atlas/atlas.h"
#include "support/lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { X, Y, WIDTH, HEIGHT, OFFSET_X, OFFSET_Y, SOURCE_WIDTH, SOURCE_HEIGHT, DEGREES, FIELDS };
enum { LONGEST_LINE = 1024 };

static const struct region_key {
    const char *name;
    int first, count;
} region_keys[] = {
    {"bounds", X, 4},        {"xy", X, 2},
    {"size", WIDTH, 2},      {"offsets", OFFSET_X, 4},
    {"offset", OFFSET_X, 2}, {"orig", SOURCE_WIDTH, 2},
    {"rotate", DEGREES, 1},
};

// A line is blank, a name, or "key: value".
typedef struct gdx_parser {
    art_lines lines;
    char key[LONGEST_LINE];
    const char *value; // NULL unless the line has a key.
    bool is_over, is_too_long;
} gdx_parser;

static void advance(gdx_parser *parser)
{
    art_text line = {"", ""};
    parser->is_over = !art_next_line(&parser->lines, &line);
    line = art_trim(line);
    if (line.end - line.at >= LONGEST_LINE)
        parser->is_over = parser->is_too_long = true;
    snprintf(parser->key, sizeof parser->key, "%.*s",
             parser->is_over ? 0 : (int)(line.end - line.at), line.at);
    char *colon = strchr(parser->key, ':');
    parser->value = colon ? colon + 1 + strspn(colon + 1, " \t") : NULL;
    if (colon)
        *(char *)art_trim((art_text){parser->key, colon}).end = '\0';
}

static bool has_key(const gdx_parser *parser, const char *key)
{
    return parser->value && strcasecmp(parser->key, key) == 0;
}

static bool at_blank(const gdx_parser *parser)
{
    return !parser->value && !*parser->key;
}

// libGDX would take what follows a blank line for a page, and fail on a key.
static bool at_field(gdx_parser *parser)
{
    if (at_blank(parser) && !parser->is_over) {
        gdx_parser ahead = *parser;
        do
            advance(&ahead);
        while (at_blank(&ahead) && !ahead.is_over);
        while (ahead.value && !parser->value)
            advance(parser);
    }
    return parser->value != NULL;
}

static gdx_parser open_at_first_page(const art_source *source)
{
    gdx_parser parser = {.lines = art_lines_of(source->data, source->size)};
    do
        advance(&parser);
    while (!parser.is_over && (parser.value || at_blank(&parser)));
    parser.value = NULL;
    return parser;
}

static hb_status read_page(gdx_parser *parser, const char *path, art_atlas *atlas, hb_error *error)
{
    atlas_page *page;
    const hb_status status = atlas_add_page(atlas, path, parser->key, &page, error);
    for (advance(parser); !status && at_field(parser); advance(parser)) {
        double size[2];
        if (has_key(parser, "size") && atlas_parse_numbers(parser->value, 2, size)) {
            page->width = atlas_pixels(size[0]);
            page->height = atlas_pixels(size[1]);
        } else if (has_key(parser, "scale")) {
            page->scale = strtod(parser->value, NULL);
        }
    }
    return status;
}

static hb_status read_field(const gdx_parser *parser, double *fields, long *index, hb_error *error)
{
    const char *value = parser->value;
    char *end;
    if (has_key(parser, "index")) {
        *index = strtol(value, &end, 10);
        return *end || end == value ? hb_fail(error, HB_ERR_FORMAT, "\"index\" must be a number")
                                    : HB_OK;
    }
    if (has_key(parser, "rotate"))
        value = !strcasecmp(value, "true") ? "90" : !strcasecmp(value, "false") ? "0" : value;
    for (const struct region_key *key = region_keys; key < region_keys + HB_COUNT_OF(region_keys);
         key++)
        if (has_key(parser, key->name) &&
            !atlas_parse_numbers(value, key->count, fields + key->first))
            return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be %s, within %d of zero", key->name,
                           key->count == 1   ? "true, false or degrees"
                           : key->count == 2 ? "two numbers"
                                             : "four numbers",
                           HB_MAX_EXTENT);
    return HB_OK;
}

// The packer turns anticlockwise, and measures offsets from the bottom-left.
static hb_status place_region(const double *fields, atlas_region *region, hb_error *error)
{
    static const art_turn undo[] = {{0},
                                    {.transpose = true, .flip_x = true},
                                    {.flip_x = true, .flip_y = true},
                                    {.transpose = true, .flip_y = true}};
    int at[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        at[i] = atlas_pixels(fields[i]);
    if (at[X] < 0 || at[Y] < 0 || at[WIDTH] < 0 || at[HEIGHT] < 0 || at[SOURCE_WIDTH] < 0 ||
        at[SOURCE_HEIGHT] < 0)
        return hb_fail(error, HB_ERR_FORMAT,
                       "expected \"bounds\", or \"xy\" and \"size\", and no negative size");
    if (at[DEGREES] % 90)
        return hb_fail(error, HB_ERR_FORMAT,
                       "it is turned by %d degrees; only quarter turns are read", at[DEGREES]);
    const bool has_source = at[SOURCE_WIDTH] || at[SOURCE_HEIGHT];
    region->x = at[X];
    region->y = at[Y];
    region->width = at[WIDTH];
    region->height = at[HEIGHT];
    region->undo = undo[at[DEGREES] / 90 & 3];
    region->source_width = at[has_source ? SOURCE_WIDTH : WIDTH];
    region->source_height = at[has_source ? SOURCE_HEIGHT : HEIGHT];
    region->trim_x = at[OFFSET_X];
    region->trim_y = region->source_height - at[HEIGHT] - at[OFFSET_Y];
    return HB_OK;
}

static hb_status read_region(gdx_parser *parser, art_atlas *atlas, hb_error *error)
{
    double fields[FIELDS] = {[WIDTH] = -1};
    long index = -1;
    atlas_region *region;
    hb_status status = atlas_add_region(atlas, parser->key, parser->lines.number, &region, error);
    while (!status && (advance(parser), at_field(parser)))
        status = read_field(parser, fields, &index, error);
    if (status) {
        hb_error_locate(error, "line %d", parser->lines.number);
        return status;
    }
    // The packer made "walk" and 3 of walk_3.png.
    if (index >= 0)
        region->name = region->bare_name =
            art_format(atlas->arena, "%s_%ld", region->bare_name, index);
    if (!region->name)
        return art_no_memory(error);
    status = place_region(fields, region, error);
    if (status)
        atlas_locate(atlas, NULL, atlas->region_count - 1, error);
    return status;
}

// A blank line ends a page. One that an editor added between regions is told by what follows it.
static bool at_page(const gdx_parser *parser)
{
    gdx_parser ahead = *parser;
    for (advance(&ahead); at_field(&ahead); advance(&ahead))
        if (has_key(&ahead, "bounds") || has_key(&ahead, "xy"))
            return false;
    return true;
}

hb_status atlas_parse_libgdx(const art_source *source, art_atlas *atlas, hb_error *error)
{
    gdx_parser parser = open_at_first_page(source);
    const char *path = source->input->path;
    hb_status status = read_page(&parser, path, atlas, error);
    atlas->sorts_frames = true;
    while (!status && !parser.is_over) {
        const bool after_blank = at_blank(&parser);
        while (at_blank(&parser) && !parser.is_over)
            advance(&parser);
        if (!parser.is_over)
            status = after_blank && at_page(&parser) ? read_page(&parser, path, atlas, error)
                                                     : read_region(&parser, atlas, error);
    }
    if (parser.is_too_long)
        return hb_fail(error, HB_ERR_LIMIT, "line %d: a line may have %d bytes",
                       parser.lines.number, LONGEST_LINE - 1);
    return status;
}

// It starts with a picture's name, and that picture's keys.
bool atlas_is_libgdx(const art_source *source)
{
    const size_t size = source->size < 4 * LONGEST_LINE ? source->size : 4 * LONGEST_LINE;
    gdx_parser parser = open_at_first_page(&(art_source){.data = source->data, .size = size});
    if (!*art_extension(parser.key) || memchr(source->data, 0, size))
        return false;
    advance(&parser);
    if (!at_field(&parser) && !parser.is_over)
        advance(&parser);
    return has_key(&parser, "size") || has_key(&parser, "format") || has_key(&parser, "filter") ||
           has_key(&parser, "repeat") || has_key(&parser, "bounds");
}
