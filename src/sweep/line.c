// Two masks swept: a line through their pair table.
//
// Between whole offsets, two masks share area when they do at any whole offset less than a pixel
// away on both axes. So the line is followed a row of the table at a time, and in each row the
// offsets that it comes that near to are one stretch of bits. Without a table the same walk asks
// the masks themselves.
#include "sweep/line.h"

#include "geometry/pixels.h"
#include "sweep/difference.h"
#include "sweep/touch.h"

enum {
    COPIED_AHEAD = 24,        // Offsets of the line that one copy of part of a view serves.
    SMALL_VIEW = 48 * 48,     // Pixels. So small a view is copied whole.
    LEAST_WAY_FOR_COPIES = 3, // On a shorter line, reading the views in place costs less.
};

// A mask, with a plain copy of the part that the other mask is passing over if it is a view.
typedef struct mask_on_line {
    const hb_form *given;
    hb_ibox window;
    const hb_form *form; // The same as `given` within the window. NULL if no pixel is there.
    hb_form_scratch scratch;
} mask_on_line;

// A line, and where its bits come from.
typedef struct table_line {
    hb_line course;
    const hb_pair *pair;
    int64_t origin, stride; // The bit of `from` in the table, and the bits from row to row.
    const hb_form *a, *b;   // With no table. Offsets are then of b's origin from a's.
    mask_on_line *copies;   // NULL, or one for each of those.
} table_line;

// The first offset that hits from `first` to `last` in row `y`, or else -1. All are in the line's
// terms and within the table, and `first` is not past `last`.
typedef int32_t line_scan(const table_line *line, int32_t y, int32_t first, int32_t last);

// Up to 64 offsets. Which way the line runs is a coin toss, so nothing branches on that.
HB_FORCE_INLINE int32_t scan_word(const table_line *line, int32_t y, int32_t first, int32_t last)
{
    const int32_t leftward = line->course.sign.x >> 1, span = last - first;
    const int32_t low = (int32_t)(line->origin + y * line->stride + (first ^ leftward) - leftward -
                                  (span & leftward));
    const uint64_t *words = hb_pair_words(line->pair);
    const uint64_t bits = (words[low >> 6] >> (low & 63) | words[(low + span) >> 6] << (-low & 63))
                          << (63 - span);
    if (!bits)
        return -1;
    const int32_t from_left = hb_lowest_bit(bits) - (63 - span),
                  from_right = 63 - hb_highest_bit(bits);
    return first + ((from_left & ~leftward) | (from_right & leftward));
}

HB_FORCE_INLINE int32_t scan_table(const table_line *line, int32_t y, int32_t first, int32_t last)
{
    for (; HB_UNLIKELY(last - first > 63); first += 64) {
        const int32_t found = scan_word(line, y, first, first + 63);
        if (found >= 0)
            return found;
    }
    return scan_word(line, y, first, last);
}

// Gives a form that is the same as the mask under `other`, the bounds of a mask that is on its way
// by `ahead`. NULL if it has no pixel there.
static const hb_form *mask_under(mask_on_line *it, hb_ibox other, hb_ivec ahead)
{
    const hb_ibox all = it->given->bounds, needed = hb_ibox_shared(all, other);
    if (hb_ibox_holds(it->window, needed))
        return it->form;
    // The walk also steps back a little, from the end of one row to the start of the next.
    const hb_ibox passed = hb_ibox_union(hb_ibox_move(other, ahead), other);
    const bool is_small = hb_form_columns(it->given) * hb_form_rows(it->given) <= SMALL_VIEW;
    it->window = is_small ? all : hb_ibox_shared(all, hb_ibox_grown(passed, 2 * HB_GRID));
    const hb_ibox pixels = hb_ibox_pixels(hb_ibox_move(it->window, (hb_ivec){-all.x0, -all.y0}));
    it->form = is_small || hb_form_any_in_box(it->given, pixels)
                   ? hb_form_copy_part(it->given, it->window, &it->scratch)
                   : NULL;
    return it->form;
}

static bool copies_overlap(const table_line *line, hb_ivec offset)
{
    const hb_line *course = &line->course;
    const int32_t longer = hb_max(hb_max(course->way.x, course->way.y), COPIED_AHEAD);
    const hb_ivec ahead = {course->sign.x * (course->way.x * COPIED_AHEAD / longer) * HB_GRID,
                           course->sign.y * (course->way.y * COPIED_AHEAD / longer) * HB_GRID};
    const hb_form *a = mask_under(&line->copies[0], hb_ibox_move(line->b->bounds, offset), ahead);
    const hb_form *b =
        a ? mask_under(&line->copies[1],
                       hb_ibox_move(line->a->bounds, (hb_ivec){-offset.x, -offset.y}),
                       (hb_ivec){-ahead.x, -ahead.y})
          : NULL;
    return b && hb_mask_forms_overlap(a, b, offset);
}

HB_FORCE_INLINE int32_t scan_masks(const table_line *line, int32_t y, int32_t first, int32_t last)
{
    const hb_line *course = &line->course;
    for (int32_t x = first; x <= last; x++) {
        const hb_ivec offset = {(course->from.x + course->sign.x * x) * HB_GRID,
                                (course->from.y + course->sign.y * y) * HB_GRID};
        if (line->copies ? copies_overlap(line, offset)
                         : hb_mask_forms_overlap(line->a, line->b, offset))
            return x;
    }
    return -1;
}

// When the line comes within a pixel of an offset, in units of 1 / (way.x * way.y), on each axis.
// An axis that the line starts on gives a time below zero.
static int64_t column_entry(const table_line *line, int32_t x)
{
    return (int64_t)(x - 1) * hb_max(line->course.way.y, 1);
}

static int64_t row_entry(const table_line *line, int32_t y)
{
    return (int64_t)(y - 1) * hb_max(line->course.way.x, 1);
}

static int64_t offset_entry(const table_line *line, hb_ivec offset)
{
    return hb_max64(column_entry(line, offset.x), row_entry(line, offset.y));
}

// Where the line is at the start of a row is kept with this many fraction bits. The slope is
// rounded down. In a stretch of rows, that loses less than the least fraction of a true place,
// 2^-24.
enum { LINE_SHIFT = 37, LINE_SLACK = (1 << (LINE_SHIFT - 24)) - 1, LINE_STRETCH = 4096 };

static int64_t place_at_row(hb_ivec way, int32_t y)
{
    const int64_t across = (int64_t)y * way.x;
    return (across / way.y << LINE_SHIFT) + (across % way.y << LINE_SHIFT) / way.y;
}

// Finds the first offset that hits, in the line's terms.
HB_FORCE_INLINE bool follow_line(const table_line *line, line_scan *scan, hb_ivec *hit)
{
    const hb_ivec way = line->course.way;
    const int32_t left = line->course.first.x, right = line->course.last.x;
    const int32_t top = line->course.first.y, bottom = line->course.last.y;
    if (((right - left) | (bottom - top) |
         (row_entry(line, bottom + 2) - column_entry(line, left) - 1) |
         (column_entry(line, right + 2) - row_entry(line, top) - 1)) < 0)
        return false;
    if (!way.y) {
        *hit = (hb_ivec){scan(line, 0, left, right), 0};
        return hit->x >= 0;
    }

    // Row y is near from where the line leaves row y - 1 to where it reaches row y + 1.
    const int64_t slope = ((int64_t)way.x << LINE_SHIFT) / way.y;
    const int64_t round_up = 2 * slope + (INT64_C(1) << LINE_SHIFT) - 1;
    for (int32_t y = hb_line_top(&line->course); y <= bottom;) {
        int64_t place = y < LINE_STRETCH / 2 ? (y - 1) * slope : place_at_row(way, y - 1);
        for (const int32_t stop = hb_min(bottom, y + LINE_STRETCH / 2); y <= stop;
             y++, place += slope) {
            const int32_t first = hb_max((int32_t)((place + LINE_SLACK) >> LINE_SHIFT), left);
            const int32_t last = hb_min((int32_t)((place + round_up) >> LINE_SHIFT), right);
            if (first > right)
                return false;
            const int32_t x = scan(line, y, first, last);
            if (x < 0)
                continue;
            // The next row comes near before this one is left.
            const int32_t below =
                hb_clamp((int32_t)((place + slope + LINE_SLACK) >> LINE_SHIFT), left, x);
            const int32_t next_y = hb_min(y + 1, bottom), next_x = scan(line, next_y, below, x);
            const hb_ivec here = {x, y}, next = {next_x, next_y};
            *hit = next_x >= 0 && offset_entry(line, next) < offset_entry(line, here) ? next : here;
            return true;
        }
    }
    return false;
}

static inline hb_time offset_time(const table_line *line, hb_ivec hit)
{
    const int32_t sideways = -(column_entry(line, hit.x) > row_entry(line, hit.y));
    const int32_t steps = ((hit.x & sideways) | (hit.y & ~sideways)) - 1;
    const int32_t way = (line->course.way.x & sideways) | (line->course.way.y & ~sideways);
    return hb_time_of((uint32_t)hb_max(steps, 0), (uint32_t)hb_max(way, 1));
}

hb_time hb_pair_line_scalar(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
    table_line line = {hb_line_through(pair, from, to), .pair = pair};
    line.origin = (int64_t)(from.y - pair->y0) * pair->width + (from.x - pair->x0);
    line.stride = (int64_t)line.course.sign.y * pair->width;
    hb_ivec hit;
    return follow_line(&line, scan_table, &hit) ? offset_time(&line, hit) : HB_TIME_NEVER;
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

static bool walk_masks(const hb_form *a, const hb_form *b, mask_on_line *copies,
                       const hb_path *path, hb_touch *touch, hb_ivec *offset)
{
    // Every offset at which the bounds overlap.
    const hb_ibox box = hb_ibox_pixels(hb_ibox_difference(b->bounds, a->bounds));
    const hb_pair offsets = {box.x0 + 1, box.y0 + 1, (uint32_t)(box.x1 - box.x0 - 1),
                             (uint32_t)(box.y1 - box.y0 - 1)};
    const hb_ivec from = {-path->start.x >> HB_GRID_SHIFT, -path->start.y >> HB_GRID_SHIFT};
    const hb_ivec to = {-path->end.x >> HB_GRID_SHIFT, -path->end.y >> HB_GRID_SHIFT};
    const table_line line = {hb_line_through(&offsets, from, to), .a = a, .b = b, .copies = copies};
    hb_ivec hit;
    if (!follow_line(&line, scan_masks, &hit))
        return false;

    // The line is b's way, so a normal against a's way is along it.
    const int64_t x_is_later = column_entry(&line, hit.x) - row_entry(&line, hit.y);
    *touch = (hb_touch){.time = offset_time(&line, hit),
                        .type = !hit.x && !hit.y ? HB_TOUCH_INSIDE
                                : x_is_later     ? HB_TOUCH_SIDE
                                                 : HB_TOUCH_CORNER,
                        .normal = x_is_later > 0 ? (hb_ivec){line.course.sign.x, 0}
                                                 : (hb_ivec){0, line.course.sign.y}};
    *offset = (hb_ivec){(int32_t)(path->start.x - (int64_t)line.course.sign.x * hit.x * HB_GRID),
                        (int32_t)(path->start.y - (int64_t)line.course.sign.y * hit.y * HB_GRID)};
    return true;
}

// The walk tests many offsets, so it reads copies of views, which are made as it goes.
HB_NO_INLINE static bool views_touch(const hb_form *a, const hb_form *b, const hb_path *path,
                                     hb_touch *touch, hb_ivec *offset)
{
    if (!hb_path_meets_box(path, hb_ibox_difference(a->bounds, b->bounds)))
        return false;
    if (hb_forms_overlap(a, path->start, b, (hb_ivec){0, 0})) {
        *touch = (hb_touch){.time = 0, .type = HB_TOUCH_INSIDE};
        *offset = path->start;
        return true;
    }
    const int64_t way = (hb_abs64(path->dx) + hb_abs64(path->dy)) >> HB_GRID_SHIFT;
    if (way < LEAST_WAY_FOR_COPIES)
        return way && walk_masks(a, b, NULL, path, touch, offset);
    mask_on_line copies[2];
    for (int i = 0; i < 2; i++) {
        copies[i].form = copies[i].given = i ? b : a;
        copies[i].window = copies[i].given->is_view ? (hb_ibox){0} : copies[i].given->bounds;
    }
    return walk_masks(a, b, copies, path, touch, offset);
}

bool hb_masks_touch(const hb_form *a, const hb_form *b, const hb_path *path, hb_touch *touch,
                    hb_ivec *offset)
{
    return a->is_sampled || b->is_sampled ? views_touch(a, b, path, touch, offset)
                                          : walk_masks(a, b, NULL, path, touch, offset);
}

static inline bool offset_in_range(int offset)
{
    return offset >= -4 * HB_MAX_POSITION && offset <= 4 * HB_MAX_POSITION;
}

bool hb_pair_sweep(const hb_pair *pair, int dx0, int dy0, int dx1, int dy1, float *time)
{
    if (!pair || !offset_in_range(dx0) || !offset_in_range(dy0) || !offset_in_range(dx1) ||
        !offset_in_range(dy1))
        return false;
    const hb_time found = hb_pair_line(pair, (hb_ivec){dx0, dy0}, (hb_ivec){dx1, dy1});
    if (found != HB_TIME_NEVER && time)
        *time = hb_time_to_float(found);
    return found != HB_TIME_NEVER;
}
