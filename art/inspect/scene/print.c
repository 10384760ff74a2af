// What happens, as lines of JSON.
#include "inspect/scene/scene.h"

bool scene_begin_line(const art_scene *scene, const char *event, art_emitter *json)
{
    if (!scene->out)
        return false;
    *json = (art_emitter){.out = scene->out};
    art_emit_open(json, NULL, "{");
    art_emit_int(json, "step", (int64_t)scene->step);
    art_emit_text(json, "event", event);
    return true;
}

void scene_end_line(art_emitter *json)
{
    art_emit_close(json, "}\n");
}

static const char *name_at(const json_t *list, size_t index)
{
    return json_string_value(json_array_get(list, index));
}

void scene_emit_actor(const art_scene *scene, art_emitter *json, const char *key, hb_actor actor)
{
    art_emit_text(json, key,
                  actor == HB_MAP_ACTOR
                      ? ART_MAP_NAME
                      : name_at(scene_names(scene, "slots"), HB_ACTOR_SLOT(actor)));
}

void scene_emit_vector(art_emitter *json, const char *key, hb_vec2 vector)
{
    art_emit_floats(json, key, (float[]){vector.x, vector.y}, 2);
}

void scene_emit_map_part(const art_scene *scene, const hb_map *map, art_emitter *json,
                         hb_map_part part)
{
    if (part.layer == HB_FILL_LAYER)
        return;
    if (part.layer >= 0) {
        art_emit_ints(json, "cell", (int[]){part.x, part.y}, 2);
        part.cell = hb_map_get(map, part.layer, part.x, part.y);
    }
    const hb_map_label *label = hb_map_part_label(map, &part);
    if (part.layer < 0)
        art_emit_text(json, "object", label->name);
    if (part.layer < 0 && scene->details)
        art_emit_int(json, "id", label->id);
    if (part.layer < 0 || label->data.count)
        art_emit_data(json, "data", &label->data);
}

static void emit_side(const art_scene *scene, art_emitter *json, const char *key,
                      const hb_side *side)
{
    if (side->actor)
        scene_emit_actor(scene, json, key, side->actor);
    else
        art_emit_text(json, key, name_at(scene_names(scene, "numbers"), (size_t)side->user));
}

static void emit_bullet(const art_scene *scene, art_emitter *json, const char *key,
                        const hb_side *side)
{
    const json_t *names = json_array_get(scene_names(scene, "bullets"), (size_t)side->user);
    if (!side->actor && side->bullet != HB_NO_BULLET)
        art_emit_text(json, key, name_at(names, side->bullet));
}

// The name and data that the table gives a part.
static void emit_part(const art_scene *scene, art_emitter *json, const char *key,
                      const hb_event *event, const hb_side *side)
{
    hb_side_info part;
    if (side->actor == HB_MAP_ACTOR || !hb_world_get_side(scene->world, event, side, &part) ||
        (!*part.name && !part.data.count))
        return;
    art_emit_open(json, key, "{");
    art_emit_text(json, "name", part.name);
    art_emit_data(json, "data", &part.data);
    art_emit_close(json, "}");
}

static int number_in_role(const art_scene *scene, const hb_event *event, const hb_side *side)
{
    hb_side_info part;
    return side->actor != HB_MAP_ACTOR && hb_world_get_side(scene->world, event, side, &part)
               ? part.number_in_role
               : side->part;
}

static void emit_details(const art_scene *scene, art_emitter *json, const hb_event *event,
                         bool on_map)
{
    art_emit_int(json, "rule", event->rule);
    art_emit_ints(json, "parts", (int[]){event->a.part, event->b.part}, 2);
    const int in_role[] = {number_in_role(scene, event, &event->a),
                           number_in_role(scene, event, &event->b)};
    if (in_role[0] != event->a.part || in_role[1] != event->b.part)
        art_emit_ints(json, "parts_in_role", in_role, 2);
    if (on_map)
        art_emit_int(json, "layer", event->layer);
    if (event->normal.x != 0 || event->normal.y != 0)
        scene_emit_vector(json, "normal", event->normal);
    emit_part(scene, json, "a_part", event, &event->a);
    emit_part(scene, json, "b_part", event, &event->b);
}

void scene_print_event(const art_scene *scene, const hb_event *event)
{
    static const char *const types[] = {[HB_BEGIN] = "begin", [HB_STAY] = "stay", [HB_END] = "end"};
    art_emitter json;
    if (!scene_begin_line(scene, types[event->type], &json))
        return;
    const hb_rule *rule = &scene->rules[event->rule];
    const hb_side *map = event->a.actor == HB_MAP_ACTOR   ? &event->a
                         : event->b.actor == HB_MAP_ACTOR ? &event->b
                                                          : NULL;
    emit_side(scene, &json, "a", &event->a);
    emit_side(scene, &json, "b", &event->b);
    emit_bullet(scene, &json, "a_bullet", &event->a);
    emit_bullet(scene, &json, "b_bullet", &event->b);
    art_emit_open(&json, "roles", "[");
    art_emit_text(&json, NULL, rule->a);
    art_emit_text(&json, NULL, rule->b);
    art_emit_close(&json, "]");
    if (event->type != HB_END) {
        scene_emit_vector(&json, "point", event->point);
        art_emit_float(&json, "time", event->time);
        if (rule->wants_push || rule->horizontal_push)
            scene_emit_vector(&json, "push", event->push);
    }
    if (map && rule->each) {
        // What ends in the step that swaps maps is a contact with the old one.
        scene_emit_map_part(
            scene, event->type == HB_END ? scene->stepped_map : scene->map, &json,
            (hb_map_part){event->layer, event->cell_x, event->cell_y, .part = map->part});
    } else if (map && event->type != HB_END && event->layer >= 0 && event->layer != HB_FILL_LAYER) {
        art_emit_ints(&json, "cell", (int[]){event->cell_x, event->cell_y}, 2);
    }
    if (scene->details)
        emit_details(scene, &json, event, map);
    scene_end_line(&json);
}
