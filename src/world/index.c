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
    READ_AHEAD = 16,
};

void hb_index_release(hb_world *world)
{
    hb_index *index = &world->index;
    hb_release(&world->allocator, index->columns, index->column_room,
               INDEX_COLUMNS * sizeof(uint32_t));
    HB_RELEASE(&world->allocator, index->layers);
    HB_RELEASE(&world->allocator, index->entries);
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

static inline size_t layer_key(int role, int side, int32_t width, int32_t height)
{
    // Level 0 is for less than a pixel, 1 for less than 8, and 2 for less than 64.
    const int level = (hb_highest_bit((uint32_t)(width | height) | HB_GRID / 2) - 5) / 3;
    return (size_t)((role * HB_SIDES + side) * HB_SIZE_LEVELS + level);
}

HB_NO_INLINE static bool open_layer(hb_world *world, size_t key, int role, int side)
{
    hb_index *index = &world->index;
    // There is room for a copy of each, so that going to sleep need not allocate.
    const size_t awake_layers = index->layers.count + 1 - index->sleeping_layers;
    if (!HB_RESERVE(&world->allocator, index->layers, index->layers.count + 1) ||
        (!index->sleeping_layers &&
         !HB_RESERVE(&world->allocator, index->layers, 2 * awake_layers)))
        return false;
    index->layers.items[index->layers.count++] =
        (hb_layer){.role = (uint8_t)role, .side = (uint8_t)side};
    index->layer_of[key] = (uint16_t)index->layers.count;
    return true;
}

// Adds an entry for each role of an actor. There is room for them.
static inline bool enter_actor(hb_world *world, uint32_t number, hb_entry **next)
{
    hb_index *index = &world->index;
    const hb_mover mover = hb_slot_mover(&world->slots.items[number]);
    const int side = (uint32_t)mover.team < HB_SIDES ? mover.team : 0;
    for (uint32_t roles = mover.roles & index->roles; roles; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        const hb_ibox box =
            hb_path_bounds(hb_figure_group(mover.figure, role)->bounds, mover.from, mover.to);
        const int32_t width = box.x1 - box.x0, height = box.y1 - box.y0;
        const size_t key = layer_key(role, side, width, height);
        if (HB_UNLIKELY(!index->layer_of[key]) && !open_layer(world, key, role, side))
            return false;
        const uint32_t place = index->layer_of[key] - 1U;
        hb_layer *layer = &index->layers.items[place];
        layer->count++;
        if (HB_UNLIKELY(width > layer->widest || height > layer->tallest)) {
            layer->widest = hb_max(layer->widest, width);
            layer->tallest = hb_max(layer->tallest, height);
        }
        *(*next)++ = (hb_entry){box, number, place};
    }
    return true;
}

// Makes the entries of the slots in `awake`, and their layers, which follow the sleepers'.
static bool enter_actors(hb_world *world)
{
    hb_index *index = &world->index;
    index->layers.count = index->sleeping_layers;
    index->entries.count = 0;
    bool fits = true;
    for (size_t done = 0; fits && done < index->awake.count;) {
        fits = HB_RESERVE(&world->allocator, index->entries, index->entries.count + HB_MAX_ROLES);
        if (!fits)
            break;
        hb_entry *next = index->entries.items + index->entries.count;
        const hb_entry *last = index->entries.items + index->entries.capacity - HB_MAX_ROLES;
        for (; fits && done < index->awake.count && next <= last; done++)
            fits = enter_actor(world, index->awake.items[done], &next);
        index->entries.count = (size_t)(next - index->entries.items);
    }
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++) {
        const hb_layer *layer = &index->layers.items[i];
        index->layer_of[layer_key(layer->role, layer->side, layer->widest, layer->tallest)] = 0;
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
static void sort_by_cell(hb_index *index, size_t base)
{
    hb_entry *entries = index->entries.items;
    const uint32_t count = (uint32_t)index->entries.count;
    uint32_t *order = index->columns + 4 * index->column_room + base;
    uint32_t *starts = order + index->column_room;
    memset(starts, 0, count * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        const hb_layer *layer = &index->layers.items[entries[i].place];
        const uint32_t cell = (uint32_t)(layer->starts - starts) +
                              hb_layer_cell(layer, entries[i].box.x0 >> layer->column_shift,
                                            entries[i].box.y0 >> layer->row_shift);
        entries[i].place = cell;
        starts[cell]++;
    }
    for (uint32_t i = 0, total = 0; i < count; i++)
        starts[i] = total += starts[i];
    for (uint32_t i = count; i-- > 0;)
        order[--starts[entries[i].place]] = i;
}

static void fill_layer(const hb_entry *entries, const hb_layer layer)
{
    for (uint32_t i = 0; i < layer.count; i++) {
        if (i + READ_AHEAD < layer.count)
            HB_PREFETCH(&entries[layer.slots[i + READ_AHEAD]]);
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

bool hb_index_refresh(hb_world *world)
{
    hb_index *index = &world->index;
    if (!index->loose_count)
        return true;
    if (index->epoch == UINT32_MAX || !sort_into_layers(world)) {
        // The columns can grow only while nothing is kept in them.
        const bool may_fit_now = index->sleeping_boxes || index->epoch == UINT32_MAX;
        hb_index_reset(world);
        if (!may_fit_now || !sort_into_layers(world))
            return false;
    }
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
