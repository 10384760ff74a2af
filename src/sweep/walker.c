// Setting a walker up, and keeping it on the ground. Each stride is a slide: see slide.c.
#include "sweep/walker.h"

enum {
    MOVE_STRIDE = 4 * HB_GRID, // A walker looks for the ground again at least this often,
    MOVE_MOST_STRIDES = 256,   // unless that would take more strides than this.
    MOVE_LEAST_DASH = 2,       // Strides.
    MOVE_KNOWN_STRIDES = 6,
};

int hb_float_shift(const hb_form *form, hb_ivec from, hb_ivec motion, int32_t max_slope)
{
    const int64_t size =
        hb_max(form->bounds.x1 - form->bounds.x0, form->bounds.y1 - form->bounds.y0);
    const int64_t reach = (hb_abs64(motion.x) + hb_abs64(motion.y)) * (2 + 2 * max_slope / HB_GRID);
    const int64_t furthest = hb_max64(hb_abs64(from.x), hb_abs64(from.y)) + size + reach;
    return hb_clamp(hb_highest_bit((uint64_t)furthest + 1024 * HB_GRID) - 23, 0, 5);
}

void hb_walker_init(hb_walker *walker, const hb_obstacles *obstacles, const hb_form *form,
                    int float_shift, const hb_move_options *options)
{
    const int shift = form->type == HB_FORM_MASK ? HB_GRID_SHIFT : float_shift;
    // Field by field, as the contacts are large and need no clearing.
    walker->slider = (hb_slider){obstacles, form, shift, hb_max_slope_of(options),
                                 .one_ways_block = !options->drop_through && !options->top_down};
    walker->top_down = options->top_down;
    walker->rising = walker->grounded = walker->bumped = false;
    walker->step_height = hb_units(options->step_height > 0 ? options->step_height : 1) >> shift;
    walker->corner_correction = hb_units(options->corner_correction) >> shift;
    walker->max_push = options->max_push > 0 ? hb_units(options->max_push) >> shift : INT32_MAX;
    walker->result = (hb_moved){0};
    walker->contacts.floor = (hb_obstacle){0};
}

bool hb_walker_find_floor(hb_walker *walker, int32_t reach)
{
    const hb_ivec down = {0, reach};
    hb_bump bump;
    if (!hb_slider_probe(&walker->slider, down, &bump) ||
        !hb_walker_can_stand(walker, &bump.touch, 0))
        return false;
    hb_slider_stop_at(&walker->slider, down, &bump.touch);
    walker->result.floor_normal = hb_direction_of(bump.touch.normal);
    walker->contacts.floor = bump.obstacle;
    return true;
}

static bool is_at(const hb_walker *walker, hb_ivec place)
{
    return walker->slider.at.x == place.x && walker->slider.at.y == place.y;
}

// Slides by `way`, and looks for the ground again. True if the walker is wedged.
static bool take_stride(hb_walker *walker, hb_ivec way, int32_t stride)
{
    const int32_t height = walker->slider.at.y;
    const bool wedged = hb_walker_slide(walker, way);
    const int32_t climbed = hb_max(height - walker->slider.at.y, 0);
    const int64_t run = hb_min64(hb_abs64(way.x), stride);
    const int32_t dip = (int32_t)(run * walker->slider.max_slope / HB_GRID) + walker->step_height;
    if (walker->grounded)
        walker->grounded = hb_walker_find_floor(walker, walker->rising ? 2 : climbed + dip + 2);
    else if (!walker->rising)
        walker->grounded = hb_walker_find_floor(walker, 1);
    return wedged;
}

// A stride on the ground that bumped something. Held up in a nook, a dash makes the same few again
// and again.
typedef struct known_stride {
    hb_ivec from, way;
    hb_walker after; // Its `on_wall` and `on_ceiling` are for this stride alone.
    bool wedged;
} known_stride;

typedef struct known_strides {
    known_stride items[MOVE_KNOWN_STRIDES]; // A ring.
    int count;
} known_strides;

static bool repeat_stride(hb_walker *walker, const known_stride *stride)
{
    const hb_walker *after = &stride->after;
    walker->slider.at = after->slider.at;
    walker->grounded = after->grounded;
    walker->result.floor_normal = after->result.floor_normal;
    walker->contacts.floor = after->contacts.floor;
    if (after->result.on_wall) {
        walker->result.wall_normal = after->result.wall_normal;
        walker->contacts.wall = after->contacts.wall;
    }
    if (after->result.on_ceiling)
        walker->contacts.ceiling = after->contacts.ceiling;
    return stride->wedged;
}

// take_stride, for a walker that is on the ground and not rising.
static bool take_or_repeat_stride(hb_walker *walker, hb_ivec way, int32_t stride,
                                  known_strides *known)
{
    for (int i = 0; i < hb_min(known->count, MOVE_KNOWN_STRIDES); i++) {
        const known_stride *earlier = &known->items[i];
        if (is_at(walker, earlier->from) && way.x == earlier->way.x && way.y == earlier->way.y)
            return repeat_stride(walker, earlier);
    }
    const hb_ivec from = walker->slider.at;
    const hb_moved before = walker->result;
    walker->result.on_wall = walker->result.on_ceiling = false;
    const bool wedged = take_stride(walker, way, stride);
    if (walker->result.on_wall || walker->result.on_ceiling)
        known->items[known->count++ % MOVE_KNOWN_STRIDES] =
            (known_stride){from, way, *walker, wedged};
    walker->result.on_wall |= before.on_wall;
    walker->result.on_ceiling |= before.on_ceiling;
    return wedged;
}

// On the ground the motion is cut into strides, so that it follows crests and dips.
void hb_walker_walk(hb_walker *walker, hb_ivec rest)
{
    const int32_t stride =
        hb_max(MOVE_STRIDE >> walker->slider.shift, (int32_t)hb_abs64(rest.x) / MOVE_MOST_STRIDES);
    walker->grounded = !walker->rising && hb_walker_find_floor(walker, 1);
    const hb_ivec start = walker->slider.at;
    const int32_t fall = rest.y;
    const bool dashing = hb_abs64(rest.x) > MOVE_LEAST_DASH * (int64_t)stride;
    bool wedged;
    known_strides known;
    known.count = 0;
    do {
        const int32_t across = walker->grounded ? hb_clamp(rest.x, -stride, stride) : rest.x;
        const hb_ivec way = {
            across, across == rest.x ? rest.y : (int32_t)((int64_t)rest.y * across / rest.x)};
        rest = hb_ivec_sub(rest, way);
        wedged = dashing && walker->grounded && !walker->rising
                     ? take_or_repeat_stride(walker, way, stride, &known)
                     : take_stride(walker, way, stride);
    } while (rest.x);

    // A slide can lead back to its start. The walker must then fall if it can; and if it cannot, it
    // must count as standing, or a player could never jump out.
    if (fall > 0 && !walker->grounded && !wedged && is_at(walker, start)) {
        wedged = hb_walker_slide(walker, (hb_ivec){0, fall}) || is_at(walker, start);
        walker->grounded = hb_walker_find_floor(walker, 1);
    }
    walker->result.on_floor = walker->grounded || wedged;
    if (!walker->grounded)
        walker->result.floor_normal = (hb_vec2){0, wedged ? -1 : 0};
}
