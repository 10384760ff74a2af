// Setting up a world's swarms. Their part in a step is in bullets.c.
#include "geometry/pose.h"
#include "swarm/swarm.h"
#include "world/world.h"

// One shape for the first pass over the bullets: a type's only part, or else a box around all.
static hb_shape scanner_shape(const hb_posed_frame *posed)
{
    if (posed->piece_count == 1 && !posed->pieces->form.is_view)
        return hb_shape_from_form(&posed->pieces->form);
    const hb_ibox bounds = hb_posed_frame_bounds(posed);
    return hb_box(hb_pixels_of(bounds.x0), hb_pixels_of(bounds.y0), hb_pixels_of(bounds.x1),
                  hb_pixels_of(bounds.y1));
}

// How far a type's parts can reach at any angle, in grid units.
static int32_t turned_reach(const hb_posed_frame *posed)
{
    int32_t reach = 0;
    for (int i = 0; i < posed->source->part_count; i++)
        reach = hb_max(reach, hb_shape_reach(&posed->source->parts[i].shape));
    // Scaling down shrinks the slack that hb_shape_reach leaves for a mask's pixels.
    const int64_t scaled = (reach * posed->transform.scale_x >> HB_SCALE_SHIFT) +
                           (posed->pose.scale < 1 ? HB_GRID : 1);
    return (int32_t)hb_min64(scaled, HB_MAX_EXTENT / 2 * HB_GRID);
}

// Takes type `number`, and notes what the swarm needs for it.
static hb_status add_bullet_type(hb_world *world, hb_frame_pose frame_pose, size_t number,
                                 hb_swarm_shapes *shapes, hb_error *error)
{
    hb_posed_frames *frames = &world->posing.frames;
    hb_frame_plan plan = {.wanted = frame_pose};
    hb_status status = hb_plan_frame(shapes->table, &plan, error);
    if (!status)
        status = hb_posed_frame_acquire(frames, shapes->table, frame_pose, &shapes->frames[number],
                                        error);
    if (!status)
        status = hb_posed_frame_copy_views(frames, shapes->frames[number], error);
    if (status) {
        hb_error_locate(error, "bullet type %zu", number);
        return status;
    }
    shapes->types[number] = frame_pose;
    shapes->roles |= plan.roles;
    shapes->upright_roles |= shapes->frames[number]->roles;
    shapes->turned_bytes = plan.bytes > shapes->turned_bytes ? plan.bytes : shapes->turned_bytes;
    return HB_OK;
}

static void keep_only_types(hb_world *world, hb_swarm_shapes *shapes)
{
    hb_swarm_destroy(shapes->scanner);
    for (size_t i = 0; shapes->frames && i < shapes->count; i++)
        hb_posed_frame_release(&world->posing.frames, shapes->frames[i]);
    hb_release(&world->allocator, shapes->frames, shapes->count, sizeof(void *));
    hb_release(&world->allocator, shapes->turned, 1, shapes->turned_bytes);
    *shapes = (hb_swarm_shapes){.types = shapes->types, .count = shapes->count};
}

void hb_swarm_shapes_destroy(hb_world *world, hb_swarm_shapes *shapes)
{
    keep_only_types(world, shapes);
    hb_release(&world->allocator, shapes->types, shapes->count, sizeof *shapes->types);
    *shapes = (hb_swarm_shapes){0};
}

void hb_retire_swarm(hb_world *world, hb_world_swarm *swarm)
{
    keep_only_types(world, &swarm->shapes);
    swarm->removed = true;
    swarm->bullets = (hb_bullets){0};
    swarm->tags = NULL;
}

void hb_release_swarm_lists(hb_world *world, hb_world_swarm *swarm)
{
    hb_ledger_release(&world->allocator, &swarm->ledger);
    HB_RELEASE(&world->allocator, swarm->tagged);
    memset(&swarm->ledger, 0, sizeof swarm->ledger);
    memset(&swarm->tagged, 0, sizeof swarm->tagged);
}

void hb_swarms_release(hb_world *world)
{
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_swarm_shapes_destroy(world, &world->swarms.items[i].shapes);
        hb_release_swarm_lists(world, &world->swarms.items[i]);
    }
    HB_RELEASE(&world->allocator, world->bullet_pairs.past);
    HB_RELEASE(&world->allocator, world->bullet_pairs.fresh);
    HB_RELEASE(&world->allocator, world->bullet_pairs.next);
    HB_RELEASE(&world->allocator, world->swarms);
    HB_RELEASE(&world->allocator, world->swarm_scratch.target_slots);
    HB_RELEASE(&world->allocator, world->swarm_scratch.bullets_on_map);
}

hb_status hb_swarm_shapes_create(hb_world *world, const hb_table *table,
                                 const hb_frame_pose *frame_poses, size_t count,
                                 hb_swarm_shapes *out, hb_error *error)
{
    const hb_allocator *allocator = &world->allocator;
    *out = (hb_swarm_shapes){.types = hb_allocate(allocator, count, sizeof *frame_poses),
                             .frames = hb_allocate_zeroed(allocator, count, sizeof(void *)),
                             .count = count,
                             .table = table};
    hb_shape *shapes = hb_allocate(allocator, count, sizeof *shapes);
    int32_t *radii = hb_allocate(allocator, count, sizeof *radii);
    hb_status status =
        out->types && out->frames && shapes && radii ? HB_OK : hb_world_no_memory(error, "a swarm");
    for (size_t i = 0; !status && i < count; i++) {
        status = add_bullet_type(world, frame_poses[i], i, out, error);
        if (status)
            break;
        shapes[i] = scanner_shape(out->frames[i]);
        radii[i] = turned_reach(out->frames[i]);
    }
    const hb_swarm_options options = {.cache_bytes = hb_pair_cache_bytes(world, table),
                                      .allocator = *allocator};
    if (!status)
        status = hb_swarm_create_for_discs(shapes, radii, count, &options, &out->scanner, error);
    if (!status && !(out->turned = hb_allocate_zeroed(allocator, 1, out->turned_bytes)))
        status = hb_world_no_memory(error, "a swarm");
    hb_release(allocator, shapes, count, sizeof *shapes);
    hb_release(allocator, radii, count, sizeof *radii);
    if (status)
        hb_swarm_shapes_destroy(world, out);
    return status;
}

static hb_status shapes_for_types(hb_world *world, const hb_bullet_type *types, size_t count,
                                  hb_swarm_shapes *out, hb_error *error)
{
    hb_frame_pose *frame_poses = hb_allocate(&world->allocator, count, sizeof *frame_poses);
    hb_status status = frame_poses ? HB_OK : hb_world_no_memory(error, "a swarm");
    for (size_t i = 0; !status && i < count; i++) {
        frame_poses[i] = (hb_frame_pose){.frame = types[i].frame, .pose = types[i].pose};
        status = hb_find_kind(world->table, types[i].kind, &frame_poses[i].kind, error);
        if (status)
            hb_error_locate(error, "bullet type %zu", i);
    }
    if (!status)
        status = hb_swarm_shapes_create(world, world->table, frame_poses, count, out, error);
    hb_release(&world->allocator, frame_poses, count, sizeof *frame_poses);
    return status;
}

hb_status hb_world_add_swarm(hb_world *world, const hb_world_swarm_options *options, int *out,
                             hb_error *error)
{
    if (!world || !options || !options->types || !options->type_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world and at least one bullet type are required");
    if (options->type_count > HB_MAX_SWARM_SHAPES)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu bullet types; the limit is %d",
                       options->type_count, HB_MAX_SWARM_SHAPES);
    hb_status status = hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
    if (status)
        return status;
    if (!HB_RESERVE(&world->allocator, world->swarms, world->swarms.count + 1))
        return hb_world_no_memory(error, "a swarm");
    hb_world_swarm swarm = {
        .team = options->team, .user = options->user, .meets_bullets = options->meets_bullets};
    status = shapes_for_types(world, options->types, options->type_count, &swarm.shapes, error);
    if (status)
        return status;
    if (out)
        *out = (int)world->swarms.count;
    world->swarms.items[world->swarms.count++] = swarm;
    return HB_OK;
}

static hb_status check_tags_are_not_needed(const hb_world *world, uint32_t roles, hb_error *error)
{
    for (int i = 0; i < world->rule_count; i++) {
        const hb_resolved_rule *rule = &world->rules[i];
        if (rule->remembers &&
            (hb_has_role(roles, rule->role_a) || hb_has_role(roles, rule->role_b)))
            return hb_fail(error, HB_ERR_ARGUMENT, "rule %d is once, so these bullets need tags",
                           i);
    }
    return HB_OK;
}

static hb_status check_swarm_number(const hb_world *world, int swarm, hb_error *error)
{
    if (!world)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world is required");
    if (swarm < 0 || (size_t)swarm >= world->swarms.count)
        return hb_fail(error, HB_ERR_ARGUMENT, "the world has no swarm %d", swarm);
    if (world->swarms.items[swarm].removed)
        return hb_fail(error, HB_ERR_ARGUMENT, "swarm %d has been removed", swarm);
    return HB_OK;
}

hb_status hb_world_remove_swarm(hb_world *world, int swarm, hb_error *error)
{
    const hb_status status = check_swarm_number(world, swarm, error);
    if (!status)
        hb_retire_swarm(world, &world->swarms.items[swarm]);
    return status;
}

hb_status hb_world_set_bullets(hb_world *world, int swarm, const hb_bullets *bullets,
                               uint32_t *tags, hb_error *error)
{
    hb_status status = check_swarm_number(world, swarm, error);
    if (status)
        return status;
    hb_world_swarm *changed = &world->swarms.items[swarm];
    hb_bullets checked = {0};
    status =
        bullets ? hb_swarm_check_bullets(changed->shapes.scanner, bullets, &checked, error) : HB_OK;
    if (!status && checked.count && !tags)
        status = check_tags_are_not_needed(
            world, checked.angle ? changed->shapes.roles : changed->shapes.upright_roles, error);
    if (status)
        return status;
    if (checked.first_hit_only)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "in a world, a rule's stops replaces first_hit_only");
    changed->bullets = checked;
    changed->tags = tags;
    return HB_OK;
}
