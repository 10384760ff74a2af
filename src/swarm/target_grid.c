#include "swarm/target_grid.h"

enum {
    FINEST_SHIFT = 2,
    SCREEN_CELL_BITS = 15, // Enough for fine cells over a screen, and still within a fast cache.
    SCREEN_ENTRIES = 1 << 14,
    SPARE_ENTRIES = 4,
};

static int32_t bits_to_count(uint64_t count)
{
    return count > 1 ? hb_highest_bit(count - 1) + 1 : 0;
}

static int32_t cell_bits_for(size_t targets, size_t bullets)
{
    return hb_max(bits_to_count(4 * (uint64_t)targets),
                  hb_min(bits_to_count(bullets / 8), SCREEN_CELL_BITS));
}

// With large enough cells, no target is in more than four.
static size_t entries_for(size_t targets, size_t bullets)
{
    return 4 * targets + hb_min_size(bullets / 16, SCREEN_ENTRIES);
}

void hb_target_grid_lay_out(hb_target_grid *grid, size_t most_targets, hb_layout *layout)
{
    const size_t cells = HB_CELL_FIRST + ((size_t)1 << cell_bits_for(most_targets, SIZE_MAX));
    const size_t entries = most_targets + entries_for(most_targets, SIZE_MAX) + SPARE_ENTRIES;
    grid->occupied = hb_layout_add(layout, cells, sizeof *grid->occupied);
    grid->starts = hb_layout_add(layout, cells + 1, sizeof *grid->starts);
    grid->entries = hb_layout_add(layout, entries, sizeof *grid->entries);
}

// The columns and rows, before wrapping, where a path that overlaps the window can have its
// top-left. None occurs twice once wrapped.
static hb_ibox cells_under(const hb_cell_map *map, hb_ibox window)
{
    if (hb_window_is_empty(window))
        return (hb_ibox){0};
    const int32_t x0 = (window.x0 - map->span.x - map->window.x0) >> map->shift;
    const int32_t y0 = (window.y0 - map->span.y - map->window.y0) >> map->shift;
    const int32_t x1 = ((window.x1 - 1 - map->window.x0) >> map->shift) + 1;
    const int32_t y1 = ((window.y1 - 1 - map->window.y0) >> map->shift) + 1;
    return (hb_ibox){x0, y0, hb_min(x1, x0 + (1 << map->column_bits)),
                     hb_min(y1, y0 + (1 << map->row_bits))};
}

static size_t cell_at(const hb_cell_map *map, int32_t column, int32_t row)
{
    const uint32_t x = (uint32_t)column & ((1U << map->column_bits) - 1);
    const uint32_t y = (uint32_t)row & ((1U << map->row_bits) - 1);
    return HB_CELL_FIRST + (y << map->column_bits | x);
}

// Fits the map's columns and rows into `cell_bits`. True if that makes it wrap.
static bool shape_cell_map(hb_cell_map *map, int32_t cell_bits)
{
    const hb_ibox all = map->window;
    const int32_t columns =
        ((all.x1 - all.x0 - 1) >> map->shift) - (-map->span.x >> map->shift) + 1;
    const int32_t rows = ((all.y1 - all.y0 - 1) >> map->shift) - (-map->span.y >> map->shift) + 1;
    map->column_bits = bits_to_count((uint64_t)columns);
    map->row_bits = bits_to_count((uint64_t)rows);
    const bool wraps = map->column_bits + map->row_bits > cell_bits;
    while (map->column_bits + map->row_bits > cell_bits)
        --*(map->column_bits > map->row_bits ? &map->column_bits : &map->row_bits);
    return wraps;
}

static bool entries_fit(const hb_cell_map *map, const hb_ibox *windows, size_t count, size_t room)
{
    uint64_t entries = 0;
    for (size_t i = 0; i < count && entries <= room; i++) {
        const hb_ibox cells = cells_under(map, windows[i]);
        entries += (uint64_t)(cells.x1 - cells.x0) * (uint64_t)(cells.y1 - cells.y0);
    }
    return entries <= room;
}

// Takes the finest cells that fit. A map that wraps must also be mostly empty, or far-apart targets
// would share its cells.
static void choose_cell_size(hb_cell_map *map, const hb_ibox *windows, size_t targets,
                             size_t bullets)
{
    const int32_t cell_bits = cell_bits_for(targets, bullets);
    const size_t room = entries_for(targets, bullets);
    const size_t sparse = hb_min_size(room, 4 * targets + ((size_t)1 << cell_bits) / 16);
    for (map->shift = FINEST_SHIFT;; map->shift++) {
        const bool wraps = shape_cell_map(map, cell_bits);
        if (entries_fit(map, windows, targets, wraps ? sparse : room))
            return;
    }
}

void hb_target_grid_build(hb_target_grid *grid, const hb_ibox *windows, size_t target_count,
                          hb_ibox all, hb_ivec span, size_t bullet_count)
{
    hb_cell_map map = {.window = all, .span = span};
    choose_cell_size(&map, windows, target_count, bullet_count);
    grid->map = map;

    // A counting sort: count, sum to where each cell ends, then fill backward to where it starts.
    const size_t cell_count = HB_CELL_FIRST + ((size_t)1 << (map.column_bits + map.row_bits));
    uint32_t *starts = grid->starts, *entries = grid->entries;
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    starts[HB_CELL_EVERYWHERE] = (uint32_t)target_count;
    for (size_t target = 0; target < target_count; target++) {
        const hb_ibox cells = cells_under(&map, windows[target]);
        for (int32_t row = cells.y0; row < cells.y1; row++)
            for (int32_t column = cells.x0; column < cells.x1; column++)
                starts[cell_at(&map, column, row)]++;
    }

    uint8_t *restrict occupied = grid->occupied;
    uint32_t total = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        occupied[cell] = starts[cell] != 0;
        starts[cell] = total += starts[cell];
    }
    starts[cell_count] = total;
    memset(entries + total, 0, SPARE_ENTRIES * sizeof *entries);

    for (size_t target = target_count; target-- > 0;) {
        const hb_ibox cells = cells_under(&map, windows[target]);
        entries[--starts[HB_CELL_EVERYWHERE]] = (uint32_t)target;
        for (int32_t row = cells.y0; row < cells.y1; row++)
            for (int32_t column = cells.x0; column < cells.x1; column++)
                entries[--starts[cell_at(&map, column, row)]] = (uint32_t)target;
    }
}
