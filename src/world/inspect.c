// Reading back what a world was given, and what its events are about.
#include "swarm/bullets.h"
#include "world/world.h"

#include <hitbox/entity.h>

const hb_table *hb_world_table(const hb_world *world)
{
    return world ? world->table : NULL;
}

hb_map *hb_world_map(const hb_world *world)
{
    return world ? world->map : NULL;
}

int hb_world_rule_count(const hb_world *world)
{
    return world ? world->rule_count : 0;
}

const hb_rule *hb_world_rule(const hb_world *world, int rule)
{
    return rule >= 0 && rule < hb_world_rule_count(world) ? &world->rules[rule].given : NULL;
}

size_t hb_world_actors(const hb_world *world, hb_actor *actors, size_t capacity)
{
    size_t total = 0;
    for (uint32_t i = 0; world && i < world->living.count; i++) {
        if (world->living.items[i] && actors && total < capacity)
            actors[total] = (uint64_t)world->living.items[i] << 32 | i;
        total += world->living.items[i] != 0;
    }
    return total;
}

bool hb_actor_is_enabled(const hb_world *world, hb_actor actor, const char *role)
{
    if (!hb_actor_exists(world, actor))
        return false;
    const hb_slot *slot = &world->slots.items[HB_ACTOR_SLOT(actor)];
    if (!role)
        return !(slot->flags & HB_SLOT_DISABLED);
    const int number = hb_table_find_role(world->table, role);
    return number >= 0 && !hb_has_role(slot->roles_off, number);
}

hb_status hb_actor_point(const hb_world *world, hb_actor actor, const char *name, hb_vec2 *out,
                         hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    const hb_posed_frame *posed = slot->posed;
    const hb_kind *kind = hb_table_kind(world->table, posed->kind);
    hb_ivec at = hb_slot_position(world, HB_ACTOR_SLOT(actor));
    if (name) {
        const int part = hb_table_find_part(world->table, posed->kind, posed->frame, name);
        const hb_shape *shape = part < 0 ? NULL : &kind->frames[posed->frame].parts[part].shape;
        if (!shape || shape->type != HB_SHAPE_POINT)
            return hb_fail(error, HB_ERR_ARGUMENT, "frame %d of kind \"%s\" has no point \"%s\"",
                           posed->frame, kind->name, name);
        at = hb_ivec_add(at, hb_pose_offset(&posed->transform, hb_snap(shape->points[0])));
    }
    *out = hb_unsnap(at);
    return HB_OK;
}

static bool describe_map_side(const hb_world *world, const hb_event *event, const hb_side *side,
                              hb_side_info *out)
{
    if (world->terrain.swapped || !world->map ||
        (event->type == HB_END && world->terrain.ended_old_map))
        return false;
    const hb_map_part part = {
        .layer = event->layer,
        .cell = hb_map_get(world->map, event->layer, event->cell_x, event->cell_y),
        .part = side->part};
    const hb_map_label *label = hb_map_part_label(world->map, &part);
    *out =
        (hb_side_info){label->name, label->data, .kind = -1, .frame = -1,
                       .entity = event->layer < 0 ? hb_map_entity_of(world->map, side->part) : -1};
    return true;
}

static bool find_shown(const hb_world *world, const hb_event *event, const hb_side *side,
                       hb_shown *shown)
{
    if (side->actor) {
        const uint32_t number = HB_ACTOR_SLOT(side->actor);
        if (number >= world->slots.count || hb_slot_handle(world, number) != side->actor)
            return false;
        *shown = world->slots.items[number].shown;
        return true;
    }
    const int number = hb_side_swarm(event, side);
    if (number < 0 || (size_t)number >= world->swarms.count)
        return false;
    const hb_world_swarm *swarm = &world->swarms.items[number];
    const uint32_t type = side->bullet < swarm->bullets.count
                              ? hb_bullet_shape(&swarm->bullets, side->bullet)
                              : UINT32_MAX;
    if (type >= swarm->shapes.count)
        return false;
    *shown = hb_shown_by(swarm->shapes.frames[type]);
    return true;
}

bool hb_world_get_side(const hb_world *world, const hb_event *event, const hb_side *side,
                       hb_side_info *out)
{
    if (!world || !event || !side || !out || !world->events_are_current)
        return false;
    if (side->actor == HB_MAP_ACTOR)
        return describe_map_side(world, event, side, out);
    hb_shown shown;
    hb_part_info part;
    if (event->type == HB_END || !find_shown(world, event, side, &shown) ||
        !hb_table_get_part(world->table, shown.kind, shown.frame, side->part, &part))
        return false;
    *out = (hb_side_info){part.name,   part.data,           shown.kind,
                          shown.frame, part.number_in_role, .entity = -1};
    return true;
}
