// Events as lines of JSON.
#include "inspect/scene/scene.h"

const char *art_scene_name(const art_scene *scene, hb_actor actor, uint64_t user)
{
    return actor == HB_MAP_ACTOR ? ART_MAP_NAME : scene->actors[user].name;
}

static void print_text(art_buffer *out, const char *before, const char *text)
{
    art_print(out, "%s", before);
    art_print_json_string(out, text);
}

static void print_vector(art_buffer *out, const char *key, hb_vec2 vector)
{
    art_print(out, ",\"%s\":[", key);
    art_print_number(out, vector.x);
    art_print(out, ",");
    art_print_number(out, vector.y);
    art_print(out, "]");
}

void art_print_event(const art_scene *scene, size_t step, const hb_event *event, bool details,
                     art_buffer *out)
{
    static const char *const types[] = {[HB_BEGIN] = "begin", [HB_STAY] = "stay", [HB_END] = "end"};
    const hb_rule *rule = &scene->rules[event->rule];
    const bool on_map = event->a.actor == HB_MAP_ACTOR || event->b.actor == HB_MAP_ACTOR;
    art_print(out, "{\"step\":%zu,\"event\":\"%s\"", step, types[event->type]);
    print_text(out, ",\"a\":", art_scene_name(scene, event->a.actor, event->a.user));
    print_text(out, ",\"b\":", art_scene_name(scene, event->b.actor, event->b.user));
    print_text(out, ",\"roles\":[", rule->a);
    print_text(out, ",", rule->b);
    art_print(out, "]");
    if (event->type != HB_END) {
        print_vector(out, "point", event->point);
        art_print(out, ",\"time\":");
        art_print_number(out, event->time);
        if (rule->wants_push)
            print_vector(out, "push", event->push);
        if (on_map && event->layer >= 0)
            art_print(out, ",\"cell\":[%d,%d]", event->cell_x, event->cell_y);
    }
    if (details) {
        art_print(out, ",\"rule\":%d,\"parts\":[%d,%d]", event->rule, event->a.part, event->b.part);
        if (on_map)
            art_print(out, ",\"layer\":%d", event->layer);
        if (event->normal.x != 0 || event->normal.y != 0)
            print_vector(out, "normal", event->normal);
    }
    art_print(out, "}\n");
}
