// Rollback of the random game with every feature in it. Each way that a game can change a world is
// a misstep here: the hash must see it, and a restore must take it back.
#include "model.h"
#include "support/shapes.h"

enum { ACTORS = 40, BULLETS = 20, STEPS = 30 };

// The calls may be refused, as a misstep does not look at what it is changing.
typedef void misstep(model *game, hb_actor actor, hb_actor other);

static const hb_filter *solids(void)
{
    static hb_filter filter;
    filter.roles[0] = model_roles[MODEL_SOLID];
    return &filter;
}

static void attach(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_attach(game->world, actor, other, 3, -4, NULL);
}

static void detach(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_detach(game->world, actor, NULL);
    hb_actor_detach(game->world, other, NULL);
}

static void remove_and_rearm(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_remove(game->world, actor, NULL);
    hb_actor_rearm(game->world, other, NULL);
}

static void give_parts(model *game, hb_actor actor, hb_actor other)
{
    hb_mask *mask = mask_from_text(".##. #### #..#");
    const hb_part parts[] = {{model_roles[1], hb_capsule(0, 0, 30, 0, 2)},
                             {model_roles[0], hb_pixels(mask, -2, -2)}};
    hb_actor_set_parts(game->world, actor, parts, 2, NULL);
    hb_actor_set_parts(game->world, other, NULL, 0, NULL);
    hb_mask_destroy(mask);
}

static void stretch(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_set_stretch(game->world, actor, 2.5F, 0.5F, NULL);
    hb_actor_set_stretch(game->world, other, 1, 1, NULL);
}

static void start_turning(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_options options;
    if (hb_actor_get(game->world, actor, &options, NULL))
        return;
    options.turn = !options.turn;
    hb_actor_set(game->world, actor, &options, NULL);
    hb_actor_set_pose(game->world, other, (hb_pose){.angle = 100}, NULL);
}

static void walk(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_walk(game->world, actor, MODEL_BODY, 9, 4, solids(), NULL, NULL, NULL);
    hb_actor_walk(game->world, other, MODEL_BODY, -9, 4, solids(), NULL, NULL, NULL);
}

static void carry(model *game, hb_actor actor, hb_actor other)
{
    hb_actor_carry(game->world, actor, MODEL_BODY, 30, -9, solids(), NULL, NULL, NULL);
    hb_actor_carry(game->world, other, MODEL_BODY, -2, 40, solids(), NULL, NULL, NULL);
}

static void separate(model *game, hb_actor actor, hb_actor other)
{
    (void)actor, (void)other;
    CHECK_OK(hb_world_separate(game->world, MODEL_BODY, 3, solids(), NULL, NULL, NULL));
}

static void carve(model *game, hb_actor actor, hb_actor other)
{
    const hb_shape crater = hb_circle(0, 0, 25);
    CHECK_OK(hb_map_carve(game->map, &crater, (float)HB_ACTOR_SLOT(actor),
                          (float)HB_ACTOR_SLOT(other), &(hb_carve_options){.objects = true}, NULL));
}

static void fill(model *game, hb_actor actor, hb_actor other)
{
    const hb_shape girder = hb_capsule(-30, 0, 30, 9, 3);
    const char *role = game->step % 2 ? NULL : model_roles[0];
    CHECK_OK(hb_map_fill(game->map, &girder, (float)HB_ACTOR_SLOT(actor),
                         (float)HB_ACTOR_SLOT(other), role, NULL));
}

static void switch_entity(model *game, hb_actor actor, hb_actor other)
{
    const int number = (int)(HB_ACTOR_SLOT(actor ^ other) % MODEL_MAP_ENTITIES);
    CHECK_OK(hb_map_enable_entity(game->map, number, !hb_map_entity_is_enabled(game->map, number),
                                  NULL));
}

static void swap_maps(model *game, hb_actor actor, hb_actor other)
{
    (void)actor, (void)other;
    CHECK_OK(hb_world_set_map(game->world, NULL, NULL));
    CHECK_OK(hb_world_set_map(game->world, game->map, NULL));
}

static void remove_swarm(model *game, hb_actor actor, hb_actor other)
{
    hb_world_remove_swarm(game->world, (int)((actor ^ other) & 1), NULL);
}

static misstep *const missteps[] = {
    attach, detach, remove_and_rearm, give_parts, stretch,     start_turning, walk, carry, separate,
    carve,  fill,   switch_entity,    swap_maps,  remove_swarm};

// A game, and what it would save beside its world.
typedef struct saved_game {
    unsigned char snapshot[1 << 18];
    size_t size;
    model_bullet bullets[BULLETS];
} saved_game;

static void save(const model *game, saved_game *saved)
{
    CHECK_OK(hb_world_snapshot(game->world, saved->snapshot, sizeof saved->snapshot, &saved->size,
                               NULL));
    memcpy(saved->bullets, game->bullets, sizeof saved->bullets);
}

static void restore(model *game, const saved_game *saved)
{
    static saved_game again;
    CHECK_OK(hb_world_restore(game->world, saved->snapshot, saved->size, NULL));
    memcpy(game->bullets, saved->bullets, sizeof saved->bullets);
    model_show_bullets(game);
    save(game, &again);
    assert_int_equal(again.size, saved->size);
    assert_memory_equal(again.snapshot, saved->snapshot, saved->size);
}

// Counts, for each misstep, the times that the hash saw it.
static void go_astray(model *game, const model *cast, rng *random, size_t *seen)
{
    for (int steps = rng_int(random, 1, 3); steps; steps--) {
        for (int i = 0; i < 5; i++) {
            const int choice = rng_int(random, 0, (int)HB_COUNT_OF(missteps) - 1);
            const hb_actor actor = cast->entities[rng_int(random, 0, ACTORS - 1)].handle;
            const hb_actor other = cast->entities[rng_int(random, 0, ACTORS - 1)].handle;
            const uint64_t before = hb_world_hash(game->world);
            missteps[choice](game, actor, other);
            seen[choice] += hb_world_hash(game->world) != before;
        }
        if (steps > 1)
            CHECK_OK(hb_world_step(game->world, NULL, NULL));
    }
}

static void step_like(model *game, const model *leader)
{
    CHECK_OK(hb_world_step(game->world, &game->events, NULL));
    assert_int_equal(game->events.count, leader->events.count);
    if (game->events.count)
        assert_memory_equal(game->events.items, leader->events.items,
                            game->events.count * sizeof *game->events.items);
    assert_int_equal(hb_world_hash(game->world), hb_world_hash(leader->world));
}

// One game runs straight through. A second makes the same calls, but goes astray and is rolled back
// at every step. A third makes none of them, and has only the first one's snapshots.
TEST(every_feature_is_hashed_and_rolled_back)
{
    static saved_game saved;
    size_t seen[HB_COUNT_OF(missteps)] = {0}, events = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        const model_plan plan = {seed,
                                 ACTORS,
                                 BULLETS,
                                 .side = 160,
                                 .restless = 100,
                                 .has_map = true,
                                 .has_families = true,
                                 .has_two_swarms = true,
                                 .has_things = true,
                                 .has_turns = true,
                                 .has_moves = true};
        model straight = model_open(plan), rolled = model_open(plan), joined = model_open(plan);
        rng random = {seed};
        for (int step = 0; step < STEPS; step++) {
            save(&rolled, &saved);
            go_astray(&rolled, &straight, &random, seen);
            restore(&rolled, &saved);
            model_play(&straight);
            model_play(&rolled);
            save(&straight, &saved);
            go_astray(&joined, &straight, &random, seen);
            restore(&joined, &saved);

            CHECK_OK(hb_world_step(straight.world, &straight.events, NULL));
            step_like(&rolled, &straight);
            step_like(&joined, &straight);
            events += straight.events.count;
            straight.step = rolled.step = joined.step = step + 1;
        }
        model_close(&straight);
        model_close(&rolled);
        model_close(&joined);
    }
    assert_in_range(events, 5000, SIZE_MAX);
    for (size_t i = 0; i < HB_COUNT_OF(missteps); i++)
        CHECK(seen[i] >= 20, "the hash saw misstep %zu only %zu times", i, seen[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_feature_is_hashed_and_rolled_back)};
    return RUN_TESTS(tests);
}
