// Taking in a game's arrays of handles and positions.
#ifndef HB_KERNELS_POSITION_KERNELS_H
#define HB_KERNELS_POSITION_KERNELS_H

#include "base/grid.h"
#include "kernels/isa.h"

typedef struct hb_position_kernels {
    // Whether each handle's high half is not zero, and is what `living` has at its low half.
    bool (*handles_are_live)(const uint32_t *living, size_t slots, const uint64_t *handles,
                             size_t count);
    // hb_position_is_valid, for all of them.
    bool (*are_valid)(const float *x, const float *y, size_t count);
    // hb_snap, for valid positions.
    void (*snap)(const float *x, const float *y, size_t count, hb_ivec *out);
    // Moves actors whose slots follow one another and whose stamps are not zero, and gives those
    // that move this stamp. Otherwise it does nothing, and returns false.
    bool (*move_run)(const uint64_t *handles, const hb_ivec *to, size_t count, hb_ivec *positions,
                     uint32_t *stamps, uint32_t stamp, bool *any_moved);
} hb_position_kernels;

HB_DECLARE_KERNELS(hb_position_kernels);

#endif
