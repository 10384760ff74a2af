#include "tiles/change_list.h"

#include "base/memory.h"

#include <string.h>

bool hb_change_list_reserve(hb_change_list *list, size_t count, const hb_allocator *allocator)
{
    if (count <= list->room)
        return true;
    const size_t room = 2 * count + 14;
    hb_change *items = hb_allocate(allocator, room, sizeof *items);
    if (!items)
        return false;
    if (list->count)
        memcpy(items, list->items, list->count * sizeof *items);
    hb_change_list_free(list, allocator);
    list->items = items;
    list->room = room;
    return true;
}

void hb_change_list_free(hb_change_list *list, const hb_allocator *allocator)
{
    hb_release(allocator, list->items, list->room, sizeof *list->items);
}

static bool change_key_precedes(hb_change_key a, hb_change_key b)
{
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}

size_t hb_change_list_place(const hb_change_list *list, hb_change_key key)
{
    size_t low = 0, high = list->count;
    // A restore adds keys in order.
    if (high && change_key_precedes(list->items[high - 1].key, key))
        return high;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (change_key_precedes(list->items[middle].key, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void hb_change_list_insert(hb_change_list *list, hb_change_key key, void *item)
{
    const size_t place = hb_change_list_place(list, key);
    hb_change *at = &list->items[place];
    memmove(at + 1, at, (list->count++ - place) * sizeof *at);
    *at = (hb_change){key, item};
}

void hb_change_list_remove(hb_change_list *list, hb_change_key key)
{
    const size_t place = hb_change_list_place(list, key);
    hb_change *at = &list->items[place];
    memmove(at, at + 1, (--list->count - place) * sizeof *at);
}

enum { MOST_RECENT_CHANGES = 128 };

void hb_change_list_add(hb_change_list *list, hb_change_key key, void *item)
{
    if (list->recent == MOST_RECENT_CHANGES)
        hb_change_list_settle(list);
    hb_change_list recent = {list->items + (list->count - list->recent), .count = list->recent};
    hb_change_list_insert(&recent, key, item);
    list->count++;
    list->recent++;
}

void *hb_change_list_next(const hb_change_list *list, hb_change_cursor *cursor)
{
    const size_t settled = list->count - list->recent, recent = settled + cursor->recent;
    if (recent < list->count &&
        (cursor->settled == settled ||
         change_key_precedes(list->items[recent].key, list->items[cursor->settled].key)))
        return list->items[settled + cursor->recent++].item;
    return cursor->settled < settled ? list->items[cursor->settled++].item : NULL;
}

void hb_change_list_settle(hb_change_list *list)
{
    hb_change recent[MOST_RECENT_CHANGES];
    hb_change_list unmoved = {list->items, .count = list->count - list->recent};
    for (size_t i = 0; i < list->recent; i++)
        recent[i] = list->items[unmoved.count + i];
    for (; list->recent; list->recent--) {
        const hb_change *last = &recent[list->recent - 1];
        const size_t place = hb_change_list_place(&unmoved, last->key);
        hb_change *at = &list->items[place];
        memmove(at + list->recent, at, (unmoved.count - place) * sizeof *at);
        at[list->recent - 1] = *last;
        unmoved.count = place;
    }
}
