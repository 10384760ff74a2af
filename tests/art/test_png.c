// PNGs that libpng writes or reads must bake to the same pixels through our decoder.
#include "compile/bake.h"
#include "support/command.h"
#include "support/random.h"

#include <glob.h>
#include <png.h>

enum { WIDTH = 37, HEIGHT = 11 };

static hb_table *bake_file(const char *path, const art_options *options)
{
    hb_table *table;
    hb_error error;
    CHECK(art_bake(&path, 1, options, &table, &error) == HB_OK, "%s", error.message);
    return table;
}

static bool is_set(const hb_table *table, int x, int y)
{
    const hb_frame *frame = hb_table_kind(table, 0)->frames;
    const hb_shape *body = frame->part_count ? &frame->parts[0].shape : NULL;
    return body && hb_mask_get(body->mask, x - (int)body->points[0].x, y - (int)body->points[0].y);
}

// Writes random samples, and each pixel's alpha out of 255. Without an alpha channel, palette
// entry i has alpha i, and black is transparent.
static void write_random_png(const char *path, int type, int depth, int interlace, int *alphas)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, depth, type, interlace, 0, 0);
    png_color palette[256] = {{0}};
    png_byte ramp[256];
    for (int i = 0; i < 256; i++)
        ramp[i] = (png_byte)i;
    const bool indexed = type == PNG_COLOR_TYPE_PALETTE, has_alpha = type & PNG_COLOR_MASK_ALPHA;
    if (indexed)
        png_set_PLTE(png, info, palette, 1 << depth);
    if (!has_alpha)
        png_set_tRNS(png, info, ramp, indexed ? 1 << depth : 0, &(png_color_16){0});
    png_write_info(png, info);
    png_set_packing(png);

    rng random = {(uint64_t)(type * 100 + depth)};
    const int top = (1 << depth) - 1, channels = png_get_channels(png, info);
    const int choices[] = {0, 0, 0, 1, top / 2, top / 2 + 1, top};
    png_byte bytes[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        png_bytep at = rows[y] = bytes[y];
        for (int x = 0; x < WIDTH; x++) {
            int sample = 0, any = 0;
            for (int i = 0; i < channels; i++) {
                any |= sample = choices[rng_int(&random, 0, 6)];
                if (depth == 16)
                    *at++ = (png_byte)(sample >> 8);
                *at++ = (png_byte)sample;
            }
            alphas[y * WIDTH + x] =
                has_alpha || indexed ? sample >> (depth == 16 ? 8 : 0) : (any != 0) * 255;
        }
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

TEST(every_colour_type_and_depth)
{
    static const int formats[][2] = {{0, 1}, {0, 2},  {0, 4},  {0, 8}, {0, 16},
                                     {2, 8}, {2, 16}, {3, 1},  {3, 2}, {3, 4},
                                     {3, 8}, {4, 8},  {4, 16}, {6, 8}, {6, 16}};
    const char *path = scratch_path("random.png");
    for (size_t i = 0; i < 4 * HB_COUNT_OF(formats); i++) {
        const int type = formats[i / 4][0], depth = formats[i / 4][1], threshold = i & 2 ? 127 : 0;
        int alphas[WIDTH * HEIGHT];
        write_random_png(path, type, depth, i & 1, alphas);
        hb_table *table = bake_file(path, &(art_options){.alpha = threshold});
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            CHECK(is_set(table, at % WIDTH, at / WIDTH) == (alphas[at] > threshold),
                  "type %d, depth %d, --alpha %d: pixel %d", type, depth, threshold, at);
        hb_table_destroy(table);
    }
}

static void check_against_libpng(const char *path, bool black_is_clear)
{
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_GRAY_TO_RGB | PNG_TRANSFORM_STRIP_16, NULL);
    const int channels = png_get_channels(png, info);
    hb_table *table =
        bake_file(path, &(art_options){.key_mode = black_is_clear ? ART_KEY_COLOUR : ART_KEY_NONE});
    const hb_frame *frame = hb_table_kind(table, 0)->frames;
    assert_int_equal(frame->width, png_get_image_width(png, info));
    assert_int_equal(frame->height, png_get_image_height(png, info));
    for (int y = 0; y < frame->height; y++) {
        const png_byte *pixel = png_get_rows(png, info)[y];
        for (int x = 0; x < frame->width; x++, pixel += channels) {
            const bool keyed = black_is_clear && !(pixel[0] | pixel[1] | pixel[2]);
            CHECK(is_set(table, x, y) == (!keyed && (channels == 3 || pixel[3])), "%s: pixel %d,%d",
                  path, x, y);
        }
    }
    hb_table_destroy(table);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

static void check_package(const char *pattern, bool black_is_clear)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        skip();
    for (size_t i = 0; i < found.gl_pathc; i++)
        check_against_libpng(found.gl_pathv[i], black_is_clear);
    print_message("%zu pictures agree\n", found.gl_pathc);
    globfree(&found);
}

TEST(starfighter_bakes_to_its_visible_pixels)
{
    check_package("/usr/share/starfighter/gfx/*.png", true);
}

TEST(chromium_bsu_bakes_to_its_visible_pixels)
{
    check_package("/usr/share/games/chromium-bsu/png/*.png", false);
}

TEST(a_file_cut_in_its_pixels_is_refused)
{
    size_t size;
    const char *whole = read_whole_file("examples/art/shot.png", &size);
    enum { AFTER_PIXELS = 22 }; // The end of the stream, two checksums and the closing chunk.
    for (size_t kept = 0; kept < size - AFTER_PIXELS; kept++) {
        const char *path = scratch_bytes("cut.png", whole, kept);
        hb_table *table;
        hb_error error;
        CHECK(art_bake(&path, 1, &(art_options){0}, &table, &error), "%zu bytes passed", kept);
        CHECK_CONTAINS(error.message, "cut.png: ");
        CHECK_CONTAINS(error.message, kept >= 4 ? "truncated" : kept ? "not a PNG" : "empty");
    }
}

TEST(a_picture_past_the_limit_is_refused)
{
    static const uint8_t row[HB_MAX_EXTENT + 1];
    const char *path = scratch_path("wide.png");
    png_image image = {.version = PNG_IMAGE_VERSION, .width = sizeof row, .height = 1};
    assert_true(png_image_write_to_file(&image, path, 0, row, 0, NULL));
    hb_table *table;
    hb_error error;
    assert_int_equal(art_bake(&path, 1, &(art_options){0}, &table, &error), HB_ERR_LIMIT);
    CHECK_CONTAINS(error.message, "16385x1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_and_depth),
        cmocka_unit_test(starfighter_bakes_to_its_visible_pixels),
        cmocka_unit_test(chromium_bsu_bakes_to_its_visible_pixels),
        cmocka_unit_test(a_file_cut_in_its_pixels_is_refused),
        cmocka_unit_test(a_picture_past_the_limit_is_refused),
    };
    return RUN_TESTS(tests);
}
