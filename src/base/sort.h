// Sorting, with no memory but the caller's: qsort may call malloc.
#ifndef HB_BASE_SORT_H
#define HB_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Sorts `keys` in linear time, drops repeats, and returns how many are left. `spare` has room for
// as many.
size_t hb_sort_unique(uint64_t *keys, uint64_t *spare, size_t count);

// The same, but quicker for keys that are spread thinly from zero up to `limit`. It needs room for
// some counts too: about two for each key is best.
size_t hb_sort_spread(uint64_t *keys, uint64_t *spare, size_t count, uint64_t limit,
                      uint32_t *counts, size_t count_room);

// Sorts any items in place. Those that tie end in no promised order.
void hb_heapsort(void *items, size_t count, size_t size,
                 bool (*precedes)(const void *a, const void *b));

#endif
