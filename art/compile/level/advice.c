// Warnings for a level that compiles, but hardly to what was meant.
#include "compile/level/compiler.h"

#include <string.h>
#include <strings.h>

// A property that looks as if it marks what is solid, or NULL.
static const char *telling_property(const hb_map_label *label)
{
    static const char *const stems[] = {"collid", "collis", "solid", "block", "wall", "obstacle"};
    for (int i = 0; i < label->data.count; i++) {
        const hb_property *property = &label->data.properties[i];
        for (const char *at = property->key; *at && art_property_is_set(property); at++)
            for (size_t j = 0; j < HB_COUNT_OF(stems); j++)
                if (strncasecmp(at, stems[j], strlen(stems[j])) == 0)
                    return property->key;
    }
    return NULL;
}

static const char *suggest_property(const art_level *level)
{
    const char *key = NULL;
    for (int i = 1; !key && i <= level->tile_count; i++)
        if (level->tiles[i] && level->tiles[i]->is_painted)
            key = telling_property(&level->tiles[i]->label);
    for (int i = 0; !key && i < level->layer_count; i++)
        if (level->layers[i].type == ART_LAYER_TILES)
            key = telling_property(&level->layers[i].label);
    return key;
}

// Walls that were drawn over the tiles have no names, as a spawn point or a door has.
static bool has_drawn_walls(const level_compiler *job)
{
    for (int i = 0; i < job->entity_count; i++)
        if (job->entities[i].object_count && !*job->entities[i].label.name)
            return true;
    return false;
}

static void warn_of_no_walls(const level_compiler *job)
{
    const art_level *level = job->level;
    const art_context *context = level->options->context;
    const char *key = suggest_property(level);
    if (key)
        art_warn(context, level->path,
                 "no tile collides; if the property \"%.64s\" marks those that should, give "
                 "--solid-if %.64s",
                 key, key);
    else if (!job->part_count || (job->has_painted_tiles && !has_drawn_walls(job)))
        art_warn(context, level->path,
                 "%s collides; give tiles collision objects, or name a layer with --solid, or a "
                 "property with --solid-if",
                 job->part_count ? "no tile" : "nothing in the map");
}

void level_note_tile(level_compiler *job, const art_level_layer *layer, const art_tile *tile,
                     const hb_tile *compiled)
{
    job->has_painted_tiles = true;
    job->has_colliding_tiles |= compiled->part_count > 0;
    const char *class_name = tile->label.class_name;
    if (!class_name || !compiled->part_count || job->options->tile_classes ||
        job->warned_of_class || strcmp(class_name, layer->style.role) == 0)
        return;
    bool takes_layer_role = !tile->object_count;
    for (int i = 0; i < tile->object_count; i++)
        takes_layer_role |= !tile->objects[i].label.class_name;
    job->warned_of_class = takes_layer_role;
    if (takes_layer_role)
        art_warn(job->level->options->context, job->level->path,
                 "layer \"%s\": tileset \"%s\": tile %d has the class \"%s\" but the role \"%s\"; "
                 "--tile-classes makes tiles' classes their roles",
                 layer->label.name, tile->set->name, tile->label.id, class_name, layer->style.role);
}

void level_advise(const level_compiler *job)
{
    const art_level *level = job->level;
    for (int i = 0; i < job->options->solid_if.count; i++)
        if (!level->rules_used.solid_if[i])
            art_warn(level->options->context, level->path,
                     "--solid-if %.80s picks no tile or layer",
                     job->options->solid_if.items[i]->text);
    if (!job->has_colliding_tiles)
        warn_of_no_walls(job);
}
