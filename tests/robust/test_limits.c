// Input past each limit is refused, by name, within 1 GiB of memory and two seconds of CPU time.
#include "support/buffer.h"
#include "support/command.h"

#include <stdio.h>
#include <sys/resource.h>
#include <zlib.h>

#define TABLE(parts) "{\"version\":1,\"kinds\":{\"a\":{\"frames\":[{\"parts\":[" parts "]}]}}}"
#define MAP(content) "<map tilewidth='1' tileheight='1'>" content "</map>"

static void check_refused(const char *command, const char *name, const char *part)
{
    check_failure(run_shell("ulimit -t 2; hitbox %s $T/%s", command, name), 1, part);
}

static void check_text_refused(const char *name, const char *text, const char *part)
{
    scratch_text(name, text);
    check_refused(strstr(name, "scene") ? "run" : "bake -o $T/out", name, part);
}

// `pattern` has one %s, for `item` written `count` times. `item` may have a %d, for its number.
static void check_list_refused(const char *name, const char *pattern, const char *item, int count,
                               const char *part)
{
    art_buffer list = {0}, text = {0};
    for (int i = 0; i < count; i++)
        art_print(&list, item, i);
    art_print(&text, pattern, list.data);
    check_text_refused(name, text.data, part);
    art_buffer_free(&list);
    art_buffer_free(&text);
}

TEST(positions)
{
    check_text_refused("scene.json",
                       "{\"version\":1,\"table\":" TABLE(
                           "") ",\"rules\":[],\"steps\":"
                               "[{\"set\":{\"p\":{\"kind\":\"a\",\"at\":[2097153,0]}}}]}",
                       "2097152");
    check_text_refused("a.tmx",
                       MAP("<objectgroup><object x='2097153' width='1' height='1'/></objectgroup>"),
                       "2097152");
    check_text_refused("a.tmx", MAP("<layer width='2097153' height='1'><data/></layer>"),
                       "2097152");
}

TEST(shapes)
{
    check_text_refused("a.json", TABLE("{\"role\":\"r\",\"box\":[0,0,16385,1]}"), "16384");
    check_text_refused("a.json", TABLE("{\"role\":\"r\",\"circle\":[0,0,16385]}"), "16384");
    check_list_refused("a.json", TABLE("{\"role\":\"r\",\"mask\":{\"rows\":[\"%s\"]}}"), "#", 16385,
                       "16384");
    check_list_refused("a.json", TABLE("{\"role\":\"r\",\"polygon\":[%s[0,9]]}"), "[%d,0],", 2048,
                       "2048");
    check_text_refused("a.air", "[Begin Action 0]\nClsn2: 1\nClsn2[0] = 0,0,16385,1\n0,0,0,0,1\n",
                       "16384");
    check_text_refused(
        "scene.json",
        "{\"version\":1,\"table\":" TABLE(
            "{\"role\":\"r\",\"mask\":{\"rows\":[\"##\"]}}") ",\"rules\":[],\"steps\":[{\"set\":{"
                                                             "\"p\":{\"kind\":\"a\",\"scale\":9000}"
                                                             "}}]}",
        "16384");

    const hb_vec2 vertices[HB_MAX_VERTICES + 1] = {{0, 0}, {9, 0}, {0, 9}};
    assert_int_equal(hb_polygon(vertices, HB_MAX_VERTICES + 1).type, HB_SHAPE_INVALID);
    hb_mask *mask;
    assert_int_equal(hb_mask_from_bits((uint8_t[1]){0}, 16385, 16385, NULL, &mask, NULL),
                     HB_ERR_LIMIT);
}

// A copy of a fuzzing seed, which lasts until the next, with two bytes replaced.
static uint8_t *patched_seed(const char *name, size_t *size, size_t at, const char *bytes)
{
    static uint8_t copy[4096];
    char path[256];
    snprintf(path, sizeof path, "tests/fuzz/seeds/%s", name);
    const char *seed = read_whole_file(path, size);
    assert_in_range(*size, at + 2, sizeof copy);
    memcpy(copy, seed, *size);
    memcpy(copy + at, bytes, 2);
    return copy;
}

TEST(the_sides_of_pictures)
{
    static const struct {
        const char *seed, *width;
        size_t at;
    } cases[] = {{"picture/filters.png", "\x40\x01", 18},
                 {"picture/frames.gif", "\x01\x40", 6},
                 {"aseprite/1.ase", "\x01\x40", 8}};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        size_t size;
        uint8_t *bytes = patched_seed(cases[i].seed, &size, cases[i].at, cases[i].width);
        const uLong sum = crc32(0, bytes + 12, 17); // Of a PNG's header.
        for (int j = 0; i == 0 && j < 4; j++)
            bytes[29 + j] = (uint8_t)(sum >> (24 - 8 * j));
        scratch_bytes("wide", bytes, size);
        check_refused("bake", "wide", "16384");
    }

    static const char iff[40 + 8 + 2050] =
        "FORM\0\0\x08\x2aILBM"
        "BMHD\0\0\0\x14\x40\1\0\1\0\0\0\0\1\0\0\0\0\0\1\1\0\0\0\0"
        "BODY\0\0\x08\2";
    scratch_bytes("wide", iff, sizeof iff);
    check_refused("bake", "wide", "16384");
}

// Each header promises 16384x16384 pixels, which would fill the cap.
TEST(small_files_that_promise_huge_pictures)
{
    static const char bmp[54] =
        "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\0\x40\0\0\0\x40\0\0\1\0\x20";
    static const char tga[64] = "\0\0\x0a\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x20";
    static const char webp[64] = "RIFF\0\0\1\0WEBPVP8L\0\xff\0\0\x2f\xff\xff\xff\x0f";
    scratch_bytes("a.bmp", bmp, sizeof bmp);
    scratch_bytes("a.tga", tga, sizeof tga);
    scratch_bytes("a.webp", webp, sizeof webp);
    check_refused("bake", "a.bmp", "the BMP is truncated");
    check_refused("bake", "a.tga", "the TGA is truncated");
    check_refused("bake", "a.webp", "the WebP is truncated");

    size_t size;
    uint8_t *bytes = patched_seed("sff/two", &size, 15 + 68 + 4, "\0\x40");
    memcpy(bytes + 15 + 68 + 6, bytes + 15 + 68 + 4, 2);
    scratch_bytes("a.sff", bytes + 15, size - 15); // Less the line that names it.
    scratch_text("a.air", "[Begin Action 0]\n0,0,0,0,1\n");
    check_text_refused("a.def", "[Files]\nanim = a.air\nsprite = a.sff\n",
                       "its pixels are cut short");
}

TEST(atlases)
{
    check_list_refused("a.atlas", "a.png\nsize:1,1\n%s", "a\nsize:1,1\n", (1 << 18) + 1, "262144");
    check_list_refused("a.atlas", "a.png\nsize:1,1\n%s", "a", 1024, "1023");
    check_list_refused("a.xml", "<TextureAtlas>%s", "<a>", 64, "64");
    check_list_refused("a.plist", "<plist><dict><key>frames</key><dict/><key>a</key>%s", "<array>",
                       64, "64");
}

TEST(roles)
{
    check_list_refused("a.json", TABLE("%s{\"role\":\"last\",\"point\":[0,0]}"),
                       "{\"role\":\"r%d\",\"point\":[0,0]},", HB_MAX_ROLES, "32");
    check_list_refused("a.tmx", MAP("<objectgroup>%s</objectgroup>"),
                       "<object class='r%d' width='1' height='1'/>", HB_MAX_ROLES + 1, "32");
}

// So many do not fit under the cap. The world must say so, and still work.
TEST(actors)
{
    hb_table *table;
    hb_world *world;
    hb_actor first, actor;
    const hb_kind kind = {.name = "a", .frames = &(hb_frame){0}, .frame_count = 1};
    CHECK_OK(hb_table_create(&kind, 1, NULL, &table, NULL));
    CHECK_OK(hb_world_create(table, NULL, 0, NULL, &world, NULL));
    const hb_actor_options options = {.kind = "a"};
    hb_status status = hb_actor_create(world, &options, &first, NULL);
    for (int count = 1; !status && count <= HB_MAX_ACTORS; count++)
        status = hb_actor_create(world, &options, &actor, NULL);
    assert_true(status == HB_ERR_MEMORY || status == HB_ERR_LIMIT);
    CHECK_OK(hb_actor_set_position(world, first, (hb_vec2){1, 2}, NULL));
    hb_world_destroy(world);
    hb_table_destroy(table);
}

TEST(the_size_of_a_file)
{
    static const char *const names[] = {"big.png", "big.json", "big.tmx", "big.hbr"};
    for (size_t i = 0; i < HB_COUNT_OF(names); i++) {
        run_ok("truncate -s %d $T/%s", (256 << 20) + 1, names[i]);
        check_refused("bake -o $T/out", names[i], "256 MiB");
    }
    check_refused("run", "big.json", "256 MiB");
    run_ok("ln -s /dev/zero $T/endless");
    check_refused("bake", "endless", "256 MiB");
}

TEST(nesting)
{
    check_list_refused("a.json", "{\"kinds\":%s", "[", 1000000, "64");
    check_list_refused("scene.json", "{\"steps\":%s", "[", 1000000, "64");
    check_list_refused("a.tmj", "{\"layers\":%s", "[", 1000000, "64");
    check_list_refused("a.tmx", MAP("%s"), "<group>", 1000000, "64");
    run_ok("mkdir -p $T/deep/$(printf 'a/%%.0s' $(seq 65))");
    check_refused("bake", "deep", "64");
}

TEST(the_decoded_size)
{
    check_text_refused("a.tmx",
                       MAP("<layer width='30000' height='30000'><data encoding='base64' "
                           "compression='zlib'>eJwDAAAAAAE=</data></layer>"),
                       "2 GiB");

    // A screen of 4096x4096, which is 64 MiB, and frames of one pixel.
    static const char head[] = "GIF89a\0\x10\0\x10\x80\0\0\0\0\0\xff\xff\xff";
    static const char frame[] = "!\xf9\4\0\0\0\0\0"
                                ",\0\0\0\0\1\0\1\0\x80\0\0\0\xff\xff\xff\2\2\x44\1\0";
    art_buffer gif = {0};
    art_put(&gif, head, sizeof head - 1);
    for (int i = 0; i < 33; i++)
        art_put(&gif, frame, sizeof frame - 1);
    art_put(&gif, ";", 1);
    scratch_bytes("a.gif", gif.data, gif.size);
    art_buffer_free(&gif);
    check_refused("bake", "a.gif", "2 GiB");
}

TEST(a_scene_takes_no_memory_for_its_steps_or_its_lines)
{
    // As a tree the steps would take over 70 MB, and the lines take 30.
    run_ok("(echo '{\"version\":1,\"rules\":[{\"a\":\"r\",\"b\":\"r\"}],\"table\":" TABLE(
        "{\"role\":\"r\",\"box\":[0,0,9,9]}") ",\"steps\":['; yes "
                                              "'{\"set\":{\"a\":{\"kind\":\"a\"},"
                                              "\"b\":{\"kind\":\"a\"},\"c\":{\"kind\":\"a\"},\"d\":"
                                              "{\"kind\":\"a\"},\"e\":{\"kind\":\"a\"}}},' | "
                                              "head -40000; echo '{}]}') >$T/long.json");
    assert_string_equal(run_ok("ulimit -d 32000; hitbox run $T/long.json | wc -l"), "400010\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions),
        cmocka_unit_test(shapes),
        cmocka_unit_test(the_sides_of_pictures),
        cmocka_unit_test(small_files_that_promise_huge_pictures),
        cmocka_unit_test(atlases),
        cmocka_unit_test(roles),
        cmocka_unit_test(actors),
        cmocka_unit_test(the_size_of_a_file),
        cmocka_unit_test(nesting),
        cmocka_unit_test(the_decoded_size),
        cmocka_unit_test(a_scene_takes_no_memory_for_its_steps_or_its_lines),
    };
    // The commands inherit it.
    if (setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}) != 0)
        return 1;
    return RUN_TESTS(tests);
}
