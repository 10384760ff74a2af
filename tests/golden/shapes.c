// Posed shapes of every type: overlaps, pair tables, sweeps and contact details.
#include "golden.h"

static hb_mask *roll_mask(golden *g)
{
    enum { MOST = 70, ROW = (MOST + 7) / 8 };
    uint8_t bits[MOST * ROW];
    for (size_t i = 0; i < sizeof bits; i++) {
        const uint64_t noise = rng_next(&g->dice);
        bits[i] = (uint8_t)(noise & noise >> 8 & noise >> 16);
    }
    const int width = rng_int(&g->dice, 3, MOST);
    const int height = rng_int(&g->dice, 3, MOST / 2);
    hb_mask *mask;
    must(g, hb_mask_from_bits(bits, width, height, &(hb_mask_options){.stride = ROW}, &mask,
                              &g->error));
    return mask;
}

static hb_shape make_shape(golden *g, int type)
{
    hb_vec2 at[3];
    for (int i = 0; i < 3; i++)
        at[i] = roll_near(g, (hb_vec2){0, 0}, 12);
    const float radius = 5 + roll(g, 4);
    switch (type) {
    case 0:
        return hb_point(at[0].x, at[0].y);
    case 1:
        return hb_box(at[0].x, at[0].y, at[1].x, at[1].y);
    case 2:
        return hb_circle(at[0].x, at[0].y, radius);
    case 3:
        return hb_capsule(at[0].x, at[0].y, at[1].x, at[1].y, radius);
    case 4:
        return hb_polygon(at, 3);
    default:
        return hb_pixels(roll_mask(g), -9, -6);
    }
}

static void meet_masks(golden *g, const hb_mask *a, const hb_mask *b)
{
    hb_pair *pair;
    must(g, hb_pair_create(a, b, &pair, &g->error));
    for (int i = 0; i < 100; i++) {
        const int dx = rng_int(&g->dice, -hb_mask_width(b), hb_mask_width(a));
        const int dy = rng_int(&g->dice, -hb_mask_height(b), hb_mask_height(a));
        int x = 0, y = 0;
        mix_hit(g, hb_pair_overlap(pair, dx, dy));
        mix(g, (uint64_t)hb_mask_overlap_area(a, b, dx, dy));
        mix(g, hb_mask_overlap_first(a, b, dx, dy, &x, &y));
        mix(g, (uint64_t)x << 32 | (uint32_t)y);
    }
    hb_pair_destroy(pair);
}

static void meet_shapes(golden *g, const hb_shape *a, const hb_shape *b, hb_vec2 centre)
{
    const hb_vec2 at_a = roll_near(g, centre, 12), at_b = roll_near(g, centre, 12);
    const hb_vec2 from_a = roll_near(g, centre, 200), from_b = roll_near(g, centre, 40);
    hb_penetration penetration;
    hb_impact impact;
    mix_hit(g, hb_overlap(a, at_a, b, at_b));
    if (mix_hit(g, hb_penetrate(a, at_a, b, at_b, &penetration))) {
        mix_vec2(g, penetration.point);
        mix_vec2(g, penetration.normal);
        mix_vec2(g, penetration.push);
    }
    if (mix_hit(g, hb_sweep(a, from_a, at_a, b, from_b, at_b, &impact))) {
        mix_float(g, impact.time);
        mix_vec2(g, impact.point);
        mix_vec2(g, impact.normal);
    }
}

void golden_shapes(golden *g)
{
    for (int i = 0; i < GOLDEN_SHAPES; i++) {
        const hb_shape plain = make_shape(g, i % 8);
        hb_mask *posed;
        must(g, hb_shape_pose(&plain, roll_pose(g), &g->shapes[i], &posed, &g->error));
        hb_mask_destroy((hb_mask *)plain.mask);
    }
    for (int i = 0; i < GOLDEN_SHAPES * GOLDEN_SHAPES; i++) {
        const hb_shape *a = &g->shapes[i / GOLDEN_SHAPES], *b = &g->shapes[i % GOLDEN_SHAPES];
        meet_shapes(g, a, b, (hb_vec2){0, 0});
        meet_shapes(g, a, b, (hb_vec2){-2000000, 2000000});
        if (a->mask && b->mask)
            meet_masks(g, a->mask, b->mask);
    }
}
