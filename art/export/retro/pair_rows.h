// The tables behind the 6502's scan: for each box that a player can have, a row of four arrays that
// say, for every entry, at which distances the two touch.
#ifndef ART_EXPORT_RETRO_PAIR_ROWS_H
#define ART_EXPORT_RETRO_PAIR_ROWS_H

#include "export/retro/dialect.h"
#include "export/retro/entries.h"

enum { ART_6502_MOST_ENTRIES = 256 };

// Follows --player. There must be fewer than ART_6502_MOST_ENTRIES entries: HB_NONE comes after.
hb_status art_print_pair_rows(art_buffer *out, const art_dialect *dialect,
                              const art_entries *entries, const art_retro_options *options,
                              hb_error *error);

#endif
