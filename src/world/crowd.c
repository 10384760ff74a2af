#include "world/crowd.h"

#include "world/list.h"

#include <string.h>

enum {
    FEWEST_BUCKETS = 32,
    MOST_SHELVES = 13, // Sides grow by four times from one to the next, and are under 2^26.
};

static size_t lay_out_crowd(hb_crowd *crowd, void *block, size_t room)
{
    hb_layout layout = {block, 0};
    const size_t padded = room + HB_WIDEST_LANES;
    crowd->bodies = hb_layout_add(&layout, room, sizeof *crowd->bodies);
    crowd->columns.x0 = hb_layout_add(&layout, padded, sizeof(int32_t));
    crowd->columns.y0 = hb_layout_add(&layout, padded, sizeof(int32_t));
    crowd->columns.x1 = hb_layout_add(&layout, padded, sizeof(int32_t));
    crowd->columns.y1 = hb_layout_add(&layout, padded, sizeof(int32_t));
    crowd->radii = hb_layout_add(&layout, room, sizeof *crowd->radii);
    crowd->slots = hb_layout_add(&layout, room, sizeof *crowd->slots);
    crowd->pushes = hb_layout_add(&layout, room, sizeof *crowd->pushes);
    crowd->places = hb_layout_add(&layout, room, sizeof *crowd->places);
    crowd->starts =
        hb_layout_add(&layout, 4 * room + FEWEST_BUCKETS * MOST_SHELVES + 1, sizeof *crowd->starts);
    crowd->nudges = hb_layout_add(&layout, room, sizeof *crowd->nudges);
    crowd->ends = hb_layout_add(&layout, room, sizeof *crowd->ends);
    return layout.size <= PTRDIFF_MAX ? (size_t)layout.size : SIZE_MAX;
}

bool hb_crowd_reserve(hb_crowd *crowd, size_t count, const hb_allocator *allocator)
{
    if (count <= crowd->room)
        return true;
    hb_crowd grown = {.room = hb_list_room_for(count)};
    grown.block_bytes = lay_out_crowd(&grown, NULL, grown.room);
    void *block = hb_allocate_zeroed(allocator, 1, grown.block_bytes);
    if (!block)
        return false;
    lay_out_crowd(&grown, block, grown.room);
    hb_crowd_release(crowd, allocator);
    *crowd = grown;
    return true;
}

void hb_crowd_release(hb_crowd *crowd, const hb_allocator *allocator)
{
    hb_release(allocator, crowd->bodies, 1, crowd->block_bytes);
}

static inline int32_t longer_side(hb_ibox box)
{
    return hb_max(box.x1 - box.x0, box.y1 - box.y0);
}

typedef struct crowd_shelves {
    // Sizes are counted from the smallest side, so that a crowd of one kind shares a shelf.
    int32_t smallest;
    int32_t width; // Of the whole crowd.
    int count;
    uint32_t bodies[MOST_SHELVES];
    int32_t sides[MOST_SHELVES]; // The longest on each.
    hb_shelf items[MOST_SHELVES];
} crowd_shelves;

static inline int shelf_for(const crowd_shelves *shelves, hb_ibox box)
{
    int shelf = 0;
    while (shelf < shelves->count - 1 && longer_side(box) >> (2 * shelf + 2) >= shelves->smallest)
        shelf++;
    return shelf;
}

static crowd_shelves measure_crowd(const hb_crowd *crowd)
{
    const hb_crowd_body *const end = crowd->bodies + crowd->count;
    int32_t smallest = INT32_MAX, largest = 0, left = INT32_MAX, right = INT32_MIN;
    for (const hb_crowd_body *body = crowd->bodies; body < end; body++) {
        smallest = hb_min(smallest, longer_side(body->box));
        largest = hb_max(largest, longer_side(body->box));
        left = hb_min(left, body->box.x0);
        right = hb_max(right, body->box.x1);
    }
    crowd_shelves shelves = {smallest, right - left, .count = 1};
    while (largest >> 2 * shelves.count >= smallest)
        shelves.count++;
    if (shelves.count == 1) {
        shelves.bodies[0] = crowd->count;
        shelves.sides[0] = largest;
        return shelves;
    }
    for (const hb_crowd_body *body = crowd->bodies; body < end; body++) {
        const int shelf = shelf_for(&shelves, body->box);
        shelves.bodies[shelf]++;
        shelves.sides[shelf] = hb_max(shelves.sides[shelf], longer_side(body->box));
    }
    return shelves;
}

// Returns how many buckets there are in all.
static uint32_t shape_shelves(crowd_shelves *shelves, const uint32_t *starts)
{
    uint32_t total = 0;
    for (int i = 0; i < shelves->count; i++) {
        uint32_t buckets = FEWEST_BUCKETS;
        while (buckets < shelves->bodies[i] + shelves->bodies[i] / 2)
            buckets *= 2;
        const uint32_t side = (uint32_t)shelves->sides[i] + 2; // Centres are rounded.
        // Rows that are too long to follow one another are scattered, by the golden ratio.
        const uint32_t columns = (uint32_t)shelves->width / side + 3;
        const uint32_t scattered = (uint32_t)((uint64_t)buckets * 25033 >> 16) | 1;
        shelves->items[i] =
            (hb_shelf){starts + total, buckets - 1, columns < scattered ? columns : scattered,
                       UINT32_MAX / side};
        total += buckets;
    }
    return total;
}

HB_FORCE_INLINE void find_buckets(const hb_crowd crowd, const crowd_shelves *shelves,
                                  bool one_shelf)
{
    const hb_shelf first = shelves->items[0];
    for (uint32_t i = 0; i < crowd.count; i++) {
        const hb_ibox box = crowd.bodies[i].box;
        const hb_shelf *shelf = one_shelf ? &first : &shelves->items[shelf_for(shelves, box)];
        crowd.places[i] = (uint32_t)(shelf->starts - first.starts) +
                          (hb_shelf_bucket(shelf, box) & shelf->bucket_mask);
    }
}

// A counting sort: count, sum to where each bucket ends, then fill backward to where it starts.
// Only the bodies' numbers are scattered, as each scattered column would miss the cache.
static void sort_bodies(const hb_crowd crowd, const crowd_shelves *shelves, uint32_t bucket_count)
{
    uint32_t *starts = crowd.starts, *numbers = crowd.slots;
    if (shelves->count == 1)
        find_buckets(crowd, shelves, true);
    else
        find_buckets(crowd, shelves, false);
    memset(starts, 0, (bucket_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < crowd.count; i++)
        starts[crowd.places[i]]++;
    HB_UNROLL
    for (uint32_t i = 0, total = 0; i <= bucket_count; i++)
        starts[i] = total += starts[i];
    for (uint32_t i = 0; i < crowd.count; i++) {
        const uint32_t place = --starts[crowd.places[i]];
        crowd.places[i] = place;
        numbers[place] = i;
    }
    for (uint32_t place = 0; place < crowd.count; place++) {
        const hb_crowd_body body = crowd.bodies[numbers[place]];
        crowd.columns.x0[place] = body.box.x0;
        crowd.columns.y0[place] = body.box.y0;
        crowd.columns.x1[place] = body.box.x1;
        crowd.columns.y1[place] = body.box.y1;
        crowd.radii[place] = body.radius;
        crowd.slots[place] = body.slot;
    }
}

void hb_crowd_find_pairs(hb_crowd *crowd, hb_body_pairs *pairs)
{
    crowd_shelves shelves = measure_crowd(crowd);
    sort_bodies(*crowd, &shelves, shape_shelves(&shelves, crowd->starts));
    for (int i = 0; i < shelves.count; i++)
        for (int j = i; j < shelves.count; j++)
            if (shelves.bodies[i] && shelves.bodies[j])
                HB_KERNELS(hb_crowd_kernels)
                    ->find_pairs(&crowd->columns, &shelves.items[i], &shelves.items[j], pairs);
}
