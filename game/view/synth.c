#include "view/synth.h"

#include <string.h>

enum { TICKS_PER_BEAT = 7, BEATS_PER_BAR = 16 };

static const note effects[SOUND_COUNT] = {
    [SOUND_SHOT] = {WAVE_SQUARE, 1100, 500, 0.05F, 0.025F},
    [SOUND_GRAZE] = {WAVE_TRIANGLE, 2400, 3600, 0.06F, 0.16F},
    [SOUND_GEM] = {WAVE_TRIANGLE, 1320, 1980, 0.09F, 0.14F},
    [SOUND_SCRAPE] = {WAVE_NOISE, 9000, 6000, 0.08F, 0.08F},
    [SOUND_POP] = {WAVE_NOISE, 3200, 400, 0.25F, 0.2F},
    [SOUND_BOOM] = {WAVE_NOISE, 1400, 60, 0.9F, 0.34F},
    [SOUND_LASER] = {WAVE_SQUARE, 190, 80, 1.3F, 0.1F},
    [SOUND_ALARM] = {WAVE_SQUARE, 440, 660, 0.7F, 0.1F},
    [SOUND_DEATH] = {WAVE_SQUARE, 880, 40, 0.8F, 0.18F},
    [SOUND_SELECT] = {WAVE_SQUARE, 660, 1320, 0.09F, 0.08F},
};

static void strike(synth *band, int number, note played)
{
    band->voices[number].playing = played;
    band->voices[number].left = 1;
}

// Semitones up from the A at 55 Hz.
static float pitch(int semitones)
{
    float hz = 55;
    while (semitones-- > 0)
        hz *= 1.059463F;
    return hz;
}

static void play_tune(synth *band, bool boss)
{
    static const int chords[2][4][3] = {{{12, 15, 19}, {8, 12, 15}, {3, 7, 10}, {10, 14, 17}},
                                        {{5, 8, 12}, {6, 10, 13}, {5, 8, 12}, {4, 7, 12}}};
    static const int arpeggio[BEATS_PER_BAR] = {0, 2, 3, 2, 4, 3, 2, 1, 0, 2, 3, 5, 4, 3, 2, 3};
    const int tick = band->tune_tick;
    band->tune_tick = (tick + 1) % (4 * BEATS_PER_BAR * TICKS_PER_BEAT);
    if (tick % TICKS_PER_BEAT)
        return;
    const int beat = tick / TICKS_PER_BEAT % BEATS_PER_BAR, step = arpeggio[beat];
    const int *chord = chords[boss][tick / TICKS_PER_BEAT / BEATS_PER_BAR];
    const float lead = pitch(chord[step % 3] + 12 * (step / 3 + 2));
    const float bass = pitch(chord[0] + (beat % 4 == 2 ? 12 : 0));
    strike(band, VOICE_LEAD, (note){WAVE_SQUARE, lead, lead, 0.16F, 0.03F});
    if (beat % 2 == 0)
        strike(band, VOICE_BASS, (note){WAVE_TRIANGLE, bass, bass, 0.3F, 0.2F});
    if (beat % 4 == 0)
        strike(band, VOICE_DRUM,
               beat % 8 ? (note){WAVE_NOISE, 7000, 3000, 0.12F, 0.07F}
                        : (note){WAVE_TRIANGLE, 170, 30, 0.14F, 0.3F});
}

static void add_voice(float *samples, voice *singer)
{
    const note *played = &singer->playing;
    for (int i = 0; i < SAMPLES_PER_TICK && singer->left > 0; i++) {
        singer->phase +=
            (played->to_hz + (played->from_hz - played->to_hz) * singer->left) / SAMPLE_RATE;
        if (singer->phase >= 1) {
            singer->phase -= 1;
            singer->cycles++;
        }
        float level = singer->phase < 0.5F ? 1 : -1;
        if (played->wave == WAVE_TRIANGLE)
            level = 4 * absolute(singer->phase - 0.5F) - 1;
        else if (played->wave == WAVE_NOISE)
            level = (float)(scramble(singer->cycles) >> 24) / 128 - 1;
        samples[i] =
            clamp(samples[i] + level * played->volume * singer->left * singer->left, -1, 1);
        singer->left -= 1 / (played->seconds * SAMPLE_RATE);
    }
}

void synth_tick(synth *band, const game *state)
{
    const stage_state *now = &state->stage.now;
    for (int i = 0; i < SOUND_COUNT; i++)
        if (state->sounds >> i & 1)
            strike(band, i, effects[i]);
    if (state->screen == SCREEN_PLAY && !state->rewinding && !now->death.freeze && !now->ending)
        play_tune(band, now->tick >= WAVE_COUNT * WAVE_TICKS);
    memset(band->samples, 0, sizeof band->samples);
    for (int i = 0; i < VOICE_COUNT; i++)
        add_voice(band->samples, &band->voices[i]);
    if (state->muted)
        memset(band->samples, 0, sizeof band->samples);
}
