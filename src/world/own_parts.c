#include "world/own_parts.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/form.h"

#include <string.h>

static uint64_t lay_out_own_parts(hb_own_parts *own, void *block, int count, uint64_t mask_bytes)
{
    hb_layout layout = {block, sizeof *own};
    own->parts = hb_layout_add(&layout, (size_t)count, sizeof(hb_part));
    own->part_roles = hb_layout_add(&layout, (size_t)count, 1);
    own->next_mask = hb_layout_add(&layout, 0, 1);
    own->frame = (hb_frame){.parts = own->parts, .part_count = count};
    return layout.size + mask_bytes;
}

hb_own_parts *hb_own_parts_allocate(hb_pool *pool, int count, uint64_t mask_bytes)
{
    const hb_allocator allocator = hb_pool_allocator(pool);
    hb_own_parts plan;
    const uint64_t bytes = lay_out_own_parts(&plan, NULL, count, mask_bytes);
    hb_own_parts *own = bytes <= PTRDIFF_MAX ? hb_allocate(&allocator, 1, (size_t)bytes) : NULL;
    if (!own)
        return NULL;
    lay_out_own_parts(own, own, count, mask_bytes);
    own->users = 1;
    own->bytes = (size_t)bytes;
    return own;
}

hb_mask *hb_own_parts_add_mask(hb_own_parts *own, int32_t columns, int32_t rows)
{
    hb_mask *mask = (hb_mask *)(void *)own->next_mask;
    own->next_mask += hb_own_mask_bytes(columns, rows);
    return mask;
}

void hb_own_parts_release(hb_pool *pool, hb_own_parts *own)
{
    const hb_allocator allocator = hb_pool_allocator(pool);
    if (own && !--own->users)
        hb_release(&allocator, own, 1, own->bytes);
}

static hb_status copy_own_part(const hb_table *table, const hb_part *part, hb_own_parts *own,
                               int number, hb_error *error)
{
    const int role = hb_table_find_role(table, part->role);
    if (!part->role)
        return hb_fail(error, HB_ERR_ARGUMENT, "a role is required");
    if (role < 0)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the table has no role \"%s\"; give any kind a part with it", part->role);
    hb_part *copy = &own->parts[number];
    copy->role = hb_table_role(table, role);
    own->part_roles[number] = (uint8_t)role;
    const hb_status status = hb_shape_checked(&part->shape, &copy->shape, error);
    const hb_mask *mask = status ? NULL : copy->shape.mask;
    if (mask)
        copy->shape.mask = memcpy(hb_own_parts_add_mask(own, mask->columns, mask->rows), mask,
                                  hb_mask_bytes(mask));
    return status;
}

hb_status hb_own_parts_create(hb_pool *pool, const hb_table *table, const hb_part *parts, int count,
                              hb_own_parts **out, hb_error *error)
{
    if (count < 0 || count > HB_MAX_FRAME_PARTS)
        return hb_fail(error, count < 0 ? HB_ERR_ARGUMENT : HB_ERR_LIMIT,
                       "there are %d parts; there must be from 0 to %d", count, HB_MAX_FRAME_PARTS);
    uint64_t mask_bytes = 0;
    for (const hb_part *part = parts; part < parts + count; part++)
        if (part->shape.type == HB_SHAPE_MASK && part->shape.mask)
            mask_bytes += hb_own_mask_bytes(part->shape.mask->columns, part->shape.mask->rows);
    hb_own_parts *own = hb_own_parts_allocate(pool, count, mask_bytes);
    if (!own)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for an actor's parts");
    for (int i = 0; i < count; i++) {
        const hb_status status = copy_own_part(table, &parts[i], own, i, error);
        if (status) {
            hb_error_locate(error, "part %d", i);
            hb_own_parts_release(pool, own);
            return status;
        }
    }
    *out = own;
    return HB_OK;
}
