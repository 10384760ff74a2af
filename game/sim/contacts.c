// What the world's events mean to the game.
#include "sim/stage.h"

enum { GRAZE_SCORE = 50, GEM_SCORE = 100, MISSILE_DAMAGE = 4 };

// The bullet, beam or enemy that is an event's side a.
static sprite attacker_of(const stage *run, const hb_event *event)
{
    const pool *bullets = &run->now.bullets;
    const uint32_t i = event->a.bullet;
    if (i != HB_NO_BULLET)
        return bullet_sprite(bullets->type[i], (hb_vec2){bullets->x[i], bullets->y[i]});
    const enemy *owner = &run->now.enemies[event->a.user & USER_INDEX];
    sprite look = event->a.user >= USER_BEAM ? owner->beam_look : owner->look;
    look.at = to_level(run, look.at);
    return look;
}

// The death is a phantom unless the pictures of some attacker and the ship touch.
static void kill_ship(stage *run, const hb_event *event)
{
    death *end = &run->now.death;
    sprite victim = run->now.ship.look;
    victim.at = to_level(run, victim.at);
    const bool phantom = !pixels_touch(run->tables, attacker_of(run, event), victim, run->error);
    if (!end->freeze || (end->phantom && !phantom)) {
        run->now.tally.deaths += !end->freeze;
        *end = (death){.freeze = FREEZE_TICKS, .phantom = phantom, .point = event->point};
    }
    stage_play(run, SOUND_DEATH);
}

// Returns the damage that it does.
static int spend_shot(stage *run, const hb_side *shot)
{
    if (shot->bullet != HB_NO_BULLET) {
        run->now.shots.spent[shot->bullet] = true;
        return 1;
    }
    run->now.missiles[shot->user & USER_INDEX].spent = true;
    return MISSILE_DAMAGE;
}

static void handle(stage *run, const hb_event *event)
{
    stage_state *now = &run->now;
    switch (event->rule) {
    case RULE_HIT:
        kill_ship(run, event);
        break;
    case RULE_GRAZE:
        if (now->ship.shield)
            break;
        now->tally.grazes++;
        now->tally.score += GRAZE_SCORE;
        stage_add_effect(run, EFFECT_GRAZE, event->point);
        stage_play(run, SOUND_GRAZE);
        break;
    case RULE_DAMAGE:
        stage_add_effect(run, EFFECT_SPARK, event->point);
        enemy_damage(run, &now->enemies[event->b.user & USER_INDEX], spend_shot(run, &event->a));
        break;
    case RULE_ARMOUR:
    case RULE_SHOT_ROCK:
        stage_add_effect(run, EFFECT_CLINK, event->point);
        spend_shot(run, &event->a);
        break;
    case RULE_HIT_ROCK:
        if (event->a.bullet != HB_NO_BULLET)
            now->bullets.spent[event->a.bullet] = true;
        break;
    default:
        now->gems.spent[event->a.bullet] = true;
        now->tally.score += GEM_SCORE;
        stage_play(run, SOUND_GEM);
        break;
    }
}

// Things are only marked here, and removed in the next tick, so the events' indices stay good.
void contacts_handle(stage *run, hb_events events)
{
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].type != HB_END)
            handle(run, &events.items[i]);
}
