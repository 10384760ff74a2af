// The whole game as a function of its seed and its buttons. It knows nothing of windows, sound
// devices or files.
#ifndef GAME_SIM_GAME_H
#define GAME_SIM_GAME_H

#include "sim/history.h"
#include "sim/stress.h"

typedef enum screen { SCREEN_TITLE, SCREEN_PLAY, SCREEN_PAUSE, SCREEN_END, SCREEN_STRESS } screen;

typedef struct fairness {
    int hits;
    int phantoms; // Hits that the pixels would have called misses.
} fairness;

typedef struct game {
    int rules;
    screen screen;
    screen before_stress; // What stress mode goes back to.
    mode mode;
    mode own_mode;  // The player's, while `mode` is another that a death is compared in.
    bool comparing; // The death stays frozen until the player goes on.
    bool shows_hitboxes, muted, rewinding;
    int rewind_to; // A rewind runs on to this tick, so that there is time to dodge.
    uint32_t seed, ticks;
    buttons held;
    uint32_t sounds; // A bit for each that the last tick made.
    uint64_t hash;   // Of every tick so far.
    int best_score;
    tally earlier;                 // Of the runs before this one.
    fairness fairness[MODE_COUNT]; // Neither a new run nor a rewind clears these.
    int counted_death;             // Its tick: met again after a rewind, it is the same death.

    tables tables;
    stage stage; // Behind the title, the pilot plays it.
    history history;
    stress *stress; // NULL on other screens.
    game_clock *clock;
    hb_error error;
} game;

// NULL on failure.
game *game_create(uint32_t seed, game_clock *clock, hb_error *error);
void game_destroy(game *state);

// Advances by 1/60 s. False if memory ran out: `error` says so, and the game cannot go on.
bool game_tick(game *state, buttons held);

// What the player, or the pilot in that seat, has done over all runs.
tally game_totals(const game *state);

// Counting the run that is under way.
int game_best_score(const game *state);

// Writes one JSON object, cut short if it needs more than `size` bytes.
enum { REPORT_SIZE = 400 };
void game_report(const game *state, char *text, size_t size);

#endif
