// The player's ship, its weapons, and the gems that it draws in.
#include "sim/stage.h"

enum { LIVES = 3, SHIELD_TICKS = 150, SHOT_PERIOD = 5, MISSILE_PERIOD = 40 };
enum { FRAME_LEVEL, FRAME_CLIMBING, FRAME_DIVING };

static const hb_vec2 start = {80, 135};

void ship_begin(stage *run)
{
    ship *player = &run->now.ship;
    *player = (ship){.look = {.kind = HBT_KIND_SHIP, .at = start}, .lives = LIVES};
    player->actor = stage_add_actor(run, player->look, USER_SHIP, false);
}

void ship_explode(stage *run)
{
    stage_state *now = &run->now;
    stage_add_effect(run, EFFECT_BIG_BLAST, to_level(run, now->ship.look.at));
    stage_play(run, SOUND_BOOM);
    now->bullets.count = 0;
    if (--now->ship.lives == 0) {
        stage_remove_actor(run, &now->ship.actor);
        if (now->outcome == OUTCOME_OPEN)
            now->outcome = OUTCOME_LOST;
        return;
    }
    now->ship.shield = SHIELD_TICKS;
    now->ship.look.at = start;
    hb_actor_teleport(run->world, now->ship.actor, to_level(run, start), run->error);
}

float ship_speed(buttons held)
{
    return held & BUTTON_FOCUS ? 1.1F : 2.6F;
}

hb_vec2 ship_keep_on_screen(hb_vec2 at)
{
    return (hb_vec2){clamp(at.x, 16, SCREEN_WIDTH - 16), clamp(at.y, 20, SCREEN_HEIGHT - 20)};
}

// Rock does no harm: the ship slides along it, and scores for the sparks.
static void fly(stage *run, buttons held)
{
    ship *player = &run->now.ship;
    const hb_vec2 way = steering(held), was = player->look.at;
    const hb_vec2 wanted = ship_keep_on_screen(vec_add(was, vec_scale(way, ship_speed(held))));
    const hb_vec2 motion = {wanted.x - was.x + 1, wanted.y - was.y};
    hb_moved moved;
    if (hb_actor_move(run->world, player->actor, "keel", motion, NULL,
                      &(hb_move_options){.top_down = true}, &moved, run->error))
        return;
    player->look.at = to_screen(run, moved.at);
    player->look.frame = way.y < 0 ? FRAME_CLIMBING : way.y > 0 ? FRAME_DIVING : FRAME_LEVEL;
    hb_actor_set_frame(run->world, player->actor, player->look.frame, run->error);
    if (moved.on_wall && run->now.tick % 3 == 0) {
        stage_add_effect(run, EFFECT_SPARK, vec_sub(moved.at, vec_scale(moved.wall_normal, 8)));
        stage_play(run, SOUND_SCRAPE);
        run->now.tally.score += 10;
    }
}

static void launch_missile(stage *run, float angle)
{
    for (int i = 0; i < MOST_MISSILES; i++) {
        missile *rocket = &run->now.missiles[i];
        if (rocket->actor)
            continue;
        *rocket = (missile){
            .look = {HBT_KIND_MISSILE, .at = run->now.ship.look.at, .pose = {.angle = angle}}};
        rocket->actor = stage_add_actor(run, rocket->look, USER_MISSILE + i, true);
        return;
    }
}

// A shot's hitbox is 6 px long and it moves 14 px a tick, so it relies on being swept.
static void fire(stage *run)
{
    const ship *player = &run->now.ship;
    if (run->now.tick % SHOT_PERIOD == 0) {
        for (int gun = -1; gun <= 1; gun++) {
            const hb_vec2 muzzle = {gun ? 0 : 10, (float)gun * (player->focused ? 4.0F : 7.0F)};
            pool_add(&run->now.shots, 0, to_level(run, vec_add(player->look.at, muzzle)),
                     (hb_vec2){14, player->focused ? 0 : (float)gun});
        }
        stage_play(run, SOUND_SHOT);
    }
    if (run->now.tick % MISSILE_PERIOD == 0) {
        launch_missile(run, -40);
        launch_missile(run, 40);
    }
}

static void guide_missile(stage *run, missile *rocket)
{
    sprite *look = &rocket->look;
    if (rocket->spent || look->at.x != clamp(look->at.x, -20, SCREEN_WIDTH + 10) ||
        look->at.y != clamp(look->at.y, -20, SCREEN_HEIGHT + 20)) {
        stage_remove_actor(run, &rocket->actor);
        return;
    }
    const enemy *target = nearest_target(run, look->at);
    const float wanted = target ? angle_of(vec_sub(target->look.at, look->at)) : 0;
    // Whole degrees, so that the world meets the same poses again.
    look->pose.angle += (float)(int)clamp(wrap_angle(wanted - look->pose.angle), -4, 4);
    look->at = vec_add(look->at, polar(look->pose.angle, 5));
    stage_place_actor(run, rocket->actor, *look);
}

static void attract_gems(stage *run)
{
    pool *gems = &run->now.gems;
    const hb_vec2 magnet = to_level(run, run->now.ship.look.at);
    const float reach = run->now.outcome == OUTCOME_WON ? 2 * SCREEN_WIDTH : 70;
    for (size_t i = 0; i < gems->count; i++) {
        const hb_vec2 way = vec_sub(magnet, (hb_vec2){gems->x[i], gems->y[i]});
        const hb_vec2 pull =
            vec_dot(way, way) < reach * reach ? polar(angle_of(way), 7) : (hb_vec2){-0.6F, 0};
        gems->vx[i] += (pull.x - gems->vx[i]) / 10;
        gems->vy[i] += (pull.y - gems->vy[i]) / 10;
    }
}

void ship_step(stage *run, buttons held)
{
    ship *player = &run->now.ship;
    for (int i = 0; i < MOST_MISSILES; i++)
        if (run->now.missiles[i].actor)
            guide_missile(run, &run->now.missiles[i]);
    if (!player->actor)
        return;
    player->focused = held & BUTTON_FOCUS;
    player->shield -= player->shield > 0;
    const bool exposed = !player->shield && run->now.outcome == OUTCOME_OPEN;
    hb_actor_enable(run->world, player->actor, "hurt", exposed, run->error);
    fly(run, held);
    if (held & BUTTON_FIRE)
        fire(run);
    attract_gems(run);
}
