// `cliffs`: how many times slower each scene gets for one small change.
#include "cliff.h"

#include <math.h>

void bench_cliffs(const bench_options *options, bench_report *report)
{
    static const struct {
        const char *name;
        cliff *scene;
        double limit;
    } cliffs[] = {
        {"unused_mask_times", cliff_unused_mask, 1.5},
        {"untouched_zone_times", cliff_untouched_zone, 1.5},
        {"removed_tile_times", cliff_removed_tile, 2},
        {"first_hit_of_long_ray_times", cliff_long_ray, 2},
        {"facing_left_times", cliff_flips, 3},
        {"snapshot_after_undone_edits_times", cliff_undone_edits, 3},
        {"once_memory_times", cliff_once_memory, 3},
        {"moving_and_asking_in_turn_times", cliff_moving_and_asking, 3},
        {"ray_from_inside_times", cliff_ray_from_inside, 10},
        {"slanted_push_times", cliff_slanted_push, 10},
        {"wedged_move_times", cliff_wedged_move, 30},
        {"worst_step_of_busy_masks_times", cliff_pair_table, 30},
    };
    for (size_t i = 0; i < sizeof cliffs / sizeof *cliffs; i++) {
        double without = INFINITY, with = INFINITY;
        for (int round = 0; round < (options->smoke ? 1 : 3); round++) {
            without = fmin(without, cliffs[i].scene(false));
            with = fmin(with, cliffs[i].scene(true));
        }
        bench_figure_at_most(report, cliffs[i].name, with / without, cliffs[i].limit);
    }
}
