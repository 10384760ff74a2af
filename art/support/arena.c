#include "support/arena.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One block an allocation, so that sanitizers see every overrun.
struct art_block {
    struct art_block *next;
    max_align_t data[];
};

struct art_kept_mask {
    struct art_kept_mask *next;
    hb_mask *mask;
};

void *art_allocate(art_arena *arena, size_t count, size_t size)
{
    if (size && count > (PTRDIFF_MAX - sizeof(struct art_block)) / size)
        return NULL;
    struct art_block *block = calloc(1, sizeof *block + count * size);
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

char *art_format(art_arena *arena, const char *format, ...)
{
    char first_try[256];
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(first_try, sizeof first_try, format, values);
    va_end(values);
    char *text = length < 0 ? NULL : art_allocate(arena, (size_t)length + 1, 1);
    if (!text)
        return NULL;
    if ((size_t)length < sizeof first_try)
        return memcpy(text, first_try, (size_t)length);
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}

void *art_append(art_arena *arena, void *items_pointer, int *count, size_t size)
{
    if (*count == INT_MAX)
        return NULL;
    char *items;
    memcpy(&items, items_pointer, sizeof items);
    const size_t used = (size_t)*count;
    // The capacity is the count rounded up to a power of two.
    if ((used & (used - 1)) == 0) {
        char *larger = art_allocate(arena, used ? 2 * used : 1, size);
        if (!larger)
            return NULL;
        if (used)
            memcpy(larger, items, used * size);
        items = larger;
        memcpy(items_pointer, &items, sizeof items);
    }
    ++*count;
    return memset(items + used * size, 0, size);
}

hb_status art_keep_mask(art_arena *arena, hb_mask *mask, hb_error *error)
{
    struct art_kept_mask *kept = art_allocate(arena, 1, sizeof *kept);
    if (!kept) {
        hb_mask_destroy(mask);
        return art_no_memory(error);
    }
    *kept = (struct art_kept_mask){arena->masks, mask};
    arena->masks = kept;
    return HB_OK;
}

void art_arena_adopt(art_arena *arena, art_arena *from)
{
    struct art_block **last_block = &from->blocks;
    while (*last_block)
        last_block = &(*last_block)->next;
    *last_block = arena->blocks;
    struct art_kept_mask **last_mask = &from->masks;
    while (*last_mask)
        last_mask = &(*last_mask)->next;
    *last_mask = arena->masks;
    *arena = *from;
    *from = (art_arena){0};
}

void art_arena_free(art_arena *arena)
{
    for (; arena->masks; arena->masks = arena->masks->next)
        hb_mask_destroy(arena->masks->mask);
    while (arena->blocks) {
        struct art_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
