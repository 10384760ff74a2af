// Two frames that may hit: where, how much, and a picture of it.
#ifndef ART_INSPECT_DRAW_ENCOUNTER_H
#define ART_INSPECT_DRAW_ENCOUNTER_H

#include "inspect/draw/still.h"
#include "support/buffer.h"

// Two parts that hit. Positions are from a's origin.
typedef struct art_contact {
    int part_a, part_b;
    int64_t pixels;       // How many pixels both reach into: for masks, how many they share.
    int first_x, first_y; // The first of them in reading order.
} art_contact;

typedef struct art_encounter {
    art_still a, b;
    hb_vec2 at; // b's origin, from a's. Within HB_MAX_POSITION.

    // The results.
    art_contact *contacts; // In order of a's parts, and then b's.
    int contact_count;
    bool boxes_hit; // What a test of the boxes around their parts would say.
} art_encounter;

// Fills in the results, with memory from the arena.
hb_status art_find_contacts(art_arena *arena, art_encounter *encounter, hb_error *error);

// Draws both, with their boxes and the shared pixels, and writes a PNG as art_save_file does.
// A `scale` of zero is chosen to suit.
hb_status art_save_encounter(const art_encounter *encounter, int scale, const char *path,
                             const art_context *context, hb_error *error);

// The results, as text or as one line of JSON.
void art_describe_encounter(const art_encounter *found, bool json, art_buffer *out);

#endif
