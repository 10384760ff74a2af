// One kind's entry, reused by another.
#include "import/recipe/tuning.h"

#include "support/json.h"

#include <string.h>

enum { MOST_LINKS = 16 };

static bool names_role(const json_t *parts, const json_t *role)
{
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (json_equal(json_object_get(json_array_get(parts, i), "role"), role))
            return true;
    return false;
}

// The model's parts for the roles that the entry does not name, and then the entry's.
static json_t *combine_parts(const json_t *model, json_t *own)
{
    json_t *parts = json_array();
    int failed = !parts;
    for (size_t i = 0; !failed && i < json_array_size(model); i++)
        if (!names_role(own, json_object_get(json_array_get(model, i), "role")))
            failed = json_array_append(parts, json_array_get(model, i));
    if (!failed && json_array_extend(parts, own) == 0)
        return parts;
    json_decref(parts);
    return NULL;
}

static json_t *combine(json_t *model, json_t *entry)
{
    const bool is_timed = json_object_get(entry, "ms") || json_object_get(entry, "ticks");
    json_t *combined = json_object(), *value, *own_parts = json_object_get(entry, "parts");
    int failed = !combined;
    const char *key;
    json_object_foreach (model, key, value)
        if (!failed && art_find_word(is_timed ? "note blank ms ticks" : "note blank", key) < 0)
            failed = json_object_set(combined, key, value);
    failed = failed || json_object_update(combined, entry) || json_object_del(combined, "like");
    if (!failed && json_is_array(own_parts))
        failed = json_object_set_new(combined, "parts",
                                     combine_parts(json_object_get(model, "parts"), own_parts));
    if (!failed)
        return combined;
    json_decref(combined);
    return NULL;
}

static hb_status resolve(const json_t *kinds, json_t *entry, int links, json_t **out,
                         hb_error *error)
{
    const char *like = NULL;
    hb_status status = json_is_object(entry) ? art_json_string(entry, "like", &like, error) : HB_OK;
    *out = status || like ? NULL : json_incref(entry);
    if (status || !like)
        return status;
    if (!json_object_get(kinds, like))
        return hb_fail(error, HB_ERR_FORMAT, "it is like \"%.80s\", which has no entry", like);
    if (links == MOST_LINKS)
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"like\" goes round in a circle, or through more than %d entries",
                       MOST_LINKS);
    json_t *model;
    if (!(status = resolve(kinds, json_object_get(kinds, like), links + 1, &model, error)))
        status = (*out = combine(model, entry)) ? HB_OK : art_no_memory(error);
    json_decref(model);
    return status;
}

hb_status art_resolve_entry(const json_t *kinds, const char *key, json_t **out, hb_error *error)
{
    const hb_status status = resolve(kinds, json_object_get(kinds, key), 0, out, error);
    if (status)
        hb_error_locate(error, "kind \"%.80s\"", key);
    return status;
}
