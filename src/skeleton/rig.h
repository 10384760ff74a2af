// How a rig is stored: as it was described, and as columns for the kernels.
#ifndef HB_SKELETON_RIG_H
#define HB_SKELETON_RIG_H

#include "base/names.h"
#include "kernels/skeleton_kernels.h"

struct hb_rig {
    size_t part_count;
    uint64_t boxes;                        // Which parts are boxes.
    uint8_t zones[HB_MAX_RIG_PARTS];       // The number of each part's zone.
    float reach[HB_MAX_RIG_PARTS];         // How far each part extends from its bone. Then zeros.
    uint64_t role_parts[HB_MAX_RIG_PARTS]; // For the first part with each role: all that have it.

    // These two repeat the last part to their ends, so that kernels need not mask their tails.
    uint16_t bones[HB_MAX_RIG_PARTS];
    hb_capsule_block capsules[HB_RIG_BLOCKS];

    hb_rig_desc desc;
    hb_rig_part parts[HB_MAX_RIG_PARTS];
    const char *zone_names[HB_MAX_RIG_PARTS];
    hb_name_entry *bone_index; // Sorted by name.
    hb_allocator allocator;
    size_t size; // Of the one block that holds this struct, then its lists and names.
};

// Which parts have a role.
uint64_t hb_rig_parts_in_role(const hb_rig *rig, const char *role);

#endif
