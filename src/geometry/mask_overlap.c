// The questions about two masks.
#include "kernels/mask_kernels.h"
#include "mask/window.h"

HB_NO_INLINE static bool choose_then_overlap(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    return a && b && HB_KERNELS(hb_mask_kernels)->overlap(a, b, dx, dy);
}

// The test takes a few nanoseconds, so everything unusual is kept out of the way in.
bool hb_mask_overlap(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    const int isa = hb_isa_if_chosen();
    if (HB_UNLIKELY(!a || !b || isa < 0))
        return choose_then_overlap(a, b, dx, dy);
    return hb_mask_kernels_sets[isa]->overlap(a, b, dx, dy);
}

int64_t hb_mask_overlap_area(const hb_mask *a, const hb_mask *b, int dx, int dy)
{
    if (!a || !b)
        return 0;
    return HB_KERNELS(hb_mask_kernels)->overlap_area(a, b, dx, dy);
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
