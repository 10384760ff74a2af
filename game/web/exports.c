// Near Miss as a WebAssembly module. game.js gives it a clock, and calls these.
#include "sim/pilot.h"
#include "view/synth.h"
#include "view/view.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

__attribute__((import_module("page"), import_name("seconds"))) double page_seconds(void);

static game *state;
static hb_error failure;
static view shown;
static synth band;

bool EXPORT(start)(uint32_t seed)
{
    game_destroy(state);
    state = game_create(seed, page_seconds, &failure);
    return state;
}

// Why start or tick returned false.
const char *EXPORT(problem)(void)
{
    return state ? state->error.message : failure.message;
}

bool EXPORT(tick)(buttons held)
{
    return game_tick(state, held);
}

buttons EXPORT(pilot)(bool wants_stress)
{
    return pilot_play(state, wants_stress);
}

screen EXPORT(current_screen)(void)
{
    return state->screen;
}

float EXPORT(speed)(buttons held)
{
    return ship_speed(held);
}

// The screen, as ImageData wants it.
const void *EXPORT(draw)(void)
{
    view_draw(&shown, state);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            const colour rgb = shown.canvas.pixels[y][x];
            shown.canvas.pixels[y][x] =
                0xff000000 | (rgb & 0xff) << 16 | (rgb & 0xff00) | rgb >> 16;
        }
    }
    return shown.canvas.pixels;
}

const float *EXPORT(samples)(void)
{
    synth_tick(&band, state);
    return band.samples;
}

const char *EXPORT(report)(void)
{
    static char text[REPORT_SIZE];
    game_report(state, text, sizeof text);
    return text;
}
