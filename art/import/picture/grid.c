#include "import/picture/grid.h"

#include "base/integer.h"

enum { LEAST_CELL = 8, MOST_SPACING = 2 };

// An image seen along x or along y: `length` lines, each of `breadth` pixels.
typedef struct image_axis {
    const uint8_t *alphas;
    size_t line_step, pixel_step;
    int length, breadth;
    int art_start, art_end; // No line outside these has art.
} image_axis;

static image_axis axis_of(const art_image *image, bool is_y)
{
    return is_y ? (image_axis){image->rgba + 3, image->stride, 4, image->height, image->width, 0,
                               image->height}
                : (image_axis){image->rgba + 3, 4, image->stride, image->width,
                               image->height,   0, image->width};
}

// How many pixels from `first` to `end` are set in both lines, counting no further than `most`.
static int count_shared(const image_axis *axis, int line, int other, int first, int end, int most)
{
    const uint8_t *a = axis->alphas + (size_t)line * axis->line_step;
    const uint8_t *b = axis->alphas + (size_t)other * axis->line_step;
    int count = 0;
    for (int i = first; i < end && count < most; i++)
        count += a[(size_t)i * axis->pixel_step] && b[(size_t)i * axis->pixel_step];
    return count;
}

// Whether any pixel is set in these lines. It goes row by row, as the pixels lie in memory.
static bool has_art(const image_axis *axis, int first, int end)
{
    first = hb_max(first, axis->art_start);
    end = hb_min(end, axis->art_end);
    const bool is_x = axis->line_step < axis->pixel_step;
    const int rows = is_x ? axis->breadth : end - first,
              columns = is_x ? end - first : axis->breadth;
    for (int y = 0; columns > 0 && y < rows; y++) {
        const uint8_t *alphas = axis->alphas + (size_t)first * axis->line_step +
                                (size_t)y * (is_x ? axis->pixel_step : axis->line_step);
        int any = 0;
        for (size_t x = 0; x < (size_t)columns; x++)
            any |= alphas[4 * x];
        if (any)
            return true;
    }
    return false;
}

// Some sheets have their margin on the top and left only.
static int count_cells(int length, int step, const art_grid *grid)
{
    const int inside = length - 2 * grid->margin + grid->spacing;
    return (inside > 0 && inside % step == 0 ? inside : inside + grid->margin) / step;
}

hb_status art_fit_grid(const art_image *image, art_grid *grid, hb_error *error)
{
    const image_axis x = axis_of(image, false), y = axis_of(image, true);
    const int step_x = grid->width + grid->spacing, step_y = grid->height + grid->spacing;
    grid->columns = count_cells(image->width, step_x, grid);
    grid->rows = count_cells(image->height, step_y, grid);
    if (grid->columns < 1 || grid->rows < 1 ||
        has_art(&x, 2 * grid->margin + grid->columns * step_x, x.length) ||
        has_art(&y, 2 * grid->margin + grid->rows * step_y, y.length))
        return hb_fail(error, HB_ERR_FORMAT,
                       "the picture is %dx%d, which does not divide into --grid cells of %dx%d",
                       image->width, image->height, grid->width, grid->height);
    if (grid->columns * grid->rows > HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "--grid makes %d frames; the limit is %d",
                       grid->columns * grid->rows, HB_MAX_TABLE_ITEMS);
    return HB_OK;
}

art_image art_grid_cell(const art_grid *grid, const art_image *image, int cell)
{
    return art_crop(image, grid->margin + cell % grid->columns * (grid->width + grid->spacing),
                    grid->margin + cell / grid->columns * (grid->height + grid->spacing),
                    grid->width, grid->height);
}

// Frames that fill their cells touch here and there: far less than the lines within them do.
static bool is_seam(const image_axis *axis, int line, int size, bool may_touch)
{
    enum { SEAM_RATIO = 6 };
    const int breadth = axis->breadth, reach = size / 2;
    const int touching = count_shared(axis, line - 1, line, 0, breadth, may_touch ? breadth : 1);
    const int enough = SEAM_RATIO * touching;
    return !touching ||
           (may_touch && enough <= breadth &&
            count_shared(axis, line - reach - 1, line - reach, 0, breadth, enough) == enough &&
            count_shared(axis, line + reach - 1, line + reach, 0, breadth, enough) == enough);
}

// Whether no art crosses from one of `count` bands to the next, and each has some. The last
// quarter of them may be spare.
static bool divides_cleanly(const image_axis *axis, const art_grid *gaps, int size, int count)
{
    const int step = size + gaps->spacing, filled = count - count / 4;
    if (axis->art_start >= gaps->margin + size ||
        axis->art_end <= gaps->margin + (filled - 1) * step)
        return false;
    for (int i = 1; i < count; i++) {
        const int start = gaps->margin + i * step;
        if (gaps->spacing ? has_art(axis, start - gaps->spacing, start)
                          : !is_seam(axis, start, size, count > 2))
            return false;
    }
    for (int i = 0; i < filled; i++)
        if (!has_art(axis, gaps->margin + i * step, gaps->margin + i * step + size))
            return false;
    return true;
}

// The most bands that an axis divides into.
static int count_bands(const image_axis *axis, const art_grid *gaps, int *size)
{
    const int inside = axis->length - 2 * gaps->margin + gaps->spacing;
    int count = inside / (LEAST_CELL + gaps->spacing);
    while (count > 1 &&
           (inside % count || !divides_cleanly(axis, gaps, inside / count - gaps->spacing, count)))
        count--;
    count = count ? count : 1;
    *size = inside / count - gaps->spacing;
    return count;
}

// Lettering, and a sprite in pieces, have gaps too: but few, and not a sprite's width apart.
static bool is_convincing(const art_grid *grid)
{
    const int cells = grid->columns * grid->rows;
    if (grid->width == grid->height)
        return cells >= 2;
    return (!grid->spacing || (grid->columns > 1 && grid->rows > 1)) && cells >= 3 &&
           grid->width <= 4 * grid->height && grid->height <= 4 * grid->width;
}

bool art_suggest_grid(const art_image *image, art_grid *out)
{
    image_axis x = axis_of(image, false), y = axis_of(image, true);
    const hb_pixel_box art = art_visible_box(image);
    *out = (art_grid){0};
    if (x.length < LEAST_CELL || y.length < LEAST_CELL || !art.y1)
        return false;
    x.art_start = art.x0, x.art_end = art.x1;
    y.art_start = art.y0, y.art_end = art.y1;
    for (int spacing = 0; spacing <= MOST_SPACING; spacing++)
        for (int margin = 0; margin <= spacing; margin++) {
            art_grid grid = {.margin = margin, .spacing = spacing};
            if (has_art(&x, 0, margin) || has_art(&y, 0, margin))
                break;
            grid.columns = count_bands(&x, &grid, &grid.width);
            grid.rows = count_bands(&y, &grid, &grid.height);
            if (is_convincing(&grid) && grid.columns * grid.rows > out->columns * out->rows)
                *out = grid;
        }
    return out->columns > 0;
}

typedef struct edge_counts {
    int64_t crossed, within; // Pixels that run on across the cells' edges, and their middles.
    int joined;              // Edges that art crosses from end to end.
} edge_counts;

// Where two sprites only touch, the art is narrower than it is a little way into them.
static bool is_pinched(const image_axis *axis, int line, int size, int first, int length)
{
    const int reach = hb_max(size / 8, 1), end = first + length;
    if (line - reach < 1 || line + reach >= axis->length)
        return false;
    const int beside = count_shared(axis, line - reach - 1, line - reach, first, end, length) +
                       count_shared(axis, line + reach - 1, line + reach, first, end, length);
    return 2 * count_shared(axis, line - 1, line, first, end, length) < beside - beside / 16;
}

// The edges between a band's cells are `length` long.
static void count_edges(const image_axis *axis, const art_grid *grid, int size, int count,
                        int length, int bands, edge_counts *counts)
{
    for (int band = 0; band < bands; band++)
        for (int i = 1; i < count; i++) {
            const int line = grid->margin + i * (size + grid->spacing) - grid->spacing;
            const int first = grid->margin + band * (length + grid->spacing);
            const int shared = count_shared(axis, line - 1, line, first, first + length, length);
            const int middle = line - size / 2 - 1;
            counts->crossed += shared && !is_pinched(axis, line, size, first, length) ? shared : 0;
            counts->within += count_shared(axis, middle, middle + 1, first, first + length, length);
            counts->joined += shared == length;
        }
}

bool art_grid_cuts_art(const art_grid *grid, const art_image *image)
{
    const image_axis x = axis_of(image, false), y = axis_of(image, true);
    edge_counts across = {0}, down = {0};
    if (grid->width < 2 || grid->height < 2)
        return false;
    count_edges(&x, grid, grid->width, grid->columns, grid->height, grid->rows, &across);
    count_edges(&y, grid, grid->height, grid->rows, grid->width, grid->columns, &down);
    // Frames that fill their cells touch here and there.
    const bool cuts_across = 3 * across.crossed > across.within,
               cuts_down = 3 * down.crossed > down.within;
    art_grid better;
    if (!cuts_across && !cuts_down)
        return false;
    if (art_suggest_grid(image, &better))
        return (cuts_across && (grid->width + grid->spacing) % (better.width + better.spacing)) ||
               (cuts_down && (grid->height + grid->spacing) % (better.height + better.spacing));
    return !across.joined && !down.joined && grid->width >= LEAST_CELL &&
           grid->height >= LEAST_CELL;
}
