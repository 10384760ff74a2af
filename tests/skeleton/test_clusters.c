// Large stages. The history has no broad phase, so the tick just recorded is the reference.
#include "reference.h"

enum { BODIES = 1200, MOST_HITS = 64 };

typedef struct field {
    rng random;
    hb_rig *rig;
    hb_stage *stage;
    hb_body bodies[BODIES];
    hb_vec3 at[BODIES];
    float side;
} field;

static void put_body(field *f, int i, hb_vec3 at)
{
    const matrix bone = matrix_at(at.x, at.y, at.z);
    f->at[i] = at;
    pose_body(f->stage, f->bodies[i], &bone, 1, false);
}

// Most bodies walk. Some jump, die, come back, or make way for a new one.
static void play(field *f, int count, int jumpers_one_in)
{
    for (int i = 0; i < count; i++) {
        const bool is_new = !f->bodies[i].generation || rng_one_in(&f->random, 40);
        if (is_new && f->bodies[i].generation)
            CHECK_OK(hb_body_remove(f->stage, f->bodies[i], NULL));
        if (is_new)
            CHECK_OK(hb_body_create(f->stage, f->rig, i % 3, &f->bodies[i], NULL));
        const hb_vec3 step = random_vec3(&f->random, 0.5F), from = f->at[i];
        if (is_new || rng_one_in(&f->random, jumpers_one_in))
            put_body(f, i, random_vec3(&f->random, f->side));
        else
            put_body(f, i, (hb_vec3){from.x + step.x, from.y + step.y, from.z + step.z});
        if (rng_one_in(&f->random, 20))
            CHECK_OK(hb_body_set_alive(f->stage, f->bodies[i], rng_one_in(&f->random, 2), NULL));
    }
}

// Returns how many of the rays hit.
static int check_rays(field *f, int count, double time)
{
    enum { RAYS = 40 };
    const hb_stage_query now = {.ignore_team = 2}, then = {true, time, .ignore_team = 2};
    hb_ray3 rays[RAYS];
    hb_stage_hit batch[RAYS], got[MOST_HITS], expected[MOST_HITS];
    for (int i = 0; i < RAYS; i++) {
        const hb_vec3 eye = random_vec3(&f->random, f->side + 1),
                      to = f->at[rng_int(&f->random, 0, count - 1)];
        rays[i] = (hb_ray3){eye,
                            {to.x - eye.x, to.y - eye.y, to.z - eye.z},
                            i % 4 ? INFINITY : f->side + 1,
                            i % 3 ? 0 : 0.5F};
    }
    CHECK_OK(hb_stage_ray_batch(f->stage, rays, RAYS, &now, batch, NULL, NULL));
    int hit_count = 0;
    for (int i = 0; i < RAYS; i++) {
        const hb_stage_hit first = first_hit(f->stage, rays[i], &now),
                           past = first_hit(f->stage, rays[i], &then);
        assert_true(hits_are_equal(&first, &past) && hits_are_equal(&batch[i], &past));
        size_t total, expected_total;
        CHECK_OK(hb_stage_ray_all(f->stage, &rays[i], &now, got, MOST_HITS, &total, NULL));
        CHECK_OK(hb_stage_ray_all(f->stage, &rays[i], &then, expected, MOST_HITS, &expected_total,
                                  NULL));
        assert_int_equal(total, expected_total);
        for (size_t j = 0; j < total && j < MOST_HITS; j++)
            assert_true(hits_are_equal(&got[j], &expected[j]));
        hit_count += first.part >= 0;
    }
    return hit_count;
}

TEST(a_growing_crowd_gives_the_answers_of_its_history)
{
    static field f;
    const hb_rig_part part = {0, .solid = {HB_SOLID_CAPSULE, .b = {0, 1, 0}, .radius = 0.4F}};
    const float sides[] = {60, 0, 1e5F};
    for (size_t round = 0; round < HB_COUNT_OF(sides); round++) {
        f = (field){
            {round}, rig_of_parts(&part, 1, 1), stage_with_history(1), .side = sides[round]};
        int hit_count = 0;
        for (int tick = 1; tick <= 16; tick++) {
            const int count = tick < 12 ? 100 * tick + 3 : BODIES;
            play(&f, count, tick % 5 ? 200 : 1);
            CHECK_OK(hb_stage_record(f.stage, tick, NULL));
            hit_count += check_rays(&f, count, tick);
        }
        assert_in_range(hit_count, 100, SIZE_MAX);
        hb_stage_destroy(f.stage);
        hb_rig_destroy(f.rig);
    }
}

TEST(a_body_tells_its_state)
{
    const hb_rig_part part = {0, .solid = {HB_SOLID_SPHERE, .radius = 1}};
    hb_rig *rig = rig_of_parts(&part, 1, 1);
    hb_stage *stage = stage_with_history(0);
    hb_body body;
    hb_body_info info;
    CHECK_OK(hb_body_create(stage, rig, 3, &body, NULL));
    CHECK_OK(hb_body_get(stage, body, &info, NULL));
    assert_true(info.rig == rig && info.team == 3 && info.alive && !info.posed && info.max.x == 0);

    const matrix bone = matrix_at(10, 20, 30);
    pose_body(stage, body, &bone, 1, false);
    CHECK_OK(hb_body_set_team(stage, body, 4, NULL));
    CHECK_OK(hb_body_set_alive(stage, body, false, NULL));
    CHECK_OK(hb_body_get(stage, body, &info, NULL));
    assert_true(info.team == 4 && !info.alive && info.posed);
    CHECK_NEAR(info.min.x, 9, 1e-3);
    CHECK_NEAR(info.max.z, 31, 1e-3);

    assert_int_equal(hb_body_get(stage, body, NULL, NULL), HB_ERR_ARGUMENT);
    CHECK_OK(hb_body_remove(stage, body, NULL));
    assert_int_equal(hb_body_get(stage, body, &info, NULL), HB_ERR_STALE);
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_growing_crowd_gives_the_answers_of_its_history),
        cmocka_unit_test(a_body_tells_its_state),
    };
    return RUN_TESTS(tests);
}
