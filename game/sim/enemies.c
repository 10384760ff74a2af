// How enemies arrive, move, take damage and leave.
#include "sim/stage.h"

enum { HOVER_TICKS = 520 };

static const struct {
    int health, score, gems;
} breeds[HBT_KINDS] = {
    [HBT_KIND_DRONE] = {3, 100, 1},     [HBT_KIND_TURRET] = {10, 300, 2},
    [HBT_KIND_CLAM] = {45, 800, 5},     [HBT_KIND_MANTA] = {130, 1500, 8},
    [HBT_KIND_LANCE] = {130, 2000, 8},  [HBT_KIND_POD] = {190, 3000, 10},
    [HBT_KIND_CORE] = {850, 20000, 40}, [HBT_KIND_HULL] = {0, 0, 0},
};

int full_health(int kind)
{
    return breeds[kind].health;
}

enemy *enemy_add(stage *run, int kind, path route, hb_vec2 home)
{
    for (int i = 0; i < MOST_ENEMIES; i++) {
        enemy *added = &run->now.enemies[i];
        if (added->actor)
            continue;
        *added = (enemy){.look = {.kind = kind, .at = {2 * SCREEN_WIDTH, 0}},
                         .route = route,
                         .home = home,
                         .health = full_health(kind)};
        added->actor = stage_add_actor(run, added->look, USER_ENEMY + i, false);
        return added;
    }
    return NULL;
}

void enemy_damage(stage *run, enemy *victim, int damage)
{
    if (victim->gone)
        return;
    victim->flash = 2;
    victim->health -= damage;
    run->now.tally.score += 10;
    if (victim->health > 0)
        return;

    const int kind = victim->look.kind;
    const bool large = breeds[kind].gems >= 5;
    const hb_vec2 at = to_level(run, victim->look.at);
    victim->health = 0;
    victim->gone = true;
    run->now.tally.kills++;
    run->now.tally.score += breeds[kind].score;
    stage_add_effect(run, large ? EFFECT_BIG_BLAST : EFFECT_BLAST, at);
    stage_play(run, large ? SOUND_BOOM : SOUND_POP);
    for (int i = 0; i < breeds[kind].gems; i++) {
        const float angle = stage_random(run, 0, 360);
        pool_add(&run->now.gems, 0, at, polar(angle, stage_random(run, 1, 4)));
    }
    if (victim->route == PATH_BOSS)
        boss_lose_part(run, victim);
}

// Eases in to its home, sways there, and backs out again.
static hb_vec2 hover(const enemy *flier)
{
    const float age = (float)flier->age;
    const float away = clamp(1 - age / 80, 0, 1) + clamp((age - HOVER_TICKS) / 120, 0, 2);
    return (hb_vec2){flier->home.x + away * away * (SCREEN_WIDTH + 40 - flier->home.x),
                     flier->home.y + 14 * sine(age * 1.2F)};
}

static void move(stage *run, enemy *mover)
{
    const float age = (float)mover->age, middle = SCREEN_HEIGHT / 2.0F;
    const hb_vec2 home = mover->home;
    sprite *look = &mover->look;
    look->frame = animation_frame(run->tables, look->kind, mover->age);
    switch (mover->route) {
    case PATH_WEAVE:
        look->at = (hb_vec2){home.x - 1.8F * age, home.y + 22 * sine(age * 3)};
        break;
    case PATH_SWOOP:
        look->at =
            (hb_vec2){home.x - 2.2F * age, middle + (home.y - middle) * sine(90 + age * 1.1F)};
        break;
    case PATH_HOVER:
        look->at = hover(mover);
        mover->gone |= mover->age > HOVER_TICKS + 120;
        break;
    case PATH_GROUND:
        look->at = (hb_vec2){home.x - age, home.y};
        break;
    case PATH_BOSS:
        boss_move(run, mover);
        break;
    }
    mover->gone |= look->at.x < -30;
}

// An enemy that has gone keeps its actor until the next tick, so that a frozen death can show it.
void enemies_step(stage *run)
{
    for (enemy *each = run->now.enemies; each < run->now.enemies + MOST_ENEMIES; each++) {
        if (each->gone) {
            stage_remove_actor(run, &each->actor);
            stage_remove_actor(run, &each->beam);
        }
        if (!each->actor)
            continue;
        move(run, each);
        stage_place_actor(run, each->actor, each->look);
        enemy_attack(run, each);
        each->age++;
        each->flash -= each->flash > 0;
    }
}

const enemy *nearest_target(const stage *run, hb_vec2 from)
{
    const enemy *nearest = NULL;
    float least = 0;
    for (const enemy *each = run->now.enemies; each < run->now.enemies + MOST_ENEMIES; each++) {
        const hb_vec2 way = vec_sub(each->look.at, from);
        if (!each->actor || !each->health || way.x < 0 || each->look.at.x > SCREEN_WIDTH ||
            (each->look.kind == HBT_KIND_CORE && each->look.frame != CORE_OPEN))
            continue;
        if (!nearest || vec_dot(way, way) < least) {
            nearest = each;
            least = vec_dot(way, way);
        }
    }
    return nearest;
}
