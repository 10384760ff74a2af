// A recipe's entry for a kind.
#include "import/recipe/tuning.h"
#include "base/integer.h"
#include "base/names.h"
#include "import/data.h"
#include "import/recipe/option.h"
#include "import/table/table.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

#define COMMON_KEYS "role name data note clip frames"
#define CHOICE_KEYS "shape bias shrink per steady"
#define FIT_KEYS CHOICE_KEYS " pixels region grow offset"
#define SHAPE_KEYS "point box circle capsule polygon mask"
#define FLAGS "no-hurtbox jump outside no-art phantom missed"

enum { TICKS_PER_SECOND = 60 };

static hb_status copy_name(art_arena *arena, const char *name, const char *what, const char **out,
                           hb_error *error)
{
    const hb_status status = hb_check_name(name, what, error);
    if (status)
        return status;
    *out = art_format(arena, "%s", name);
    return *out ? HB_OK : art_no_memory(error);
}

static hb_status read_name(const json_t *object, const char *key, art_arena *arena,
                           const char **out, hb_error *error)
{
    const hb_status status = art_json_string(object, key, out, error);
    return status || !*out ? status : copy_name(arena, *out, key, out, error);
}

// Reads a list of whole pixels. It is left alone if the key is absent.
static hb_status read_pixels(const json_t *object, const char *key, int count, int *out,
                             hb_error *error)
{
    const json_t *list = json_object_get(object, key);
    bool is_valid = json_array_size(list) == (size_t)count;
    for (int i = 0; is_valid && i < count; i++)
        is_valid = art_json_is_int(json_array_get(list, (size_t)i), -HB_MAX_EXTENT, HB_MAX_EXTENT,
                                   &out[i]);
    if (list && !is_valid)
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be %d whole numbers, each within %d", key,
                       count, HB_MAX_EXTENT);
    return HB_OK;
}

static hb_status read_offset(const json_t *object, const char *key, hb_ivec *out, hb_error *error)
{
    int pair[2] = {0, 0};
    const hb_status status = read_pixels(object, key, 2, pair, error);
    *out = (hb_ivec){pair[0], pair[1]};
    return status;
}

// Text is a number or a range if it reads as one, and otherwise a name.
static hb_status parse_range(const char *text, art_arena *arena, art_frame_range *out,
                             hb_error *error)
{
    if (!text[strspn(text, "0123456789- ")]) {
        if (art_parse_pair(text, '-', 0, HB_MAX_TABLE_ITEMS, &out->first, &out->last))
            return HB_OK;
        if (art_parse_int(text, 0, HB_MAX_TABLE_ITEMS, &out->first)) {
            out->last = out->first;
            return HB_OK;
        }
    }
    *out = (art_frame_range){0};
    return copy_name(arena, text, "frame", &out->name, error);
}

static hb_status read_ranges(const json_t *object, art_arena *arena, art_selection *out,
                             hb_error *error)
{
    const json_t *list = json_object_get(object, "frames");
    if (!list)
        return HB_OK;
    if (!json_is_array(list) && !json_is_string(list))
        return hb_fail(error, HB_ERR_FORMAT, "\"frames\" must be an array, a range or a name");
    out->range_count = json_is_array(list) ? (int)json_array_size(list) : 1;
    if (!out->range_count)
        return hb_fail(error, HB_ERR_FORMAT, "\"frames\" is empty");
    out->ranges = art_allocate(arena, (size_t)out->range_count, sizeof *out->ranges);
    hb_status status = out->ranges ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < out->range_count; i++) {
        const json_t *item = json_is_array(list) ? json_array_get(list, (size_t)i) : list;
        art_frame_range *range = &out->ranges[i];
        if (json_string_length(item))
            status = parse_range(json_string_value(item), arena, range, error);
        else if (art_json_is_int(item, 0, HB_MAX_TABLE_ITEMS, &range->first))
            range->last = range->first;
        else
            status = hb_fail(error, HB_ERR_FORMAT,
                             "\"frames\": item %d is not a frame number, a range or a name", i);
    }
    return status;
}

static hb_status read_selection(const json_t *object, art_arena *arena, art_selection *out,
                                hb_error *error)
{
    const json_t *list = json_object_get(object, "clip");
    out->clip_count = json_array_size(list) ? (int)json_array_size(list) : list != NULL;
    if (list && !(out->clips = art_allocate(arena, (size_t)out->clip_count, sizeof *out->clips)))
        return art_no_memory(error);
    hb_status status = HB_OK;
    for (int i = 0; !status && i < out->clip_count; i++) {
        const char *name =
            json_string_value(json_is_array(list) ? json_array_get(list, (size_t)i) : list);
        status =
            name ? copy_name(arena, name, "clip", &out->clips[i], error)
                 : hb_fail(error, HB_ERR_FORMAT, "\"clip\" must be a string, or a list of them");
    }
    return status ? status : read_ranges(object, arena, out, error);
}

static hb_status read_timing(const json_t *object, bool allows_list, art_arena *arena,
                             art_timing *out, hb_error *error)
{
    const json_t *ms = json_object_get(object, "ms"), *ticks = json_object_get(object, "ticks");
    const json_t *given = ms ? ms : ticks;
    if (ms && ticks)
        return hb_fail(error, HB_ERR_FORMAT, "give \"ms\" or \"ticks\", not both");
    if (!given)
        return HB_OK;
    const bool is_list = allows_list && json_array_size(given);
    const double unit = ms ? 1 : 1000.0 / TICKS_PER_SECOND;
    out->count = is_list ? (int)json_array_size(given) : 1;
    if (!(out->ms = art_allocate(arena, (size_t)out->count, sizeof *out->ms)))
        return art_no_memory(error);
    for (int i = 0; i < out->count; i++) {
        const json_t *item = is_list ? json_array_get(given, (size_t)i) : given;
        const double time = json_number_value(item) * unit;
        if (!json_is_number(item) || time < 0 || time > HB_MAX_FRAME_MS)
            return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a number from 0 to %.0f",
                           ms ? "ms" : "ticks", HB_MAX_FRAME_MS / unit);
        out->ms[i] = (float)time;
    }
    return HB_OK;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    do
        hash = hb_hash_step(hash, (unsigned char)*text);
    while (*text++);
    return hash;
}

static uint64_t fit_key_of(const art_rule *rule, const art_options *options)
{
    const int32_t numbers[] = {rule->region.x0, rule->region.y0, rule->region.x1, rule->region.y1,
                               rule->offset.x,  rule->offset.y,  rule->grow};
    uint64_t key = 1;
    for (size_t i = 0; i < HB_COUNT_OF(numbers); i++)
        key = hb_hash_step(key, (uint32_t)numbers[i]);
    for (const art_setting *setting = options->settings; setting; setting = setting->earlier)
        key = hash_text(hash_text(key, setting->option->name), setting->text);
    return key;
}

static hb_status read_fitted(const json_t *part, art_arena *arena, art_rule *rule, hb_error *error)
{
    art_options options = {0};
    int region[4] = {0};
    hb_status status = art_json_check_keys(part, COMMON_KEYS " " FIT_KEYS, "role", error);
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)part, key, value)
        if (!status && art_find_word(CHOICE_KEYS, key) >= 0)
            status = art_set_json_option(arena, &options, key, value, error);
    rule->choice = options.choice;
    if (!status && art_bias_is_idle(&rule->choice))
        return hb_fail(error, HB_ERR_FORMAT, "\"bias\" needs a \"shape\" of " ART_BIASED_SHAPES);
    if (!status)
        status = read_pixels(part, "region", 4, region, error);
    rule->region = (hb_ibox){hb_min(region[0], region[2]), hb_min(region[1], region[3]),
                             hb_max(region[0], region[2]), hb_max(region[1], region[3])};
    if (!status && json_object_get(part, "region") &&
        (region[0] == region[2] || region[1] == region[3]))
        return hb_fail(error, HB_ERR_FORMAT, "\"region\" has no area");
    if (!status)
        status = art_json_int(part, "grow", 0, HB_MAX_EXTENT, &rule->grow, error);
    if (!status)
        status = read_offset(part, "offset", &rule->offset, error);
    if (status)
        return status;
    rule->fit_key = fit_key_of(rule, &options);
    return read_name(part, "pixels", arena, &rule->pixels, error);
}

static hb_status read_hand_set(const json_t *part, art_sprite *holder, art_rule *rule,
                               hb_error *error)
{
    hb_status status = art_json_check_keys(part, COMMON_KEYS " shape " SHAPE_KEYS, "role", error);
    if (status)
        return status;
    // What is left is a part as a table writes it.
    json_t *plain = json_object(), *value;
    const char *key;
    json_object_foreach ((json_t *)part, key, value)
        if (!status && art_find_word("role " SHAPE_KEYS, key) >= 0 &&
            json_object_set(plain, key, value))
            status = art_no_memory(error);
    art_frame frame = {0};
    if (!status)
        status = art_read_json_part(plain, holder, &frame, error);
    json_decref(plain);
    rule->parts = frame.parts;
    rule->part_count = frame.part_count;
    return status;
}

static hb_status read_rule(const json_t *part, art_sprite *holder, art_rule *rule, hb_error *error)
{
    art_arena *arena = &holder->arena;
    bool is_fitted = false;
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)part, key, value)
        is_fitted |= art_match_word(FIT_KEYS, key, strlen(key), false) >= 0;
    hb_status status = is_fitted ? read_fitted(part, arena, rule, error)
                                 : read_hand_set(part, holder, rule, error);
    if (!status)
        status = read_name(part, "role", arena, &rule->role, error);
    if (!status)
        status = art_read_label(part, arena, &rule->label, error);
    return status ? status : read_selection(part, arena, &rule->where, error);
}

static hb_status read_clip(const char *name, const json_t *object, art_arena *arena,
                           art_clip_tuning *clip, hb_error *error)
{
    clip->loops = json_object_get(object, "loop") != NULL;
    hb_status status = art_json_check_keys(object, "frames loop ms ticks data note",
                                           clip->loops ? "frames" : "", error);
    if (!status)
        status = copy_name(arena, name, "clip", &clip->name, error);
    if (!status)
        status = read_ranges(object, arena, &clip->steps, error);
    if (!status)
        status = art_json_int(object, "loop", 0, HB_MAX_TABLE_ITEMS, &clip->loop_start, error);
    if (!status)
        status = read_timing(object, true, arena, &clip->timing, error);
    return status ? status
                  : art_read_data(json_object_get(object, "data"), arena, &clip->data, error);
}

static hb_status read_frames(const char *key, const json_t *object, art_arena *arena,
                             art_frame_tuning *frames, hb_error *error)
{
    hb_status status = art_json_check_keys(object, "ms ticks name data note", "", error);
    if (!status)
        status = parse_range(key, arena, &frames->range, error);
    if (!status)
        status = read_timing(object, false, arena, &frames->timing, error);
    return status ? status : art_read_label(object, arena, &frames->label, error);
}

static hb_status read_acceptance(const json_t *object, art_arena *arena, art_acceptance *out,
                                 hb_error *error)
{
    hb_status status = art_json_check_keys(object, "flag role clip frames note", "flag", error);
    if (!status)
        status = read_name(object, "flag", arena, &out->flag, error);
    if (!status && art_match_word(FLAGS, out->flag, strlen(out->flag), false) < 0)
        return hb_fail(error, HB_ERR_FORMAT, "\"flag\" must be one of: " FLAGS);
    if (!status)
        status = read_name(object, "role", arena, &out->role, error);
    return status ? status : read_selection(object, arena, &out->where, error);
}

static hb_status read_origin(const json_t *entry, art_arena *arena, art_tuning *tuning,
                             hb_error *error)
{
    const json_t *origin = json_object_get(entry, "origin");
    art_options options = {0};
    const hb_status status =
        origin ? art_set_json_option(arena, &options, "origin", origin, error) : HB_OK;
    tuning->origin = art_option_text(&options, "origin");
    return status ? status : read_offset(entry, "origin_offset", &tuning->origin_offset, error);
}

static hb_status read_named_lists(const json_t *entry, art_arena *arena, art_tuning *tuning,
                                  hb_error *error)
{
    json_t *clips = NULL, *frames = NULL;
    hb_status status = art_json_get(entry, "clips", JSON_OBJECT, &clips, error);
    if (!status)
        status = art_json_get(entry, "frames", JSON_OBJECT, &frames, error);
    tuning->clips = art_allocate(arena, json_object_size(clips), sizeof *tuning->clips);
    tuning->frames = art_allocate(arena, json_object_size(frames), sizeof *tuning->frames);
    if (!status && (!tuning->clips || !tuning->frames))
        return art_no_memory(error);
    const char *key;
    const json_t *object;
    json_object_foreach (clips, key, object)
        if (!status &&
            (status = read_clip(key, object, arena, &tuning->clips[tuning->clip_count++], error)))
            hb_error_locate(error, "clip \"%.80s\"", key);
    json_object_foreach (frames, key, object)
        if (!status && (status = read_frames(key, object, arena,
                                             &tuning->frames[tuning->frame_count++], error)))
            hb_error_locate(error, "frames \"%.80s\"", key);
    return status;
}

static hb_status read_lists(const json_t *entry, art_sprite *holder, art_tuning *tuning,
                            hb_error *error)
{
    art_arena *arena = &holder->arena;
    json_t *parts = NULL, *accepted = NULL;
    hb_status status = art_json_get(entry, "parts", JSON_ARRAY, &parts, error);
    if (!status)
        status = art_json_get(entry, "accept", JSON_ARRAY, &accepted, error);
    tuning->rule_count = (int)json_array_size(parts);
    tuning->accepted_count = (int)json_array_size(accepted);
    tuning->rules = art_allocate(arena, json_array_size(parts), sizeof *tuning->rules);
    tuning->accepted = art_allocate(arena, json_array_size(accepted), sizeof *tuning->accepted);
    if (!status && (!tuning->rules || !tuning->accepted))
        return art_no_memory(error);
    for (size_t i = 0; !status && i < json_array_size(parts); i++)
        if ((status = read_rule(json_array_get(parts, i), holder, &tuning->rules[i], error)))
            hb_error_locate(error, "part %zu", i);
    for (size_t i = 0; !status && i < json_array_size(accepted); i++)
        if ((status =
                 read_acceptance(json_array_get(accepted, i), arena, &tuning->accepted[i], error)))
            hb_error_locate(error, "accept %zu", i);
    return status;
}

hb_status art_read_tuning(const char *name, const json_t *entry, art_arena *arena, art_tuning *out,
                          hb_error *error)
{
    *out = (art_tuning){.name = art_format(arena, "%s", name)};
    hb_status status = out->name ? HB_OK : art_no_memory(error);
    if (!status)
        status = art_json_check_keys(
            entry, "note like blank origin origin_offset ms ticks data clips frames parts accept",
            "", error);
    if (!status)
        status = art_json_int(entry, "blank", 1, ART_MOST_BLANK_FRAMES, &out->blank_frames, error);
    if (!status && out->blank_frames && art_is_pattern(name))
        status = hb_fail(error, HB_ERR_FORMAT, "a pattern cannot be \"blank\"");
    if (!status)
        status = read_origin(entry, arena, out, error);
    if (!status)
        status = read_timing(entry, false, arena, &out->timing, error);
    if (!status)
        status = art_read_data(json_object_get(entry, "data"), arena, &out->data, error);
    if (!status)
        status = read_named_lists(entry, arena, out, error);
    art_sprite holder = {0};
    if (!status)
        status = read_lists(entry, &holder, out, error);
    art_arena_adopt(arena, &holder.arena);
    if (status)
        hb_error_locate(error, "kind \"%.80s\"", name);
    return status;
}
