// A world of families, swords, lifts and hordes on ground that changes, with two swarms that meet,
// a change of room, and a rollback. The table has names and data, and goes through its stored form.
#include "golden.h"

enum { ACTORS = 40, BULLETS = 40, STEPS = 6, FRAMES = 12 };
enum { WALKER, LIFT, SWORD, LIMB, AURA, CASTS }; // An actor's number, modulo CASTS.

static uint8_t bytes[1 << 19];

typedef struct bullet {
    hb_vec2 at;
    float angle;
    uint32_t tag;
} bullet;

// All that a game would save beside the world's snapshot.
typedef struct game {
    rng dice;
    int tick;
    hb_actor actors[ACTORS];
    bullet bullets[2][BULLETS];
} game;

static hb_table *make_table(golden *g)
{
    static const char *const roles[] = {"body", "solid", "hit"};
    static const hb_property grips[] = {{"grip", .number = 1}, {"grip", .number = 0.3}};
    hb_part parts[3][FRAMES][2];
    hb_frame frames[3][FRAMES];
    hb_label labels[2] = {{"edge", {&grips[0], 1}}, {"tip", {&grips[1], 1}}};
    hb_frame_labels frame_labels[FRAMES];
    hb_kind kinds[3];
    hb_kind_labels kind_labels[3];
    const hb_clip clip = {"swing", (int[]){3, 1, 4, 11, 5}, 5, true, .loop_start = 1};
    for (int kind = 0; kind < 3; kind++) {
        for (int i = 0; i < FRAMES; i++) {
            parts[kind][i][0] = (hb_part){roles[kind], *roll_shape(g)};
            parts[kind][i][1] = (hb_part){"mark", hb_point((float)i, -3)};
            frames[kind][i] = (hb_frame){parts[kind][i], 2, .ms = (float)(10 + 3 * i)};
            frame_labels[i] = (hb_frame_labels){.parts = labels};
        }
        kinds[kind] = (hb_kind){roles[kind], frames[kind], FRAMES, &clip, .clip_count = 1};
        kind_labels[kind] = (hb_kind_labels){.frames = frame_labels};
    }
    for (int i = 0; i < FRAMES; i++) {
        const float size = (float)(3 + i % 5);
        parts[0][i][0].shape = i % 3 == 0   ? hb_circle(0, 0, size)
                               : i % 3 == 1 ? hb_box(-size, -9, size, 0)
                                            : hb_capsule(0, -size, 0, 0, 3);
    }

    hb_table *table;
    size_t size;
    must(g,
         hb_table_create(kinds, 3, &(hb_table_options){.labels = kind_labels}, &table, &g->error));
    must(g, hb_table_save(table, bytes, sizeof bytes, &size, &g->error));
    hb_table_destroy(table);
    mix_bytes(g, bytes, size);
    must(g, hb_table_load(bytes, size, NULL, &table, &g->error));
    return table;
}

static void spawn(golden *g, hb_world *world, game *state, int i)
{
    static const char *const kinds[CASTS] = {"body", "solid", "hit", "body", "hit"};
    const int cast = i % CASTS;
    hb_actor_options options = {kinds[cast], i % FRAMES, .user = (uint64_t)i,
                                .turn = cast == SWORD};
    options.at = roll_near(g, (hb_vec2){0, 0}, GOLDEN_LEVEL / 2);
    must(g, hb_actor_create(world, &options, &state->actors[i], &g->error));
    const hb_vec2 offset = roll_near(g, (hb_vec2){0, 0}, 12);
    if (cast == SWORD || cast == LIMB)
        must(g, hb_actor_attach(world, state->actors[i], state->actors[i - cast], offset.x,
                                offset.y, &g->error));
}

static void move_lift(golden *g, hb_world *world, hb_actor lift)
{
    const hb_vec2 by = roll_near(g, (hb_vec2){0, 0}, 20);
    hb_passengers moved;
    must(g, hb_actor_carry(world, lift, 0, by.x, by.y, NULL, NULL, &moved, &g->error));
    for (size_t i = 0; i < moved.count; i++) {
        mix(g, moved.items[i].user * 4 + 2U * moved.items[i].riding + moved.items[i].crushed);
        mix_vec2(g, moved.items[i].at);
    }
}

static void shape_aura(golden *g, hb_world *world, hb_actor aura)
{
    hb_part parts[6];
    hb_arc arc = {.radius = 24, .inner_radius = 9, .spread = 200};
    arc.angle = roll(g, 180);
    const hb_vec2 stretch = roll_near(g, (hb_vec2){1.5F, 1.5F}, 1);
    must(g, hb_arc_parts(&arc, "hit", parts, 4, &g->error));
    parts[4] = (hb_part){"hit", *roll_shape(g)};
    parts[5] = (hb_part){"hit", hb_circle(0, 0, 8)};
    must(g, hb_actor_set_parts(world, aura, parts, 6, &g->error));
    must(g, hb_actor_set_stretch(world, aura, stretch.x, stretch.y, &g->error));
}

static void act(golden *g, hb_world *world, const game *state, int i)
{
    const hb_actor actor = state->actors[i];
    const hb_vec2 by = roll_near(g, (hb_vec2){0, 3}, 5);
    const hb_pose pose = roll_pose(g);
    hb_walked walked;
    hb_playhead playhead = {0};
    hb_vec2 tip;
    switch (i % CASTS) {
    case WALKER:
        must(g, hb_actor_walk(world, actor, 0, by.x, by.y, NULL, NULL, &walked, &g->error));
        mix_walked(g, &walked);
        must(g, hb_actor_set_pose(world, actor, (hb_pose){.flip_x = by.x < 0}, &g->error));
        break;
    case LIFT:
        move_lift(g, world, actor);
        break;
    case SWORD:
        hb_table_play(hb_world_table(world), 2, 0, state->tick + i, 60, &playhead);
        must(g, hb_actor_set_poses(world, &actor, &playhead.frame, &pose, 1, &g->error));
        must(g, hb_actor_point(world, actor, "tip", &tip, &g->error));
        mix_vec2(g, tip);
        must(g, playhead.step == 1 ? hb_actor_rearm(world, actor, &g->error) : HB_OK);
        break;
    case LIMB:
        must(g, rng_one_in(&g->dice, 9) ? hb_actor_detach(world, actor, &g->error) : HB_OK);
        break;
    default:
        shape_aura(g, world, actor);
    }
}

static void herd(golden *g, hb_world *world)
{
    hb_nudges nudged;
    must(g, hb_world_separate(world, 0, 2.5F, NULL, NULL, &nudged, &g->error));
    for (size_t i = 0; i < nudged.count; i++)
        mix_vec2(g, nudged.items[i].at);
    const hb_vec2 at = roll_near(g, (hb_vec2){0, 0}, GOLDEN_LEVEL);
    const hb_filter bodies = {.roles = {"body", "ghost"}, .optional = true};
    hb_neighbour nearest[5];
    size_t count;
    must(g, hb_world_nearest(world, at.x, at.y, 200, &bodies, nearest, 5, &count, &g->error));
    for (size_t i = 0; i < count; i++) {
        mix(g, nearest[i].actor);
        mix_float(g, nearest[i].distance);
    }
}

static void mix_event(golden *g, const hb_world *world, const hb_event *event)
{
    const int numbers[] = {(int)event->type, event->rule,   event->swarm, event->swarm_b,
                           event->layer,     event->cell_x, event->cell_y};
    for (int i = 0; i < 7; i++)
        mix(g, (uint32_t)numbers[i]);
    for (int i = 0; i < 2; i++) {
        const hb_side *side = i ? &event->b : &event->a;
        hb_side_info info = {0};
        mix(g, side->actor);
        mix(g, (uint64_t)side->part << 32 | side->bullet);
        mix(g, hb_world_get_side(world, event, side, &info));
        mix(g, (uint64_t)(uint32_t)info.entity << 32 | (uint32_t)info.frame);
        mix_data(g, &info.data);
    }
    mix_float(g, event->time);
    mix_vec2(g, event->point);
    mix_vec2(g, event->push);
    g->hits++;
}

static void play(golden *g, hb_world *world, game *state)
{
    g->dice = state->dice;
    for (int step = 0; step < STEPS; step++, state->tick++) {
        change_level(g, hb_world_map(world));
        for (int i = 0; i < ACTORS; i++)
            act(g, world, state, i);
        for (int i = 0; i < 2 * BULLETS; i++) {
            bullet *one = &state->bullets[i % 2][i / 2];
            one->at = roll_near(g, one->at, 30);
            one->angle = roll(g, 180);
        }
        herd(g, world);
        hb_events events;
        must(g, hb_world_step(world, &events, &g->error));
        for (size_t i = 0; i < events.count; i++)
            mix_event(g, world, &events.items[i]);
        mix(g, hb_world_hash(world));
    }
    state->dice = g->dice;
}

static void add_swarm(golden *g, hb_world *world, bullet *first, const char *kind)
{
    const hb_world_swarm_options options = {&(hb_bullet_type){kind, .frame = 2}, 1,
                                            .meets_bullets = true};
    const hb_bullets view = {&first->at.x, &first->at.y, BULLETS, sizeof *first,
                             .angle = &first->angle};
    int swarm;
    must(g, hb_world_add_swarm(world, &options, &swarm, &g->error));
    must(g, hb_world_set_bullets(world, swarm, &view, &first->tag, &g->error));
}

void golden_play(golden *g)
{
    static const hb_rule rules[] = {{.a = "hit", .b = "body", .once = true, .wants_point = true},
                                    {.a = "body", .b = "hit", .again = 3, .no_stay = true},
                                    {.a = "body", .b = "body", .horizontal_push = true},
                                    {.a = "body", .b = "coin", .each = true},
                                    {.a = "hit", .b = "solid", .each = true, .again = 2},
                                    {.a = "body", .b = "solid", .wants_push = true}};
    static game state, saved;
    hb_table *table = make_table(g);
    hb_map *rooms[2];
    rooms[0] = make_level(g);
    rooms[1] = make_level(g);
    hb_world *world;
    must(g,
         hb_world_create(table, rules, 6, &(hb_world_options){.map = rooms[0]}, &world, &g->error));
    for (int i = 0; i < ACTORS; i++)
        spawn(g, world, &state, i);
    add_swarm(g, world, state.bullets[0], "hit");
    add_swarm(g, world, state.bullets[1], "body");
    state.dice = g->dice;
    play(g, world, &state);

    size_t size;
    must(g, hb_world_set_map(world, rooms[1], &g->error));
    must(g, hb_world_remove_swarm(world, 1, &g->error));
    saved = state;
    must(g, hb_world_snapshot(world, bytes, sizeof bytes, &size, &g->error));
    mix_bytes(g, bytes, size);
    play(g, world, &state);
    const uint64_t first_time = hb_world_hash(world);
    state = saved;
    must(g, hb_world_restore(world, bytes, size, &g->error));
    play(g, world, &state);
    g->error = (hb_error){HB_ERR_FORMAT, "the replay ended in another state"};
    must(g, hb_world_hash(world) == first_time ? HB_OK : g->error.status);

    hb_world_destroy(world);
    hb_map_destroy(rooms[0]);
    hb_map_destroy(rooms[1]);
    hb_table_destroy(table);
}
