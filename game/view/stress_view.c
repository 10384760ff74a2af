// Stress mode: the whole arena with a dot for each bullet, and the ship's part of it at full size.
#include "view/view.h"

#include <stdio.h>

static const hb_pixel_box inset = {342, 160, 474, 252}, figures = {6, 176, 140, 252};

static void draw_dots(canvas *to, const stress *test)
{
    fill_box(to, whole_screen, INK, OPAQUE);
    for (int i = 0; i < STRESS_BULLETS; i++) {
        const colour ink = test->type[i] == TYPE_PELLET ? PINK
                           : test->type[i] == TYPE_ORB  ? GOLD
                                                        : VIOLET;
        plot(to, round_down(test->x[i] / STRESS_ZOOM), round_down(test->y[i] / STRESS_ZOOM), ink,
             84);
    }
    draw_ring(to, vec_scale(test->ship_at, 1.0F / STRESS_ZOOM), 7, CYAN, OPAQUE);
    draw_ring(to, vec_scale(test->ship_at, 1.0F / STRESS_ZOOM), 1, WHITE, OPAQUE);
}

static void draw_inset(canvas *to, const game *state)
{
    const stress *test = state->stress;
    const hb_vec2 middle = {(float)(inset.x0 + inset.x1) / 2, (float)(inset.y0 + inset.y1) / 2};
    const hb_vec2 camera =
        vec_sub((hb_vec2){(float)(int)test->ship_at.x, (float)(int)test->ship_at.y}, middle);
    const float reach = (float)(inset.x1 - inset.x0) / 2 + 8;
    draw_panel(to, inset, CYAN);
    to->clip = inset;
    for (int i = 0; i < STRESS_BULLETS; i++) {
        const hb_vec2 at = vec_sub((hb_vec2){test->x[i], test->y[i]}, camera);
        if (absolute(at.x - middle.x) < reach && absolute(at.y - middle.y) < reach)
            draw_sprite(to, &state->tables, bullet_sprite(test->type[i], at), INK, 110);
    }
    draw_sprite(to, &state->tables, (sprite){HBT_KIND_SHIP, .at = middle}, 0, 0);
    if (state->shows_hitboxes)
        draw_hitboxes(to, test->world, camera);
    to->clip = whole_screen;
}

static void draw_figure(canvas *to, int row, colour ink, const char *name, double value,
                        const char *unit)
{
    const int y = figures.y0 + 5 + 12 * row;
    draw_text(to, figures.x0 + 5, y, (text_style){.ink = ink}, "%s", name);
    draw_text(to, figures.x1 - 4, y, (text_style){ink, ALIGN_RIGHT, 1}, "%.*f%s", *unit ? 3 : 0,
              value, unit);
}

// A running mean over about a second, because a browser's clock is too coarse for one frame.
static void update_meter(meter *recent, stress_times now, double draw)
{
    const int ticks = now.ticks - recent->seen.ticks;
    if (ticks > 0) {
        recent->frames += recent->frames < TICKS_PER_SECOND;
        const double weight = 1.0 / recent->frames;
        recent->move += weight * ((now.move - recent->seen.move) / ticks - recent->move);
        recent->collide +=
            weight * ((now.collide - recent->seen.collide) / ticks - recent->collide);
        recent->draw += weight * (draw - recent->draw);
    }
    recent->seen = now;
}

void draw_stress(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    const stress *test = state->stress;
    const double start = state->clock();
    draw_dots(to, test);
    draw_inset(to, state);
    update_meter(&shown->meter, test->times, state->clock() - start);

    draw_panel(to, figures, SLATE);
    draw_figure(to, 0, WHITE, "BULLETS", STRESS_BULLETS, "");
    draw_figure(to, 1, GREEN, "COLLISION", 1e3 * shown->meter.collide, " MS");
    draw_figure(to, 2, CYAN, "MOVING THEM", 1e3 * shown->meter.move, " MS");
    draw_figure(to, 3, PINK, "DRAWING", 1e3 * shown->meter.draw, " MS");
    draw_figure(to, 4, GREY, "HITS", test->hits, "");
    draw_figure(to, 5, GREY, "GRAZES", test->grazes, "");
    snprintf(shown->caption, sizeof shown->caption,
             "%d BULLETS. COLLISION TAKES %.3f MS, AND MOVING THEM %.3f MS", STRESS_BULLETS,
             1e3 * shown->meter.collide, 1e3 * shown->meter.move);
}
