#include "sim/history.h"

#include <stdlib.h>

enum { SPARE_BYTES = 4096 };

struct moment {
    stage_state state;
    size_t size, capacity;
    unsigned char snapshot[];
};

void history_save(history *past, const stage *run)
{
    size_t size;
    if (hb_world_snapshot(run->world, NULL, 0, &size, run->error))
        return;
    moment *saved = past->moments[past->next];
    if (!saved || saved->capacity < size) {
        saved = realloc(saved, sizeof *saved + size + SPARE_BYTES);
        if (!saved)
            return;
        saved->capacity = size + SPARE_BYTES;
        past->moments[past->next] = saved;
    }
    saved->state = run->now;
    hb_world_snapshot(run->world, saved->snapshot, saved->capacity, &saved->size, run->error);
    past->next = (past->next + 1) % HISTORY_LENGTH;
    past->count += past->count < HISTORY_LENGTH;
}

bool history_rewind(history *past, stage *run)
{
    if (!past->count)
        return false;
    past->count--;
    past->next = (past->next + HISTORY_LENGTH - 1) % HISTORY_LENGTH;
    const moment *saved = past->moments[past->next];
    run->now = saved->state;
    hb_world_restore(run->world, saved->snapshot, saved->size, run->error);
    stage_show_pools(run);
    return true;
}

void history_free(history *past)
{
    for (int i = 0; i < HISTORY_LENGTH; i++)
        free(past->moments[i]);
}
