// An actor's own parts may have only roles that the table has. So the steps are looked through
// first, and each table is given one more kind, which has them all.
#include "inspect/scene/scene.h"

#include <stdlib.h>
#include <string.h>

// What is wrong with a part is left for its step to say. False without memory.
static bool note_roles(json_t *roles, const json_t *parts)
{
    for (size_t i = 0; i < json_array_size(parts) && json_object_size(roles) <= HB_MAX_ROLES; i++) {
        const char *role = json_string_value(json_object_get(json_array_get(parts, i), "role"));
        if (role && *role && strlen(role) <= HB_MAX_NAME &&
            json_object_set(roles, role, json_true()))
            return false;
    }
    return true;
}

hb_status scene_find_own_roles(art_scene *scene, hb_error *error)
{
    scene->own_roles = json_object();
    bool has_memory = scene->own_roles;
    const char *text = scene->script.text.data + scene->script.first;
    const bool may_have_any = strstr(text, "\"parts\"");
    for (size_t i = 0; has_memory && may_have_any && i < scene->script.step_count; i++) {
        json_t *step = NULL;
        const hb_status status = art_script_step(&scene->script, i, &step, error);
        if (status)
            return status;
        const char *name;
        const json_t *actor;
        json_object_foreach (json_object_get(step, "set"), name, actor) {
            scene->has_own_parts |= json_is_array(json_object_get(actor, "parts"));
            has_memory &= note_roles(scene->own_roles, json_object_get(actor, "parts"));
        }
        json_decref(step);
    }
    return has_memory ? HB_OK : art_no_memory(error);
}

hb_status scene_add_own_roles(const art_scene *scene, hb_table **table, hb_error *error)
{
    if (!scene->has_own_parts)
        return HB_OK;
    hb_part parts[HB_MAX_ROLES + 1];
    hb_frame frames[2] = {[1].parts = parts};
    const char *role;
    const json_t *unused;
    json_object_foreach (scene->own_roles, role, unused)
        parts[frames[1].part_count++] = (hb_part){role, hb_point(0, 0)};

    const int count = hb_table_kind_count(*table);
    hb_kind *kinds = calloc((size_t)count + 1, sizeof *kinds);
    hb_kind_labels *labels = calloc((size_t)count + 1, sizeof *labels);
    hb_table *larger = NULL;
    hb_status status = kinds && labels ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < count; i++) {
        kinds[i] = *hb_table_kind(*table, i);
        labels[i] = *hb_table_labels(*table, i);
    }
    if (!status) {
        kinds[count] = (hb_kind){.name = SCENE_BARE_KIND, .frames = frames, .frame_count = 2};
        status = hb_table_create(kinds, count + 1, &(hb_table_options){.labels = labels}, &larger,
                                 error);
    }
    free(kinds);
    free(labels);
    hb_table_destroy(*table);
    *table = larger;
    return status;
}
