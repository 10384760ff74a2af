// Why a spot's answer is that of a search. It is used only if one piece is touched strictly before
// the others, and while the slider is still well within the spot, so anything else is touched later
// and there is no tie to break. A search cuts a mask's runs at other places than a spot does, but
// both cut only what the slider has not reached by then. That leaves the time and the direction of
// the normal as they are, and nothing but a tie depends on the normal's length or the touch's type.
#include "sweep/nook.h"

#include "geometry/pixels.h"

enum { SPOT_STEPS = 8 }; // How far a spot reaches from its middle, on each axis.

void hb_nook_init(hb_nook *nook)
{
    for (int i = 0; i < HB_NOOK_PLACES; i++)
        nook->places[i].at = (hb_ivec){INT32_MAX, INT32_MAX};
    nook->move_count = nook->spot_count = 0;
}

const hb_nook_move *hb_nook_find_move(const hb_nook *nook, hb_ivec from, int32_t way)
{
    for (int i = 0; i < hb_min(nook->move_count, HB_NOOK_MOVES); i++) {
        const hb_nook_move *move = &nook->moves[i];
        if (move->from.x == from.x && move->from.y == from.y && move->way == way)
            return move;
    }
    return NULL;
}

typedef struct spot_search {
    hb_obstacle_search search; // First, so that a pointer to it is a pointer to this.
    const hb_slider *slider;
    hb_form cover; // Holds the slider anywhere in the spot.
    hb_nook_spot *spot;
} spot_search;

static void offer_spot_piece(spot_search *it, const hb_obstacle *obstacle, const hb_form *form)
{
    hb_nook_spot *spot = it->spot;
    if (spot->piece_count > HB_SPOT_PIECES ||
        !hb_forms_overlap(&it->cover, spot->middle, form, obstacle->at))
        return;
    // Whether a one-way obstacle blocks depends on more than one of its pieces.
    spot->piece_count = obstacle->one_way ? HB_SPOT_PIECES + 1 : spot->piece_count + 1;
    if (spot->piece_count > HB_SPOT_PIECES)
        return;
    hb_nook_piece *piece = &spot->pieces[spot->piece_count - 1];
    piece->obstacle = *obstacle;
    piece->form = *form;
    hb_difference_of(it->slider->form, form, &piece->hull);
}

static void meet_in_spot(hb_obstacle_search *search, const hb_obstacle *obstacle)
{
    spot_search *it = (spot_search *)search;
    const hb_form *form = obstacle->form;
    if (form->type != HB_FORM_MASK) {
        offer_spot_piece(it, obstacle, form);
        return;
    }
    const hb_ivec corner = {form->bounds.x0, form->bounds.y0};
    const hb_ivec at = hb_ivec_sub(hb_ivec_sub(it->spot->middle, obstacle->at), corner);
    const hb_ibox under =
        hb_ibox_shared(hb_ibox_pixels(hb_ibox_move(it->cover.bounds, at)),
                       (hb_ibox){0, 0, hb_form_columns(form), hb_form_rows(form)});
    for (int32_t y = under.y0; y < under.y1 && under.x0 < under.x1; y++) {
        for (hb_run run = {under.x0, under.x0}; hb_form_next_run(form, y, under.x1, &run);) {
            hb_form box;
            hb_form_from_box(
                hb_ibox_move(hb_ibox_of_pixels((hb_ibox){run.start, y, run.end, y + 1}), corner),
                &box);
            offer_spot_piece(it, obstacle, &box);
        }
    }
}

static bool is_within(hb_ivec place, hb_ivec middle, int32_t reach)
{
    return hb_abs64((int64_t)place.x - middle.x) <= reach &&
           hb_abs64((int64_t)place.y - middle.y) <= reach;
}

// NULL once there are too many, as the slider is then on its way somewhere.
static const hb_nook_spot *spot_around(const hb_slider *slider, hb_ivec place, int32_t reach)
{
    hb_nook *nook = slider->nook;
    for (int i = 0; i < nook->spot_count; i++)
        if (is_within(place, nook->spots[i].middle, reach / 2))
            return &nook->spots[i];
    if (nook->spot_count == HB_NOOK_SPOTS)
        return NULL;
    hb_nook_spot *spot = &nook->spots[nook->spot_count++];
    spot->middle = place;
    spot->piece_count = 0;
    spot_search it = {.slider = slider, .cover = *slider->form, .spot = spot};
    hb_form_inflate(&it.cover, reach * 3 / 2);
    it.search =
        (hb_obstacle_search){it.cover.bounds, place, place, meet_in_spot, HB_TIME_NEVER, &it.cover};
    hb_obstacles_search(slider->obstacles, &it.search);
    return spot;
}

bool hb_nook_first_bump(const hb_slider *slider, hb_ivec from, hb_ivec to, hb_bump *bump)
{
    const int32_t reach = SPOT_STEPS << slider->shift;
    const hb_nook_spot *spot =
        slider->form->type == HB_FORM_MASK ? NULL : spot_around(slider, from, reach);
    if (!spot || spot->piece_count > HB_SPOT_PIECES)
        return false;
    const hb_nook_piece *first = NULL;
    hb_touch best = {.time = HB_TIME_NEVER}, touch;
    for (const hb_nook_piece *piece = spot->pieces; piece < spot->pieces + spot->piece_count;
         piece++) {
        const hb_ivec origin = piece->obstacle.at;
        const hb_path path = hb_path_between(hb_ivec_sub(from, origin), hb_ivec_sub(to, origin));
        if (!hb_touch_from_outside(slider->form, &piece->form, &piece->hull, &path, &touch) ||
            touch.time > best.time)
            continue;
        first = touch.time < best.time ? piece : NULL;
        best = touch;
    }
    const hb_path path = hb_path_between(from, to);
    if (!first || !is_within(hb_path_at(&path, best.time), spot->middle, reach - 2))
        return false;
    if (first->obstacle.form->type == HB_FORM_MASK) {
        best.on_pixel = true;
        best.ledge = first->form.bounds.y0;
    }
    *bump = (hb_bump){best, first->obstacle};
    return true;
}
