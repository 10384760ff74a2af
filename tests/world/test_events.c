// Rules, events and routines, one story at a time.
#include "arena.h"

static const hb_rule hit = {.a = "hit", .b = "hurt"};
static const hb_rule hit_once = {.a = "hit", .b = "hurt", .once = true, .no_stay = true};
static const hb_rule graze = {
    .a = "hit", .b = "graze", .once = true, .no_stay = true, .yields_to = HB_RULE(0)};

TEST(a_contact_begins_stays_and_ends)
{
    arena in = ARENA(hit);
    const hb_actor ship = ADD(&in, 'p', "ship", 0), shot = ADD(&in, 's', "shot", 3);
    STEP(&in, "");
    arena_move(&in, shot, 2.99F);
    STEP(&in, "+sp0");
    assert_true(in.events.items->a.actor == shot && in.events.items->b.actor == ship);
    STEP(&in, "=sp0");
    arena_move(&in, shot, -3);
    STEP(&in, "-sp0");
    STEP(&in, "");
    arena_close(&in);
}

TEST(no_end_is_lost)
{
    for (int cause = 0; cause < 4; cause++) {
        arena in = ARENA(hit);
        ADD(&in, 'p', "ship", 0, .team = 7);
        const hb_actor shot = ADD(&in, 's', "shot", 0);
        const hb_actor_options joined = {.kind = "shot", .team = 7, .user = 's'};
        STEP(&in, "+sp0");
        CHECK_OK(cause == 0 ? hb_actor_remove(in.world, shot, NULL)
                 : cause == 1
                     ? hb_actor_set(in.world, shot, &joined, NULL)
                     : hb_actor_enable(in.world, shot, cause == 2 ? "hit" : NULL, 0, NULL));
        STEP(&in, "-sp0");
        assert_int_equal(in.events.items->a.actor, shot);
        STEP(&in, "");
        arena_close(&in);
    }
}

TEST(a_new_frame_does_not_restart_a_contact)
{
    arena in = ARENA(hit);
    const hb_actor fighter = ADD(&in, 'f', "fighter", 0);
    ADD(&in, 's', "shot", 8);
    STEP(&in, "+sf0");
    assert_int_equal(in.events.items->b.part, 0);
    CHECK_OK(hb_actor_set_frame(in.world, fighter, 3, NULL));
    STEP(&in, "=sf0");
    assert_int_equal(in.events.items->b.part, 1);
    arena_close(&in);
}

TEST(one_attack_hits_each_victim_once_until_it_is_rearmed)
{
    arena in = ARENA(hit_once);
    ADD(&in, 'p', "ship", 0);
    ADD(&in, 'q', "ship", 100);
    const hb_actor sword = ADD(&in, 's', "shot", 0);
    STEP(&in, "+sp0");
    arena_move(&in, sword, 100);
    STEP(&in, "-sp0 +sq0");
    arena_move(&in, sword, 0);
    STEP(&in, "-sq0");
    CHECK_OK(hb_actor_rearm(in.world, sword, NULL));
    STEP(&in, "+sp0");
    STEP(&in, "");
    CHECK_OK(hb_actor_rearm(in.world, sword, NULL));
    STEP(&in, "-sp0 +sp0");
    arena_close(&in);
}

TEST(grazes_cannot_be_farmed)
{
    arena in = ARENA(hit, graze);
    ADD(&in, 'p', "ship", 0);
    const hb_actor shot = ADD(&in, 's', "shot", 10);
    STEP(&in, "+sp1");
    for (int i = 0; i < 30; i++)
        STEP(&in, "");
    arena_move(&in, shot, 100);
    STEP(&in, "-sp1");
    arena_move(&in, shot, 10);
    STEP(&in, "");
    arena_close(&in);
}

TEST(a_hit_is_no_graze)
{
    arena in = ARENA(hit, graze);
    ADD(&in, 'p', "ship", 0);
    const hb_actor shot = ADD(&in, 's', "shot", 0);
    STEP(&in, "+sp0");
    arena_move(&in, shot, 10);
    STEP(&in, "-sp0");
    arena_close(&in);
}

TEST(a_block_beats_a_hurt_whichever_way_its_rule_is_written)
{
    const hb_rule hurt = {.a = "hit", .b = "hurt", .yields_to = HB_RULE(1)};
    for (int reversed = 0; reversed < 2; reversed++) {
        arena in = ARENA(hurt, {.a = reversed ? "block" : "hit", .b = reversed ? "hit" : "block"});
        ADD(&in, 'p', "fighter", 0, .frame = 1);
        ADD(&in, 'q', "fighter", 25, .frame = 2);
        STEP(&in, reversed ? "+qp1" : "+pq1");
        arena_close(&in);
    }
}

TEST(a_trade_gives_both_events)
{
    arena in = ARENA(hit_once);
    ADD(&in, 'p', "fighter", 0, .frame = 1);
    ADD(&in, 'q', "fighter", 35, .frame = 1, .pose.flip_x = true);
    STEP(&in, "+pq0 +qp0");
    arena_close(&in);
}

TEST(teammates_meet_only_under_friendly_rules)
{
    arena in = ARENA(hit, {.a = "hit", .b = "graze", .friendly = true});
    ADD(&in, 'p', "ship", 0, .team = 1);
    ADD(&in, 's', "shot", 0, .team = 1);
    ADD(&in, 't', "shot", 0, .team = 2);
    STEP(&in, "+sp1 +tp0 +tp1");
    arena_close(&in);
}

TEST(push_boxes_say_how_to_part)
{
    arena in = ARENA({.a = "hurt", .b = "hurt", .wants_push = true});
    ADD(&in, 'p', "fighter", 0);
    ADD(&in, 'q', "fighter", 7);
    STEP(&in, "+pq0");
    const hb_event *event = in.events.items;
    assert_true(event->push.x == -3 && event->push.y == 0 && event->normal.x == -1);
    assert_true(event->point.x >= 7 && event->point.x < 10);
    arena_close(&in);
}

TEST(a_swept_actor_cannot_tunnel_and_never_comes_from_nowhere)
{
    arena in = ARENA({.a = "hit", .b = "solid", .wants_point = true});
    ADD(&in, 'w', "wall", 250);
    const hb_actor shot = ADD(&in, 's', "shot", 500, .sweep = true);
    STEP(&in, "");
    CHECK_OK(hb_actor_teleport(in.world, shot, (hb_vec2){200, 0}, NULL));
    STEP(&in, "");
    arena_move(&in, shot, 300);
    STEP(&in, "+sw0");
    assert_float_equal(in.events.items->time, 0.49F, 1e-6);
    assert_true(in.events.items->point.x == 250 && in.events.items->normal.x == -1);
    STEP(&in, "-sw0");
    arena_close(&in);
}

TEST(a_shot_that_stops_grazes_on_its_way_and_hits_nothing_behind_the_wall)
{
    arena in = ARENA({.a = "hit", .b = "hurt", .stops = true}, graze,
                     {.a = "hit", .b = "solid", .stops = true});
    ADD(&in, 'p', "ship", 60);
    ADD(&in, 'q', "ship", 90);
    ADD(&in, 'w', "wall", 50);
    ADD(&in, 'x', "wall", 50);
    const hb_actor shot = ADD(&in, 's', "shot", 0, .sweep = true);
    arena_move(&in, shot, 100);
    STEP(&in, "+sp1 +sw2");
    arena_close(&in);
}

typedef struct routine_log {
    char calls[64];
    char remover, removed; // When `remover` is called it removes `removed`, and creates a shot.
    hb_actor newcomer;
} routine_log;

static void logging_routine(void *context, hb_world *world, const hb_event *event,
                            const hb_side *self, const hb_side *other)
{
    routine_log *log = context;
    const char call[] = {" +=-"[event->type], (char)self -> user, (char)other -> user};
    memcpy(log->calls + strlen(log->calls), call, sizeof call);
    assert_int_equal(hb_world_step(world, NULL, NULL), HB_ERR_ARGUMENT);
    if (log->newcomer || (char)self->user != log->remover)
        return;
    CHECK_OK(hb_actor_remove(world, (log->removed == log->remover ? self : other)->actor, NULL));
    const hb_actor_options options = {.kind = "shot", .at = {500, 0}, .user = 'n'};
    CHECK_OK(hb_actor_create(world, &options, &log->newcomer, NULL));
}

TEST(no_routine_runs_for_a_removed_actor)
{
    static const struct {
        char remover, removed;
        const char *calls;
    } cases[] = {{0, 0, "+sp+ps+sq+qs"}, {'s', 's', "+sp+ps+qs"}, {'s', 'p', "+sp+sq+qs"}};
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        arena in = ARENA(hit);
        routine_log log = {.remover = cases[i].remover, .removed = cases[i].removed};
        CHECK_OK(hb_world_set_routine(in.world, "ship", logging_routine, &log, NULL));
        CHECK_OK(hb_world_set_routine(in.world, "shot", logging_routine, &log, NULL));
        ADD(&in, 'p', "ship", 0);
        ADD(&in, 'q', "ship", 0);
        ADD(&in, 's', "shot", 0);
        STEP(&in, "+sp0 +sq0");
        assert_string_equal(log.calls, cases[i].calls);
        arena_close(&in);
    }
}

TEST(a_handle_is_stale_when_a_new_actor_takes_its_slot)
{
    arena in = ARENA(hit_once);
    ADD(&in, 'p', "ship", 0);
    const hb_actor old = ADD(&in, 's', "shot", 0);
    STEP(&in, "+sp0");
    CHECK_OK(hb_actor_remove(in.world, old, NULL));
    STEP(&in, "-sp0");
    const hb_actor next = ADD(&in, 't', "shot", 0);
    assert_int_equal(HB_ACTOR_SLOT(next), HB_ACTOR_SLOT(old));
    assert_false(hb_actor_exists(in.world, old));
    assert_int_equal(hb_actor_remove(in.world, old, NULL), HB_ERR_STALE);
    STEP(&in, "+tp0");
    arena_close(&in);
}

TEST(rollback_neither_repeats_nor_loses_events)
{
    arena in = ARENA(hit, graze);
    ADD(&in, 'p', "ship", 0);
    const hb_actor shot = ADD(&in, 's', "shot", 0), grazer = ADD(&in, 'g', "shot", 10);
    STEP(&in, "+sp0 +gp1");
    arena_move(&in, grazer, 50);
    STEP(&in, "=sp0 -gp1");
    unsigned char snapshot[1024];
    size_t size;
    CHECK_OK(hb_world_snapshot(in.world, snapshot, sizeof snapshot, &size, NULL));
    const uint64_t hash = hb_world_hash(in.world);
    for (int replay = 0; replay < 2; replay++) {
        arena_move(&in, grazer, 10);
        STEP(&in, "=sp0");
        CHECK_OK(hb_actor_remove(in.world, shot, NULL));
        STEP(&in, "-sp0");
        assert_int_not_equal(hb_world_hash(in.world), hash);
        CHECK_OK(hb_world_restore(in.world, snapshot, size, NULL));
        assert_int_equal(hb_world_hash(in.world), hash);
    }
    arena_close(&in);
}

TEST(a_table_can_be_swapped_under_a_running_world)
{
    arena in = ARENA(hit, graze);
    routine_log log = {0};
    CHECK_OK(hb_world_set_routine(in.world, "shot", logging_routine, &log, NULL));
    ADD(&in, 'p', "ship", 0);
    ADD(&in, 's', "shot", 0);
    ADD(&in, 't', "shot", 30);
    CHECK_OK(hb_actor_enable(in.world, ADD(&in, 'u', "shot", 0), "hit", false, NULL));
    STEP(&in, "+sp0");

    const hb_frame shot = {.parts = &(hb_part){"hit", hb_point(0, 0)}, 1};
    const hb_frame ship = {.parts = &(hb_part){"hurt", hb_circle(0, 0, 40)}, 1};
    const hb_kind kinds[] = {{.name = "shot", &shot, 1}, {.name = "ship", &ship, 1}};
    hb_table *lacking, *retuned;
    hb_error error;
    CHECK_OK(hb_table_create(kinds, 1, NULL, &lacking, NULL));
    assert_int_equal(hb_world_set_table(in.world, lacking, &error), HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "no kind \"ship\"");
    hb_table_destroy(lacking);
    STEP(&in, "=sp0");

    CHECK_OK(hb_table_create(kinds, 2, NULL, &retuned, NULL));
    CHECK_OK(hb_world_set_table(in.world, retuned, NULL));
    hb_table_destroy(in.table);
    in.table = retuned;
    STEP(&in, "=sp0 +tp0");
    assert_string_equal(log.calls, "+sp=sp=sp+tp");
    arena_close(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_begins_stays_and_ends),
        cmocka_unit_test(no_end_is_lost),
        cmocka_unit_test(a_new_frame_does_not_restart_a_contact),
        cmocka_unit_test(one_attack_hits_each_victim_once_until_it_is_rearmed),
        cmocka_unit_test(grazes_cannot_be_farmed),
        cmocka_unit_test(a_hit_is_no_graze),
        cmocka_unit_test(a_block_beats_a_hurt_whichever_way_its_rule_is_written),
        cmocka_unit_test(a_trade_gives_both_events),
        cmocka_unit_test(teammates_meet_only_under_friendly_rules),
        cmocka_unit_test(push_boxes_say_how_to_part),
        cmocka_unit_test(a_swept_actor_cannot_tunnel_and_never_comes_from_nowhere),
        cmocka_unit_test(a_shot_that_stops_grazes_on_its_way_and_hits_nothing_behind_the_wall),
        cmocka_unit_test(no_routine_runs_for_a_removed_actor),
        cmocka_unit_test(a_handle_is_stale_when_a_new_actor_takes_its_slot),
        cmocka_unit_test(rollback_neither_repeats_nor_loses_events),
        cmocka_unit_test(a_table_can_be_swapped_under_a_running_world),
    };
    return RUN_TESTS(tests);
}
