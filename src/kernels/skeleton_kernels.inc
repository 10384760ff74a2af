// The loops of skeleton_kernels.h. No lane's result depends on its neighbours or on LANE_COUNT,
// which is why the sets agree bit for bit.

#define lanes3 LANES(lanes3)
#define lanes_target LANES(lanes_target)
#define lanes_abs LANES(lanes_abs)
#define lanes_clamp LANES(lanes_clamp)
#define lanes_column LANES(lanes_column)
#define lanes_at_most LANES(lanes_at_most)
#define lanes_if_less LANES(lanes_if_less)
#define lanes_sooner LANES(lanes_sooner)
#define lanes_later LANES(lanes_later)
#define lanes3_load LANES(lanes3_load)
#define lanes3_store LANES(lanes3_store)
#define lanes3_splat LANES(lanes3_splat)
#define lanes3_scale LANES(lanes3_scale)
#define lanes3_times LANES(lanes3_times)
#define lanes3_dot LANES(lanes3_dot)
#define lanes3_cross LANES(lanes3_cross)
#define lanes3_largest LANES(lanes3_largest)
#define lanes3_rotate LANES(lanes3_rotate)

// A bit for each lane where a <= b.
LANES_INLINE uint64_t lanes_at_most(lanes_f32 a, lanes_f32 b)
{
    return lanes_bits(lanes_where(a <= b));
}

LANES_INLINE lanes_f32 lanes_if_less(lanes_f32 a, lanes_f32 b, lanes_f32 yes, lanes_f32 no)
{
    return lanes_select(lanes_where(a < b), yes, no);
}

// The lesser and greater of two distances along a ray. If both are negative either will do, so
// vectors compare them as integers, which more of a CPU's units can.
LANES_INLINE lanes_f32 lanes_sooner(lanes_f32 a, lanes_f32 b)
{
    return LANE_COUNT == 1
               ? lanes_min(a, b)
               : lanes_float_of_bits(lanes_min(lanes_bits_of_float(a), lanes_bits_of_float(b)));
}

LANES_INLINE lanes_f32 lanes_later(lanes_f32 a, lanes_f32 b)
{
    return LANE_COUNT == 1
               ? lanes_max(a, b)
               : lanes_float_of_bits(lanes_max(lanes_bits_of_float(a), lanes_bits_of_float(b)));
}

typedef struct lanes3 {
    lanes_f32 x, y, z;
} lanes3;

LANES_INLINE lanes_f32 lanes_abs(lanes_f32 value)
{
    return lanes_max(value, -value);
}

LANES_INLINE lanes_f32 lanes_clamp(lanes_f32 value, lanes_f32 limit)
{
    return lanes_min(lanes_max(value, -limit), limit);
}

LANES_INLINE lanes_f32 lanes_column(hb_float_columns columns, size_t column, size_t i)
{
    return lanes_load(columns.values + column * columns.stride + i);
}

LANES_INLINE lanes3 lanes3_load(const float *x, size_t stride)
{
    return (lanes3){lanes_load(x), lanes_load(x + stride), lanes_load(x + 2 * stride)};
}

LANES_INLINE void lanes3_store(float *x, size_t stride, lanes3 v)
{
    lanes_store(x, v.x);
    lanes_store(x + stride, v.y);
    lanes_store(x + 2 * stride, v.z);
}

LANES_INLINE lanes3 lanes3_splat(hb_vec3 v)
{
    return (lanes3){lanes_splat(v.x), lanes_splat(v.y), lanes_splat(v.z)};
}

LANES_INLINE lanes3 lanes3_scale(lanes3 v, lanes_f32 factor)
{
    return (lanes3){v.x * factor, v.y * factor, v.z * factor};
}

LANES_INLINE lanes3 lanes3_times(lanes3 a, lanes3 b)
{
    return (lanes3){a.x * b.x, a.y * b.y, a.z * b.z};
}

LANES_INLINE lanes_f32 lanes3_dot(lanes3 a, lanes3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE lanes3 lanes3_cross(lanes3 a, lanes3 b)
{
    return (lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Only a bone's x scale can be negative.
LANES_INLINE lanes_f32 lanes3_largest(lanes3 scale)
{
    return lanes_max(lanes_abs(scale.x), lanes_max(scale.y, scale.z));
}

// By the unit quaternion (q, w).
LANES_INLINE lanes3 lanes3_rotate(lanes3 q, lanes_f32 w, lanes3 v)
{
    const lanes3 once = lanes3_scale(lanes3_cross(q, v), lanes_splat(2.0F));
    const lanes3 twice = lanes3_cross(q, once);
    return (lanes3){v.x + once.x * w + twice.x, v.y + once.y * w + twice.y,
                    v.z + once.z * w + twice.z};
}

// Posing

LANES_INLINE void LANES(store_rotation)(const lanes_f32 q[4], hb_bone_buffer *bones, size_t i)
{
    const lanes_f32 inverse =
        1.0F / lanes_sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (size_t k = 0; k < 4; k++)
        lanes_store(bones->values + (HB_BONE_ROTATION + k) * HB_MAX_RIG_PARTS + i, q[k] * inverse);
}

// Each row below is a multiple of the quaternion. The one with the largest diagonal loses least to
// rounding. Shepperd, "Quaternion from Rotation Matrix", 1978.
LANES_INLINE void LANES(rotation_of_axes)(lanes3 x, lanes3 y, lanes3 z, lanes_f32 q[4])
{
    const lanes_f32 rows[4][4] = {
        {1.0F + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y},
        {y.x + x.y, 1.0F - x.x + y.y - z.z, z.y + y.z, z.x - x.z},
        {z.x + x.z, z.y + y.z, 1.0F - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1.0F + x.x + y.y + z.z},
    };
    lanes_f32 largest = rows[0][0];
    for (int k = 0; k < 4; k++)
        q[k] = rows[0][k];
    for (int row = 1; row < 4; row++) {
        for (int k = 0; k < 4; k++)
            q[k] = lanes_if_less(largest, rows[row][row], rows[row][k], q[k]);
        largest = lanes_max(largest, rows[row][row]);
    }
}

LANES_KERNEL uint64_t LANES(split_matrices)(const hb_matrix_buffer *matrices, size_t count,
                                            hb_bone_buffer *bones, uint64_t *mirrored)
{
    const lanes_f32 zero = lanes_splat(0.0F), most_scale = lanes_splat((float)HB_MAX_RIG_EXTENT);
    const lanes_f32 least_scale = 1.0F / most_scale,
                    most_position = lanes_splat((float)HB_MAX_STAGE_POSITION);
    uint64_t sound = 0;
    *mirrored = 0;
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        uint64_t good = UINT64_MAX;
        lanes3 axes[3];
        lanes_f32 scale[3];
        for (size_t k = 0; k < 3; k++) {
            axes[k] = lanes3_load(matrices->values[k][0] + i, HB_MAX_RIG_PARTS);
            scale[k] = lanes_sqrt(lanes3_dot(axes[k], axes[k]));
            axes[k] = lanes3_scale(axes[k], 1.0F / scale[k]);
            const lanes_f32 position = lanes_load(matrices->values[3][k] + i);
            lanes_store(bones->values + (HB_BONE_POSITION + k) * HB_MAX_RIG_PARTS + i, position);
            good &= lanes_at_most(least_scale, scale[k]) & lanes_at_most(scale[k], most_scale) &
                    lanes_at_most(lanes_abs(position), most_position);
        }
        const lanes_f32 volume = lanes3_dot(axes[0], lanes3_cross(axes[1], axes[2]));
        const lanes_f32 hand = lanes_if_less(volume, zero, lanes_splat(-1.0F), lanes_splat(1.0F));
        sound |= (good & lanes_at_most(lanes_splat(0.01F), volume * hand)) << i;
        *mirrored |= lanes_at_most(hand, zero) << i;

        lanes_f32 q[4];
        LANES(rotation_of_axes)(lanes3_scale(axes[0], hand), axes[1], axes[2], q);
        LANES(store_rotation)(q, bones, i);
        lanes3_store(bones->values + HB_BONE_SCALE * HB_MAX_RIG_PARTS + i, HB_MAX_RIG_PARTS,
                     (lanes3){scale[0] * hand, scale[1], scale[2]});
    }
    *mirrored &= hb_first_items(count);
    return sound & hb_first_items(count);
}

LANES_KERNEL void LANES(blend_bones)(hb_float_columns from, hb_float_columns to, float share,
                                     size_t count, hb_bone_buffer *bones)
{
    static const size_t straight[] = {HB_BONE_POSITION, HB_BONE_POSITION + 1, HB_BONE_POSITION + 2,
                                      HB_BONE_SCALE,    HB_BONE_SCALE + 1,    HB_BONE_SCALE + 2};
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        for (size_t k = 0; k < HB_COUNT_OF(straight); k++) {
            const lanes_f32 start = lanes_column(from, straight[k], i);
            lanes_store(bones->values + straight[k] * HB_MAX_RIG_PARTS + i,
                        start + (lanes_column(to, straight[k], i) - start) * share);
        }
        lanes_f32 start[4], end[4], agreement = lanes_splat(0.0F);
        for (size_t k = 0; k < 4; k++) {
            start[k] = lanes_column(from, HB_BONE_ROTATION + k, i);
            end[k] = lanes_column(to, HB_BONE_ROTATION + k, i);
            agreement = agreement + start[k] * end[k];
        }
        // q and -q are the same rotation. Heading for the nearer one takes the shorter arc.
        const lanes_f32 weight =
            lanes_if_less(agreement, lanes_splat(0.0F), lanes_splat(-share), lanes_splat(share));
        for (size_t k = 0; k < 4; k++)
            end[k] = start[k] * (1 - share) + end[k] * weight;
        LANES(store_rotation)(end, bones, i);
    }
}

LANES_KERNEL void LANES(place_capsules)(const hb_capsule_block *local, hb_float_columns bones,
                                        size_t count, hb_capsule_block *placed)
{
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        const hb_capsule_block *from = &local[i / HB_WIDEST_LANES];
        hb_capsule_block *to = &placed[i / HB_WIDEST_LANES];
        const size_t lane = i % HB_WIDEST_LANES, stride = bones.stride;
        const lanes3 position = lanes3_load(bones.values + HB_BONE_POSITION * stride + i, stride);
        const lanes3 q = lanes3_load(bones.values + HB_BONE_ROTATION * stride + i, stride);
        const lanes_f32 w = lanes_column(bones, HB_BONE_ROTATION + 3, i);
        const lanes3 scale = lanes3_load(bones.values + HB_BONE_SCALE * stride + i, stride);

        const lanes3 center = lanes3_load(from->center[0] + lane, HB_WIDEST_LANES);
        const lanes3 arm = lanes3_rotate(q, w, lanes3_times(center, scale));
        const lanes3 axis = lanes3_times(lanes3_load(from->axis[0] + lane, HB_WIDEST_LANES), scale);
        const lanes_f32 stretch = lanes_sqrt(lanes3_dot(axis, axis));
        lanes3_store(to->center[0] + lane, HB_WIDEST_LANES,
                     (lanes3){position.x + arm.x, position.y + arm.y, position.z + arm.z});
        lanes3_store(to->axis[0] + lane, HB_WIDEST_LANES,
                     lanes3_scale(lanes3_rotate(q, w, axis), 1.0F / stretch));
        lanes_store(to->half_length + lane, lanes_load(from->half_length + lane) * stretch);
        lanes_store(to->radius + lane, lanes_load(from->radius + lane) * lanes3_largest(scale));
    }
}

LANES_KERNEL void LANES(bound_capsules)(const hb_capsule_block *placed, size_t count,
                                        float bounds[HB_BOUND_COLUMNS])
{
    for (size_t k = 0; k < 3; k++) {
        lanes_f32 low = lanes_splat(HB_STAGE_FAR), high = -low;
        for (size_t i = 0; i < count; i += LANE_COUNT) {
            const hb_capsule_block *block = &placed[i / HB_WIDEST_LANES];
            const size_t lane = i % HB_WIDEST_LANES;
            const lanes_f32 center = lanes_load(block->center[k] + lane);
            const lanes_f32 extent = lanes_abs(lanes_load(block->axis[k] + lane)) *
                                         lanes_load(block->half_length + lane) +
                                     lanes_load(block->radius + lane);
            low = lanes_min(low, center - extent);
            high = lanes_max(high, center + extent);
        }
        bounds[HB_BOUND_LOW + k] = lanes_least(low);
        bounds[HB_BOUND_HIGH + k] = -lanes_least(-high);
    }
}

// A point at arm's length r that turns through an angle strays at most r * angle / 2 from the
// straight line. Up to a half turn, the angle is under 2.3 times the gap between the quaternions.
LANES_KERNEL float LANES(measure_sway)(hb_float_columns from, hb_float_columns to,
                                       const float *reach, size_t count)
{
    lanes_f32 most = lanes_splat(0.0F);
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        lanes_f32 gap = lanes_splat(0.0F), gap_to_twin = gap;
        for (size_t k = HB_BONE_ROTATION; k < HB_BONE_ROTATION + 4; k++) {
            const lanes_f32 start = lanes_column(from, k, i), end = lanes_column(to, k, i);
            gap = gap + (end - start) * (end - start);
            gap_to_twin = gap_to_twin + (end + start) * (end + start);
        }
        const lanes_f32 scale = lanes_max(
            lanes3_largest(lanes3_load(from.values + HB_BONE_SCALE * from.stride + i, from.stride)),
            lanes3_largest(lanes3_load(to.values + HB_BONE_SCALE * to.stride + i, to.stride)));
        const lanes_f32 turn = lanes_sqrt(lanes_min(gap, gap_to_twin)) * 1.15F + HB_STAGE_ROUNDING;
        most = lanes_max(lanes_load(reach + i) * scale * turn, most);
    }
    return -lanes_least(-most);
}

// Rays

// The slab test, on the boxes from `i` on. An empty box has its low side above its high one, so it
// never passes.
LANES_INLINE uint32_t LANES(cull_vector)(hb_float_columns from, hb_float_columns to, bool between,
                                         size_t i, const ray_slabs *ray, lanes_f32 *entries)
{
    lanes_f32 enter = lanes_splat(0.0F), leave = lanes_splat(ray->length);
    for (size_t k = 0; k < 3; k++) {
        const float inverse = ray->inverse[k], near_start = ray->starts[0][k],
                    far_start = ray->starts[1][k];
        lanes_f32 first = (lanes_column(from, ray->sides[0][k], i) - near_start) * inverse;
        lanes_f32 last = (lanes_column(from, ray->sides[1][k], i) - far_start) * inverse;
        if (between) {
            const lanes_f32 sway = lanes_column(to, HB_BOUND_SWAY, i) * hb_real_abs(inverse);
            first =
                lanes_min(first, (lanes_column(to, ray->sides[0][k], i) - near_start) * inverse) -
                sway;
            last = lanes_max(last, (lanes_column(to, ray->sides[1][k], i) - far_start) * inverse) +
                   sway;
        }
        enter = lanes_later(enter, first);
        leave = lanes_sooner(leave, last);
    }
    if (entries)
        *entries = enter;
    return (uint32_t)lanes_at_most(enter, leave);
}

LANES_INLINE uint64_t LANES(cull_boxes)(hb_float_columns from, hb_float_columns to, bool between,
                                        size_t count, const hb_ray_space *ray)
{
    const ray_slabs slabs = slabs_of_ray(ray);
    uint64_t met = 0;
    for (size_t i = 0; i < count; i += LANE_COUNT)
        met |= (uint64_t)LANES(cull_vector)(from, to, between, i, &slabs, NULL) << i;
    return met & hb_first_items(count);
}

LANES_KERNEL size_t LANES(cull_clusters)(const hb_cluster_columns *clusters, size_t first,
                                         size_t count, const hb_ray_space *ray,
                                         uint32_t *restrict slots, uint32_t *restrict entries)
{
    const hb_float_columns bounds = {clusters->bounds + first, clusters->stride};
    const hb_float_columns members = {clusters->member_bounds, clusters->member_stride};
    const uint32_t *member_slots = clusters->slots;
    const ray_slabs slabs = slabs_of_ray(ray);
    size_t listed = 0;
    for (uint64_t met = LANES(cull_boxes)(bounds, bounds, false, count, ray); met; met &= met - 1) {
        const size_t start = (first + (size_t)hb_lowest_bit(met)) * HB_CLUSTER_BODIES;
        for (size_t lane = 0; lane < HB_CLUSTER_BODIES; lane += LANE_COUNT) {
            lanes_f32 enter;
            const uint32_t chosen =
                LANES(cull_vector)(members, members, false, start + lane, &slabs, &enter);
            if (entries) // Without the sign of a -0.
                lanes_store_chosen(entries + listed,
                                   (lanes_u32)lanes_bits_of_float(enter) & INT32_MAX, chosen);
            listed +=
                lanes_store_chosen(slots + listed, lanes_load(member_slots + start + lane), chosen);
        }
    }
    return listed;
}

LANES_KERNEL uint64_t LANES(cull_at_tick)(hb_float_columns bounds, size_t count,
                                          const hb_ray_space *ray)
{
    return LANES(cull_boxes)(bounds, bounds, false, count, ray);
}

LANES_KERNEL uint64_t LANES(cull_between)(hb_float_columns from, hb_float_columns to, size_t count,
                                          const hb_ray_space *ray)
{
    return LANES(cull_boxes)(from, to, true, count, ray);
}

// Capsules in the space of a ray, where nothing large is squared. So a far shot loses no more than
// the rounding of its coordinates.
typedef struct lanes_target {
    lanes3 center, axis;
    lanes_f32 half_length, radius;
} lanes_target;

LANES_INLINE lanes_target LANES(target_in_space)(const hb_capsule_block *block, size_t lane,
                                                 lanes3 origin, lanes3 right, lanes3 up,
                                                 lanes3 forward, lanes_f32 radius)
{
    const lanes3 center = lanes3_load(block->center[0] + lane, HB_WIDEST_LANES);
    const lanes3 offset = {center.x - origin.x, center.y - origin.y, center.z - origin.z};
    const lanes3 axis = lanes3_load(block->axis[0] + lane, HB_WIDEST_LANES);
    return (lanes_target){
        {lanes3_dot(offset, right), lanes3_dot(offset, up), lanes3_dot(offset, forward)},
        {lanes3_dot(axis, right), lanes3_dot(axis, up), lanes3_dot(axis, forward)},
        lanes_load(block->half_length + lane),
        lanes_load(block->radius + lane) + radius};
}

LANES_INLINE lanes_target LANES(target_of_ray)(const hb_capsule_block *capsules, size_t i,
                                               const hb_ray_space *ray)
{
    return LANES(target_in_space)(&capsules[i / HB_WIDEST_LANES], i % HB_WIDEST_LANES,
                                  lanes3_splat(ray->origin), lanes3_splat(ray->right),
                                  lanes3_splat(ray->up), lanes3_splat(ray->forward),
                                  lanes_splat(ray->radius));
}

// False for clear misses: those outside a circle round the capsule, or a strip along it. It leaves
// room for rounding, so it never changes an answer.
LANES_INLINE uint64_t LANES(may_hit)(lanes_target target)
{
    const lanes_f32 x = target.center.x, y = target.center.y, half_length = target.half_length;
    const lanes_f32 radius = target.radius + (target.radius + half_length) * 0.001F;
    const lanes_f32 across = target.axis.x * target.axis.x + target.axis.y * target.axis.y;
    const lanes_f32 aside = x * target.axis.y - y * target.axis.x;
    const lanes_f32 reach =
        half_length * half_length * across + radius * (radius + half_length * 2.0F);
    return lanes_at_most(lanes_max(x * x + y * y - reach, aside * aside - radius * radius * across),
                         lanes_splat(1e-30F));
}

// A capsule is the spheres along its axis. This finds the one that the ray meets first, and tests
// that.
LANES_INLINE lanes_f32 LANES(ray_distances)(lanes_target target, lanes_f32 length)
{
    const lanes_f32 zero = lanes_splat(0.0F), miss = lanes_splat(HB_STAGE_FAR);
    const lanes_f32 x = target.center.x, y = target.center.y, z = target.center.z;
    const lanes_f32 half_length = target.half_length, radius = target.radius;
    const lanes3 axis = target.axis;

    // The floor under `across` sends a ray that runs along the axis to the nearer cap.
    const lanes_f32 across = lanes_max(axis.x * axis.x + axis.y * axis.y, lanes_splat(1e-18F));
    const lanes_f32 toward = x * axis.x + y * axis.y, aside = x * axis.y - y * axis.x;
    const lanes_f32 square = radius * radius;
    const lanes_f32 lead = axis.z * lanes_sqrt(lanes_max(square * across - aside * aside, zero));

    const lanes_f32 first = lanes_clamp((toward + lead) / across, half_length);
    const lanes_f32 first_x = x - axis.x * first, first_y = y - axis.y * first;
    const lanes_f32 depth = square - (first_x * first_x + first_y * first_y);
    const lanes_f32 enter = z - axis.z * first - lanes_sqrt(lanes_max(depth, zero));
    lanes_f32 distance = lanes_if_less(zero, depth, enter, miss);
    distance = lanes_if_less(length, distance, miss, distance);
    if (HB_LIKELY(!lanes_at_most(distance, zero)))
        return distance;

    // The ray starts in the capsule if it leaves ahead of its origin, and otherwise beyond it.
    const lanes_f32 last = lanes_clamp((toward - lead) / across, half_length);
    const lanes_f32 last_x = x - axis.x * last, last_y = y - axis.y * last;
    const lanes_f32 leave =
        z - axis.z * last +
        lanes_sqrt(lanes_max(square - (last_x * last_x + last_y * last_y), zero));
    return lanes_if_less(zero, distance, distance, lanes_if_less(zero, leave, zero, miss));
}

LANES_INLINE uint64_t LANES(cull_parts_for_ray)(const hb_capsule_block *capsules, size_t count,
                                                const hb_ray_space *ray)
{
    uint64_t kept = 0;
    for (size_t i = 0; i < count; i += LANE_COUNT)
        kept |= LANES(may_hit)(LANES(target_of_ray)(capsules, i, ray)) << i;
    return kept & hb_first_items(count);
}

// Takes the first vector that has any members out of a set, and gives its first lane's number.
LANES_INLINE size_t LANES(take_vector)(uint64_t *set)
{
    const size_t first = (size_t)hb_lowest_bit(*set) / LANE_COUNT * LANE_COUNT;
    *set &= ~(hb_first_items(LANE_COUNT) << first);
    return first;
}

LANES_KERNEL uint64_t LANES(cast_ray)(const hb_capsule_block *capsules, size_t count,
                                      const hb_ray_space *ray, float *distances)
{
    uint64_t hit = LANES(cull_parts_for_ray)(capsules, count, ray);
    for (uint64_t left = hit; left;) {
        const size_t i = LANES(take_vector)(&left);
        const lanes_f32 distance =
            LANES(ray_distances)(LANES(target_of_ray)(capsules, i, ray), lanes_splat(ray->length));
        lanes_store(distances + i, distance);
        hit &= ~(lanes_at_most(lanes_splat(HB_STAGE_FAR), distance) << i);
    }
    return hit;
}

LANES_KERNEL uint64_t LANES(nearest_capsule)(const hb_capsule_block *capsules, size_t count,
                                             const hb_ray_space *ray)
{
    uint64_t nearest = (uint64_t)hb_bits_of_real(HB_STAGE_FAR) << 32;
    for (uint64_t left = LANES(cull_parts_for_ray)(capsules, count, ray); left;) {
        const size_t i = LANES(take_vector)(&left);
        lanes_f32 distance =
            LANES(ray_distances)(LANES(target_of_ray)(capsules, i, ray), lanes_splat(ray->length));
        // The lanes past the last capsule may hold anything.
        distance =
            lanes_if_less(lanes_to_float(lanes_numbers()), lanes_splat((float)(int)(count - i)),
                          distance, lanes_splat(HB_STAGE_FAR));
        const float least = lanes_least(distance);
        const size_t lane = (size_t)hb_lowest_bit(lanes_at_most(distance, lanes_splat(least)));
        const uint64_t key = (uint64_t)hb_bits_of_real(least) << 32 | (i + lane);
        nearest = key < nearest ? key : nearest;
    }
    return nearest;
}

// Batches of rays

// ray3_is_sound and hb_ray_space_set, operation for operation.
LANES_KERNEL uint64_t LANES(aim_rays)(hb_ray_block *rays, size_t count)
{
    const lanes_f32 zero = lanes_splat(0.0F), furthest = lanes_splat((float)HB_MAX_STAGE_POSITION);
    uint64_t sound = 0;
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        hb_ray_block *block = &rays[i / HB_WIDEST_LANES];
        const size_t lane = i % HB_WIDEST_LANES;
        const lanes3 d = lanes3_load(block->forward[0] + lane, HB_WIDEST_LANES);
        const lanes_f32 square = lanes3_dot(d, d), scale = 1.0F / lanes_sqrt(square);
        const lanes3 forward = lanes3_scale(d, scale);
        const lanes_f32 rise = lanes_abs(forward.y), steep = lanes_splat(HB_RAY_STEEP);
        const lanes3 side = {lanes_if_less(rise, steep, -d.z, zero),
                             lanes_if_less(rise, steep, zero, d.z),
                             lanes_if_less(rise, steep, d.x, -d.y)};
        const lanes_f32 side_scale = 1.0F / lanes_sqrt(lanes3_dot(side, side));
        lanes3_store(block->forward[0] + lane, HB_WIDEST_LANES, forward);
        lanes3_store(block->right[0] + lane, HB_WIDEST_LANES, lanes3_scale(side, side_scale));
        lanes3_store(block->up[0] + lane, HB_WIDEST_LANES,
                     lanes3_scale(lanes3_cross(d, side), scale * side_scale));

        const lanes_f32 length = lanes_load(block->length + lane);
        const lanes_f32 radius = lanes_load(block->radius + lane);
        lanes_store(block->length + lane, lanes_min(length, lanes_splat(HB_RAY_LONGEST)));
        uint64_t good = lanes_at_most(lanes_splat(HB_RAY_LEAST_SQUARE), square) &
                        lanes_at_most(square, lanes_splat(HB_RAY_MOST_SQUARE)) &
                        lanes_at_most(furthest, lanes_if_less(zero, length, furthest, zero)) &
                        lanes_at_most(zero, radius) & lanes_at_most(radius, furthest);
        for (size_t k = 0; k < 3; k++)
            good &= lanes_at_most(lanes_abs(lanes_load(block->origin[k] + lane)), furthest);
        sound |= good << i;
    }
    return sound & hb_first_items(count);
}

// The slab test again, with a ray in each lane where `cull` has a box.
LANES_KERNEL void LANES(meet_boxes)(hb_float_columns bounds, size_t count, const hb_ray_block *rays,
                                    size_t ray_count, uint64_t *restrict met)
{
    const lanes_f32 least_step = lanes_splat(HB_RAY_LEAST_STEP);
    memset(met, 0, count * sizeof *met);
    for (size_t i = 0; i < ray_count; i += LANE_COUNT) {
        const hb_ray_block *block = &rays[i / HB_WIDEST_LANES];
        const size_t lane = i % HB_WIDEST_LANES;
        const lanes_f32 length = lanes_load(block->length + lane);
        const lanes_f32 radius = lanes_load(block->radius + lane);
        lanes_f32 origin[3], inverse[3], size = radius;
        for (size_t k = 0; k < 3; k++) {
            const lanes_f32 step = lanes_load(block->forward[k] + lane);
            inverse[k] = 1.0F / lanes_if_less(lanes_abs(step), least_step, least_step, step);
            origin[k] = lanes_load(block->origin[k] + lane);
            size = size + lanes_abs(origin[k]);
        }
        const lanes_f32 margin = radius + size * HB_STAGE_ROUNDING;
        for (size_t body = 0; body < count; body++) {
            const float *box = bounds.values + body;
            lanes_f32 enter = lanes_splat(0.0F), leave = length;
            for (size_t k = 0; k < 3; k++) {
                const lanes_f32 low =
                    (origin[k] + margin - box[(HB_BOUND_LOW + k) * bounds.stride]) * -inverse[k];
                const lanes_f32 high =
                    (origin[k] - margin - box[(HB_BOUND_HIGH + k) * bounds.stride]) * -inverse[k];
                enter = lanes_later(enter, lanes_sooner(low, high));
                leave = lanes_sooner(leave, lanes_later(low, high));
            }
            met[body] |= lanes_at_most(enter, leave) << i;
        }
    }
}

LANES_KERNEL uint64_t LANES(cull_parts)(const hb_capsule_block *capsules, size_t count,
                                        const hb_ray_block *rays, size_t number)
{
    const hb_ray_space ray = hb_ray_block_get(rays, number);
    return LANES(cull_parts_for_ray)(capsules, count, &ray);
}

LANES_KERNEL void LANES(cast_pairs)(const hb_capsule_block *capsules, const hb_ray_block *rays,
                                    size_t count, float *distances)
{
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        const hb_ray_block *block = &rays[i / HB_WIDEST_LANES];
        const size_t lane = i % HB_WIDEST_LANES;
        const lanes_target target =
            LANES(target_in_space)(&capsules[i / HB_WIDEST_LANES], lane,
                                   lanes3_load(block->origin[0] + lane, HB_WIDEST_LANES),
                                   lanes3_load(block->right[0] + lane, HB_WIDEST_LANES),
                                   lanes3_load(block->up[0] + lane, HB_WIDEST_LANES),
                                   lanes3_load(block->forward[0] + lane, HB_WIDEST_LANES),
                                   lanes_load(block->radius + lane));
        lanes_store(distances + i, LANES(ray_distances)(target, lanes_load(block->length + lane)));
    }
}

static const hb_skeleton_kernels LANES(hb_skeleton_kernels) = {
    .split = LANES(split_matrices),
    .blend = LANES(blend_bones),
    .place = LANES(place_capsules),
    .bound = LANES(bound_capsules),
    .sway = LANES(measure_sway),
    .cull = LANES(cull_at_tick),
    .cull_between = LANES(cull_between),
    .cull_clusters = LANES(cull_clusters),
    .cast = LANES(cast_ray),
    .nearest = LANES(nearest_capsule),
    .aim = LANES(aim_rays),
    .meet = LANES(meet_boxes),
    .cull_parts = LANES(cull_parts),
    .cast_pairs = LANES(cast_pairs),
};

#undef lanes3
#undef lanes_target
#undef lanes_abs
#undef lanes_clamp
#undef lanes_column
#undef lanes_at_most
#undef lanes_if_less
#undef lanes_sooner
#undef lanes_later
#undef lanes3_load
#undef lanes3_store
#undef lanes3_splat
#undef lanes3_scale
#undef lanes3_times
#undef lanes3_dot
#undef lanes3_cross
#undef lanes3_largest
#undef lanes3_rotate
