// What lone rays and batches of them share.
#ifndef HB_SKELETON_RAY3_H
#define HB_SKELETON_RAY3_H

#include "skeleton/probe.h"
#include "skeleton/rounded.h"

HB_FORCE_INLINE void hb_ray3_touch(const hb_ray_space *ray, const hb_posed_body *body,
                                   hb_stage_hit *hit)
{
    const size_t part = (size_t)hit->part;
    const hb_centered_capsule capsule = hb_capsule_block_get(body->capsules, part);
    const hb_vec3 back = hb_vec3_scale(ray->forward, -1);
    const hb_vec3 offset =
        hb_vec3_step(hb_vec3_sub(ray->origin, capsule.center), ray->forward, hit->distance);
    if (hit->distance == 0) {
        hit->point = ray->origin;
        hit->normal = back;
    } else if (body->rig->boxes >> part & 1) {
        const hb_rounded_box box = hb_rounded_box_of(body, part);
        hb_rounded_box_surface(&box, offset, ray->radius == 0, hit);
    } else {
        const float along = hb_real_clamp(hb_vec3_dot(offset, capsule.axis), capsule.half_length);
        const hb_vec3 core = hb_vec3_scale(capsule.axis, along);
        hit->normal = hb_vec3_unit(hb_vec3_sub(offset, core), back);
        hit->point = hb_vec3_add(capsule.center, hb_vec3_step(core, hit->normal, capsule.radius));
    }
}

// A hit as one number, which sorts as hits do: by distance, then slot, then part.
static inline uint64_t hb_ray3_key(float distance, size_t slot, size_t part)
{
    return (uint64_t)hb_bits_of_real(distance) << 32 | (slot * HB_MAX_RIG_PARTS + part);
}

// Keys from this one up are misses.
#define HB_RAY3_MISS hb_ray3_key(HB_STAGE_FAR, 0, 0)

static inline void hb_ray3_keep_nearer(uint64_t *nearest, uint64_t key)
{
    *nearest = key < *nearest ? key : *nearest;
}

HB_FORCE_INLINE void hb_ray3_report(hb_stage_view *view, const hb_ray_space *ray, uint64_t key,
                                    hb_stage_hit *hit)
{
    const size_t slot = (uint32_t)key / HB_MAX_RIG_PARTS, part = key % HB_MAX_RIG_PARTS;
    const hb_posed_body *body = hb_view_pose(view, slot);
    hit->body = (hb_body){(uint32_t)slot, hb_view_state(view, slot)->generation};
    hit->rig = body->rig;
    hit->part = (int)part;
    hit->zone = body->rig->zones[part];
    hit->distance = hb_real_of_bits((uint32_t)(key >> 32));
    hb_ray3_touch(ray, body, hit);
}

// The key of a ray's first hit on one body, through the view's filters.
uint64_t hb_ray3_nearest_part(hb_stage_view *view, size_t slot, const hb_ray_space *ray);

// The first hit of each ray in the present, without regard to zones. Returns how many rays it
// skipped.
size_t hb_ray3_cast_batch(hb_stage_view *view, const hb_ray3 *rays, size_t count,
                          hb_stage_hit *hits);

#endif
