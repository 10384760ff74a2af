// The mover slides off whichever run of pixels it overlaps, until no row has one. Any order of rows
// ends at the same place. A scattered order gets there in few slides, where going down a slanted
// edge row by row would take one for each.
#include "sweep/clearance.h"

#include "geometry/pixels.h"
#include "geometry/root.h"
#include "kernels/mask_kernels.h"

// One line of a search.
typedef struct clearance_line {
    const hb_form *mover, *mask;
    const hb_sides *sides;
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
    for (int32_t x = sign > 0 ? 0 : columns - 1; line->distance < line->limit;) {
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

// True if the mover had to move.
static bool slide_along_row(clearance_line *line, int32_t y)
{
    const int32_t before = line->distance;
    if (line->mover->type == HB_FORM_MASK)
        clear_mask_row(line, y);
    else
        clear_convex_row(line, y);
    return line->distance != before;
}

// Where two thin shapes cross, only a few rows block, and the crossing creeps up or down as the
// mover slides. This follows it, and returns the last row that blocked.
static int32_t follow_blocker(clearance_line *line, int32_t top, int32_t rows, int32_t row)
{
    for (int32_t step = 2, misses = 0; misses < 2 && line->distance < line->limit;) {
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
    for (int32_t clear = 0; clear < rows && line->distance < line->limit;
         row = (row + stride) & wrap) {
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

// The pixels of a strip that lie behind column `x`, which count as set.
static uint32_t pixels_behind(int32_t x, int32_t sign)
{
    const int32_t place = x % HB_STRIP_WIDTH;
    return sign > 0 ? ~(UINT32_MAX << place) : UINT32_MAX << place << 1;
}

// How far a run from `x` goes, given the word of the strip in which it ends.
static int32_t run_length_to(int32_t x, int32_t sign, int32_t strip, uint32_t word)
{
    const int32_t end = sign > 0 ? hb_lowest_bit(~word) : hb_highest_bit(~word);
    return (strip * HB_STRIP_WIDTH + end - x) * sign;
}

// The pixels of a strip that are set in all of a block of rows.
static uint32_t set_in_all_rows(const hb_mask *mask, int32_t strip, int32_t y)
{
    if (strip < 0 || strip >= hb_mask_strip_count(mask))
        return 0;
    uint32_t all = UINT32_MAX;
    for (int32_t i = 0; i < HB_TILE_ROWS; i++)
        all &= hb_mask_strip(mask, strip)[y + i];
    return all;
}

// Deep inside a large mask, the work is in finding where long runs end. A strip's rows are
// contiguous, so the shortest in a block of rows is found with a few vectors for each strip.
static int32_t shortest_run(const hb_mask *mask, int32_t x, int32_t y, int32_t sign)
{
    if (y + HB_TILE_ROWS > mask->rows)
        return 0;
    int32_t strip = x >> HB_STRIP_SHIFT;
    uint32_t all = set_in_all_rows(mask, strip, y) | pixels_behind(x, sign);
    if (all == UINT32_MAX) {
        strip = HB_KERNELS(hb_mask_kernels)->first_open_strip(mask, strip + sign, y, sign);
        all = set_in_all_rows(mask, strip, y);
    }
    return run_length_to(x, sign, strip, all);
}

// For a run that is known to be at least `least` long.
HB_FORCE_INLINE int32_t run_length(const hb_mask *mask, int32_t x, int32_t y, int32_t sign,
                                   int32_t least)
{
    const int32_t from = x + sign * hb_max(least - 1, 0), strips = hb_mask_strip_count(mask);
    int32_t strip = from >> HB_STRIP_SHIFT;
    uint32_t word = hb_mask_strip(mask, strip)[y] | pixels_behind(from, sign);
    while (word == UINT32_MAX) {
        strip += sign;
        word = strip >= 0 && strip < strips ? hb_mask_strip(mask, strip)[y] : 0;
    }
    return run_length_to(x, sign, strip, word);
}

// The anchor's row on a line, or -1 if that is no help.
static inline int32_t anchor_row(const hb_clearance *search, int32_t dy)
{
    const int32_t y = (search->anchor.y + dy) >> HB_GRID_SHIFT;
    return search->has_anchor && y >= 0 && y < search->mask->mask->rows ? y : -1;
}

static inline int32_t shortest_in_block(hb_clearance *search, int32_t y, int32_t sign)
{
    hb_shortest_run *known = &search->runs[sign > 0][(y >> HB_STRIP_SHIFT) % HB_KNOWN_BLOCKS];
    const int32_t first_row = y & -HB_TILE_ROWS;
    if (known->first_row != first_row)
        *known = (hb_shortest_run){
            first_row,
            shortest_run(search->mask->mask, search->anchor.x >> HB_GRID_SHIFT, first_row, sign)};
    return known->length;
}

// The mover cannot be clear until its anchor has left a run of this many pixels.
static inline int64_t slide_along_run(const hb_clearance *search, int32_t sign, int32_t length)
{
    const int32_t within = search->anchor.x % HB_GRID;
    const int32_t least = hb_max(length * HB_GRID - (sign > 0 ? within : HB_GRID - 1 - within), 0);
    return (least + search->step - 1) & -search->step;
}

// The first of `count` lines, from row `y` on, whose run in one direction ends within the distance.
HB_FORCE_INLINE int32_t first_open_line(hb_clearance *search, int32_t y, int32_t dy, int32_t sign,
                                        int32_t count, int64_t distance_squared)
{
    const int32_t shortest = shortest_in_block(search, y, sign), onward = dy < 0 ? -1 : 1;
    const int64_t least = slide_along_run(search, sign, shortest);
    for (int32_t i = 0; i < count; i++, y += onward, dy += onward * HB_GRID) {
        const int64_t left = distance_squared - (int64_t)dy * dy;
        if (least * least >= left)
            break;
        const int64_t slide = slide_along_run(
            search, sign,
            run_length(search->mask->mask, search->anchor.x >> HB_GRID_SHIFT, y, sign, shortest));
        if (slide * slide < left)
            return i;
    }
    return count;
}

int32_t hb_clearance_blocked_lines(hb_clearance *search, int32_t dy, int32_t most,
                                   int64_t distance_squared)
{
    const int32_t y = anchor_row(search, dy);
    if (y < 0)
        return 0;
    int32_t count = dy < 0 ? y % HB_TILE_ROWS + 1
                           : hb_min(HB_TILE_ROWS - y % HB_TILE_ROWS, search->mask->mask->rows - y);
    count = first_open_line(search, y, dy, -1, hb_min(count, most), distance_squared);
    return first_open_line(search, y, dy, 1, count, distance_squared);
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
        for (int block = 0; search->has_anchor && block < HB_KNOWN_BLOCKS; block++)
            search->runs[i][block].first_row = -1;
    }
    if (mover->type != HB_FORM_MASK)
        hb_sides_of(mover, &search->sides);
}

int32_t hb_clearance_along(hb_clearance *search, int32_t dy, int32_t sign, int64_t limit_squared)
{
    const int32_t y = anchor_row(search, dy);
    int64_t least = 0;
    if (y >= 0) {
        const int32_t shortest = shortest_in_block(search, y, sign);
        least = slide_along_run(search, sign, shortest);
        if (least * least < limit_squared)
            least =
                slide_along_run(search, sign,
                                run_length(search->mask->mask, search->anchor.x >> HB_GRID_SHIFT, y,
                                           sign, shortest));
    }
    if (least * least >= limit_squared)
        return -1;
    // A ray is nothing but its anchor.
    const hb_ibox bounds = search->mover->bounds;
    if (y >= 0 && search->step == 1 && bounds.x1 - bounds.x0 == 1 && bounds.y1 - bounds.y0 == 1)
        return (int32_t)least;
    clearance_line line = {.mover = search->mover,
                           .mask = search->mask,
                           .sides = &search->sides,
                           .start = {search->at.x, search->at.y + dy},
                           .sign = sign,
                           .step = search->step,
                           .distance = (int32_t)least,
                           .limit = (int32_t)hb_root_up((hb_wide){0, (uint64_t)limit_squared})};
    clear_rows(&line, &search->last_blocker[sign > 0]);
    return line.distance < line.limit ? line.distance : -1;
}
