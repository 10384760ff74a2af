// A map's metadata as bytes. Numbers are 32-bit integers or floats:
//
//   metadata  counts of tile labels (all or none), entity layers, entities, points and properties;
//             the labels of the map, its layers, its tiles and its entity layers; the entities
//   label     id, name, class, data (see base/data.h)
//   entity    label, layer, x, y, width, height, angle, tile, object count, point count, its points
#include "base/data.h"
#include "base/error.h"
#include "base/memory.h"
#include "tiles/map.h"

enum { LEAST_STORED_LABEL = 8, LEAST_STORED_ENTITY = LEAST_STORED_LABEL + 36 };

typedef struct metadata_counts {
    uint32_t tiles, entity_layers, entities, points, properties;
} metadata_counts;

static uint32_t count_properties(const hb_map *map)
{
    uint32_t count = 0;
    for (hb_map_label_owner owner = HB_LABEL_MAP; owner <= HB_LABEL_ENTITY; owner++) {
        const hb_map_label *label;
        for (int i = owner == HB_LABEL_TILE; (label = hb_map_label_of(map, owner, i)); i++)
            count += (uint32_t)label->data.count;
    }
    return count;
}

static void write_map_label(hb_writer *writer, const hb_map_label *label, bool with_name)
{
    hb_write_i32(writer, label->id);
    hb_write_text(writer, with_name ? label->name : "");
    hb_write_text(writer, label->class_name);
    hb_write_data(writer, &label->data);
}

static void write_entity(hb_writer *writer, const hb_map_entity *entity)
{
    write_map_label(writer, &entity->label, true);
    hb_write_i32(writer, entity->layer);
    hb_write_words(writer, &entity->at, 2);
    hb_write_words(writer, &entity->size, 2);
    hb_write_float(writer, entity->angle);
    hb_write_number(writer, entity->tile, 4);
    hb_write_i32(writer, entity->object_count);
    hb_write_i32(writer, entity->point_count);
    hb_write_words(writer, entity->points, 2 * (size_t)entity->point_count);
}

void hb_write_metadata(hb_writer *writer, const hb_map *map)
{
    const hb_map_metadata *kept = &map->metadata.copy;
    metadata_counts counts = {.tiles = kept->tiles ? (uint32_t)map->tile_count : 0,
                              .entity_layers = (uint32_t)kept->entity_layer_count,
                              .entities = (uint32_t)kept->entity_count,
                              .properties = count_properties(map)};
    for (int i = 0; i < kept->entity_count; i++)
        counts.points += (uint32_t)kept->entities[i].point_count;
    hb_write_words(writer, &counts, sizeof counts / 4);
    write_map_label(writer, &kept->map, true);
    for (int32_t i = 0; i < map->layer_count; i++)
        write_map_label(writer, &map->layers[i].label, false);
    for (int32_t i = 0; kept->tiles && i < map->tile_count; i++)
        write_map_label(writer, &kept->tiles[i], true);
    for (int i = 0; i < kept->entity_layer_count; i++)
        write_map_label(writer, &kept->entity_layers[i], true);
    for (int i = 0; i < kept->entity_count; i++)
        write_entity(writer, &kept->entities[i]);
}

// Room to describe what is read. Text stays in the reader's bytes.
typedef struct metadata_draft {
    hb_reader *reader;
    hb_map_label *labels;
    hb_map_entity *entities;
    hb_vec2 *points;
    size_t points_left;
    hb_property *properties;
    const hb_property *properties_end;
} metadata_draft;

static hb_map_label read_map_label(metadata_draft *draft)
{
    hb_map_label label = {.id = hb_read_i32(draft->reader)};
    label.name = hb_read_text(draft->reader);
    label.class_name = hb_read_text(draft->reader);
    label.data = hb_read_data(draft->reader, &draft->properties, draft->properties_end);
    return label;
}

static const hb_map_label *read_map_labels(metadata_draft *draft, size_t count)
{
    const hb_map_label *first = draft->labels;
    for (size_t i = 0; i < count; i++)
        *draft->labels++ = read_map_label(draft);
    return count ? first : NULL;
}

static hb_map_entity read_entity(metadata_draft *draft)
{
    hb_reader *reader = draft->reader;
    hb_map_entity entity = {.label = read_map_label(draft), .points = draft->points};
    entity.layer = hb_read_i32(reader);
    hb_read_words(reader, &entity.at, 2);
    hb_read_words(reader, &entity.size, 2);
    entity.angle = hb_read_float(reader);
    entity.tile = (hb_cell)hb_read_number(reader, 4);
    entity.object_count = hb_read_i32(reader);
    const size_t stored = (size_t)hb_read_number(reader, 4);
    const size_t count = hb_min_size(stored, draft->points_left);
    reader->overrun |= count != stored;
    hb_read_words(reader, draft->points, 2 * count);
    entity.point_count = (int)count;
    draft->points += count;
    draft->points_left -= count;
    return entity;
}

static void lay_out_draft(hb_layout *layout, const hb_map *map, const metadata_counts *counts,
                          metadata_draft *draft)
{
    draft->labels =
        hb_layout_add(layout, (size_t)map->layer_count + counts->tiles + counts->entity_layers,
                      sizeof *draft->labels);
    draft->entities = hb_layout_add(layout, counts->entities, sizeof *draft->entities);
    draft->points = hb_layout_add(layout, counts->points, sizeof *draft->points);
    draft->properties = hb_layout_add(layout, counts->properties, sizeof *draft->properties);
}

static bool metadata_counts_fit(const hb_reader *reader, const hb_map *map,
                                const metadata_counts *counts)
{
    const uint64_t least = ((uint64_t)counts->tiles + counts->entity_layers) * LEAST_STORED_LABEL +
                           (uint64_t)counts->entities * LEAST_STORED_ENTITY +
                           (uint64_t)counts->points * sizeof(hb_vec2) +
                           (uint64_t)counts->properties * HB_LEAST_STORED_PROPERTY;
    return hb_read_has(reader, least, 1) &&
           (!counts->tiles || counts->tiles == (uint32_t)map->tile_count) &&
           counts->entity_layers <= HB_MAX_MAP_ENTITIES &&
           counts->entities <= HB_MAX_MAP_ENTITIES && counts->points <= HB_MAX_MAP_POINTS &&
           counts->properties <= HB_MAX_DATA_BYTES / HB_COUNTED_PROPERTY_BYTES;
}

hb_status hb_read_metadata(hb_reader *reader, hb_map *map, hb_error *error)
{
    metadata_counts counts;
    hb_read_words(reader, &counts, sizeof counts / 4);
    if (!metadata_counts_fit(reader, map, &counts))
        return hb_fail(error, HB_ERR_FORMAT, "a count of its labels does not fit");
    metadata_draft draft = {.reader = reader, .points_left = counts.points};
    hb_layout layout = {0};
    lay_out_draft(&layout, map, &counts, &draft);
    const size_t size = (size_t)layout.size;
    layout = (hb_layout){.block = hb_allocate(&map->allocator, 1, size)};
    if (!layout.block)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map's labels");
    lay_out_draft(&layout, map, &counts, &draft);
    draft.properties_end = draft.properties + counts.properties;

    hb_map_metadata metadata = {.map = read_map_label(&draft),
                                .entity_layer_count = (int)counts.entity_layers,
                                .entities = draft.entities,
                                .entity_count = (int)counts.entities};
    metadata.layers = read_map_labels(&draft, (size_t)map->layer_count);
    metadata.tiles = read_map_labels(&draft, counts.tiles);
    metadata.entity_layers = read_map_labels(&draft, counts.entity_layers);
    for (size_t i = 0; i < counts.entities; i++)
        draft.entities[i] = read_entity(&draft);
    const hb_status status = reader->overrun ? hb_fail(error, HB_ERR_FORMAT, "its labels end early")
                                             : hb_map_keep_metadata(map, &metadata, error);
    hb_release(&map->allocator, layout.block, 1, size);
    return status;
}
