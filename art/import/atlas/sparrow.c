// The XML of Sparrow, Starling and Kenney, after Starling's TextureAtlas. TexturePacker's "generic
// XML" is the same under other names.
#include "import/atlas/atlas.h"
#include "support/xml.h"

#include <string.h>
#include <strings.h>

enum { X, Y, WIDTH, HEIGHT, TRIM_X, TRIM_Y, SOURCE_WIDTH, SOURCE_HEIGHT, PIVOT_X, PIVOT_Y, FIELDS };

typedef struct xml_spelling {
    const char *element, *name, *rotated, *fields[FIELDS];
} xml_spelling;

static const xml_spelling starling = {"SubTexture",
                                      "name",
                                      "rotated",
                                      {"x", "y", "width", "height", "frameX", "frameY",
                                       "frameWidth", "frameHeight", "pivotX", "pivotY"}};
static const xml_spelling generic = {
    "sprite", "n", "r", {"x", "y", "w", "h", "oX", "oY", "oW", "oH", "pX", "pY"}};

typedef struct sparrow_parser {
    const art_source *source;
    art_atlas *atlas;
    hb_error *error;
    json_t *pivots; // From a name less its number to the first region of that name with a pivot.
} sparrow_parser;

static bool is_true(const char **attributes, const char *name)
{
    const char *value = art_xml_attribute(attributes, name);
    return value && (!strcasecmp(value, "true") || !strcmp(value, "1") || !strcmp(value, "y"));
}

static hb_status read_fields(const xml_spelling *spelling, const char **attributes, double *out,
                             hb_error *error)
{
    for (int i = 0; i < FIELDS; i++) {
        const char *name = spelling->fields[i], *text = art_xml_attribute(attributes, name);
        if (!text && i <= HEIGHT)
            text = art_xml_attribute(attributes, generic.fields[i]);
        if (!text && i <= HEIGHT)
            return hb_fail(error, HB_ERR_FORMAT, "\"%s\" is missing", name);
        if (text && *text &&
            (!atlas_parse_numbers(text, 1, &out[i]) || (i <= HEIGHT && out[i] < 0)))
            return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a number from %d to %d", name,
                           i <= HEIGHT ? 0 : -HB_MAX_EXTENT, HB_MAX_EXTENT);
    }
    return HB_OK;
}

// Adobe Animate gives a symbol's pivot on its first frame alone.
static hb_status share_pivot(sparrow_parser *parser, atlas_region *region, bool has_own)
{
    size_t stem = strlen(region->name);
    while (stem && strchr("0123456789", region->name[stem - 1]))
        stem--;
    if (!region->name[stem])
        return HB_OK;
    const json_t *first = json_object_getn(parser->pivots, region->name, stem);
    if (first && !has_own)
        region->origin = parser->atlas->regions[json_integer_value(first)].origin;
    if (!first && has_own &&
        json_object_setn_new_nocheck(parser->pivots, region->name, stem,
                                     json_integer(region - parser->atlas->regions)))
        return art_no_memory(parser->error);
    return HB_OK;
}

// HaxeFlixel mirrors the whole of the untrimmed picture.
static void apply_flips(const char **attributes, atlas_region *region)
{
    if (is_true(attributes, "flipX")) {
        region->undo.flip_x ^= true;
        region->trim_x = region->source_width - region->trim_x - region->width;
    }
    if (is_true(attributes, "flipY")) {
        region->undo.flip_y ^= true;
        region->trim_y = region->source_height - region->trim_y - region->height;
    }
}

static hb_status read_region(sparrow_parser *parser, const xml_spelling *spelling,
                             const char **attributes, int line)
{
    const char *name = art_xml_attribute(attributes, spelling->name);
    if (!name)
        return hb_fail(parser->error, HB_ERR_FORMAT, "\"%s\" is missing", spelling->name);
    double at[FIELDS] = {0};
    atlas_region *region;
    hb_status status = read_fields(spelling, attributes, at, parser->error);
    if (!status)
        status = atlas_add_region(parser->atlas, name, line, &region, parser->error);
    if (status)
        return status;

    const bool rotated = is_true(attributes, spelling->rotated);
    region->undo = rotated ? ATLAS_STORED_CLOCKWISE : (art_turn){0};
    region->x = atlas_pixels(at[X]);
    region->y = atlas_pixels(at[Y]);
    region->source_width = region->width = atlas_pixels(at[rotated ? HEIGHT : WIDTH]);
    region->source_height = region->height = atlas_pixels(at[rotated ? WIDTH : HEIGHT]);
    if (at[SOURCE_WIDTH] > 0 && at[SOURCE_HEIGHT] > 0) {
        const int sign = spelling == &starling ? -1 : 1;
        region->trim_x = atlas_pixels(sign * at[TRIM_X]);
        region->trim_y = atlas_pixels(sign * at[TRIM_Y]);
        region->source_width = atlas_pixels(at[SOURCE_WIDTH]);
        region->source_height = atlas_pixels(at[SOURCE_HEIGHT]);
    }
    apply_flips(attributes, region);
    if (spelling == &generic)
        return atlas_set_pivot(region, at[PIVOT_X], at[PIVOT_Y], parser->error);
    region->origin = (hb_vec2){(float)atlas_pixels(at[PIVOT_X]), (float)atlas_pixels(at[PIVOT_Y])};
    return share_pivot(parser, region,
                       art_xml_attribute(attributes, "pivotX") ||
                           art_xml_attribute(attributes, "pivotY"));
}

static hb_status on_element(void *context, const char *name, const char **attributes, int depth,
                            int line)
{
    sparrow_parser *parser = context;
    atlas_page *page;
    if (depth == 1)
        return atlas_add_page(parser->atlas, parser->source->input->path,
                              art_xml_attribute(attributes, "imagePath"), &page, parser->error);
    const xml_spelling *spelling = strcmp(name, generic.element) == 0 ? &generic : &starling;
    return strcmp(name, spelling->element) == 0 ? read_region(parser, spelling, attributes, line)
                                                : HB_OK;
}

hb_status atlas_parse_sparrow(const art_source *source, art_atlas *atlas, hb_error *error)
{
    sparrow_parser parser = {source, atlas, error, json_object()};
    const art_xml_handlers handlers = {.start = on_element};
    const hb_status status =
        parser.pivots ? art_xml_parse(source->data, source->size, handlers, &parser, error)
                      : art_no_memory(error);
    json_decref(parser.pivots);
    return status;
}

bool atlas_is_sparrow(const art_source *source)
{
    return art_xml_has_root(source->data, source->size, "TextureAtlas");
}
