// Move and slide, among obstacles from any source. Try a survey first: see survey.h.
#ifndef HB_SWEEP_MOVE_H
#define HB_SWEEP_MOVE_H

#include "sweep/obstacles.h"

#include <hitbox/move.h>

// A move that hb_check_move has passed.
typedef struct hb_move_plan {
    hb_gather_obstacles *gather;
    const void *source;
    const hb_form *form; // With exact bounds.
    hb_ivec start, by;
    const hb_move_options *options; // May be NULL. Its roles are for the source to apply.
    // NULL, or a quick way to name a floor: the first block whose top edge holds a point.
    bool (*find_block)(const void *source, hb_ivec point, hb_obstacle *block);
} hb_move_plan;

// What a move stood on, and last bumped. Each is set only if the flag of that name is.
typedef struct hb_move_contacts {
    hb_obstacle floor, wall, ceiling;
} hb_move_contacts;

enum { HB_SHORT_MOVE = 32 * HB_GRID };

static inline bool hb_is_short_move(hb_ivec by)
{
    return ((uint32_t)(by.x + HB_SHORT_MOVE) <= 2 * HB_SHORT_MOVE) &
           ((uint32_t)(by.y + HB_SHORT_MOVE) <= 2 * HB_SHORT_MOVE);
}

// Refuses a bad position, motion or option. `options` may be NULL.
hb_status hb_check_move(hb_vec2 from, hb_vec2 motion, const hb_move_options *options,
                        hb_error *error);

// Makes any move, and returns where it ends. `contacts` may be NULL.
hb_ivec hb_move_by_walker(const hb_move_plan *plan, hb_moved *moved, hb_move_contacts *contacts);

// Finds what the shape stands on at a place that a survey has brought it to.
void hb_find_floor_under(const hb_move_plan *plan, hb_ivec at, bool among_blocks,
                         hb_obstacle *floor);

#endif
