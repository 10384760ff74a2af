#include "sim/stress.h"

#include "sim/stage.h"

#include <stdlib.h>

// Each tick the oldest volley is fired again, so the count never changes.
enum { FOUNTAINS = 5, VOLLEY = 200, LIFETIME = STRESS_BULLETS / VOLLEY, ARMS = VOLLEY / FOUNTAINS };
enum { ARENA_WIDTH = SCREEN_WIDTH * STRESS_ZOOM, ARENA_HEIGHT = SCREEN_HEIGHT * STRESS_ZOOM };

static const hb_rule rules[] = {
    [RULE_HIT] = {.a = "hit", .b = "hurt", .no_stay = true},
    [RULE_GRAZE] =
        {.a = "hit", .b = "graze", .once = true, .no_stay = true, .yields_to = HB_RULE(RULE_HIT)},
};

// Fires the volley of a tick, as it would be `age` ticks later.
static void fire_volley(stress *test, int tick, float age)
{
    static const int kinds[FOUNTAINS] = {HBT_KIND_ORB, HBT_KIND_PELLET, HBT_KIND_NEEDLE,
                                         HBT_KIND_PELLET, HBT_KIND_NEEDLE};
    static const hb_vec2 places[FOUNTAINS] = {
        {0.5F, 0.5F}, {0.24F, 0.34F}, {0.76F, 0.34F}, {0.76F, 0.66F}, {0.24F, 0.66F}};
    const float time = (float)(tick % 36000);
    for (int shot = 0; shot < VOLLEY; shot++) {
        const int i = tick % LIFETIME * VOLLEY + shot, fountain = shot / ARMS, arm = shot % ARMS;
        // Five streams make each of eight broad arms.
        const int bundle = arm / 5, stream = arm % 5;
        const float turn = (fountain % 2 ? 0.3F : -0.3F) * time + 14 * sine(time * 1.5F);
        const float angle = test->twist + turn + (float)(bundle * 45 + stream * 3 + tick % 3 * 15);
        const hb_vec2 velocity = polar(angle, 1.9F + 0.04F * (float)stream);
        test->vx[i] = velocity.x;
        test->vy[i] = velocity.y;
        test->x[i] = places[fountain].x * ARENA_WIDTH + velocity.x * age;
        test->y[i] = places[fountain].y * ARENA_HEIGHT + velocity.y * age;
        test->type[i] = bullet_type(kinds[fountain], angle);
        test->tag[i] = 0;
    }
}

static hb_status make_world(stress *test, const tables *all, mode chosen, hb_error *error)
{
    const hb_actor_options ship_options = {.kind = "ship", .at = test->ship_at};
    const hb_bullets view = {.x = test->x,
                             .y = test->y,
                             .count = STRESS_BULLETS,
                             .shape = test->type,
                             .shape_size = sizeof *test->type};
    hb_status status =
        hb_world_create(all->modes[chosen], rules, COUNT_OF(rules), NULL, &test->world, error);
    if (!status)
        status = hb_actor_create(test->world, &ship_options, &test->ship, error);
    if (!status)
        status = add_enemy_swarm(test->world, all, error);
    return status ? status : hb_world_set_bullets(test->world, 0, &view, test->tag, error);
}

stress *stress_create(const tables *all, mode chosen, uint32_t seed, hb_error *error)
{
    stress *test = calloc(1, sizeof *test);
    if (!test) {
        *error = (hb_error){HB_ERR_MEMORY, "no memory for stress mode"};
        return NULL;
    }
    test->twist = (float)(scramble(seed) % 360);
    test->ship_at = (hb_vec2){ARENA_WIDTH * 0.4F, ARENA_HEIGHT * 0.5F};
    for (; test->tick < LIFETIME; test->tick++)
        fire_volley(test, test->tick, (float)(LIFETIME - test->tick));
    if (make_world(test, all, chosen, error)) {
        stress_destroy(test);
        return NULL;
    }
    return test;
}

void stress_destroy(stress *test)
{
    if (test)
        hb_world_destroy(test->world);
    free(test);
}

void stress_step(stress *test, buttons held, game_clock *clock, hb_error *error)
{
    const hb_vec2 wanted = vec_add(test->ship_at, vec_scale(steering(held), 2 * ship_speed(held)));
    test->ship_at = (hb_vec2){clamp(wanted.x, 0, ARENA_WIDTH), clamp(wanted.y, 0, ARENA_HEIGHT)};
    fire_volley(test, test->tick++, 0);

    const double start = clock();
    move_bullets(test->x, test->y, test->vx, test->vy, STRESS_BULLETS);
    const double moved = clock();
    hb_events events;
    hb_actor_set_position(test->world, test->ship, test->ship_at, error);
    hb_world_step(test->world, &events, error);
    for (size_t i = 0; i < events.count; i++) {
        const hb_event *event = &events.items[i];
        test->hits += event->type == HB_BEGIN && event->rule == RULE_HIT;
        test->grazes += event->type == HB_BEGIN && event->rule == RULE_GRAZE;
    }
    test->times.collide += clock() - moved;
    test->times.move += moved - start;
    test->times.ticks++;
}

uint64_t stress_hash(const stress *test)
{
    return hash_number(hash_number(hb_world_hash(test->world), (uint32_t)test->hits),
                       (uint32_t)test->grazes);
}
