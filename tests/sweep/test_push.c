// Pushes out of masks, against a plain search that tries the same lines a step at a time.
#include "geometry/form.h"
#include "support/shapes.h"
#include "support/test.h"
#include "sweep/overlap.h"

typedef struct plain_push {
    const hb_form *a, *b;
    hb_ivec at, best;
    int32_t step;
} plain_push;

static int32_t rounded_up(int32_t length, int32_t step)
{
    return (length + step - 1) / step * step;
}

// Two convex pieces that overlap at two places overlap all the way between, so that can be skipped.
static void try_line(plain_push *search, int32_t dy)
{
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        hb_ivec push = {0, dy};
        while (hb_dot(push, push) < hb_dot(search->best, search->best)) {
            hb_ivec at = hb_ivec_add(search->at, push);
            hb_convex_pair pair;
            if (!hb_find_convex_pair(search->a, at, search->b, &pair)) {
                search->best = push;
                break;
            }
            for (int32_t stride = 64 * HB_GRID; stride >= search->step; stride /= 2)
                while (hb_forms_overlap(pair.a, (hb_ivec){at.x + sign * stride, at.y}, pair.b,
                                        (hb_ivec){0, 0}))
                    at.x += sign * stride;
            push.x = at.x + sign * search->step - search->at.x;
        }
    }
}

static hb_ivec plain_push_of(const hb_form *a, hb_ivec at, const hb_form *b)
{
    const int32_t step = a->type == HB_FORM_MASK ? HB_GRID : 1;
    const int32_t above = at.y + a->bounds.y1 - b->bounds.y0,
                  below = b->bounds.y1 - a->bounds.y0 - at.y;
    plain_push search = {a, b, at, {0, -rounded_up(above, step)}, step};
    try_line(&search, 0);
    for (int32_t away = 0; (int64_t)away * away < hb_dot(search.best, search.best);
         away += HB_GRID) {
        try_line(&search, -away - rounded_up(above % HB_GRID, step));
        try_line(&search, away + rounded_up(below % HB_GRID, step));
    }
    for (int32_t nudge = a->type == HB_FORM_ROUND || a->type == HB_FORM_POLYGON ? HB_GRID / 2 : 0;
         nudge; nudge /= 2) {
        const int32_t dy = search.best.y;
        try_line(&search, dy - nudge);
        try_line(&search, dy + nudge);
    }
    return search.best;
}

TEST(pushes_are_those_of_the_plain_search)
{
    rng random = {1};
    int pushes = 0, long_pushes = 0;
    for (int round = 0; round < 900; round++) {
        // The large ones have runs long enough to be measured in blocks.
        const int side = round % 6 ? rng_int(&random, 1, 40) : rng_int(&random, 140, 170);
        hb_shape shapes[] = {random_shape(&random, random_shape_type(&random), round % 12 ? 16 : 1),
                             hb_pixels(random_mask(&random, side, side), -side / 2, -side / 2)};
        const int swap = rng_one_in(&random, 4);
        hb_form a, b;
        hb_form_from_shape(&shapes[swap], &a);
        hb_form_from_shape(&shapes[!swap], &b);
        const hb_ivec at =
            hb_form_place(&a, hb_snap((hb_vec2){random_coordinate(&random, side / 3),
                                                random_coordinate(&random, side / 3)}));
        hb_grid_penetration found;
        if (hb_forms_penetrate(&a, at, &b, (hb_ivec){0, 0}, &found)) {
            const hb_ivec expected = plain_push_of(&a, at, &b);
            CHECK(found.push.x == expected.x && found.push.y == expected.y, "round %d", round);
            pushes++;
            long_pushes += hb_dot(expected, expected) > INT64_C(900) * HB_GRID * HB_GRID;
        }
        free_shape(&shapes[0]);
        free_shape(&shapes[1]);
    }
    assert_in_range(pushes, 300, 900);
    assert_in_range(long_pushes, 20, 900);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pushes_are_those_of_the_plain_search)};
    return RUN_TESTS(tests);
}
