#include "parade.h"

#include <hitbox/hitbox.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { ACTORS = 1000, MOST_FRAMES = 64, STEPS = 120 };

typedef enum style { BOXES, FLIPPING, TURNING } style;

hb_shape demo_box_around(const hb_shape *shape)
{
    hb_vec2 min = {0, 0}, max = min;
    hb_shape_bounds(shape, &min, &max);
    return hb_box(min.x, min.y, max.x, max.y);
}

double demo_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

// One kind, with the bodies of the art's first frames. `side` is the longest side among them.
static hb_status make_table(const hb_table *art, style look, hb_table **out, int *side,
                            hb_error *error)
{
    hb_part parts[MOST_FRAMES];
    hb_frame frames[MOST_FRAMES];
    int count = 0;
    for (int k = 0; k < hb_table_kind_count(art); k++) {
        const hb_kind *kind = hb_table_kind(art, k);
        for (int f = 0; f < kind->frame_count && count < MOST_FRAMES; f++) {
            const hb_part *body = kind->frames[f].part_count ? kind->frames[f].parts : NULL;
            if (!body || !hb_mask_area(body->shape.mask))
                continue;
            *side = (int)fmax(
                *side, fmax(hb_mask_width(body->shape.mask), hb_mask_height(body->shape.mask)));
            parts[count] =
                (hb_part){.role = "body",
                          .shape = look == BOXES ? demo_box_around(&body->shape) : body->shape};
            frames[count] = (hb_frame){.parts = &parts[count], .part_count = 1};
            count++;
        }
    }
    const hb_kind kind = {.name = "sprite", .frames = frames, .frame_count = count};
    return hb_table_create(&kind, 1, NULL, out, error);
}

// Each actor circles a place of its own, and changes its frame and its facing now and then.
static hb_status march(hb_world *world, const hb_actor *actors, style look, int frame_count,
                       int side, int step, double *ms, hb_error *error)
{
    static float x[ACTORS], y[ACTORS];
    static int frames[ACTORS];
    static hb_pose poses[ACTORS];
    for (int i = 0; i < ACTORS; i++) {
        const int column = i % 32, row = i / 32;
        const float phase = (float)(i * i % 101) + (float)step / 20;
        x[i] = (float)side * (2 * (float)column + cosf(phase));
        y[i] = (float)side * (2 * (float)row + sinf(phase));
        frames[i] = (i + (step + i) / 6) % frame_count;
        poses[i] =
            (hb_pose){.flip_x = (step + i) / 30 % 2, .angle = look == TURNING ? 57 * phase : 0};
    }
    hb_events events;
    const double start = demo_milliseconds();
    hb_status status = hb_actor_set_positions(world, actors, x, y, 0, ACTORS, error);
    if (!status)
        status = hb_actor_set_poses(world, actors, frames, poses, ACTORS, error);
    if (!status)
        status = hb_world_step(world, &events, error);
    *ms = demo_milliseconds() - start;
    return status;
}

// The mean of the later steps, when the world is warm.
static hb_status time_parade(const hb_table *art, style look, double *mean, hb_error *error)
{
    static hb_actor actors[ACTORS];
    hb_table *table = NULL;
    hb_world *world = NULL;
    int side = 1;
    hb_status status = make_table(art, look, &table, &side, error);
    if (!status)
        status =
            hb_world_create(table, &(hb_rule){.a = "body", .b = "body"}, 1, NULL, &world, error);
    for (int i = 0; !status && i < ACTORS; i++)
        status = hb_actor_create(world, &(hb_actor_options){.kind = "sprite"}, &actors[i], error);
    *mean = 0;
    for (int step = 0; !status && step < 2 * STEPS; step++) {
        double ms;
        status = march(world, actors, look, hb_table_kind(table, 0)->frame_count, side, step, &ms,
                       error);
        *mean += step < STEPS ? 0 : ms / STEPS;
    }
    hb_world_destroy(world);
    hb_table_destroy(table);
    return status;
}

hb_status demo_parade(const demo_cast *cast, hb_error *error)
{
    static const char *const names[] = {"Boxes, which animate and flip", "Pixels, the same",
                                        "Pixels, all turning too"};
    double ms[3];
    for (style look = BOXES; look <= TURNING; look++) {
        const hb_status status = time_parade(hb_asset_table(cast->art), look, &ms[look], error);
        if (status)
            return status;
    }
    printf("\n4. The price of a box\n   A step of 1,000 of these sprites, with its events:\n");
    for (style look = BOXES; look <= TURNING; look++)
        printf("   %-30s %.3f ms (%.1fx)\n", names[look], ms[look], ms[look] / ms[BOXES]);
    return HB_OK;
}
