// The same sprites, packed into each dialect of atlas.
#include "baking.h"
#include "support/random.h"

#include <stdio.h>

enum { SPRITES = 6, MOST_SIDE = 7, SLOT = 8 };
enum { JSON, STARLING, GENERIC_XML, OLD_GDX, NEW_GDX, PLIST_0, PLIST_2, PLIST_3, DIALECTS };

typedef struct test_sprite {
    char pixels[MOST_SIDE][MOST_SIDE];
    int width, height, pivot_x, pivot_y;
    int x, y, w, h; // What trimming keeps.
    bool is_turned;
} test_sprite;

static const char *const names[SPRITES] = {"run_2",      "gem",        "run_1",
                                           "hero/die_1", "hero/die_2", "run_3"};

static test_sprite random_sprite(rng *random)
{
    test_sprite s = {.width = rng_int(random, 1, MOST_SIDE),
                     .height = rng_int(random, 1, MOST_SIDE)};
    s.x = rng_int(random, 0, s.width - 1), s.w = rng_int(random, 1, s.width - s.x);
    s.y = rng_int(random, 0, s.height - 1), s.h = rng_int(random, 1, s.height - s.y);
    s.pivot_x = rng_int(random, 0, s.width), s.pivot_y = rng_int(random, 0, s.height);
    s.is_turned = rng_one_in(random, 2);
    memset(s.pixels, '.', sizeof s.pixels);
    for (int y = s.y; y < s.y + s.h; y++)
        for (int x = s.x; x < s.x + s.w; x++)
            s.pixels[y][x] = rng_one_in(random, 2) ? '#' : '.';
    return s;
}

// Everything around the regions is opaque, so that a wrong cut shows.
static void write_sheet(const test_sprite *sprites, int dialect)
{
    char rows[SLOT][SPRITES * SLOT + 1];
    memset(rows, 'm', sizeof rows);
    for (int i = 0; i < SPRITES; i++) {
        const test_sprite *s = &sprites[i];
        const bool anticlockwise = dialect == OLD_GDX || dialect == NEW_GDX;
        for (int y = 0; y < s->h; y++)
            for (int x = 0; x < s->w; x++) {
                const int u = !s->is_turned ? x : anticlockwise ? y : s->h - 1 - y;
                const int v = !s->is_turned ? y : anticlockwise ? s->w - 1 - x : x;
                rows[1 + v][i * SLOT + u] = s->pixels[s->y + y][s->x + x];
            }
    }
    for (int y = 0; y < SLOT; y++)
        rows[y][SPRITES * SLOT] = y + 1 < SLOT ? ' ' : '\0';
    write_png("art/sheet.png", (const char *)rows);
}

static void print_plist_frame(art_buffer *out, const test_sprite *s, int i, int dialect)
{
    const double dx = s->x + (s->w - s->width) / 2.0, dy = (s->height - s->h) / 2.0 - s->y;
    const char *turned = s->is_turned ? "true" : "false";
    art_print(out, "<key>%s.png</key>\n<dict>", names[i]);
    if (dialect == PLIST_0)
        art_print(out,
                  "<key>x</key><integer>%d</integer><key>y</key><integer>1</integer>"
                  "<key>width</key><integer>%d</integer><key>height</key><integer>%d</integer>"
                  "<key>offsetX</key><real>%g</real><key>offsetY</key><real>%g</real>"
                  "<key>originalWidth</key><integer>%d</integer><key>originalHeight</"
                  "key><integer>%d</integer>",
                  i * SLOT, s->w, s->h, dx, dy, s->width, s->height);
    else if (dialect == PLIST_2) // As old packers did, with the offset rounded.
        art_print(out,
                  "<key>frame</key><string>{{%d,1},{%d,%d}}</string><key>offset</"
                  "key><string>{%d,%d}</string>"
                  "<key>sourceColorRect</key><string>{{%d,%d},{%d,%d}}</string>"
                  "<key>rotated</key><%s/><key>sourceSize</key><string>{%d,%d}</string>",
                  i * SLOT, s->w, s->h, (int)dx, (int)dy, s->x, s->y, s->w, s->h, turned, s->width,
                  s->height);
    else
        art_print(
            out,
            "<key>aliases</key><array/><key>textureRect</key><string>{{%d, 1}, {%d, %d}}</string>"
            "<key>spriteOffset</key><string>{%g,%g}</string><key>textureRotated</key><%s/>"
            "<key>spriteSourceSize</key><string>{%d,%d}</string><key>anchor</key><string>{%g,%g}</"
            "string>",
            i * SLOT, s->w, s->h, dx, dy, turned, s->width, s->height,
            (double)s->pivot_x / s->width, 1 - (double)s->pivot_y / s->height);
    art_print(out, "</dict>\n");
}

static void print_frame(art_buffer *out, const test_sprite *s, int i, int dialect)
{
    const int stored_w = s->is_turned ? s->h : s->w, stored_h = s->is_turned ? s->w : s->h;
    const int stem = (int)strcspn(names[i], "_"), below = s->height - s->y - s->h;
    const char *turned = s->is_turned ? "true" : "false",
               *index = names[i][stem] ? names[i] + stem + 1 : "-1";
    const double pivot_x = (double)s->pivot_x / s->width, pivot_y = (double)s->pivot_y / s->height;
    if (dialect == JSON)
        art_print(
            out,
            "%s'%s.png': {'frame': {'x': %d, 'y': 1, 'w': %d, 'h': %d}, 'rotated': %s, "
            "'spriteSourceSize':"
            "{'x': %d, 'y': %d}, 'sourceSize': {'w': %d, 'h': %d}, 'pivot': {'x': %g, 'y': %g}}",
            i ? "," : "", names[i], i * SLOT, s->w, s->h, turned, s->x, s->y, s->width, s->height,
            pivot_x, pivot_y);
    else if (dialect == STARLING)
        art_print(out,
                  "<SubTexture name='%s' x='%d' y='1' width='%d' height='%d' rotated='%s' "
                  "frameX='%d' frameY='%d' "
                  "frameWidth='%d' frameHeight='%d' pivotX='%d' pivotY='%d'/>\n",
                  names[i], i * SLOT, stored_w, stored_h, turned, -s->x, -s->y, s->width, s->height,
                  s->pivot_x, s->pivot_y);
    else if (dialect == GENERIC_XML)
        art_print(out,
                  "<sprite n='%s' x='%d' y='1' w='%d' h='%d' %s oX='%d' oY='%d' oW='%d' oH='%d' "
                  "pX='%g' pY='%g'/>\n",
                  names[i], i * SLOT, stored_w, stored_h, s->is_turned ? "r='y'" : "", s->x, s->y,
                  s->width, s->height, pivot_x, pivot_y);
    else if (dialect == OLD_GDX)
        art_print(out,
                  "%.*s\r\n  rotate: %s\r\n  xy: %d, 1\r\n  size: %d, %d\r\n  orig: %d, %d\r\n  "
                  "offset: %d, %d\r\n  index: %s\r\n",
                  stem, names[i], turned, i * SLOT, s->w, s->h, s->width, s->height, s->x, below,
                  index);
    else if (dialect == NEW_GDX)
        art_print(out, "%s%.*s\nindex:%s\nbounds:%d,1,%d,%d\noffsets:%d,%d,%d,%d\n%s",
                  i == 4 ? "\nsheet.png\nsize:48,8\n" : "", stem, names[i], index, i * SLOT, s->w,
                  s->h, s->x, below, s->width, s->height, s->is_turned ? "rotate:90\n" : "");
    else
        print_plist_frame(out, s, i, dialect);
}

static void write_atlas(const test_sprite *sprites, int dialect)
{
    static const char *const wrappers[][3] = {
        {"art/a.json", "{'meta': {'image': 'sheet.png'}, 'frames': {", "}}"},
        {"art/a.xml", "\xef\xbb\xbf<!-- <a> -->\n<TextureAtlas imagePath='sheet.png'>",
         "</TextureAtlas>"},
        {"art/sheet.XML", "<?xml version='1.0' encoding='UTF-16'?><TextureAtlas>",
         "</TextureAtlas>"},
        {"art/pack", "\r\nsheet.png\r\nformat: RGBA8888\r\n", "\r\n"},
        {"art/a.atlas", "sheet.png\nsize:48,8\n", ""},
        {"art/sheet.plist", "<!DOCTYPE plist PUBLIC 'a' 'b'>\n<plist><dict><key>frames</key><dict>",
         "</dict></dict></plist>"},
    };
    const char *const *wrapper = wrappers[dialect < PLIST_0 ? dialect : PLIST_0];
    art_buffer text = {0};
    art_print(&text, "%s", wrapper[1]);
    for (int i = 0; i < SPRITES; i++)
        print_frame(&text, &sprites[i], i, dialect);
    art_print(&text, "%s", wrapper[2]);
    write_json(wrapper[0], text.data);
    art_buffer_free(&text);
}

static void check_frame(const hb_frame *frame, const test_sprite *s, bool has_pivots)
{
    const hb_vec2 origin = {has_pivots ? (float)s->pivot_x : 0, has_pivots ? (float)s->pivot_y : 0};
    CHECK(frame->width == s->width && frame->height == s->height, "wrong size");
    CHECK(frame->origin.x == origin.x && frame->origin.y == origin.y, "wrong origin");
    for (int y = -SLOT; y < 2 * SLOT; y++)
        for (int x = -SLOT; x < 2 * SLOT; x++) {
            const hb_shape dot = hb_point((float)x, (float)y);
            const bool is_set =
                x >= 0 && y >= 0 && x < s->width && y < s->height && s->pixels[y][x] == '#';
            CHECK(is_set == (frame->part_count &&
                             hb_overlap(&frame->parts[0].shape, origin, &dot, (hb_vec2){0})),
                  "pixel %d,%d", x, y);
        }
}

TEST(every_dialect_gives_the_same_masks_and_origins)
{
    // Each sprite's kind, and its place in that kind's clip.
    static const int places[SPRITES][2] = {{0, 1}, {1, -1}, {0, 0}, {2, 0}, {2, 1}, {0, 2}};
    rng random = {15};
    for (int round = 0; round < 12 * DIALECTS; round++) {
        const int dialect = round % DIALECTS;
        test_sprite sprites[SPRITES];
        for (int i = 0; i < SPRITES; i++) {
            sprites[i] = random_sprite(&random);
            sprites[i].is_turned &= dialect != PLIST_0;
        }
        scratch_reset();
        write_sheet(sprites, dialect);
        write_atlas(sprites, dialect);
        const baked *result = bake("art");
        CHECK(!result->status && !*result->warnings, "dialect %d: %s%s", dialect, result->error,
              result->warnings);
        assert_int_equal(hb_table_kind_count(result->table), 3);
        assert_string_equal(hb_table_kind(result->table, 2)->name, "hero/die");
        for (int i = 0; i < SPRITES; i++) {
            const hb_kind *kind = hb_table_kind(result->table, places[i][0]);
            check_frame(&kind->frames[places[i][1] < 0 ? 0 : kind->clips[0].frames[places[i][1]]],
                        &sprites[i], dialect < OLD_GDX || dialect == PLIST_3);
        }
        if (round < DIALECTS)
            check_without_memory("art");
    }
}

#define XML(body) "<TextureAtlas imagePath='s.png'>\n" body "</TextureAtlas>"
#define REGION(name, more)                                                                         \
    "<SubTexture name='" name "' x='0' y='0' width='3' height='2' " more "/>\n"
#define GDX(body) "s.png\nsize: 3, 2\n" body
#define PLIST(keys, about)                                                                         \
    "<plist><dict><key>frames</key><dict><key>a</key>\n<dict>" keys "</dict></dict>"               \
    "<key>metadata</key><dict>" about "</dict></dict></plist>"
#define KEY(key, value) "<key>" key "</key><string>" value "</string>"
#define WHOLE KEY("frame", "{{0,0},{3,2}}")
#define NAMED KEY("textureFileName", "s.png")
#define PLAIN "body@0,0:###/#.."

TEST(what_only_one_dialect_has)
{
    static const char *const cases[][4] = {
        {"a.xml", XML(REGION("a0", "pivotX='1.5' pivotY='2'") REGION("a1", "") REGION("b", "")),
         "a: body@-1,-2:###/#.. | body@-1,-2:###/#.. ; a=0,1@0\nb: " PLAIN},
        {"a.xml", XML(REGION("a", "flipX='true' frameWidth='5' frameHeight='2'")),
         "a: body@2,0:###/..#"},
        {"s.xml", "<TextureAtlas imagePath='sprites.png'>" REGION("a.png", "") "</TextureAtlas>",
         "a: " PLAIN, "is not there"},
        {"a.atlas", GDX("a\nbounds: 0,0,3,2\nrotate: 180\n"), "a: body@0,0:..#/###"},
        {"a.atlas", GDX("a\nbounds: 0,0,2,3\nrotate: 270\n"), "a: body@0,0:#./#./##"},
        {"a.txt",
         "s.png\n\nsize: 3,2\n\na\n\nbounds: 0,0,1,1\nindex: 7\n\na\nindex: 5\n\nbounds: 0,0,2,1\n",
         "a: body@0,0:## | body@0,0:# ; a=0,1@0"},
        {"a.atlas", "S.PNG\nsize: 3,2\na\nbounds: 0,0,3,2\nsplit: 1,1,0,0\n", "a: " PLAIN,
         "s.png is read instead"},
        {"a.plist", PLIST(WHOLE "<key>aliases</key><array><string>b.png</string></array>", NAMED),
         "a: " PLAIN "\nb: " PLAIN},
        {"a.plist", PLIST(WHOLE, KEY("realTextureFileName", "gone.png") NAMED), "a: " PLAIN},
        {"a.plist", PLIST(WHOLE KEY("verticesUV", "0 0 3 0 0 2") KEY("triangles", "0 1 2"), NAMED),
         "a: body@0,0:##/#."},
    };
    write_png("s.png", "### #..");
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_json(cases[i][0], cases[i][1]);
        check_baked(cases[i][0], cases[i][2], cases[i][3]);
    }
}

TEST(faults_name_their_line)
{
    static const char *const cases[][3] = {
        {"a.xml", XML(REGION("a", "") "<SubTexture name='b' x='0'/>"), "line 3: \"y\" is missing"},
        {"a.xml", XML(REGION("a", "frameX='1e9'")), "line 2: \"frameX\" must be a number"},
        {"a.xml", XML(REGION("a", "rotated=true")), "line 2: bad XML"},
        {"a.xml", XML("\n<SubTexture name='b' x='1' y='0' width='3' height='2'/>"),
         "line 3, \"b\": it takes 3x2 at 1,0"},
        {"a.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]>" XML(""), "may not declare"},
        {"a.xml", XML(""), "it has no <SubTexture>"},
        {"a.atlas", GDX("a\nbounds: 0,0,3\n"), "line 4: \"bounds\" must be four numbers"},
        {"a.atlas", GDX("a\nxy: 0,0\n"), "line 3, \"a\": expected \"bounds\""},
        {"a.atlas", GDX("a\nbounds: 0,0,1,1\nrotate: 45\n"), "only quarter turns"},
        {"a.atlas", "gone.png\nsize: 1,1\na\nbounds: 0,0,1,1\n", "gone.png: cannot open"},
        {"a.plist", PLIST(KEY("frame", "{{0,0},{3}}"), NAMED), "line 2, \"a\": \"frame\" must be"},
        {"a.plist", PLIST("<true/>", NAMED), "line 2: expected a <key>"},
        {"a.plist", PLIST(WHOLE KEY("verticesUV", "0 0") KEY("triangles", "0 1 2"), NAMED),
         "triangle 0 must"},
        {"a.plist", "bplist00", "plutil -convert xml1"},
    };
    write_png("s.png", "### #..");
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_json(cases[i][0], cases[i][1]);
        check_refused(cases[i][0], cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_masks_and_origins),
        cmocka_unit_test(what_only_one_dialect_has),
        cmocka_unit_test(faults_name_their_line),
    };
    return RUN_TESTS(tests);
}
