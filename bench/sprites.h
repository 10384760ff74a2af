// The art that the workloads use, as our masks and as pygame's.
#ifndef BENCH_SPRITES_H
#define BENCH_SPRITES_H

#include "bench.h"
#include "pygame.h"

typedef struct bench_sprite {
    int width, height;
    hb_mask *mask;
    pygame_mask *pygame; // NULL without pygame.
    uint8_t *rgba;
} bench_sprite;

typedef struct bench_sprites {
    bench_sprite *all; // Those with sides of 16 to 290 px, or every one if there are none such.
    int count;
    bench_sprite bullet; // The one with a clear pixel whose size is nearest to 8x8.
} bench_sprites;

// Loads the folder in name order, once. The result lasts until the program ends.
const bench_sprites *bench_load_sprites(const bench_options *options);

#endif
