// A fighter's boxes follow its animation. A kick lands once however long the leg is out, a block
// beats a hurt, and a contact routine reads the damage from the boxes that met.
#include <hitbox/hitbox.h>

#include <stdio.h>
#include <stdlib.h>

enum { RULE_BLOCK, RULE_HURT, RULE_COUNT };
enum { STAND, KICK, HIGH_KICK, GUARD, FRAME_COUNT };

static const hb_rule rules[RULE_COUNT] = {
    [RULE_BLOCK] = {.a = "hit", .b = "block", .once = true},
    [RULE_HURT] = {.a = "hit", .b = "hurt", .once = true, .yields_to = HB_RULE(RULE_BLOCK)},
};

static hb_error error;

static void check(hb_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

#define NUMBER(name, value)                                                                        \
    {                                                                                              \
        &(hb_property){.key = (name), .number = (value)}, 1                                        \
    }

static hb_table *make_table(void)
{
    const hb_part head = {"hurt", hb_circle(0, -52, 7)}, body = {"hurt", hb_box(-8, -44, 8, 0)};
    const hb_part kick[] = {head, body, {"hit", hb_capsule(0, -24, 34, -24, 4)}};
    const hb_part high_kick[] = {head, body, {"hit", hb_capsule(0, -24, 32, -53, 4)}};
    const hb_part guard[] = {head, body, {"block", hb_box(6, -58, 12, -16)}};
    const hb_frame frames[FRAME_COUNT] = {[STAND] = {kick, 2, .ms = 50},
                                          [KICK] = {kick, 3, .ms = 100},
                                          [HIGH_KICK] = {high_kick, 3, .ms = 100},
                                          [GUARD] = {.parts = guard, 3}};
    const hb_clip clips[] = {{.name = "kick", (int[]){STAND, KICK, STAND}, 3},
                             {.name = "high kick", (int[]){STAND, HIGH_KICK, STAND}, 3}};

    // Each part's name and data, in the same order. Baked art brings these with it.
    const hb_label of_head = {"head", NUMBER("share", 2)}, of_body = {"body", NUMBER("share", 1)};
    const hb_frame_labels labels[FRAME_COUNT] = {
        [STAND] = {.parts = (hb_label[]){of_head, of_body}},
        [KICK] = {.parts = (hb_label[]){of_head, of_body, {"shin", NUMBER("damage", 10)}}},
        [HIGH_KICK] = {.parts = (hb_label[]){of_head, of_body, {"heel", NUMBER("damage", 15)}}},
        [GUARD] = {.parts = (hb_label[]){of_head, of_body, {"guard", NUMBER("share", 0.25)}}}};
    const hb_table_options options = {.labels = &(hb_kind_labels){.frames = labels}};
    hb_table *table;
    check(hb_table_create(&(hb_kind){.name = "fighter", frames, FRAME_COUNT, clips, 2}, 1, &options,
                          &table, &error));
    return table;
}

// Called for both fighters. `context` is their health, by user number.
static void on_contact(void *context, hb_world *world, const hb_event *event, const hb_side *self,
                       const hb_side *other)
{
    hb_side_info blow, struck;
    if (event->type != HB_BEGIN || self != &event->b ||
        !hb_world_get_side(world, event, other, &blow) ||
        !hb_world_get_side(world, event, self, &struck))
        return;
    double damage, share;
    check(hb_data_number(&blow.data, "damage", &damage, &error));
    check(hb_data_number(&struck.data, "share", &share, &error));
    ((double *)context)[self->user] -= damage * share;
    printf("%s to the %s: fighter %d takes %g\n", blow.name, struck.name, (int)self->user,
           damage * share);
}

static void attack(hb_world *world, const hb_table *table, hb_actor attacker, const char *name)
{
    const int clip = hb_table_find_clip(table, 0, name);
    check(hb_actor_rearm(world, attacker, &error));
    for (int tick = 0; tick < 12; tick++) {
        hb_playhead playhead = {0};
        hb_table_play(table, 0, clip, tick, 60, &playhead);
        check(hb_actor_set_frame(world, attacker, playhead.frame, &error));
        check(hb_world_step(world, NULL, &error));
    }
}

int main(void)
{
    hb_table *table = make_table();
    hb_world *world;
    hb_actor left, right;
    double health[] = {100, 100};
    const hb_actor_options facing_left = {"fighter", .at = {40, 0}, .pose.flip_x = true, .user = 1};
    check(hb_world_create(table, rules, RULE_COUNT, NULL, &world, &error));
    check(hb_world_set_routine(world, "fighter", on_contact, health, &error));
    check(hb_actor_create(world, &(hb_actor_options){.kind = "fighter"}, &left, &error));
    check(hb_actor_create(world, &facing_left, &right, &error));

    attack(world, table, left, "kick");
    attack(world, table, left, "high kick");
    check(hb_actor_set_frame(world, right, GUARD, &error));
    attack(world, table, left, "kick");

    hb_world_destroy(world);
    hb_table_destroy(table);
    return health[0] == 100 && health[1] == 100 - 10 - 30 - 2.5 ? 0 : 1;
}
