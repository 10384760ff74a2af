#include "world/pool.h"

#include "base/integer.h"
#include "base/memory.h"

// Four sizes to each doubling, from 64 bytes to 3.5 MiB. Larger blocks are not kept.
static size_t pool_class_size(int size_class)
{
    return (size_t)(4 + size_class % 4) << (4 + size_class / 4);
}

static int pool_class_of(size_t size)
{
    if (size <= pool_class_size(0))
        return 0;
    const int top = hb_highest_bit(size - 1);
    return hb_min(4 * (top - 6) + (int)((size - 1) >> (top - 2)) - 3, HB_POOL_CLASSES);
}

size_t hb_pool_block_size(size_t size)
{
    const int size_class = pool_class_of(size);
    return size_class < HB_POOL_CLASSES ? pool_class_size(size_class) : size;
}

static void *pool_allocate(void *context, size_t size)
{
    hb_pool *pool = context;
    const int size_class = pool_class_of(size);
    if (size_class == HB_POOL_CLASSES)
        return hb_allocate(&pool->source, 1, size);
    void *block = pool->spare[size_class];
    if (!block)
        return hb_allocate(&pool->source, 1, pool_class_size(size_class));
    pool->spare[size_class] = *(void **)block;
    pool->spare_bytes -= pool_class_size(size_class);
    return block;
}

static void pool_release(void *context, void *block, size_t size)
{
    hb_pool *pool = context;
    const int size_class = pool_class_of(size);
    if (size_class < HB_POOL_CLASSES)
        size = pool_class_size(size_class);
    // One block of each size is kept even so: a change takes its new block before it frees the old.
    if (size_class == HB_POOL_CLASSES ||
        (pool->spare[size_class] && pool->spare_bytes + size > pool->budget)) {
        hb_release(&pool->source, block, 1, size);
        return;
    }
    *(void **)block = pool->spare[size_class];
    pool->spare[size_class] = block;
    pool->spare_bytes += size;
}

hb_allocator hb_pool_allocator(hb_pool *pool)
{
    return (hb_allocator){pool_allocate, pool_release, pool};
}

void hb_pool_drain(hb_pool *pool)
{
    for (int size_class = 0; size_class < HB_POOL_CLASSES; size_class++) {
        const size_t size = pool_class_size(size_class);
        while (pool->spare[size_class])
            hb_release(&pool->source, pool_allocate(pool, size), 1, size);
    }
}
