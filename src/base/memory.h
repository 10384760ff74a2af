// All of the library's memory comes through here, from the caller's allocator.
#ifndef HB_BASE_MEMORY_H
#define HB_BASE_MEMORY_H

#include <hitbox/base.h>

// Refuses an allocator that has only one of its two functions.
hb_status hb_check_allocator(const hb_allocator *allocator, hb_error *error);

// Checks the `allocator` and `reserved` fields of any struct of options.
#define HB_CHECK_OPTIONS(options, error)                                                           \
    hb_check_options(&(options)->allocator, (options)->reserved, HB_COUNT_OF((options)->reserved), \
                     error)
hb_status hb_check_options(const hb_allocator *allocator, const uint64_t *reserved, size_t count,
                           hb_error *error);

// Room for `count` items, or NULL if there is no memory or the size overflows. Zero items is valid.
void *hb_allocate(const hb_allocator *allocator, size_t count, size_t item_size);
void *hb_allocate_zeroed(const hb_allocator *allocator, size_t count, size_t item_size);

// Takes the numbers that the block was allocated with. Accepts NULL.
void hb_release(const hb_allocator *allocator, void *memory, size_t count, size_t item_size);

// Several arrays in one block. Run the same calls twice: with no block to measure, then with one.
typedef struct hb_layout {
    unsigned char *block;
    uint64_t size;
} hb_layout;

// The next array, aligned for any of our types, or NULL while measuring.
static inline void *hb_layout_add(hb_layout *layout, size_t count, size_t item_size)
{
    const uint64_t start = (layout->size + 7) / 8 * 8;
    layout->size = start + (uint64_t)count * item_size;
    return layout->block ? layout->block + start : NULL;
}

#endif
