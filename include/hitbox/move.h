/// Move and slide: the options and the result of walking a shape among solid things.
/// hb_map_walk does it in a tile map, and hb_actor_walk in a world.
#ifndef HITBOX_MOVE_H
#define HITBOX_MOVE_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The defaults suit a platformer, in which up is -y.
typedef struct hb_move_options {
    /// What blocks from every side, as a bit for each role's number. Zero: the role "solid".
    uint32_t solid_roles;
    /// What blocks only a shape that comes down on it from outside. Zero: the role "one_way".
    uint32_t one_way_roles;
    /// Pass down through one-way parts. Set it until the shape has sunk into them.
    bool drop_through;
    /// There is no up: everything solid is a wall to slide along, and one-way parts do not block.
    bool top_down;
    /// The steepest floor, as rise over run, up to 16. Anything steeper is a wall. Zero: 1.25.
    float max_slope;
    /// The highest step that a walking shape climbs, up to 256 px. Zero: 1 px, which makes slopes
    /// of pixels walkable. For none, give less than 1/256.
    float step_height;
    uint64_t reserved[3];
    /// How far, up to 256 px, a shape may be nudged aside to get round a corner: one that it jumps
    /// into, or with `top_down` walks straight at. Zero: not at all.
    float corner_correction;
    /// The furthest that a shape which starts inside something is pushed out. Deeper than that it
    /// is `stuck`, as it should be under a crusher. It never goes further than its own width or
    /// height, which is what zero means.
    float max_push;
} hb_move_options;

typedef struct hb_moved {
    hb_vec2 at;      ///< Where it ends. Unless `stuck`, it overlaps nothing solid there.
    bool on_floor;   ///< It ends standing on a floor, or wedged above a gap too narrow for it.
    bool on_wall;    ///< A wall stopped or turned it on the way.
    bool on_ceiling; ///< A ceiling did.
    /// It started inside something solid, and was first pushed out the shortest way: up, down, left
    /// or right.
    bool pushed_out;
    /// It started inside, with no way out within its own size and `max_push`, and has not moved.
    bool stuck;
    hb_vec2 floor_normal, wall_normal; ///< Of length 1 with `on_floor`, or `on_wall`. Else zero.
} hb_moved;

#ifdef __cplusplus
}
#endif

#endif
