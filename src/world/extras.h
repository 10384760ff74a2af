// What few actors need. It is kept apart, so that the others pay nothing for it.
#ifndef HB_WORLD_EXTRAS_H
#define HB_WORLD_EXTRAS_H

#include <hitbox/actor.h>

// Each feature has a field here, which is all zero while the actor does not use the feature.
typedef struct hb_extra {
    uint32_t slot;
} hb_extra;

// Makes room for this many more actors to have one. Like hb_extra_take, it may move them all.
bool hb_extras_reserve(hb_world *world, size_t more);

// A live actor's extra, which is added if it has none. There must be room.
hb_extra *hb_extra_take(hb_world *world, uint32_t slot);

// Gives back what a slot's extra holds, if it has one. Removing an actor does this, and a restore
// does it to every slot before the snapshot's sections are committed. It may move other extras.
void hb_extra_drop(hb_world *world, uint32_t slot);
void hb_extras_drop_all(hb_world *world);

#endif
