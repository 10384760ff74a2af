// A scene: a table, rules, and what a game did to its actors, step by step.
#ifndef ART_INSPECT_SCENE_SCENE_H
#define ART_INSPECT_SCENE_SCENE_H

#include "document/options.h"
#include "support/arena.h"
#include "support/json.h"

#include <hitbox/query.h>

#define ART_MAP_NAME "map"

typedef struct art_scene_actor {
    const char *name;
    hb_vec2 from;       // Where its latest sweep started,
    size_t swept_until; // and the number of steps when that one ends.
} art_scene_actor;

typedef struct art_scene {
    const char *path;
    const art_context *context;
    json_t *json;
    const json_t *steps;
    hb_table *table;
    hb_map *map;
    hb_rule rules[HB_MAX_RULES];
    hb_world *world;

    json_t *handles;         // From the name of each actor that exists to its handle.
    art_scene_actor *actors; // By user number. They stay after they are removed.
    int actor_count;
    size_t steps_begun;
    art_arena arena;
} art_scene;

// Reads a scene, and makes its world. The caller closes it whatever happens. Errors name the path.
hb_status art_scene_open(art_scene *scene, const char *path, const art_options *options,
                         hb_error *error);
void art_scene_close(art_scene *scene);

// Makes the changes of a step, which are taken in order, and steps the world. Errors name the path,
// the step and the field.
hb_status art_scene_step(art_scene *scene, size_t step, hb_events *events, hb_error *error);

const char *art_scene_name(const art_scene *scene, hb_actor actor, uint64_t user);

// One line of JSON. `details` adds the rule, the parts and the normal.
void art_print_event(const art_scene *scene, size_t step, const hb_event *event, bool details,
                     art_buffer *out);

// Draws the world as a step has left it, with that step's events, and writes a PNG as art_save_file
// does. A `scale` of zero is chosen to suit.
hb_status art_save_scene(const art_scene *scene, size_t step, const hb_events *events, int scale,
                         const char *path, hb_error *error);

#endif
