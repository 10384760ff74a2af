// Makes each call of release 1.0.0 that its examples and its golden scene do not, on seeded input,
// and prints a hash of each group's answers. It must use nothing newer than that release.
#include <hitbox/hitbox.h>
#include <hitbox/skeleton.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHAPES = 6, SIDE = 12, ACTORS = 40, ROUNDS = 300, REACH = 90 };

static uint64_t dice = 1, hash;
static hb_shape shapes[SHAPES];
static hb_error error;

static void must(hb_status status)
{
    if (status) {
        printf("error: %s\n", error.message);
        exit(1);
    }
}

static int roll(int count)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice >> 33) % (uint64_t)count);
}

static hb_vec2 roll_place(int reach)
{
    const int x = roll(8 * reach) - 4 * reach, y = roll(8 * reach) - 4 * reach;
    return (hb_vec2){(float)x / 4, (float)y / 4};
}

static void note(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = (hash ^ bits ^ bits >> 32) * 0x100000001b3U + 1;
    }
}

// No value may depend on another's call, as C leaves their order open.
#define NOTE(...) note((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void report(const char *group)
{
    printf("%s %016llx\n", group, (unsigned long long)hash);
}

static void note_mask(hb_mask *mask)
{
    const hb_pixel_box box = hb_mask_bounds(mask);
    NOTE(box.x0, box.y0, box.x1, box.y1, (double)hb_mask_area(mask));
    for (int i = 0; i < 400; i++)
        NOTE(hb_mask_get(mask, i % 20, i / 20));
    hb_mask_destroy(mask);
}

static hb_mask *tour_masks(void)
{
    uint8_t rgba[9][12][4] = {{{0}}};
    for (int i = 0; i < 9 * 12; i++)
        rgba[i / 12][i % 12][3] = (uint8_t)(i % 12 > i / 12 ? 255 : roll(140));
    hb_mask *mask, *other;
    must(
        hb_mask_from_rgba(**rgba, 12, 9, &(hb_mask_options){.alpha_threshold = 99}, &mask, &error));
    must(hb_mask_grow(mask, 2, &other, &error));
    note_mask(other);
    must(hb_mask_shrink(mask, 1, &other, &error));
    note_mask(other);
    must(hb_mask_transform(mask, (hb_pose){33, 1.5F, true, false}, &other, &error));
    hb_pair *pair;
    must(hb_pair_create(mask, other, &pair, &error));
    for (int i = 0; i < ROUNDS; i++) {
        const int dx = roll(40) - 25, dy = roll(40) - 25;
        float time = 0;
        NOTE(hb_mask_overlap(mask, other, dx, dy), (hb_pair_overlap)(pair, dx, dy),
             hb_pair_overlap_inline(pair, dx, dy), hb_pair_sweep(pair, dx, dy, -dy, dx, &time));
        NOTE(time);
    }
    hb_pair_destroy(pair);
    note_mask(other);
    report("masks");
    return mask;
}

static void tour_shapes(const hb_mask *mask)
{
    shapes[0] = hb_box_inclusive(0, 0, 15, 15);
    shapes[1] = hb_polygon((hb_vec2[]){{0, 16}, {16, 0}, {16, 16}}, 3);
    shapes[2] = hb_pixels(mask, 0, 4);
    shapes[3] = hb_circle(0, 0, 5);
    shapes[4] = hb_capsule(0, -12, 0, -4, 4);
    shapes[5] = hb_box(-3, -10, 3, 0);
    for (int i = 0; i < ROUNDS; i++) {
        const hb_vec2 from = roll_place(30), to = roll_place(30);
        hb_vec2 min, max;
        hb_impact impact = {0};
        NOTE(hb_shape_bounds(&shapes[i % SHAPES], &min, &max),
             hb_ray(from, to, &shapes[i % SHAPES], (hb_vec2){0, 0}, &impact));
        NOTE(min.x, max.y, impact.time, impact.point.x, impact.normal.y, impact.started_inside);
    }
    report("shapes");
}

static void note_map_part(const hb_map_part *part)
{
    NOTE(part->layer, part->x, part->y, part->cell, part->part, part->role);
}

static hb_map *make_map(void)
{
    const hb_part parts[] = {
        {"solid", shapes[0]}, {"solid", shapes[1]}, {"solid", shapes[2]}, {"one_way", shapes[0]}};
    hb_tile tiles[4];
    hb_cell cells[SIDE * SIDE];
    for (int i = 0; i < 4; i++)
        tiles[i] = (hb_tile){.parts = &parts[i], .part_count = 1};
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = roll(4) ? 0 : (hb_cell)(1 + i % 4) | (i % 3 ? 0 : HB_CELL_FLIP_X);
    const hb_cell_block block = {-SIDE / 2, -SIDE / 2, SIDE, SIDE, cells};
    const hb_tile_layer layer = {.name = "ground", .blocks = &block, .block_count = 1};
    const hb_map_object post = {{"solid", shapes[4]}, {7, 7}};
    hb_map *map;
    must(hb_map_create(&(hb_map_desc){16, 16, tiles, 4, &layer, 1, &post, .object_count = 1}, NULL,
                       &map, &error));
    return map;
}

static void tour_map(const hb_map *map)
{
    const hb_map_info info = hb_map_get_info(map);
    NOTE(info.tile_count, info.object_count, info.role_count, info.bounds.x0, info.bounds.y1,
         hb_map_find_layer(map, hb_map_layer_name(map, 0)),
         hb_map_find_role(map, hb_map_role(map, 1)));
    for (int i = 0; i < ROUNDS; i++) {
        const hb_vec2 from = roll_place(REACH), to = roll_place(REACH);
        hb_map_part part = {0};
        hb_map_hit hits[3] = {{.part.layer = 0}};
        hb_shape shape = {0};
        hb_vec2 at = {0};
        NOTE((double)hb_map_overlap(map, &shapes[i % SHAPES], from, 0, &part, 1),
             (double)hb_map_sweep_all(map, &shapes[i % SHAPES], from, to, 1, hits, 2),
             hb_map_ray(map, from, to, 0, &hits[2]), hb_map_get(map, 0, i % 7, i % 5));
        NOTE(hb_map_shape(map, &part, &shape, &at));
        NOTE(shape.type, shape.points[0].x, at.x, at.y);
        for (int j = 0; j < 3; j++) {
            note_map_part(&hits[j].part);
            NOTE(hits[j].impact.time, hits[j].impact.normal.x);
        }
    }
    report("maps");
}

static void tour_swarm(const hb_map *map)
{
    hb_vec2 places[ROUNDS];
    hb_hit items[ROUNDS], first = {0};
    hb_map_part parts[ROUNDS];
    for (int i = 0; i < ROUNDS; i++)
        places[i] = roll_place(REACH);
    const hb_bullets bullets = {&places->x, &places->y, ROUNDS, .stride = sizeof *places};
    hb_hits hits = {items, .capacity = ROUNDS};
    hb_swarm *swarm;
    must(hb_swarm_create(&shapes[3], 1, NULL, &swarm, &error));
    must(hb_map_test_bullets(map, swarm, &bullets, 0, &hits, parts, &error));
    NOTE(hb_swarm_any(swarm, &bullets, &(hb_target){.shape = &shapes[2]}, 1, &first));
    NOTE(first.bullet);
    for (size_t i = 0; i < hits.count; i++) {
        NOTE(items[i].bullet, items[i].target);
        note_map_part(&parts[i]);
    }
    hb_swarm_destroy(swarm);
    report("swarms");
}

static hb_table *make_table(void)
{
    hb_part parts[SHAPES];
    hb_frame frames[SHAPES];
    for (int i = 0; i < SHAPES; i++) {
        parts[i] = (hb_part){i < 2 ? "solid" : "body", shapes[i]};
        frames[i] = (hb_frame){&parts[i], .part_count = 1};
    }
    hb_table *table;
    must(hb_table_create(&(hb_kind){"thing", frames, .frame_count = SHAPES}, 1, NULL, &table,
                         &error));
    NOTE(hb_table_kind_count(table), hb_table_role_count(table),
         hb_table_find_kind(table, hb_table_kind(table, 0)->name),
         hb_table_find_role(table, hb_table_role(table, 1)));
    return table;
}

static void note_line(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 to)
{
    (void)context;
    NOTE((double)part->actor, part->part, part->touching, from.x, from.y, to.x, to.y);
}

static void ask(hb_world *world, hb_actor actor)
{
    const hb_vec2 from = roll_place(REACH), to = roll_place(REACH);
    const hb_filter filter = {.roles = {"body", "solid"}, .team = roll(3), .ignore = actor};
    hb_found found[3] = {{0}};
    size_t totals[3];
    must(hb_world_overlap(world, &shapes[0], from, &filter, &found[0], 1, &totals[0], &error));
    must(hb_world_ray(world, from, to, &filter, &found[1], 1, &totals[1], &error));
    must(hb_actor_overlap(world, actor, to, NULL, &found[2], 1, &totals[2], &error));
    for (int i = 0; i < 3; i++)
        NOTE((double)totals[i], (double)found[i].actor, (double)found[i].user, found[i].part,
             found[i].cell_x, found[i].time, found[i].point.x, found[i].normal.y);
}

static void change(hb_world *world, hb_actor actor, int round)
{
    const hb_vec2 by = roll_place(round % 5 ? 4 : 30);
    const hb_move_options options = {.drop_through = round % 7 == 0, .top_down = round % 3 == 0};
    hb_actor_options is;
    hb_moved moved = {0};
    NOTE(hb_actor_move(world, actor, "body", by, NULL, &options, &moved, NULL));
    NOTE(moved.at.x, moved.at.y, moved.on_floor, moved.on_wall, moved.on_ceiling, moved.pushed_out,
         moved.stuck, moved.floor_normal.x, moved.wall_normal.y);
    must(hb_actor_get(world, actor, &is, &error));
    is.pose.flip_x = roll(9) == 0;
    must(hb_actor_set(world, actor, &is, &error));
    must(hb_actor_enable(world, actor, "body", roll(9), &error));
    if (roll(20) == 0)
        must(hb_actor_teleport(world, actor, by, &error));
    if (roll(20) == 0)
        must(hb_actor_set_positions(world, &actor, &by.y, &by.x, 0, 1, &error));
}

static void tour_world(hb_map *map)
{
    const hb_rule rules[] = {{"body", "body", .wants_push = true}, {"body", "solid", .once = true}};
    hb_table *tables[] = {make_table(), NULL};
    hb_world *world;
    hb_actor actors[ACTORS];
    must(hb_world_create(tables[0], rules, 2, NULL, &world, &error));
    must(hb_world_set_map(world, map, &error));
    for (int i = 0; i < ACTORS; i++) {
        const hb_actor_options options = {"thing", i % SHAPES, roll_place(REACH), .team = i % 3};
        must(hb_actor_create(world, &options, &actors[i], &error));
    }
    tables[1] = make_table();
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < ACTORS; i++)
            change(world, actors[i], round + i);
        must(hb_world_set_table(world, tables[round / 50 % 2], &error));
        hb_events events;
        must(hb_world_step(world, &events, &error));
        for (const hb_event *it = events.items; it < events.items + events.count; it++)
            NOTE(it->type, it->rule, (double)it->a.actor, (double)it->b.actor, it->push.x,
                 it->push.y);
        must(round % 2 ? hb_world_share(world, &error) : HB_OK);
        ask(world, actors[round % ACTORS]);
        uint64_t touching;
        NOTE((double)hb_world_touching(world, &touching, 1), hb_actor_exists(world, actors[0]),
             hb_world_roles_touch(world, "body", "solid"));
        NOTE((double)touching, (double)(hb_world_hash(world) >> 12));
    }
    must(hb_world_draw(world, &(hb_draw_options){.line = note_line}, &error));
    hb_world_destroy(world);
    hb_table_destroy(tables[0]);
    hb_table_destroy(tables[1]);
    report("worlds");
}

static void shoot(const hb_stage *stage)
{
    for (int i = 0; i < ROUNDS; i++) {
        const hb_vec2 from = roll_place(4);
        const hb_ray3 ray = {{from.x, from.y, -9}, {0.125F, 0, 1}, .length = 20};
        const hb_stage_query query = {.ignore_team = i % 3};
        hb_stage_hit hits[2] = {{.part = 0}};
        size_t total, skipped;
        bool any;
        must(hb_stage_ray_any(stage, &ray, &query, &any, &error));
        must(hb_stage_ray_all(stage, &ray, &query, &hits[0], 1, &total, &error));
        must(hb_stage_ray_batch(stage, &ray, 1, &query, &hits[1], &skipped, &error));
        NOTE(any, (double)total, (double)skipped, hits[0].body.index, hits[0].distance,
             hits[1].body.generation, hits[1].normal.x);
    }
}

static void tour_skeletons(void)
{
    const hb_rig_part chest = {0, "chest", "hurt",
                               .solid = {HB_SOLID_CAPSULE, .b = {0, 2, 0}, .radius = 1}};
    const hb_rig_desc desc = {&chest, 1, (const char *[]){"spine"}, .bone_count = 1};
    hb_rig *rig;
    hb_stage *stage;
    must(hb_rig_create(&desc, NULL, &rig, &error));
    must(hb_stage_create(&(hb_stage_options){.history_ticks = 4}, &stage, &error));
    for (int i = 0; i < 8; i++) {
        const hb_vec2 at = roll_place(4);
        const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, at.x, at.y, (float)i, 1};
        hb_body body;
        hb_solid solids[HB_MAX_RIG_PARTS];
        int count;
        must(hb_body_create(stage, rig, 0, &body, &error));
        must(hb_body_set_rig(stage, body, rig, &error));
        must(hb_body_pose(stage, body, &(hb_bone_pose){matrix, .count = 1}, &error));
        must(hb_body_solids(stage, body, NULL, solids, &count, &error));
        must(hb_body_set_team(stage, body, i % 3, &error));
        must(i == 5 ? hb_body_remove(stage, body, &error)
                    : hb_body_set_alive(stage, body, i != 2, &error));
        must(hb_stage_record(stage, i, &error));
        NOTE(count, solids->a.x, solids->b.y);
    }
    double oldest, newest;
    NOTE(hb_rig_find_bone(rig, "spine"), hb_stage_history(stage, &oldest, &newest));
    NOTE(oldest, newest);
    shoot(stage);
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
    report("skeletons");
}

int main(void)
{
    printf("release %.2sx\n", hb_version());
    hb_mask *mask = tour_masks();
    tour_shapes(mask);
    hb_map *map = make_map();
    tour_map(map);
    tour_swarm(map);
    tour_world(map);
    tour_skeletons();
    hb_map_destroy(map);
    hb_mask_destroy(mask);
    return 0;
}
