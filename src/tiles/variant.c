// A tile's parts, flipped and set in their cell.
#include "base/error.h"
#include "base/memory.h"
#include "geometry/pose_mask.h"
#include "table/table.h"
#include "tiles/map.h"

typedef struct tile_flip {
    bool transpose, flip_x, flip_y;
    hb_ivec size;   // The picture's, once transposed.
    hb_ivec corner; // Its top-left, from the cell's.
} tile_flip;

static hb_ivec flip_point(const tile_flip *flip, hb_ivec point)
{
    const hb_ivec turned = flip->transpose ? (hb_ivec){point.y, point.x} : point;
    return (hb_ivec){flip->corner.x + (flip->flip_x ? flip->size.x - turned.x : turned.x),
                     flip->corner.y + (flip->flip_y ? flip->size.y - turned.y : turned.y)};
}

static hb_ibox flip_box(const tile_flip *flip, hb_ibox box)
{
    const hb_ivec a = flip_point(flip, (hb_ivec){box.x0, box.y0});
    const hb_ivec b = flip_point(flip, (hb_ivec){box.x1, box.y1});
    return (hb_ibox){hb_min(a.x, b.x), hb_min(a.y, b.y), hb_max(a.x, b.x), hb_max(a.y, b.y)};
}

// Parts that share a mask share its flips too.
static hb_status flip_mask(hb_map *map, const tile_flip *flip, hb_mask **cached, hb_form *form,
                           hb_error *error)
{
    const hb_ibox picture = {0, 0, hb_mask_width(form->mask) * HB_GRID,
                             hb_mask_height(form->mask) * HB_GRID};
    const hb_ibox flipped = flip_box(flip, hb_ibox_move(picture, form->points[0]));
    form->points[0] = (hb_ivec){flipped.x0, flipped.y0};
    if (!flip->transpose && !flip->flip_x && !flip->flip_y)
        return HB_OK;
    if (!*cached) {
        // A pose flips and then turns. A quarter turn takes (x, y) to (-y, x).
        const hb_pose pose =
            flip->transpose
                ? (hb_pose){.angle = 90, .flip_x = flip->flip_y, .flip_y = !flip->flip_x}
                : (hb_pose){.flip_x = flip->flip_x, .flip_y = flip->flip_y};
        hb_transform transform;
        hb_ivec corner = {0, 0};
        hb_status status = hb_transform_from_pose(pose, &transform, error);
        if (!status)
            status =
                hb_transform_mask(&transform, form->mask, &corner, &map->allocator, cached, error);
        if (status)
            return status;
    }
    form->mask = *cached;
    return HB_OK;
}

static hb_status flip_part(hb_map *map, const tile_flip *flip, uint32_t code, const hb_part *part,
                           hb_tile_form *out, hb_error *error)
{
    const size_t number = (size_t)(part - map->table->parts);
    hb_form *form = &out->form;
    out->role = map->table->part_roles[number];
    hb_form_from_shape(&part->shape, form);
    if (form->type == HB_FORM_EMPTY)
        return HB_OK;

    form->bounds = flip_box(flip, form->bounds);
    const hb_ibox core = {form->bounds.x0 + form->radius, form->bounds.y0 + form->radius,
                          form->bounds.x1 - form->radius, form->bounds.y1 - form->radius};
    if (hb_min(core.x0, core.y0) < -HB_MAX_EXTENT * HB_GRID ||
        hb_max(core.x1, core.y1) > HB_MAX_EXTENT * HB_GRID)
        return hb_fail(error, HB_ERR_LIMIT, "tile %lu reaches more than %d px from its cell",
                       (unsigned long)(code >> HB_FLIP_BITS), HB_MAX_EXTENT);
    if (form->type == HB_FORM_MASK) {
        const size_t slot = map->table->part_masks[number] << HB_FLIP_BITS | code % 8;
        return flip_mask(map, flip, &map->flipped_masks[slot], form, error);
    }
    for (int32_t i = 0; i < form->count; i++)
        form->points[i] = flip_point(flip, form->points[i]);
    if (form->type == HB_FORM_BOX)
        hb_form_from_box(form->bounds, form);
    if (form->type == HB_FORM_POLYGON)
        form->count = hb_convex_hull(form->points, form->count);
    return HB_OK;
}

static size_t variant_bytes(int32_t count)
{
    return sizeof(hb_variant) + (size_t)count * sizeof(hb_tile_form);
}

static hb_status build_variant(hb_map *map, uint32_t code, hb_error *error)
{
    const hb_frame *tile = &map->table->kinds[HB_TILES_KIND].frames[code >> HB_FLIP_BITS];
    const hb_cell cell = hb_cell_of_code(code);
    const hb_ivec size = {tile->width ? tile->width * HB_GRID : map->cell_size.x,
                          tile->height ? tile->height * HB_GRID : map->cell_size.y};
    tile_flip flip = {
        .transpose = cell & HB_CELL_TRANSPOSE,
        .flip_x = cell & HB_CELL_FLIP_X,
        .flip_y = cell & HB_CELL_FLIP_Y,
        .corner = {hb_floor(tile->origin.x) * HB_GRID, hb_floor(tile->origin.y) * HB_GRID}};
    flip.size = flip.transpose ? (hb_ivec){size.y, size.x} : size;
    flip.corner.y += map->cell_size.y - flip.size.y;

    hb_variant *variant = hb_allocate(&map->allocator, 1, variant_bytes(tile->part_count));
    if (!variant)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a tile");
    const hb_ibox square = {0, 0, map->cell_size.x, map->cell_size.y};
    *variant = (hb_variant){.reach = square, .count = tile->part_count};
    for (int32_t i = 0; i < tile->part_count; i++) {
        hb_tile_form *part = &variant->forms[i];
        const hb_status status = flip_part(map, &flip, code, &tile->parts[i], part, error);
        if (status) {
            hb_release(&map->allocator, variant, 1, variant_bytes(tile->part_count));
            return status;
        }
        if (part->form.type != HB_FORM_EMPTY) {
            part->reach = hb_whole_pixels_around(part->form.bounds);
            variant->reach = hb_ibox_union(variant->reach, part->reach);
            variant->roles |= UINT32_C(1) << part->role;
        }
    }
    variant->overhangs = memcmp(&variant->reach, &square, sizeof square) != 0;
    for (const hb_tile_form *it = variant->forms; it < variant->forms + variant->count; it++)
        variant->is_block |= !variant->overhangs && map->solid_role >> it->role & 1 &&
                             it->form.type == HB_FORM_BOX &&
                             memcmp(&it->form.bounds, &square, sizeof square) == 0;
    map->variants[code] = variant;
    return HB_OK;
}

hb_status hb_map_admit(hb_map *map, uint32_t code, hb_error *error)
{
    if (!code)
        return HB_OK;
    const uint32_t tile = code >> HB_FLIP_BITS;
    if (!tile || tile > (uint32_t)map->tile_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no tile %lu; the map has %ld",
                       (unsigned long)tile, (long)map->tile_count);
    return map->variants[code] ? HB_OK : build_variant(map, code, error);
}

void hb_map_free_variants(hb_map *map)
{
    const size_t codes = ((size_t)map->tile_count + 1) << HB_FLIP_BITS;
    const size_t masks = map->table->mask_count << HB_FLIP_BITS;
    for (size_t i = 0; map->variants && i < codes; i++)
        if (map->variants[i])
            hb_release(&map->allocator, map->variants[i], 1,
                       variant_bytes(map->variants[i]->count));
    for (size_t i = 0; map->flipped_masks && i < masks; i++)
        hb_mask_destroy(map->flipped_masks[i]);
    hb_release(&map->allocator, map->variants, codes, sizeof(void *));
    hb_release(&map->allocator, map->flipped_masks, masks, sizeof(void *));
}
