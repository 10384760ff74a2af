// How a glTF animation goes from key to key.
#include "base/bytes.h"
#include "base/integer.h"
#include "import/assimp/assimp.h"
#include "support/json.h"
#include "support/text.h"

#include <stdio.h>

enum { GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20 };

static const json_t *item_of(const json_t *owner, const char *list, const json_t *index)
{
    int number;
    return art_json_is_int(index, 0, INT32_MAX, &number)
               ? json_array_get(json_object_get(owner, list), (size_t)number)
               : NULL;
}

static void mark_steps(const json_t *root, const json_t *target, const art_model *model,
                       const art_animation *animation)
{
    const json_t *number = json_object_get(target, "node");
    const char *name = json_string_value(json_object_get(item_of(root, "nodes", number), "name"));
    const char *property = json_string_value(json_object_get(target, "path"));
    const int track = art_find_word("translation rotation scale", property ? property : "");
    char unnamed[64]; // What Assimp has called such a node, in one release or another.
    snprintf(unnamed, sizeof unnamed, "nodes[%.0f] nodes_%.0f", json_number_value(number),
             json_number_value(number));
    for (int i = 0; track >= 0 && i < animation->channel_count; i++) {
        art_channel *channel = &animation->channels[i];
        art_track *const tracks[] = {&channel->position, &channel->rotation, &channel->scale};
        const char *own = model->nodes[channel->node].name;
        if (name && *name ? strcmp(own, name) == 0 : art_find_word(unnamed, own) >= 0)
            tracks[track]->steps = true;
    }
}

hb_status art_read_gltf_samplers(const art_buffer *content, const char *path,
                                 const art_context *context, art_model *model, hb_error *error)
{
    const char *text = content->data;
    size_t size = content->size;
    if (size > GLB_JSON_AT && memcmp(text, "glTF", 4) == 0) {
        size =
            hb_min_size(hb_load_u32((const uint8_t *)text + GLB_JSON_SIZE_AT), size - GLB_JSON_AT);
        text += GLB_JSON_AT;
    }
    json_t *root = NULL;
    if (art_looks_like_json(text, size) &&
        art_json_parse_leniently(text, size, &root, NULL) == HB_ERR_MEMORY)
        return art_no_memory(error);
    bool has_curves = false;
    for (int i = 0; i < model->animation_count; i++) {
        const json_t *animation = json_array_get(json_object_get(root, "animations"), (size_t)i);
        const json_t *channels = json_object_get(animation, "channels");
        for (size_t k = 0; k < json_array_size(channels); k++) {
            const json_t *channel = json_array_get(channels, k);
            const json_t *sampler =
                item_of(animation, "samplers", json_object_get(channel, "sampler"));
            const char *way = json_string_value(json_object_get(sampler, "interpolation"));
            if (way && strcmp(way, "STEP") == 0)
                mark_steps(root, json_object_get(channel, "target"), model, &model->animations[i]);
            has_curves |= way && strcmp(way, "CUBICSPLINE") == 0;
        }
    }
    if (has_curves)
        art_warn(context, path,
                 "CUBICSPLINE curves are played as straight lines between their keys");
    json_decref(root);
    return HB_OK;
}
