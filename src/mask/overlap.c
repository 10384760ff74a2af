// The questions about two masks.
#include "kernels/mask_kernels.h"

static const hb_mask_kernels *const mask_kernel_sets[HB_ISA_COUNT] = {
    [HB_ISA_SCALAR] = &hb_mask_kernels_scalar,
#if HB_X86
    [HB_ISA_AVX2] = &hb_mask_kernels_avx2,
    [HB_ISA_AVX512] = &hb_mask_kernels_avx512,
#endif
};

bool hb_mask_overlap(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    if (!a || !b)
        return false;
    return mask_kernel_sets[hb_isa_active()]->overlap(a, b, dx, dy);
}

int64_t hb_mask_overlap_area(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    if (!a || !b)
        return 0;
    return mask_kernel_sets[hb_isa_active()]->overlap_area(a, b, dx, dy);
}

bool hb_mask_overlap_first(const hb_mask *a, const hb_mask *b, int dx, int dy, int *x, int *y)
{
    if (!hb_mask_overlap(a, b, dx, dy))
        return false;
    const hb_window window = hb_window_of(a, b, dx, dy);
    for (int32_t row = 0; row < window.rows; row++) {
        for (int32_t column = 0; column < window.columns; column += HB_STRIP_WIDTH) {
            const uint32_t shared = hb_tile_row(hb_window_tile(&window, column, row), 0);
            if (!shared)
                continue;
            if (x)
                *x = hb_max(a->left, b->left + dx) + column + hb_lowest_bit(shared);
            if (y)
                *y = hb_max(a->top, b->top + dy) + row;
            return true;
        }
    }
    return false;
}
