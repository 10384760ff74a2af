// A dash into a nook repeats strides and remembers touches. It must still end as it does in release
// 1.0.0, which plays every one of them out. That release gave the digest here: never record it
// anew.
//
// The floats are exact, and no expression rolls the dice twice, so every machine makes these moves.
#include "level.h"
#include "support/shapes.h"
#include "support/test.h"

enum { WIDTH = 12, HEIGHT = 8, LEVELS = 600, DASHES = 40 };

static hb_map *level_of_nooks(rng *random, int offset)
{
    char rows[HEIGHT * (WIDTH + 1)];
    for (int i = 0; i < HEIGHT * (WIDTH + 1); i++) {
        const int x = i % (WIDTH + 1), y = i / (WIDTH + 1);
        rows[i] = y == HEIGHT - 1 ? '#' : '.';
        if (rng_one_in(random, 3))
            rows[i] = "#=/\\abABsSmMmMoo_<>"[rng_int(random, 0, 18)];
        if (x == WIDTH)
            rows[i] = y == HEIGHT - 1 ? '\0' : ' ';
    }
    hb_status status;
    hb_map *map = level_at(rows, offset, 0, NULL, &status);
    CHECK_OK(status);
    return map;
}

static hb_vec2 random_point(rng *random, int reach)
{
    const float x = random_coordinate(random, reach);
    return (hb_vec2){x, random_coordinate(random, reach)};
}

// Slanted and round shapes are the ones that rock.
static hb_shape dasher(rng *random)
{
    hb_vec2 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = random_point(random, 10);
    const float radius = (float)rng_int(random, 1, 8);
    const hb_shape triangle = hb_polygon(points, 3);
    if (rng_one_in(random, 3) || triangle.type != HB_SHAPE_POLYGON)
        return hb_capsule(points[0].x, points[0].y, points[1].x, points[1].y, radius);
    return triangle;
}

static uint64_t digest_with(uint64_t digest, const hb_moved *moved)
{
    const hb_vec2 vectors[] = {moved->at, moved->floor_normal, moved->wall_normal};
    uint32_t words[7] = {
        (uint32_t)(moved->on_floor | moved->on_wall << 1 | moved->on_ceiling << 2)};
    memcpy(words + 1, vectors, sizeof vectors);
    for (size_t i = 0; i < HB_COUNT_OF(words); i++)
        digest = rng_next(&(rng){digest ^ words[i]});
    return digest;
}

TEST(dashes_end_as_in_the_first_release)
{
    rng random = {6};
    uint64_t digest = 0;
    for (int level = 0; level < LEVELS; level++) {
        // Far from the origin, floats are coarser than the grid.
        const int offset = (const int[]){0, 70000, -2000000}[level % 3];
        hb_map *map = level_of_nooks(&random, offset);
        const hb_shape shape = dasher(&random);
        const hb_move_options options = {.step_height = (float)(level % 4 * 2),
                                         .max_slope = level % 5 ? 0 : 2.5F,
                                         .top_down = level % 11 == 0};
        hb_moved moved = {0};
        for (int dash = 0; dash < DASHES; dash++) {
            if (dash % 4 == 0) {
                moved.at.x = (float)(offset + rng_int(&random, 0, 16 * WIDTH));
                moved.at.y = (float)rng_int(&random, 0, 16 * (HEIGHT - 1));
            }
            const int reach = dash % 3 ? 40 : 300;
            hb_vec2 by = random_point(&random, reach);
            by.y += (float)reach / 2;
            CHECK_OK(hb_map_move(map, &shape, moved.at, by, &options, &moved, NULL));
            digest = digest_with(digest, &moved);
        }
        hb_map_destroy(map);
    }
    assert_int_equal(digest, UINT64_C(0x102e23c739df81be));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(dashes_end_as_in_the_first_release)};
    return RUN_TESTS(tests);
}
