// `crowd`: a whole step of 100,000 moving boxes, against Chipmunk finding the pairs alone.
#include "crowd.h"

#include <stdlib.h>

#if HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>

enum { STEPS_A_SECOND = 60 }; // The tree pads each box by its velocity for a tenth of a second.

typedef struct peer_box {
    cpBB box;
    cpVect velocity;
} peer_box;

typedef struct peer {
    const crowd *scene;
    peer_box *boxes;
    cpSpatialIndex *index;
    uint64_t digest;
} peer;

static cpBB box_of(void *object)
{
    return ((const peer_box *)object)->box;
}

static cpVect velocity_of(void *object)
{
    return ((const peer_box *)object)->velocity;
}

// Chipmunk offers the pairs that may overlap.
static cpCollisionID take_pair(void *first, void *second, cpCollisionID id, void *context)
{
    peer *it = context;
    const peer_box *a = first, *b = second;
    if (a->box.l < b->box.r && b->box.l < a->box.r && a->box.b < b->box.t && b->box.b < a->box.t)
        it->digest += bench_pair_digest((uint64_t)(a - it->boxes), (uint64_t)(b - it->boxes));
    return id;
}

static void place_boxes(const peer *it, int step)
{
    const crowd *scene = it->scene;
    const float *x = scene->x + crowd_place(scene, step), *y = scene->y + crowd_place(scene, step);
    for (size_t i = 0; i < scene->count; i++) {
        peer_box *box = &it->boxes[i];
        box->velocity = cpvmult(cpv(x[i] - box->box.l, y[i] - box->box.b), STEPS_A_SECOND);
        box->box =
            cpBBNew(x[i], y[i], (double)x[i] + scene->sizes[i].x, (double)y[i] + scene->sizes[i].y);
    }
}

static uint64_t run_peer(void *context)
{
    peer *it = context;
    it->digest = 0;
    for (int step = 0; step < crowd_steps(it->scene); step++) {
        place_boxes(it, step);
        cpSpatialIndexReindexQuery(it->index, take_pair, it);
    }
    return it->digest;
}

// A cell size of zero means the tree.
static peer make_peer(const crowd *scene, int cell_size)
{
    peer made = {scene, bench_allocate(scene->count, sizeof(peer_box)), NULL, 0};
    made.index = cell_size ? cpSpaceHashNew(cell_size, 4 * (int)scene->count, box_of, NULL)
                           : cpBBTreeNew(box_of, NULL);
    if (!cell_size)
        cpBBTreeSetVelocityFunc(made.index, velocity_of);
    place_boxes(&made, 1);
    place_boxes(&made, 0);
    for (size_t i = 0; i < scene->count; i++)
        cpSpatialIndexInsert(made.index, &made.boxes[i], i);
    return made;
}

static void free_peer(peer *gone)
{
    cpSpatialIndexFree(gone->index);
    free(gone->boxes);
}

// Tries the tree, and the hash at each cell size, and gives the peer the fastest. They take turns,
// so that a slow spell of the machine cannot make the choice.
static int best_cell_size(bench_report *report, const crowd *scene)
{
    enum { CHOICES = 5, ROUNDS = 4 };
    static const int sizes[CHOICES] = {0, 24, 32, 48, 64};
    peer tried[CHOICES];
    double seconds[CHOICES];
    for (int i = 0; i < CHOICES; i++)
        tried[i] = make_peer(scene, sizes[i]);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < CHOICES; i++) {
            const double start = bench_now();
            run_peer(&tried[i]);
            const double taken = bench_now() - start;
            seconds[i] = round && seconds[i] < taken ? seconds[i] : taken;
        }
    }
    int best = 0;
    for (int i = 0; i < CHOICES; i++) {
        best = seconds[i] < seconds[best] ? i : best;
        free_peer(&tried[i]);
    }
    bench_figure(report, "chipmunk_tree_step_ms", seconds[0] * 1e3 / crowd_steps(scene));
    bench_figure(report, "chipmunk_cell_px", sizes[best]);
    return sizes[best];
}
#endif

void bench_crowd(const bench_options *options, bench_report *report)
{
    crowd scene;
    crowd_create(&scene, options, CROWD_PLAIN, options->smoke ? 5000 : 100000, (hb_tasks){0});
    crowd_run(&scene);
    const size_t allocations = scene.heap.calls;
    bench_side sides[] = {
        {.name = "ours", .run = crowd_run, .context = &scene},
        {.name = "chipmunk", .must_agree = true, .must_reach = 4, .aim = 10},
    };
#if HAVE_CHIPMUNK
    peer rival = make_peer(&scene, best_cell_size(report, &scene));
    sides[1].run = run_peer;
    sides[1].context = &rival;
#endif
    const int steps = crowd_steps(&scene);
    bench_race(options, report, sides, 2, (double)scene.count * steps, 4);
    bench_figure(report, "step_ms", sides[0].seconds * 1e3 / steps);
    bench_figure_at_most(report, "bytes_an_actor", (double)scene.heap.live / (double)scene.count,
                         256);
    bench_figure_at_most(report, "steady_allocations", (double)(scene.heap.calls - allocations), 0);
#if HAVE_CHIPMUNK
    free_peer(&rival);
#endif
    crowd_destroy(&scene);
}
