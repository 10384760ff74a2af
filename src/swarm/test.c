// The public calls: they put the targets on the grid, and scan.
#include "base/error.h"
#include "swarm/swarm.h"

// Returns how many were skipped.
static size_t load_targets(hb_swarm *swarm, const hb_target *targets, size_t count, bool swept)
{
    const hb_form *nothing = &swarm->shapes[swarm->shape_count];
    const hb_shape *loaded = NULL;
    hb_form *next = swarm->target_forms;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_target *target = &targets[i];
        const hb_vec2 from = swept && target->moved ? target->previous : target->at;
        // Runs of targets often share a shape.
        if (target->shape != loaded && hb_form_from_shape(target->shape, next)) {
            loaded = target->shape;
            next++;
        }
        if (loaded && target->shape == loaded && hb_position_is_valid(target->at) &&
            hb_position_is_valid(from)) {
            swarm->targets[i] = (hb_swarm_target){next - 1, hb_snap(from), hb_snap(target->at)};
        } else {
            swarm->targets[i] = (hb_swarm_target){.form = nothing};
            skipped++;
        }
    }
    return skipped;
}

static hb_status prepare_swarm_test(hb_swarm *swarm, const hb_bullets *bullets,
                                    const hb_target *targets, size_t target_count,
                                    const hb_hits *hits, hb_bullets *checked, hb_error *error)
{
    if (!swarm || (target_count && !targets))
        return hb_fail(error, HB_ERR_ARGUMENT, "swarm and targets are required");
    if (!hits->items || !hits->capacity)
        return hb_fail(error, HB_ERR_ARGUMENT, "hits needs room for at least one");
    const hb_status status = hb_bullets_checked(bullets, checked, error);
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
