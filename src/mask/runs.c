// Reading a mask back, a run at a time.
#include "mask/mask.h"

bool hb_mask_find_run(const hb_mask *mask, int x, int y, int *start, int *end)
{
    if (!mask || y < mask->top || y >= mask->top + mask->rows || x >= mask->left + mask->columns)
        return false;
    const int32_t from = x > mask->left ? x - mask->left : 0;
    hb_run run = {from, from};
    if (!hb_mask_next_run(mask, y - mask->top, mask->columns, &run))
        return false;
    if (start)
        *start = mask->left + run.start;
    if (end)
        *end = mask->left + run.end;
    return true;
}
