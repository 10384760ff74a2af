// The program behind make run.
#include "pictures.h"

#define DEMO(art)                                                                                  \
    "\"$(dirname \"$(command -v hitbox)\")/examples/hitbox-demo\" " art " $T/t.json $T/p.png"

TEST(our_art_gives_a_near_miss_and_a_swarm)
{
    const char *out = run_ok(DEMO("examples/art"));
    CHECK_CONTAINS(out, "the boxes say HIT, the pixels say MISS");
    CHECK_CONTAINS(out, hb_kernel_set());
    CHECK_CONTAINS(out, "Pixels, all turning too");
    CHECK_CONTAINS(run_ok("hitbox info $T/t.json"), "roles: body, hurt");
    assert_true(count_colour("p.png", 0xffd23f) > 0);
}

TEST(art_with_no_alpha_is_keyed)
{
    run_ok("mkdir $T/art");
    check_failure(run_shell(DEMO("$T/art")), 1, "no art");
    scratch_png("art/cross.png", "k#k ### k#k");
    const char *out = run_ok(DEMO("$T/art"));
    CHECK_CONTAINS(out, "--key corner");
    CHECK_CONTAINS(out, "the boxes say HIT, the pixels say MISS");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_art_gives_a_near_miss_and_a_swarm),
        cmocka_unit_test(art_with_no_alpha_is_keyed),
    };
    return RUN_TESTS(tests);
}
