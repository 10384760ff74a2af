// What a game would do with a table, a map, a rig or a world that has just loaded.
#include "formats/sample/game.h"
#include "fuzz/target.h"
#include "support/arena.h"

#include <string.h>

enum { MOST_TRIED = 4 }; // Of kinds, frames and the like, so that a run stays short.

#define NOTE(run, value) art_put(&(run)->answers, &(value), sizeof(value))

// Adds an object's stored form to the answers, and gives it until the next is added. NULL without
// memory.
#define DEFINE_SAVE(name, type, save)                                                              \
    static const char *name(fuzz_run *run, const type *object, size_t *size)                       \
    {                                                                                              \
        PROMISE(save(object, NULL, 0, size, NULL) == HB_OK);                                       \
        char *bytes = art_extend(&run->answers, *size);                                            \
        PROMISE(!bytes || save(object, bytes, *size, size, NULL) == HB_OK);                        \
        return bytes;                                                                              \
    }
DEFINE_SAVE(save_table, hb_table, hb_table_save)
DEFINE_SAVE(save_map, hb_map, hb_map_save)
DEFINE_SAVE(save_rig, hb_rig, hb_rig_save)
DEFINE_SAVE(save_world, hb_world, hb_world_snapshot)

// For calls that nothing but a lack of memory may stop.
static hb_status must(hb_status status)
{
    PROMISE(!status || status == HB_ERR_MEMORY);
    return status;
}

// For calls that may also meet a limit, after which the run goes on.
static hb_status may(hb_status status)
{
    return status == HB_ERR_MEMORY ? status : HB_OK;
}

static hb_status check_saved_twice(fuzz_run *run, const char *second, size_t size,
                                   size_t first_size)
{
    if (!second)
        return art_no_memory(&run->error);
    PROMISE(size == first_size && memcmp(second - size, second, size) == 0);
    return HB_OK;
}

static hb_status step(fuzz_run *run, hb_world *world)
{
    hb_events events;
    const hb_status status = must(hb_world_step(world, &events, &run->error));
    if (events.count)
        art_put(&run->answers, events.items, events.count * sizeof *events.items);
    hb_side_info info;
    for (const hb_event *event = events.items; event && event < events.items + events.count;
         event++) {
        if (hb_world_get_side(world, event, &event->a, &info))
            art_put(&run->answers, info.name, strlen(info.name));
        if (hb_world_get_side(world, event, &event->b, &info))
            art_put(&run->answers, info.name, strlen(info.name));
    }
    return status;
}

static hb_status move_actors(fuzz_run *run, hb_world *world)
{
    hb_actor actors[MOST_TRIED];
    if (hb_world_actors(world, actors, MOST_TRIED) < 2)
        return HB_OK;
    hb_walked walked;
    if (!hb_actor_walk(world, actors[0], 0, 3, 5, NULL, NULL, &walked, NULL))
        NOTE(run, walked.moved.at);
    hb_status status =
        may(hb_actor_carry(world, actors[1], 0, -4, 2, NULL, NULL, NULL, &run->error));
    if (!status)
        status = may(hb_world_separate(world, 0, 2, NULL, NULL, NULL, &run->error));
    return status ? status
                  : may(hb_actor_set_pose(world, actors[0], (hb_pose){.angle = 90}, &run->error));
}

hb_status fuzz_use_world(fuzz_run *run, hb_world *world)
{
    size_t size, total;
    const uint64_t hash = hb_world_hash(world);
    const char *bytes = save_world(run, world, &size);
    if (!bytes)
        return art_no_memory(&run->error);
    hb_status status = must(hb_world_restore(world, bytes, size, &run->error));
    PROMISE(hb_world_hash(world) == hash);
    if (!status)
        status = step(run, world);
    if (!status)
        status = move_actors(run, world);

    hb_found found[MOST_TRIED];
    const hb_shape ball = hb_circle(0, 0, 12);
    PROMISE(hb_world_sweep(world, &ball, (hb_vec2){-40, -9}, (hb_vec2){40, 30}, NULL, found,
                           MOST_TRIED, &total, NULL) == HB_OK);
    NOTE(run, total);
    if (!status && total && found[0].actor != HB_MAP_ACTOR)
        status = must(hb_actor_remove(world, found[0].actor, &run->error));
    return status ? status : step(run, world);
}

static hb_status add_actors(fuzz_run *run, hb_world *world, const hb_kind *kind)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < kind->frame_count && i < MOST_TRIED; i++) {
        const hb_actor_options options = {.kind = kind->name,
                                          .frame = i,
                                          .at = {(float)i * 9, 1.5F},
                                          .pose = {.angle = (float)i * 45, .flip_x = i == 2},
                                          .sweep = i == 0};
        hb_actor actor;
        status = may(hb_actor_create(world, &options, &actor, &run->error));
        if (actor)
            status = must(hb_actor_set_position(world, actor, (hb_vec2){2, 0}, &run->error));
    }
    return status;
}

static hb_status play_table(fuzz_run *run, const hb_table *table)
{
    const int role_count = hb_table_role_count(table);
    const hb_rule rule = {.a = hb_table_role(table, 0),
                          .b = hb_table_role(table, role_count - 1),
                          .wants_push = true};
    const hb_world_options options = sample_world_options();
    hb_world *world;
    hb_status status =
        must(hb_world_create(table, &rule, role_count > 0, &options, &world, &run->error));
    for (int i = 0; !status && i < hb_table_kind_count(table) && i < MOST_TRIED; i++) {
        const hb_kind *kind = hb_table_kind(table, i);
        PROMISE(hb_table_find_kind(table, kind->name) == i);
        for (int clip = 0; clip < kind->clip_count; clip++) {
            const int frame = hb_table_clip_frame(table, i, clip, 12345.6);
            PROMISE(frame >= 0 && frame < kind->frame_count);
        }
        status = add_actors(run, world, kind);
    }
    if (!status)
        status = fuzz_use_world(run, world);
    hb_world_destroy(world);
    return status;
}

hb_status fuzz_use_table(fuzz_run *run, const hb_table *table)
{
    size_t first_size, size;
    const char *bytes = save_table(run, table, &first_size);
    if (!bytes)
        return art_no_memory(&run->error);
    hb_table *copy;
    hb_status status = must(hb_table_load(bytes, first_size, NULL, &copy, &run->error));
    if (status)
        return status;
    bytes = save_table(run, copy, &size);
    hb_table_destroy(copy);
    status = check_saved_twice(run, bytes, size, first_size);
    return status ? status : play_table(run, table);
}

static hb_status wear_map(fuzz_run *run, hb_map *map)
{
    hb_map_entity entity;
    for (int i = 0; i < MOST_TRIED && hb_map_get_entity(map, i, &entity); i++) {
        PROMISE(hb_map_find_entity_by_id(map, entity.label.id) <= i);
        PROMISE(!entity.object_count || hb_map_entity_of(map, entity.first_object) == i);
        PROMISE(!hb_map_enable_entity(map, i, !hb_map_entity_is_enabled(map, i), NULL));
    }
    const hb_shape crater = hb_circle(0, 0, 3);
    hb_vec2 normal = {0, 0};
    hb_map_normal(map, 24, 16, 6, 0, &normal);
    NOTE(run, normal);
    return may(hb_map_carve(map, &crater, 25, 16, NULL, &run->error));
}

static hb_status play_map(fuzz_run *run, hb_map *map)
{
    const hb_pixel_box bounds = hb_map_get_info(map).bounds;
    const hb_vec2 corner = {(float)bounds.x0, (float)bounds.y0};
    const hb_vec2 inside = {corner.x + 40, corner.y + 30};
    const hb_shape box = hb_box(-3, -4, 3, 4);
    hb_map_hit hits[MOST_TRIED];
    const size_t count = hb_map_sweep_all(map, &box, corner, inside, 0, hits, MOST_TRIED);
    NOTE(run, count);
    PROMISE(hb_map_sweep(map, &box, corner, inside, 0, NULL) == (count > 0));
    hb_shape shape;
    hb_vec2 at;
    PROMISE(!count || hb_map_shape(map, &hits[0].part, &shape, &at));

    hb_moved moved;
    if (!hb_map_move(map, &box, (hb_vec2){4, 4}, (hb_vec2){20, 20}, NULL, &moved, NULL))
        NOTE(run, moved.at);
    const hb_status status = may(hb_map_set(map, 0, 0, 0, 1 | HB_CELL_TRANSPOSE, &run->error));
    const size_t overlaps = hb_map_overlap(map, &box, (hb_vec2){0, 0}, 0, NULL, 0);
    NOTE(run, overlaps);
    return status ? status : wear_map(run, map);
}

hb_status fuzz_use_map(fuzz_run *run, hb_map *map)
{
    size_t first_size, size;
    const char *bytes = save_map(run, map, &first_size);
    if (!bytes)
        return art_no_memory(&run->error);
    hb_map *copy;
    hb_status status = must(hb_map_load(bytes, first_size, NULL, &copy, &run->error));
    if (status)
        return status;
    bytes = save_map(run, copy, &size);
    hb_map_destroy(copy);
    status = check_saved_twice(run, bytes, size, first_size);
    return status ? status : play_map(run, map);
}

static void shoot(fuzz_run *run, const hb_stage *stage)
{
    const hb_stage_query query = {.rewind = true, .time = 0.5, .every_part = true};
    const hb_ray3 ray = {{0, 0.25F, -5}, {0, 0, 1}, 100, 0.5F};
    const hb_capsule3 from = {{0, 0, -1}, {2, 0, -1}, 0.1F}, to = {{0, 0, -1}, {0, 1, 1}, 0.1F};
    hb_stage_hit hits[MOST_TRIED];
    size_t totals[3];
    PROMISE(!hb_stage_ray_all(stage, &ray, &query, hits, MOST_TRIED, &totals[0], NULL));
    PROMISE(!totals[0] || hits[0].distance >= 0);
    PROMISE(!hb_stage_overlap(stage, &to, &query, hits, MOST_TRIED, &totals[1], NULL));
    PROMISE(!totals[1] || hits[0].distance >= 0);
    PROMISE(!hb_stage_swing(stage, &from, &to, &query, hits, MOST_TRIED, &totals[2], NULL));
    NOTE(run, totals);
}

static hb_status play_rig(fuzz_run *run, const hb_rig *rig)
{
    static float matrices[HB_MAX_RIG_BONES][12];
    const hb_bone_pose pose = {.matrices = matrices,
                               .count = hb_rig_describe(rig)->bone_count,
                               .layout = HB_MATRIX_COLUMNS_3X4};
    hb_stage *stage;
    hb_body body;
    hb_status status =
        must(hb_stage_create(&(hb_stage_options){.history_ticks = 2}, &stage, &run->error));
    if (!status)
        status = must(hb_body_create(stage, rig, 0, &body, &run->error));
    for (int tick = 0; !status && tick < 2; tick++) {
        for (int i = 0; i < pose.count; i++)
            memcpy(matrices[i], (float[12]){1, 0, 0, 0, 1, 0, 0, 0, 1, (float)tick / 4},
                   sizeof matrices[i]);
        PROMISE(!hb_body_pose(stage, body, &pose, NULL) && !hb_stage_record(stage, tick, NULL));
    }
    if (!status)
        shoot(run, stage);
    hb_stage_destroy(stage);
    return status;
}

hb_status fuzz_use_rig(fuzz_run *run, const hb_rig *rig)
{
    size_t first_size, size;
    const char *bytes = save_rig(run, rig, &first_size);
    if (!bytes)
        return art_no_memory(&run->error);
    hb_rig *copy;
    hb_status status = must(hb_rig_load(bytes, first_size, NULL, &copy, &run->error));
    if (status)
        return status;
    bytes = save_rig(run, copy, &size);
    hb_rig_destroy(copy);
    status = check_saved_twice(run, bytes, size, first_size);
    return status ? status : play_rig(run, rig);
}
