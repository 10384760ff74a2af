// One run through the level.
//
// The screen moves right by a pixel a tick. The ship, missiles and enemies are kept in the screen's
// coordinates. Bullets and effects, like all that the library is told, are in the level's.
#ifndef GAME_SIM_STAGE_H
#define GAME_SIM_STAGE_H

#include "sim/bullets.h"

enum { MOST_ENEMIES = 48, MOST_MISSILES = 8, MOST_EFFECTS = 128 };
enum { WAVE_COUNT = 3, WAVE_TICKS = 1200, BOSS_TICK = WAVE_COUNT * WAVE_TICKS + 200 };
enum { FREEZE_TICKS = 100, BEAM_WARNING_TICKS = 55, BEAM_TICKS = 130 };

enum { SWARM_BULLETS, SWARM_SHOTS, SWARM_GEMS };
enum { RULE_HIT, RULE_GRAZE, RULE_DAMAGE, RULE_ARMOUR, RULE_SHOT_ROCK, RULE_HIT_ROCK, RULE_PRIZE };

// Actors' `user`: the ship, or an index added to one of the others.
enum {
    USER_SHIP = 1,
    USER_MISSILE = 1 << 8,
    USER_ENEMY = 2 << 8,
    USER_BEAM = 3 << 8,
    USER_INDEX = 255
};

typedef struct ship {
    hb_actor actor;
    sprite look;
    int lives;
    int shield; // Ticks for which nothing can hurt it.
    bool focused;
} ship;

typedef struct missile {
    hb_actor actor; // Zero in a free place, as for enemies.
    sprite look;
    bool spent;
} missile;

typedef enum path { PATH_WEAVE, PATH_SWOOP, PATH_HOVER, PATH_GROUND, PATH_BOSS } path;

typedef struct enemy {
    hb_actor actor, beam;
    sprite look, beam_look;
    path route;
    hb_vec2 home; // What its path is measured from.
    int age, beam_age, health;
    int flash; // Ticks for which it shows that it was hit.
    bool gone;
} enemy;

typedef enum effect_type {
    EFFECT_NONE,
    EFFECT_SPARK,
    EFFECT_CLINK,
    EFFECT_GRAZE,
    EFFECT_BLAST,
    EFFECT_BIG_BLAST,
} effect_type;

// It changes nothing, and is drawn from its age alone.
typedef struct effect {
    effect_type type;
    int born;
    hb_vec2 at;
} effect;

typedef struct tally {
    int score, kills, grazes, deaths;
} tally;

typedef struct death {
    int freeze;   // Ticks until the game goes on.
    bool phantom; // The pictures did not touch.
    hb_vec2 point;
} death;

typedef enum outcome { OUTCOME_OPEN, OUTCOME_LOST, OUTCOME_WON, OUTCOME_ESCAPED } outcome;

// It holds no pointers, so a copy of it and a snapshot of the world are all that rewinding needs.
typedef struct stage_state {
    int tick;
    uint32_t random;
    ship ship;
    missile missiles[MOST_MISSILES];
    enemy enemies[MOST_ENEMIES];
    pool bullets, shots, gems;
    effect effects[MOST_EFFECTS];
    int next_effect;
    tally tally;
    death death;
    outcome outcome;
    int ending; // Ticks since the outcome was settled.
} stage_state;

typedef struct stage {
    stage_state now;
    const tables *tables;
    hb_map *map;
    hb_world *world;
    uint32_t sounds; // A bit for each that the last step made.
    // Calls write to this only when they fail, so it is checked once a tick and not after each.
    hb_error *error;
} stage;

// stage.c. `tables`, `map` and `error` must be set. Beginning again frees the last run.
void stage_begin(stage *run, mode chosen, uint32_t seed);
void stage_step(stage *run, buttons held);
void stage_show_pools(stage *run);
bool stage_is_over(const stage *run);
uint64_t stage_hash(const stage *run);
float stage_random(stage *run, float low, float high);
hb_actor stage_add_actor(stage *run, sprite look, int user, bool sweep);
void stage_place_actor(stage *run, hb_actor actor, sprite look);
void stage_remove_actor(stage *run, hb_actor *actor);
void stage_add_effect(stage *run, effect_type type, hb_vec2 in_level);

static inline hb_vec2 to_level(const stage *run, hb_vec2 on_screen)
{
    return (hb_vec2){on_screen.x + (float)run->now.tick, on_screen.y};
}

static inline hb_vec2 to_screen(const stage *run, hb_vec2 in_level)
{
    return (hb_vec2){in_level.x - (float)run->now.tick, in_level.y};
}

static inline void stage_play(stage *run, sound played)
{
    run->sounds |= 1U << played;
}

// ship.c
void ship_begin(stage *run);
void ship_step(stage *run, buttons held);
void ship_explode(stage *run);
float ship_speed(buttons held);
hb_vec2 ship_keep_on_screen(hb_vec2 at);

// enemies.c
enemy *enemy_add(stage *run, int kind, path route, hb_vec2 home); // NULL if there is no room.
void enemy_damage(stage *run, enemy *victim, int damage);
void enemies_step(stage *run);
int full_health(int kind);
const enemy *nearest_target(const stage *run, hb_vec2 from); // Of those ahead. It may be NULL.

// patterns.c
void enemy_attack(stage *run, enemy *attacker);

// waves.c
void waves_step(stage *run);

// boss.c
enum { CORE_SHUT, CORE_WAKING, CORE_OPEN }; // Its frames.
void boss_add(stage *run);
void boss_move(stage *run, enemy *part);
void boss_lose_part(stage *run, const enemy *part);
float boss_health(const stage *run); // From 1 down to 0.

// contacts.c
void contacts_handle(stage *run, hb_events events);

#endif
