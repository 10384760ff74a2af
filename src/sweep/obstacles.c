#include "sweep/obstacles.h"

#include "sweep/difference.h"

typedef struct obstacle_copying {
    hb_obstacle_search search; // First, so that a pointer to it is a pointer to this.
    hb_obstacles *obstacles;
} obstacle_copying;

static void copy_obstacle(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    hb_obstacles *obstacles = ((obstacle_copying *)search)->obstacles;
    if (obstacles->kept_count < HB_MOST_NEARBY)
        obstacles->kept[obstacles->kept_count] = *obstacle;
    obstacles->kept_count = hb_min(obstacles->kept_count + 1, HB_MOST_NEARBY + 1);
}

void hb_obstacles_keep(hb_obstacles *obstacles, hb_ibox box)
{
    const hb_ivec corner = {box.x0, box.y0};
    obstacle_copying it = {{{0, 0, box.x1 - box.x0, box.y1 - box.y0},
                            corner,
                            corner,
                            copy_obstacle,
                            .until = HB_TIME_NEVER},
                           obstacles};
    obstacles->kept_box = box;
    obstacles->kept_count = 0;
    obstacles->gather(obstacles->source, &it.search);
}

void hb_obstacles_search(const hb_obstacles *obstacles, hb_obstacle_search *search)
{
    const hb_ibox swept = hb_ibox_union(hb_ibox_move(search->bounds, search->from),
                                        hb_ibox_move(search->bounds, search->to));
    if (obstacles->kept_count > HB_MOST_NEARBY || !hb_ibox_holds(obstacles->kept_box, swept)) {
        obstacles->gather(obstacles->source, search);
        return;
    }
    uint32_t met = 0;
    for (int32_t i = 0; i < obstacles->kept_count; i++) {
        const hb_obstacle *obstacle = &obstacles->kept[i];
        met |= (uint32_t)hb_ibox_overlap(swept, hb_ibox_move(obstacle->form->bounds, obstacle->at))
               << i;
    }
    for (; met; met &= met - 1)
        search->meet(search, &obstacles->kept[hb_lowest_bit(met)]);
}

typedef struct solid_overlap {
    hb_obstacle_search search; // First, as above.
    const hb_form *form;
    bool found;
} solid_overlap;

static void note_solid_overlap(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    solid_overlap *it = (solid_overlap *)search;
    it->found = it->found || (!obstacle->one_way &&
                              hb_forms_overlap(it->form, search->to, obstacle->form, obstacle->at));
}

bool hb_overlaps_solid(const hb_obstacles *obstacles, const hb_form *form, hb_ivec at)
{
    at = hb_form_place(form, at);
    solid_overlap it = {
        {form->bounds, at, at, note_solid_overlap, HB_TIME_NEVER, form}, form, false};
    hb_obstacles_search(obstacles, &it.search);
    return it.found;
}
