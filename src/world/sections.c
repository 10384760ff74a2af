// The optional sections of a snapshot. Their order is part of the format: add new ones at the end.
#include "world/snapshot.h"

const hb_section *const hb_sections[HB_MAX_SECTIONS] = {
    NULL,
};
