// Pushing overlapping actors apart. Every push is found, and every slide made, before any actor
// moves, so that their order does not matter.
#include "base/real.h"
#include "sweep/sweep.h"
#include "world/walk.h"

static void list_bodies(hb_world *world, int role)
{
    hb_crowd *crowd = &world->crowd;
    hb_crowd_body *next = crowd->bodies;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        const hb_slot *slot = &world->slots.items[i];
        if (!hb_has_role(hb_slot_roles(slot), role) || (slot->extra && hb_has_parent(world, i)))
            continue;
        const hb_form *form =
            &slot->posed->pieces[hb_posed_frame_group(slot->posed, role)->first].form;
        *next++ = (hb_crowd_body){
            .form = form,
            .box = hb_ibox_move(form->bounds, hb_form_place(form, hb_slot_position(world, i))),
            .slot = i,
            .radius = form->count == 1 ? form->radius : 0};
    }
    crowd->count = (uint32_t)(next - crowd->bodies);
}

// Where a slot lies in a fixed scatter. No two have the same x.
static hb_ivec scattered_slot(uint32_t slot)
{
    return (hb_ivec){(int32_t)(slot * 0x13c6ef3 & 0x1ffffff),
                     (int32_t)(slot * 0x0d413cd & 0x1ffffff)};
}

// These two give half of the push on `a`. That on `b` is its exact opposite, whichever is first.
// No product of floats is added to, so that no compiler can fuse the two.
static inline hb_ivec half_push_of_circles(const hb_crowd_body *a, const hb_crowd_body *b)
{
    const int32_t reach = a->radius + b->radius;
    hb_ivec way = {a->box.x0 - b->box.x0 + a->radius - b->radius,
                   a->box.y0 - b->box.y0 + a->radius - b->radius};
    const int64_t square = hb_dot(way, way);
    const float distance = hb_real_sqrt((float)square);
    float length = distance;
    if (HB_UNLIKELY(!square)) {
        way = hb_ivec_sub(scattered_slot(a->slot), scattered_slot(b->slot));
        length = hb_real_sqrt((float)hb_dot(way, way));
    }
    // The slack outweighs every rounding, so that a pair ends apart.
    const int32_t slack = 3 + (reach >> 20);
    const float share = ((float)(reach + slack) - distance) / (length + length);
    const int32_t overlaps = -(int32_t)(square < (int64_t)reach * reach);
    return (hb_ivec){(int32_t)((float)way.x * share) & overlaps,
                     (int32_t)((float)way.y * share) & overlaps};
}

// Rounded away from zero.
static inline int32_t half_of(int32_t push)
{
    const int32_t half = (hb_max(push, -push) + 1) / 2;
    return push < 0 ? -half : half;
}

// Of two equal ways out, the lower slot goes left, or up.
static inline hb_ivec half_push_of_boxes(const hb_crowd_body *a, const hb_crowd_body *b)
{
    const int32_t is_lower = a->slot < b->slot;
    const int32_t left = a->box.x1 - b->box.x0, right = b->box.x1 - a->box.x0;
    const int32_t up = a->box.y1 - b->box.y0, down = b->box.y1 - a->box.y0;
    const int32_t sideways = -(int32_t)(hb_min(left, right) <= hb_min(up, down));
    return (hb_ivec){half_of(left - is_lower < right ? -left : right) & sideways,
                     half_of(up - is_lower < down ? -up : down) & ~sideways};
}

static inline void push_body(hb_crowd_body *body, hb_ivec by)
{
    body->push = (hb_push_sum){body->push.x + by.x, body->push.y + by.y};
}

HB_NO_INLINE static void push_forms(hb_crowd_body *a, hb_crowd_body *b)
{
    hb_crowd_body *lower = a->slot < b->slot ? a : b, *higher = a->slot < b->slot ? b : a;
    const hb_ivec at = {lower->box.x0 - lower->form->bounds.x0,
                        lower->box.y0 - lower->form->bounds.y0};
    const hb_ivec other_at = {higher->box.x0 - higher->form->bounds.x0,
                              higher->box.y0 - higher->form->bounds.y0};
    hb_grid_penetration inside;
    if (!hb_forms_penetrate(lower->form, at, higher->form, other_at, &inside))
        return;
    hb_ivec share = {half_of(inside.push.x), half_of(inside.push.y)}, other_share = share;
    if (a->form->mask || b->form->mask) {
        // A mask moves only by whole pixels, and going too far could end in another overlap.
        other_share = (hb_ivec){inside.push.x / (2 * HB_GRID) * HB_GRID,
                                inside.push.y / (2 * HB_GRID) * HB_GRID};
        share = hb_ivec_sub(inside.push, other_share);
    }
    push_body(lower, share);
    push_body(higher, (hb_ivec){-other_share.x, -other_share.y});
}

static void push_pairs(void *context, const uint32_t *ones, const uint32_t *others, size_t count)
{
    hb_crowd_body *bodies = context;
    for (size_t i = 0; i < count; i++) {
        hb_crowd_body *a = &bodies[ones[i]], *b = &bodies[others[i]];
        hb_ivec half;
        if (a->radius && b->radius)
            half = half_push_of_circles(a, b);
        else if (a->form->type == HB_FORM_BOX && b->form->type == HB_FORM_BOX)
            half = half_push_of_boxes(a, b);
        else {
            push_forms(a, b);
            continue;
        }
        push_body(a, half);
        push_body(b, (hb_ivec){-half.x, -half.y});
    }
}

// `most` is in grid units. The push is not zero. One along an axis is cut to exactly that.
static inline hb_ivec cut_push(hb_push_sum push, int32_t most)
{
    while (HB_UNLIKELY((hb_abs64(push.x) | hb_abs64(push.y)) >> 30))
        push = (hb_push_sum){push.x / 2, push.y / 2};
    const int64_t square = push.x * push.x + push.y * push.y;
    const hb_ivec whole = {(int32_t)push.x, (int32_t)push.y};
    const float length = hb_real_sqrt((float)square);
    const hb_ivec cut = {(int32_t)((float)whole.x / length * (float)most),
                         (int32_t)((float)whole.y / length * (float)most)};
    const int32_t fits = -(int32_t)(square <= (int64_t)most * most);
    return (hb_ivec){(whole.x & fits) | (cut.x & ~fits), (whole.y & fits) | (cut.y & ~fits)};
}

// Lists the nudges, with their `ends`, and returns their number.
static size_t slide_bodies(hb_world *world, int32_t most, hb_world_obstacles *obstacles,
                           const hb_move_options *options)
{
    const hb_crowd *crowd = &world->crowd;
    const int32_t limit = HB_MAX_POSITION * HB_GRID;
    size_t count = 0;
    for (const hb_crowd_body *body = crowd->bodies; body < crowd->bodies + crowd->count; body++) {
        const hb_push_sum sum = body->push;
        if (!(sum.x | sum.y))
            continue;
        const hb_ivec start = hb_slot_position(world, body->slot), by = cut_push(sum, most);
        hb_ivec end = {hb_clamp(start.x + by.x, -limit, limit),
                       hb_clamp(start.y + by.y, -limit, limit)};
        if (obstacles->roles || obstacles->map_roles) {

            obstacles->walker = body->slot;
            end = hb_walk_among(obstacles, body->form, start, by, options);
        }
        crowd->nudges[count] = (hb_nudge){hb_slot_handle(world, body->slot),
                                          world->slots.items[body->slot].user, hb_unsnap(end)};
        crowd->ends[count] = end;
        count += !hb_ivec_equal(start, end);
    }
    return count;
}

hb_status hb_world_separate(hb_world *world, int role, float most, const hb_filter *solid,
                            const hb_move_options *options, hb_nudges *nudged, hb_error *error)
{
    static const hb_move_options from_above = {.top_down = true};
    options = options ? options : &from_above;
    if (nudged)
        *nudged = (hb_nudges){0};
    if (!world)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world is required");
    if (!hb_table_role(world->table, role))
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no role %d", role);
    if (!(most > 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "most is %g; it must be above zero", (double)most);
    hb_world_obstacles obstacles;
    hb_status status = hb_check_move((hb_vec2){0, 0}, (hb_vec2){0, 0}, options, error);
    if (!status)
        status = hb_choose_obstacles(world, solid, options, &obstacles, error);
    if (status)
        return status;
    hb_crowd *crowd = &world->crowd;
    if (!hb_crowd_reserve(crowd, world->slots.count, &world->allocator))
        return hb_world_no_memory(error, "separating actors");

    list_bodies(world, role);
    hb_body_pairs pairs;
    pairs.take = push_pairs;
    pairs.context = crowd->bodies;
    if (crowd->count)
        hb_crowd_find_pairs(crowd, &pairs);
    const size_t count =
        slide_bodies(world, hb_units(hb_real_min(most, HB_MAX_EXTENT)), &obstacles, options);
    for (size_t i = 0; i < count; i++)
        hb_slot_move(world, HB_ACTOR_SLOT(crowd->nudges[i].actor), crowd->ends[i]);
    if (nudged)
        *nudged = (hb_nudges){crowd->nudges, count};
    return HB_OK;
}
