#include "desktop/window.h"

#include "desktop/controls.h"
#include "view/synth.h"
#include "view/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_QUEUED_TICKS = 6, MOST_SKIPPED_FRAMES = 4 };
static const double tick_seconds = 1.0 / TICKS_PER_SECOND;

struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_AudioDeviceID speaker; // Zero without sound.
    double due;                // When the next tick is.
    int skipped;
    view view;
    synth synth;
};

double clock_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

// With no display SDL falls back on a driver that shows nothing, where nobody could even quit.
static bool start_video(void)
{
    if (SDL_Init(SDL_INIT_VIDEO))
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (getenv("SDL_VIDEODRIVER") ||
        (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0))
        return true;
    SDL_SetError("there is no display");
    return false;
}

static bool open_frame(window *shown)
{
    SDL_Rect room = {0};
    SDL_GetDisplayUsableBounds(0, &room);
    const int fits = SDL_min(room.w / SCREEN_WIDTH, room.h / SCREEN_HEIGHT);
    const int scale = SDL_max(1, fits - (fits > 2));
    shown->frame = SDL_CreateWindow("Near Miss", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    scale * SCREEN_WIDTH, scale * SCREEN_HEIGHT,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (shown->frame)
        shown->renderer = SDL_CreateRenderer(shown->frame, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!shown->renderer)
        return false;
    SDL_SetWindowMinimumSize(shown->frame, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_RenderSetLogicalSize(shown->renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_RenderSetIntegerScale(shown->renderer, SDL_TRUE);
    shown->texture = SDL_CreateTexture(shown->renderer, SDL_PIXELFORMAT_RGB888,
                                       SDL_TEXTUREACCESS_STREAMING, SCREEN_WIDTH, SCREEN_HEIGHT);
    return shown->texture;
}

static SDL_AudioDeviceID open_speaker(void)
{
    const SDL_AudioSpec format = {
        .freq = SAMPLE_RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512};
    const SDL_AudioDeviceID speaker =
        SDL_InitSubSystem(SDL_INIT_AUDIO) ? 0 : SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (speaker)
        SDL_PauseAudioDevice(speaker, 0);
    else
        fprintf(stderr, "hitbox-game: playing without sound: %s\n", SDL_GetError());
    return speaker;
}

window *window_open(void)
{
    window *shown = calloc(1, sizeof *shown);
    if (!shown || !start_video() || !open_frame(shown)) {
        fprintf(stderr, "hitbox-game: cannot open a window: %s; --headless needs none\n",
                shown ? SDL_GetError() : "no memory");
        window_close(shown);
        return NULL;
    }
    shown->speaker = open_speaker();
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER))
        fprintf(stderr, "hitbox-game: playing without gamepads: %s\n", SDL_GetError());
    shown->due = clock_seconds();
    return shown;
}

void window_close(window *shown)
{
    if (!shown)
        return;
    if (shown->renderer)
        SDL_DestroyRenderer(shown->renderer);
    SDL_Quit();
    free(shown);
}

static void wait_for_tick(window *shown)
{
    const double early = shown->due - clock_seconds();
    if (early > 0)
        SDL_Delay((Uint32)(early * 1000));
    else if (early < -MOST_SKIPPED_FRAMES * tick_seconds)
        shown->due -= early; // After a stall, go on from here rather than race to catch up.
    shown->due += tick_seconds;
}

static bool takes_player_away(const SDL_Event *event)
{
    return event->type == SDL_CONTROLLERDEVICEREMOVED ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST);
}

bool window_read(window *shown, const game *state, buttons *held)
{
    wait_for_tick(shown);
    *held = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F11 && !event.key.repeat)
            SDL_SetWindowFullscreen(shown->frame, ~SDL_GetWindowFlags(shown->frame) &
                                                      SDL_WINDOW_FULLSCREEN_DESKTOP);
        if (takes_player_away(&event) && state->screen == SCREEN_PLAY)
            *held |= BUTTON_START;
        *held |= controls_handle(&event);
    }
    *held |= controls_held();
    return !(state->screen == SCREEN_TITLE && *held & ~state->held & BUTTON_BACK);
}

static void play_sound(window *shown, const game *state)
{
    const Uint32 size = sizeof shown->synth.samples,
                 queued = SDL_GetQueuedAudioSize(shown->speaker);
    // Two ticks of silence keep the device from running dry between ticks.
    static const float silence[2 * SAMPLES_PER_TICK];
    if (!queued)
        SDL_QueueAudio(shown->speaker, silence, sizeof silence);
    synth_tick(&shown->synth, state);
    if (queued < MOST_QUEUED_TICKS * size)
        SDL_QueueAudio(shown->speaker, shown->synth.samples, size);
}

void window_show(window *shown, const game *state)
{
    if (shown->speaker)
        play_sound(shown, state);
    if (clock_seconds() > shown->due + tick_seconds && shown->skipped++ < MOST_SKIPPED_FRAMES)
        return;
    shown->skipped = 0;
    view_draw(&shown->view, state);
    SDL_UpdateTexture(shown->texture, NULL, shown->view.canvas.pixels,
                      sizeof *shown->view.canvas.pixels);
    SDL_RenderClear(shown->renderer);
    SDL_RenderCopy(shown->renderer, shown->texture, NULL, NULL);
    SDL_RenderPresent(shown->renderer);
}
