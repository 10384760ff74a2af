// Pushing overlapping actors apart. Every push is found, and every slide made, before any actor
// moves, so that their order does not matter.
#include "base/real.h"
#include "sweep/sweep.h"
#include "world/walk.h"

#include <string.h>

typedef struct separation {
    const hb_world *world;
    int role;
    hb_crowd crowd;
    bool all_circles;
} separation;

// Returns how many are circles.
static uint32_t list_bodies(hb_world *world, int role)
{
    uint32_t circles = 0;
    hb_crowd *crowd = &world->crowd;
    hb_crowd_body *next = crowd->bodies;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        const hb_slot *slot = &world->slots.items[i];
        if (!hb_has_role(hb_slot_roles(slot), role) || (slot->extra && hb_has_parent(world, i)))
            continue;
        const hb_form *form = hb_slot_body(world, i, role);
        const bool is_circle = form->count == 1 && form->radius;
        circles += is_circle;
        *next++ = (hb_crowd_body){
            hb_ibox_move(form->bounds, hb_form_place(form, hb_slot_position(world, i))), i,
            is_circle                   ? form->radius
            : form->type == HB_FORM_BOX ? HB_BODY_IS_BOX
                                        : HB_BODY_IS_OTHER};
    }
    crowd->count = (uint32_t)(next - crowd->bodies);
    return circles;
}

static inline hb_crowd_body sorted_body(const hb_crowd *crowd, uint32_t place)
{
    return (hb_crowd_body){hb_body_box(&crowd->columns, place), crowd->slots[place],
                           crowd->radii[place]};
}

// Where a slot lies in a fixed scatter. No two have the same x.
static hb_ivec scattered_slot(uint32_t slot)
{
    return (hb_ivec){(int32_t)(slot * 0x13c6ef3 & 0x1ffffff),
                     (int32_t)(slot * 0x0d413cd & 0x1ffffff)};
}

// These two give half of the push on `a`. That on `b` is its exact opposite, whichever is first.
static hb_ivec half_push_of_concentric(const hb_crowd_body *a, const hb_crowd_body *b)
{
    const hb_ivec way = hb_ivec_sub(scattered_slot(a->slot), scattered_slot(b->slot));
    const float length = hb_real_sqrt((float)hb_dot(way, way));
    const float share = (float)HB_PARTED_DISTANCE(a->radius + b->radius) / (length + length);
    return (hb_ivec){(int32_t)((float)way.x * share), (int32_t)((float)way.y * share)};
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

static inline void push_body(hb_push_sum *sum, hb_ivec by)
{
    *sum = (hb_push_sum){sum->x + by.x, sum->y + by.y};
}

static inline void push_both_ways(hb_push_sum *a, hb_push_sum *b, hb_ivec half)
{
    const hb_push_sum by = {half.x, half.y};
    *a = (hb_push_sum){a->x + by.x, a->y + by.y};
    *b = (hb_push_sum){b->x - by.x, b->y - by.y};
}

HB_NO_INLINE static void push_forms(const separation *job, uint32_t one, uint32_t other)
{
    const hb_crowd *crowd = &job->crowd;
    const uint32_t lower = crowd->slots[one] < crowd->slots[other] ? one : other;
    const uint32_t higher = one + other - lower;
    const hb_form *a = hb_slot_body(job->world, crowd->slots[lower], job->role);
    const hb_form *b = hb_slot_body(job->world, crowd->slots[higher], job->role);
    hb_grid_penetration inside;
    if (!hb_forms_penetrate(a, hb_form_place(a, hb_slot_position(job->world, crowd->slots[lower])),
                            b, hb_form_place(b, hb_slot_position(job->world, crowd->slots[higher])),
                            &inside))
        return;
    hb_ivec share = {half_of(inside.push.x), half_of(inside.push.y)}, other_share = share;
    if (a->mask || b->mask) {
        // A mask moves only by whole pixels, and going too far could end in another overlap.
        other_share = (hb_ivec){inside.push.x / (2 * HB_GRID) * HB_GRID,
                                inside.push.y / (2 * HB_GRID) * HB_GRID};
        share = hb_ivec_sub(inside.push, other_share);
    }
    push_body(&crowd->pushes[lower], share);
    push_body(&crowd->pushes[higher], (hb_ivec){-other_share.x, -other_share.y});
}

static inline void push_pair(const separation *job, uint32_t one, uint32_t other)
{
    const hb_crowd_body a = sorted_body(&job->crowd, one), b = sorted_body(&job->crowd, other);
    hb_push_sum *pushes = job->crowd.pushes;
    if (a.radius == HB_BODY_IS_BOX && b.radius == HB_BODY_IS_BOX)
        push_both_ways(&pushes[one], &pushes[other], half_push_of_boxes(&a, &b));
    else if (a.radius > 0 && b.radius > 0)
        push_both_ways(&pushes[one], &pushes[other], half_push_of_concentric(&a, &b));
    else
        push_forms(job, one, other);
}

static void push_any_pairs(void *context, const uint32_t *ones, const uint32_t *others,
                           size_t count)
{
    for (size_t i = 0; i < count; i++)
        push_pair(context, ones[i], others[i]);
}

// For a crowd with circles. They wait on a root and a division, so a kernel does those. It is given
// the other pairs too, with no reach, since sorting them out costs more than it saves.
static void push_circles(void *context, const uint32_t *ones, const uint32_t *others, size_t count)
{
    enum { ROOM = HB_PAIR_BATCH + 2 * HB_WIDEST_LANES };
    const separation *job = context;
    const int32_t *left = job->crowd.columns.x0, *top = job->crowd.columns.y0;
    const int32_t *radii = job->crowd.radii;
    int32_t xs[ROOM], ys[ROOM], reaches[ROOM];
    HB_UNROLL
    for (size_t i = 0; i < count; i++) {
        const size_t a = ones[i], b = others[i];
        const int32_t of_a = radii[a], of_b = radii[b];
        reaches[i] = of_a + of_b;
        xs[i] = left[a] - left[b] + (of_a - of_b);
        ys[i] = top[a] - top[b] + (of_a - of_b);
    }
    int32_t any_concentric = 0;
    for (size_t i = 0; i < count; i++)
        any_concentric |= !(xs[i] | ys[i]);
    for (size_t i = 0; (any_concentric || !job->all_circles) && i < count; i++) {
        if (radii[ones[i]] > 0 && radii[others[i]] > 0 && xs[i] | ys[i])
            continue;
        push_pair(job, ones[i], others[i]);
        xs[i] = ys[i] = reaches[i] = 0;
    }
    for (size_t i = count; i < count + HB_WIDEST_LANES; i++)
        xs[i] = ys[i] = reaches[i] = 0;
    HB_KERNELS(hb_crowd_kernels)->part_circles(xs, ys, reaches, count);
    hb_push_sum *pushes = job->crowd.pushes;
    HB_UNROLL
    for (size_t i = 0; i < count; i++)
        push_both_ways(&pushes[ones[i]], &pushes[others[i]], (hb_ivec){xs[i], ys[i]});
}

// Writes each body's push, cut to `most` grid units, over the corner of its sorted box.
static void total_pushes(const hb_crowd *crowd, int32_t most)
{
    int32_t *xs = crowd->columns.x0, *ys = crowd->columns.y0;
    const hb_push_sum *pushes = crowd->pushes;
    const int64_t limit = 1 << 25;
    for (uint32_t place = 0, count = crowd->count; place < count; place++) {
        hb_push_sum sum = pushes[place];
        while (HB_UNLIKELY((uint64_t)((sum.x + limit) | (sum.y + limit)) >= 2 * (uint64_t)limit))
            sum = (hb_push_sum){sum.x / 2, sum.y / 2};
        xs[place] = (int32_t)sum.x;
        ys[place] = (int32_t)sum.y;
    }
    HB_KERNELS(hb_crowd_kernels)->cut_pushes(xs, ys, most, crowd->count);
}

// Lists the nudges, with their `ends`, and returns their number.
HB_FORCE_INLINE size_t slide_bodies(const separation *job, hb_world_obstacles *obstacles,
                                    const hb_move_options *options, bool any_solids)
{
    const hb_world *world = job->world;
    const hb_crowd crowd = job->crowd;
    const int32_t limit = HB_MAX_POSITION * HB_GRID;
    size_t count = 0;
    for (uint32_t i = 0; i < crowd.count; i++) {
        const uint32_t place = crowd.places[i], slot = crowd.bodies[i].slot;
        const hb_ivec start = hb_slot_position(world, slot);
        const hb_ivec by = {crowd.columns.x0[place], crowd.columns.y0[place]};
        hb_ivec end = hb_ivec_add(start, by);
        if (HB_UNLIKELY((uint32_t)((end.x + limit) | (end.y + limit)) >= 2 * (uint32_t)limit))
            end = (hb_ivec){hb_clamp(end.x, -limit, limit), hb_clamp(end.y, -limit, limit)};
        if (any_solids && by.x | by.y) {
            obstacles->walker = slot;
            end =
                hb_walk_among(obstacles, hb_slot_body(world, slot, job->role), start, by, options);
        }
        crowd.nudges[count] =
            (hb_nudge){hb_slot_handle(world, slot), world->slots.items[slot].user, hb_unsnap(end)};
        crowd.ends[count] = (hb_slot_end){slot, end};
        count += !hb_ivec_equal(start, end);
    }
    return count;
}

hb_status hb_world_separate(hb_world *world, int role, float max_distance, const hb_filter *solid,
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
    if (!(max_distance > 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "max_distance is %g; it must be above zero",
                       (double)max_distance);
    hb_world_obstacles obstacles;
    hb_status status = hb_check_move((hb_vec2){0, 0}, (hb_vec2){0, 0}, options, error);
    if (!status)
        status = hb_choose_obstacles(world, solid, options, &obstacles, error);
    if (status)
        return status;
    hb_crowd *crowd = &world->crowd;
    if (!hb_crowd_reserve(crowd, world->slots.count, &world->allocator))
        return hb_world_no_memory(error, "separating actors");

    const uint32_t circles = list_bodies(world, role);
    if (!crowd->count)
        return HB_OK;
    separation job = {world, role, *crowd, circles == crowd->count};
    hb_body_pairs pairs;
    pairs.take = circles ? push_circles : push_any_pairs;
    pairs.context = &job;
    memset(crowd->pushes, 0, crowd->count * sizeof *crowd->pushes);
    hb_crowd_find_pairs(crowd, &pairs);
    total_pushes(crowd, hb_units(hb_real_min(max_distance, HB_MAX_EXTENT)));
    const size_t count = obstacles.roles || obstacles.map_roles
                             ? slide_bodies(&job, &obstacles, options, true)
                             : slide_bodies(&job, NULL, NULL, false);
    hb_slots_move(world, crowd->ends, count);
    if (nudged)
        *nudged = (hb_nudges){crowd->nudges, count};
    return HB_OK;
}
