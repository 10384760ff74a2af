// The boss is six actors that move as one. Its core opens when the four weapons are gone.
#include "sim/stage.h"

enum {
    ENTRY_TICKS = 160,
    ESCAPE_TICKS = 150 * TICKS_PER_SECOND,
    WRECK_TICKS = 130,
    LIFE_BONUS = 10000
};

static const struct {
    int kind;
    hb_vec2 offset;
} parts[] = {
    {HBT_KIND_HULL, {0, 0}},   {HBT_KIND_CORE, {-22, 0}},  {HBT_KIND_POD, {-50, -38}},
    {HBT_KIND_POD, {-50, 38}}, {HBT_KIND_LANCE, {2, -56}}, {HBT_KIND_LANCE, {2, 56}},
};

void boss_add(stage *run)
{
    for (int i = 0; i < COUNT_OF(parts); i++)
        enemy_add(run, parts[i].kind, PATH_BOSS, parts[i].offset);
}

static int health_left(const stage *run)
{
    int health = 0;
    for (const enemy *each = run->now.enemies; each < run->now.enemies + MOST_ENEMIES; each++)
        if (each->actor && each->route == PATH_BOSS)
            health += each->health;
    return health;
}

float boss_health(const stage *run)
{
    int full = 0;
    for (int i = 0; i < COUNT_OF(parts); i++)
        full += full_health(parts[i].kind);
    return (float)health_left(run) / (float)full;
}

static void break_up(stage *run, enemy *hull)
{
    const bool last = run->now.ending == WRECK_TICKS;
    for (int i = 0; i < (last ? 8 : run->now.ending % 9 == 0); i++) {
        const float angle = stage_random(run, 0, 360);
        const hb_vec2 at = vec_add(hull->look.at, polar(angle, stage_random(run, 10, 55)));
        stage_add_effect(run, last ? EFFECT_BIG_BLAST : EFFECT_BLAST, to_level(run, at));
        stage_play(run, last ? SOUND_BOOM : SOUND_POP);
        hull->flash = 3;
    }
    hull->gone = last;
}

void boss_move(stage *run, enemy *part)
{
    const float age = (float)part->age;
    const float away =
        clamp(1 - age / ENTRY_TICKS, 0, 1) + clamp((age - ESCAPE_TICKS) / ENTRY_TICKS, 0, 2);
    const hb_vec2 middle = {395 + 12 * sine(age * 0.9F) + 190 * away * away,
                            135 + 34 * sine(age * 0.55F)};
    // On whole pixels, so that the parts never shift against each other.
    part->look.at = vec_add(part->home, (hb_vec2){(float)(int)middle.x, (float)(int)middle.y});

    if (part->look.kind == HBT_KIND_CORE) {
        const int weapons = health_left(run) - part->health;
        part->look.frame = !weapons                              ? CORE_OPEN
                           : weapons < full_health(HBT_KIND_POD) ? CORE_WAKING
                                                                 : CORE_SHUT;
    }
    if (part->look.kind == HBT_KIND_HULL && run->now.outcome == OUTCOME_WON)
        break_up(run, part);
    if (part->age > ESCAPE_TICKS && run->now.outcome == OUTCOME_OPEN)
        run->now.outcome = OUTCOME_ESCAPED;
}

// Every bullet in the air turns into a gem.
void boss_lose_part(stage *run, const enemy *part)
{
    stage_state *now = &run->now;
    for (size_t i = 0; i < now->bullets.count; i++) {
        now->bullets.spent[i] = true;
        pool_add(&now->gems, 0, (hb_vec2){now->bullets.x[i], now->bullets.y[i]}, (hb_vec2){1, 0});
    }
    if (part->look.kind == HBT_KIND_CORE && now->outcome == OUTCOME_OPEN) {
        now->outcome = OUTCOME_WON;
        now->tally.score += now->ship.lives * LIFE_BONUS;
    }
}
