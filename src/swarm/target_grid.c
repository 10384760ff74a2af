#include "swarm/target_grid.h"

enum {
    FINEST_SHIFT = 2,
    SCREEN_CELL_BITS = 15, // Enough for fine cells over a screen, and still within a fast cache.
    SCREEN_ENTRIES = 1 << 14,
    SPARE_ENTRIES = 4,
    FEW_NEIGHBOURS = 4,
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

static size_t mark_words(size_t targets)
{
    return (targets + 63) / 64;
}

void hb_target_grid_lay_out(hb_target_grid *grid, size_t most_targets, hb_layout *layout)
{
    const size_t cells = HB_CELL_FIRST + ((size_t)1 << cell_bits_for(most_targets, SIZE_MAX));
    const size_t entries = entries_for(most_targets, SIZE_MAX) + SPARE_ENTRIES;
    grid->occupied = hb_layout_add(layout, cells, sizeof *grid->occupied);
    grid->starts = hb_layout_add(layout, cells + 1, sizeof *grid->starts);
    grid->entries = hb_layout_add(layout, entries, sizeof *grid->entries);
    grid->marks = hb_layout_add(layout, mark_words(most_targets), sizeof *grid->marks);
    grid->listed = hb_layout_add(layout, most_targets, sizeof *grid->listed);
}

// The columns and rows, before wrapping, where a path that overlaps the window can have its
// top-left. None occurs twice once wrapped.
static hb_ibox buckets_under(const hb_cell_map *map, hb_ibox window)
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
        const hb_ibox cells = buckets_under(map, windows[i]);
        entries += (uint64_t)(cells.x1 - cells.x0) * (uint64_t)(cells.y1 - cells.y0);
    }
    return entries <= room;
}

static size_t cell_count_of(const hb_cell_map *map)
{
    return HB_CELL_FIRST + ((size_t)1 << (map->column_bits + map->row_bits));
}

// Counts each cell's targets. Returns how many others an entry shares its cell with, on average.
static uint64_t count_entries(const hb_cell_map *map, const hb_ibox *windows, size_t targets,
                              uint32_t *restrict counts)
{
    uint64_t entries = 0, pairs = 0;
    memset(counts, 0, cell_count_of(map) * sizeof *counts);
    for (size_t target = 0; target < targets; target++) {
        const hb_ibox cells = buckets_under(map, windows[target]);
        for (int32_t row = cells.y0; row < cells.y1; row++)
            for (int32_t column = cells.x0; column < cells.x1; column++, entries++)
                pairs += counts[cell_at(map, column, row)]++;
    }
    return entries ? 2 * pairs / entries : 0;
}

// Takes the finest cells that fit, and counts their targets. A map that wraps must also be mostly
// empty. Even then it folds evenly spaced targets onto a few cells, as when they stand on a level's
// tiles, so coarser ones are tried while it is crowded.
static hb_cell_map choose_cells(hb_cell_map map, const hb_ibox *windows, size_t targets,
                                size_t bullets, uint32_t *counts)
{
    const int32_t cell_bits = cell_bits_for(targets, bullets);
    const size_t room = entries_for(targets, bullets);
    const size_t sparse = hb_min_size(room, 4 * targets + ((size_t)1 << cell_bits) / 16);
    hb_cell_map best = map;
    uint64_t fewest = UINT64_MAX;
    for (map.shift = FINEST_SHIFT;; map.shift++) {
        const bool wraps = shape_cell_map(&map, cell_bits);
        if (!entries_fit(&map, windows, targets, wraps ? sparse : room))
            continue;
        const uint64_t neighbours = count_entries(&map, windows, targets, counts);
        if (neighbours < fewest) {
            fewest = neighbours;
            best = map;
        }
        if (!wraps || fewest <= FEW_NEIGHBOURS || neighbours > 2 * fewest)
            break;
    }
    if (best.shift != map.shift)
        count_entries(&best, windows, targets, counts);
    return best;
}

void hb_target_grid_build(hb_target_grid *grid, const hb_ibox *windows, size_t target_count,
                          hb_ibox all, hb_ivec span, size_t bullet_count)
{
    // A counting sort: count, sum to where each cell ends, then fill backward to where it starts.
    uint32_t *starts = grid->starts, *entries = grid->entries;
    const hb_cell_map map = choose_cells((hb_cell_map){.window = all, .span = span}, windows,
                                         target_count, bullet_count, starts);
    const size_t cell_count = cell_count_of(&map);
    grid->map = map;

    uint8_t *restrict occupied = grid->occupied;
    uint32_t total = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        occupied[cell] = starts[cell] != 0;
        starts[cell] = total += starts[cell];
    }
    occupied[HB_CELL_EVERYWHERE] = 1;
    starts[cell_count] = total;
    memset(entries + total, 0, SPARE_ENTRIES * sizeof *entries);
    memset(grid->marks, 0, mark_words(target_count) * sizeof *grid->marks);

    for (size_t target = target_count; target-- > 0;) {
        const hb_ibox cells = buckets_under(&map, windows[target]);
        for (int32_t row = cells.y0; row < cells.y1; row++)
            for (int32_t column = cells.x0; column < cells.x1; column++)
                entries[--starts[cell_at(&map, column, row)]] = (uint32_t)target;
    }
}

// Marking puts the targets of several cells in order, and drops those that repeat.
static size_t list_from_cells(const hb_target_grid *grid, const hb_ibox *windows, hb_ibox cells,
                              hb_ibox path)
{
    int32_t lowest = INT32_MAX, highest = -1;
    for (int32_t row = cells.y0; row < cells.y1; row++) {
        for (int32_t column = cells.x0; column < cells.x1; column++) {
            const size_t cell = cell_at(&grid->map, column, row);
            for (uint32_t entry = grid->starts[cell]; entry < grid->starts[cell + 1]; entry++) {
                const uint32_t target = grid->entries[entry];
                if (!hb_ibox_overlap(path, windows[target]))
                    continue;
                grid->marks[target / 64] |= UINT64_C(1) << (target % 64);
                lowest = hb_min(lowest, (int32_t)(target / 64));
                highest = hb_max(highest, (int32_t)(target / 64));
            }
        }
    }
    size_t count = 0;
    for (int32_t word = lowest; word <= highest; word++)
        for (uint64_t *bits = &grid->marks[word]; *bits; *bits &= *bits - 1)
            grid->listed[count++] = (uint32_t)(word * 64 + hb_lowest_bit(*bits));
    return count;
}

size_t hb_target_grid_list(const hb_target_grid *grid, const hb_ibox *windows, size_t target_count,
                           hb_ibox path)
{
    hb_cell_map map = grid->map;
    map.span = (hb_ivec){0, 0};
    const hb_ibox cells = buckets_under(&map, path);
    // Looking in a cell costs about as much as testing four windows.
    if (4 * (uint64_t)(cells.x1 - cells.x0) * (uint64_t)(cells.y1 - cells.y0) < target_count)
        return list_from_cells(grid, windows, cells, path);
    size_t count = 0;
    for (size_t target = 0; target < target_count; target++)
        if (hb_ibox_overlap(path, windows[target]))
            grid->listed[count++] = (uint32_t)target;
    return count;
}
