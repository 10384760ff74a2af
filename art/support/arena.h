// Memory that is freed all at once. A zeroed arena is empty. Calls that allocate give NULL when
// memory runs out.
#ifndef ART_SUPPORT_ARENA_H
#define ART_SUPPORT_ARENA_H

#include "base/error.h"

#include <hitbox/mask.h>

typedef struct art_arena {
    struct art_block *blocks;
    struct art_kept_mask *masks;
} art_arena;

#define art_no_memory(error) hb_fail(error, (hb_status)HB_ERR_MEMORY, "out of memory")

// Zeroed.
void *art_allocate(art_arena *arena, size_t count, size_t size);

char *art_format(art_arena *arena, const char *format, ...) HB_PRINTF(2, 3);

// Adds a zeroed item to an array that only this has grown, and gives it. Earlier items may move.
#define ART_APPEND(arena, items, count) art_append(arena, &(items), &(count), sizeof *(items))
void *art_append(art_arena *arena, void *items_pointer, int *count, size_t size);

// Hands a mask to the arena. On failure it is destroyed at once.
hb_status art_keep_mask(art_arena *arena, hb_mask *mask, hb_error *error);

// Moves all that `from` owns into `arena`. Pointers to it stay valid.
void art_arena_adopt(art_arena *arena, art_arena *from);

void art_arena_free(art_arena *arena);

#endif
