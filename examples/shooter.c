// A shooter's collisions: only the cockpit can be hurt, and a near miss scores once.
// The bullets stay in the game's own array, and are removed by swapping in the last.
#include <hitbox/hitbox.h>

#include <stdio.h>
#include <stdlib.h>

enum { RULE_HIT, RULE_GRAZE, RULE_COUNT };

static const hb_rule rules[RULE_COUNT] = {
    [RULE_HIT] = {.a = "hit", .b = "hurt", .stops = true, .wants_point = true},
    [RULE_GRAZE] = {.a = "hit", .b = "graze", .once = true, .yields_to = HB_RULE(RULE_HIT)},
};

typedef struct bullet {
    hb_vec2 at, was;
    uint32_t tag; // Zero in a new bullet. The world remembers grazes by it.
    bool dead;
} bullet;

static hb_error error;

static void check(hb_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// A real game bakes its table from its art, and loads it with hb_table_load.
static hb_table *make_table(void)
{
    const hb_part ship[] = {{"hurt", hb_box(-2, -2, 2, 2)}, {"graze", hb_circle(0, 0, 16)}};
    const hb_part orb = {"hit", hb_circle(0, 0, 2)};
    const hb_kind kinds[] = {{.name = "ship", &(hb_frame){.parts = ship, 2}, 1},
                             {.name = "orb", &(hb_frame){.parts = &orb, 1}, 1}};
    hb_table *table;
    check(hb_table_create(kinds, 2, NULL, &table, &error));
    return table;
}

// Moves the bullets down, drops the dead, and returns how many are left.
static size_t fly(bullet *bullets, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        bullets[i].was = bullets[i].at;
        bullets[i].at.y += 60;
        if (bullets[i].dead)
            bullets[i] = bullets[--count];
    }
    return count;
}

int main(void)
{
    hb_table *table = make_table();
    hb_world *world;
    hb_actor ship;
    int swarm;
    const hb_world_swarm_options orbs = {.types = &(hb_bullet_type){.kind = "orb"},
                                         .type_count = 1};
    check(hb_world_create(table, rules, RULE_COUNT, NULL, &world, &error));
    check(
        hb_actor_create(world, &(hb_actor_options){.kind = "ship", .at = {0, 150}}, &ship, &error));
    check(hb_world_add_swarm(world, &orbs, &swarm, &error));

    // A row of bullets, 8 px apart. Each is fast enough to jump over the ship, were it not swept.
    bullet bullets[9];
    size_t count = 0;
    for (int x = -32; x <= 32; x += 8)
        bullets[count++] = (bullet){.at = {(float)x, 0}};

    int hits = 0, grazes = 0;
    for (int step = 0; step < 6; step++) {
        count = fly(bullets, count);
        const hb_bullets view = {.x = &bullets->at.x,
                                 .y = &bullets->at.y,
                                 .count = count,
                                 .stride = sizeof *bullets,
                                 .previous_x = &bullets->was.x,
                                 .previous_y = &bullets->was.y};
        hb_events events;
        check(hb_world_set_bullets(world, swarm, &view, &bullets->tag, &error));
        check(hb_world_step(world, &events, &error));
        for (size_t i = 0; i < events.count; i++) {
            const hb_event *event = &events.items[i];
            grazes += event->type == HB_BEGIN && event->rule == RULE_GRAZE;
            if (event->type == HB_BEGIN && event->rule == RULE_HIT) {
                printf("step %d: hit at %g,%g\n", step, event->point.x, event->point.y);
                bullets[event->a.bullet].dead = true;
                hits++;
            }
        }
    }
    printf("hits: %d, grazes: %d\n", hits, grazes);
    hb_world_destroy(world);
    hb_table_destroy(table);
    return hits == 1 && grazes == 4 ? 0 : 1;
}
