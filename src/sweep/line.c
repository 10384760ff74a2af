// Two masks swept: a line through their pair table.
//
// Between whole offsets, two masks share area when they do at any whole offset less than a pixel
// away on both axes. So the line is followed a row of the table at a time, and in each row the
// offsets that it comes that near to are one stretch of bits. Without a table the same walk asks
// the masks themselves.
#include "mask/pair.h"
#include "sweep/touch.h"

// The line, mirrored and moved so that it runs from (0, 0) right and down to `way`.
typedef struct table_line {
    hb_ivec from, sign, way;
    const hb_pair *pair;
    const hb_mask *a, *b;
} table_line;

// The first offset that hits from `first` to `last` in row `y`, all in the line's terms and within
// the table, or else -1.
typedef int32_t line_scan(const table_line *line, int32_t y, int32_t first, int32_t last);

HB_FORCE_INLINE int32_t scan_table(const table_line *line, int32_t y, int32_t first, int32_t last)
{
    const hb_pair *pair = line->pair;
    const uint64_t *words = hb_pair_words(pair);
    const int64_t row_start = (int64_t)(line->from.y + line->sign.y * y - pair->y0) * pair->width;
    const int32_t origin = (int32_t)row_start + line->from.x - pair->x0;
    if (line->sign.x > 0) {
        for (int32_t x = origin + first; x <= origin + last; x = (x | 63) + 1) {
            const uint64_t bits = words[x >> 6] >> (x & 63);
            const int32_t found = x + hb_lowest_bit(bits | UINT64_C(1) << 63);
            if ((bits != 0) & (found <= origin + last))
                return found - origin;
        }
    } else {
        for (int32_t x = origin - first; x >= origin - last; x = (x & ~63) - 1) {
            const uint64_t bits = words[x >> 6] << (63 - (x & 63));
            const int32_t found = x - (63 - hb_highest_bit(bits | 1));
            if ((bits != 0) & (found >= origin - last))
                return origin - found;
        }
    }
    return -1;
}

HB_FORCE_INLINE int32_t scan_masks(const table_line *line, int32_t y, int32_t first, int32_t last)
{
    for (int32_t x = first; x <= last; x++)
        if (hb_mask_overlap(line->a, line->b, line->from.x + line->sign.x * x,
                            line->from.y + line->sign.y * y))
            return x;
    return -1;
}

// When the line comes within a pixel of an offset, in units of 1 / (way.x * way.y), on each axis.
// An axis that the line starts on gives a time below zero.
static int64_t column_entry(const table_line *line, int32_t x)
{
    return (int64_t)(x - 1) * hb_max(line->way.y, 1);
}

static int64_t row_entry(const table_line *line, int32_t y)
{
    return (int64_t)(y - 1) * hb_max(line->way.x, 1);
}

static int64_t offset_entry(const table_line *line, hb_ivec offset)
{
    return hb_max64(column_entry(line, offset.x), row_entry(line, offset.y));
}

// Finds the first offset that hits, in the line's terms. `table` holds all offsets that can.
HB_FORCE_INLINE bool follow_line(const table_line *line, hb_ibox table, line_scan *scan,
                                 hb_ivec *hit)
{
    const hb_ivec from = line->from, way = line->way;
    const int32_t left = hb_max(line->sign.x > 0 ? table.x0 - from.x : from.x - table.x1 + 1, 0);
    const int32_t top = hb_max(line->sign.y > 0 ? table.y0 - from.y : from.y - table.y1 + 1, 0);
    const int32_t right =
        hb_min(line->sign.x > 0 ? table.x1 - 1 - from.x : from.x - table.x0, way.x);
    const int32_t bottom =
        hb_min(line->sign.y > 0 ? table.y1 - 1 - from.y : from.y - table.y0, way.y);
    if ((left > right) | (top > bottom) |
        (column_entry(line, left) >= row_entry(line, bottom + 2)) |
        (row_entry(line, top) >= column_entry(line, right + 2)))
        return false;
    if (!way.y) {
        *hit = (hb_ivec){scan(line, 0, left, right), 0};
        return hit->x >= 0;
    }

    // Row y is near from where the line leaves row y - 1 to where it reaches row y + 1. Those are
    // kept with 32 fraction bits. The slope is rounded down, by under 2^-32, and that adds up to
    // less than the least fraction that a true place can have, 2^-24, in any 256 rows.
    int32_t y = left > 1 ? hb_max(top, (int32_t)((int64_t)(left - 1) * way.y / way.x)) : top;
    const int64_t slope = ((int64_t)way.x << 32) / way.y;
    while (y <= bottom) {
        const int64_t start = (int64_t)(y - 1) * way.x, whole = hb_floor_divide(start, way.y);
        int64_t place = whole * (INT64_C(1) << 32) + ((start - whole * way.y) << 32) / way.y;
        for (const int32_t stop = hb_min(bottom, y + 127); y <= stop; y++, place += slope) {
            const int32_t first = hb_max((int32_t)((place + 255) >> 32), left);
            const int32_t last = hb_min((int32_t)((place + 2 * slope + UINT32_MAX) >> 32), right);
            if (first > right)
                return false;
            *hit = (hb_ivec){scan(line, y, first, last), y};
            if (hit->x < 0)
                continue;
            // The next row comes near before this one is left.
            if (y < bottom) {
                const int32_t below = hb_max((int32_t)((place + slope + 255) >> 32), left);
                const hb_ivec next = {scan(line, y + 1, below, hit->x - 1), y + 1};
                if (next.x >= 0 && offset_entry(line, next) < offset_entry(line, *hit))
                    *hit = next;
            }
            return true;
        }
    }
    return false;
}

static table_line line_between(hb_ivec from, hb_ivec to)
{
    const hb_ivec way = hb_ivec_sub(to, from), sign = {way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
    return (table_line){.from = from, .sign = sign, .way = {way.x * sign.x, way.y * sign.y}};
}

static hb_time offset_time(const table_line *line, hb_ivec hit)
{
    const bool sideways = column_entry(line, hit.x) > row_entry(line, hit.y);
    const int32_t steps = (sideways ? hit.x : hit.y) - 1;
    return hb_time_of((uint64_t)hb_max(steps, 0),
                      (uint64_t)hb_max(sideways ? line->way.x : line->way.y, 1));
}

static hb_ibox table_box(const hb_pair *pair)
{
    return (hb_ibox){pair->x0, pair->y0, pair->x0 + (int32_t)pair->width,
                     pair->y0 + (int32_t)pair->height};
}

hb_time hb_pair_line(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
    table_line line = line_between(from, to);
    line.pair = pair;
    hb_ivec hit;
    return follow_line(&line, table_box(pair), scan_table, &hit) ? offset_time(&line, hit)
                                                                 : HB_TIME_NEVER;
}

// The top-left of b's picture in a's, in pixels, when a's origin is at `at` from b's.
static hb_ivec picture_offset(const hb_form *a, const hb_form *b, hb_ivec at)
{
    return (hb_ivec){(b->points[0].x - a->points[0].x - at.x) >> HB_GRID_SHIFT,
                     (b->points[0].y - a->points[0].y - at.y) >> HB_GRID_SHIFT};
}

hb_time hb_forms_sweep_pair(const hb_pair *pair, const hb_form *a, hb_ivec from_a, hb_ivec to_a,
                            const hb_form *b, hb_ivec from_b, hb_ivec to_b)
{
    const hb_path path = hb_path_of(a, from_a, to_a, b, from_b, to_b);
    return hb_pair_line(pair, picture_offset(a, b, path.start), picture_offset(a, b, path.end));
}

bool hb_masks_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch,
                    hb_ivec *offset)
{
    table_line line =
        line_between(picture_offset(a, b, path->start), picture_offset(a, b, path->end));
    line.a = a->mask;
    line.b = b->mask;
    const hb_pair header = hb_pair_plan_for(a->mask, b->mask).header;
    hb_ivec hit;
    if (!follow_line(&line, table_box(&header), scan_masks, &hit))
        return false;

    // The line is b's way, so a normal against a's way is along it.
    const int64_t x_is_later = column_entry(&line, hit.x) - row_entry(&line, hit.y);
    *touch = (hb_touch){.time = offset_time(&line, hit),
                        .type = !hit.x && !hit.y ? HB_TOUCH_INSIDE
                                : x_is_later     ? HB_TOUCH_SIDE
                                                 : HB_TOUCH_CORNER,
                        .normal =
                            x_is_later > 0 ? (hb_ivec){line.sign.x, 0} : (hb_ivec){0, line.sign.y}};
    *offset = (hb_ivec){(int32_t)(path->start.x - (int64_t)line.sign.x * hit.x * HB_GRID),
                        (int32_t)(path->start.y - (int64_t)line.sign.y * hit.y * HB_GRID)};
    return true;
}

bool hb_pair_sweep(const hb_pair *pair, int dx0, int dy0, int dx1, int dy1, float *time)
{
    const int64_t furthest =
        hb_max64(hb_max64(hb_abs64(dx0), hb_abs64(dy0)), hb_max64(hb_abs64(dx1), hb_abs64(dy1)));
    if (!pair || furthest > 4 * HB_MAX_POSITION)
        return false;
    const hb_time found = hb_pair_line(pair, (hb_ivec){dx0, dy0}, (hb_ivec){dx1, dy1});
    if (found != HB_TIME_NEVER && time)
        *time = hb_time_to_float(found);
    return found != HB_TIME_NEVER;
}
