#include "import/rig/rig.h"

#include "document/solid.h"
#include "files/file.h"
#include "import/reader.h"
#include "support/json.h"

#include <string.h>

static hb_status read_solid(const json_t *part, hb_solid *solid, hb_error *error)
{
    int forms = 0;
    for (hb_solid_type type = HB_SOLID_SPHERE; type <= HB_SOLID_BOX; type++) {
        if (json_object_get(part, art_solid_form_of(&(hb_solid){.type = type}).name)) {
            solid->type = type;
            forms++;
        }
    }
    if (forms != 1)
        return hb_fail(error, HB_ERR_FORMAT, "it needs one of \"sphere\", \"capsule\" and \"box\"");
    if (solid->type != HB_SOLID_BOX && json_object_get(part, "rotation"))
        return hb_fail(error, HB_ERR_FORMAT, "only a box has a \"rotation\"");
    float numbers[ART_MOST_SOLID_NUMBERS] = {0}, q[4] = {0};
    const art_solid_form form = art_solid_form_of(solid);
    const hb_status status =
        art_json_floats(part, form.name, form.count, HB_MAX_RIG_EXTENT, numbers, error);
    for (int i = 0; i < form.count; i++)
        *form.numbers[i] = numbers[i];
    if (status || art_json_floats(part, "rotation", 4, HB_MAX_RIG_EXTENT, q, error))
        return HB_ERR_FORMAT;
    solid->rotation = (hb_quat){q[0], q[1], q[2], q[3]};
    return HB_OK;
}

static hb_status read_part(const json_t *from, const hb_rig_desc *desc, hb_rig_part *part,
                           hb_error *error)
{
    const char *bone = "";
    hb_status status =
        art_json_check_keys(from, "bone zone role sphere capsule box rotation", "bone", error);
    if (!status)
        status = art_json_string(from, "bone", &bone, error);
    if (!status)
        status = art_json_string(from, "zone", &part->zone, error);
    if (!status)
        status = art_json_string(from, "role", &part->role, error);
    if (status)
        return status;
    while (part->bone < desc->bone_count && strcmp(desc->bones[part->bone], bone) != 0)
        part->bone++;
    if (part->bone == desc->bone_count)
        return hb_fail(error, HB_ERR_FORMAT, "bone \"%s\" is not in \"bones\"", bone);
    return read_solid(from, &part->solid, error);
}

static hb_status get_list(const json_t *root, const char *key, int most, json_t **list, int *count,
                          hb_error *error)
{
    const hb_status status = art_json_get(root, key, JSON_ARRAY, list, error);
    if (!status && json_array_size(*list) > (size_t)most)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu %s; the limit is %d",
                       json_array_size(*list), key, most);
    *count = (int)json_array_size(*list);
    return status;
}

static hb_status read_names(const json_t *root, const char *key, int most, const char **names,
                            int *count, hb_error *error)
{
    json_t *list = NULL;
    const hb_status status = get_list(root, key, most, &list, count, error);
    for (int i = 0; !status && i < *count; i++) {
        names[i] = json_string_value(json_array_get(list, (size_t)i));
        if (!names[i])
            return hb_fail(error, HB_ERR_FORMAT, "\"%s\": item %d must be a string", key, i);
    }
    return status;
}

static hb_status read_rig(const json_t *root, const hb_rig_options *options, hb_rig **out,
                          hb_error *error)
{
    const char *bones[HB_MAX_RIG_BONES], *zones[HB_MAX_RIG_PARTS];
    hb_rig_part parts[HB_MAX_RIG_PARTS] = {0};
    hb_rig_desc desc = {.parts = parts, .bones = bones, .zones = zones};
    json_t *list = NULL;
    int version = ART_RIG_VERSION;
    hb_status status = json_is_string(json_object_get(root, "version"))
                           ? art_json_check_version(root, "version", ART_RIG_VERSION, error)
                           : art_json_int(root, "version", 1, INT32_MAX, &version, error);
    if (!status && version != ART_RIG_VERSION)
        return hb_fail(error, HB_ERR_FORMAT, "the rig is version %d; this hitbox reads version %d",
                       version, ART_RIG_VERSION);
    if (!status)
        status =
            art_json_check_keys(root, "version bones zones parts", "version bones parts", error);
    if (!status)
        status = read_names(root, "bones", HB_MAX_RIG_BONES, bones, &desc.bone_count, error);
    if (!status)
        status = read_names(root, "zones", HB_MAX_RIG_PARTS, zones, &desc.zone_count, error);
    if (!status)
        status = get_list(root, "parts", HB_MAX_RIG_PARTS, &list, &desc.part_count, error);
    for (int i = 0; !status && i < desc.part_count; i++) {
        status = read_part(json_array_get(list, (size_t)i), &desc, &parts[i], error);
        if (status)
            hb_error_locate(error, "part %d", i);
    }
    return status ? status : hb_rig_create(&desc, options, out, error);
}

hb_status art_load_rig(const char *path, const art_context *context, hb_rig **out, hb_error *error)
{
    art_buffer content = {0};
    json_t *root = NULL;
    const hb_rig_options options = {.allocator = art_allocator(context)};
    *out = NULL;
    hb_status status = art_load_file(path, context, &content, error);
    if (!status)
        art_revise_use(context, path, ART_TABLE);
    if (!status && art_looks_like_json(content.data, content.size)) {
        status = art_json_parse(content.data, content.size, &root, error);
        if (!status)
            status = read_rig(root, &options, out, error);
    } else if (!status) {
        status = hb_rig_load(content.data, content.size, &options, out, error);
    }
    if (status)
        hb_error_locate(error, "%s", path);
    json_decref(root);
    art_buffer_free(&content);
    return status;
}

static bool recognises_rig(const art_source *source)
{
    return (source->size >= 4 && memcmp(source->data, "HBXR", 4) == 0) ||
           (strstr((const char *)source->data, "\"bone") && json_object_get(source->json, "parts"));
}

const art_reader art_rig_reader = {
    .yields = ART_RIG,
    .name = "rig",
    .summary = "a rig",
    .extensions = ".hbr",
    .recognises = recognises_rig,
    .json_hint = "\"bone",
};
