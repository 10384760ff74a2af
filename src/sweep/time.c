#include "sweep/time.h"

hb_time hb_time_of_root(uint64_t distance, hb_wide square, uint64_t speed)
{
    // Scaling all three up keeps the root's fraction. A double can guess 50 bits of it.
    const int shift = hb_clamp(49 - hb_highest_bit(distance | 1), 0, 63 - hb_highest_bit(speed));
    const int half = hb_min(shift, 31);
    const hb_wide scaled = {square.high << 2 * half | square.low >> 1 >> (63 - 2 * half),
                            square.low << 2 * half};
    return hb_time_of((distance << half) - hb_root_up(scaled), speed << half);
}
