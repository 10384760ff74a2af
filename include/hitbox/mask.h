/// Pixel masks: one bit for each pixel of a picture. A mask never changes once it is made, so any
/// number of threads may share it.
#ifndef HITBOX_MASK_H
#define HITBOX_MASK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hb_mask hb_mask;

typedef struct hb_mask_options {
    uint8_t alpha_threshold; ///< A pixel is set when its alpha is above this.
    bool use_key;           ///< Whether pixels of the colour `key` are clear, whatever their alpha.
    uint32_t key;           ///< 0xRRGGBB.
    size_t stride;          ///< Bytes from one row to the next. Zero: rows are packed.
    hb_allocator allocator; ///< Also used for the masks and pair tables made from this mask.
    uint64_t reserved[4];
} hb_mask_options;

/// Whole pixels from (x0, y0) up to, but not including, (x1, y1).
typedef struct hb_pixel_box {
    int x0, y0, x1, y1;
} hb_pixel_box;

/// Flips, then scales, then rotates, all about the origin. All zero changes nothing.
/// Flips, quarter turns and whole scales are exact.
typedef struct hb_pose {
    float angle; ///< Degrees, clockwise on screen. Any finite value.
    float scale; ///< From 1/HB_MAX_EXTENT to HB_MAX_EXTENT. Zero means 1.
    bool flip_x; ///< Maps x to -x.
    bool flip_y; ///< Maps y to -y.
} hb_pose;

/// Makes a mask from pixels of four bytes: red, green, blue, alpha. The pixels are not kept.
/// Each side is from 1 to HB_MAX_EXTENT. A mask with no pixel set is valid, and hits nothing.
/// The caller destroys `*out`, which is NULL on failure.
HB_API hb_status hb_mask_from_rgba(const uint8_t *rgba, int width, int height,
                                   const hb_mask_options *options, hb_mask **out, hb_error *error);

/// As hb_mask_from_rgba, from one bit a pixel. Each row starts on a byte, whose top bit is the
/// leftmost pixel. Bits past the width are ignored, as are the threshold and the key.
HB_API hb_status hb_mask_from_bits(const uint8_t *bits, int width, int height,
                                   const hb_mask_options *options, hb_mask **out, hb_error *error);

/// Makes a flipped, scaled or rotated copy, in a picture just large enough for the whole of the
/// old one. A pixel is set when its centre falls on a set pixel. To turn a mask about a chosen
/// origin and learn where it lands, use hb_shape_pose.
/// The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_LIMIT if a side would pass HB_MAX_EXTENT.
HB_API hb_status hb_mask_transform(const hb_mask *mask, hb_pose pose, hb_mask **out,
                                   hb_error *error);

/// Makes a copy in which every pixel within `pixels` of a set one, diagonals included, is set.
/// The picture gains `pixels` on each side, so place it that much further up and left.
/// The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_ARGUMENT if `pixels` is negative; HB_ERR_LIMIT if a side would pass the limit.
HB_API hb_status hb_mask_grow(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error);

/// Makes a copy of the same size in which every pixel within `pixels` of a clear one, or of the
/// picture's outside, is clear. Nothing may be left.
/// The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_ARGUMENT if `pixels` is negative.
HB_API hb_status hb_mask_shrink(const hb_mask *mask, int pixels, hb_mask **out, hb_error *error);

/// Frees a mask, which no shape or swarm may use afterwards. Accepts NULL.
HB_API void hb_mask_destroy(hb_mask *mask);

// The questions below never allocate, and take NULL as a mask with no pixels.

/// The size of the picture that the mask was made from.
HB_API int hb_mask_width(const hb_mask *mask);
HB_API int hb_mask_height(const hb_mask *mask);

/// How many pixels are set.
HB_API int64_t hb_mask_area(const hb_mask *mask);

/// The smallest box that holds every set pixel. All zero when there is none.
HB_API hb_pixel_box hb_mask_bounds(const hb_mask *mask);

/// Whether a pixel is set. False outside the picture.
HB_API bool hb_mask_get(const hb_mask *mask, int x, int y);

/// Finds the first run of set pixels in row `y` from column `x` on: they go from `*start` up to,
/// but not including, `*end`. Returns false, and writes nothing, when there is none. Either may be
/// NULL. To read a row:
///
///     for (int start, end = 0; hb_mask_find_run(mask, end, y, &start, &end);)
HB_API bool hb_mask_find_run(const hb_mask *mask, int x, int y, int *start, int *end);

/// Whether the masks share a set pixel when b's top-left is at (dx, dy) in a. Any offset is valid.
HB_API bool hb_mask_overlap(const hb_mask *a, const hb_mask *b, int dx, int dy);

/// How many set pixels they share.
HB_API int64_t hb_mask_overlap_area(const hb_mask *a, const hb_mask *b, int dx, int dy);

/// Finds the first shared pixel in reading order, top row first, as a pixel of `a`.
/// Returns false, and writes nothing, when there is none. `x` and `y` may be NULL.
HB_API bool hb_mask_overlap_first(const hb_mask *a, const hb_mask *b, int dx, int dy, int *x,
                                  int *y);

#ifdef __cplusplus
}
#endif

#endif
