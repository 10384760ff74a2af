// Our own sine and cosine, in integers: libm's differ in the last bit from one machine to the next.
#ifndef HB_BASE_SINE_H
#define HB_BASE_SINE_H

#include <stdint.h>

enum { HB_SINE_SHIFT = 30 }; // Fraction bits of a sine or cosine.

typedef struct hb_rotation {
    int32_t cosine, sine;
} hb_rotation;

// `degrees` is finite. Quarter turns are exact.
hb_rotation hb_rotation_of(float degrees);

#endif
