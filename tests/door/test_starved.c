// Any allocation may fail, in any public call. The sanitizers check for leaks. Each format's own
// reader is tried in the same way by the fuzzers' replay.
#include "desk.h"

static size_t calls, failing_call;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return ++calls == failing_call ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return ++calls == failing_call ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return ++calls == failing_call ? NULL : __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef hb_status asset_user(hb_asset *asset, hb_error *error);

static hb_status open_and_use(test_desk *desk, hb_asset_options options, const char *path,
                              asset_user *use, hb_error *error)
{
    desk_options(desk);
    calls = 0;
    hb_asset *asset;
    hb_status status = hb_asset_open(&path, 1, &options, &asset, error);
    if (!status)
        status = use(asset, error);
    hb_asset_close(asset);
    return status;
}

// A failed allocation is reported as one, or else it changes nothing that is written.
static void check_starved(test_desk *desk, hb_asset_options options, const char *path,
                          asset_user *use)
{
    hb_error error;
    failing_call = 0;
    CHECK(open_and_use(desk, options, path, use, &error) == HB_OK, "%s", error.message);
    const uint64_t expected = desk->hash;
    assert_true(calls > 10 && desk->size > 0);
    for (failing_call = calls; failing_call > 0; failing_call--) {
        const hb_status status = open_and_use(desk, options, path, use, &error);
        CHECK(status ? status == HB_ERR_MEMORY : desk->hash == expected, "allocation %zu: %s",
              failing_call, status ? error.message : "the result changed");
    }
}

static hb_status use_sprites(hb_asset *asset, hb_error *error)
{
    const hb_test_options test = {.role_a = "body", .picture = "t.png", .scale = 1};
    hb_status status = hb_asset_write(asset, "t.json", "t.d", error);
    if (!status)
        status = hb_asset_describe(asset, &(hb_describe_options){.role = "body"}, error);
    if (!status)
        status = hb_asset_show(asset, "t.png", &(hb_show_options){.scale = 1}, error);
    return status ? status : hb_asset_test(asset, asset, &test, error);
}

static hb_status audit_sprites(hb_asset *asset, hb_error *error)
{
    return hb_asset_audit(asset, &(hb_audit_options){.against = "shot.png", .jump.set = true},
                          error);
}

static hb_status write_c(hb_asset *asset, hb_error *error)
{
    return hb_asset_write(asset, "t.h", NULL, error);
}

TEST(sprites_survive)
{
    static const hb_setting settings[] = {{"grid", "32x24"}, {"ms", "50"}, {"shape", "boxes:2"}};
    static test_desk desk;
    desk_copy(&desk, "art/alien.png", "docs/hitboxes/alien.png");
    desk_copy(&desk, "shot.png", "docs/hitboxes/shot.png");
    desk_text(&desk, "data.json",
              "{\"version\":2,\"kinds\":{\"k\":{\"data\":{\"hp\":3},\"frames\":[{\"name\":\"f\","
              "\"parts\":["
              "{\"role\":\"hit\",\"name\":\"fist\",\"box\":[0,0,1,1],\"data\":{\"sound\":\"thud\"}}"
              "]}]}}}");
    hb_asset_options options = desk_options(&desk);
    check_starved(&desk, options, "data.json", write_c);
    options.settings = settings;
    options.setting_count = HB_COUNT_OF(settings);
    check_starved(&desk, options, "art", use_sprites);
    options.keep = HB_KEEP_SILHOUETTES;
    check_starved(&desk, options, "art", audit_sprites);
}

static hb_status use_compiled(hb_asset *asset, hb_error *error)
{
    const hb_status status = hb_asset_write(asset, "out", "out.d", error);
    return status ? status : hb_asset_describe(asset, NULL, error);
}

TEST(maps_and_rigs_survive)
{
    static test_desk desk;
    desk_copy(&desk, "level", "tests/formats/v1/level.hbm");
    desk_copy(&desk, "rig", "tests/formats/v1/rig.json");
    check_starved(&desk, desk_options(&desk), "level", use_compiled);
    check_starved(&desk, desk_options(&desk), "rig", use_compiled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_survive),
        cmocka_unit_test(maps_and_rigs_survive),
    };
    return RUN_TESTS(tests);
}
