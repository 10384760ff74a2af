// The C64's hardware sprite, which raw files and SpritePad projects both hold.
#ifndef ART_IMPORT_C64_C64_SPRITE_H
#define ART_IMPORT_C64_C64_SPRITE_H

#include "document/options.h"
#include "document/sprite.h"

enum { ART_C64_SPRITE_BYTES = 63, ART_C64_BLOCK_BYTES = 64 };

// The bits of a block's last byte, which the hardware ignores and editors use.
enum {
    ART_C64_COLOUR = 0x0f,
    ART_C64_OVERLAY = 0x10,
    ART_C64_EXPAND_X = 0x20,
    ART_C64_EXPAND_Y = 0x40,
    ART_C64_MULTICOLOUR = 0x80,
};

typedef struct art_c64_sprite {
    const uint8_t *bits;
    int flags;
    const uint8_t *shared_colours; // Two: for the bit pairs 01 and 11.
} art_c64_sprite;

// The flags, as --expand would have them.
int art_c64_expand(int flags, const art_options *options);

// Adds one frame, in which the sprites are drawn in order from the same corner.
hb_status art_add_c64_frame(art_sprite *sprite, art_kind *kind, const art_c64_sprite *layers,
                            int count, hb_error *error);

#endif
