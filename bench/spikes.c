// `spikes`: random play with every feature at once, which reports the slowest call of each kind.
// The play is seeded, and each call keeps its best time of several playings, which drops the
// system's interruptions and leaves the library's own spikes.
#include "bench.h"
#include "cast.h"
#include "level.h"

#include <hitbox/hitbox.h>

#include <stdio.h>
#include <stdlib.h>

enum { ACTORS = 1000, FRAMES = 64, CALLS = 30000, PLAYINGS = 3, SNAPSHOT_BYTES = 8 << 20 };

typedef struct random_play {
    level level;
    hb_world *world;
    hb_actor actors[ACTORS];
    rng random;
    unsigned char *snapshot;
} random_play;

static hb_vec2 somewhere(random_play *play)
{
    const float x = bench_on_grid(&play->random, 0, TILE * LEVEL_COLUMNS);
    return (hb_vec2){x, bench_on_grid(&play->random, 0, TILE * LEVEL_ROWS)};
}

static hb_actor someone(random_play *play)
{
    return play->actors[rng_int(&play->random, 0, ACTORS - 1)];
}

static void spawn(random_play *play, hb_actor *actor)
{
    hb_actor_options options = {"sprite", .frame = rng_int(&play->random, 0, FRAMES - 1)};
    options.at = somewhere(play);
    options.team = rng_int(&play->random, 0, 4);
    options.sweep = rng_one_in(&play->random, 5);
    options.turn = rng_one_in(&play->random, 30);
    hb_error error;
    bench_check(hb_actor_create(play->world, &options, actor, &error), &error);
}

// These ignore a refusal, such as that of a cycle of parents: it must be quick too.

static void replace(random_play *play)
{
    hb_actor *actor = &play->actors[rng_int(&play->random, 0, ACTORS - 1)];
    hb_actor_remove(play->world, *actor, NULL);
    spawn(play, actor);
}

static void move(random_play *play)
{
    const hb_actor actor = someone(play);
    const bool is_child = hb_actor_parent(play->world, actor);
    hb_actor_set_position(play->world, actor,
                          is_child ? bench_point_on_grid(&play->random, -40, 40) : somewhere(play),
                          NULL);
}

static void pose(random_play *play)
{
    hb_pose wanted = {.angle = rng_float(&play->random, 0, 360)};
    wanted.scale = rng_one_in(&play->random, 50) ? 4 : 1;
    wanted.flip_x = rng_one_in(&play->random, 2);
    hb_actor_set_pose(play->world, someone(play), wanted, NULL);
}

static void beam(random_play *play)
{
    const hb_part part = {"body", hb_capsule(0, 0, rng_float(&play->random, 1, 900), 0, 3)};
    hb_actor_set_parts(play->world, someone(play), &part, 1, NULL);
}

static void attach(random_play *play)
{
    const hb_actor child = someone(play);
    hb_actor_attach(play->world, child, someone(play), 20, 0, NULL);
}

static void walk(random_play *play)
{
    const hb_vec2 by = bench_point_on_grid(&play->random, -8, 8);
    hb_actor_move(play->world, someone(play), "body", by, NULL, NULL, NULL, NULL);
}

static void ask(random_play *play, bool first)
{
    const hb_shape shape = rng_one_in(&play->random, 2) ? hb_point(0, 0) : hb_circle(0, 0, 12);
    const hb_vec2 from = somewhere(play);
    hb_found found[4];
    size_t total;
    hb_world_sweep(play->world, &shape, from, somewhere(play), &(hb_filter){.first = first}, found,
                   4, &total, NULL);
}

static void cast_all(random_play *play)
{
    ask(play, false);
}

static void cast_first(random_play *play)
{
    ask(play, true);
}

static void step(random_play *play)
{
    hb_error error;
    bench_check(hb_world_step(play->world, NULL, &error), &error);
}

static void roll_back(random_play *play)
{
    size_t size;
    hb_error error;
    bench_check(hb_world_snapshot(play->world, play->snapshot, SNAPSHOT_BYTES, &size, &error),
                &error);
    bench_check(hb_world_restore(play->world, play->snapshot, size, &error), &error);
}

static const struct {
    const char *name;
    void (*make)(random_play *play);
    int share; // In thousandths.
} calls[] = {{"move", move, 400},        {"pose", pose, 200},
             {"replace", replace, 100},  {"walk", walk, 150},
             {"beam", beam, 2},          {"attach", attach, 20},
             {"cast_all", cast_all, 60}, {"cast_first", cast_first, 60},
             {"step", step, 7},          {"roll_back", roll_back, 1}};

static void play_once(const hb_table *table, size_t count, size_t *kinds, double *seconds)
{
    static const hb_rule rules[] = {{.a = "body", .b = "body", .once = true, .wants_point = true},
                                    {.a = "body", .b = "solid", .again = 30, .each = true}};
    random_play *play = bench_allocate(1, sizeof *play);
    play->snapshot = bench_allocate(SNAPSHOT_BYTES, 1);
    level_create(&play->level, NULL);
    hb_error error;
    bench_check(hb_world_create(table, rules, 2, &(hb_world_options){.map = play->level.map},
                                &play->world, &error),
                &error);
    for (int i = 0; i < ACTORS; i++)
        spawn(play, &play->actors[i]);
    step(play);
    for (size_t i = 0; i < count; i++) {
        kinds[i] = 0;
        for (int draw = rng_int(&play->random, 0, 999); draw >= calls[kinds[i]].share; kinds[i]++)
            draw -= calls[kinds[i]].share;
        const double start = bench_now();
        calls[kinds[i]].make(play);
        const double taken = bench_now() - start;
        seconds[i] = seconds[i] == 0 || taken < seconds[i] ? taken : seconds[i];
    }
    hb_world_destroy(play->world);
    hb_map_destroy(play->level.map);
    free(play->snapshot);
    free(play);
}

void bench_spikes(const bench_options *options, bench_report *report)
{
    static size_t kinds[CALLS];
    static double seconds[CALLS], of_kind[CALLS];
    const size_t count = options->smoke ? CALLS / 20 : CALLS;
    hb_table *table = cast_make_table(options, CAST_MASKS, FRAMES);
    for (int playing = 0; playing < (options->smoke ? 1 : PLAYINGS); playing++)
        play_once(table, count, kinds, seconds);
    for (size_t kind = 0; kind < sizeof calls / sizeof *calls; kind++) {
        size_t made = 0;
        for (size_t i = 0; i < count; i++)
            if (kinds[i] == kind)
                of_kind[made++] = seconds[i];
        if (!made)
            continue;
        bench_sort_seconds(of_kind, made);
        char name[64];
        snprintf(name, sizeof name, "%s_median_us", calls[kind].name);
        bench_figure(report, name, of_kind[made / 2] * 1e6);
        snprintf(name, sizeof name, "%s_worst_us", calls[kind].name);
        bench_figure(report, name, of_kind[made - 1] * 1e6);
    }
    hb_table_destroy(table);
}
