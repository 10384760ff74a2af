#include "kernels/swarm_kernels.h"

#include "base/real.h"

typedef enum region_kind { REGION_SQUARE, REGION_OBLONG, REGION_SLANTED } region_kind;

// A region whose window is made square, so that one comparison tests both axes. Its y is the
// shorter axis, and is multiplied by `stretch`.
typedef struct square_region {
    hb_vec2 centre, normal;
    float stretch, half_side, band_middle, half_band;
    float valid_within; // Any position that is this near the centre is valid.
} square_region;

// Whether the bullets that a square would mark in vain cost less than stretching them all.
HB_FORCE_INLINE bool is_nearly_square(const hb_region *region)
{
    enum { SPARE_PIXELS = 2048 };
    const int64_t width = region->window.x1 - region->window.x0,
                  height = region->window.y1 - region->window.y0;
    return !region->slanted && hb_abs64(width - height) * hb_max64(width, height) <= SPARE_PIXELS;
}

HB_FORCE_INLINE square_region square_around(hb_ibox window)
{
    const hb_vec2 centre = {(float)(window.x0 + window.x1) / 2, (float)(window.y0 + window.y1) / 2};
    const float side = (float)hb_max(window.x1 - window.x0, window.y1 - window.y0);
    const float furthest = hb_real_max(hb_real_abs(centre.x), hb_real_abs(centre.y));
    // The side has room for rounding.
    return (square_region){.centre = centre,
                           .half_side = side * (0.5F + 0x1p-20F) + 0.25F,
                           .valid_within = HB_MAX_POSITION - 1 - furthest};
}

// Swaps the bullets' axes if the window is taller than it is wide.
HB_FORCE_INLINE square_region stretch_to_square(const hb_region *region, hb_positions *bullets)
{
    const float most_stretch = 32; // More would make ordinary positions seem invalid.
    const hb_ibox window = region->window;
    hb_vec2 half = {(float)(window.x1 - window.x0) / 2, (float)(window.y1 - window.y0) / 2};
    square_region square = square_around(window);
    square.normal = region->normal;
    square.band_middle =
        (region->low + region->high) / 2 - (half.x * square.normal.x + half.y * square.normal.y);
    square.half_band = (region->high - region->low) / 2;
    if (half.y > half.x) {
        *bullets = (hb_positions){bullets->y, bullets->x, bullets->previous_y, bullets->previous_x,
                                  bullets->count};
        half = (hb_vec2){half.y, half.x};
        square.centre = (hb_vec2){square.centre.y, square.centre.x};
        square.normal = (hb_vec2){square.normal.y, square.normal.x};
    }
    square.stretch = hb_real_min((half.x + 1) / (half.y + 1), most_stretch);
    square.normal.y /= square.stretch;
    return square;
}

// Keeps a group only if it has a mark, without a branch. Returns the new count.
HB_FORCE_INLINE size_t add_marks(hb_marks *marks, size_t count, size_t first, uint64_t bits)
{
    marks->groups[count].first = first;
    marks->groups[count].bits = bits;
    return count + (bits != 0);
}

// Packs up to 16 bytes, each 1 or 0, into bits. The product gathers eight in its top byte.
HB_FORCE_INLINE uint32_t flags_as_bits(const uint8_t *flags, size_t count)
{
    if (count == 1)
        return *flags;
    uint64_t words[2] = {0}; // Every vector set is little-endian.
    memcpy(words, flags, count);
    const uint64_t gather = 0x0102040810204080U;
    return (uint32_t)(words[0] * gather >> 56 | words[1] * gather >> 56 << 8);
}

#define HB_KERNEL_FILE "kernels/swarm_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_swarm_kernels);
