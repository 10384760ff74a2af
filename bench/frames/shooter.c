// 5,000 mask bullets with their own angles, which pierce 60 animated enemies, a 512 px boss that
// sways, and a slanted laser across the screen.
#include "cast.h"
#include "game.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, BULLETS = 5000, ENEMIES = 60, SPRITES = 64, BOSS_SIDE = 512 };
enum { BOSS = ENEMIES, LASER, ACTORS };

typedef struct bullet {
    float x, y, angle;
    uint32_t tag;
    float speed, curve;
} bullet;

typedef struct shooter {
    hb_table *table;
    hb_world *world;
    hb_actor actors[ACTORS];
    hb_vec2 at[ACTORS], speed[ACTORS];
    bullet bullets[BULLETS];
} shooter;

// The largest sprite, scaled until its longer side is the boss's.
static hb_mask *make_boss_mask(const bench_sprites *sprites)
{
    const bench_sprite *largest = sprites->all;
    for (int i = 1; i < sprites->count; i++)
        if (hb_mask_area(sprites->all[i].mask) > hb_mask_area(largest->mask))
            largest = &sprites->all[i];
    const int side = largest->width > largest->height ? largest->width : largest->height;
    hb_mask *mask;
    hb_error error;
    bench_check(hb_mask_transform(largest->mask, (hb_pose){.scale = BOSS_SIDE / (float)side}, &mask,
                                  &error),
                &error);
    return mask;
}

static hb_table *make_table(const bench_options *options)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    hb_mask *boss = make_boss_mask(sprites);
    static hb_part parts[SPRITES + 3];
    hb_frame frames[SPRITES + 3];
    cast_make_parts(options, CAST_MASKS, parts, SPRITES);
    parts[SPRITES] = (hb_part){"body", cast_centred(boss)};
    parts[SPRITES + 1] = (hb_part){"beam", hb_capsule(-900, 0, 900, 0, 6)};
    parts[SPRITES + 2] = (hb_part){"shot", cast_centred(sprites->bullet.mask)};
    for (int i = 0; i < SPRITES + 3; i++)
        frames[i] = (hb_frame){.parts = &parts[i], .part_count = 1};
    const hb_kind kinds[] = {{"enemy", frames, .frame_count = SPRITES},
                             {"boss", frames + SPRITES, .frame_count = 1},
                             {"laser", frames + SPRITES + 1, .frame_count = 1},
                             {"bullet", frames + SPRITES + 2, .frame_count = 1}};
    hb_table *table;
    hb_error error;
    bench_check(hb_table_create(kinds, 4, NULL, &table, &error), &error);
    hb_mask_destroy(boss);
    return table;
}

static void *create(const bench_options *options, hb_allocator allocator)
{
    shooter *it = bench_allocate(1, sizeof *it);
    it->table = make_table(options);
    const hb_rule rules[] = {
        {.a = "shot", .b = "body"}, {.a = "shot", .b = "beam"}, {.a = "beam", .b = "body"}};
    hb_error error;
    bench_check(hb_world_create(it->table, rules, 3, &(hb_world_options){.allocator = allocator},
                                &it->world, &error),
                &error);
    rng random = {1};
    for (int i = 0; i < ACTORS; i++) {
        it->at[i] = (hb_vec2){0.5F * WIDTH, 0.5F * HEIGHT};
        if (i < ENEMIES) {
            it->at[i].x = rng_float(&random, 0, WIDTH);
            it->at[i].y = rng_float(&random, 0, HEIGHT);
            it->speed[i] = bench_point_on_grid(&random, -3, 3);
        }
        const hb_actor_options actor = {.kind = i < ENEMIES ? "enemy"
                                                : i == BOSS ? "boss"
                                                            : "laser"};
        bench_check(hb_actor_create(it->world, &actor, &it->actors[i], &error), &error);
    }
    for (bullet *next = it->bullets; next < it->bullets + BULLETS; next++) {
        next->x = rng_float(&random, 0, WIDTH);
        next->y = rng_float(&random, 0, HEIGHT);
        next->angle = rng_float(&random, 0, 360);
        next->speed = rng_float(&random, 2, 8);
        next->curve = rng_float(&random, -0.5F, 0.5F);
    }
    const hb_world_swarm_options swarm = {.types = &(hb_bullet_type){.kind = "bullet"},
                                          .type_count = 1};
    bench_check(hb_world_add_swarm(it->world, &swarm, NULL, &error), &error);
    return it;
}

static void move(void *game, int frame)
{
    shooter *it = game;
    for (int i = 0; i < ENEMIES; i++) {
        it->at[i].x = bench_wrap(it->at[i].x + it->speed[i].x, WIDTH);
        it->at[i].y = bench_wrap(it->at[i].y + it->speed[i].y, HEIGHT);
    }
    it->at[BOSS].x = 0.5F * WIDTH + 400 * sinf((float)frame / 90);
    for (bullet *next = it->bullets; next < it->bullets + BULLETS; next++) {
        const float radians = next->angle * (float)(M_PI / 180);
        next->x = bench_wrap(next->x + next->speed * cosf(radians), WIDTH);
        next->y = bench_wrap(next->y + next->speed * sinf(radians), HEIGHT);
        next->angle = bench_wrap(next->angle + next->curve, 360);
    }
}

static size_t collide(void *game, int frame)
{
    shooter *it = game;
    hb_error error;
    bench_check(hb_actor_set_positions(it->world, it->actors, &it->at->x, &it->at->y,
                                       sizeof *it->at, ACTORS, &error),
                &error);
    for (int i = 0; i < ENEMIES; i++)
        bench_check(hb_actor_set_frame(it->world, it->actors[i], (i + frame / 6) % SPRITES, &error),
                    &error);
    const float sway = sinf((float)frame / 50);
    bench_check(
        hb_actor_set_pose(it->world, it->actors[BOSS], (hb_pose){.angle = 10 * sway}, &error),
        &error);
    bench_check(
        hb_actor_set_pose(it->world, it->actors[LASER], (hb_pose){.angle = 28 + 6 * sway}, &error),
        &error);
    const hb_bullets bullets = {.x = &it->bullets->x,
                                .y = &it->bullets->y,
                                .count = BULLETS,
                                .stride = sizeof(bullet),
                                .angle = &it->bullets->angle};
    bench_check(hb_world_set_bullets(it->world, 0, &bullets, &it->bullets->tag, &error), &error);
    return game_step(it->world);
}

static void destroy(void *game)
{
    shooter *it = game;
    hb_world_destroy(it->world);
    hb_table_destroy(it->table);
    free(it);
}

const bench_game shooter_game = {"shooter", create, move, collide, destroy};
