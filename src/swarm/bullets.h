// Reading the game's bullet arrays, whatever their layout.
#ifndef HB_SWARM_BULLETS_H
#define HB_SWARM_BULLETS_H

#include "geometry/grid.h"
#include "kernels/swarm_kernels.h"

#include <hitbox/swarm.h>

#include <string.h>

// Checks a view and fills in its default strides. Everything below takes a view made by this.
hb_status hb_bullets_checked(const hb_bullets *bullets, hb_bullets *out, hb_error *error);

// Copied, as a field of a packed struct need not be aligned.
static inline float hb_bullet_field(const hb_bullets *bullets, const float *field, size_t bullet)
{
    float value;
    memcpy(&value, (const char *)field + bullet * bullets->stride, sizeof value);
    return value;
}

// 1 if it is finite, or else 0.
static inline int32_t hb_angle_is_valid(float angle)
{
    const uint32_t exponent = 0x7f800000;
    return (hb_bits_of_real(angle) & exponent) != exponent;
}

// As stored: it may be past the swarm's shapes.
static inline uint32_t hb_bullet_shape(const hb_bullets *bullets, size_t bullet)
{
    if (!bullets->shape)
        return 0;
    const uint8_t *at = (const uint8_t *)bullets->shape + bullet * bullets->shape_stride;
    uint16_t two;
    uint32_t four;
    switch (bullets->shape_size) {
    case sizeof two:
        memcpy(&two, at, sizeof two);
        return two;
    case sizeof four:
        memcpy(&four, at, sizeof four);
        return four;
    default:
        return *at;
    }
}

// A valid position, from plain arrays.
static inline hb_ivec hb_snap_bullet(const float *x, const float *y, size_t bullet)
{
    const hb_vec2 at = {x[bullet], y[bullet]};
    hb_ivec snapped[2];
    hb_snap_two(at, (hb_vec2){0, 0}, HB_MAX_POSITION, snapped); // Quicker than hb_snap.
    return snapped[0];
}

// A bullet's path on the grid; one that is not swept stands still. False if a position is invalid.
static inline bool hb_bullet_path(const hb_bullets *bullets, size_t bullet, hb_ivec *from,
                                  hb_ivec *to)
{
    const hb_vec2 now = {hb_bullet_field(bullets, bullets->x, bullet),
                         hb_bullet_field(bullets, bullets->y, bullet)};
    const hb_vec2 before = bullets->previous_x
                               ? (hb_vec2){hb_bullet_field(bullets, bullets->previous_x, bullet),
                                           hb_bullet_field(bullets, bullets->previous_y, bullet)}
                               : now;
    hb_ivec ends[2];
    const bool valid = hb_snap_two(before, now, HB_MAX_POSITION, ends);
    *from = ends[0];
    *to = ends[1];
    return valid;
}

// Copies the positions of some bullets to plain arrays, padded with zeros to at least one group.
// `copies` has room for four such arrays.
hb_positions hb_bullet_copies(const hb_bullets *bullets, size_t first, size_t count, float *copies);

// The same, but gives the game's own arrays where they will do.
static inline hb_positions hb_bullet_positions(const hb_bullets *bullets, size_t first,
                                               size_t count, float *copies)
{
    if (bullets->stride != sizeof(float) || count < HB_BULLET_GROUP)
        return hb_bullet_copies(bullets, first, count, copies);
    const bool swept = bullets->previous_x != NULL;
    return (hb_positions){bullets->x + first, bullets->y + first,
                          swept ? bullets->previous_x + first : NULL,
                          swept ? bullets->previous_y + first : NULL, count};
}

// How many of these bullets must be skipped. `positions_valid` is what a kernel found.
size_t hb_count_skipped_bullets(const hb_bullets *bullets, size_t first, size_t count,
                                size_t shape_count, bool positions_valid);

// A length in pixels, on each axis, that nearly all paths are within. It looks at only a few.
hb_ivec hb_usual_bullet_span(const hb_bullets *bullets);

#endif
