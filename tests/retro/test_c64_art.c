// Raw C64 sprites and SpritePad projects.
#include "retro.h"

#include "support/buffer.h"

enum { OVERLAY = 0x10, EXPAND_X = 0x20, EXPAND_Y = 0x40, MULTICOLOUR = 0x80 };

// Pixel 1 of the top row and pixel 22 of the bottom row: the two bit pairs that are half clear.
static void put_sprite(art_buffer *file, int flags)
{
    const uint8_t block[64] = {[0] = 0x40, [62] = 0x02, [63] = (uint8_t)flags};
    art_put(file, block, sizeof block);
}

static void check_sprite(const hb_frame *frame, int flags)
{
    const int across = flags & EXPAND_X ? 2 : 1, down = flags & EXPAND_Y ? 2 : 1;
    assert_int_equal(frame->width, 24 * across);
    assert_int_equal(frame->height, 21 * down);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const int column = x / across, row = y / down;
            const bool top = flags & MULTICOLOUR ? column < 2 : column == 1;
            const bool bottom = flags & MULTICOLOUR ? column >= 22 : column == 22;
            CHECK(covers(frame, x, y) == ((row == 0 && top) || (row == 20 && bottom)),
                  "flags %x: pixel %d,%d", (unsigned)flags, x, y);
        }
}

static void save(const char *name, art_buffer *file)
{
    scratch_bytes(name, file->data, file->size);
    art_buffer_free(file);
}

TEST(raw_sprites_follow_their_options)
{
    static const struct {
        const char *options;
        int flags;
    } cases[] = {
        {"", 0},
        {"--c64 hires --expand x", EXPAND_X},
        {"--c64 multicolour --expand y", MULTICOLOUR | EXPAND_Y},
        {"--c64 multicolor --expand XY", MULTICOLOUR | EXPAND_X | EXPAND_Y},
        {"--c64 flags", MULTICOLOUR | EXPAND_X},
        {"--c64 flags --expand none", MULTICOLOUR},
    };
    art_buffer file = {0};
    art_put(&file, "\x00\x20", 2);
    put_sprite(&file, MULTICOLOUR | EXPAND_X);
    put_sprite(&file, MULTICOLOUR | EXPAND_X);
    scratch_bytes("ship.bin", file.data + 2, file.size - 3); // The last block has no padding.
    save("ship.PRG", &file);
    for (size_t i = 0; i < 2 * HB_COUNT_OF(cases); i++) {
        hb_table *table = bake_with(i % 2 ? "ship.bin" : "ship.PRG", cases[i / 2].options);
        assert_int_equal(hb_table_kind(table, 0)->frame_count, 2);
        check_sprite(&hb_table_kind(table, 0)->frames[0], cases[i / 2].flags);
        hb_table_destroy(table);
    }
    CHECK_CONTAINS(run_shell("hitbox bake $T/ship.bin").err, "marks it as multicolour");
}

TEST(other_raw_files_are_refused)
{
    static const uint8_t zeros[130], program[66] = {0x01, 0x08};
    check_cuts_are_refused("cut.bin", zeros, 65, 127);
    check_cuts_are_refused("cut.prg", zeros, 1, 65);
    scratch_bytes("game.prg", program, sizeof program);
    check_failure(run_shell("hitbox bake $T/game.prg"), 1, "it loads at $0801");
    scratch_bytes("loaded.bin", zeros, sizeof zeros);
    check_failure(run_shell("hitbox bake $T/loaded.bin"), 1, "name it .prg");
}

TEST(every_spritepad_version_is_read)
{
    static const struct {
        uint8_t header[20];
        size_t size;
    } versions[] = {
        {{0, 1, 2}, 3},
        {{'S', 'P', 'D', 1, 7, 0}, 9},
        {{'S', 'P', 'D', 2, 0, 8}, 16},
        {{'S', 'P', 'D', 3, 0, 8}, 16},
        {{'S', 'P', 'D', 4, 0, 8, [16] = 1}, 20},
        {{'S', 'P', 'D', 5, 0, 8, [16] = 1}, 20},
    };
    for (size_t version = 0; version < HB_COUNT_OF(versions); version++) {
        art_buffer file = {0};
        art_put(&file, versions[version].header, versions[version].size);
        for (int i = 0; i < 8; i++)
            put_sprite(&file, i << 5 | 5);
        if (version == 1)
            art_put(&file, "\0\0\1\0", 4); // The animation that is not in use.
        check_cuts_are_refused("cut.spd", file.data, version ? 4 : file.size - 63, file.size);
        save("ship.spd", &file);

        hb_table *table = bake_scratch("ship.spd");
        const hb_kind *kind = hb_table_kind(table, 0);
        assert_int_equal(kind->frame_count, 8);
        assert_int_equal(kind->clip_count, 0);
        for (int i = 0; i < 8; i++)
            check_sprite(&kind->frames[i], i << 5);
        hb_table_destroy(table);
    }
    hb_table *plain = bake_with("ship.spd", "--expand none");
    check_sprite(&hb_table_kind(plain, 0)->frames[7], MULTICOLOUR);
    hb_table_destroy(plain);
    scratch_text("new.spd", "SPD\x06 and whatever follows");
    check_failure(run_shell("hitbox bake $T/new.spd"), 1, "new.spd: byte 3: SpritePad version 6");
}

TEST(overlays_join_their_sprite_and_animations_become_clips)
{
    art_buffer file = {0};
    art_put(&file, "SPD\1\4\1\0\0\0", 9);
    for (int i = 0; i < 5; i++)
        put_sprite(&file, i == 1 ? EXPAND_X : i == 0 || i == 4 ? OVERLAY : 0);
    static const uint8_t animations[] = {0, 4, 3, 4, 3, 5, 0x90, 0x80};
    art_put(&file, animations, sizeof animations);
    check_damage_is_survived("damaged.spd", file.data, file.size);
    scratch_bytes("ship.spd", file.data, file.size);
    file.data[file.size - 5] = 5;
    file.data[file.size - sizeof animations - 1] = 0; // No overlay, so no warning.
    save("beyond.spd", &file);

    hb_table *table = bake_scratch("ship.spd");
    const hb_kind *kind = hb_table_kind(table, 0);
    assert_int_equal(kind->frames[0].width, 48);
    assert_int_equal(hb_mask_area(kind->frames[0].parts[0].shape.mask), 6);
    check_sprite(&kind->frames[1], EXPAND_X);
    check_sprite(&kind->frames[4], 0);
    static const int there_and_back[] = {0, 2, 3, 2};
    assert_int_equal(kind->clip_count, 2);
    assert_int_equal(kind->clips[0].frame_count, 4);
    assert_memory_equal(kind->clips[0].frames, there_and_back, sizeof there_and_back);
    assert_true(kind->clips[0].loops && kind->frames[2].ms == 60 && kind->frames[4].ms == 100);
    hb_table_destroy(table);
    check_failure(run_shell("hitbox bake $T/beyond.spd"), 1, "animation 1 runs from sprite 4 to 5");
}

TEST(audit_shows_what_half_x_costs)
{
    const uint8_t block[64] = {0x7e, 0, 0, 0x7e}; // Pixels 1 to 6 of two rows.
    scratch_bytes("bar.bin", block, sizeof block);
    CHECK_CONTAINS(run_ok("hitbox audit $T/bar.bin --shape box --json"),
                   "\"both\":12,\"phantom\":0,\"missed\":0");
    CHECK_CONTAINS(run_ok("hitbox audit $T/bar.bin --shape box --json --half-x"),
                   "\"both\":12,\"phantom\":4,\"missed\":0");
}

TEST(version_5_has_wide_animations_and_distant_overlays)
{
    static const uint8_t header[20] = {'S', 'P', 'D', 5, 2, 0x2c, 1, [9] = 2, [16] = 200};
    static const uint8_t animations[] = {0, 0, 0, 0, 0xff, 0, 0, 0, 2, 0, 1, 1, 2, 3, 5, 0, 0, 0};
    art_buffer file = {0};
    art_put(&file, header, sizeof header);
    for (int i = 0; i < 300; i++)
        put_sprite(&file, i == 0 || i == 100 ? OVERLAY : i == 200 ? EXPAND_X : 0);
    art_put(&file, animations, sizeof animations);
    check_cuts_are_refused("cut.spd", file.data, file.size - sizeof animations, file.size);
    scratch_bytes("ship.spd", file.data, file.size);
    file.data[7] = 1;
    save("tiles.spd", &file);

    hb_table *table = bake_scratch("ship.spd");
    const hb_kind *kind = hb_table_kind(table, 0);
    assert_int_equal(kind->frames[0].width, 48);
    assert_int_equal(kind->clip_count, 2);
    assert_int_equal(kind->clips[0].frame_count, 3);
    assert_memory_equal(kind->clips[0].frames, ((const int[]){0, 1, 2}), 3 * sizeof(int));
    assert_string_equal(kind->clips[1].name, "animation2");
    assert_int_equal(kind->clips[1].frame_count, 3);
    assert_memory_equal(kind->clips[1].frames, ((const int[]){255, 256, 257}), 3 * sizeof(int));
    assert_true(kind->frames[1].ms == 60 && kind->frames[257].ms == 100);
    hb_table_destroy(table);
    const char *warnings = run_shell("hitbox info $T/tiles.spd --grid 8x8").err;
    CHECK_CONTAINS(warnings, "sprite 100 has an overlay, but there is no sprite 300");
    CHECK_CONTAINS(warnings, "what follows the sprites is not read");
    CHECK_CONTAINS(warnings, "--grid is not applied");
}

TEST(a_folder_of_raw_sprites_needs_their_mode)
{
    static const uint8_t block[64] = {0x40};
    run_ok("mkdir $T/raw");
    scratch_bytes("raw/a.bin", block, sizeof block);
    scratch_bytes("raw/b.txt", block, sizeof block);
    CHECK_CONTAINS(run_shell("hitbox info $T/raw").err, "a.bin: passed over: if it holds C64");
    assert_string_equal(
        run_shell("hitbox info $T/raw --c64 multicolour").out,
        "1 kind, 1 role\na: 1 frame of 24x21, 1 part, 2 mask pixels; roles: body\n");
    check_failure(run_shell("hitbox info $T/raw/b.txt"), 1, "raw data needs --from");
    CHECK_CONTAINS(run_shell("hitbox info $T/raw/a.bin --grid 8x8").err, "--grid is not applied");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_sprites_follow_their_options),
        cmocka_unit_test(other_raw_files_are_refused),
        cmocka_unit_test(every_spritepad_version_is_read),
        cmocka_unit_test(overlays_join_their_sprite_and_animations_become_clips),
        cmocka_unit_test(audit_shows_what_half_x_costs),
        cmocka_unit_test(version_5_has_wide_animations_and_distant_overlays),
        cmocka_unit_test(a_folder_of_raw_sprites_needs_their_mode),
    };
    return RUN_TESTS(tests);
}
