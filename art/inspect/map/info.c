// What a map holds. Text quotes names as JSON does, since they often hold spaces and commas.
#include "export/emit.h"
#include "inspect/map/map.h"

typedef const char *map_names(const hb_map *map, int number);

static const struct {
    hb_map_label_owner owner;
    const char *key, *noun;
} label_lists[] = {{HB_LABEL_LAYER, "layer_labels", "tile layer"},
                   {HB_LABEL_TILE, "tile_labels", "tile"},
                   {HB_LABEL_ENTITY_LAYER, "entity_layers", "object layer"}};

static void emit_names(art_emitter *json, const hb_map *map, map_names *name_of)
{
    for (int i = 0; name_of(map, i); i++)
        art_emit_text(json, NULL, name_of(map, i));
}

static bool says_more(const hb_map_label *label)
{
    return *label->class_name || label->data.count;
}

// The next label of an owner, after `*number`, that is worth listing. Start with -1.
static const hb_map_label *next_label(const hb_map *map, hb_map_label_owner owner, int *number)
{
    *number += owner == HB_LABEL_TILE && *number < 0;
    const hb_map_label *label;
    do
        label = hb_map_label_of(map, owner, ++*number);
    while (label && owner != HB_LABEL_ENTITY_LAYER && !says_more(label));
    return label;
}

// A map of the first version has an entity for each shape, and nothing to say of them.
static bool get_entity(const hb_map *map, int number, hb_map_entity *out)
{
    return hb_map_get_entity(map, number, out) && (hb_map_label_of(map, HB_LABEL_ENTITY_LAYER, 0) ||
                                                   *out->label.name || says_more(&out->label));
}

static void emit_label(art_emitter *json, const hb_map_label *label)
{
    art_emit_int(json, "id", label->id);
    art_emit_text(json, "name", label->name);
    art_emit_text(json, "class", label->class_name);
    art_emit_data(json, "data", &label->data);
}

static void emit_vector(art_emitter *json, const char *key, hb_vec2 vector)
{
    art_emit_floats(json, key, (float[]){vector.x, vector.y}, 2);
}

static void emit_entity(art_emitter *json, const hb_map_entity *entity)
{
    art_emit_open(json, NULL, "{");
    emit_label(json, &entity->label);
    art_emit_int(json, "layer", entity->layer);
    emit_vector(json, "at", entity->at);
    emit_vector(json, "size", entity->size);
    art_emit_float(json, "angle", entity->angle);
    art_emit_int(json, "shapes", entity->object_count);
    if (entity->tile)
        art_emit_int(json, "tile", entity->tile);
    if (entity->point_count) {
        art_emit_open(json, "points", "[");
        for (int i = 0; i < entity->point_count; i++)
            emit_vector(json, NULL, entity->points[i]);
        art_emit_close(json, "]");
    }
    art_emit_close(json, "}");
}

// A list is left out if it would be empty.
static void emit_labels(art_emitter *json, const hb_map *map)
{
    const hb_map_label *label = hb_map_label_of(map, HB_LABEL_MAP, 0);
    if (*label->name || says_more(label))
        emit_label(json, label);
    for (size_t i = 0; i < HB_COUNT_OF(label_lists); i++) {
        int count = 0;
        for (int number = -1; (label = next_label(map, label_lists[i].owner, &number));) {
            if (!count++)
                art_emit_open(json, label_lists[i].key, "[");
            art_emit_open(json, NULL, "{");
            art_emit_int(json, "number", number);
            emit_label(json, label);
            art_emit_close(json, "}");
        }
        if (count)
            art_emit_close(json, "]");
    }
    int count = 0;
    hb_map_entity entity;
    for (int i = 0; i < hb_map_entity_count(map); i++) {
        if (!get_entity(map, i, &entity))
            continue;
        if (!count++)
            art_emit_open(json, "entities", "[");
        emit_entity(json, &entity);
    }
    if (count)
        art_emit_close(json, "]");
}

static void emit_map(art_emitter *json, const hb_map *map)
{
    const hb_map_info info = hb_map_get_info(map);
    const hb_pixel_box box = info.bounds;
    art_emit_ints(json, "cell", (int[]){info.cell_width, info.cell_height}, 2);
    art_emit_ints(json, "bounds", (int[]){box.x0, box.y0, box.x1, box.y1}, 4);
    art_emit_int(json, "tiles", info.tile_count);
    art_emit_int(json, "objects", info.object_count);
    art_emit_open(json, "layers", "[");
    emit_names(json, map, hb_map_layer_name);
    art_emit_close(json, "]");
    art_emit_open(json, "roles", "[");
    emit_names(json, map, hb_map_role);
    art_emit_close(json, "]");
    emit_labels(json, map);
}

static void print_text(art_buffer *out, const char *before, const char *text)
{
    art_print(out, "%s", before);
    art_emit_text(&(art_emitter){.out = out}, NULL, text);
}

static void print_pair(art_buffer *out, const char *before, hb_vec2 pair, const char *between)
{
    art_print(out, "%s", before);
    art_print_number(out, pair.x);
    art_print(out, "%s", between);
    art_print_number(out, pair.y);
}

// `entity` may be NULL.
static void print_label(art_buffer *out, const hb_map_label *label, const hb_map_entity *entity)
{
    if (*label->name)
        print_text(out, " ", label->name);
    if (*label->class_name)
        print_text(out, ", class ", label->class_name);
    if (entity) {
        print_pair(out, ", at ", entity->at, ",");
        if (entity->size.x != 0 || entity->size.y != 0)
            print_pair(out, ", size ", entity->size, "x");
        art_print(out, "%s", entity->object_count ? "" : ", a marker");
    }
    if (label->data.count) {
        art_print(out, ": ");
        art_emit_data(&(art_emitter){.out = out, .spaced = true}, NULL, &label->data);
    }
    art_print(out, "\n");
}

static void print_labels(art_buffer *out, const hb_map *map)
{
    const hb_map_label *label = hb_map_label_of(map, HB_LABEL_MAP, 0);
    if (*label->name || says_more(label)) {
        art_print(out, "map");
        print_label(out, label, NULL);
    }
    int next = 0; // Each object layer is followed by its entities.
    hb_map_entity entity;
    for (size_t i = 0; i < HB_COUNT_OF(label_lists); i++) {
        const hb_map_label_owner owner = label_lists[i].owner;
        for (int number = -1; (label = next_label(map, owner, &number));) {
            art_print(out, "%s %d", label_lists[i].noun, number);
            print_label(out, label, NULL);
            for (; owner == HB_LABEL_ENTITY_LAYER && hb_map_get_entity(map, next, &entity) &&
                   entity.layer <= number;
                 next++) {
                art_print(out, "  object %d", entity.label.id);
                print_label(out, &entity.label, &entity);
            }
        }
    }
}

static void print_map(art_buffer *out, const hb_map *map)
{
    const hb_map_info info = hb_map_get_info(map);
    art_print(out, "a map with cells of %dx%d px, from %d,%d to %d,%d\n", info.cell_width,
              info.cell_height, info.bounds.x0, info.bounds.y0, info.bounds.x1, info.bounds.y1);
    art_print(out, "%d tile%s, %d free shape%s\n", info.tile_count, info.tile_count == 1 ? "" : "s",
              info.object_count, info.object_count == 1 ? "" : "s");
    art_print(out, "tile layers: %s", info.layer_count ? "" : "none");
    emit_names(&(art_emitter){.out = out, .spaced = true}, map, hb_map_layer_name);
    art_print(out, "\nroles: %s", info.role_count ? "" : "none");
    emit_names(&(art_emitter){.out = out, .spaced = true}, map, hb_map_role);
    art_print(out, "\n");
    print_labels(out, map);
}

void art_describe_map(const art_level *level, const hb_map *map, bool json, art_buffer *out)
{
    if (json) {
        art_emitter emitter = {.out = out};
        art_emit_open(&emitter, NULL, "{");
        if (map)
            emit_map(&emitter, map);
        if (level->level_count) {
            art_emit_open(&emitter, "levels", "[");
            for (int i = 0; i < level->level_count; i++)
                art_emit_text(&emitter, NULL, level->level_names[i]);
            art_emit_close(&emitter, "]");
        }
        art_emit_close(&emitter, "}\n");
    } else if (map) {
        print_map(out, map);
    } else {
        art_print(out, "a project of %d levels; choose one with --level\n", level->level_count);
        for (int i = 0; i < level->level_count; i++) {
            print_text(out, "  ", level->level_names[i]);
            art_print(out, "\n");
        }
    }
}
