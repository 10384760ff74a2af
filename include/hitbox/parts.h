/// Shapes that change while the game runs: a laser that grows, an aura, a cone of flame.
///
///     const hb_part beam = {"hit", hb_capsule(0, 0, length, 0, 3)};
///     hb_actor_set_parts(world, laser, &beam, 1, NULL);
#ifndef HITBOX_PARTS_H
#define HITBOX_PARTS_H

#include "actor.h"
#include "table.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Gives an actor parts of its own, in place of those of whichever frame it shows. They follow its
/// pose and stretch, events number them from zero, and snapshots hold them. With a `count` of zero,
/// NULL `parts` goes back to the frame's, and any other leaves the actor with none. Everything is
/// copied, masks too.
/// Their roles are the table's, so let the actor's kind have a part of each, of any shape.
/// It allocates only for more, or larger, parts than the world has lately had.
/// @return HB_ERR_ARGUMENT for a role that the table lacks, or an invalid shape such as a concave
/// polygon; HB_ERR_LIMIT for more than HB_MAX_FRAME_PARTS, or a part posed past HB_MAX_EXTENT.
HB_API hb_status hb_actor_set_parts(hb_world *world, hb_actor actor, const hb_part *parts,
                                    int count, hb_error *error);

/// A cone, a ring or a piece of a ring, about the origin.
typedef struct hb_arc {
    float radius;
    float inner_radius; ///< Zero for a cone.
    float angle;        ///< Of its middle, in degrees clockwise from the right.
    float spread;       ///< In degrees, from side to side. 360 closes a ring.
    uint64_t reserved[2];
} hb_arc;

/// Cuts an arc into exactly `count` equal convex parts, clockwise, with no gaps between them. Each
/// may span up to 180 degrees. One of s degrees falls short of the outer curve by at most
/// radius * (s / 2100)^2, and cuts into the hole by at most inner_radius * (s / 162)^2: one part
/// suits most cones, and 16 keep a ring of 50 px within a pixel. `role` is borrowed.
/// Never allocates, and is safe from any thread.
/// @return HB_ERR_ARGUMENT for NaN, radii out of order, a spread that is not from 0 to 360, or too
/// few parts; HB_ERR_LIMIT for a radius past HB_MAX_EXTENT, or more than HB_MAX_FRAME_PARTS.
HB_API hb_status hb_arc_parts(const hb_arc *arc, const char *role, hb_part *parts, int count,
                              hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
