// A world of one kind, "thing", whose actors are given their shapes by the test. Its frame 0 has a
// "hurt" box [-5,5) and frame 1 a "hit" box of the same size. Its one rule is "hit" against "hurt".
// Each call fails the running test if it goes wrong.
#ifndef TEST_PARTS_DUEL_H
#define TEST_PARTS_DUEL_H

#include "support/heap.h"
#include "support/shapes.h"
#include "support/test.h"

typedef struct duel {
    counting_heap heap;
    hb_table *table;
    hb_world *world;
} duel;

// The roles of `rule` are filled in.
void duel_open(duel *game, hb_rule rule);
void duel_close(duel *game);

// With one part of its own, unless `role` is NULL. The kind is filled in.
hb_actor duel_add(duel *game, const char *role, hb_shape shape, hb_actor_options options);

// Steps, and gives the first event that is not an end, or NULL.
const hb_event *duel_step(duel *game);

// Whether any part is at this point.
bool duel_covers(duel *game, double x, double y);

#endif
