// Runs the 68000 routines under qemu, against the library.
#include "retro.h"

enum { MISSILES = 32, ALIENS = 18, FRAMES = 48, SCENES = 400, FARTHEST = 16383 };
enum { BOXES_HIT = 1, MASKS_HIT = 2, TIP_HITS = 4 };

// The driver's layouts. Its numbers are big-endian.
typedef uint8_t word[2];

typedef struct object {
    word x, y, kind;
} object;

typedef struct scene {
    word missile_count, alien_count;
    object missiles[MISSILES], aliens[ALIENS];
} scene;

typedef struct answer {
    word suspects[2], hits[2], found[MISSILES];
    uint8_t pairs[MISSILES][ALIENS];
} answer;

typedef struct tally {
    int boxes, masks, tips, cleared, false_suspects;
} tally;

static void put(word out, int value)
{
    out[0] = (uint8_t)((unsigned)value >> 8);
    out[1] = (uint8_t)value;
}

static int get(const word in)
{
    return (int16_t)(in[0] << 8 | in[1]);
}

static bool has_bit(const word halves[2], int bit)
{
    return (unsigned)get(halves[bit < 16]) >> bit % 16 & 1;
}

static int scatter(rng *random, int centre, int spread)
{
    const int value =
        (rng_one_in(random, 20) ? -centre : centre) + rng_int(random, -spread, spread);
    return value < -FARTHEST ? -FARTHEST : value > FARTHEST ? FARTHEST : value;
}

static void fill_scene(rng *random, scene *out)
{
    static const int centres[] = {0, 320, 512, -FARTHEST, FARTHEST}, spreads[] = {20, 60, 250};
    const int x = centres[rng_int(random, 0, 4)], y = centres[rng_int(random, 0, 4)];
    const int spread = spreads[rng_int(random, 0, 2)];
    put(out->missile_count, rng_one_in(random, 2) ? MISSILES : rng_int(random, 0, MISSILES));
    put(out->alien_count, rng_int(random, 0, ALIENS));
    for (int i = 0; i < MISSILES + ALIENS; i++) {
        object *thing = i < MISSILES ? &out->missiles[i] : &out->aliens[i - MISSILES];
        put(thing->x, scatter(random, x, spread));
        put(thing->y, scatter(random, y, spread));
        put(thing->kind, rng_int(random, 0, FRAMES));
    }
}

static hb_shape bounds_of(const hb_shape *shape)
{
    hb_vec2 min, max;
    return hb_shape_bounds(shape, &min, &max) ? hb_box(min.x, min.y, max.x, max.y) : *shape;
}

static int expected_for(const hb_table *table, const object *missile, const object *alien)
{
    const hb_shape a = frame_shape(table, get(missile->kind));
    const hb_shape b = frame_shape(table, get(alien->kind));
    const hb_shape box_a = bounds_of(&a), box_b = bounds_of(&b), tip = hb_point(0, 0);
    const hb_vec2 at_a = {(float)get(missile->x), (float)get(missile->y)};
    const hb_vec2 at_b = {(float)get(alien->x), (float)get(alien->y)};
    return hb_overlap(&box_a, at_a, &box_b, at_b) * BOXES_HIT |
           hb_overlap(&a, at_a, &b, at_b) * MASKS_HIT | hb_overlap(&tip, at_a, &b, at_b) * TIP_HITS;
}

static void check_scene(const hb_table *table, const scene *in, const answer *got, tally *seen)
{
    for (int i = 0; i < MISSILES; i++) {
        const bool listed = i < get(in->missile_count);
        int first = -1;
        for (int j = 0; j < ALIENS; j++) {
            const int expected = expected_for(table, &in->missiles[i], &in->aliens[j]);
            CHECK(got->pairs[i][j] == expected, "missile %d, alien %d: got %d, expected %d", i, j,
                  got->pairs[i][j], expected);
            if (first < 0 && expected & MASKS_HIT && listed && j < get(in->alien_count))
                first = j;
            seen->boxes += expected == BOXES_HIT;
            seen->masks += (expected & MASKS_HIT) != 0;
            seen->tips += (expected & TIP_HITS) != 0;
        }
        const bool suspect = has_bit(got->suspects, i);
        CHECK(suspect ? listed : first < 0, "hb_any is wrong about missile %d", i);
        CHECK(has_bit(got->hits, i) == (first >= 0), "hb_find is wrong about missile %d", i);
        CHECK(first < 0 || get(got->found[i]) == first, "missile %d found the wrong alien", i);
        seen->cleared += listed && !suspect;
        seen->false_suspects += suspect && first < 0;
    }
}

static void check_against_library(int reach, int scene_count)
{
    need_tools("m68k-linux-gnu-as m68k-linux-gnu-ld qemu-m68k");
    static scene scenes[SCENES];
    rng random = {(uint64_t)reach};
    hb_table *table = random_table(&random, FRAMES, reach, true);
    for (int i = 0; i < scene_count; i++)
        fill_scene(&random, &scenes[i]);
    scratch_bytes("scenes", scenes, (size_t)scene_count * sizeof *scenes);
    const command_result result = run_shell(
        "hitbox bake $T/table.json --routines -o $T/table.i && "
        "m68k-linux-gnu-as --mri -m68000 -I $T " DRIVERS "/68000.s -o $T/driver.o && "
        "m68k-linux-gnu-ld $T/driver.o -o $T/driver && qemu-m68k -cpu m68000 $T/driver <$T/scenes");
    CHECK(result.status == 0 && !*result.err, "exit %d: %s", result.status, result.err);
    assert_int_equal(result.out_size, (size_t)scene_count * sizeof(answer));

    tally seen = {0};
    for (int i = 0; i < scene_count; i++)
        check_scene(table, &scenes[i], (const answer *)result.out + i, &seen);
    CHECK(seen.boxes > scene_count && seen.masks > scene_count && seen.tips > scene_count &&
              seen.cleared > scene_count && seen.false_suspects > 0,
          "the cases are too easy: %d, %d, %d, %d, %d", seen.boxes, seen.masks, seen.tips,
          seen.cleared, seen.false_suspects);
    hb_table_destroy(table);
}

TEST(sprites_agree_with_the_library)
{
    _Static_assert(SCENES * MISSILES * ALIENS >= LEAST_CASES, "too few cases");
    check_against_library(33, SCENES);
}

TEST(masks_wider_than_the_grid_agree_with_the_library)
{
    check_against_library(280, 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_agree_with_the_library),
        cmocka_unit_test(masks_wider_than_the_grid_agree_with_the_library),
    };
    return RUN_TESTS(tests);
}
