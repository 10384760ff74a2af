// What rays, overlaps and swings share: finding the bodies, choosing among their parts, and putting
// the hits in order.
#ifndef HB_SKELETON_PROBE_H
#define HB_SKELETON_PROBE_H

#include "skeleton/view.h"

// A query's own struct starts with one of these.
typedef struct hb_stage_probe hb_stage_probe;
struct hb_stage_probe {
    hb_ray_space path; // A thick ray that covers all that the query could touch.
    // Which of `parts` it hits, and the distance of each. It may write to any of the distances.
    uint64_t (*measure)(const hb_stage_probe *probe, const hb_stage_view *view,
                        const hb_posed_body *body, uint64_t parts, float *distances);
    // Fills in the point and normal of a hit that has its part and distance.
    void (*touch)(const hb_stage_probe *probe, const hb_posed_body *body, hb_stage_hit *hit);
};

#define HB_STAGE_MISS ((hb_stage_hit){.part = -1, .zone = -1})

// `right` and `up` come straight from the caller's direction, and not from `forward`: a rounding
// that tilts them along the ray is multiplied by the length of the shot.
static inline void hb_ray_space_set(hb_ray_space *ray, hb_vec3 origin, hb_vec3 direction,
                                    float length, float radius)
{
    const hb_vec3 d = direction;
    const float scale = 1 / hb_vec3_length(d);
    const hb_vec3 forward = hb_vec3_scale(d, scale);
    const float steps[3] = {forward.x, forward.y, forward.z};
    const hb_vec3 side =
        hb_real_abs(forward.y) < HB_RAY_STEEP ? (hb_vec3){-d.z, 0, d.x} : (hb_vec3){0, d.z, -d.y};
    const float side_scale = 1 / hb_vec3_length(side);
    ray->origin = origin;
    ray->forward = forward;
    ray->right = hb_vec3_scale(side, side_scale);
    ray->up = hb_vec3_scale(hb_vec3_cross(d, side), scale * side_scale);
    ray->length = hb_real_min(length, HB_RAY_LONGEST);
    ray->radius = radius;
    for (size_t k = 0; k < 3; k++)
        ray->inverse[k] =
            1 / (hb_real_abs(steps[k]) < HB_RAY_LEAST_STEP ? HB_RAY_LEAST_STEP : steps[k]);
    const float size = hb_real_abs(origin.x) + hb_real_abs(origin.y) + hb_real_abs(origin.z);
    ray->margin = radius + (size + radius) * HB_STAGE_ROUNDING;
}

bool hb_probe_any(const hb_stage_probe *probe, hb_stage_view *view);

// Writes the first `capacity` hits in order, and returns how many there are in all.
size_t hb_probe_list(const hb_stage_probe *probe, hb_stage_view *view, hb_stage_hit *hits,
                     size_t capacity);

// The same from a public call's arguments, which it checks.
hb_status hb_probe_stage(const hb_stage_probe *probe, const hb_stage *stage,
                         const hb_stage_query *query, hb_stage_hit *hits, size_t capacity,
                         size_t *total, hb_error *error);

#endif
