#include "sim/stage.h"

#include <string.h>

static const hb_rule rules[] = {
    [RULE_HIT] = {.a = "hit", .b = "hurt", .wants_point = true},
    [RULE_GRAZE] = {.a = "hit",
                    .b = "graze",
                    .once = true,
                    .no_stay = true,
                    .wants_point = true,
                    .yields_to = HB_RULE(RULE_HIT)},
    [RULE_DAMAGE] = {.a = "shot", .b = "target", .stops = true, .wants_point = true},
    [RULE_ARMOUR] = {.a = "shot", .b = "armour", .stops = true, .wants_point = true},
    [RULE_SHOT_ROCK] = {.a = "shot", .b = "solid", .stops = true, .wants_point = true},
    [RULE_HIT_ROCK] = {.a = "hit", .b = "solid", .no_stay = true},
    [RULE_PRIZE] = {.a = "prize", .b = "graze"},
};

static void add_swarm(stage *run, int kind)
{
    const hb_bullet_type type = {.kind = kind_name(run->tables, kind)};
    hb_world_add_swarm(run->world, &(hb_world_swarm_options){.types = &type, .type_count = 1}, NULL,
                       run->error);
}

void stage_begin(stage *run, mode chosen, uint32_t seed)
{
    hb_world_destroy(run->world);
    memset(&run->now, 0, sizeof run->now);
    run->now.random = scramble(seed);
    if (hb_world_create(run->tables->modes[chosen], rules, COUNT_OF(rules),
                        &(hb_world_options){.map = run->map}, &run->world, run->error))
        return;
    add_enemy_swarm(run->world, run->tables, run->error);
    add_swarm(run, HBT_KIND_SHOT);
    add_swarm(run, HBT_KIND_GEM);
    ship_begin(run);
}

void stage_show_pools(stage *run)
{
    pool_show(&run->now.bullets, run->world, SWARM_BULLETS, false, run->error);
    pool_show(&run->now.shots, run->world, SWARM_SHOTS, true, run->error);
    pool_show(&run->now.gems, run->world, SWARM_GEMS, false, run->error);
}

void stage_step(stage *run, buttons held)
{
    stage_state *now = &run->now;
    run->sounds = 0;
    if (now->death.freeze) {
        if (--now->death.freeze)
            return;
        ship_explode(run);
    }
    now->tick++;
    now->ending += now->outcome != OUTCOME_OPEN;
    pool_advance(&now->bullets, (float)now->tick);
    pool_advance(&now->shots, (float)now->tick);
    pool_advance(&now->gems, (float)now->tick);
    ship_step(run, held);
    waves_step(run);
    enemies_step(run);

    stage_show_pools(run);
    hb_events events;
    hb_world_step(run->world, &events, run->error);
    contacts_handle(run, events);
}

bool stage_is_over(const stage *run)
{
    return run->now.ending >= (run->now.outcome == OUTCOME_LOST ? 70 : 260);
}

static uint64_t hash_pool(uint64_t hash, const pool *bullets)
{
    for (size_t i = 0; i < bullets->count; i++) {
        uint32_t x, y;
        memcpy(&x, &bullets->x[i], sizeof x);
        memcpy(&y, &bullets->y[i], sizeof y);
        hash = hash_number(hash, (uint64_t)x << 32 | y);
    }
    return hash;
}

uint64_t stage_hash(const stage *run)
{
    const stage_state *now = &run->now;
    uint64_t hash = hash_number(hb_world_hash(run->world), now->random);
    const int numbers[] = {now->tick,         now->ship.lives,   now->tally.score, now->tally.kills,
                           now->tally.grazes, now->tally.deaths, now->death.freeze};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        hash = hash_number(hash, (uint32_t)numbers[i]);
    for (int i = 0; i < MOST_ENEMIES; i++)
        hash = hash_number(hash, (uint32_t)now->enemies[i].health);
    return hash_pool(hash_pool(hash_pool(hash, &now->bullets), &now->shots), &now->gems);
}

float stage_random(stage *run, float low, float high)
{
    run->now.random += 0x9e3779b9U;
    return low + (high - low) * (float)(scramble(run->now.random) >> 16) / 65536;
}

hb_actor stage_add_actor(stage *run, sprite look, int user, bool sweep)
{
    const hb_actor_options options = {.kind = kind_name(run->tables, look.kind),
                                      .frame = look.frame,
                                      .at = to_level(run, look.at),
                                      .pose = look.pose,
                                      .user = (uint64_t)user,
                                      .sweep = sweep};
    hb_actor actor;
    hb_actor_create(run->world, &options, &actor, run->error);
    return actor;
}

void stage_place_actor(stage *run, hb_actor actor, sprite look)
{
    hb_actor_set_position(run->world, actor, to_level(run, look.at), run->error);
    hb_actor_set_frame(run->world, actor, look.frame, run->error);
    hb_actor_set_pose(run->world, actor, look.pose, run->error);
}

void stage_remove_actor(stage *run, hb_actor *actor)
{
    if (*actor)
        hb_actor_remove(run->world, *actor, run->error);
    *actor = 0;
}

void stage_add_effect(stage *run, effect_type type, hb_vec2 in_level)
{
    stage_state *now = &run->now;
    now->effects[now->next_effect] = (effect){type, now->tick, in_level};
    now->next_effect = (now->next_effect + 1) % MOST_EFFECTS;
}
