#include "support/heap.h"

#include <stdio.h>
#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *heap_allocate(void *context, size_t size)
{
    counting_heap *heap = context;
    block_header *header = ++heap->calls == heap->fail_call ? NULL : malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    heap->live += size;
    if (heap->live > heap->peak)
        heap->peak = heap->live;
    return header + 1;
}

static void heap_release(void *context, void *memory, size_t size)
{
    counting_heap *heap = context;
    block_header *header = (block_header *)memory - 1;
    if (header->size != size) {
        fprintf(stderr, "a block of %zu bytes was released as %zu\n", header->size, size);
        abort();
    }
    heap->live -= size;
    free(header);
}

hb_allocator heap_allocator(counting_heap *heap)
{
    return (hb_allocator){heap_allocate, heap_release, heap};
}
