// What an event says about where its two sides touch, and how to part them.
#include "world/world.h"

static hb_placed placed_side(const hb_world *world, const hb_world_swarm *swarm,
                             const hb_event *event, const hb_side *side, int role)
{
    if (side->actor == HB_MAP_ACTOR)
        return hb_placed_map_part(world->map, (hb_map_part){event->layer, event->cell_x,
                                                            event->cell_y, .part = side->part});
    const hb_mover mover = side->actor ? hb_slot_mover(world, HB_ACTOR_SLOT(side->actor))
                                       : hb_bullet_mover(swarm, side->bullet);
    return hb_placed_part(&mover, role, side->part);
}

void hb_add_event_details(const hb_world *world, const hb_world_swarm *swarm, hb_event *event)
{
    const hb_world_rule *rule = &world->rules[event->rule];
    hb_describe_touch(placed_side(world, swarm, event, &event->a, rule->role_a),
                      placed_side(world, swarm, event, &event->b, rule->role_b),
                      rule->given.wants_push, event);
}
