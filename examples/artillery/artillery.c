// Two tanks on ground that can be blown away, with no window. A shell digs a crater, a grenade
// bounces down a slope, a clod builds a mound, and the last shot drops a tank into a pit. The game
// is then rolled back, and must play out the same. Given a path, it draws the end there, as a PNG.
#include "../sketch.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = SKETCH_WIDTH, HEIGHT = 220, BEDROCK = 12, MOST_TICKS = 600, FUSE = 170 };

typedef enum weapon { SHELL, GRENADE, CLOD } weapon;

typedef struct shot {
    int tank;
    weapon weapon;
    hb_vec2 speed;
} shot;

typedef struct battle {
    hb_table *table;
    hb_map *map;
    hb_world *world;
    hb_actor tanks[2];
    int bounces;
} battle;

static sketch picture;

static void check(hb_status status, const hb_error *error)
{
    if (status) {
        fprintf(stderr, "artillery: %s\n", error->message);
        exit(1);
    }
}

// The level is one tile: a mask of earth, on a box of rock.
static hb_map *build_ground(void)
{
    static uint8_t bits[HEIGHT][WIDTH / 8];
    for (int x = 0; x < WIDTH; x++) {
        const float top = 135 + 26 * cosf((float)x / 38) + 9 * sinf((float)x / 17);
        for (int y = (int)top; y < HEIGHT - BEDROCK; y++)
            bits[y][x / 8] |= (uint8_t)(128 >> x % 8);
    }
    hb_mask *earth;
    hb_map *map;
    hb_error error;
    check(hb_mask_from_bits(*bits, WIDTH, HEIGHT, NULL, &earth, &error), &error);
    const hb_part parts[] = {{"solid", hb_pixels(earth, 0, 0)},
                             {"rock", hb_box(0, HEIGHT - BEDROCK, WIDTH, HEIGHT)}};
    const hb_tile tile = {.parts = parts, .part_count = 2};
    const hb_cell_block block = {.width = 1, .height = 1, .cells = &(hb_cell){1}};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    const hb_map_desc desc = {WIDTH, HEIGHT, &tile, 1, &layer, .layer_count = 1};
    check(hb_map_create(&desc, NULL, &map, &error), &error);
    hb_mask_destroy(earth);
    return map;
}

// Drops a tank onto whatever is left under it, and returns where it stands.
static hb_vec2 settle(const battle *it, int tank)
{
    const hb_filter ground = {.roles = {"solid", "rock"}};
    hb_walked walked;
    hb_error error;
    check(hb_actor_walk(it->world, it->tanks[tank], hb_table_find_role(it->table, "body"), 0,
                        HEIGHT, &ground, NULL, &walked, &error),
          &error);
    return walked.moved.at;
}

// A hit's own normal is that of one pixel's side, which would bounce a grenade straight up off any
// slope. The smoothed one follows the slope as it looks.
static hb_vec2 bounce(const hb_map *map, const hb_impact *impact, hb_vec2 speed)
{
    hb_vec2 normal = impact->normal;
    hb_map_normal(map, impact->point.x, impact->point.y, 6, 0, &normal);
    const float into = fminf(speed.x * normal.x + speed.y * normal.y, 0);
    return (hb_vec2){0.8F * (speed.x - 1.8F * into * normal.x),
                     0.8F * (speed.y - 1.8F * into * normal.y)};
}

// Returns where the shot goes off. A sweep cannot miss thin ground, at any speed.
static hb_vec2 fly(battle *it, const shot *fired)
{
    const hb_shape ball = hb_circle(0, 0, 2);
    hb_vec2 at = settle(it, fired->tank), speed = fired->speed;
    at.y -= 12;
    for (int tick = 0; tick < (fired->weapon == GRENADE ? FUSE : MOST_TICKS); tick++) {
        speed.y += 0.125F;
        const hb_vec2 to = {at.x + speed.x, at.y + speed.y};
        hb_map_hit hit;
        if (!hb_map_sweep(it->map, &ball, at, to, 0, &hit)) {
            at = to;
        } else if (fired->weapon != GRENADE) {
            return hit.impact.point;
        } else {
            speed = bounce(it->map, &hit.impact, speed);
            it->bounces++;
        }
        sketch_dot(&picture, at, (uint32_t[]){0xffffff, 0x66bb6a, 0xffd54f}[fired->weapon]);
    }
    return at;
}

static void fire(battle *it, const shot *fired)
{
    const hb_shape blast = hb_circle(0, 0, 20);
    const hb_carve_options only_earth = {.roles = 1U << hb_map_find_role(it->map, "solid")};
    const hb_vec2 at = fly(it, fired);
    hb_error error;
    check(fired->weapon == CLOD ? hb_map_fill(it->map, &blast, at.x, at.y, "solid", &error)
                                : hb_map_carve(it->map, &blast, at.x, at.y, &only_earth, &error),
          &error);
    settle(it, 0);
    settle(it, 1);
}

// Returns the world's hash at the end.
static uint64_t play(battle *it)
{
    static const shot shots[] = {{0, SHELL, {2.5F, -4}},
                                 {1, GRENADE, {-1.25F, -3.5F}},
                                 {1, CLOD, {-3, -4.5F}},
                                 {0, SHELL, {4, -5}}};
    for (size_t i = 0; i < sizeof shots / sizeof *shots; i++)
        fire(it, &shots[i]);
    return hb_world_hash(it->world);
}

static battle open_battle(void)
{
    const hb_part body = {"body", hb_box(-6, -7, 6, 0)};
    const hb_kind tank = {"tank", &(hb_frame){&body, .part_count = 1}, .frame_count = 1};
    battle it = {.map = build_ground()};
    hb_error error;
    check(hb_table_create(&tank, 1, NULL, &it.table, &error), &error);
    check(hb_world_create(it.table, NULL, 0, &(hb_world_options){.map = it.map}, &it.world, &error),
          &error);
    for (int i = 0; i < 2; i++) {
        const hb_actor_options options = {.kind = "tank", .at = {i ? 404 : 76, 0}};
        check(hb_actor_create(it.world, &options, &it.tanks[i], &error), &error);
        settle(&it, i);
    }
    return it;
}

int main(int argc, char **argv)
{
    battle it = open_battle();
    const float height = settle(&it, 1).y;
    unsigned char start[1024];
    size_t size, later_size;
    hb_error error;
    check(hb_world_snapshot(it.world, start, sizeof start, &size, &error), &error);
    const uint64_t hash = play(&it);
    const float fall = settle(&it, 1).y - height;
    check(hb_world_snapshot(it.world, NULL, 0, &later_size, &error), &error);
    printf("the grenade bounced %d times, and the right tank fell %g px\n", it.bounces,
           (double)fall);
    printf("four shots grew a snapshot from %zu to %zu bytes\n", size, later_size);

    check(hb_world_restore(it.world, start, size, &error), &error);
    const bool same = play(&it) == hash;
    printf("after a rollback, the game played out %s\n", same ? "the same" : "DIFFERENTLY");
    check(sketch_world(&picture, it.world, &error), &error);
    hb_world_destroy(it.world);
    hb_map_destroy(it.map);
    hb_table_destroy(it.table);
    return !((argc < 2 || sketch_save(&picture, HEIGHT, argv[1])) && same && fall > 10 &&
             it.bounces);
}
