// What an event says about where its two sides touch, and how to part them.
#include "sweep/slider.h"
#include "tiles/push.h"
#include "world/world.h"

static hb_placed placed_side(const hb_world *world, const hb_event *event, const hb_side *side,
                             int role)
{
    if (side->actor == HB_MAP_ACTOR)
        return hb_placed_map_part(world->map, (hb_map_part){event->layer, event->cell_x,
                                                            event->cell_y, .part = side->part});
    const hb_mover mover =
        side->actor
            ? hb_slot_mover(world, HB_ACTOR_SLOT(side->actor))
            : hb_bullet_mover(&world->swarms.items[hb_side_swarm(event, side)], side->bullet);
    return hb_placed_part(&mover, role, side->part);
}

static const hb_form *form_of_placed(const hb_placed *placed, int32_t i)
{
    return i ? &placed->pieces[i].form : placed->form;
}

static void gather_placed(const void *source, hb_obstacle_search *search)
{
    const hb_placed *placed = source;
    for (int32_t i = 0; i < hb_max(placed->count, 1); i++) {
        const hb_form *form = form_of_placed(placed, i);
        search->meet(search, &(hb_obstacle){.form = form, .at = hb_form_place(form, placed->to)});
    }
}

// How far a part must go left or right to be clear of another. `way` is -1 or 1.
static int32_t way_out(const hb_placed *a, const hb_placed *b, int32_t way)
{
    hb_obstacles obstacles;
    hb_obstacles_init(&obstacles, gather_placed, b);
    const int shift = a->form->type == HB_FORM_MASK ? HB_GRID_SHIFT : 0;
    const int32_t count = hb_max(a->count, 1), limit = 4 * HB_MAX_EXTENT * HB_GRID >> shift;
    int32_t steps = 0;
    // The forms of an ellipse take turns, until all are clear at once.
    for (int32_t i = 0, clear = 0; clear < count; i = (i + 1) % count) {
        const hb_slider slider = {
            .obstacles = &obstacles, .form = form_of_placed(a, i), .shift = shift};
        const hb_ivec from = {(a->to.x >> shift) + way * steps, a->to.y >> shift};
        const int32_t more = hb_slider_escape(&slider, from, (hb_ivec){way, 0}, limit);
        steps += more;
        clear = more ? 1 : clear + 1;
    }
    return steps << shift;
}

// A tie goes to the left. Zero is no way out, or no need of one.
static hb_ivec horizontal_push(const hb_placed *a, const hb_placed *b)
{
    const int32_t left = way_out(a, b, -1), right = way_out(a, b, 1);
    return (hb_ivec){left && (left <= right || !right) ? -left : right, 0};
}

// The push of a part out of all of the map's parts of a role. False to keep the one that it has,
// out of the part that the event names.
static bool push_out_of_map(const hb_map *map, const hb_placed *part, int role, bool horizontal,
                            hb_ivec *push)
{
    const uint32_t roles = hb_role_bit(role);
    bool blocked = false;
    for (int32_t i = 0; i < hb_max(part->count, 1); i++) {
        const hb_ivec end = hb_ivec_add(part->to, *push);
        blocked |=
            hb_map_first(map, form_of_placed(part, i), end, end, roles, NULL) != HB_TIME_NEVER;
    }
    hb_ivec total = {0, 0};
    for (int32_t i = 0; blocked && i < hb_max(part->count, 1); i++) {
        hb_ivec more;
        if (hb_map_push_out(map, form_of_placed(part, i), hb_ivec_add(part->to, total), roles,
                            horizontal, &more))
            total = hb_ivec_add(total, more);
    }
    *push = total;
    return total.x || total.y;
}

static void set_push(hb_event *event, hb_ivec push)
{
    event->push = hb_unsnap(push);
    // A swept hit keeps the normal of its impact.
    if (event->time == 0 && (push.x || push.y))
        event->normal = hb_unit_to_float(hb_unit_of(push.x, push.y));
}

void hb_add_event_details(const hb_world *world, hb_event *event)
{
    const hb_resolved_rule *rule = &world->rules[event->rule];
    const hb_placed a = placed_side(world, event, &event->a, rule->role_a);
    const hb_placed b = placed_side(world, event, &event->b, rule->role_b);
    const bool horizontal = rule->given.horizontal_push;
    hb_describe_touch(a, b, rule->given.wants_push && !horizontal, event);
    const bool map_is_a = event->a.actor == HB_MAP_ACTOR;
    // The map stands still, so its push is the opposite of the other side's.
    const int32_t sign = map_is_a ? -1 : 1;
    if (horizontal)
        set_push(
            event,
            (hb_ivec){sign * (map_is_a ? horizontal_push(&b, &a) : horizontal_push(&a, &b)).x, 0});
    if (!(horizontal || rule->given.wants_push) || rule->given.each ||
        !(map_is_a || event->b.actor == HB_MAP_ACTOR))
        return;
    hb_ivec push = {sign * hb_units(event->push.x), sign * hb_units(event->push.y)};
    if (push_out_of_map(world->map, map_is_a ? &b : &a,
                        map_is_a ? rule->map_role_a : rule->map_role_b, horizontal, &push))
        set_push(event, (hb_ivec){sign * push.x, sign * push.y});
}
