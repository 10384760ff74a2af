// Bodies that move for some ticks, and shots and swings at them, now and rewound.
#include "golden.h"

enum { BONES = 19, BODIES = 20, TICKS = 4 };

static hb_vec3 roll3(golden *g, hb_vec3 centre, int reach, float unit)
{
    centre.x += roll(g, reach) * unit;
    centre.y += roll(g, reach) * unit;
    centre.z += roll(g, reach) * unit;
    return centre;
}

static hb_rig *make_rig(golden *g)
{
    static uint8_t bytes[1 << 13];
    const hb_vec3 zero = {0, 0, 0};
    hb_rig_part parts[BONES];
    for (int i = 0; i < BONES; i++) {
        parts[i] = (hb_rig_part){.bone = i, .zone = i ? "body" : "head"};
        hb_solid *solid = &parts[i].solid;
        solid->type = (hb_solid_type)(i % 3);
        solid->a = roll3(g, zero, 1, 0.25F);
        solid->b = roll3(g, zero, 1, 0.25F);
        solid->radius = 0.25F + roll(g, 1) / 8;
        solid->half_size = roll3(g, (hb_vec3){0.25F, 0.25F, 0.25F}, 1, 0.125F);
        solid->rotation = (hb_quat){solid->a.y, solid->b.z, solid->b.x, 0.25F};
    }
    const hb_rig_desc desc = {.parts = parts, .part_count = BONES, .bone_count = BONES};
    hb_rig *rig;
    size_t size;
    must(g, hb_rig_create(&desc, NULL, &rig, &g->error));
    must(g, hb_rig_save(rig, bytes, sizeof bytes, &size, &g->error));
    hb_rig_destroy(rig);
    mix_bytes(g, bytes, size);
    must(g, hb_rig_load(bytes, size, NULL, &rig, &g->error));
    return rig;
}

static hb_vec3 home_of(int body)
{
    return (hb_vec3){(float)(body % 5 * 3), 0, (float)(body - body % 5)};
}

// A quaternion of small whole numbers gives an exact matrix: a rotation and a scale.
static void roll_bone(golden *g, hb_vec3 home, float matrix[12])
{
    const int w = rng_int(&g->dice, 5, 7), x = rng_int(&g->dice, -4, 4);
    const int y = rng_int(&g->dice, -4, 4), z = rng_int(&g->dice, -4, 4);
    const int axes[3][3] = {
        {w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)},
        {2 * (x * y - w * z), w * w - x * x + y * y - z * z, 2 * (y * z + w * x)},
        {2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z}};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            matrix[3 * axis + i] = (float)axes[axis][i] / 64;
    const hb_vec3 at = roll3(g, home, 1, 1);
    matrix[9] = at.x;
    matrix[10] = at.y;
    matrix[11] = at.z;
}

static void mix_stage_hit(golden *g, const hb_stage_hit *hit)
{
    const float numbers[] = {hit->distance, hit->point.x,  hit->point.y, hit->point.z,
                             hit->normal.x, hit->normal.y, hit->normal.z};
    if (!mix_hit(g, hit->part >= 0))
        return;
    mix(g, (uint64_t)hit->body.index << 32 | (uint32_t)hit->part);
    for (int i = 0; i < 7; i++)
        mix_float(g, numbers[i]);
}

static void attack(golden *g, const hb_stage *stage, int round)
{
    const hb_stage_query query = {
        .rewind = round % 2, .time = (double)(round % 25) / 8, .best_zone = round % 3 == 0};
    const hb_vec3 aim = roll3(g, home_of(round % BODIES), 1, 1);
    const hb_vec3 from = roll3(g, aim, round % 7 ? 30 : 4000, 1);
    const hb_ray3 ray = {
        from, {aim.x - from.x, aim.y - from.y, aim.z - from.z}, 1e5F, round % 5 ? 0 : 0.125F};
    hb_stage_hit hit;
    must(g, hb_stage_ray_first(stage, &ray, &query, &hit, &g->error));
    mix_stage_hit(g, &hit);
    if (round % 11)
        return;

    const hb_capsule3 raised = {aim, {aim.x, aim.y + 2, aim.z}, 0.0625F};
    const hb_capsule3 swung = {roll3(g, aim, 1, 1), {aim.x + 3, aim.y, aim.z}, 0.0625F};
    size_t total;
    must(g, hb_stage_overlap(stage, &raised, &query, &hit, 1, &total, &g->error));
    if (total)
        mix_stage_hit(g, &hit);
    must(g, hb_stage_swing(stage, &raised, &swung, &query, &hit, 1, &total, &g->error));
    if (total)
        mix_stage_hit(g, &hit);
}

void golden_skeletons(golden *g)
{
    hb_rig *rig = make_rig(g);
    hb_stage *stage;
    hb_body bodies[BODIES];
    must(g, hb_stage_create(&(hb_stage_options){.history_ticks = TICKS}, &stage, &g->error));
    for (int i = 0; i < BODIES; i++)
        must(g, hb_body_create(stage, rig, 0, &bodies[i], &g->error));
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < BODIES; i++) {
            float matrices[BONES][12];
            for (int bone = 0; bone < BONES; bone++)
                roll_bone(g, home_of(i), matrices[bone]);
            const hb_bone_pose pose = {
                .matrices = matrices, .count = BONES, .layout = HB_MATRIX_COLUMNS_3X4};
            must(g, hb_body_pose(stage, bodies[i], &pose, &g->error));
        }
        must(g, hb_stage_record(stage, tick, &g->error));
    }
    for (int round = 0; round < 2000; round++)
        attack(g, stage, round);
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
}
