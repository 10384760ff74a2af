// A whole character: its definition, and every way that a sprite file packs pixels.
#include "baking.h"

#include <png.h>

enum { RAW = 0, RLE8 = 2, RLE5 = 3, LZ5 = 4, PNG8 = 10, PNG32 = 12 };

// Each of these is 4x3 with its axis at 1,3, and unpacks to SHAPE.
#define SHAPE "##../#.../####"
#define BODY "body@-1,-3:" SHAPE
#define BYTES(text) (text), sizeof(text) - 1

typedef struct packed_sprite {
    int packing, depth;
    const char *bytes; // NULL for a link to the first sprite.
    size_t size;
} packed_sprite;

static void put(art_buffer *out, size_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        art_put(out, &(uint8_t){(uint8_t)(i < 4 ? value >> 8 * i : 0)}, 1);
}

static void save(const char *name, art_buffer *file)
{
    scratch_bytes(name, file->data, file->size);
    art_buffer_free(file);
}

// The sprites are 0,0 and on. Colour 0 is opaque in the palette, and colour 3 is clear.
static void write_version_2(const char *name, const packed_sprite *sprites, size_t count)
{
    enum { HEADER = 68, PALETTES = 32, COLOURS = 16 };
    art_buffer file = {0}, data = {0};
    const size_t tables_end = HEADER + 28 * count + PALETTES;
    art_put(&file, BYTES("ElecbyteSpr\0\0\1\0\2"));
    put(&file, 0, 20);
    const size_t fields[] = {HEADER,     count, tables_end - PALETTES, 2,
                             tables_end, 0,     tables_end + COLOURS,  0};
    for (size_t i = 0; i < HB_COUNT_OF(fields); i++)
        put(&file, fields[i], 4);
    art_put(&data, BYTES("\0\0\0\xff\xff\0\xff\xff\1\2\3\xff\1\2\3\0"));
    for (size_t i = 0; i < count; i++) {
        const packed_sprite *sprite = &sprites[i];
        const size_t prefix = sprite->bytes && sprite->packing != RAW ? 4 : 0;
        put(&file, i << 16, 4);
        art_put(&file, BYTES("\4\0\3\0\1\0\3\0\0\0"));
        put(&file, (size_t)(sprite->packing | sprite->depth << 8), 2);
        put(&file, data.size - (i % 2 ? COLOURS : 0), 4); // Odd ones are in the second block.
        put(&file, prefix + sprite->size, 4);
        put(&file, i % 2 * 0x10001, 4);
        put(&data, 12, prefix);
        art_put(&data, sprite->bytes ? sprite->bytes : "", sprite->size);
    }
    art_put(&file, BYTES("\1\0\1\0\4\0\0\0\0\0\0\0\x10\0\0\0"));
    art_put(&file, BYTES("\1\0\2\0\4\0\0\0\0\0\0\0\0\0\0\0")); // A link to the first.
    art_put(&file, data.data, data.size);
    art_buffer_free(&data);
    save(name, &file);
}

// One with a palette, one that shares it, and a link with another axis.
static void write_version_1(const char *name)
{
    static const char runs[] = "\xc2\1\xc3\0\xc1\xc8\2\xc3\0\xc2\1\xc6\2"; // Rows are 6 long.
    art_buffer file = {0};
    art_put(&file, BYTES("ElecbyteSpr\0\0\1\0\1\1\0\0\0\3\0\0\0\x40\0\0\0"));
    put(&file, 0, 36);
    for (size_t i = 0; i < 3; i++) {
        const size_t size = i == 2 ? 0 : 128 + sizeof runs - 1 + (i ? 0 : 768);
        put(&file, file.size + 32 + size, 4);
        put(&file, size, 4);
        put(&file, i == 2 ? 0 : 0x30001, 4);
        put(&file, i << 16, 6);
        put(&file, i, 14);
        if (!size)
            continue;
        art_put(&file, BYTES("\n\5\1\x08\1\0\1\0\4\0\3\0"));
        put(&file, 0, 53);
        put(&file, 0x601, 63);
        art_put(&file, BYTES(runs));
        if (i == 0) {
            art_put(&file, BYTES("\0\0\0\xff\0\xff"));
            put(&file, 0, 762);
        }
    }
    save(name, &file);
}

static packed_sprite pack_png(int packing, char (*room)[256])
{
    static const uint8_t indices[] = {1, 1, 0, 0, 2, 0, 3, 0, 2, 2, 2, 2}, black[4][3];
    uint8_t rgba[12][4] = {{0}};
    for (int i = 0; i < 12; i++)
        rgba[i][3] = indices[i] % 3 ? 255 : 0;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 4,
                       .height = 3,
                       .colormap_entries = 4,
                       .format = packing == PNG8 ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGBA};
    png_alloc_size_t size = sizeof *room;
    assert_true(png_image_write_to_memory(&image, *room, &size, 0,
                                          packing == PNG8 ? indices : *rgba, 0, black));
    return (packed_sprite){packing, packing == PNG8 ? 8 : 32, *room, size};
}

static const packed_sprite plain = {RAW, 8, BYTES("\1\1\0\0\2\0\3\0\2\2\2\2")};

static void write_character(const char *elements)
{
    art_buffer text = {0};
    art_print(&text, "[Begin Action 0]\n%s", elements);
    save("moves.air", &text);
    scratch_text("hero.def", "\xef\xbb\xbf[Info]\r\nanim = no.air\r\n[files] ; Ours\r\n"
                             "Sprite = \"Hero.SFF\" ; pictures\r\nanim=.\\MOVES.air\r\n");
}

TEST(every_packing_gives_the_same_body)
{
    char indexed[256], true_colour[256];
    const packed_sprite sprites[] = {
        plain,
        {RLE8, 8, BYTES("\x42\1\x42\0\x81\x43\0\x44\2")},
        {RLE5, 5, BYTES("\1\x82\1\x20\2\2\1\x62")},
        // Two runs, a short copy, two runs, and a long copy.
        {LZ5, 5, BYTES("\x24\x42\x40\x02\x02\x20\x22\x00\x00\x00")},
        {RAW, 8, NULL, 0},
        pack_png(PNG8, &indexed),
        pack_png(PNG32, &true_colour),
    };
    for (size_t i = 0; i < HB_COUNT_OF(sprites); i++) {
        write_version_2("hero.sff", (packed_sprite[]){plain, sprites[i]}, 2);
        write_character("0,1,0,0,1\n");
        check_baked("hero.def", "hero: " BODY " ; 0=0@0", NULL);
        check_without_memory("hero.def");
    }
    write_version_1("hero.sff");
    write_character("0,0,0,0,1\n0,1,0,0,1\n0,2,0,0,1\n");
    check_baked("hero.def", "hero: " BODY " | " BODY " | body@0,0:" SHAPE " ; 0=0,1,2@0", NULL);
    write_character("0,1,0,0,1\n");
    check_baked("hero.def --key=ff00ff", "hero: body@-1,-2:#.../#### ; 0=0@0", NULL);
}

// Every fourth short copy takes its distance from the spare bits of all four.
TEST(lz5_recycles_its_spare_bits)
{
    write_version_2("hero.sff",
                    &(packed_sprite){LZ5, 5, BYTES("\x3c\x21\x60\x01\x03\x01\x00\x41\x03\x41")}, 1);
    write_character("0,0,0,0,1\n");
    check_baked("hero.def", "hero: body@-1,-3:#../#../#.# ; 0=0@0", NULL);
}

TEST(offsets_flips_and_scales_move_the_picture_alone)
{
    static const char *const cases[][2] = {
        {"0,0, 5,-2, 1", "body@4,-5:" SHAPE},
        {"0,0, 5,0, 1, H", "body@2,-3:..##/...#/####"},
        {"0,0, 0,1, 1, v", "body@-1,1:####/#.../##.."},
        {"0,0, 0,0, 1, VH, A", "body@-3,0:####/...#/..##"},
        {"0,0, 0,0, 1,,, 2,1", "body@-2,-3:####..../##....../########"},
        {"0,0, 0,0, 1,,, 1,1, 90", "body@-3,-3:..#/..#/#.#/###"},
        {"-1,0, 0,0, 1", ""},
    };
    write_version_2("hero.sff", &plain, 1);
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        art_buffer text = {0}, expected = {0};
        art_print(&text, "Clsn2: 1\nClsn2[0] = 1,2,3,4\n%s\n", cases[i][0]);
        art_print(&expected, "hero: %s%shurt:1,2,3,4 ; 0=0@0", cases[i][1],
                  *cases[i][1] ? " " : "");
        write_character(text.data);
        check_baked("hero.def", expected.data, NULL);
        // Keeping the pixels, for `show`, must make no difference.
        assert_string_equal(run_ok("hitbox audit $T/hero.def --json"),
                            run_ok("hitbox audit $T/hero.def --json --html $T/page.html"));
        art_buffer_free(&text);
        art_buffer_free(&expected);
    }
}

static hb_status check_picture(void *found, const art_baked *kind, hb_error *error)
{
    (void)error;
    const art_frame *frame = kind->art->frames;
    *(bool *)found = frame->image.width == 4 && frame->trim_x == 1 && frame->trim_y == -3;
    return HB_OK;
}

static bool shows_picture(void)
{
    bool found = false;
    art_baker baker = {.visit = check_picture, .context = &found};
    CHECK_OK(art_bake_paths(&baker, (const char *[]){scratch_path("moves.air")}, 1,
                            &(art_options){0}, NULL));
    hb_table *table;
    CHECK_OK(art_baker_finish(&baker, &table, NULL));
    assert_string_equal(describe(table), "moves: - ; 0=0@0");
    assert_int_equal(hb_table_kind(table, 0)->frames->width, 0);
    hb_table_destroy(table);
    art_baker_free(&baker);
    return found;
}

TEST(an_air_alone_shows_its_pictures_and_bakes_none)
{
    scratch_reset();
    write_character("0,0, 2,0, 1\n");
    assert_false(shows_picture());
    write_version_2("hero.sff", &plain, 1);
    assert_true(shows_picture());
    check_failure(run_shell("hitbox show $T/moves.air -o $T/hero.sff"), 1, "would replace");
    scratch_text("hero.def", "");
    assert_false(shows_picture());
    write_version_2("Moves.sff", &plain, 1);
    assert_true(shows_picture());
}

TEST(faults_name_their_place)
{
    static const struct {
        packed_sprite sprite;
        const char *message;
    } cases[] = {
        {{RLE8, 8, BYTES("\x42\1")},
         "hero.sff: for line 2 of the animations: byte 144: sprite 0,0: its pixels are cut short"},
        {{RAW, 32, BYTES("\1\1\0\0\2\0\3\0\2\2\2\2")}, "cut short"},
        {{LZ5, 5, BYTES("\1\1\5")}, "from before its start"},
        {{7, 8, BYTES("\1")}, "its packing, 7, is unknown"},
        {{PNG32, 32, BYTES("\x89PNG")}, "the PNG is truncated"},
    };
    scratch_reset();
    write_character("0,0,0,0,1\n");
    check_refused("hero.def", "Hero.SFF: cannot open");
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_version_2("hero.sff", &cases[i].sprite, 1);
        check_refused("hero.def", cases[i].message);
    }
    check_refused("hero.sff", "give the character's .def");
    write_version_2("hero.sff", &plain, 1);
    size_t size;
    const char *whole = read_whole_file(scratch_path("hero.sff"), &size);
    for (size_t kept = 12; kept < size; kept++) {
        scratch_bytes("hero.sff", whole, kept);
        check_refused("hero.def", "byte ");
    }
    write_version_2("hero.sff", &plain, 1);
    write_character("0,0,0,0,1\n9,9,0,0,1\n");
    check_baked("hero.def", "hero: " BODY " | - ; 0=0,1@0", "it lacks sprite 9,9, for line 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packing_gives_the_same_body),
        cmocka_unit_test(lz5_recycles_its_spare_bits),
        cmocka_unit_test(offsets_flips_and_scales_move_the_picture_alone),
        cmocka_unit_test(an_air_alone_shows_its_pictures_and_bakes_none),
        cmocka_unit_test(faults_name_their_place),
    };
    return RUN_TESTS(tests);
}
