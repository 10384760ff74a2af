// A recipe's "kinds".
#include "base/names.h"
#include "import/recipe/recipe.h"
#include "import/table/table.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

#define HAND_SET_KEYS "point box circle capsule polygon mask"

static const char *const fit_keys[] = {"shape", "bias", "shrink", "per"};

static hb_status read_name(const json_t *object, const char *key, art_arena *arena,
                           const char **out, hb_error *error)
{
    hb_status status = art_json_string(object, key, out, error);
    if (!status && *out)
        status = hb_check_name(*out, key, error);
    if (status || !*out)
        return status;
    *out = art_format(arena, "%s", *out);
    return *out ? HB_OK : art_no_memory(error);
}

static hb_status read_frames(const json_t *part, art_arena *arena, art_rule *rule, hb_error *error)
{
    json_t *list = NULL;
    const hb_status status = art_json_get(part, "frames", JSON_ARRAY, &list, error);
    if (status || !list)
        return status;
    if (!json_array_size(list))
        return hb_fail(error, HB_ERR_FORMAT, "\"frames\" is empty");
    int *frames = art_allocate(arena, json_array_size(list), sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!art_json_is_int(json_array_get(list, i), 0, HB_MAX_TABLE_ITEMS, &frames[i]))
            return hb_fail(error, HB_ERR_FORMAT, "\"frames\": item %zu is not a frame number", i);
    rule->frames = frames;
    rule->frame_count = (int)json_array_size(list);
    return HB_OK;
}

static hb_status read_fitted(const json_t *part, art_arena *arena, art_rule *rule, hb_error *error)
{
    art_options options = {0};
    hb_status status = art_json_check_keys(
        part, "role note clip frames shape bias shrink per pixels", "role", error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(fit_keys); i++) {
        const json_t *value = json_object_get(part, fit_keys[i]);
        if (value)
            status = art_set_json_option(arena, &options, fit_keys[i], value, error);
    }
    rule->choice = options.choice;
    if (!status && art_bias_is_idle(&rule->choice))
        return hb_fail(error, HB_ERR_FORMAT, "\"bias\" needs a \"shape\" of " ART_BIASED_SHAPES);
    return status ? status : read_name(part, "pixels", arena, &rule->pixels, error);
}

static hb_status read_hand_set(const json_t *part, art_sprite *sprite, art_rule *rule,
                               hb_error *error)
{
    hb_status status =
        art_json_check_keys(part, "role note clip frames shape " HAND_SET_KEYS, "role", error);
    if (status)
        return status;
    // What is left is a part as a table writes it.
    json_t *plain = json_copy((json_t *)part);
    if (json_object_size(plain) != json_object_size(part)) { // It drops keys when memory runs out.
        json_decref(plain);
        return art_no_memory(error);
    }
    json_object_del(plain, "note");
    json_object_del(plain, "clip");
    json_object_del(plain, "frames");
    art_frame holder = {0};
    status = art_read_json_part(plain, sprite, &holder, error);
    json_decref(plain);
    rule->parts = holder.parts;
    rule->part_count = holder.part_count;
    return status;
}

static hb_status read_rule(const json_t *part, art_sprite *sprite, art_rule *rule, hb_error *error)
{
    art_arena *arena = &sprite->arena;
    bool fitted = json_object_get(part, "pixels") != NULL;
    for (size_t i = 0; i < HB_COUNT_OF(fit_keys); i++)
        fitted |= json_object_get(part, fit_keys[i]) != NULL;
    hb_status status =
        fitted ? read_fitted(part, arena, rule, error) : read_hand_set(part, sprite, rule, error);
    if (!status)
        status = read_name(part, "role", arena, &rule->role, error);
    if (!status)
        status = read_name(part, "clip", arena, &rule->clip, error);
    return status ? status : read_frames(part, arena, rule, error);
}

static hb_status read_origin(const json_t *object, art_arena *arena, art_tuning *tuning,
                             hb_error *error)
{
    const json_t *origin = json_object_get(object, "origin");
    if (!origin)
        return HB_OK;
    const hb_status status = art_set_json_option(arena, &(art_options){0}, "origin", origin, error);
    return status ? status
                  : art_json_option_text(arena, art_find_option("origin"), origin, &tuning->origin,
                                         error);
}

static hb_status read_tuning(const json_t *object, art_sprite *sprite, art_tuning *tuning,
                             hb_error *error)
{
    json_t *parts = NULL, *clips = NULL;
    hb_status status = art_json_check_keys(object, "note origin ms clips parts", "", error);
    if (!status)
        status = read_origin(object, &sprite->arena, tuning, error);
    if (!status)
        status = art_json_float(object, "ms", 0, HB_MAX_FRAME_MS, &tuning->ms, error);
    if (!status)
        status = art_json_get(object, "clips", JSON_OBJECT, &clips, error);
    if (!status)
        status = art_read_json_clips(clips, sprite, &tuning->extra, error);
    if (!status)
        status = art_json_get(object, "parts", JSON_ARRAY, &parts, error);
    for (size_t i = 0; !status && i < json_array_size(parts); i++) {
        art_rule *rule = ART_APPEND(&sprite->arena, tuning->rules, tuning->rule_count);
        status =
            rule ? read_rule(json_array_get(parts, i), sprite, rule, error) : art_no_memory(error);
        if (status)
            hb_error_locate(error, "part %zu", i);
    }
    return status;
}

static int compare_tunings(const void *a, const void *b)
{
    return strcmp(((const art_tuning *)a)->name, ((const art_tuning *)b)->name);
}

hb_status art_read_tunings(const json_t *kinds, art_sprite *sprite, art_recipe *recipe,
                           hb_error *error)
{
    art_arena *arena = &sprite->arena;
    const char *name;
    const json_t *object;
    json_object_foreach ((json_t *)kinds, name, object) {
        art_tuning *tuning = strpbrk(name, "*?")
                                 ? ART_APPEND(arena, recipe->patterns, recipe->pattern_count)
                                 : ART_APPEND(arena, recipe->named, recipe->named_count);
        if (tuning)
            *tuning = (art_tuning){art_format(arena, "%s", name), .ms = -1};
        if (!tuning || !tuning->name)
            return art_no_memory(error);
        const hb_status status = read_tuning(object, sprite, tuning, error);
        if (status) {
            hb_error_locate(error, "kind \"%.80s\"", name);
            return status;
        }
    }
    if (recipe->named)
        qsort(recipe->named, (size_t)recipe->named_count, sizeof *recipe->named, compare_tunings);
    return HB_OK;
}
