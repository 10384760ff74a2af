// Events as lines of JSON.
#include "export/emit.h"
#include "inspect/scene/scene.h"

const char *art_scene_name(const art_scene *scene, hb_actor actor, uint64_t user)
{
    return actor == HB_MAP_ACTOR ? ART_MAP_NAME : scene->actors[user].name;
}

static void emit_vector(art_emitter *json, const char *key, hb_vec2 vector)
{
    art_emit_floats(json, key, (float[]){vector.x, vector.y}, 2);
}

void art_print_event(const art_scene *scene, size_t step, const hb_event *event, bool details,
                     art_buffer *out)
{
    static const char *const types[] = {[HB_BEGIN] = "begin", [HB_STAY] = "stay", [HB_END] = "end"};
    const hb_rule *rule = &scene->rules[event->rule];
    const bool on_map = event->a.actor == HB_MAP_ACTOR || event->b.actor == HB_MAP_ACTOR;
    art_emitter *json = &(art_emitter){.out = out};
    art_emit_open(json, NULL, "{");
    art_emit_int(json, "step", (int64_t)step);
    art_emit_text(json, "event", types[event->type]);
    art_emit_text(json, "a", art_scene_name(scene, event->a.actor, event->a.user));
    art_emit_text(json, "b", art_scene_name(scene, event->b.actor, event->b.user));
    art_emit_open(json, "roles", "[");
    art_emit_text(json, NULL, rule->a);
    art_emit_text(json, NULL, rule->b);
    art_emit_close(json, "]");
    if (event->type != HB_END) {
        emit_vector(json, "point", event->point);
        art_emit_float(json, "time", event->time);
        if (rule->wants_push)
            emit_vector(json, "push", event->push);
        if (on_map && event->layer >= 0)
            art_emit_ints(json, "cell", (int[]){event->cell_x, event->cell_y}, 2);
    }
    if (details) {
        art_emit_int(json, "rule", event->rule);
        art_emit_ints(json, "parts", (int[]){event->a.part, event->b.part}, 2);
        if (on_map)
            art_emit_int(json, "layer", event->layer);
        if (event->normal.x != 0 || event->normal.y != 0)
            emit_vector(json, "normal", event->normal);
    }
    art_emit_close(json, "}\n");
}
