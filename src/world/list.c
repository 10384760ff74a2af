#include "world/list.h"

#include <string.h>

void *hb_list_grow(const hb_allocator *allocator, void *items, size_t count, size_t *capacity,
                   size_t wanted, size_t item_size)
{
    // A quarter to spare absorbs a steady game's ups and downs, and keeps growth linear.
    const size_t roomy = wanted + wanted / 4 + 16;
    void *grown = roomy > wanted ? hb_allocate(allocator, roomy, item_size) : NULL;
    if (!grown)
        return items;
    if (count)
        memcpy(grown, items, count * item_size);
    hb_release(allocator, items, *capacity, item_size);
    *capacity = roomy;
    return grown;
}
