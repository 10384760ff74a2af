// What the whole game shares: the screen, the buttons, the sounds and a little arithmetic.
#ifndef GAME_SIM_COMMON_H
#define GAME_SIM_COMMON_H

#include <hitbox/hitbox.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// A replay is played by the rules that recorded it. Version 1 gave up a paused run for stress mode,
// rewound only while the button was held, and did not wait for the player to compare modes.
enum { RULES_VERSION = 2 };

enum { SCREEN_WIDTH = 480, SCREEN_HEIGHT = 270, TICKS_PER_SECOND = 60 };

// All that the simulation learns of the player in a tick. Replays and web/game.js use these bits.
enum {
    BUTTON_LEFT = 1 << 0,
    BUTTON_RIGHT = 1 << 1,
    BUTTON_UP = 1 << 2,
    BUTTON_DOWN = 1 << 3,
    BUTTON_FIRE = 1 << 4,
    BUTTON_FOCUS = 1 << 5,
    BUTTON_REWIND = 1 << 6,
    BUTTON_START = 1 << 7,
    BUTTON_BACK = 1 << 8,
    BUTTON_HITBOXES = 1 << 9,
    BUTTON_MODE = 1 << 10,
    BUTTON_STRESS = 1 << 11,
    BUTTON_MUTE = 1 << 12,
};
typedef uint32_t buttons;

typedef enum sound {
    SOUND_SHOT,
    SOUND_GRAZE,
    SOUND_GEM,
    SOUND_SCRAPE,
    SOUND_POP,
    SOUND_BOOM,
    SOUND_LASER,
    SOUND_ALARM,
    SOUND_DEATH,
    SOUND_SELECT,
    SOUND_COUNT,
} sound;

static inline hb_vec2 vec_add(hb_vec2 a, hb_vec2 b)
{
    return (hb_vec2){a.x + b.x, a.y + b.y};
}

static inline hb_vec2 vec_sub(hb_vec2 a, hb_vec2 b)
{
    return (hb_vec2){a.x - b.x, a.y - b.y};
}

static inline hb_vec2 vec_scale(hb_vec2 a, float factor)
{
    return (hb_vec2){a.x * factor, a.y * factor};
}

static inline float vec_dot(hb_vec2 a, hb_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float absolute(float value)
{
    return value < 0 ? -value : value;
}

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline int round_down(float value)
{
    return (int)value - (value < (float)(int)value);
}

// Well-mixed bits from any number.
static inline uint32_t scramble(uint32_t value)
{
    value = (value ^ value >> 16) * 0x7feb352dU;
    value = (value ^ value >> 15) * 0x846ca68bU;
    return value ^ value >> 16;
}

// Folds a number into a hash.
static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

// Angles are degrees, clockwise from the right. libm's trigonometry differs between machines, so
// these use only + - * /, which do not.
float sine(float degrees);
hb_vec2 polar(float degrees, float length);
float angle_of(hb_vec2 way);
float wrap_angle(float degrees); // To -180 or more, and below 180.

// Which way the buttons point, of length 1 or 0.
hb_vec2 steering(buttons held);

#endif
