// A seed and every tick's buttons, which are all that it takes to play a game again.
#ifndef GAME_DESKTOP_REPLAY_H
#define GAME_DESKTOP_REPLAY_H

#include "sim/common.h"

enum { MOST_FRAMES = 24 * 60 * 60 * TICKS_PER_SECOND };

// All zero is empty.
typedef struct replay {
    int rules; // Up to RULES_VERSION.
    uint32_t seed;
    uint64_t hash; // The game's, after the last frame.
    uint16_t *frames;
    uint32_t count, capacity;
} replay;

// These return what went wrong, or NULL.
const char *replay_add(replay *tape, buttons held);
const char *replay_load(replay *tape, const char *path);

// The file is replaced whole or not at all. With a NULL `tape`, it only tries whether it could be.
const char *replay_save(const replay *tape, const char *path);

void replay_free(replay *tape);

#endif
