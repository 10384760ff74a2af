// Posing a model.
#include "document/model.h"

#include <math.h>

static hb_vec3 turn_and_scale(const art_matrix *matrix, hb_vec3 v)
{
    const hb_vec3 x = hb_vec3_scale(matrix->axes[0], v.x);
    return hb_vec3_step(hb_vec3_step(x, matrix->axes[1], v.y), matrix->axes[2], v.z);
}

hb_vec3 art_matrix_apply(const art_matrix *matrix, hb_vec3 point)
{
    return hb_vec3_add(turn_and_scale(matrix, point), matrix->at);
}

art_matrix art_matrix_product(const art_matrix *second, const art_matrix *first)
{
    art_matrix product = {.at = art_matrix_apply(second, first->at)};
    for (int k = 0; k < 3; k++)
        product.axes[k] = turn_and_scale(second, first->axes[k]);
    return product;
}

hb_vec3 art_matrix_undo(const art_matrix *matrix, hb_vec3 point)
{
    const hb_vec3 *axes = matrix->axes, offset = hb_vec3_sub(point, matrix->at);
    const hb_vec3 scaled = {hb_vec3_dot(offset, hb_vec3_cross(axes[1], axes[2])),
                            hb_vec3_dot(offset, hb_vec3_cross(axes[2], axes[0])),
                            hb_vec3_dot(offset, hb_vec3_cross(axes[0], axes[1]))};
    return hb_vec3_scale(scaled, 1 / hb_vec3_dot(axes[0], hb_vec3_cross(axes[1], axes[2])));
}

float art_matrix_scale(const art_matrix *matrix)
{
    return fmaxf(hb_vec3_length(matrix->axes[0]),
                 fmaxf(hb_vec3_length(matrix->axes[1]), hb_vec3_length(matrix->axes[2])));
}

// Bends the weights of a straight blend so that it follows the shorter arc at an even speed.
static void weigh_for_arc(const art_key *from, const art_key *to, double weights[2])
{
    double agreement = 0;
    for (int k = 0; k < 4; k++)
        agreement += (double)from->value[k] * to->value[k];
    const double angle = acos(fmin(fabs(agreement), 1));
    for (int i = 0; i < 2 && angle > 1e-3; i++)
        weights[i] = sin(weights[i] * angle) / sin(angle);
    weights[1] = copysign(weights[1], agreement);
}

// Leaves `value` as it is if the track is empty.
static void sample_track(art_track track, double seconds, bool is_rotation, float value[4])
{
    if (!track.count)
        return;
    // Files hold times as floats, and a step must not come late for their rounding.
    seconds *= track.steps ? 1 + 1e-6 : 1;
    const art_key *from = track.keys;
    for (int count = track.count; count > 1; count -= count / 2)
        from += from[count / 2].seconds <= seconds ? count / 2 : 0;
    const art_key *to = from + (from - track.keys < track.count - 1);
    const double span = to->seconds - from->seconds;
    const double share = span > 0 && !track.steps ? fmax((seconds - from->seconds) / span, 0) : 0;
    double weights[2] = {1 - share, share};
    if (is_rotation)
        weigh_for_arc(from, to, weights);
    for (int k = 0; k < 4; k++)
        value[k] = (float)(from->value[k] * weights[0] + to->value[k] * weights[1]);
}

static art_matrix sample_channel(const art_channel *channel, double seconds)
{
    float at[4] = {0}, q[4] = {0, 0, 0, 1}, scale[4] = {1, 1, 1};
    sample_track(channel->position, seconds, false, at);
    sample_track(channel->rotation, seconds, true, q);
    sample_track(channel->scale, seconds, false, scale);
    art_matrix matrix = {.at = {at[0], at[1], at[2]}};
    hb_quat_axes(hb_quat_unit((hb_quat){q[0], q[1], q[2], q[3]}), matrix.axes);
    for (int k = 0; k < 3; k++)
        matrix.axes[k] = hb_vec3_scale(matrix.axes[k], scale[k]);
    return matrix;
}

hb_status art_pose_model(art_model *model, const art_animation *animation, double seconds,
                         hb_error *error)
{
    art_matrix *poses = model->node_poses;
    for (int i = 0; i < model->node_count; i++)
        poses[i] = model->nodes[i].rest;
    for (int i = 0; animation && i < animation->channel_count; i++)
        poses[animation->channels[i].node] = sample_channel(&animation->channels[i], seconds);
    for (int i = 0; i < model->node_count; i++)
        if (model->nodes[i].parent >= 0)
            poses[i] = art_matrix_product(&poses[model->nodes[i].parent], &poses[i]);

    memset(model->vertices, 0, (size_t)model->vertex_count * sizeof *model->vertices);
    for (int i = 0; i < model->weight_count; i++) {
        const art_weight *weight = &model->weights[i];
        const int node = model->bone_nodes[weight->bone];
        const hb_vec3 at = art_matrix_apply(&poses[node], weight->at);
        if (!hb_vec3_within(at, HB_MAX_RIG_EXTENT)) {
            hb_error_write(error, HB_ERR_FORMAT,
                           "bone \"%s\" puts a vertex at %g,%g,%g; it must be within %d",
                           model->nodes[node].name, at.x, at.y, at.z, HB_MAX_RIG_EXTENT);
            if (animation)
                hb_error_locate(error, "clip \"%s\" at %g s", animation->name, seconds);
            return HB_ERR_FORMAT;
        }
        model->vertices[weight->vertex] =
            hb_vec3_step(model->vertices[weight->vertex], at, weight->share);
    }
    return HB_OK;
}

void art_bounds_include(hb_vec3 *low, hb_vec3 *high, hb_vec3 center, float radius)
{
    *low = (hb_vec3){hb_real_min(low->x, center.x - radius), hb_real_min(low->y, center.y - radius),
                     hb_real_min(low->z, center.z - radius)};
    *high =
        (hb_vec3){hb_real_max(high->x, center.x + radius), hb_real_max(high->y, center.y + radius),
                  hb_real_max(high->z, center.z + radius)};
}

void art_model_bounds(const art_model *model, hb_vec3 *low, hb_vec3 *high)
{
    *low = *high = model->vertices[model->triangles[0][0]];
    for (int i = 0; i < model->triangle_count; i++)
        for (int k = 0; k < 3; k++)
            art_bounds_include(low, high, model->vertices[model->triangles[i][k]], 0);
}
