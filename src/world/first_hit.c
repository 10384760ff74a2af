// Searching a path from its start, in stretches that double, until nothing further on could come
// first. So the cost follows the distance to the hit, however long the path is.
#include "sweep/sweep.h"
#include "world/query.h"

enum {
    FIRST_STRETCH = 64 * HB_GRID,
    // Times that are this close may be the same as floats, and then the slots decide their order.
    TIME_SLACK = 512,
};

typedef struct first_search {
    hb_world *world;
    const hb_piece_set *shape;
    hb_first_visitor *visit;
    void *context;
    int64_t start, end; // The times of this stretch.
    int64_t best;
    uint32_t map_roles; // Those that have been hit.
} first_search;

// When a span that moves by `motion` first and last overlaps another, give or take a rounding.
static void narrow_times(int64_t gap_ahead, int64_t gap_behind, int64_t motion, double times[2])
{
    if (!motion)
        return;
    const double rate = HB_TIME_END / (double)motion;
    const double one = (double)gap_ahead * rate, other = (double)gap_behind * rate;
    const double enters = motion > 0 ? one : other, leaves = motion > 0 ? other : one;
    times[0] = enters > times[0] ? enters : times[0];
    times[1] = leaves < times[1] ? leaves : times[1];
}

static bool visit_if_in_stretch(void *context, uint32_t slot, int role)
{
    first_search *search = context;
    const hb_piece_set *shape = search->shape;
    const hb_group *group = hb_posed_frame_group(search->world->slots.items[slot].posed, role);
    const hb_ibox box = hb_ibox_move(group->bounds, hb_slot_position(search->world, slot));
    const hb_ibox mine = hb_ibox_move(shape->bounds, shape->from);
    double times[2] = {0, HB_TIME_END};
    narrow_times((int64_t)box.x0 - mine.x1, (int64_t)box.x1 - mine.x0,
                 (int64_t)shape->to.x - shape->from.x, times);
    narrow_times((int64_t)box.y0 - mine.y1, (int64_t)box.y1 - mine.y0,
                 (int64_t)shape->to.y - shape->from.y, times);
    // A box belongs to the stretch in which the path enters it.
    if (times[0] <= times[1] + TIME_SLACK && times[0] >= (double)search->start &&
        times[0] < (double)hb_min64(search->end, search->best + TIME_SLACK))
        search->best = hb_min64(search->best, search->visit(search->context, slot, role));
    return true;
}

static void note_map_hit(hb_map_search *map_search, const hb_map_piece *piece)
{
    first_search *search = map_search->context;
    const hb_piece_set *shape = search->shape;
    const hb_time time = hb_forms_sweep(&shape->items->form, shape->from, shape->to, piece->form,
                                        piece->at, piece->at);
    if (time == HB_TIME_NEVER || time > search->best + TIME_SLACK)
        return;
    search->best = hb_min64(search->best, time);
    search->map_roles |= hb_role_bit(piece->part.role);
    map_search->until = (hb_time)hb_min64(map_search->until, search->best + TIME_SLACK);
}

static void search_map_so_far(first_search *search, uint32_t roles)
{
    const hb_form *form = &search->shape->items->form;
    hb_map_search map_search = {.bounds = form->bounds,
                                .from = hb_form_place(form, search->shape->from),
                                .to = hb_form_place(form, search->shape->to),
                                .roles = roles,
                                .visit = note_map_hit,
                                .context = search,
                                .until = (hb_time)hb_min64(search->end, search->best + TIME_SLACK)};
    hb_map_visit(search->world->map, &map_search);
}

static hb_ivec place_at_time(const hb_piece_set *shape, int64_t time)
{
    const hb_time share = (hb_time)hb_min64(time, HB_TIME_END);
    return (hb_ivec){
        shape->from.x + (int32_t)hb_travel((int64_t)shape->to.x - shape->from.x, share),
        shape->from.y + (int32_t)hb_travel((int64_t)shape->to.y - shape->from.y, share)};
}

uint32_t hb_search_for_first(hb_world *world, const hb_resolved_filter *filter,
                             const hb_piece_set *shape, hb_first_visitor *visit, void *context)
{
    first_search search = {world, shape, visit, context, .best = HB_TIME_NEVER};
    const int64_t length = hb_max64(hb_abs64((int64_t)shape->to.x - shape->from.x),
                                    hb_abs64((int64_t)shape->to.y - shape->from.y));
    const int64_t stretch = FIRST_STRETCH + hb_max(shape->bounds.x1 - shape->bounds.x0,
                                                   shape->bounds.y1 - shape->bounds.y0);
    // Grown for the rounding of each stretch's ends.
    const hb_ibox bounds = {shape->bounds.x0 - 2, shape->bounds.y0 - 2, shape->bounds.x1 + 2,
                            shape->bounds.y1 + 2};
    const int64_t whole = (int64_t)HB_TIME_END + 1;
    search.end = length <= stretch ? whole : stretch * HB_TIME_END / length;
    for (;;) {
        hb_index_search(world, filter->roles, filter->team, bounds,
                        place_at_time(shape, search.start), place_at_time(shape, search.end),
                        visit_if_in_stretch, &search);
        if (filter->map_roles)
            search_map_so_far(&search, filter->map_roles);
        if (search.end == whole || search.best + TIME_SLACK < search.end)
            return search.map_roles;
        search.start = search.end;
        search.end = hb_min64(hb_min64(2 * search.end, search.best + TIME_SLACK + 1), whole);
    }
}
