// Timing. Sides take turns, so that a slow spell of the machine falls on all of them.
#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void bench_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("hitbox-bench: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(1);
}

void *bench_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        bench_fail("no memory");
    return memory;
}

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_seconds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_sort_seconds(double *seconds, size_t count)
{
    qsort(seconds, count, sizeof *seconds, compare_seconds);
}

static uint64_t time_one_run(bench_side *side)
{
    const double start = bench_now();
    const uint64_t digest = side->run(side->context);
    const double seconds = bench_now() - start;
    if (side->seconds == 0 || seconds < side->seconds)
        side->seconds = seconds;
    return digest;
}

void bench_time(const bench_options *options, bench_side *sides, size_t count, double seconds)
{
    // Each side runs a few times in a row, so that it is timed with its own data in the caches.
    const int runs_in_a_row = options->smoke ? 1 : 3, least_rounds = options->smoke ? 1 : 3;
    const double end = bench_now() + (options->smoke ? 0 : seconds);
    for (size_t i = 0; i < count; i++)
        sides[i].seconds = 0;

    for (int round = 0; round < least_rounds || bench_now() < end; round++) {
        uint64_t ours = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t digest = 0;
            for (int run = 0; sides[i].run && run < runs_in_a_row; run++)
                digest = time_one_run(&sides[i]);
            if (i == 0)
                ours = digest;
            else if (sides[i].run && sides[i].must_agree && digest != ours)
                bench_fail("%s and %s found different hits", sides[0].name, sides[i].name);
        }
    }
}

void bench_race(const bench_options *options, bench_report *report, bench_side *sides, size_t count,
                double items, double seconds)
{
    bench_time(options, sides, count, seconds);
    for (size_t i = 0; i < count; i++)
        bench_report_side(report, &sides[i], &sides[0], items);
}

void bench_race_fastest(const bench_options *options, bench_report *report, const bench_row *row,
                        bench_side *sides, size_t count)
{
    char our_name[64];
    snprintf(our_name, sizeof our_name, "ours_%s", row->name);
    for (size_t i = 0; i < count; i++)
        sides[i].name = i ? row->name : our_name;
    bench_time(options, sides, count, 0.5);

    bench_side fastest = sides[1];
    for (size_t i = 2; i < count; i++)
        if (sides[i].run && sides[i].seconds < fastest.seconds)
            fastest = sides[i];
    fastest.must_reach = row->must_reach;
    fastest.aim = row->aim;
    bench_report_side(report, &sides[0], &sides[0], row->items);
    bench_report_side(report, &fastest, &sides[0], row->items);
    sides[0].name = NULL;
}
