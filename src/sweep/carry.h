// One solid that has moved, and one body that it may carry or push.
#ifndef HB_SWEEP_CARRY_H
#define HB_SWEEP_CARRY_H

#include "sweep/obstacles.h"

#include <hitbox/move.h>

typedef struct hb_carry {
    // Has a search meet every part of the solid, as if it stood at `at`.
    void (*gather_solid)(const void *source, hb_ivec at, hb_obstacle_search *search);
    hb_gather_obstacles *gather_others; // All else that blocks the body.
    const void *source;
    hb_ivec solid_from, solid_to;
    const hb_form *form;
    hb_ivec from;                   // Where the body was while the solid was at `solid_from`.
    bool carried_already;           // By another solid. Then this one only pushes it.
    const hb_move_options *options; // Checked, and not NULL.

    // Where it is now, and becomes where it ends. The flags are only written.
    hb_ivec at;
    bool riding, crushed;
} hb_carry;

// False if the solid leaves the body alone.
bool hb_carry_body(hb_carry *carry);

#endif
