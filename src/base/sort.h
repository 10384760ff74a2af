// Sorting 64-bit keys in time that grows only as their number does.
#ifndef HB_BASE_SORT_H
#define HB_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

// Sorts `keys`, drops repeats, and returns how many are left. `spare` has room for as many.
size_t hb_sort_unique(uint64_t *keys, uint64_t *spare, size_t count);

#endif
