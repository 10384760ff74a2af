#include "formats/checks.h"

#include "compile/bake.h"

hb_table *open_table(const char *path)
{
    hb_table *table;
    hb_error error;
    CHECK(!art_bake(&path, 1, &(art_options){0}, &table, &error), "%s", error.message);
    return table;
}

void check_part(const hb_frame *frame, int index, const char *role, hb_shape shape)
{
    assert_in_range(index, 0, frame->part_count - 1);
    const hb_shape *found = &frame->parts[index].shape;
    assert_string_equal(frame->parts[index].role, role);
    assert_true(found->type == shape.type && found->count == shape.count);
    assert_true(found->radius == shape.radius);
    assert_memory_equal(found->points, shape.points, (size_t)shape.count * sizeof *shape.points);
}

void check_clip(const hb_clip *clip, const char *name, const int *frames, int count, int loop)
{
    assert_string_equal(clip->name, name);
    assert_int_equal(clip->frame_count, count);
    assert_memory_equal(clip->frames, frames, (size_t)count * sizeof *frames);
    assert_int_equal(clip->loops ? clip->loop_start : -1, loop);
}

unsigned check_same_step(hb_world *played, hb_world *restored)
{
    hb_events expected, events;
    assert_int_equal(hb_world_hash(restored), hb_world_hash(played));
    CHECK_OK(hb_world_step(played, &expected, NULL));
    CHECK_OK(hb_world_step(restored, &events, NULL));
    assert_int_equal(events.count, expected.count);
    assert_memory_equal(events.items, expected.items, events.count * sizeof *events.items);
    unsigned types = 0;
    for (size_t i = 0; i < events.count; i++)
        types |= 1U << events.items[i].type;
    return types;
}
