// A random game, played in a world and in a model that tries every part against every other with
// hb_overlap and hb_sweep. Each call fails the running test if the two differ.
#ifndef TEST_WORLD_MODEL_H
#define TEST_WORLD_MODEL_H

#include "support/random.h"
#include "support/test.h"

enum { MODEL_ROLES = 3, MODEL_PARTS = 3, MODEL_RULES = 5, MODEL_BULLET_TYPES = 4 };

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
    hb_vec2 from;
    bool role_off[MODEL_ROLES];
    int part_count, roles[MODEL_PARTS];
    hb_shape shapes[MODEL_PARTS];
    hb_vec2 min, max;     // Around its path, generously.
    struct entity *cells; // The map's: one for each that is not empty, with its tile's one part.
    int cell_count;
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
} model_plan;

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

// Makes the map, changes some of its cells, and frees it.
void model_map_open(model *game);
void model_map_play(model *game);
void model_map_close(model *game);

// Counts the cells in map order.
int model_cell_number(int x, int y);

// The cell that an event or an answer names, which must not be empty.
const entity *model_cell(const model *game, int x, int y);

// Families. The last two make random changes to both.
const entity *model_root(const entity *one);
bool model_is_in_family(const model *game, const entity *one);
void model_attach(model *game, entity *child);
void model_change_member(model *game, entity *one);

// Gives an entity the shapes of its frame and pose.
void model_pose_shapes(const model *game, entity *one);

// Sets `min` and `max`.
void model_measure(entity *one);

// Makes random changes to both.
void model_play(model *game);

// Steps both.
void model_step(model *game);

// Whether two entities' parts touch, and the earliest that do. `role_a` may be -1, for any.
bool model_touch(const entity *a, int role_a, const entity *b, int role_b, float *time, int *parts);

#endif
