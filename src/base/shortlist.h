// The first few of any number of items, kept in the caller's array. Until it is sorted, that is a
// heap with the last of them on top. Everything is inlined, so that the order and size are known.
#ifndef HB_BASE_SHORTLIST_H
#define HB_BASE_SHORTLIST_H

#include "base/compiler.h"
#include "base/integer.h"

#include <stdbool.h>
#include <string.h>

typedef struct hb_shortlist {
    void *items;
    size_t capacity;
    size_t total; // Of all that were offered.
} hb_shortlist;

typedef bool hb_item_precedes(const void *a, const void *b);

// Puts `item`, which lies outside the first `count`, in place of the top one.
HB_FORCE_INLINE void hb_shortlist_replace_top(char *items, size_t count, const void *item,
                                              size_t size, hb_item_precedes *precedes)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && precedes(items + child * size, items + (child + 1) * size);
        if (!precedes(item, items + child * size))
            break;
        memcpy(items + at * size, items + child * size, size);
    }
    memcpy(items + at * size, item, size);
}

HB_FORCE_INLINE void hb_shortlist_offer(hb_shortlist *list, const void *item, size_t size,
                                        hb_item_precedes *precedes)
{
    char *items = list->items;
    size_t at = list->total++;
    if (at < list->capacity) {
        for (; at && precedes(items + (at - 1) / 2 * size, item); at = (at - 1) / 2)
            memcpy(items + at * size, items + (at - 1) / 2 * size, size);
        memcpy(items + at * size, item, size);
    } else if (list->capacity && precedes(item, items)) {
        hb_shortlist_replace_top(items, list->capacity, item, size, precedes);
    }
}

// Puts the items in order, and returns how many there are. `spare` has room for one.
HB_FORCE_INLINE size_t hb_shortlist_sort(const hb_shortlist *list, void *spare, size_t size,
                                         hb_item_precedes *precedes)
{
    char *items = list->items;
    const size_t count = hb_min_size(list->total, list->capacity);
    for (size_t left = count; left-- > 1;) {
        memcpy(spare, items + left * size, size);
        memcpy(items + left * size, items, size);
        hb_shortlist_replace_top(items, left, spare, size, precedes);
    }
    return count;
}

#endif
