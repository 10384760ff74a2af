#include "geometry/pose_mask.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/real.h"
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

// With no branch, which would keep a loop from becoming a vector.
static inline int32_t by_sign(float number, int32_t if_negative, int32_t otherwise)
{
    const int32_t is_negative = (int32_t)hb_bits_of_real(number) >> 31;
    return (if_negative & is_negative) | (otherwise & ~is_negative);
}

// The pixels whose centres may fall on a view's octagon at a rotation, which has HB_SINE_SHIFT
// fraction bits. Each side is as far as the octagon reaches that way, and the four make one vector.
HB_FORCE_INLINE hb_ibox octagon_pixels(const hb_form *form, float cosine, float sine,
                                       uint32_t flips, float margin)
{
    enum { BIAS = 1 << 16 }; // Makes conversions round down.
    static const float of_cosine[] = {-1, 0, 1, 0}, of_sine[] = {0, -1, 0, 1};
    static const float outward[] = {-1, -1, 1, 1};
    const hb_view_source *source = &form->view.source;
    const hb_vec2 size = form->pivot.pixel_size, middle = form->pivot.middle;
    const float half_x = 0.5F * (float)source->columns, half_y = 0.5F * (float)source->rows;
    const uint16_t *cuts = source->corner_cuts;
    const int32_t top_left = cuts[flips], top_right = cuts[flips ^ 1];
    const int32_t bottom_left = cuts[flips ^ 2], bottom_right = cuts[flips ^ 3];
    int32_t sides[4];
    HB_ONE_VECTOR
    for (int i = 0; i < 4; i++) {
        // The way to this side, along the source's own axes before the flips.
        const float right = of_cosine[i] * cosine + of_sine[i] * sine;
        const float down = of_sine[i] * cosine - of_cosine[i] * sine;
        const int32_t cut = by_sign(down, by_sign(right, top_left, top_right),
                                    by_sign(right, bottom_left, bottom_right));
        const float across = hb_real_abs(right) * size.x, along = hb_real_abs(down) * size.y;
        const float reach =
            (right * middle.x + down * middle.y + margin) +
            (across * half_x + along * half_y - hb_real_min(across, along) * (float)cut);
        sides[i] = (int32_t)(outward[i] * reach + (BIAS + 0.5F)) - BIAS;
    }
    return (hb_ibox){sides[0], sides[1], sides[2], sides[3]};
}

// Gives a view its transform, and bounds that hold it there. False if they are empty.
HB_FORCE_INLINE bool set_view(hb_form *form, const hb_transform *transform, hb_ibox pixels)
{
    const hb_view_pivot *pivot = &form->pivot;
    form->bounds = hb_ibox_of_pixels(pixels);
    form->corner = (hb_ivec){pixels.x0 * HB_GRID, pixels.y0 * HB_GRID};
    form->is_sampled = transform->sine || !hb_transform_is_unscaled(transform);
    form->mirror_x = !form->is_sampled && transform->flip_x != (transform->cosine < 0);
    form->mirror_y = !form->is_sampled && transform->flip_y != (transform->cosine < 0);

    // A pixel's centre is traced back along each of the source's axes, in half pixels.
    const int32_t directions[2][2] = {{transform->cosine, transform->sine},
                                      {-transform->sine, transform->cosine}};
    const bool flips[] = {transform->flip_x, transform->flip_y};
    for (int i = 0; i < 2; i++) {
        const double across = flips[i] ? -directions[i][0] : directions[i][0];
        const double down = flips[i] ? -directions[i][1] : directions[i][1];
        hb_view_axis *axis = &form->view.axes[i];
        axis->start = pivot->bases[i] + across + down;
        axis->per_x = 2 * across;
        axis->per_y = 2 * down;
    }
    return (pixels.x0 < pixels.x1) & (pixels.y0 < pixels.y1);
}

// With the bounds that it has at this cosine and sine, grown by `margin`.
HB_FORCE_INLINE bool aim_view(hb_form *form, const hb_transform *transform, float cosine,
                              float sine, float margin)
{
    const uint32_t flips = transform->flip_x | (uint32_t)transform->flip_y << 1;
    return set_view(form, transform, octagon_pixels(form, cosine, sine, flips, margin));
}

// This margin covers the rounding of floats as large as the bias, and is too small to loosen the
// bounds of a mirrored mask, which are whole numbers.
#define ROUNDING_MARGIN 0.0625F

HB_NO_INLINE static bool aim_view_exactly(hb_form *form, const hb_transform *transform)
{
    return aim_view(form, transform, (float)transform->cosine, (float)transform->sine,
                    ROUNDING_MARGIN);
}

// The new sine takes a while to come, and the bounds take as long again. After a small turn they
// need not wait for it: a step along the tangent strays by under reach * turn^2 / 2.
bool hb_view_turn(hb_form *form, const hb_transform *transform, hb_rotation before, float degrees)
{
    const hb_ibox box = form->bounds;
    const int32_t reach = hb_max(-box.x0, box.x1) + hb_max(-box.y0, box.y1) + 4 * HB_GRID;
    const float turn = degrees * 0.017453293F, cosine = (float)before.cosine,
                sine = (float)before.sine;
    const float stray = (float)reach * (0.55F / HB_GRID) * turn * turn;
    if (!(stray < 0.25F) || !transform->sine)
        return aim_view_exactly(form, transform);
    return aim_view(form, transform, cosine - sine * turn, sine + cosine * turn,
                    ROUNDING_MARGIN + stray);
}

bool hb_view_turn_loosely(hb_form *form, const hb_transform *transform)
{
    if (!transform->sine)
        return aim_view_exactly(form, transform);
    const hb_vec2 size = form->pivot.pixel_size, middle = form->pivot.middle;
    const float across = hb_real_abs(middle.x) + 0.5F * size.x * (float)form->view.source.columns;
    const float down = hb_real_abs(middle.y) + 0.5F * size.y * (float)form->view.source.rows;
    const int32_t reach = (int32_t)((across + down) * 0x1p30F) + 1;
    return set_view(form, transform, (hb_ibox){-reach, -reach, reach, reach});
}

// The posed picture is not too large.
static void view_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                      hb_form *form)
{
    form->type = HB_FORM_MASK;
    form->count = 1;
    form->radius = 0;
    form->is_view = true;
    form->mask = mask;
    form->view.source = hb_view_source_of(mask);
    const int64_t scales[] = {transform->scale_x, transform->scale_y};
    const float signs[] = {transform->flip_x ? -1.0F : 1.0F, transform->flip_y ? -1.0F : 1.0F};
    const int32_t firsts[] = {corner.x + mask->left, corner.y + mask->top};
    for (int i = 0; i < 2; i++) {
        // Pixel u of a flipped picture was pixel -1 - u, which is what negating the sum, with its
        // added half, gives.
        const double divisor = (double)(scales[i] << (HB_SINE_SHIFT + 1 - HB_SCALE_SHIFT));
        form->pivot.bases[i] = 0.5 * (double)signs[i] - (firsts[i] - 1) * divisor;
        form->view.axes[i].factor = 1 / divisor;
    }
    const hb_vec2 size = {(float)scales[0] * 0x1p-54F, (float)scales[1] * 0x1p-54F};
    form->pivot.pixel_size = size;
    form->pivot.middle =
        (hb_vec2){signs[0] * size.x * ((float)firsts[0] + 0.5F * (float)mask->columns),
                  signs[1] * size.y * ((float)firsts[1] + 0.5F * (float)mask->rows)};
    if (!mask->rows || !aim_view_exactly(form, transform))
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
