// The art's pixels, which tools/pack_pictures.c writes during the build.
#ifndef GAME_VIEW_PICTURES_H
#define GAME_VIEW_PICTURES_H

#include <stdint.h>

// A sheet's frames lie side by side.
typedef struct picture {
    const char *name; // NULL after the last.
    int width, height;
    const uint8_t *pixels; // Indices into the palette. Zero is clear.
} picture;

extern const picture all_pictures[];
extern const uint32_t picture_palette[];

#endif
