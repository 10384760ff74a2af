// From the game's matrices to a body's pose.
#include "base/error.h"
#include "skeleton/stage.h"

// The float for row r and column c of a matrix is number r * row_step + c * column_step.
typedef struct matrix_shape {
    size_t floats, row_step, column_step;
} matrix_shape;

static const matrix_shape matrix_shapes[] = {
    [HB_MATRIX_COLUMNS_4X4] = {16, 1, 4},
    [HB_MATRIX_COLUMNS_3X4] = {12, 1, 3},
    [HB_MATRIX_ROWS_4X4] = {16, 4, 1},
    [HB_MATRIX_ROWS_3X4] = {12, 4, 1},
};

static float matrix_element(const unsigned char *matrix, matrix_shape shape, size_t row,
                            size_t column)
{
    float value;
    memcpy(&value, matrix + (row * shape.row_step + column * shape.column_step) * sizeof value,
           sizeof value);
    return value;
}

static bool matrix_is_affine(const unsigned char *matrix, matrix_shape shape)
{
    float stray = hb_real_abs(matrix_element(matrix, shape, 3, 3) - 1);
    for (size_t column = 0; column < 3; column++)
        stray += hb_real_abs(matrix_element(matrix, shape, 3, column));
    return stray < 0.001F;
}

static hb_status check_bone_pose(const hb_bone_pose *pose, const hb_rig *rig, hb_error *error)
{
    if (!pose || !pose->matrices)
        return hb_fail(error, HB_ERR_ARGUMENT, "a pose and its matrices are required");
    if (pose->count != rig->desc.bone_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "the pose has %d matrices, but the rig has %d bones",
                       pose->count, rig->desc.bone_count);
    if ((unsigned)pose->layout >= HB_COUNT_OF(matrix_shapes))
        return hb_fail(error, HB_ERR_ARGUMENT, "%d is not a matrix layout", (int)pose->layout);
    const size_t size = matrix_shapes[pose->layout].floats * sizeof(float);
    if (pose->stride && (pose->stride < size || pose->stride > SIZE_MAX / HB_MAX_RIG_BONES))
        return hb_fail(error, HB_ERR_ARGUMENT, "the stride is %zu bytes, but a matrix has %zu",
                       pose->stride, size);
    return hb_check_reserved(pose->reserved, HB_COUNT_OF(pose->reserved), error);
}

// Returns the parts whose matrices are not affine.
static uint64_t gather_matrices(const hb_bone_pose *pose, const hb_rig *rig, hb_matrix_buffer *out)
{
    const matrix_shape shape = matrix_shapes[pose->layout];
    const size_t stride = pose->stride ? pose->stride : shape.floats * sizeof(float);
    const size_t padded = hb_capsule_blocks_for(rig->part_count) * HB_WIDEST_LANES;
    uint64_t projective = 0;
    for (size_t i = 0; i < padded; i++) {
        const unsigned char *matrix =
            (const unsigned char *)pose->matrices + rig->bones[i] * stride;
        for (size_t column = 0; column < 4; column++)
            for (size_t row = 0; row < 3; row++)
                out->values[column][row][i] = matrix_element(matrix, shape, row, column);
        if (i < rig->part_count && shape.floats == 16 && !matrix_is_affine(matrix, shape))
            projective |= UINT64_C(1) << i;
    }
    return projective;
}

static const char *matrix_fault(const hb_matrix_buffer *matrices, size_t part, bool projective)
{
    bool too_far = false;
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++) {
            const float size = hb_real_abs(matrices->values[column][row][part]);
            if (!(size <= 0x1.fffffep127F))
                return "has NaN or infinity in it";
            too_far |= column == 3 && size > HB_MAX_STAGE_POSITION;
        }
    }
    if (projective)
        return "does not have 0, 0, 0, 1 as its last row; check it for NaN, and check the layout";
    return too_far ? "moves it further than 1e9"
                   : "is flat, or scales by less than 1e-6 or over 1e6";
}

// Grows a box by more than the rounding of any test against what is in it.
static void pad_body_bounds(float bounds[HB_BOUND_COLUMNS])
{
    float largest = 0;
    for (size_t k = 0; k < HB_BOUND_COLUMNS; k++)
        largest = hb_real_max(largest, hb_real_abs(bounds[k]));
    for (size_t k = 0; k < 3; k++) {
        bounds[HB_BOUND_LOW + k] -= largest * HB_STAGE_ROUNDING;
        bounds[HB_BOUND_HIGH + k] += largest * HB_STAGE_ROUNDING;
    }
}

hb_status hb_body_pose(hb_stage *stage, hb_body body, const hb_bone_pose *pose, hb_error *error)
{
    hb_body_slot *slot;
    hb_status status = hb_stage_find_slot(stage, body, &slot, error);
    if (!status)
        status = check_bone_pose(pose, slot->state.rig, error);
    if (status)
        return status;

    const hb_skeleton_kernels *kernels = HB_KERNELS(hb_skeleton_kernels);
    const hb_rig *rig = slot->state.rig;
    const size_t count = rig->part_count;
    hb_matrix_buffer matrices;
    hb_bone_buffer bones;
    uint64_t mirrored;
    const uint64_t projective = gather_matrices(pose, rig, &matrices);
    const uint64_t sound = kernels->split(&matrices, count, &bones, &mirrored) & ~projective;
    if (sound != hb_first_items(count)) {
        const size_t part = (size_t)hb_lowest_bit(~sound);
        return hb_fail(error, HB_ERR_ARGUMENT, "the matrix of bone %d, \"%s\", %s",
                       rig->bones[part], rig->desc.bones[rig->bones[part]],
                       matrix_fault(&matrices, part, projective >> part & 1));
    }

    const hb_float_columns columns = {bones.values, HB_MAX_RIG_PARTS};
    kernels->place(rig->capsules, columns, count, slot->capsules);
    kernels->bound(slot->capsules, count, slot->bounds);
    pad_body_bounds(slot->bounds);
    for (size_t k = 0; k < HB_BONE_COLUMNS; k++)
        memcpy(slot->bones + k * count, bones.values + k * HB_MAX_RIG_PARTS, count * sizeof(float));

    // No turn leads from a bone to its mirror image.
    if (pose->teleport || slot->next_pose_jumps || mirrored != slot->mirrored)
        slot->state.motion++;
    slot->mirrored = mirrored;
    slot->next_pose_jumps = false;
    slot->posed = true;
    hb_stage_publish_bounds(stage, slot);
    return HB_OK;
}
