// A figure is one frame in one pose, as forms. Actors that look alike share one.
//
// Figures are counted. One that nothing uses is kept under a budget, least recently used first out,
// so a mask is rotated once and not each time that an actor turns to that angle.
#ifndef HB_WORLD_FIGURE_H
#define HB_WORLD_FIGURE_H

#include "geometry/form.h"
#include "world/pool.h"

#include <hitbox/table.h>

// A part that has area.
typedef struct hb_piece {
    hb_form form;
    hb_mask *owned; // The posed mask, if there is one.
    int32_t part;
} hb_piece;

// A figure's pieces of one role.
typedef struct hb_group {
    hb_ibox bounds; // Holds them wherever the origin lies within a pixel.
    uint16_t first, count;
    uint8_t role;
    uint8_t level;      // hb_size_level of `bounds`.
    bool is_box;        // There is one piece, and it fills `bounds`.
    uint16_t only_part; // The first piece's part.
} hb_group;

// What a step reads comes last, next to the groups.
typedef struct hb_figure {
    struct hb_figure *next_in_bucket, *older, *newer;
    const hb_frame *source;
    hb_pose pose; // Plain: see hb_pose_plain.
    int32_t kind, frame;
    size_t users;
    size_t block_bytes, mask_bytes;
    hb_piece *pieces;
    int32_t piece_count;
    uint8_t group_of[HB_MAX_ROLES];
    uint32_t roles; // A bit for each role that has a group.
    int32_t group_count;
    hb_group groups[];
} hb_figure;

typedef struct hb_figures {
    hb_pool pool;
    hb_figure **buckets;
    size_t bucket_count, count;
    hb_figure *oldest, *newest; // Those that nothing uses.
    size_t idle_bytes, budget;
} hb_figures;

// Which figure is wanted.
typedef struct hb_look {
    int32_t kind, frame;
    hb_pose pose;
} hb_look;

void hb_figures_init(hb_figures *figures, const hb_allocator *allocator, size_t budget);

// Frees every figure, used or not.
void hb_figures_destroy(hb_figures *figures);

// Frees those that nothing uses, as is needed before their table goes away.
void hb_figures_flush(hb_figures *figures);

// Checks the look, and finds or makes its figure. Each success needs one hb_figure_release.
hb_status hb_figure_acquire(hb_figures *figures, const hb_table *table, hb_look look,
                            hb_figure **out, hb_error *error);

// The figure for a look that has been acquired and not yet released. It adds no user.
hb_figure *hb_figure_find(const hb_figures *figures, const hb_table *table, hb_look look);

// Accepts NULL.
void hb_figure_release(hb_figures *figures, hb_figure *figure);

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

static inline hb_look hb_figure_look(const hb_figure *figure)
{
    return (hb_look){figure->kind, figure->frame, figure->pose};
}

// The figure has the role.
static inline const hb_group *hb_figure_group(const hb_figure *figure, int role)
{
    return &figure->groups[figure->group_of[role]];
}

// Around all of its groups. All zero if there is none.
hb_ibox hb_figure_bounds(const hb_figure *figure);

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
