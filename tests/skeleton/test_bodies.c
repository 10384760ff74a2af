// Rigs, their compiled form, and posing bodies.
#include "base/bytes.h"
#include "reference.h"
#include "support/heap.h"

static const char *const bones[] = {"hips", "unused", "tête"};
static const char *const zones[] = {"head"};
static const hb_rig_part parts[] = {
    {0, .solid = {HB_SOLID_CAPSULE, {0, 0, 0}, {0, 1, 0}, .radius = 0.25F}},
    {2, "head", "weak", .solid = {HB_SOLID_SPHERE, {1, 2, 3}, .radius = 0.5F}},
    {2, "horn", .solid = {HB_SOLID_BOX, .half_size = {1, 2, 3}, .rotation = {0, 0, 1, 1}}},
};
static const hb_rig_desc beast = {parts, 3, bones, 3, zones, 1, {0}};

static hb_rig *make_beast(void)
{
    hb_rig *rig;
    CHECK_OK(hb_rig_create(&beast, NULL, &rig, NULL));
    return rig;
}

TEST(a_rig_fills_in_names_and_survives_saving)
{
    hb_rig *rig = make_beast(), *loaded;
    unsigned char bytes[512];
    size_t size;
    assert_int_equal(hb_rig_save(rig, bytes, 10, &size, NULL), HB_ERR_LIMIT);
    CHECK_OK(hb_rig_save(rig, bytes, sizeof bytes, &size, NULL));
    CHECK_OK(hb_rig_load(bytes, size, NULL, &loaded, NULL));
    const hb_rig_desc *desc = hb_rig_describe(loaded);
    assert_true(desc->bone_count == 3 && desc->zone_count == 3 && desc->part_count == 3);
    assert_int_equal(hb_rig_find_bone(loaded, "tête"), 2);
    assert_int_equal(hb_rig_find_bone(loaded, "tail"), -1);
    assert_int_equal(hb_rig_find_zone(loaded, "head"), 0);
    assert_int_equal(hb_rig_find_zone(loaded, "body"), 1);
    assert_string_equal(desc->parts[0].role, "hurt");
    assert_string_equal(desc->parts[1].role, "weak");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(desc->parts[i].bone, parts[i].bone);
        assert_memory_equal(&desc->parts[i].solid, &parts[i].solid, sizeof(hb_solid));
    }
    hb_rig_destroy(loaded);
    hb_rig_destroy(rig);
}

TEST(damaged_bytes_are_refused_even_under_a_good_checksum)
{
    hb_rig *rig = make_beast(), *loaded;
    unsigned char bytes[512], changed[512];
    size_t size, refused = 0;
    CHECK_OK(hb_rig_save(rig, bytes, sizeof bytes, &size, NULL));
    for (size_t at = 0; at < size; at++) {
        assert_int_equal(hb_rig_load(bytes, at, NULL, &loaded, NULL), HB_ERR_FORMAT);
        memcpy(changed, bytes, size);
        changed[at] ^= 0xff;
        assert_int_equal(hb_rig_load(changed, size, NULL, &loaded, NULL), HB_ERR_FORMAT);
        hb_writer writer = {changed, size, size - 8};
        hb_write_number(&writer, hb_checksum(changed, size - 8), 8);
        const hb_status status = hb_rig_load(changed, size, NULL, &loaded, NULL);
        assert_true(status == HB_OK ? loaded != NULL : status == HB_ERR_FORMAT && !loaded);
        refused += status != HB_OK;
        hb_rig_destroy(loaded);
    }
    assert_true(refused > 100);
    hb_rig_destroy(rig);
}

TEST(a_bad_rig_is_refused_with_its_place)
{
    static const char *const twins[] = {"a", "b", "a"};
    static const struct {
        hb_rig_part part;
        const char *message;
    } cases[] = {
        {{3, .solid = {.radius = 1}}, "part 1: it is on bone 3, but the last bone is 2"},
        {{0, .solid = {.radius = 0}}, "the radius is 0"},
        {{0, .solid = {.a = {NAN, 0, 0}, .radius = 1}}, "the centre is"},
        {{0, .solid = {HB_SOLID_CAPSULE, .b = {0, 0, 1e7F}, .radius = 1}}, "the second end"},
        {{0, .solid = {HB_SOLID_BOX, .half_size = {1, 1, -1}}}, "a half size is -1"},
        {{0, .solid = {HB_SOLID_BOX, .rotation = {.w = NAN}}}, "not a quaternion"},
        {{0, .solid = {.type = (hb_solid_type)3}}, "3 is not a type"},
        {{0, "", .solid = {.radius = 1}}, "the zone has no name"},
        {{0, .role = "\xff", .solid = {.radius = 1}}, "not UTF-8"},
    };
    hb_rig *rig;
    hb_error error;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        const hb_rig_part two[] = {parts[0], cases[i].part};
        assert_int_equal(hb_rig_create(&(hb_rig_desc){two, 2, .bone_count = 3}, NULL, &rig, &error),
                         HB_ERR_ARGUMENT);
        CHECK_CONTAINS(error.message, cases[i].message);
    }
    hb_rig_create(&(hb_rig_desc){parts, 3, twins, .bone_count = 3}, NULL, &rig, &error);
    CHECK_CONTAINS(error.message, "two bones are named \"a\"");
    hb_rig_create(&(hb_rig_desc){parts, 3, NULL, 3, twins, .zone_count = 3}, NULL, &rig, &error);
    CHECK_CONTAINS(error.message, "two zones are named \"a\"");
    assert_int_equal(hb_rig_create(&(hb_rig_desc){parts, 65, .bone_count = 3}, NULL, &rig, NULL),
                     HB_ERR_LIMIT);
    assert_null(rig);
}

TEST(every_layout_and_stride_gives_the_same_pose)
{
    // A quarter turn about z, a scale of 2, 3 and 4, and a move.
    static const float matrices[4][16] = {
        [HB_MATRIX_COLUMNS_4X4] = {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1},
        [HB_MATRIX_COLUMNS_3X4] = {0, 2, 0, -3, 0, 0, 0, 0, 4, 10, 20, 30},
        [HB_MATRIX_ROWS_4X4] = {0, -3, 0, 10, 2, 0, 0, 20, 0, 0, 4, 30, 0, 0, 0, 1},
        [HB_MATRIX_ROWS_3X4] = {0, -3, 0, 10, 2, 0, 0, 20, 0, 0, 4, 30},
    };
    hb_rig *rig = make_beast();
    hb_stage *stage = stage_with_history(0);
    for (int i = 0; i < 8; i++) {
        const hb_body body = add_body(stage, rig, 0, NULL);
        const size_t size = i % 2 ? 48 : 64, stride = i < 4 ? size : 71;
        unsigned char bytes[256];
        memset(bytes, 0xff, sizeof bytes); // NaN, in the gaps and in the unused bone.
        memcpy(bytes + 1, matrices[i % 4], size);
        memcpy(bytes + 1 + 2 * stride, matrices[i % 4], size);
        const hb_bone_pose pose = {bytes + 1, 3, (hb_matrix_layout)(i % 4),
                                   .stride = i < 4 ? 0 : 71};
        hb_solid solids[HB_MAX_RIG_PARTS];
        int count;
        CHECK_OK(hb_body_solids(stage, body, NULL, solids, &count, NULL));
        assert_int_equal(count, 0);
        CHECK_OK(hb_body_pose(stage, body, &pose, NULL));
        CHECK_OK(hb_body_solids(stage, body, NULL, solids, &count, NULL));
        assert_int_equal(count, 3);
        CHECK_NEAR(point_distance(point_of(solids[0].b), (point){7, 20, 30}), 0, 1e-5);
        CHECK_NEAR(point_distance(point_of(solids[1].a), (point){4, 22, 42}), 0, 1e-5);
        CHECK_NEAR(solids[1].radius, 2, 1e-6);
        CHECK_NEAR(point_distance(point_of(solids[2].half_size), (point){3, 4, 12}), 0, 1e-5);
        CHECK_NEAR(fabsf(solids[2].rotation.z), 1, 1e-6);
    }
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
}

TEST(a_bad_pose_is_refused_and_the_last_one_stands)
{
    static const struct {
        int element;
        float value;
        const char *message;
    } cases[] = {
        {5, NAN, "bone 2, \"tête\", has NaN"},
        {13, NAN, "NaN"},
        {12, -INFINITY, "infinity"},
        {15, NAN, "NaN"},
        {3, 5, "check the layout"},
        {14, 2e9F, "further than 1e9"},
        {0, 0, "is flat"},
        {10, 1e7F, "scales by"},
        {1, 1000, "is flat"},
    };
    hb_rig *rig = make_beast();
    hb_stage *stage = stage_with_history(0);
    const matrix rest[] = {matrix_at(50, 0, 0), matrix_at(0, 0, 0), matrix_at(0, 0, 0)};
    const hb_body body = add_body(stage, rig, 0, rest);
    hb_error error;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        float matrices[3][16] = {0};
        for (int k = 0; k < 12; k++)
            matrices[k / 4][k % 4 * 5] = 1;
        matrices[2][cases[i].element] = cases[i].value;
        assert_int_equal(hb_body_pose(stage, body, &(hb_bone_pose){matrices, .count = 3}, &error),
                         HB_ERR_ARGUMENT);
        CHECK_CONTAINS(error.message, cases[i].message);
    }
    hb_body_pose(stage, body, &(hb_bone_pose){rest, .count = 2}, &error);
    CHECK_CONTAINS(error.message, "the pose has 2 matrices, but the rig has 3 bones");
    hb_body_pose(stage, body, &(hb_bone_pose){rest, 3, .stride = 16}, &error);
    CHECK_CONTAINS(error.message, "the stride is 16 bytes");
    assert_int_equal(first_hit(stage, (hb_ray3){{50, 0, -9}, {0, 0, 1}, 99, 0}, NULL).part, 0);

    CHECK_OK(hb_body_remove(stage, body, NULL));
    assert_int_equal(add_body(stage, rig, 0, NULL).index, body.index);
    assert_int_equal(hb_body_pose(stage, body, &(hb_bone_pose){rest, .count = 3}, NULL),
                     HB_ERR_STALE);
    assert_int_equal(hb_body_remove(stage, (hb_body){0}, NULL), HB_ERR_STALE);
    assert_null(first_hit(stage, (hb_ray3){{50, 0, -9}, {0, 0, 1}, 99, 0}, NULL).rig);
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
}

#define TWICE(call)                                                                                \
    do {                                                                                           \
        const hb_status first_try = (call);                                                        \
        assert_int_equal(first_try == HB_ERR_MEMORY ? (call) : first_try, HB_OK);                  \
    } while (0)

// Each call that fails is made again, and the outcome must be as if it never had.
static void play_with_failures(counting_heap *heap, const void *saved, size_t size)
{
    const hb_rig_options rig_options = {.allocator = heap_allocator(heap)};
    const hb_stage_options options = {4, .allocator = heap_allocator(heap)};
    hb_rig *rig, *small = rig_of_parts(parts, 1, 3);
    hb_stage *stage;
    hb_body body;
    TWICE(hb_rig_load(saved, size, &rig_options, &rig, NULL));
    TWICE(hb_stage_create(&options, &stage, NULL));
    for (int i = 0; i < 20; i++) {
        const matrix pose[] = {matrix_at((float)i, 50, 0), matrix_at(0, 0, 0), matrix_at(0, 0, 0)};
        TWICE(hb_body_create(stage, small, 0, &body, NULL));
        TWICE(hb_body_set_rig(stage, body, rig, NULL));
        const size_t calls = heap->calls;
        pose_body(stage, body, pose, 3, false);
        CHECK_OK(hb_stage_record(stage, i, NULL));
        const int oldest = i < 3 ? 0 : i - 3;
        const hb_ray3 ray = {{(float)oldest, 50, -9}, {0, 0, 1}, 99, 0};
        const hb_stage_hit hit = first_hit(stage, ray, &(hb_stage_query){true, .time = oldest});
        assert_true(hit.rig == rig && (int)hit.body.index == oldest && heap->calls == calls);
    }
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
    hb_rig_destroy(small);
    assert_int_equal(heap->live, 0);
}

TEST(any_allocation_may_fail_and_a_steady_tick_makes_none)
{
    hb_rig *rig = make_beast();
    unsigned char bytes[512];
    size_t size;
    CHECK_OK(hb_rig_save(rig, bytes, sizeof bytes, &size, NULL));
    counting_heap heap = {0};
    do {
        heap = (counting_heap){.fail_call = heap.fail_call + 1};
        play_with_failures(&heap, bytes, size);
    } while (heap.calls >= heap.fail_call);
    assert_true(heap.fail_call > 40);
    hb_rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rig_fills_in_names_and_survives_saving),
        cmocka_unit_test(damaged_bytes_are_refused_even_under_a_good_checksum),
        cmocka_unit_test(a_bad_rig_is_refused_with_its_place),
        cmocka_unit_test(every_layout_and_stride_gives_the_same_pose),
        cmocka_unit_test(a_bad_pose_is_refused_and_the_last_one_stands),
        cmocka_unit_test(any_allocation_may_fail_and_a_steady_tick_makes_none),
    };
    return RUN_TESTS(tests);
}
