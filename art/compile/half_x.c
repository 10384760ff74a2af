#include "compile/half_x.h"

#include <math.h>

bool art_bounds_add_pixels(const hb_mask *mask)
{
    const hb_pixel_box box = hb_mask_bounds(mask);
    return hb_mask_area(mask) != (int64_t)(box.x1 - box.x0) * (box.y1 - box.y0);
}

static hb_shape widen(const hb_shape *shape, const art_options *options)
{
    const bool is_point = shape->type == HB_SHAPE_POINT;
    const bool is_box = shape->type == HB_SHAPE_BOX || (shape->mask && !options->shape_given);
    hb_vec2 min, max;
    if (!(is_box || is_point) || !hb_shape_bounds(shape, &min, &max))
        return *shape;
    if (is_point) {
        min.y = floorf(min.y);
        max.y = min.y + 1;
    }
    return hb_box(2 * floorf(min.x / 2), min.y, 2 * ceilf(max.x / 2), max.y);
}

hb_status art_apply_half_x(art_arena *arena, hb_kind *kind, const art_options *options,
                           hb_error *error)
{
    if (!options->half_x)
        return HB_OK;
    hb_frame *frames = art_allocate(arena, (size_t)kind->frame_count, sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    bool warned = false;
    for (int i = 0; i < kind->frame_count; i++) {
        const hb_frame *old = &kind->frames[i];
        hb_part *parts = art_allocate(arena, (size_t)old->part_count, sizeof *parts);
        if (!parts)
            return art_no_memory(error);
        for (int j = 0; j < old->part_count; j++) {
            parts[j] = (hb_part){old->parts[j].role, widen(&old->parts[j].shape, options)};
            if (warned || parts[j].shape.mask || !art_bounds_add_pixels(old->parts[j].shape.mask))
                continue;
            art_warn(options->context, kind->name, "from frame %d on: " ART_BOUNDS_WARNING, i);
            warned = true;
        }
        frames[i] = *old;
        frames[i].parts = parts;
    }
    kind->frames = frames;
    return HB_OK;
}
