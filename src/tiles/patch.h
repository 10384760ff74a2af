// A patch is the pixels of one part that has been carved, or of one square that has been filled.
//
// It is a mask that is changed in place, so its box is fixed and may be loose. It stands for its
// part only while it differs from the part's own pixels; but it is kept as long as the map is, so
// that going back and forth between snapshots allocates nothing.
#ifndef HB_TILES_PATCH_H
#define HB_TILES_PATCH_H

#include "mask/mask.h"
#include "tiles/change_list.h"
#include "tiles/search.h"

#include <hitbox/carve.h>

typedef struct hb_patch {
    hb_map_part part;
    int32_t differing_words;
    hb_ivec at;   // On a whole pixel.
    hb_form form; // Of `mask`. Its type is HB_FORM_EMPTY while no pixel is set.
    hb_mask *mask;
    const uint32_t *original; // Laid out as the mask's words are.
    // For each 32 rows of each strip, a bit for each row that is not as in `original`.
    uint32_t *differing_rows;
    uint64_t seed;    // Of its terms in the map's hash.
    uint64_t read_in; // The last restore that had a record for it.
    size_t bytes;     // Of the block that holds it and its arrays.
} hb_patch;

typedef struct hb_patches {
    hb_patch **slots; // A hash table of all of them, at most half full.
    size_t slot_count, count;
    hb_change_list differing;
    uint64_t restores; // So far.

    // Of the fills that differ. The other fields may be too large, until `fill_count` is zero.
    size_t fill_count;
    uint32_t fill_roles;
    hb_ibox fill_squares;
} hb_patches;

// The patch that now stands for a part, or NULL. All of `part` but its role is read.
const hb_patch *hb_patch_of(const hb_map *map, const hb_map_part *part);

// Finds or makes a part's patch. No answer changes. The part may be in a tile that its cell does
// not hold now; if there is no such part, the status is HB_ERR_ARGUMENT.
hb_status hb_patch_open(hb_map *map, const hb_map_part *part, hb_patch **out, hb_error *error);

// The pixels that it covers, in the map.
static inline hb_ibox hb_patch_pixels(const hb_patch *patch)
{
    return hb_ibox_pixels(hb_ibox_move(patch->form.bounds, patch->at));
}

// Changes one row of one strip.
void hb_patch_store(hb_map *map, hb_patch *patch, int32_t strip, int32_t row, uint32_t word);

// Takes back the changes to some rows of a block, which is 32 rows of one strip.
void hb_patch_revert_rows(hb_map *map, hb_patch *patch, int32_t block, uint32_t rows);

// Takes back every change to a cell's parts.
void hb_revert_cell_patches(hb_map *map, int32_t layer, int32_t x, int32_t y);

static inline int32_t hb_patch_bands(const hb_patch *patch)
{
    return (patch->mask->rows + 31) / 32;
}

static inline int32_t hb_patch_blocks(const hb_patch *patch)
{
    return hb_patch_bands(patch) * hb_mask_strip_count(patch->mask);
}

static inline hb_map_piece hb_piece_of_patch(const hb_patch *patch)
{
    return (hb_map_piece){&patch->form, patch->at, patch->part};
}

#endif
