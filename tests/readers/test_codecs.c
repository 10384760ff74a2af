// WebP, BMP and TGA wherever a PNG goes, and pictures that engines show though they are flawed.
#include "baking.h"

#include <webp/encode.h>
#include <zlib.h>

#define BYTES(text) (text), sizeof(text) - 1
#define SHAPE "body@0,0:##./..#"

// All are 3x2. Those with no alpha have a magenta background.
#define CLEAR "\0\0\0\0"
#define WHITE "\xff\xff\xff\xff"
#define KEY "\xff\0\xff"
#define INK "\1\2\3"
#define BMP(offset, height, bits, packing)                                                         \
    "BM\0\0\0\0\0\0\0\0" offset "\0\0\0\x28\0\0\0\3\0\0\0" height "\1\0" bits "\0" packing         \
    "\0\0\0" CLEAR CLEAR CLEAR CLEAR CLEAR
#define TGA(type, bits, order) "\0\0" type "\0\0\0\0\0" CLEAR "\3\0\2\0" bits order

static const struct sample {
    const char *name, *bytes;
    size_t size, spare;
} samples[] = {
    {"a.bmp",
     BYTES(BMP("\x36", "\2\0\0\0", "\x18", "\0") KEY KEY INK "\0\0\0" INK INK KEY "\0\0\0"), 3},
    {"a.BMP",
     BYTES(BMP("\x36", "\xfe\xff\xff\xff", "\x20", "\0") WHITE WHITE CLEAR CLEAR CLEAR WHITE), 0},
    {"a.bmp", BYTES(BMP("\x3e", "\2\0\0\0", "\1", "\0") KEY "\0" INK "\0\x20\0\0\0\xc0\0\0\0"), 3},
    // A gap before the pixels; masks inside a 56-byte header; the oldest header.
    {"a.bmp",
     BYTES(BMP("\x3a", "\2\0\0\0", "\x20", "\0") WHITE CLEAR CLEAR WHITE WHITE WHITE CLEAR), 0},
    {"a.bmp",
     BYTES("BM" CLEAR CLEAR
           "\x46\0\0\0\x38\0\0\0\3\0\0\0\2\0\0\0\1\0\x10\0\3\0\0\0" CLEAR CLEAR CLEAR CLEAR CLEAR
           "\0\x7c\0\0\xe0\3\0\0\x1f\0\0\0\0\x80\0\0"
           "\1\0\1\0\0\x80\0\0\0\x80\0\x80\1\0"),
     0},
    {"a.bmp",
     BYTES("BM" CLEAR CLEAR "\x20\0\0\0\x0c\0\0\0\3\0\2\0\1\0\1\0" KEY INK "\x20\0\0\0\xc0"), 0},
    {"a.tga", BYTES(TGA("\2", "\x20", "\x08") CLEAR CLEAR WHITE WHITE WHITE CLEAR), 0},
    {"a.tga", BYTES(TGA("\2", "\x18", "\x30") KEY INK INK INK KEY KEY), 0},
    {"a.tga", BYTES(TGA("\x0a", "\x20", "\x28") "\x81" WHITE "\x82" CLEAR "\0" WHITE), 0},
};

static void write_webp(const char *name, bool is_lossless)
{
    static const uint8_t rgba[] = WHITE WHITE CLEAR CLEAR CLEAR WHITE;
    uint8_t *bytes;
    const size_t size = is_lossless ? WebPEncodeLosslessRGBA(rgba, 3, 2, 12, &bytes)
                                    : WebPEncodeRGBA(rgba, 3, 2, 12, 75, &bytes);
    scratch_bytes(name, bytes, size);
    WebPFree(bytes);
}

static void check_everywhere(const char *name)
{
    art_buffer text = {0};
    art_print(&text, "%s --key=ff00ff", name);
    check_baked(text.data, "a: " SHAPE, NULL);
    check_without_memory(text.data);
    art_buffer_free(&text);
    art_print(&text, "%s\nsize: 3,2\ngem\nbounds: 0,0,3,2\n", name);
    scratch_text("b.atlas", text.data);
    check_baked("b.atlas --key=ff00ff", "gem: " SHAPE, NULL);
    art_buffer_free(&text);
}

TEST(bmp_and_tga)
{
    for (const struct sample *at = samples; at < samples + HB_COUNT_OF(samples); at++) {
        scratch_bytes(at->name, at->bytes, at->size);
        check_everywhere(at->name);
        for (size_t kept = 18; kept < at->size - at->spare; kept++) {
            scratch_bytes(at->name, at->bytes, kept);
            check_refused(at->name, "is truncated");
        }
    }
    scratch_bytes("a.bmp", BYTES(BMP("\x36", "\2\0\0\0", "\x08", "\1")));
    check_refused("a.bmp", "byte 30: a run-length encoded BMP");
}

TEST(webp)
{
    for (int is_lossless = 0; is_lossless < 2; is_lossless++) {
        write_webp("a.webp", is_lossless);
        check_everywhere("a.webp");
        size_t size;
        const char *whole = read_whole_file(scratch_path("a.webp"), &size);
        scratch_bytes("a.webp", whole, size - 4);
        check_refused("a.webp", "the WebP is truncated");
    }
    write_webp("a.png", true);
    check_everywhere("a.png");
}

TEST(numbers_and_roles_go_by_extension)
{
    scratch_reset();
    write_png("art/z_3.png", "#.");
    write_webp("art/z_1.webp", true);
    write_webp("art/z_2.webp", true);
    write_webp("art/z_2.hit.webp", true);
    check_baked("art", "z_3: body@0,0:#\nz: " SHAPE " | " SHAPE " hit@0,0:##./..# ; z=0,1@0", NULL);
    check_without_memory("art");
}

static void put_chunk(art_buffer *png, const char *type, const void *body, size_t size)
{
    const uint32_t length = __builtin_bswap32((uint32_t)size);
    art_put(png, &length, 4);
    art_put(png, type, 4);
    art_put(png, body, size);
    const uint32_t crc = __builtin_bswap32(
        (uint32_t)crc32_z(0, (uint8_t *)png->data + png->size - size - 4, size + 4));
    art_put(png, &crc, 4);
}

typedef struct png_flaws {
    const char *warning;
    int extra_colours, notes, extra_rows, cut;
    bool wrong_adler, has_junk, is_split;
} png_flaws;

// One bit a pixel, with colour 0 clear.
static void write_flawed_png(png_flaws flaws)
{
    uint8_t packed[64];
    uLongf size = sizeof packed;
    assert_int_equal(compress2(packed, &size, (const uint8_t *)"\0\xc0\0\x20\0\xe0",
                               4 + 2 * (uLong)flaws.extra_rows, 0),
                     Z_OK);
    packed[size - 1] ^= flaws.wrong_adler;
    art_buffer png = {0};
    art_put(&png, BYTES("\x89PNG\r\n\x1a\n"));
    put_chunk(&png, "IHDR", BYTES("\0\0\0\3\0\0\0\2\1\3\0\0\0"));
    put_chunk(&png, "PLTE", KEY INK INK, 6 + 3 * (size_t)flaws.extra_colours);
    put_chunk(&png, "tRNS", "\0\xff\xff", 2 + (size_t)flaws.extra_colours);
    for (int i = 0; i < flaws.notes; i++)
        put_chunk(&png, i ? "tEXt" : "iCCP", BYTES("a\0b"));
    put_chunk(&png, "IDAT", packed, 3);
    if (flaws.is_split)
        put_chunk(&png, "tEXt", BYTES("a\0b"));
    put_chunk(&png, "IDAT", packed + 3, size - 3);
    put_chunk(&png, flaws.has_junk ? "\1\2\3\4" : "IEND", "", 0);
    scratch_bytes("a.png", png.data, png.size - (size_t)flaws.cut);
    art_buffer_free(&png);
}

TEST(a_flawed_png_is_read_if_its_pixels_are_whole)
{
    static const png_flaws cases[] = {
        {"its palette is longer", .extra_colours = 1},
        {NULL, .notes = 1100},
        {NULL, .extra_rows = 1},
        {NULL, .is_split = true},
        {"checksum of its compressed pixels", .wrong_adler = true},
        {"no closing chunk", .has_junk = true},
        {"no closing chunk", .cut = 1},
        {"no closing chunk", .cut = 12},
        {"no closing chunk", .cut = 20},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_flawed_png(cases[i]);
        check_baked("a.png", "a: " SHAPE, cases[i].warning);
    }
    write_flawed_png((png_flaws){.cut = 21});
    check_refused("a.png", "the PNG is truncated");
    write_flawed_png((png_flaws){.extra_rows = -1});
    check_refused("a.png", "the PNG is damaged before byte");
}

#define GIF "GIF89a\1\0\1\0\x80\0\0" KEY INK ",\0\0\0\0\1\0\1\0\0\2\2\x4c\1"

TEST(a_gif_may_end_untidily)
{
    static const struct sample ends[] = {{"stray zeros", BYTES(GIF "\0\0;"), 0},
                                         {"no proper end", BYTES(GIF "\0"), 0},
                                         {"no proper end", BYTES(GIF), 0},
                                         {"no proper end", BYTES(GIF "\0junk"), 0}};
    for (size_t i = 0; i < HB_COUNT_OF(ends); i++) {
        scratch_bytes("a.gif", ends[i].bytes, ends[i].size);
        check_baked("a.gif", "a: body@0,0:#", ends[i].name);
    }
    scratch_text("b.atlas", "a.gif\nsize: 1,1\ngem\nbounds: 0,0,1,1\n");
    check_baked("b.atlas --key=010203", "gem: -", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bmp_and_tga),
        cmocka_unit_test(webp),
        cmocka_unit_test(numbers_and_roles_go_by_extension),
        cmocka_unit_test(a_flawed_png_is_read_if_its_pixels_are_whole),
        cmocka_unit_test(a_gif_may_end_untidily),
    };
    return RUN_TESTS(tests);
}
