#include "import/rig/file.h"

#include "files/file.h"
#include "files/path.h"
#include "support/json.h"

#include <string.h>
#include <sys/stat.h>

enum { RIG_VERSION = 1, MOST_NUMBERS = 7, LARGEST_RIG_FILE = 8 << 20 };

static const struct {
    const char *name;
    int numbers;
} solid_forms[] = {[HB_SOLID_SPHERE] = {"sphere", 4},
                   [HB_SOLID_CAPSULE] = {"capsule", 7},
                   [HB_SOLID_BOX] = {"box", 6}};

const char *art_solid_name(hb_solid_type type)
{
    return solid_forms[type].name;
}

// Where each number in a solid's array belongs.
static float *solid_number(hb_solid *s, int number)
{
    float *const numbers[][MOST_NUMBERS] = {
        [HB_SOLID_SPHERE] = {&s->a.x, &s->a.y, &s->a.z, &s->radius},
        [HB_SOLID_CAPSULE] = {&s->a.x, &s->a.y, &s->a.z, &s->b.x, &s->b.y, &s->b.z, &s->radius},
        [HB_SOLID_BOX] = {&s->a.x, &s->a.y, &s->a.z, &s->half_size.x, &s->half_size.y,
                          &s->half_size.z}};
    return numbers[s->type][number];
}

// Reading

static bool is_compiled(const void *start, size_t size)
{
    return size >= 4 && memcmp(start, "HBXR", 4) == 0;
}

bool art_is_rig_file(const char *path)
{
    // A pipe could not be read again, and a large file is some other art.
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size > LARGEST_RIG_FILE)
        return false;
    if (art_has_extension(path, ".hbr"))
        return true;
    art_buffer content = {0};
    json_t *root = NULL;
    if (!art_has_extension(path, ".png") && !art_load_file(path, NULL, &content, NULL) &&
        art_looks_like_json(content.data, content.size) && strstr(content.data, "\"bone"))
        art_json_parse(content.data, content.size, &root, NULL);
    const bool is_rig = is_compiled(content.data, content.size) || json_object_get(root, "parts");
    json_decref(root);
    art_buffer_free(&content);
    return is_rig;
}

static hb_status read_solid(const json_t *part, hb_solid *solid, hb_error *error)
{
    int forms = 0;
    for (size_t type = 0; type < HB_COUNT_OF(solid_forms); type++) {
        if (json_object_get(part, solid_forms[type].name)) {
            solid->type = (hb_solid_type)type;
            forms++;
        }
    }
    if (forms != 1)
        return hb_fail(error, HB_ERR_FORMAT, "it needs one of \"sphere\", \"capsule\" and \"box\"");
    if (solid->type != HB_SOLID_BOX && json_object_get(part, "rotation"))
        return hb_fail(error, HB_ERR_FORMAT, "only a box has a \"rotation\"");
    float numbers[MOST_NUMBERS] = {0}, q[4] = {0};
    const int count = solid_forms[solid->type].numbers;
    const hb_status status = art_json_floats(part, art_solid_name(solid->type), count,
                                             HB_MAX_RIG_EXTENT, numbers, error);
    for (int i = 0; i < count; i++)
        *solid_number(solid, i) = numbers[i];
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

static hb_status read_rig(const json_t *root, hb_rig **out, hb_error *error)
{
    const char *bones[HB_MAX_RIG_BONES], *zones[HB_MAX_RIG_PARTS];
    hb_rig_part parts[HB_MAX_RIG_PARTS] = {0};
    hb_rig_desc desc = {.parts = parts, .bones = bones, .zones = zones};
    json_t *list = NULL;
    int version = RIG_VERSION;
    hb_status status = art_json_int(root, "version", 1, INT32_MAX, &version, error);
    if (!status && version != RIG_VERSION)
        return hb_fail(error, HB_ERR_FORMAT, "the rig is version %d; this hitbox reads version %d",
                       version, RIG_VERSION);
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
    return status ? status : hb_rig_create(&desc, NULL, out, error);
}

hb_status art_load_rig(const char *path, const art_log *log, hb_rig **out, hb_error *error)
{
    art_buffer content = {0};
    json_t *root = NULL;
    *out = NULL;
    hb_status status = art_load_file(path, log, &content, error);
    if (!status && art_looks_like_json(content.data, content.size)) {
        status = art_json_parse(content.data, content.size, &root, error);
        if (!status)
            status = read_rig(root, out, error);
    } else if (!status) {
        status = hb_rig_load(content.data, content.size, NULL, out, error);
    }
    if (status)
        hb_error_locate(error, "%s", path);
    json_decref(root);
    art_buffer_free(&content);
    return status;
}

// Writing

static void print_numbers(art_buffer *out, const char *key, const float *numbers, int count)
{
    art_print(out, ", \"%s\": [", key);
    for (int i = 0; i < count; i++) {
        art_print(out, "%s", i ? ", " : "");
        art_print_number(out, numbers[i]);
    }
    art_print(out, "]");
}

static void print_part(art_buffer *out, const hb_rig_desc *desc, hb_rig_part part)
{
    art_print(out, "    { \"bone\": ");
    art_print_json_string(out, desc->bones[part.bone]);
    art_print(out, ", \"zone\": ");
    art_print_json_string(out, part.zone);
    art_print(out, ", \"role\": ");
    art_print_json_string(out, part.role);
    float numbers[MOST_NUMBERS];
    const int count = solid_forms[part.solid.type].numbers;
    for (int i = 0; i < count; i++)
        numbers[i] = *solid_number(&part.solid, i);
    print_numbers(out, art_solid_name(part.solid.type), numbers, count);
    const hb_quat q = part.solid.rotation;
    if (q.x != 0 || q.y != 0 || q.z != 0 || q.w != 0)
        print_numbers(out, "rotation", (float[]){q.x, q.y, q.z, q.w}, 4);
    art_print(out, " }");
}

static void print_rig(art_buffer *out, const hb_rig_desc *desc)
{
    art_print(out, "{ \"version\": %d,\n  \"zones\": [", RIG_VERSION);
    for (int i = 0; i < desc->zone_count; i++) {
        art_print(out, "%s", i ? ", " : "");
        art_print_json_string(out, desc->zones[i]);
    }
    art_print(out, "],\n  \"parts\": [");
    for (int i = 0; i < desc->part_count; i++) {
        art_print(out, "%s\n", i ? "," : "");
        print_part(out, desc, desc->parts[i]);
    }
    art_print(out, " ],\n  \"bones\": [");
    for (int i = 0; i < desc->bone_count; i++) {
        art_print(out, "%s\n    ", i ? "," : "");
        art_print_json_string(out, desc->bones[i]);
    }
    art_print(out, " ] }\n");
}

hb_status art_save_rig(const hb_rig *rig, const char *path, bool compiled, hb_error *error)
{
    art_buffer content = {0};
    size_t size = 0;
    hb_status status = compiled ? hb_rig_save(rig, NULL, 0, &size, error) : HB_OK;
    if (!status && compiled)
        status = hb_rig_save(rig, art_extend(&content, size), size, &size, error);
    if (!compiled)
        print_rig(&content, hb_rig_describe(rig));
    if (!status)
        status = art_save_file(path, &content, error);
    art_buffer_free(&content);
    return status;
}
