#include "sim/bullets.h"

uint8_t bullet_type(int kind, float angle)
{
    if (kind != HBT_KIND_NEEDLE)
        return kind == HBT_KIND_ORB ? TYPE_ORB : TYPE_PELLET;
    const int step = round_down((wrap_angle(angle) + 360) * NEEDLE_ANGLES / 360 + 0.5F);
    return (uint8_t)(TYPE_NEEDLE + step % NEEDLE_ANGLES);
}

sprite bullet_sprite(int type, hb_vec2 at)
{
    if (type < TYPE_NEEDLE)
        return (sprite){.kind = type == TYPE_ORB ? HBT_KIND_ORB : HBT_KIND_PELLET, .at = at};
    const float angle = (float)(type - TYPE_NEEDLE) * 360 / NEEDLE_ANGLES;
    return (sprite){.kind = HBT_KIND_NEEDLE, .at = at, .pose = {.angle = angle}};
}

hb_status add_enemy_swarm(hb_world *world, const tables *all, hb_error *error)
{
    hb_bullet_type types[TYPE_COUNT];
    for (int i = 0; i < TYPE_COUNT; i++) {
        const sprite look = bullet_sprite(i, (hb_vec2){0, 0});
        types[i] = (hb_bullet_type){.kind = kind_name(all, look.kind), .pose = look.pose};
    }
    const hb_world_swarm_options options = {.types = types, .type_count = TYPE_COUNT};
    return hb_world_add_swarm(world, &options, NULL, error);
}

void move_bullets(float *restrict x, float *restrict y, const float *restrict vx,
                  const float *restrict vy, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        x[i] += vx[i];
        y[i] += vy[i];
    }
}

static void put_bullet(pool *bullets, size_t i, uint8_t type, hb_vec2 at, hb_vec2 velocity,
                       uint32_t tag)
{
    bullets->x[i] = bullets->previous_x[i] = at.x;
    bullets->y[i] = bullets->previous_y[i] = at.y;
    bullets->vx[i] = velocity.x;
    bullets->vy[i] = velocity.y;
    bullets->tag[i] = tag;
    bullets->type[i] = type;
    bullets->spent[i] = false;
}

void pool_add(pool *bullets, uint8_t type, hb_vec2 at, hb_vec2 velocity)
{
    if (bullets->count < POOL_SIZE)
        put_bullet(bullets, bullets->count++, type, at, velocity, 0);
}

void pool_advance(pool *bullets, float left)
{
    const float margin = 10;
    size_t kept = 0;
    for (size_t i = 0; i < bullets->count; i++) {
        const hb_vec2 at = {bullets->x[i], bullets->y[i]};
        if (bullets->spent[i] || at.x < left - margin || at.x > left + SCREEN_WIDTH + margin ||
            at.y < -margin || at.y > SCREEN_HEIGHT + margin)
            continue;
        put_bullet(bullets, kept++, bullets->type[i], at, (hb_vec2){bullets->vx[i], bullets->vy[i]},
                   bullets->tag[i]);
    }
    bullets->count = kept;
    move_bullets(bullets->x, bullets->y, bullets->vx, bullets->vy, kept);
}

void pool_show(pool *bullets, hb_world *world, int swarm, bool swept, hb_error *error)
{
    const hb_bullets view = {.x = bullets->x,
                             .y = bullets->y,
                             .count = bullets->count,
                             .shape = bullets->type,
                             .shape_size = sizeof *bullets->type,
                             .previous_x = swept ? bullets->previous_x : NULL,
                             .previous_y = swept ? bullets->previous_y : NULL};
    hb_world_set_bullets(world, swarm, &view, bullets->tag, error);
}
