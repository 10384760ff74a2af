#include <hitbox/fit.h>

#include <stdio.h>

int main(void)
{
    const uint8_t block[] = {0x60, 0x60};
    hb_mask *mask;
    hb_shape box;
    int count;
    if (hb_mask_from_bits(block, 4, 2, NULL, &mask, NULL) ||
        hb_fit_mask(mask, NULL, &box, &count, NULL))
        return 1;
    printf("box %g,%g to %g,%g\n", (double)box.points[0].x, (double)box.points[0].y,
           (double)box.points[1].x, (double)box.points[1].y);
    hb_mask_destroy(mask);
    return 0;
}
