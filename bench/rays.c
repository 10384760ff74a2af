// `rays`: shots aimed at people of 19 capsules, who stand one to each 8 m square of a field.
#include "bench.h"
#include "ray_peers.h"
#include "support/heap.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

enum { PARTS = 19, TICKS = 64 };

// Peers may differ from us about a ray that passes this near to a surface, in metres.
static const double margin = 0.002;

// Each bone starts at an offset from its parent, and its capsule runs along y. Bones swing about x.
static const struct limb {
    int parent;
    hb_vec3 offset;
    float length, radius, swing;
} limbs[PARTS] = {
    {-1, {0, 0.95F, 0}, 0.06F, 0.15F, 0.1F},      {0, {0, 0.12F, 0}, 0.08F, 0.14F, 0.1F},
    {1, {0, 0.12F, 0}, 0.08F, 0.15F, 0.1F},       {2, {0, 0.12F, 0}, 0.08F, 0.16F, 0.1F},
    {3, {0, 0.14F, 0}, 0.05F, 0.08F, 0.1F},       {4, {0, 0.06F, 0}, 0.06F, 0.05F, 0.2F},
    {5, {0, 0.12F, 0}, 0.06F, 0.1F, 0.2F},        {3, {0.22F, 0.1F, 0}, -0.28F, 0.05F, 1.3F},
    {7, {0, -0.3F, 0}, -0.24F, 0.04F, 1},         {8, {0, -0.28F, 0}, -0.08F, 0.04F, 0.4F},
    {3, {-0.22F, 0.1F, 0}, -0.28F, 0.05F, 1.3F},  {10, {0, -0.3F, 0}, -0.24F, 0.04F, 1},
    {11, {0, -0.28F, 0}, -0.08F, 0.04F, 0.4F},    {0, {0.1F, -0.05F, 0}, -0.38F, 0.08F, 0.6F},
    {13, {0, -0.42F, 0}, -0.36F, 0.06F, 0.5F},    {14, {0, -0.4F, 0}, -0.12F, 0.05F, 1.2F},
    {0, {-0.1F, -0.05F, 0}, -0.38F, 0.08F, 0.6F}, {16, {0, -0.42F, 0}, -0.36F, 0.06F, 0.5F},
    {17, {0, -0.4F, 0}, -0.12F, 0.05F, 1.2F},
};

typedef struct bone_matrix {
    hb_vec3 x, y, z, at;
} bone_matrix;

typedef struct field {
    counting_heap heap;
    hb_rig *rig;
    hb_stage *stage;
    size_t body_count, ray_count;
    hb_body *bodies;
    bone_matrix *matrices;
    hb_solid *capsules;
    hb_ray3 *rays;
    hb_stage_hit *hits;
    double time;
} field;

static hb_error error;

static void must(hb_status status)
{
    if (status)
        bench_fail("%s", error.message);
}

static hb_vec3 step(hb_vec3 from, hb_vec3 way, float count)
{
    return (hb_vec3){from.x + way.x * count, from.y + way.y * count, from.z + way.z * count};
}

static float dot(hb_vec3 a, hb_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static hb_rig *make_rig(void)
{
    hb_rig_part parts[PARTS];
    for (int i = 0; i < PARTS; i++)
        parts[i] = (hb_rig_part){i, .solid = {HB_SOLID_CAPSULE, .b = {0, limbs[i].length, 0},
                                              .radius = limbs[i].radius}};
    hb_rig *rig;
    must(hb_rig_create(&(hb_rig_desc){parts, PARTS, .bone_count = PARTS}, NULL, &rig, &error));
    return rig;
}

// `ago` is in ticks. People run at 10 cm a tick, and swing their limbs once in 40.
static void strike_pose(rng *random, hb_vec3 at, float ago, bone_matrix *bones)
{
    const float yaw = rng_float(random, -3.14F, 3.14F), c = cosf(yaw), s = sinf(yaw);
    const bone_matrix root = {
        {c, 0, s}, {0, 1, 0}, {-s, 0, c}, step(at, (hb_vec3){-s, 0, c}, -0.1F * ago)};
    const hb_vec3 zero = {0};
    for (int i = 0; i < PARTS; i++) {
        const bone_matrix p = limbs[i].parent < 0 ? root : bones[limbs[i].parent];
        const float turn = limbs[i].swing * sinf(rng_float(random, 0, 6.28F) - ago * 0.157F);
        bones[i] = (bone_matrix){p.x, step(step(zero, p.y, cosf(turn)), p.z, sinf(turn)),
                                 step(step(zero, p.z, cosf(turn)), p.y, -sinf(turn)),
                                 step(step(p.at, p.x, limbs[i].offset.x), p.y, limbs[i].offset.y)};
    }
}

static uint64_t run_posing(void *context)
{
    const field *f = context;
    for (size_t i = 0; i < f->body_count; i++) {
        const hb_bone_pose pose = {&f->matrices[i * PARTS], PARTS, .layout = HB_MATRIX_COLUMNS_3X4};
        must(hb_body_pose(f->stage, f->bodies[i], &pose, &error));
    }
    return 0;
}

static uint64_t run_recording(void *context)
{
    field *f = context;
    must(hb_stage_record(f->stage, ++f->time, &error));
    return 0;
}

// From eye height anywhere in the open, to within 30 cm of somebody's part.
static hb_ray3 aim(rng *random, const field *f, float side)
{
    hb_vec3 eye;
    for (size_t crowding = 1; crowding;) {
        eye = (hb_vec3){rng_float(random, 0, side), 1.6F, rng_float(random, 0, side)};
        const hb_capsule3 room = {eye, eye, 1};
        must(hb_stage_overlap(f->stage, &room, NULL, NULL, 0, &crowding, &error));
    }
    const hb_solid *part = &f->capsules[rng_int(random, 0, (int)f->body_count * PARTS - 1)];
    hb_vec3 way = step(part->a, eye, -1);
    way.x += rng_float(random, -0.3F, 0.3F);
    way.y += rng_float(random, -0.3F, 0.3F);
    way.z += rng_float(random, -0.3F, 0.3F);
    return (hb_ray3){eye, step((hb_vec3){0}, way, 1 / sqrtf(dot(way, way))), 2 * side, 0};
}

static void open_field(field *f, size_t body_count, size_t ray_count)
{
    *f =
        (field){.rig = make_rig(),
                .body_count = body_count,
                .ray_count = ray_count,
                .bodies = bench_allocate(body_count, sizeof(hb_body)),
                .matrices = bench_allocate(body_count * PARTS, sizeof(bone_matrix)),
                .capsules = bench_allocate(body_count * PARTS + HB_MAX_RIG_PARTS, sizeof(hb_solid)),
                .rays = bench_allocate(ray_count, sizeof(hb_ray3)),
                .hits = bench_allocate(ray_count, sizeof(hb_stage_hit))};
    const hb_stage_options options = {TICKS, .allocator = heap_allocator(&f->heap)};
    must(hb_stage_create(&options, &f->stage, &error));
    const float side = 8 * sqrtf((float)body_count);
    rng random;
    for (size_t i = 0; i < body_count; i++)
        must(hb_body_create(f->stage, f->rig, 0, &f->bodies[i], &error));
    for (int ago = 15; ago >= 0; ago--) {
        random = (rng){7};
        for (size_t i = 0; i < body_count; i++) {
            const hb_vec3 at = {rng_float(&random, 0, side), 0, rng_float(&random, 0, side)};
            strike_pose(&random, at, (float)ago, &f->matrices[i * PARTS]);
        }
        run_posing(f);
        run_recording(f);
    }
    for (size_t i = 0; i < body_count; i++) {
        int count;
        must(hb_body_solids(f->stage, f->bodies[i], NULL, &f->capsules[i * PARTS], &count, &error));
    }
    for (size_t i = 0; i < ray_count; i++)
        f->rays[i] = aim(&random, f, side);
}

static void close_field(field *f)
{
    hb_stage_destroy(f->stage);
    hb_rig_destroy(f->rig);
    free(f->bodies);
    free(f->matrices);
    free(f->capsules);
    free(f->rays);
    free(f->hits);
}

static ray_job job_of(const field *f)
{
    return (ray_job){f->capsules, f->body_count * PARTS, PARTS, f->rays, f->ray_count};
}

static uint64_t run_batch(void *context)
{
    const field *f = context;
    must(hb_stage_ray_batch(f->stage, f->rays, f->ray_count, NULL, f->hits, NULL, &error));
    return 0;
}

static uint64_t run_singly(void *context)
{
    const field *f = context;
    for (size_t i = 0; i < f->ray_count; i++)
        must(hb_stage_ray_first(f->stage, &f->rays[i], NULL, &f->hits[i], &error));
    return 0;
}

// Each ray has a time of its own, between ticks, as each client has its own lag. It is recent, so
// that the aim is still nearly true.
static uint64_t run_rewound(void *context)
{
    const field *f = context;
    rng random = {3};
    for (size_t i = 0; i < f->ray_count; i++) {
        const hb_stage_query query = {.rewind = true, .time = f->time - rng_float(&random, 0, 2)};
        must(hb_stage_ray_first(f->stage, &f->rays[i], &query, &f->hits[i], &error));
    }
    return 0;
}

// Whether a ray's line passes within the margin of a capsule's surface.
static bool grazes(const field *f, const hb_ray3 *ray, int capsule)
{
    if (capsule < 0)
        return false;
    const hb_solid *solid = &f->capsules[capsule];
    hb_vec3 a = step(solid->a, ray->origin, -1), along = step(solid->b, solid->a, -1);
    a = step(a, ray->direction, -dot(a, ray->direction));
    along = step(along, ray->direction, -dot(along, ray->direction));
    a = step(a, along, fminf(fmaxf(-dot(a, along) / dot(along, along), 0), 1));
    return fabsf(sqrtf(dot(a, a)) - solid->radius) < margin;
}

// Compares the hits that each side found last.
static void check_agreement(const field *f, const ray_peer *peer, const char *name)
{
    for (size_t i = 0; peer->cast && i < f->ray_count; i++) {
        const hb_stage_hit *ours = &f->hits[i];
        const peer_hit *theirs = &peer->hits[i];
        const int capsule = ours->part < 0 ? -1 : (int)ours->body.index * PARTS + ours->part;
        const bool same =
            capsule < 0 ? theirs->capsule < 0
                        : theirs->capsule >= 0 && fabsf(ours->distance - theirs->distance) < margin;
        if (!same && !grazes(f, &f->rays[i], capsule) && !grazes(f, &f->rays[i], theirs->capsule))
            bench_fail("ray %zu: we hit capsule %d at %g, and %s hit %d at %g", i, capsule,
                       (double)ours->distance, name, theirs->capsule, (double)theirs->distance);
    }
}

// Each side takes all of the rays at once, by its fastest call.
static void race_batches(const bench_options *options, bench_report *report, field *f)
{
    ray_peer embree = embree_open(job_of(f), false), ode = ode_open(job_of(f));
    embree_choose_call(options, &embree);
    bench_side sides[] = {
        {.name = "ours", .run = run_batch, .context = f},
        {"embree", embree.cast, &embree, .must_reach = 1.5, .aim = 4},
        {"ode", ode.cast, &ode, .must_reach = 50, .aim = 200},
    };
    bench_race(options, report, sides, 3, (double)f->ray_count, 4);
    check_agreement(f, &embree, "embree");
    check_agreement(f, &ode, "ode");
    ray_peer_close(&embree);
    ray_peer_close(&ode);

    size_t hit_count = 0;
    for (size_t i = 0; i < f->ray_count; i++)
        hit_count += f->hits[i].part >= 0;
    bench_figure(report, "hit_percent", 100 * (double)hit_count / (double)f->ray_count);
}

// Both sides take a batch, or both take one ray at a time.
static void race_embree(const bench_options *options, bench_report *report, field *f, bool batch,
                        const char *our_name, const char *their_name)
{
    ray_peer embree = embree_open(job_of(f), false);
    if (batch)
        embree_choose_call(options, &embree);
    bench_side sides[] = {
        {.name = our_name, .run = batch ? run_batch : run_singly, .context = f},
        {their_name, embree.cast, &embree, .must_reach = batch ? 0 : 1, .aim = 2},
    };
    bench_race(options, report, sides, 2, (double)f->ray_count, 0.4);
    check_agreement(f, &embree, their_name);
    ray_peer_close(&embree);
}

static void time_the_rest(const bench_options *options, bench_report *report, field *f)
{
    // Rays go first, as timing the rest fills the history with people who stand still.
    bench_side rewound = {.name = "rewound_ns", .run = run_rewound, .context = f};
    bench_time(options, &rewound, 1, 0.2);
    bench_figure(report, rewound.name, rewound.seconds * 1e9 / (double)f->ray_count);

    ray_peer embree = embree_open(job_of(f), true);
    bench_side sides[] = {
        {.name = "pose_all_us", .run = run_posing, .context = f},
        {.name = "record_us", .run = run_recording, .context = f},
        {.name = "embree_rebuild_us", .run = embree.rebuild, .context = &embree},
    };
    bench_time(options, sides, 3, 0.2);
    for (size_t i = 0; i < 3 && sides[i].run; i++)
        bench_figure(report, sides[i].name, sides[i].seconds * 1e6);
    // This counts the whole stage, and so the present too.
    bench_figure_at_most(report, "history_bytes_a_part_a_tick",
                         (double)f->heap.live / (double)(f->body_count * PARTS * TICKS), 64);
    ray_peer_close(&embree);
}

void bench_rays(const bench_options *options, bench_report *report)
{
    // More than a branch predictor can learn by heart.
    const size_t ray_count = options->smoke ? 1 << 13 : 1 << 15;
    field f;
    open_field(&f, 64, ray_count);
    race_batches(options, report, &f);
    race_embree(options, report, &f, false, "ours_singly", "embree_singly");
    time_the_rest(options, report, &f);
    close_field(&f);
    open_field(&f, 1000, ray_count);
    race_embree(options, report, &f, true, "ours_1000", "embree_1000");
    race_embree(options, report, &f, false, "ours_1000_singly", "embree_1000_singly");
    close_field(&f);
}
