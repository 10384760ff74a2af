// The best box for a 256x256 frame, beside trying every rectangle with a summed-area table.
#include "bench.h"
#include "sprites.h"
#include "support/random.h"

#include <hitbox/fit.h>

#include <stdlib.h>

typedef struct fit_scene {
    int side;
    hb_mask *mask;
    int32_t *totals;  // Worked out once, to score our box.
    int32_t *scratch; // The peer's own table.
} fit_scene;

// Each entry is the set pixels less the clear ones, above and left of a corner.
static void sum_areas(const fit_scene *scene, int32_t *totals)
{
    const int stride = scene->side + 1;
    for (int y = 0; y < scene->side; y++) {
        int32_t row = 0;
        for (int x = 0; x < scene->side; x++) {
            row += hb_mask_get(scene->mask, x, y) ? 1 : -1;
            totals[(y + 1) * stride + x + 1] = totals[y * stride + x + 1] + row;
        }
    }
}

static uint64_t run_ours(void *context)
{
    const fit_scene *scene = context;
    hb_shape box;
    int count;
    hb_error error;
    if (hb_fit_mask(scene->mask, NULL, &box, &count, &error))
        bench_fail("%s", error.message);
    if (!count)
        return 0;
    const int32_t *top = scene->totals + (int)box.points[0].y * (scene->side + 1);
    const int32_t *bottom = scene->totals + (int)box.points[1].y * (scene->side + 1);
    const int left = (int)box.points[0].x, right = (int)box.points[1].x;
    const int32_t score = bottom[right] - top[right] - bottom[left] + top[left];
    return (uint64_t)score;
}

// It keeps only the best score, and not which box had it, so the compiler can vectorise it.
static uint64_t run_every_box(void *context)
{
    const fit_scene *scene = context;
    const int stride = scene->side + 1;
    sum_areas(scene, scene->scratch);
    int32_t best = 0;
    for (int y1 = 1; y1 < stride; y1++) {
        for (int y0 = 0; y0 < y1; y0++) {
            const int32_t *top = scene->scratch + y0 * stride,
                          *bottom = scene->scratch + y1 * stride;
            for (int x0 = 0; x0 < stride; x0++) {
                for (int x1 = x0 + 1; x1 < stride; x1++) {
                    const int32_t score = bottom[x1] - top[x1] - bottom[x0] + top[x0];
                    best = score > best ? score : best;
                }
            }
        }
    }
    return (uint64_t)best;
}

// The sprite stretched over the frame, or else noise, which leaves the least to rule out.
static fit_scene make_frame(const hb_mask *sprite, int side)
{
    const size_t corners = (size_t)(side + 1) * (size_t)(side + 1);
    fit_scene scene = {side, NULL, bench_allocate(corners, 4), bench_allocate(corners, 4)};
    uint8_t *rgba = bench_allocate(corners, 4);
    const hb_pixel_box box = hb_mask_bounds(sprite);
    rng random = {1};
    for (int i = 0; i < side * side; i++)
        rgba[4 * i + 3] = sprite ? hb_mask_get(sprite, box.x0 + i % side * (box.x1 - box.x0) / side,
                                               box.y0 + i / side * (box.y1 - box.y0) / side)
                                 : rng_one_in(&random, 2);
    if (hb_mask_from_rgba(rgba, side, side, NULL, &scene.mask, NULL))
        bench_fail("no memory");
    free(rgba);
    sum_areas(&scene, scene.totals);
    return scene;
}

static void free_frame(fit_scene *scene)
{
    hb_mask_destroy(scene->mask);
    free(scene->totals);
    free(scene->scratch);
}

// The sprite that takes us longest.
static const hb_mask *hardest_sprite(const bench_sprites *sprites, int side)
{
    const hb_mask *hardest = NULL;
    double longest = -1;
    for (int i = 0; i < sprites->count; i++) {
        fit_scene scene = make_frame(sprites->all[i].mask, side);
        double least = 1e9;
        for (int round = 0; round < 3; round++) {
            const double start = bench_now();
            run_ours(&scene);
            const double took = bench_now() - start;
            least = took < least ? took : least;
        }
        hardest = least > longest ? sprites->all[i].mask : hardest;
        longest = least > longest ? least : longest;
        free_frame(&scene);
    }
    return hardest;
}

void bench_fit(const bench_options *options, bench_report *report)
{
    const int side = options->smoke ? 32 : 256;
    fit_scene scene = make_frame(hardest_sprite(bench_load_sprites(options), side), side);
    bench_side sides[] = {
        {.name = "ours", .run = run_ours, .context = &scene},
        {"every_box", run_every_box, &scene, true, .must_reach = 100, .aim = 500},
    };
    bench_race(options, report, sides, 2, 1, 1);
    free_frame(&scene);

    scene = make_frame(NULL, side);
    bench_time(options, sides, 2, 1);
    bench_figure(report, "noise_ms", sides[0].seconds * 1e3);
    bench_figure(report, "noise_ratio", sides[1].seconds / sides[0].seconds);
    free_frame(&scene);
}
