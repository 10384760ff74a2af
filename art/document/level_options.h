// The options that say what collides in a level, whichever editor made it.
#ifndef ART_DOCUMENT_LEVEL_OPTIONS_H
#define ART_DOCUMENT_LEVEL_OPTIONS_H

#include "document/options.h"

#include <hitbox/entity.h>

#define ART_SOLID_ROLE "solid"

// What stands in for a tile that has no collision shapes.
typedef enum art_tile_fill { ART_FILL_NONE, ART_FILL_WHOLE, ART_FILL_PIXELS } art_tile_fill;

// Of the rules in a list, the last that matches wins.
typedef struct art_level_options {
    art_settings solid;           // Layers' names, from --solid and --solid-pixels.
    art_settings solid_if;        // PROPERTY or PROPERTY=VALUE.
    art_settings layers, classes; // NAME=ROLE.
    bool tile_classes;
    const char *level;
} art_level_options;

typedef struct art_layer_style {
    const char *role; // For shapes with no class. Empty if the layer is left out.
    art_tile_fill fill;
} art_layer_style;

// Which rules have matched something.
typedef struct art_rules_used {
    bool solid[2 * ART_MAX_REPEATS], solid_if[ART_MAX_REPEATS], layers[ART_MAX_REPEATS];
} art_rules_used;

// All but "layer", which sprites have too.
extern const art_option art_level_option_list[];

art_level_options art_find_level_options(const art_options *options);

// A layer's style, given that of the group it is in.
art_layer_style art_style_layer(const art_level_options *options, art_layer_style group,
                                const hb_map_label *layer, art_rules_used *used);

// Whether --solid-if picks a tile, an object or a layer.
bool art_is_marked_solid(const art_level_options *options, const hb_map_label *label,
                         art_rules_used *used);

// The role of a class's shapes. Empty if they are left out.
const char *art_role_of_class(const art_level_options *options, const char *class_name);

// The name, of `*length` bytes, in a rule that matched no layer. NULL if there is none.
const char *art_unused_layer_rule(const art_level_options *options, const art_rules_used *used,
                                  int *length);

// NULL if there is none.
const hb_property *art_find_property(const hb_map_label *label, const char *key);

// Anything but false, zero and empty text. Old editors wrote every value as text.
bool art_property_is_set(const hb_property *property);

#endif
