#include "cliff.h"

#include <math.h>
#include <stdlib.h>

hb_shape stage_blob(stage *on, int side, int seed)
{
    uint8_t *rgba = bench_allocate((size_t)side * (size_t)side, 4);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const double u = (2.0 * x + 1) / side - 1, v = (2.0 * y + 1) / side - 1;
            rgba[4 * (y * side + x) + 3] =
                hypot(u, v) < 0.85 + 0.15 * sin(5 * atan2(v, u) + seed * 0.37);
        }
    }
    hb_error error;
    hb_mask **mask = &on->masks[on->mask_count++];
    bench_check(hb_mask_from_rgba(rgba, side, side, NULL, mask, &error), &error);
    free(rgba);
    return hb_pixels(*mask, -side / 2, -side / 2);
}

void stage_world_of_kinds(stage *on, const hb_kind *kinds, int count, const hb_rule *rule)
{
    hb_error error;
    bench_check(hb_table_create(kinds, count, NULL, &on->table, &error), &error);
    bench_check(hb_world_create(on->table, rule, rule != NULL, &(hb_world_options){.map = on->map},
                                &on->world, &error),
                &error);
}

void stage_world(stage *on, const hb_part *parts, int count, const hb_rule *rule)
{
    static const char *const names[] = {"0", "1", "2"};
    hb_frame frames[3];
    hb_kind kinds[3];
    for (int i = 0; i < count; i++) {
        frames[i] = (hb_frame){&parts[i], .part_count = 1};
        kinds[i] = (hb_kind){names[i], &frames[i], .frame_count = 1};
    }
    stage_world_of_kinds(on, kinds, count, rule);
}

void stage_map(stage *on, const hb_map_desc *desc)
{
    hb_error error;
    bench_check(hb_map_create(desc, NULL, &on->map, &error), &error);
}

hb_actor stage_spawn(const stage *on, const char *kind, hb_vec2 at)
{
    hb_actor actor;
    hb_error error;
    bench_check(
        hb_actor_create(on->world, &(hb_actor_options){.kind = kind, .at = at}, &actor, &error),
        &error);
    return actor;
}

double stage_step(const stage *on)
{
    hb_error error;
    const double start = bench_now();
    bench_check(hb_world_step(on->world, NULL, &error), &error);
    return bench_now() - start;
}

double stage_close(stage *on, double seconds)
{
    hb_world_destroy(on->world);
    hb_table_destroy(on->table);
    hb_map_destroy(on->map);
    while (on->mask_count)
        hb_mask_destroy(on->masks[--on->mask_count]);
    return seconds;
}

double cliff_median(double *seconds, size_t count)
{
    bench_sort_seconds(seconds, count);
    return seconds[count / 2];
}
