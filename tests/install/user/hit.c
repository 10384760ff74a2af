// Valid as C and as C++.
#ifdef TWO_FILES
#include "hitbox.h"
#else
#include <hitbox/hitbox.h>
#endif

#include <stdio.h>

int main(void)
{
    const uint8_t wedge[] = {0x80, 0xc0};
    hb_mask *mask;
    hb_pair *pair;
    if (hb_mask_from_bits(wedge, 2, 2, NULL, &mask, NULL) ||
        hb_pair_create(mask, mask, &pair, NULL))
        return 1;
    printf("hit=%d miss=%d on %s\n", hb_pair_overlap(pair, 1, 1),
           hb_mask_overlap(mask, mask, -1, 1), hb_kernel_set());
    hb_pair_destroy(pair);
    hb_mask_destroy(mask);
    return 0;
}
