// What each kind of enemy fires.
#include "sim/stage.h"

enum { LEFT = 180, MUZZLE = 13 };

// `count` bullets, `gap` degrees apart and centred on `angle`. They start a little way out, so as
// not to hide what fired them.
static void fan(stage *run, hb_vec2 from, int kind, float angle, float speed, int count, float gap)
{
    for (int i = 0; i < count; i++) {
        const float way = angle + gap * ((float)i - (float)(count - 1) / 2);
        const hb_vec2 with_scroll = vec_add(polar(way, speed), (hb_vec2){1, 0});
        pool_add(&run->now.bullets, bullet_type(kind, way),
                 to_level(run, vec_add(from, polar(way, MUZZLE))), with_scroll);
    }
}

static void ring(stage *run, hb_vec2 from, int kind, float angle, float speed, int count)
{
    fan(run, from, kind, angle, speed, count, 360 / (float)count);
}

// A ring whose speeds rise and fall, so that it opens into petals.
static void flower(stage *run, hb_vec2 from, int kind, float angle, int petals, int count)
{
    for (int i = 0; i < count; i++) {
        const float turn = 360 * (float)i / (float)count;
        const float speed = 0.9F + 0.55F * absolute(sine(turn * (float)petals / 2));
        fan(run, from, kind, angle + turn, speed, 1, 0);
    }
}

static float aim(const stage *run, hb_vec2 from)
{
    return angle_of(vec_sub(run->now.ship.look.at, from));
}

// Whether `age` is one of `count` beats, `gap` ticks apart, that start every `period` ticks.
static bool burst(int age, int period, int count, int gap)
{
    return age % period < count * gap && age % period % gap == 0;
}

static void attack_as_manta(stage *run, const enemy *manta)
{
    const hb_vec2 eye = vec_add(manta->look.at, (hb_vec2){-9, 0});
    if (manta->age % 100 == 70)
        flower(run, eye, HBT_KIND_PELLET, stage_random(run, 0, 360), 5, 45);
    if (burst(manta->age + 80, 100, 2, 12))
        fan(run, eye, HBT_KIND_ORB, aim(run, eye), 1.7F, 3, 22);
}

// The beam is harmless while it shows where it will strike. Then it turns slowly inward.
static void attack_as_lance(stage *run, enemy *lance)
{
    sprite *look = &lance->beam_look;
    look->at = vec_add(lance->look.at, (hb_vec2){-12, 0});
    if (!lance->beam && lance->age % 300 == (lance->home.y < 0 ? 250 : 100)) {
        look->kind = HBT_KIND_LASER;
        look->pose.angle = LEFT + (float)(int)clamp(wrap_angle(aim(run, look->at) - LEFT), -30, 30);
        lance->beam_age = 0;
        lance->beam =
            stage_add_actor(run, *look, USER_BEAM + (int)(lance - run->now.enemies), false);
    }
    if (!lance->beam)
        return;
    if (++lance->beam_age == BEAM_WARNING_TICKS)
        stage_play(run, SOUND_LASER);
    const bool burning = lance->beam_age >= BEAM_WARNING_TICKS;
    if (burning)
        look->pose.angle += look->at.y < SCREEN_HEIGHT / 2.0F ? -0.0625F : 0.0625F;
    stage_place_actor(run, lance->beam, *look);
    hb_actor_enable(run->world, lance->beam, NULL, burning, run->error);
    if (lance->beam_age == BEAM_TICKS)
        stage_remove_actor(run, &lance->beam);
}

static void attack_as_pod(stage *run, const enemy *pod)
{
    const hb_vec2 muzzle = vec_add(pod->look.at, (hb_vec2){-8, 0});
    const int age = pod->age + (pod->home.y < 0 ? 0 : 90);
    if (burst(age, 180, 7, 9))
        fan(run, muzzle, HBT_KIND_PELLET, LEFT + 24 * sine((float)age * 2.3F), 1.5F, 6, 19);
    if (burst(age + 70, 180, 3, 6))
        fan(run, muzzle, HBT_KIND_NEEDLE, aim(run, muzzle), 2.6F, 1, 0);
}

// Once it is open, the core has a pattern for each third of its health.
static void attack_as_core(stage *run, const enemy *core)
{
    const hb_vec2 at = core->look.at;
    const int age = core->age, third = full_health(HBT_KIND_CORE) / 3;
    const float spin = (float)age;
    if (core->look.frame != CORE_OPEN) {
        if (age % 130 == 0)
            ring(run, at, HBT_KIND_ORB, spin, 1, 22);
    } else if (core->health > 2 * third) {
        if (age % 9 == 0) {
            ring(run, at, HBT_KIND_PELLET, spin * 0.9F, 1.35F, 7);
            ring(run, at, HBT_KIND_NEEDLE, spin * -0.7F, 1.7F, 6);
        }
    } else if (core->health > third) {
        if (age % 48 == 0)
            flower(run, at, HBT_KIND_PELLET, spin * 0.625F, 6, 78);
        if (burst(age, 120, 3, 8))
            fan(run, at, HBT_KIND_ORB, aim(run, at), 2.1F, 3, 26);
    } else {
        if (age % 6 == 0)
            ring(run, at, HBT_KIND_NEEDLE, 55 * sine(spin * 0.8F), 1.9F, 11);
        if (age % 55 == 0)
            ring(run, at, HBT_KIND_ORB, spin, 1.05F, 26);
    }
}

void enemy_attack(stage *run, enemy *attacker)
{
    const hb_vec2 at = attacker->look.at;
    const int age = attacker->age;
    if (attacker->look.kind == HBT_KIND_LANCE)
        attack_as_lance(run, attacker);
    // Nothing fires from off the screen, or from behind the ship.
    if (at.x > SCREEN_WIDTH - 8 ||
        (attacker->route != PATH_BOSS && at.x < run->now.ship.look.at.x + 50))
        return;
    switch (attacker->look.kind) {
    case HBT_KIND_DRONE:
        if (age % 90 == 25)
            fan(run, at, HBT_KIND_PELLET, aim(run, at), stage_random(run, 1.5F, 1.9F),
                run->now.tick < WAVE_TICKS / 3 ? 1 : 3, 14);
        break;
    case HBT_KIND_TURRET:
        if (burst(age + 60, 110, 4, 7))
            fan(run, at, HBT_KIND_NEEDLE, aim(run, at), 2.2F, 1, 0);
        break;
    case HBT_KIND_CLAM:
        if (attacker->look.frame == HBT_FRAMES_CLAM - 1 && age % 9 == 0)
            ring(run, at, HBT_KIND_PELLET, (float)age * (attacker->home.y < 135 ? 1.1F : -1.1F),
                 1.25F, 8);
        break;
    case HBT_KIND_MANTA:
        attack_as_manta(run, attacker);
        break;
    case HBT_KIND_POD:
        attack_as_pod(run, attacker);
        break;
    case HBT_KIND_CORE:
        attack_as_core(run, attacker);
        break;
    default:
        break;
    }
}
