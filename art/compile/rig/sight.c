#include "compile/rig/sight.h"

#include "base/integer.h"

#include <math.h>

art_sight art_sight_of(hb_vec3 low, hb_vec3 high, hb_vec3 forward, int side)
{
    art_sight sight = {.forward = hb_vec3_unit(forward, forward), .side = side};
    sight.right =
        hb_vec3_unit(hb_vec3_cross(sight.forward, (hb_vec3){0, 1, 0}), (hb_vec3){1, 0, 0});
    sight.down = hb_vec3_cross(sight.forward, sight.right);

    const hb_vec3 size = hb_vec3_sub(high, low), axes[] = {sight.right, sight.down};
    float span = 1e-6F;
    for (int k = 0; k < 2; k++)
        span = fmaxf(span, fabsf(axes[k].x) * size.x + fabsf(axes[k].y) * size.y +
                               fabsf(axes[k].z) * size.z);
    span *= 1.08F;
    sight.cell = span / (float)side;
    sight.corner = hb_vec3_step(hb_vec3_mix(low, high, 0.5F), sight.forward, -hb_vec3_length(size));
    sight.corner = hb_vec3_step(sight.corner, hb_vec3_add(sight.right, sight.down), -span / 2);
    return sight;
}

hb_vec3 art_sight_project(const art_sight *sight, hb_vec3 point)
{
    const hb_vec3 offset = hb_vec3_sub(point, sight->corner);
    return (hb_vec3){hb_vec3_dot(offset, sight->right) / sight->cell,
                     hb_vec3_dot(offset, sight->down) / sight->cell,
                     hb_vec3_dot(offset, sight->forward)};
}

// Swapping the ends changes exactly the sign, so no ray slips between two triangles.
static double side_of_edge(hb_vec3 a, hb_vec3 b, double x, double y)
{
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

// The first cell whose middle is past `at`.
static int cell_after(const art_sight *sight, float at)
{
    return (int)hb_real_min(hb_real_max(at + 0.5F, 0), (float)sight->side);
}

static void sight_triangle(const art_sight *sight, const hb_vec3 p[3], int triangle,
                           art_mesh_hit *hits)
{
    hb_vec3 low = p[0], high = p[0];
    art_bounds_include(&low, &high, p[1], 0);
    art_bounds_include(&low, &high, p[2], 0);
    const int left = cell_after(sight, low.x), right = cell_after(sight, high.x);
    for (int y = cell_after(sight, low.y); y < cell_after(sight, high.y); y++) {
        for (int x = left; x < right; x++) {
            const double u = side_of_edge(p[1], p[2], x + 0.5, y + 0.5);
            const double v = side_of_edge(p[2], p[0], x + 0.5, y + 0.5);
            const double w = side_of_edge(p[0], p[1], x + 0.5, y + 0.5);
            if ((u < 0 || v < 0 || w < 0) == (u > 0 || v > 0 || w > 0))
                continue;
            const float distance = (float)((u * p[0].z + v * p[1].z + w * p[2].z) / (u + v + w));
            art_mesh_hit *hit = &hits[y * sight->side + x];
            if (distance < hit->distance)
                *hit = (art_mesh_hit){triangle, distance};
        }
    }
}

void art_sight_mesh(const art_sight *sight, const art_model *model, art_mesh_hit *hits)
{
    for (int i = 0; i < sight->side * sight->side; i++)
        hits[i] = (art_mesh_hit){-1, INFINITY};
    for (int i = 0; i < model->triangle_count; i++) {
        hb_vec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = art_sight_project(sight, model->vertices[model->triangles[i][k]]);
        sight_triangle(sight, corners, i, hits);
    }
}

hb_status art_sight_rig(const art_sight *sight, const art_puppet *puppet,
                        const hb_stage_query *query, hb_stage_hit *hits, hb_error *error)
{
    hb_ray3 rays[256];
    const int count = sight->side * sight->side;
    hb_status status = HB_OK;
    for (int first = 0; !status && first < count; first += (int)HB_COUNT_OF(rays)) {
        const int batch = hb_min(count - first, (int)HB_COUNT_OF(rays));
        for (int i = 0; i < batch; i++) {
            const int x = (first + i) % sight->side, y = (first + i) / sight->side;
            hb_vec3 at = hb_vec3_step(sight->corner, sight->right, ((float)x + 0.5F) * sight->cell);
            at = hb_vec3_step(at, sight->down, ((float)y + 0.5F) * sight->cell);
            rays[i] = (hb_ray3){at, sight->forward, INFINITY, 0};
        }
        status = hb_stage_ray_batch(puppet->stage, rays, (size_t)batch, query, hits + first, NULL,
                                    error);
    }
    return status;
}

hb_status art_puppet_open(art_puppet *puppet, art_model *model, const hb_rig *rig, hb_error *error)
{
    const hb_rig_desc *desc = hb_rig_describe(rig);
    const size_t bones = (size_t)desc->bone_count;
    *puppet = (art_puppet){.model = model,
                           .rig = rig,
                           .nodes = art_allocate(&model->arena, bones, sizeof(int)),
                           .matrices = art_allocate(&model->arena, bones, sizeof(art_matrix))};
    if (!puppet->nodes || !puppet->matrices)
        return art_no_memory(error);
    for (size_t i = 0; i < bones; i++)
        puppet->nodes[i] = -1;
    for (int i = 0; i < model->node_count; i++) {
        const int bone = hb_rig_find_bone(rig, model->nodes[i].name);
        if (bone >= 0 && (puppet->nodes[bone] < 0 || model->nodes[i].bone >= 0))
            puppet->nodes[bone] = i;
    }
    for (int i = 0; i < desc->part_count; i++)
        if (puppet->nodes[desc->parts[i].bone] < 0)
            return hb_fail(error, HB_ERR_ARGUMENT,
                           "the rig's part %d is on bone \"%s\", which the model does not have", i,
                           desc->bones[desc->parts[i].bone]);
    const hb_status status = hb_stage_create(NULL, &puppet->stage, error);
    return status ? status : hb_body_create(puppet->stage, rig, 0, &puppet->body, error);
}

void art_puppet_close(art_puppet *puppet)
{
    hb_stage_destroy(puppet->stage);
}

hb_status art_puppet_pose(art_puppet *puppet, const art_animation *animation, double seconds,
                          hb_error *error)
{
    hb_status status = art_pose_model(puppet->model, animation, seconds, error);
    if (status)
        return status;
    const hb_bone_pose pose = {puppet->matrices, hb_rig_describe(puppet->rig)->bone_count,
                               .layout = HB_MATRIX_COLUMNS_3X4};
    for (int i = 0; i < pose.count; i++)
        if (puppet->nodes[i] >= 0)
            puppet->matrices[i] = puppet->model->node_poses[puppet->nodes[i]];
    status = hb_body_pose(puppet->stage, puppet->body, &pose, error);
    if (status && animation)
        hb_error_locate(error, "clip \"%s\" at %g s", animation->name, seconds);

    hb_solid solids[HB_MAX_RIG_PARTS];
    int count = 0;
    if (!status)
        status = hb_body_solids(puppet->stage, puppet->body, NULL, solids, &count, error);
    art_model_bounds(puppet->model, &puppet->low, &puppet->high);
    for (const hb_solid *solid = solids; solid < solids + count; solid++) {
        const float reach = solid->radius + hb_vec3_length(solid->half_size);
        art_bounds_include(&puppet->low, &puppet->high, solid->a, reach);
        if (solid->type == HB_SOLID_CAPSULE)
            art_bounds_include(&puppet->low, &puppet->high, solid->b, reach);
    }
    return status;
}
