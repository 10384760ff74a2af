#include "arena.h"

#include <stdio.h>

static hb_part slab(const char *role, float x0, float x1)
{
    return (hb_part){role, hb_box(x0, -5, x1, 5)};
}

hb_table *arena_table(void)
{
    const hb_frame ship = {.parts = (hb_part[]){slab("hurt", -2, 2), slab("graze", -20, 20)}, 2};
    const hb_frame shot = {.parts = (hb_part[]){slab("hit", -1, 1)}, 1};
    const hb_frame wall = {.parts = (hb_part[]){slab("solid", 0, 1)}, 1};
    const hb_frame fighter[] = {
        {.parts = (hb_part[]){slab("hurt", 0, 10)}, 1},
        {.parts = (hb_part[]){slab("hurt", 0, 10), slab("hit", 10, 30)}, 2},
        {.parts = (hb_part[]){slab("block", 0, 12), slab("hurt", 0, 10)}, 2},
        {.parts = (hb_part[]){slab("hurt", 0, 4), slab("hurt", 4, 10)}, 2},
    };
    const hb_kind kinds[] = {{.name = "ship", &ship, 1},
                             {.name = "shot", &shot, 1},
                             {.name = "fighter", fighter, 4},
                             {.name = "wall", &wall, 1}};
    hb_table *table;
    CHECK_OK(hb_table_create(kinds, HB_COUNT_OF(kinds), NULL, &table, NULL));
    return table;
}

arena arena_open(const hb_rule *rules, int rule_count)
{
    arena opened = {.table = arena_table()};
    CHECK_OK(hb_world_create(opened.table, rules, rule_count, NULL, &opened.world, NULL));
    return opened;
}

void arena_close(arena *closed)
{
    hb_world_destroy(closed->world);
    hb_table_destroy(closed->table);
}

hb_actor arena_add(arena *to, hb_actor_options options)
{
    hb_actor actor;
    CHECK_OK(hb_actor_create(to->world, &options, &actor, NULL));
    return actor;
}

void arena_move(arena *in, hb_actor actor, float x)
{
    CHECK_OK(hb_actor_set_position(in->world, actor, (hb_vec2){x, 0}, NULL));
}

static int side_letter(const hb_side *side)
{
    if (side->actor)
        return side->actor == HB_MAP_ACTOR ? 'M' : (int)side->user;
    return side->bullet == HB_NO_BULLET ? '?' : '0' + (int)side->bullet;
}

const char *arena_step(arena *in)
{
    static char story[1024];
    CHECK_OK(hb_world_step(in->world, &in->events, NULL));
    CHECK(in->events.count < sizeof story / 8, "too many events to tell");
    char *end = story;
    *end = 0;
    for (size_t i = 0; i < in->events.count; i++) {
        const hb_event *event = &in->events.items[i];
        end += sprintf(end, "%s%c%c%c%d", i ? " " : "", " +=-"[event->type], side_letter(&event->a),
                       side_letter(&event->b), event -> rule);
    }
    return story;
}
