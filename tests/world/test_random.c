// Random games against the model: steps, questions, threads, caches and rollback.
#include "../../examples/pool.h"
#include "model.h"
#include "support/shapes.h"
#include "world/world.h"

TEST(steps_match_the_model)
{
    size_t events = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        model game = model_open(
            (model_plan){seed, .actors = seed % 3 ? 150 : 12, .bullets = seed % 5 < 2 ? 16 : 40,
                         .side = seed % 3 ? 300 : 60, .restless = 100, .has_map = seed % 4 < 2});
        for (int step = 0; step < 12; step++) {
            model_play(&game);
            model_step(&game);
            events += game.events.count;
        }
        model_close(&game);
    }
    assert_in_range(events, 20000, SIZE_MAX);
}

TEST(families_timers_and_things_match_the_model)
{
    size_t events = 0, children = 0, dormant = 0;
    for (uint64_t seed = 101; seed <= 112; seed++) {
        model game = model_open((model_plan){seed, .actors = seed % 3 ? 70 : 14, .bullets = 12,
                                             .side = seed % 3 ? 200 : 40, .restless = 100,
                                             .has_map = seed % 4 < 3, .has_families = true});
        for (int step = 0; step < 30; step++) {
            model_play(&game);
            model_step(&game);
            events += game.events.count;
        }
        for (int i = 0; i < game.plan.actors; i++)
            children += hb_actor_parent(game.world, game.entities[i].handle) != 0;
        dormant += game.world->dormant.count;
        model_close(&game);
    }
    assert_in_range(events, 10000, SIZE_MAX);
    assert_in_range(children, 100, SIZE_MAX);
    assert_in_range(dormant, 100, SIZE_MAX);
}

TEST(two_swarms_match_the_model)
{
    size_t between_bullets = 0;
    for (uint64_t seed = 101; seed <= 124; seed++) {
        model game = model_open((model_plan){seed, .actors = seed % 4 ? 20 : 200, .bullets = 61,
                                             .side = 120 + 100 * (seed % 4 == 0), .restless = 100,
                                             .has_map = seed % 3 == 1, .has_families = seed % 5 < 2,
                                             .has_two_swarms = true});
        for (int step = 0; step < 10; step++) {
            model_play(&game);
            model_step(&game);
            for (size_t i = 0; i < game.events.count; i++)
                between_bullets += !game.events.items[i].a.actor && !game.events.items[i].b.actor;
        }
        model_close(&game);
    }
    assert_in_range(between_bullets, 2000, SIZE_MAX);
}

TEST(turns_things_pushes_and_moves_match_the_model)
{
    model_tally all = {0};
    for (uint64_t seed = 201; seed <= 212; seed++) {
        model game = model_open((model_plan){seed, .actors = seed % 3 ? 50 : 14, .bullets = 12,
                                             .side = seed % 3 ? 200 : 90, .restless = 100,
                                             .has_map = seed % 4 < 3, .has_families = seed % 5 < 3,
                                             .has_two_swarms = seed % 7 == 0, .has_things = true,
                                             .has_turns = true, .has_moves = true});
        game.tally = all;
        for (int step = 0; step < 20; step++) {
            model_play(&game);
            model_step(&game);
        }
        all = game.tally;
        model_close(&game);
    }
    CHECK(all.turns > 1000 && all.fills > 150 && all.objects > 600 && all.pushes > 1000 &&
              all.walks > 100 && all.rides > 100 && all.shoves > 60 && all.nudges > 40,
          "a dull game: %zu turns, %zu fills, %zu objects, %zu pushes, %zu walks, %zu rides, %zu "
          "shoves and %zu nudges",
          all.turns, all.fills, all.objects, all.pushes, all.walks, all.rides, all.shoves,
          all.nudges);
}

static void check_found_piece(const model *game, const entity *asked, int role,
                              const hb_found *found)
{
    const hb_map_part place = {found->layer, found->cell_x, found->cell_y, .part = found->part};
    float time;
    int parts[2];
    assert_true(model_touch(model_piece(game, place), role, asked, -1, &time, parts) &&
                time == found->time);
}

static void check_found(const model *game, const entity *asked, const hb_filter *filter,
                        const hb_found *found, size_t total)
{
    size_t expected = 0;
    for (const entity *one = game->entities; one <= model_map(game); one++) {
        entity standing = *one;
        standing.is.sweep = false;
        for (int role = 0; role < MODEL_ROLES; role++) {
            float time;
            int parts[2];
            if (!one->handle || (filter->roles[0] && filter->roles[0] != model_roles[role]) ||
                (filter->team && filter->team == one->is.team) ||
                !model_touch(&standing, role, asked, -1, &time, parts))
                continue;
            size_t at = 0;
            while (at < total && (found[at].actor != one->handle ||
                                  (!one->pieces && found[at].part != parts[0]) ||
                                  strcmp(found[at].role, model_roles[role]) != 0))
                at++;
            CHECK(at < total && found[at].time == time, "a question missed an actor");
            if (one->pieces)
                check_found_piece(game, asked, role, &found[at]);
            expected++;
        }
    }
    assert_int_equal(total, expected);
    for (size_t i = 1; i < total; i++)
        assert_true(found[i - 1].time < found[i].time ||
                    (found[i - 1].time == found[i].time &&
                     HB_ACTOR_SLOT(found[i - 1].actor) <= HB_ACTOR_SLOT(found[i].actor)));
}

static hb_status ask(const model *game, const entity *asked, const hb_filter *filter,
                     hb_found *found, size_t capacity, size_t *total)
{
    return asked->is.sweep ? hb_world_sweep(game->world, asked->shapes, asked->from, asked->is.at,
                                            filter, found, capacity, total, NULL)
                           : hb_world_overlap(game->world, asked->shapes, asked->is.at, filter,
                                              found, capacity, total, NULL);
}

// Returns how many were found.
static size_t check_a_question(const model *game, rng *random)
{
    static hb_found all[2048], first[3];
    const int half = game->plan.side / 2;
    entity asked = {.alive = true, .part_count = 1, .is.sweep = rng_one_in(random, 2)};
    asked.shapes[0] = random_shape(random, random_shape_type(random), 10);
    asked.from = (hb_vec2){random_coordinate(random, half), random_coordinate(random, half)};
    asked.is.at = (hb_vec2){random_coordinate(random, half), random_coordinate(random, half)};
    model_measure(&asked);
    hb_filter filter = {.team = rng_int(random, 0, 5)};
    filter.roles[0] = rng_one_in(random, 2) ? model_roles[rng_int(random, 0, 2)] : NULL;

    size_t total, again;
    CHECK_OK(ask(game, &asked, &filter, all, HB_COUNT_OF(all), &total));
    check_found(game, &asked, &filter, all, total);
    CHECK_OK(ask(game, &asked, &filter, first, HB_COUNT_OF(first), &again));
    assert_int_equal(again, total);
    for (size_t i = 0; i < total && i < HB_COUNT_OF(first); i++)
        assert_true(first[i].actor == all[i].actor && first[i].part == all[i].part);
    filter.first = true;
    CHECK_OK(ask(game, &asked, &filter, first, HB_COUNT_OF(first), &again));
    assert_int_equal(again, total > 0);
    if (total)
        assert_true(first->actor == all->actor && first->part == all->part &&
                    first->role == all->role && first->time == all->time &&
                    first->point.x == all->point.x);
    filter.any = true;
    CHECK_OK(ask(game, &asked, &filter, NULL, 0, &again));
    assert_int_equal(again, total > 0);
    free_shape(asked.shapes);
    return total;
}

TEST(sleeping_changes_no_event_and_no_answer)
{
    rng random = {1};
    size_t found = 0;
    for (uint64_t seed = 31; seed <= 34; seed++) {
        model game = model_open((model_plan){seed, .actors = 300, .bullets = 30, .side = 600,
                                             .restless = 10, .has_map = seed != 31,
                                             .has_things = seed == 34, .has_turns = seed == 34});
        bool slept = false;
        for (int step = 0; step < 70; step++) {
            // The index's clock starts again some time after the actors have fallen asleep.
            if (step == 53)
                game.world->index.clock = HB_CLOCK_LIMIT - 4, game.world->index.must_sort = true;
            model_play(&game);
            found += check_a_question(&game, &random);
            model_step(&game);
            found += check_a_question(&game, &random);
            slept |= game.world->index.sleeping_boxes > 0;
        }
        assert_true(slept);
        model_close(&game);
    }
    assert_in_range(found, 500, SIZE_MAX);
}

TEST(long_casts_through_a_crowd_find_each_actor_once)
{
    rng random = {2};
    model game = model_open((model_plan){40, .actors = 4000, .side = 3000, .restless = 1});
    size_t found = 0;
    for (int i = 0; i < 60; i++) {
        model_play(&game);
        found += check_a_question(&game, &random);
    }
    assert_in_range(found, 200, SIZE_MAX);
    model_close(&game);
}

static void check_same_events(const hb_events *a, const hb_events *b)
{
    assert_int_equal(a->count, b->count);
    if (a->count)
        assert_memory_equal(a->items, b->items, a->count * sizeof *a->items);
}

TEST(threads_and_caches_change_nothing)
{
    pool workers;
    pool_start(&workers, 3);
    model_plan plan = {50, .actors = 3000, .side = 1100, .restless = 100};
    model games[3] = {model_open(plan)};
    plan.options = (hb_world_options){.tasks = pool_tasks(&workers)};
    games[1] = model_open(plan);
    plan.options.tasks.workers = 2;
    plan.options.cache_bytes = 1;
    games[2] = model_open(plan);
    for (int step = 0; step < 3; step++) {
        model_play(games);
        model_step(games);
        assert_in_range(games->events.count, 1000, SIZE_MAX);
        for (int i = 1; i < 3; i++) {
            model_play(&games[i]);
            CHECK_OK(hb_world_step(games[i].world, &games[i].events, NULL));
            check_same_events(&games->events, &games[i].events);
            assert_int_equal(hb_world_hash(games[i].world), hb_world_hash(games->world));
        }
    }
    for (int i = 0; i < 3; i++)
        model_close(&games[i]);
    pool_stop(&workers);
}

enum { SHARED_CASTS = 64 };

typedef struct shared_casts {
    const model *game;
    hb_shape shape;
    size_t totals[SHARED_CASTS];
    hb_found first[SHARED_CASTS];
} shared_casts;

static void cast_one(void *data, int i)
{
    shared_casts *casts = data;
    const hb_vec2 from = {-200, (float)(6 * i - 200)}, to = {200, (float)(200 - 5 * i)};
    const hb_filter filter = {.roles = {model_roles[i % MODEL_ROLES]}};
    hb_world_sweep(casts->game->world, &casts->shape, from, to, &filter, &casts->first[i], 1,
                   &casts->totals[i], NULL);
}

TEST(a_shared_world_answers_many_threads_and_is_only_read)
{
    pool workers;
    pool_start(&workers, 3);
    const hb_tasks tasks = pool_tasks(&workers);
    static unsigned char before[sizeof(hb_world)];
    hb_mask *mask = mask_from_text(".#. ### .#.");
    model game = model_open((model_plan){55, .actors = 400, .side = 400, .restless = 50, true});
    for (int step = 0; step < 3; step++) {
        shared_casts alone = {&game, .shape = hb_pixels(mask, 0, 0)}, together = alone;
        model_play(&game);
        CHECK_OK(hb_world_share(game.world, NULL));
        memcpy(before, game.world, sizeof before);
        tasks.run(tasks.context, cast_one, &together, SHARED_CASTS);
        assert_memory_equal(before, game.world, sizeof before);
        model_step(&game);
        for (int i = 0; i < SHARED_CASTS; i++) {
            cast_one(&alone, i);
            assert_in_range(together.totals[i], 1, SIZE_MAX);
            assert_true(together.totals[i] == alone.totals[i] &&
                        together.first[i].actor == alone.first[i].actor &&
                        together.first[i].time == alone.first[i].time);
        }
    }
    model_close(&game);
    hb_mask_destroy(mask);
    pool_stop(&workers);
}

// One game runs straight through. In the other, every step is first played wrongly and taken back.
TEST(rolling_back_replays_byte_for_byte)
{
    static unsigned char snapshot[1 << 19];
    for (uint64_t seed = 61; seed <= 70; seed++) {
        const model_plan plan = {seed,
                                 .actors = 100,
                                 .bullets = 30,
                                 .side = 250,
                                 .restless = 100,
                                 .has_map = seed % 2,
                                 .has_families = seed > 64,
                                 .has_two_swarms = seed % 3 == 2};
        model straight = model_open(plan), rolled = model_open(plan);
        for (int step = 0; step < 40; step++) {
            model_play(&straight);
            model_play(&rolled);
            size_t size;
            model_bullet bullets[30];
            memcpy(bullets, rolled.bullets, sizeof bullets);
            CHECK_OK(hb_world_snapshot(rolled.world, snapshot, sizeof snapshot, &size, NULL));
            for (int i = step % 7; i < plan.actors; i += 7) {
                hb_actor extra;
                hb_actor_set_pose(rolled.world, rolled.entities[i].handle, (hb_pose){.angle = 5},
                                  NULL);
                hb_actor_remove(rolled.world, rolled.entities[(i + 1) % plan.actors].handle, NULL);
                CHECK_OK(hb_actor_create(rolled.world, &rolled.entities[i].is, &extra, NULL));
            }
            if (rolled.map)
                CHECK_OK(hb_map_set(rolled.map, 0, step % 8, 0, 1, NULL));
            CHECK_OK(hb_world_step(rolled.world, NULL, NULL));
            CHECK_OK(hb_world_restore(rolled.world, snapshot, size, NULL));
            memcpy(rolled.bullets, bullets, sizeof bullets);

            CHECK_OK(hb_world_step(straight.world, &straight.events, NULL));
            CHECK_OK(hb_world_step(rolled.world, &rolled.events, NULL));
            check_same_events(&straight.events, &rolled.events);
            assert_int_equal(hb_world_hash(rolled.world), hb_world_hash(straight.world));
        }
        model_close(&straight);
        model_close(&rolled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_match_the_model),
        cmocka_unit_test(two_swarms_match_the_model),
        cmocka_unit_test(families_timers_and_things_match_the_model),
        cmocka_unit_test(turns_things_pushes_and_moves_match_the_model),
        cmocka_unit_test(sleeping_changes_no_event_and_no_answer),
        cmocka_unit_test(long_casts_through_a_crowd_find_each_actor_once),
        cmocka_unit_test(threads_and_caches_change_nothing),
        cmocka_unit_test(a_shared_world_answers_many_threads_and_is_only_read),
        cmocka_unit_test(rolling_back_replays_byte_for_byte),
    };
    return RUN_TESTS(tests);
}
