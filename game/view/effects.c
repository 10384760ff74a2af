// Sparks and explosions. Each is a function of its age, so rewinding plays it backward.
#include "view/view.h"

enum { BLAST_FRAMES = 10, TICKS_PER_BLAST_FRAME = 3 };

typedef struct spray {
    int count, life;
    float reach;
    colour young, old;
} spray;

static void draw_spray(canvas *to, spray sparks, hb_vec2 at, int age, uint32_t seed)
{
    if (age >= sparks.life)
        return;
    const float left = 1 - (float)age / (float)sparks.life, spread = 1 - left * left;
    for (int i = 0; i < sparks.count; i++) {
        const uint32_t bits = scramble(seed + (uint32_t)i);
        const hb_vec2 way =
            polar((float)(bits % 360), sparks.reach * (0.4F + (float)(bits >> 24) / 425));
        draw_line(to, vec_add(at, vec_scale(way, spread)),
                  vec_add(at, vec_scale(way, spread + left / 6)),
                  left > 0.6F ? sparks.young : sparks.old, (int)clamp(left * 600, 0, OPAQUE));
    }
}

static void draw_blast(canvas *to, hb_vec2 at, int age, uint32_t seed)
{
    const int frame = age / TICKS_PER_BLAST_FRAME;
    if (age >= 0 && frame < BLAST_FRAMES)
        draw_stamp(to,
                   (stamp){picture_named("blast"), frame, BLAST_FRAMES,
                           .pose = {.flip_x = seed & 1, .flip_y = seed & 2}},
                   at);
}

static void draw_big_blast(canvas *to, hb_vec2 at, int age, uint32_t seed)
{
    for (int i = 0; i < 7; i++) {
        const uint32_t bits = scramble(seed + (uint32_t)i);
        draw_blast(to, vec_add(at, polar((float)(bits % 360), (float)(4 * i))), age - 2 * i, bits);
    }
    if (age < 20)
        draw_ring(to, at, 8 + (float)(age * (40 - age)) / 6, WHITE, 12 * (20 - age));
    draw_spray(to, (spray){26, 40, 80, WHITE, ORANGE}, at, age, seed);
}

void draw_effects(canvas *to, const stage *run)
{
    for (int i = 0; i < MOST_EFFECTS; i++) {
        const effect *each = &run->now.effects[i];
        const int age = run->now.tick - each->born;
        const uint32_t seed = scramble((uint32_t)(each->born * MOST_EFFECTS + i));
        const hb_vec2 at = to_screen(run, each->at);
        switch (each->type) {
        case EFFECT_NONE:
            break;
        case EFFECT_SPARK:
            draw_spray(to, (spray){5, 11, 13, WHITE, GOLD}, at, age, seed);
            break;
        case EFFECT_CLINK:
            draw_spray(to, (spray){3, 8, 8, GREY, SLATE}, at, age, seed);
            break;
        case EFFECT_GRAZE:
            draw_spray(to, (spray){6, 16, 20, WHITE, CYAN}, at, age, seed);
            break;
        case EFFECT_BLAST:
            draw_blast(to, at, age, seed);
            draw_spray(to, (spray){9, 22, 34, GOLD, ORANGE}, at, age, seed);
            break;
        case EFFECT_BIG_BLAST:
            draw_big_blast(to, at, age, seed);
            break;
        }
    }
}
