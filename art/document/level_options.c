#include "document/level_options.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static hb_status check_property(art_options *options, const char *text, hb_error *error)
{
    (void)options;
    if (!*text || *text == '=')
        return hb_fail(error, HB_ERR_ARGUMENT, "expected a property's NAME, or NAME=VALUE");
    return HB_OK;
}

static hb_status check_class(art_options *options, const char *text, hb_error *error)
{
    (void)options;
    if (!strchr(text, '=') || *text == '=')
        return hb_fail(error, HB_ERR_ARGUMENT, "expected NAME=ROLE, or NAME= for no shapes");
    return HB_OK;
}

const art_option art_level_option_list[] = {
    {"solid", "LAYER", .help = "Make a map's layer solid, by whole tiles"},
    {"solid-pixels", "LAYER", .help = "Make a map's layer solid, by its tiles' pixels"},
    {"solid-if", "NAME[=VALUE]", "Make the tiles and layers that have this property solid",
     .parse = check_property},
    {"tile-classes", NULL, .help = "A painted tile's class is its role"},
    {"class", "NAME=ROLE", "Give a map's class or IntGrid value a role; NAME= gives it no shapes",
     .parse = check_class},
    {"level", "NAME", .help = "Which level of an LDtk project"},
    {0},
};

art_level_options art_find_level_options(const art_options *options)
{
    return (art_level_options){.solid = art_find_settings(options, "solid solid-pixels"),
                               .solid_if = art_find_settings(options, "solid-if"),
                               .layers = art_find_settings(options, "layer"),
                               .classes = art_find_settings(options, "class"),
                               .tile_classes = art_option_text(options, "tile-classes"),
                               .level = art_option_text(options, "level")};
}

// The role in the last NAME=ROLE that has this name.
static const char *find_role(const art_settings *rules, const char *name, const char *role,
                             bool *used)
{
    const size_t length = strlen(name);
    for (int i = 0; i < rules->count; i++) {
        const char *rule = rules->items[i]->text;
        if (strncmp(rule, name, length) == 0 && strrchr(rule, '=') == rule + length) {
            used[i] = true;
            role = rule + length + 1;
        }
    }
    return role;
}

const char *art_role_of_class(const art_level_options *options, const char *class_name)
{
    return find_role(&options->classes, class_name, class_name, (bool[ART_MAX_REPEATS]){0});
}

const hb_property *art_find_property(const hb_map_label *label, const char *key)
{
    for (int i = 0; i < label->data.count; i++)
        if (strcmp(label->data.properties[i].key, key) == 0)
            return &label->data.properties[i];
    return NULL;
}

bool art_property_is_set(const hb_property *property)
{
    const char *text = property->text;
    return text ? *text && strcasecmp(text, "false") != 0 && strcmp(text, "0") != 0
                : property->number != 0;
}

static bool has_value(const hb_property *property, const char *value)
{
    const bool is_true = strcasecmp(value, "true") == 0;
    if (is_true || strcasecmp(value, "false") == 0)
        return property->text ? strcasecmp(property->text, value) == 0
                              : property->number == is_true;
    if (property->text)
        return strcmp(property->text, value) == 0;
    char *end;
    return strtod(value, &end) == property->number && end != value && !*end;
}

bool art_is_marked_solid(const art_level_options *options, const hb_map_label *label,
                         art_rules_used *used)
{
    bool matches = false;
    for (int i = 0; label->data.count && i < options->solid_if.count; i++) {
        const char *rule = options->solid_if.items[i]->text;
        const size_t length = strcspn(rule, "=");
        for (int j = 0; j < label->data.count; j++) {
            const hb_property *property = &label->data.properties[j];
            if (strncmp(property->key, rule, length) == 0 && !property->key[length] &&
                (rule[length] ? has_value(property, rule + length + 1)
                              : art_property_is_set(property)))
                matches = used->solid_if[i] = true;
        }
    }
    return matches;
}

art_layer_style art_style_layer(const art_level_options *options, art_layer_style group,
                                const hb_map_label *layer, art_rules_used *used)
{
    art_layer_style style = {find_role(&options->layers, layer->name, group.role, used->layers),
                             group.fill};
    if (art_is_marked_solid(options, layer, used) && !style.fill)
        style.fill = ART_FILL_WHOLE;
    for (int i = 0; i < options->solid.count; i++) {
        if (strcmp(options->solid.items[i]->text, layer->name) == 0) {
            used->solid[i] = true;
            style.fill = strcmp(options->solid.items[i]->option->name, "solid-pixels") == 0
                             ? ART_FILL_PIXELS
                             : ART_FILL_WHOLE;
        }
    }
    return style;
}

const char *art_unused_layer_rule(const art_level_options *options, const art_rules_used *used,
                                  int *length)
{
    *length = HB_MAX_NAME;
    for (int i = 0; i < options->solid.count; i++)
        if (!used->solid[i])
            return options->solid.items[i]->text;
    for (int i = 0; i < options->layers.count; i++) {
        const char *rule = options->layers.items[i]->text;
        *length = (int)(strrchr(rule, '=') - rule);
        if (!used->layers[i])
            return rule;
    }
    return NULL;
}
