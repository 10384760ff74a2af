// Players judge a hitbox by its outline. So this looks at the model from many sides and in many
// poses, and keeps each nudge to a capsule that leaves fewer cells where mesh and rig disagree.
#include "compile/rig/fit.h"
#include "compile/rig/sight.h"

#include <math.h>

enum { POSES = 16, VIEWS = 3 * POSES, SIDE = 128, NUMBERS = 7, ROUNDS = 12 };

// A shot that passes through the mesh and misses annoys more than one that hits thin air.
enum { MISSED_COST = 3, PHANTOM_COST = 2 };

// How far a number may stray from the first fit, in radii. This keeps a part on its own bone's
// skin.
static const float leash = 0.5F;

typedef struct outline {
    art_sight sight;
    art_matrix bones[HB_MAX_RIG_PARTS]; // Of each part.
    int8_t worth[SIDE][SIDE];           // Of covering the cell.
    uint8_t cover[SIDE][SIDE];          // How many capsules do.
} outline;

// A capsule as an outline sees it, in cells.
typedef struct flat_capsule {
    float x, y, along_x, along_y, radius;
} flat_capsule;

static flat_capsule flatten(const outline *view, int part, const hb_solid *solid)
{
    const art_matrix *bone = &view->bones[part];
    const hb_vec3 a = art_sight_project(&view->sight, art_matrix_apply(bone, solid->a));
    const hb_vec3 b = art_sight_project(&view->sight, art_matrix_apply(bone, solid->b));
    return (flat_capsule){a.x, a.y, b.x - a.x, b.y - a.y,
                          solid->radius * art_matrix_scale(bone) / view->sight.cell};
}

static int cell_of(float at)
{
    return (int)hb_real_min(hb_real_max(at + 0.5F, 0), SIDE);
}

// Adds `change` to the cover under a capsule. Returns the worth of the cells that had none.
static int stamp_outline(outline *view, flat_capsule c, int change)
{
    const float inverse = 1 / (c.along_x * c.along_x + c.along_y * c.along_y + 1e-9F);
    const int left = cell_of(c.x + hb_real_min(c.along_x, 0) - c.radius);
    const int right = cell_of(c.x + hb_real_max(c.along_x, 0) + c.radius);
    const int bottom = cell_of(c.y + hb_real_max(c.along_y, 0) + c.radius);
    int worth = 0;
    for (int y = cell_of(c.y + hb_real_min(c.along_y, 0) - c.radius); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            if (!change && view->cover[y][x])
                continue;
            const float dx = (float)x + 0.5F - c.x, dy = (float)y + 0.5F - c.y;
            const float share =
                hb_real_min(hb_real_max((dx * c.along_x + dy * c.along_y) * inverse, 0), 1);
            const float out_x = dx - c.along_x * share, out_y = dy - c.along_y * share;
            const int inside = out_x * out_x + out_y * out_y < c.radius * c.radius;
            worth += inside * view->worth[y][x];
            view->cover[y][x] = (uint8_t)(view->cover[y][x] + inside * change);
        }
    }
    return worth;
}

static int stamp(outline *views, int part, const hb_solid *solid, int change)
{
    int worth = 0;
    for (int i = 0; i < VIEWS; i++)
        worth += stamp_outline(&views[i], flatten(&views[i], part, solid), change);
    return worth;
}

static float *number_in(hb_solid *solid, int number)
{
    float *const numbers[NUMBERS] = {&solid->radius, &solid->a.x, &solid->a.y, &solid->a.z,
                                     &solid->b.x,    &solid->b.y, &solid->b.z};
    return numbers[number];
}

static void nudge_part(outline *views, int part, hb_solid *solid, hb_solid first, float step)
{
    stamp(views, part, solid, -1);
    int best = stamp(views, part, solid, 0);
    for (int number = 0; number < NUMBERS; number++) {
        // An end changes the outline less than the radius does, so it goes twice as far.
        const float unit = first.radius * (number ? 2.0F : 1.0F);
        for (int sign = -1; sign <= 1; sign += 2) {
            hb_solid tried = *solid;
            *number_in(&tried, number) += (float)sign * step * unit;
            if (fabsf(*number_in(&tried, number) - *number_in(&first, number)) > leash * unit)
                continue;
            const int worth = stamp(views, part, &tried, 0);
            if (worth > best) {
                best = worth;
                *solid = tried;
                break;
            }
        }
    }
    stamp(views, part, solid, 1);
}

// The rest pose, then moments spread over the animations.
static hb_status strike_pose(art_model *model, int number, hb_error *error)
{
    if (!number || !model->animation_count)
        return art_pose_model(model, NULL, 0, error);
    const double at = (number - 0.5) / (POSES - 1) * model->animation_count;
    const art_animation *animation = &model->animations[(int)at];
    return art_pose_model(model, animation, (at - floor(at)) * animation->seconds, error);
}

static void trace_outline(const art_model *model, int number, art_mesh_hit *hits, outline *view)
{
    // Golden steps spread the directions. They lean to the level, where most shots come from.
    const double turn = number * M_PI * (3 - sqrt(5)), tilt = fmod(number * sqrt(2), 1) * 2 - 1;
    hb_vec3 low, high;
    art_model_bounds(model, &low, &high);
    view->sight = art_sight_of(
        low, high, (hb_vec3){(float)cos(turn), (float)(tilt * fabs(tilt) * 2), (float)sin(turn)},
        SIDE);
    art_sight_mesh(&view->sight, model, hits);
    for (int i = 0; i < SIDE * SIDE; i++)
        view->worth[i / SIDE][i % SIDE] = hits[i].triangle >= 0 ? MISSED_COST : -PHANTOM_COST;
}

hb_status art_refine_parts(art_model *model, hb_rig_part *parts, int count, hb_error *error)
{
    outline *views = art_allocate(&model->arena, VIEWS, sizeof *views);
    art_mesh_hit *hits = art_allocate(&model->arena, SIDE * SIDE, sizeof *hits);
    if (!views || !hits)
        return art_no_memory(error);
    for (int i = 0; i < VIEWS; i++) {
        const hb_status status =
            i % (VIEWS / POSES) ? HB_OK : strike_pose(model, i / (VIEWS / POSES), error);
        if (status)
            return status;
        trace_outline(model, i, hits, &views[i]);
        for (int part = 0; part < count; part++)
            views[i].bones[part] = model->node_poses[model->bone_nodes[parts[part].bone]];
    }

    hb_solid first[HB_MAX_RIG_PARTS];
    for (int part = 0; part < count; part++) {
        first[part] = parts[part].solid;
        stamp(views, part, &first[part], 1);
    }
    float step = 0.12F;
    for (int round = 0; round < ROUNDS; round++) {
        for (int part = 0; part < count; part++)
            nudge_part(views, part, &parts[part].solid, first[part], step);
        step *= 0.85F;
    }
    return HB_OK;
}
