#include "base/error.h"
#include "base/memory.h"
#include "table/table.h"
#include "tiles/edits.h"
#include "tiles/raster.h"

static uint64_t hash_of_part(const hb_map_part *part)
{
    const uint64_t place = (uint64_t)(uint32_t)part->x << 32 | (uint32_t)part->y;
    const uint64_t which = (uint64_t)(uint32_t)part->layer << 32 | (uint32_t)part->part;
    return hb_hash_step(hb_hash_step(hb_hash_step(3, place), which), part->cell);
}

// The slot that holds, or would hold, a part's patch. There are some slots.
static hb_patch **patch_slot(const hb_patches *patches, const hb_map_part *part)
{
    for (size_t i = (size_t)hash_of_part(part);; i++) {
        hb_patch **slot = &patches->slots[i & (patches->slot_count - 1)];
        if (!*slot || memcmp(&(*slot)->part, part, offsetof(hb_map_part, role)) == 0)
            return slot;
    }
}

const hb_patch *hb_patch_of(const hb_map *map, const hb_map_part *part)
{
    const hb_patch *patch = map->patches.count ? *patch_slot(&map->patches, part) : NULL;
    return patch && patch->differing_words ? patch : NULL;
}

static bool reserve_patch(hb_map *map)
{
    hb_patches *patches = &map->patches;
    if (!hb_change_list_reserve(&patches->differing, patches->count + 1, &map->allocator))
        return false;
    if (2 * patches->count < patches->slot_count)
        return true;
    hb_patches larger = {.slot_count = patches->slot_count ? 2 * patches->slot_count : 64};
    larger.slots = hb_allocate_zeroed(&map->allocator, larger.slot_count, sizeof(void *));
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < patches->slot_count; i++)
        if (patches->slots[i])
            *patch_slot(&larger, &patches->slots[i]->part) = patches->slots[i];
    hb_release(&map->allocator, patches->slots, patches->slot_count, sizeof(void *));
    patches->slots = larger.slots;
    patches->slot_count = larger.slot_count;
    return true;
}

// Filled pixels get occupancy of their own, over the map as it is. Those outside mark its border.
static bool ready_fills(hb_map *map)
{
    enum { MOST_FILL_SQUARES = 1 << 18, SQUARE = 8 };
    if (map->fill_occupancy.bits)
        return true;
    const hb_pixel_box all = hb_map_get_info(map).bounds;
    const hb_ibox squares = {0, 0, (all.x1 - all.x0) / SQUARE + 1, (all.y1 - all.y0) / SQUARE + 1};
    return hb_occupancy_create(&map->fill_occupancy, squares, (hb_ivec){all.x0, all.y0},
                               (hb_ivec){SQUARE, SQUARE}, MOST_FILL_SQUARES, &map->allocator);
}

// Finds a part as the map was made with it. A fill is a square with no form.
static hb_status find_whole_part(hb_map *map, const hb_map_part *part, hb_map_piece *piece)
{
    *piece = (hb_map_piece){.part = *part};
    if (part->layer == HB_FILL_LAYER) {
        const int32_t limit = (HB_MAX_POSITION + 2 * HB_MAX_EXTENT) / HB_FILL_SIDE;
        const bool has_role =
            part->part >= 0 && (part->part < map->table->role_count ||
                                part->part == hb_map_possible_role(map, HB_SOLID_ROLE));
        if (part->cell || !has_role || hb_max64(hb_abs64(part->x), hb_abs64(part->y)) > limit)
            return HB_ERR_ARGUMENT;
        piece->at = (hb_ivec){part->x * HB_FILL_SIDE * HB_GRID, part->y * HB_FILL_SIDE * HB_GRID};
        piece->part.role = part->part;
        return ready_fills(map) ? HB_OK : HB_ERR_MEMORY;
    }
    const uint32_t code = hb_code_of_cell(part->cell);
    const bool exists = part->layer == -1 ? !part->x && !part->y && !part->cell
                                          : hb_map_layer_name(map, part->layer) &&
                                                hb_map_layer_has_cell(&map->layers[part->layer],
                                                                      part->x, part->y) &&
                                                hb_cell_of_code(code) == part->cell;
    const hb_status status = exists ? hb_map_admit(map, code, NULL) : HB_ERR_ARGUMENT;
    if (status)
        return status;
    return hb_map_whole_piece(map, part, piece) ? HB_OK : HB_ERR_ARGUMENT;
}

// A mask's patch has the same box, and so needs no copy of the original.
static hb_patch *make_patch(const hb_map *map, const hb_map_piece *whole, hb_ibox pixels)
{
    const int32_t columns = pixels.x1 - pixels.x0, rows = pixels.y1 - pixels.y0;
    const size_t strips = ((size_t)columns + HB_STRIP_WIDTH - 1) / HB_STRIP_WIDTH;
    const size_t words = strips * (size_t)rows, blocks = strips * (((size_t)rows + 31) / 32);
    const hb_mask *source = whole->form ? whole->form->mask : NULL;
    const size_t own_words = blocks + (source ? 0 : words);
    const size_t mask_bytes = hb_mask_bytes_for(columns, rows);
    const size_t bytes = sizeof(hb_patch) + mask_bytes + own_words * sizeof(uint32_t);
    hb_patch *patch = hb_allocate(&map->allocator, 1, bytes);
    if (!patch)
        return NULL;
    hb_mask *mask = (void *)(patch + 1);
    uint32_t *own = memset((unsigned char *)mask + mask_bytes, 0, own_words * sizeof(uint32_t));
    *patch = (hb_patch){.part = whole->part,
                        .at = {whole->at.x & -HB_GRID, whole->at.y & -HB_GRID},
                        .mask = mask,
                        .original = source ? source->words : own + blocks,
                        .differing_rows = own,
                        .seed = hash_of_part(&whole->part),
                        .bytes = bytes};
    if (source) {
        memcpy(mask, source, mask_bytes);
    } else {
        hb_mask_init(mask, (hb_pixel_box){0, 0, columns, rows}, columns, rows);
        if (whole->form)
            hb_rasterise(whole->form, whole->at, pixels, own + blocks);
        memcpy(mask->words, patch->original, words * sizeof(uint32_t));
        hb_mask_measure(mask);
    }
    memset(mask->corner_cuts, 0, sizeof mask->corner_cuts);
    hb_form_from_mask(mask,
                      (hb_ivec){pixels.x0 - mask->left - patch->at.x / HB_GRID,
                                pixels.y0 - mask->top - patch->at.y / HB_GRID},
                      &patch->form);
    return patch;
}

hb_status hb_patch_open(hb_map *map, const hb_map_part *part, hb_patch **out, hb_error *error)
{
    *out = map->patches.count ? *patch_slot(&map->patches, part) : NULL;
    if (*out)
        return HB_OK;
    hb_map_piece whole;
    const hb_status status = find_whole_part(map, part, &whole);
    if (status && status != HB_ERR_MEMORY)
        return hb_fail(error, HB_ERR_ARGUMENT, "the map has no such part");
    if (status)
        return hb_fail(error, HB_ERR_MEMORY, "no memory to change a map's pixels");
    const hb_ibox square = {0, 0, HB_FILL_SIDE * HB_GRID, HB_FILL_SIDE * HB_GRID};
    const hb_ibox pixels =
        hb_ibox_pixels(hb_ibox_move(whole.form ? whole.form->bounds : square, whole.at));
    if (hb_max(pixels.x1 - pixels.x0, pixels.y1 - pixels.y0) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT,
                       "a part of %ldx%ld px is too large to carve; the limit is %d",
                       (long)(pixels.x1 - pixels.x0), (long)(pixels.y1 - pixels.y0), HB_MAX_EXTENT);
    *out = reserve_patch(map) ? make_patch(map, &whole, pixels) : NULL;
    if (!*out)
        return hb_fail(error, HB_ERR_MEMORY, "no memory to change a map's pixels");
    *patch_slot(&map->patches, part) = *out;
    map->patches.count++;
    return HB_OK;
}

static hb_change_key key_of_patch(const hb_patch *patch)
{
    return hb_change_key_of(patch->part.layer, patch->part.x, patch->part.y, patch->part.part);
}

// The first of a cell's patches that differ, or NULL.
static hb_patch *first_cell_patch(const hb_map *map, int32_t layer, int32_t x, int32_t y)
{
    const hb_change_list *list = &map->patches.differing;
    const size_t place = hb_change_list_place(list, hb_change_key_of(layer, x, y, 0));
    hb_patch *patch = place < list->count ? list->items[place].item : NULL;
    return patch && patch->part.layer == layer && patch->part.x == x && patch->part.y == y ? patch
                                                                                           : NULL;
}

// A patch has begun to differ, or has stopped.
static void note_patch(hb_map *map, hb_patch *patch, bool differs)
{
    hb_patches *patches = &map->patches;
    const hb_map_part part = patch->part;
    if (differs)
        hb_change_list_insert(&patches->differing, key_of_patch(patch), patch);
    else
        hb_change_list_remove(&patches->differing, key_of_patch(patch));
    if (part.layer == HB_FILL_LAYER && differs) {
        const hb_ibox square = {part.x, part.y, part.x + 1, part.y + 1};
        patches->fill_squares =
            patches->fill_count++ ? hb_ibox_union(patches->fill_squares, square) : square;
        patches->fill_roles |= UINT32_C(1) << part.role;
        hb_occupancy_add_pixels(&map->fill_occupancy, hb_patch_pixels(patch));
    } else if (part.layer == HB_FILL_LAYER) {
        patches->fill_roles = --patches->fill_count ? patches->fill_roles : 0;
    } else if (part.layer >= 0) {
        const bool is_block = map->variants[hb_code_of_cell(part.cell)]->is_block && !differs &&
                              !first_cell_patch(map, part.layer, part.x, part.y);
        hb_block_grid_set(&map->layers[part.layer].blocks, part.x, part.y,
                          is_block ? HB_HOLDS_BLOCK : HB_HOLDS_PARTS);
    }
}

// The runs that start in a word, and in the first pixel of the next strip.
static int32_t runs_around(const hb_mask *mask, int64_t index)
{
    const uint32_t word = mask->words[index];
    const uint32_t before = index >= mask->rows ? mask->words[index - mask->rows] >> 31 : 0;
    const uint32_t after =
        index + mask->rows < mask->word_count ? mask->words[index + mask->rows] : 0;
    return hb_count_bits(word & ~(word << 1 | before)) + (int32_t)(after & ~(word >> 31) & 1);
}

void hb_patch_store(hb_map *map, hb_patch *patch, int32_t strip, int32_t row, uint32_t word)
{
    hb_mask *mask = patch->mask;
    const int64_t index = (int64_t)strip * mask->rows + row;
    const uint32_t old = mask->words[index], original = patch->original[index];
    if (word == old)
        return;
    mask->runs -= runs_around(mask, index);
    mask->words[index] = word;
    mask->runs += runs_around(mask, index);
    mask->area += hb_count_bits(word) - hb_count_bits(old);
    patch->form.type = mask->area ? HB_FORM_MASK : HB_FORM_EMPTY;

    // The terms for whatever a word held on the way cancel out.
    const uint64_t place = hb_hash_step(patch->seed, (uint64_t)index);
    const uint64_t change =
        hb_hash_step(hb_hash_step(place, word), 0) - hb_hash_step(hb_hash_step(place, old), 0);
    map->edit_hash += change;
    mask->hash += change;

    if (word != original && old != original)
        return;
    patch->differing_rows[strip * hb_patch_bands(patch) + row / 32] ^= UINT32_C(1) << row % 32;
    patch->differing_words += word == original ? -1 : 1;
    if (patch->differing_words == (word != original))
        note_patch(map, patch, word != original);
}

void hb_patch_revert_rows(hb_map *map, hb_patch *patch, int32_t block, uint32_t rows)
{
    for (rows &= patch->differing_rows[block]; rows; rows &= rows - 1) {
        const int32_t strip = block / hb_patch_bands(patch);
        const int32_t row = 32 * (block % hb_patch_bands(patch)) + hb_lowest_bit(rows);
        hb_patch_store(map, patch, strip, row, patch->original[strip * patch->mask->rows + row]);
    }
}

static void revert_patch(hb_map *map, hb_patch *patch)
{
    for (int32_t block = 0; patch->differing_words; block++)
        hb_patch_revert_rows(map, patch, block, UINT32_MAX);
}

void hb_revert_cell_patches(hb_map *map, int32_t layer, int32_t x, int32_t y)
{
    for (hb_patch *patch; (patch = first_cell_patch(map, layer, x, y));)
        revert_patch(map, patch);
}

void hb_revert_unread_patches(hb_map *map)
{
    const hb_change_list *list = &map->patches.differing;
    for (size_t i = list->count; i-- > 0;) {
        hb_patch *patch = list->items[i].item;
        if (patch->read_in != map->patches.restores)
            revert_patch(map, patch);
    }
}

void hb_free_patches(hb_map *map)
{
    hb_patches *patches = &map->patches;
    for (size_t i = 0; i < patches->slot_count; i++)
        if (patches->slots[i])
            hb_release(&map->allocator, patches->slots[i], 1, patches->slots[i]->bytes);
    hb_release(&map->allocator, patches->slots, patches->slot_count, sizeof(void *));
    hb_change_list_free(&patches->differing, &map->allocator);
    hb_occupancy_free(&map->fill_occupancy, &map->allocator);
}
