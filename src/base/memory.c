#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// Never zero, so that NULL always means failure.
static size_t block_size(size_t count, size_t item_size)
{
    const size_t size = count * item_size;
    return size ? size : 1;
}

hb_status hb_check_allocator(const hb_allocator *allocator, hb_error *error)
{
    if (!allocator->allocate != !allocator->release)
        return hb_fail(error, HB_ERR_ARGUMENT, "an allocator needs both allocate and release");
    return HB_OK;
}

hb_status hb_check_options(const hb_allocator *allocator, const uint64_t *reserved, size_t count,
                           hb_error *error)
{
    const hb_status status = hb_check_allocator(allocator, error);
    return status ? status : hb_check_reserved(reserved, count, error);
}

void *hb_allocate(const hb_allocator *allocator, size_t count, size_t item_size)
{
    if (item_size && count > (size_t)PTRDIFF_MAX / item_size)
        return NULL;
    const size_t size = block_size(count, item_size);
    return allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
}

void *hb_allocate_zeroed(const hb_allocator *allocator, size_t count, size_t item_size)
{
    void *memory = hb_allocate(allocator, count, item_size);
    if (memory)
        memset(memory, 0, block_size(count, item_size));
    return memory;
}

void hb_release(const hb_allocator *allocator, void *memory, size_t count, size_t item_size)
{
    if (!memory)
        return;
    if (allocator->release)
        allocator->release(allocator->context, memory, block_size(count, item_size));
    else
        free(memory);
}
