// A scene: a table, rules, and what a game did to its world, step by step. Each file calls only
// those listed before it.
#ifndef ART_INSPECT_SCENE_SCENE_H
#define ART_INSPECT_SCENE_SCENE_H

#include "document/options.h"
#include "document/sprite.h"
#include "export/emit.h"
#include "inspect/scene/script.h"

#include <hitbox/hitbox.h>

#define ART_MAP_NAME "map"
#define SCENE_SHAPES "point box circle capsule polygon mask"
#define SCENE_BARE_KIND "(own parts)" // Its first frame is empty.

// A table or a map. Each is read once, however often the scene comes back to it.
typedef struct scene_asset {
    hb_table *table;
    hb_map *map;
    art_buffer saved_map; // As it was before any step changed it.
} scene_asset;

typedef struct scene_path {
    hb_vec2 from;       // Where an actor's latest sweep started,
    size_t swept_until; // and the number of steps when that one ends.
} scene_path;

typedef struct scene_bullet {
    hb_vec2 at, from;
    float angle;
    uint32_t type, tag;
} scene_bullet;

typedef struct scene_swarm {
    art_buffer bullets;
    int type_count;
    bool sweeps, turns; // The second, once any bullet has had an angle.
} scene_swarm;

typedef struct art_scene {
    const char *path;
    const art_options *options;
    art_script script;
    art_arena arena;
    hb_rule rules[HB_MAX_RULES];
    int rule_count;
    scene_asset *assets;
    json_t *asset_numbers; // By the text that names each.
    int asset_count;
    json_t *own_roles; // The set of those in actors' own parts.
    bool has_own_parts;

    // What is being replayed.
    hb_world *world;
    int map_number; // Among the assets, or -1.
    const hb_table *table;
    hb_map *map;
    const hb_map *stepped_map; // The one that the last step had.
    // "actors" and "swarms" give the handle, or the number, of each name that is in use. "slots"
    // and "numbers" are the reverse, and keep a name for its last events. "bullets" has a list of
    // names for each swarm. It is all one tree, so that a snapshot can copy it.
    json_t *names;
    json_t *saves;
    scene_path *paths;   // By slot.
    scene_swarm *swarms; // By the world's numbers, which are also their users.
    int path_count, swarm_count;
    size_t step;

    art_buffer *out; // Where lines go. NULL: nowhere.
    bool details;
} art_scene;

static inline scene_bullet *scene_bullets(const scene_swarm *swarm)
{
    return (scene_bullet *)swarm->bullets.data;
}

// What a step does with the value of one of its keys. `name` is for a value that holds many things
// by name, each of which has a call of its own. Otherwise it is NULL.
typedef hb_status scene_change(art_scene *scene, const char *name, const json_t *json,
                               hb_error *error);

// values.c
json_t *scene_names(const art_scene *scene, const char *list);
// Takes `name`, and puts it at a place in one of those lists. False without memory.
bool scene_name_place(const art_scene *scene, const char *list, size_t place, json_t *name);
// Zero for a name that no actor has.
hb_actor scene_actor_named(const art_scene *scene, const char *name);
hb_status scene_find_actor(const art_scene *scene, const char *name, hb_actor *out,
                           hb_error *error);
// These leave `*out` as it is when the key is absent.
hb_status scene_read_vector(const json_t *object, const char *key, hb_vec2 *out, hb_error *error);
hb_status scene_read_pose(const json_t *object, hb_pose *out, hb_error *error);
hb_status scene_read_role(const art_scene *scene, const json_t *object, const char *key, int *out,
                          hb_error *error);
// The roles under `key`, and "team" and "ignore".
hb_status scene_read_filter(const art_scene *scene, const json_t *object, const char *key,
                            hb_filter *out, hb_error *error);
// A shape as in a table, and any "at" beside it. Other keys are left to the caller. A concave shape
// gives several parts, which `store` holds.
hb_status scene_read_shape(const json_t *object, art_sprite *store, art_frame *out, hb_vec2 *at,
                           hb_error *error);

// print.c. Begins a line, which the caller ends with scene_end_line. False if none are wanted.
bool scene_begin_line(const art_scene *scene, const char *event, art_emitter *json);
void scene_end_line(art_emitter *json);
void scene_emit_actor(const art_scene *scene, art_emitter *json, const char *key, hb_actor actor);
void scene_emit_vector(art_emitter *json, const char *key, hb_vec2 vector);
// Which cell or object of the map a part is, and its properties.
void scene_emit_map_part(const art_scene *scene, const hb_map *map, art_emitter *json,
                         hb_map_part part);
void scene_print_event(const art_scene *scene, const hb_event *event);

// roles.c
hb_status scene_find_own_roles(art_scene *scene, hb_error *error);
// Replaces a table with one that has SCENE_BARE_KIND too, if any actor has parts of its own.
hb_status scene_add_own_roles(const art_scene *scene, hb_table **table, hb_error *error);

// assets.c. These also serve the setting, before there is a world.
scene_change scene_set_table, scene_set_map;
hb_status scene_use_map(art_scene *scene, int number, hb_error *error);

// actors.c
scene_change scene_set_actor, scene_remove_actors;
// Follows all of a step's scene_set_actor, so that a child may come before its parent.
scene_change scene_set_parent;

// terrain.c
scene_change scene_set_tile, scene_switch_objects, scene_carve, scene_fill;

// motion.c
scene_change scene_walk, scene_carry, scene_separate;

// swarms.c
scene_change scene_set_swarm;
// Shows the world a swarm's bullets, wherever they now are in memory.
hb_status scene_show_bullets(art_scene *scene, int number, hb_error *error);
// Before a step: a bullet that is not moved again stands still.
void scene_settle_bullets(const art_scene *scene);

// questions.c
scene_change scene_ask, scene_ask_nearest;

// rollback.c
scene_change scene_save, scene_restore, scene_print_hash;

// step.c. Makes the changes of a step, steps the world, and prints what happens. Steps are taken in
// order. Errors name the path, the step and the field.
hb_status art_scene_step(art_scene *scene, size_t step, hb_events *events, hb_error *error);

// open.c. Reads a scene, and makes its world. The caller closes it whatever happens. Errors name
// the path.
hb_status art_scene_open(art_scene *scene, const char *path, const art_options *options,
                         hb_error *error);
// A scene that was cut down from a game's may keep rules that none of its tables and maps has a use
// for. Which those are is known once it has been played.
void art_scene_warn_of_idle_rules(const art_scene *scene);
// Goes back to before the first step. No file is read again.
hb_status art_scene_rewind(art_scene *scene, hb_error *error);
void art_scene_close(art_scene *scene);

// picture.c. Draws the world as a step has left it, with that step's events. A `scale` of zero is
// chosen to suit. The caller gives `*out` to art_canvas_free.
hb_status art_draw_scene(const art_scene *scene, const hb_events *events, int scale, art_image *out,
                         hb_error *error);

#endif
