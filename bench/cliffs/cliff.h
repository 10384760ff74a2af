// A cliff is a small change to a scene that must not make it much slower.
#ifndef BENCH_CLIFFS_CLIFF_H
#define BENCH_CLIFFS_CLIFF_H

#include "bench.h"

#include <hitbox/hitbox.h>

// Returns the seconds that the scene takes, with the change or without it.
typedef double cliff(bool changed);

cliff cliff_unused_mask, cliff_flips, cliff_untouched_zone, cliff_once_memory,
    cliff_moving_and_asking, cliff_long_ray, cliff_slanted_push, cliff_pair_table,
    cliff_removed_tile, cliff_undone_edits, cliff_ray_from_inside, cliff_wedged_move;

// What one scene has made, so that it can all be freed at once.
typedef struct stage {
    hb_mask *masks[16];
    int mask_count;
    hb_table *table;
    hb_map *map;
    hb_world *world;
} stage;

// A round mask with a wavy edge, about its middle.
hb_shape stage_blob(stage *on, int side, int seed);

// Each part becomes a kind, "0", "1" and so on. The rule may be NULL.
void stage_world(stage *on, const hb_part *parts, int count, const hb_rule *rule);
void stage_world_of_kinds(stage *on, const hb_kind *kinds, int count, const hb_rule *rule);
void stage_map(stage *on, const hb_map_desc *desc);
hb_actor stage_spawn(const stage *on, const char *kind, hb_vec2 at);

// Returns the seconds that the step took.
double stage_step(const stage *on);

// Frees it all, and passes `seconds` on.
double stage_close(stage *on, double seconds);

// Sorts the times.
double cliff_median(double *seconds, size_t count);

#endif
