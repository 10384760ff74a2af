// A tour: bakes some art, finds a shot that a box gets wrong, and fires a million bullets.
#include "cast.h"
#include "export/writer.h"
#include "inspect/draw/encounter.h"

#include <hitbox/hitbox.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { BULLETS = 1000000, SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080, ROUNDS = 10 };

static hb_status save_table(demo_cast *cast, const char *art, const char *path, hb_error *error)
{
    hb_table *table;
    hb_status status = art_baker_finish(&cast->baker, &table, error);
    if (!status)
        status = art_save_table(table, path, NULL, &(art_options){0}, error);
    hb_table_destroy(table);
    if (status)
        return status;
    const int kinds = cast->baker.kind_count, shown = (int)HB_COUNT_OF(cast->warnings);
    printf("\n1. Art becomes masks\n   Baked %d kind%s from %s:", kinds, kinds == 1 ? "" : "s",
           art);
    for (int i = 0; i < kinds && i < 6; i++)
        printf("%s %s", i ? "," : "", cast->baker.kinds[i].tuned->kind.name);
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
    art_encounter shot = {.a = cast->target, .b = cast->bullet};
    const bool found =
        find_near_miss(&shot.a.frame.parts[0].shape, &shot.b.frame.parts[0].shape, &shot.at);
    hb_status status = art_find_contacts(&cast->baker.arena, &shot, error);
    if (!status)
        status = art_save_encounter(&shot, 0, path, NULL, error);
    if (status)
        return status;
    printf(
        "\n2. Boxes against pixels\n   \"%s\" at %g,%g from \"%s\": the boxes say %s, the pixels "
        "say %s.\n",
        shot.b.kind, (double)shot.at.x, (double)shot.at.y, shot.a.kind,
        shot.boxes_hit ? "HIT" : "MISS", shot.contact_count ? "HIT" : "MISS");
    if (!found)
        printf("   These sprites fill their boxes, so the two always agree.\n");
    printf("   Picture: %s\n", path);
    return HB_OK;
}

static double milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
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
        hb_hits hits = {.items = buffer, .capacity = HB_COUNT_OF(buffer)};
        const double start = milliseconds_now();
        *count = 0;
        do {
            status = hb_swarm_test(swarm, bullets, &middle, 1, &hits, error);
            *count += hits.count;
        } while (hits.more);
        *best = fmin(*best, milliseconds_now() - start);
    }
    hb_swarm_destroy(swarm);
    return status;
}

static hb_shape box_around(const hb_shape *shape)
{
    const hb_pixel_box box = art_shape_extent(shape, (hb_vec2){0, 0});
    return hb_box_inclusive(box.x0, box.y0, box.x1 - 1, box.y1 - 1);
}

static hb_status run_swarm(demo_cast *cast, hb_error *error)
{
    float *x = art_allocate(&cast->baker.arena, BULLETS, sizeof *x);
    float *y = art_allocate(&cast->baker.arena, BULLETS, sizeof *y);
    if (!x || !y)
        return art_no_memory(error);
    uint64_t seed = 1;
    for (int i = 0; i < BULLETS; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        x[i] = (float)((seed >> 44) % SCREEN_WIDTH);
        y[i] = (float)((seed >> 24 & 0xfffff) % SCREEN_HEIGHT);
    }
    const hb_bullets bullets = {.x = x, .y = y, .count = BULLETS};
    const hb_shape *bullet = &cast->bullet.frame.parts[0].shape;
    const hb_shape *target = &cast->target.frame.parts[0].shape;
    const hb_shape bullet_box = box_around(bullet), target_box = box_around(target);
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
    art_baker_free(&cast.baker);
    if (status)
        fprintf(stderr, "hitbox-demo: %s\n", error.message);
    return status ? 1 : 0;
}
