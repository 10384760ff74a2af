#include "geometry/pose_mask.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/pixels.h"

// The pixels that the posed picture touches. False if it is too large.
static bool posed_picture(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                          hb_ibox *picture)
{
    hb_ibox box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        hb_ivec point = {(corner.x + (i & 1 ? mask->width : 0)) * HB_GRID,
                         (corner.y + (i & 2 ? mask->height : 0)) * HB_GRID};
        if (!hb_transform_point(transform, point, &point))
            return false;
        box = hb_ibox_union(box, (hb_ibox){point.x, point.y, point.x, point.y});
    }
    *picture = hb_ibox_pixels(box);
    picture->x1 = hb_max(picture->x1, picture->x0 + 1);
    picture->y1 = hb_max(picture->y1, picture->y0 + 1);
    return picture->x1 - picture->x0 <= HB_MAX_EXTENT && picture->y1 - picture->y0 <= HB_MAX_EXTENT;
}

// Traces a pixel's centre back along the unit vector (x, y), to a place from `first` in the source.
// Centres are counted in half pixels. Pixel u of a flipped picture was pixel -1 - u, which is what
// negating the sum, with its added half, gives.
static inline hb_view_axis view_axis(int32_t x, int32_t y, int64_t scale, bool flip, int32_t first)
{
    const double divisor = (double)(scale << (HB_SINE_SHIFT + 1 - HB_SCALE_SHIFT));
    const double sign = 1 - 2 * flip;
    return (hb_view_axis){sign * ((double)x + y + 0.5) - (first - 1) * divisor, 2 * sign * x,
                          2 * sign * y, 1 / divisor};
}

// The pixels on one axis whose centres may fall on a mask's octagon, when a step right in the mask
// moves by `a` on that axis, and a step down by `b`. `first` is the tight box's top-left.
static inline hb_run octagon_extent(const hb_mask *mask, hb_ivec first, double a, double b)
{
    // The margin covers the error in the sine and cosine. The bias makes conversions round down.
    const double margin = 0x1p-8, bias = 0x1p20;
    const double size_a = a > -a ? a : -a, size_b = b > -b ? b : -b;
    const double slant = size_a < size_b ? size_a : size_b;
    const double centre = a * (first.x + 0.5 * mask->columns) + b * (first.y + 0.5 * mask->rows);
    const double half = 0.5 * (size_a * mask->columns + size_b * mask->rows) + margin;
    const int leading = (a > 0) + 2 * (b > 0);
    const double low = centre - half + slant * mask->corner_cuts[3 - leading];
    const double high = centre + half - slant * mask->corner_cuts[leading];
    return (hb_run){(int32_t)(low + (bias + 0.5)) - (int32_t)bias,
                    (int32_t)(high + (bias + 0.5)) - (int32_t)bias};
}

// The posed picture is not too large.
static void view_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                      hb_form *form)
{
    const int32_t cosine = transform->cosine, sine = transform->sine;
    const hb_ivec first = {corner.x + mask->left, corner.y + mask->top};
    const double unit = 1.0 / (INT64_C(1) << (HB_SINE_SHIFT + HB_SCALE_SHIFT));
    const double right = (double)transform->scale_x * (1 - 2 * transform->flip_x) * unit;
    const double down = (double)transform->scale_y * (1 - 2 * transform->flip_y) * unit;
    const hb_run x = octagon_extent(mask, first, right * cosine, -down * sine);
    const hb_run y = octagon_extent(mask, first, right * sine, down * cosine);
    if (!mask->area || x.start >= x.end || y.start >= y.end) {
        hb_form_clear(form);
        return;
    }
    const bool sampled = sine || !hb_transform_is_unscaled(transform);
    form->type = HB_FORM_MASK;
    form->count = 1;
    form->radius = 0;
    form->bounds = hb_ibox_of_pixels((hb_ibox){x.start, y.start, x.end, y.end});
    form->is_view = true;
    form->is_sampled = sampled;
    form->mirror_x = !sampled && transform->flip_x != (cosine < 0);
    form->mirror_y = !sampled && transform->flip_y != (cosine < 0);
    form->mask = mask;
    form->corner = (hb_ivec){x.start * HB_GRID, y.start * HB_GRID};
    form->view.source = mask;
    form->view.axes[0] = view_axis(cosine, sine, transform->scale_x, transform->flip_x, first.x);
    form->view.axes[1] = view_axis(-sine, cosine, transform->scale_y, transform->flip_y, first.y);
}

static bool posed_mask_fits(const hb_transform *transform, const hb_mask *mask, hb_ivec corner)
{
    const int64_t reach = hb_abs64(corner.x) + mask->width + hb_abs64(corner.y) + mask->height;
    if (reach * hb_max64(transform->scale_x, transform->scale_y) >> HB_SCALE_SHIFT <
        HB_MAX_EXTENT - 4)
        return true;
    hb_ibox picture;
    return posed_picture(transform, mask, corner, &picture) &&
           hb_max64(hb_abs64(picture.x0), hb_abs64(picture.y0)) <= HB_MAX_EXTENT;
}

bool hb_form_from_posed_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                             hb_form *form)
{
    if (!posed_mask_fits(transform, mask, corner))
        return false;
    view_mask(transform, mask, corner, form);
    if (form->is_view && !form->is_sampled && !form->mirror_x && !form->mirror_y)
        hb_form_from_mask(mask, corner, form);
    return true;
}

hb_status hb_transform_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec *corner,
                            const hb_allocator *allocator, hb_mask **out, hb_error *error)
{
    hb_ibox picture;
    if (!posed_picture(transform, mask, *corner, &picture))
        return hb_fail(error, HB_ERR_LIMIT, "the %dx%d mask reaches past %d px once posed",
                       mask->width, mask->height, HB_MAX_EXTENT);
    hb_form form;
    view_mask(transform, mask, *corner, &form);
    hb_form_tighten(&form);
    const hb_ibox tight =
        form.type == HB_FORM_EMPTY
            ? (hb_ibox){0}
            : hb_ibox_move(hb_ibox_pixels(form.bounds), (hb_ivec){-picture.x0, -picture.y0});
    const int32_t width = picture.x1 - picture.x0, height = picture.y1 - picture.y0;
    hb_mask *copy =
        hb_allocate(allocator, 1, hb_mask_bytes_for(tight.x1 - tight.x0, tight.y1 - tight.y0));
    if (!copy)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a %dx%d mask", width, height);
    *corner = (hb_ivec){picture.x0, picture.y0};
    hb_mask_init(copy, (hb_pixel_box){tight.x0, tight.y0, tight.x1, tight.y1}, width, height);
    copy->allocator = *allocator;
    hb_view_copy(&form, *corner, copy);
    hb_mask_measure(copy);
    *out = copy;
    return HB_OK;
}

hb_status hb_mask_transform(const hb_mask *mask, hb_pose pose, hb_mask **out, hb_error *error)
{
    if (out)
        *out = NULL;
    if (!mask || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "mask and out are required");
    hb_transform transform;
    const hb_status status = hb_transform_from_pose(pose, &transform, error);
    if (status)
        return status;
    return hb_transform_mask(&transform, mask, &(hb_ivec){0, 0}, &mask->allocator, out, error);
}
