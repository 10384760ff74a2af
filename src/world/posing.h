// What actors show: frames in poses, and the caches that serve them.
#ifndef HB_WORLD_POSING_H
#define HB_WORLD_POSING_H

#include "world/contact.h"

// None of this is state: it changes the speed, and never an answer.
typedef struct hb_posing {
    hb_posed_frames frames;
    hb_pair_cache *pair_cache;
} hb_posing;

// False if there is no memory. The world must be released either way.
bool hb_posing_init(hb_world *world);
void hb_posing_release(hb_world *world);

// Only masks have pair tables, so a table without any needs no room for them. Never zero, which a
// swarm would take for its default.
size_t hb_pair_cache_bytes(const hb_world *world, const hb_table *table);

#endif
