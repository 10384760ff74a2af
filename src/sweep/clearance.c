// The mover slides off whichever run of pixels it overlaps, until no row has one. Any order of rows
// ends at the same place. A scattered order gets there in few slides, where going down a slanted
// edge row by row would take one for each.
#include "sweep/clearance.h"

#include "geometry/pixels.h"
#include "geometry/root.h"

// One line of a search.
typedef struct clearance_line {
    const hb_form *mover, *mask;
    const hb_sides *sides;
    hb_ivec start; // Of the mover's origin.
    int32_t sign, step, distance, limit;
    int32_t patience; // Each row and each slide takes one.
} clearance_line;

static bool line_goes_on(const clearance_line *line)
{
    return line->distance < line->limit && line->patience > 0;
}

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

// Slides a convex mover off a run of pixels, if it is on it. `span` is the mover's in that row.
static void slide_off_run(clearance_line *line, hb_ibox box, hb_run span)
{
    int32_t inside = line->distance;
    int32_t outside =
        line->sign > 0 ? box.x1 - (line->start.x + span.start) : line->start.x + span.end - box.x0;
    if (line->mover->type != HB_FORM_BOX) {
        hb_form run;
        hb_form_from_box(box, &run);
        if (!hb_convex_overlap(&run, line->mover, place_on_line(line, inside)))
            return;
        // Most lines are no better than the best so far, and most spans are nearly exact. So the
        // search starts at the far end, and comes back in steps that grow.
        int32_t next = hb_min(line->limit, outside) - 1;
        for (int32_t back = 4; outside - inside > 1 && inside + 1 < line->limit;
             back = hb_min(8 * back, outside - inside)) {
            if (hb_convex_overlap(&run, line->mover, place_on_line(line, next)))
                inside = next;
            else
                outside = next;
            next = hb_max(outside - back, (inside + outside) / 2);
        }
    }
    line->distance = (outside + line->step - 1) & -line->step;
}

static void clear_convex_row(clearance_line *line, int32_t y)
{
    const hb_form *mask = line->mask;
    const hb_ivec corner = {mask->bounds.x0, mask->bounds.y0};
    const int32_t sign = line->sign, columns = hb_form_columns(mask);
    const hb_run span = hb_sides_span(line->sides, corner.y + y * HB_GRID - line->start.y);
    const int32_t longest = ((line->limit + span.end - span.start) >> HB_GRID_SHIFT) + 3;
    for (int32_t x = sign > 0 ? 0 : columns - 1; line_goes_on(line); line->patience--) {
        const int32_t origin = place_on_line(line, line->distance).x - corner.x;
        const int32_t left = (origin + span.start) >> HB_GRID_SHIFT;
        const int32_t right = (origin + span.end - 1) >> HB_GRID_SHIFT;
        const int32_t end = sign > 0 ? hb_min(right + 1, columns) : hb_max(left - 1, -1);
        const int32_t first =
            find_pixel(mask, y, sign > 0 ? hb_max(x, left) : hb_min(x, right), end, sign, true);
        if (first == end)
            return;
        x = end_of_run(mask, y, first, sign, longest);
        const hb_ibox run = {hb_min(first, x + 1), y, hb_max(first + 1, x), y + 1};
        slide_off_run(line, hb_ibox_move(hb_ibox_of_pixels(run), corner), span);
    }
}

static void clear_mask_row(clearance_line *line, int32_t y)
{
    const int32_t sign = line->sign, most = (line->limit >> HB_GRID_SHIFT) + 1;
    for (; line_goes_on(line); line->patience--) {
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

// True if the mover had to move.
static bool slide_along_row(clearance_line *line, int32_t y)
{
    const int32_t before = line->distance;
    if (line->mover->type == HB_FORM_MASK)
        clear_mask_row(line, y);
    else
        clear_convex_row(line, y);
    line->patience--;
    return line->distance != before;
}

// Where two thin shapes cross, only a few rows block, and the crossing creeps up or down as the
// mover slides. This follows it, and returns the last row that blocked.
static int32_t follow_blocker(clearance_line *line, int32_t top, int32_t rows, int32_t row)
{
    for (int32_t step = 2, misses = 0; misses < 2 && line_goes_on(line);) {
        const int32_t next = row + step;
        if (next >= 0 && next < rows && slide_along_row(line, top + next)) {
            row = next;
            step *= 2;
            misses = 0;
        } else if (step == 2 || step == -2) {
            step = -step;
            misses++;
        } else {
            step = step < 0 ? -2 : 2;
        }
    }
    return row;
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
    for (int32_t clear = 0; clear < rows && line_goes_on(line); row = (row + stride) & wrap) {
        if (row >= rows)
            continue;
        clear++;
        if (slide_along_row(line, top + row)) {
            row = follow_blocker(line, top, rows, row);
            *last_blocker = top + row - under.y0;
            clear = 1;
        }
        // Two masks are much quicker to test whole than row by row.
        if (is_mask && clear == 8 &&
            !hb_forms_overlap(line->mover, place_on_line(line, line->distance), line->mask,
                              (hb_ivec){0, 0}))
            return;
    }
}

void hb_clearance_begin(hb_clearance *search, const hb_form *mover, hb_ivec at, const hb_form *mask,
                        int32_t step)
{
    search->lines.mover = mover;
    search->lines.mask = mask;
    search->lines.at = at;
    search->lines.step = step;
    if (mover->type != HB_FORM_MASK)
        hb_sides_of(mover, &search->lines.sides);
    search->last_blocker[0] = search->last_blocker[1] = hb_form_rows(mover) / 2;
    search->knows_blocked = false;
    hb_clearance_start_afresh(search);
}

// Sliding goes on until it has cost about as much as a stamp would, so short searches need none.
void hb_clearance_start_afresh(hb_clearance *search)
{
    const hb_form *mover = search->lines.mover;
    search->patience = 64 + (mover->type == HB_FORM_MASK ? 2 : 24) * hb_form_rows(mover);
}

// Slides on from a distance, for as long as `*patience` lasts.
static int32_t slide_along_line(hb_clearance *search, int32_t dy, int32_t sign, int32_t from,
                                int64_t limit_squared, int32_t *patience)
{
    const hb_push_lines *lines = &search->lines;
    clearance_line line = {.mover = lines->mover,
                           .mask = lines->mask,
                           .sides = &lines->sides,
                           .start = {lines->at.x, lines->at.y + dy},
                           .sign = sign,
                           .step = lines->step,
                           .distance = from,
                           .limit = (int32_t)hb_root_up((hb_wide){0, (uint64_t)limit_squared}),
                           .patience = *patience};
    clear_rows(&line, &search->last_blocker[sign > 0]);
    *patience = line.patience;
    return line.distance < line.limit ? line.distance : -1;
}

int32_t hb_clearance_along(hb_clearance *search, int32_t dy, int32_t sign, int64_t limit_squared)
{
    if (limit_squared <= 0)
        return -1;
    if (search->patience > 0) {
        const int32_t found =
            slide_along_line(search, dy, sign, 0, limit_squared, &search->patience);
        if (found < 0 || search->patience > 0)
            return found;
    }
    if (!search->knows_blocked)
        hb_blocked_offsets_begin(&search->blocked, &search->lines);
    search->knows_blocked = true;
    const int32_t least =
        hb_blocked_distance(&search->blocked, &search->lines, dy, sign, limit_squared);
    if (least < 0 || search->lines.step == HB_GRID)
        return least;
    return slide_along_line(search, dy, sign, least, limit_squared, &(int32_t){INT32_MAX});
}
