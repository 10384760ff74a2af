// Prints each part's hash, to show where a machine departs, and then that of each release's parts.
#include "golden.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void mix(golden *g, uint64_t value)
{
    g->hash = rng_next(&(rng){g->hash ^ value});
}

void mix_float(golden *g, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    mix(g, bits);
}

void mix_vec2(golden *g, hb_vec2 value)
{
    mix_float(g, value.x);
    mix_float(g, value.y);
}

void mix_bytes(golden *g, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        mix(g, bytes[i]);
}

bool mix_hit(golden *g, bool hit)
{
    mix(g, hit);
    g->hits += hit;
    return hit;
}

void must(const golden *g, hb_status status)
{
    if (status) {
        printf("error: %s\n", g->error.message);
        exit(1);
    }
}

float roll(golden *g, int reach)
{
    return (float)rng_int(&g->dice, -reach * 1024, reach * 1024) / 1024;
}

hb_vec2 roll_near(golden *g, hb_vec2 centre, int reach)
{
    centre.x += roll(g, reach);
    centre.y += roll(g, reach);
    return centre;
}

hb_pose roll_pose(golden *g)
{
    const int choice = rng_int(&g->dice, 0, 15);
    hb_pose pose = {.flip_x = choice & 1, .flip_y = choice & 2};
    pose.angle = choice & 4 ? roll(g, 400) : 90 * (float)rng_int(&g->dice, 0, 3);
    pose.scale = choice & 8 ? 1.5F + roll(g, 1) : 1;
    return pose;
}

const hb_shape *roll_shape(golden *g)
{
    return &g->shapes[rng_int(&g->dice, 0, GOLDEN_SHAPES - 1)];
}

typedef struct golden_part {
    const char *name;
    void (*run)(golden *g);
} golden_part;

// The parts end at one with no name.
static bool has_hash(golden *g, const golden_part *parts, const char *expected, const char *title)
{
    rng whole = {0};
    char text[17] = "";
    bool busy = true;
    for (size_t i = 0; parts[i].name; i++) {
        g->dice = (rng){i};
        g->hash = g->hits = 0;
        parts[i].run(g);
        printf("%-10s %08lx, %lu hits\n", parts[i].name, (unsigned long)(g->hash >> 32),
               (unsigned long)g->hits);
        busy &= g->hits >= 500;
        whole.state = rng_next(&whole) ^ g->hash;
    }
    snprintf(text, sizeof text, "%08lx%08lx", (unsigned long)(whole.state >> 32),
             (unsigned long)(whole.state & 0xffffffffU));
    const bool same = busy && strcmp(text, expected) == 0;
    printf("%s on %s: %s\n", text, hb_kernel_set(), same ? title : "WRONG");
    return same;
}

int main(void)
{
    static const golden_part first[] = {{"shapes", golden_shapes},
                                        {"swarms", golden_swarms},
                                        {"world", golden_world},
                                        {"skeletons", golden_skeletons},
                                        {0}};
    static const golden_part added[] = {{"ground", golden_ground}, {"play", golden_play}, {0}};
    static golden g;
    // Once released, a hash never changes: that would mean another answer, or another stored byte.
    bool same = has_hash(&g, first, "5d065c31a5a1b5f3", "the golden hash");
    same &= has_hash(&g, added, "3e8ef9c7fe3188cb", "the golden hash of what 1.1 added");
    for (int i = 0; i < GOLDEN_SHAPES; i++)
        hb_mask_destroy((hb_mask *)g.shapes[i].mask);
    return !same;
}
