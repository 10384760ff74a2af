// A top-down horde game with no window. Zombies close in round the walls and keep out of each
// other's way. The hero shoots darts at the nearest three, and the darts also shoot down what the
// zombies spit. Given a path, it draws the last tick there, as a PNG.
#include "../sketch.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = SKETCH_WIDTH, HEIGHT = 270, ZOMBIES = 420, MOST_BULLETS = 256, TICKS = 517 };
enum { HEROES = 1, UNDEAD = 2 };                           // Teams.
enum { DARTS, SPIT };                                      // Swarms.
enum { DART_HITS, DART_BLOCKED, SPIT_HITS, SPIT_BLOCKED }; // Rules.

typedef struct bullet {
    float x, y, angle;
    uint32_t tag; // Zero for a new one.
    hb_vec2 speed;
    bool spent;
} bullet;

typedef struct bullet_pool {
    bullet items[MOST_BULLETS];
    size_t count;
} bullet_pool;

typedef struct game {
    hb_table *table;
    hb_map *map;
    hb_world *world;
    int body; // The role's number.
    hb_actor zombies[ZOMBIES];
    hb_vec2 at[ZOMBIES];
    bullet_pool pools[2];
    int births, kills, spit_shot_down;
} game;

static const hb_vec2 hero = {WIDTH / 2.0F, HEIGHT / 2.0F};
static hb_error error;

static void check(hb_status status)
{
    if (status) {
        fprintf(stderr, "horde: %s\n", error.message);
        exit(1);
    }
}

// Zombies rise at four graves, right on top of each other.
static hb_vec2 next_grave(game *it)
{
    const int grave = it->births++ % 4;
    return (hb_vec2){grave % 2 ? 40 : WIDTH - 40, grave / 2 ? 40 : HEIGHT - 40};
}

static void open_game(game *it)
{
    const hb_part zombie[] = {{"body", hb_circle(0, 0, 4)}, {"hurt", hb_circle(0, 0, 3)}};
    const hb_part player[] = {{"solid", hb_circle(0, 0, 6)}, {"hurt", hb_circle(0, 0, 5)}};
    const hb_part dart = {"dart", hb_capsule(-4, 0, 4, 0, 1)};
    const hb_part spit[] = {{"spit", hb_circle(0, 0, 2)}, {"hurt", hb_circle(0, 0, 2)}};
    const hb_kind kinds[] = {{"zombie", &(hb_frame){zombie, .part_count = 2}, .frame_count = 1},
                             {"hero", &(hb_frame){player, .part_count = 2}, .frame_count = 1},
                             {"dart", &(hb_frame){&dart, .part_count = 1}, .frame_count = 1},
                             {"spit", &(hb_frame){spit, .part_count = 2}, .frame_count = 1}};
    check(hb_table_create(kinds, 4, NULL, &it->table, &error));
    it->body = hb_table_find_role(it->table, "body");

    const hb_part across = {"solid", hb_box(0, 0, WIDTH, 8)},
                  down = {"solid", hb_box(0, 0, 8, HEIGHT)},
                  pillar = {"solid", hb_box(0, 0, 12, 70)};
    const hb_map_object walls[] = {
        {across, {0, 0}},    {across, {0, HEIGHT - 8}}, {down, {0, 0}},      {down, {WIDTH - 8, 0}},
        {pillar, {130, 40}}, {pillar, {130, 160}},      {pillar, {338, 40}}, {pillar, {338, 160}}};
    check(hb_map_create(&(hb_map_desc){16, 16, .objects = walls, .object_count = 8}, NULL, &it->map,
                        &error));

    const hb_rule rules[] = {[DART_HITS] = {"dart", "hurt", .stops = true},
                             [DART_BLOCKED] = {"dart", "solid", .stops = true},
                             [SPIT_HITS] = {"spit", "hurt", .stops = true},
                             [SPIT_BLOCKED] = {"spit", "solid", .stops = true}};
    check(hb_world_create(it->table, rules, 4, &(hb_world_options){.map = it->map}, &it->world,
                          &error));
    const hb_world_swarm_options darts = {&(hb_bullet_type){.kind = "dart"}, 1, HEROES,
                                          .meets_bullets = true};
    const hb_world_swarm_options gobs = {&(hb_bullet_type){.kind = "spit"}, 1, .team = UNDEAD};
    check(hb_world_add_swarm(it->world, &darts, NULL, &error));
    check(hb_world_add_swarm(it->world, &gobs, NULL, &error));

    hb_actor actor;
    check(hb_actor_create(it->world, &(hb_actor_options){"hero", .at = hero, .team = HEROES},
                          &actor, &error));
    for (uint64_t i = 0; i < ZOMBIES; i++) {
        it->at[i] = next_grave(it);
        const hb_actor_options options = {"zombie", .at = it->at[i], .team = UNDEAD, .user = i};
        check(hb_actor_create(it->world, &options, &it->zombies[i], &error));
    }
}

static hb_vec2 toward(hb_vec2 from, hb_vec2 to, float length)
{
    const float share = length / fmaxf(hypotf(to.x - from.x, to.y - from.y), 1);
    return (hb_vec2){(to.x - from.x) * share, (to.y - from.y) * share};
}

static void move_zombies(game *it)
{
    const hb_move_options from_above = {.top_down = true};
    for (int i = 0; i < ZOMBIES; i++) {
        const hb_vec2 step = toward(it->at[i], hero, 0.4F);
        hb_walked walked;
        check(hb_actor_walk(it->world, it->zombies[i], it->body, step.x, step.y, NULL, &from_above,
                            &walked, &error));
        it->at[i] = walked.moved.at;
    }
    hb_nudges nudged;
    check(hb_world_separate(it->world, it->body, 1.5F, NULL, NULL, &nudged, &error));
    for (size_t i = 0; i < nudged.count; i++)
        it->at[nudged.items[i].user] = nudged.items[i].at;
}

static void fire(bullet_pool *pool, hb_vec2 from, hb_vec2 to, float speed)
{
    const float degrees = atan2f(to.y - from.y, to.x - from.x) * 57.29578F;
    if (pool->count < MOST_BULLETS)
        pool->items[pool->count++] =
            (bullet){from.x, from.y, degrees, .speed = toward(from, to, speed)};
}

static void shoot(game *it, int tick)
{
    hb_neighbour nearest[3];
    size_t count;
    check(hb_world_nearest(it->world, hero.x, hero.y, 200, &(hb_filter){.roles = {"body"}}, nearest,
                           3, &count, &error));
    for (size_t i = 0; tick % 9 == 0 && i < count; i++)
        fire(&it->pools[DARTS], hero, nearest[i].at, 3);
    if (tick % 3 == 0)
        fire(&it->pools[SPIT], it->at[tick * 7 % ZOMBIES], hero, 1);
}

static void move_bullets(game *it, int swarm)
{
    bullet_pool *pool = &it->pools[swarm];
    for (size_t i = pool->count; i-- > 0;) {
        bullet *one = &pool->items[i];
        one->x += one->speed.x;
        one->y += one->speed.y;
        if (one->spent)
            *one = pool->items[--pool->count];
    }
    bullet *first = pool->items;
    const hb_bullets view = {&first->x, &first->y, pool->count, sizeof *first,
                             .angle = &first->angle};
    check(hb_world_set_bullets(it->world, swarm, &view, &first->tag, &error));
}

// Side a is always a bullet here. Side b is an actor, the map or another bullet.
static void read_events(game *it, hb_events events)
{
    for (const hb_event *event = events.items; event < events.items + events.count; event++) {
        if (event->type != HB_BEGIN)
            continue;
        it->pools[event->swarm].items[event->a.bullet].spent = true;
        if (event->rule == DART_HITS && !event->b.actor) {
            it->pools[event->swarm_b].items[event->b.bullet].spent = true;
            it->spit_shot_down++;
        } else if (event->rule == DART_HITS) {
            it->at[event->b.user] = next_grave(it);
            check(hb_actor_teleport(it->world, event->b.actor, it->at[event->b.user], &error));
            it->kills++;
        }
    }
}

static bool any_zombie_in_a_wall(const game *it)
{
    const hb_shape body = hb_circle(0, 0, 4);
    for (int i = 0; i < ZOMBIES; i++)
        if (hb_map_overlap(it->map, &body, it->at[i], 0, NULL, 0))
            return true;
    return false;
}

static void sketch_game_part(void *picture, const hb_drawn *part)
{
    hb_drawn coloured = *part; // The sketch colours the map's parts by their roles.
    coloured.actor = HB_MAP_ACTOR;
    if (part->actor != HB_MAP_ACTOR)
        coloured.role = part->swarm == DARTS          ? "coin"
                        : part->swarm == SPIT         ? "spikes"
                        : !strcmp(part->role, "body") ? "door"
                                                      : "body";
    if (strcmp(part->role, "hurt") != 0)
        sketch_part(picture, &coloured);
}

int main(int argc, char **argv)
{
    static game it;
    static sketch picture;
    open_game(&it);
    bool in_a_wall = false;
    for (int tick = 0; tick < TICKS; tick++) {
        move_zombies(&it);
        in_a_wall |= any_zombie_in_a_wall(&it);
        shoot(&it, tick);
        move_bullets(&it, DARTS);
        move_bullets(&it, SPIT);
        hb_events events;
        check(hb_world_step(it.world, &events, &error));
        read_events(&it, events);
    }
    printf("%d zombies shot, and %d gobs of spit. %s\n", it.kills, it.spit_shot_down,
           in_a_wall ? "One got into a wall." : "None got into a wall.");
    check(hb_world_draw(
        it.world, &(hb_draw_options){.shape = sketch_game_part, .context = &picture}, &error));
    const bool saved = argc < 2 || sketch_save(&picture, HEIGHT, argv[1]);
    hb_world_destroy(it.world);
    hb_map_destroy(it.map);
    hb_table_destroy(it.table);
    return !(saved && it.kills && it.spit_shot_down && !in_a_wall);
}
