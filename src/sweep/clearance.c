// The mover slides off whichever run of pixels it overlaps, until no row has one. Any order of rows
// ends at the same place. A scattered order gets there in few slides, where going down a slanted
// edge row by row would take one for each.
#include "sweep/clearance.h"

#include "geometry/pixels.h"
#include "geometry/root.h"

// One line of a search.
typedef struct clearance_line {
    const hb_form *mover, *mask;
    hb_ivec start; // Of the mover's origin.
    int32_t sign, step, distance, limit;
} clearance_line;

// The first pixel from `x` toward `end`, which is left out, that is set, or else clear. `end` if
// there is none. The pixels are within the form's bounds.
static int32_t find_pixel(const hb_form *form, int32_t y, int32_t x, int32_t end, int32_t sign,
                          bool set)
{
    for (; (end - x) * sign > 0; x += sign * HB_STRIP_WIDTH) {
        const int32_t count = hb_min((end - x) * sign, HB_STRIP_WIDTH);
        const int32_t left = sign > 0 ? x : x - count + 1;
        const uint32_t bits =
            hb_form_word(form, left, y, count) ^ (set ? 0 : UINT32_MAX >> (HB_STRIP_WIDTH - count));
        if (bits)
            return left + (sign > 0 ? hb_lowest_bit(bits) : hb_highest_bit(bits));
    }
    return end;
}

// The first clear pixel from a set one. It stops looking after `most`.
static int32_t end_of_run(const hb_form *form, int32_t y, int32_t x, int32_t sign, int32_t most)
{
    const int32_t end = hb_clamp(x + sign * most, -1, hb_form_columns(form));
    return find_pixel(form, y, x, end, sign, false);
}

static hb_ivec place_on_line(const clearance_line *line, int32_t distance)
{
    return (hb_ivec){line->start.x + line->sign * distance, line->start.y};
}

// The pixels of the mask, from its top-left, that are under the mover's bounds.
static hb_ibox pixels_under_mover(const clearance_line *line)
{
    const hb_ivec corner = {line->mask->bounds.x0, line->mask->bounds.y0};
    return hb_ibox_pixels(hb_ibox_move(line->mover->bounds,
                                       hb_ivec_sub(place_on_line(line, line->distance), corner)));
}

// Slides a convex mover off a box that lies under its bounds. False if it was not on it.
static bool slide_off_box(clearance_line *line, hb_ibox box)
{
    const hb_ibox bounds = hb_ibox_move(line->mover->bounds, line->start);
    int32_t inside = line->distance;
    int32_t outside = line->sign > 0 ? box.x1 - bounds.x0 : bounds.x1 - box.x0;
    if (line->mover->type != HB_FORM_BOX) {
        hb_form run;
        hb_form_from_box(box, &run);
        if (!hb_convex_overlap(&run, line->mover, place_on_line(line, inside)))
            return false;
        // Most lines are no better than the best so far, so the limit is tried first.
        for (int32_t next = hb_min(line->limit, outside) - 1;
             outside - inside > 1 && inside + 1 < line->limit; next = (inside + outside) / 2) {
            if (hb_convex_overlap(&run, line->mover, place_on_line(line, next)))
                inside = next;
            else
                outside = next;
        }
    }
    line->distance = (outside + line->step - 1) & -line->step;
    return true;
}

static void clear_convex_row(clearance_line *line, int32_t y)
{
    const hb_form *mask = line->mask;
    const int32_t sign = line->sign, columns = hb_form_columns(mask);
    hb_ibox under = pixels_under_mover(line);
    int32_t x = sign > 0 ? 0 : columns - 1;
    while (line->distance < line->limit) {
        x = sign > 0 ? hb_max(x, under.x0) : hb_min(x, under.x1 - 1);
        const int32_t end = sign > 0 ? hb_min(under.x1, columns) : hb_max(under.x0, 0) - 1;
        const int32_t first = find_pixel(mask, y, x, end, sign, true);
        if (first == end)
            return;
        x = end_of_run(mask, y, first, sign,
                       (line->limit >> HB_GRID_SHIFT) + under.x1 - under.x0 + 1);
        const hb_ibox run =
            sign > 0 ? (hb_ibox){first, y, x, y + 1} : (hb_ibox){x + 1, y, first + 1, y + 1};
        const bool hit =
            slide_off_box(line, hb_ibox_move(hb_ibox_of_pixels(run),
                                             (hb_ivec){mask->bounds.x0, mask->bounds.y0}));
        if (hit)
            under = pixels_under_mover(line);
    }
}

static void clear_mask_row(clearance_line *line, int32_t y)
{
    const int32_t sign = line->sign, most = (line->limit >> HB_GRID_SHIFT) + 1;
    while (line->distance < line->limit) {
        const hb_ibox under = pixels_under_mover(line);
        const int32_t end = hb_min(under.x1, hb_form_columns(line->mask)), row = y - under.y0;
        int32_t x = hb_max(under.x0, 0);
        uint32_t shared = 0;
        for (; !shared && x < end; x += HB_STRIP_WIDTH) {
            const int32_t count = hb_min(end - x, HB_STRIP_WIDTH);
            shared = hb_form_word(line->mask, x, y, count) &
                     hb_form_word(line->mover, x - under.x0, row, count);
        }
        if (!shared)
            return;
        // The back of the mover's run must pass the front of the mask's.
        x += hb_lowest_bit(shared) - HB_STRIP_WIDTH;
        const int32_t front = end_of_run(line->mask, y, x, sign, most);
        const int32_t back = under.x0 + end_of_run(line->mover, row, x - under.x0, -sign, most);
        line->distance += ((front - back) * sign - 1) * HB_GRID;
    }
}

// Each row that is not clear moves the mover on, and the count of clear rows starts again.
static void clear_rows(clearance_line *line, int32_t *last_blocker)
{
    const hb_ibox under = pixels_under_mover(line);
    const int32_t top = hb_max(under.y0, 0),
                  rows = hb_min(under.y1, hb_form_rows(line->mask)) - top;
    if (rows <= 0)
        return;
    // An odd stride visits every number below a power of two. This one is near the golden ratio.
    const int32_t wrap = (2 << hb_highest_bit((uint32_t)(rows - 1) | 1)) - 1;
    const int32_t stride = wrap * 79 / 128 | 1;
    const bool is_mask = line->mover->type == HB_FORM_MASK;
    int32_t row = hb_clamp(under.y0 + *last_blocker - top, 0, rows - 1);
    for (int32_t clear = 0; clear < rows && line->distance < line->limit;
         row = (row + stride) & wrap) {
        if (row >= rows)
            continue;
        const int32_t before = line->distance;
        if (is_mask)
            clear_mask_row(line, top + row);
        else
            clear_convex_row(line, top + row);
        clear = line->distance == before ? clear + 1 : 1;
        if (line->distance != before)
            *last_blocker = top + row - under.y0;
        // Two masks are much quicker to test whole than row by row.
        if (is_mask && clear == 8 &&
            !hb_forms_overlap(line->mover, place_on_line(line, line->distance), line->mask,
                              (hb_ivec){0, 0}))
            return;
    }
}

// Deep inside a large mask, the work is in finding where long runs end. A strip's rows are
// contiguous, so that is done for a block of rows at once, which compilers turn into vectors.
static void measure_runs(const hb_mask *mask, int32_t x, int32_t sign, hb_run_lengths *runs)
{
    const int32_t first = x >> HB_STRIP_SHIFT, place = x % HB_STRIP_WIDTH;
    const int32_t skipped = sign > 0 ? place : HB_STRIP_WIDTH - 1 - place;
    uint32_t behind = sign > 0 ? ~(UINT32_MAX << skipped) : ~(UINT32_MAX >> skipped);
    // For each row, the first word that is not full, and how many came before it.
    uint32_t last[HB_TILE_ROWS];
    int32_t full[HB_TILE_ROWS] = {0};
    for (int32_t y = 0; y < HB_TILE_ROWS; y++)
        last[y] = UINT32_MAX;
    uint32_t going = UINT32_MAX;
    for (int32_t strip = first; going && strip >= 0 && strip < hb_mask_strip_count(mask);
         strip += sign, behind = 0) {
        const uint32_t *words = hb_mask_strip(mask, strip) + runs->first_row;
        going = 0;
        for (int32_t y = 0; y < HB_TILE_ROWS; y++) {
            last[y] &= words[y] | behind | -(uint32_t)(last[y] != UINT32_MAX);
            full[y] += last[y] == UINT32_MAX;
            going |= last[y] == UINT32_MAX;
        }
    }
    for (int32_t y = 0; y < HB_TILE_ROWS; y++) {
        const int32_t more = last[y] == UINT32_MAX ? 0
                             : sign > 0            ? hb_lowest_bit(~last[y])
                                                   : 31 - hb_highest_bit(~last[y]);
        runs->lengths[y] = full[y] * HB_STRIP_WIDTH + more - skipped;
    }
}

// The mover cannot be clear while its anchor is on a run.
static inline int32_t least_clearance(hb_clearance *search, int32_t dy, int32_t sign)
{
    const hb_mask *mask = search->mask->mask;
    const int32_t y = (search->anchor.y + dy) >> HB_GRID_SHIFT;
    if (!search->has_anchor || y < 0 || y >= mask->rows)
        return 0;
    hb_run_lengths *runs = &search->runs[sign > 0][dy > 0];
    if (runs->first_row != (y & -HB_TILE_ROWS)) {
        runs->first_row = y & -HB_TILE_ROWS;
        measure_runs(mask, search->anchor.x >> HB_GRID_SHIFT, sign, runs);
    }
    const int32_t within = search->anchor.x % HB_GRID;
    const int32_t behind = sign > 0 ? within : HB_GRID - 1 - within;
    const int32_t least = hb_max(runs->lengths[y % HB_TILE_ROWS] * HB_GRID - behind, 0);
    return (least + search->step - 1) & -search->step;
}

// Finds a grid square that the mover surely overlaps, near its middle. False if there is none.
static bool find_anchor(const hb_form *mover, hb_ivec *anchor)
{
    const hb_ibox bounds = mover->bounds;
    *anchor = (hb_ivec){(bounds.x0 + bounds.x1) >> 1, (bounds.y0 + bounds.y1) >> 1};
    hb_form square;
    hb_form_from_box((hb_ibox){anchor->x, anchor->y, anchor->x + 1, anchor->y + 1}, &square);
    return hb_forms_overlap(mover, (hb_ivec){0, 0}, &square, (hb_ivec){0, 0});
}

void hb_clearance_begin(hb_clearance *search, const hb_form *mover, hb_ivec at, const hb_form *mask,
                        int32_t step)
{
    enum { LONG_RUN = 4 * HB_STRIP_WIDTH };
    search->mover = mover;
    search->mask = mask;
    search->at = at;
    search->step = step;
    search->anchor = (hb_ivec){0, 0};
    search->has_anchor =
        !mask->is_view && hb_form_columns(mask) >= LONG_RUN && find_anchor(mover, &search->anchor);
    search->anchor = (hb_ivec){search->anchor.x + at.x - mask->bounds.x0,
                               search->anchor.y + at.y - mask->bounds.y0};
    search->has_anchor &=
        search->anchor.x >= 0 && search->anchor.x < mask->bounds.x1 - mask->bounds.x0;
    for (int i = 0; i < 2; i++) {
        search->last_blocker[i] = (mover->bounds.y1 - mover->bounds.y0) / (2 * HB_GRID);
        search->runs[i][0].first_row = search->runs[i][1].first_row = -1;
    }
}

int32_t hb_clearance_along(hb_clearance *search, int32_t dy, int32_t sign, int64_t limit_squared)
{
    const int32_t least = limit_squared > 0 ? least_clearance(search, dy, sign) : 0;
    if ((int64_t)least * least >= limit_squared)
        return -1;
    clearance_line line = {search->mover,
                           search->mask,
                           {search->at.x, search->at.y + dy},
                           sign,
                           search->step,
                           least,
                           (int32_t)hb_root_up((hb_wide){0, (uint64_t)limit_squared})};
    clear_rows(&line, &search->last_blocker[sign > 0]);
    return line.distance < line.limit ? line.distance : -1;
}
