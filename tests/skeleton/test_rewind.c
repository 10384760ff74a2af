// The history, and that every machine gives the same bits.
#include "base/integer.h"
#include "base/vec3.h"
#include "reference.h"

#include <pthread.h>

static crowd people;

typedef struct range {
    hb_rig *rig;
    hb_stage *stage;
    hb_body body;
} range;

// A head 1.7 above its bone.
static const hb_rig_part head = {0, "head", .solid = {.a = {0, 1.7F, 0}, .radius = 0.15F}};

static range open_range(const hb_stage_options *options)
{
    range made = {.rig = rig_of_parts(&head, 1, 1)};
    CHECK_OK(hb_stage_create(options ? options : &(hb_stage_options){.history_ticks = 16},
                             &made.stage, NULL));
    const matrix origin = matrix_at(0, 0, 0);
    made.body = add_body(made.stage, made.rig, 1, &origin);
    CHECK_OK(hb_stage_record(made.stage, 10, NULL));
    return made;
}

static void close_range(range made)
{
    hb_stage_destroy(made.stage);
    hb_rig_destroy(made.rig);
}

static void move_and_record(range in, matrix bone, bool teleport, double time)
{
    pose_body(in.stage, in.body, &bone, 1, teleport);
    CHECK_OK(hb_stage_record(in.stage, time, NULL));
}

static hb_stage_hit shot_at(range in, float x, float y, double time)
{
    return first_hit(in.stage, (hb_ray3){{x, y, -9}, {0, 0, 1}, 99, 0},
                     &(hb_stage_query){.rewind = true, .time = time});
}

TEST(a_recorded_tick_gives_the_bits_that_the_present_gave)
{
    enum { TICKS = 12, KEPT = 5, RAYS = 100 };
    static hb_ray3 rays[TICKS][RAYS];
    static hb_stage_hit live[TICKS][RAYS], again[RAYS];
    rng random = {1};
    crowd_open(&people, &random, 9, 3, KEPT);
    for (int tick = 0; tick < TICKS; tick++) {
        // Newcomers make the history grow while it holds ticks.
        for (int i = people.count; i < people.count + 5; i++)
            people.bodies[i] = add_body(people.stage, people.rigs[i % CROWD_RIGS], i % 3, NULL);
        people.count += 5;
        crowd_pose(&people, &random, 3);
        CHECK_OK(hb_body_set_alive(people.stage, people.bodies[tick % 3], tick % 2, NULL));
        for (int i = 0; i < RAYS; i++)
            rays[tick][i] = crowd_aim(&people, &random, 10);
        CHECK_OK(hb_stage_ray_batch(people.stage, rays[tick], RAYS, NULL, live[tick], NULL, NULL));
        CHECK_OK(hb_stage_record(people.stage, tick / 60.0, NULL));

        for (int past = hb_max(tick - KEPT + 1, 0); past <= tick; past++) {
            const hb_stage_query query = {.rewind = true, .time = past / 60.0};
            CHECK_OK(hb_stage_ray_batch(people.stage, rays[past], RAYS, &query, again, NULL, NULL));
            for (int i = 0; i < RAYS; i++)
                assert_true(hits_are_equal(&again[i], &live[past][i]));
        }
    }
    crowd_close(&people);
}

TEST(the_pose_is_rewound_and_the_present_is_not_disturbed)
{
    const range r = open_range(NULL);
    move_and_record(r, matrix_turned_about_z(90, (hb_vec3){0}), false, 20);
    assert_int_equal(shot_at(r, 0, 1.7F, 10).zone, hb_rig_find_zone(r.rig, "head"));
    assert_null(shot_at(r, 0, 1.7F, 20).rig);
    assert_null(first_hit(r.stage, (hb_ray3){{0, 1.7F, -9}, {0, 0, 1}, 99, 0}, NULL).rig);
    // Halfway, the head is on the arc about its bone, and not on the chord.
    CHECK_NEAR(shot_at(r, -1.2021F, 1.2021F, 15).distance, 8.85, 1e-4);
    assert_null(shot_at(r, -0.85F, 0.85F, 15).rig);
    close_range(r);
}

TEST(a_blend_takes_the_shorter_arc_even_outside_both_ticks_boxes)
{
    for (int start = 0; start < 360; start += 30) {
        const range r = open_range(NULL);
        move_and_record(r, matrix_turned_about_z(start, (hb_vec3){0}), false, 11);
        move_and_record(r, matrix_turned_about_z(start + 160, (hb_vec3){1, 0, 0}), false, 12);
        const hb_vec3 up = matrix_turned_about_z(start + 80, (hb_vec3){0}).y;
        CHECK_NEAR(shot_at(r, 0.5F + 1.7F * up.x, 1.7F * up.y, 11.5).distance, 8.85, 1e-4);
        close_range(r);
    }
}

TEST(no_blended_part_escapes_its_bodys_box)
{
    static hb_stage_hit hits[512];
    rng random = {3};
    crowd_open(&people, &random, 12, 2, 2);
    for (int tick = 0; tick < 12; tick++) {
        crowd_pose(&people, &random, 2);
        CHECK_OK(hb_stage_record(people.stage, tick, NULL));
        const hb_stage_query query = {true, (float)tick - rng_float(&random, 0, 1),
                                      .every_part = true};
        for (int body = 0; tick && body < people.count; body++) {
            hb_solid solids[HB_MAX_RIG_PARTS];
            int count;
            CHECK_OK(
                hb_body_solids(people.stage, people.bodies[body], &query, solids, &count, NULL));
            assert_int_equal(count, crowd_part_count(&people, body));
            for (int part = 0; part < count; part++) {
                const hb_vec3 way = vec3_of(point_unit(point_of(random_vec3(&random, 1))));
                const hb_vec3 inside =
                    hb_vec3_step(solids[part].a, way, solids[part].radius * 0.99F);
                size_t total, found = 0;
                CHECK_OK(hb_stage_overlap(people.stage, &(hb_capsule3){inside, inside, 0}, &query,
                                          hits, HB_COUNT_OF(hits), &total, NULL));
                for (size_t i = 0; i < total; i++)
                    found += (int)hits[i].body.index == body && hits[i].part == part;
                assert_int_equal(found, 1);
            }
        }
    }
    crowd_close(&people);
}

TEST(nothing_is_blended_across_a_teleport)
{
    static const struct {
        float jump, limit;
        bool flagged, blends;
    } cases[] = {{100, 0, false, false},       {2, 0, true, false},
                 {2, 0, false, true},          {2, 1, false, false},
                 {100, INFINITY, false, true}, {100, INFINITY, true, false}};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const range r = open_range(&(hb_stage_options){4, .teleport_distance = cases[i].limit});
        const float jump = cases[i].jump;
        move_and_record(r, matrix_at(jump, 0, 0), cases[i].flagged, 11);
        move_and_record(r, matrix_at(jump + 0.8F, 0, 0), false, 12);
        assert_int_equal(shot_at(r, jump / 2, 1.7F, 10.5).rig != NULL, cases[i].blends);
        assert_int_equal(shot_at(r, 0, 1.7F, 10.5).rig != NULL, !cases[i].blends);
        assert_null(shot_at(r, jump, 1.7F, 10.5).rig);
        assert_non_null(shot_at(r, jump + 0.4F, 1.7F, 11.5).rig);
        close_range(r);
    }
}

TEST(nothing_is_blended_across_a_respawn_or_a_mirroring)
{
    for (int way = 0; way < 4; way++) {
        range r = open_range(NULL);
        matrix moved = matrix_at(2, 0, 0);
        if (way < 2) {
            CHECK_OK(hb_body_set_alive(r.stage, r.body, false, NULL));
            CHECK_OK(hb_body_set_alive(r.stage, r.body, true, NULL));
        }
        if (way == 1)
            CHECK_OK(hb_stage_record(r.stage, 10.1, NULL)); // Its pose comes a tick late.
        if (way == 2) {
            CHECK_OK(hb_body_remove(r.stage, r.body, NULL));
            r.body = add_body(r.stage, r.rig, 1, NULL);
        }
        if (way == 3)
            moved.x.x = -1;
        move_and_record(r, moved, false, 11);
        assert_null(shot_at(r, 1, 1.7F, 10.53).rig);
        assert_non_null(shot_at(r, 0, 1.7F, 10.53).rig);
        close_range(r);
    }
}

TEST(life_rig_and_team_are_rewound)
{
    const range r = open_range(NULL);
    hb_rig *giant = rig_of_parts(&(hb_rig_part){.solid = {.radius = 5}}, 1, 1);
    CHECK_OK(hb_body_set_alive(r.stage, r.body, false, NULL));
    CHECK_OK(hb_stage_record(r.stage, 11, NULL));
    CHECK_OK(hb_body_set_alive(r.stage, r.body, true, NULL));
    CHECK_OK(hb_body_set_rig(r.stage, r.body, giant, NULL));
    CHECK_OK(hb_body_set_team(r.stage, r.body, 2, NULL));
    move_and_record(r, matrix_at(0, 0, 0), false, 12);
    CHECK_OK(hb_body_remove(r.stage, r.body, NULL));
    CHECK_OK(hb_stage_record(r.stage, 13, NULL));

    const hb_rig *const rigs[] = {r.rig, r.rig, NULL, NULL, giant, giant, NULL};
    for (int i = 0; i < 7; i++) {
        const hb_stage_query query = {true, 10 + i / 2.0, .ignore_team = 1};
        const hb_stage_hit hit = shot_at(r, 0, 1.7F, query.time);
        hb_solid solids[HB_MAX_RIG_PARTS];
        int count;
        assert_ptr_equal(hit.rig, rigs[i]);
        assert_int_equal(hit.body.generation, rigs[i] ? r.body.generation : 0);
        assert_ptr_equal(first_hit(r.stage, (hb_ray3){{0, 1.7F, -9}, {0, 0, 1}, 99, 0}, &query).rig,
                         rigs[i] == giant ? giant : NULL);
        CHECK_OK(hb_body_solids(r.stage, r.body, &query, solids, &count, NULL));
        assert_int_equal(count, rigs[i] != NULL);
    }
    close_range(r);
    hb_rig_destroy(giant);
}

TEST(a_time_outside_the_history_is_reported)
{
    const range r = open_range(&(hb_stage_options){.history_ticks = 2});
    const hb_ray3 ray = {{0, 1.7F, -9}, {0, 0, 1}, 99, 0};
    hb_stage_hit hit;
    hb_error error;
    double oldest, newest;
    CHECK_OK(hb_stage_record(r.stage, 11, NULL));
    CHECK_OK(hb_stage_record(r.stage, 12, NULL));
    assert_int_equal(hb_stage_record(r.stage, 12, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_stage_record(r.stage, NAN, NULL), HB_ERR_ARGUMENT);
    assert_true(hb_stage_history(r.stage, &oldest, &newest) && oldest == 11 && newest == 12);
    const double times[] = {10, nextafter(11, 0), nextafter(12, 13), INFINITY, NAN};
    for (size_t i = 0; i < HB_COUNT_OF(times); i++) {
        const hb_stage_query query = {.rewind = true, .time = times[i]};
        assert_int_equal(hb_stage_ray_first(r.stage, &ray, &query, &hit, &error),
                         isnan(times[i]) ? HB_ERR_ARGUMENT : HB_ERR_LIMIT);
        CHECK_CONTAINS(error.message, isnan(times[i]) ? "NaN" : "runs from 11 to 12");
    }
    close_range(r);

    hb_stage *forgetful = stage_with_history(0);
    assert_int_equal(hb_stage_record(forgetful, 0, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "history_ticks");
    assert_int_equal(
        hb_stage_ray_first(forgetful, &ray, &(hb_stage_query){.rewind = true}, &hit, NULL),
        HB_ERR_LIMIT);
    assert_false(hb_stage_history(forgetful, NULL, NULL));
    hb_stage_destroy(forgetful);
}

static void *hash_many_queries(void *result)
{
    uint64_t hash = 0;
    rng random = {9};
    for (int i = 0; i < 900; i++) {
        const hb_stage_query query = {i % 4 > 0, rng_float(&random, 0, 2), .every_part = true};
        const hb_ray3 ray = crowd_aim(&people, &random, i % 5 ? 10 : 10000);
        const hb_capsule3 from = {random_vec3(&random, 3), {0, 0, 0}, 0.1F};
        const hb_capsule3 to = {from.a, random_vec3(&random, 1), 0.2F};
        hb_stage_hit hits[5];
        size_t total = 0;
        hb_stage_ray_first(people.stage, &ray, &query, hits, NULL);
        if (i % 30 == 0)
            hb_stage_swing(people.stage, &from, &to, &query, hits + 1, 4, &total, NULL);
        else if (i % 10 == 0)
            hb_stage_overlap(people.stage, &from, &query, hits + 1, 4, &total, NULL);
        else
            hb_stage_ray_all(people.stage, &ray, &query, hits + 1, 4, &total, NULL);
        for (const hb_stage_hit *hit = hits; hit <= hits + hb_min_size(total, 4); hit++) {
            const float numbers[] = {hit->distance, hit->point.x,  hit->point.y, hit->point.z,
                                     hit->normal.x, hit->normal.y, hit->normal.z};
            hash = hb_hash_step(hash, total << 16 | hit->body.index << 8 | (uint8_t)hit->part);
            for (size_t k = 0; k < HB_COUNT_OF(numbers); k++)
                hash = hb_hash_step(hash, hb_bits_of_real(numbers[k]));
        }
    }
    *(uint64_t *)result = hash;
    return NULL;
}

// The other tests say that the answers are right. This says that their last bits do not depend on
// the kernel set, the compiler or other threads. A deliberate change of arithmetic changes it.
TEST(every_machine_and_thread_gives_the_same_bits)
{
    rng random = {2};
    crowd_open(&people, &random, 70, 3, 3);
    for (int tick = 0; tick < 3; tick++) {
        crowd_pose(&people, &random, 3);
        CHECK_OK(hb_stage_record(people.stage, tick, NULL));
    }
    uint64_t ours, theirs;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, hash_many_queries, &theirs), 0);
    hash_many_queries(&ours);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(ours, theirs);
    assert_int_equal(ours, 0x91ca8cacb06aad84U);
    crowd_close(&people);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recorded_tick_gives_the_bits_that_the_present_gave),
        cmocka_unit_test(the_pose_is_rewound_and_the_present_is_not_disturbed),
        cmocka_unit_test(a_blend_takes_the_shorter_arc_even_outside_both_ticks_boxes),
        cmocka_unit_test(no_blended_part_escapes_its_bodys_box),
        cmocka_unit_test(nothing_is_blended_across_a_teleport),
        cmocka_unit_test(nothing_is_blended_across_a_respawn_or_a_mirroring),
        cmocka_unit_test(life_rig_and_team_are_rewound),
        cmocka_unit_test(a_time_outside_the_history_is_reported),
        cmocka_unit_test(every_machine_and_thread_gives_the_same_bits),
    };
    return RUN_TESTS(tests);
}
