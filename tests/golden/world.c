// A world of turning, sweeping actors on a changing map, with a swarm, and a rollback halfway.
// The table and the map go through their stored forms first.
#include "golden.h"

enum { ACTORS = 150, BULLETS = 400, SIDE = 24, STEPS = 12, REACH = 190, FRAMES = 8 };

static uint8_t bytes[1 << 19];

// All that a game would save beside the world's snapshot.
typedef struct game {
    rng dice;
    hb_actor actors[ACTORS];
    hb_vec2 at[ACTORS];
    float x[BULLETS], y[BULLETS], previous_x[BULLETS], previous_y[BULLETS];
    uint32_t tags[BULLETS];
} game;

static hb_table *make_table(golden *g)
{
    static const char *const roles[] = {"hurt", "hit", "graze"};
    hb_part parts[GOLDEN_SHAPES];
    hb_frame frames[FRAMES];
    for (int i = 0; i < GOLDEN_SHAPES; i++)
        parts[i] = (hb_part){roles[i % 3], g->shapes[i]};
    for (int i = 0; i < FRAMES; i++)
        frames[i] = (hb_frame){.parts = parts + 3 * i, .part_count = 3, .ms = 100};
    const hb_kind kinds[] = {{.name = "alien", .frames = frames, .frame_count = FRAMES}};

    hb_table *table;
    size_t size;
    must(g, hb_table_create(kinds, 1, NULL, &table, &g->error));
    must(g, hb_table_save(table, bytes, sizeof bytes, &size, &g->error));
    hb_table_destroy(table);
    mix_bytes(g, bytes, size);
    must(g, hb_table_load(bytes, size, NULL, &table, &g->error));
    return table;
}

static hb_cell roll_cell(golden *g)
{
    const uint32_t noise = (uint32_t)rng_next(&g->dice);
    return noise % 8 ? 0 : (noise & ~HB_CELL_TILE & ~0x10000000U) | (1 + (noise >> 8) % 3);
}

static hb_map *make_map(golden *g)
{
    const hb_part parts[] = {{"solid", hb_box(0, 0, 16, 16)},
                             {"solid", hb_polygon((hb_vec2[]){{0, 16}, {16, 4}, {16, 16}}, 3)},
                             {"solid", g->shapes[5]}};
    hb_tile tiles[3];
    hb_cell cells[SIDE * SIDE];
    for (int i = 0; i < 3; i++)
        tiles[i] = (hb_tile){.parts = &parts[i], .part_count = 1};
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = roll_cell(g);
    const hb_cell_block block = {-SIDE / 2, -SIDE / 2, SIDE, SIDE, cells};
    const hb_tile_layer layer = {.blocks = &block, .block_count = 1};
    const hb_map_desc desc = {.cell_width = 16,
                              .cell_height = 16,
                              .tiles = tiles,
                              .tile_count = 3,
                              .layers = &layer,
                              .layer_count = 1};

    hb_map *map;
    size_t size;
    must(g, hb_map_create(&desc, NULL, &map, &g->error));
    must(g, hb_map_save(map, bytes, sizeof bytes, &size, &g->error));
    hb_map_destroy(map);
    mix_bytes(g, bytes, size);
    must(g, hb_map_load(bytes, size, NULL, &map, &g->error));
    return map;
}

static void spawn(golden *g, hb_world *world, game *state, int i)
{
    hb_actor_options options = {.kind = "alien",
                                .frame = i % FRAMES,
                                .team = i % 3,
                                .user = (uint64_t)i,
                                .sweep = i % 4 == 0};
    options.at = state->at[i] = roll_near(g, (hb_vec2){0, 0}, REACH);
    options.pose = i % 2 ? roll_pose(g) : (hb_pose){0};
    must(g, hb_actor_create(world, &options, &state->actors[i], &g->error));
}

static void move_everything(golden *g, hb_world *world, hb_map *map, game *state)
{
    for (int i = 0; i < ACTORS; i++) {
        state->at[i] = roll_near(g, state->at[i], 8);
        must(g, hb_actor_set_position(world, state->actors[i], state->at[i], &g->error));
        if (rng_one_in(&g->dice, 20))
            must(g, hb_actor_set_pose(world, state->actors[i], roll_pose(g), &g->error));
        if (rng_one_in(&g->dice, 40)) {
            must(g, hb_actor_remove(world, state->actors[i], &g->error));
            spawn(g, world, state, i);
        }
    }
    for (int i = 0; i < BULLETS; i++) {
        const hb_vec2 to = roll_near(g, (hb_vec2){state->x[i], state->y[i]}, 40);
        state->previous_x[i] = state->x[i];
        state->previous_y[i] = state->y[i];
        state->x[i] = to.x;
        state->y[i] = to.y;
    }
    for (int x = -SIDE / 2; x < SIDE / 2; x++)
        must(g, hb_map_set(map, 0, x, x / 2, roll_cell(g), &g->error));
}

static void mix_event(golden *g, const hb_event *event)
{
    const hb_side sides[] = {event->a, event->b};
    for (int i = 0; i < 2; i++) {
        mix(g, sides[i].actor);
        mix(g, (uint64_t)sides[i].part << 32 | sides[i].bullet);
    }
    mix(g, (uint64_t)event->rule << 32 | event->type);
    mix(g, (uint64_t)event->cell_x << 32 | (uint32_t)event->cell_y);
    mix_float(g, event->time);
    mix_vec2(g, event->point);
    mix_vec2(g, event->normal);
    g->hits++;
}

static void ask_questions(golden *g, hb_world *world, const hb_map *map)
{
    const hb_shape walker = hb_box(-3, -10, 3, 0);
    for (int i = 0; i < 20; i++) {
        const hb_vec2 from = roll_near(g, (hb_vec2){0, 0}, REACH);
        const hb_vec2 motion = roll_near(g, (hb_vec2){0, 10}, 30);
        const hb_vec2 to = {from.x + motion.x, from.y + motion.y};
        hb_found found = {0};
        size_t total;
        must(g, hb_world_sweep(world, roll_shape(g), from, to, NULL, &found, 1, &total, &g->error));
        mix(g, total);
        mix(g, found.actor);
        mix_float(g, found.time);
        hb_moved moved;
        must(g, hb_map_move(map, &walker, from, motion, NULL, &moved, &g->error));
        mix_vec2(g, moved.at);
        mix_vec2(g, moved.floor_normal);
    }
}

static void play(golden *g, hb_world *world, hb_map *map, game *state)
{
    g->dice = state->dice;
    for (int step = 0; step < STEPS / 2; step++) {
        move_everything(g, world, map, state);
        hb_events events;
        must(g, hb_world_step(world, &events, &g->error));
        for (size_t i = 0; i < events.count; i++)
            mix_event(g, &events.items[i]);
        ask_questions(g, world, map);
        mix(g, hb_world_hash(world));
    }
    state->dice = g->dice;
}

void golden_world(golden *g)
{
    static const hb_rule rules[] = {
        {.a = "hit", .b = "hurt", .wants_point = true},
        {.a = "hit", .b = "graze", .once = true, .yields_to = HB_RULE(0)},
        {.a = "hurt", .b = "solid", .wants_point = true}};
    static game state, saved;
    hb_table *table = make_table(g);
    hb_map *map = make_map(g);
    hb_world *world;
    must(g, hb_world_create(table, rules, 3, &(hb_world_options){.map = map}, &world, &g->error));
    for (int i = 0; i < ACTORS; i++)
        spawn(g, world, &state, i);

    const hb_world_swarm_options swarm = {
        .types = &(hb_bullet_type){.kind = "alien"}, .type_count = 1, .team = 1};
    const hb_bullets bullets = {.x = state.x,
                                .y = state.y,
                                .count = BULLETS,
                                .previous_x = state.previous_x,
                                .previous_y = state.previous_y};
    must(g, hb_world_add_swarm(world, &swarm, NULL, &g->error));
    must(g, hb_world_set_bullets(world, 0, &bullets, state.tags, &g->error));
    state.dice = g->dice;
    play(g, world, map, &state);

    size_t size;
    saved = state;
    must(g, hb_world_snapshot(world, bytes, sizeof bytes, &size, &g->error));
    mix_bytes(g, bytes, size);
    play(g, world, map, &state);
    const uint64_t first_time = hb_world_hash(world);
    state = saved;
    must(g, hb_world_restore(world, bytes, size, &g->error));
    play(g, world, map, &state);
    g->error = (hb_error){HB_ERR_FORMAT, "the replay ended in another state"};
    must(g, hb_world_hash(world) == first_time ? HB_OK : g->error.status);

    hb_world_destroy(world);
    hb_map_destroy(map);
    hb_table_destroy(table);
}
