// Runs the 6502 routines under sim65, against the library and against the classic pair.
#include "retro.h"

#include <math.h>
#include <stdio.h>

enum { OBJECTS = 17, FRAMES = 40, SCENES = LEAST_CASES / (OBJECTS - 1) };
enum { CLASSIC = 1, BUILD_AND_TEST = 2, SCAN = 4, TIP = 8 };

typedef struct scene {
    uint8_t kind[OBJECTS], y[OBJECTS], x[OBJECTS], x_high[OBJECTS];
} scene;

typedef struct x_mode {
    const char *option;
    int most_x, pixels_across;
} x_mode;

static const x_mode byte_x = {"", 255, 1}, half_x = {"--half-x", 255, 2};
static const x_mode wide_x = {"--wide-x", 511, 1};

static scene scenes[SCENES];

static void place(scene *in, int object, int kind, int x, int y)
{
    in->kind[object] = (uint8_t)kind;
    in->y[object] = (uint8_t)y;
    in->x[object] = (uint8_t)x;
    in->x_high[object] = (uint8_t)(x >> 8);
}

static void save_scenes(const x_mode *mode, int count)
{
    const size_t size = mode == &wide_x ? sizeof(scene) : offsetof(scene, x_high);
    FILE *file = fopen(scratch_path("scenes"), "wb");
    CHECK(file, "cannot write the scenes");
    for (int i = 0; i < count; i++)
        fwrite(&scenes[i], size, 1, file);
    fclose(file);
    run_ok("hitbox bake $T/table.json --routines %s -o $T/table.s", mode->option);
}

// Gives a byte for each object of each scene, and then sim65's count of cycles as text.
static const char *run_scenes(int methods, int count)
{
    const command_result result = run_shell(
        "ca65 -I $T -D METHODS=%d " DRIVERS "/6502.s -o $T/driver.o && "
        "ld65 -t sim6502 $T/driver.o sim6502.lib -o $T/driver && sim65 -c $T/driver <$T/scenes",
        methods);
    CHECK(result.status == 0 && !*result.err, "%s", result.err);
    CHECK(result.out_size > (size_t)count * OBJECTS, "only %zu answers", result.out_size);
    return result.out;
}

// Half of the time at one of the two ends, and otherwise anywhere.
static int random_place(rng *random, int most)
{
    return rng_one_in(random, 2) ? rng_int(random, -8, 8) & most : rng_int(random, 0, most);
}

// Near the player, or 256 from there, wrapping around the screen: all that bytes could confuse.
static int place_near(rng *random, int player, int most)
{
    if (rng_one_in(random, 6))
        return random_place(random, most);
    const int reach = rng_one_in(random, 3) ? 130 : 40;
    return (player + rng_int(random, -reach, reach) + (rng_one_in(random, 4) ? 256 : 0)) & most;
}

static hb_vec2 position_of(const scene *in, int object, const x_mode *mode)
{
    return (hb_vec2){(float)((in->x[object] + 256 * in->x_high[object]) * mode->pixels_across),
                     in->y[object]};
}

// Worked out here from the pixels that the shape covers, not by the writer.
static hb_shape expected_shape(const hb_table *table, int frame, const x_mode *mode)
{
    const hb_shape shape = frame_shape(table, frame);
    hb_vec2 min, max;
    if (mode != &half_x || !hb_shape_bounds(&shape, &min, &max))
        return shape;
    return hb_box_inclusive((int)min.x & ~1, (int)min.y, ((int)ceilf(max.x) - 1) | 1,
                            (int)ceilf(max.y) - 1);
}

static void check_against_library(const x_mode *mode)
{
    need_tools("ca65 ld65 sim65");
    rng random = {(uint64_t)(mode->most_x + mode->pixels_across)};
    hb_table *table = random_table(&random, FRAMES, 63, false);
    for (int i = 0; i < SCENES; i++) {
        const int x = random_place(&random, mode->most_x), y = random_place(&random, 255);
        place(&scenes[i], 0, rng_int(&random, 0, FRAMES), x, y);
        for (int j = 1; j < OBJECTS; j++) {
            const int other_x = place_near(&random, x, mode->most_x);
            const int other_y = place_near(&random, y, 255);
            place(&scenes[i], j, rng_int(&random, 0, FRAMES), other_x, other_y);
        }
    }
    save_scenes(mode, SCENES);
    const char *answers = run_scenes(CLASSIC | BUILD_AND_TEST | SCAN | TIP, SCENES);

    int hits = 0, tips = 0, classic_faults = 0;
    const hb_shape tip = hb_point(0, 0);
    for (int i = 0; i < SCENES; i++)
        for (int j = 1; j < OBJECTS; j++) {
            const hb_shape a = expected_shape(table, scenes[i].kind[0], mode);
            const hb_shape b = expected_shape(table, scenes[i].kind[j], mode);
            const hb_vec2 at_a = position_of(&scenes[i], 0, mode);
            const hb_vec2 at_b = position_of(&scenes[i], j, mode);
            const bool hit = hb_overlap(&a, at_a, &b, at_b);
            const bool tip_hit = hb_overlap(&tip, at_a, &b, at_b);
            const int got = (uint8_t)answers[i * OBJECTS + j];
            const int expected = (hit ? BUILD_AND_TEST | SCAN : 0) | (tip_hit ? TIP : 0);
            CHECK((got & ~CLASSIC) == expected, "scene %d, object %d: got %d, expected %d", i, j,
                  got & ~CLASSIC, expected);
            hits += hit;
            tips += tip_hit;
            classic_faults += (got & CLASSIC) != hit;
        }
    CHECK(hits > 3000 && tips > 500 && classic_faults > 1000,
          "the cases are too easy: %d hits, %d tips, %d classic faults", hits, tips,
          classic_faults);
    hb_table_destroy(table);
}

TEST(byte_x_agrees_with_the_library)
{
    check_against_library(&byte_x);
}

TEST(half_x_agrees_with_the_library)
{
    check_against_library(&half_x);
}

TEST(wide_x_agrees_with_the_library)
{
    check_against_library(&wide_x);
}

enum { TIMED_SCENES = 500, TIMED_KINDS = 8 };

static void write_sprite_boxes(void)
{
    char texts[TIMED_KINDS][96];
    const char *parts[TIMED_KINDS];
    for (int i = 0; i < TIMED_KINDS; i++) {
        snprintf(texts[i], sizeof texts[i], "{\"role\": \"body\", \"box\": [%d, %d, %d, %d]}", i,
                 i / 2, 24 - i, 21 - i / 2);
        parts[i] = texts[i];
    }
    write_table(parts, TIMED_KINDS);
}

typedef enum formation { MOVING, ONE_ROW, ONE_COLUMN, ALL_TOUCHING } formation;

static int bounce(int distance, int room)
{
    return abs(distance % (2 * room) - room);
}

// Sprites that bounce about the visible screen.
static void move_sprites(formation shape, const x_mode *mode)
{
    rng random = {64};
    for (int j = 0; j < OBJECTS; j++) {
        const int start_x = rng_int(&random, 0, 600), speed_x = rng_int(&random, 1, 5);
        const int start_y = rng_int(&random, 0, 400), speed_y = rng_int(&random, 1, 5);
        for (int i = 0; i < TIMED_SCENES; i++) {
            const bool same_x = shape == ONE_COLUMN || shape == ALL_TOUCHING;
            const bool same_y = shape == ONE_ROW || shape == ALL_TOUCHING;
            const int x = same_x ? 160 : 24 + bounce(start_x + i * speed_x, 296);
            const int y = same_y ? 140 : 50 + bounce(start_y + i * speed_y, 179);
            place(&scenes[i], j, j % TIMED_KINDS, x / mode->pixels_across, y);
        }
    }
    save_scenes(mode, TIMED_SCENES);
}

static double count_cycles(int methods)
{
    const char *text = run_scenes(methods, TIMED_SCENES) + TIMED_SCENES * OBJECTS;
    return strtod(text, NULL) / TIMED_SCENES;
}

// docs/guides/c64.md has the figures that this prints.
TEST(the_scan_takes_a_third_of_the_classic_cycles)
{
    need_tools("ca65 ld65 sim65");
    static const struct {
        const char *name;
        formation shape;
        double share;
    } cases[] = {
        {"moving", MOVING, 1.0 / 3},
        {"one row", ONE_ROW, 0.5},
        {"one column", ONE_COLUMN, 0.5},
        {"all touching", ALL_TOUCHING, 1},
    };
    write_sprite_boxes();
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        move_sprites(cases[i].shape, &half_x);
        const double idle = count_cycles(0), classic = count_cycles(CLASSIC) - idle;
        const double scan = count_cycles(SCAN) - idle, built = count_cycles(BUILD_AND_TEST) - idle;
        move_sprites(cases[i].shape, &wide_x);
        const double wide = count_cycles(SCAN) - count_cycles(0);
        print_message("%s: classic %.0f, scan %.0f, with --wide-x %.0f, build and test %.0f\n",
                      cases[i].name, classic, scan, wide, built);
        CHECK(scan > 0 && scan <= classic * cases[i].share, "%s: too slow", cases[i].name);
    }
}

// KickAssembler is not in Debian. Its listing is held only to saying what ACME's says.
TEST(every_syntax_gives_the_same_bytes)
{
    need_tools("ca65 ld65 acme");
    rng random = {3};
    hb_table_destroy(random_table(&random, FRAMES, 63, false));
    static const char *const options[] = {"", "--routines --half-x", "--routines --wide-x"};
    for (size_t i = 0; i < HB_COUNT_OF(options); i++) {
        run_ok("for f in s acme asm; do hitbox bake $T/table.json %s -o $T/table.$f || exit; done",
               options[i]);
        run_ok("ca65 $T/table.s && ld65 -C " DRIVERS "/flat.cfg $T/table.o -o $T/ca65.bin && "
               "acme --setpc 4096 -f plain -o $T/acme.bin $T/table.acme && "
               "test -s $T/acme.bin && cmp $T/ca65.bin $T/acme.bin");
        run_ok("sed 's|//|;|; s/^\\.const //; s/\\.byte/!byte/; s/\\.fill \\(.*\\), 0/!fill \\1/' "
               "$T/table.asm | cmp - $T/table.acme");
    }
}

TEST(half_x_halves_inclusive_edges)
{
    need_tools("ca65 ld65");
    const char *const parts[] = {"{\"role\": \"body\", \"box\": [8, 3, 17, 16]}",
                                 "{\"role\": \"body\", \"box\": [-3, -1, 4, 1]}"};
    write_table(parts, 2);
    const char *bytes =
        run_ok("hitbox bake $T/table.json --half-x -o $T/table.s && ca65 $T/table.s "
               "&& ld65 -C " DRIVERS "/flat.cfg $T/table.o -o $T/bin && cat $T/bin");
    static const int8_t expected[] = {4, -2, 8, 1, 3, -1, 15, 0};
    assert_memory_equal(bytes, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(byte_x_agrees_with_the_library),
        cmocka_unit_test(half_x_agrees_with_the_library),
        cmocka_unit_test(wide_x_agrees_with_the_library),
        cmocka_unit_test(the_scan_takes_a_third_of_the_classic_cycles),
        cmocka_unit_test(every_syntax_gives_the_same_bytes),
        cmocka_unit_test(half_x_halves_inclusive_edges),
    };
    return RUN_TESTS(tests);
}
