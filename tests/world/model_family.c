// The random game's families. To the model a member is an actor like any other, which is put where
// its parent's place and pose say.
#include "model.h"

#include <math.h>

const entity *model_root(const entity *one)
{
    while (one->parent)
        one = one->parent;
    return one;
}

static bool descends_from(const entity *one, const entity *ancestor)
{
    while (one && one != ancestor)
        one = one->parent;
    return one;
}

bool model_is_in_family(const model *game, const entity *one)
{
    for (int i = 0; i < game->plan.actors; i++)
        if (game->entities[i].parent == one)
            return true;
    return one->parent;
}

// The world rounds to its grid, so its position is checked against libm's and then taken over.
static void follow_parent(const model *game, entity *child)
{
    const hb_pose outer = child->parent->is.pose, inner = child->own_pose;
    const float scale = outer.scale ? outer.scale : 1, turn = outer.angle * 3.14159265F / 180;
    const float stretch = child->parent->is.stretch.x ? child->parent->is.stretch.x : 1;
    const float x = scale * stretch * (outer.flip_x ? -child->offset.x : child->offset.x),
                y = scale * child->offset.y;
    const hb_vec2 base = child->parent->is.at;
    hb_vec2 *at = &child->is.at;
    CHECK_OK(hb_actor_point(game->world, child->handle, NULL, at, NULL));
    CHECK(hypotf(base.x + x * cosf(turn) - y * sinf(turn) - at->x,
                 base.y + x * sinf(turn) + y * cosf(turn) - at->y) <
              0.01F * fmaxf(1, scale * stretch),
          "a child is at %g,%g", at->x, at->y);
    child->is.pose =
        (hb_pose){outer.angle + (outer.flip_x ? -inner.angle : inner.angle),
                  scale * (inner.scale ? inner.scale : 1), outer.flip_x != inner.flip_x, false};
}

static void place_family(model *game, entity *top, bool teleported)
{
    if (top->parent)
        follow_parent(game, top);
    if (teleported)
        model_end_path(top);
    model_pose_shapes(game, top);
    model_measure(top);
    for (int i = 0; i < game->plan.actors; i++)
        if (game->entities[i].parent == top)
            place_family(game, &game->entities[i], teleported);
}

void model_put(model *game, entity *one, hb_vec2 at)
{
    hb_actor_options options;
    CHECK_OK(hb_actor_get(game->world, one->handle, &options, NULL));
    one->offset = options.at;
    one->is.at = at;
    place_family(game, one, false);
    assert_true(one->is.at.x == at.x && one->is.at.y == at.y);
}

void model_attach(model *game, entity *child)
{
    rng *random = &game->random;
    entity *parent = &game->entities[rng_int(random, 0, game->plan.actors - 1)];
    const hb_vec2 offset = {(float)rng_int(random, -12, 12), (float)rng_int(random, -12, 12)};
    // Scales multiply down a family, so these are kept from making giants.
    if (parent->is.pose.scale > 1.5F || child->is.pose.scale > 1.5F)
        return;
    const hb_status expected = !parent->alive                 ? HB_ERR_STALE
                               : descends_from(parent, child) ? HB_ERR_ARGUMENT
                                                              : HB_OK;
    assert_int_equal(
        hb_actor_attach(game->world, child->handle, parent->handle, offset.x, offset.y, NULL),
        expected);
    if (expected)
        return;
    child->own_pose = child->parent ? child->own_pose : child->is.pose;
    child->parent = parent;
    child->offset = offset;
    place_family(game, child, true);
}

static void remove_member(model *game, entity *one)
{
    CHECK_OK(hb_actor_remove(game->world, one->handle, NULL));
    one->alive = false;
    one->parent = NULL;
    for (int i = 0; i < game->plan.actors; i++)
        if (game->entities[i].parent == one)
            game->entities[i].parent = NULL;
}

void model_change_member(model *game, entity *one)
{
    rng *random = &game->random;
    hb_world *world = game->world;
    hb_vec2 *at = one->parent ? &one->offset : &one->is.at;
    hb_pose *pose = one->parent ? &one->own_pose : &one->is.pose;
    const int choice = rng_int(random, 0, 24);
    if (choice == 0) {
        remove_member(game, one);
        return;
    }
    if (choice == 1) {
        CHECK_OK(hb_actor_detach(world, one->handle, NULL));
        one->parent = NULL;
    } else if (choice == 2) {
        CHECK_OK(hb_actor_rearm(world, one->handle, NULL));
        for (int i = 0; i < game->plan.actors; i++)
            game->entities[i].rearmed |= model_root(&game->entities[i]) == model_root(one);
    } else if (choice < 7) {
        *pose = (hb_pose){(float)(15 * rng_int(random, -6, 6)), .flip_x = rng_one_in(random, 3)};
        one->is.frame = choice == 3 ? rng_int(random, 0, 9) : one->is.frame;
        hb_actor_options options;
        CHECK_OK(hb_actor_get(world, one->handle, &options, NULL));
        assert_true(options.at.x == at->x && options.at.y == at->y);
        options.pose = *pose;
        CHECK_OK(choice == 3
                     ? hb_actor_set_poses(world, &one->handle, &one->is.frame, pose, 1, NULL)
                 : choice == 4 ? hb_actor_set(world, one->handle, &options, NULL)
                               : hb_actor_set_pose(world, one->handle, *pose, NULL));
    } else {
        at->x += (float)rng_int(random, -3, 3);
        at->y += (float)rng_int(random, -3, 3);
        CHECK_OK(choice == 7 ? hb_actor_teleport(world, one->handle, *at, NULL)
                 : choice % 2
                     ? hb_actor_set_position(world, one->handle, *at, NULL)
                     : hb_actor_set_positions(world, &one->handle, &at->x, &at->y, 0, 1, NULL));
    }
    place_family(game, one, choice == 7);
}
