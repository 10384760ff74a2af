// Plays a seeded scene, and writes what another language needs to play it again and compare:
//
//   table, map   What the world is made of. Its one swarm is of "bullet", and its rules are below.
//   scene        An action to a line.
//   printed      Each step's events and hash, and last the hash after restoring `middle`.
//   middle, end  Snapshots.
#include "support/random.h"
#include "support/shapes.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>

enum { ACTORS = 12, BULLETS = 24, STEPS = 60, SIDE = 96, CELL = 16, MOST_BYTES = 1 << 16 };

static const hb_rule rules[] = {{.a = "body", .b = "body"},
                                {.a = "body", .b = "solid", .no_stay = true}};

typedef struct recorder {
    FILE *scene, *printed;
    hb_map *map;
    hb_world *world;
    hb_actor actors[ACTORS];
    float x[BULLETS], y[BULLETS], angle[BULLETS];
    uint32_t tags[BULLETS];
    rng random;
    size_t events;
} recorder;

static unsigned char bytes[MOST_BYTES];

static void write_bytes(const char *name, size_t size)
{
    FILE *file = fopen(name, "wb");
    CHECK(file && fwrite(bytes, size, 1, file) && fclose(file) == 0, "cannot write %s", name);
}

static hb_table *make_table(void)
{
    hb_mask *mask =
        mask_from_text("...##....... ..####...... ############ ##########.. ##...##.....");
    const hb_part parts[] = {{"body", hb_pixels(mask, -6, -2)},
                             {"feet", hb_box(-3, -3, 3, 3)},
                             {"body", hb_capsule(-5, 0, 5, 0, 1)}};
    const hb_frame frames[] = {{parts, .part_count = 2}, {parts + 2, .part_count = 1}};
    const hb_kind kinds[] = {{"ship", frames, .frame_count = 1},
                             {"bullet", frames + 1, .frame_count = 1}};
    hb_table *table;
    size_t size;
    CHECK_OK(hb_table_create(kinds, 2, NULL, &table, NULL));
    CHECK_OK(hb_table_save(table, bytes, sizeof bytes, &size, NULL));
    write_bytes("table", size);
    hb_mask_destroy(mask);
    return table;
}

static hb_map *make_map(void)
{
    const hb_cell cells[] = {1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1};
    const hb_tile tile = {&(hb_part){"solid", hb_box(0, 0, CELL, CELL)}, .part_count = 1};
    const hb_tile_layer layer = {.blocks = &(hb_cell_block){0, 4, 6, 2, cells}, .block_count = 1};
    hb_map *map;
    size_t size;
    CHECK_OK(hb_map_create(&(hb_map_desc){CELL, CELL, &tile, 1, &layer, .layer_count = 1}, NULL,
                           &map, NULL));
    CHECK_OK(hb_map_save(map, bytes, sizeof bytes, &size, NULL));
    write_bytes("map", size);
    return map;
}

// A number in eighths, so that its text is exact in every language. It is added to the scene's
// line.
static float next_number(recorder *it, int low, int high)
{
    const float number = (float)rng_int(&it->random, 8 * low, 8 * high) / 8;
    fprintf(it->scene, " %g", number);
    return number;
}

static hb_vec2 next_point(recorder *it, int low, int high)
{
    const float x = next_number(it, low, high);
    return (hb_vec2){x, next_number(it, low, high)};
}

static void change_actor(recorder *it, int i, int step)
{
    static const char *const actions[] = {"move", "pose", "walk"};
    const int action = i % 3 == 2 ? 2 : rng_int(&it->random, 0, 1);
    fprintf(it->scene, "%s %d", actions[action], i);
    if (action == 0) {
        CHECK_OK(hb_actor_set_position(it->world, it->actors[i], next_point(it, 0, SIDE), NULL));
    } else if (action == 1) {
        const hb_pose pose = {.angle = next_number(it, 0, 360), .flip_x = step % 2};
        fprintf(it->scene, " %d", pose.flip_x);
        CHECK_OK(hb_actor_set_pose(it->world, it->actors[i], pose, NULL));
    } else {
        CHECK_OK(hb_actor_move(it->world, it->actors[i], "feet", next_point(it, -4, 6), NULL, NULL,
                               NULL, NULL));
    }
    fputc('\n', it->scene);
}

static int slot_of(hb_side side)
{
    return side.actor ? (int)HB_ACTOR_SLOT(side.actor) : -1;
}

static void play_step(recorder *it, int step)
{
    for (int i = 0; i < ACTORS; i++)
        change_actor(it, i, step);
    for (int i = 0; i < BULLETS; i += step ? 2 : 1) {
        fprintf(it->scene, "bullet %d", i);
        it->x[i] = next_number(it, 0, SIDE);
        it->y[i] = next_number(it, 0, SIDE);
        it->angle[i] = next_number(it, 0, 360);
        fputc('\n', it->scene);
    }
    if (step % 16 == 9) {
        fputs("carve", it->scene);
        const hb_shape crater = hb_circle(0, 0, 9);
        const hb_vec2 at = next_point(it, 70, 90);
        CHECK_OK(hb_map_carve(it->map, &crater, at.x, at.y, NULL, NULL));
        fputc('\n', it->scene);
    }

    static const char *const types[] = {"", "begin", "stay", "end"};
    hb_events events;
    fputs("step\n", it->scene);
    CHECK_OK(hb_world_step(it->world, &events, NULL));
    for (const hb_event *event = events.items; event < events.items + events.count; event++)
        fprintf(it->printed, "%s %d %d %d %d %d\n", types[event->type], event->rule,
                slot_of(event->a), (int)event->a.bullet, slot_of(event->b), (int)event->b.bullet);
    fprintf(it->printed, "%016" PRIx64 "\n", hb_world_hash(it->world));
    it->events += events.count;
}

int main(void)
{
    static recorder it;
    hb_table *table = make_table();
    it = (recorder){fopen("scene", "w"), fopen("printed", "w"), .map = make_map()};
    CHECK(it.scene && it.printed, "cannot write here");
    CHECK_OK(hb_world_create(table, rules, 2, &(hb_world_options){.map = it.map}, &it.world, NULL));
    const hb_world_swarm_options swarm = {&(hb_bullet_type){.kind = "bullet"}, .type_count = 1};
    CHECK_OK(hb_world_add_swarm(it.world, &swarm, NULL, NULL));
    CHECK_OK(hb_world_set_bullets(
        it.world, 0, &(hb_bullets){it.x, it.y, BULLETS, .angle = it.angle}, it.tags, NULL));
    for (int i = 0; i < ACTORS; i++) {
        fputs("add", it.scene);
        const hb_actor_options ship = {
            .kind = "ship", .at = next_point(&it, 0, 60), .sweep = i % 4 == 0};
        fprintf(it.scene, " %d\n", ship.sweep);
        CHECK_OK(hb_actor_create(it.world, &ship, &it.actors[i], NULL));
    }

    uint64_t middle = 0;
    for (int step = 0; step < STEPS; step++) {
        play_step(&it, step);
        size_t size;
        CHECK_OK(hb_world_snapshot(it.world, bytes, sizeof bytes, &size, NULL));
        write_bytes(step == STEPS / 2 ? "middle" : "end", size);
        middle = step == STEPS / 2 ? hb_world_hash(it.world) : middle;
    }
    fprintf(it.printed, "%016" PRIx64 "\n", middle);
    hb_world_destroy(it.world);
    hb_map_destroy(it.map);
    hb_table_destroy(table);
    return fclose(it.scene) || fclose(it.printed) || it.events < STEPS;
}
