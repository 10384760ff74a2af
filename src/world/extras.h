// What few actors need. It is kept apart, so that the others pay nothing for it.
#ifndef HB_WORLD_EXTRAS_H
#define HB_WORLD_EXTRAS_H

#include "world/family.h"

// Only the members of families have one.
typedef struct hb_extra {
    uint32_t slot;
    hb_family_link family;
} hb_extra;

// Makes room for this many more actors to have one. Like hb_extra_take, it may move them all.
bool hb_extras_reserve(hb_world *world, size_t more);

// A live actor's extra, which is added if it has none. There must be room.
hb_extra *hb_extra_take(hb_world *world, uint32_t slot);

// Takes away a slot's extra, if it has one, which may move others. A restore does this to every
// slot before the snapshot's sections are committed.
void hb_extra_drop(hb_world *world, uint32_t slot);
void hb_extras_drop_all(hb_world *world);

#endif
