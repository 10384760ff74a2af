// Entities, and the fields that they and levels have.
#include "import/json_properties.h"
#include "import/ldtk/ldtk.h"

#include <string.h>

hb_status ldtk_number_entities(ldtk_project *project, const json_t *layers, hb_error *error)
{
    int count = 0;
    for (size_t i = json_array_size(layers); i-- > 0;) {
        const json_t *list = json_object_get(json_array_get(layers, i), "entityInstances");
        for (size_t j = 0; j < json_array_size(list); j++) {
            json_t *entity = json_array_get(list, j);
            const char *iid = ldtk_text(entity, "iid");
            if (json_is_object(entity) &&
                (json_object_set_new(entity, "<id>", json_real(++count)) ||
                 (iid && json_object_set(project->index, iid, json_object_get(entity, "<id>")))))
                return art_no_memory(error);
        }
    }
    return HB_OK;
}

// A reference names an entity, its layer, its level and its world, each by iid. What a game needs
// is the entity's id if it is in this level, and otherwise the level to load. False without memory.
static bool resolve_reference(const ldtk_project *project, json_t *value)
{
    const char *iid = ldtk_text(value, "entityIid"), *level_iid = ldtk_text(value, "levelIid");
    if (!iid)
        return true;
    json_t *id = json_object_get(project->index, iid);
    json_t *level = json_object_get(project->index, level_iid ? level_iid : "");
    json_t *resolved = json_pack("{sssO?sO?}", "iid", iid, "id", json_is_real(id) ? id : NULL,
                                 "level", json_is_string(level) && !id ? level : NULL);
    return resolved && !json_object_clear(value) && !json_object_update_new(value, resolved);
}

hb_status ldtk_read_fields(ldtk_project *project, const json_t *owner, hb_map_label *label,
                           hb_error *error)
{
    json_t *list;
    hb_status status = ldtk_list(owner, "fieldInstances", &list, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        const char *key = ldtk_text(json_array_get(list, i), "__identifier");
        json_t *value = json_object_get(json_array_get(list, i), "__value");
        if (!key)
            return hb_fail(error, HB_ERR_FORMAT, "field %zu has no \"__identifier\"", i);
        bool resolved = resolve_reference(project, value);
        for (size_t j = 0; j < json_array_size(value); j++)
            resolved &= resolve_reference(project, json_array_get(value, j));
        status = resolved ? art_add_json_property(project->level, label, key, value, error)
                          : art_no_memory(error);
    }
    return status ? status
                  : art_add_json_property(project->level, label, "iid",
                                          json_object_get(owner, "iid"), error);
}

// Old files leave an entity's size and pivot to its definition.
static hb_status read_box(const json_t *json, const json_t *definition, art_point *size,
                          art_point *pivot, hb_error *error)
{
    int width = 0, height = 0;
    float fractions[2] = {0};
    const json_t *sized = json_object_get(json, "width") ? json : definition;
    hb_status status = art_json_int(sized, "width", 0, 2 * HB_MAX_EXTENT, &width, error);
    if (!status)
        status = art_json_int(sized, "height", 0, 2 * HB_MAX_EXTENT, &height, error);
    for (int i = 0; !status && i < 2; i++)
        status = art_json_float(definition, i ? "pivotY" : "pivotX", -HB_MAX_EXTENT, HB_MAX_EXTENT,
                                &fractions[i], error);
    if (!status)
        status = art_json_floats(json, "__pivot", 2, HB_MAX_EXTENT, fractions, error);
    *size = (art_point){width, height};
    *pivot = (art_point){fractions[0], fractions[1]};
    return status;
}

static hb_status read_entity(ldtk_project *project, art_point offset, const json_t *json,
                             art_object *out, hb_error *error)
{
    const char *name = ldtk_text(json, "__identifier");
    if (!name)
        return hb_fail(error, HB_ERR_FORMAT, "\"__identifier\" is missing");
    const json_t *definition = ldtk_definition(project, "entities", json, "defUid");
    int x = 0, y = 0;
    art_point pivot = {0};
    out->label.id = (int)json_number_value(json_object_get(json, "<id>"));
    hb_status status = art_name_label(project->level, &out->label, name, name, error);
    if (!status)
        status = ldtk_pair(json, "px", &x, &y, error);
    if (!status)
        status = read_box(json, definition, &out->size, &pivot, error);
    if (!status)
        status = ldtk_read_fields(project, json, &out->label, error);
    const char *mode = ldtk_text(definition, "renderMode");
    out->shape = mode && !strcmp(mode, "Ellipse") ? ART_OBJECT_ELLIPSE : ART_OBJECT_RECTANGLE;
    out->at = (art_point){x + offset.x, y + offset.y};
    out->place =
        art_matrix_move(out->at.x - pivot.x * out->size.x, out->at.y - pivot.y * out->size.y);
    if (status)
        hb_error_locate(error, "\"%.64s\"", name);
    return status;
}

hb_status ldtk_read_entities(ldtk_project *project, ldtk_layer *layer, hb_error *error)
{
    art_level_layer *out = &layer->common;
    json_t *list;
    hb_status status = ldtk_list(layer->json, "entityInstances", &list, error);
    if (!status)
        out->objects = art_level_allocate(project->level, json_array_size(list),
                                          sizeof *out->objects, &status, error);
    for (size_t i = 0; !status && i < json_array_size(list); i++) {
        status = read_entity(project, out->offset, json_array_get(list, i),
                             &out->objects[out->object_count++], error);
        if (status)
            hb_error_locate(error, "entity %zu", i);
    }
    return status;
}
