// Offsets are counted in whole pixels. Each stands for all the places that put the left of the
// mover's bounds in one column of the mask, and a convex mover's stamp has the pixels that it
// overlaps from every one of them.
#include "sweep/blocked.h"

#include "base/real.h"
#include "geometry/footprint.h"
#include "geometry/pixels.h"
#include "kernels/push_kernels.h"

enum { NOT_CACHED = INT32_MIN, WINDOW_ROWS = 2 * HB_TILE_ROWS };

// One band's scan.
typedef struct band_scan {
    hb_blocked_offsets *blocked;
    const hb_push_lines *lines;
    hb_line_band *band;
    int32_t sign;
    hb_ivec
        corner; // Of the mover's bounds at the start of the first line, from that of the mask's.
    hb_ivec stamp_tiles; // How many there are across and down.
} band_scan;

void hb_blocked_offsets_begin(hb_blocked_offsets *blocked, const hb_push_lines *lines)
{
    for (int i = 0; i < HB_KNOWN_BANDS; i++)
        blocked->bands[0][i].first_dy = blocked->bands[1][i].first_dy = blocked->stamp[i].top =
            NOT_CACHED;
    blocked->drawn_at = (hb_ivec){NOT_CACHED, NOT_CACHED};
    blocked->useful_tile = (hb_ivec){hb_form_columns(lines->mover) / (2 * HB_STRIP_WIDTH),
                                     hb_form_rows(lines->mover) / (2 * HB_TILE_ROWS)};
}

// The pixels that a convex mover covers in the row at `top`, with its left at `x`.
static hb_run covered_pixels(const hb_push_lines *lines, int32_t x, int32_t top)
{
    const hb_ibox bounds = lines->mover->bounds;
    const hb_ivec at = {x - bounds.x0, -top - bounds.y0};
    if (top >= bounds.y1 - bounds.y0)
        return (hb_run){0, 0};
    const hb_run span = hb_sides_span(&lines->sides, -at.y);
    const hb_run within = {(at.x + span.start) >> HB_GRID_SHIFT,
                           (at.x + span.end + HB_GRID - 1) >> HB_GRID_SHIFT};
    return within.start < within.end ? hb_covered_run(lines->mover, at, 0, within) : (hb_run){0, 0};
}

static const hb_stamp_rows *convex_stamp_rows(const band_scan *scan, int32_t tile_y)
{
    const int32_t top = tile_y * HB_TILE_ROWS * HB_GRID - (scan->corner.y & (HB_GRID - 1));
    hb_stamp_rows *rows =
        &scan->blocked->stamp[(2 * tile_y + (scan->band->first_dy < 0)) % HB_KNOWN_BANDS];
    if (rows->top == top)
        return rows;
    *rows = (hb_stamp_rows){top, .least = UINT16_MAX};
    const bool is_exact = scan->lines->step == HB_GRID;
    for (int32_t y = 0; y < HB_TILE_ROWS; y++) {
        // The places from which it overlaps a pixel are convex, so the two furthest stand for all.
        const hb_run first = covered_pixels(
            scan->lines, is_exact ? scan->corner.x & (HB_GRID - 1) : 0, top + y * HB_GRID);
        const hb_run last =
            is_exact ? first : covered_pixels(scan->lines, HB_GRID - 1, top + y * HB_GRID);
        if (last.start >= first.end)
            continue;
        rows->starts[y] = (uint16_t)last.start;
        rows->ends[y] = (uint16_t)first.end;
        rows->least = (uint16_t)hb_min(rows->least, last.start);
        rows->most = (uint16_t)hb_max(rows->most, first.end);
    }
    return rows;
}

// NULL if it is plain that the tile is empty.
static const uint32_t *stamp_tile(const band_scan *scan, hb_ivec tile, uint32_t *room)
{
    const hb_form *mover = scan->lines->mover;
    if (mover->type == HB_FORM_MASK)
        return hb_form_strip_rows(mover, tile.x, tile.y * HB_TILE_ROWS, HB_TILE_ROWS, room);
    const hb_stamp_rows *rows = convex_stamp_rows(scan, tile.y);
    const int32_t left = tile.x * HB_STRIP_WIDTH;
    if (rows->most <= left || rows->least >= left + HB_STRIP_WIDTH)
        return NULL;
    hb_blocked_offsets *blocked = scan->blocked;
    const hb_ivec key = {left, rows->top};
    if (key.x == blocked->drawn_at.x && key.y == blocked->drawn_at.y)
        return blocked->drawn;
    blocked->drawn_at = key;
    for (int32_t y = 0; y < HB_TILE_ROWS; y++)
        blocked->drawn[y] =
            (uint32_t)((UINT64_C(1) << hb_clamp(rows->ends[y] - left, 0, HB_STRIP_WIDTH)) -
                       (UINT64_C(1) << hb_clamp(rows->starts[y] - left, 0, HB_STRIP_WIDTH)));
    return blocked->drawn;
}

// Strikes out what one tile of the stamp blocks, of the offsets that put the mover's left in a
// strip of the mask. False once none is left.
static bool strike_by_tile(const band_scan *scan, int32_t strip, hb_ivec tile, uint32_t *open)
{
    uint32_t room[HB_TILE_ROWS], window[2][WINDOW_ROWS];
    const hb_form *mask = scan->lines->mask;
    const hb_ivec at = {strip + tile.x, (scan->corner.y >> HB_GRID_SHIFT) + tile.y * HB_TILE_ROWS};
    const uint32_t *stamp = stamp_tile(scan, tile, room);
    const hb_ibox box = {at.x * HB_STRIP_WIDTH, at.y, (at.x + 2) * HB_STRIP_WIDTH,
                         at.y + WINDOW_ROWS};
    if (!stamp || (mask->is_sampled && !hb_form_any_in_box(mask, box)))
        return true;
    return HB_KERNELS(hb_push_kernels)
        ->strike_offsets(stamp, hb_form_strip_rows(mask, at.x, at.y, WINDOW_ROWS, window[0]),
                         hb_form_strip_rows(mask, at.x + 1, at.y, WINDOW_ROWS, window[1]), open);
}

// The two tiles at each end of a range may be partly off the mask, and so rule out less.
static int32_t inner_tile(int32_t wanted, int32_t start, int32_t end)
{
    const int32_t middle = (start + end - 1) / 2;
    return hb_clamp(wanted, hb_min(start + 2, middle), hb_max(end - 3, middle));
}

// The same for the whole stamp. Where thin shapes cross, few of its tiles are of any use, and they
// lie near the last that was. So it goes outward from that one, in rings.
static bool strike_by_stamp(const band_scan *scan, int32_t strip, uint32_t *open)
{
    const hb_form *mask = scan->lines->mask;
    const int32_t row = scan->corner.y >> HB_GRID_SHIFT;
    const hb_ibox over_mask = {-strip - 1, (HB_TILE_ROWS - WINDOW_ROWS - row) >> HB_STRIP_SHIFT,
                               ((hb_form_columns(mask) - 1) >> HB_STRIP_SHIFT) + 1 - strip,
                               ((hb_form_rows(mask) - 1 - row) >> HB_STRIP_SHIFT) + 1};
    const hb_ibox tiles =
        hb_ibox_shared(over_mask, (hb_ibox){0, 0, scan->stamp_tiles.x, scan->stamp_tiles.y});
    if (tiles.x0 >= tiles.x1 || tiles.y0 >= tiles.y1)
        return true;
    const hb_ivec first = {inner_tile(scan->band->useful_tile.x, tiles.x0, tiles.x1),
                           inner_tile(scan->band->useful_tile.y, tiles.y0, tiles.y1)};
    const int32_t rings = hb_max(hb_max(first.x - tiles.x0 + 1, tiles.x1 - first.x),
                                 hb_max(first.y - tiles.y0 + 1, tiles.y1 - first.y));
    for (int32_t ring = 0; ring < rings; ring++) {
        const hb_ibox edge = {first.x - ring, first.y - ring, first.x + ring, first.y + ring};
        for (int32_t y = hb_max(edge.y0, tiles.y0); y <= hb_min(edge.y1, tiles.y1 - 1); y++) {
            const bool whole_row = y == edge.y0 || y == edge.y1;
            for (int32_t x = whole_row ? hb_max(edge.x0, tiles.x0) : edge.x0;
                 x <= hb_min(edge.x1, tiles.x1 - 1); x += whole_row ? 1 : 2 * ring) {
                if (x < tiles.x0 || strike_by_tile(scan, strip, (hb_ivec){x, y}, open))
                    continue;
                scan->band->useful_tile = (hb_ivec){x, y};
                if (!scan->band->scanned)
                    scan->blocked->useful_tile = scan->band->useful_tile;
                return false;
            }
        }
    }
    return true;
}

// How far the mover goes to reach the offset that is `pixels` from the start.
static int64_t distance_to_offset(const band_scan *scan, int32_t pixels)
{
    const int32_t within = scan->corner.x & (HB_GRID - 1);
    const int32_t lead = scan->sign > 0 ? within : HB_GRID - 1 - within;
    return hb_max(pixels * HB_GRID - (scan->lines->step == HB_GRID ? 0 : lead), 0);
}

// The bits of the next `count` offsets, the first of which is `bit`.
static uint32_t offset_bits(const band_scan *scan, int32_t bit, int32_t count)
{
    return (uint32_t)(((UINT64_C(1) << count) - 1) << (scan->sign > 0 ? bit : bit + 1 - count));
}

// Of the next `count` offsets of each line, those that are still of interest, and maybe a few more.
// Leaving out those past the bound often ends the work early.
static void wanted_offsets(const band_scan *scan, int32_t bit, int32_t count, int64_t bound_squared,
                           uint32_t *open)
{
    const hb_line_band *band = scan->band;
    const int64_t across = distance_to_offset(scan, band->scanned + count - 1);
    const int64_t down = hb_max(-band->first_dy, band->first_dy + (HB_TILE_ROWS - 1) * HB_GRID);
    for (int32_t y = 0; y < HB_TILE_ROWS; y++)
        open[y] = offset_bits(scan, bit, count);
    for (int32_t y = 0; across * across + down * down > bound_squared && y < HB_TILE_ROWS; y++) {
        const int64_t dy = band->first_dy + y * HB_GRID, spare = bound_squared - dy * dy;
        // The two extra offsets allow for the place within a pixel, and for the float's rounding.
        const int32_t reach = spare < 0 ? -3 : (int32_t)(hb_real_sqrt((float)spare) / HB_GRID);
        open[y] = offset_bits(scan, bit, hb_clamp(reach + 3 - band->scanned, 0, count));
    }
    for (uint32_t lines = band->has_open; lines; lines &= lines - 1)
        open[hb_lowest_bit(lines)] = 0;
}

// Goes on to the end of a strip.
static void scan_strip(const band_scan *scan, int64_t bound_squared)
{
    hb_line_band *band = scan->band;
    const int32_t column = (scan->corner.x >> HB_GRID_SHIFT) + scan->sign * band->scanned;
    const int32_t bit = column & (HB_STRIP_WIDTH - 1);
    const int32_t count = scan->sign > 0 ? HB_STRIP_WIDTH - bit : bit + 1;
    uint32_t open[HB_TILE_ROWS];
    wanted_offsets(scan, bit, count, bound_squared, open);
    const bool any_open = strike_by_stamp(scan, column >> HB_STRIP_SHIFT, open);
    for (int32_t y = 0; any_open && y < HB_TILE_ROWS; y++) {
        if (!open[y])
            continue;
        const int32_t further =
            scan->sign > 0 ? hb_lowest_bit(open[y]) - bit : bit - hb_highest_bit(open[y]);
        band->first_open[y] = (uint16_t)(band->scanned + further);
        band->has_open |= UINT32_C(1) << y;
    }
    band->scanned += count;
}

int32_t hb_blocked_distance(hb_blocked_offsets *blocked, const hb_push_lines *lines, int32_t dy,
                            int32_t sign, int64_t limit_squared)
{
    const int32_t line = (dy >> HB_GRID_SHIFT) & (HB_TILE_ROWS - 1), first_dy = dy - line * HB_GRID;
    hb_line_band *band =
        &blocked->bands[sign > 0][(dy >> (HB_GRID_SHIFT + HB_STRIP_SHIFT)) & (HB_KNOWN_BANDS - 1)];
    if (band->first_dy != first_dy)
        *band = (hb_line_band){first_dy, .useful_tile = blocked->useful_tile};
    const hb_ibox mover = lines->mover->bounds, mask = lines->mask->bounds;
    const band_scan scan = {
        blocked,
        lines,
        band,
        sign,
        {lines->at.x + mover.x0 - mask.x0, lines->at.y + first_dy + mover.y0 - mask.y0},
        // A convex mover may lie over one more pixel than it is long.
        {((hb_form_columns(lines->mover) + 1) >> HB_STRIP_SHIFT) + 1,
         ((hb_form_rows(lines->mover) + 1) >> HB_STRIP_SHIFT) + 1}};
    for (;;) {
        const bool has_open = band->has_open >> line & 1;
        const int64_t distance =
            distance_to_offset(&scan, has_open ? band->first_open[line] : band->scanned);
        if (distance * distance >= limit_squared)
            return -1;
        if (has_open)
            return (int32_t)distance;
        scan_strip(&scan, limit_squared + (int64_t)dy * dy);
    }
}
