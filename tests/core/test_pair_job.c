// Tables that are built a little at a time, against the exact test.
#include "geometry/pair_cache.h"
#include "geometry/pose.h"
#include "support/shapes.h"
#include "support/test.h"

static void check_tables(rng *random, hb_pair_tables tables, const hb_form *forms, int *decided)
{
    for (int i = 0; i < 200; i++) {
        const hb_ivec a =
            hb_snap((hb_vec2){random_coordinate(random, 30), random_coordinate(random, 30)});
        const hb_ivec b =
            hb_snap((hb_vec2){random_coordinate(random, 9), random_coordinate(random, 9)});
        const hb_ivec offset = hb_pair_offset(&forms[0], a, &forms[1], b);
        const bool hits = hb_forms_overlap(&forms[0], a, &forms[1], b);
        const bool maybe = hb_pair_overlap(tables.maybe, offset.x, offset.y);
        const bool sure = hb_pair_overlap(tables.sure, offset.x, offset.y);
        assert_true(hits ? maybe : !sure);
        *decided += sure;
    }
}

TEST(a_job_keeps_to_its_credit_and_its_tables_are_right)
{
    static _Alignas(8) unsigned char room[1 << 18];
    rng random = {1};
    int decided = 0, pauses = 0;
    for (int round = 0; round < 300; round++) {
        hb_shape shapes[2];
        hb_form forms[2];
        for (int i = 0; i < 2; i++) {
            const hb_pose pose = {rng_one_in(&random, 2) ? rng_float(&random, 0, 360) : 0,
                                  .flip_x = rng_one_in(&random, 2)};
            hb_transform transform;
            shapes[i] = random_shape(
                &random, i == round % 2 ? HB_SHAPE_MASK : random_shape_type(&random), 20);
            CHECK_OK(hb_transform_from_pose(pose, &transform, NULL));
            assert_true(hb_form_from_posed_shape(&shapes[i], &transform, &forms[i]));
        }
        hb_arena arena = {room, 0, round % 10 ? sizeof room : 256};
        hb_pair_job job = {0};
        hb_pair_job_state progress =
            forms[0].type && forms[1].type ? HB_JOB_GOING : HB_JOB_OUT_OF_ROOM;
        for (; progress == HB_JOB_GOING; pauses++) {
            int64_t credit = 100;
            progress = hb_pair_job_advance(&job, &forms[0], &forms[1], &arena, &credit);
            assert_true(credit > -8000);
        }
        if (progress == HB_JOB_DONE)
            check_tables(&random, (hb_pair_tables){job.tables[0], job.tables[1]}, forms, &decided);
        free_shape(&shapes[0]);
        free_shape(&shapes[1]);
    }
    assert_in_range(decided, 4000, 40000);
    assert_in_range(pauses, 3000, INT32_MAX);
}

TEST(a_busy_pair_gets_a_table_that_passing_pairs_do_not_evict)
{
    const hb_allocator heap = {0};
    hb_pair_cache *cache = hb_pair_cache_create(&heap, 1 << 16);
    hb_mask *mask = mask_from_text(".###. ##.## #...#");
    hb_form busy, other;
    hb_form_from_mask(mask, (hb_ivec){0, 0}, &busy);
    assert_null(hb_pair_cache_use(cache, &busy, &busy, 1).sure);
    for (int32_t i = 0; i < 2000; i++) {
        hb_form_from_box((hb_ibox){0, 0, i + 1, 5}, &other);
        assert_false(hb_pair_cache_make_room(cache));
        assert_null(hb_pair_cache_use(cache, &busy, &other, 1).sure);
        assert_true(hb_pair_cache_use(cache, &busy, &busy, 1).sure || i < 60);
    }
    hb_pair_cache_destroy(cache, &heap);
    hb_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_keeps_to_its_credit_and_its_tables_are_right),
        cmocka_unit_test(a_busy_pair_gets_a_table_that_passing_pairs_do_not_evict),
    };
    return RUN_TESTS(tests);
}
