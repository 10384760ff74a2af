// What differs between assemblers for the 6502.
#ifndef ART_EXPORT_RETRO_DIALECT_H
#define ART_EXPORT_RETRO_DIALECT_H

#include "support/buffer.h"

typedef struct art_dialect {
    const char *comment, *bytes;
    const char *constant;        // Before NAME = value.
    const char *fill, *fill_end; // Around a count of zero bytes.
    bool has_segments;           // And exports: it has a linker.
} art_dialect;

extern const art_dialect art_ca65_dialect, art_acme_dialect, art_kickass_dialect;

// Translates lines of ca65. `.if HB_WIDE_X`, which may not nest, is settled here. The only other
// directives are .res and those for the linker.
void art_print_6502(art_buffer *out, const art_dialect *dialect, bool wide_x, const char *text);

// Lines of bytes, with no label. Negative values are written in two's complement.
void art_print_6502_bytes(art_buffer *out, const art_dialect *dialect, const int *values,
                          int count);

#endif
