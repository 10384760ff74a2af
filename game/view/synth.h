// Sound effects and a tune, from square waves and noise.
#ifndef GAME_VIEW_SYNTH_H
#define GAME_VIEW_SYNTH_H

#include "sim/game.h"

enum { SAMPLE_RATE = 44100, SAMPLES_PER_TICK = SAMPLE_RATE / TICKS_PER_SECOND };
enum { VOICE_BASS = SOUND_COUNT, VOICE_LEAD, VOICE_DRUM, VOICE_COUNT };

typedef enum waveform { WAVE_SQUARE, WAVE_TRIANGLE, WAVE_NOISE } waveform;

// It glides from one pitch to the other as it fades.
typedef struct note {
    waveform wave;
    float from_hz, to_hz, seconds, volume;
} note;

typedef struct voice {
    note playing;
    float left; // From 1 down to 0.
    float phase;
    uint32_t cycles;
} voice;

// It starts as all zero.
typedef struct synth {
    voice voices[VOICE_COUNT];
    int tune_tick;
    float samples[SAMPLES_PER_TICK]; // Mono, from -1 to 1.
} synth;

// Fills `samples` with the sound of the tick that the game has just made.
void synth_tick(synth *band, const game *state);

#endif
