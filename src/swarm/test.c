// The public calls: they put the targets on the grid, and scan.
#include "base/error.h"
#include "mask/mask.h"
#include "swarm/swarm.h"

static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static inline bool is_loaded(const hb_loaded_shape *loaded, const hb_shape *shape)
{
    const hb_shape *before = &loaded->shape;
    // Only a polygon has more than two points.
    return same_bytes(before, shape, offsetof(hb_shape, radius) + sizeof shape->radius) &&
           before->mask == shape->mask &&
           same_bytes(before->points, shape->points, 2 * sizeof(hb_vec2)) &&
           (shape->type != HB_SHAPE_POLYGON ||
            same_bytes(before->points, shape->points, sizeof shape->points)) &&
           (!loaded->form.mask || loaded->form.mask->hash == loaded->mask_hash);
}

static void load_shape(hb_loaded_shape *loaded, const hb_shape *shape, uint64_t serial)
{
    memcpy(&loaded->shape, shape, sizeof *shape);
    loaded->serial = hb_form_from_shape(shape, &loaded->form) ? serial : 0;
    loaded->mask_hash = loaded->form.mask ? loaded->form.mask->hash : 0;
}

// Returns how many were skipped.
static size_t load_targets(hb_swarm *swarm, const hb_target *targets, size_t count, bool swept)
{
    hb_swarm_target *out = swarm->targets;
    hb_loaded_shape *next = swarm->loaded_shapes;
    const hb_shape *latest = NULL;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_target *target = &targets[i];
        // Runs of targets often share a shape.
        if (target->shape != latest && target->shape) {
            latest = target->shape;
            if (!is_loaded(next, latest))
                load_shape(next, latest, hb_swarm_new_serial(swarm, i));
            next++;
        }
        hb_ivec ends[2];
        if (hb_snap_two(swept && target->moved ? target->previous : target->at, target->at,
                        HB_MAX_POSITION, ends) &&
            target->shape && next[-1].serial) {
            out[i] = (hb_swarm_target){&next[-1].form, ends[0], ends[1], next[-1].serial};
        } else {
            // It has no serial, as the one for its number may have just gone to its shape.
            out[i] = (hb_swarm_target){.form = &swarm->upright.items[swarm->shape_count]};
            skipped++;
        }
    }
    return skipped;
}

hb_status hb_swarm_check_bullets(const hb_swarm *swarm, const hb_bullets *bullets, hb_bullets *out,
                                 hb_error *error)
{
    if (bullets && bullets->angle && swarm->too_long_to_turn)
        return hb_fail(error, HB_ERR_LIMIT,
                       "bullets with angles must stay within %d px of their origins",
                       HB_MAX_TURNED_REACH);
    return hb_bullets_checked(bullets, out, error);
}

static hb_status prepare_swarm_test(hb_swarm *swarm, const hb_bullets *bullets,
                                    const hb_target *targets, size_t target_count,
                                    const hb_hits *hits, hb_bullets *checked, hb_error *error)
{
    if (!swarm || (target_count && !targets))
        return hb_fail(error, HB_ERR_ARGUMENT, "swarm and targets are required");
    if (!hits->items || !hits->capacity)
        return hb_fail(error, HB_ERR_ARGUMENT, "hits needs room for at least one");
    const hb_status status = hb_swarm_check_bullets(swarm, bullets, checked, error);
    return status ? status : hb_swarm_reserve(swarm, target_count, error);
}

hb_status hb_swarm_test(hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets,
                        size_t target_count, hb_hits *hits, hb_error *error)
{
    if (!hits)
        return hb_fail(error, HB_ERR_ARGUMENT, "hits is required");
    hb_bullets checked;
    const hb_status status =
        prepare_swarm_test(swarm, bullets, targets, target_count, hits, &checked, error);
    if (status) {
        *hits = (hb_hits){.items = hits->items, .capacity = hits->capacity};
        return status;
    }
    if (!hb_swarm_resumes(swarm, target_count, hits))
        hits->skipped_targets =
            load_targets(swarm, targets, target_count, checked.previous_x != NULL);
    hb_swarm_scan(swarm, &checked, target_count, hits);
    return HB_OK;
}

bool hb_swarm_any(hb_swarm *swarm, const hb_bullets *bullets, const hb_target *targets,
                  size_t target_count, hb_hit *first)
{
    hb_hit found;
    hb_hits hits = {.items = &found, .capacity = 1};
    hb_bullets checked;
    if (prepare_swarm_test(swarm, bullets, targets, target_count, &hits, &checked, NULL))
        return false;
    load_targets(swarm, targets, target_count, checked.previous_x != NULL);

    // With no room, the scan stops at the first hit, and says where it would resume.
    hits.capacity = 0;
    hb_swarm_scan(swarm, &checked, target_count, &hits);
    swarm->pause.hits = 0;
    if (hits.more && first)
        *first = hb_next_hit(&hits);
    return hits.more;
}
