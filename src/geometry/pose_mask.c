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
static inline void aim_axis(hb_view_axis *axis, double x, double y, double sign, double divisor,
                            int32_t first)
{
    axis->start = sign * (x + y + 0.5) - (first - 1) * divisor;
    axis->per_x = 2 * sign * x;
    axis->per_y = 2 * sign * y;
}

static inline double axis_divisor(int64_t scale)
{
    return (double)(scale << (HB_SINE_SHIFT + 1 - HB_SCALE_SHIFT));
}

// The pixels whose centres may fall on a mask's octagon, when a step right in the mask moves by `a`
// and a step down by `b`. `first` is the tight box's top-left.
static inline hb_ibox octagon_bounds(const hb_mask *mask, hb_ivec first, const double a[2],
                                     const double b[2])
{
    // The margin covers the error in the sine and cosine. The bias makes conversions round down.
    enum { BIAS = 1 << 20 };
    const double margin = 0x1p-8, half_width = 0.5 * mask->columns, half_height = 0.5 * mask->rows;
    double cuts[2][2];
    for (int i = 0; i < 2; i++) {
        const int leading = (a[i] > 0) + 2 * (b[i] > 0);
        cuts[0][i] = mask->corner_cuts[3 - leading];
        cuts[1][i] = mask->corner_cuts[leading];
    }
    int32_t low[2], high[2];
    for (int i = 0; i < 2; i++) {
        const double size_a = a[i] > -a[i] ? a[i] : -a[i], size_b = b[i] > -b[i] ? b[i] : -b[i];
        const double slant = size_a < size_b ? size_a : size_b;
        const double centre =
            a[i] * (first.x + half_width) + b[i] * (first.y + half_height) + (BIAS + 0.5);
        const double half = size_a * half_width + size_b * half_height + margin;
        low[i] = (int32_t)(centre - half + slant * cuts[0][i]) - BIAS;
        high[i] = (int32_t)(centre + half - slant * cuts[1][i]) - BIAS;
    }
    return (hb_ibox){low[0], low[1], high[0], high[1]};
}

bool hb_view_turn(hb_form *form, const hb_transform *transform)
{
    const double cosine = transform->cosine, sine = transform->sine;
    const double signs[] = {1 - 2 * transform->flip_x, 1 - 2 * transform->flip_y};
    const double divisors[] = {axis_divisor(transform->scale_x), axis_divisor(transform->scale_y)};
    const double unit = 1.0 / (INT64_C(1) << (2 * HB_SINE_SHIFT + 1));
    const double right = divisors[0] * signs[0] * unit, down = divisors[1] * signs[1] * unit;
    const hb_ivec first = form->source_corner;
    const hb_ibox box = octagon_bounds(form->mask, first, (double[]){right * cosine, right * sine},
                                       (double[]){-down * sine, down * cosine});
    const bool sampled = transform->sine || !hb_transform_is_unscaled(transform);
    form->bounds = hb_ibox_of_pixels(box);
    form->is_sampled = sampled;
    form->mirror_x = !sampled && transform->flip_x != (cosine < 0);
    form->mirror_y = !sampled && transform->flip_y != (cosine < 0);
    form->corner = (hb_ivec){box.x0 * HB_GRID, box.y0 * HB_GRID};
    aim_axis(&form->view.axes[0], cosine, sine, signs[0], divisors[0], first.x);
    aim_axis(&form->view.axes[1], -sine, cosine, signs[1], divisors[1], first.y);
    return (box.x0 < box.x1) & (box.y0 < box.y1);
}

// The posed picture is not too large.
static void view_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                      hb_form *form)
{
    form->type = HB_FORM_MASK;
    form->count = 1;
    form->radius = 0;
    form->is_view = true;
    form->mask = form->view.source = mask;
    form->source_corner = (hb_ivec){corner.x + mask->left, corner.y + mask->top};
    form->view.axes[0].factor = 1 / axis_divisor(transform->scale_x);
    form->view.axes[1].factor = 1 / axis_divisor(transform->scale_y);
    if (!mask->rows || !hb_view_turn(form, transform))
        hb_form_clear(form);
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
