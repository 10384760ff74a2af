// A slider that remembers a nook, against one that searches the map for every move.
#include "level.h"
#include "support/shapes.h"
#include "support/test.h"
#include "sweep/nook.h"
#include "tiles/search.h"

enum { SIDE = 6 };

static hb_map *rough_level(rng *random)
{
    char rows[SIDE * (SIDE + 1)];
    for (int i = 0; i < SIDE * (SIDE + 1); i++) {
        rows[i] = level_letters[rng_int(random, 0, (int)strlen(level_letters) - 1)];
        if (rng_one_in(random, 2))
            rows[i] = rng_one_in(random, 4) ? 'm' : '.';
        if (i % (SIDE + 1) == SIDE)
            rows[i] = i / (SIDE + 1) == SIDE - 1 ? '\0' : ' ';
    }
    return level_from_text(rows);
}

// Only ties depend on the rest.
static void check_same_bump(const hb_bump *a, const hb_bump *b)
{
    const hb_ivec normals[] = {hb_unit_of(a->touch.normal.x, a->touch.normal.y),
                               hb_unit_of(b->touch.normal.x, b->touch.normal.y)};
    assert_memory_equal(&normals[0], &normals[1], sizeof *normals);
    assert_int_equal(a->touch.time, b->touch.time);
    assert_int_equal(a->touch.ledge, b->touch.ledge);
    assert_int_equal(a->touch.on_arc && a->touch.on_pixel, b->touch.on_arc && b->touch.on_pixel);
    assert_memory_equal(&a->obstacle.part, &b->obstacle.part, sizeof a->obstacle.part);
}

// Presses the same way again and again, as a rocking walker does. Returns how many of the moves
// needed no search.
static int press_into_nook(rng *random, hb_slider *plain)
{
    const int reach = 4 * HB_GRID >> plain->shift;
    hb_nook nook;
    hb_nook_init(&nook);
    hb_slider remembering = *plain;
    remembering.nook = &nook;
    hb_ivec usual = {rng_int(random, -reach, reach), 0};
    usual.y = rng_int(random, -reach, reach);
    int remembered = 0;
    for (int move = 0; move < 12; move++) {
        hb_ivec way = {rng_one_in(random, 3) ? 0 : usual.x - move, 0};
        way.y = rng_one_in(random, 3) ? 0 : usual.y;
        hb_bump expected, found;
        remembered +=
            hb_nook_first_bump(&remembering, hb_slider_units(plain, plain->at),
                               hb_slider_units(plain, hb_ivec_add(plain->at, way)), &found);
        const bool stopped = hb_slider_advance(plain, way, &expected);
        assert_int_equal(hb_slider_advance(&remembering, way, &found), stopped);
        assert_memory_equal(&remembering.at, &plain->at, sizeof plain->at);
        if (stopped)
            check_same_bump(&found, &expected);
    }
    return remembered;
}

TEST(a_nook_changes_no_move)
{
    rng random = {1};
    int remembered = 0;
    for (int round = 0; round < 1000; round++) {
        hb_map *map = rough_level(&random);
        const hb_map_obstacles source = hb_map_usual_obstacles(map);
        hb_obstacles obstacles;
        hb_obstacles_init(&obstacles, hb_map_gather, &source);
        hb_shape shape = random_shape(&random, random_shape_type(&random), 9);
        hb_form form;
        hb_form_from_shape(&shape, &form);
        hb_slider slider = {&obstacles, &form, shape.mask ? HB_GRID_SHIFT : round % 3,
                            .max_slope = HB_GRID, .one_ways_block = round % 5};
        const hb_ivec middle = {SIDE * 8 * HB_GRID, SIDE * 8 * HB_GRID};
        if (form.type != HB_FORM_EMPTY &&
            hb_slider_place(&slider, middle, INT32_MAX) != HB_START_STUCK)
            for (int nook = 0; nook < 12; nook++)
                remembered += press_into_nook(&random, &slider);
        free_shape(&shape);
        hb_map_destroy(map);
    }
    CHECK(remembered > 10000, "only %d moves were remembered", remembered);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_nook_changes_no_move)};
    return RUN_TESTS(tests);
}
