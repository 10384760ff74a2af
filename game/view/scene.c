// The level and all that flies in it, from back to front.
#include "sim/terrain.h"
#include "view/view.h"

enum { STARS = 150, GRAZE_RADIUS = 18 };

static void draw_repeating(canvas *to, const char *name, int scroll)
{
    const picture *layer = picture_named(name);
    for (int x = -(scroll % layer->width); x < SCREEN_WIDTH; x += layer->width)
        draw_picture(to, layer, x, SCREEN_HEIGHT - layer->height);
}

void draw_backdrop(canvas *to, int scroll)
{
    draw_repeating(to, "sky", scroll / 24);
    for (uint32_t i = 0; i < STARS; i++) {
        const uint32_t bits = scramble(i + 1);
        const int nearness = 1 + (int)(i % 3), y = (int)(bits >> 16) % SCREEN_HEIGHT;
        const int x = SCREEN_WIDTH - ((int)(bits & 0xffff) + scroll * nearness / 16) % SCREEN_WIDTH;
        const float twinkle = sine((float)(scroll * nearness + (int)(bits % 360)));
        plot(to, x, y, i % 5 ? WHITE : CYAN, 20 + 35 * nearness + (int)(25 * twinkle));
    }
    draw_picture(to, picture_named("planet"), 270 - scroll / 20, 22);
    draw_repeating(to, "far", scroll / 4);
    draw_repeating(to, "near", scroll / 2);
}

static void draw_terrain(canvas *to, const stage *run)
{
    const int first = run->now.tick / TILE_SIZE;
    for (int y = 0; y < TERRAIN_ROWS; y++) {
        for (int x = first; x <= first + SCREEN_WIDTH / TILE_SIZE; x++) {
            const hb_cell cell = hb_map_get(run->map, 0, x, y);
            if (!cell)
                continue;
            const hb_vec2 centre =
                vec_scale((hb_vec2){(float)x + 0.5F, (float)y + 0.5F}, TILE_SIZE);
            const sprite tile = {
                HBT_KIND_ROCK,
                (int)(cell & HB_CELL_TILE) - 1,
                to_screen(run, centre),
                {.flip_x = cell & HB_CELL_FLIP_X, .flip_y = cell & HB_CELL_FLIP_Y}};
            draw_sprite(to, run->tables, tile, 0, 0);
        }
    }
}

void draw_sprite(canvas *to, const tables *all, sprite look, colour tint, int tint_strength)
{
    const hb_kind *kind = hb_table_kind(all->baked, look.kind);
    draw_stamp(to,
               (stamp){picture_named(kind->name), look.frame, kind->frame_count, look.pose, tint,
                       tint_strength},
               look.at);
}

// Beams all run leftward, and never steeply.
static void draw_beam(canvas *to, const enemy *lance)
{
    const hb_vec2 from = lance->beam_look.at, way = polar(lance->beam_look.pose.angle, 1);
    if (lance->beam_age < BEAM_WARNING_TICKS) {
        draw_line(to, from, vec_add(from, vec_scale(way, 520)), PINK,
                  lance->beam_age / 4 % 2 ? 170 : 90);
        draw_ring(to, from, (float)(BEAM_WARNING_TICKS - lance->beam_age) / 2, PINK, 200);
        return;
    }
    const picture *section = picture_named("laser");
    for (int x = 0; x < (int)from.x; x++) {
        const float middle = from.y + ((float)x + 0.5F - from.x) * way.y / way.x;
        const float ripple = 1.06F + 0.08F * sine((float)(x * 9 + lance->beam_age * 50));
        for (int y = (int)middle - section->height; y < (int)middle + section->height; y++) {
            const int row = round_down(((float)y + 0.5F - middle) * way.x * ripple +
                                       (float)section->height / 2);
            if (row >= 0 && row < section->height && section->pixels[row * section->width])
                plot(to, x, y, picture_palette[section->pixels[row * section->width]], OPAQUE);
        }
    }
}

static void draw_enemies(canvas *to, const stage *run)
{
    for (const enemy *each = run->now.enemies; each < run->now.enemies + MOST_ENEMIES; each++)
        if (each->actor)
            draw_sprite(to, run->tables, each->look, WHITE, each->flash ? 110 : 0);
}

static void draw_ship(canvas *to, const stage *run)
{
    const ship *player = &run->now.ship;
    const hb_vec2 at = {(float)round_down(player->look.at.x), (float)round_down(player->look.at.y)};
    const float flame = 6 + (float)(scramble((uint32_t)run->now.tick) % 7);
    for (int row = -2; row < 2; row++) {
        const bool inner = row == -1 || row == 0;
        const hb_vec2 nozzle = {at.x - 16, at.y + (float)row};
        draw_line(to, nozzle, (hb_vec2){nozzle.x - (inner ? flame : flame / 3), nozzle.y}, CYAN,
                  170);
        if (inner)
            draw_line(to, nozzle, (hb_vec2){nozzle.x - flame / 3, nozzle.y}, WHITE, OPAQUE);
    }
    draw_sprite(to, run->tables, player->look, player->shield ? CYAN : INK,
                player->shield ? player->shield / 4 % 2 * 150 : player->focused * 60);
    if (player->shield)
        draw_ring(to, at, GRAZE_RADIUS + 1, CYAN, 60 + player->shield);
    else if (player->focused)
        draw_ring(to, at, GRAZE_RADIUS, WHITE, 70);
}

static void draw_pool(canvas *to, const stage *run, const pool *bullets, int kind)
{
    for (size_t i = 0; i < bullets->count; i++) {
        const hb_vec2 at = to_screen(run, (hb_vec2){bullets->x[i], bullets->y[i]});
        sprite look = bullet_sprite(bullets->type[i], at);
        if (bullets != &run->now.bullets)
            look = (sprite){kind, animation_frame(run->tables, kind, run->now.tick), .at = at};
        if (!bullets->spent[i] || run->now.death.freeze)
            draw_sprite(to, run->tables, look, 0, 0);
    }
}

// What can kill the ship goes on top, so that nothing hides it.
void draw_stage(canvas *to, const stage *run)
{
    const stage_state *now = &run->now;
    draw_backdrop(to, now->tick);
    draw_terrain(to, run);
    draw_enemies(to, run);
    draw_pool(to, run, &now->shots, HBT_KIND_SHOT);
    for (int i = 0; i < MOST_MISSILES; i++)
        if (now->missiles[i].actor)
            draw_sprite(to, run->tables, now->missiles[i].look, 0, 0);
    draw_pool(to, run, &now->gems, HBT_KIND_GEM);
    if (!now->death.freeze)
        draw_effects(to, run);
    if (now->ship.actor)
        draw_ship(to, run);
    for (int i = 0; i < MOST_ENEMIES; i++)
        if (now->enemies[i].beam)
            draw_beam(to, &now->enemies[i]);
    draw_pool(to, run, &now->bullets, HBT_KIND_PELLET);
}
