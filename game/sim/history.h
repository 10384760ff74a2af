// The last few seconds of a stage, for rewinding.
#ifndef GAME_SIM_HISTORY_H
#define GAME_SIM_HISTORY_H

#include "sim/stage.h"

enum { HISTORY_PERIOD = 2, HISTORY_LENGTH = 6 * TICKS_PER_SECOND / HISTORY_PERIOD };

typedef struct moment moment;

// A ring. All zero is empty.
typedef struct history {
    moment *moments[HISTORY_LENGTH];
    int next, count;
} history;

// Without memory the moment is passed over.
void history_save(history *past, const stage *run);

// Goes back to the latest moment, and forgets it. False if there is none.
bool history_rewind(history *past, stage *run);

void history_free(history *past);

#endif
