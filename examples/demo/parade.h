// A crowd of the demo's sprites in a world, timed beside the same crowd of boxes.
#ifndef DEMO_PARADE_H
#define DEMO_PARADE_H

#include "cast.h"

// Prints what a step costs as the sprites animate, flip and turn.
hb_status demo_parade(const demo_cast *cast, hb_error *error);

hb_shape demo_box_around(const hb_shape *shape);
double demo_milliseconds(void);

#endif
