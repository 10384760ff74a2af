#include "world/list.h"

#include <string.h>

void *hb_list_grow(const hb_allocator *allocator, void *items, size_t count, size_t *capacity,
                   size_t wanted, size_t item_size)
{
    void *grown = hb_allocate(allocator, wanted, item_size);
    if (!grown)
        return items;
    if (count)
        memcpy(grown, items, count * item_size);
    hb_release(allocator, items, *capacity, item_size);
    *capacity = wanted;
    return grown;
}
