// `worlds`: the crowd at other sizes and in other forms, with two threads, and rolled back.
#include "../examples/pool.h"
#include "crowd.h"

#include <stdlib.h>
#include <string.h>

typedef struct rollback {
    hb_world *world;
    unsigned char *bytes, *copy;
    size_t size;
} rollback;

static size_t crowd_size(const bench_options *options, size_t count)
{
    return options->smoke && count > 2000 ? 2500 : count;
}

// Reports the microseconds of one step.
static void time_crowd(const bench_options *options, bench_report *report, const char *name,
                       crowd_type type, size_t count)
{
    crowd scene;
    crowd_create(&scene, options, type, crowd_size(options, count), (hb_tasks){0});
    bench_side side = {.name = "ours", .run = crowd_run, .context = &scene};
    bench_time(options, &side, 1, 0.3);
    bench_figure(report, name, side.seconds * 1e6 / crowd_steps(&scene));
    crowd_destroy(&scene);
}

static void time_threads(const bench_options *options, bench_report *report, const char *name,
                         crowd_type type)
{
    pool workers;
    crowd alone, shared;
    pool_start(&workers, 2);
    crowd_create(&alone, options, type, crowd_size(options, 100000), (hb_tasks){0});
    crowd_create(&shared, options, type, alone.count, pool_tasks(&workers));
    bench_side sides[] = {
        {.name = "one thread", .run = crowd_run, .context = &alone},
        {.name = "two", .run = crowd_run, .context = &shared, .must_agree = true}};
    bench_time(options, sides, 2, 0.5);
    bench_figure(report, name, sides[1].seconds * 1e6 / crowd_steps(&shared));
    crowd_destroy(&alone);
    crowd_destroy(&shared);
    pool_stop(&workers);
}

static uint64_t run_snapshot(void *context)
{
    rollback *it = context;
    if (hb_world_snapshot(it->world, it->bytes, it->size, &it->size, NULL))
        bench_fail("the snapshot failed");
    return 0;
}

static uint64_t run_restore(void *context)
{
    const rollback *it = context;
    if (hb_world_restore(it->world, it->bytes, it->size, NULL))
        bench_fail("the restore failed");
    return 0;
}

static uint64_t run_hash(void *context)
{
    return hb_world_hash(((const rollback *)context)->world);
}

static uint64_t run_memcpy(void *context)
{
    const rollback *it = context;
    memcpy(it->copy, it->bytes, it->size);
    return it->copy[0];
}

static void time_rollback(const bench_options *options, bench_report *report)
{
    crowd scene;
    crowd_create(&scene, options, CROWD_PLAIN, crowd_size(options, 100000), (hb_tasks){0});
    crowd_run(&scene);
    rollback it = {.world = scene.world};
    run_snapshot(&it);
    it.bytes = bench_allocate(it.size, 1);
    it.copy = bench_allocate(it.size, 1);
    bench_side sides[] = {{.name = "snapshot_100000_us", .run = run_snapshot, .context = &it},
                          {.name = "restore_100000_us", .run = run_restore, .context = &it},
                          {.name = "hash_100000_us", .run = run_hash, .context = &it},
                          {.name = "memcpy_100000_us", .run = run_memcpy, .context = &it}};
    bench_time(options, sides, 4, 0.3);
    for (size_t i = 0; i < 4; i++)
        bench_figure(report, sides[i].name, sides[i].seconds * 1e6);
    bench_figure(report, "snapshot_100000_bytes", (double)it.size);
    free(it.bytes);
    free(it.copy);
    crowd_destroy(&scene);
}

// The sizes take turns, so that a slow spell of the machine does not pass for growth.
static void time_growth(const bench_options *options, bench_report *report)
{
    enum { SIZES = 4 };
    static const char *const names[SIZES] = {"step_1000_us", "step_10000_us", "step_100000_us",
                                             "step_1000000_us"};
    crowd scenes[SIZES];
    bench_side sides[SIZES];
    for (size_t i = 0, count = options->smoke ? 20 : 1000; i < SIZES; i++, count *= 10) {
        crowd_create(&scenes[i], options, CROWD_PLAIN, count, (hb_tasks){0});
        sides[i] = (bench_side){.name = names[i], .run = crowd_run, .context = &scenes[i]};
    }
    bench_time(options, sides, SIZES, 3);
    double last = 0, worst = 0;
    for (size_t i = 0; i < SIZES; i++) {
        const double microseconds = sides[i].seconds * 1e6 / crowd_steps(&scenes[i]);
        bench_figure(report, names[i], microseconds);
        worst = i && microseconds / last > worst ? microseconds / last : worst;
        last = microseconds;
        crowd_destroy(&scenes[i]);
    }
    bench_figure_at_most(report, "worst_tenfold_growth_times", worst, 15);
}

void bench_worlds(const bench_options *options, bench_report *report)
{
    time_crowd(options, report, "step_20_us", CROWD_PLAIN, 20);
    time_growth(options, report);
    time_crowd(options, report, "mixed_100000_us", CROWD_MIXED, 100000);
    time_crowd(options, report, "masks_100000_us", CROWD_MASKS, 100000);
    time_crowd(options, report, "sparse_100000_us", CROWD_SPARSE, 100000);
    time_crowd(options, report, "sleeping_100000_us", CROWD_SLEEPING, 100000);
    time_crowd(options, report, "heap_10000_us", CROWD_HEAP, 10000);
    time_threads(options, report, "two_threads_100000_us", CROWD_PLAIN);
    time_threads(options, report, "two_threads_masks_100000_us", CROWD_MASKS);
    time_rollback(options, report);
}
