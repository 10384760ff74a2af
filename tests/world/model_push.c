// The pushes in the random game's events. Between two parts the shortest is hb_penetrate's. Any
// other must part them, and no shorter one along an axis may, as tried a pixel at a time.
#include "model.h"

#include <math.h>

#define ROUNDING 0.02F // What the grid may add to a slanted push.

typedef struct pushed_part {
    const hb_shape *shape;
    hb_vec2 at;
    const entity *others; // What it must get clear of: this part of each, if it has this role.
    int count, part, role;
    bool met_mask;
} pushed_part;

static bool is_clear(pushed_part *it, float dx, float dy)
{
    const hb_vec2 at = {it->at.x + dx, it->at.y + dy};
    bool clear = true;
    for (const entity *other = it->others; other < it->others + it->count; other++) {
        const hb_shape *shape = &other->shapes[it->part];
        if (other->roles[it->part] != it->role || !hb_overlap(it->shape, at, shape, other->is.at))
            continue;
        clear = false;
        it->met_mask |= it->shape->mask || shape->mask;
    }
    return clear;
}

// A push may pass over a nook in a mask. A tie goes to the left.
static bool is_shortest(pushed_part *it, hb_vec2 push, bool horizontal)
{
    bool has_shorter = horizontal && push.x > 0 && is_clear(it, -push.x, 0);
    for (int pixels = 0; (float)pixels + ROUNDING < hypotf(push.x, push.y); pixels++) {
        const float way = (float)pixels;
        has_shorter |= is_clear(it, -way, 0) || is_clear(it, way, 0) ||
                       (!horizontal && (is_clear(it, 0, -way) || is_clear(it, 0, way)));
    }
    return !has_shorter || it->met_mask;
}

void model_check_push(model *game, const hb_event *event, const entity *a, const entity *b)
{
    const hb_rule *rule = &game->rules[event->rule];
    const bool map_is_a = event->a.actor == HB_MAP_ACTOR, map_is_b = event->b.actor == HB_MAP_ACTOR;
    const bool of_whole_map = (map_is_a || map_is_b) && !rule->each;
    const int part_a = map_is_a ? 0 : event->a.part, part_b = map_is_b ? 0 : event->b.part;
    game->tally.pushes += event->push.x != 0 || event->push.y != 0;
    if (!of_whole_map && !rule->horizontal_push) {
        hb_penetration expected = {0};
        hb_penetrate(&a->shapes[part_a], a->is.at, &b->shapes[part_b], b->is.at, &expected);
        CHECK(event->push.x == expected.push.x && event->push.y == expected.push.y,
              "seed %d: a push is not hb_penetrate's", (int)game->plan.seed);
        return;
    }
    // The map stands still, so its push is the opposite of the other side's.
    const hb_vec2 push = map_is_a ? (hb_vec2){-event->push.x, -event->push.y} : event->push;
    pushed_part it = map_is_a ? (pushed_part){&b->shapes[part_b], b->is.at, a, .part = part_a}
                              : (pushed_part){&a->shapes[part_a], a->is.at, b, .part = part_b};
    it.role = it.others->roles[it.part];
    it.count = of_whole_map ? model_map(game)->piece_count : 1;
    it.others = of_whole_map ? model_map(game)->pieces : it.others;
    CHECK(is_clear(&it, push.x, push.y) && (!rule->horizontal_push || push.y == 0) &&
              is_shortest(&it, push, rule->horizontal_push),
          "seed %d: a push of %g,%g is wrong", (int)game->plan.seed, push.x, push.y);
}
