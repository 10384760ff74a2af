#include "swarm/target_sets.h"

#include "swarm/target_grid.h"

enum { FEWEST_STRIPES = 64 };

// Toggles a target's bit where its stripes start, and after they end. Returns the bit if that
// leaves the first stripe wrong: if they wrap, or are all of them.
static inline uint64_t toggle_ends(uint64_t *stripes, uint32_t count, uint32_t first, uint32_t last,
                                   uint64_t bit)
{
    if (HB_UNLIKELY(last - first >= count - 1))
        return bit;
    const uint32_t start = first & (count - 1), end = (last + 1) & (count - 1);
    stripes[start] ^= bit;
    stripes[end] ^= bit;
    return end < start ? bit : 0;
}

static void build_word(hb_stripe_sets *sets, hb_stripe_map map, hb_ivec span,
                       const hb_ibox *windows, size_t count)
{
    memset(sets->columns, 0, (map.count + HB_SPARE_STRIPES) * sizeof(uint64_t));
    memset(sets->rows, 0, (map.count + HB_SPARE_STRIPES) * sizeof(uint64_t));
    uint64_t column = 0, row = 0, all = 0, bit = 1;
    for (const hb_ibox *window = windows; window < windows + count; window++, bit *= 2) {
        if (HB_UNLIKELY(window->x0 == window->x1))
            continue;
        const int32_t sides[] = {window->x0 - span.x, window->y0 - span.y, window->x1, window->y1};
        uint32_t stripes[4];
        for (int i = 0; i < 4; i++)
            stripes[i] = hb_stripe_at(map, (float)sides[i]);
        column |= toggle_ends(sets->columns, map.count, stripes[0], stripes[2], bit);
        row |= toggle_ends(sets->rows, map.count, stripes[1], stripes[3], bit);
        all |= bit;
    }
    HB_UNROLL_BY(4)
    for (size_t i = 0; i < map.count; i++) {
        sets->columns[i] = column ^= sets->columns[i];
        sets->rows[i] = row ^= sets->rows[i];
    }
    sets->columns[map.count + HB_STRIPE_EVERYWHERE] = all;
    sets->rows[map.count + HB_STRIPE_EVERYWHERE] = all;
}

void hb_target_sets_build(hb_target_sets *sets, const hb_ibox *windows, size_t target_count,
                          hb_ibox all, int32_t usual_side, hb_ivec span, size_t bullet_count)
{
    int32_t count = FEWEST_STRIPES, width = 2;
    while (count < HB_MOST_STRIPES && (size_t)count < bullet_count / 8)
        count *= 2;
    // The stripes are as narrow as will cover the targets. But where those are far apart, wrapping
    // loses less than stripes wider than a target would.
    const int32_t side = hb_max(all.x1 - all.x0, all.y1 - all.y0);
    while (width * count < side - side / 8 && width < usual_side)
        width *= 2;
    sets->map =
        (hb_stripe_map){0x1.8p23F * (float)width, (uint32_t)count, {(float)span.x, (float)span.y}};
    // One more pixel covers the rounding of a path's length.
    const hb_ivec slack = {span.x + (span.x != 0), span.y + (span.y != 0)};
    for (size_t first = 0; first < target_count; first += 64)
        build_word(&sets->words[first / 64], sets->map, slack, windows + first,
                   hb_min_size(target_count - first, 64));
}
