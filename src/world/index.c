// Sorting boxes into layers. When everything moves, a counting sort each step beats any tree.
#include "world/world.h"

enum {
    INDEX_COLUMNS = 6,
    LEAST_FOR_A_GRID = 2 * HB_LAYER_LANES + 1,
    MOST_BUCKET_SHIFT = 28,
    TALL_BUCKET_SHIFT = 3, // Tall buckets spare most boxes a look into the next row.
    MOST_HALVINGS = TALL_BUCKET_SHIFT + 3,
    LEAST_TO_HALVE = 256,
    CROWDING_SAMPLES = 16,
    // Boxes in the bucket of a typical one. Narrow vectors take longer to compare them.
    MOST_CROWDING = HB_SIMD128 ? 6 : 10,
    LEAST_CROWDING = HB_SIMD128 ? 2 : 3,
    STEPS_BETWEEN_REVIEWS = 16,
    REVIEWS_BETWEEN_ORDERINGS = 8,
    LEAST_LISTED_CHANGES = 4096,
    LEAST_TO_ORDER = 16384,
    LEAST_SLEEPERS = 64,
    FIRST_TEAMS = 3, // These have their own sides from the start.
    LEAST_HEAP = 64, // Teammates in one place, for their team to get a side.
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
    HB_RELEASE(&world->allocator, index->proxies);
    HB_RELEASE(&world->allocator, index->next_proxy);
    HB_RELEASE(&world->allocator, index->places);
    HB_RELEASE(&world->allocator, index->stamps);
    HB_RELEASE(&world->allocator, index->awake);
    HB_RELEASE(&world->allocator, index->reshaped);
    HB_RELEASE(&world->allocator, index->unfiled);
    HB_RELEASE(&world->allocator, index->loose.boxes);
    HB_RELEASE(&world->allocator, index->loose.buckets);
}

bool hb_index_reserve(hb_world *world, size_t slots)
{
    hb_index *index = &world->index;
    // When more actors than this have changed, starting afresh is no slower than a list of them.
    const size_t changes = hb_min_size(slots, LEAST_LISTED_CHANGES + slots / 4);
    return HB_RESERVE_EXACTLY(&world->allocator, index->stamps, slots) &&
           HB_RESERVE_EXACTLY(&world->allocator, index->awake, slots) &&
           HB_RESERVE_EXACTLY(&world->allocator, index->reshaped, changes) &&
           HB_RESERVE_EXACTLY(&world->allocator, index->unfiled, changes);
}

void hb_index_add_slot(hb_index *index, uint32_t slot)
{
    index->awake.items[index->awake.count++] = slot;
    index->stamps.items[index->stamps.count++] = index->clock - 1;
    hb_index_stamp(index, slot);
}

void hb_index_reset(hb_world *world)
{
    hb_index *index = &world->index;
    hb_proxies_forget_layers(index);
    index->layers.count = index->sleeping_layers = index->sleeping_boxes = 0;
    index->clock = index->sorted_at = index->reviewed_at = 1;
    index->steps_since_review = 0;
    index->must_sort = true;
    index->woken = index->unfiled.count = 0;
    // Sleepers that sweep had left the world's list.
    for (uint32_t i = 0; index->awake.count < index->stamps.count && i < world->slots.count; i++)
        hb_slot_unsettle(world, i);
    const size_t count = index->awake.count = index->stamps.count = world->slots.count;
    for (size_t i = 0; i < count; i++)
        index->stamps.items[i] = 1;
    for (size_t i = 0; i < count; i++)
        index->awake.items[i] = (uint32_t)i;
}

static int32_t shift_to_hold(int32_t size)
{
    return size > 1 ? hb_highest_bit((uint32_t)size - 1) + 1 : 0;
}

// A layer has fewer buckets than boxes, so its `starts` fit beside them.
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
    layer->first = (uint32_t)(first - index->sleeping_boxes);
    layer->column_shift = layer->row_shift = 0;
    layer->bucket_mask = 0;

    // A row must hold the tallest box, but a box may span several columns.
    const int halvings = layer->count < LEAST_TO_HALVE ? 0 : layer->halvings;
    const int32_t column_shift =
        hb_max(shift_to_hold(layer->widest) - hb_max(halvings - TALL_BUCKET_SHIFT, 0), 0);
    const int32_t row_shift =
        shift_to_hold(layer->tallest) + hb_max(TALL_BUCKET_SHIFT - halvings, 0);
    if (layer->count < LEAST_FOR_A_GRID || hb_max(column_shift, row_shift) > MOST_BUCKET_SHIFT)
        return;
    const int bucket_bits = hb_highest_bit(layer->count - 1);
    layer->column_shift = column_shift;
    layer->row_shift = row_shift;
    layer->bucket_mask = (UINT32_C(1) << bucket_bits) - 1;
    layer->hash_shift = 32 - bucket_bits;
}

// Buckets start large enough for a layer's largest box, which may make them crowded with its small
// ones. A few samples choose their size for the next sort.
static void adapt_buckets(hb_index *index, hb_layer *layer)
{
    uint64_t sharing = 0;
    for (uint32_t i = 0; i < CROWDING_SAMPLES; i++) {
        const uint32_t box = layer->count / CROWDING_SAMPLES * i;
        const uint32_t bucket = hb_layer_bucket(layer, layer->x0[box] >> layer->column_shift,
                                                layer->y0[box] >> layer->row_shift);
        sharing += layer->starts[bucket + 1] - layer->starts[bucket];
    }
    if (sharing < LEAST_CROWDING * CROWDING_SAMPLES && layer->halvings)
        layer->halvings--;
    for (; sharing > MOST_CROWDING * CROWDING_SAMPLES && layer->halvings < MOST_HALVINGS;
         sharing /= 2)
        layer->halvings++;
    index->halvings[layer->role][layer->level] = layer->halvings;
}

// The columns hold nothing that is needed. An eighth is kept spare for the old boxes of sleepers
// that wake.
static bool make_column_room(hb_world *world, size_t boxes)
{
    hb_index *index = &world->index;
    if (boxes + boxes / 8 + HB_LAYER_SPARE <= index->column_room)
        return true;
    const size_t room = boxes + boxes / 4 + 2 * HB_LAYER_SPARE;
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

// Sorts the proxies into the layers that follow the sleepers'. False if they do not fit.
static bool sort_into_layers(hb_world *world)
{
    hb_index *index = &world->index;
    if (!hb_proxies_update(world))
        return false;
    const size_t base = index->sleeping_boxes, count = index->proxies.count;
    if (base ? base + count + HB_LAYER_SPARE > index->column_room : !make_column_room(world, count))
        return false;

    size_t first = base;
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++) {
        lay_out_layer(index, &index->layers.items[i], first);
        first += index->layers.items[i].count;
    }
    const hb_layer_sort sort = {.proxies = index->proxies.items,
                                .count = (uint32_t)count,
                                .positions = world->positions.items,
                                .layers = index->layers.items,
                                .first_layer = index->sleeping_layers,
                                .layer_count = index->layers.count,
                                .places = index->places.items};
    if (count)
        hb_layer_kernels_active()->sort(&sort);
    for (size_t i = index->sleeping_layers; i < index->layers.count; i++)
        if (index->layers.items[i].count >= LEAST_TO_HALVE && index->layers.items[i].bucket_mask)
            adapt_buckets(index, &index->layers.items[i]);
    return true;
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
    if (!hb_any_is_loose(index))
        return true;
    if (index->clock >= HB_CLOCK_LIMIT)
        hb_index_reset(world);
    // The columns can grow only while nothing is kept in them.
    if (!sort_into_layers(world) && !sort_everyone(world))
        return false;
    if (give_sides_to_heaps(world) && !sort_everyone(world))
        return false;
    index->sorted_at = ++index->clock;
    index->must_sort = false;
    index->unfiled.count = 0;
    hb_loose_grid *loose = &index->loose;
    loose->boxes.count = loose->buckets.count = loose->boxes_seen = 0;
    loose->levels = loose->roles = 0;
    return true;
}

static void list_slots(hb_world *world, bool asleep)
{
    hb_index *index = &world->index;
    index->awake.count = 0;
    for (uint32_t i = 0; i < world->slots.count; i++)
        if (hb_is_asleep(index, i) == asleep)
            index->awake.items[index->awake.count++] = i;
}

static void put_idle_actors_to_sleep(hb_world *world)
{
    hb_index *index = &world->index;
    for (size_t i = 0; i < world->slots.count; i++)
        if (index->stamps.items[i] < index->reviewed_at)
            index->stamps.items[i] = HB_ASLEEP;
    hb_proxies_forget_layers(index);
    index->layers.count = index->sleeping_layers = index->sleeping_boxes = index->woken = 0;
    list_slots(world, true);
    if (!sort_into_layers(world)) {
        hb_index_reset(world);
        return;
    }
    const size_t layers = index->layers.count;
    hb_proxies_forget_layers(index);
    index->layers.count = index->sleeping_layers = layers;
    index->sleeping_boxes = index->proxies.count;
    list_slots(world, false);
    index->must_sort = true;
}

// Lists the awake slots in the order of the last sort, and has their proxies made in that order. A
// sort of more proxies than the cache holds is much quicker when they are nearly sorted already.
static void order_by_place(hb_world *world)
{
    hb_index *index = &world->index;
    const uint32_t *sorted = index->layers.items[index->sleeping_layers].slots;
    uint32_t *ordered = index->places.items, *stamps = index->stamps.items,
             *awake = index->awake.items;
    const uint32_t listed = HB_CLOCK_LIMIT; // No stamp has this bit.
    size_t count = 0;
    for (size_t i = 0; i < index->proxies.count; i++) {
        ordered[count] = sorted[i];
        count += !(stamps[sorted[i]] & listed);
        stamps[sorted[i]] |= listed;
    }
    // Those that have no proxy go last.
    for (size_t i = index->awake.count, end = i; i--;)
        if (!(stamps[awake[i]] & listed))
            awake[--end] = awake[i];
    for (size_t i = 0; i < count; i++) {
        awake[i] = ordered[i];
        stamps[ordered[i]] &= ~listed;
    }
    index->proxies_lost = true;
}

void hb_index_review(hb_world *world)
{
    hb_index *index = &world->index;
    if (++index->steps_since_review < STEPS_BETWEEN_REVIEWS)
        return;
    index->steps_since_review = 0;
    size_t idle = 0;
    for (size_t i = 0; i < index->awake.count; i++)
        idle += index->stamps.items[index->awake.items[i]] < index->reviewed_at;
    // It takes a pass over every slot, so it must save about as much by the next review.
    if (idle + index->woken >= LEAST_SLEEPERS + world->slots.count / STEPS_BETWEEN_REVIEWS)
        put_idle_actors_to_sleep(world);
    else if (index->reviews++ % REVIEWS_BETWEEN_ORDERINGS == 0 &&
             index->proxies.count >= LEAST_TO_ORDER && !hb_any_is_loose(index) &&
             index->clock < HB_CLOCK_LIMIT)
        order_by_place(world);
    index->proxies_lost |= index->proxies_edited;
    index->reviewed_at = index->clock;
}
