// A recipe's pins. A picture is 7 hex digits for its outline, 4 for its colours, and 4 more if the
// frame has a name.
#include "import/recipe/tuning.h"

#include "support/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_DIGITS = 11, NAME_DIGITS = 4 };

void art_format_fingerprint(art_fingerprint print, art_fingerprint_text out)
{
    snprintf(out, sizeof(art_fingerprint_text), "%07" PRIx32 "%04x%04x", print.outline & 0xfffffff,
             (unsigned)print.colours, (unsigned)print.name);
    if (!print.name)
        out[PICTURE_DIGITS] = '\0';
}

static bool parse_fingerprint(const json_t *json, art_fingerprint *out)
{
    const size_t length = json_string_length(json);
    if ((length != PICTURE_DIGITS && length != PICTURE_DIGITS + NAME_DIGITS) ||
        strspn(json_string_value(json), "0123456789abcdefABCDEF") != length)
        return false;
    const uint64_t bits = strtoull(json_string_value(json), NULL, 16)
                          << (length == PICTURE_DIGITS ? 16 : 0);
    *out = (art_fingerprint){(uint32_t)(bits >> 32), (uint16_t)(bits >> 16), (uint16_t)bits};
    return true;
}

static hb_status read_clip(const char *name, const json_t *list, art_arena *arena, art_pins *pins,
                           hb_error *error)
{
    int *frames = art_allocate(arena, json_array_size(list), sizeof *frames);
    hb_clip *clip = frames ? ART_APPEND(arena, pins->clips, pins->clip_count) : NULL;
    if (!clip || !(clip->name = art_format(arena, "%s", name)))
        return art_no_memory(error);
    clip->frames = frames;
    clip->frame_count = (int)json_array_size(list);
    bool is_valid = clip->frame_count > 0;
    for (int i = 0; is_valid && i < clip->frame_count; i++)
        is_valid = art_json_is_int(json_array_get(list, (size_t)i), 0, pins->picture_count - 1,
                                   &frames[i]);
    return is_valid
               ? HB_OK
               : hb_fail(error, HB_ERR_FORMAT, "clip \"%.80s\" must list pinned pictures", name);
}

hb_status art_read_pins(const char *kind, const json_t *object, art_arena *arena, art_pins *out,
                        hb_error *error)
{
    json_t *pictures = NULL, *clips = NULL;
    hb_status status = art_json_check_keys(object, "pictures clips", "pictures", error);
    if (!status)
        status = art_json_get(object, "pictures", JSON_ARRAY, &pictures, error);
    if (!status)
        status = art_json_get(object, "clips", JSON_OBJECT, &clips, error);
    *out = (art_pins){.kind = art_format(arena, "%s", kind),
                      .pictures =
                          art_allocate(arena, json_array_size(pictures), sizeof *out->pictures),
                      .picture_count = (int)json_array_size(pictures)};
    if (!status && (!out->kind || !out->pictures))
        status = art_no_memory(error);
    for (int i = 0; !status && i < out->picture_count; i++)
        if (!parse_fingerprint(json_array_get(pictures, (size_t)i), &out->pictures[i]))
            status =
                hb_fail(error, HB_ERR_FORMAT, "picture %d is not as `hitbox edit` writes it", i);
    const char *name;
    const json_t *list;
    json_object_foreach (clips, name, list)
        if (!status)
            status = read_clip(name, list, arena, out, error);
    if (status)
        hb_error_locate(error, "pins of \"%.80s\"", kind);
    return status;
}
