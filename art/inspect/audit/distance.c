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
static int32_t lower_envelope(const hb_mask *mask, int32_t y, column *columns, parabola *lowest)
{
    int32_t count = 0;
    for (int32_t x = 0; x < mask->columns; x++) {
        column *own = &columns[x];
        for (; own->below < mask->rows; own->below++) {
            const bool set = hb_mask_bit(mask, x, own->below);
            if (set && own->below >= y)
                break;
            own->above = set ? own->below : own->above;
        }
        const int64_t gap = hb_min(own->above < 0 ? INT32_MAX : y - own->above,
                                   own->below < mask->rows ? own->below - y : INT32_MAX);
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

hb_status art_furthest_pixel(const hb_shape *from, const hb_shape *to, int64_t *squared,
                             hb_error *error)
{
    art_arena arena = {0};
    column *columns = art_allocate(&arena, (size_t)to->mask->columns, sizeof *columns);
    parabola *lowest = art_allocate(&arena, (size_t)to->mask->columns, sizeof *lowest);
    for (int32_t x = 0; columns && x < to->mask->columns; x++)
        columns[x].above = -1;

    const hb_ivec offset = hb_ivec_sub(art_tight_corner(from), art_tight_corner(to));
    *squared = 0;
    for (int32_t y = 0; columns && lowest && y < from->mask->rows; y++) {
        const int32_t count = lower_envelope(to->mask, y + offset.y, columns, lowest);
        int32_t next = 0;
        for (hb_run run = {0, 0}; hb_mask_next_run(from->mask, y, from->mask->columns, &run);) {
            for (int32_t x = run.start + offset.x; x < run.end + offset.x; x++) {
                while (next + 1 < count && lowest[next + 1].from <= x)
                    next++;
                *squared = hb_max64(*squared, value_at(columns, lowest[next].column, x));
            }
        }
    }
    const bool had_memory = columns && lowest;
    art_arena_free(&arena);
    return had_memory ? HB_OK : art_no_memory(error);
}
