// The random game's walks, carries and separation. Where an actor should end is not worked out: the
// world's answer is held to its promises, against every solid part there is, and then taken over.
#include "model.h"

#include <math.h>

enum { MOST_MOVED = 256 };

// The first of its parts that could walk, and how many there are. Those with no area do not count,
// but a mask that a turn has emptied does.
static const hb_shape *body_of(const entity *one, int *count)
{
    const hb_shape *first = NULL;
    *count = 0;
    for (int i = 0; i < one->part_count; i++) {
        const hb_shape *shape = one->shapes[i].mask ? &one->unposed[i].shape : &one->shapes[i];
        hb_vec2 min, max;
        if (one->roles[i] == MODEL_BODY && hb_shape_bounds(shape, &min, &max) && !(*count)++)
            first = &one->shapes[i];
    }
    return first;
}

// NULL for one that is never carried or separated.
static const hb_shape *loose_body(const entity *one)
{
    int count;
    const hb_shape *body = body_of(one, &count);
    return body && !one->parent && model_part_is_on(one, (int)(body - one->shapes), MODEL_BODY)
               ? body
               : NULL;
}

static bool meets_solid(const hb_shape *body, hb_vec2 from, hb_vec2 to, const entity *solid)
{
    for (int i = 0; i < solid->part_count; i++)
        if (model_part_is_on(solid, i, MODEL_SOLID) &&
            hb_sweep(body, from, to, &solid->shapes[i], solid->is.at, solid->is.at, NULL))
            return true;
    return false;
}

static bool path_is_near(const entity *walker, hb_vec2 from, hb_vec2 to, const entity *other)
{
    const float reach = (walker->max.x - walker->min.x) / 2;
    return fminf(from.x, to.x) - reach < other->max.x &&
           fmaxf(from.x, to.x) + reach > other->min.x &&
           fminf(from.y, to.y) - reach < other->max.y && fmaxf(from.y, to.y) + reach > other->min.y;
}

// Whether a straight path meets any solid but those of the walker's family, or of `passed`'s.
static bool is_blocked(const model *game, const entity *walker, hb_vec2 from, hb_vec2 to,
                       const entity *passed)
{
    int count;
    const hb_shape *body = body_of(walker, &count);
    const entity *map = model_map(game);
    for (const entity *one = game->entities; one < game->entities + game->plan.actors; one++)
        if (path_is_near(walker, from, to, one) && model_root(one) != model_root(walker) &&
            model_root(one) != passed && meets_solid(body, from, to, one))
            return true;
    for (int i = 0; i < map->piece_count; i++)
        if (path_is_near(walker, from, to, &map->pieces[i]) &&
            meets_solid(body, from, to, &map->pieces[i]))
            return true;
    return false;
}

static bool is_inside(const model *game, const entity *walker, hb_vec2 at)
{
    return is_blocked(game, walker, at, at, NULL);
}

static hb_vec2 moved_by(hb_vec2 at, hb_vec2 by)
{
    return (hb_vec2){at.x + by.x, at.y + by.y};
}

static bool is_at(hb_vec2 a, hb_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static hb_vec2 random_motion(model *game)
{
    const int reach = rng_one_in(&game->random, 5) ? 60 : 6;
    const int x = rng_int(&game->random, -reach, reach), y = rng_int(&game->random, -reach, reach);
    return (hb_vec2){(float)x, (float)y};
}

static entity *random_actor(model *game)
{
    return &game->entities[rng_int(&game->random, 0, game->plan.actors - 1)];
}

static void walk(model *game, entity *one, hb_vec2 by, const hb_filter *solid)
{
    int count;
    const hb_shape *body = body_of(one, &count);
    const hb_vec2 from = one->is.at;
    const hb_move_options options = {.top_down = rng_one_in(&game->random, 2)};
    hb_walked walked;
    const hb_status status = hb_actor_walk(game->world, one->handle, MODEL_BODY, by.x, by.y, solid,
                                           &options, &walked, NULL);
    assert_int_equal(status, count == 1 ? HB_OK : HB_ERR_ARGUMENT);
    if (status)
        return;
    const hb_vec2 at = walked.moved.at;
    assert_int_equal(walked.moved.stuck || walked.moved.pushed_out, is_inside(game, one, from));
    assert_true(walked.moved.stuck ? is_at(at, from) : !is_inside(game, one, at));
    if (options.top_down && !is_blocked(game, one, from, moved_by(from, by), NULL))
        assert_true(is_at(at, moved_by(from, by)));
    if (walked.moved.on_floor) {
        const entity *floor = walked.floor.actor == HB_MAP_ACTOR
                                  ? model_piece(game, walked.floor.part)
                                  : &game->entities[walked.floor.user];
        // One that is wedged may rest on something beside it.
        assert_true(meets_solid(body, at, moved_by(at, (hb_vec2){0, 2}), floor) ||
                    meets_solid(body, moved_by(at, (hb_vec2){-1, 0}), moved_by(at, (hb_vec2){1, 0}),
                                floor));
        game->tally.walks++;
    }
    model_put(game, one, at);
}

// A rider settles onto its floor, if rounding had left it just above.
static bool has_kept_up(const entity *rider, hb_vec2 expected, hb_vec2 at)
{
    const float gap = loose_body(rider)->mask ? 2 : 4.0F / 256;
    return at.x == expected.x && fabsf(at.y - expected.y) <= gap;
}

// Nobody who was clear of the solids may be left inside one, unless they are said to be crushed.
static void carry(model *game, entity *lift, const hb_filter *solid)
{
    const hb_vec2 by = random_motion(game), back = {-by.x, -by.y};
    bool was_clear[MOST_MOVED] = {0}, in_the_way[MOST_MOVED] = {0}, rides_freely[MOST_MOVED] = {0};
    for (int i = 0; i < game->plan.actors; i++) {
        const entity *one = &game->entities[i];
        const hb_shape *body = one == model_root(lift) ? NULL : loose_body(one);
        const hb_vec2 at = one->is.at;
        was_clear[i] = body && !is_inside(game, one, at);
        in_the_way[i] = was_clear[i] && meets_solid(body, at, moved_by(at, back), lift);
        rides_freely[i] = was_clear[i] && !is_blocked(game, one, at, moved_by(at, by), lift);
    }
    hb_passengers moved;
    CHECK_OK(hb_actor_carry(game->world, lift->handle, MODEL_BODY, by.x, by.y, solid, NULL, &moved,
                            NULL));
    model_put(game, lift, moved_by(lift->is.at, by));
    for (const hb_passenger *it = moved.items; it < moved.items + moved.count; it++) {
        entity *one = &game->entities[it->user];
        assert_true(one != model_root(lift) && one->handle == it->actor && loose_body(one));
        if (moved.count == 1 && it->riding && rides_freely[it->user] &&
            !model_is_in_family(game, lift))
            CHECK(!it->crushed && has_kept_up(one, moved_by(one->is.at, by), it->at),
                  "seed %d: a rider has drifted", (int)game->plan.seed);
        was_clear[it->user] &= !it->crushed;
        in_the_way[it->user] = false;
        *(it->riding ? &game->tally.rides : &game->tally.shoves) += !it->crushed;
        model_put(game, one, it->at);
    }
    for (int i = 0; i < game->plan.actors; i++) {
        const entity *one = &game->entities[i];
        CHECK(!in_the_way[i], "seed %d: a solid passed through %d", (int)game->plan.seed, i);
        CHECK(!was_clear[i] || !is_inside(game, one, one->is.at),
              "seed %d: %d was left inside a solid", (int)game->plan.seed, i);
    }
}

static void separate(model *game, const hb_filter *solid)
{
    const float max_distance = (float)rng_int(&game->random, 1, 6);
    hb_nudges nudged;
    CHECK_OK(hb_world_separate(game->world, MODEL_BODY, max_distance, solid, NULL, &nudged, NULL));
    // Solid actors count where they stood before.
    for (const hb_nudge *it = nudged.items; it < nudged.items + nudged.count; it++) {
        const entity *one = &game->entities[it->user];
        assert_true(one->handle == it->actor && loose_body(one) && !is_inside(game, one, it->at));
        if (!is_inside(game, one, one->is.at))
            assert_true(hypotf(it->at.x - one->is.at.x, it->at.y - one->is.at.y) <
                        max_distance + 1.5F);
    }
    for (const hb_nudge *it = nudged.items; it < nudged.items + nudged.count; it++)
        model_put(game, &game->entities[it->user], it->at);
    game->tally.nudges += nudged.count;
}

// Few would ride by chance, so one is dropped onto the lift from just above.
static void board(model *game, const entity *lift, entity *rider, const hb_filter *solid)
{
    if (!loose_body(rider) || rider == model_root(lift))
        return;
    const hb_vec2 above = moved_by(lift->is.at, (hb_vec2){0, -30});
    CHECK_OK(hb_actor_set_position(game->world, rider->handle, above, NULL));
    model_put(game, rider, above);
    walk(game, rider, (hb_vec2){0, 30}, solid);
}

void model_move(model *game)
{
    const hb_filter solid = {.roles = {model_roles[MODEL_SOLID]}};
    assert_in_range(game->plan.actors, 1, MOST_MOVED);
    for (int i = 0; i < game->plan.actors; i++)
        model_measure(&game->entities[i]);
    for (int i = 0; i < game->plan.actors; i++) {
        entity *one = random_actor(game);
        if (!one->alive)
            continue;
        if (rng_one_in(&game->random, 3)) {
            board(game, one, random_actor(game), &solid);
            carry(game, one, &solid);
        } else {
            walk(game, one, random_motion(game), &solid);
        }
    }
    if (rng_one_in(&game->random, 3))
        separate(game, &solid);
    for (const entity *one = game->entities; one < game->entities + game->plan.actors; one++) {
        hb_vec2 at;
        if (one->alive)
            CHECK(!hb_actor_point(game->world, one->handle, NULL, &at, NULL) &&
                      is_at(at, one->is.at),
                  "seed %d: an actor has moved unannounced", (int)game->plan.seed);
    }
}
