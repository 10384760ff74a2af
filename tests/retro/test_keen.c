#include "retro.h"

// Width, height, orgx, orgy, xl, yl, xh, yh and shifts, for two frames.
static const int16_t records[] = {3, 32, -32, 16, 8,   17,  300, 511, 4,
                                  1, 8,  0,   0,  -24, -16, 0,   0,   1};

static void make_table(uint8_t *bytes)
{
    for (size_t i = 0; i < sizeof records; i++)
        bytes[i] = (uint8_t)((uint16_t)records[i / 2] >> i % 2 * 8);
}

TEST(boxes_are_in_sixteenths)
{
    uint8_t bytes[sizeof records];
    make_table(bytes);
    scratch_bytes("SPRITES.KDR", bytes, sizeof bytes);
    const char *json = run_ok("hitbox bake $T/SPRITES.KDR --from keen");
    CHECK_CONTAINS(json, "\"size\": [24, 32],\n          \"origin\": [2, -1]");
    CHECK_CONTAINS(json, "\"box\": [0.5, 1.0625, 18.75, 31.9375]");
    CHECK_CONTAINS(json, "\"box\": [-1.5, -1, 0, 0]");
    run_ok("hitbox show $T/SPRITES.KDR --from keen -o $T/sprites.png");
}

TEST(damaged_tables_are_refused)
{
    uint8_t bytes[sizeof records];
    make_table(bytes);
    check_cuts_are_refused("cut.keen", bytes, 19, sizeof bytes);
    check_damage_is_survived("damaged.keen", bytes, sizeof bytes);
    bytes[19] = 0x80;
    scratch_bytes("packed.keen", bytes, sizeof bytes);
    check_failure(run_shell("hitbox bake $T/packed.keen"), 1, "byte 18: frame 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_are_in_sixteenths),
        cmocka_unit_test(damaged_tables_are_refused),
    };
    return RUN_TESTS(tests);
}
