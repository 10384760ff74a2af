// Finding the bullets that are near a target, a block at a time.
#include "swarm/swarm.h"

// Adds a candidate to the `*count` that are waiting, deciding those first if there is no room.
static inline void add_candidate(hb_scan *scan, size_t *count, uint32_t bullet, uint32_t target)
{
    if (HB_UNLIKELY(*count == HB_BLOCK_CANDIDATES)) {
        hb_scan_decide(scan, *count);
        *count = 0;
    }
    scan->swarm->candidates[(*count)++] = (hb_candidate){bullet, target};
}

// For targets that are all in one place. Few bullets are there, and each meets every target.
static bool scan_window(hb_scan *scan, size_t bullet_count)
{
    hb_swarm *swarm = scan->swarm;
    const size_t target_count = swarm->target_count;
    uint64_t marks[HB_BLOCK_BULLETS / HB_BULLET_GROUP];
    const bool all_valid = HB_KERNELS(hb_swarm_kernels)->mark(&scan->block, swarm->window, marks);
    const size_t groups = scan->block.count / HB_BULLET_GROUP;
    marks[groups - 1] &= UINT64_MAX >> (scan->block.count - bullet_count);

    // Visiting only the groups with a mark saves a mispredicted branch for each.
    uint64_t marked = 0;
    for (size_t group = groups; group-- > 0;)
        marked = 2 * marked + (marks[group] != 0);

    size_t count = 0;
    for (; marked; marked &= marked - 1) {
        const int group = hb_lowest_bit(marked);
        for (uint64_t bits = marks[group]; bits; bits &= bits - 1) {
            const uint32_t bullet = (uint32_t)(group * HB_BULLET_GROUP + hb_lowest_bit(bits));
            hb_ivec from, to;
            if (!hb_bullet_path(scan->bullets, scan->first + bullet, &from, &to))
                continue;
            swarm->x[bullet] = to.x;
            swarm->y[bullet] = to.y;
            for (uint32_t target = 0; target < target_count; target++)
                add_candidate(scan, &count, bullet, target);
        }
    }
    hb_scan_decide(scan, count);
    return all_valid;
}

// Lists the bullets whose cell has a target, without a branch on any of them.
static size_t list_near_bullets(const uint8_t *occupied, const uint32_t *cells, size_t count,
                                uint32_t *restrict near)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i += 4) {
        // Loads come first, so that none waits on a store whose address is not yet known.
        const size_t flags[] = {occupied[cells[i]], occupied[cells[i + 1]], occupied[cells[i + 2]],
                                occupied[cells[i + 3]]};
        for (size_t j = 0; j < 4; j++) {
            near[found] = (uint32_t)(i + j);
            found += flags[j];
        }
    }
    return found;
}

// Past this many targets in a cell, their windows are worth a look before they become candidates.
enum { CROWDED_CELL = 32 };

HB_NO_INLINE static size_t list_along_path(const hb_scan *scan, uint32_t bullet)
{
    const hb_swarm *swarm = scan->swarm;
    const hb_positions *block = &scan->block;
    const hb_ivec to = {swarm->x[bullet], swarm->y[bullet]};
    const hb_ivec from =
        block->previous_x ? hb_snap((hb_vec2){block->previous_x[bullet], block->previous_y[bullet]})
                          : to;
    const hb_ibox path = hb_path_pixels(from, to);
    return hb_target_grid_list(&swarm->grid, swarm->target_windows, swarm->target_count, path);
}

static bool scan_grid(hb_scan *scan, size_t bullet_count)
{
    hb_swarm *swarm = scan->swarm;
    const hb_target_grid grid = swarm->grid;
    const bool all_valid = HB_KERNELS(hb_swarm_kernels)
                               ->locate(&scan->block, &grid.map, swarm->cells, swarm->x, swarm->y);
    for (size_t padding = bullet_count; padding < scan->block.count; padding++)
        swarm->cells[padding] = HB_CELL_NOWHERE;
    const size_t near_count =
        list_near_bullets(grid.occupied, swarm->cells, scan->block.count, swarm->near);

    size_t count = 0;
    for (size_t i = 0; i < near_count; i++) {
        const uint32_t bullet = swarm->near[i], cell = swarm->cells[bullet];
        const uint32_t *targets = grid.entries + grid.starts[cell];
        size_t target_count = grid.starts[cell + 1] - grid.starts[cell];
        // Most cells have one target or two. Writing two and keeping those needed takes no branch.
        // HB_CELL_EVERYWHERE has no entries of its own.
        if (HB_LIKELY(target_count - 1 < 2 && count + 2 <= HB_BLOCK_CANDIDATES)) {
            swarm->candidates[count] = (hb_candidate){bullet, targets[0]};
            swarm->candidates[count + 1] = (hb_candidate){bullet, targets[1]};
            count += target_count;
            continue;
        }
        if (scan->hits->more)
            break;
        if (cell == HB_CELL_EVERYWHERE || target_count > CROWDED_CELL) {
            targets = grid.listed;
            target_count = list_along_path(scan, bullet);
        }
        for (size_t entry = 0; entry < target_count && !scan->hits->more; entry++)
            add_candidate(scan, &count, bullet, targets[entry]);
    }
    hb_scan_decide(scan, count);
    return all_valid;
}

static int64_t window_area(hb_ibox window)
{
    return (int64_t)(window.x1 - window.x0) * (window.y1 - window.y0);
}

// Finds each target's window, and `all`, the box around them. True if that box alone sorts the
// bullets well enough, as it does for one ship and its graze ring.
static bool find_windows(hb_swarm *swarm, size_t target_count, bool swept, hb_ibox *all)
{
    enum { FEW_TARGETS = 4 };
    int64_t largest = 0;
    *all = (hb_ibox){0};
    for (size_t i = 0; i < target_count; i++) {
        const hb_swarm_target *target = &swarm->targets[i];
        hb_ibox window = {0};
        if (target->form->type != HB_FORM_EMPTY)
            window = hb_window_around(hb_swarm_target_bounds(target, swept), swarm->reach);
        swarm->target_windows[i] = window;
        if (hb_window_is_empty(window))
            continue;
        *all = largest ? hb_ibox_union(*all, window) : window;
        largest = hb_max64(largest, window_area(window));
    }
    return !largest || (target_count <= FEW_TARGETS && window_area(*all) <= 4 * largest);
}

// Matchups from earlier calls no longer match their keys.
static void begin_call(hb_swarm *swarm)
{
    hb_pair_cache_make_room(swarm->cache);
    swarm->call += (uint64_t)HB_MAX_SWARM_TARGETS * 2 * HB_MAX_SWARM_SHAPES;
    if (swarm->call == 0) {
        memset(swarm->matchups, 0, swarm->matchup_count * sizeof *swarm->matchups);
        swarm->call = (uint64_t)HB_MAX_SWARM_TARGETS * 2 * HB_MAX_SWARM_SHAPES;
    }
}

// Whole groups can be read in place, and fastest from the start of a cache line. So the few bullets
// before the first line, and those after the last group, make blocks of their own.
static size_t next_block_size(const hb_bullets *bullets, size_t first, size_t most)
{
    const size_t left = bullets->count - first, line = 64;
    if (bullets->stride == sizeof(float) && left > HB_COPIED_BULLETS) {
        const size_t before_line = (line - (uintptr_t)(bullets->x + first) % line) % line;
        if (before_line >= sizeof(float))
            return before_line / sizeof(float);
    }
    return left < HB_BULLET_GROUP ? left : hb_min_size(left - left % HB_BULLET_GROUP, most);
}

static void sort_targets(hb_swarm *swarm, const hb_bullets *bullets, size_t target_count)
{
    begin_call(swarm);
    swarm->one_window =
        find_windows(swarm, target_count, bullets->previous_x != NULL, &swarm->window);
    // Targets that can hit nothing are all in one empty window, and need not be met.
    swarm->target_count = hb_window_is_empty(swarm->window) ? 0 : target_count;
    if (!swarm->one_window)
        hb_target_grid_build(&swarm->grid, swarm->target_windows, target_count, swarm->window,
                             hb_usual_bullet_span(bullets), bullets->count);
}

void hb_swarm_scan(hb_swarm *swarm, const hb_bullets *checked, size_t target_count, hb_hits *hits)
{
    if (!hb_swarm_resumes(swarm, target_count, hits))
        sort_targets(swarm, checked, target_count);
    hb_scan scan = {swarm, checked, hits, .start = hits->more ? hits->resume[0] : 0};
    if (!hits->more)
        hits->skipped_bullets = 0;
    hits->count = 0;
    hits->more = false;
    scan.first = hb_min_size((size_t)(scan.start >> 32), checked->count);

    const bool in_place = swarm->one_window && checked->stride == sizeof(float);
    const size_t most = in_place ? HB_BLOCK_BULLETS : HB_COPIED_BULLETS;
    // Blocks start small, so that little is wasted when the buffer fills at once.
    for (size_t size = 4 * HB_BULLET_GROUP; scan.first < checked->count && !hits->more;
         size = hb_min_size(4 * size, most)) {
        size_t count = next_block_size(checked, scan.first, size);
        scan.block = hb_bullet_positions(checked, scan.first, count, swarm->copies);
        const bool all_valid =
            swarm->one_window ? scan_window(&scan, count) : scan_grid(&scan, count);
        hb_scan_finish_block(&scan);
        if (hits->more)
            count = hb_next_hit(hits).bullet - scan.first;
        hits->skipped_bullets +=
            hb_count_skipped_bullets(checked, scan.first, count, swarm->shape_count, all_valid);
        scan.first += count;
    }
    swarm->pause =
        (hb_swarm_pause){hits->more ? (uintptr_t)hits : 0, target_count, hits->resume[0]};
}
