// A project's definitions, and its list of levels.
#include "import/ldtk/ldtk.h"

#include <stdio.h>
#include <string.h>

const char *ldtk_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

hb_status ldtk_list(const json_t *object, const char *key, json_t **out, hb_error *error)
{
    *out = NULL;
    return json_is_null(json_object_get(object, key))
               ? HB_OK
               : art_json_get(object, key, JSON_ARRAY, out, error);
}

hb_status ldtk_pair(const json_t *object, const char *key, int *x, int *y, hb_error *error)
{
    const json_t *pair = json_object_get(object, key);
    if (json_array_size(pair) != 2 ||
        !art_json_is_int(json_array_get(pair, 0), -HB_MAX_POSITION, HB_MAX_POSITION, x) ||
        !art_json_is_int(json_array_get(pair, 1), -HB_MAX_POSITION, HB_MAX_POSITION, y))
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be 2 whole numbers within %d of zero",
                       key, HB_MAX_POSITION);
    return HB_OK;
}

typedef struct index_key {
    char text[48];
} index_key;

static index_key key_of(const char *type, const json_t *uid)
{
    index_key key;
    snprintf(key.text, sizeof key.text, "%s %.17g", type, json_number_value(uid));
    return key;
}

hb_status ldtk_index_definitions(ldtk_project *project, hb_error *error)
{
    static const char *const types[] = {"layers", "entities", "tilesets"};
    const json_t *definitions = json_object_get(project->root, "defs");
    size_t roles = 1; // The default one.
    for (size_t i = 0; i < HB_COUNT_OF(types); i++) {
        json_t *list;
        const hb_status status = ldtk_list(definitions, types[i], &list, error);
        if (status) {
            hb_error_locate(error, "\"defs\"");
            return status;
        }
        for (size_t j = 0; j < json_array_size(list); j++) {
            json_t *item = json_array_get(list, j);
            roles += json_array_size(json_object_get(item, "intGridValues")) +
                     (strcmp(types[i], "entities") == 0);
            if (json_object_set(project->index, key_of(types[i], json_object_get(item, "uid")).text,
                                item))
                return art_no_memory(error);
        }
    }
    project->has_spare_roles = roles <= HB_MAX_ROLES;
    return HB_OK;
}

json_t *ldtk_definition(const ldtk_project *project, const char *type, const json_t *object,
                        const char *key)
{
    const json_t *uid = json_object_get(object, key);
    return json_is_number(uid) ? json_object_get(project->index, key_of(type, uid).text) : NULL;
}

typedef struct level_search {
    const char *wanted;
    const json_t *found;
    int matches;
} level_search;

// `world` is NULL unless the project has several, whose levels may share names.
static hb_status list_levels(ldtk_project *project, const json_t *holder, const char *world,
                             level_search *search, hb_error *error)
{
    art_level *level = project->level;
    json_t *list;
    const hb_status status = ldtk_list(holder, "levels", &list, error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        const char *own = ldtk_text(json, "identifier"), *iid = ldtk_text(json, "iid");
        if (!own)
            return hb_fail(error, HB_ERR_FORMAT, "level %zu has no \"identifier\"", i);
        const char *name = art_format(&level->store.arena, "%.*s%s%s", HB_MAX_NAME,
                                      world ? world : "", world ? "/" : "", own);
        const char **slot = (const char **)art_append(
            &level->store.arena, (void *)&level->level_names, &level->level_count, sizeof name);
        if (!name || !slot ||
            (iid && json_object_set_new(project->index, iid, json_string_nocheck(name))))
            return art_no_memory(error);
        *slot = name;
        const char *wanted = search->wanted;
        if (!wanted || !strcmp(wanted, name) || !strcmp(wanted, own) ||
            (iid && !strcmp(wanted, iid))) {
            search->found = json;
            search->matches++;
        }
    }
    return status;
}

hb_status ldtk_choose_level(ldtk_project *project, const json_t **out, hb_error *error)
{
    art_level *level = project->level;
    level_search search = {.wanted = level->rules.level};
    json_t *worlds;
    hb_status status = ldtk_list(project->root, "worlds", &worlds, error);
    if (!status)
        status = list_levels(project, project->root, NULL, &search, error);
    for (size_t i = 0; !status && i < json_array_size(worlds); i++) {
        const json_t *world = json_array_get(worlds, i);
        status = list_levels(project, world,
                             json_array_size(worlds) > 1 ? ldtk_text(world, "identifier") : NULL,
                             &search, error);
        if (status)
            hb_error_locate(error, "world %zu", i);
    }
    *out = search.matches == 1 ? search.found : NULL;
    if (status || *out)
        return status;
    if (!level->level_count)
        return hb_fail(error, HB_ERR_FORMAT, "the project has no levels");
    level->is_unchosen = true;
    return search.wanted ? art_refuse_level_name(level, search.matches, error) : HB_OK;
}
