// Rays, thin and thick, alone and in batches.
#include "base/error.h"
#include "skeleton/probe.h"
#include "skeleton/rounded.h"

static bool ray3_has_direction(const hb_ray3 *ray)
{
    const float square = hb_vec3_dot(ray->direction, ray->direction);
    return square >= 0.99e-30F && square <= 1.01e30F;
}

static inline bool ray3_is_sound(const hb_ray3 *ray)
{
    return hb_vec3_within(ray->origin, HB_MAX_STAGE_POSITION) && ray3_has_direction(ray) &&
           ray->length > 0 && ray->radius >= 0 && ray->radius <= HB_MAX_STAGE_POSITION;
}

static hb_status check_ray3(const hb_ray3 *ray, hb_error *error)
{
    if (!ray)
        return hb_fail(error, HB_ERR_ARGUMENT, "ray is required");
    if (ray3_is_sound(ray))
        return HB_OK;
    if (!hb_vec3_within(ray->origin, HB_MAX_STAGE_POSITION))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the ray's origin is %g,%g,%g; it must be within 1e9", (double)ray->origin.x,
                       (double)ray->origin.y, (double)ray->origin.z);
    if (!ray3_has_direction(ray))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the ray's direction is %g,%g,%g; its length must be from 1e-15 to 1e15",
                       (double)ray->direction.x, (double)ray->direction.y,
                       (double)ray->direction.z);
    if (!(ray->length > 0))
        return hb_fail(error, HB_ERR_ARGUMENT, "the ray's length is %g; it must be above 0",
                       (double)ray->length);
    return hb_fail(error, HB_ERR_ARGUMENT, "the ray's radius is %g; it must be from 0 to 1e9",
                   (double)ray->radius);
}

static inline void prepare_ray3(const hb_ray3 *ray, hb_ray_space *space)
{
    hb_ray_space_set(space, ray->origin, ray->direction, ray->length, ray->radius);
}

static uint64_t cast_at_parts(const hb_ray_space *ray, const hb_stage_view *view,
                              const hb_posed_body *body, uint64_t parts, float *distances)
{
    parts &= view->kernels->cast(body->capsules, body->rig->part_count, ray, distances);
    for (uint64_t boxes = parts & body->rig->boxes; boxes; boxes &= boxes - 1) {
        const size_t part = (size_t)hb_lowest_bit(boxes);
        const hb_rounded_box box = hb_rounded_box_of(body, part);
        distances[part] = hb_rounded_box_cast(&box, ray);
        parts &= ~((uint64_t)(distances[part] >= HB_STAGE_FAR) << part);
    }
    return parts;
}

static inline void touch_with_ray(const hb_ray_space *ray, const hb_posed_body *body,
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

static uint64_t measure_ray_probe(const hb_stage_probe *probe, const hb_stage_view *view,
                                  const hb_posed_body *body, uint64_t parts, float *distances)
{
    return cast_at_parts(&probe->path, view, body, parts, distances);
}

static void touch_ray_probe(const hb_stage_probe *probe, const hb_posed_body *body,
                            hb_stage_hit *hit)
{
    touch_with_ray(&probe->path, body, hit);
}

static void make_ray_probe(const hb_ray3 *ray, hb_stage_probe *probe)
{
    prepare_ray3(ray, &probe->path);
    probe->measure = measure_ray_probe;
    probe->touch = touch_ray_probe;
}

// A ray's steps each wait on the one before, and on branches that cannot be predicted. So a batch
// takes one step at a time for a group of rays, and the processor works on several at once.
enum { RAY_GROUP = 32, RAY_PAIRS = 256 };

typedef struct ray_group {
    hb_ray_space rays[RAY_GROUP];
    uint64_t nearest[RAY_GROUP]; // The bits of a distance, then a slot and a part: in hit order.
    uint32_t pairs[RAY_PAIRS + HB_VIEW_CHUNK]; // slot * RAY_GROUP + ray, where it met the box.
    size_t pair_count;
} ray_group;

#define RAY_GROUP_MISS ((uint64_t)hb_bits_of_real(HB_STAGE_FAR) << 32)

// As the `nearest` kernel, for when there are boxes or filters.
static uint64_t nearest_filtered_part(hb_stage_view *view, size_t slot, const hb_ray_space *ray)
{
    float distances[HB_MAX_RIG_PARTS];
    uint64_t nearest = RAY_GROUP_MISS, parts = hb_view_parts(view, slot);
    if (parts)
        parts = cast_at_parts(ray, view, hb_view_pose(view, slot), parts, distances);
    for (; parts; parts &= parts - 1) {
        const uint32_t part = (uint32_t)hb_lowest_bit(parts);
        const uint64_t key = (uint64_t)hb_bits_of_real(distances[part]) << 32 | part;
        nearest = key < nearest ? key : nearest;
    }
    return nearest;
}

static void cast_ray_pairs(ray_group *group, hb_stage_view *view)
{
    const bool plain = !view->earlier && !view->query->role;
    for (size_t i = 0; i < group->pair_count; i++) {
        const size_t slot = group->pairs[i] / RAY_GROUP, ray = group->pairs[i] % RAY_GROUP;
        const hb_body_slot *body = &view->stage->slots[slot];
        uint64_t key;
        if (plain && !body->state.rig->boxes && !hb_query_ignores(view->query, slot, &body->state))
            key = view->kernels->nearest(body->capsules, body->state.rig->part_count,
                                         &group->rays[ray]);
        else
            key = nearest_filtered_part(view, slot, &group->rays[ray]);
        key += slot * HB_MAX_RIG_PARTS;
        group->nearest[ray] = key < group->nearest[ray] ? key : group->nearest[ray];
    }
    group->pair_count = 0;
}

// Writes the first few whether or not they are there, which saves a branch on how many there are.
static inline void add_ray_pairs(ray_group *group, size_t ray, size_t first_slot, uint64_t met)
{
    uint32_t *pairs = group->pairs + group->pair_count;
    do {
        for (int i = 0; i < 4; i++) {
            const size_t slot = first_slot + (size_t)hb_lowest_bit(met | UINT64_C(1) << 63);
            *pairs = (uint32_t)(slot * RAY_GROUP + ray);
            pairs += met != 0;
            met &= met - 1;
        }
    } while (met);
    group->pair_count = (size_t)(pairs - group->pairs);
}

static void report_group_hit(const ray_group *group, size_t ray, hb_stage_view *view,
                             hb_stage_hit *hit)
{
    const uint64_t key = group->nearest[ray];
    const size_t slot = (uint32_t)key / HB_MAX_RIG_PARTS, part = key % HB_MAX_RIG_PARTS;
    const hb_posed_body *body = hb_view_pose(view, slot);
    hit->body = (hb_body){(uint32_t)slot, hb_view_state(view, slot)->generation};
    hit->rig = body->rig;
    hit->part = (int)part;
    hit->zone = body->rig->zones[part];
    hit->distance = hb_real_of_bits((uint32_t)(key >> 32));
    touch_with_ray(&group->rays[ray], body, hit);
}

// Returns how many rays it skipped.
static size_t cast_ray_group(hb_stage_view *view, const hb_ray3 *rays, size_t count,
                             hb_stage_hit *hits)
{
    ray_group group;
    uint8_t sound[RAY_GROUP], struck[RAY_GROUP];
    size_t sound_count = 0, struck_count = 0;
    for (size_t i = 0; i < count; i++) {
        group.nearest[i] = RAY_GROUP_MISS;
        if (ray3_is_sound(&rays[i])) {
            prepare_ray3(&rays[i], &group.rays[i]);
            sound[sound_count++] = (uint8_t)i;
        } else {
            group.rays[i] = (hb_ray_space){0};
        }
    }
    group.pair_count = 0;
    for (size_t first = 0; first < view->slot_count; first += HB_VIEW_CHUNK) {
        for (size_t i = 0; i < sound_count; i++) {
            add_ray_pairs(&group, sound[i], first,
                          hb_view_cull(view, first, &group.rays[sound[i]]));
            if (group.pair_count >= RAY_PAIRS)
                cast_ray_pairs(&group, view);
        }
    }
    cast_ray_pairs(&group, view);
    for (size_t i = 0; i < count; i++) {
        hits[i] = HB_STAGE_MISS;
        struck[struck_count] = (uint8_t)i;
        struck_count += group.nearest[i] < RAY_GROUP_MISS;
    }
    for (size_t i = 0; i < struck_count; i++)
        report_group_hit(&group, struck[i], view, &hits[struck[i]]);
    return count - sound_count;
}

// Returns how many rays it skipped.
static size_t cast_rays_for_best_zone(hb_stage_view *view, const hb_ray3 *rays, size_t count,
                                      hb_stage_hit *hits)
{
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        hits[i] = HB_STAGE_MISS;
        if (ray3_is_sound(&rays[i])) {
            hb_stage_probe probe;
            make_ray_probe(&rays[i], &probe);
            hb_probe_list(&probe, view, &hits[i], 1);
        } else {
            skipped++;
        }
    }
    return skipped;
}

hb_status hb_stage_ray_batch(const hb_stage *stage, const hb_ray3 *rays, size_t count,
                             const hb_stage_query *query, hb_stage_hit *hits, size_t *skipped,
                             hb_error *error)
{
    if (count && (!rays || !hits))
        return hb_fail(error, HB_ERR_ARGUMENT, "rays, and room for their hits, are required");
    hb_stage_view view;
    const hb_status status = hb_view_open(&view, stage, query, error);
    if (status)
        return status;
    size_t unsound = 0;
    if (view.query->best_zone)
        unsound = cast_rays_for_best_zone(&view, rays, count, hits);
    else
        for (size_t i = 0; i < count; i += RAY_GROUP)
            unsound += cast_ray_group(&view, rays + i, hb_min_size(count - i, RAY_GROUP), hits + i);
    if (skipped)
        *skipped = unsound;
    return HB_OK;
}

hb_status hb_stage_ray_first(const hb_stage *stage, const hb_ray3 *ray, const hb_stage_query *query,
                             hb_stage_hit *hit, hb_error *error)
{
    const hb_status status = check_ray3(ray, error);
    return status ? status : hb_stage_ray_batch(stage, ray, 1, query, hit, NULL, error);
}

hb_status hb_stage_ray_any(const hb_stage *stage, const hb_ray3 *ray, const hb_stage_query *query,
                           bool *any, hb_error *error)
{
    if (!any)
        return hb_fail(error, HB_ERR_ARGUMENT, "any is required");
    hb_stage_view view;
    hb_status status = check_ray3(ray, error);
    if (!status)
        status = hb_view_open(&view, stage, query, error);
    if (status)
        return status;
    hb_stage_probe probe;
    make_ray_probe(ray, &probe);
    *any = hb_probe_any(&probe, &view);
    return HB_OK;
}

hb_status hb_stage_ray_all(const hb_stage *stage, const hb_ray3 *ray, const hb_stage_query *query,
                           hb_stage_hit *hits, size_t capacity, size_t *total, hb_error *error)
{
    const hb_status status = check_ray3(ray, error);
    if (status)
        return status;
    hb_stage_probe probe;
    make_ray_probe(ray, &probe);
    return hb_probe_stage(&probe, stage, query, hits, capacity, total, error);
}
