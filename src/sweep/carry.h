// One solid that has moved, and one body that it may carry or push.
#ifndef HB_SWEEP_CARRY_H
#define HB_SWEEP_CARRY_H

#include "sweep/obstacles.h"

#include <hitbox/move.h>

typedef struct hb_carry {
    const hb_obstacles *before, *after; // The solid alone, where it was and where it is.
    const hb_obstacles *others;         // All else that blocks the body.
    hb_ivec solid_from, solid_to;
    const hb_form *form;
    hb_ivec from;                   // Where the body was while the solid was at `solid_from`.
    bool moved_already;             // By another solid, to `at`. Then it is only pushed.
    const hb_move_options *options; // Checked, and not NULL.

    hb_ivec at; // Where it is. The rest is written too.
    bool riding, crushed;
} hb_carry;

// False if the solid leaves the body alone.
bool hb_carry_body(hb_carry *carry);

#endif
