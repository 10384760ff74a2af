#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LADDERS, SPIKES, COINS, LEVERS, DOORS, RULES };

// With `each`, a coin inside a doorway still gets an event of its own. A room need not have every
// role, so the rules are optional.
static const hb_rule rules[RULES] = {
    [LADDERS] = {.a = "body", .b = "ladder", .optional = true},
    [SPIKES] = {.a = "body", .b = "spikes", .optional = true},
    [COINS] = {.a = "body", .b = "coin", .optional = true, .each = true},
    [LEVERS] = {.a = "body", .b = "lever", .optional = true, .each = true, .once = true},
    [DOORS] = {.a = "body", .b = "door", .optional = true, .each = true},
};

void check(hb_status status, const hb_error *error)
{
    if (status) {
        fprintf(stderr, "platformer: %s\n", error->message);
        exit(1);
    }
}

static double number_or(const hb_map_label *label, const char *key, double otherwise)
{
    hb_data_number(&label->data, key, &otherwise, NULL);
    return otherwise;
}

// The entity that an object property refers to, or -1.
static int linked_entity(const game *it, const hb_map_label *label, const char *key)
{
    return hb_map_find_entity_by_id(it->map, (int)number_or(label, key, -1));
}

void game_open(game *it)
{
    // Each lift gets a box of its own size. These only bring their roles into the table.
    const hb_part body = {"body", hb_box(-5, -22, 5, 0)};
    const hb_part decks[] = {{"solid", hb_point(0, 0)}, {"one_way", hb_point(0, 0)}};
    const hb_kind kinds[] = {{"player", &(hb_frame){&body, .part_count = 1}, .frame_count = 1},
                             {"lift", &(hb_frame){decks, .part_count = 2}, .frame_count = 1}};
    hb_error error;
    *it = (game){0};
    check(hb_table_create(kinds, 2, NULL, &it->table, &error), &error);
    check(hb_world_create(it->table, rules, RULES, NULL, &it->world, &error), &error);
    check(hb_actor_create(it->world, &(hb_actor_options){.kind = "player"}, &it->player, &error),
          &error);
    it->body = hb_table_find_role(it->table, "body");
}

static void add_lift(game *it, int number)
{
    hb_map_entity deck, route;
    hb_error error;
    if (it->lift_count == MOST_LIFTS || !hb_map_get_entity(it->map, number, &deck) ||
        !hb_map_get_entity(it->map, linked_entity(it, &deck.label, "route"), &route) ||
        route.point_count < 2)
        return;
    lift *added = &it->lifts[it->lift_count++];
    *added = (lift){.way = route.points[1],
                    .ticks = (int)number_or(&deck.label, "ticks", 60),
                    .rest = (int)number_or(&deck.label, "rest", 30)};
    const hb_part part = {number_or(&deck.label, "one_way", 0) != 0 ? "one_way" : "solid",
                          hb_box(0, 0, deck.size.x, deck.size.y)};
    const hb_actor_options options = {.kind = "lift", .at = deck.at};
    check(hb_actor_create(it->world, &options, &added->actor, &error), &error);
    check(hb_actor_set_parts(it->world, added->actor, &part, 1, &error), &error);
}

static void go_to_start(game *it)
{
    hb_map_entity start = {0};
    hb_error error;
    hb_map_get_entity(it->map, hb_map_find_entity(it->map, "start", NULL, 0), &start);
    check(hb_actor_teleport(it->world, it->player, start.at, &error), &error);
    it->last = (hb_walked){.moved.at = start.at};
    it->speed = (hb_vec2){0, 0};
}

// A game that ships would bake its rooms with these settings, and call hb_map_load.
void game_enter(game *it, const char *room)
{
    static const hb_setting markers[] = {{"class", "lift="}, {"class", "route="}};
    char file[128];
    const char *path = file;
    snprintf(file, sizeof file, "examples/platformer/%s", room);
    hb_asset *opened;
    hb_error error;
    check(
        hb_asset_open(&path, 1, &(hb_asset_options){markers, .setting_count = 2}, &opened, &error),
        &error);
    it->map = hb_asset_map(opened);
    check(hb_world_set_map(it->world, it->map, &error), &error);
    hb_asset_close(it->room);
    it->room = opened;

    while (it->lift_count)
        check(hb_actor_remove(it->world, it->lifts[--it->lift_count].actor, &error), &error);
    for (int i = 0; (i = hb_map_find_entity(it->map, NULL, "lift", i)) >= 0; i++)
        add_lift(it, i);
    it->tick = 0;
    it->next_room[0] = '\0';
    go_to_start(it);
}

static void die(game *it, const char *how)
{
    printf("    %s\n", how);
    it->deaths++;
    go_to_start(it);
}

static void move_lift(game *it, lift *one)
{
    const int leg = one->rest + one->ticks, time = it->tick % leg - one->rest;
    const float gone = time < 0 ? 0 : (float)(time + 1) / (float)one->ticks;
    const float share = it->tick / leg % 2 ? 1 - gone : gone;
    // On whole pixels, its motions add up exactly.
    const hb_vec2 along = {(float)(int)(one->way.x * share), (float)(int)(one->way.y * share)};
    hb_passengers moved;
    hb_error error;
    check(hb_actor_carry(it->world, one->actor, it->body, along.x - one->along.x,
                         along.y - one->along.y, NULL, NULL, &moved, &error),
          &error);
    one->along = along;
    for (size_t i = 0; i < moved.count; i++)
        if (moved.items[i].crushed)
            die(it, "crushed");
}

// The game owns the velocity. hitbox says where that leads, and what was touched.
static void move_player(game *it, buttons held)
{
    const hb_moved was = it->last.moved;
    const bool on_map = it->last.floor.actor == HB_MAP_ACTOR;
    const hb_map_label *ground = hb_map_part_label(it->map, on_map ? &it->last.floor.part : NULL);
    const float wanted = 2 * (float)(held.right - held.left);
    it->speed.x += (wanted - it->speed.x) * (float)number_or(ground, "grip", 1);

    it->climbing = it->at_ladder && !held.jump && (it->climbing || held.up || held.down);
    if (was.on_floor || was.on_ceiling)
        it->speed.y = 0;
    if (it->climbing)
        it->speed.y = (float)(held.down - held.up);
    else
        it->speed.y += held.jump && was.on_floor ? -7 : 0.5F;

    const hb_move_options options = {.drop_through = held.down, .corner_correction = 3};
    hb_error error;
    check(hb_actor_walk(it->world, it->player, it->body, it->speed.x, it->speed.y, NULL, &options,
                        &it->last, &error),
          &error);

    const hb_map_part *above = &it->last.ceiling.part;
    if (it->last.ceiling.actor == HB_MAP_ACTOR &&
        strcmp(hb_map_part_label(it->map, above)->class_name, "brick") == 0) {
        printf("    a brick breaks\n");
        check(hb_map_set(it->map, above->layer, above->x, above->y, 0, &error), &error);
    }
}

static void touch_entity(game *it, int rule, int entity)
{
    const hb_map_label *label = hb_map_label_of(it->map, HB_LABEL_ENTITY, entity);
    const char *room;
    hb_error error;
    if (rule == COINS) {
        printf("    coin %d\n", ++it->coins);
        check(hb_map_enable_entity(it->map, entity, false, &error), &error);
    } else if (rule == LEVERS) {
        printf("    the gate opens\n");
        check(hb_map_enable_entity(it->map, linked_entity(it, label, "opens"), false, &error),
              &error);
    } else if (hb_data_text(&label->data, "to", &room, NULL) == HB_OK) {
        snprintf(it->next_room, sizeof it->next_room, "%s", room);
    } else {
        it->won = true;
    }
}

void game_tick(game *it, buttons held)
{
    for (int i = 0; i < it->lift_count; i++)
        move_lift(it, &it->lifts[i]);
    move_player(it, held);
    it->tick++;

    hb_events events;
    hb_error error;
    check(hb_world_step(it->world, &events, &error), &error);
    for (size_t i = 0; i < events.count; i++) {
        const hb_event *event = &events.items[i];
        if (event->rule == LADDERS)
            it->at_ladder = event->type != HB_END;
        else if (event->type == HB_BEGIN && event->rule == SPIKES)
            die(it, "spiked");
        else if (event->type == HB_BEGIN)
            touch_entity(it, event->rule, hb_map_entity_of(it->map, event->b.part));
    }
}

void game_close(game *it)
{
    hb_world_destroy(it->world);
    hb_asset_close(it->room);
    hb_table_destroy(it->table);
}
