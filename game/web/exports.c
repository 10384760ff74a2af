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

bool EXPORT(start)(uint32_t seed, int best_score)
{
    game_destroy(state);
    state = game_create(seed, page_seconds, &failure);
    if (state)
        state->best_score = best_score;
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

// How much of a move along one axis the ship can make: none while it cannot fly.
float EXPORT(room_for)(float move, bool down)
{
    if (state->screen == SCREEN_STRESS)
        return move;
    if (state->screen != SCREEN_PLAY || state->stage.now.death.freeze || state->rewinding)
        return 0;
    const hb_vec2 at = state->stage.now.ship.look.at;
    const hb_vec2 room = vec_sub(ship_keep_on_screen(vec_add(at, (hb_vec2){move, move})), at);
    return down ? room.y : room.x;
}

int EXPORT(best_score)(void)
{
    return game_best_score(state);
}

bool EXPORT(is_muted)(void)
{
    return state->muted;
}

bool EXPORT(is_comparing)(void)
{
    return state->comparing;
}

const char *EXPORT(caption)(void)
{
    return shown.caption;
}

// The screen, as ImageData wants it.
const void *EXPORT(draw)(bool touch)
{
    shown.touch = touch;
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
