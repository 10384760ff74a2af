// Cliffs in a world's steps and questions.
#include "cliff.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 1920, HEIGHT = 1080 };

static const hb_rule bodies_meet = {.a = "body", .b = "body"},
                     hits_hurt = {.a = "hit", .b = "hurt"};

static hb_vec2 place_on_screen(rng *random)
{
    const float x = rng_float(random, 0, WIDTH);
    return (hb_vec2){x, rng_float(random, 0, HEIGHT)};
}

// Turning actors gain a mask that no rule names.
double cliff_unused_mask(bool changed)
{
    enum { ACTORS = 2000, STEPS = 9 };
    stage on = {0};
    const hb_part parts[] = {{"body", hb_box(-10, -10, 10, 10)}, {"art", stage_blob(&on, 32, 0)}};
    const hb_frame frame = {parts, .part_count = 1 + changed};
    stage_world_of_kinds(&on, &(hb_kind){"0", &frame, .frame_count = 1}, 1, &bodies_meet);
    hb_actor actors[ACTORS];
    for (int i = 0; i < ACTORS; i++)
        actors[i] =
            stage_spawn(&on, "0", (hb_vec2){96 * (float)(i % 50), 96 * floorf((float)i / 50)});
    rng random = {1};
    double seconds[STEPS];
    for (int step = 0; step < STEPS; step++) {
        const double start = bench_now();
        for (int i = 0; i < ACTORS; i++)
            hb_actor_set_pose(on.world, actors[i], (hb_pose){.angle = rng_float(&random, 0, 360)},
                              NULL);
        stage_step(&on);
        seconds[step] = bench_now() - start;
    }
    return stage_close(&on, cliff_median(seconds, STEPS));
}

// 40 kinds with 16 frames of 128 px each play their loops facing left.
double cliff_flips(bool changed)
{
    enum { KINDS = 40, FRAMES = 16, SIDE = 128 };
    stage on = {0};
    hb_part parts[FRAMES];
    hb_frame frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        parts[i] = (hb_part){"body", stage_blob(&on, SIDE, i)};
        frames[i] = (hb_frame){&parts[i], .part_count = 1};
    }
    char names[KINDS][12];
    hb_kind kinds[KINDS];
    for (int i = 0; i < KINDS; i++) {
        snprintf(names[i], sizeof names[i], "%d", i);
        kinds[i] = (hb_kind){names[i], frames, .frame_count = FRAMES};
    }
    stage_world_of_kinds(&on, kinds, KINDS, &bodies_meet);
    hb_actor actors[KINDS];
    for (int i = 0; i < KINDS; i++) {
        actors[i] = stage_spawn(&on, names[i], (hb_vec2){(float)(2 * SIDE * i), 0});
        hb_actor_set_pose(on.world, actors[i], (hb_pose){.flip_x = changed}, NULL);
    }
    double seconds[FRAMES];
    for (int step = 0; step < 3 * FRAMES; step++) {
        const double start = bench_now();
        for (int i = 0; i < KINDS; i++)
            hb_actor_set_frame(on.world, actors[i], step % FRAMES, NULL);
        stage_step(&on);
        seconds[step % FRAMES] = bench_now() - start;
    }
    return stage_close(&on, cliff_median(seconds, FRAMES));
}

// 20,000 bullets and 200 foes gain a huge target, off the screen.
double cliff_untouched_zone(bool changed)
{
    enum { BULLETS = 20000, STEPS = 21 };
    static hb_vec2 at[BULLETS];
    stage on = {0};
    const hb_part parts[] = {{"hurt", hb_circle(0, 0, 8)},
                             {"hit", hb_circle(0, 0, 2)},
                             {"hurt", hb_box(0, 0, 16000, 8000)}};
    stage_world(&on, parts, 3, &hits_hurt);
    rng random = {1};
    for (int i = 0; i < 200; i++)
        stage_spawn(&on, "0", place_on_screen(&random));
    if (changed)
        stage_spawn(&on, "2", (hb_vec2){-7000, 1200});
    for (int i = 0; i < BULLETS; i++)
        at[i] = place_on_screen(&random);
    hb_error error;
    const hb_world_swarm_options swarm = {&(hb_bullet_type){.kind = "1"}, .type_count = 1};
    const hb_bullets bullets = {&at->x, &at->y, BULLETS, .stride = sizeof *at};
    bench_check(hb_world_add_swarm(on.world, &swarm, NULL, &error), &error);
    bench_check(hb_world_set_bullets(on.world, 0, &bullets, NULL, &error), &error);
    double seconds[STEPS];
    for (int step = 0; step < STEPS; step++)
        seconds[step] = stage_step(&on);
    return stage_close(&on, cliff_median(seconds, STEPS));
}

// The rule is `once`, and for a minute nobody re-arms.
double cliff_once_memory(bool changed)
{
    enum { ACTORS = 1000, STEPS = 3600, TIMED = 60 };
    stage on = {0};
    const hb_part parts[] = {{"hurt", hb_circle(0, 0, 12)}, {"hit", hb_circle(0, 0, 8)}};
    stage_world(&on, parts, 2, &(hb_rule){"hit", "hurt", .once = changed});
    hb_actor actors[ACTORS];
    hb_vec2 at[ACTORS], speed[ACTORS];
    rng random = {1};
    for (int i = 0; i < ACTORS; i++) {
        at[i] = place_on_screen(&random);
        speed[i] = bench_point_on_grid(&random, -4, 4);
        actors[i] = stage_spawn(&on, i % 2 ? "1" : "0", at[i]);
    }
    double seconds[TIMED];
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < ACTORS; i++)
            at[i] = (hb_vec2){bench_wrap(at[i].x + speed[i].x, WIDTH),
                              bench_wrap(at[i].y + speed[i].y, HEIGHT)};
        hb_actor_set_positions(on.world, actors, &at->x, &at->y, sizeof *at, ACTORS, NULL);
        seconds[step % TIMED] = stage_step(&on);
    }
    return stage_close(&on, cliff_median(seconds, TIMED));
}

// Each of 30,000 actors asks what is near as soon as it has moved, and not once all have.
double cliff_moving_and_asking(bool changed)
{
    enum { ACTORS = 30000, SIDE = 11085, STEPS = 3, FOUND = 8 };
    static hb_actor actors[ACTORS];
    static hb_vec2 at[ACTORS];
    stage on = {0};
    stage_world(&on, &(hb_part){"body", hb_box(-8, -8, 8, 8)}, 1, &bodies_meet);
    rng random = {1};
    for (int i = 0; i < ACTORS; i++) {
        at[i] = bench_point_on_grid(&random, 0, SIDE);
        actors[i] = stage_spawn(&on, "0", at[i]);
    }
    const hb_shape reach = hb_circle(0, 0, 20);
    hb_found found[FOUND];
    size_t total;
    double seconds[STEPS];
    for (int step = 0; step < STEPS; step++) {
        const double start = bench_now();
        for (int i = 0; i < ACTORS; i++) {
            at[i].x++;
            hb_actor_set_position(on.world, actors[i], at[i], NULL);
            if (changed)
                hb_world_overlap(on.world, &reach, at[i], NULL, found, FOUND, &total, NULL);
        }
        for (int i = 0; !changed && i < ACTORS; i++)
            hb_world_overlap(on.world, &reach, at[i], NULL, found, FOUND, &total, NULL);
        stage_step(&on);
        seconds[step] = bench_now() - start;
    }
    return stage_close(&on, cliff_median(seconds, STEPS));
}

// Rays among 10,000 masks ask for their first hit on a million pixels, and not on 250.
double cliff_long_ray(bool changed)
{
    stage on = {0};
    stage_world(&on, &(hb_part){"body", stage_blob(&on, 32, 0)}, 1, &bodies_meet);
    rng random = {1};
    for (int i = 0; i < 10000; i++)
        stage_spawn(&on, "0", bench_point_on_grid(&random, 0, 4000));
    stage_step(&on);
    const float length = changed ? 1e6F : 250;
    const double start = bench_now();
    for (int i = 0; i < 1000; i++) {
        const hb_vec2 from = bench_point_on_grid(&random, 1000, 3000);
        const float radians = rng_float(&random, 0, 6.28F);
        const hb_vec2 to = {from.x + length * cosf(radians), from.y + length * sinf(radians)};
        hb_found first;
        size_t total;
        hb_world_ray(on.world, from, to, &(hb_filter){.first = true}, &first, 1, &total, NULL);
    }
    return stage_close(&on, bench_now() - start);
}

// A sword that wants its push out of a 256 px mask is slanted, and not upright.
double cliff_slanted_push(bool changed)
{
    stage on = {0};
    const hb_part parts[] = {
        {"hit", changed ? hb_capsule(-100, -60, 100, 60, 6) : hb_capsule(0, -117, 0, 117, 6)},
        {"hurt", stage_blob(&on, 256, 1)}};
    stage_world(&on, parts, 2, &(hb_rule){"hit", "hurt", .wants_push = true});
    stage_spawn(&on, "0", (hb_vec2){102.4F, 2});
    stage_spawn(&on, "1", (hb_vec2){0, 0});
    double seconds[5];
    for (int step = 0; step < 5; step++)
        seconds[step] = stage_step(&on);
    return stage_close(&on, cliff_median(seconds, 5));
}

// The worst step, and not the median, of 100 masks of 512 px that keep meeting another: work that
// tempts a world to build a pair table. The first step has memory to find, and is left out.
double cliff_pair_table(bool changed)
{
    enum { SHOTS = 100, SIDE = 512, STEPS = 3000 };
    static double seconds[STEPS];
    stage on = {0};
    const hb_part parts[] = {{"hurt", stage_blob(&on, SIDE, 0)}, {"hit", stage_blob(&on, SIDE, 3)}};
    stage_world(&on, parts, 2, &hits_hurt);
    stage_spawn(&on, "0", (hb_vec2){0, 0});
    hb_actor shots[SHOTS];
    for (int i = 0; i < SHOTS; i++)
        shots[i] = stage_spawn(&on, "1", (hb_vec2){0, 0});
    stage_step(&on);
    rng random = {1};
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < SHOTS; i++)
            hb_actor_set_position(on.world, shots[i],
                                  bench_point_on_grid(&random, -SIDE / 2, SIDE / 2), NULL);
        seconds[step] = stage_step(&on);
    }
    const double median = cliff_median(seconds, STEPS);
    return stage_close(&on, changed ? seconds[STEPS - 1] : median);
}
