// The optional sections of a snapshot. Their order is part of the format: add new ones at the end.
#include "world/snapshot.h"

extern const hb_section hb_map_swap_section, hb_posing_section, hb_family_section,
    hb_removed_swarms_section, hb_bullet_pairs_section;

const hb_section *const hb_sections[HB_MAX_SECTIONS] = {
    &hb_map_swap_section,       &hb_posing_section,       &hb_family_section,
    &hb_removed_swarms_section, &hb_bullet_pairs_section, NULL,
};
