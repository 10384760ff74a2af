#include "sweep/slider.h"

#include "sweep/nook.h"

typedef struct slider_search {
    hb_obstacle_search search; // First, so that a pointer to it is a pointer to this.
    const hb_slider *slider;
    hb_ivec from;   // Where the slider is, in grid units.
    hb_bump *first; // So far.
    bool blocked, met_one_way;
    hb_ivec direction; // Of an escape,
    int32_t escape;    // and its length, in steps.
} slider_search;

static void search_between(slider_search *it, hb_ivec from, hb_ivec to,
                           void (*meet)(hb_obstacle_search *, const hb_obstacle *))
{
    const hb_form *form = it->slider->form;
    it->search = (hb_obstacle_search){form->bounds, from, to, meet, HB_TIME_NEVER, form};
    hb_obstacles_search(it->slider->obstacles, &it->search);
}

static int32_t height_of_ledge(const hb_form *form, const hb_form *obstacle, const hb_path *path,
                               const hb_touch *touch)
{
    // The sides of a box or a pixel are level or upright, so any other normal is on its corner.
    const bool square = obstacle->type == HB_FORM_BOX || obstacle->type == HB_FORM_MASK;
    if (!square || touch->type == HB_TOUCH_INSIDE || !touch->normal.x || touch->normal.y >= 0)
        return INT32_MAX;
    const int32_t top = touch->on_pixel ? touch->ledge : obstacle->bounds.y0;
    return hb_path_at(path, touch->time).y + form->bounds.y1 - top;
}

static bool obstacle_blocks(const slider_search *it, const hb_obstacle *obstacle, hb_touch *touch)
{
    const hb_slider *slider = it->slider;
    if (obstacle->one_way && !slider->one_ways_block)
        return false;
    const hb_ivec origin = hb_form_place(obstacle->form, obstacle->at);
    const hb_path path =
        hb_path_between(hb_ivec_sub(it->from, origin), hb_ivec_sub(it->search.to, origin));
    const bool boxes = slider->form->type == HB_FORM_BOX && obstacle->form->type == HB_FORM_BOX;
    if (boxes ? !hb_boxes_touch(slider->form->bounds, obstacle->form->bounds, &path, touch)
              : !hb_forms_touch(slider->form, obstacle->form, &path, touch))
        return false;
    touch->ledge = height_of_ledge(slider->form, obstacle->form, &path, touch);
    return !obstacle->one_way ||
           (touch->type != HB_TOUCH_INSIDE && hb_slider_is_floor(slider, touch));
}

// Orders touches of one time and type, so that the order of the obstacles cannot matter. Below zero
// if `a` comes first.
static int64_t compare_normals(const hb_touch *a, const hb_touch *b)
{
    if (a->normal.x != b->normal.x || a->normal.y != b->normal.y) {
        const hb_ivec first = hb_unit_of(a->normal.x, a->normal.y);
        const hb_ivec second = hb_unit_of(b->normal.x, b->normal.y);
        if (first.y != second.y)
            return (int64_t)first.y - second.y;
        if (first.x != second.x)
            return (int64_t)first.x - second.x;
        return a->normal.x != b->normal.x ? (int64_t)a->normal.x - b->normal.x
                                          : (int64_t)a->normal.y - b->normal.y;
    }
    if (a->ledge != b->ledge)
        return (int64_t)a->ledge - b->ledge;
    return (b->on_arc && b->on_pixel) - (a->on_arc && a->on_pixel);
}

// How far an obstacle lies from the slider's middle at a touch, along the surface.
static int32_t distance_from_middle(const slider_search *it, const hb_obstacle *obstacle,
                                    const hb_touch *touch)
{
    const hb_path path = hb_path_between(it->from, it->search.to);
    const hb_ibox body = hb_ibox_move(it->slider->form->bounds, hb_path_at(&path, touch->time));
    const hb_ibox box = hb_ibox_move(obstacle->form->bounds, obstacle->at);
    const hb_ivec middle = {(body.x0 + body.x1) >> 1, (body.y0 + body.y1) >> 1};
    return hb_max(0, hb_abs64(touch->normal.x) <= hb_abs64(touch->normal.y)
                         ? hb_max(box.x0 - middle.x, middle.x - box.x1 + 1)
                         : hb_max(box.y0 - middle.y, middle.y - box.y1 + 1));
}

static bool bump_comes_first(const slider_search *it, const hb_touch *touch,
                             const hb_obstacle *obstacle)
{
    const hb_bump *first = it->first;
    if (touch->time != first->touch.time || touch->type != first->touch.type)
        return hb_touch_precedes(touch, &first->touch);
    int64_t order = compare_normals(touch, &first->touch);
    if (!order)
        order = distance_from_middle(it, obstacle, touch) -
                distance_from_middle(it, &first->obstacle, touch);
    if (!order)
        order = (int64_t)obstacle->slot - first->obstacle.slot;
    return order ? order < 0 : hb_map_part_precedes(&obstacle->part, &first->obstacle.part);
}

static void meet_on_path(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    slider_search *it = (slider_search *)search;
    hb_touch touch;
    if (!obstacle_blocks(it, obstacle, &touch) || !bump_comes_first(it, &touch, obstacle))
        return;
    *it->first = (hb_bump){touch, *obstacle};
    search->until = touch.time;
}

static bool first_bump(const hb_slider *slider, hb_ivec from, hb_ivec to, hb_bump *bump)
{
    slider_search it; // Not cleared, as this is the hottest call of a walk.
    it.slider = slider;
    it.from = from;
    it.first = bump;
    bump->touch = (hb_touch){.time = HB_TIME_NEVER};
    search_between(&it, from, to, meet_on_path);
    return bump->touch.time != HB_TIME_NEVER;
}

static void meet_at_place(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    slider_search *it = (slider_search *)search;
    hb_touch touch;
    if (it->blocked ||
        !hb_forms_overlap(it->slider->form, search->to, obstacle->form, obstacle->at))
        return;
    it->met_one_way |= obstacle->one_way;
    it->blocked = !obstacle->one_way || obstacle_blocks(it, obstacle, &touch);
}

static bool place_is_blocked(const hb_slider *slider, hb_ivec from, hb_ivec place)
{
    hb_nook_place *known = slider->nook ? hb_nook_place_for(slider->nook, place) : NULL;
    if (known && known->at.x == place.x && known->at.y == place.y)
        return known->blocked;
    slider_search it = {.slider = slider, .from = from};
    const hb_ivec units = hb_slider_units(slider, place);
    search_between(&it, units, units, meet_at_place);
    // Whether a one-way obstacle blocks depends on where the slider comes from.
    if (known && !it.met_one_way)
        *known = (hb_nook_place){place, it.blocked};
    return it.blocked;
}

static bool is_in_range(const hb_slider *slider, hb_ivec at)
{
    const int64_t limit = (int64_t)HB_MAX_POSITION * HB_GRID >> slider->shift;
    return hb_abs64(at.x) <= limit && hb_abs64(at.y) <= limit;
}

// Rounding to the lattice is too short a hop to pass through anything, so only its end is tested.
// The exception is a shape so small that it fits between the places that a float can hold.
static bool take_place(hb_slider *slider, hb_ivec from, hb_ivec place)
{
    const hb_ibox box = slider->form->bounds;
    const bool tiny = slider->shift && slider->form->type != HB_FORM_MASK &&
                      hb_min(box.x1 - box.x0, box.y1 - box.y0) < 2 << slider->shift;
    if (place.x == slider->at.x && place.y == slider->at.y)
        return true;
    hb_bump bump;
    if (tiny ? first_bump(slider, from, hb_slider_units(slider, place), &bump)
             : place_is_blocked(slider, from, place))
        return false;
    slider->at = place;
    return true;
}

// Moves to a free corner of the lattice square around (x, y), which have HB_TIME_SHIFT fraction
// bits, trying the nearest first.
static bool take_corner(hb_slider *slider, hb_ivec from, int64_t x, int64_t y)
{
    const int64_t half = HB_TIME_END / 2;
    const hb_ivec nearest = {(int32_t)((x + half) >> HB_TIME_SHIFT),
                             (int32_t)((y + half) >> HB_TIME_SHIFT)};
    const int64_t spare_x = x - nearest.x * 2 * half, spare_y = y - nearest.y * 2 * half;
    const hb_ivec other = {nearest.x + (spare_x > 0) - (spare_x < 0),
                           nearest.y + (spare_y > 0) - (spare_y < 0)};
    return take_place(slider, from, nearest) ||
           (spare_y && take_place(slider, from, (hb_ivec){nearest.x, other.y})) ||
           (spare_x && take_place(slider, from, (hb_ivec){other.x, nearest.y})) ||
           (spare_x && spare_y && take_place(slider, from, other));
}

// The edge of the range of positions cuts a move short.
static hb_ivec way_in_range(const hb_slider *slider, hb_ivec way)
{
    const int32_t limit = HB_MAX_POSITION * HB_GRID >> slider->shift;
    return (hb_ivec){hb_clamp(way.x, -limit - slider->at.x, limit - slider->at.x),
                     hb_clamp(way.y, -limit - slider->at.y, limit - slider->at.y)};
}

bool hb_slider_probe(const hb_slider *slider, hb_ivec way, hb_bump *bump)
{
    const hb_ivec from = hb_slider_units(slider, slider->at);
    const hb_ivec to = hb_slider_units(slider, hb_ivec_add(slider->at, way_in_range(slider, way)));
    if (HB_LIKELY(!slider->nook) || !hb_nook_first_bump(slider, from, to, bump))
        return first_bump(slider, from, to, bump);
    const hb_ivec origin = bump->obstacle.at;
    const hb_path path = hb_path_between(hb_ivec_sub(from, origin), hb_ivec_sub(to, origin));
    bump->touch.ledge = height_of_ledge(slider->form, bump->obstacle.form, &path, &bump->touch);
    return true;
}

void hb_slider_stop_at(hb_slider *slider, hb_ivec way, const hb_touch *touch)
{
    if (!touch->time)
        return;
    way = way_in_range(slider, way);
    const hb_ivec at = slider->at, from = hb_slider_units(slider, at);
    // In a narrow wedge no corner may be free. Then it backs off, further each time.
    int64_t back = HB_TIME_END / hb_max64(hb_max64(hb_abs64(way.x), hb_abs64(way.y)), 1);
    for (int64_t time = touch->time; time > 0; time -= back, back *= 2)
        if (take_corner(slider, from, (int64_t)at.x * HB_TIME_END + way.x * time,
                        (int64_t)at.y * HB_TIME_END + way.y * time))
            return;
}

static inline bool advance_slider(hb_slider *slider, hb_ivec way, hb_bump *bump)
{
    if (!hb_slider_probe(slider, way, bump)) {
        slider->at = hb_ivec_add(slider->at, way_in_range(slider, way));
        return false;
    }
    hb_slider_stop_at(slider, way, &bump->touch);
    return true;
}

bool hb_slider_advance(hb_slider *slider, hb_ivec way, hb_bump *bump)
{
    hb_nook *nook = way.x ? NULL : slider->nook;
    const hb_ivec from = slider->at;
    const hb_nook_move *known = nook ? hb_nook_find_move(nook, from, way.y) : NULL;
    if (known) {
        slider->at = known->to;
        *bump = known->bump;
        return bump->touch.time != HB_TIME_NEVER;
    }
    const bool stopped = advance_slider(slider, way, bump);
    if (nook)
        nook->moves[nook->move_count++ % HB_NOOK_MOVES] =
            (hb_nook_move){from, slider->at, way.y, *bump};
    return stopped;
}

// Raises `escape` to a distance at which the slider has left this obstacle.
static void meet_in_escape(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    slider_search *it = (slider_search *)search;
    const hb_form *form = it->slider->form;
    if (obstacle->one_way || !hb_forms_overlap(form, search->to, obstacle->form, obstacle->at))
        return;
    const hb_ivec at = hb_ivec_sub(search->to, hb_form_place(obstacle->form, obstacle->at));
    hb_form tight;
    const hb_ibox box =
        hb_ibox_difference(form->bounds, hb_form_tightened(obstacle->form, &tight)->bounds);
    const hb_ivec way = hb_slider_units(it->slider, it->direction);
    const int32_t clear = way.x > 0   ? box.x1 - at.x
                          : way.x < 0 ? at.x - box.x0
                          : way.y > 0 ? box.y1 - at.y
                                      : at.y - box.y0;
    // Two convex forms part only once, so most obstacles need one test to show that they are left
    // before an earlier one is.
    const hb_ivec so_far = {at.x + way.x * it->escape, at.y + way.y * it->escape};
    if (it->escape && form->type != HB_FORM_MASK && obstacle->form->type != HB_FORM_MASK &&
        !hb_forms_overlap(form, so_far, obstacle->form, (hb_ivec){0, 0}))
        return;
    // Doubling first finds a near way out of a mask, which may have many.
    int32_t inside = 0, outside = (clear >> it->slider->shift) + 1;
    while (outside - inside > 1) {
        const int32_t next = hb_min(2 * inside + 1, (inside + outside) / 2);
        const hb_ivec place = {at.x + way.x * next, at.y + way.y * next};
        if (hb_forms_overlap(form, place, obstacle->form, (hb_ivec){0, 0}))
            inside = next;
        else
            outside = next;
    }
    it->escape = hb_max(it->escape, outside);
}

int32_t hb_slider_escape(const hb_slider *slider, hb_ivec from, hb_ivec direction, int32_t limit)
{
    slider_search it = {.slider = slider, .direction = direction};
    for (int32_t length = 0; length <= limit; length += it.escape) {
        const hb_ivec place = {from.x + direction.x * length, from.y + direction.y * length};
        if (!is_in_range(slider, place))
            break;
        it.escape = 0;
        search_between(&it, hb_slider_units(slider, place), hb_slider_units(slider, place),
                       meet_in_escape);
        if (!it.escape)
            return length;
    }
    return 0;
}

hb_slider_start hb_slider_place(hb_slider *slider, hb_ivec units, int32_t max_push)
{
    const int64_t scale = HB_TIME_END >> slider->shift;
    slider->at = (hb_ivec){INT32_MAX, INT32_MAX}; // Nowhere yet, so that every place is tested.
    if (take_corner(slider, units, units.x * scale, units.y * scale))
        return HB_START_CLEAR;

    static const hb_ivec directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const hb_ibox bounds = slider->form->bounds;
    const hb_ivec from = {units.x >> slider->shift, units.y >> slider->shift};
    int32_t best = INT32_MAX;
    for (size_t i = 0; i < HB_COUNT_OF(directions); i++) {
        const hb_ivec way = directions[i];
        const int32_t size = way.x ? bounds.x1 - bounds.x0 : bounds.y1 - bounds.y0;
        const int32_t length = hb_slider_escape(
            slider, from, way, hb_min(hb_min(size >> slider->shift, max_push), best - 1));
        if (length) {
            best = length;
            slider->at = (hb_ivec){from.x + way.x * length, from.y + way.y * length};
        }
    }
    return best < INT32_MAX ? HB_START_PUSHED : HB_START_STUCK;
}
