// A posed frame is a frame's parts in one pose, as forms. Posing touches no pixels: a mask becomes
// a view of the table's. frame_cache.h says who owns one.
#ifndef HB_WORLD_POSED_FRAME_H
#define HB_WORLD_POSED_FRAME_H

#include "geometry/form.h"
#include "geometry/transform.h"
#include "world/own_parts.h"

// All that decides an actor's shapes. Zero in the fields after `pose` is what most actors have.
typedef struct hb_frame_pose {
    int32_t kind, frame;
    hb_pose pose;
    hb_vec2 stretch;   // Zero on an axis, never 1, for none.
    bool turns;        // Its sweep turns,
    float from_angle;  // from this angle.
    hb_own_parts *own; // In place of the frame's.
} hb_frame_pose;

// A part that has area, or one of the polygons of a stretched circle or capsule.
typedef struct hb_piece {
    int32_t part;
    uint16_t index;    // Among the forms of its part.
    uint16_t tests;    // Of a view, since it was posed or copied. Only steps and questions count.
    uint64_t copy_era; // That of `copy_cache` when `copy` was made in it, or zero.
    hb_form form;
    const hb_form *copy;
    const struct hb_pair_cache *copy_cache;
    hb_mask *owned; // From hb_posed_frame_copy_views.
} hb_piece;

// A posed frame's pieces of one role.
typedef struct hb_group {
    hb_ibox bounds; // Holds them wherever the origin lies within a pixel, and all through a turn.
    uint16_t first, count;
    uint8_t role;
    uint8_t level;       // hb_size_level of `bounds`.
    bool is_box;         // There is one piece, and it fills `bounds`.
    uint16_t only_part;  // The first piece's part.
    const hb_mask *mask; // Set if there is one piece, a plain mask, whose loose bounds these are.
} hb_group;

// What a step reads comes last, next to the groups.
typedef struct hb_posed_frame {
    struct hb_posed_frame *next_in_bucket, *older, *newer;
    size_t users, block_bytes;
    const hb_frame *source; // The table's frame, or that of `own`.
    hb_transform transform;
    hb_own_parts *own;
    hb_vec2 stretch;
    float from_angle;
    int32_t turn; // From there, in HB_DEGREE, the shorter way round. Zero unless it `turns`.
    bool turns, is_custom, is_private;
    bool keeps_pieces; // Each part has one piece, and fits at any angle.
    hb_pose pose;      // Plain: see hb_pose_plain.
    int32_t kind, frame;
    hb_piece *pieces;
    int32_t piece_count;
    uint8_t group_of[HB_MAX_ROLES];
    uint32_t roles; // A bit for each role that has a group.
    int32_t group_count;
    hb_group groups[];
} hb_posed_frame;

// A frame and pose that have been checked, with all that is needed to write their posed frame.
typedef struct hb_frame_plan {
    hb_frame_pose wanted;
    hb_transform transform;
    const hb_frame *source;
    const uint8_t *part_roles;
    uint32_t roles;
    bool surely_fits;         // No shape comes near HB_MAX_EXTENT, so writing it cannot fail.
    size_t head_bytes, bytes; // Before the pieces, and in all.
} hb_frame_plan;

// Fills in the rest of a plan from its `wanted`, which becomes plain.
hb_status hb_plan_frame(const hb_table *table, hb_frame_plan *plan, hb_error *error);

// Writes all but the fields of the cache, over a frame that has the room and owns no masks. False
// if a shape would reach past HB_MAX_EXTENT.
bool hb_posed_frame_write(hb_posed_frame *posed, const hb_frame_plan *plan);

// The quick way to a new, finite angle, for a private frame that `keeps_pieces`. False if a part
// loses its area: the frame must then be written again, which cannot fail. Close bounds are worth
// finding only for `wanted_roles`.
bool hb_posed_frame_turn(hb_posed_frame *posed, float angle, uint32_t wanted_roles);

// One spelling for poses that mean the same: a scale of zero is 1, and an angle of -0 is 0.
static inline hb_pose hb_pose_plain(hb_pose pose)
{
    return (hb_pose){pose.angle == 0 ? 0 : pose.angle, pose.scale == 0 ? 1 : pose.scale,
                     pose.flip_x, pose.flip_y};
}

// Both are plain.
static inline bool hb_pose_equal(hb_pose a, hb_pose b)
{
    return a.angle == b.angle && a.scale == b.scale && a.flip_x == b.flip_x && a.flip_y == b.flip_y;
}

// Whether it uses anything that a version 1 snapshot cannot hold. It is plain.
static inline bool hb_frame_pose_is_custom(const hb_frame_pose *frame_pose)
{
    return frame_pose->stretch.x != 0 || frame_pose->stretch.y != 0 || frame_pose->turns ||
           frame_pose->own;
}

// Borrows the frame's own parts.
static inline hb_frame_pose hb_frame_pose_of(const hb_posed_frame *posed)
{
    return (hb_frame_pose){posed->kind,  posed->frame,      posed->pose, posed->stretch,
                           posed->turns, posed->from_angle, posed->own};
}

// Starts the next turn from the present angle. The groups keep their bounds, which are then loose.
static inline void hb_posed_frame_settle(hb_posed_frame *posed)
{
    if (!posed->turns)
        return;
    posed->from_angle = posed->pose.angle;
    posed->turn = 0;
}

// The posed frame has the role.
static inline const hb_group *hb_posed_frame_group(const hb_posed_frame *posed, int role)
{
    return &posed->groups[posed->group_of[role]];
}

// A box around all that a frame with pieces and a `turn` passes through. It follows the pieces.
static inline const hb_form *hb_posed_frame_turn_box(const hb_posed_frame *posed)
{
    return &posed->pieces[posed->piece_count].form;
}

// Around all of its groups. All zero if there is none.
hb_ibox hb_posed_frame_bounds(const hb_posed_frame *posed);

enum { HB_SIZE_LEVELS = 9 };

// Level 0 is for less than a pixel, 1 for less than 8, 2 for less than 64, and so on.
static inline int hb_size_level(int32_t width, int32_t height)
{
    return (int)((uint32_t)(hb_highest_bit((uint32_t)(width | height) | HB_GRID / 2) - 5) / 3);
}

// A box that holds a form wherever its origin lies: a mask is placed up to a pixel back.
static inline hb_ibox hb_form_loose_bounds(const hb_form *form)
{
    const int32_t back = form->type == HB_FORM_MASK ? HB_GRID - 1 : 0;
    return (hb_ibox){form->bounds.x0 - back, form->bounds.y0 - back, form->bounds.x1,
                     form->bounds.y1};
}

#endif
