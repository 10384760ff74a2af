#include "world/posed_frame.h"

#include "base/error.h"
#include "geometry/pose.h"
#include "geometry/pose_mask.h"
#include "sweep/turning.h"
#include "table/table.h"

static inline hb_status find_plan_source(const hb_table *table, hb_frame_plan *plan,
                                         hb_error *error)
{
    const hb_frame_pose *wanted = &plan->wanted;
    if (wanted->kind < 0 || (size_t)wanted->kind >= table->counts.kinds)
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no kind number %d", wanted->kind);
    const hb_kind *kind = &table->kinds[wanted->kind];
    if (wanted->frame < 0 || wanted->frame >= kind->frame_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "kind \"%s\" has no frame %d; its last is %d",
                       kind->name, wanted->frame, kind->frame_count - 1);
    plan->source = wanted->own ? &wanted->own->frame : &kind->frames[wanted->frame];
    plan->part_roles = wanted->own ? wanted->own->part_roles
                                   : table->part_roles + (plan->source->parts - table->parts);
    return HB_OK;
}

static inline hb_status plan_transform(hb_frame_plan *plan, hb_error *error)
{
    hb_frame_pose *wanted = &plan->wanted;
    wanted->pose.angle = wanted->pose.angle == 0 ? 0 : wanted->pose.angle;
    wanted->pose.scale = wanted->pose.scale == 0 ? 1 : wanted->pose.scale;
    hb_status status = hb_transform_from_pose(wanted->pose, &plan->transform, error);
    if (status || HB_LIKELY(!hb_frame_pose_is_custom(wanted))) {
        wanted->from_angle = 0;
        return status;
    }
    float *stretch[] = {&wanted->stretch.x, &wanted->stretch.y};
    for (int i = 0; i < 2; i++)
        *stretch[i] = *stretch[i] == 0 || *stretch[i] == 1 ? 0 : *stretch[i];
    wanted->from_angle = !wanted->turns || wanted->from_angle == 0 ? 0 : wanted->from_angle;
    hb_transform unused;
    status = hb_transform_from_pose((hb_pose){.angle = wanted->from_angle}, &unused, error);
    return status ? status : hb_transform_stretch(&plan->transform, wanted->stretch, error);
}

hb_status hb_plan_frame(const hb_table *table, hb_frame_plan *plan, hb_error *error)
{
    hb_status status = find_plan_source(table, plan, error);
    if (status)
        return status;
    status = plan_transform(plan, error);
    size_t pieces = 0;
    plan->roles = 0;
    plan->surely_fits = true;
    for (int i = 0; !status && i < plan->source->part_count; i++) {
        const hb_shape *shape = &plan->source->parts[i].shape;
        plan->roles |= UINT32_C(1) << plan->part_roles[i];
        plan->surely_fits &= hb_posed_shape_surely_fits(shape, &plan->transform);
        pieces += (size_t)hb_posed_form_count(shape, &plan->transform);
    }
    if (pieces > HB_MAX_FRAME_PARTS)
        status = hb_fail(error, HB_ERR_LIMIT, "stretched, it has %zu polygons; the limit is %d",
                         pieces, HB_MAX_FRAME_PARTS);
    if (status)
        hb_error_locate(error, "kind \"%s\": frame %d", table->kinds[plan->wanted.kind].name,
                        plan->wanted.frame);
    plan->head_bytes =
        sizeof(hb_posed_frame) + (size_t)hb_count_bits(plan->roles) * sizeof(hb_group);
    plan->bytes = plan->head_bytes + (pieces + plan->wanted.turns) * sizeof(hb_piece);
    return status;
}

// No point goes further than its arc, nor leaves the circle that it is on. Two pixels more allow
// for a mask, whose pixels differ at each angle.
static hb_ibox bounds_through_turn(hb_ibox box, int32_t turn)
{
    const int32_t slack = 2 * HB_GRID, reach = hb_ibox_reach(box) + slack;
    const int32_t arc = (int32_t)hb_arc_length(reach, turn) + 2 * slack;
    const int32_t limit = hb_min(reach + slack, 2 * HB_MAX_EXTENT * HB_GRID);
    return hb_ibox_shared((hb_ibox){box.x0 - arc, box.y0 - arc, box.x1 + arc, box.y1 + arc},
                          (hb_ibox){-limit, -limit, limit, limit});
}

// A view's own bounds are around its pixels at one angle. At another, a thin or shrunken mask may
// show pixels anywhere in its source's box.
static hb_ibox bounds_of_source(const hb_posed_frame *posed, const hb_piece *piece)
{
    hb_form box;
    const int32_t limit = HB_MAX_EXTENT * HB_GRID;
    if (piece->form.type != HB_FORM_MASK)
        return piece->form.bounds;
    return hb_posed_mask_box(&posed->source->parts[piece->part].shape, &posed->transform, &box)
               ? box.bounds
               : (hb_ibox){-2 * limit, -2 * limit, 2 * limit, 2 * limit};
}

// Sets the fields of a group that depend on the pose.
HB_FORCE_INLINE void measure_group(const hb_posed_frame *posed, hb_group *group, int32_t count,
                                   int32_t turn)
{
    const hb_piece *pieces = posed->pieces + group->first;
    hb_ibox bounds = hb_form_loose_bounds(&pieces->form);
    for (int32_t i = 1; i < count; i++)
        bounds = hb_ibox_union(bounds, hb_form_loose_bounds(&pieces[i].form));
    for (int32_t i = 0; turn && i < count; i++)
        bounds =
            hb_ibox_union(bounds, bounds_through_turn(bounds_of_source(posed, &pieces[i]), turn));
    const bool is_simple = count == 1 && !turn && !pieces->form.is_view;
    group->bounds = bounds;
    group->level = (uint8_t)hb_size_level(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
    group->is_box = is_simple && pieces->form.type == HB_FORM_BOX;
    group->mask = is_simple ? pieces->form.mask : NULL;
}

// Makes a group of the pieces from `first` on, if there are any.
static inline void close_group(hb_posed_frame *posed, int role, int32_t first)
{
    if (first == posed->piece_count)
        return;
    posed->roles |= UINT32_C(1) << role;
    posed->group_of[role] = (uint8_t)posed->group_count;
    hb_group *group = &posed->groups[posed->group_count++];
    group->first = (uint16_t)first;
    group->count = (uint16_t)(posed->piece_count - first);
    group->role = (uint8_t)role;
    group->only_part = (uint16_t)posed->pieces[first].part;
    measure_group(posed, group, group->count, posed->turn);
}

static inline bool add_pieces(hb_posed_frame *posed, const hb_frame_plan *plan, int32_t part)
{
    const hb_shape *shape = &plan->source->parts[part].shape;
    const int32_t count = hb_posed_form_count(shape, &plan->transform);
    for (int32_t i = 0; i < count; i++) {
        hb_piece *piece = &posed->pieces[posed->piece_count];
        if (!hb_nth_posed_form(shape, &plan->transform, i, &piece->form))
            return false;
        piece->part = part;
        piece->index = (uint16_t)i;
        piece->tests = 0;
        piece->copy_era = 0;
        piece->owned = NULL;
        posed->piece_count += piece->form.type != HB_FORM_EMPTY;
    }
    return true;
}

bool hb_posed_frame_write(hb_posed_frame *posed, const hb_frame_plan *plan)
{
    const hb_frame_pose *wanted = &plan->wanted;
    posed->source = plan->source;
    posed->transform = plan->transform;
    posed->own = wanted->own;
    posed->stretch = wanted->stretch;
    posed->from_angle = wanted->from_angle;
    posed->turn = wanted->turns ? hb_shorter_turn(wanted->from_angle, wanted->pose.angle) : 0;
    posed->turns = wanted->turns;
    posed->is_custom = hb_frame_pose_is_custom(wanted);
    posed->pose = wanted->pose;
    posed->kind = wanted->kind;
    posed->frame = wanted->frame;
    posed->pieces = (hb_piece *)(void *)((unsigned char *)posed + plan->head_bytes);
    posed->piece_count = posed->group_count = 0;
    posed->roles = 0;
    for (uint32_t roles = plan->roles; roles; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        const int32_t first = posed->piece_count;
        for (int32_t part = 0; part < plan->source->part_count; part++)
            if (plan->part_roles[part] == role && !add_pieces(posed, plan, part))
                return false;
        close_group(posed, role, first);
    }
    posed->keeps_pieces = plan->surely_fits && !posed->turns &&
                          posed->piece_count == plan->source->part_count &&
                          plan->transform.scale_x == plan->transform.scale_y;
    if (posed->turn && posed->piece_count)
        hb_form_from_box(hb_posed_frame_bounds(posed), &posed->pieces[posed->piece_count].form);
    return true;
}

HB_FORCE_INLINE bool turn_piece(const hb_posed_frame *posed, hb_piece *piece, hb_rotation before,
                                float by)
{
    piece->tests = 0;
    piece->copy_era = 0;
    if (piece->form.is_view)
        return hb_view_turn(&piece->form, &posed->transform, before, by);
    hb_form_from_posed_shape(&posed->source->parts[piece->part].shape, &posed->transform,
                             &piece->form);
    return piece->form.type != HB_FORM_EMPTY;
}

HB_NO_INLINE static bool turn_pieces(hb_posed_frame *posed, hb_rotation before, float by,
                                     uint32_t wanted_roles)
{
    for (hb_group *group = posed->groups; group < posed->groups + posed->group_count; group++) {
        hb_piece *pieces = posed->pieces + group->first;
        if (group->count == 1 && pieces->form.is_view && !(wanted_roles >> group->role & 1)) {
            pieces->tests = 0;
            pieces->copy_era = 0;
            if (!hb_view_turn_loosely(&pieces->form, &posed->transform))
                return false;
            measure_group(posed, group, 1, 0);
            continue;
        }
        for (int32_t i = 0; i < group->count; i++)
            if (!turn_piece(posed, &pieces[i], before, by))
                return false;
        measure_group(posed, group, group->count, 0);
    }
    return true;
}

bool hb_posed_frame_turn(hb_posed_frame *posed, float angle, uint32_t wanted_roles)
{
    const hb_rotation before = {posed->transform.cosine, posed->transform.sine};
    const float by = angle - posed->pose.angle;
    const hb_rotation rotation = hb_rotation_of(angle);
    posed->transform.cosine = rotation.cosine;
    posed->transform.sine = rotation.sine;
    posed->pose.angle = angle == 0 ? 0 : angle;
    if (HB_UNLIKELY(posed->piece_count != 1))
        return turn_pieces(posed, before, by, wanted_roles);
    if (!turn_piece(posed, posed->pieces, before, by))
        return false;
    measure_group(posed, posed->groups, 1, 0);
    return true;
}

hb_ibox hb_posed_frame_bounds(const hb_posed_frame *posed)
{
    hb_ibox bounds = posed->group_count ? posed->groups->bounds : (hb_ibox){0};
    for (int32_t i = 1; i < posed->group_count; i++)
        bounds = hb_ibox_union(bounds, posed->groups[i].bounds);
    return bounds;
}
