/// Walking in a world, and solids that move: lifts, crushers and pushed blocks.
///
///     const int body = hb_table_find_role(table, "body");
///
///     hb_passengers moved;
///     hb_actor_carry(world, lift, body, 0, -2, NULL, NULL, &moved, &error);
///     for (size_t i = 0; i < moved.count; i++)
///         if (moved.items[i].crushed)
///             kill(moved.items[i].user);
///
///     hb_walked walked;
///     hb_actor_walk(world, player, body, speed.x, speed.y, NULL, NULL, &walked, &error);
///     if (walked.floor.actor == conveyor)
///         speed.x += 1;
///
/// Both change the world, and may be called from a routine. Roles are the table's numbers, so look
/// them up again after hb_world_set_table.
#ifndef HITBOX_WALK_H
#define HITBOX_WALK_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Moves an actor as hb_map_walk moves a shape, sliding along the map and along other actors. Its
/// shape is its frame's one part of `role`. What `solid` lets through blocks it; if that is NULL or
/// names no role, the role is "solid". Parts of the role "one_way" block it only from above. The
/// role bits in `options` must be zero. `walked` may be NULL. It never fails for lack of memory.
/// @return HB_ERR_ARGUMENT unless the frame has exactly one part of that role. A stretched circle
/// or capsule may have become several.
HB_API hb_status hb_actor_walk(hb_world *world, hb_actor actor, int role, float dx, float dy,
                               const hb_filter *solid, const hb_move_options *options,
                               hb_walked *walked, hb_error *error);

typedef struct hb_passenger {
    hb_actor actor;
    uint64_t user;
    hb_vec2 at;  ///< Where it now is.
    bool riding; ///< It stood on what moved. Otherwise it was in the way.
    /// It could not get clear, and is left as far along as it could go: inside the solid, behind
    /// it, or sunk through a one-way part. It is never put inside anything else.
    bool crushed;
} hb_passenger;

typedef struct hb_passengers {
    const hb_passenger *items; ///< By slot. They are the world's, and last until its next carry.
    size_t count;
} hb_passengers;

/// Moves an actor in a straight line, at any speed, and with it the actors of role `riders` that
/// stand on its solid or one-way parts or are in their way. Nothing stops the actor itself.
/// The motion is rounded down to the grid, so on a route give the way from where it is to where it
/// should be: a speed of 0.1 there and -0.1 back would creep.
///
/// A rider moves exactly as far as its floor does. One that is in the way is pushed no further than
/// it must be; a one-way part pushes only by rising under it. Both slide along the other solids, as
/// a walker with this `solid` and these `options` would, by their frame's first part of the role.
/// A passenger that is solid itself, such as a crate, passes the motion on, and so do the actor's
/// children. An actor that has a parent is never a passenger, nor is one that the filter's team or
/// `ignore` passes over. One that stands on two lifts is carried by each: to move two as one, give
/// them a parent, and carry that.
///
/// `passengers` may be NULL, and is empty on failure. It allocates only when it has more of them
/// than any call before.
/// @return HB_ERR_ARGUMENT for a role out of range, or a motion that is NaN or past HB_MAX_EXTENT;
/// HB_ERR_LIMIT if the actor would end past HB_MAX_POSITION.
HB_API hb_status hb_actor_carry(hb_world *world, hb_actor actor, int riders, float dx, float dy,
                                const hb_filter *solid, const hb_move_options *options,
                                hb_passengers *passengers, hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
