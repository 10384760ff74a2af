// The turn is cut into equal stages, so short that in each the shapes can keep one angle and take
// an ordinary, exact sweep. The first stage has the old angle and the last the new, and those two
// last half as long as the rest.
//
// Most stages are never tried. A whole range of them is ruled out by one sweep of the shapes at its
// middle angle, grown by as far as they turn within it.
#include "sweep/turning.h"

#include "geometry/pose.h"
#include "sweep/difference.h"
#include "sweep/touch.h"

enum {
    STAGE_ARC = HB_GRID / 2,  // How far the two shapes' points turn in a stage, together.
    FEW_STAGES = 3,           // Ruling out this many costs as much as trying them.
    MASK_SLACK = 2 * HB_GRID, // A turned mask's pixels reach past its box, and its place rounds.
};

typedef struct turning_side {
    const hb_turning *given;
    hb_path path;
    int64_t arc; // The furthest that any of its points turns.
} turning_side;

typedef struct turning_search {
    turning_side sides[2];
    int32_t last_stage;
    hb_grid_impact *impact;
} turning_search;

// How far from the origin its points lie. This decides the stages, and so the answer, so it does
// not use a view's loose bounds. A round shape's radius is left out: turning moves only its core.
static int32_t turning_reach(const hb_turning *turning)
{
    const hb_form *form = turning->form;
    if (form->type != HB_FORM_MASK) {
        int64_t furthest = 0;
        for (int32_t i = 0; i < form->count; i++)
            furthest = hb_max64(furthest, hb_dot(form->points[i], form->points[i]));
        return (int32_t)hb_root_up((hb_wide){0, (uint64_t)furthest});
    }
    hb_form unposed;
    hb_form_from_shape(turning->shape, &unposed);
    const int64_t scale = hb_max64(turning->transform->scale_x, turning->transform->scale_y);
    return (int32_t)hb_min64((hb_ibox_reach(unposed.bounds) * scale >> HB_SCALE_SHIFT) + 1,
                             INT64_C(4) * HB_MAX_EXTENT * HB_GRID);
}

static turning_side side_of_turning(const hb_turning *turning)
{
    return (turning_side){turning,
                          hb_path_between(hb_form_place(turning->form, turning->from),
                                          hb_form_place(turning->form, turning->to)),
                          turning->turn ? hb_arc_length(turning_reach(turning), turning->turn) : 0};
}

// `halves` counts half stages from the start.
static hb_time time_at_half_stage(const turning_search *search, int32_t halves)
{
    const int32_t all = 2 * search->last_stage;
    return (hb_time)(((uint64_t)hb_clamp(halves, 0, all) << HB_TIME_SHIFT) / (uint64_t)all);
}

static hb_transform pose_at_half_stage(const turning_search *search, const hb_turning *turning,
                                       int32_t halves)
{
    const int64_t all = 2 * (int64_t)search->last_stage;
    const hb_rotation rotation =
        hb_rotation_at(turning->end_angle - turning->turn * (all - halves) / all);
    hb_transform transform = *turning->transform;
    transform.cosine = rotation.cosine;
    transform.sine = rotation.sine;
    return transform;
}

// Where a's origin is from b's.
static hb_ivec offset_at_time(const turning_search *search, hb_time time)
{
    return hb_ivec_sub(hb_path_at(&search->sides[0].path, time),
                       hb_path_at(&search->sides[1].path, time));
}

// A turning side in a range of stages.
typedef struct stage_cover {
    hb_form form;  // Convex. It holds the side at the range's middle angle.
    int32_t slack; // What rounding can add to that at any angle.
    int32_t arc;   // The furthest that any point turns from there.
} stage_cover;

// How much of an arc that is made in the whole turn is made in half of a range of stages.
static int32_t arc_in_stages(const turning_search *search, int64_t arc, int32_t stages)
{
    return (int32_t)(arc * stages / (2 * (int64_t)search->last_stage));
}

// False if the cover would be too large to test.
static bool cover_stages(const turning_search *search, const turning_side *side, int32_t first,
                         int32_t last, stage_cover *cover)
{
    const hb_turning *turning = side->given;
    const hb_transform transform = pose_at_half_stage(search, turning, first + last);
    const bool is_mask = turning->shape->type == HB_SHAPE_MASK;
    if (is_mask ? !hb_posed_mask_box(turning->shape, &transform, &cover->form)
                : !hb_nth_posed_form(turning->shape, &transform, turning->index, &cover->form))
        return false;
    cover->slack = 8 + (is_mask ? MASK_SLACK : 0);
    cover->arc = arc_in_stages(search, side->arc, last - first);
    return cover->form.type != HB_FORM_EMPTY &&
           cover->form.radius + cover->slack + cover->arc <= HB_MAX_EXTENT * HB_GRID;
}

// Only the points that are as near to the pivot as the other side is can meet it, and the foot of a
// long blade turns far less than its tip. The other side stays within `others`, from the pivot.
static void grow_cover(const turning_search *search, const hb_turning *turning, hb_ibox others,
                       int32_t stages, stage_cover *cover)
{
    const int32_t limit = 4 * HB_MAX_EXTENT * HB_GRID;
    const int32_t reach =
        hb_ibox_reach(hb_ibox_shared(others, (hb_ibox){-limit, -limit, limit, limit}));
    const int64_t arc = hb_arc_length(reach + cover->slack, turning->turn);
    hb_form_inflate(&cover->form,
                    cover->slack + hb_min(cover->arc, arc_in_stages(search, arc, stages)));
}

HB_NO_INLINE static bool stages_may_hit(const turning_search *search, int32_t first, int32_t last)
{
    stage_cover covers[2];
    const hb_form *forms[2];
    hb_ibox boxes[2];
    for (int i = 0; i < 2; i++) {
        const hb_turning *turning = search->sides[i].given;
        if (turning->turn && !cover_stages(search, &search->sides[i], first, last, &covers[i]))
            return true;
        forms[i] = turning->turn ? &covers[i].form : turning->form;
        boxes[i] =
            hb_ibox_grown(forms[i]->bounds, turning->turn ? covers[i].slack + covers[i].arc : 0);
    }
    const hb_path path =
        hb_path_between(offset_at_time(search, time_at_half_stage(search, 2 * first - 1)),
                        offset_at_time(search, time_at_half_stage(search, 2 * last + 1)));
    if (!hb_path_meets_box(&path, hb_ibox_difference(boxes[0], boxes[1])))
        return false;
    for (int i = 0; i < 2; i++) {
        const hb_path of_other = i ? path : hb_path_mirrored(&path);
        if (search->sides[i].given->turn)
            grow_cover(search, search->sides[i].given,
                       hb_ibox_union(hb_ibox_move(boxes[!i], of_other.start),
                                     hb_ibox_move(boxes[!i], of_other.end)),
                       last - first, &covers[i]);
    }
    return hb_forms_meet(forms[0], forms[1], &path);
}

HB_NO_INLINE static hb_time try_stage(const turning_search *search, int32_t stage)
{
    hb_form posed[2];
    const hb_form *forms[2];
    for (int i = 0; i < 2; i++) {
        const hb_turning *turning = search->sides[i].given;
        forms[i] = turning->turn ? &posed[i] : turning->form;
        if (!turning->turn)
            continue;
        const hb_transform transform = pose_at_half_stage(search, turning, 2 * stage);
        hb_nth_posed_form(turning->shape, &transform, turning->index, &posed[i]);
    }
    const hb_time times[] = {time_at_half_stage(search, 2 * stage - 1),
                             time_at_half_stage(search, 2 * stage + 1)};
    // A mask is placed on whole pixels, so it is the one that stands still. A second mask takes the
    // nearest.
    const int still = forms[0]->type == HB_FORM_MASK && forms[1]->type != HB_FORM_MASK ? 0 : 1;
    const int32_t half = forms[!still]->type == HB_FORM_MASK ? HB_GRID / 2 : 0;
    hb_ivec ends[2][2] = {{{0}}};
    for (int end = 0; end < 2; end++) {
        const hb_ivec offset = offset_at_time(search, times[end]);
        ends[!still][end] =
            still ? (hb_ivec){offset.x + half, offset.y + half} : (hb_ivec){-offset.x, -offset.y};
    }
    const hb_time share =
        hb_forms_sweep(forms[0], ends[0][0], ends[0][1], forms[1], ends[1][0], ends[1][1]);
    if (share == HB_TIME_NEVER)
        return share;
    const hb_time time =
        times[0] + (hb_time)((uint64_t)share * (times[1] - times[0]) >> HB_TIME_SHIFT);
    hb_grid_impact *impact = search->impact;
    if (impact) {
        hb_forms_impact(forms[0], ends[0][0], ends[0][1], forms[1], ends[1][0], ends[1][1], impact);
        impact->time = time;
        impact->type = stage && impact->type == HB_TOUCH_INSIDE ? HB_TOUCH_SIDE : impact->type;
        impact->point = hb_ivec_add(impact->point, hb_path_at(&search->sides[still].path, time));
    }
    return time;
}

static turning_search begin_turning_search(const hb_turning *a, const hb_turning *b,
                                           hb_grid_impact *impact)
{
    turning_search search = {{side_of_turning(a), side_of_turning(b)}, .impact = impact};
    search.last_stage = (int32_t)((search.sides[0].arc + search.sides[1].arc) / STAGE_ARC) + 1;
    return search;
}

hb_time hb_turning_sweep(const hb_turning *a, const hb_turning *b, hb_time until,
                         hb_grid_impact *impact)
{
    const turning_search search = begin_turning_search(a, b, impact);
    // The range doubles after it is ruled out, and halves when it is not.
    const int32_t end =
        (int32_t)hb_min64(search.last_stage, hb_travel(search.last_stage, until) + 1);
    int32_t span = end + 1;
    for (int32_t first = 0; first <= end;) {
        const int32_t last = hb_min(first + span - 1, end);
        if (last - first >= FEW_STAGES && stages_may_hit(&search, first, last)) {
            span = (last - first + 1) / 2;
            continue;
        }
        for (int32_t stage = first; last - first < FEW_STAGES && stage <= last; stage++) {
            const hb_time time = try_stage(&search, stage);
            if (time != HB_TIME_NEVER)
                return time;
        }
        span = 2 * (last - first + 1);
        first = last + 1;
    }
    return HB_TIME_NEVER;
}
