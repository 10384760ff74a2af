// Most moves are through open air, or along a level floor. A survey finds that out from boxes
// alone, and then the move needs no sweep. Its answers are exactly the walker's.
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
    // A floor at that height holds the shape all the way if it is under any of this stretch, or
    // with `needs_whole_sole`, under all of it. It lies within the box, and is not empty.
    int32_t sole_left, sole_right;
    bool needs_whole_sole;
    bool may_stand, one_ways_block;

    bool air_blocked;   // Something is in the box,
    bool level_blocked; // and reaches above the feet.
    bool supported;
} hb_survey;

// A box stands on whatever is under any of it. A circle or a capsule stands on its lowest point or
// side. Polygons are left to the walker.
HB_FORCE_INLINE void hb_survey_find_sole(hb_survey *survey, const hb_form *form, int32_t x,
                                         int32_t across)
{
    int32_t left = form->bounds.x0 + hb_max(across, 0), right = form->bounds.x1 + hb_min(across, 0);
    survey->needs_whole_sole = form->type != HB_FORM_BOX;
    if (form->type == HB_FORM_ROUND) {
        const hb_ivec a = form->points[0], b = form->points[form->count - 1];
        const int32_t first = a.y >= b.y ? a.x : b.x, second = b.y >= a.y ? b.x : a.x;
        left = hb_min(first, second) + hb_min(across, 0) - 1;
        right = hb_max(first, second) + hb_max(across, 0) + 1;
    }
    survey->may_stand &= (left < right) & (form->type != HB_FORM_POLYGON);
    survey->sole_left = x + left;
    survey->sole_right = x + right;
    if (HB_UNLIKELY(left >= right)) {
        survey->sole_left = survey->box.x0;
        survey->sole_right = survey->box.x1;
    }
}

// False if only the walker can make this move.
HB_FORCE_INLINE bool hb_survey_begin(hb_survey *survey, const hb_move_plan *plan)
{
    const hb_form *form = plan->form;
    const hb_ivec start = plan->start, by = plan->by;
    const hb_ibox box = hb_ibox_move(form->bounds, start);
    if ((form->type == HB_FORM_MASK) | (form->type == HB_FORM_EMPTY) | !hb_is_short_move(by) |
        (((box.x1 - box.x0) | (box.y1 - box.y0)) >= HB_SURVEYED_SIZE) |
        ((uint32_t)(start.x + HB_SURVEYED_RANGE) > 2 * HB_SURVEYED_RANGE) |
        ((uint32_t)(start.y + HB_SURVEYED_RANGE) > 2 * HB_SURVEYED_RANGE))
        return false;
    const bool top_down = plan->options && plan->options->top_down;
    const bool may_land = (by.y >= 0) & !top_down;
    survey->box = (hb_ibox){box.x0 + hb_min(by.x, 0), box.y0 + hb_min(by.y, 0),
                            box.x1 + hb_max(by.x, 0), box.y1 + hb_max(by.y, 0) + may_land};
    survey->feet = box.y1;
    survey->may_stand = may_land;
    survey->one_ways_block = !top_down && !(plan->options && plan->options->drop_through);
    survey->air_blocked = survey->level_blocked = survey->supported = false;
    hb_survey_find_sole(survey, form, start.x, by.x);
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
    const bool on_floor = survey && survey->may_stand & survey->supported & !survey->level_blocked;
    if (!survey || survey->air_blocked & !on_floor)
        return hb_move_by_walker(plan, moved, contacts);
    const hb_ivec end = {plan->start.x + plan->by.x, plan->start.y + plan->by.y * !on_floor};
    *moved = (hb_moved){
        .at = hb_unsnap(end), .on_floor = on_floor, .floor_normal = {0, (float)-on_floor}};
    if (contacts && on_floor)
        hb_find_floor_under(plan, end, &contacts->floor);
    return end;
}

#endif
