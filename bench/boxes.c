// `boxes`: a whole step of moving boxes, against an expert's grid that makes the same events.
#include "crowd.h"
#include "experts/experts.h"

#include <math.h>

#if HAVE_EXPERTS
typedef struct grid_peer {
    const crowd *scene;
    expert_crowd *grid;
} grid_peer;

static uint64_t run_grid(void *context)
{
    const grid_peer *it = context;
    uint64_t digest = 0;
    for (int step = 0; step < crowd_steps(it->scene); step++) {
        const size_t place = crowd_place(it->scene, step);
        digest += expert_crowd_step(it->grid, it->scene->x + place, it->scene->y + place);
    }
    return digest;
}

static grid_peer make_grid_peer(const crowd *scene, int cell_width)
{
    float half = 0;
    for (size_t i = 0; i < scene->count * (size_t)scene->places; i++)
        half = fmaxf(half, fmaxf(fabsf(scene->x[i]), fabsf(scene->y[i])));
    return (grid_peer){scene,
                       expert_crowd_create(scene->sizes, scene->count, ceilf(half), cell_width)};
}
#endif

static void race_grid(const bench_options *options, bench_report *report, const char *name,
                      size_t count)
{
    enum { WIDTHS = 3 };
    crowd scene;
    crowd_create(&scene, options, CROWD_PLAIN, count, (hb_tasks){0});
    bench_side sides[1 + WIDTHS] = {{.run = crowd_run, .context = &scene}};
#if HAVE_EXPERTS
    grid_peer peers[WIDTHS] = {0};
    for (int i = 0; i < WIDTHS && experts_can_run(); i++) {
        peers[i] = make_grid_peer(&scene, 64 << i);
        sides[1 + i] = (bench_side){.run = run_grid, .context = &peers[i], .must_agree = true};
    }
#endif
    const bench_row row = {name, .must_reach = 0.7, .aim = 1.2,
                           .items = (double)count * crowd_steps(&scene)};
    bench_race_fastest(options, report, &row, sides, 1 + WIDTHS);
#if HAVE_EXPERTS
    for (int i = 0; i < WIDTHS && peers[i].grid; i++)
        expert_crowd_destroy(peers[i].grid);
#endif
    crowd_destroy(&scene);
}

void bench_boxes(const bench_options *options, bench_report *report)
{
    race_grid(options, report, "grid_1000", 1000);
    race_grid(options, report, "grid_100000", options->smoke ? 5000 : 100000);
}
