// The exact tests, between two sets of pieces.
#include "sweep/touch.h"
#include "geometry/pixels.h"
#include "sweep/turning.h"
#include "world/contact.h"

enum {
    FEW_TESTS = 8,
    MOST_TESTS = UINT16_MAX / 2,
    PIXELS_A_TEST = 128, // Copying this many costs about as much as one test of a view.
};

// One piece on its way.
typedef struct moving_piece {
    const hb_form *form;
    hb_ivec from, to;
    const hb_piece *piece;         // NULL for a lone form.
    const hb_posed_frame *turning; // NULL unless it turns.
} moving_piece;

static hb_pair_tables tables_for(hb_tester tester, const hb_form *a, const hb_form *b)
{
    // A sampled view that stays still for long enough to need a table has been copied by then, or
    // else is so large that tests read little of it.
    if (!tester.cache || a->is_sampled || b->is_sampled)
        return (hb_pair_tables){0};
    return tester.weight ? hb_pair_cache_use(tester.cache, a, b, tester.weight)
                         : hb_pair_cache_find(tester.cache, a, b);
}

static hb_turning turning_of(const moving_piece *moving)
{
    hb_turning turning = {moving->form, moving->from, moving->to, .turn = 0};
    const hb_posed_frame *posed = moving->turning;
    if (posed) {
        turning.turn = posed->turn;
        turning.end_angle = hb_angle_of(posed->pose.angle);
        turning.shape = &posed->source->parts[moving->piece->part].shape;
        turning.transform = &posed->transform;
        turning.index = moving->piece->index;
    }
    return turning;
}

HB_NO_INLINE static hb_time turning_touch(const moving_piece *a, const moving_piece *b,
                                          hb_time until, hb_grid_impact *impact)
{
    const hb_turning of_a = turning_of(a), of_b = turning_of(b);
    return hb_turning_sweep(&of_a, &of_b, until, impact);
}

static bool has_slanted_edges(const hb_form *form)
{
    return form->type == HB_FORM_ROUND || form->type == HB_FORM_POLYGON;
}

// The piece's plain copy, if it has one.
static inline const hb_form *quickest_form(const hb_piece *piece)
{
    const bool has_copy =
        piece->copy_era && piece->copy_era == hb_pair_cache_era(piece->copy_cache);
    return has_copy ? piece->copy : &piece->form;
}

// A tester that counts has the world to itself, and a view is always in a posed frame, so the piece
// may be written.
HB_NO_INLINE static const hb_form *copy_view_of(hb_tester tester, const hb_piece *given)
{
    hb_piece *piece = (hb_piece *)given;
    piece->copy = hb_pair_cache_copy_view(tester.cache, &piece->form);
    piece->copy_cache = tester.cache;
    piece->copy_era = piece->copy ? hb_pair_cache_era(tester.cache) : 0;
    piece->tests = piece->copy ? 0 : MOST_TESTS;
    return quickest_form(piece);
}

static inline int64_t pixels_in(hb_ibox box)
{
    return (int64_t)((box.x1 - box.x0) >> HB_GRID_SHIFT) * ((box.y1 - box.y0) >> HB_GRID_SHIFT);
}

// A view that stays as it is gets a plain copy, once it has cost about as much in tests as that
// will.
static inline const hb_form *form_to_test(hb_tester tester, const hb_piece *piece)
{
    const hb_form *form = quickest_form(piece);
    if (!form->is_sampled || !tester.weight)
        return form;
    const uint32_t tests = ((hb_piece *)piece)->tests = (uint16_t)(piece->tests + tester.weight);
    const bool is_due =
        tests >= FEW_TESTS &&
        tests >= hb_min64(FEW_TESTS + pixels_in(form->bounds) / PIXELS_A_TEST, MOST_TESTS);
    return is_due ? copy_view_of(tester, piece) : form;
}

static inline bool still_forms_overlap(hb_tester tester, const hb_form *a, hb_ivec at_a,
                                       const hb_form *b, hb_ivec at_b)
{
    // Among many sprites a look-up misses the cache, and loses to a test of whole words.
    if (a->type == HB_FORM_MASK ? !has_slanted_edges(b)
                                : b->type != HB_FORM_MASK || !has_slanted_edges(a))
        return hb_forms_overlap(a, at_a, b, at_b);
    return hb_pair_tables_overlap(tables_for(tester, a, b), a, at_a, b, at_b);
}

HB_FORCE_INLINE bool still_test_hits(hb_tester tester, const hb_form *a, hb_ivec at_a,
                                     const hb_form *b, hb_ivec at_b)
{
    if (a->type != HB_FORM_MASK || b->type != HB_FORM_MASK)
        return still_forms_overlap(tester, a, at_a, b, at_b);
    const hb_ivec offset = hb_ivec_sub(hb_form_place(b, at_b), hb_form_place(a, at_a));
    return hb_ibox_overlap(a->bounds, hb_ibox_move(b->bounds, offset)) &&
           hb_mask_forms_overlap(a, b, offset);
}

bool hb_still_pieces_overlap(hb_tester tester, const hb_piece *a, hb_ivec at_a, const hb_piece *b,
                             hb_ivec at_b)
{
    const hb_form *of_a = form_to_test(tester, a), *of_b = form_to_test(tester, b);
    return still_test_hits(tester, of_a, at_a, of_b, at_b);
}

uint32_t hb_still_pairs_overlap(hb_tester tester, const hb_still_pair *pairs, size_t count)
{
    hb_view_pair views[HB_VIEW_BATCH];
    uint8_t places[HB_VIEW_BATCH];
    size_t view_count = 0;
    uint32_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        const hb_still_pair *pair = &pairs[i];
        const hb_form *a = form_to_test(tester, pair->a), *b = form_to_test(tester, pair->b);
        if (!a->is_sampled || !b->is_sampled) {
            hits |= (uint32_t)still_test_hits(tester, a, pair->at_a, b, pair->at_b) << i;
            continue;
        }
        const hb_ivec at_a = hb_form_place(a, pair->at_a), at_b = hb_form_place(b, pair->at_b);
        const hb_view_pair view = hb_view_pair_of(a, b, hb_ivec_sub(at_b, at_a));
        views[view_count] = view;
        places[view_count] = (uint8_t)i;
        view_count += (view.box.x0 < view.box.x1) & (view.box.y0 < view.box.y1);
    }
    if (!view_count)
        return hits;
    const uint32_t view_hits = HB_KERNELS(hb_view_kernels)->overlaps(views, view_count);
    for (size_t i = 0; i < view_count; i++)
        hits |= (view_hits >> i & 1) << places[i];
    return hits;
}

static hb_time first_touch(hb_tester tester, const moving_piece *a, const moving_piece *b)
{
    if (a->turning || b->turning)
        return turning_touch(a, b, HB_TIME_NEVER - tester.ignored, NULL);
    if (hb_ivec_equal(a->from, a->to) && hb_ivec_equal(b->from, b->to))
        return still_forms_overlap(tester, a->form, a->to, b->form, b->to) ? 0 : HB_TIME_NEVER;
    if (a->form->type == HB_FORM_MASK && b->form->type == HB_FORM_MASK) {
        const hb_pair *pair = tables_for(tester, a->form, b->form).sure;
        if (pair)
            return hb_forms_sweep_pair(pair, a->form, a->from, a->to, b->form, b->from, b->to);
    }
    return hb_forms_sweep(a->form, a->from, a->to, b->form, b->from, b->to);
}

static inline moving_piece piece_of_set(hb_tester tester, const hb_piece_set *set, int32_t i)
{
    return (moving_piece){set->turning ? &set->items[i].form : form_to_test(tester, &set->items[i]),
                          set->from, set->to, &set->items[i], set->turning};
}

static inline hb_ibox bounds_on_the_way(const hb_piece_set *set, int32_t i)
{
    return set->turning ? hb_path_bounds(set->bounds, set->from, set->to)
                        : hb_form_swept_bounds(&set->items[i].form, set->from, set->to);
}

bool hb_pieces_touch(hb_tester tester, const hb_piece_set *first, const hb_piece_set *second,
                     hb_contact *contact)
{
    const hb_ibox second_bounds = hb_path_bounds(second->bounds, second->from, second->to);
    hb_time best = HB_TIME_NEVER;
    for (int32_t i = 0; best && i < first->count; i++) {
        const hb_ibox a_bounds = bounds_on_the_way(first, i);
        if (!hb_ibox_overlap(a_bounds, second_bounds))
            continue;
        for (int32_t j = 0; best && j < second->count; j++) {
            if (!hb_ibox_overlap(a_bounds, bounds_on_the_way(second, j)))
                continue;
            const moving_piece a = piece_of_set(tester, first, i),
                               b = piece_of_set(tester, second, j);
            const hb_time time = first_touch(tester, &a, &b);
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
    const hb_piece_set set = hb_mover_pieces(mover, role);
    const hb_piece *first = set.items, *end = set.items + set.count;
    while (first->part != part)
        first++;
    int32_t count = 1;
    while (first + count < end && first[count].part == part)
        count++;
    return (hb_placed){set.turning ? &first->form : quickest_form(first),
                       mover->from,
                       mover->to,
                       first,
                       count,
                       set.turning};
}

static moving_piece piece_of_placed(const hb_placed *placed, int32_t i)
{
    const hb_piece *piece = i ? &placed->pieces[i] : placed->pieces;
    return (moving_piece){i ? &piece->form : placed->form, placed->from, placed->to, piece,
                          placed->turning};
}

static bool longest_push(const hb_placed *a, hb_ivec at, const hb_placed *b,
                         hb_grid_penetration *longest)
{
    bool any = false;
    for (int32_t i = 0; i < hb_max(a->count, 1); i++) {
        for (int32_t j = 0; j < hb_max(b->count, 1); j++) {
            hb_grid_penetration one;
            if (!hb_forms_penetrate(piece_of_placed(a, i).form, at, piece_of_placed(b, j).form,
                                    b->to, &one))
                continue;
            if (!any || hb_dot(one.push, one.push) > hb_dot(longest->push, longest->push))
                *longest = one;
            any = true;
        }
    }
    return any;
}

// The polygons of an ellipse overlap, so the longest push out of any goes most of the way out of
// them all, and a few more finish it.
static bool push_apart(const hb_placed *a, const hb_placed *b, hb_grid_penetration *whole)
{
    enum { MOST_PUSHES = 32 };
    if (!longest_push(a, a->to, b, whole))
        return false;
    hb_grid_penetration more;
    for (int i = 1; (a->count > 1 || b->count > 1) && i < MOST_PUSHES &&
                    longest_push(a, hb_ivec_add(a->to, whole->push), b, &more);
         i++) {
        whole->push = hb_ivec_add(whole->push, more.push);
        whole->normal = hb_unit_of(whole->push.x, whole->push.y);
    }
    return true;
}

static void earliest_pieces(const hb_placed *a, const hb_placed *b, moving_piece earliest[2])
{
    earliest[0] = piece_of_placed(a, 0);
    earliest[1] = piece_of_placed(b, 0);
    hb_time best = a->count > 1 || b->count > 1 ? HB_TIME_NEVER : 0;
    for (int32_t i = 0; best && i < hb_max(a->count, 1); i++) {
        for (int32_t j = 0; best && j < hb_max(b->count, 1); j++) {
            const moving_piece of_a = piece_of_placed(a, i), of_b = piece_of_placed(b, j);
            const hb_time time = first_touch((hb_tester){0}, &of_a, &of_b);
            if (time < best) {
                best = time;
                earliest[0] = of_a;
                earliest[1] = of_b;
            }
        }
    }
}

void hb_describe_touch(hb_placed a, hb_placed b, bool wants_push, hb_event *event)
{
    hb_grid_penetration inside = {0};
    if (wants_push && push_apart(&a, &b, &inside)) {
        event->point = hb_unsnap(inside.point);
        event->normal = hb_unit_to_float(inside.normal);
        event->push = hb_unsnap(inside.push);
        if (event->time == 0)
            return;
    }
    moving_piece met[2];
    hb_grid_impact impact;
    earliest_pieces(&a, &b, met);
    if (a.turning || b.turning) {
        if (turning_touch(&met[0], &met[1], HB_TIME_NEVER, &impact) == HB_TIME_NEVER)
            return;
        impact.normal = wants_push || impact.type != HB_TOUCH_INSIDE ? impact.normal : (hb_ivec){0};
    } else if (!wants_push &&
               hb_forms_shared_point(met[0].form, a.from, met[1].form, b.from, &impact.point)) {
        impact.normal = (hb_ivec){0};
    } else if (!hb_forms_impact(met[0].form, a.from, a.to, met[1].form, b.from, b.to, &impact)) {
        return;
    }
    event->point = hb_unsnap(impact.point);
    event->normal = hb_unit_to_float(impact.normal);
}
