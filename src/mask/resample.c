// Posing a mask: each new pixel's centre is traced back to the old pixel that it falls on.
#include "base/error.h"
#include "geometry/transform.h"
#include "mask/mask.h"

// A fraction that moves in equal steps and is read rounded down, exactly, with no division a step.
typedef struct ramp {
    int64_t whole, remainder;
} ramp;

static ramp ramp_of(int64_t numerator, int64_t divisor)
{
    const int64_t whole = hb_floor_divide(numerator, divisor);
    return (ramp){whole, numerator - whole * divisor};
}

static inline void ramp_advance(ramp *value, ramp step, int64_t divisor)
{
    value->remainder += step.remainder;
    const int64_t carry = value->remainder >= divisor;
    value->whole += step.whole + carry;
    value->remainder -= divisor & -carry;
}

// The pixels that the posed picture touches. False if it is too large.
static bool posed_picture(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                          hb_ibox *picture)
{
    hb_ibox cells = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        hb_ivec point = {(corner.x + (i & 1 ? mask->width : 0)) * HB_GRID,
                         (corner.y + (i & 2 ? mask->height : 0)) * HB_GRID};
        if (!hb_transform_point(transform, point, &point))
            return false;
        cells = hb_ibox_union(cells, (hb_ibox){point.x, point.y, point.x, point.y});
    }
    *picture = hb_ibox_pixels(cells);
    picture->x1 = hb_max(picture->x1, picture->x0 + 1);
    picture->y1 = hb_max(picture->y1, picture->y0 + 1);
    return picture->x1 - picture->x0 <= HB_MAX_EXTENT && picture->y1 - picture->y0 <= HB_MAX_EXTENT;
}

static void resample(const hb_transform *transform, const hb_mask *mask, hb_ivec corner,
                     hb_ibox picture, hb_bitmap *bitmap)
{
    // Centres are counted in half pixels, under 2^18, so each numerator is under 2^49. The least
    // scale leaves each quotient under 2^32.
    const int64_t divisor = transform->scale << (HB_SINE_SHIFT + 1 - HB_SCALE_SHIFT);
    const int64_t cosine = transform->cosine, sine = transform->sine;
    const ramp u_step = ramp_of(2 * cosine, divisor), v_step = ramp_of(-2 * sine, divisor);
    // Pixel u of a flipped picture was pixel -1 - u, which is u with every bit inverted.
    const int64_t u_flip = -(int64_t)transform->flip_x, v_flip = -(int64_t)transform->flip_y;

    for (int32_t y = 0; y < bitmap->height; y++) {
        const int64_t centre_x = 2 * picture.x0 + 1, centre_y = 2 * (picture.y0 + y) + 1;
        ramp u = ramp_of(centre_x * cosine + centre_y * sine, divisor);
        ramp v = ramp_of(centre_y * cosine - centre_x * sine, divisor);
        uint64_t *row = hb_bitmap_row(bitmap, y);
        for (int32_t x = 0; x < bitmap->width; x++) {
            const int64_t column = (u.whole ^ u_flip) - corner.x - mask->left;
            const int64_t line = (v.whole ^ v_flip) - corner.y - mask->top;
            if ((uint64_t)(column | line) < HB_MAX_EXTENT)
                row[x / 64] |= (uint64_t)hb_mask_bit(mask, (int32_t)column, (int32_t)line)
                               << (x % 64);
            ramp_advance(&u, u_step, divisor);
            ramp_advance(&v, v_step, divisor);
        }
    }
}

hb_status hb_transform_mask(const hb_transform *transform, const hb_mask *mask, hb_ivec *corner,
                            const hb_allocator *allocator, hb_mask **out, hb_error *error)
{
    hb_ibox picture;
    if (!posed_picture(transform, mask, *corner, &picture))
        return hb_fail(error, HB_ERR_LIMIT, "the %dx%d mask reaches past %d px once posed",
                       mask->width, mask->height, HB_MAX_EXTENT);
    hb_bitmap bitmap;
    hb_status status = hb_bitmap_create(&bitmap, picture.x1 - picture.x0, picture.y1 - picture.y0,
                                        allocator, error);
    if (status)
        return status;
    resample(transform, mask, *corner, picture, &bitmap);
    status = hb_mask_from_bitmap(&bitmap, allocator, out, error);
    hb_bitmap_destroy(&bitmap, allocator);
    if (!status)
        *corner = (hb_ivec){picture.x0, picture.y0};
    return status;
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
