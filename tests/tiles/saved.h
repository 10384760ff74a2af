// A map, or its changes, as bytes.
#ifndef TEST_TILES_SAVED_H
#define TEST_TILES_SAVED_H

#include <hitbox/tiles.h>

typedef struct saved {
    unsigned char bytes[1 << 16];
    size_t size;
} saved;

void save_map(const hb_map *map, saved *out);
void save_changes(const hb_map *map, saved *out);
hb_status restore_changes(hb_map *map, const saved *from);
void check_same(const saved *a, const saved *b);

// Damages each byte of a map in turn. With the checksum made right again, whatever still loads must
// be safe to use.
void check_damage_is_harmless(const saved *good);

#endif
