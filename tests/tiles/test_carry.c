// Moving solids: named cases, and a random walker among random lifts and crushers.
#include "level.h"
#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

enum { PLAYER, SLAB, PLATFORM, CRATE, BALL, WEDGE, ROCK, CAPSULE, SPRITE, FRAMES };

typedef struct stage {
    hb_table *table;
    hb_map *map;
    hb_world *world;
    int body;
    counting_heap heap;
} stage;

static void open_stage(stage *it, const char *rows)
{
    hb_mask *rock = mask_from_text("..####################.. ######################## "
                                   "######################## ....################....");
    hb_mask *sprite = mask_from_text(".####. ###### ###### ###### .####. .####. ###### ######");
    const hb_part parts[] = {{"body", hb_box(-5, -24, 5, 0)},
                             {"solid", hb_box(-16, 0, 16, 8)},
                             {"one_way", hb_box(-16, 0, 16, 4)},
                             {"body", hb_box(-8, -16, 8, 0)},
                             {"solid", hb_box(-8, -16, 8, 0)},
                             {"solid", hb_circle(0, 0, 12)},
                             {"solid", hb_polygon((hb_vec2[]){{-20, 10}, {20, -6}, {20, 10}}, 3)},
                             {"solid", hb_pixels(rock, -12, 0)},
                             {"body", hb_capsule(0, -16, 0, -4, 4)},
                             {"body", hb_pixels(sprite, -3, -8)}};
    hb_frame frames[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        frames[i] = (hb_frame){.parts = parts + i + (i > CRATE), .part_count = 1 + (i == CRATE)};
    *it = (stage){.map = rows ? level_from_text(rows) : NULL};
    const hb_kind kind = {.name = "thing", .frames = frames, .frame_count = FRAMES};
    CHECK_OK(hb_table_create(&kind, 1, NULL, &it->table, NULL));
    const hb_world_options options = {.map = it->map, .allocator = heap_allocator(&it->heap)};
    CHECK_OK(hb_world_create(it->table, NULL, 0, &options, &it->world, NULL));
    it->body = hb_table_find_role(it->table, "body");
    hb_mask_destroy(rock);
    hb_mask_destroy(sprite);
}

static void close_stage(stage *it)
{
    hb_world_destroy(it->world);
    hb_table_destroy(it->table);
    hb_map_destroy(it->map);
    assert_int_equal(it->heap.live, 0);
}

static hb_actor spawn(const stage *it, int frame, float x, float y)
{
    hb_actor actor;
    const hb_actor_options options = {"thing", frame, {x, y}, .user = (uint64_t)frame};
    CHECK_OK(hb_actor_create(it->world, &options, &actor, NULL));
    return actor;
}

static hb_vec2 place_of(const stage *it, hb_actor actor)
{
    hb_actor_options now;
    CHECK_OK(hb_actor_get(it->world, actor, &now, NULL));
    return now.at;
}

static bool is_at(const stage *it, hb_actor actor, float x, float y)
{
    return place_of(it, actor).x == x && place_of(it, actor).y == y;
}

static hb_passengers carry(const stage *it, hb_actor solid, float dx, float dy)
{
    hb_passengers passengers;
    CHECK_OK(hb_actor_carry(it->world, solid, it->body, dx, dy, NULL, NULL, &passengers, NULL));
    return passengers;
}

static hb_walked walk(const stage *it, hb_actor actor, float dx, float dy)
{
    hb_walked walked;
    CHECK_OK(hb_actor_walk(it->world, actor, it->body, dx, dy, NULL, NULL, &walked, NULL));
    return walked;
}

// A ceiling down to y = 16, a wall from x = 112, a slope from x = 80, and a floor at y = 112.
static const char *const room =
    "######## .......# .......# .......# .......# .......# ...../## ########";

TEST(named_carries)
{
    static const struct {
        const char *name;
        int solid;
        hb_vec2 solid_at, from, by, at;
        const char *flags; // Riding, pushed, crushed; or none, if it is left alone.
    } cases[] = {
        {"a rising lift", SLAB, {40, 60}, {40, 60}, {0, -3}, {40, 57}, "r"},
        {"a rising platform", PLATFORM, {40, 60}, {40, 60}, {0, -3}, {40, 57}, "r"},
        {"a falling lift", SLAB, {40, 60}, {40, 60}, {-500.5F, 30}, {-460.5F, 90}, "r"},
        {"by its toes", SLAB, {40, 60}, {60.5F, 60}, {2, 0}, {62.5F, 60}, "r"},
        {"just off it", SLAB, {40, 60}, {61, 60}, {0, -9}, {61, 60}, ""},
        {"just above it", SLAB, {40, 60}, {40, 59}, {9, 0}, {40, 59}, ""},
        {"scooped up", PLATFORM, {40, 90}, {40, 60}, {0, -40}, {40, 50}, "p"},
        {"a platform from the side", PLATFORM, {0, 50}, {40, 60}, {60, 0}, {40, 60}, ""},
        {"a platform from above", PLATFORM, {40, 20}, {40, 60}, {0, 60}, {40, 60}, ""},
        {"set down", SLAB, {40, 100}, {40, 100}, {0, 40}, {40, 112}, "r"},
        {"held back by a wall", SLAB, {100, 60}, {100, 60}, {12, -2}, {107, 58}, "r"},
        {"scraped off", SLAB, {100, 60}, {100, 60}, {90, 0}, {107, 60}, "r"},
        {"pushed", SLAB, {0, 100}, {30, 112}, {20, 0}, {41, 112}, "p"},
        {"but not lifted", SLAB, {0, 100}, {30, 112}, {20, -4}, {41, 112}, "p"},
        {"pushed at speed", SLAB, {80, 50}, {30, 60}, {-9000, 0}, {-8941, 60}, "p"},
        {"pushed up a slope", SLAB, {40, 92}, {70, 112}, {20, 0}, {81, 106}, "p"},
        {"against a wall", SLAB, {60, 50}, {100, 60}, {26, 0}, {107, 60}, "p"},
        {"and a little more", SLAB, {60, 50}, {100, 60}, {26.01F, 0}, {107, 60}, "pc"},
        {"right through", SLAB, {60, 50}, {100, 60}, {900, 0}, {107, 60}, "pc"},
        {"a crusher", SLAB, {40, 80}, {40, 112}, {0, 8}, {40, 112}, "pc"},
        {"a crusher that has come down", SLAB, {40, 88}, {40, 112}, {0, 1}, {40, 112}, "pc"},
        {"on a slant, at speed", SLAB, {40, 50}, {40, 82}, {26, 72}, {40, 112}, "pc"},
        {"into the ceiling", SLAB, {40, 50}, {40, 50}, {0, -20}, {40, 40}, "rc"},
        {"a platform into it", PLATFORM, {40, 50}, {40, 50}, {0, -20}, {40, 40}, "rc"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        stage it;
        open_stage(&it, room);
        const hb_actor solid = spawn(&it, cases[i].solid, cases[i].solid_at.x, cases[i].solid_at.y);
        const hb_actor player = spawn(&it, PLAYER, cases[i].from.x, cases[i].from.y);
        const hb_passengers moved = carry(&it, solid, cases[i].by.x, cases[i].by.y);
        char flags[3] = "";
        if (moved.count) {
            flags[0] = moved.items->riding ? 'r' : 'p';
            flags[1] = moved.items->crushed ? 'c' : '\0';
            assert_true(moved.items->actor == player && moved.items->at.x == cases[i].at.x);
        }
        const hb_vec2 at = place_of(&it, player);
        CHECK(is_at(&it, player, cases[i].at.x, cases[i].at.y) && !strcmp(flags, cases[i].flags),
              "%s: at (%g, %g), \"%s\"", cases[i].name, (double)at.x, (double)at.y, flags);
        assert_true(place_of(&it, solid).y == cases[i].solid_at.y + cases[i].by.y);
        close_stage(&it);
    }
}

TEST(a_falling_player_always_lands_on_a_rising_platform)
{
    for (int i = 0; i < 100; i++) {
        stage it;
        open_stage(&it, NULL);
        const hb_actor lift = spawn(&it, PLATFORM, 0, 0);
        const hb_actor player = spawn(&it, PLAYER, 0, -60 - (float)i * 0.37F);
        hb_walked walked = {0};
        for (int tick = 1; tick < 60 && !walked.moved.on_floor; tick++) {
            carry(&it, lift, 0, -2);
            walked = walk(&it, player, 0, 0.5F * (float)tick);
        }
        assert_true(walked.floor.actor == lift && walked.floor.user == PLATFORM);
        assert_true(walked.moved.at.y == place_of(&it, lift).y);
        close_stage(&it);
    }
}

TEST(riders_do_not_drift)
{
    static const int riders[] = {PLAYER, CAPSULE, SPRITE}, lifts[] = {SLAB, PLATFORM, WEDGE, ROCK};
    rng random = {3};
    for (size_t i = 0; i < 24; i++) {
        stage it;
        open_stage(&it, NULL);
        const float x = i < 12 ? 0.25F : 100000;
        const hb_actor lift = spawn(&it, lifts[i % 4], x, 0),
                       rider = spawn(&it, riders[i % 3], x, -20);
        const hb_vec2 start = walk(&it, rider, 0, 40).moved.at;
        // A mask stands on whole pixels, and far out a float is coarser than the grid.
        const bool has_mask = lifts[i % 4] == ROCK || riders[i % 3] == SPRITE;
        const float slack = has_mask ? 2 : i < 12 ? 0 : 0.02F;
        for (int tick = 0; tick < 2000; tick++) {
            const hb_passengers moved =
                carry(&it, lift, rng_float(&random, -3, 3), rng_float(&random, -3, 3));
            CHECK(moved.count == 1 && moved.items->riding, "pair %zu, tick %d: dropped", i, tick);
            const hb_walked walked = walk(&it, rider, 0, 0.5F);
            const hb_vec2 at = walked.moved.at, under = place_of(&it, lift);
            CHECK(walked.floor.actor == lift && !walked.moved.pushed_out &&
                      fabsf(at.x - under.x - (start.x - x)) <= slack &&
                      fabsf(at.y - under.y - start.y) <= slack,
                  "pair %zu, tick %d: at (%g, %g) on it", i, tick, (double)(at.x - under.x),
                  (double)(at.y - under.y));
        }
        close_stage(&it);
    }
}

TEST(crates_pass_the_motion_on)
{
    stage it;
    open_stage(&it, room);
    const hb_actor player = spawn(&it, PLAYER, 48, 64), lift = spawn(&it, SLAB, 48, 80);
    const hb_actor left = spawn(&it, CRATE, 40, 80), right = spawn(&it, CRATE, 56, 80);
    assert_int_equal(carry(&it, lift, 3, -20).count, 3);
    assert_true(is_at(&it, player, 51, 44) && is_at(&it, left, 43, 60) &&
                is_at(&it, right, 59, 60));
    carry(&it, lift, -3, 20);
    assert_true(is_at(&it, player, 48, 64) && is_at(&it, left, 40, 80) &&
                is_at(&it, right, 56, 80));

    // The wall stops one crate, and that one the other.
    const hb_passengers moved = carry(&it, lift, 52, 0);
    assert_true(is_at(&it, left, 88, 80) && is_at(&it, right, 104, 80));
    for (size_t i = 0; i < moved.count; i++)
        assert_false(moved.items[i].crushed);

    // A pushed crate pins a player to the wall.
    CHECK_OK(hb_actor_teleport(it.world, player, (hb_vec2){100, 48}, NULL));
    CHECK_OK(hb_actor_teleport(it.world, left, (hb_vec2){70, 48}, NULL));
    const hb_passengers pinned = carry(&it, spawn(&it, SLAB, 40, 36), 32, 0);
    assert_true(pinned.count == 2 && pinned.items[0].crushed && !pinned.items[1].crushed);
    assert_true(is_at(&it, player, 107, 48) && is_at(&it, left, 96, 48));
    close_stage(&it);
}

TEST(a_lifts_children_carry_and_push_too)
{
    stage it;
    open_stage(&it, NULL);
    const hb_actor lift = spawn(&it, SLAB, 0, 0), wing = spawn(&it, SLAB, 0, 0);
    CHECK_OK(hb_actor_attach(it.world, wing, lift, 32, 0, NULL));
    const hb_actor astride = spawn(&it, PLAYER, 16, 0), outside = spawn(&it, PLAYER, 40, 0);
    const hb_actor ahead = spawn(&it, PLAYER, 56, 12);
    assert_int_equal(carry(&it, lift, 9, -2).count, 3);
    assert_true(is_at(&it, astride, 25, -2) && is_at(&it, outside, 49, -2) &&
                is_at(&it, ahead, 62, 12));
    close_stage(&it);
}

TEST(a_passengers_children_carry_too)
{
    stage it;
    open_stage(&it, NULL);
    const hb_actor lift = spawn(&it, SLAB, 0, 0), waiter = spawn(&it, PLAYER, 0, 0);
    CHECK_OK(hb_actor_attach(it.world, spawn(&it, SLAB, 0, 0), waiter, 0, -32, NULL));
    const hb_actor on_tray = spawn(&it, PLAYER, 0, -32);
    const hb_passengers moved = carry(&it, lift, 3, -5);
    assert_true(moved.count == 2 && !moved.items[0].crushed && !moved.items[1].crushed);
    assert_true(is_at(&it, waiter, 3, -5) && is_at(&it, on_tray, 3, -37));
    close_stage(&it);
}

TEST(a_piston_crushes_against_its_own_housing)
{
    stage it;
    open_stage(&it, NULL);
    const hb_actor housing = spawn(&it, SLAB, 0, 0), piston = spawn(&it, SLAB, 0, 0);
    CHECK_OK(hb_actor_attach(it.world, piston, housing, 0, -40, NULL));
    const hb_actor player = spawn(&it, PLAYER, 0, 0);
    const hb_passengers moved = carry(&it, piston, 0, 12);
    assert_true(moved.count == 1 && moved.items->crushed && is_at(&it, player, 0, 0));
    close_stage(&it);
}

TEST(a_crate_that_a_piston_just_misses_still_blocks)
{
    stage it;
    open_stage(&it, NULL);
    const hb_actor player = spawn(&it, PLAYER, 0, 0), crate = spawn(&it, CRATE, 20, 0);
    const hb_passengers moved = carry(&it, spawn(&it, SLAB, -30, -25), 30, 0);
    assert_true(moved.count == 1 && moved.items->crushed);
    assert_true(is_at(&it, player, 7, 0) && is_at(&it, crate, 20, 0));
    close_stage(&it);
}

TEST(a_crushed_player_can_be_kept_from_being_pushed_out)
{
    stage it;
    open_stage(&it, room);
    const hb_actor player = spawn(&it, PLAYER, 40, 112);
    carry(&it, spawn(&it, SLAB, 40, 80), 0, 8);
    hb_walked walked;
    CHECK_OK(hb_actor_walk(it.world, player, it.body, 0, 0.5F, NULL,
                           &(hb_move_options){.max_push = 4}, &walked, NULL));
    assert_true(walked.moved.stuck && is_at(&it, player, 40, 112));
    close_stage(&it);
}

TEST(a_failed_carry_changes_nothing)
{
    stage it;
    open_stage(&it, NULL);
    const hb_actor lift = spawn(&it, SLAB, 0, 0), edge = spawn(&it, SLAB, HB_MAX_POSITION, 0);
    spawn(&it, PLAYER, 0, 0);
    const uint64_t hash = hb_world_hash(it.world);
    hb_passengers moved;
    hb_error error;
    assert_int_equal(hb_actor_carry(it.world, lift, 9, 1, 0, NULL, NULL, &moved, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "the table has no role 9");
    assert_int_equal(hb_actor_carry(it.world, lift, it.body, NAN, 0, NULL, NULL, NULL, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_actor_carry(it.world, edge, it.body, 1, 0, NULL, NULL, NULL, NULL),
                     HB_ERR_LIMIT);
    assert_int_equal(hb_actor_carry(it.world, 0, it.body, 1, 0, NULL, NULL, NULL, NULL),
                     HB_ERR_STALE);
    assert_int_equal(hb_actor_walk(it.world, lift, 40, 1, 0, NULL, NULL, NULL, NULL),
                     HB_ERR_ARGUMENT);
    assert_int_equal(hb_world_hash(it.world), hash);
    close_stage(&it);
}

TEST(any_allocation_of_a_carry_may_fail)
{
    int failures = 0;
    for (size_t fail = 1; fail < 40; fail++) {
        stage it;
        open_stage(&it, NULL);
        const hb_actor lift = spawn(&it, SLAB, 0, 0);
        for (int i = 0; i < 100; i++)
            spawn(&it, PLAYER, (float)i / 8, 0);
        const uint64_t hash = hb_world_hash(it.world);
        hb_passengers moved;
        it.heap.fail_call = it.heap.calls + fail;
        const hb_status status =
            hb_actor_carry(it.world, lift, it.body, 1, -1, NULL, NULL, &moved, NULL);
        assert_int_equal(moved.count, status ? 0 : 100);
        assert_int_equal(hb_world_hash(it.world) == hash, status == HB_ERR_MEMORY);
        failures += status != HB_OK;
        close_stage(&it);
    }
    assert_in_range(failures, 2, 30);
}

enum { SOLIDS = 6, ROOMS = 250, TICKS = 4000 };

typedef struct ride {
    stage stage;
    rng random;
    int room, tick, frame;
    hb_actor walker, solids[SOLIDS];
    hb_vec2 speed, speeds[SOLIDS];
    hb_walked last;
    long rides, pushes, crushes;
} ride;

#define CHECK_RIDE(condition, what) CHECK(condition, "room %d, tick %d: " what, it->room, it->tick)

static const hb_shape *shape_of(const ride *it, int frame)
{
    return &hb_table_kind(it->stage.table, 0)->frames[frame].parts->shape;
}

static int frame_of_solid(int number)
{
    return (int[SOLIDS]){SLAB, PLATFORM, BALL, WEDGE, ROCK, PLATFORM}[number];
}

static bool is_inside(const ride *it)
{
    size_t total;
    CHECK_OK(
        hb_world_overlap(it->stage.world, shape_of(it, it->frame), place_of(&it->stage, it->walker),
                         &(hb_filter){.roles = {"solid"}, .any = true}, NULL, 0, &total, NULL));
    return total;
}

static void respawn(ride *it)
{
    do {
        const hb_vec2 at = {rng_float(&it->random, 24, 168), rng_float(&it->random, 44, 140)};
        CHECK_OK(hb_actor_teleport(it->stage.world, it->walker, at, NULL));
    } while (is_inside(it));
    it->last = (hb_walked){0};
}

// Whether anything but this solid lies on the walker's way, or within a pixel or two of it.
static bool way_is_blocked(const ride *it, hb_actor solid, hb_vec2 from, hb_vec2 by)
{
    const hb_shape around = hb_box(-7, -26, 7, 2);
    const hb_filter others = {.roles = {"solid", "one_way"}, .ignore = solid, .any = true};
    size_t total;
    CHECK_OK(hb_world_sweep(it->stage.world, &around, from, (hb_vec2){from.x + by.x, from.y + by.y},
                            &others, NULL, 0, &total, NULL));
    return total;
}

// `was` and `is` are the walker's places, from the solid's.
static void check_side_is_kept(const ride *it, int frame, hb_vec2 by, hb_vec2 was, hb_vec2 is)
{
    if (it->frame != PLAYER || (frame != SLAB && frame != PLATFORM))
        return;
    const bool beside = was.y > 0 && was.y < 32 && is.y > 0 && is.y < 32;
    if (frame == SLAB && beside && by.y == 0)
        CHECK_RIDE((was.x < 0) == (is.x < 0), "it went through sideways");
    if (fabsf(was.x) < 21 && fabsf(is.x) < 21 && (frame == SLAB || was.y <= 0))
        CHECK_RIDE((was.y <= 0) == (is.y <= 0), "it went through the top or the bottom");
}

static hb_vec2 steer_solid(ride *it, int number, hb_vec2 at)
{
    hb_vec2 *speed = &it->speeds[number];
    if (rng_one_in(&it->random, 40)) {
        const int fastest = rng_one_in(&it->random, 12) ? 120 : 3,
                  axes = rng_int(&it->random, 1, 3);
        *speed = (hb_vec2){axes & 1 ? random_coordinate(&it->random, fastest) : 0,
                           axes & 2 ? random_coordinate(&it->random, fastest) : 0};
    }
    speed->x = at.x < 20 ? fabsf(speed->x) : at.x > 170 ? -fabsf(speed->x) : speed->x;
    speed->y = at.y < 40 ? fabsf(speed->y) : at.y > 150 ? -fabsf(speed->y) : speed->y;
    return *speed;
}

static void move_solid(ride *it, int number)
{
    const hb_actor solid = it->solids[number];
    const int frame = frame_of_solid(number);
    const hb_vec2 from = place_of(&it->stage, solid), by = steer_solid(it, number, from);
    const hb_vec2 was = place_of(&it->stage, it->walker), to = {from.x + by.x, from.y + by.y};
    const hb_passengers moved = carry(&it->stage, solid, by.x, by.y);
    const hb_vec2 is = place_of(&it->stage, it->walker);
    CHECK_RIDE(!hb_map_overlap(it->stage.map, shape_of(it, it->frame), is, LEVEL_SOLID, NULL, 0) &&
                   is.x > 16 && is.x < 176 && is.y > 16 && is.y < 145,
               "it was pushed into a wall, or through one");
    if (moved.count && moved.items->crushed) {
        CHECK_RIDE(way_is_blocked(it, solid, is, (hb_vec2){0, 0}),
                   "it was crushed against nothing");
        it->crushes++;
        respawn(it);
        return;
    }
    check_side_is_kept(it, frame, by, (hb_vec2){was.x - from.x, was.y - from.y},
                       (hb_vec2){is.x - to.x, is.y - to.y});
    if (!moved.count && frame != PLATFORM && it->frame != SPRITE)
        CHECK_RIDE(
            !hb_sweep(shape_of(it, frame), from, to, shape_of(it, it->frame), was, was, NULL),
            "a solid went through it");
    if (it->last.floor.actor == solid && it->last.moved.floor_normal.x == 0 && frame <= PLATFORM &&
        !way_is_blocked(it, solid, was, by))
        CHECK_RIDE(moved.count && moved.items->riding && fabsf(is.x - was.x - by.x) < 0.001F &&
                       fabsf(is.y - was.y - by.y) < (it->frame == SPRITE ? 2 : 0.001F),
                   "it was dropped");
    if (!moved.count)
        return;
    CHECK_RIDE(!is_inside(it), "it was left inside");
    it->rides += moved.items->riding;
    it->pushes += !moved.items->riding;
    it->last.floor.actor = 0;
}

static void move_walker(ride *it)
{
    if (rng_one_in(&it->random, 20))
        it->speed.x = rng_one_in(&it->random, 2) ? 0 : random_coordinate(&it->random, 3);
    if (it->last.moved.on_floor || it->last.moved.on_ceiling)
        it->speed.y = 0;
    const bool jumps = it->last.moved.on_floor && rng_one_in(&it->random, 30);
    it->speed.y = jumps ? -rng_float(&it->random, 2, 10) : fminf(it->speed.y + 0.5F, 12);
    it->last = walk(&it->stage, it->walker, it->speed.x, it->speed.y);
    CHECK_RIDE(!it->last.moved.pushed_out && !it->last.moved.stuck, "it started inside");
    CHECK_RIDE(it->last.moved.on_floor == (it->last.floor.actor != 0), "its floor has no name");
}

static void open_ride(ride *it)
{
    open_stage(&it->stage, "############ #..........# #..........# #..........# #==.....o..# "
                           "#..........# #..........# #..........# #\\..._...m## ############");
    it->frame = (int[]){PLAYER, CAPSULE, PLAYER, SPRITE}[it->room % 4];
    it->walker = spawn(&it->stage, it->frame, 0, 0);
    for (int i = 0; i < SOLIDS; i++)
        it->solids[i] = spawn(&it->stage, frame_of_solid(i), rng_float(&it->random, 30, 160),
                              rng_float(&it->random, 50, 140));
    respawn(it);
}

static void play_tick(ride *it)
{
    for (int i = 0; i < SOLIDS; i++)
        if ((i + it->room) % 3)
            move_solid(it, i);
    move_walker(it);
}

// With ground that is blown away and built up under the walker's feet.
static uint64_t play_with_craters(ride *it, int ticks)
{
    const hb_shape crater = hb_circle(0, 0, 4);
    uint64_t hashes = 0;
    for (it->tick = 0; it->tick < ticks; it->tick++) {
        const float x = rng_float(&it->random, 24, 168), y = rng_float(&it->random, 60, 138);
        CHECK_OK(it->tick % 9 ? hb_map_carve(it->stage.map, &crater, x, y, NULL, NULL)
                              : hb_map_fill(it->stage.map, &crater, x, y, NULL, NULL));
        if (is_inside(it))
            respawn(it);
        it->last.floor.actor = 0;
        play_tick(it);
        CHECK_OK(hb_world_step(it->stage.world, NULL, NULL));
        hashes = hashes * 31 + hb_world_hash(it->stage.world);
    }
    return hashes;
}

TEST(a_ride_is_the_same_after_a_rollback)
{
    static unsigned char snapshot[1 << 14];
    for (int number = 0; number < 12; number++) {
        ride it = {.random = {(uint64_t)number}, .room = number};
        size_t size;
        open_ride(&it);
        play_with_craters(&it, 100);
        CHECK_OK(hb_world_snapshot(it.stage.world, snapshot, sizeof snapshot, &size, NULL));
        const ride before = it;
        const uint64_t first = play_with_craters(&it, 200);
        const counting_heap heap = it.stage.heap;
        it = before;
        it.stage.heap = heap;
        CHECK_OK(hb_world_restore(it.stage.world, snapshot, size, NULL));
        assert_int_equal(play_with_craters(&it, 200), first);
        close_stage(&it.stage);
    }
}

TEST(a_million_ticks_among_moving_solids)
{
    ride all = {.random = {7}}, *it = &all;
    for (it->room = 0; it->room < ROOMS; it->room++) {
        open_ride(it);
        for (it->tick = 0; it->tick < TICKS; it->tick++)
            play_tick(it);
        close_stage(&it->stage);
    }
    CHECK(it->rides > 100000 && it->pushes > 20000 && it->crushes > 2000,
          "a dull ride: %ld rides, %ld pushes and %ld crushes", it->rides, it->pushes, it->crushes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_carries),
        cmocka_unit_test(a_falling_player_always_lands_on_a_rising_platform),
        cmocka_unit_test(riders_do_not_drift),
        cmocka_unit_test(crates_pass_the_motion_on),
        cmocka_unit_test(a_lifts_children_carry_and_push_too),
        cmocka_unit_test(a_passengers_children_carry_too),
        cmocka_unit_test(a_piston_crushes_against_its_own_housing),
        cmocka_unit_test(a_crate_that_a_piston_just_misses_still_blocks),
        cmocka_unit_test(a_crushed_player_can_be_kept_from_being_pushed_out),
        cmocka_unit_test(a_failed_carry_changes_nothing),
        cmocka_unit_test(any_allocation_of_a_carry_may_fail),
        cmocka_unit_test(a_ride_is_the_same_after_a_rollback),
        cmocka_unit_test(a_million_ticks_among_moving_solids),
    };
    return RUN_TESTS(tests);
}
