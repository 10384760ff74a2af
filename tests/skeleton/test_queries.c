// Rays, overlaps and swings, against the reference and in their awkward cases.
#include "base/vec3.h"
#include "reference.h"

enum { MOST_HITS = 1024 };

static crowd people;
static hb_stage_hit hits[MOST_HITS];
static const hb_stage_query every_part = {.every_part = true};

// The margin that docs/guides/skeletons.md states, for coordinates up to `size`.
static double margin_for(double size)
{
    return 1e-6 * size;
}

static const hb_stage_hit *find_hit(size_t count, int body, int part)
{
    for (size_t i = 0; i < count; i++)
        if ((int)hits[i].body.index == body && hits[i].part == part)
            return &hits[i];
    return NULL;
}

static void check_order(size_t count)
{
    assert_true(count <= MOST_HITS);
    for (size_t i = 1; i < count; i++)
        assert_true(hits[i - 1].distance <= hits[i].distance);
}

static void check_surface(const plain_solid *solid, const hb_stage_hit *hit, double margin)
{
    const point at = point_of(hit->point), normal = point_of(hit->normal);
    CHECK_NEAR(point_dot(normal, normal), 1, 1e-5);
    CHECK_NEAR(solid_distance(solid, at), 0, margin);
    CHECK_NEAR(solid_distance(solid, point_step(at, normal, 1)), 1, 1e-3 + margin);
}

static bool is_far_from_line(const plain_solid *solid, point origin, point forward)
{
    const double along = point_dot(point_step(solid->a, origin, -1), forward);
    return point_distance(solid->a, point_step(origin, forward, along)) > 2.5;
}

static void check_ray_at_solid(hb_ray3 ray, const plain_solid *solid, const hb_stage_hit *hit,
                               double margin)
{
    const point origin = point_of(ray.origin), forward = point_unit(point_of(ray.direction));
    if (!hit && is_far_from_line(solid, origin, forward))
        return;
    double share;
    const double gap =
        segment_distance(solid, origin, point_step(origin, forward, ray.length), &share) -
        ray.radius;
    CHECK(hit ? gap < margin : gap > -margin, "the gap is %g, but hit is %d", gap, hit != NULL);
    if (!hit)
        return;
    const point end = point_step(origin, forward, hit->distance);
    if (hit->distance == 0) {
        assert_true(solid_distance(solid, origin) - ray.radius < margin);
        return;
    }
    CHECK_NEAR(solid_distance(solid, end), ray.radius, margin);
    assert_true(gap > -margin || hit->distance <= share * ray.length + margin);
    check_surface(solid, hit, margin);
    CHECK_NEAR(point_distance(end, point_of(hit->point)), ray.radius, 2 * margin);
}

TEST(rays_match_the_reference_from_any_range)
{
    static const float ranges[] = {0.2F, 5, 100, 10000};
    rng random = {1};
    size_t all = 0;
    for (int round = 0; round < 8; round++) {
        crowd_open(&people, &random, round % 4 ? 8 : 70, round % 4 ? 3 : 12, 0);
        for (int i = 0; i < 80; i++) {
            const hb_ray3 ray = crowd_aim(&people, &random, ranges[i % 4]);
            size_t count;
            CHECK_OK(
                hb_stage_ray_all(people.stage, &ray, &every_part, hits, MOST_HITS, &count, NULL));
            check_order(count);
            all += count;
            for (int body = 0; body < people.count; body++)
                for (int part = 0; part < crowd_part_count(&people, body); part++)
                    check_ray_at_solid(ray, &people.solids[body][part], find_hit(count, body, part),
                                       margin_for(ranges[i % 4] + 14));
        }
        crowd_close(&people);
    }
    assert_true(all > 1000);
}

// Works out a filtered list, one hit a body, from the list of every part.
static size_t expected_hits(const hb_stage_query *query, size_t count, hb_stage_hit *expected)
{
    size_t kept = 0;
    for (const hb_stage_hit *hit = hits; hit < hits + count; hit++) {
        const char *role = hb_rig_describe(hit->rig)->parts[hit->part].role;
        if ((query->ignore.generation && hit->body.index == query->ignore.index) ||
            (query->ignore_team && (int)hit->body.index % 3 == query->ignore_team) ||
            (query->role && strcmp(role, query->role) != 0))
            continue;
        size_t at = 0;
        while (at < kept && expected[at].body.index != hit->body.index)
            at++;
        if (at == kept || (query->best_zone && hit->zone < expected[at].zone))
            expected[at] = *hit;
        kept += at == kept;
    }
    return kept;
}

static hb_stage_query random_filters(rng *random)
{
    hb_stage_query query = {.ignore_team = rng_int(random, 0, 2)};
    query.best_zone = rng_one_in(random, 3);
    if (rng_one_in(random, 2))
        query.ignore = people.bodies[rng_int(random, 0, people.count - 1)];
    if (rng_one_in(random, 3))
        query.role = rng_one_in(random, 2) ? "hurt" : "block";
    return query;
}

TEST(first_any_all_and_batches_agree_under_every_filter)
{
    enum { RAYS = 70 };
    rng random = {2};
    for (int round = 0; round < 24; round++) {
        crowd_open(&people, &random, rng_int(&random, 1, CROWD_MOST_BODIES), 3, 0);
        const hb_stage_query query = random_filters(&random);
        hb_ray3 rays[RAYS];
        hb_stage_hit batch[RAYS], expected[CROWD_MOST_BODIES], listed[CROWD_MOST_BODIES];
        for (int i = 0; i < RAYS; i++)
            rays[i] = crowd_aim(&people, &random, i % 5 ? 20 : 0.2F);
        CHECK_OK(hb_stage_ray_batch(people.stage, rays, RAYS, &query, batch, NULL, NULL));
        for (int i = 0; i < RAYS; i++) {
            size_t count, total, capacity = (size_t)rng_int(&random, 0, 12);
            bool any;
            CHECK_OK(hb_stage_ray_all(people.stage, &rays[i], &every_part, hits, MOST_HITS, &count,
                                      NULL));
            expected[0] = (hb_stage_hit){.part = -1, .zone = -1};
            count = expected_hits(&query, count, expected);
            CHECK_OK(
                hb_stage_ray_all(people.stage, &rays[i], &query, listed, capacity, &total, NULL));
            CHECK_OK(hb_stage_ray_any(people.stage, &rays[i], &query, &any, NULL));
            const hb_stage_hit first = first_hit(people.stage, rays[i], &query);
            assert_int_equal(total, count);
            assert_int_equal(any, count > 0);
            assert_true(hits_are_equal(&first, expected) && hits_are_equal(&batch[i], expected));
            for (size_t k = 0; k < count && k < capacity; k++)
                assert_true(hits_are_equal(&listed[k], &expected[k]));
        }
        crowd_close(&people);
    }
}

static hb_capsule3 random_capsule(rng *random)
{
    hb_capsule3 capsule = {.a = random_vec3(random, 1.5F)};
    const float length = rng_one_in(random, 3) ? 0 : 1;
    capsule.b = hb_vec3_add(capsule.a, random_vec3(random, length));
    capsule.radius = rng_one_in(random, 5) ? 0 : rng_float(random, 0, 0.4F);
    return capsule;
}

TEST(overlaps_match_the_reference)
{
    const double margin = margin_for(5);
    rng random = {3};
    size_t all = 0;
    crowd_open(&people, &random, 7, 1, 0);
    for (int i = 0; i < 150; i++) {
        const hb_capsule3 capsule = random_capsule(&random);
        size_t count;
        CHECK_OK(
            hb_stage_overlap(people.stage, &capsule, &every_part, hits, MOST_HITS, &count, NULL));
        check_order(count);
        all += count;
        for (int body = 0; body < people.count; body++) {
            for (int part = 0; part < crowd_part_count(&people, body); part++) {
                const plain_solid *solid = &people.solids[body][part];
                const hb_stage_hit *hit = find_hit(count, body, part);
                const double gap =
                    segment_distance(solid, point_of(capsule.a), point_of(capsule.b), NULL);
                assert_true(hit ? gap < capsule.radius + margin : gap > capsule.radius - margin);
                if (hit) {
                    CHECK_NEAR(hit->distance, fmax(gap, 0), margin);
                    check_surface(solid, hit, margin);
                }
            }
        }
    }
    assert_true(all > 200);
    crowd_close(&people);
}

// The gap between a solid and a weapon, part of the way through a swing.
static double swing_gap(const plain_solid *solid, hb_capsule3 from, hb_capsule3 to, double share)
{
    const point start = point_step(point_of(from.b), point_of(from.a), -1);
    const point end = point_step(point_of(to.b), point_of(to.a), -1);
    const double angle = acos(point_dot(point_unit(start), point_unit(end)));
    const point blade =
        point_unit(point_step(point_step((point){0}, point_unit(start), sin((1 - share) * angle)),
                              point_unit(end), sin(share * angle)));
    const double length =
        sqrt(point_dot(start, start)) * (1 - share) + sqrt(point_dot(end, end)) * share;
    const point hilt =
        point_step(point_of(from.a), point_step(point_of(to.a), point_of(from.a), -1), share);
    return segment_distance(solid, hilt, point_step(hilt, blade, length), NULL) -
           (from.radius * (1 - share) + to.radius * share);
}

TEST(swings_match_the_reference)
{
    rng random = {4};
    size_t all = 0;
    crowd_open(&people, &random, 3, 0.7F, 0);
    for (int i = 0; i < 24; i++) {
        hb_capsule3 from = random_capsule(&random), to = random_capsule(&random);
        from.b = random_vec3(&random, 1.5F);
        to.b = random_vec3(&random, 1.5F);
        size_t count;
        CHECK_OK(
            hb_stage_swing(people.stage, &from, &to, &every_part, hits, MOST_HITS, &count, NULL));
        check_order(count);
        all += count;
        for (int body = 0; body < people.count; body++) {
            for (int part = 0; part < crowd_part_count(&people, body); part++) {
                const plain_solid *solid = &people.solids[body][part];
                const hb_stage_hit *hit = find_hit(count, body, part);
                const double until = hit ? hit->distance : 1;
                for (int k = 0; until > 0 && k <= 16; k++)
                    assert_true(swing_gap(solid, from, to, until * k / 16) > -0.005);
                if (hit) {
                    assert_true(swing_gap(solid, from, to, until) < 1e-4);
                    check_surface(solid, hit, 1e-5);
                }
            }
        }
    }
    assert_true(all > 100);
    crowd_close(&people);
}

typedef struct lone_body {
    hb_rig *rig;
    hb_stage *stage;
} lone_body;

static lone_body open_lone(hb_solid solid, matrix bone)
{
    const lone_body lone = {rig_of_parts(&(hb_rig_part){.solid = solid}, 1, 1),
                            stage_with_history(0)};
    add_body(lone.stage, lone.rig, 0, &bone);
    return lone;
}

static void close_lone(lone_body lone)
{
    hb_stage_destroy(lone.stage);
    hb_rig_destroy(lone.rig);
}

TEST(awkward_rays)
{
    const hb_solid capsule = {HB_SOLID_CAPSULE, {0, -1, 0}, {0, 1, 0}, .radius = 0.5F};
    const hb_solid box = {HB_SOLID_BOX, .half_size = {0.5F, 1.5F, 0.5F}};
    static const struct {
        const char *name;
        hb_ray3 ray;
        float distance; // -1 for a miss.
        hb_vec3 normal;
    } cases[] = {
        {"down the axis", {{0, 5, 0}, {0, -1, 0}, 9, 0}, 3.5F, {0, 1, 0}},
        {"up the axis", {{0, -5, 0}, {0, 1, 0}, INFINITY, 0}, 3.5F, {0, -1, 0}},
        {"nearly down the axis", {{0, 5, 0}, {1e-7F, -1, 0}, 9, 0}, 3.5F, {0, 1, 0}},
        {"thick, down the axis", {{0, 5, 0}, {0, -1, 0}, 9, 1}, 2.5F, {0, 1, 0}},
        {"beside the axis", {{0.6F, 5, 0}, {0, -1, 0}, 9, 0}, -1, {0, 0, 0}},
        {"from inside", {{0.1F, 0.5F, 0}, {2, 0, 0}, 0.01F, 0}, 0, {-1, 0, 0}},
        {"from inside, along the axis", {{0, 1.2F, 0}, {0, 1, 0}, 9, 0}, 0, {0, -1, 0}},
        {"from the surface, inwards", {{0.5F, 0, 0}, {-1, 0, 0}, 9, 0}, 0, {1, 0, 0}},
        {"from the surface, outwards", {{0.5F, 0, 0}, {1, 0, 0}, 9, 0}, -1, {0, 0, 0}},
        {"pointing away", {{0, 1.6F, 0}, {0, 1, 0}, 9, 0}, -1, {0, 0, 0}},
        {"falling short", {{3, 0, 0}, {-1, 0, 0}, 2.49F, 0}, -1, {0, 0, 0}},
        {"just reaching", {{3, 0, 0}, {-1e-15F, 0, 0}, 2.501F, 0}, 2.5F, {1, 0, 0}},
        {"a tangent", {{0.5F, 0, -3}, {0, 0, 1}, 9, 0}, -1, {0, 0, 0}},
    };
    for (int is_box = 0; is_box < 2; is_box++) {
        const lone_body lone = open_lone(is_box ? box : capsule, matrix_at(0, 0, 0));
        for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
            const hb_stage_hit hit = first_hit(lone.stage, cases[i].ray, NULL);
            CHECK(fabsf((hit.rig ? hit.distance : -1) - cases[i].distance) < 1e-5F &&
                      point_distance(point_of(hit.normal), point_of(cases[i].normal)) < 1e-5,
                  "%s, box %d: part %d at %g", cases[i].name, is_box, hit.part, hit.distance);
        }
        close_lone(lone);
    }
}

TEST(a_shot_from_10_km_finds_a_5_cm_capsule_to_within_3_mm)
{
    rng random = {5};
    for (int i = 0; i < 2000; i++) {
        const point forward = point_unit(point_of(random_vec3(&random, 1)));
        const point aside = point_unit((point){-forward.z, 0, forward.x}); // Across the y axis.
        const hb_vec3 at = vec3_of(point_step((point){0}, forward, i % 2 ? 10000 : 0));
        const lone_body lone =
            open_lone((hb_solid){HB_SOLID_CAPSULE, {0, -0.2F, 0}, {0, 0.2F, 0}, .radius = 0.025F},
                      matrix_at(at.x, at.y, at.z));
        for (int misses = 0; misses < 2; misses++) {
            const point past = point_step(point_of(at), aside, misses ? 0.028 : 0.022);
            const hb_ray3 ray = {vec3_of(point_step(past, forward, -10000)), vec3_of(forward),
                                 INFINITY, 0};
            assert_int_equal(first_hit(lone.stage, ray, NULL).part, -misses);
        }
        close_lone(lone);
    }
}

TEST(an_arm_does_not_shield_the_head_but_another_body_does)
{
    const hb_rig_part parts[] = {{0, "head", .solid = {.a = {4, 0, 0}, .radius = 0.5F}},
                                 {0, "arm", .solid = {.a = {1, 0, 0}, .radius = 0.5F}}};
    hb_rig *rig = rig_of_parts(parts, 2, 1);
    hb_stage *stage = stage_with_history(0);
    const matrix here = matrix_at(0, 0, 0), in_front = matrix_at(-5, 0, 0);
    const hb_ray3 ray = {{-9, 0, 0}, {1, 0, 0}, 99, 0};
    const hb_stage_query best = {.best_zone = true};
    add_body(stage, rig, 0, &here);
    assert_int_equal(first_hit(stage, ray, NULL).zone, hb_rig_find_zone(rig, "arm"));
    assert_int_equal(first_hit(stage, ray, &best).zone, hb_rig_find_zone(rig, "head"));
    CHECK_NEAR(first_hit(stage, ray, &best).distance, 12.5, 0);
    const hb_body shield = add_body(stage, rig, 0, &in_front);
    assert_int_equal(first_hit(stage, ray, &best).body.index, shield.index);
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
}

TEST(a_swing_follows_the_arc_and_does_not_tunnel)
{
    const lone_body lone = open_lone((hb_solid){.radius = 0.01F}, matrix_at(0, 0.98F, 0));
    const hb_capsule3 from = {.b = {0.866F, 0.5F, 0}}, to = {.b = {-0.866F, 0.5F, 0}};
    size_t count;
    hb_error error;
    CHECK_OK(hb_stage_swing(lone.stage, &from, &to, NULL, hits, 1, &count, NULL));
    assert_int_equal(count, 1);
    CHECK_NEAR(hits[0].distance, 0.5 - asin(0.01 / 0.98) / (2 * M_PI / 3), 1e-4);
    CHECK_OK(hb_stage_swing(lone.stage, &from, &from, NULL, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    const hb_capsule3 fist = {{-1, 0.98F, 0}, {-1, 0.98F, 0}, 0.09F};
    const hb_capsule3 punch = {{1, 0.98F, 0}, {1, 0.98F, 0}, 0.09F};
    CHECK_OK(hb_stage_swing(lone.stage, &fist, &punch, NULL, hits, 1, &count, NULL));
    CHECK_NEAR(hits[0].distance, 0.45, 1e-5);
    const hb_capsule3 opposite = {.b = {-0.866F, -0.5F, 0}};
    assert_int_equal(hb_stage_swing(lone.stage, &from, &opposite, NULL, hits, 1, &count, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "half turn");
    close_lone(lone);
}

TEST(bad_queries_are_refused_or_skipped)
{
    static const struct {
        hb_ray3 ray;
        const char *message;
    } cases[] = {
        {{{0, 0, 0}, {0, 0, 0}, 1, 0}, "direction is 0,0,0"},
        {{{0, 0, 0}, {NAN, 1, 0}, 1, 0}, "direction"},
        {{{0, 0, 0}, {INFINITY, 1, 0}, 1, 0}, "direction"},
        {{{0, 0, 0}, {1, 0, 0}, 0, 0}, "length is 0"},
        {{{0, 0, 0}, {1, 0, 0}, NAN, 0}, "length"},
        {{{0, 0, NAN}, {1, 0, 0}, 1, 0}, "origin"},
        {{{0, 2e9F, 0}, {1, 0, 0}, 1, 0}, "origin"},
        {{{0, 0, 0}, {1, 0, 0}, 1, -1}, "radius is -1"},
        {{{0, 0, 0}, {1, 0, 0}, 1, INFINITY}, "radius"},
    };
    const lone_body lone = open_lone((hb_solid){.radius = 1}, matrix_at(0, 0, 0));
    hb_error error;
    size_t count;
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        assert_int_equal(hb_stage_ray_first(lone.stage, &cases[i].ray, NULL, hits, &error),
                         HB_ERR_ARGUMENT);
        CHECK_CONTAINS(error.message, cases[i].message);
        hb_ray3 rays[20];
        for (size_t k = 0; k < HB_COUNT_OF(rays); k++)
            rays[k] = k == 2 * i ? cases[i].ray : (hb_ray3){{-5, 0, 0}, {1, 0, 0}, 9, 0};
        for (int best_zone = 0; best_zone < 2; best_zone++) {
            const hb_stage_query query = {.best_zone = best_zone};
            CHECK_OK(hb_stage_ray_batch(lone.stage, rays, 20, &query, hits, &count, NULL));
            assert_true(count == 1 && hits[2 * i].part == -1 && hits[2 * i + 1].part == 0);
        }
    }
    const hb_capsule3 bad = {.b = {0, NAN, 0}};
    assert_int_equal(hb_stage_overlap(lone.stage, &bad, NULL, hits, 1, &count, &error),
                     HB_ERR_ARGUMENT);
    CHECK_CONTAINS(error.message, "capsule.b is 0,");
    assert_int_equal(hb_stage_overlap(lone.stage, &(hb_capsule3){0}, NULL, NULL, 1, &count, NULL),
                     HB_ERR_ARGUMENT);
    close_lone(lone);
}

// Of any sign and size up to `most`, and often zero or that limit.
static float extreme(rng *random, float most)
{
    const float size = rng_one_in(random, 3) ? (float)rng_int(random, 0, 1) * most
                                             : ldexpf(most, -rng_int(random, 0, 70));
    return rng_one_in(random, 2) ? size : -size;
}

static hb_vec3 extreme_vec3(rng *random, float most)
{
    return (hb_vec3){extreme(random, most), extreme(random, most), extreme(random, most)};
}

TEST(values_at_the_limits_give_finite_answers)
{
    const float far = HB_MAX_STAGE_POSITION, large = HB_MAX_RIG_EXTENT;
    rng random = {6};
    size_t all = 0;
    for (int i = 0; i < 3000; i++) {
        const float size = fmaxf(fabsf(extreme(&random, large)), 1e-30F);
        const float scale = fmaxf(fabsf(extreme(&random, large)), 2 / large);
        const hb_solid solid = {(hb_solid_type)(i % 3),
                                extreme_vec3(&random, large),
                                extreme_vec3(&random, large),
                                size,
                                {size, 1, size},
                                {0, 1, 0, 2}};
        const lone_body lone = open_lone(
            solid, (matrix){{scale, 0, 0}, {0, 1, 0}, {0, 0, -scale}, extreme_vec3(&random, far)});
        const hb_capsule3 from = {extreme_vec3(&random, far), extreme_vec3(&random, far),
                                  fabsf(extreme(&random, far))};
        const hb_capsule3 to = {extreme_vec3(&random, far), from.b, 0};
        const hb_ray3 ray = {from.a, extreme_vec3(&random, 5e14F), INFINITY, from.radius};
        size_t counts[3] = {0};
        hb_stage_ray_all(lone.stage, &ray, NULL, &hits[0], 1, &counts[0], NULL);
        hb_stage_overlap(lone.stage, &from, NULL, &hits[1], 1, &counts[1], NULL);
        hb_stage_swing(lone.stage, &to, &from, NULL, &hits[2], 1, &counts[2], NULL);
        for (int k = 0; k < 3; k++) {
            if (!counts[k])
                continue;
            CHECK(hits[k].distance >= 0 && hits[k].distance < 1e13F &&
                      hb_vec3_within(hits[k].point, 1e13F),
                  "round %d, query %d", i, k);
            CHECK_NEAR(hb_vec3_length(hits[k].normal), 1, 1e-4);
            all++;
        }
        close_lone(lone);
    }
    assert_true(all > 500);
}

TEST(the_portable_square_root_rounds_as_the_hardware_does)
{
    for (uint32_t bits = 0; bits <= 0x7f800000; bits += 0x7f800000 / 255 / 1024 - 1) {
        const float value = hb_real_of_bits(bits);
        assert_int_equal(hb_bits_of_real(hb_real_sqrt_portable(value)),
                         hb_bits_of_real(sqrtf(value)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_match_the_reference_from_any_range),
        cmocka_unit_test(first_any_all_and_batches_agree_under_every_filter),
        cmocka_unit_test(overlaps_match_the_reference),
        cmocka_unit_test(swings_match_the_reference),
        cmocka_unit_test(awkward_rays),
        cmocka_unit_test(a_shot_from_10_km_finds_a_5_cm_capsule_to_within_3_mm),
        cmocka_unit_test(an_arm_does_not_shield_the_head_but_another_body_does),
        cmocka_unit_test(a_swing_follows_the_arc_and_does_not_tunnel),
        cmocka_unit_test(bad_queries_are_refused_or_skipped),
        cmocka_unit_test(values_at_the_limits_give_finite_answers),
        cmocka_unit_test(the_portable_square_root_rounds_as_the_hardware_does),
    };
    return RUN_TESTS(tests);
}
