// Finding the bullets that are near a target, a block at a time.
#include "swarm/matchup.h"

enum {
    // Past this many targets in a cell, their windows are worth a look before they are candidates.
    CROWDED_CELL = 32,
};

// Adds a candidate to the `count` that are waiting, and decides them once there is no more room.
// Returns the new count.
static inline size_t add_candidate(hb_scan *scan, size_t count, uint32_t bullet, uint32_t target)
{
    scan->swarm->candidates[count++] = (hb_candidate){bullet, target};
    if (HB_LIKELY(count < HB_BLOCK_CANDIDATES))
        return count;
    hb_scan_decide(scan, count);
    return 0;
}

// A kernel may mark a bullet that is invalid, or that only pads the block.
static inline bool is_real_bullet(const hb_scan *scan, uint32_t bullet)
{
    const hb_positions *block = &scan->block;
    return bullet < scan->count &&
           hb_coordinate_is_valid(block->x[bullet]) & hb_coordinate_is_valid(block->y[bullet]) &&
           (!block->previous_x || hb_coordinate_is_valid(block->previous_x[bullet]) &
                                      hb_coordinate_is_valid(block->previous_y[bullet]));
}

// For targets that are all in one place. Few bullets are there, and each meets every target.
static bool scan_window(hb_scan *scan)
{
    hb_swarm *swarm = scan->swarm;
    hb_marks marks;
    const bool all_valid = HB_KERNELS(hb_swarm_kernels)->mark(&scan->block, &swarm->region, &marks);
    size_t count = 0;
    for (size_t i = 0; i < marks.count && !scan->hits->more; i++) {
        for (uint64_t bits = marks.groups[i].bits; bits; bits &= bits - 1) {
            const uint32_t bullet = (uint32_t)marks.groups[i].first + (uint32_t)hb_lowest_bit(bits);
            if (all_valid ? bullet < scan->count : is_real_bullet(scan, bullet))
                for (uint32_t target = 0; target < swarm->target_count; target++)
                    count = add_candidate(scan, count, bullet, target);
        }
    }
    hb_scan_decide(scan, count);
    return all_valid;
}

// Gives each loner its pass, which adds to `loners_near` and `is_near`.
static bool mark_near_loners(hb_scan *scan)
{
    hb_swarm *swarm = scan->swarm;
    bool all_valid = false;
    for (size_t loner = 0; loner < swarm->loner_count; loner++) {
        hb_marks marks;
        all_valid |=
            HB_KERNELS(hb_swarm_kernels)->mark(&scan->block, &swarm->loners[loner].region, &marks);
        for (size_t i = 0; i < marks.count; i++) {
            for (uint64_t bits = marks.groups[i].bits; bits; bits &= bits - 1) {
                const size_t bullet = marks.groups[i].first + (size_t)hb_lowest_bit(bits);
                swarm->loners_near[bullet] |= UINT64_C(1) << loner;
                swarm->is_near[bullet] = 1;
            }
        }
    }
    return all_valid;
}

static hb_ibox pixels_of_path(const hb_scan *scan, uint32_t bullet)
{
    const hb_ivec to = hb_scan_position(scan, bullet);
    return hb_path_pixels(scan->block.previous_x ? hb_scan_path_start(scan, bullet) : to, to);
}

// The targets that the index has for a bullet, in order.
static size_t list_indexed_targets(const hb_scan *scan, uint32_t bullet, const uint32_t **targets)
{
    const hb_swarm *swarm = scan->swarm;
    const hb_target_grid *grid = &swarm->grid;
    size_t count = 0;
    *targets = grid->listed;
    if (swarm->index == HB_INDEX_SETS) {
        const hb_ibox path = pixels_of_path(scan, bullet);
        for (uint32_t first = 0; first < swarm->target_count; first += 64) {
            uint64_t set = hb_targets_at(&swarm->sets.words[first / 64], swarm->places[bullet]);
            for (; set; set &= set - 1) {
                grid->listed[count] = first + (uint32_t)hb_lowest_bit(set);
                count += hb_ibox_overlap(path, swarm->target_windows[grid->listed[count]]);
            }
        }
    } else if (swarm->index == HB_INDEX_GRID) {
        const uint32_t cell = swarm->places[bullet];
        count = grid->starts[cell + 1] - grid->starts[cell];
        if (cell == HB_CELL_EVERYWHERE || count > CROWDED_CELL)
            return hb_target_grid_list(grid, swarm->target_windows, swarm->target_count,
                                       pixels_of_path(scan, bullet));
        *targets = grid->entries + grid->starts[cell];
    }
    return count;
}

// The way that suits any bullet: its targets from the index and its loners, merged in order.
HB_NO_INLINE static size_t add_all_candidates(hb_scan *scan, size_t count, uint32_t bullet)
{
    hb_swarm *swarm = scan->swarm;
    uint64_t loners = swarm->loners_near[bullet];
    swarm->loners_near[bullet] = 0;
    if (scan->hits->more || !is_real_bullet(scan, bullet))
        return count;
    const uint32_t *next;
    size_t left = list_indexed_targets(scan, bullet, &next);
    while (left || loners) {
        uint32_t target = loners ? swarm->loners[hb_lowest_bit(loners)].target : UINT32_MAX;
        if (left && *next < target) {
            target = *next++;
            left--;
        } else {
            loners &= loners - 1;
        }
        count = add_candidate(scan, count, bullet, target);
    }
    return count;
}

HB_FORCE_INLINE bool index_has_target(const hb_swarm *swarm, const uint8_t *occupied,
                                      const uint32_t *place, size_t set_words)
{
    if (!set_words)
        return occupied[*place];
    // Each half of a place is quicker to load than to pick out.
    const uint32_t one = 1;
    const size_t low_half = !*(const uint8_t *)&one;
    uint16_t column, row;
    memcpy(&column, (const char *)place + 2 * low_half, sizeof column);
    memcpy(&row, (const char *)place + 2 * !low_half, sizeof row);
    uint64_t targets = 0;
    for (size_t word = 0; word < set_words; word++)
        targets |= swarm->sets.words[word].columns[column] & swarm->sets.words[word].rows[row];
    return targets != 0;
}

// Fills `is_near` from the sets, or with no `set_words` from the grid. This loop has time to spare
// for memory, so it asks for the next block. An address past the arrays is only a hint.
HB_FORCE_INLINE void look_up_places(const hb_scan *scan, size_t set_words)
{
    enum { LINE = 64 / sizeof(float) };
    hb_swarm *swarm = scan->swarm;
    const hb_positions block = scan->block;
    const uint8_t *occupied = swarm->grid.occupied;
    for (size_t padding = scan->count; padding % HB_BULLET_GROUP; padding++)
        swarm->places[padding] =
            set_words ? swarm->sets.map.count + HB_STRIPE_NOWHERE : HB_CELL_NOWHERE;
    // With pointers that move, WebAssembly's loads take the rest of each address as a constant.
    const uint32_t *places = swarm->places;
    uint8_t *is_near = swarm->is_near;
    for (size_t first = 0; first < block.count; first += LINE, places += LINE, is_near += LINE) {
        const uintptr_t ahead = (first + block.count) * sizeof(float);
        HB_PREFETCH((uintptr_t)block.x + ahead);
        HB_PREFETCH((uintptr_t)block.y + ahead);
        if (block.previous_x) {
            HB_PREFETCH((uintptr_t)block.previous_x + ahead);
            HB_PREFETCH((uintptr_t)block.previous_y + ahead);
        }
        HB_UNROLL_BY(16)
        for (size_t i = 0; i < LINE; i++)
            is_near[i] = index_has_target(swarm, occupied, places + i, set_words);
    }
}

// Completes `is_near`, which the index has filled, and lists those bullets in `nearby`.
static size_t list_nearby(hb_scan *scan, bool *all_valid)
{
    hb_swarm *swarm = scan->swarm;
    *all_valid |= mark_near_loners(scan);
    return HB_KERNELS(hb_swarm_kernels)
        ->list_flagged(swarm->is_near, scan->block.count, swarm->nearby);
}

static bool scan_loners(hb_scan *scan)
{
    hb_swarm *swarm = scan->swarm;
    bool all_valid = false;
    memset(swarm->is_near, 0, sizeof swarm->is_near);
    size_t count = 0;
    for (size_t i = 0, nearby = list_nearby(scan, &all_valid); i < nearby; i++)
        count = add_all_candidates(scan, count, swarm->nearby[i]);
    hb_scan_decide(scan, count);
    return all_valid;
}

static bool scan_grid(hb_scan *scan)
{
    hb_swarm *swarm = scan->swarm;
    const hb_target_grid grid = swarm->grid;
    bool all_valid =
        HB_KERNELS(hb_swarm_kernels)->find_cells(&scan->block, &grid.map, swarm->places);
    look_up_places(scan, 0);

    size_t count = 0;
    for (size_t i = 0, nearby = list_nearby(scan, &all_valid); i < nearby; i++) {
        const uint32_t bullet = swarm->nearby[i], *starts = grid.starts + swarm->places[bullet];
        const size_t target_count = starts[1] - starts[0];
        // Most cells have one target or two. Writing two and keeping those needed takes no branch.
        // HB_CELL_EVERYWHERE has no entries of its own.
        if (HB_LIKELY(target_count - 1 < 2 && count + 2 < HB_BLOCK_CANDIDATES &&
                      !swarm->loners_near[bullet])) {
            swarm->candidates[count] = (hb_candidate){bullet, grid.entries[starts[0]]};
            swarm->candidates[count + 1] = (hb_candidate){bullet, grid.entries[starts[0] + 1]};
            count += target_count;
        } else {
            count = add_all_candidates(scan, count, bullet);
        }
    }
    hb_scan_decide(scan, count);
    return all_valid;
}

// Two circles are quicker to test than to list as a candidate. This reports the hits of the nearby
// bullets for as long as there is sure to be room, and returns how many bullets that was.
static size_t report_circles(const hb_scan *scan, size_t nearby)
{
    const hb_swarm *swarm = scan->swarm;
    hb_hits *hits = scan->hits;
    if (hits->capacity - hits->count < swarm->target_count)
        return 0;
    const float *x = scan->block.x, *y = scan->block.y;
    const hb_matchup *matchups = swarm->matchups;
    const uint32_t first = (uint32_t)scan->first;
    const hb_hit *const last = hits->items + (hits->capacity - swarm->target_count);
    hb_hit *next = hits->items + hits->count;
    size_t i = 0;
    for (; i < nearby && next <= last; i++) {
        const uint32_t bullet = swarm->nearby[i];
        const hb_ivec at = hb_snap_bullet(x, y, bullet);
        uint64_t targets = hb_targets_at(swarm->sets.words, swarm->places[bullet]);
        do {
            const uint32_t target = (uint32_t)hb_lowest_bit(targets);
            const hb_ivec gap = hb_ivec_sub(at, matchups[target].centre);
            *next = (hb_hit){first + bullet, target, 0};
            next += (uint64_t)hb_dot(gap, gap) < matchups[target].limit;
        } while (targets &= targets - 1);
    }
    hits->count = (size_t)(next - hits->items);
    return i;
}

HB_FORCE_INLINE bool scan_set_words(hb_scan *scan, bool two_words)
{
    hb_swarm *swarm = scan->swarm;
    const hb_stripe_sets *sets = swarm->sets.words;
    bool all_valid =
        HB_KERNELS(hb_swarm_kernels)->find_stripes(&scan->block, &swarm->sets.map, swarm->places);
    look_up_places(scan, two_words ? 2 : 1);

    const size_t nearby = list_nearby(scan, &all_valid);
    const uint32_t everywhere = (swarm->sets.map.count + HB_STRIPE_EVERYWHERE) * 0x10001;
    const bool any_loners = swarm->loner_count;
    const bool is_plain = !two_words && !any_loners && !scan->bullets->first_hit_only &&
                          scan->start <= (uint64_t)scan->first << 32;
    size_t count = 0;
    for (size_t i = is_plain && swarm->only_circles ? report_circles(scan, nearby) : 0; i < nearby;
         i++) {
        const uint32_t bullet = swarm->nearby[i], place = swarm->places[bullet];
        if (HB_UNLIKELY(place == everywhere || (any_loners && swarm->loners_near[bullet]))) {
            count = add_all_candidates(scan, count, bullet);
            continue;
        }
        uint64_t low = hb_targets_at(sets, place);
        uint64_t high = two_words ? hb_targets_at(sets + 1, place) : 0;
        do {
            // Which word comes next is a coin toss, so there is no branch on it.
            const uint64_t in_high = two_words && !low;
            count = add_candidate(scan, count, bullet,
                                  (uint32_t)hb_lowest_bit(low | (high & -in_high)) +
                                      64 * (uint32_t)in_high);
            low &= low - 1;
            high &= high - in_high;
        } while (low | high);
    }
    hb_scan_decide(scan, count);
    return all_valid;
}

static bool scan_sets(hb_scan *scan)
{
    return scan->swarm->target_count > 64 ? scan_set_words(scan, true)
                                          : scan_set_words(scan, false);
}

// Each returns true only if all of the block's positions are valid.
static bool (*const scan_block[])(hb_scan *scan) = {[HB_INDEX_NONE] = scan_loners,
                                                    [HB_INDEX_WINDOW] = scan_window,
                                                    [HB_INDEX_SETS] = scan_sets,
                                                    [HB_INDEX_GRID] = scan_grid};

// A long array is read fastest from the start of a cache line, so the few bullets before the first
// line make a block of their own.
static size_t next_block_size(const hb_bullets *bullets, size_t first, size_t most)
{
    const size_t left = bullets->count - first, line = 64;
    if (bullets->stride == sizeof(float) && left > HB_BLOCK_BULLETS) {
        const size_t before_line = (line - (uintptr_t)(bullets->x + first) % line) % line;
        if (before_line >= sizeof(float))
            return before_line / sizeof(float);
    }
    return hb_min_size(left, most);
}

void hb_swarm_scan(hb_swarm *swarm, const hb_bullets *checked, size_t target_count, hb_hits *hits)
{
    hb_scan scan = {swarm, checked, hits, .start = hits->more ? hits->resume[0] : 0};
    if (!hb_swarm_resumes(swarm, target_count, hits))
        hb_scan_sort_targets(&scan, target_count);
    if (!hits->more)
        hits->skipped_bullets = 0;
    hits->count = 0;
    hits->more = false;
    scan.first = hb_min_size((size_t)(scan.start >> 32), checked->count);

    const bool one_window = swarm->index == HB_INDEX_WINDOW;
    const size_t most =
        one_window && checked->stride == sizeof(float) ? HB_BLOCK_BULLETS : HB_LOCATED_BULLETS;
    // With a small buffer, blocks start small, so that little is wasted when it fills at once.
    size_t size = hits->capacity < HB_BULLET_GROUP ? 4 * HB_BULLET_GROUP : most;
    for (; scan.first < checked->count && !hits->more; size = hb_min_size(4 * size, most)) {
        scan.count = next_block_size(checked, scan.first, size);
        scan.block = hb_bullet_positions(checked, scan.first, scan.count, swarm->copies);
        const bool all_valid = scan_block[swarm->index](&scan);
        hb_scan_finish_block(&scan);
        const size_t done = hits->more ? hb_next_hit(hits).bullet - scan.first : scan.count;
        if (!all_valid || checked->shape || checked->angle)
            hits->skipped_bullets +=
                hb_count_skipped_bullets(checked, scan.first, done, swarm->shape_count, all_valid);
        scan.first += done;
    }
    swarm->pause =
        (hb_swarm_pause){hits->more ? (uintptr_t)hits : 0, target_count, hits->resume[0]};
}
