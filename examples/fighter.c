// A fighter's boxes follow its animation. A kick lands once however long the leg is out, a block
// beats a hurt, and a contact routine tells a blow to the head from one to the body.
#include <hitbox/hitbox.h>

#include <stdio.h>
#include <stdlib.h>

enum { RULE_BLOCK, RULE_HURT, RULE_COUNT };
enum { STAND, KICK, HIGH_KICK, GUARD, FRAME_COUNT };
enum { HEAD, BODY }; // The first two parts of every frame.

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
    hb_table *table;
    check(hb_table_create(&(hb_kind){.name = "fighter", frames, FRAME_COUNT, clips, 2}, 1, NULL,
                          &table, &error));
    return table;
}

// Called for both fighters. `context` is their health, by user number.
static void on_contact(void *context, hb_world *world, const hb_event *event, const hb_side *self,
                       const hb_side *other)
{
    (void)world, (void)other;
    if (event->type != HB_BEGIN || self != &event->b)
        return;
    const int damage = event->rule == RULE_BLOCK ? 1 : self->part == HEAD ? 25 : 10;
    ((int *)context)[self->user] -= damage;
    printf("fighter %d takes %d\n", (int)self->user, damage);
}

static void attack(hb_world *world, const hb_table *table, hb_actor attacker, const char *name)
{
    const int clip = hb_table_find_clip(table, 0, name);
    check(hb_actor_rearm(world, attacker, &error));
    for (int tick = 0; tick < 12; tick++) {
        const int frame = hb_table_clip_frame(table, 0, clip, tick * 1000.0 / 60);
        check(hb_actor_set_frame(world, attacker, frame, &error));
        check(hb_world_step(world, NULL, &error));
    }
}

int main(void)
{
    hb_table *table = make_table();
    hb_world *world;
    hb_actor left, right;
    int health[] = {100, 100};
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
    return health[0] == 100 && health[1] == 100 - 10 - 25 - 1 ? 0 : 1;
}
