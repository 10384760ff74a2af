// Our own sine and cosine, in integers: libm's differ in the last bit from one machine to the next.
#ifndef HB_BASE_SINE_H
#define HB_BASE_SINE_H

#include <stdint.h>

enum { HB_SINE_SHIFT = 30 }; // Fraction bits of a sine or cosine.

// Whole-number angles.
enum { HB_DEGREE = 1 << 20, HB_FULL_TURN = 360 * HB_DEGREE };

typedef struct hb_rotation {
    int32_t cosine, sine;
} hb_rotation;

// `degrees` is finite. Quarter turns are exact.
hb_rotation hb_rotation_of(float degrees);

// The same angle as a whole number, less any full turns. It keeps its sign.
int32_t hb_angle_of(float degrees);

// For any whole-number angle.
hb_rotation hb_rotation_at(int64_t angle);

// The turn from one finite angle to another, the shorter way round. Half a turn is clockwise.
int32_t hb_shorter_turn(float from_degrees, float to_degrees);

#endif
