// A crowd that keeps turning, whose frames are rewritten in place, against posed copies.
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

enum { SPINNERS = 60, ELEMENTS = SPINNERS + 10, STEPS = 40 };

typedef struct spinner {
    hb_actor actor;
    hb_vec2 at;
    hb_pose pose;
} spinner;

// Specks that are scaled down have no area at some angles.
static hb_table *make_table(rng *random, hb_part *parts)
{
    hb_frame frames[SPINNERS];
    for (int i = 0; i < SPINNERS; i++) {
        parts[i] = (hb_part){"body",
                             i % 10 ? random_shape(random, i % 7 ? HB_SHAPE_MASK : HB_SHAPE_BOX, 24)
                                    : hb_pixels(mask_with_one_pixel(1, 1, 0, 0), 3, 2)};
        frames[i] = (hb_frame){&parts[i], .part_count = 1};
    }
    hb_table *table;
    CHECK_OK(hb_table_create(&(hb_kind){.name = "thing", frames, SPINNERS}, 1, NULL, &table, NULL));
    return table;
}

// Some actors come twice, and their later pose counts.
static void spin(hb_world *world, spinner *all, rng *random, bool by_array)
{
    hb_actor actors[ELEMENTS + 1];
    hb_pose poses[ELEMENTS + 1];
    for (int i = 0; i < ELEMENTS; i++) {
        spinner *one = &all[i < SPINNERS ? i : rng_int(random, 0, SPINNERS - 1)];
        const float turn = rng_one_in(random, 8) ? 200 : 4;
        one->pose.angle += rng_one_in(random, 8) ? 0 : rng_float(random, -turn, turn);
        one->pose.angle = rng_one_in(random, 30) ? 90 : one->pose.angle;
        one->pose.flip_y ^= rng_one_in(random, 30);
        actors[i] = one->actor;
        poses[i] = one->pose;
    }
    actors[ELEMENTS] = actors[0];
    poses[ELEMENTS] = (hb_pose){.angle = NAN};
    const uint64_t hash = hb_world_hash(world);
    assert_int_equal(hb_actor_set_poses(world, actors, NULL, poses, ELEMENTS + 1, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_world_hash(world), hash);
    if (by_array)
        CHECK_OK(hb_actor_set_poses(world, actors, NULL, poses, ELEMENTS, NULL));
    for (int i = 0; !by_array && i < ELEMENTS; i++)
        CHECK_OK(hb_actor_set_pose(world, actors[i], poses[i], NULL));
}

static size_t check_step(hb_world *world, const spinner *all, const hb_part *parts)
{
    bool touch[SPINNERS][SPINNERS] = {{false}};
    hb_events events;
    CHECK_OK(hb_world_step(world, &events, NULL));
    for (const hb_event *it = events.items; it < events.items + events.count; it++)
        touch[it->a.user][it->b.user] = touch[it->b.user][it->a.user] = it->type != HB_END;
    hb_shape copies[SPINNERS];
    hb_mask *masks[SPINNERS];
    for (int a = 0; a < SPINNERS; a++) {
        CHECK_OK(hb_shape_pose(&parts[a].shape, all[a].pose, &copies[a], &masks[a], NULL));
        for (int b = 0; b < a; b++)
            assert_int_equal(touch[a][b], hb_overlap(&copies[a], all[a].at, &copies[b], all[b].at));
    }
    for (int i = 0; i < SPINNERS; i++)
        hb_mask_destroy(masks[i]);
    return events.count;
}

TEST(spinning_actors_touch_as_their_posed_copies_do)
{
    rng random = {5};
    hb_part parts[SPINNERS];
    hb_table *table = make_table(&random, parts);
    hb_world *world;
    CHECK_OK(hb_world_create(table, &(hb_rule){.a = "body", .b = "body"}, 1, NULL, &world, NULL));
    spinner all[SPINNERS];
    for (int i = 0; i < SPINNERS; i++) {
        all[i].at = (hb_vec2){random_coordinate(&random, 50), random_coordinate(&random, 50)};
        all[i].pose = (hb_pose){.scale = i % 5 ? 1 : 0.7F, .flip_x = i % 3 == 0};
        const hb_actor_options options = {
            .kind = "thing", .frame = i, .at = all[i].at, .user = (uint64_t)i};
        CHECK_OK(hb_actor_create(world, &options, &all[i].actor, NULL));
    }
    size_t events = 0;
    for (int step = 0; step < STEPS; step++) {
        spin(world, all, &random, step % 3);
        events += check_step(world, all, parts);
    }
    assert_in_range(events, 40 * STEPS, SIZE_MAX);
    hb_world_destroy(world);
    hb_table_destroy(table);
    for (int i = 0; i < SPINNERS; i++)
        free_shape(&parts[i].shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spinning_actors_touch_as_their_posed_copies_do),
    };
    return RUN_TESTS(tests);
}
