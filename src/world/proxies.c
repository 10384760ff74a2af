// The awake actors' proxies. A proxy holds no position, so it lasts until its actor changes shape.
#include "world/world.h"

static inline uint32_t layer_key(int role, int side, int level)
{
    return (uint32_t)((level * HB_MAX_ROLES + role) * HB_SIDES + side);
}

void hb_proxies_forget_layers(hb_index *index)
{
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++) {
        const hb_layer *layer = &index->layers.items[i];
        index->layer_of[layer_key(layer->role, layer->side, layer->level)] = 0;
    }
    index->layers.count = index->sleeping_layers;
    index->proxies_lost = true;
}

HB_NO_INLINE static bool open_layer(hb_world *world, int role, int side, int level)
{
    hb_index *index = &world->index;
    // There is room for a copy of each, so that going to sleep need not allocate.
    const size_t awake_layers = index->layers.count + 1 - index->sleeping_layers;
    if (!HB_RESERVE(&world->allocator, index->layers, index->layers.count + 1) ||
        (!index->sleeping_layers &&
         !HB_RESERVE(&world->allocator, index->layers, 2 * awake_layers)))
        return false;
    index->layers.items[index->layers.count++] =
        (hb_layer){.role = (uint8_t)role,
                   .side = (uint8_t)side,
                   .level = (uint8_t)level,
                   .halvings = index->halvings[role][level]};
    index->layer_of[layer_key(role, side, level)] = (uint16_t)index->layers.count;
    return true;
}

HB_FORCE_INLINE hb_ibox proxy_bounds(const hb_world *world, uint32_t number, int role, int *level)
{
    const hb_slot *slot = &world->slots.items[number];
    const hb_group *group = hb_posed_frame_group(slot->posed, role);
    *level = group->level;
    if (!(slot->flags & HB_SLOT_SWEEPS))
        return group->bounds;
    const hb_ivec back = hb_ivec_sub(slot->from, hb_slot_position(world, number));
    const hb_ibox bounds = hb_ibox_union(group->bounds, hb_ibox_move(group->bounds, back));
    *level = hb_size_level(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
    return bounds;
}

// Fills in a proxy that no layer counts, and adds it to its own.
HB_FORCE_INLINE bool enter_proxy(hb_world *world, uint32_t number, int role, hb_proxy *proxy)
{
    hb_index *index = &world->index;
    int level;
    const hb_ibox bounds = proxy_bounds(world, number, role, &level);
    const int side = hb_team_side(index, world->slots.items[number].team);
    const uint16_t *place = &index->layer_of[layer_key(role, side, level)];
    if (HB_UNLIKELY(!*place) && !open_layer(world, role, side, level))
        return false;
    hb_layer *layer = &index->layers.items[*place - 1];
    *proxy = (hb_proxy){bounds, number, *place - 1U};
    layer->count++;
    const hb_slot *slot = &world->slots.items[number];
    const hb_group *group = hb_posed_frame_group(slot->posed, role);
    if (!group->is_box || group->only_part || slot->flags & HB_SLOT_SWEEPS)
        index->shaped_roles |= UINT32_C(1) << role;
    if (HB_UNLIKELY(bounds.x1 - bounds.x0 > layer->widest))
        layer->widest = bounds.x1 - bounds.x0;
    if (HB_UNLIKELY(bounds.y1 - bounds.y0 > layer->tallest))
        layer->tallest = bounds.y1 - bounds.y0;
    return true;
}

// Gives new paths to the proxies of an actor that is otherwise as it was. False if one no longer
// suits its layer.
static inline bool follow_path(hb_world *world, uint32_t number)
{
    hb_index *index = &world->index;
    for (uint32_t link = world->slots.items[number].proxy; link;
         link = index->next_proxy.items[link - 1]) {
        hb_proxy *proxy = &index->proxies.items[link - 1];
        const hb_layer *layer = &index->layers.items[proxy->layer];
        int level;
        const hb_ibox bounds = proxy_bounds(world, number, layer->role, &level);
        if (level != layer->level || bounds.x1 - bounds.x0 > layer->widest ||
            bounds.y1 - bounds.y0 > layer->tallest)
            return false;
        proxy->bounds = bounds;
    }
    return true;
}

HB_NO_INLINE static bool grow_proxies(hb_world *world)
{
    hb_index *index = &world->index;
    const size_t wanted = index->proxies.count + 1;
    index->next_proxy.count = index->proxies.count;
    // The proxies grow last, so that their capacity speaks for all three.
    const size_t roomy = hb_list_snug_room_for(wanted);
    return HB_RESERVE_EXACTLY(&world->allocator, index->next_proxy, roomy) &&
           HB_RESERVE_EXACTLY(&world->allocator, index->places, roomy) &&
           HB_RESERVE_EXACTLY(&world->allocator, index->proxies, roomy);
}

HB_FORCE_INLINE bool add_proxies(hb_world *world, uint32_t number, uint32_t roles)
{
    hb_index *index = &world->index;
    hb_slot *slot = &world->slots.items[number];
    for (; roles; roles &= roles - 1) {
        const size_t count = index->proxies.count;
        if ((count == index->proxies.capacity && !grow_proxies(world)) ||
            !enter_proxy(world, number, hb_lowest_bit(roles), &index->proxies.items[count]))
            return false;
        index->next_proxy.items[count] = slot->proxy;
        slot->proxy = (uint32_t)(index->proxies.count = count + 1);
    }
    return true;
}

// Takes a proxy off its actor's chain, and fills the gap with the last one.
static void remove_first_proxy(hb_world *world, hb_slot *slot)
{
    hb_index *index = &world->index;
    uint32_t *next = index->next_proxy.items;
    const uint32_t gap = slot->proxy - 1, last = (uint32_t)--index->proxies.count;
    index->layers.items[index->proxies.items[gap].layer].count--;
    slot->proxy = next[gap];
    if (gap == last)
        return;
    uint32_t *link = &world->slots.items[index->proxies.items[last].slot].proxy;
    while (*link != last + 1)
        link = &next[*link - 1];
    *link = gap + 1;
    next[gap] = next[last];
    index->proxies.items[gap] = index->proxies.items[last];
}

HB_FORCE_INLINE bool update_proxies_of(hb_world *world, uint32_t number)
{
    hb_index *index = &world->index;
    hb_slot *slot = &world->slots.items[number];
    uint32_t roles = hb_slot_roles(slot) & index->roles, link = slot->proxy;
    for (; link && roles; link = index->next_proxy.items[link - 1], roles &= roles - 1) {
        hb_proxy *proxy = &index->proxies.items[link - 1];
        index->layers.items[proxy->layer].count--;
        if (!enter_proxy(world, number, hb_lowest_bit(roles), proxy))
            return false;
    }
    if (HB_UNLIKELY(link)) {
        while (slot->proxy)
            remove_first_proxy(world, slot);
        roles = hb_slot_roles(slot) & index->roles;
    }
    return add_proxies(world, number, roles);
}

bool hb_proxies_make(hb_world *world)
{
    hb_index *index = &world->index;
    hb_proxies_forget_layers(index);
    for (size_t i = 0; i < index->reshaped.count; i++)
        world->slots.items[index->reshaped.items[i]].reshaped = false;
    index->proxies.count = index->reshaped.count = 0;
    index->shaped_roles = 0;
    for (size_t i = 0; i < index->awake.count; i++) {
        const uint32_t number = index->awake.items[i];
        hb_slot *slot = &world->slots.items[number];
        slot->proxy = 0;
        if (!add_proxies(world, number, hb_slot_roles(slot) & index->roles))
            return false;
    }
    index->proxies_lost = index->proxies_edited = false;
    return true;
}

bool hb_proxies_update(hb_world *world)
{
    hb_index *index = &world->index;
    // The box of an actor that sweeps holds its path, so any move may reshape it.
    for (size_t i = 0; !index->proxies_lost && i < world->unsettled.count; i++) {
        const uint32_t number = world->unsettled.items[i];
        const hb_slot *slot = &world->slots.items[number];
        if (slot->flags & HB_SLOT_SWEEPS && !slot->reshaped && !hb_is_asleep(index, number) &&
            !follow_path(world, number))
            hb_slot_reshaped(world, number);
    }
    if (index->proxies_lost)
        return hb_proxies_make(world);
    index->proxies_edited |= index->reshaped.count != 0;
    for (size_t i = 0; i < index->reshaped.count; i++) {
        world->slots.items[index->reshaped.items[i]].reshaped = false;
        if (!update_proxies_of(world, index->reshaped.items[i])) {
            index->proxies_lost = true;
            return false;
        }
    }
    index->reshaped.count = 0;
    return true;
}
