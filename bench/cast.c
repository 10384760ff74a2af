#include "cast.h"

#include <stdlib.h>

enum { MOST_FRAMES = 2000, MOST_SIDE = 64 };

static const hb_mask *frame_mask(const bench_options *options, int frame)
{
    static hb_mask *masks[MOST_FRAMES];
    static int originals;
    const bench_sprites *sprites = bench_load_sprites(options);
    if (!originals) {
        for (int i = 0; i < sprites->count && originals < MOST_FRAMES; i++) {
            const bench_sprite *sprite = &sprites->all[i];
            if (sprite->width <= MOST_SIDE && sprite->height <= MOST_SIDE &&
                hb_mask_area(sprite->mask))
                masks[originals++] = sprite->mask;
        }
        if (!originals)
            masks[originals++] = sprites->bullet.mask;
    }
    if (!masks[frame]) {
        rng random = {(uint64_t)frame};
        hb_pose pose = {.angle = rng_float(&random, -12, 12)};
        pose.scale = rng_float(&random, 0.85F, 1.05F);
        pose.flip_x = rng_one_in(&random, 2);
        hb_error error;
        bench_check(hb_mask_transform(masks[frame % originals], pose, &masks[frame], &error),
                    &error);
    }
    return masks[frame];
}

void cast_make_parts(const bench_options *options, cast_type type, hb_part *parts, int count)
{
    for (int i = 0; i < count; i++) {
        hb_shape shape = cast_centred(frame_mask(options, i % MOST_FRAMES));
        hb_vec2 min, max;
        if (type == CAST_TIGHT_BOXES && hb_shape_bounds(&shape, &min, &max))
            shape = hb_box(min.x, min.y, max.x, max.y);
        parts[i] = (hb_part){"body", shape};
    }
}

hb_table *cast_make_table(const bench_options *options, cast_type type, int frame_count)
{
    hb_part *parts = bench_allocate((size_t)frame_count, sizeof *parts);
    hb_frame *frames = bench_allocate((size_t)frame_count, sizeof *frames);
    cast_make_parts(options, type, parts, frame_count);
    for (int i = 0; i < frame_count; i++)
        frames[i] = (hb_frame){.parts = &parts[i], .part_count = 1};
    hb_table *table;
    hb_error error;
    const hb_kind kind = {.name = "sprite", .frames = frames, .frame_count = frame_count};
    bench_check(hb_table_create(&kind, 1, NULL, &table, &error), &error);
    free(parts);
    free(frames);
    return table;
}
