// The exact tests, between two sets of pieces.
#include "sweep/sweep.h"
#include "world/contact.h"

static hb_pair_tables tables_for(hb_tester tester, const hb_form *a, const hb_form *b)
{
    if (a->type != HB_FORM_MASK && b->type != HB_FORM_MASK)
        return (hb_pair_tables){0};
    return tester.weight ? hb_pair_cache_use(tester.cache, a, b, tester.weight)
                         : hb_pair_cache_find(tester.cache, a, b);
}

static bool stands_still(hb_placed placed)
{
    return hb_ivec_equal(placed.from, placed.to);
}

static hb_time first_touch(hb_tester tester, hb_placed a, hb_placed b)
{
    if (stands_still(a) && stands_still(b)) {
        // Among many sprites a look-up misses the cache, and loses to a test of whole words.
        const bool has_edges = a.form->type == HB_FORM_ROUND || a.form->type == HB_FORM_POLYGON ||
                               b.form->type == HB_FORM_ROUND || b.form->type == HB_FORM_POLYGON;
        const hb_pair_tables tables =
            has_edges ? tables_for(tester, a.form, b.form) : (hb_pair_tables){0};
        return hb_pair_tables_overlap(tables, a.form, a.to, b.form, b.to) ? 0 : HB_TIME_NEVER;
    }
    if (a.form->type == HB_FORM_MASK && b.form->type == HB_FORM_MASK) {
        const hb_pair *pair = tables_for(tester, a.form, b.form).sure;
        if (pair)
            return hb_forms_sweep_pair(pair, a.form, a.from, a.to, b.form, b.from, b.to);
    }
    return hb_forms_sweep(a.form, a.from, a.to, b.form, b.from, b.to);
}

bool hb_pieces_touch(hb_tester tester, const hb_piece_set *first, const hb_piece_set *second,
                     hb_contact *contact)
{
    const hb_ibox second_bounds = hb_path_bounds(second->bounds, second->from, second->to);
    hb_time best = HB_TIME_NEVER;
    for (int32_t i = 0; best && i < first->count; i++) {
        const hb_placed a = {&first->items[i].form, first->from, first->to};
        const hb_ibox a_bounds = hb_form_swept_bounds(a.form, a.from, a.to);
        if (!hb_ibox_overlap(a_bounds, second_bounds))
            continue;
        for (int32_t j = 0; best && j < second->count; j++) {
            const hb_placed b = {&second->items[j].form, second->from, second->to};
            if (!hb_ibox_overlap(a_bounds, hb_form_swept_bounds(b.form, b.from, b.to)))
                continue;
            const hb_time time = first_touch(tester, a, b);
            if (time < best) {
                contact->time = best = time;
                contact->parts[0] = (uint16_t)first->items[i].part;
                contact->parts[1] = (uint16_t)second->items[j].part;
            }
        }
    }
    return best != HB_TIME_NEVER;
}

hb_placed hb_placed_part(const hb_mover *mover, int role, int part)
{
    const hb_piece *piece = hb_mover_pieces(mover, role).items;
    while (piece->part != part)
        piece++;
    return (hb_placed){&piece->form, mover->from, mover->to};
}

void hb_describe_touch(hb_placed a, hb_placed b, bool wants_push, hb_event *event)
{
    hb_grid_penetration inside = {0};
    hb_grid_impact impact;
    if (wants_push ? hb_forms_penetrate(a.form, a.to, b.form, b.to, &inside)
                   : hb_forms_shared_point(a.form, a.from, b.form, b.from, &inside.point)) {
        event->point = hb_unsnap(inside.point);
        event->normal = hb_unit_to_float(inside.normal);
        event->push = hb_unsnap(inside.push);
        if (!wants_push || event->time == 0)
            return;
    }
    if (hb_forms_impact(a.form, a.from, a.to, b.form, b.from, b.to, &impact)) {
        event->point = hb_unsnap(impact.point);
        event->normal = hb_unit_to_float(impact.normal);
    }
}
