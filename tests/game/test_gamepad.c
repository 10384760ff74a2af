// The desktop's controls, with a gamepad that SDL makes up.
#include "desktop/controls.h"
#include "desktop/window.h"
#include "support/test.h"

static buttons tick(window *shown, game *play)
{
    buttons held;
    assert_true(window_read(shown, play, &held));
    assert_true(game_tick(play, held));
    window_show(shown, play);
    return held;
}

TEST(a_gamepad_plays_and_unplugging_it_pauses)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    window *shown = window_open();
    hb_error error;
    game *play = game_create(1, clock_seconds, &error);
    CHECK(shown && play, "the game did not start");

    for (int plugging = 0; plugging < 2; plugging++) {
        const int device =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        assert_int_equal(tick(shown, play), 0);
        SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
        CHECK(pad, "the game did not open the gamepad");
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, 1);
        tick(shown, play);
        assert_int_equal(play->screen, SCREEN_PLAY);

        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, 0);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 3000);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -30000);
        assert_int_equal(tick(shown, play), BUTTON_FIRE | BUTTON_UP);

        SDL_JoystickDetachVirtual(device);
        tick(shown, play);
        assert_int_equal(tick(shown, play), 0);
        assert_int_equal(play->screen, SCREEN_PAUSE);
    }
    game_destroy(play);
    window_close(shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_gamepad_plays_and_unplugging_it_pauses)};
    return RUN_TESTS(tests);
}
