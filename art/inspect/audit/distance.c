// The exact distance transform of Meijster, Roerdink and Hesselink (2000), one row at a time.
//
// In a row, each column of the target offers a parabola: the squared distance to its nearest pixel.
// The lowest of them all is the squared distance to the target.
#include "compile/fit/cover.h"
#include "inspect/audit/audit.h"

typedef struct column {
    int32_t above, below; // The set rows on either side of the one reached. Below may be the end.
    int64_t height;       // The squared distance to the nearer.
} column;

typedef struct parabola {
    int32_t column;
    int64_t from; // Where it starts to be the lowest.
} parabola;

static int64_t value_at(const column *columns, int32_t index, int64_t x)
{
    return (x - index) * (x - index) + columns[index].height;
}

// Returns how many parabolas are lowest somewhere. Rows must come in order.
static int32_t lower_envelope(const art_bitmap *target, int32_t y, column *columns,
                              parabola *lowest)
{
    const int32_t rows = target->height;
    int32_t count = 0;
    for (int32_t x = 0; x < target->width; x++) {
        column *own = &columns[x];
        for (; own->below < rows; own->below++) {
            const bool set = art_bitmap_get(target, x, own->below);
            if (set && own->below >= y)
                break;
            own->above = set ? own->below : own->above;
        }
        const int64_t gap = hb_min(own->above < 0 ? INT32_MAX : y - own->above,
                                   own->below < rows ? own->below - y : INT32_MAX);
        if (gap == INT32_MAX)
            continue;
        own->height = gap * gap;
        int64_t from = INT64_MIN;
        for (; count; count--) {
            const int32_t last = lowest[count - 1].column;
            from = 1 + hb_floor_divide(value_at(columns, x, 0) - value_at(columns, last, 0),
                                       2 * (x - last));
            if (from > lowest[count - 1].from)
                break;
        }
        lowest[count++] = (parabola){x, from};
    }
    return count;
}

// No pixel from `first` to `last` is further than this from a set one in the same row.
static int64_t furthest_in_row(const hb_mask *mask, int32_t y, int32_t first, int32_t last)
{
    int start, end;
    if (!hb_mask_find_run(mask, 0, y, &start, &end))
        return INT32_MAX;
    int32_t most = hb_max(start - first, 0), gap_start = end;
    for (; hb_mask_find_run(mask, gap_start, y, &start, &end); gap_start = end)
        most = hb_max(most, (start - gap_start + 1) / 2);
    return hb_max(most, last + 1 - gap_start);
}

hb_status art_furthest_pixel(const hb_shape *from, const hb_shape *to, int64_t *squared,
                             hb_error *error)
{
    const hb_ibox target = art_tight_box(to);
    const int32_t width = target.x1 - target.x0;
    const hb_pixel_box within = hb_mask_bounds(to->mask);
    art_bitmap pixels;
    if (art_bitmap_create(&pixels, width, target.y1 - target.y0, error))
        return HB_ERR_MEMORY;
    art_bitmap_draw(&pixels, to->mask, -within.x0, -within.y0);
    art_arena arena = {0};
    column *columns = art_allocate(&arena, (size_t)width, sizeof *columns);
    parabola *lowest = art_allocate(&arena, (size_t)width, sizeof *lowest);
    for (int32_t x = 0; columns && x < width; x++)
        columns[x].above = -1;

    const hb_pixel_box rows = hb_mask_bounds(from->mask);
    const hb_ivec offset = {hb_floor(from->points[0].x) - target.x0,
                            hb_floor(from->points[0].y) - target.y0};
    *squared = 0;
    for (int32_t y = rows.y0; columns && lowest && y < rows.y1; y++) {
        // Most rows cannot beat the furthest so far, and need no envelope.
        const int32_t shift = offset.x + within.x0;
        const int64_t bound = furthest_in_row(to->mask, y + offset.y + within.y0, rows.x0 + shift,
                                              rows.x1 - 1 + shift);
        if (bound * bound <= *squared)
            continue;
        const int32_t count = lower_envelope(&pixels, y + offset.y, columns, lowest);
        int32_t next = 0;
        for (int start, end = 0; hb_mask_find_run(from->mask, end, y, &start, &end);) {
            for (int32_t x = start + offset.x; x < end + offset.x; x++) {
                while (next + 1 < count && lowest[next + 1].from <= x)
                    next++;
                *squared = hb_max64(*squared, value_at(columns, lowest[next].column, x));
            }
        }
    }
    const bool had_memory = columns && lowest;
    art_arena_free(&arena);
    art_bitmap_free(&pixels);
    return had_memory ? HB_OK : art_no_memory(error);
}
