// Writes Aseprite files chunk by chunk. One is open at a time.
#ifndef TEST_READERS_ASEPRITE_WRITER_H
#define TEST_READERS_ASEPRITE_WRITER_H

#include <stddef.h>
#include <stdint.h>

enum { SHOWN = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { IMAGE, GROUP, TILEMAP };

// Starts a file and its first frame. At 8 bits, index 1 is the transparent one.
void ase_begin(int width, int height, int depth);
void ase_frame(int ms);
void ase_save(const char *name);

void ase_layer(const char *name, int flags, int type, int level, int opacity);

// Rows have a space between them. At 32 and 16 bits '#' is opaque, '+' has alpha 100, '.' is clear
// and 'm' is magenta. At 8 bits each digit is an index.
void ase_cel(int layer, int x, int y, int opacity, const char *rows);
void ase_link(int layer, int x, int y, int frame);

// `rows` holds the tiles one below another.
void ase_tileset(int count, const char *rows);
void ase_tilemap(int layer, int width, int height, const uint32_t *tiles);

void ase_palette(int count, const uint8_t *alphas);
void ase_tag(const char *name, int from, int to, int direction, int repeats);

// Each key is its frame, x, y, width, height, and pivot.
void ase_slice(const char *name, int count, const int (*keys)[7]);

// For what was written last. `properties` is `size` bytes that hold `count` of them.
void ase_user_data(const char *text, int count, const char *properties, size_t size);

// A chunk with nothing in it.
void ase_chunk(int type);

#endif
