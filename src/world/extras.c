#include "world/world.h"

bool hb_extras_reserve(hb_world *world, size_t more)
{
    return HB_RESERVE(&world->allocator, world->extras, world->extras.count + more);
}

hb_extra *hb_extra_take(hb_world *world, uint32_t slot)
{
    hb_slot *owner = &world->slots.items[slot];
    if (!owner->extra) {
        world->extras.items[world->extras.count++] = (hb_extra){.slot = slot};
        owner->extra = (uint32_t)world->extras.count;
    }
    return &world->extras.items[owner->extra - 1];
}

void hb_extra_drop(hb_world *world, uint32_t slot)
{
    hb_slot *owner = &world->slots.items[slot];
    hb_extra *extra = hb_slot_extra(world, owner);
    if (!extra)
        return;
    *extra = world->extras.items[--world->extras.count];
    world->slots.items[extra->slot].extra = owner->extra;
    owner->extra = 0;
}

void hb_extras_drop_all(hb_world *world)
{
    while (world->extras.count)
        hb_extra_drop(world, world->extras.items[world->extras.count - 1].slot);
}
