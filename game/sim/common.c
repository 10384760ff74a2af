#include "sim/common.h"

float wrap_angle(float degrees)
{
    return degrees - 360 * (float)round_down((degrees + 180) / 360);
}

float sine(float degrees)
{
    float angle = wrap_angle(degrees);
    if (absolute(angle) > 90)
        angle = (angle < 0 ? -180.0F : 180.0F) - angle;
    const float x = angle * 0.017453292F, square = x * x;
    return x * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))));
}

hb_vec2 polar(float degrees, float length)
{
    return (hb_vec2){sine(degrees + 90) * length, sine(degrees) * length};
}

// Good to a quarter of a degree.
float angle_of(hb_vec2 way)
{
    const float across = absolute(way.x), down = absolute(way.y);
    if (across + down == 0)
        return 0;
    const float slope = down < across ? down / across : across / down;
    float angle = slope * (45 + 15.66F * (1 - slope));
    if (down >= across)
        angle = 90 - angle;
    if (way.x < 0)
        angle = 180 - angle;
    return way.y < 0 ? -angle : angle;
}

hb_vec2 steering(buttons held)
{
    const int x = !!(held & BUTTON_RIGHT) - !!(held & BUTTON_LEFT);
    const int y = !!(held & BUTTON_DOWN) - !!(held & BUTTON_UP);
    return vec_scale((hb_vec2){(float)x, (float)y}, x && y ? 0.7071F : 1);
}
