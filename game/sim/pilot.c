#include "sim/pilot.h"

enum { LOOK_AHEAD = 16 };

static const buttons ways[] = {
    0,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_UP | BUTTON_LEFT,
    BUTTON_UP | BUTTON_RIGHT,
    BUTTON_DOWN | BUTTON_LEFT,
    BUTTON_DOWN | BUTTON_RIGHT,
};

// Questions do not find bullets, so the pilot looks at those itself.
static float bullet_danger(const pool *bullets, hb_vec2 from, hb_vec2 velocity)
{
    float danger = 0;
    for (size_t i = 0; i < bullets->count; i++) {
        const hb_vec2 gap = {bullets->x[i] - from.x, bullets->y[i] - from.y};
        if (vec_dot(gap, gap) > 90 * 90)
            continue;
        const hb_vec2 closing = vec_sub((hb_vec2){bullets->vx[i], bullets->vy[i]}, velocity);
        const float when =
            clamp(-vec_dot(gap, closing) / (vec_dot(closing, closing) + 0.01F), 1, LOOK_AHEAD);
        const hb_vec2 nearest = vec_add(gap, vec_scale(closing, when));
        const float room = bullets->type[i] == TYPE_ORB ? 13 : 10;
        danger += clamp(1 - vec_dot(nearest, nearest) / (room * room), 0, 1) * 4000 / when;
    }
    return danger;
}

static float beam_danger(const stage *run, hb_vec2 on_screen)
{
    float danger = 0;
    for (const enemy *each = run->now.enemies; each < run->now.enemies + MOST_ENEMIES; each++) {
        if (!each->beam)
            continue;
        const hb_vec2 across = polar(each->beam_look.pose.angle + 90, 1);
        danger += 30 * clamp(30 - absolute(vec_dot(across, vec_sub(on_screen, each->beam_look.at))),
                             0, 30);
    }
    return danger;
}

static float cost_of(const stage *run, buttons held, hb_vec2 goal)
{
    const hb_vec2 at = run->now.ship.look.at,
                  velocity = vec_scale(steering(held), ship_speed(held));
    const hb_vec2 soon = vec_add(at, vec_scale(velocity, 4));
    const hb_shape margin = hb_circle(0, 0, 16);
    size_t obstacles = 0;
    hb_world_overlap(run->world, &margin, to_level(run, vec_add(soon, vec_scale(velocity, 4))),
                     &(hb_filter){.roles = {"hit", "solid"}, .any = true}, NULL, 0, &obstacles,
                     run->error);
    return absolute(goal.y - soon.y) + absolute(goal.x - soon.x) / 2 + (obstacles ? 200.0F : 0) +
           beam_danger(run, soon) +
           bullet_danger(&run->now.bullets, to_level(run, at), vec_add(velocity, (hb_vec2){1, 0}));
}

buttons pilot_fly(const stage *run)
{
    const enemy *target = nearest_target(run, run->now.ship.look.at);
    const hb_vec2 goal = {110, target ? clamp(target->look.at.y, 50, 220) : SCREEN_HEIGHT / 2.0F};
    buttons best = 0;
    float least = cost_of(run, best, goal);
    for (int i = 1; i < 2 * COUNT_OF(ways); i++) {
        const buttons held = ways[i / 2] | (i % 2 ? BUTTON_FOCUS : 0);
        const float cost = cost_of(run, held, goal);
        if (cost < least) {
            least = cost;
            best = held;
        }
    }
    return best | BUTTON_FIRE;
}

buttons pilot_play(const game *state, bool wants_stress)
{
    static const buttons tour[] = {BUTTON_UP,   BUTTON_RIGHT, BUTTON_DOWN,
                                   BUTTON_DOWN, BUTTON_LEFT,  BUTTON_UP};
    if (state->screen == SCREEN_STRESS)
        return tour[state->ticks / 120 % COUNT_OF(tour)];
    if (state->screen == SCREEN_PLAY)
        return pilot_fly(&state->stage);
    return (wants_stress ? BUTTON_STRESS : BUTTON_START) & ~state->held;
}
