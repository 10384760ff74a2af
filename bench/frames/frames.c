// `frames`: the whole collision work of four games, with the median and the worst frame.
#include "game.h"
#include "support/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 600, PLAYINGS = 5 };

typedef struct frame_record {
    int frames;
    double seconds[FRAMES];
    size_t contacts, allocations;
} frame_record;

// Plays as many frames again to warm up. Each frame keeps its best time of all the playings, which
// drops the system's interruptions and leaves the library's own spikes.
static void play(const bench_options *options, const bench_game *game, frame_record *record)
{
    counting_heap heap = {0};
    void *state = game->create(options, heap_allocator(&heap));
    for (int frame = 0; frame < record->frames; frame++) {
        game->move(state, frame);
        game->collide(state, frame);
    }
    const size_t calls = heap.calls;
    record->contacts = 0;
    for (int i = 0; i < record->frames; i++) {
        game->move(state, record->frames + i);
        const double start = bench_now();
        record->contacts += game->collide(state, record->frames + i);
        const double seconds = bench_now() - start;
        if (record->seconds[i] == 0 || seconds < record->seconds[i])
            record->seconds[i] = seconds;
    }
    record->allocations = heap.calls - calls;
    game->destroy(state);
}

static const char *figure_name(const bench_game *game, const char *figure)
{
    static char name[64];
    snprintf(name, sizeof name, "%s_%s", game->name, figure);
    return name;
}

static void time_game(const bench_options *options, bench_report *report, const bench_game *game)
{
    frame_record record = {.frames = options->smoke ? 10 : FRAMES};
    for (int playing = 0; playing < (options->smoke ? 1 : PLAYINGS); playing++)
        play(options, game, &record);
    if (!record.contacts)
        bench_fail("nothing hit in the %s", game->name);
    bench_sort_seconds(record.seconds, (size_t)record.frames);
    const double median = record.seconds[record.frames / 2],
                 worst = record.seconds[record.frames - 1];
    bench_figure(report, figure_name(game, "median_us"), median * 1e6);
    bench_figure_at_most(report, figure_name(game, "worst_us"), worst * 1e6, 5 * median * 1e6);
    bench_figure(report, figure_name(game, "contacts"), (double)record.contacts / record.frames);
    bench_figure_at_most(report, figure_name(game, "allocations"), (double)record.allocations, 0);
}

// FRAMES_GAME=horde times only that one, for a profiler.
void bench_frames(const bench_options *options, bench_report *report)
{
    const bench_game *games[] = {&shooter_game, &asteroids_game, &platformer_game, &horde_game};
    const char *only = getenv("FRAMES_GAME");
    for (size_t i = 0; i < sizeof games / sizeof(void *); i++)
        if (!only || strcmp(only, games[i]->name) == 0)
            time_game(options, report, games[i]);
}
