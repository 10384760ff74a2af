// Rays, thin and thick.
#include "skeleton/ray3.h"

#include "base/error.h"

enum {
    LEAST_RAY_BATCH = 6,
    MOST_BODIES_FOR_A_BATCH = 400, // A batch tries every body, and a lone ray only some clusters.
};

static bool ray3_has_direction(const hb_ray3 *ray)
{
    const float square = hb_vec3_dot(ray->direction, ray->direction);
    return square >= HB_RAY_LEAST_SQUARE && square <= HB_RAY_MOST_SQUARE;
}

static bool ray3_is_sound(const hb_ray3 *ray)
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

static uint64_t measure_ray_probe(const hb_stage_probe *probe, const hb_stage_view *view,
                                  const hb_posed_body *body, uint64_t parts, float *distances)
{
    return cast_at_parts(&probe->path, view, body, parts, distances);
}

static void touch_ray_probe(const hb_stage_probe *probe, const hb_posed_body *body,
                            hb_stage_hit *hit)
{
    hb_ray3_touch(&probe->path, body, hit);
}

static void make_ray_probe(const hb_ray3 *ray, hb_stage_probe *probe)
{
    hb_ray_space_set(&probe->path, ray->origin, ray->direction, ray->length, ray->radius);
    probe->measure = measure_ray_probe;
    probe->touch = touch_ray_probe;
}

uint64_t hb_ray3_nearest_part(hb_stage_view *view, size_t slot, const hb_ray_space *ray)
{
    uint64_t nearest = HB_RAY3_MISS, parts = hb_view_parts(view, slot);
    if (!parts)
        return nearest;
    const hb_posed_body *body = hb_view_pose(view, slot);
    if (!body->rig->boxes && parts == hb_first_items(body->rig->part_count))
        return hb_ray3_key(0, slot, 0) +
               view->kernels->nearest(body->capsules, body->rig->part_count, ray);
    float distances[HB_MAX_RIG_PARTS];
    for (parts = cast_at_parts(ray, view, body, parts, distances); parts; parts &= parts - 1) {
        const size_t part = (size_t)hb_lowest_bit(parts);
        hb_ray3_keep_nearer(&nearest, hb_ray3_key(distances[part], slot, part));
    }
    return nearest;
}

// Tries the listed bodies nearest first, so that a hit rules out those behind it. Of a long list,
// only the last few are looked at each time.
static void try_nearest_first(hb_stage_view *view, const hb_ray_space *ray, uint32_t *slots,
                              uint32_t *entries, size_t count, uint64_t *nearest)
{
    enum { FEW = 16, ROUNDING = 1 << 13 }; // In a float's bits: about a thousandth of it.
    for (; count; count--) {
        uint64_t least = UINT64_MAX;
        for (size_t i = count - hb_min_size(count, FEW); i < count; i++)
            hb_ray3_keep_nearer(&least, (uint64_t)entries[i] << 32 | i);
        const uint32_t i = (uint32_t)least;
        if (entries[i] <= (*nearest >> 32) + ROUNDING)
            hb_ray3_keep_nearer(nearest, hb_ray3_nearest_part(view, slots[i], ray));
        else if (count <= FEW)
            return;
        slots[i] = slots[count - 1];
        entries[i] = entries[count - 1];
    }
}

HB_NO_INLINE static uint64_t nearest_in_clusters(hb_stage_view *view, const hb_ray_space *ray)
{
    uint32_t slots[HB_VIEW_CHUNK * HB_CLUSTER_BODIES], entries[HB_COUNT_OF(slots)];
    uint64_t nearest = HB_RAY3_MISS;
    const size_t count = hb_view_cluster_count(view);
    for (size_t first = 0; first < count; first += HB_VIEW_CHUNK) {
        const size_t listed = view->kernels->cull_clusters(
            &view->stage->clusters.columns, first, hb_min_size(count - first, HB_VIEW_CHUNK), ray,
            slots, entries);
        try_nearest_first(view, ray, slots, entries, listed, &nearest);
    }
    return nearest;
}

static uint64_t nearest_of_all(hb_stage_view *view, const hb_ray_space *ray)
{
    uint64_t nearest = HB_RAY3_MISS;
    for (size_t first = 0; first < view->slot_count; first += HB_VIEW_CHUNK)
        for (uint64_t met = hb_view_cull(view, first, ray); met; met &= met - 1)
            hb_ray3_keep_nearer(
                &nearest, hb_ray3_nearest_part(view, first + (size_t)hb_lowest_bit(met), ray));
    return nearest;
}

// `ray` is sound.
static void cast_lone_ray(hb_stage_view *view, const hb_ray3 *ray, hb_stage_hit *hit)
{
    hb_stage_probe probe;
    make_ray_probe(ray, &probe);
    *hit = HB_STAGE_MISS;
    if (view->query->best_zone) {
        hb_probe_list(&probe, view, hit, 1);
        return;
    }
    const uint64_t nearest = hb_view_has_clusters(view) ? nearest_in_clusters(view, &probe.path)
                                                        : nearest_of_all(view, &probe.path);
    if (nearest < HB_RAY3_MISS)
        hb_ray3_report(view, &probe.path, nearest, hit);
}

// Returns how many rays it skipped.
static size_t cast_rays_one_by_one(hb_stage_view *view, const hb_ray3 *rays, size_t count,
                                   hb_stage_hit *hits)
{
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        if (ray3_is_sound(&rays[i])) {
            cast_lone_ray(view, &rays[i], &hits[i]);
        } else {
            hits[i] = HB_STAGE_MISS;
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
    const bool one_by_one = view.earlier || view.query->best_zone || count < LEAST_RAY_BATCH ||
                            view.slot_count > MOST_BODIES_FOR_A_BATCH;
    const size_t unsound = one_by_one ? cast_rays_one_by_one(&view, rays, count, hits)
                                      : hb_ray3_cast_batch(&view, rays, count, hits);
    if (skipped)
        *skipped = unsound;
    return HB_OK;
}

hb_status hb_stage_ray_first(const hb_stage *stage, const hb_ray3 *ray, const hb_stage_query *query,
                             hb_stage_hit *hit, hb_error *error)
{
    if (!hit)
        return hb_fail(error, HB_ERR_ARGUMENT, "hit is required");
    hb_stage_view view;
    hb_status status = check_ray3(ray, error);
    if (!status)
        status = hb_view_open(&view, stage, query, error);
    if (!status)
        cast_lone_ray(&view, ray, hit);
    return status;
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
