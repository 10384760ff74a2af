// A random game, played in a world and in a model that tries every part against every other with
// hb_overlap and hb_sweep. Each call fails the running test if the two differ.
#ifndef TEST_WORLD_MODEL_H
#define TEST_WORLD_MODEL_H

#include "support/random.h"
#include "support/test.h"

enum { MODEL_ROLES = 3, MODEL_PARTS = 3, MODEL_RULES = 5, MODEL_BULLET_TYPES = 4 };

extern const char *const model_roles[MODEL_ROLES];

// An actor, or a bullet. Its number is its `user`.
typedef struct entity {
    bool alive, rearmed;
    hb_actor handle; // Zero for a bullet.
    hb_actor_options is;
    hb_vec2 from;
    bool role_off[MODEL_ROLES];
    int part_count, roles[MODEL_PARTS];
    hb_shape shapes[MODEL_PARTS];
    hb_vec2 min, max; // Around its path, generously.
} entity;

typedef struct model_bullet {
    hb_vec2 at, was;
    uint32_t tag, type, entity;
} model_bullet;

typedef struct model_plan {
    uint64_t seed;
    int actors, bullets;
    int side;     // Of the playing field.
    int restless; // The share of actors that ever change, in percent.
    hb_world_options options;
} model_plan;

typedef struct model_contact model_contact;

typedef struct model {
    model_plan plan;
    rng random;
    hb_table *table;
    hb_rule rules[MODEL_RULES];
    hb_world *world;
    entity *entities; // The actors, and then the bullets.
    model_bullet *bullets;
    model_contact *memory;
    size_t memory_count;
    hb_events events;
} model;

model model_open(model_plan plan);
void model_close(model *game);

// Makes random changes to both.
void model_play(model *game);

// Steps both.
void model_step(model *game);

// Whether two entities' parts touch, and the earliest that do. `role_a` may be -1, for any.
bool model_touch(const entity *a, int role_a, const entity *b, int role_b, float *time, int *parts);

#endif
