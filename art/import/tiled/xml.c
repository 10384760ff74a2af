// Tiled's XML (.tmx, .tsx and .tx), put in the form of its JSON.
#include "support/xml.h"
#include "import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

typedef enum xml_action {
    XML_APPEND, // An object in the parent's array `key`.
    XML_LAYER,  // The same in "layers", whose type is `key`.
    XML_MEMBER, // The parent's member `key`.
    XML_MERGE,  // Attributes that belong to the parent.
    XML_FLAG,
    XML_POINTS,
    XML_GID,
} xml_action;

typedef struct xml_rule {
    const char *parents, *name;
    xml_action action;
    const char *key;
} xml_rule;

// Any other element is passed over, with all that it holds.
static const xml_rule xml_rules[] = {
    {"data chunk", "tile", XML_GID, "data"},
    {"map", "tileset", XML_APPEND, "tilesets"},
    {"map group", "layer", XML_LAYER, "tilelayer"},
    {"map group", "objectgroup", XML_LAYER, "objectgroup"},
    {"map group", "group", XML_LAYER, "group"},
    {"template", "tileset", XML_MEMBER, "tileset"},
    {"template", "object", XML_MEMBER, "object"},
    {"tileset", "tileoffset", XML_MEMBER, "tileoffset"},
    {"tileset", "grid", XML_MEMBER, "grid"},
    {"tileset", "tile", XML_APPEND, "tiles"},
    {"tileset tile", "image", XML_MERGE, NULL},
    {"tile", "objectgroup", XML_MEMBER, "objectgroup"},
    {"layer", "data", XML_MERGE, NULL},
    {"data", "chunk", XML_APPEND, "chunks"},
    {"objectgroup", "object", XML_APPEND, "objects"},
    {"object", "ellipse", XML_FLAG, "ellipse"},
    {"object", "capsule", XML_FLAG, "capsule"},
    {"object", "point", XML_FLAG, "point"},
    {"object", "text", XML_FLAG, "text"},
    {"object", "polygon", XML_POINTS, "polygon"},
    {"object", "polyline", XML_POINTS, "polyline"},
    {"map group layer objectgroup object tile property item", "properties", XML_MERGE, NULL},
    {"properties", "property", XML_APPEND, "properties"},
    {"property item", "item", XML_APPEND, "properties"},
};

typedef struct xml_element {
    const char *name; // NULL if it is passed over.
    json_t *json;
} xml_element;

typedef struct xml_reader {
    json_t *root;
    xml_element open[ART_MAX_NESTING + 1]; // The root is at 1.
    hb_error *error;
} xml_reader;

static bool is_among(const char *word, const char *list)
{
    return word && art_match_word(list, word, strlen(word), false) >= 0;
}

// What should be a number but is not stays text, and is refused by whatever reads it.
static json_t *attribute_value(const char *key, const char *text)
{
    char *end;
    const double number = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || !isfinite(number) ||
        is_among(key, "name type class source template image transparentcolor value"))
        return json_string(text);
    return is_among(key, "visible infinite") ? json_boolean(number != 0) : json_real(number);
}

static const char *image_key(const char *attribute)
{
    return strcmp(attribute, "source") == 0   ? "image"
           : strcmp(attribute, "width") == 0  ? "imagewidth"
           : strcmp(attribute, "height") == 0 ? "imageheight"
           : strcmp(attribute, "trans") == 0  ? "transparentcolor"
                                              : "imageformat";
}

// The functions that return bool give false when memory runs out.
static bool set_attributes(json_t *json, const char *element, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        const char *key = strcmp(element, "image") == 0 ? image_key(*attributes) : *attributes;
        if (json_object_set_new(json, key, attribute_value(key, attributes[1])))
            return false;
    }
    return true;
}

static const char *find_attribute(const char **attributes, const char *key, const char *otherwise)
{
    const char *value = art_xml_attribute(attributes, key);
    return value ? value : otherwise;
}

static bool append_to(json_t *parent, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    return json_array_append_new(json_object_get(parent, key), item) == 0;
}

// From "x,y x,y". Anything else gives null.
static json_t *parse_points(const char *text)
{
    json_t *points = json_array();
    while (points && text[strspn(text, " ")]) {
        char *comma;
        const double x = strtod(text, &comma);
        char *end = comma;
        const double y = comma != text && *comma == ',' ? strtod(comma + 1, &end) : NAN;
        const bool is_point = isfinite(x) && isfinite(y) && end != comma + 1;
        if (!is_point || json_array_append_new(points, json_pack("{sfsf}", "x", x, "y", y))) {
            json_decref(points);
            return is_point ? NULL : json_null();
        }
        text = end;
    }
    return points;
}

static bool follow_rule(const xml_rule *rule, json_t *parent, const char **attributes,
                        xml_element *out)
{
    if (rule->action == XML_FLAG)
        return json_object_set_new(parent, rule->key, json_true()) == 0;
    if (rule->action == XML_POINTS)
        return json_object_set_new(parent, rule->key,
                                   parse_points(find_attribute(attributes, "points", ""))) == 0;
    if (rule->action == XML_GID)
        return append_to(parent, rule->key,
                         attribute_value("gid", find_attribute(attributes, "gid", "0")));

    json_t *json = rule->action == XML_MERGE ? parent : json_object();
    if (rule->action == XML_MEMBER && json_object_set_new(parent, rule->key, json))
        return false;
    if ((rule->action == XML_APPEND || rule->action == XML_LAYER) &&
        !append_to(parent, rule->action == XML_LAYER ? "layers" : rule->key, json))
        return false;
    *out = (xml_element){rule->name, json};
    return set_attributes(json, rule->name, attributes) &&
           (rule->action != XML_LAYER ||
            json_object_set_new(json, "type", json_string(rule->key)) == 0);
}

static bool open_root(xml_reader *reader, const char *name, const char **attributes)
{
    static const char *const roots[] = {"map", "tileset", "template"};
    reader->root = json_object();
    for (size_t i = 0; i < HB_COUNT_OF(roots); i++)
        if (strcmp(name, roots[i]) == 0)
            reader->open[1] = (xml_element){roots[i], reader->root};
    return set_attributes(reader->root, name, attributes) &&
           json_object_set_new(reader->root, "type", json_string(name)) == 0;
}

static hb_status on_start(void *context, const char *name, const char **attributes, int depth,
                          int line)
{
    (void)line;
    xml_reader *reader = context;
    const xml_element parent = reader->open[depth - 1];
    reader->open[depth] = (xml_element){0};
    bool has_memory = depth > 1 || open_root(reader, name, attributes);
    for (const xml_rule *rule = xml_rules; rule < xml_rules + HB_COUNT_OF(xml_rules); rule++)
        if (strcmp(rule->name, name) == 0 && is_among(parent.name, rule->parents))
            has_memory = follow_rule(rule, parent.json, attributes, &reader->open[depth]);
    return has_memory ? HB_OK : art_no_memory(reader->error);
}

static hb_status on_end(void *context, const char *name, const char *text, int depth)
{
    (void)name;
    const xml_reader *reader = context;
    const xml_element element = reader->open[depth];
    const char *key = is_among(element.name, "data chunk")      ? "data"
                      : is_among(element.name, "property item") ? "value"
                                                                : NULL;
    if (key && !json_object_get(element.json, key) &&
        json_object_set_new(element.json, key, json_string(text)))
        return art_no_memory(reader->error);
    return HB_OK;
}

hb_status tiled_parse_xml(const char *text, size_t size, json_t **out, hb_error *error)
{
    xml_reader reader = {.error = error};
    const hb_status status =
        art_xml_parse(text, size, (art_xml_handlers){on_start, on_end}, &reader, error);
    if (status)
        json_decref(reader.root);
    *out = status ? NULL : reader.root;
    return status;
}
