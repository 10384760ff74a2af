// IFF pictures: small ones built here, and netpbm's.
#include "retro.h"

#include "support/buffer.h"

enum { WIDTH = 5, HEIGHT = 4 };

typedef struct picture {
    const char *type;
    uint8_t planes, masking, compression;
    const char *body;
    size_t body_size;
} picture;

#define BODY(bytes) bytes, sizeof(bytes) - 1

// A ring of colour 1 around a hole, with colour 2 in a corner:  .111. .1.1. .111. 2....
#define PLANES                                                                                     \
    "\x70\0\0\0"                                                                                   \
    "\x50\0\0\0"                                                                                   \
    "\x70\0\0\0"                                                                                   \
    "\0\0\x80\0"
static const char ring[] = ".###..#.#..###.#....";

static void put_chunk(art_buffer *file, const char *id, const void *data, size_t size)
{
    art_put(file, id, 4);
    art_put(file, (const uint8_t[]){0, 0, 0, (uint8_t)size}, 4);
    art_put(file, data, size);
}

static art_buffer make_file(picture in)
{
    art_buffer file = {0};
    put_chunk(&file, "FORM", in.type, 4);
    const uint8_t header[20] = {0, WIDTH, 0, HEIGHT, [8] = in.planes, in.masking, in.compression};
    put_chunk(&file, "BMHD", header, sizeof header);
    put_chunk(&file, "CMAP", "\0\0\0\xff\0\0\0\xff\0", 9);
    art_put(&file, "", 1); // An odd chunk is padded.
    put_chunk(&file, "GRAB", "\0\2\xff\xff", 4);
    put_chunk(&file, "BODY", in.body, in.body_size);
    return file;
}

static void save_picture(picture in)
{
    art_buffer file = make_file(in);
    scratch_bytes("ring.iff", file.data, file.size);
    art_buffer_free(&file);
}

TEST(each_kind_of_mask_is_read)
{
    static const struct {
        picture in;
        const char *options, *pixels;
    } cases[] = {
        {{"ILBM", 2, 0, 0, BODY(PLANES)}, "", "####################"},
        {{"ILBM", 2, 0, 0, BODY(PLANES)}, "--clear-colour 0", ring},
        {{"ILBM", 2, 0, 0, BODY(PLANES)}, "--key 00ff00", "###############.####"},
        {{"ILBM", 2, 2, 0, BODY(PLANES)}, "", ring},
        {{"ILBM", 2, 2, 0, BODY(PLANES)}, "--clear-colour 1", "#...##.#.##...######"},
        {{"ILBM", 2, 3, 0, BODY(PLANES)}, "", ".###..###..###.#...."},
        {{"ILBM", 1, 1, 0, BODY("\0\0\x70\0\xff\0\x50\0\0\0\x70\0\0\0\x87\xff")}, "", ring},
        // A code that does nothing, and runs that cross lines.
        {{"ILBM", 2, 2, 1, BODY("\x80\0\x70\xfe\0\4\x50\0\0\0\x70\xfc\0\1\x80\0")}, "", ring},
        {{"PBM ", 8, 2, 0, BODY("\0\1\1\1\0\7\0\1\0\1\0\7\0\1\1\1\0\7\2\0\0\0\0\7")}, "", ring},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        save_picture(cases[i].in);
        hb_table *table = bake_with("ring.iff", cases[i].options);
        const hb_frame *frame = &hb_table_kind(table, 0)->frames[0];
        assert_true(frame->origin.x == 2 && frame->origin.y == -1);
        for (int j = 0; j < WIDTH * HEIGHT; j++)
            CHECK(covers(frame, j % WIDTH, j / WIDTH) == (cases[i].pixels[j] == '#'),
                  "case %zu: pixel %d", i, j);
        hb_table_destroy(table);

        art_buffer file = make_file(cases[i].in);
        if (!*cases[i].options) {
            check_cuts_are_refused("cut.iff", file.data, 4, file.size);
            check_damage_is_survived("damaged.iff", file.data, file.size);
        }
        art_buffer_free(&file);
    }
}

TEST(a_picture_with_no_mask_gets_advice)
{
    save_picture((picture){"ILBM", 2, 0, 0, BODY(PLANES)});
    check_failure(run_shell("hitbox bake $T/ring.iff"), 0, "--clear-colour 0");
}

TEST(a_sheet_is_cut_by_the_grid)
{
    save_picture((picture){"ILBM", 2, 2, 0, BODY(PLANES)});
    hb_table *table = bake_with("ring.iff", "--grid 5x2 --ms 40");
    const hb_kind *kind = hb_table_kind(table, 0);
    assert_int_equal(kind->frame_count, 2);
    assert_true(kind->clip_count == 1 && kind->frames[1].ms == 40);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_int_equal(covers(&kind->frames[i / 10], i % WIDTH, i / WIDTH % 2), ring[i] == '#');
    hb_table_destroy(table);
}

TEST(what_is_not_understood_is_named)
{
    static const struct {
        picture in;
        const char *message;
    } cases[] = {
        {{"DEEP", 2, 0, 0, BODY(PLANES)}, "of type DEEP"},
        {{"ILBM", 13, 0, 0, BODY(PLANES)}, "it has 13 planes"},
        {{"ILBM", 2, 4, 0, BODY(PLANES)}, "masking 4 is unknown"},
        {{"ILBM", 2, 0, 2, BODY(PLANES)}, "compression 2 is unknown"},
        {{"ILBM", 3, 0, 0, BODY(PLANES)}, "16 bytes cannot hold 5x4 pixels"},
        {{"ILBM", 2, 0, 1, BODY("\xf8\0")}, "row 2: the BODY chunk is truncated"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        save_picture(cases[i].in);
        check_failure(run_shell("hitbox bake $T/ring.iff"), 1, cases[i].message);
    }
}

static void write_netpbm_noise(rng *random, int width, int height)
{
    art_buffer colours = {0}, mask = {0};
    art_print(&colours, "P3 %d %d 255\n", width, height);
    art_print(&mask, "P1 %d %d\n", width, height);
    for (int i = 0, colour = 0; i < width * height; i++) {
        colour = i && rng_one_in(random, 9) ? rng_int(random, 0, 11) : colour;
        art_print(&colours, "%d %d %d\n", colour % 2 * 255, colour / 2 % 2 * 255, colour / 4 * 85);
        art_print(&mask, "%d\n", colour % 3 == 0);
    }
    scratch_text("noise.ppm", colours.data);
    scratch_text("mask.pbm", mask.data);
    art_buffer_free(&colours);
    art_buffer_free(&mask);
}

TEST(masks_agree_with_netpbm)
{
    need_tools("ppmtoilbm ilbmtoppm pnmtoplainpnm");
    static const char *const ways[] = {
        "-maskfile mask.pbm -mmethod maskplane",
        "-maskfile mask.pbm -mmethod maskplane -nocompress",
        "-maskfile mask.pbm -mmethod maskplane -ham6",
        "-maskfile mask.pbm -mmethod maskplane -24force",
        "-maskfile mask.pbm -mmethod transparentcolor",
    };
    static const int widths[] = {15, 16, 17, 33, 300};
    rng random = {9};
    for (size_t i = 0; i < HB_COUNT_OF(ways) * HB_COUNT_OF(widths); i++) {
        const int width = widths[i % HB_COUNT_OF(widths)], height = 12;
        const char *way = ways[i / HB_COUNT_OF(widths)];
        write_netpbm_noise(&random, width, height);
        const char *expected =
            run_ok("cd $T && rm -f theirs.pbm && ppmtoilbm %s noise.ppm >noise.iff && "
                   "ilbmtoppm -maskfile theirs.pbm noise.iff >theirs.ppm && "
                   "pnmtoplainpnm theirs.pbm | tail -n +3 | tr -cd 01",
                   way);
        assert_int_equal(strlen(expected), width * height);
        hb_table *table = bake_scratch("noise.iff");
        for (int j = 0; j < width * height; j++)
            CHECK(covers(hb_table_kind(table, 0)->frames, j % width, j / width) ==
                      (expected[j] == '1'),
                  "%s, %d wide: pixel %d", way, width, j);
        hb_table_destroy(table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_mask_is_read),
        cmocka_unit_test(a_picture_with_no_mask_gets_advice),
        cmocka_unit_test(a_sheet_is_cut_by_the_grid),
        cmocka_unit_test(what_is_not_understood_is_named),
        cmocka_unit_test(masks_agree_with_netpbm),
    };
    return RUN_TESTS(tests);
}
