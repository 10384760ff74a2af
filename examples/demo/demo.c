// A tour: bakes some art, finds a shot that a box gets wrong, fires a million bullets, and
// sets the sprites marching.
#include "parade.h"

#include <hitbox/hitbox.h>

#include <math.h>
#include <stdio.h>

enum { BULLETS = 1000000, SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080, ROUNDS = 10 };

static hb_status save_table(demo_cast *cast, const char *art, const char *path, hb_error *error)
{
    const hb_table *table = hb_asset_table(cast->art);
    const hb_status status = hb_asset_write(cast->art, path, NULL, error);
    if (status)
        return status;
    const int kinds = hb_table_kind_count(table), shown = DEMO_KEPT_WARNINGS;
    printf("\n1. Art becomes masks\n   Baked %d kind%s from %s:", kinds, kinds == 1 ? "" : "s",
           art);
    for (int i = 0; i < kinds && i < 6; i++)
        printf("%s %s", i ? "," : "", hb_table_kind(table, i)->name);
    printf("%s\n", kinds > 6 ? ", ..." : "");
    if (cast->keyed)
        printf("   Most have no transparency, so --key corner took out their backgrounds.\n");
    for (int i = 0; i < cast->warning_count && i < shown; i++)
        printf("   Warning: %s\n", cast->warnings[i].message);
    if (cast->warning_count > shown)
        printf("   `hitbox bake` lists all %d warnings.\n", cast->warning_count);
    printf("   Table: %s\n", path);
    return HB_OK;
}

// Finds the miss that lies deepest in the target's box. False if boxes are never wrong.
static bool find_near_miss(const hb_shape *target, const hb_shape *bullet, hb_vec2 *at)
{
    const int width = hb_mask_width(target->mask), height = hb_mask_height(target->mask);
    const int across = hb_mask_width(bullet->mask), down = hb_mask_height(bullet->mask);
    const int step = 1 + (width + across + height + down) / 1024;
    double nearest = INFINITY;
    for (int dy = 1 - down; dy < height; dy += step)
        for (int dx = 1 - across; dx < width; dx += step) {
            const double distance = fmax(fabs(2.0 * dx + across - width) / (width + across),
                                         fabs(2.0 * dy + down - height) / (height + down));
            if (distance >= nearest || hb_mask_overlap(target->mask, bullet->mask, dx, dy))
                continue;
            nearest = distance;
            *at = (hb_vec2){(float)dx + target->points[0].x - bullet->points[0].x,
                            (float)dy + target->points[0].y - bullet->points[0].y};
        }
    return nearest < INFINITY;
}

static hb_status show_near_miss(demo_cast *cast, const char *path, hb_error *error)
{
    const hb_shape *target = &cast->target.body->shape, *bullet = &cast->bullet.body->shape;
    const hb_shape target_box = demo_box_around(target), bullet_box = demo_box_around(bullet);
    const hb_vec2 origin = {0, 0};
    hb_vec2 at = origin;
    const bool found = find_near_miss(target, bullet, &at);
    const hb_status status = demo_draw_shot(cast, at, path, error);
    if (status)
        return status;
    printf(
        "\n2. Boxes against pixels\n   \"%s\" at %g,%g from \"%s\": the boxes say %s, the pixels "
        "say %s.\n",
        cast->bullet.kind, (double)at.x, (double)at.y, cast->target.kind,
        hb_overlap(&target_box, origin, &bullet_box, at) ? "HIT" : "MISS",
        hb_overlap(target, origin, bullet, at) ? "HIT" : "MISS");
    if (!found)
        printf("   These sprites fill their boxes, so the two always agree.\n");
    printf("   Picture: %s\n", path);
    return HB_OK;
}

// Counts the hits, and takes the best time of a few rounds.
static hb_status fire(const hb_bullets *bullets, const hb_shape *bullet, const hb_shape *target,
                      size_t *count, double *best, hb_error *error)
{
    const hb_target middle = {.shape = target, .at = {SCREEN_WIDTH / 2.0F, SCREEN_HEIGHT / 2.0F}};
    hb_swarm *swarm;
    hb_status status = hb_swarm_create(bullet, 1, NULL, &swarm, error);
    *best = INFINITY;
    for (int round = 0; !status && round < ROUNDS; round++) {
        hb_hit buffer[4096];
        hb_hits hits = {.items = buffer, .capacity = sizeof buffer / sizeof *buffer};
        const double start = demo_milliseconds();
        *count = 0;
        do {
            status = hb_swarm_test(swarm, bullets, &middle, 1, &hits, error);
            *count += hits.count;
        } while (hits.more);
        *best = fmin(*best, demo_milliseconds() - start);
    }
    hb_swarm_destroy(swarm);
    return status;
}

static hb_status run_swarm(demo_cast *cast, hb_error *error)
{
    static float x[BULLETS], y[BULLETS];
    uint64_t seed = 1;
    for (int i = 0; i < BULLETS; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        x[i] = (float)((seed >> 44) % SCREEN_WIDTH);
        y[i] = (float)((seed >> 24 & 0xfffff) % SCREEN_HEIGHT);
    }
    const hb_bullets bullets = {.x = x, .y = y, .count = BULLETS};
    const hb_shape *bullet = &cast->bullet.body->shape;
    const hb_shape *target = &cast->target.body->shape;
    const hb_shape bullet_box = demo_box_around(bullet), target_box = demo_box_around(target);
    size_t box_hits = 0, hits = 0;
    double ms;
    hb_status status = fire(&bullets, &bullet_box, &target_box, &box_hits, &ms, error);
    if (!status)
        status = fire(&bullets, bullet, target, &hits, &ms, error);
    if (status)
        return status;
    printf(
        "\n3. A million bullets\n   1,000,000 of \"%s\" on a %dx%d screen, against \"%s\", pixel "
        "for pixel:\n   %zu hit. Boxes would have counted %zu.\n"
        "   Time: %.3f ms on the %s kernels (one thread, best of %d).\n",
        cast->bullet.kind, SCREEN_WIDTH, SCREEN_HEIGHT, cast->target.kind, hits, box_hits, ms,
        hb_kernel_set(), ROUNDS);
    return HB_OK;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: hitbox-demo ART TABLE PICTURE\n");
        return 2;
    }
    demo_cast cast;
    hb_error error;
    hb_status status = demo_cast_from(argv[1], &cast, &error);
    if (!status)
        status = save_table(&cast, argv[1], argv[2], &error);
    if (!status)
        status = show_near_miss(&cast, argv[3], &error);
    if (!status)
        status = run_swarm(&cast, &error);
    if (!status)
        status = demo_parade(&cast, &error);
    hb_asset_close(cast.art);
    if (status)
        fprintf(stderr, "hitbox-demo: %s\n", error.message);
    return status ? 1 : 0;
}
