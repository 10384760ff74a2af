// An allocator that keeps what it is given back, up to a budget, so that an actor whose shapes
// change gets the memory of its old ones.
#ifndef HB_WORLD_POOL_H
#define HB_WORLD_POOL_H

#include <hitbox/base.h>

enum { HB_POOL_CLASSES = 64 };

typedef struct hb_pool {
    hb_allocator source;
    size_t spare_bytes, budget;
    void *spare[HB_POOL_CLASSES]; // Chains of free blocks, by size.
} hb_pool;

// The pool must stay where it is while this is in use.
hb_allocator hb_pool_allocator(hb_pool *pool);

// The size of the block that a request for this many bytes gets.
size_t hb_pool_block_size(size_t size);

// Gives every spare block back to the source.
void hb_pool_drain(hb_pool *pool);

#endif
