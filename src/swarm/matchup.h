// Matchups: what is known about one shape of bullet against one target. They rule out nearly every
// bullet that is near a target but misses it, without a branch. One knows nothing of where its
// target is, so it lasts for as long as the target keeps its form.
#ifndef HB_SWARM_MATCHUP_H
#define HB_SWARM_MATCHUP_H

#include "swarm/swarm.h"

// Marks a candidate's bullet once it is known to hit.
#define HB_DECIDED (UINT32_C(1) << 31)

// Offsets are from the target's position, less the bits that `anchor_mask` lacks. The bullet can
// hit only from an offset whose distance from `core`, squared, is below `limit`, and whose pixel's
// bit in `words` is set.
struct hb_matchup {
    uint64_t serial; // The target's.
    const hb_form *shape;
    int32_t anchor_mask;
    hb_ivec anchor, centre; // Set by hb_matchups_prepare. The centre is the core's corner, placed.
    hb_ibox core;           // On the grid, with all four edges included.
    int32_t radius;
    uint64_t limit; // The radius squared. But with no radius it is 1, or 0 if nothing can hit.
    const uint64_t *words;        // `tables.maybe`, or else one word of ones.
    uint32_t row_bits, first_bit; // Pixel (x, y) has bit first_bit + y * row_bits + x,
    uint32_t bit_mask;            // or with no table, bit zero.
    uint32_t decided;             // HB_DECIDED if a bullet that passes needs no further test.
    uint32_t tests;
    bool is_circle; // The distance from `centre` decides.
    hb_pair_tables tables;
};

void hb_matchup_start(hb_matchup *matchup, const hb_pair_cache *cache,
                      const hb_swarm_target *target, const hb_form *shape);

// Notes an exact test by a matchup that has no tables, and may give it some.
void hb_matchup_count_test(hb_matchup *matchup, hb_pair_cache *cache, const hb_form *target);

HB_FORCE_INLINE hb_matchup *hb_matchup_find(const hb_scan *scan, uint32_t target, size_t shape)
{
    const hb_swarm *swarm = scan->swarm;
    hb_matchup *matchup =
        &swarm->matchups[(target + shape * swarm->target_count) & (swarm->matchup_count - 1)];
    if (HB_UNLIKELY(matchup->serial != swarm->targets[target].serial ||
                    matchup->shape != &swarm->forms->items[shape]))
        hb_matchup_start(matchup, swarm->cache, &swarm->targets[target],
                         &swarm->forms->items[shape]);
    return matchup;
}

// With enough bullets of one shape, nearly every target is met. It is then quicker to start all of
// their matchups, target t's in slot t, than to check each time. Sets `matchups_ready` if it did.
void hb_matchups_prepare(const hb_scan *scan);

// Drops those of the swarm's first `count` candidates that their matchups rule out, and marks those
// that they decide. Returns how many are left.
size_t hb_matchups_filter(const hb_scan *scan, size_t count);

#endif
