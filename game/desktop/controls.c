#include "desktop/controls.h"

enum { DEAD_ZONE = 12000 };

// Keys go by their place, so that they work in any layout. One with no job there goes by its
// letter.
static const struct {
    buttons button;
    SDL_Scancode places[3];
    SDL_Keycode letter;
    SDL_GameControllerButton pad;
} bindings[] = {
    {BUTTON_LEFT, {SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDLK_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {BUTTON_RIGHT,
     {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
     SDLK_RIGHT,
     SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {BUTTON_UP, {SDL_SCANCODE_UP, SDL_SCANCODE_W}, SDLK_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {BUTTON_DOWN, {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDLK_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {BUTTON_FIRE, {SDL_SCANCODE_Z, SDL_SCANCODE_SPACE}, SDLK_z, SDL_CONTROLLER_BUTTON_A},
    {BUTTON_FOCUS,
     {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},
     SDLK_LSHIFT,
     SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {BUTTON_REWIND, {SDL_SCANCODE_R}, SDLK_r, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {BUTTON_START,
     {SDL_SCANCODE_P, SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER},
     SDLK_p,
     SDL_CONTROLLER_BUTTON_START},
    {BUTTON_BACK, {SDL_SCANCODE_ESCAPE}, SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_BACK},
    {BUTTON_HITBOXES, {SDL_SCANCODE_H}, SDLK_h, SDL_CONTROLLER_BUTTON_X},
    {BUTTON_MODE, {SDL_SCANCODE_M}, SDLK_m, SDL_CONTROLLER_BUTTON_Y},
    {BUTTON_STRESS, {SDL_SCANCODE_T}, SDLK_t, SDL_CONTROLLER_BUTTON_B},
    {BUTTON_MUTE, {SDL_SCANCODE_V}, SDLK_v, SDL_CONTROLLER_BUTTON_LEFTSTICK},
};

static buttons button_of_key(SDL_Keycode key, SDL_Scancode place)
{
    for (int i = 0; place != SDL_SCANCODE_UNKNOWN && i < COUNT_OF(bindings); i++)
        for (int j = 0; j < COUNT_OF(bindings[i].places); j++)
            if (place == bindings[i].places[j])
                return bindings[i].button;
    for (int i = 0; i < COUNT_OF(bindings); i++)
        if (key == bindings[i].letter)
            return bindings[i].button;
    return 0;
}

buttons controls_handle(const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        SDL_GameControllerOpen(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    if (event->type != SDL_KEYDOWN || event->key.repeat)
        return 0;
    return button_of_key(event->key.keysym.sym, event->key.keysym.scancode);
}

static buttons held_on_pad(SDL_GameController *pad)
{
    const int x = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    const int y = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    buttons held = (x < -DEAD_ZONE ? BUTTON_LEFT : 0U) | (x > DEAD_ZONE ? BUTTON_RIGHT : 0U) |
                   (y < -DEAD_ZONE ? BUTTON_UP : 0U) | (y > DEAD_ZONE ? BUTTON_DOWN : 0U);
    for (int i = 0; i < COUNT_OF(bindings); i++)
        if (SDL_GameControllerGetButton(pad, bindings[i].pad))
            held |= bindings[i].button;
    return held;
}

buttons controls_held(void)
{
    buttons held = 0;
    int key_count;
    const Uint8 *keys = SDL_GetKeyboardState(&key_count);
    for (int place = 0; place < key_count; place++)
        if (keys[place])
            held |= button_of_key(SDL_GetKeyFromScancode((SDL_Scancode)place), (SDL_Scancode)place);
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        SDL_GameController *pad =
            SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(i));
        if (pad)
            held |= held_on_pad(pad);
    }
    return held;
}
