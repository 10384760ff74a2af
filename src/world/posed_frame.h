// A posed frame is a frame's parts in one pose, as forms. Posing touches no pixels: a mask becomes
// a view of the table's.
//
// Actors that look alike share one. Shared frames are counted, and one that nothing uses is kept
// under a budget, least recently used first out. An actor that keeps turning gets a private frame
// instead, which is rewritten in place.
#ifndef HB_WORLD_POSED_FRAME_H
#define HB_WORLD_POSED_FRAME_H

#include "geometry/form.h"
#include "world/pool.h"

#include <hitbox/table.h>

// A part that has area.
typedef struct hb_piece {
    hb_form form;
    int32_t part;
    hb_mask *owned; // From hb_posed_frame_copy_views.
} hb_piece;

// A posed frame's pieces of one role.
typedef struct hb_group {
    hb_ibox bounds; // Holds them wherever the origin lies within a pixel.
    uint16_t first, count;
    uint8_t role;
    uint8_t level;       // hb_size_level of `bounds`.
    bool is_box;         // There is one piece, and it fills `bounds`.
    uint16_t only_part;  // The first piece's part.
    const hb_mask *mask; // Set if there is one piece, and it is a plain mask.
} hb_group;

// What a step reads comes last, next to the groups.
typedef struct hb_posed_frame {
    struct hb_posed_frame *next_in_bucket, *older, *newer;
    const hb_frame *source;
    const uint8_t *part_roles;
    hb_pose pose; // Plain: see hb_pose_plain.
    int32_t kind, frame;
    bool is_private;
    size_t users;
    size_t block_bytes;
    hb_piece *pieces;
    int32_t piece_count;
    uint8_t group_of[HB_MAX_ROLES];
    uint32_t roles; // A bit for each role that has a group.
    int32_t group_count;
    hb_group groups[];
} hb_posed_frame;

typedef struct hb_posed_frames {
    hb_pool pool;
    hb_posed_frame **buckets;
    size_t bucket_count, count;
    hb_posed_frame *oldest, *newest; // Those that nothing uses.
    hb_posed_frame *newest_private;  // They are listed through `older` and `newer` too.
    size_t idle_bytes, budget;
} hb_posed_frames;

// Which posed frame is wanted.
typedef struct hb_frame_pose {
    int32_t kind, frame;
    hb_pose pose;
} hb_frame_pose;

void hb_posed_frames_init(hb_posed_frames *frames, const hb_allocator *allocator, size_t budget);

// Frees every posed frame, used or not.
void hb_posed_frames_destroy(hb_posed_frames *frames);

// Frees those that nothing uses, as is needed before their table goes away.
void hb_posed_frames_flush(hb_posed_frames *frames);

// Checks the frame and pose, and finds or makes its posed frame. Each success needs one
// hb_posed_frame_release.
hb_status hb_posed_frame_acquire(hb_posed_frames *frames, const hb_table *table,
                                 hb_frame_pose frame_pose, hb_posed_frame **out, hb_error *error);

// The posed frame for a frame and pose that has been acquired and not yet released. It adds no
// user.
hb_posed_frame *hb_posed_frame_find(const hb_posed_frames *frames, const hb_table *table,
                                    hb_frame_pose frame_pose);

// Makes `*posed` show another frame or pose, as acquiring that and releasing this would, and
// changes nothing on failure. The result may be private: it must have no second holder.
hb_status hb_posed_frame_change(hb_posed_frames *frames, const hb_table *table,
                                hb_posed_frame **posed, hb_frame_pose frame_pose, hb_error *error);

// Whether hb_posed_frame_change would succeed in place. Accepts NULL, and any numbers.
bool hb_posed_frame_can_become(const hb_posed_frame *posed, const hb_table *table,
                               hb_frame_pose frame_pose);

// Replaces a shared frame's views with plain masks, for a holder that tests it very often. A view
// with no pixel set stays as it is.
hb_status hb_posed_frame_copy_views(hb_posed_frames *frames, hb_posed_frame *posed,
                                    hb_error *error);

// Accepts NULL.
void hb_posed_frame_release(hb_posed_frames *frames, hb_posed_frame *posed);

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

static inline hb_frame_pose hb_frame_pose_of(const hb_posed_frame *posed)
{
    return (hb_frame_pose){posed->kind, posed->frame, posed->pose};
}

// The posed frame has the role.
static inline const hb_group *hb_posed_frame_group(const hb_posed_frame *posed, int role)
{
    return &posed->groups[posed->group_of[role]];
}

// Around all of its groups. All zero if there is none.
hb_ibox hb_posed_frame_bounds(const hb_posed_frame *posed);

enum { HB_SIZE_LEVELS = 9 };

// Level 0 is for less than a pixel, 1 for less than 8, 2 for less than 64, and so on.
static inline int hb_size_level(int32_t width, int32_t height)
{
    return (hb_highest_bit((uint32_t)(width | height) | HB_GRID / 2) - 5) / 3;
}

// A box that holds a form wherever its origin lies: a mask is placed up to a pixel back.
static inline hb_ibox hb_form_loose_bounds(const hb_form *form)
{
    const int32_t back = form->type == HB_FORM_MASK ? HB_GRID - 1 : 0;
    return (hb_ibox){form->bounds.x0 - back, form->bounds.y0 - back, form->bounds.x1,
                     form->bounds.y1};
}

#endif
