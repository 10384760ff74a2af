// What a layer holds now: its roles, how far its tiles overhang, and which cells have parts.
// Everything is counted, so a tile that is taken away stops slowing searches down.
#include "tiles/map.h"

// How far a variant reaches past its cell: left, up, right and down.
static void find_overhangs(const hb_map *map, const hb_variant *variant, int32_t *overhangs)
{
    overhangs[0] = -variant->reach.x0;
    overhangs[1] = -variant->reach.y0;
    overhangs[2] = variant->reach.x1 - map->cell_size.x;
    overhangs[3] = variant->reach.y1 - map->cell_size.y;
}

// Counts an overhang in or out, and returns a bound on those that are left: under twice the
// largest of them.
static int32_t count_overhang(hb_overhang_census *side, int32_t overhang, int32_t change)
{
    if (overhang) {
        const int size_class = hb_highest_bit((uint64_t)overhang);
        side->counts[size_class] += change;
        side->largest[size_class] = hb_max(side->largest[size_class], overhang);
        side->classes &= ~(UINT32_C(1) << size_class);
        side->classes |= (uint32_t)(side->counts[size_class] != 0) << size_class;
    }
    return side->classes ? side->largest[hb_highest_bit(side->classes)] : 0;
}

static void count_variant(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk,
                          const hb_variant *variant, int32_t change)
{
    for (uint32_t roles = variant->roles; roles; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        layer->role_counts[role] += change;
        layer->roles &= ~(UINT32_C(1) << role);
        layer->roles |= (uint32_t)(layer->role_counts[role] != 0) << role;
    }
    if (!variant->overhangs)
        return;
    int32_t sides[4];
    find_overhangs(map, variant, sides);
    for (size_t i = 0; i < HB_COUNT_OF(sides); i++)
        sides[i] = count_overhang(&layer->overhang_sides[i], sides[i], change);
    layer->reach =
        (hb_ibox){-sides[0], -sides[1], map->cell_size.x + sides[2], map->cell_size.y + sides[3]};
    layer->widest_reach = hb_ibox_union(layer->widest_reach, variant->reach);
    layer->overhanging += change;
    chunk->overhanging += change;
}

void hb_census_add(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk, int32_t x, int32_t y,
                   uint32_t code)
{
    const hb_variant *variant = map->variants[code];
    if (!variant || !variant->roles)
        return;
    count_variant(map, layer, chunk, variant, 1);
    hb_occupancy_add(&layer->occupancy, (hb_ibox){x, y, x + 1, y + 1});
    hb_block_grid_set(&layer->blocks, x, y, variant->is_block ? HB_HOLDS_BLOCK : HB_HOLDS_PARTS);
}

void hb_census_add_chunk(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk)
{
    // Which cells hold tiles is a coin toss, so they are listed first, without branching.
    uint8_t filled[HB_CHUNK_CELLS] = {0};
    size_t count = 0;
    for (uint32_t index = 0; index < HB_CHUNK_CELLS; index++) {
        filled[count] = (uint8_t)index;
        count += hb_chunk_code(map, chunk->codes, index) != 0;
    }
    for (size_t i = 0; i < count; i++)
        hb_census_add(map, layer, chunk, chunk->x * HB_CHUNK_SIDE + filled[i] % HB_CHUNK_SIDE,
                      chunk->y * HB_CHUNK_SIDE + filled[i] / HB_CHUNK_SIDE,
                      hb_chunk_code(map, chunk->codes, filled[i]));
}

void hb_census_remove(const hb_map *map, hb_map_layer *layer, hb_chunk *chunk, int32_t x, int32_t y,
                      uint32_t code)
{
    const hb_variant *variant = map->variants[code];
    if (!variant || !variant->roles)
        return;
    count_variant(map, layer, chunk, variant, -1);
    hb_occupancy_remove(&layer->occupancy, x, y);
    hb_block_grid_set(&layer->blocks, x, y, HB_HOLDS_NOTHING);
}
