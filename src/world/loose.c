// The actors that have changed since the last sort, in a hash grid of their top-left corners. It
// takes them one at a time, so a game may move and ask in turn without sorting everyone each time.
#include "world/world.h"

#include <string.h>

enum {
    LEAST_LOOSE_ROOM = 64,
    AWAKE_TO_EACH_LOOSE = 4,     // With more loose boxes than this, a sort pays for itself.
    BOXES_SEEN_WORTH_A_SORT = 8, // For each awake actor.
    LEAST_LOOSE_SHIFT = HB_GRID_SHIFT + 5,
};

// A level's squares are about as large as its largest boxes.
static int loose_shift(int level)
{
    return hb_clamp(HB_GRID_SHIFT + 3 * level, LEAST_LOOSE_SHIFT, 30);
}

static uint32_t *loose_bucket(const hb_loose_grid *grid, int level, int32_t column, int32_t row)
{
    const uint32_t hash = ((uint32_t)row + (uint32_t)level * 977) * HB_ROW_HASH >> 8;
    return &grid->buckets.items[(hash + (uint32_t)column) & (grid->buckets.count - 1)];
}

static bool open_loose_grid(hb_world *world)
{
    hb_loose_grid *grid = &world->index.loose;
    const size_t room = LEAST_LOOSE_ROOM + world->index.proxies.count / AWAKE_TO_EACH_LOOSE;
    const size_t buckets = (size_t)2 << hb_highest_bit(room - 1);
    // Room for the most that there can be, so that waking the sleepers need not allocate.
    const size_t most = room + world->index.sleeping_boxes / AWAKE_TO_EACH_LOOSE;
    if (!HB_RESERVE(&world->allocator, grid->boxes, most) ||
        !HB_RESERVE(&world->allocator, grid->buckets, 2 * most))
        return false;
    memset(grid->buckets.items, 0, buckets * sizeof(uint32_t));
    memset(grid->largest, 0, sizeof grid->largest);
    grid->buckets.count = buckets;
    grid->room = room;
    return true;
}

static void file_box(hb_world *world, uint32_t number, int role)
{
    hb_loose_grid *grid = &world->index.loose;
    const hb_group *group = hb_posed_frame_group(world->slots.items[number].posed, role);
    const hb_ibox box = hb_ibox_move(group->bounds, hb_slot_position(world, number));
    const int level = group->level, shift = loose_shift(level);
    uint32_t *bucket = loose_bucket(grid, level, box.x0 >> shift, box.y0 >> shift);
    grid->boxes.items[grid->boxes.count++] =
        (hb_loose_box){box, number, world->index.clock, *bucket, (uint8_t)role, (uint8_t)level};
    *bucket = (uint32_t)grid->boxes.count;
    grid->largest[level].x = hb_max(grid->largest[level].x, box.x1 - box.x0);
    grid->largest[level].y = hb_max(grid->largest[level].y, box.y1 - box.y0);
    grid->levels |= UINT32_C(1) << level;
    grid->roles |= UINT32_C(1) << role;
}

bool hb_loose_file(hb_world *world)
{
    hb_index *index = &world->index;
    hb_loose_grid *grid = &index->loose;
    if (index->must_sort ||
        grid->boxes_seen > BOXES_SEEN_WORTH_A_SORT * (index->awake.count + LEAST_LOOSE_ROOM))
        return false;
    if (!index->unfiled.count)
        return true;
    if (index->clock >= HB_CLOCK_LIMIT || (!grid->buckets.count && !open_loose_grid(world)) ||
        grid->boxes.count + index->unfiled.count > grid->room)
        return false;
    for (size_t i = 0; i < index->unfiled.count; i++) {
        const uint32_t number = index->unfiled.items[i];
        uint32_t roles = hb_slot_roles(&world->slots.items[number]) & index->roles;
        for (; roles; roles &= roles - 1) {
            if (grid->boxes.count == grid->room)
                return false;
            file_box(world, number, hb_lowest_bit(roles));
        }
    }
    index->unfiled.count = 0;
    index->clock++;
    return true;
}

typedef struct loose_search {
    hb_index *index;
    uint32_t roles;
    hb_ibox box;
    const hb_ibox *passed;
    hb_slot_visitor *visit;
    void *context;
} loose_search;

static inline bool loose_box_is_wanted(const loose_search *search, const hb_loose_box *box)
{
    return hb_ibox_overlap(search->box, box->box) && hb_has_role(search->roles, box->role) &&
           !(search->passed && hb_ibox_overlap(*search->passed, box->box));
}

static bool search_square(const loose_search *search, int level, int32_t column, int32_t row)
{
    hb_loose_grid *grid = &search->index->loose;
    const int shift = loose_shift(level);
    for (uint32_t *link = loose_bucket(grid, level, column, row); *link;) {
        hb_loose_box *box = &grid->boxes.items[*link - 1];
        grid->boxes_seen += box->next != 0;
        if (loose_box_is_wanted(search, box)) {
            if (box->stamp != search->index->stamps.items[box->slot]) {
                *link = box->next;
                continue;
            }
            // Other squares share the bucket, and may be searched too.
            if (box->level == level && box->box.x0 >> shift == column &&
                box->box.y0 >> shift == row &&
                !search->visit(search->context, box->slot, box->role))
                return false;
        }
        link = &box->next;
    }
    return true;
}

static bool search_every_loose_box(const loose_search *search, uint32_t levels)
{
    hb_loose_grid *grid = &search->index->loose;
    grid->boxes_seen += grid->boxes.count;
    for (size_t i = 0; i < grid->boxes.count; i++) {
        const hb_loose_box *box = &grid->boxes.items[i];
        if (loose_box_is_wanted(search, box) && levels >> box->level & 1 &&
            box->stamp == search->index->stamps.items[box->slot] &&
            !search->visit(search->context, box->slot, box->role))
            return false;
    }
    return true;
}

bool hb_loose_search(hb_index *index, uint32_t roles, hb_ibox box, const hb_ibox *passed,
                     hb_slot_visitor *visit, void *context)
{
    const loose_search search = {index, roles, box, passed, visit, context};
    hb_loose_grid *grid = &index->loose;
    uint32_t sparse_levels = 0; // Those with more squares to look in than there are boxes.
    for (uint32_t levels = grid->levels; levels; levels &= levels - 1) {
        const int level = hb_lowest_bit(levels), shift = loose_shift(level);
        const hb_ibox squares = {(box.x0 - grid->largest[level].x) >> shift,
                                 (box.y0 - grid->largest[level].y) >> shift,
                                 ((box.x1 - 1) >> shift) + 1, ((box.y1 - 1) >> shift) + 1};
        const int64_t count = (int64_t)(squares.x1 - squares.x0) * (squares.y1 - squares.y0);
        if (count > (int64_t)grid->boxes.count / 2) {
            sparse_levels |= UINT32_C(1) << level;
            continue;
        }
        grid->boxes_seen += (size_t)count / 4;
        for (int32_t row = squares.y0; row < squares.y1; row++)
            for (int32_t column = squares.x0; column < squares.x1; column++)
                if (!search_square(&search, level, column, row))
                    return false;
    }
    return !sparse_levels || search_every_loose_box(&search, sparse_levels);
}
