#include "reference.h"

point point_of(hb_vec3 v)
{
    return (point){v.x, v.y, v.z};
}

hb_vec3 vec3_of(point p)
{
    return (hb_vec3){(float)p.x, (float)p.y, (float)p.z};
}

point point_step(point from, point way, double count)
{
    return (point){from.x + way.x * count, from.y + way.y * count, from.z + way.z * count};
}

double point_dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double point_distance(point a, point b)
{
    const point way = point_step(a, b, -1);
    return sqrt(point_dot(way, way));
}

point point_unit(point p)
{
    return point_step((point){0}, p, 1 / sqrt(point_dot(p, p)));
}

double solid_distance(const plain_solid *solid, point p)
{
    const point offset = point_step(p, solid->a, -1);
    if (!solid->is_box) {
        const point axis = point_step(solid->b, solid->a, -1);
        const double square = point_dot(axis, axis), along = point_dot(offset, axis);
        const double share = along <= 0 ? 0 : along >= square ? 1 : along / square;
        return point_distance(p, point_step(solid->a, axis, share)) - solid->radius;
    }
    double outside = 0, deepest = -INFINITY;
    for (int k = 0; k < 3; k++) {
        const double past = fabs(point_dot(offset, solid->axes[k])) - solid->half[k];
        outside += past > 0 ? past * past : 0;
        deepest = past > deepest ? past : deepest;
    }
    return deepest > 0 ? sqrt(outside) : deepest;
}

// The distance to a convex solid has one valley, so the search can drop a third at a time.
double segment_distance(const plain_solid *solid, point a, point b, double *share)
{
    const point way = point_step(b, a, -1);
    const double length = point_distance(a, b);
    double low = 0, high = 1;
    while ((high - low) * length > 1e-6) {
        const double left = low + (high - low) * 0.45, right = low + (high - low) * 0.55;
        if (solid_distance(solid, point_step(a, way, left)) <
            solid_distance(solid, point_step(a, way, right)))
            high = right;
        else
            low = left;
    }
    if (share)
        *share = low;
    return solid_distance(solid, point_step(a, way, low));
}

hb_vec3 random_vec3(rng *random, float size)
{
    const float x = rng_float(random, -size, size), y = rng_float(random, -size, size);
    return (hb_vec3){x, y, rng_float(random, -size, size)};
}

matrix matrix_at(float x, float y, float z)
{
    return (matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}};
}

matrix matrix_turned_about_z(double degrees, hb_vec3 at)
{
    const float c = (float)cos(degrees * M_PI / 180), s = (float)sin(degrees * M_PI / 180);
    return (matrix){{c, s, 0}, {-s, c, 0}, {0, 0, 1}, at};
}

static hb_quat random_rotation(rng *random)
{
    const hb_vec3 axis = random_vec3(random, 1);
    return (hb_quat){axis.x, axis.y, axis.z, rng_float(random, -1, 1)};
}

static void rotation_axes(hb_quat q, point axes[3])
{
    const double x = q.x, y = q.y, z = q.z, w = q.w;
    axes[0] = (point){w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)};
    axes[1] = (point){2 * (x * y - w * z), w * w - x * x + y * y - z * z, 2 * (y * z + w * x)};
    axes[2] = (point){2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z};
    for (int k = 0; k < 3; k++)
        axes[k] = point_unit(axes[k]);
}

static hb_rig *random_rig(rng *random, int count, bool boxes)
{
    static const char *const zones[] = {"head", "chest", "leg"};
    hb_rig_part parts[HB_MAX_RIG_PARTS] = {0};
    for (int i = 0; i < count; i++) {
        hb_solid *solid = &parts[i].solid;
        parts[i].bone = rng_int(random, 0, CROWD_BONES - 1);
        parts[i].zone = zones[rng_int(random, 0, 2)];
        parts[i].role = rng_one_in(random, 3) ? "block" : "hurt";
        solid->type = (hb_solid_type)rng_int(random, 0, boxes ? 2 : 1);
        solid->a = random_vec3(random, 0.3F);
        solid->b = rng_one_in(random, 8) ? solid->a : random_vec3(random, 0.3F);
        solid->radius = rng_float(random, 0.03F, 0.2F);
        solid->half_size =
            vec3_of(point_step((point){0.12, 0.12, 0.12}, point_of(random_vec3(random, 0.1F)), 1));
        solid->rotation = random_rotation(random);
    }
    const hb_rig_desc desc = {parts, count, NULL, CROWD_BONES, zones, 3, {0}};
    hb_rig *rig;
    CHECK_OK(hb_rig_create(&desc, NULL, &rig, NULL));
    return rig;
}

static point through_axes(const point axes[3], point p)
{
    return point_step(point_step(point_step((point){0}, axes[0], p.x), axes[1], p.y), axes[2], p.z);
}

// The rule for scale, as the header states it.
static plain_solid place_solid(const hb_solid *solid, matrix bone)
{
    const point axes[3] = {point_of(bone.x), point_of(bone.y), point_of(bone.z)};
    const point turn[3] = {point_unit(axes[0]), point_unit(axes[1]), point_unit(axes[2])};
    const hb_vec3 b = solid->type == HB_SOLID_CAPSULE ? solid->b : solid->a;
    plain_solid placed = {
        .is_box = solid->type == HB_SOLID_BOX,
        .a = point_step(point_of(bone.at), through_axes(axes, point_of(solid->a)), 1),
        .b = point_step(point_of(bone.at), through_axes(axes, point_of(b)), 1),
        .half = {solid->half_size.x, solid->half_size.y, solid->half_size.z}};
    if (placed.is_box)
        rotation_axes(solid->rotation, placed.axes);
    for (int k = 0; k < 3; k++) {
        placed.radius = fmax(placed.radius, solid->radius * point_distance(axes[k], (point){0}));
        placed.half[k] *= point_distance(through_axes(axes, placed.axes[k]), (point){0});
        placed.axes[k] = through_axes(turn, placed.axes[k]);
    }
    return placed;
}

void crowd_pose(crowd *posed, rng *random, float size)
{
    for (int i = 0; i < posed->count; i++) {
        const point at = point_of(random_vec3(random, size));
        matrix bones[CROWD_BONES];
        for (int bone = 0; bone < CROWD_BONES; bone++) {
            point axes[3];
            rotation_axes(random_rotation(random), axes);
            for (int k = 0; k < 3; k++) {
                const double scale = i % 2 ? rng_float(random, 0.6F, 1.6F) : 1;
                axes[k] = point_step((point){0}, axes[k], (i + bone) % 7 == k ? -scale : scale);
            }
            bones[bone] = (matrix){vec3_of(axes[0]), vec3_of(axes[1]), vec3_of(axes[2]),
                                   vec3_of(point_step(at, point_of(random_vec3(random, 0.5F)), 1))};
        }
        pose_body(posed->stage, posed->bodies[i], bones, CROWD_BONES, false);
        const hb_rig_desc *rig = hb_rig_describe(posed->rigs[i % CROWD_RIGS]);
        for (int part = 0; part < rig->part_count; part++)
            posed->solids[i][part] =
                place_solid(&rig->parts[part].solid, bones[rig->parts[part].bone]);
    }
}

void crowd_open(crowd *made, rng *random, int count, float size, int history_ticks)
{
    made->rigs[0] = random_rig(random, 19, false);
    made->rigs[1] = random_rig(random, rng_int(random, 1, 9), true);
    made->rigs[2] = random_rig(random, rng_int(random, 15, 17), true);
    made->rigs[3] = random_rig(random, count > 8 ? 3 : HB_MAX_RIG_PARTS, false);
    made->stage = stage_with_history(history_ticks);
    made->count = count;
    for (int i = 0; i < count; i++)
        made->bodies[i] = add_body(made->stage, made->rigs[i % CROWD_RIGS], i % 3, NULL);
    crowd_pose(made, random, size);
}

void crowd_close(crowd *made)
{
    hb_stage_destroy(made->stage);
    for (int i = 0; i < CROWD_RIGS; i++)
        hb_rig_destroy(made->rigs[i]);
}

int crowd_part_count(const crowd *in, int body)
{
    return hb_rig_describe(in->rigs[body % CROWD_RIGS])->part_count;
}

hb_ray3 crowd_aim(const crowd *at, rng *random, float range)
{
    const int body = rng_int(random, 0, at->count - 1);
    const point part = at->solids[body][rng_int(random, 0, crowd_part_count(at, body) - 1)].a;
    const point target = point_step(part, point_of(random_vec3(random, 0.25F)), 1);
    point back = point_unit(point_of(random_vec3(random, 1)));
    if (rng_one_in(random, 6))
        back = rng_one_in(random, 2) ? (point){0, 0, 1} : (point){-1, 0, 0};
    hb_ray3 ray = {vec3_of(point_step(target, back, range)),
                   vec3_of(point_step((point){0}, back, -rng_float(random, 0.1F, 9))), range + 5,
                   0};
    if (rng_one_in(random, 4))
        ray.length = range;
    if (rng_one_in(random, 3))
        ray.radius = rng_float(random, 0, 0.2F);
    return ray;
}

hb_rig *rig_of_parts(const hb_rig_part *parts, int count, int bone_count)
{
    hb_rig *rig;
    CHECK_OK(
        hb_rig_create(&(hb_rig_desc){parts, count, .bone_count = bone_count}, NULL, &rig, NULL));
    return rig;
}

hb_stage *stage_with_history(int ticks)
{
    hb_stage *stage;
    CHECK_OK(hb_stage_create(&(hb_stage_options){.history_ticks = ticks}, &stage, NULL));
    return stage;
}

hb_body add_body(hb_stage *stage, const hb_rig *rig, int team, const matrix *bones)
{
    hb_body body;
    CHECK_OK(hb_body_create(stage, rig, team, &body, NULL));
    if (bones)
        pose_body(stage, body, bones, hb_rig_describe(rig)->bone_count, false);
    return body;
}

void pose_body(hb_stage *stage, hb_body body, const matrix *bones, int count, bool teleport)
{
    const hb_bone_pose pose = {bones, count, HB_MATRIX_COLUMNS_3X4, .teleport = teleport};
    hb_error error;
    CHECK(hb_body_pose(stage, body, &pose, &error) == HB_OK, "%s", error.message);
}

hb_stage_hit first_hit(const hb_stage *stage, hb_ray3 ray, const hb_stage_query *query)
{
    hb_stage_hit hit;
    hb_error error;
    CHECK(hb_stage_ray_first(stage, &ray, query, &hit, &error) == HB_OK, "%s", error.message);
    return hit;
}

bool hits_are_equal(const hb_stage_hit *a, const hb_stage_hit *b)
{
    const size_t size = offsetof(hb_stage_hit, normal) + sizeof a->normal;
    return memcmp(a, b, size) == 0;
}
