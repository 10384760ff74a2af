// The level's script.
#include "sim/stage.h"

enum { SQUAD_GAP = 16, TURRET_PERIOD = 72, TURRET_HALF_WIDTH = 11, TURRET_HALF_HEIGHT = 8 };

static const struct squad {
    int wave, tick, kind;
    path route;
    float y;
    int count;
} squads[] = {
    {0, 90, HBT_KIND_DRONE, PATH_WEAVE, 90, 6},   {0, 230, HBT_KIND_DRONE, PATH_WEAVE, 175, 6},
    {0, 380, HBT_KIND_DRONE, PATH_SWOOP, 60, 7},  {0, 480, HBT_KIND_DRONE, PATH_SWOOP, 200, 7},
    {0, 620, HBT_KIND_MANTA, PATH_HOVER, 130, 1}, {0, 760, HBT_KIND_DRONE, PATH_WEAVE, 70, 6},
    {0, 860, HBT_KIND_MANTA, PATH_HOVER, 80, 1},  {0, 960, HBT_KIND_DRONE, PATH_SWOOP, 190, 8},

    {1, 100, HBT_KIND_CLAM, PATH_HOVER, 130, 1},  {1, 260, HBT_KIND_DRONE, PATH_SWOOP, 85, 6},
    {1, 400, HBT_KIND_CLAM, PATH_HOVER, 100, 1},  {1, 480, HBT_KIND_CLAM, PATH_HOVER, 170, 1},
    {1, 680, HBT_KIND_DRONE, PATH_WEAVE, 135, 8}, {1, 800, HBT_KIND_MANTA, PATH_HOVER, 135, 1},
    {1, 960, HBT_KIND_DRONE, PATH_SWOOP, 185, 7},

    {2, 90, HBT_KIND_LANCE, PATH_HOVER, 110, 1},  {2, 180, HBT_KIND_DRONE, PATH_SWOOP, 190, 8},
    {2, 330, HBT_KIND_MANTA, PATH_HOVER, 80, 1},  {2, 380, HBT_KIND_MANTA, PATH_HOVER, 180, 1},
    {2, 600, HBT_KIND_DRONE, PATH_WEAVE, 130, 8}, {2, 700, HBT_KIND_CLAM, PATH_HOVER, 70, 1},
    {2, 720, HBT_KIND_LANCE, PATH_HOVER, 135, 1}, {2, 740, HBT_KIND_CLAM, PATH_HOVER, 195, 1},
    {2, 930, HBT_KIND_DRONE, PATH_SWOOP, 55, 8},  {2, 938, HBT_KIND_DRONE, PATH_SWOOP, 215, 8},
};

static void add_member(stage *run, const struct squad *squad)
{
    hb_vec2 home = {SCREEN_WIDTH + 14, squad->y};
    if (squad->route == PATH_HOVER)
        home.x = stage_random(run, 350, 420);
    home.y += stage_random(run, -3, 3);
    enemy_add(run, squad->kind, squad->route, home);
}

// Two rays find the floor or the ceiling. A turret stands there if they find it level.
static void add_turret(stage *run, bool hanging)
{
    const float x = SCREEN_WIDTH + 16, reach = hanging ? 20 : SCREEN_HEIGHT - 20;
    hb_map_hit feet[2];
    for (int i = 0; i < 2; i++) {
        const float foot = x + (i ? TURRET_HALF_WIDTH : -TURRET_HALF_WIDTH);
        if (!hb_map_ray(run->map, to_level(run, (hb_vec2){foot, SCREEN_HEIGHT / 2.0F}),
                        to_level(run, (hb_vec2){foot, reach}), 0, &feet[i]))
            return;
    }
    const int ground = round_down(feet[0].impact.point.y + 0.5F);
    if (ground != round_down(feet[1].impact.point.y + 0.5F))
        return;
    const int y = ground + (hanging ? TURRET_HALF_HEIGHT : -TURRET_HALF_HEIGHT);
    enemy *turret = enemy_add(run, HBT_KIND_TURRET, PATH_GROUND, (hb_vec2){x, (float)y});
    if (turret)
        turret->look.pose.flip_y = hanging;
}

void waves_step(stage *run)
{
    const int tick = run->now.tick;
    for (const struct squad *squad = squads; squad < squads + COUNT_OF(squads); squad++) {
        const int since = tick - squad->wave * WAVE_TICKS - squad->tick;
        if (since >= 0 && since % SQUAD_GAP == 0 && since / SQUAD_GAP < squad->count)
            add_member(run, squad);
    }
    if (tick > WAVE_TICKS && tick % TURRET_PERIOD == 0)
        add_turret(run, tick / TURRET_PERIOD % 2);
    if (tick >= WAVE_COUNT * WAVE_TICKS && tick < BOSS_TICK && tick % 50 == 0)
        stage_play(run, SOUND_ALARM);
    if (tick == BOSS_TICK && run->now.outcome == OUTCOME_OPEN) {
        run->now.ship.lives++;
        boss_add(run);
    }
}
