#include "kernels/swarm_kernels.h"

#include "base/real.h"

// A region whose window is made square, so that one comparison tests both axes. Its y is the
// shorter axis, and is multiplied by `stretch`.
typedef struct square_region {
    hb_vec2 centre, normal;
    float stretch, half_side, band_middle, half_band;
    float valid_within; // Any position that is this near the centre is valid.
} square_region;

// Swaps the bullets' axes if the window is taller than it is wide.
HB_FORCE_INLINE square_region square_of_region(const hb_region *region, hb_positions *bullets)
{
    const float most_stretch = 32; // More would make ordinary positions seem invalid.
    const hb_ibox window = region->window;
    hb_vec2 half = {(float)(window.x1 - window.x0) / 2, (float)(window.y1 - window.y0) / 2};
    square_region square = {.centre = {(float)window.x0 + half.x, (float)window.y0 + half.y},
                            .normal = region->normal};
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
    square.half_side = half.x * (1 + 0x1p-20F) + 0.25F; // With room for rounding.
    square.valid_within = HB_MAX_POSITION - 1 -
                          hb_real_max(hb_real_abs(square.centre.x), hb_real_abs(square.centre.y));
    return square;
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
