// The pixels of a mask form, whether it is a plain mask or a view of one. Coordinates are whole
// pixels from the top-left of the form's bounds. Nothing here allocates or changes a mask.
#ifndef HB_GEOMETRY_PIXELS_H
#define HB_GEOMETRY_PIXELS_H

#include "geometry/form.h"
#include "kernels/view_kernels.h"

static inline int32_t hb_form_columns(const hb_form *form)
{
    return (form->bounds.x1 - form->bounds.x0) >> HB_GRID_SHIFT;
}

static inline int32_t hb_form_rows(const hb_form *form)
{
    return (form->bounds.y1 - form->bounds.y0) >> HB_GRID_SHIFT;
}

uint32_t hb_view_word(const hb_form *form, int32_t x, int32_t y, int32_t count);

// From 1 to 32 pixels from (x, y) rightward, all within the bounds. The other bits are clear.
static inline uint32_t hb_form_word(const hb_form *form, int32_t x, int32_t y, int32_t count)
{
    return form->is_view ? hb_view_word(form, x, y, count)
                         : hb_mask_word(form->mask, x, y) & UINT32_MAX >> (HB_STRIP_WIDTH - count);
}

const uint32_t *hb_copy_strip_rows(const hb_form *form, int32_t strip, int32_t y, int32_t count,
                                   uint32_t *room);

// A word for each of `count` rows of a strip, from `y` on. They may reach outside the bounds, where
// no pixel is set. They are the mask's own if they can be, and otherwise a copy in `room`.
static inline const uint32_t *hb_form_strip_rows(const hb_form *form, int32_t strip, int32_t y,
                                                 int32_t count, uint32_t *room)
{
    const hb_mask *mask = form->mask;
    if (form->is_view || (uint32_t)strip >= (uint32_t)hb_mask_strip_count(mask) || y < 0 ||
        y + count > mask->rows)
        return hb_copy_strip_rows(form, strip, y, count, room);
    return hb_mask_strip(mask, strip) + y;
}

bool hb_view_next_run(const hb_form *form, int32_t y, int32_t limit, hb_run *run);

// As hb_mask_next_run.
static inline bool hb_form_next_run(const hb_form *form, int32_t y, int32_t limit, hb_run *run)
{
    return form->is_view ? hb_view_next_run(form, y, limit, run)
                         : hb_mask_next_run(form->mask, y, limit, run);
}

// Whether any pixel is set in a box, which may reach outside the bounds.
bool hb_form_any_in_box(const hb_form *form, hb_ibox box);

// Two mask forms whose bounds overlap, with b's origin at `offset` from a's, in grid units.
bool hb_mask_forms_overlap(const hb_form *a, const hb_form *b, hb_ivec offset);

// The same question for the kernels, of two views.
static inline hb_view_pair hb_view_pair_of(const hb_form *a, const hb_form *b, hb_ivec offset)
{
    const hb_ibox box = hb_ibox_pixels(hb_ibox_shared(a->bounds, hb_ibox_move(b->bounds, offset)));
    return (hb_view_pair){&a->view,
                          &b->view,
                          offset.x >> HB_GRID_SHIFT,
                          offset.y >> HB_GRID_SHIFT,
                          {box.x0, box.y0, box.x1, box.y1}};
}

// Draws the part of a view that lies under a mask from hb_mask_init, whose picture's top-left is at
// `corner`, in pixels from the form's origin. That part is within the form's bounds.
void hb_view_copy(const hb_form *form, hb_ivec corner, hb_mask *mask);

// The same for the one strip that starts at column `x` of the mask.
void hb_view_copy_strip(const hb_form *form, hb_ivec corner, hb_mask *mask, int32_t x);

// hb_mask_init for a copy of all of a view, in hb_mask_bytes_for its columns and rows. The copy's
// picture starts at the form's `corner`, and its box is the form's bounds, which may be loose.
void hb_view_begin_copy(const hb_form *form, hb_mask *mask);

// Room on the stack for a view of about 256 px square.
typedef struct hb_form_scratch {
    hb_form form;
    _Alignas(uint64_t) unsigned char mask[sizeof(hb_mask) + 2080 * sizeof(uint32_t)];
} hb_form_scratch;

// For work that reads the same pixels many times. Gives a form that is the same as this one within
// `window`, which is in grid units from its origin and overlaps its bounds: for a view, a plain
// copy of that part if `scratch` holds it, and otherwise the form itself.
const hb_form *hb_form_copy_part(const hb_form *form, hb_ibox window, hb_form_scratch *scratch);

#endif
