// A small world for tests that tell a story. Each call fails the running test if it goes wrong.
//
// Kinds, with every box 10 px high and centred on y = 0:
//   ship     hurt [-2,2), graze [-20,20)
//   shot     hit [-1,1)
//   fighter  0: hurt [0,10)   1: hurt [0,10), hit [10,30)   2: block [0,12), hurt [0,10)
//            3: hurt [0,4), hurt [4,10)
//   wall     solid [0,1)
// An actor's user number is a letter, and a step's events read "+sp0 =sp1 -tp0": begin, stay or
// end, the letters of a and b, and the rule. A bullet shows as its index, or as ? once it is gone,
// and the map as M.
#ifndef TEST_WORLD_ARENA_H
#define TEST_WORLD_ARENA_H

#include "support/test.h"

typedef struct arena {
    hb_table *table;
    hb_world *world;
    hb_events events;
} arena;

hb_table *arena_table(void);
arena arena_open(const hb_rule *rules, int rule_count);
void arena_close(arena *closed);

#define ARENA(...) arena_open((hb_rule[]){__VA_ARGS__}, HB_COUNT_OF(((hb_rule[]){__VA_ARGS__})))

hb_actor arena_add(arena *to, hb_actor_options options);

#define ADD(to, letter, kind_name, x, ...)                                                         \
    arena_add(                                                                                     \
        to, (hb_actor_options){.user = (letter), .kind = (kind_name), .at = {x, 0}, __VA_ARGS__})

void arena_move(arena *in, hb_actor actor, float x);

// Steps, and tells the events in a buffer that the next call reuses.
const char *arena_step(arena *in);

#define STEP(in, expected) assert_string_equal(arena_step(in), expected)

#endif
