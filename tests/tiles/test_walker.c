// A random walker in rough levels. It must never end up inside anything, pass through anything, or
// be unable to go on.
#include "level.h"
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

enum { WIDTH = 24, HEIGHT = 14, LEVELS = 250, MOVES = 4000 };

typedef struct walker {
    hb_map *map;
    hb_shape shape;
    hb_move_options options;
    hb_vec2 corner, at, speed;
    hb_moved last;
    int level, move;
} walker;

#define CHECK_WALKER(condition, what)                                                              \
    CHECK(condition, "level %d, move %d, from (%.9g, %.9g) by (%.9g, %.9g): " what, it->level,     \
          it->move, (double)it->at.x, (double)it->at.y, (double)it->speed.x, (double)it->speed.y)

// A walled room, strewn with every sort of tile. Some lie where floats are coarser than the grid.
static void build_level(walker *it, rng *random)
{
    char rows[HEIGHT * (WIDTH + 1)];
    const int sparseness = rng_int(random, 2, 6), letters = (int)strlen(level_letters);
    for (int i = 0; i < HEIGHT * (WIDTH + 1); i++) {
        const int x = i % (WIDTH + 1), y = i / (WIDTH + 1);
        rows[i] = '.';
        if (rng_one_in(random, y > HEIGHT - 4 ? 2 : sparseness))
            rows[i] = level_letters[rng_one_in(random, 4) ? 0 : rng_int(random, 0, letters - 1)];
        if (x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1)
            rows[i] = '#';
        if (x == WIDTH)
            rows[i] = y == HEIGHT - 1 ? '\0' : ' ';
    }
    static const int offsets[] = {0, -200, 0, 65400, 0, -2000000, 0};
    const int offset = offsets[it->level % 7];
    hb_status status;
    it->map = level_at(rows, offset, -offset / 2, NULL, &status);
    it->corner = (hb_vec2){(float)offset, (float)-offset / 2};
    CHECK_OK(status);
}

static hb_shape walker_shape(int level)
{
    switch (level % 10) {
    case 0:
        return hb_circle(0, 0, 5.5F);
    case 1:
        return hb_capsule(0, -4, 0, 4, 4);
    case 2:
        return hb_polygon((hb_vec2[]){{0, -7}, {5, 0}, {2.5F, 6}, {-2.5F, 6}, {-5, 0}}, 5);
    case 3:
        return hb_pixels(mask_from_text(".###. ##### ##### .###. .#.#. ##.##"), -2, -3);
    case 4:
        return hb_box(0, 0, 16, 16); // As wide as the gaps.
    case 5:
        return hb_point(0, 0);
    default:
        return hb_box(-4.5F, -13.25F, 4.5F, 0);
    }
}

static void drop_somewhere(walker *it, rng *random)
{
    do {
        it->at.x = it->corner.x + 16 * (float)rng_int(random, 1, WIDTH - 2);
        it->at.y = it->corner.y + 16 * (float)rng_int(random, 1, HEIGHT - 2);
    } while (hb_map_overlap(it->map, &it->shape, it->at, LEVEL_SOLID, NULL, 0));
}

static void steer(walker *it, rng *random)
{
    if (rng_one_in(random, 12))
        it->speed.x = random_coordinate(random, rng_one_in(random, 10) ? 60 : 4);
    if (it->options.top_down) {
        it->speed.y = rng_one_in(random, 12) ? random_coordinate(random, 5) : it->speed.y;
        return;
    }
    if (it->last.on_floor || it->last.on_ceiling)
        it->speed.y = 0;
    it->speed.y = fminf(it->speed.y + 0.5F, 200);
    if (it->last.on_floor && rng_one_in(random, 15))
        it->speed.y = -rng_float(random, 0, rng_one_in(random, 10) ? 200 : 9);
    it->options.drop_through = rng_one_in(random, 20);
}

// Not stuck: wherever a plain sweep finds the way clear, it can go.
static void check_free_to_leave(const walker *it, rng *random)
{
    const hb_vec2 way = {(float)rng_int(random, -2, 2), (float)rng_int(random, -2, -1)};
    const hb_vec2 to = {it->at.x + way.x, it->at.y + way.y};
    hb_moved moved;
    if (hb_map_sweep(it->map, &it->shape, it->at, to, 0, NULL))
        return;
    CHECK_OK(hb_map_move(it->map, &it->shape, it->at, way, &it->options, &moved, NULL));
    CHECK_WALKER(hypotf(moved.at.x - to.x, moved.at.y - to.y) < 0.02F, "it cannot leave");
}

static void check_move(const walker *it, const hb_moved *moved)
{
    const hb_vec2 at = moved->at, in_room = {at.x - it->corner.x, at.y - it->corner.y};
    CHECK_WALKER(!moved->stuck && !moved->pushed_out, "it started inside");
    CHECK_WALKER(!hb_map_overlap(it->map, &it->shape, at, LEVEL_SOLID, NULL, 0), "it ends inside");
    CHECK_WALKER(in_room.x >= 16 && in_room.x <= 16 * (WIDTH - 1) && in_room.y >= 16 &&
                     in_room.y <= 16 * (HEIGHT - 1),
                 "it left the room");

    // Nothing snags: with no wall or ceiling in its way, it goes the whole way across.
    const float grain = it->corner.x > 1000 || it->corner.x < -1000 ? 0.26F : 0.004F;
    if (!moved->on_wall && !moved->on_ceiling)
        CHECK_WALKER(fabsf(at.x - it->at.x - it->speed.x) < grain, "it snagged");
    // Nothing hangs in the air: a fall that is cut short altogether ends on a floor.
    if (!it->options.top_down && it->speed.y > 2 && fabsf(at.y - it->at.y) < 0.01F &&
        at.x == it->at.x)
        CHECK_WALKER(moved->on_floor, "it hangs");
    if (moved->on_floor)
        CHECK_WALKER(hb_map_sweep(it->map, &it->shape, at, (hb_vec2){at.x, at.y + 1}, 0, NULL),
                     "it stands on nothing");
}

TEST(a_million_moves)
{
    rng random = {1};
    double distance = 0;
    int floors = 0, walls = 0, ceilings = 0;
    for (int level = 0; level < LEVELS; level++) {
        walker it = {.level = level, .shape = walker_shape(level)};
        it.options.top_down = level % 11 < 2;
        it.options.step_height = (float)(level % 3 * 2);
        it.options.max_slope = level % 13 < 10 ? 0 : rng_float(&random, 0.2F, 4);
        build_level(&it, &random);
        for (it.move = 0; it.move < MOVES; it.move++) {
            if (it.move % 500 == 0)
                drop_somewhere(&it, &random);
            steer(&it, &random);
            CHECK_OK(hb_map_move(it.map, &it.shape, it.at, it.speed, &it.options, &it.last, NULL));
            check_move(&it, &it.last);
            distance += hypotf(it.last.at.x - it.at.x, it.last.at.y - it.at.y);
            floors += it.last.on_floor;
            walls += it.last.on_wall;
            ceilings += it.last.on_ceiling;
            it.at = it.last.at;
            if (it.move % 8 == 0)
                check_free_to_leave(&it, &random);
        }
        free_shape(&it.shape);
        hb_map_destroy(it.map);
    }
    CHECK(distance > 1e6 && floors > 200000 && walls > 100000 && ceilings > 10000,
          "a dull walk: %g px, %d floors, %d walls and %d ceilings", distance, floors, walls,
          ceilings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_million_moves)};
    return RUN_TESTS(tests);
}
