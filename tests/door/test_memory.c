// Baking with no file system.
#include "desk.h"
#include "support/heap.h"

#include <dirent.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <sys/stat.h>

static _Atomic int disk_calls;

// NOLINTBEGIN(bugprone-reserved-identifier)
int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, mode_t mode)
{
    disk_calls++;
    return __real_open(path, flags, mode);
}

DIR *__real_opendir(const char *path);
DIR *__wrap_opendir(const char *path)
{
    disk_calls++;
    return __real_opendir(path);
}

int __real_stat(const char *path, struct stat *info);
int __wrap_stat(const char *path, struct stat *info)
{
    disk_calls++;
    return __real_stat(path, info);
}
// NOLINTEND(bugprone-reserved-identifier)

#define TABLE                                                                                      \
    "{\"version\":1,\"kinds\":{\"t\":{\"frames\":[{\"parts\":[{\"role\":\"hit\",\"circle\":[0.5,"  \
    "0,1.25]}]}]}}}"

static test_desk *project(void)
{
    static test_desk desk;
    if (!desk.files->path) {
        desk_copy(&desk, "art/ship.png", "examples/art/ship.png");
        desk_copy(&desk, "art/ship.hurt.png", "examples/art/ship.hurt.png");
        desk_copy(&desk, "art/people/hero.aseprite", "examples/reload/hero.aseprite");
        desk_text(&desk, "game/all.json", "{\"recipe\":1,\"art\":[\"./../art\"]}");
        desk_text(&desk, "t.json", TABLE);
    }
    return &desk;
}

TEST(a_project_in_memory_bakes_as_it_does_on_disk)
{
    test_desk *desk = project();
    run_ok("mkdir -p $T/art/people && cp examples/art/ship*.png $T/art && "
           "cp examples/reload/hero.aseprite $T/art/people");
    hb_asset_options on_disk = desk_options(desk);
    on_disk.files = (hb_files){0};
    disk_calls = 0;
    hb_asset *asset = desk_open(scratch_path("art"), on_disk);
    CHECK_OK(hb_asset_write(asset, NULL, NULL, NULL));
    hb_asset_close(asset);
    const uint64_t expected = desk->hash;
    assert_true(disk_calls > 0);

    disk_calls = 0;
    asset = desk_open("game/all.json", desk_options(desk));
    CHECK_OK(hb_asset_write(asset, "out.json", NULL, NULL));
    assert_true(desk->hash == expected);
    assert_int_equal(hb_table_find_kind(hb_asset_table(asset), "people/hero"), 0);
    CHECK_OK(hb_asset_write(asset, "out.hbx", "out.d", NULL));
    CHECK_OK(hb_asset_show(asset, "out.png", NULL, NULL));
    CHECK_OK(hb_asset_audit(asset, &(hb_audit_options){.page = "out.html"}, NULL));
    assert_string_equal(desk->written, "out.json\nout.d\nout.hbx\nout.png\nout.html\n");
    assert_string_equal(desk->warnings, "");
    assert_int_equal(disk_calls, 0);
    hb_asset_close(asset);
}

TEST(sources_are_listed_and_never_replaced)
{
    test_desk *desk = project();
    hb_asset *asset = desk_open("art/ship.png", desk_options(desk));
    assert_string_equal(hb_asset_source(asset, 0), "art/ship.hurt.png");
    assert_string_equal(hb_asset_source(asset, 1), "art/ship.png");
    assert_null(hb_asset_source(asset, 2));
    assert_int_equal(hb_asset_show(asset, "art/x/../ship.hurt.png", NULL, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_asset_write(asset, "t.hbx", "./art//ship.png", NULL), HB_ERR_USAGE);
    assert_string_equal(desk->written, "");
    hb_asset_close(asset);
}

TEST(pictures_lie_under_their_masks)
{
    hb_asset_options options = desk_options(project());
    options.settings = &(hb_setting){"origin", "bottom"};
    options.setting_count = 1;
    hb_asset *asset = desk_open("art", options);
    for (int kind = 0; kind < 2; kind++) {
        const hb_frame *frame = hb_table_kind(hb_asset_table(asset), kind)->frames;
        assert_true(frame->origin.x * 2 == (float)frame->width &&
                    frame->origin.y == (float)frame->height);
        hb_picture picture;
        assert_true(hb_asset_picture(asset, kind, 0, &picture));
        const hb_shape *body = &frame->parts[0].shape;
        int64_t set = 0;
        for (int y = 0; y < picture.height; y++) {
            for (int x = 0; x < picture.width; x++) {
                const bool drawn = picture.rgba[(size_t)y * picture.stride + (size_t)x * 4 + 3];
                assert_int_equal(drawn,
                                 hb_mask_get(body->mask, picture.x + x - (int)body->points->x,
                                             picture.y + y - (int)body->points->y));
                set += drawn;
            }
        }
        assert_int_equal(set, hb_mask_area(body->mask));
        assert_false(hb_asset_picture(asset, kind, 1, &picture));
    }
    hb_asset_close(asset);
}

TEST(what_was_not_kept_is_refused)
{
    hb_asset_options options = desk_options(project());
    options.keep = HB_KEEP_SILHOUETTES;
    hb_asset *asset = desk_open("art", options);
    assert_false(hb_asset_picture(asset, 0, 0, &(hb_picture){0}));
    assert_int_equal(hb_asset_show(asset, "a.png", NULL, NULL), HB_ERR_USAGE);
    assert_int_equal(hb_asset_audit(asset, &(hb_audit_options){.page = "a"}, NULL), HB_ERR_USAGE);
    CHECK_OK(hb_asset_audit(asset, NULL, NULL));
    hb_asset_close(asset);
    const uint64_t lean = project()->hash;
    asset = desk_open("art", desk_options(project()));
    CHECK_OK(hb_asset_audit(asset, NULL, NULL));
    assert_true(project()->hash == lean);
    hb_asset_close(asset);
}

TEST(bad_requests_are_named)
{
    static const struct {
        hb_setting setting;
        const char *path, *message;
        hb_status status;
    } cases[] = {
        {{"gird", "8x8"}, "t.json", "unknown option --gird", HB_ERR_USAGE},
        {{"grid", NULL}, "t.json", "--grid: expected WxH", HB_ERR_USAGE},
        {{"separate", "yes"}, "t.json", "expected no value", HB_ERR_USAGE},
        {{"c64", "vic"}, "t.json", "expected hires", HB_ERR_USAGE},
        {{NULL, "8x8"}, "t.json", "no name", HB_ERR_ARGUMENT},
        {{"alpha", "1"}, "art/shop.png", "art/shop.png: cannot open", HB_ERR_IO},
        {{"alpha", "1"}, NULL, "path 0 is NULL", HB_ERR_ARGUMENT},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        hb_asset_options options = desk_options(project());
        options.settings = &cases[i].setting;
        options.setting_count = 1;
        hb_asset *asset;
        hb_error error;
        assert_int_equal(hb_asset_open(&cases[i].path, 1, &options, &asset, &error),
                         cases[i].status);
        assert_null(asset);
        CHECK_CONTAINS(error.message, cases[i].message);
    }
    hb_error error;
    hb_asset *asset =
        desk_open("t.json", (hb_asset_options){.files = hb_memory_files(project()->files)});
    assert_int_equal(hb_asset_write(asset, "a.hbx", NULL, &error), HB_ERR_IO);
    CHECK_CONTAINS(error.message, "a.hbx: cannot write");
    assert_int_equal(hb_asset_describe(asset, &(hb_describe_options){.reserved = {1}}, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_asset_describe(NULL, NULL, NULL), HB_ERR_ARGUMENT);
    assert_int_equal(hb_asset_test(asset, NULL, NULL, NULL), HB_ERR_USAGE);
    hb_asset_close(asset);
}

TEST(tables_maps_and_rigs_use_the_callers_allocator)
{
    static const char *const paths[] = {"examples/art", "tests/formats/v1/level.hbm",
                                        "tests/formats/v1/rig.json"};
    for (size_t i = 0; i < HB_COUNT_OF(paths); i++) {
        counting_heap heap = {0};
        hb_asset *asset =
            desk_open(paths[i], (hb_asset_options){.allocator = heap_allocator(&heap)});
        assert_int_equal(hb_asset_table(asset) != NULL, i == 0);
        assert_int_equal(hb_asset_map(asset) != NULL, i == 1);
        assert_int_equal(hb_asset_rig(asset) != NULL, i == 2);
        assert_true(heap.live > 0);
        hb_asset_close(asset);
        assert_int_equal(heap.live, 0);
    }
}

static void *bake_often(void *desk)
{
    const char *path = "game/all.json";
    const hb_asset_options options = desk_options(desk);
    for (int round = 0; round < 50; round++) {
        hb_asset *asset;
        if (hb_asset_open(&path, 1, &options, &asset, NULL) == HB_OK)
            hb_asset_write(asset, NULL, NULL, NULL);
        hb_asset_close(asset);
    }
    return NULL;
}

TEST(threads_bake_side_by_side)
{
    static test_desk desks[3];
    pthread_t threads[2];
    for (int i = 0; i < 3; i++)
        desks[i] = *project();
    bake_often(&desks[2]);
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, bake_often, &desks[i]), 0);
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        assert_true(desks[i].size > 0 && desks[i].hash == desks[2].hash);
    }
}

TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    scratch_text(
        "map", "<code_set_name> X\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    scratch_text(
        "rules",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    run_shell("localedef -c -f $T/map -i $T/rules $T/comma");
    setenv("LOCPATH", scratch_path(""), 1);
    if (!setlocale(LC_NUMERIC, "comma"))
        SKIP("it needs localedef");
    hb_asset *asset = desk_open("t.json", desk_options(project()));
    CHECK_OK(hb_asset_write(asset, NULL, NULL, NULL));
    hb_asset_close(asset);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    CHECK_CONTAINS(project()->printed, "[0.5, 0, 1.25]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_project_in_memory_bakes_as_it_does_on_disk),
        cmocka_unit_test(sources_are_listed_and_never_replaced),
        cmocka_unit_test(pictures_lie_under_their_masks),
        cmocka_unit_test(what_was_not_kept_is_refused),
        cmocka_unit_test(bad_requests_are_named),
        cmocka_unit_test(tables_maps_and_rigs_use_the_callers_allocator),
        cmocka_unit_test(threads_bake_side_by_side),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return RUN_TESTS(tests);
}
