// The random game's turning sweeps. Their answer is only bounded, and parts-turning holds it to
// that bound. So the model puts each two parts alone in a world of their own: nothing else in the
// game, nor any grid, cache or sleeper, may change what they give there.
#include "model.h"

#include <math.h>

bool model_turns(const entity *one)
{
    return one->is.sweep && one->is.turn && fmodf(one->is.pose.angle - one->from_angle, 360) != 0;
}

// It lasts until the program ends.
static hb_world *world_of_two(void)
{
    static hb_table *table;
    static hb_world *world;
    if (world)
        return world;
    const hb_part parts[] = {{"a", hb_point(0, 0)}, {"b", hb_point(0, 0)}};
    const hb_kind kind = {"part", &(hb_frame){parts, .part_count = 2}, .frame_count = 1};
    CHECK_OK(hb_table_create(&kind, 1, NULL, &table, NULL));
    CHECK_OK(hb_world_create(table, &(hb_rule){.a = "a", .b = "b"}, 1, NULL, &world, NULL));
    return world;
}

static hb_actor add_part(hb_world *world, const char *role, const entity *one, int part)
{
    hb_actor_options options = {"part",
                                .at = one->is.sweep ? one->from : one->is.at,
                                .pose = one->is.pose,
                                .sweep = true,
                                .stretch = one->is.stretch,
                                .turn = model_turns(one)};
    options.pose.angle = options.turn ? one->from_angle : options.pose.angle;
    const hb_part own = {role, one->unposed ? one->unposed[part].shape : one->shapes[part]};
    hb_actor actor;
    CHECK_OK(hb_actor_create(world, &options, &actor, NULL));
    CHECK_OK(hb_actor_set_parts(world, actor, &own, 1, NULL));
    options.at = one->is.at;
    options.pose = one->is.pose;
    CHECK_OK(hb_actor_set(world, actor, &options, NULL));
    return actor;
}

bool model_turning_sweep(const entity *a, int part_a, const entity *b, int part_b, float *time)
{
    // The sides' order may shift a time within its bound, and the world puts the map second.
    if (!a->unposed)
        return model_turning_sweep(b, part_b, a, part_a, time);
    hb_world *world = world_of_two();
    const hb_actor actors[] = {add_part(world, "a", a, part_a), add_part(world, "b", b, part_b)};
    hb_events events;
    CHECK_OK(hb_world_step(world, &events, NULL));
    const bool hits = events.count;
    if (hits)
        *time = events.items->time;
    CHECK_OK(hb_actor_remove(world, actors[0], NULL));
    CHECK_OK(hb_actor_remove(world, actors[1], NULL));
    CHECK_OK(hb_world_step(world, NULL, NULL));
    return hits;
}
