// The actors nearest to a point. The index knows boxes and not positions, and would have to be
// sorted after every move, so this reads all of the positions, in a square that keeps shrinking.
#include "base/real.h"
#include "base/shortlist.h"
#include "kernels/crowd_kernels.h"
#include "world/query.h"

#include <hitbox/crowd.h>

// The most that the kernel takes. Positions may be one unit further apart than this.
enum { WIDEST_REACH = 2 * HB_MAX_POSITION * HB_GRID - 1 };

typedef struct nearest_search {
    const hb_world *world;
    hb_resolved_filter filter;
    hb_ivec centre;
    uint64_t furthest;  // Squared: no actor beyond this can be listed.
    int32_t reach;      // At least its root, or else past WIDEST_REACH.
    hb_shortlist found; // Until the end, each one's `user` holds its distance, squared.
} nearest_search;

static bool is_nearer(const void *first, const void *second)
{
    const hb_neighbour *a = first, *b = second;
    return a->user != b->user ? a->user < b->user
                              : HB_ACTOR_SLOT(a->actor) < HB_ACTOR_SLOT(b->actor);
}

static float root_of_square(uint64_t square)
{
    return hb_real_sqrt((float)(int64_t)square);
}

static void limit_search(nearest_search *search, uint64_t furthest)
{
    search->furthest = furthest;
    search->reach = (int32_t)hb_min64((int64_t)(root_of_square(furthest) * (1 + 0x1p-20F)) + 1,
                                      WIDEST_REACH + 1);
}

static inline void consider_neighbour(nearest_search *search, uint32_t number)
{
    const hb_world *world = search->world;
    const hb_ivec offset = hb_ivec_sub(hb_slot_position(world, number), search->centre);
    const uint64_t square = (uint64_t)hb_dot(offset, offset);
    if (square > search->furthest ||
        !(hb_slot_roles(&world->slots.items[number]) & search->filter.roles) ||
        !hb_filter_passes(&search->filter, world, number))
        return;
    const hb_neighbour one = {.actor = hb_slot_handle(world, number), .user = square};
    hb_shortlist_offer(&search->found, &one, sizeof one, is_nearer);
    if (search->found.total >= search->found.capacity)
        limit_search(search, ((const hb_neighbour *)search->found.items)->user);
}

static void search_positions(nearest_search *search)
{
    const hb_crowd_kernels *kernels = HB_KERNELS(hb_crowd_kernels);
    const size_t count = search->world->slots.count;
    size_t first = 0;
    for (; first + HB_POSITION_GROUP <= count; first += HB_POSITION_GROUP) {
        uint64_t bits = search->reach > WIDEST_REACH
                            ? 0x5555555555555555U
                            : kernels->find_within(search->world->positions.items, &first, count,
                                                   search->centre, search->reach);
        if (!bits)
            break;
        for (; bits; bits &= bits - 1)
            consider_neighbour(search, (uint32_t)first + (uint32_t)hb_lowest_bit(bits) / 2);
    }
    for (; first < count; first++)
        consider_neighbour(search, (uint32_t)first);
}

hb_status hb_world_nearest(const hb_world *world, float x, float y, float range,
                           const hb_filter *filter, hb_neighbour *found, size_t capacity,
                           size_t *count, hb_error *error)
{
    static const hb_filter everything = {0};
    filter = filter ? filter : &everything;
    if (count)
        *count = 0;
    if (!world || !count || (capacity && !found))
        return hb_fail(error, HB_ERR_ARGUMENT, "a world, count and room for results are required");
    if (!(range >= 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "the range is %g; it must not be negative",
                       (double)range);
    nearest_search search = {
        .world = world,
        .found = {found, filter->any || filter->first ? capacity != 0 : capacity, 0}};
    hb_status status = hb_check_position((hb_vec2){x, y}, error);
    if (!status)
        status = hb_resolve_filter(world, filter, &search.filter, error);
    if (status || !capacity)
        return status;

    // Three times the limit is past any two positions.
    const uint64_t units = (uint64_t)(int64_t)(hb_real_min(range, 3 * HB_MAX_POSITION) * HB_GRID);
    search.centre = hb_snap((hb_vec2){x, y});
    limit_search(&search, units * units);
    search_positions(&search);
    hb_neighbour spare;
    *count = hb_shortlist_sort(&search.found, &spare, sizeof spare, is_nearer);
    for (hb_neighbour *one = found; one < found + *count; one++) {
        const uint32_t number = HB_ACTOR_SLOT(one->actor);
        one->distance = root_of_square(one->user) / HB_GRID;
        one->at = hb_unsnap(hb_slot_position(world, number));
        one->user = world->slots.items[number].user;
    }
    return HB_OK;
}
