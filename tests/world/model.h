// A random game, played in a world and in a model that tries every part against every other with
// hb_overlap and hb_sweep. Each call fails the running test if the two differ.
#ifndef TEST_WORLD_MODEL_H
#define TEST_WORLD_MODEL_H

#include "support/random.h"
#include "support/test.h"

enum { MODEL_ROLES = 3, MODEL_PARTS = 3, MODEL_RULES = 5, MODEL_BULLET_TYPES = 4 };
enum { MODEL_MAP_ENTITIES = 12 };
enum { MODEL_BODY = 0, MODEL_SOLID = 2 }; // The roles that walk, and that block.

extern const char *const model_roles[MODEL_ROLES];

// An actor, a bullet or the map. Its number is its `user`.
typedef struct entity {
    bool alive, rearmed, swapped;
    const struct entity *parent;
    hb_vec2 offset; // These two are from the parent's, while `is` is in the world.
    hb_pose own_pose;
    hb_actor handle; // Zero for a bullet.
    int swarm;
    hb_actor_options is;
    const hb_frame *own; // Its own parts, if it has any. Only boxes are stretched.
    const hb_part *unposed;
    hb_vec2 from;
    float from_angle;
    bool role_off[MODEL_ROLES];
    int part_count, roles[MODEL_PARTS];
    hb_shape shapes[MODEL_PARTS];
    hb_vec2 min, max;      // Around its path, generously.
    struct entity *pieces; // The map's cells, fills and objects, in map order. Each has one part.
    int piece_count;
    hb_map_part place; // A piece's.
} entity;

typedef struct model_bullet {
    hb_vec2 at, was;
    uint32_t tag, type, entity;
    float angle;
} model_bullet;

typedef struct model_plan {
    uint64_t seed;
    int actors, bullets;
    int side;     // Of the playing field.
    int restless; // The share of actors that ever change, in percent.
    bool has_map;
    hb_world_options options;
    bool has_families;   // And rules with `each` and `again`, and swaps of the map.
    bool has_two_swarms; // Each has half of the bullets. They meet, and the second's have angles.
    bool has_things;     // The map has fills, and entities that are switched off and on.
    bool has_turns;      // Some actors sweep through their turns.
    bool has_moves;      // Rules ask for pushes, and actors walk, are carried and are separated.
} model_plan;

// How often the rarer things have been checked, so that a test can tell that it was not idle.
typedef struct model_tally {
    size_t turns, fills, objects, pushes, walks, rides, shoves, nudges;
} model_tally;

typedef struct model_contact model_contact;

typedef struct model {
    model_plan plan;
    rng random;
    hb_table *table;
    hb_rule rules[MODEL_RULES];
    hb_world *world;
    hb_map *map;
    entity *entities; // The actors, the bullets, and then the map.
    model_bullet *bullets;
    hb_pose type_poses[MODEL_BULLET_TYPES];
    model_contact *memory;
    size_t memory_count;
    hb_events events;
    int step;
    bool entity_off[MODEL_MAP_ENTITIES];
    model_tally tally;
} model;

model model_open(model_plan plan);
void model_close(model *game);

// The first of a swarm's bullets, or for swarm 2 the end of them all.
static inline int model_swarm_start(const model *game, int swarm)
{
    return game->plan.has_two_swarms ? swarm * game->plan.bullets / 2
           : swarm                   ? game->plan.bullets
                                     : 0;
}

static inline entity *model_map(const model *game)
{
    return &game->entities[game->plan.actors + game->plan.bullets];
}

// Points the world at the bullets' arrays.
void model_show_bullets(const model *game);

// Makes the map, changes some of it, and frees it.
void model_map_open(model *game);
void model_map_play(model *game);
void model_map_close(model *game);

// Numbers what `each` meets one by one, from 1 and in map order: cells, squares of fill, entities.
int model_thing(hb_map_part place);

// The piece that an event or a walk names, which must be there.
const entity *model_piece(const model *game, hb_map_part place);

// Families. The last two make random changes to both.
const entity *model_root(const entity *one);
bool model_is_in_family(const model *game, const entity *one);
void model_attach(model *game, entity *child);
void model_change_member(model *game, entity *one);

// Takes over the place that the world has moved an actor to. Its descendants follow.
void model_put(model *game, entity *one, hb_vec2 at);

// Gives an entity the shapes of its frame and pose.
void model_pose_shapes(const model *game, entity *one);

// Has it sweep and turn from where it now is.
static inline void model_end_path(entity *one)
{
    one->from = one->is.at;
    one->from_angle = one->is.pose.angle;
}

// Sets `min` and `max`.
void model_measure(entity *one);

// Makes random changes to both.
void model_play(model *game);

// Walks, carries and separates in the world, and holds the outcome to what those calls promise.
void model_move(model *game);

// Steps both.
void model_step(model *game);

// Turning sweeps. The second is hb_sweep for two parts, of which at least one turns.
bool model_turns(const entity *one);
bool model_turning_sweep(const entity *a, int part_a, const entity *b, int part_b, float *time);

// Holds an event's push to the parts that it names. For the map, `a` or `b` is that piece.
void model_check_push(model *game, const hb_event *event, const entity *a, const entity *b);

// Whether a part is switched on, and has this role. `role` may be -1, for any.
bool model_part_is_on(const entity *one, int part, int role);

// Whether two entities' parts touch, and the earliest that do. `role_a` may be -1, for any.
bool model_touch(const entity *a, int role_a, const entity *b, int role_b, float *time, int *parts);

#endif
