#include "swarm/bullets.h"

#include "base/error.h"

static hb_status check_bullet_layout(const hb_bullets *bullets, hb_error *error)
{
    const size_t size = bullets->shape_size;
    if (bullets->stride && bullets->stride < sizeof(float))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the stride is %zu bytes, which is less than a float", bullets->stride);
    if (bullets->shape && size != 1 && size != 2 && size != 4)
        return hb_fail(error, HB_ERR_ARGUMENT, "shape_size is %zu; it must be 1, 2 or 4", size);
    if (bullets->shape && bullets->shape_stride && bullets->shape_stride < size)
        return hb_fail(error, HB_ERR_ARGUMENT, "shape_stride is %zu, which is less than shape_size",
                       bullets->shape_stride);
    return hb_check_reserved(bullets->reserved, HB_COUNT_OF(bullets->reserved), error);
}

hb_status hb_bullets_checked(const hb_bullets *bullets, hb_bullets *out, hb_error *error)
{
    if (!bullets || (bullets->count && (!bullets->x || !bullets->y)))
        return hb_fail(error, HB_ERR_ARGUMENT, "bullets, with x and y, are required");
    if (!bullets->previous_x != !bullets->previous_y)
        return hb_fail(error, HB_ERR_ARGUMENT, "give both previous_x and previous_y, or neither");
    if (bullets->count != (uint32_t)bullets->count)
        return hb_fail(error, HB_ERR_LIMIT, "there are %zu bullets; the limit is 2^32 - 1",
                       bullets->count);
    const hb_status status = check_bullet_layout(bullets, error);
    if (status)
        return status;

    *out = *bullets;
    if (!out->stride)
        out->stride = sizeof(float);
    if (!out->shape_stride)
        out->shape_stride = out->stride > sizeof(float) ? out->stride : out->shape_size;
    return HB_OK;
}

static void copy_positions(const hb_bullets *bullets, const float *x, const float *y, size_t first,
                           size_t count, size_t padded, float *restrict copies)
{
    const hb_bullets view = {.stride = bullets->stride};
    for (size_t i = 0; i < count; i++) {
        copies[i] = hb_bullet_field(&view, x, first + i);
        copies[padded + i] = hb_bullet_field(&view, y, first + i);
    }
    for (size_t i = count; i < padded; i++)
        copies[i] = copies[padded + i] = 0;
}

hb_positions hb_bullet_copies(const hb_bullets *bullets, size_t first, size_t count, float *copies)
{
    const size_t padded = count < HB_BULLET_GROUP ? HB_BULLET_GROUP : count;
    copy_positions(bullets, bullets->x, bullets->y, first, count, padded, copies);
    if (!bullets->previous_x)
        return (hb_positions){copies, copies + padded, NULL, NULL, padded};
    float *previous = copies + 2 * padded;
    copy_positions(bullets, bullets->previous_x, bullets->previous_y, first, count, padded,
                   previous);
    return (hb_positions){copies, copies + padded, previous, previous + padded, padded};
}

// With the size and stride known, compilers vectorise this.
HB_FORCE_INLINE bool any_shape_past(const void *shapes, size_t size, size_t stride, size_t count,
                                    uint32_t limit)
{
    const hb_bullets view = {.shape = shapes, .shape_size = size, .shape_stride = stride};
    uint32_t past = 0;
    for (size_t i = 0; i < count; i++)
        past |= hb_bullet_shape(&view, i) >= limit;
    return past;
}

// In words, because the WebAssembly compiler vectorises a search among those but not among bytes.
// A byte is at the limit or past it when adding the rest of 256 carries out of its top bit.
static bool any_byte_past(const char *bytes, size_t count, uint32_t limit)
{
    if (limit > UINT8_MAX)
        return false;
    const uint32_t ones = 0x01010101, tops = ones << 7, rest = (256 - limit) * ones;
    uint32_t carries = 0;
    for (size_t i = 0; i < count / 4; i++) {
        uint32_t word;
        memcpy(&word, bytes + 4 * i, sizeof word);
        const uint32_t sum = (word & ~tops) + (rest & ~tops);
        carries |= limit <= 128 ? word | sum : word & sum;
    }
    return carries & tops || any_shape_past(bytes + count - count % 4, 1, 1, count % 4, limit);
}

static bool shapes_are_valid(const hb_bullets *bullets, size_t first, size_t count, uint32_t limit)
{
    if (!bullets->shape)
        return true;
    const size_t size = bullets->shape_size, stride = bullets->shape_stride;
    const char *shapes = (const char *)bullets->shape + first * stride;
    if (size == 1)
        return stride == 1 ? !any_byte_past(shapes, count, limit)
                           : !any_shape_past(shapes, 1, stride, count, limit);
    if (size == 2)
        return stride == 2 ? !any_shape_past(shapes, 2, 2, count, limit)
                           : !any_shape_past(shapes, 2, stride, count, limit);
    return stride == 4 ? !any_shape_past(shapes, 4, 4, count, limit)
                       : !any_shape_past(shapes, 4, stride, count, limit);
}

HB_FORCE_INLINE bool all_finite(const float *values, size_t stride, size_t first, size_t count)
{
    const hb_bullets view = {.stride = stride};
    int32_t finite = 1;
    for (size_t i = first; i < first + count; i++)
        finite &= hb_angle_is_valid(hb_bullet_field(&view, values, i));
    return finite;
}

static bool angles_are_valid(const hb_bullets *bullets, size_t first, size_t count)
{
    if (!bullets->angle)
        return true;
    return bullets->stride == sizeof(float)
               ? all_finite(bullets->angle, sizeof(float), first, count)
               : all_finite(bullets->angle, bullets->stride, first, count);
}

size_t hb_count_skipped_bullets(const hb_bullets *bullets, size_t first, size_t count,
                                size_t shape_count, bool positions_valid)
{
    if (positions_valid && shapes_are_valid(bullets, first, count, (uint32_t)shape_count) &&
        angles_are_valid(bullets, first, count))
        return 0;
    // A game may mark its dead bullets with NaN, so this loop does not branch on them.
    const hb_bullets view = *bullets;
    size_t skipped = 0;
    for (size_t i = first; i < first + count; i++) {
        int32_t valid = (hb_bullet_shape(&view, i) < shape_count) &
                        hb_coordinate_is_valid(hb_bullet_field(&view, view.x, i)) &
                        hb_coordinate_is_valid(hb_bullet_field(&view, view.y, i));
        if (view.previous_x)
            valid &= hb_coordinate_is_valid(hb_bullet_field(&view, view.previous_x, i)) &
                     hb_coordinate_is_valid(hb_bullet_field(&view, view.previous_y, i));
        if (view.angle)
            valid &= hb_angle_is_valid(hb_bullet_field(&view, view.angle, i));
        skipped += !valid;
    }
    return skipped;
}

static void keep_two_largest(int32_t largest[2], int32_t value)
{
    largest[1] = hb_max(largest[1], hb_min(largest[0], value));
    largest[0] = hb_max(largest[0], value);
}

hb_ivec hb_usual_bullet_span(const hb_bullets *bullets)
{
    enum { SAMPLES = 64 };
    if (!bullets->previous_x)
        return (hb_ivec){0, 0};
    // The second largest, so that one bullet that has jumped across the level does not count.
    int32_t across[2] = {0, 0}, down[2] = {0, 0};
    for (size_t i = 0; i < bullets->count; i += bullets->count / SAMPLES + 1) {
        hb_ivec from, to;
        if (!hb_bullet_path(bullets, i, &from, &to))
            continue;
        const hb_ibox path = hb_path_pixels(from, to);
        keep_two_largest(across, path.x1 - path.x0);
        keep_two_largest(down, path.y1 - path.y0);
    }
    return (hb_ivec){across[1] + across[1] / 8, down[1] + down[1] / 8};
}
