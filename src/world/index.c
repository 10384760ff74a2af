// Sorting boxes into layers. When everything moves, a counting sort each step beats any tree.
#include "world/world.h"

#include <string.h>

enum {
    INDEX_COLUMNS = 6,
    LEAST_FOR_A_GRID = 2 * HB_LAYER_LANES + 1,
    MOST_CELL_SHIFT = 28,
    TALL_CELL_SHIFT = 2, // Tall cells spare most boxes a look into the next row.
    STEPS_BETWEEN_REVIEWS = 16,
    LEAST_SLEEPERS = 64,
    FIRST_TEAMS = 3, // These have their own sides from the start.
    LEAST_HEAP = 64, // Teammates in one place, for their team to get a side.
    SLOTS_AHEAD = 64,
    ENTRIES_AHEAD = 48,
};

void hb_index_init(hb_world *world)
{
    for (int32_t team = 1; team <= FIRST_TEAMS; team++)
        world->index.side_teams[hb_side_for(team)] = team;
    hb_index_reset(world);
}

void hb_index_release(hb_world *world)
{
    hb_index *index = &world->index;
    hb_release(&world->allocator, index->columns, index->column_room,
               INDEX_COLUMNS * sizeof(uint32_t));
    HB_RELEASE(&world->allocator, index->layers);
    HB_RELEASE(&world->allocator, index->entries);
    HB_RELEASE(&world->allocator, index->places);
    HB_RELEASE(&world->allocator, index->awake);
}

void hb_index_reset(hb_world *world)
{
    hb_index *index = &world->index;
    index->layers.count = index->sleeping_layers = index->sleeping_boxes = 0;
    index->epoch = index->reviewed_epoch = 1;
    index->steps_since_review = 0;
    index->woken = 0;
    index->loose_count = HB_MAX_LOOSE + 1;
    index->awake.count = world->slots.count;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        world->slots.items[i].epoch = 1;
        world->slots.items[i].asleep = false;
        index->awake.items[i] = i;
    }
}

static inline uint32_t layer_key(int role, int side, int level)
{
    return (uint32_t)((level * HB_MAX_ROLES + role) * HB_SIDES + side);
}

HB_NO_INLINE static bool open_layer(hb_world *world, uint32_t key)
{
    hb_index *index = &world->index;
    // There is room for a copy of each, so that going to sleep need not allocate.
    const size_t awake_layers = index->layers.count + 1 - index->sleeping_layers;
    if (!HB_RESERVE(&world->allocator, index->layers, index->layers.count + 1) ||
        (!index->sleeping_layers &&
         !HB_RESERVE(&world->allocator, index->layers, 2 * awake_layers)))
        return false;
    index->layers.items[index->layers.count++] =
        (hb_layer){.role = key / HB_SIDES % HB_MAX_ROLES, .side = (uint8_t)(key % HB_SIDES)};
    index->layer_of[key] = (uint16_t)index->layers.count;
    return true;
}

static inline hb_entry entry_for(const hb_slot *slot, hb_ivec at, uint32_t number, int role,
                                 int side, uint32_t *key)
{
    const hb_group *group = hb_posed_frame_group(slot->posed, role);
    hb_ibox box = hb_ibox_move(group->bounds, at);
    int level = group->level;
    if (slot->flags & HB_SLOT_SWEEPS) {
        box = hb_ibox_union(box, hb_ibox_move(group->bounds, slot->from));
        level = hb_size_level(box.x1 - box.x0, box.y1 - box.y0);
    }
    *key = layer_key(role, side, level);
    return (hb_entry){box, number};
}

// Adds an entry for each role of the slots in `awake`, from `done` on, for as long as there is
// room. Each one's place is its layer's key. Returns how many slots are then done.
HB_NO_INLINE static size_t enter_some_actors(hb_world *world, size_t done)
{
    hb_index *index = &world->index;
    const hb_slot *slots = world->slots.items;
    const uint32_t *awake = index->awake.items, wanted = index->roles;
    const size_t most = hb_min_size(index->entries.capacity, index->places.capacity) - HB_MAX_ROLES;
    const size_t awake_count = index->awake.count;
    hb_entry *entries = index->entries.items;
    uint32_t *places = index->places.items;
    size_t count = index->entries.count;
    for (; done < awake_count && count <= most; done++) {
        const uint32_t number = awake[done];
        HB_PREFETCH((uintptr_t)&slots[number] + SLOTS_AHEAD * sizeof *slots);
        const int side = hb_team_side(index, slots[number].team);
        for (uint32_t roles = hb_slot_roles(&slots[number]) & wanted; roles; roles &= roles - 1) {
            entries[count] = entry_for(&slots[number], hb_slot_position(world, number), number,
                                       hb_lowest_bit(roles), side, &places[count]);
            count++;
        }
    }
    index->entries.count = index->places.count = count;
    return done;
}

// Measures the layers, and turns each place from a key into a layer's number. Neighbours are often
// of one layer, so they are taken in runs.
HB_NO_INLINE static bool measure_layers(hb_world *world)
{
    hb_index *index = &world->index;
    const hb_entry *entries = index->entries.items;
    uint32_t *places = index->places.items;
    for (size_t i = 0, count = index->entries.count; i < count;) {
        const uint32_t key = places[i];
        if (!index->layer_of[key] && !open_layer(world, key))
            return false;
        const uint32_t place = index->layer_of[key] - 1U;
        hb_layer *layer = &index->layers.items[place];
        int32_t widest = layer->widest, tallest = layer->tallest;
        const size_t first = i;
        for (; i < count && places[i] == key; i++) {
            widest = hb_max(widest, entries[i].box.x1 - entries[i].box.x0);
            tallest = hb_max(tallest, entries[i].box.y1 - entries[i].box.y0);
            places[i] = place;
        }
        layer->count += (uint32_t)(i - first);
        layer->widest = widest;
        layer->tallest = tallest;
    }
    return true;
}

// Makes the entries of the slots in `awake`, and their layers, which follow the sleepers'.
static bool enter_actors(hb_world *world)
{
    hb_index *index = &world->index;
    index->layers.count = index->sleeping_layers;
    index->entries.count = index->places.count = 0;
    for (size_t done = 0; done < index->awake.count; done = enter_some_actors(world, done)) {
        const size_t wanted = index->entries.count + HB_MAX_ROLES;
        if (!HB_RESERVE(&world->allocator, index->entries, wanted) ||
            !HB_RESERVE(&world->allocator, index->places, wanted))
            return false;
    }
    const bool fits = measure_layers(world);
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++) {
        const hb_layer *layer = &index->layers.items[i];
        const int level = hb_size_level(layer->widest, layer->tallest);
        index->layer_of[layer_key(layer->role, layer->side, level)] = 0;
    }
    return fits;
}

static int32_t shift_to_hold(int32_t size)
{
    return size > 1 ? hb_highest_bit((uint32_t)size - 1) + 1 : 0;
}

// A layer has fewer cells than boxes, so its `starts` fit beside them.
static void lay_out_layer(const hb_index *index, hb_layer *layer, size_t first)
{
    uint32_t *column = index->columns + first;
    const size_t room = index->column_room;
    layer->x0 = (int32_t *)column;
    layer->y0 = (int32_t *)column + room;
    layer->x1 = (int32_t *)column + 2 * room;
    layer->y1 = (int32_t *)column + 3 * room;
    layer->slots = column + 4 * room;
    layer->starts = column + 5 * room;

    const int32_t column_shift = shift_to_hold(layer->widest);
    const int32_t row_shift = shift_to_hold(layer->tallest) + TALL_CELL_SHIFT;
    if (layer->count < LEAST_FOR_A_GRID || hb_max(column_shift, row_shift) > MOST_CELL_SHIFT)
        return;
    const int cell_bits = hb_highest_bit(layer->count - 1);
    layer->column_shift = column_shift;
    layer->row_shift = row_shift;
    layer->cell_mask = (UINT32_C(1) << cell_bits) - 1;
    // The golden ratio spreads any run of rows evenly.
    layer->row_step = UINT32_C(0x9e3779b9) >> (32 - cell_bits) | 1;
}

// Leaves each box's entry number where its slot will go, and `starts` counted from `base`.
HB_NO_INLINE static void sort_by_cell(hb_index *index, size_t base)
{
    const hb_entry *entries = index->entries.items;
    const hb_layer *layers = index->layers.items;
    const uint32_t count = (uint32_t)index->entries.count;
    uint32_t *places = index->places.items, *order = index->columns + 4 * index->column_room + base;
    uint32_t *starts = order + index->column_room;
    for (uint32_t i = 0; i < count; i++) {
        const hb_layer *layer = &layers[places[i]];
        places[i] = (uint32_t)(layer->starts - starts) +
                    hb_layer_cell(layer, entries[i].box.x0 >> layer->column_shift,
                                  entries[i].box.y0 >> layer->row_shift);
    }
    // These loops are kept bare, so that many of their cache misses overlap.
    memset(starts, 0, count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[places[i]]++;
    for (uint32_t i = 0, total = 0; i < count; i++)
        starts[i] = total += starts[i];
    for (uint32_t i = 0; i < count; i++)
        places[i] = --starts[places[i]];
    for (uint32_t i = 0; i < count; i++)
        order[places[i]] = i;
}

HB_NO_INLINE static void fill_layer(const hb_entry *entries, const hb_layer layer)
{
    for (uint32_t i = 0; i < layer.count; i++) {
        if (i + ENTRIES_AHEAD < layer.count) {
            HB_PREFETCH(&entries[layer.slots[i + ENTRIES_AHEAD]].box);
            HB_PREFETCH(&entries[layer.slots[i + ENTRIES_AHEAD]].slot);
        }
        const hb_entry entry = entries[layer.slots[i]];
        layer.x0[i] = entry.box.x0;
        layer.y0[i] = entry.box.y0;
        layer.x1[i] = entry.box.x1;
        layer.y1[i] = entry.box.y1;
        layer.slots[i] = entry.slot;
    }
    const uint32_t first = layer.starts[0];
    if (layer.cell_mask && first)
        for (uint32_t cell = 0; cell <= layer.cell_mask + 1; cell++)
            layer.starts[cell] -= first;
}

// The columns are empty. An eighth is kept spare for the old boxes of sleepers that wake.
static bool make_column_room(hb_world *world, size_t boxes)
{
    hb_index *index = &world->index;
    if (boxes + boxes / 8 + HB_LAYER_LANES <= index->column_room)
        return true;
    const size_t room = boxes + boxes / 3 + 4 * HB_LAYER_LANES;
    uint32_t *columns =
        hb_allocate_zeroed(&world->allocator, room, INDEX_COLUMNS * sizeof(uint32_t));
    if (!columns)
        return false;
    hb_release(&world->allocator, index->columns, index->column_room,
               INDEX_COLUMNS * sizeof(uint32_t));
    index->columns = columns;
    index->column_room = room;
    return true;
}

// Sorts the slots in `awake` into layers that follow the sleepers'. False if they do not fit.
static bool sort_into_layers(hb_world *world)
{
    hb_index *index = &world->index;
    const size_t base = index->sleeping_boxes;
    if (!enter_actors(world))
        return false;
    if (base ? base + index->entries.count + HB_LAYER_LANES > index->column_room
             : !make_column_room(world, index->entries.count))
        return false;

    size_t first = base;
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++) {
        lay_out_layer(index, &index->layers.items[i], first);
        first += index->layers.items[i].count;
    }
    sort_by_cell(index, base);
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++)
        fill_layer(index->entries.items, index->layers.items[i]);
    return true;
}

// Starts the count again, keeping only who has changed since the last review.
static void restart_epochs(hb_world *world)
{
    for (size_t i = 0; i < world->slots.count; i++)
        world->slots.items[i].epoch = world->slots.items[i].epoch >= world->index.reviewed_epoch;
    world->index.epoch = world->index.reviewed_epoch = 1;
}

// Teammates that share a side with other teams are still compared, so a team that lies in a heap
// gets its own, if that is vacant. A heap is a long run of its layer. True if any side changed.
static bool give_sides_to_heaps(hb_world *world)
{
    hb_index *index = &world->index;
    const hb_slot *slots = world->slots.items;
    uint64_t taken = 0;
    for (size_t i = 0; i < index->layers.count; i++)
        taken |= UINT64_C(1) << index->layers.items[i].side;
    const uint64_t before = taken;
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++) {
        const hb_layer *layer = &index->layers.items[i];
        for (uint32_t last = LEAST_HEAP; layer->side == HB_OTHER_TEAMS && last < layer->count;
             last += LEAST_HEAP) {
            const uint32_t first = last - LEAST_HEAP;
            if (!hb_ibox_overlap(hb_layer_box(layer, first), hb_layer_box(layer, last)))
                continue;
            const int32_t team = slots[layer->slots[first]].team;
            const int side = hb_side_for(team);
            if (team == slots[layer->slots[last]].team && !(taken >> side & 1)) {
                index->side_teams[side] = team;
                taken |= UINT64_C(1) << side;
            }
        }
    }
    return taken != before;
}

// Without memory it leaves no layers.
static bool sort_everyone(hb_world *world)
{
    hb_index_reset(world);
    if (sort_into_layers(world))
        return true;
    hb_index_reset(world);
    return false;
}

bool hb_index_refresh(hb_world *world)
{
    hb_index *index = &world->index;
    if (!index->loose_count)
        return true;
    // The columns can grow only while nothing is kept in them.
    if (!sort_into_layers(world) && !sort_everyone(world))
        return false;
    if (give_sides_to_heaps(world) && !sort_everyone(world))
        return false;
    if (index->epoch == UINT16_MAX)
        restart_epochs(world);
    index->epoch++;
    index->loose_count = index->loose_tests = 0;
    return true;
}

static void list_slots(hb_world *world, bool asleep)
{
    hb_index *index = &world->index;
    index->awake.count = 0;
    for (uint32_t i = 0; i < world->slots.count; i++)
        if (world->slots.items[i].asleep == asleep)
            index->awake.items[index->awake.count++] = i;
}

static void put_idle_actors_to_sleep(hb_world *world)
{
    hb_index *index = &world->index;
    for (size_t i = 0; i < world->slots.count; i++)
        world->slots.items[i].asleep = world->slots.items[i].epoch < index->reviewed_epoch;
    index->sleeping_layers = index->sleeping_boxes = index->woken = 0;
    list_slots(world, true);
    if (!sort_into_layers(world)) {
        hb_index_reset(world);
        return;
    }
    index->sleeping_layers = index->layers.count;
    index->sleeping_boxes = index->entries.count;
    list_slots(world, false);
    index->loose_count = HB_MAX_LOOSE + 1;
}

void hb_index_review(hb_world *world)
{
    hb_index *index = &world->index;
    if (++index->steps_since_review < STEPS_BETWEEN_REVIEWS)
        return;
    index->steps_since_review = 0;
    size_t idle = 0;
    for (size_t i = 0; i < index->awake.count; i++)
        idle += world->slots.items[index->awake.items[i]].epoch < index->reviewed_epoch;
    // It takes a pass over every slot, so it must save about as much by the next review.
    if (idle + index->woken >= LEAST_SLEEPERS + world->slots.count / STEPS_BETWEEN_REVIEWS)
        put_idle_actors_to_sleep(world);
    index->reviewed_epoch = index->epoch;
}
