// An allocator that counts, checks the sizes that it is given back, and can be told to fail.
// The benchmark uses it too.
#ifndef TEST_SUPPORT_HEAP_H
#define TEST_SUPPORT_HEAP_H

#include <hitbox/base.h>

typedef struct counting_heap {
    size_t calls;     // Allocations asked for so far.
    size_t live;      // Bytes now held.
    size_t peak;      // The most that `live` has been.
    size_t fail_call; // Which call returns NULL, counting from 1. Zero: none.
} counting_heap;

hb_allocator heap_allocator(counting_heap *heap);

#endif
