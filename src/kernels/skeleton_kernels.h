// The skeleton's kernels, and the columns of floats that they work on.
#ifndef HB_KERNELS_SKELETON_KERNELS_H
#define HB_KERNELS_SKELETON_KERNELS_H

#include "base/integer.h"
#include "base/vec3.h"
#include "kernels/isa.h"

// Kernels read whole vectors, so HB_WIDEST_LANES floats past any column must be readable.
enum { HB_RIG_BLOCKS = HB_MAX_RIG_PARTS / HB_WIDEST_LANES };

// The columns that hold the bone of each of a body's parts.
enum { HB_BONE_POSITION = 0, HB_BONE_ROTATION = 3, HB_BONE_SCALE = 7, HB_BONE_COLUMNS = 10 };

// The columns that hold the box round each body. Only the history has sway: how far outside this
// tick's box and the last one's a part can swing, on its way between them.
enum { HB_BOUND_LOW = 0, HB_BOUND_HIGH = 3, HB_BOUND_COLUMNS = 6, HB_BOUND_SWAY = 6 };

// The distance of a miss. It is past anything on a stage.
#define HB_STAGE_FAR 1e15F

// More than any test's rounding, as a share of the coordinates in it.
#define HB_STAGE_ROUNDING 0x1p-20F

#define HB_RAY_LONGEST (HB_STAGE_FAR / 2)
#define HB_RAY_LEAST_SQUARE 0.99e-30F // Of the length of a direction.
#define HB_RAY_MOST_SQUARE 1.01e30F
#define HB_RAY_LEAST_STEP 1e-20F // Stands in for zero, which has no inverse.
#define HB_RAY_STEEP 0.9F // A ray that rises faster than this takes its sides from x, and not y.

// Sixteen parts. A sphere is a capsule with no length, and a box is the sphere round it.
typedef struct hb_capsule_block {
    float center[3][HB_WIDEST_LANES], axis[3][HB_WIDEST_LANES];
    float half_length[HB_WIDEST_LANES], radius[HB_WIDEST_LANES];
} hb_capsule_block;

// Column c starts at values[c * stride].
typedef struct hb_float_columns {
    const float *values;
    size_t stride;
} hb_float_columns;

enum { HB_CLUSTER_BODIES = HB_WIDEST_LANES };

// Cluster c holds the members from c * HB_CLUSTER_BODIES on. Both kinds of box are in columns.
typedef struct hb_cluster_columns {
    float *bounds, *member_bounds;
    size_t stride, member_stride;
    uint32_t *slots; // Of the members.
} hb_cluster_columns;

// Bone columns to write to. Their stride is HB_MAX_RIG_PARTS.
typedef struct hb_bone_buffer {
    float values[HB_BONE_COLUMNS * HB_MAX_RIG_PARTS];
} hb_bone_buffer;

// The matrix of each part's bone: three axes, then the translation.
typedef struct hb_matrix_buffer {
    float values[4][3][HB_MAX_RIG_PARTS];
} hb_matrix_buffer;

// A ray made ready. `right`, `up` and `forward` are the axes of its own space.
typedef struct hb_ray_space {
    hb_vec3 origin, right, up, forward;
    float length, radius;
    float inverse[3]; // Of `forward`.
    float margin;     // Boxes grow by this: the radius, and enough to cover rounding.
} hb_ray_space;

// Sixteen of them, without what only `cull` needs.
typedef struct hb_ray_block {
    float origin[3][HB_WIDEST_LANES], right[3][HB_WIDEST_LANES];
    float up[3][HB_WIDEST_LANES], forward[3][HB_WIDEST_LANES];
    float length[HB_WIDEST_LANES], radius[HB_WIDEST_LANES];
} hb_ray_block;

// Sets of parts or bodies are bits. No `count` is above 64.
typedef struct hb_skeleton_kernels {
    // Splits matrices into bones. Returns those that are sound.
    uint64_t (*split)(const hb_matrix_buffer *matrices, size_t count, hb_bone_buffer *bones,
                      uint64_t *mirrored);
    void (*blend)(hb_float_columns from, hb_float_columns to, float share, size_t count,
                  hb_bone_buffer *bones);
    // Moves a rig's capsules from their bones' spaces to the world's.
    void (*place)(const hb_capsule_block *local, hb_float_columns bones, size_t count,
                  hb_capsule_block *placed);
    // Padding must repeat a real part.
    void (*bound)(const hb_capsule_block *placed, size_t count, float bounds[HB_BOUND_COLUMNS]);
    // `reach` is how far each part extends from its bone, and is padded with zeros.
    float (*sway)(hb_float_columns from, hb_float_columns to, const float *reach, size_t count);
    // The bodies whose boxes a ray meets.
    uint64_t (*cull)(hb_float_columns bounds, size_t count, const hb_ray_space *ray);
    // The same, for any blend of two ticks.
    uint64_t (*cull_between)(hb_float_columns from, hb_float_columns to, size_t count,
                             const hb_ray_space *ray);
    // The same for the bodies of `count` clusters from `first` on. Lists their slots, and returns
    // how many. `entries`, unless NULL, gets the bits of the distance to each one's box. Both have
    // room for all of the members.
    size_t (*cull_clusters)(const hb_cluster_columns *clusters, size_t first, size_t count,
                            const hb_ray_space *ray, uint32_t *slots, uint32_t *entries);
    // The capsules that a ray hits. `distances` has room for HB_MAX_RIG_PARTS.
    uint64_t (*cast)(const hb_capsule_block *capsules, size_t count, const hb_ray_space *ray,
                     float *distances);
    // The nearest of them: the bits of its distance, then 32 for its number. A miss is
    // HB_STAGE_FAR.
    uint64_t (*nearest)(const hb_capsule_block *capsules, size_t count, const hb_ray_space *ray);

    // The steps of a batch. Every lane of a block of rays must be filled in.

    // Makes rays ready whose `forward` is the caller's direction. Returns those that are sound.
    uint64_t (*aim)(hb_ray_block *rays, size_t count);
    // For each box, the rays that meet it. Any ray may meet an empty one.
    void (*meet)(hb_float_columns bounds, size_t count, const hb_ray_block *rays, size_t ray_count,
                 uint64_t *met);
    // The capsules that one of the rays may hit.
    uint64_t (*cull_parts)(const hb_capsule_block *capsules, size_t count, const hb_ray_block *rays,
                           size_t number);
    // The distance of each capsule along the ray of the same number.
    void (*cast_pairs)(const hb_capsule_block *capsules, const hb_ray_block *rays, size_t count,
                       float *distances);
} hb_skeleton_kernels;

HB_DECLARE_KERNELS(hb_skeleton_kernels);

// The set of the first `count` items. `count` is from 1 to 64.
static inline uint64_t hb_first_items(size_t count)
{
    return UINT64_MAX >> (64 - count);
}

static inline size_t hb_capsule_blocks_for(size_t parts)
{
    return (parts + HB_WIDEST_LANES - 1) / HB_WIDEST_LANES;
}

// One part, as the columns hold it.
typedef struct hb_centered_capsule {
    hb_vec3 center, axis;
    float half_length, radius;
} hb_centered_capsule;

static inline hb_vec3 hb_vec3_in_lane(const float columns[3][HB_WIDEST_LANES], size_t lane)
{
    return (hb_vec3){columns[0][lane], columns[1][lane], columns[2][lane]};
}

static inline hb_centered_capsule hb_capsule_block_get(const hb_capsule_block *blocks, size_t part)
{
    const hb_capsule_block *block = &blocks[part / HB_WIDEST_LANES];
    const size_t i = part % HB_WIDEST_LANES;
    return (hb_centered_capsule){hb_vec3_in_lane(block->center, i), hb_vec3_in_lane(block->axis, i),
                                 block->half_length[i], block->radius[i]};
}

HB_FORCE_INLINE hb_ray_space hb_ray_block_get(const hb_ray_block *blocks, size_t number)
{
    const hb_ray_block *block = &blocks[number / HB_WIDEST_LANES];
    const size_t i = number % HB_WIDEST_LANES;
    return (hb_ray_space){.origin = hb_vec3_in_lane(block->origin, i),
                          .right = hb_vec3_in_lane(block->right, i),
                          .up = hb_vec3_in_lane(block->up, i),
                          .forward = hb_vec3_in_lane(block->forward, i),
                          .length = block->length[i],
                          .radius = block->radius[i]};
}

static inline void hb_vec3_into_lane(float columns[3][HB_WIDEST_LANES], size_t lane, hb_vec3 v)
{
    columns[0][lane] = v.x;
    columns[1][lane] = v.y;
    columns[2][lane] = v.z;
}

static inline void hb_capsule_block_set(hb_capsule_block *blocks, size_t part,
                                        hb_centered_capsule capsule)
{
    hb_capsule_block *block = &blocks[part / HB_WIDEST_LANES];
    const size_t i = part % HB_WIDEST_LANES;
    hb_vec3_into_lane(block->center, i, capsule.center);
    hb_vec3_into_lane(block->axis, i, capsule.axis);
    block->half_length[i] = capsule.half_length;
    block->radius[i] = capsule.radius;
}

#endif
