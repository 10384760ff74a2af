#include "aseprite_writer.h"
#include "baking.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

TEST(every_depth)
{
    for (int depth = 16; depth <= 32; depth += 16) {
        ase_begin(4, 2, depth);
        ase_layer("art", SHOWN, IMAGE, 0, 255);
        ase_cel(0, 1, 0, 255, "#+ .#");
        ase_save("a.ase");
        check_baked("a.ase", "a: body@1,0:##/.#", NULL);
        check_baked("a.ase --alpha=100", "a: body@1,0:#./.#", NULL);
    }
    ase_begin(4, 1, 8);
    ase_palette(4, (uint8_t[]){255, 255, 0, 127});
    ase_layer("art", SHOWN, IMAGE, 0, 255);
    ase_cel(0, 0, 0, 255, "0123");
    ase_frame(0);
    ase_palette(3, (uint8_t[]){0, 255, 255});
    ase_link(0, 0, 0, 0);
    ase_save("a.ase");
    check_baked("a.ase", "a: body@0,0:#..# | body@2,0:## ; default=0,1@0", NULL);
    check_baked("a.ase --alpha=127", "a: body@0,0:# | body@2,0:# ; default=0,1@0", NULL);
}

TEST(a_background_has_no_transparent_index)
{
    ase_begin(3, 1, 8);
    ase_palette(2, (uint8_t[]){255, 255});
    ase_layer("sky", SHOWN | BACKGROUND, IMAGE, 0, 255);
    ase_layer("art", SHOWN, IMAGE, 0, 255);
    ase_cel(0, 0, 0, 255, "111");
    ase_cel(1, 0, 0, 255, "101");
    ase_save("a.ase");
    check_baked("a.ase", "a: body@0,0:###", "--layer 'sky='");
    check_baked("a.ase --layer=sky=", "a: body@1,0:#", NULL);
}

TEST(what_is_drawn_and_what_has_a_role)
{
    static const struct {
        const char *name;
        int flags, type, level;
    } layers[] = {
        {"art", SHOWN, IMAGE, 0},
        {"hidden", 0, IMAGE, 0},
        {"photo", SHOWN | REFERENCE, IMAGE, 0},
        {"folded", 0, GROUP, 0},
        {"deep", SHOWN, GROUP, 1},
        {"inside", SHOWN, IMAGE, 2},
        {"@hurt", 0, IMAGE, 1},
        {"@hit", 0, GROUP, 0},
        {"fist", SHOWN, IMAGE, 1},
        {"old", 0, IMAGE, 1},
        {"@hurt", SHOWN, IMAGE, 0},
        {"top", SHOWN, IMAGE, 0},
    };
    ase_begin(12, 1, 32);
    for (size_t i = 0; i < HB_COUNT_OF(layers); i++)
        ase_layer(layers[i].name, layers[i].flags, layers[i].type, layers[i].level,
                  layers[i].name[0] == '@' ? 40 : 255);
    for (int i = 0; i < (int)HB_COUNT_OF(layers); i++)
        if (layers[i].type == IMAGE)
            ase_cel(i, i, 0, 255, "#");
    ase_save("a.ase");
    const char *plain = "a: body@0,0:#..........# hurt@6,0:#...# hit@8,0:#";
    check_baked("a.ase", plain, NULL);
    check_baked("a.ase --alpha=200", plain, NULL);
    check_baked("a.ase --layer=Top=x", plain, "no layer matches --layer Top=x");
    check_baked("a.ase --layer=photo=x", plain, "is a reference layer");
    check_baked("a.ase --layer=hidden=push --layer=@hurt= --layer=@hit=",
                "a: body@0,0:#..........# push@1,0:#", NULL);
    check_baked("a.ase --layer=old=body", "a: hurt@6,0:#...# hit@8,0:# body@9,0:#", NULL);
}

TEST(opacity_rounds_as_the_editor_does)
{
    ase_begin(4, 1, 32);
    ase_layer("half", SHOWN, IMAGE, 0, 128);
    ase_layer("group", SHOWN, GROUP, 0, 100);
    ase_layer("one", SHOWN, IMAGE, 1, 255);
    ase_layer("two", SHOWN, IMAGE, 1, 255);
    ase_layer("none", SHOWN, IMAGE, 0, 0);
    ase_cel(0, 0, 0, 128, "##"); // 64.
    ase_cel(2, 1, 0, 255, "##"); // 100, however many overlap; over 64 it is 139.
    ase_cel(3, 1, 0, 255, "##");
    ase_cel(4, 3, 0, 255, "#");
    ase_save("a.ase");
    check_baked("a.ase --alpha=63", "a: body@0,0:###", NULL);
    check_baked("a.ase --alpha=64", "a: body@1,0:##", NULL);
    check_baked("a.ase --alpha=100", "a: body@1,0:#", NULL);
    check_baked("a.ase --alpha=138", "a: body@1,0:#", NULL);
    check_baked("a.ase --alpha=139", "a: -", NULL);
}

TEST(cels_are_clipped_and_linked_and_empty_frames_keep_their_number)
{
    ase_begin(2, 2, 32);
    ase_layer("art", SHOWN, IMAGE, 0, 255);
    ase_cel(0, -1, -1, 255, "#### #.## ##.# ####");
    ase_frame(20);
    ase_frame(30);
    ase_cel(0, 2, 0, 255, "#");
    ase_frame(40);
    ase_link(0, -1, -1, 0);
    ase_save("a.ase");
    check_baked("a.ase", "a: body@0,0:.#/#. | - | - | body@0,0:.#/#. ; default=0,1,2,3@0", NULL);
    CHECK(baked_frame(0)->ms == 70 && baked_frame(1)->ms == 20 && baked_frame(1)->width == 2,
          "wrong duration or size");
    ase_frame(0);
    ase_link(0, 0, 0, 1);
    ase_save("a.ase");
    check_refused("a.ase", "cel chunk: it links to frame 1");
}

TEST(the_key_spares_role_layers)
{
    ase_begin(3, 1, 32);
    ase_layer("art", SHOWN, IMAGE, 0, 255);
    ase_layer("@hurt", SHOWN, IMAGE, 0, 255);
    ase_cel(0, 0, 0, 255, "m#m");
    ase_cel(1, 0, 0, 255, "mm");
    ase_frame(0);
    ase_cel(0, 1, 0, 255, "m#");
    ase_save("a.ase");
    check_baked("a.ase --key=corner", "a: body@1,0:# hurt@0,0:## | body@1,0:## ; default=0,1@0",
                NULL);
}

static void write_tilemap(void)
{
    const uint32_t x = 0x80000000, y = 0x40000000, diagonal = 0x20000000;
    ase_begin(18, 3, 32);
    ase_tileset(2, "### ### ### ##. ... ...");
    ase_layer("map", SHOWN, TILEMAP, 0, 255);
    ase_tilemap(0, 6, 1, (uint32_t[]){1, 1 | x, 0, 1 | y, 1 | diagonal, 1 | diagonal | x});
}

TEST(tiles_flip)
{
    write_tilemap();
    ase_save("a.ase");
    check_baked("a.ase", "a: body@0,0:##..##......#....#/............#....#/.........##.......",
                NULL);
}

TEST(tags_become_clips)
{
    static const struct {
        int from, to, direction, repeats;
        const char *clip;
    } cases[] = {
        {1, 3, 0, 0, "1,2,3@0"},   {1, 3, 1, 0, "3,2,1@0"}, {1, 3, 2, 0, "1,2,3,2@0"},
        {1, 3, 3, 0, "3,2,1,2@0"}, {1, 2, 0, 2, "1,2,1,2"}, {1, 3, 2, 1, "1,2,3"},
        {1, 3, 2, 2, "1,2,3,2,1"}, {1, 2, 3, 3, "2,1,2,1"}, {2, 2, 2, 0, "2@0"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        ase_begin(1, 1, 32);
        ase_tag("go", cases[i].from, cases[i].to, cases[i].direction, cases[i].repeats);
        for (int frame = 1; frame < 4; frame++)
            ase_frame(0);
        ase_save("a.ase");
        char expected[64];
        snprintf(expected, sizeof expected, "a: - | - | - | - ; go=%s", cases[i].clip);
        check_baked("a.ase", expected, NULL);
    }
    ase_begin(1, 1, 32);
    ase_tag("go", 0, 0, 0, 1);
    ase_tag("go", 0, 5, 0, 1);
    ase_tag("", 0, 0, 0, 1);
    ase_tag("late", 3, 5, 0, 1);
    ase_save("a.ase");
    check_baked("a.ase", "a: - ; go=0 go 2=0 tag=0", "its clip is \"go 2\"");
    CHECK_CONTAINS(bake("a.ase")->warnings, "\"late\" runs past the last frame, and is left out");
}

TEST(slices_follow_their_keys)
{
    ase_begin(8, 8, 32);
    ase_slice("hit", 2, (const int[][7]){{2, 1, 1, 2, 2}, {5, -3, 0, 20, 4}});
    for (int frame = 1; frame < 8; frame++)
        ase_frame(0);
    ase_save("a.ase");
    check_baked("a.ase",
                "a: - | - | hit:1,1,3,3 | hit:1,1,3,3 | hit:1,1,3,3 | hit:-3,0,17,4 | "
                "hit:-3,0,17,4 | hit:-3,0,17,4 ; default=0,1,2,3,4,5,6,7@0",
                NULL);
}

static void write_fighter(const char *slice)
{
    ase_begin(8, 8, 32);
    ase_layer("art", SHOWN, IMAGE, 0, 255);
    ase_slice(slice, 2, (const int[][7]){{0, 2, 2, 4, 4, 1, 3}, {1, 0, 0, 0, 0}});
    ase_tag("idle", 0, 1, 0, 0);
    ase_cel(0, 3, 4, 255, "#");
    ase_frame(0);
    ase_link(0, 3, 4, 0);
    ase_save("a.ase");
}

TEST(slices_beside_pixels_and_pivots)
{
    write_fighter("hurt");
    check_baked("a.ase", "a: body@3,4:# hurt:2,2,6,6 | body@3,4:# ; idle=0,1@0", NULL);
    check_baked("a.ase --pivot=hurt", "a: body@0,-1:# hurt:-1,-3,3,1 | body@0,-1:# ; idle=0,1@0",
                NULL);
    check_baked("a.ase --pivot=hurt --origin=1,1",
                "a: body@2,3:# hurt:1,1,5,5 | body@2,3:# ; idle=0,1@0", NULL);
    CHECK_CONTAINS(bake("a.ase --pivot=feet")->warnings, "no slice is named \"feet\"");
    write_fighter("Origin");
    check_baked("a.ase", "a: body@0,-1:# | body@0,-1:# ; idle=0,1@0", NULL);
    write_fighter("body");
    check_baked("a.ase", "a: body:2,2,6,6 | - ; idle=0,1@0", NULL);
}

TEST(damage_and_limits)
{
    write_fighter("hurt");
    check_damaged_copies("a.ase", 0);
    check_without_memory("a.ase");
    write_tilemap();
    ase_save("a.ase");
    check_damaged_copies("a.ase", 0);
    check_without_memory("a.ase");

    ase_begin(1, 1, 32);
    ase_chunk(0x7777);
    ase_save("a.ase");
    check_baked("a.ase", "a: -", "byte 144: passed over a chunk of unknown type 0x7777");
    ase_chunk(0x2004);
    ase_save("a.ase");
    check_refused("a.ase", "a.ase: byte 150: layer chunk: it ends too soon");

    ase_begin(16385, 1, 32);
    ase_save("a.ase");
    check_refused("a.ase", "byte 8: the canvas is 16385x1");
    ase_begin(1, 1, 32);
    for (int level = 0; level < 65; level++)
        ase_layer("group", SHOWN, GROUP, level, 255);
    ase_save("a.ase");
    check_refused("a.ase", "nested more than 64 deep");

    ase_begin(1, 1, 32);
    for (int frame = 1; frame < 3000; frame++)
        ase_frame(0);
    ase_tag("long", 0, 2999, 0, 65535);
    ase_save("a.ase");
    check_refused("a.ase", "tag 0: the clips play more than the limit");
    ase_begin(1, 1, 32);
    for (int slice = 0; slice < 1500; slice++)
        ase_slice("hit", 1, (const int[][7]){{0, 0, 0, 1, 1}});
    for (int frame = 1; frame < 3000; frame++)
        ase_frame(0);
    ase_save("a.ase");
    check_refused("a.ase", "the slices make more than the limit");
}

static bool same_body(const hb_frame *a, const hb_frame *b)
{
    if (!a->part_count || !b->part_count)
        return a->part_count == b->part_count;
    const hb_shape *one = &a->parts[0].shape, *other = &b->parts[0].shape;
    const int64_t area = hb_mask_area(one->mask);
    return one->points[0].x == other->points[0].x && one->points[0].y == other->points[0].y &&
           area == hb_mask_area(other->mask) &&
           area == hb_mask_overlap_area(one->mask, other->mask, 0, 0);
}

static int compare_with_renders(const char *path, int alpha)
{
    static const char *const endings[] = {"", "_01", "_02", "_03", "_04"};
    hb_table *table;
    hb_error error;
    CHECK(!art_bake(&path, 1, &(art_options){.alpha = alpha}, &table, &error), "%s", error.message);
    int compared = 0;
    for (int i = 0; i < (int)HB_COUNT_OF(endings); i++) {
        char render[1024];
        snprintf(render, sizeof render, "%.*s%s.png", (int)(strrchr(path, '.') - path), path,
                 endings[i]);
        if (access(render, F_OK) != 0)
            continue;
        hb_table *expected;
        CHECK_OK(
            art_bake((const char *[]){render}, 1, &(art_options){.alpha = alpha}, &expected, NULL));
        CHECK(same_body(&hb_table_kind(table, 0)->frames[i ? i - 1 : 0],
                        hb_table_kind(expected, 0)->frames),
              "%s differs at --alpha %d", render, alpha);
        hb_table_destroy(expected);
        compared++;
    }
    hb_table_destroy(table);
    return compared;
}

TEST(samples_equal_the_editors_renders)
{
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/*.aseprite", test_sample_path("aseprite"));
    glob_t found;
    CHECK(glob(pattern, 0, NULL, &found) == 0, "no samples");
    int compared = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        for (int alpha = 0; alpha < 255; alpha += 23)
            compared += compare_with_renders(found.gl_pathv[i], alpha);
    globfree(&found);
    CHECK(compared > 0, "no renders");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_depth),
        cmocka_unit_test(a_background_has_no_transparent_index),
        cmocka_unit_test(what_is_drawn_and_what_has_a_role),
        cmocka_unit_test(opacity_rounds_as_the_editor_does),
        cmocka_unit_test(cels_are_clipped_and_linked_and_empty_frames_keep_their_number),
        cmocka_unit_test(the_key_spares_role_layers),
        cmocka_unit_test(tiles_flip),
        cmocka_unit_test(tags_become_clips),
        cmocka_unit_test(slices_follow_their_keys),
        cmocka_unit_test(slices_beside_pixels_and_pivots),
        cmocka_unit_test(damage_and_limits),
        cmocka_unit_test(samples_equal_the_editors_renders),
    };
    return RUN_TESTS(tests);
}
