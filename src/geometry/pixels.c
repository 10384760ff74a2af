#include "geometry/pixels.h"

#include "kernels/mask_kernels.h"
#include "kernels/view_kernels.h"

#include <string.h>

static uint32_t reversed_word(uint32_t bits)
{
    bits = (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    bits = (bits >> 4 & 0x0f0f0f0fU) | (bits & 0x0f0f0f0fU) << 4;
    return bits >> 24 | (bits >> 8 & 0xff00U) | (bits & 0xff00U) << 8 | bits << 24;
}

static uint32_t mirrored_word(const hb_form *form, int32_t x, int32_t y)
{
    const hb_mask *mask = form->mask;
    const int32_t row = form->mirror_y ? mask->rows - 1 - y : y;
    return form->mirror_x
               ? reversed_word(hb_mask_word(mask, mask->columns - HB_STRIP_WIDTH - x, row))
               : hb_mask_word(mask, x, row);
}

// The top-left of a mask form's bounds, in pixels from its origin.
static hb_ivec first_pixel(const hb_form *form)
{
    return (hb_ivec){form->bounds.x0 >> HB_GRID_SHIFT, form->bounds.y0 >> HB_GRID_SHIFT};
}

// From 1 to 32 columns of a view, a word for each row.
static void read_view(const hb_form *form, hb_ibox box, uint32_t *words)
{
    if (form->is_sampled) {
        const hb_ibox moved = hb_ibox_move(box, first_pixel(form));
        HB_KERNELS(hb_view_kernels)
            ->sample(&form->view, (hb_pixel_box){moved.x0, moved.y0, moved.x1, moved.y1}, words);
        return;
    }
    const uint32_t wanted = UINT32_MAX >> (HB_STRIP_WIDTH - (box.x1 - box.x0));
    for (int32_t y = box.y0; y < box.y1; y++)
        *words++ = mirrored_word(form, box.x0, y) & wanted;
}

uint32_t hb_view_word(const hb_form *form, int32_t x, int32_t y, int32_t count)
{
    uint32_t word = 0;
    read_view(form, (hb_ibox){x, y, x + count, y + 1}, &word);
    return word;
}

const uint32_t *hb_copy_strip_rows(const hb_form *form, int32_t strip, int32_t y, int32_t count,
                                   uint32_t *room)
{
    const hb_ibox box = hb_ibox_shared(
        (hb_ibox){strip * HB_STRIP_WIDTH, y, (strip + 1) * HB_STRIP_WIDTH, y + count},
        (hb_ibox){0, 0, hb_form_columns(form), hb_form_rows(form)});
    memset(room, 0, (size_t)count * sizeof *room);
    if (box.x0 >= box.x1 || box.y0 >= box.y1)
        return room;
    if (form->is_view)
        read_view(form, box, room + (box.y0 - y));
    else
        memcpy(room + (box.y0 - y), hb_mask_strip(form->mask, strip) + box.y0,
               (size_t)(box.y1 - box.y0) * sizeof *room);
    return room;
}

bool hb_view_next_run(const hb_form *form, int32_t y, int32_t limit, hb_run *run)
{
    int32_t x = run->end;
    *run = (hb_run){limit, limit};
    for (; x < limit; x += HB_STRIP_WIDTH) {
        uint32_t bits = hb_view_word(form, x, y, hb_min(limit - x, HB_STRIP_WIDTH));
        if (run->start == limit) {
            if (!bits)
                continue;
            run->start = x + hb_lowest_bit(bits);
            bits |= bits - 1;
        }
        if (~bits) {
            run->end = x + hb_lowest_bit(~bits);
            break;
        }
    }
    return run->start < limit;
}

bool hb_form_any_in_box(const hb_form *form, hb_ibox box)
{
    const int32_t columns = hb_form_columns(form), rows = hb_form_rows(form);
    if (!form->is_sampled) {
        if (form->mirror_x)
            box = (hb_ibox){columns - box.x1, box.y0, columns - box.x0, box.y1};
        if (form->mirror_y)
            box = (hb_ibox){box.x0, rows - box.y1, box.x1, rows - box.y0};
        return hb_mask_any_in_box(form->mask, (hb_pixel_box){box.x0, box.y0, box.x1, box.y1});
    }
    box = hb_ibox_move(hb_ibox_shared(box, (hb_ibox){0, 0, columns, rows}), first_pixel(form));
    return box.x0 < box.x1 && box.y0 < box.y1 &&
           HB_KERNELS(hb_view_kernels)
               ->any(&form->view, (hb_pixel_box){box.x0, box.y0, box.x1, box.y1});
}

static const hb_mask_view *view_of_form(const hb_form *form, hb_mask_view *upright)
{
    if (form->is_view)
        return &form->view;
    *upright = hb_view_upright(form->mask, first_pixel(form).x, first_pixel(form).y);
    return upright;
}

bool hb_mask_forms_overlap(const hb_form *a, const hb_form *b, hb_ivec offset)
{
    const hb_ibox of_a = a->bounds, of_b = hb_ibox_move(b->bounds, offset);
    if (a->is_sampled || b->is_sampled) {
        hb_mask_view upright;
        hb_view_pair pair = hb_view_pair_of(a, b, offset);
        pair.a = view_of_form(a, &upright);
        pair.b = view_of_form(b, &upright);
        return HB_KERNELS(hb_view_kernels)->overlaps(&pair, 1);
    }
    // Seen in a's mirror, a is plain. So is b, if the two face the same way.
    const int32_t dx = (a->mirror_x ? of_a.x1 - of_b.x1 : of_b.x0 - of_a.x0) >> HB_GRID_SHIFT;
    const int32_t dy = (a->mirror_y ? of_a.y1 - of_b.y1 : of_b.y0 - of_a.y0) >> HB_GRID_SHIFT;
    const bool mirror_x = a->mirror_x != b->mirror_x, mirror_y = a->mirror_y != b->mirror_y;
    if (mirror_x || mirror_y)
        return HB_KERNELS(hb_view_kernels)
            ->mirrored_overlap(a->mask, b->mask, dx, dy, mirror_x, mirror_y);
    return HB_KERNELS(hb_mask_kernels)->tight_overlap(a->mask, b->mask, dx, dy);
}

// The slice of a box from `start` up to `end` pixels in from one side: 0 is the left, 1 the top, 2
// the right and 3 the bottom.
static hb_ibox slice_of_box(hb_ibox box, int side, int32_t start, int32_t end)
{
    const int32_t low = side % 2 ? box.y0 : box.x0, high = side % 2 ? box.y1 : box.x1;
    const int32_t first = side < 2 ? low + start : high - end, last = first + end - start;
    return side % 2 ? (hb_ibox){box.x0, first, box.x1, last}
                    : (hb_ibox){first, box.y0, last, box.y1};
}

// The box less the clear lines on one side, which a galloping search finds. Some pixel is set.
static hb_ibox trim_side(const hb_form *form, hb_ibox box, int side)
{
    const int32_t size = side % 2 ? box.y1 - box.y0 : box.x1 - box.x0;
    int32_t clear = 0, step = 1;
    for (; !hb_form_any_in_box(form, slice_of_box(box, side, clear, clear + step)); step *= 2)
        clear += step;
    for (step /= 2; step; step /= 2)
        if (!hb_form_any_in_box(form, slice_of_box(box, side, clear, clear + step)))
            clear += step;
    return slice_of_box(box, side, clear, size);
}

void hb_form_tighten(hb_form *form)
{
    if (form->type != HB_FORM_MASK || !form->is_sampled)
        return;
    hb_ibox box = {0, 0, hb_form_columns(form), hb_form_rows(form)};
    if (!hb_form_any_in_box(form, box)) {
        hb_form_clear(form);
        return;
    }
    for (int side = 0; side < 4; side++)
        box = trim_side(form, box, side);
    form->bounds = hb_ibox_of_pixels(hb_ibox_move(box, first_pixel(form)));
}

void hb_view_copy_strip(const hb_form *form, hb_ivec corner, hb_mask *mask, int32_t x)
{
    const hb_ivec start =
        hb_ivec_sub((hb_ivec){corner.x + mask->left, corner.y + mask->top}, first_pixel(form));
    const hb_ibox box = {x, 0, hb_min(x + HB_STRIP_WIDTH, mask->columns), mask->rows};
    read_view(form, hb_ibox_move(box, start),
              mask->words + (size_t)(x / HB_STRIP_WIDTH) * (size_t)mask->rows);
}

void hb_view_copy(const hb_form *form, hb_ivec corner, hb_mask *mask)
{
    for (int32_t x = 0; x < mask->columns; x += HB_STRIP_WIDTH)
        hb_view_copy_strip(form, corner, mask, x);
}

void hb_view_begin_copy(const hb_form *form, hb_mask *mask)
{
    const hb_ivec back = {-(form->corner.x >> HB_GRID_SHIFT), -(form->corner.y >> HB_GRID_SHIFT)};
    const hb_ibox box = hb_ibox_move(hb_ibox_pixels(form->bounds), back);
    hb_mask_init(mask, (hb_pixel_box){box.x0, box.y0, box.x1, box.y1}, box.x1, box.y1);
}

const hb_form *hb_form_copy_part(const hb_form *form, hb_ibox window, hb_form_scratch *scratch)
{
    if (form->type != HB_FORM_MASK || !form->is_view)
        return form;
    const hb_ibox part = hb_ibox_pixels(hb_ibox_shared(form->bounds, window));
    const int32_t columns = part.x1 - part.x0, rows = part.y1 - part.y0;
    if (hb_mask_bytes_for(columns, rows) > sizeof scratch->mask)
        return form;
    hb_mask *mask = (hb_mask *)(void *)scratch->mask;
    hb_mask_init(mask, (hb_pixel_box){0, 0, columns, rows}, columns, rows);
    hb_view_copy(form, (hb_ivec){part.x0, part.y0}, mask);
    hb_form_from_mask(mask, (hb_ivec){part.x0, part.y0}, &scratch->form);
    return &scratch->form;
}
