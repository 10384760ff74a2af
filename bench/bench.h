// What a workload needs: its options, a fair way to time things, and a place for its results.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct bench_options {
    const char *sprites; // A folder of PNGs.
    bool smoke;          // Do little work: enough to check the answers, but not to trust the times.
} bench_options;

// One side of a race. `run` does the work once and returns a digest of its answers.
typedef struct bench_side {
    const char *name; // "ours", or the peer's key.
    uint64_t (*run)(void *context);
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

// Reports any other number. `name` is in snake_case and ends in its unit, and is copied.
void bench_figure(bench_report *report, const char *name, double value);

// As bench_figure, for a number that has a limit to stay within.
void bench_figure_at_most(bench_report *report, const char *name, double value, double limit);

// Seconds on a steady clock.
double bench_now(void);

// Zeroed memory, to be freed with free(). Ends the program if there is none.
void *bench_allocate(size_t count, size_t size);

_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

typedef void bench_workload(const bench_options *options, bench_report *report);

#endif
