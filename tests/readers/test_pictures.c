// Numbered PNGs, sheets, and the short cut for RGBA files.
#include "aseprite_writer.h"
#include "baking.h"
#include "import/picture/picture.h"
#include "support/random.h"

#include <png.h>
#include <stdio.h>

#define A "body@0,0:#"
#define B "body@1,0:#"

TEST(numbers_order_the_frames)
{
    scratch_reset();
    write_png("art/hero/walk_9.png", "#.");
    write_png("art/hero/walk_10.PNG", "..");
    write_png("art/hero/walk_011.png", ".#");
    write_png("art/hero/walk_9.hit.png", ".#");
    check_baked("art --ms=40", "hero/walk: " A " hit@1,0:# | - | " B " ; walk=0,1,2@0", NULL);
    CHECK(baked_frame(1)->ms == 40 && baked_frame(1)->width == 2, "wrong duration or size");
    check_baked("art/hero --separate", "walk_011: " B "\nwalk_10: -\nwalk_9: " A " hit@1,0:#",
                NULL);
    check_baked("art/hero/walk_011.png art/hero/walk_10.PNG", "walk_011: " B "\nwalk_10: -", NULL);
    check_without_memory("art");
    scratch_text("art/hero/walk_12.png", "\x89PNG\r\n");
    check_refused("art", "walk_12.png: byte 6: the PNG is truncated");
    // Reading the first as another format would lose the rest.
    scratch_text("art/hero/walk_1.png", "[Begin Action 0]\n0,0,0,0,1\n");
    check_refused("art", "walk_1.png: the content is not a PNG");
}

TEST(which_names_go_together)
{
    static const char *const cases[][4] = {
        {"art/a1.png", "art/a2.png", "a: " A " | " B " ; a=0,1@0"},
        {"art/a (1).png", "art/a (2).png", "a: " A " | " B " ; a=0,1@0"},
        {"art/a-1.png", "art/a-3.png", "a: " A " | " B " ; a=0,1@0", "not consecutive"},
        {"art/0.png", "art/1.png", "art: " A " | " B " ; art=0,1@0"},
        {"art/run/0.png", "art/run/1.png", "run: " A " | " B " ; run=0,1@0"},
        {"art/a1.png", "art/b2.png", "a1: " A "\nb2: " B},
        {"art/a.png", "art/a2.png", "a: " A "\na2: " B},
        {"art/a_8x16.png", "art/a_8x8.png", "a_8x16: " A "\na_8x8: " B},
        {"art/x/a1.png", "art/y/a2.png", "x/a1: " A "\ny/a2: " B},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        scratch_reset();
        write_png(cases[i][0], "#.");
        write_png(cases[i][1], ".#");
        check_baked("art", cases[i][2], cases[i][3]);
    }
}

static hb_status count_pictures(void *context, const art_baked *kind, hb_error *error)
{
    (void)error;
    for (int i = 0; i < kind->art->frame_count; i++)
        *(int *)context += kind->art->frames[i].image.rgba != NULL;
    return HB_OK;
}

TEST(a_sequence_keeps_its_pixels_only_for_those_who_look)
{
    scratch_reset();
    write_png("art/a1.png", "#.");
    write_png("art/a2.png", ".#");
    write_png("art/a2.body.png", "#.");
    for (int blind = 0; blind < 2; blind++) {
        int count = 0;
        art_baker baker = {.visit = count_pictures, .context = &count, .visit_is_blind = blind};
        const art_options centred = {
            .origin_mode = ART_ORIGIN_ANCHOR, .origin_x = 1, .origin_y = 1};
        CHECK_OK(art_bake_paths(&baker, (const char *[]){scratch_path("art")}, 1, &centred, NULL));
        assert_int_equal(count, blind ? 0 : 2);
        hb_table *table;
        CHECK_OK(art_baker_finish(&baker, &table, NULL));
        assert_string_equal(describe(table), "a: body@-1,0:# | body@-1,0:# ; a=0,1@0");
        hb_table_destroy(table);
        art_baker_free(&baker);
    }
}

TEST(an_audit_is_the_same_without_the_pixels)
{
    scratch_reset();
    write_png("art/a1.png", "##.#");
    write_png("art/a2.png", ".##.");
    write_png("art/a2.body.png", "##..");
    write_png("art/a3.png", "....");
    write_png("art/a3.body.png", "#...");
    assert_string_equal(run_ok("hitbox audit $T/art --origin 1,2 --json"),
                        run_ok("hitbox audit $T/art --origin 1,2 --json --html $T/page.html"));
}

TEST(a_git_lfs_pointer_is_explained)
{
    scratch_text("a.png", "version https://git-lfs.github.com/spec/v1\n");
    check_refused("a.png", "git lfs pull");
}

TEST(exports_give_way_to_their_aseprite_file)
{
    scratch_reset();
    write_png("art/a.png", ".#");
    write_png("art/b_1.png", ".#");
    write_png("art/b_2.png", ".#");
    write_png("art/c.png", ".#");
    write_png("art/d.png", ".#");
    scratch_text("art/c.json",
                 "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 1}}],"
                 "\"meta\": {\"frameTags\": []}}");
    ase_begin(1, 1, 32);
    ase_save("art/a.ase");
    ase_save("art/b.aseprite");
    ase_save("art/c.aseprite");
    check_baked("art", "a: -\nb: -\nc: -\nd: " B, "a.png: passed over: taken to be exported");
    check_refused("art/a.ase art/a.png", "both give a kind");
    check_without_memory("art");
}

TEST(sheets)
{
    const char *cells = "a: " A " | " B " | - | body@0,0:##";
    write_png("a.png", "....... .#...#. ....... ....##. .......");
    check_baked("a.png --grid=2x1 --margin=1 --spacing=1", cells, NULL);
    write_png("a.png", "...... .#...# ...... ....##");
    check_baked("a.png --grid=2x1 --margin=1 --spacing=1", cells, NULL);
    write_png("a.png", "...... ...... ..#... ...... ......");
    check_baked("a.png --grid=1x1 --margin=2 --ms=50", "a: " A " | - ; default=0,1@0", NULL);
}

enum { WIDTH = 29, HEIGHT = 23 };

static void write_filtered(const char *path, int filters, uint8_t (*rows)[WIDTH * 4])
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_filter(png, 0, filters);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    png_write_info(png, info);
    for (int y = 0; y < HEIGHT; y++)
        png_write_row(png, rows[y]);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

TEST(the_short_cut_undoes_every_filter)
{
    static const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                                  PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    rng random = {1};
    for (size_t i = 0; i < 2 * HB_COUNT_OF(filters); i++) {
        // A narrow range makes the ties that Paeth's rule must break.
        uint8_t rows[HEIGHT][WIDTH * 4], decoded[sizeof rows] = {0};
        for (size_t at = 0; at < sizeof rows; at++)
            rows[at / sizeof *rows][at % sizeof *rows] =
                (uint8_t)rng_int(&random, 0, i % 2 ? 255 : 5);
        write_filtered(scratch_path("a.png"), filters[i / 2], rows);
        size_t size;
        const char *png = read_whole_file(scratch_path("a.png"), &size);
        const art_image image = {decoded, WIDTH, HEIGHT, sizeof *rows};
        enum { FIRST_PIXEL_BYTE = 41 };
        CHECK(art_inflate_rgba_png((const uint8_t *)png + FIRST_PIXEL_BYTE, size - FIRST_PIXEL_BYTE,
                                   &image),
              "filter %zu", i / 2);
        assert_memory_equal(decoded, rows, sizeof rows);
    }
    write_png("a.png", "#.m .#.");
    check_damaged_copies("a.png", 22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_order_the_frames),
        cmocka_unit_test(which_names_go_together),
        cmocka_unit_test(a_sequence_keeps_its_pixels_only_for_those_who_look),
        cmocka_unit_test(an_audit_is_the_same_without_the_pixels),
        cmocka_unit_test(a_git_lfs_pointer_is_explained),
        cmocka_unit_test(exports_give_way_to_their_aseprite_file),
        cmocka_unit_test(sheets),
        cmocka_unit_test(the_short_cut_undoes_every_filter),
    };
    return RUN_TESTS(tests);
}
