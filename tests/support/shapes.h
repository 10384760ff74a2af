// Masks and shapes for tests. Each fails the running test if it cannot make one.
#ifndef TEST_SUPPORT_SHAPES_H
#define TEST_SUPPORT_SHAPES_H

#include "support/random.h"

#include <hitbox/shape.h>

// From one byte a pixel; any but zero is set.
hb_mask *mask_from_bytes(const uint8_t *pixels, int width, int height);

// From rows of '#' and '.', with a space between rows: ".#. ###".
hb_mask *mask_from_text(const char *rows);

hb_mask *mask_with_one_pixel(int width, int height, int x, int y);

// Noise of some density, a blob or a few specks. Now and then it is empty or full.
void random_pixels(rng *random, uint8_t *pixels, int width, int height);
hb_mask *random_mask(rng *random, int width, int height);

// A multiple of 1/256 within `reach` of zero. It is often whole, so that edges often meet exactly.
float random_coordinate(rng *random, int reach);

// A valid shape whose numbers are within `reach`. Release it with free_shape.
hb_shape random_shape(rng *random, hb_shape_type type, int reach);
hb_shape_type random_shape_type(rng *random);
void free_shape(hb_shape *shape);

#endif
