// Boxes from one frame to the next: --steady, the audit's jump flag, and which of equal boxes wins.
#include "base/integer.h"
#include "support/buffer.h"
#include "support/command.h"
#include "support/random.h"

#include <hitbox/fit.h>

// Each frame is two blocks 16 px high and apart, of these widths.
static void write_blocks(const int (*widths)[2], int count)
{
    art_buffer text = {0};
    art_print(&text, "{\"version\":1,\"kinds\":{\"k\":{\"frames\":[");
    for (int i = 0; i < count; i++) {
        art_print(&text, "%s{\"parts\":[{\"role\":\"body\",\"mask\":{\"rows\":[", i ? "," : "");
        for (int y = 0; y < 16; y++) {
            art_print(&text, "%s\"", y ? "," : "");
            for (int x = 0; x < 60; x++)
                art_put(&text, x < widths[i][0] || x >= 60 - widths[i][1] ? "#" : ".", 1);
            art_print(&text, "\"");
        }
        art_print(&text, "]}}]}");
    }
    art_print(&text, "]}}}");
    scratch_text("t.json", text.data);
    art_buffer_free(&text);
}

static const char *boxes_with(const char *arguments)
{
    return run_ok("cd $T; hitbox bake %s | grep -o '\"box\": [^}]*' | tr -d '\"box: \\n'",
                  arguments);
}

TEST(boxes_that_trade_places_are_flagged_and_can_be_steadied)
{
    write_blocks((const int[][2]){{11, 10}, {10, 11}}, 2);
    assert_string_equal(boxes_with("t.json --shape boxes:2"),
                        "[0,0,11,16][50,0,60,16][49,0,60,16][0,0,10,16]");
    CHECK_CONTAINS(run_ok("hitbox audit $T/t.json --shape boxes:2"),
                   "frame 1: body: part 1's left edge jumps 50 px from frame 0");

    const char *steady = "[0,0,11,16][50,0,60,16][0,0,10,16][49,0,60,16]";
    assert_string_equal(boxes_with("t.json --shape boxes:2 --steady"), steady);
    assert_null(strstr(run_ok("hitbox audit $T/t.json --shape boxes:2 --steady"), "jumps"));
    scratch_text("r.json", "{\"recipe\":1,\"art\":[\"t.json\"],\"kinds\":{\"k\":{\"parts\":["
                           "{\"role\":\"body\",\"shape\":\"boxes:2\",\"steady\":true}]}}}");
    assert_string_equal(boxes_with("r.json"), steady);
    CHECK_CONTAINS(run_shell("hitbox info $T/t.json --steady").err,
                   "applies only to --shape boxes");
}

TEST(a_frame_unlike_the_rest_gets_its_own_boxes)
{
    write_blocks((const int[][2]){{10, 0}, {10, 0}, {0, 10}}, 3);
    assert_string_equal(boxes_with("t.json --shape boxes:1 --steady"),
                        "[0,0,10,16][0,0,10,16][50,0,60,16]");
}

TEST(boxes_with_no_art_have_nothing_to_jump_from)
{
    scratch_text("duck.air", "[Begin Action 0]\nClsn2: 1\nClsn2[0] = -10,-80,10,0\n0,0,0,0,5\n"
                             "Clsn2: 1\nClsn2[0] = -10,-40,10,0\n0,1,0,0,5\n");
    const char *report = run_ok("hitbox audit $T/duck.air");
    CHECK_CONTAINS(report, "no picture");
    assert_null(strstr(report, "jumps"));
}

// Small masks are full of ties. The hash is of what release 1.0.0 fitted to these.
TEST(ties_are_settled_as_released)
{
    rng random = {5};
    uint64_t hash = 0;
    for (int round = 0; round < 3000; round++) {
        uint8_t bits[40 * 5];
        const int width = rng_int(&random, 1, 40), height = rng_int(&random, 1, 40);
        for (size_t i = 0; i < sizeof bits; i++)
            bits[i] = round % 3 && i >= 5 && !rng_one_in(&random, 4) ? bits[i - 5]
                                                                     : (uint8_t)rng_next(&random);
        hb_mask *mask;
        CHECK_OK(
            hb_mask_from_bits(bits, width, height, &(hb_mask_options){.stride = 5}, &mask, NULL));
        const hb_fit_options options = {.type = round % 5 ? HB_FIT_BOXES : HB_FIT_BOX,
                                        .count = 1 + round % 4,
                                        .missed_cost = round % 7 / 3,
                                        .inside = round % 11 == 0};
        hb_shape boxes[4];
        int count;
        CHECK_OK(hb_fit_mask(mask, &options, boxes, &count, NULL));
        for (int i = 0; i < 2 * count; i++)
            hash = hb_hash_step(
                hash, (uint64_t)(boxes[i / 2].points[i % 2].x * 64 + boxes[i / 2].points[i % 2].y));
        hb_mask_destroy(mask);
    }
    assert_int_equal(hash, UINT64_C(0xbe1616a24d77bb93));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_that_trade_places_are_flagged_and_can_be_steadied),
        cmocka_unit_test(a_frame_unlike_the_rest_gets_its_own_boxes),
        cmocka_unit_test(boxes_with_no_art_have_nothing_to_jump_from),
        cmocka_unit_test(ties_are_settled_as_released),
    };
    return RUN_TESTS(tests);
}
