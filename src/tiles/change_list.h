// The things that now differ from the map as it was made, in a fixed order. Snapshots and restores
// go through these lists, so their time follows what differs and not all that was ever touched.
#ifndef HB_TILES_CHANGE_LIST_H
#define HB_TILES_CHANGE_LIST_H

#include <hitbox/tiles.h>

// Map order, as two numbers.
typedef struct hb_change_key {
    uint64_t high, low;
} hb_change_key;

typedef struct hb_change {
    hb_change_key key;
    void *item;
} hb_change;

typedef struct hb_change_list {
    hb_change *items;
    size_t count, room;
    size_t recent; // So many at the end are in an order of their own: see hb_change_list_add.
} hb_change_list;

static inline hb_change_key hb_change_key_of(int32_t layer, int32_t x, int32_t y, int32_t part)
{
    const uint32_t sign = UINT32_C(1) << 31;
    return (hb_change_key){(uint64_t)(uint32_t)layer << 32 | ((uint32_t)y ^ sign),
                           (uint64_t)((uint32_t)x ^ sign) << 32 | (uint32_t)part};
}

// Makes room for this many in all. False if there is no memory.
bool hb_change_list_reserve(hb_change_list *list, size_t count, const hb_allocator *allocator);
void hb_change_list_free(hb_change_list *list, const hb_allocator *allocator);

// Where a key is, or would go.
size_t hb_change_list_place(const hb_change_list *list, hb_change_key key);

// There is room, and the key is not in the list.
void hb_change_list_insert(hb_change_list *list, hb_change_key key, void *item);

// The key is in the list.
void hb_change_list_remove(hb_change_list *list, hb_change_key key);

// As hb_change_list_insert, which shifts half of the list each time. This keeps the newest few
// apart, and merges them in together. Settle the list before any call but this and the next.
void hb_change_list_add(hb_change_list *list, hb_change_key key, void *item);

// Goes through the items in order, and then gives NULL. Start `cursor` at zero.
typedef struct hb_change_cursor {
    size_t settled, recent;
} hb_change_cursor;
void *hb_change_list_next(const hb_change_list *list, hb_change_cursor *cursor);

void hb_change_list_settle(hb_change_list *list);

#endif
