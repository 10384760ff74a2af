// A swarm's memory.
#include "base/error.h"
#include "geometry/pose.h"
#include "swarm/matchup.h"

enum {
    DEFAULT_CACHE_BYTES = 1 << 20,
    FIRST_TARGET_ROOM = 64,
    MOST_MATCHUPS = 1 << 13,
};

// The arrays for each shape follow the swarm in its block. With no swarm, it only measures.
static size_t lay_out_swarm(hb_swarm *swarm, size_t shape_count)
{
    hb_layout layout = {(unsigned char *)swarm, sizeof *swarm};
    hb_form *upright = hb_layout_add(&layout, shape_count + 1, sizeof *upright);
    hb_form *discs = hb_layout_add(&layout, shape_count + 1, sizeof *discs);
    hb_shape *shapes = hb_layout_add(&layout, shape_count, sizeof *shapes);
    if (swarm) {
        swarm->upright.items = upright;
        swarm->discs.items = discs;
        swarm->shapes = shapes;
    }
    return (size_t)layout.size;
}

// Points the swarm's target arrays into `block`, and returns the size that this takes.
static uint64_t lay_out_targets(hb_swarm *swarm, void *block, size_t room)
{
    swarm->matchup_count = 1;
    while (swarm->matchup_count < MOST_MATCHUPS &&
           swarm->matchup_count < (uint64_t)room * swarm->shape_count)
        swarm->matchup_count *= 2;
    hb_layout layout = {block, 0};
    swarm->targets = hb_layout_add(&layout, room, sizeof *swarm->targets);
    swarm->loaded_shapes = hb_layout_add(&layout, room, sizeof *swarm->loaded_shapes);
    swarm->target_windows = hb_layout_add(&layout, room, sizeof *swarm->target_windows);
    swarm->matchups = hb_layout_add(&layout, swarm->matchup_count, sizeof *swarm->matchups);
    hb_target_grid_lay_out(&swarm->grid, room, &layout);
    return layout.size;
}

hb_status hb_swarm_reserve(hb_swarm *swarm, size_t target_count, hb_error *error)
{
    if (target_count <= swarm->target_room)
        return HB_OK;
    if (target_count > HB_MAX_SWARM_TARGETS)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu targets; the limit is %d", target_count,
                       HB_MAX_SWARM_TARGETS);
    size_t room = FIRST_TARGET_ROOM;
    while (room < target_count)
        room *= 2;

    void *old_block = swarm->targets;
    const uint64_t bytes = lay_out_targets(swarm, NULL, room);
    void *block = bytes <= PTRDIFF_MAX ? hb_allocate(&swarm->allocator, 1, (size_t)bytes) : NULL;
    if (!block) {
        lay_out_targets(swarm, old_block, swarm->target_room);
        return hb_fail(error, HB_ERR_MEMORY, "no memory for %zu targets", target_count);
    }
    hb_release(&swarm->allocator, old_block, 1, swarm->target_bytes);
    swarm->pause.hits = 0;
    swarm->target_room = room;
    swarm->target_bytes = (size_t)lay_out_targets(swarm, block, room);
    memset(swarm->loaded_shapes, 0, room * sizeof *swarm->loaded_shapes);
    memset(swarm->matchups, 0, swarm->matchup_count * sizeof *swarm->matchups);
    return HB_OK;
}

static void load_bullet_form(hb_bullet_forms *forms, size_t number, const hb_shape *shape)
{
    hb_form *form = &forms->items[number];
    hb_form_from_shape(shape, form);
    if (form->type == HB_FORM_EMPTY)
        return;
    forms->reach =
        forms->has_area ? hb_ibox_union(forms->reach, hb_form_reach(form)) : hb_form_reach(form);
    forms->has_area = true;
    forms->has_masks |= form->type == HB_FORM_MASK;
}

// A mask stands up to a pixel to the left of its position, and above it.
static hb_shape disc_around(int32_t radius, bool may_be_mask)
{
    const float back = may_be_mask ? -0.5F : 0;
    return hb_circle(back, back, hb_pixels_of(radius) + (may_be_mask ? 0.75F : 0));
}

static hb_status load_swarm_shapes(hb_swarm *swarm, const hb_shape *shapes, const int32_t *radii,
                                   hb_error *error)
{
    for (size_t i = 0; i < swarm->shape_count; i++) {
        hb_shape *shape = &swarm->shapes[i];
        const hb_status status = hb_shape_checked(&shapes[i], shape, error);
        if (status) {
            hb_error_locate(error, "shape %zu", i);
            return status;
        }
        const int32_t radius = radii ? radii[i] : hb_shape_reach(shape);
        const hb_shape disc = disc_around(radius, radii || shape->mask);
        swarm->too_long_to_turn |= radius > (HB_MAX_TURNED_REACH + 2) * HB_GRID;
        load_bullet_form(&swarm->upright, i, shape);
        load_bullet_form(&swarm->discs, i, &disc);
    }
    swarm->discs_suffice = radii != NULL;
    return HB_OK;
}

static hb_status check_swarm_arguments(const hb_shape *shapes, size_t shape_count,
                                       const hb_swarm_options *options, hb_error *error)
{
    if (!shapes || !shape_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "a swarm needs at least one shape");
    if (shape_count > HB_MAX_SWARM_SHAPES)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu shapes; the limit is %d", shape_count,
                       HB_MAX_SWARM_SHAPES);
    return HB_CHECK_OPTIONS(options, error);
}

hb_status hb_swarm_create_for_discs(const hb_shape *shapes, const int32_t *radii,
                                    size_t shape_count, const hb_swarm_options *options,
                                    hb_swarm **out, hb_error *error)
{
    static const hb_swarm_options defaults = {0};
    if (!options)
        options = &defaults;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;
    hb_status status = check_swarm_arguments(shapes, shape_count, options, error);
    if (status)
        return status;

    hb_swarm *swarm = hb_allocate_zeroed(&options->allocator, 1, lay_out_swarm(NULL, shape_count));
    if (!swarm)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a swarm");
    swarm->allocator = options->allocator;
    swarm->shape_count = shape_count;
    lay_out_swarm(swarm, shape_count);
    const size_t cache_bytes = options->cache_bytes ? options->cache_bytes : DEFAULT_CACHE_BYTES;
    swarm->cache = hb_pair_cache_create(&swarm->allocator, cache_bytes);
    status = swarm->cache
                 ? load_swarm_shapes(swarm, shapes, radii, error)
                 : hb_fail(error, HB_ERR_MEMORY, "no memory for a cache of %zu bytes", cache_bytes);
    if (!status)
        status = hb_swarm_reserve(swarm, FIRST_TARGET_ROOM, error);
    if (status)
        hb_swarm_destroy(swarm);
    else
        *out = swarm;
    return status;
}

hb_status hb_swarm_create(const hb_shape *shapes, size_t shape_count,
                          const hb_swarm_options *options, hb_swarm **out, hb_error *error)
{
    return hb_swarm_create_for_discs(shapes, NULL, shape_count, options, out, error);
}

void hb_swarm_destroy(hb_swarm *swarm)
{
    if (!swarm)
        return;
    const hb_allocator allocator = swarm->allocator;
    hb_pair_cache_destroy(swarm->cache, &allocator);
    hb_release(&allocator, swarm->targets, 1, swarm->target_bytes);
    hb_release(&allocator, swarm, 1, lay_out_swarm(NULL, swarm->shape_count));
}
