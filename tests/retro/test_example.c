// Builds the C64 example, and plays its .prg under sim65.
#include "retro.h"

enum { FRAMES = 3000, SPRITES = 8, REGISTERS = 0x2f };
enum { X_HIGH = 0x10, BORDER = 0x20, COLOURS = 0x27, WHITE = 1, RED = 2 };
enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

static hb_vec2 sprite_position(const uint8_t *vic, int sprite)
{
    return (hb_vec2){(float)(vic[2 * sprite] + 256 * (vic[X_HIGH] >> sprite & 1)),
                     vic[2 * sprite + 1]};
}

static const hb_shape *sprite_shape(const hb_table *table, int sprite)
{
    const char *name = sprite == 0 ? "ship" : sprite % 2 ? "rock" : "saucer";
    return &hb_table_kind(table, hb_table_find_kind(table, name))->frames[0].parts[0].shape;
}

static const uint8_t *play(const uint8_t *joystick)
{
    scratch_bytes("joystick", joystick, FRAMES);
    run_ok("MAKEFLAGS= make -C examples/c64 HITBOX=hitbox OUT=$T");
    assert_memory_equal(read_whole_file(scratch_path("dodge.prg"), NULL), "\x01\x08", 2);
    const command_result result = run_shell(
        "ca65 --bin-include-dir $T $(sed -En 's/al (.*) \\.(start_game|play_frame)/-D\\2=0x\\1/p' "
        "$T/dodge.labels | sort -u) " DRIVERS "/dodge.s -o $T/driver.o && "
        "ld65 -t none $T/driver.o -o $T/driver && sim65 $T/driver <$T/joystick");
    CHECK(result.status == 0 && result.out_size == FRAMES * REGISTERS, "%s", result.err);
    return (const uint8_t *)result.out;
}

TEST(the_ship_follows_the_joystick_and_meets_the_others)
{
    need_tools("make ca65 ld65 sim65");
    static const int pushes[] = {UP, RIGHT, DOWN | RIGHT, LEFT, UP | RIGHT, 0, DOWN | LEFT};
    uint8_t joystick[FRAMES];
    for (size_t i = 0; i < FRAMES; i++)
        joystick[i] = (uint8_t)~pushes[i / 110 % HB_COUNT_OF(pushes)];
    const uint8_t *vic = play(joystick);
    run_ok("hitbox bake $T/*.bin --shape box -o $T/table.json");
    hb_table *table = bake_scratch("table.json");

    int x = 172, y = 228, frames_touching = 0;
    for (int i = 0; i < FRAMES; i++, vic += REGISTERS) {
        x = (x + !(joystick[i] & RIGHT) - !(joystick[i] & LEFT)) & 511;
        y = (y + !(joystick[i] & DOWN) - !(joystick[i] & UP)) & 255;
        const hb_vec2 ship = sprite_position(vic, 0);
        CHECK((int)ship.x == x && (int)ship.y == y, "frame %d: the ship is astray", i);
        bool any = false;
        for (int j = 1; j < SPRITES; j++) {
            const bool hit = hb_overlap(sprite_shape(table, 0), ship, sprite_shape(table, j),
                                        sprite_position(vic, j));
            CHECK((vic[COLOURS + j] == WHITE) == hit, "frame %d: sprite %d is wrong", i, j);
            any |= hit;
        }
        CHECK((vic[BORDER] == RED) == any, "frame %d: the border is wrong", i);
        frames_touching += any;
    }
    assert_in_range(frames_touching, 50, FRAMES - 50);
    hb_table_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_follows_the_joystick_and_meets_the_others),
    };
    return RUN_TESTS(tests);
}
