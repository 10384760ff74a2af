#include "kernels/skeleton_kernels.h"

// A ray as the slab test needs it. Index 0 is for the side of a box that it meets first.
typedef struct ray_slabs {
    size_t sides[2][3]; // Columns.
    float starts[2][3], inverse[3], length;
} ray_slabs;

HB_FORCE_INLINE ray_slabs slabs_of_ray(const hb_ray_space *ray)
{
    const float origin[3] = {ray->origin.x, ray->origin.y, ray->origin.z};
    ray_slabs slabs = {.length = ray->length};
    for (size_t k = 0; k < 3; k++) {
        const uint32_t backward = hb_bits_of_real(ray->inverse[k]) >> 31;
        const float margin = hb_real_of_bits(hb_bits_of_real(ray->margin) | backward << 31);
        slabs.sides[0][k] = HB_BOUND_LOW + k + (HB_BOUND_HIGH - HB_BOUND_LOW) * backward;
        slabs.sides[1][k] = HB_BOUND_HIGH + k - (HB_BOUND_HIGH - HB_BOUND_LOW) * backward;
        slabs.starts[0][k] = origin[k] + margin;
        slabs.starts[1][k] = origin[k] - margin;
        slabs.inverse[k] = ray->inverse[k];
    }
    return slabs;
}

#define HB_KERNEL_FILE "kernels/skeleton_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_skeleton_kernels);
