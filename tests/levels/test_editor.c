// Against Tiled itself: the maps that it ships, what it exports, and what it draws.
#include "import/picture/picture.h"
#include "maps.h"
#include "support/buffer.h"

#include <stdio.h>

#define EXAMPLES "/usr/share/doc/tiled/examples"
#define HEADLESS "export QT_QPA_PLATFORM=offscreen HOME=$T XDG_RUNTIME_DIR=$T; "

static void need_editor(void)
{
    if (run_shell("command -v tiled && command -v tmxrasterizer").status)
        skip();
}

static void unpack_examples(void)
{
    need_editor();
    if (run_shell("test -d " EXAMPLES).status)
        skip();
    scratch_reset();
    run_ok("cp -rL " EXAMPLES " $T/maps && gunzip -r $T/maps");
}

// Checks that each map loads, unless it is oblique. Gives how many did.
static int check_maps(const char *folder, const char *pattern)
{
    int loaded = 0, size;
    char path[4096];
    for (const char *list = run_ok("find '%s' -name '%s'", folder, pattern);
         sscanf(list, " %4095[^\n]%n", path, &size) == 1; list += size)
        if (!strstr(read_whole_file(path, NULL), "orientation=\"oblique"))
            loaded += load_map(path, NULL) != NULL;
    return loaded;
}

TEST(every_sample_loads)
{
    assert_true(check_maps(test_sample_path("tiled"), "*.tmx") >= 11);
    run_ok("cd '%s'; for form in csv base64_gzip base64_zlib base64_zstandard; do hitbox bake "
           "tiled_$form.tmx -o $T/$form.hbm && cmp $T/$form.hbm $T/csv.hbm || exit; done",
           test_sample_path("tiled"));
}

TEST(every_example_bakes_the_same_from_xml_and_json)
{
    unpack_examples();
    run_ok(HEADLESS "find $T/maps -name '*.tmx' | xargs -P2 -I@ tiled --export-map json @ @.tmj");
    const int count = check_maps(scratch_path("maps"), "*.tmx");
    assert_true(count >= 17);
    assert_int_equal(check_maps(scratch_path("maps"), "*.tmj"), count);
    // The editor numbers the layers and objects of old maps, so those are saved again as XML too.
    run_ok(HEADLESS "cd $T; for map in $(find maps -name '*.tmx'); do "
                    "hitbox bake $map -o a.hbm && hitbox bake $map.tmj -o b.hbm || exit; "
                    "cmp -s a.hbm b.hbm || { tiled --export-map tmx $map $map.xml && "
                    "hitbox bake $map.xml -o a.hbm && cmp a.hbm b.hbm; } || exit; done");
}

// The map must lie within its own size, or the editor's picture gains a margin.
static void check_against_picture(const char *path, const char *options)
{
    run_ok(HEADLESS "tmxrasterizer --no-smoothing '%s' $T/drawn.png", path);
    art_sprite store = {0};
    art_image drawn;
    CHECK_OK(art_load_picture(scratch_path("drawn.png"), &(art_options){0}, &store, &drawn, NULL));
    const hb_map *map = load_map(path, options);
    int set = 0;
    for (int y = 0; y < drawn.height; y++) {
        for (int x = 0; x < drawn.width; x++) {
            const bool is_drawn = art_pixel(&drawn, x, y)[3];
            CHECK(is_drawn == !!*role_at(map, x + 0.5, y + 0.5),
                  "%s: (%d, %d) is %s in the editor's picture", path, x, y,
                  is_drawn ? "set" : "clear");
            set += is_drawn;
        }
    }
    assert_in_range(set, 1, drawn.width * drawn.height - 1);
    art_sprite_free(&store);
}

// One tile, larger than the grid and not square, whose picture is its two collision boxes.
static const char *write_flipped_map(const char *alignment, bool has_shapes)
{
    write_png("sheet.png", 56, 26, (hb_pixel_box[]){{31, 4, 35, 21}, {35, 4, 50, 9}}, 2);
    art_buffer text = {0};
    art_print(&text,
              "<tileset firstgid='5' name='big' tilewidth='24' tileheight='20' margin='3' "
              "spacing='2' objectalignment='%s'><tileoffset x='3' y='-5'/><image "
              "source='sheet.png' width='56' height='26'/><tile id='1'><objectgroup>%s"
              "</objectgroup></tile></tileset><group name='all'><group offsetx='5'>"
              "<layer offsety='7' width='16' height='3'><data>",
              alignment,
              has_shapes ? "<object x='2' y='1' width='4' height='17'/>"
                           "<object x='6' y='1' width='15' height='5'/>"
                         : "");
    for (uint32_t i = 0; i < 48; i++)
        art_print(&text, "<tile gid='%u'/>", i >= 32 && i % 2 == 0 ? (i - 32) << 28 | 6 : 0);
    art_print(&text, "</data></layer></group><objectgroup offsetx='2' offsety='1'>");
    for (uint32_t i = 0; i < 16; i++)
        art_print(&text, "<object gid='%u' x='%u' y='%u' width='%d' height='20' rotation='%u'/>",
                  i << 29 | 6, 50 + i % 4 * 50, 100 + i / 4 * 35, i < 8 ? 24 : 48, i % 3 * 90);
    const char *path = write_tmx("%s</objectgroup></group>", text.data);
    art_buffer_free(&text);
    return path;
}

TEST(shapes_and_masks_lie_where_the_editor_draws_their_tiles)
{
    need_editor();
    static const char *const alignments[] = {"unspecified", "center", "topright"};
    for (size_t i = 0; i < HB_COUNT_OF(alignments); i++) {
        check_against_picture(write_flipped_map(alignments[i], true), NULL);
        check_against_picture(write_flipped_map(alignments[i], false), "solid-pixels=all");
    }
}

TEST(tiles_and_tile_objects_lie_where_the_editor_draws_them_in_every_orientation)
{
    need_editor();
    write_png("sheet.png", 24, 20, (hb_pixel_box[]){{1, 2, 4, 17}, {4, 2, 19, 6}}, 2);
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    for (uint32_t i = 0; i < 16; i++) {
        if (i / 4 < 2 && i % 4) // These have no stagger.
            continue;
        art_buffer text = {0};
        art_print(
            &text,
            "<map orientation='%s' staggeraxis='%s' staggerindex='%s' hexsidelength='8' "
            "width='6' height='5' tilewidth='32' tileheight='24'><tileset firstgid='1' "
            "tilewidth='24' tileheight='20'><tileoffset x='3' y='-2'/><image "
            "source='sheet.png'/></tileset><group name='all'><layer width='6' height='5'><data>",
            orientations[i / 4], i & 1 ? "x" : "y", i & 2 ? "even" : "odd");
        // The third flag turns a hexagon by 60 degrees, whose edges the editor rounds its own way.
        for (uint32_t cell = 0; cell < 30; cell++)
            art_print(&text, "<tile gid='%u'/>", cell % 7 ? cell << (i < 12 ? 29 : 30) | 1 : 0);
        art_print(&text, "</data></layer><objectgroup><object gid='1' x='60' y='48' width='48' "
                         "height='20' rotation='90'/></objectgroup></group></map>");
        check_against_picture(scratch_text("level.tmx", text.data), "solid-pixels=all");
        art_buffer_free(&text);
    }
}

TEST(real_maps_are_solid_where_the_editor_draws_them)
{
    unpack_examples();
    check_against_picture(
        scratch_path("maps/perspective_walls.tmx"),
        "solid-pixels=Walls solid-pixels=Walls~level~2 solid-pixels=Walls~level~3");
    // This one has a colour key.
    run_ok("cd $T/maps; sed -i 's/name=\"Bottom\"/& visible=\"0\"/' sewers.tmx");
    check_against_picture(scratch_path("maps/sewers.tmx"), "solid-pixels=Top");
    check_against_picture(scratch_path("maps/isometric_grass_and_water.tmx"),
                          "solid-pixels=Tile~Layer~1");
    check_against_picture(scratch_path("maps/hexagonal-mini.tmx"), "solid-pixels=Ground");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_loads),
        cmocka_unit_test(every_example_bakes_the_same_from_xml_and_json),
        cmocka_unit_test(shapes_and_masks_lie_where_the_editor_draws_their_tiles),
        cmocka_unit_test(
            tiles_and_tile_objects_lie_where_the_editor_draws_them_in_every_orientation),
        cmocka_unit_test(real_maps_are_solid_where_the_editor_draws_them),
    };
    return RUN_TESTS(tests);
}
