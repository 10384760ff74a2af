// Questions and debug drawing. Random ones are in test_random.c.
#include "arena.h"
#include "support/shapes.h"

#include <math.h>
#include <stdio.h>

static const hb_rule hit = {.a = "hit", .b = "hurt"};

static size_t hurt_at(const arena *in, float x)
{
    const hb_shape point = hb_point(0, 0);
    const hb_filter filter = {.roles = {"hurt"}};
    size_t total;
    CHECK_OK(hb_world_overlap(in->world, &point, (hb_vec2){x, 0}, &filter, NULL, 0, &total, NULL));
    return total;
}

TEST(an_answer_is_never_a_step_late)
{
    arena in = ARENA(hit);
    const hb_actor ship = ADD(&in, 'p', "ship", 0, .sweep = true);
    assert_int_equal(hurt_at(&in, 0), 1);
    STEP(&in, "");
    arena_move(&in, ship, 100);
    assert_true(hurt_at(&in, 0) == 0 && hurt_at(&in, 50) == 0 && hurt_at(&in, 100) == 1);
    CHECK_OK(hb_actor_remove(in.world, ship, NULL));
    assert_int_equal(hurt_at(&in, 100), 0);
    arena_close(&in);
}

TEST(an_actor_asks_what_it_would_hit_under_the_rules)
{
    arena in = ARENA(hit);
    const hb_actor ship = ADD(&in, 'p', "ship", 0, .team = 1), shot = ADD(&in, 's', "shot", 50);
    ADD(&in, 't', "shot", 50, .team = 1);
    ADD(&in, 'w', "wall", 50);
    hb_found found[4];
    size_t total;
    CHECK_OK(hb_actor_overlap(in.world, ship, (hb_vec2){40, 0}, NULL, found, 4, &total, NULL));
    assert_int_equal(total, 0);
    CHECK_OK(hb_actor_overlap(in.world, ship, (hb_vec2){50, 0}, NULL, found, 4, &total, NULL));
    assert_true(total == 1 && found->actor == shot && found->user == 's');
    assert_string_equal(found->role, "hit");
    STEP(&in, "");
    arena_close(&in);
}

TEST(roles_touch_without_a_rule_and_a_bit_set_says_who_touched)
{
    arena in = ARENA(hit);
    ADD(&in, 'p', "ship", 0, .team = 1);
    ADD(&in, 't', "shot", 0, .team = 1);
    const hb_actor shot = ADD(&in, 's', "shot", 50);
    assert_false(hb_world_roles_touch(in.world, "hit", "graze"));
    assert_false(hb_world_roles_touch(in.world, "hurt", "graze"));
    arena_move(&in, shot, 0);
    assert_true(hb_world_roles_touch(in.world, "hit", "graze"));
    assert_false(hb_world_roles_touch(in.world, "hit", NULL));
    STEP(&in, "+sp0");
    uint64_t words[2] = {9, 9};
    assert_int_equal(hb_world_touching(in.world, words, 2), 1);
    assert_true(words[0] == 5 && words[1] == 0);
    arena_close(&in);
}

static void add_length(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 to)
{
    ((float *)context)[part->part] += hypotf(to.x - from.x, to.y - from.y);
}

TEST(outlines_have_the_length_of_their_shapes)
{
    hb_mask *ring = mask_from_text("### #.# ###");
    const hb_part parts[] = {{"a", hb_box(0, 0, 4, 3)},
                             {"a", hb_circle(0, 0, 10)},
                             {"b", hb_capsule(0, 0, 30, 40, 10)},
                             {"b", hb_pixels(ring, 0, 0)}};
    const float expected[] = {14, 62.8F, 162.8F, 16};
    arena in = {0};
    CHECK_OK(hb_table_create(&(hb_kind){.name = "all", &(hb_frame){.parts = parts, 4}, 1}, 1, NULL,
                             &in.table, NULL));
    CHECK_OK(hb_world_create(in.table, NULL, 0, NULL, &in.world, NULL));
    ADD(&in, 'a', "all", 0, .pose.angle = 90);
    ADD(&in, 'b', "all", 1000);
    ADD(&in, 'c', "all", 0, .disabled = true);
    float lengths[4] = {0};
    const hb_draw_options options = {
        .line = add_length, .context = lengths, .view_min = {-99, -99}, .view_max = {99, 99}};
    CHECK_OK(hb_world_draw(in.world, &options, NULL));
    for (int i = 0; i < 4; i++)
        assert_float_equal(lengths[i], expected[i], 0.2);
    arena_close(&in);
    hb_mask_destroy(ring);
}

static void note_owner(void *context, const hb_drawn *part)
{
    char *text = context;
    snprintf(text + strlen(text), 16, "%c%d:%d ", part->actor ? 'a' : 'b', part->swarm,
             part->bullet == HB_NO_BULLET ? -1 : (int)part->bullet);
}

TEST(a_drawn_bullet_names_its_swarm_and_index)
{
    arena in = ARENA({.a = "hit", .b = "solid"});
    ADD(&in, 'w', "wall", 0);
    const float x[] = {0, 1000, 20}, y[] = {0, 0, 0};
    const hb_world_swarm_options shots = {.types = &(hb_bullet_type){.kind = "shot"},
                                          .type_count = 1};
    for (int swarm = 0; swarm < 2; swarm++) {
        const hb_bullets view = {.x = x + swarm, .y = y, .count = 3 - (size_t)swarm};
        CHECK_OK(hb_world_add_swarm(in.world, &shots, NULL, NULL));
        CHECK_OK(hb_world_set_bullets(in.world, swarm, &view, NULL, NULL));
    }
    char owners[128] = "";
    const hb_draw_options options = {
        .shape = note_owner, .context = owners, .view_min = {-99, -99}, .view_max = {99, 99}};
    CHECK_OK(hb_world_draw(in.world, &options, NULL));
    assert_string_equal(owners, "a-1:-1 b0:0 b0:2 b1:1 ");
    arena_close(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_is_never_a_step_late),
        cmocka_unit_test(an_actor_asks_what_it_would_hit_under_the_rules),
        cmocka_unit_test(roles_touch_without_a_rule_and_a_bit_set_says_who_touched),
        cmocka_unit_test(outlines_have_the_length_of_their_shapes),
        cmocka_unit_test(a_drawn_bullet_names_its_swarm_and_index),
    };
    return RUN_TESTS(tests);
}
