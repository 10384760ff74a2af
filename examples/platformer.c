// A platformer's movement, with no window. A scripted player runs over a hill, jumps up through a
// one-way platform, drops back down, and shoots a way through a wall. Then the level is printed
// with the player's trail.
#include <hitbox/hitbox.h>

#include <stdio.h>
#include <stdlib.h>

enum { CELL = 16, COLUMNS = 32, ROWS = 8, MOST_TICKS = 600 };
enum { BLOCK = 1, SLOPE, PLATFORM, BRICK }; // Tiles are numbered from 1.

static char picture[ROWS][COLUMNS + 1] = {
    "#                       #      #",  //
    "#                       #      #",  //
    "#                       #      #",  //
    "#                       #      #",  //
    "#               =====   #      #",  //
    "#     /##\\              %      #", //
    "#    /####\\             %      #", //
    "################################",
};

static void check(hb_status status, const hb_error *error)
{
    if (status) {
        fprintf(stderr, "platformer: %s\n", error->message);
        exit(1);
    }
}

static hb_map *build_level(void)
{
    const hb_part block = {"solid", hb_box(0, 0, CELL, CELL)};
    const hb_part slope = {"solid", hb_polygon((hb_vec2[]){{0, CELL}, {CELL, 0}, {CELL, CELL}}, 3)};
    const hb_part platform = {"one_way", hb_box(0, 0, CELL, 4)};
    const hb_tile tiles[] = {[BLOCK - 1] = {.parts = &block, .part_count = 1},
                             [SLOPE - 1] = {.parts = &slope, .part_count = 1},
                             [PLATFORM - 1] = {.parts = &platform, .part_count = 1},
                             [BRICK - 1] = {.parts = &block, .part_count = 1}};
    static const hb_cell legend[128] = {['#'] = BLOCK,
                                        ['/'] = SLOPE,
                                        ['\\'] = SLOPE | HB_CELL_FLIP_X,
                                        ['='] = PLATFORM,
                                        ['%'] = BRICK};
    hb_cell cells[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells[i] = legend[(int)picture[i / COLUMNS][i % COLUMNS]];

    const hb_cell_block all = {.width = COLUMNS, .height = ROWS, .cells = cells};
    const hb_tile_layer layer = {.blocks = &all, .block_count = 1};
    const hb_map_desc desc = {.cell_width = CELL,
                              .cell_height = CELL,
                              .tiles = tiles,
                              .tile_count = 4,
                              .layers = &layer,
                              .layer_count = 1};
    hb_map *map;
    hb_error error;
    check(hb_map_create(&desc, NULL, &map, &error), &error);
    return map;
}

typedef struct player {
    hb_moved moved; // Its origin is between its feet.
    float fall;     // Pixels a tick.
} player;

typedef struct buttons {
    bool right, jump, down, fire;
} buttons;

// The shot crosses the level in one tick, and cannot pass through anything on the way.
static void fire(hb_map *map, hb_vec2 feet)
{
    const hb_shape shot = hb_circle(0, -14, 3);
    hb_map_hit hit;
    hb_error error;
    if (hb_map_sweep(map, &shot, feet, (hb_vec2){feet.x + 500, feet.y}, 0, &hit) &&
        (hit.part.cell & HB_CELL_TILE) == BRICK) {
        check(hb_map_set(map, hit.part.layer, hit.part.x, hit.part.y, 0, &error), &error);
        printf("  a brick breaks at (%g, %g)\n", hit.impact.point.x, hit.impact.point.y);
        picture[hit.part.y][hit.part.x] = ' ';
    }
}

// The game owns the velocity. hitbox says where that leads, and what was touched.
static void tick(hb_map *map, player *hero, buttons held)
{
    const hb_shape body = hb_box(-5, -24, 5, 0);
    if (hero->moved.on_floor || hero->moved.on_ceiling)
        hero->fall = 0;
    hero->fall += held.jump && hero->moved.on_floor ? -8 : 0.5F;

    const hb_vec2 motion = {held.right ? 2.5F : 0, hero->fall};
    hb_error error;
    check(hb_map_move(map, &body, hero->moved.at, motion,
                      &(hb_move_options){.drop_through = held.down}, &hero->moved, &error),
          &error);
    if (held.fire)
        fire(map, hero->moved.at);
}

int main(void)
{
    // Each move holds its buttons until the player stands at a place.
    static const struct {
        const char *name;
        buttons held;
        hb_vec2 goal;
    } script[] = {
        {"land", {0}, {40, 112}},
        {"run up the hill", {.right = true}, {130, 80}},
        {"run down it", {.right = true}, {290, 112}},
        {"jump onto the platform", {.jump = true}, {290, 64}},
        {"drop through it", {.down = true}, {290, 112}},
        {"run into the wall", {.right = true}, {379, 112}},
        {"shoot a way through", {.right = true, .fire = true}, {491, 112}},
    };
    hb_map *map = build_level();
    player hero = {.moved.at = {40, 40}};
    int ticks = 0;
    for (size_t i = 0; i < sizeof script / sizeof *script && ticks < MOST_TICKS; i++) {
        const hb_vec2 goal = script[i].goal, *at = &hero.moved.at;
        printf("tick %3d: %s\n", ticks, script[i].name);
        do {
            tick(map, &hero, script[i].held);
            char *under = &picture[(int)(at->y - 12) / CELL][(int)at->x / CELL];
            if (*under == ' ')
                *under = '.';
        } while (++ticks < MOST_TICKS &&
                 !(hero.moved.on_floor && at->x == goal.x && at->y == goal.y));
    }
    hb_map_destroy(map);

    for (int row = 0; row < ROWS; row++)
        puts(picture[row]);
    if (ticks == MOST_TICKS)
        fprintf(stderr, "platformer: stopped at (%g, %g)\n", hero.moved.at.x, hero.moved.at.y);
    return ticks == MOST_TICKS;
}
