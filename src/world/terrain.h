// A tile map as one side of a contact. Its slot is one that no actor has.
#ifndef HB_WORLD_TERRAIN_H
#define HB_WORLD_TERRAIN_H

#include "tiles/search.h"
#include "world/contact.h"

typedef struct hb_terrain {
    uint64_t changes_met; // The hash of the map's changes when the sleepers last met it.
    uint64_t identity;    // The map's, to tell it from an earlier one at the same address.
    bool swapped;         // Since the last step: all contacts with the map are with an old one.
    bool ended_old_map;   // The last step's ends were those of an old map.
} hb_terrain;

// As hb_pieces_touch, with one piece of a map as the second side.
bool hb_pieces_touch_map_piece(hb_tester tester, const hb_piece_set *pieces,
                               const hb_map_piece *met, hb_contact *contact);

// The same with the map's parts of one role as the second side. It sets the cell too.
bool hb_pieces_touch_map(const hb_map *map, const hb_piece_set *pieces, int role,
                         hb_contact *contact);

// Puts a mover and the map to a rule. `contact->key` says which of them is side a.
bool hb_mover_touches_map(const hb_world *world, const hb_mover *mover, hb_contact *contact);

void hb_contact_set_map_part(hb_contact *contact, const hb_map_part *part);

// Only its layer, cell and part are set.
hb_map_part hb_contact_map_part(const hb_contact *contact);

// A part that has just been found to touch.
hb_placed hb_placed_map_part(const hb_map *map, hb_map_part part);

#endif
