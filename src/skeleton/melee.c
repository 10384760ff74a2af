// Capsules as queries: at rest, and swung.
#include "base/error.h"
#include "skeleton/probe.h"
#include "skeleton/rounded.h"

static hb_status check_capsule3(const hb_capsule3 *capsule, const char *what, hb_error *error)
{
    if (!capsule)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s is required", what);
    const hb_vec3 ends[] = {capsule->a, capsule->b};
    for (size_t i = 0; i < 2; i++)
        if (!hb_vec3_within(ends[i], HB_MAX_STAGE_POSITION))
            return hb_fail(error, HB_ERR_ARGUMENT, "%s.%c is %g,%g,%g; it must be within 1e9", what,
                           "ab"[i], (double)ends[i].x, (double)ends[i].y, (double)ends[i].z);
    if (!(capsule->radius >= 0 && capsule->radius <= HB_MAX_STAGE_POSITION))
        return hb_fail(error, HB_ERR_ARGUMENT, "%s.radius is %g; it must be from 0 to 1e9", what,
                       (double)capsule->radius);
    return HB_OK;
}

static void set_probe_path(hb_stage_probe *probe, hb_vec3 from, hb_vec3 to, float radius)
{
    const hb_vec3 way = hb_vec3_sub(to, from);
    hb_ray_space_set(&probe->path, from, hb_vec3_unit(way, (hb_vec3){1, 0, 0}), hb_vec3_length(way),
                     radius);
}

// The parts that a probe's path comes near. It is widened, so that rounding here decides nothing.
static uint64_t parts_near_path(const hb_stage_probe *probe, const hb_stage_view *view,
                                const hb_posed_body *body, float *scratch)
{
    hb_ray_space wide = probe->path;
    wide.radius = wide.margin * 1.01F + wide.length * 0x1p-16F;
    return view->kernels->cast(body->capsules, body->rig->part_count, &wide, scratch);
}

// Touching is not overlapping, but a capsule with no radius still overlaps a box that it is in.
static bool gap_is_overlap(float gap, float radius)
{
    return gap < radius || gap <= 0;
}

static void touch_with_capsule(const hb_capsule3 *capsule, const hb_posed_body *body,
                               hb_stage_hit *hit)
{
    const hb_rounded_box box = hb_rounded_box_of(body, (size_t)hit->part);
    hb_vec3 nearest;
    hb_rounded_box_gap(&box, capsule->a, capsule->b, &nearest);
    hb_rounded_box_surface(&box, nearest, false, hit);
}

// Overlaps

typedef struct overlap_probe {
    hb_stage_probe probe;
    hb_capsule3 capsule;
} overlap_probe;

static uint64_t measure_overlap_probe(const hb_stage_probe *probe, const hb_stage_view *view,
                                      const hb_posed_body *body, uint64_t parts, float *distances)
{
    const hb_capsule3 *capsule = &((const overlap_probe *)probe)->capsule;
    uint64_t hit = 0;
    for (parts &= parts_near_path(probe, view, body, distances); parts; parts &= parts - 1) {
        const size_t part = (size_t)hb_lowest_bit(parts);
        const hb_rounded_box box = hb_rounded_box_of(body, part);
        hb_vec3 nearest;
        const float gap = hb_rounded_box_gap(&box, capsule->a, capsule->b, &nearest);
        distances[part] = hb_real_max(gap, 0);
        hit |= (uint64_t)gap_is_overlap(gap, capsule->radius) << part;
    }
    return hit;
}

static void touch_overlap_probe(const hb_stage_probe *probe, const hb_posed_body *body,
                                hb_stage_hit *hit)
{
    touch_with_capsule(&((const overlap_probe *)probe)->capsule, body, hit);
}

hb_status hb_stage_overlap(const hb_stage *stage, const hb_capsule3 *capsule,
                           const hb_stage_query *query, hb_stage_hit *hits, size_t capacity,
                           size_t *total, hb_error *error)
{
    const hb_status status = check_capsule3(capsule, "capsule", error);
    if (status)
        return status;
    overlap_probe overlap = {{.measure = measure_overlap_probe, .touch = touch_overlap_probe},
                             *capsule};
    set_probe_path(&overlap.probe, capsule->a, capsule->b, capsule->radius);
    return hb_probe_stage(&overlap.probe, stage, query, hits, capacity, total, error);
}

// Swings

// Halving the arc gives evenly spaced directions without trigonometry.
enum { SWING_ARCS = 32, SWING_MOST_STEPS = 2048, SWING_REFINEMENTS = 12 };

typedef struct swing_probe {
    hb_stage_probe probe;
    hb_capsule3 from, to;
    float from_length, to_length;
    hb_vec3 directions[SWING_ARCS + 1];
    float travel; // No point of the weapon's surface moves faster than this, a whole swing.
} swing_probe;

static hb_capsule3 weapon_at(const swing_probe *swing, float share)
{
    const int arc = hb_min((int)(share * SWING_ARCS), SWING_ARCS - 1);
    const hb_vec3 *ends = &swing->directions[arc];
    const hb_vec3 direction =
        hb_vec3_unit(hb_vec3_mix(ends[0], ends[1], share * SWING_ARCS - (float)arc), ends[0]);
    const hb_vec3 hilt = hb_vec3_mix(swing->from.a, swing->to.a, share);
    const float length = swing->from_length + (swing->to_length - swing->from_length) * share;
    return (hb_capsule3){hilt, hb_vec3_step(hilt, direction, length),
                         swing->from.radius + (swing->to.radius - swing->from.radius) * share};
}

// How far the weapon is from a part, or -1 if they overlap.
static float weapon_clearance(const swing_probe *swing, const hb_rounded_box *box, float share)
{
    const hb_capsule3 weapon = weapon_at(swing, share);
    hb_vec3 nearest;
    const float gap = hb_rounded_box_gap(box, weapon.a, weapon.b, &nearest);
    return gap_is_overlap(gap, weapon.radius) ? -1 : gap - weapon.radius;
}

// Conservative advancement (Mirtich, 1996): the weapon cannot arrive sooner than its clearance
// allows. A least step bounds the work for a blade that skims a surface. -1 if it never arrives.
static float first_weapon_touch(const swing_probe *swing, const hb_rounded_box *box)
{
    float clear = 0, share = 0;
    for (float clearance; (clearance = weapon_clearance(swing, box, share)) >= 0;) {
        if (clearance >= swing->travel * (1 - share))
            return -1;
        clear = share;
        share += hb_real_max(clearance / swing->travel, 1.0F / SWING_MOST_STEPS);
        share = hb_real_min(share, 1);
    }
    for (int i = 0; i < SWING_REFINEMENTS && clear < share; i++) {
        const float middle = (clear + share) / 2;
        if (weapon_clearance(swing, box, middle) >= 0)
            clear = middle;
        else
            share = middle;
    }
    return share;
}

static uint64_t measure_swing_probe(const hb_stage_probe *probe, const hb_stage_view *view,
                                    const hb_posed_body *body, uint64_t parts, float *distances)
{
    uint64_t hit = 0;
    for (parts &= parts_near_path(probe, view, body, distances); parts; parts &= parts - 1) {
        const size_t part = (size_t)hb_lowest_bit(parts);
        const hb_rounded_box box = hb_rounded_box_of(body, part);
        distances[part] = first_weapon_touch((const swing_probe *)probe, &box);
        hit |= (uint64_t)(distances[part] >= 0) << part;
    }
    return hit;
}

static void touch_swing_probe(const hb_stage_probe *probe, const hb_posed_body *body,
                              hb_stage_hit *hit)
{
    const hb_capsule3 weapon = weapon_at((const swing_probe *)probe, hit->distance);
    touch_with_capsule(&weapon, body, hit);
}

static hb_status plan_swing(swing_probe *swing, hb_error *error)
{
    const hb_capsule3 *from = &swing->from, *to = &swing->to;
    const hb_vec3 from_blade = hb_vec3_sub(from->b, from->a), to_blade = hb_vec3_sub(to->b, to->a);
    hb_vec3 *directions = swing->directions;
    // A blade with no length points as it does in the other pose.
    directions[0] = hb_vec3_unit(from_blade, hb_vec3_unit(to_blade, (hb_vec3){1, 0, 0}));
    directions[SWING_ARCS] = hb_vec3_unit(to_blade, directions[0]);
    if (hb_vec3_length(hb_vec3_add(directions[0], directions[SWING_ARCS])) < 0.001F)
        return hb_fail(
            error, HB_ERR_ARGUMENT,
            "the blade makes a half turn, which could go any way round; swing it in two");
    for (size_t half = SWING_ARCS / 2; half; half /= 2)
        for (size_t i = half; i < SWING_ARCS; i += 2 * half)
            directions[i] = hb_vec3_unit(hb_vec3_add(directions[i - half], directions[i + half]),
                                         directions[0]);

    swing->from_length = hb_vec3_length(from_blade);
    swing->to_length = hb_vec3_length(to_blade);
    const float longest = hb_real_max(swing->from_length, swing->to_length);
    const float turn = hb_vec3_length(hb_vec3_sub(directions[1], directions[0])) * SWING_ARCS;
    swing->travel = (hb_vec3_length(hb_vec3_sub(to->a, from->a)) + longest * turn +
                     hb_real_abs(swing->to_length - swing->from_length) +
                     hb_real_abs(to->radius - from->radius)) *
                    1.01F;
    set_probe_path(&swing->probe, from->a, to->a, longest + hb_real_max(from->radius, to->radius));
    return HB_OK;
}

hb_status hb_stage_swing(const hb_stage *stage, const hb_capsule3 *from, const hb_capsule3 *to,
                         const hb_stage_query *query, hb_stage_hit *hits, size_t capacity,
                         size_t *total, hb_error *error)
{
    hb_status status = check_capsule3(from, "from", error);
    if (!status)
        status = check_capsule3(to, "to", error);
    if (status)
        return status;
    swing_probe swing = {.probe = {.measure = measure_swing_probe, .touch = touch_swing_probe},
                         .from = *from,
                         .to = *to};
    status = plan_swing(&swing, error);
    return status ? status
                  : hb_probe_stage(&swing.probe, stage, query, hits, capacity, total, error);
}
