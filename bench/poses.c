// `poses`: the price of a box. A world of real sprites, upright or turning, against the same world
// with their tight, upright boxes.
#include "cast.h"

#include <hitbox/world.h>

#include <math.h>
#include <stdlib.h>

enum { ACTORS = 1000, HALF_SIDE = 1011, PLACES = 33, STEPS = 2 * PLACES - 2 }; // 64 px square each.

typedef struct paths {
    float x[PLACES][ACTORS], y[PLACES][ACTORS]; // Walked out and back.
    float angle[ACTORS], spin[ACTORS];
} paths;

typedef struct posed_world {
    const paths *paths;
    hb_table *table;
    hb_world *world;
    hb_actor actors[ACTORS];
    bool turns;
    int tick; // It runs on from one race to the next, so that no angle comes twice.
} posed_world;

static void plan_paths(paths *all)
{
    rng random = {3};
    for (int i = 0; i < ACTORS; i++) {
        hb_vec2 at = bench_point_on_grid(&random, -HALF_SIDE, HALF_SIDE);
        hb_vec2 speed = bench_point_on_grid(&random, -4, 4);
        for (int place = 0; place < PLACES; place++) {
            all->x[place][i] = at.x;
            all->y[place][i] = at.y;
            speed.x = fabsf(at.x + speed.x) > HALF_SIDE ? -speed.x : speed.x;
            speed.y = fabsf(at.y + speed.y) > HALF_SIDE ? -speed.y : speed.y;
            at = (hb_vec2){at.x + speed.x, at.y + speed.y};
        }
        all->angle[i] = rng_float(&random, 0, 360);
        all->spin[i] = rng_float(&random, -3, 3);
    }
}

static uint64_t run_world(void *context)
{
    posed_world *it = context;
    const paths *all = it->paths;
    uint64_t digest = 0;
    hb_error error;
    for (int step = 0; step < STEPS; step++, it->tick++) {
        const int place = step < PLACES ? step : STEPS - step;
        hb_actor_set_positions(it->world, it->actors, all->x[place], all->y[place], 0, ACTORS,
                               NULL);
        for (int i = 0; it->turns && i < ACTORS; i++) {
            const hb_pose pose = {.angle = all->angle[i] + all->spin[i] * (float)it->tick};
            bench_check(hb_actor_set_pose(it->world, it->actors[i], pose, &error), &error);
        }
        hb_events events;
        bench_check(hb_world_step(it->world, &events, &error), &error);
        for (const hb_event *event = events.items; event < events.items + events.count; event++)
            digest += (event->type != HB_END) * bench_pair_digest(event->a.user, event->b.user);
    }
    return digest;
}

static void make_world(posed_world *it, const bench_options *options, cast_type type, int frames)
{
    hb_error error;
    it->table = cast_make_table(options, type, frames);
    bench_check(hb_world_create(it->table, &(hb_rule){.a = "body", .b = "body"}, 1, NULL,
                                &it->world, &error),
                &error);
    rng random = {4};
    for (int i = 0; i < ACTORS; i++) {
        const hb_actor_options actor = {
            .kind = "sprite", .frame = rng_int(&random, 0, frames - 1), .user = (uint64_t)i};
        bench_check(hb_actor_create(it->world, &actor, &it->actors[i], &error), &error);
    }
}

void bench_poses(const bench_options *options, bench_report *report)
{
    static const struct {
        bench_row row;
        cast_type type;
        int frames;
        bool turns;
    } races[] = {
        {{"masks_of_100_frames", 0.7, 0.9, ACTORS * STEPS}, CAST_MASKS, 100, false},
        {{"masks_of_2000_frames", 0.7, 0.9, ACTORS * STEPS}, CAST_MASKS, 2000, false},
        {{"turning_masks", 0.15, 0.33, ACTORS * STEPS}, CAST_MASKS, 500, true},
        {{"turning_boxes", .items = ACTORS * STEPS}, CAST_TIGHT_BOXES, 500, true},
    };
    paths *all = bench_allocate(1, sizeof *all);
    plan_paths(all);
    for (size_t i = 0; i < sizeof races / sizeof *races; i++) {
        posed_world worlds[] = {{all, .turns = races[i].turns}, {all, .turns = false}};
        make_world(&worlds[0], options, races[i].type, races[i].frames);
        make_world(&worlds[1], options, CAST_TIGHT_BOXES, races[i].frames);
        bench_side sides[] = {{.run = run_world, .context = &worlds[0]},
                              {.run = run_world, .context = &worlds[1]}};
        bench_race_fastest(options, report, &races[i].row, sides, 2);
        for (int side = 0; side < 2; side++) {
            hb_world_destroy(worlds[side].world);
            hb_table_destroy(worlds[side].table);
        }
    }
    free(all);
}
