// What a workload needs: its options, a fair way to time things, and a place for its results.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "support/random.h"

#include <hitbox/base.h>

typedef struct bench_options {
    const char *sprites; // A folder of PNGs.
    bool smoke;          // Do little work: enough to check the answers, but not to trust the times.
} bench_options;

// Does the work once, and returns a digest of its answers.
typedef uint64_t bench_run(void *context);

// One side of a race.
typedef struct bench_side {
    const char *name; // "ours", or the peer's key.
    bench_run *run;
    void *context;
    bool must_agree; // Whether its digest must equal ours. A baseline that finds no hits need not.
    double must_reach; // The least ratio of its time to ours that meets the target. Zero: none.
    double aim;
    double seconds; // Filled in: its best time.
} bench_side;

typedef struct bench_report bench_report;

// Times the sides in turn, round after round, for about `seconds` in all, and keeps each one's
// best. sides[0] is ours. Ends the program if a side's answers differ from ours.
void bench_time(const bench_options *options, bench_side *sides, size_t count, double seconds);

// bench_time, then reports each side's time and its ratio to ours. `items` is how many things one
// run does. A side whose `run` is NULL is reported as missing.
void bench_race(const bench_options *options, bench_report *report, bench_side *sides, size_t count,
                double items, double seconds);

// One of a workload's several ratios.
typedef struct bench_row {
    const char *name;
    double must_reach, aim, items;
} bench_row;

// Times sides[0], which is ours, and reports it against the fastest of the rest.
void bench_race_fastest(const bench_options *options, bench_report *report, const bench_row *row,
                        bench_side *sides, size_t count);

// Reports a peer, or a whole language, that is not installed.
void bench_missing(bench_report *report, const char *name);

// Reports any other number. `name` is in snake_case and ends in its unit, and is copied.
void bench_figure(bench_report *report, const char *name, double value);

// As bench_figure, for a number that has a limit to stay within.
void bench_figure_at_most(bench_report *report, const char *name, double value, double limit);

// Seconds on a steady clock.
double bench_now(void);

void bench_sort_seconds(double *seconds, size_t count);

// Zeroed memory, to be freed with free(). Ends the program if there is none.
void *bench_allocate(size_t count, size_t size);

_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

static inline void bench_check(hb_status status, const hb_error *error)
{
    if (status)
        bench_fail("%s", error->message);
}

// Summed over hits, in any order.
static inline uint64_t bench_pair_digest(uint64_t a, uint64_t b)
{
    return (a + 1) * (b + 1);
}

// Numbers that hitbox does not round, so that peers in floats can agree with it.
static inline float bench_on_grid(rng *random, int low, int high)
{
    return (float)rng_int(random, low * HB_GRID, high * HB_GRID) / HB_GRID;
}

static inline hb_vec2 bench_point_on_grid(rng *random, int low, int high)
{
    const float x = bench_on_grid(random, low, high);
    return (hb_vec2){x, bench_on_grid(random, low, high)};
}

// Keeps a coordinate that has just left the range from 0 to `side` in it.
static inline float bench_wrap(float at, float side)
{
    return at < 0 ? at + side : at >= side ? at - side : at;
}

typedef void bench_workload(const bench_options *options, bench_report *report);

#endif
