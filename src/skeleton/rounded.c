#include "skeleton/rounded.h"

hb_rounded_box hb_rounded_box_of(const hb_posed_body *body, size_t part)
{
    if (body->rig->boxes >> part & 1) {
        const hb_solid solid = hb_posed_solid(body, part);
        hb_rounded_box box = {.center = solid.a,
                              .half = {solid.half_size.x, solid.half_size.y, solid.half_size.z}};
        hb_quat_axes(solid.rotation, box.axes);
        return box;
    }
    const hb_centered_capsule capsule = hb_capsule_block_get(body->capsules, part);
    hb_rounded_box box = {capsule.center, {capsule.axis}, {capsule.half_length}, capsule.radius};
    hb_vec3_basis(capsule.axis, &box.axes[1], &box.axes[2]);
    return box;
}

static void into_box_space(const hb_rounded_box *box, hb_vec3 v, float local[3])
{
    for (size_t k = 0; k < 3; k++)
        local[k] = hb_vec3_dot(v, box->axes[k]);
}

static hb_vec3 out_of_box_space(const hb_rounded_box *box, const float local[3])
{
    const hb_vec3 x = hb_vec3_scale(box->axes[0], local[0]);
    return hb_vec3_step(hb_vec3_step(x, box->axes[1], local[1]), box->axes[2], local[2]);
}

// The slab test, with the faces across one axis pushed out by the ray's radius.
static float cast_at_box_faces(const hb_rounded_box *box, const hb_ray_space *ray, size_t pushed)
{
    // Starting from beside the box keeps a far shot from being rounded again at each step.
    const hb_vec3 offset = hb_vec3_sub(ray->origin, box->center);
    const float lead = -hb_vec3_dot(offset, ray->forward);
    float start[3], step[3], enter = -HB_STAGE_FAR, leave = HB_STAGE_FAR;
    into_box_space(box, hb_vec3_step(offset, ray->forward, lead), start);
    into_box_space(box, ray->forward, step);
    for (size_t k = 0; k < 3; k++) {
        const float half = box->half[k] + (k == pushed ? ray->radius : 0);
        if (hb_real_abs(step[k]) < 1e-18F) {
            if (hb_real_abs(start[k]) >= half)
                return HB_STAGE_FAR;
            continue;
        }
        const float low = (-half - start[k]) / step[k], high = (half - start[k]) / step[k];
        enter = hb_real_max(enter, hb_real_min(low, high));
        leave = hb_real_min(leave, hb_real_max(low, high));
    }
    const bool hits = enter <= leave && lead + leave > 0 && lead + enter <= ray->length;
    return hits ? hb_real_max(lead + enter, 0) : HB_STAGE_FAR;
}

// A thick ray meets a box where a thin one meets its faces pushed out, or capsules on its edges.
float hb_rounded_box_cast(const hb_rounded_box *box, const hb_ray_space *ray)
{
    float distance = cast_at_box_faces(box, ray, 0);
    if (ray->radius == 0)
        return distance;
    enum { EDGES = 12 };
    hb_capsule_block edges;
    for (size_t i = 0; i < EDGES; i++) {
        const size_t along = i / 4, u = (along + 1) % 3, v = (along + 2) % 3;
        float middle[3] = {0};
        middle[u] = i & 1 ? box->half[u] : -box->half[u];
        middle[v] = i & 2 ? box->half[v] : -box->half[v];
        const hb_vec3 center = hb_vec3_add(box->center, out_of_box_space(box, middle));
        hb_capsule_block_set(&edges, i,
                             (hb_centered_capsule){center, box->axes[along], box->half[along], 0});
    }
    const uint64_t edge = hb_skeleton_kernels_sets[HB_ISA_SCALAR]->nearest(&edges, EDGES, ray);
    distance = hb_real_min(distance, hb_real_of_bits((uint32_t)(edge >> 32)));
    distance = hb_real_min(distance, cast_at_box_faces(box, ray, 1));
    return hb_real_min(distance, cast_at_box_faces(box, ray, 2));
}

// The way from the unrounded box to the point start + step * share.
static hb_vec3 way_out_of_box(const hb_rounded_box *box, const float start[3], const float step[3],
                              float share)
{
    float way[3];
    for (size_t k = 0; k < 3; k++) {
        const float at = start[k] + step[k] * share;
        way[k] = at - hb_real_clamp(at, box->half[k]);
    }
    return (hb_vec3){way[0], way[1], way[2]};
}

// The slope of the squared distance along the segment only rises, and is straight except where the
// segment crosses a face's plane. So close in on its zero by those crossings, then interpolate.
static float nearest_share_to_box(const hb_rounded_box *box, const float start[3],
                                  const float step[3])
{
    const hb_vec3 along = {step[0], step[1], step[2]};
    float low = 0, low_slope = hb_vec3_dot(way_out_of_box(box, start, step, 0), along);
    float high = 1, high_slope = hb_vec3_dot(way_out_of_box(box, start, step, 1), along);
    if (low_slope >= 0 || high_slope <= 0)
        return low_slope >= 0 ? 0 : 1;
    for (size_t face = 0; face < 6; face++) {
        const size_t k = face / 2;
        if (step[k] == 0)
            continue;
        const float share = ((face % 2 ? box->half[k] : -box->half[k]) - start[k]) / step[k];
        if (share <= low || share >= high)
            continue;
        const float slope = hb_vec3_dot(way_out_of_box(box, start, step, share), along);
        if (slope < 0) {
            low = share;
            low_slope = slope;
        } else {
            high = share;
            high_slope = slope;
        }
    }
    return low + (high - low) * (low_slope / (low_slope - high_slope));
}

// The middle of the stretch of a segment that is inside the unrounded box, or -1. The search above
// would stop at its edge, where rounding could put it outside.
static float share_inside_box(const hb_rounded_box *box, const float start[3], const float step[3])
{
    float enter = 0, leave = 1;
    for (size_t k = 0; k < 3; k++) {
        if (step[k] == 0) {
            if (hb_real_abs(start[k]) >= box->half[k])
                return -1;
            continue;
        }
        const float low = (-box->half[k] - start[k]) / step[k];
        const float high = (box->half[k] - start[k]) / step[k];
        enter = hb_real_max(enter, hb_real_min(low, high));
        leave = hb_real_min(leave, hb_real_max(low, high));
    }
    return enter < leave ? (enter + leave) / 2 : -1;
}

float hb_rounded_box_gap(const hb_rounded_box *box, hb_vec3 a, hb_vec3 b, hb_vec3 *nearest)
{
    const hb_vec3 offset = hb_vec3_sub(a, box->center), along = hb_vec3_sub(b, a);
    float start[3], step[3];
    into_box_space(box, offset, start);
    into_box_space(box, along, step);
    const float inside = box->radius == 0 ? share_inside_box(box, start, step) : -1;
    const float share = inside >= 0 ? inside : nearest_share_to_box(box, start, step);
    *nearest = hb_vec3_step(offset, along, share);
    return inside >= 0 ? 0 : hb_vec3_length(way_out_of_box(box, start, step, share)) - box->radius;
}

void hb_rounded_box_surface(const hb_rounded_box *box, hb_vec3 offset, bool on_a_face,
                            hb_stage_hit *hit)
{
    float at[3], core[3], way[3];
    size_t face = 0;
    into_box_space(box, offset, at);
    for (size_t k = 0; k < 3; k++) {
        core[k] = hb_real_clamp(at[k], box->half[k]);
        way[k] = at[k] - core[k];
        if (hb_real_abs(at[k]) - box->half[k] > hb_real_abs(at[face]) - box->half[face])
            face = k;
    }
    const float side = at[face] < 0 ? -1.0F : 1.0F;
    hit->normal = hb_vec3_scale(box->axes[face], side);
    if (!on_a_face)
        hit->normal = hb_vec3_unit(out_of_box_space(box, way), hit->normal);
    core[face] = box->half[face] * side;
    hit->point = hb_vec3_add(box->center,
                             hb_vec3_step(out_of_box_space(box, core), hit->normal, box->radius));
}
