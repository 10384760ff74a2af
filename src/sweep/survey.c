#include "sweep/survey.h"

static void meet_in_survey(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    hb_survey *survey = ((hb_survey_search *)search)->survey;
    const hb_ibox box = hb_ibox_move(obstacle->form->bounds, obstacle->at);
    const bool is_box = obstacle->form->type == HB_FORM_BOX;
    if (!hb_ibox_overlap(box, survey->box))
        return;
    survey->only_blocks = false;
    // Only a box is sure to pass a one-way box that it has sunk into: a curve may yet land on it.
    if (obstacle->one_way &&
        (!survey->one_ways_block || (is_box && !survey->needs_whole_sole && box.y0 < survey->feet)))
        return;
    const bool under_sole = survey->needs_whole_sole
                                ? box.x0 <= survey->sole_left && survey->sole_right <= box.x1
                                : box.x0 < survey->sole_right && survey->sole_left < box.x1;
    survey->highest = hb_min(survey->highest, hb_survey_rank(box.y0, is_box && under_sole));
}

hb_survey_search hb_survey_search_of(hb_survey *survey)
{
    const hb_ibox box = survey->box;
    const hb_ivec corner = {box.x0, box.y0};
    return (hb_survey_search){{{0, 0, box.x1 - box.x0, box.y1 - box.y0},
                               corner,
                               corner,
                               meet_in_survey,
                               .until = HB_TIME_NEVER},
                              survey};
}
