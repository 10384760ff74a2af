// Pair tables for the forms that meet most often, in one block of fixed size.
//
// A table is begun once its pair has been tested about as often as building would cost, so the
// cache never makes anything much more than twice as slow. It is built a little at a time, in
// proportion to the tests that go on meanwhile, so no step stalls. Pairs are known by their
// content, and so may be destroyed, and their memory reused, without telling the cache.
#ifndef HB_GEOMETRY_PAIR_CACHE_H
#define HB_GEOMETRY_PAIR_CACHE_H

#include "geometry/pair_job.h"

typedef struct hb_pair_cache hb_pair_cache;

// Makes its only allocation, of about `bytes`. NULL when there is no memory.
hb_pair_cache *hb_pair_cache_create(const hb_allocator *allocator, size_t bytes);
void hb_pair_cache_destroy(hb_pair_cache *cache, const hb_allocator *allocator);

// Empties the cache if it has run out of room, and says so. Tables stay valid until then.
bool hb_pair_cache_make_room(hb_pair_cache *cache);

// Changes nothing, so it is safe from many threads. Two convex forms never have tables.
hb_pair_tables hb_pair_cache_find(const hb_pair_cache *cache, const hb_form *a, const hb_form *b);

// As hb_pair_cache_find, but first counts `tests` more tests of the pair, and builds if it is time.
hb_pair_tables hb_pair_cache_use(hb_pair_cache *cache, const hb_form *a, const hb_form *b,
                                 uint32_t tests);

// Counts one test of a sampled view, and makes a plain form of it if it is small, and there is room
// and time. Otherwise NULL. The form may be empty, and lasts as long as the era does.
const hb_form *hb_pair_cache_copy_view(hb_pair_cache *cache, const hb_form *view);

// One more than the times that the cache has been emptied.
uint64_t hb_pair_cache_era(const hb_pair_cache *cache);

// The offset at which to look up b against a, in their tables.
static inline hb_ivec hb_pair_offset(const hb_form *a, hb_ivec at_a, const hb_form *b, hb_ivec at_b)
{
    const hb_ivec corners = hb_ivec_sub(hb_form_corner(b), hb_form_corner(a));
    return (hb_ivec){(at_b.x >> HB_GRID_SHIFT) - (at_a.x >> HB_GRID_SHIFT) + corners.x,
                     (at_b.y >> HB_GRID_SHIFT) - (at_a.y >> HB_GRID_SHIFT) + corners.y};
}

// The answer of hb_forms_overlap, from the tables where there are any.
static inline bool hb_pair_tables_overlap(hb_pair_tables tables, const hb_form *a, hb_ivec at_a,
                                          const hb_form *b, hb_ivec at_b)
{
    if (tables.maybe) {
        const hb_ivec offset = hb_pair_offset(a, at_a, b, at_b);
        const bool sure = hb_pair_overlap(tables.sure, offset.x, offset.y);
        if (tables.sure == tables.maybe ||
            sure == hb_pair_overlap(tables.maybe, offset.x, offset.y))
            return sure;
    }
    return hb_forms_overlap(a, at_a, b, at_b);
}

#endif
