// Most moves are through open air, or onto or along a level floor. A survey finds that out from
// boxes alone, and then the move needs no sweep. Its answers are exactly the walker's.
//
// Begin one, have each source of obstacles fill it in, and then finish the move.
#ifndef HB_SWEEP_SURVEY_H
#define HB_SWEEP_SURVEY_H

#include "sweep/move.h"

// Within these, a float holds every place on the grid that a short move could reach.
enum { HB_SURVEYED_SIZE = 1024 * HB_GRID, HB_SURVEYED_RANGE = 60000 * HB_GRID };

typedef struct hb_survey {
    hb_ibox box;  // Around the whole move, and the floor under its end.
    int32_t feet; // The shape's bottom edge, at the start.
    // A level floor holds the shape all the way if it is under any of this stretch, or with
    // `needs_whole_sole`, under all of it. It lies within the box, and is not empty.
    int32_t sole_left, sole_right;
    int32_t may_stand; // 0 or 1. As a bool, compilers would branch on it, and often guess wrong.
    bool needs_whole_sole, one_ways_block;

    // The least of hb_survey_rank over everything in the box, or HB_SURVEY_CLEAR.
    int32_t highest;
    bool only_blocks; // All of it is tiles that are solid all over.
} hb_survey;

enum { HB_SURVEY_CLEAR = INT32_MAX };

// Orders obstacles by their tops. At one height, a floor that holds the shape comes first.
static inline int32_t hb_survey_rank(int32_t top, bool holds)
{
    return 2 * top + !holds;
}

// A box stands on whatever is under any of it. A circle or a capsule stands on its lowest point or
// side. Polygons are left to the walker. `back` and `forth` are how far it goes left and right.
HB_FORCE_INLINE void hb_survey_find_sole(hb_survey *survey, const hb_form *form, int32_t x,
                                         int32_t back, int32_t forth)
{
    survey->needs_whole_sole = form->type != HB_FORM_BOX;
    survey->sole_left = x + form->bounds.x0 + forth;
    survey->sole_right = x + form->bounds.x1 - back;
    if (HB_LIKELY(form->type == HB_FORM_BOX && survey->sole_left < survey->sole_right))
        return;
    if (form->type == HB_FORM_ROUND) {
        const hb_ivec a = form->points[0], b = form->points[form->count - 1];
        const int32_t first = a.y >= b.y ? a.x : b.x, second = b.y >= a.y ? b.x : a.x;
        survey->sole_left = x + hb_min(first, second) - back - 1;
        survey->sole_right = x + hb_max(first, second) + forth + 1;
    } else {
        survey->sole_left = survey->box.x0;
        survey->sole_right = survey->box.x1;
        survey->may_stand = 0;
    }
}

// False if only the walker can make this move.
HB_FORCE_INLINE bool hb_survey_begin(hb_survey *survey, const hb_move_plan *plan)
{
    const hb_form *form = plan->form;
    const hb_ivec start = plan->start, by = plan->by;
    const hb_ibox box = hb_ibox_move(form->bounds, start);
    if (form->type == HB_FORM_MASK || form->type == HB_FORM_EMPTY || !hb_is_short_move(by) ||
        ((box.x1 - box.x0) | (box.y1 - box.y0)) >= HB_SURVEYED_SIZE ||
        (uint32_t)(start.x + HB_SURVEYED_RANGE) > 2 * HB_SURVEYED_RANGE ||
        (uint32_t)(start.y + HB_SURVEYED_RANGE) > 2 * HB_SURVEYED_RANGE)
        return false;
    // Which way a walker goes is a coin toss, so this is done with masks and not with branches.
    const hb_ivec least = {by.x & by.x >> 31, by.y & by.y >> 31}, most = hb_ivec_sub(by, least);
    survey->may_stand = 1 + (by.y >> 31);
    survey->one_ways_block = true;
    if (plan->options) {
        survey->may_stand &= !plan->options->top_down;
        survey->one_ways_block = !plan->options->top_down && !plan->options->drop_through;
    }
    survey->box = (hb_ibox){box.x0 + least.x, box.y0 + least.y, box.x1 + most.x,
                            box.y1 + most.y + survey->may_stand};
    survey->feet = box.y1;
    survey->highest = HB_SURVEY_CLEAR;
    survey->only_blocks = true;
    hb_survey_find_sole(survey, form, start.x, -least.x, most.x);
    return true;
}

// A search that fills in a survey, for sources that have no quicker way.
typedef struct hb_survey_search {
    hb_obstacle_search search; // First, so that a pointer to it is a pointer to this.
    hb_survey *survey;
} hb_survey_search;

hb_survey_search hb_survey_search_of(hb_survey *survey);

// Makes the move, by the survey if there is one and it is enough, and returns where it ends.
// `contacts` may be NULL.
HB_FORCE_INLINE hb_ivec hb_finish_move(const hb_move_plan *plan, const hb_survey *survey,
                                       hb_moved *moved, hb_move_contacts *contacts)
{
    if (!survey)
        return hb_move_by_walker(plan, moved, contacts);
    const int32_t gap = (survey->highest >> 1) - survey->feet;
    const int32_t on_floor = survey->may_stand & ~survey->highest & ~(gap >> 31);
    if (HB_UNLIKELY(on_floor + (survey->highest == HB_SURVEY_CLEAR) == 0))
        return hb_move_by_walker(plan, moved, contacts);
    const hb_ivec end = {plan->start.x + plan->by.x, plan->start.y + hb_min(plan->by.y, gap)};
    // Field by field: GCC clears a whole struct with a string instruction, which is slow to start.
    moved->at = hb_unsnap(end);
    moved->on_floor = on_floor;
    moved->on_wall = moved->on_ceiling = moved->pushed_out = moved->stuck = false;
    moved->floor_normal = (hb_vec2){0, (float)-on_floor};
    moved->wall_normal = (hb_vec2){0, 0};
    if (contacts && on_floor)
        hb_find_floor_under(plan, end, survey->only_blocks, &contacts->floor);
    return end;
}

#endif
