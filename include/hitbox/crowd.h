/// Crowds: who is nearest, and keeping a horde from piling up.
///
///     hb_nudges nudged;
///     hb_world_separate(world, body, 2, NULL, NULL, &nudged, &error);
///     for (size_t i = 0; i < nudged.count; i++)
///         enemies[nudged.items[i].user].at = nudged.items[i].at;
///
///     hb_neighbour target;
///     size_t count;
///     hb_world_nearest(world, x, y, 300, &(hb_filter){.roles = {"hurt"}, .team = PLAYER},
///                      &target, 1, &count, &error);
#ifndef HITBOX_CROWD_H
#define HITBOX_CROWD_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hb_neighbour {
    hb_actor actor;
    uint64_t user;
    hb_vec2 at;     ///< Its position in the world.
    float distance; ///< To that position.
} hb_neighbour;

/// Finds the `capacity` actors whose positions are nearest to a point, and no further than `range`,
/// which may be infinite. They come nearest first, and then by slot; `*count` says how many. An
/// actor counts if it has a part that the filter lets through, and the map never does. `filter` may
/// be NULL, and with its `any` or `first` at most one is found.
///
/// It reads every actor's position, with vectors, so it is as quick after they have all moved. It
/// only reads the world, and never allocates.
/// @return HB_ERR_ARGUMENT for NaN, a negative range, or a role that the world does not know;
/// HB_ERR_LIMIT for a point past HB_MAX_POSITION.
HB_API hb_status hb_world_nearest(const hb_world *world, float x, float y, float range,
                                  const hb_filter *filter, hb_neighbour *found, size_t capacity,
                                  size_t *count, hb_error *error);

typedef struct hb_nudge {
    hb_actor actor;
    uint64_t user;
    hb_vec2 at; ///< Where it now is.
} hb_nudge;

typedef struct hb_nudges {
    const hb_nudge *items; ///< By slot. They are the world's, and last until it next separates.
    size_t count;
} hb_nudges;

/// Pushes apart the actors whose parts of a role overlap, whatever their teams. `role` is the
/// table's number for it, and an actor's shape is its first part of that role, so do not
/// stretch a round one, which makes several. An actor that is attached to a parent is left out.
///
/// Each of two that overlap gets half of the shortest push that parts them, so a lone pair ends
/// apart. An actor's pushes are added up and cut to `max_distance`, which may be infinite. A crowd
/// therefore spreads over several calls: make one in each step. The order of the actors matters
/// only between two in the very same place, and for a mask's odd pixel: the lower slot takes it.
///
/// Each then slides along the solids, as hb_actor_walk would with this `solid` and these `options`,
/// so none is pushed into a wall or through one. Solid actors count where they stood before the
/// call. With NULL `options` the view is `top_down`.
///
/// `nudged` lists those that moved. It may be NULL, and is empty on failure. The call may be made
/// from a routine, and allocates only when the world has more slots than in any call before. Its
/// time follows the number of actors, and of pairs that are close.
/// @return HB_ERR_ARGUMENT for a role out of range, or a `max_distance` that is not above zero.
HB_API hb_status hb_world_separate(hb_world *world, int role, float max_distance,
                                   const hb_filter *solid, const hb_move_options *options,
                                   hb_nudges *nudged, hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
