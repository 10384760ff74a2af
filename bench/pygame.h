// pygame's mask routine, called as plain C so that no Python is timed. Tests use it too.
#ifndef BENCH_PYGAME_H
#define BENCH_PYGAME_H

#include <hitbox/mask.h>

typedef struct pygame_mask pygame_mask;

typedef struct pygame_routines {
    pygame_mask *(*create)(int width, int height);
    void (*destroy)(pygame_mask *mask);
    int (*overlap)(const pygame_mask *a, const pygame_mask *b, int dx, int dy);
    int (*overlap_area)(const pygame_mask *a, const pygame_mask *b, int dx, int dy);
} pygame_routines;

// Loads them from Debian's python3-pygame. NULL when that, or libpython, is not installed.
const pygame_routines *pygame_load(void);

// Call only once pygame_load has succeeded.
pygame_mask *pygame_mask_from(const hb_mask *mask);

#endif
