// Finding a map's labels and entities, and switching entities off.
#include "base/error.h"
#include "tiles/edits.h"

const hb_map_label hb_empty_map_label = {.name = "", .class_name = ""};

// `labels` may be NULL.
static const hb_map_label *label_among(const hb_map_label *labels, int count, int64_t index)
{
    if (index < 0 || index >= count)
        return NULL;
    return labels ? &labels[index] : &hb_empty_map_label;
}

static bool has_entity(const hb_map *map, int entity)
{
    return map && entity >= 0 && entity < map->entity_count;
}

const hb_map_label *hb_map_label_of(const hb_map *map, hb_map_label_owner owner, int number)
{
    if (!map)
        return NULL;
    const hb_map_metadata *kept = &map->metadata.copy;
    switch (owner) {
    case HB_LABEL_MAP:
        return label_among(map->metadata.block ? &kept->map : NULL, 1, number);
    case HB_LABEL_TILE:
        return label_among(kept->tiles, map->tile_count, (int64_t)number - 1);
    case HB_LABEL_LAYER:
        return hb_map_layer_name(map, number) ? &map->layers[number].label : NULL;
    case HB_LABEL_ENTITY_LAYER:
        return label_among(kept->entity_layers, kept->entity_layer_count, number);
    case HB_LABEL_ENTITY:
        if (!has_entity(map, number))
            return NULL;
        return kept->entity_count ? &kept->entities[number].label : &hb_empty_map_label;
    }
    return NULL;
}

const hb_map_label *hb_map_part_label(const hb_map *map, const hb_map_part *part)
{
    const hb_map_label *label = NULL;
    if (part && part->layer == -1)
        label = hb_map_label_of(map, HB_LABEL_ENTITY, hb_map_entity_of(map, part->part));
    else if (part)
        label = hb_map_label_of(map, HB_LABEL_TILE, (int)(part->cell & HB_CELL_TILE));
    return label ? label : &hb_empty_map_label;
}

int hb_map_entity_count(const hb_map *map)
{
    return map ? map->entity_count : 0;
}

bool hb_map_get_entity(const hb_map *map, int entity, hb_map_entity *out)
{
    if (!has_entity(map, entity) || !out)
        return false;
    if (map->metadata.copy.entity_count)
        *out = map->metadata.copy.entities[entity];
    else
        *out = (hb_map_entity){.label = hb_empty_map_label,
                               .at = hb_unsnap(map->objects[entity].at),
                               .first_object = entity,
                               .object_count = 1};
    return true;
}

int hb_map_find_entity(const hb_map *map, const char *name, const char *class_name, int first)
{
    for (int i = hb_max(first, 0); has_entity(map, i); i++) {
        const hb_map_label *label = hb_map_label_of(map, HB_LABEL_ENTITY, i);
        if ((!name || strcmp(label->name, name) == 0) &&
            (!class_name || strcmp(label->class_name, class_name) == 0))
            return i;
    }
    return -1;
}

int hb_map_find_entity_by_id(const hb_map *map, int id)
{
    const size_t count = map ? (size_t)map->metadata.copy.entity_count : 0;
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (map->metadata.ids[middle] >> 32 < (uint32_t)id)
            low = middle + 1;
        else
            high = middle;
    }
    const bool found = low < count && map->metadata.ids[low] >> 32 == (uint32_t)id;
    return found ? (int)(uint32_t)map->metadata.ids[low] : -1;
}

int hb_map_entity_of(const hb_map *map, int object)
{
    if (!map || object < 0 || object >= map->object_count)
        return -1;
    return (int)hb_map_object_owner(map, (uint32_t)object);
}

bool hb_map_entity_is_enabled(const hb_map *map, int entity)
{
    return has_entity(map, entity) && !hb_map_entity_is_off(map, (uint32_t)entity);
}

static void switch_entity(hb_map *map, uint32_t entity, bool off)
{
    if (off == hb_map_entity_is_off(map, entity))
        return;
    const uint64_t term = hb_hash_step(hb_hash_step(2, entity), (uint32_t)HB_RECORD_SWITCH);
    map->entities_off[entity / 64] ^= UINT64_C(1) << entity % 64;
    map->off_count += off ? 1 : -1;
    map->edit_hash += off ? term : 0 - term;
}

hb_status hb_map_enable_entity(hb_map *map, int entity, bool enabled, hb_error *error)
{
    if (!has_entity(map, entity))
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no entity %d; the map has %d", entity,
                       hb_map_entity_count(map));
    switch_entity(map, (uint32_t)entity, !enabled);
    return HB_OK;
}

void hb_write_switches(const hb_map *map, hb_writer *writer)
{
    for (int32_t word = 0, left = map->off_count; left; word++) {
        for (uint64_t bits = map->entities_off[word]; bits; bits &= bits - 1, left--) {
            hb_write_i32(writer, HB_RECORD_SWITCH);
            hb_write_i32(writer, 64 * word + hb_lowest_bit(bits));
        }
    }
}

hb_status hb_prepare_switch(const hb_map *map, hb_reader *reader)
{
    return has_entity(map, hb_read_i32(reader)) ? HB_OK : HB_ERR_FORMAT;
}

void hb_apply_switch(hb_map *map, hb_reader *reader)
{
    switch_entity(map, (uint32_t)hb_read_i32(reader), true);
}

void hb_revert_switches(hb_map *map)
{
    for (uint32_t word = 0; map->off_count; word++)
        while (map->entities_off[word])
            switch_entity(map, 64 * word + (uint32_t)hb_lowest_bit(map->entities_off[word]), false);
}
