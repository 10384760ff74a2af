// The golden scene: a little of everything, through the public API, summed up in hashes that must
// be the same on every machine. It needs no test library, so that any compiler can build it.
//
// Its own arithmetic must not vary either. So its floats are exact, and no expression rolls the
// dice twice, as C leaves the order open.
#ifndef TEST_GOLDEN_GOLDEN_H
#define TEST_GOLDEN_GOLDEN_H

#include "../support/random.h"

#include <hitbox/hitbox.h>
#include <hitbox/skeleton.h>

enum { GOLDEN_SHAPES = 24 };

typedef struct golden {
    rng dice;
    uint64_t hash;
    uint64_t hits; // In the part in hand. None would mean that it shows nothing.
    hb_shape shapes[GOLDEN_SHAPES];
    hb_error error;
} golden;

void mix(golden *g, uint64_t value);
void mix_float(golden *g, float value);
void mix_vec2(golden *g, hb_vec2 value);
void mix_bytes(golden *g, const uint8_t *bytes, size_t size);
bool mix_hit(golden *g, bool hit);

// Ends the program unless the status is HB_OK.
void must(const golden *g, hb_status status);

// Multiples of 1/1024 within `reach`, which is at most 4,096.
float roll(golden *g, int reach);
hb_vec2 roll_near(golden *g, hb_vec2 centre, int reach);
hb_pose roll_pose(golden *g);
const hb_shape *roll_shape(golden *g);

// The first makes the shapes that the others use.
void golden_shapes(golden *g);
void golden_swarms(golden *g);
void golden_world(golden *g);
void golden_skeletons(golden *g);
void golden_ground(golden *g);
void golden_play(golden *g);

// A map of slopes, pixels and entities, within GOLDEN_LEVEL px of the origin, and one change to it.
enum { GOLDEN_LEVEL = 128 };
hb_map *make_level(golden *g);
void change_level(golden *g, hb_map *map);
void mix_data(golden *g, const hb_data *data);
void mix_walked(golden *g, const hb_walked *walked);

#endif
