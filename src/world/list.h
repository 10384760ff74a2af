// Arrays that grow, and keep their room from one step to the next.
#ifndef HB_WORLD_LIST_H
#define HB_WORLD_LIST_H

#include "base/memory.h"

#define HB_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Room to spare absorbs a steady game's ups and downs, and keeps growth linear. Small counts swing
// the most for their size: a few hundred contacts double when a boss drifts into the bullets. So
// they get far more than the quarter that large ones do.
static inline size_t hb_list_room_for(size_t wanted)
{
    const size_t for_swings = wanted < 32 ? 3 * wanted : (wanted < 1024 ? wanted : 1024) + 448;
    const size_t roomy = wanted + wanted / 4 + for_swings + 16;
    return roomy > wanted ? roomy : SIZE_MAX;
}

// Less to spare, for the lists that have an item for every actor.
static inline size_t hb_list_snug_room_for(size_t wanted)
{
    return wanted + wanted / (wanted > 4096 ? 8 : 4) + 16;
}

// Returns the array with room for `wanted` items, and the first `count` kept. If there is no memory
// it returns the old one, and leaves `capacity` alone.
void *hb_list_grow(const hb_allocator *allocator, void *items, size_t count, size_t *capacity,
                   size_t wanted, size_t item_size);

// Whether the list now has room for `wanted` items in all. Arguments are evaluated more than once.
#define HB_RESERVE(allocator, list, wanted)                                                        \
    ((list).capacity >= (wanted) || HB_RESERVE_EXACTLY(allocator, list, hb_list_room_for(wanted)))

// The same, with nothing to spare.
#define HB_RESERVE_EXACTLY(allocator, list, wanted)                                                \
    ((list).capacity >= (wanted) ||                                                                \
     ((list).items = hb_list_grow(allocator, (list).items, (list).count, &(list).capacity, wanted, \
                                  sizeof *(list).items),                                           \
      (list).capacity >= (wanted)))

#define HB_RELEASE(allocator, list)                                                                \
    hb_release(allocator, (list).items, (list).capacity, sizeof *(list).items)

#endif
