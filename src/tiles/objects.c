// The tree over a map's objects. Sorted along a Hilbert curve, neighbours end up under one node.
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "table/table.h"
#include "tiles/map.h"

enum { OBJECT_INDEX_BITS = 20 };
_Static_assert(HB_MAX_MAP_OBJECTS <= 1 << OBJECT_INDEX_BITS, "an index fits under its key");

hb_status hb_map_place_object(hb_map *map, int32_t index, hb_vec2 at, hb_error *error)
{
    const hb_frame *frame = &map->table->kinds[HB_OBJECTS_KIND].frames[index + 1];
    if (frame->part_count != 1)
        return hb_fail(error, HB_ERR_FORMAT, "object %ld has %d parts", (long)index,
                       frame->part_count);
    if (!hb_position_is_valid(at))
        return hb_fail(error, HB_ERR_ARGUMENT, "object %ld: (%g, %g) is not within %d px",
                       (long)index, (double)at.x, (double)at.y, HB_MAX_POSITION);
    hb_placed_object *object = &map->objects[index];
    hb_form_from_shape(&frame->parts->shape, &object->part.form);
    object->part.role = map->table->part_roles[frame->parts - map->table->parts];
    object->at = hb_form_place(&object->part.form, hb_snap(at));
    return HB_OK;
}

static uint64_t hilbert_key_of(hb_ibox box)
{
    // The middle, in units of 2 px from the range's corner, has 22 bits.
    uint32_t x = (uint32_t)((box.x0 + box.x1) / 1024 + (1 << 21));
    uint32_t y = (uint32_t)((box.y0 + box.y1) / 1024 + (1 << 21));
    uint64_t key = 0;
    for (int bit = 21; bit >= 0; bit--) {
        const uint32_t right = x >> bit & 1, lower = y >> bit & 1;
        key = key << 2 | ((3 * right) ^ lower);
        if (!lower) {
            const uint32_t turned = right ? ~x : x;
            x = right ? ~y : y;
            y = turned;
        }
    }
    return key;
}

// `count` leaves of the tree are in use.
static bool note_objects(hb_map *map, size_t count)
{
    // Few enough that a map of huge objects is still quick to fill.
    enum { MOST_OBJECT_SQUARES = 1 << 16 };
    if (count && !hb_occupancy_create(
                     &map->object_occupancy, hb_ibox_pixels(hb_grouped_box(map->nodes, 1)),
                     (hb_ivec){0, 0}, (hb_ivec){1, 1}, MOST_OBJECT_SQUARES, &map->allocator))
        return false;
    for (size_t i = 0; i < count; i++) {
        hb_occupancy_add(&map->object_occupancy,
                         hb_ibox_pixels(hb_grouped_box(map->nodes, map->leaf_count + i)));
        map->object_roles |= UINT32_C(1) << map->objects[map->leaf_objects[i]].part.role;
    }
    return true;
}

static void build_object_tree(hb_map *map, const uint64_t *keys, size_t count)
{
    const hb_ibox nothing = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < hb_groups_for(2 * map->leaf_count) * HB_GROUP_BOXES; i++)
        hb_set_grouped_box(map->nodes, i, nothing);
    for (size_t i = 0; i < count; i++) {
        map->leaf_objects[i] = (uint32_t)(keys[i] % (1 << OBJECT_INDEX_BITS));
        const hb_placed_object *object = &map->objects[map->leaf_objects[i]];
        hb_set_grouped_box(
            map->nodes, map->leaf_count + i,
            hb_whole_pixels_around(hb_ibox_move(object->part.form.bounds, object->at)));
    }
    for (size_t i = map->leaf_count - 1; i > 0; i--)
        hb_set_grouped_box(map->nodes, i,
                           hb_ibox_union(hb_grouped_box(map->nodes, 2 * i),
                                         hb_grouped_box(map->nodes, 2 * i + 1)));
}

hb_status hb_map_index_objects(hb_map *map, hb_error *error)
{
    const size_t total = (size_t)map->object_count;
    map->leaf_count = total > 1 ? (size_t)2 << hb_highest_bit(total - 1) : 1;
    map->nodes =
        hb_allocate(&map->allocator, hb_groups_for(2 * map->leaf_count), sizeof *map->nodes);
    map->leaf_objects = hb_allocate(&map->allocator, map->leaf_count, sizeof *map->leaf_objects);
    uint64_t *keys = hb_allocate_zeroed(&map->allocator, 2 * total, sizeof *keys);
    if (!map->nodes || !map->leaf_objects || !keys) {
        hb_release(&map->allocator, keys, 2 * total, sizeof *keys);
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a map's objects");
    }

    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        const hb_placed_object *object = &map->objects[i];
        if (object->part.form.type != HB_FORM_EMPTY)
            keys[count++] = hilbert_key_of(hb_ibox_move(object->part.form.bounds, object->at))
                                << OBJECT_INDEX_BITS |
                            i;
    }
    hb_sort_unique(keys, keys + total, count); // Each holds its index, so none repeats.

    build_object_tree(map, keys, count);
    hb_release(&map->allocator, keys, 2 * total, sizeof *keys);
    return note_objects(map, count)
               ? HB_OK
               : hb_fail(error, HB_ERR_MEMORY, "no memory for a map's objects");
}
