// What an expert would write for one game: AVX2 code that knows its sizes and checks nothing.
// This folder is compiled for AVX2, so call it only if `experts_can_run`.
#ifndef BENCH_EXPERTS_EXPERTS_H
#define BENCH_EXPERTS_EXPERTS_H

#include "bench.h"

#include <hitbox/mask.h>

#if HAVE_EXPERTS
#define EXPERT(function) (experts_can_run() ? (function) : NULL)
#define experts_can_run() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#else
#define EXPERT(function) NULL
#define experts_can_run() false
#endif

// Boxes of up to 32 px in a square, with ordered begin, stay and end events.

typedef struct expert_crowd expert_crowd;

// The boxes' top-left corners stay within `half` of zero. `sizes` is copied.
expert_crowd *expert_crowd_create(const hb_vec2 *sizes, size_t count, float half, int cell_width);
void expert_crowd_destroy(expert_crowd *crowd);

// Returns the digest of the pairs that touch, as read from the step's events.
uint64_t expert_crowd_step(expert_crowd *crowd, const float *x, const float *y);

// Bullets on one screen, against up to 64 targets. All are masks, or all are circles.

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080, EXPERT_TARGETS = 64 };

typedef struct expert_target {
    hb_vec2 middle, reach; // A bullet can hit only within `reach` of `middle`, on each axis.
    int x, y, width, height;
    uint64_t *strips; // For a mask.
} expert_target;

typedef struct expert_shooter {
    const float *x, *y; // `frames` runs of `count`, and then room for 32 more.
    size_t count, frames;
    bool circles;
    int bullet_width, bullet_height; // Up to 32 by 16.
    uint64_t bullet_rows[16];
    expert_target targets[EXPERT_TARGETS];
    int target_count;
} expert_shooter;

// False if the mask is too large for the expert's rows.
bool expert_set_bullet(expert_shooter *shooter, const hb_mask *mask);

// The caller frees `strips`. `radius` includes the bullet's.
expert_target expert_mask_target(const expert_shooter *shooter, const hb_mask *mask, int x, int y);
expert_target expert_circle_target(hb_vec2 centre, float radius);

// Each takes an expert_shooter, and returns the digest of its hits.
uint64_t expert_scan_one_target(void *shooter);
uint64_t expert_grid_8(void *shooter);
uint64_t expert_grid_16(void *shooter);
uint64_t expert_grid_32(void *shooter);
uint64_t expert_rows_and_columns(void *shooter);

// Single tests, inlined into the game's own loop.

enum { OVERLAP_SHAPES = 64 };

typedef struct overlap_query {
    hb_vec2 at_a, at_b;
    uint16_t a, b;
} overlap_query;

typedef struct expert_overlaps {
    overlap_query *queries;
    size_t count;
    struct {
        hb_vec2 min, max;
    } boxes[OVERLAP_SHAPES];
    float radii[OVERLAP_SHAPES];
} expert_overlaps;

// Each takes an expert_overlaps, and returns how many hit.
uint64_t expert_boxes(void *overlaps);
uint64_t expert_circles(void *overlaps);

// A box that walks on whole tiles, inside a solid border.

enum { TILE = 16, LEVEL_COLUMNS = 256, LEVEL_ROWS = 64, WALKER_WIDTH = 12, WALKER_HEIGHT = 24 };

typedef struct walker_move {
    hb_vec2 from, by;
} walker_move;

typedef struct expert_walks {
    const uint8_t *solid; // A byte to a tile.
    const walker_move *moves;
    hb_vec2 *ends;
    size_t count;
} expert_walks;

// Each takes an expert_walks, and fills in `ends`. They move along x and then y, so they round
// corners in their own way. The second can jump over a wall.
uint64_t expert_walk_by_pixels(void *walks);
uint64_t expert_walk_by_axes(void *walks);

#endif
