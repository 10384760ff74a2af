// Which tile a gid names.
#include "import/tiled/tiled.h"

#include <stdlib.h>

// The last range that starts at or before a gid, or NULL.
static const tiled_range *find_range(const tiled_range *ranges, int count, int gid)
{
    int after = 0;
    while (after < count) {
        const int middle = (after + count) / 2;
        if (ranges[middle].first_gid <= gid)
            after = middle + 1;
        else
            count = middle;
    }
    return after ? &ranges[after - 1] : NULL;
}

hb_status tiled_find_tile(tiled_map *map, const tiled_range *ranges, int count, hb_cell gid,
                          art_tile **out, hb_error *error)
{
    const int number = (int)(gid & HB_CELL_TILE);
    const tiled_range *range = find_range(ranges, count, number);
    if (!range)
        return hb_fail(error, HB_ERR_FORMAT, "gid %d is in no tileset", number);
    if (!range->set)
        return hb_fail(error, HB_ERR_FORMAT, "%s", range->failure->message);
    // The picture may have grown since the tileset was saved, and the editor goes by the picture.
    const int id = number - range->first_gid;
    const hb_status status =
        id >= range->set->id_count ? tiled_recount_sheet(map, range->set, error) : HB_OK;
    if (status)
        return status;
    *out = id < range->set->id_count ? range->set->tiles[id] : NULL;
    if (!*out)
        return hb_fail(error, HB_ERR_FORMAT, "gid %d: tileset \"%.64s\" has no tile %d", number,
                       range->set->common.name, id);
    return HB_OK;
}

static int compare_ranges(const void *a, const void *b)
{
    return ((const tiled_range *)a)->first_gid - ((const tiled_range *)b)->first_gid;
}

hb_status tiled_read_ranges(tiled_map *map, const json_t *root, hb_error *error)
{
    art_arena *arena = &map->level->store.arena;
    json_t *list = NULL;
    const hb_status status = art_json_get(root, "tilesets", JSON_ARRAY, &list, error);
    if (status)
        return status;
    map->ranges = art_allocate(arena, json_array_size(list), sizeof *map->ranges);
    if (!map->ranges)
        return art_no_memory(error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        tiled_range *range = &map->ranges[map->range_count];
        hb_error cause;
        if (tiled_read_range(map, map->level->path, json_array_get(list, i), range, &cause)) {
            hb_error *kept = art_allocate(arena, 1, sizeof *kept);
            if (!kept || !range->first_gid || cause.status == HB_ERR_MEMORY)
                return kept ? hb_fail(error, cause.status, "%s", cause.message)
                            : art_no_memory(error);
            *kept = cause;
            range->failure = kept;
        }
        // An empty tileset shares its first gid with the next.
        map->range_count += range->failure || range->set->id_count;
    }
    qsort(map->ranges, (size_t)map->range_count, sizeof *map->ranges, compare_ranges);
    for (int i = 1; i < map->range_count; i++)
        if (map->ranges[i].first_gid == map->ranges[i - 1].first_gid)
            return hb_fail(error, HB_ERR_FORMAT, "two tilesets start at gid %d",
                           map->ranges[i].first_gid);
    return HB_OK;
}

hb_status tiled_number_tiles(tiled_map *map, hb_error *error)
{
    art_level *level = map->level;
    for (const tiled_range *range = map->ranges; range < map->ranges + map->range_count; range++) {
        if (!range->set)
            return hb_fail(error, HB_ERR_FORMAT, "%s", range->failure->message);
        level->tile_count = range->first_gid + range->set->id_count - 1;
    }
    if (level->tile_count > HB_MAX_TILES)
        return hb_fail(error, HB_ERR_LIMIT, "the gids run to %d; the limit is %d",
                       level->tile_count, HB_MAX_TILES);
    level->tiles = (art_tile **)art_allocate(&level->store.arena, (size_t)level->tile_count + 1,
                                             sizeof(art_tile *));
    if (!level->tiles)
        return art_no_memory(error);
    for (int gid = level->tile_count; gid > 0; gid--) {
        const tiled_range *range = find_range(map->ranges, map->range_count, gid);
        if (range && gid - range->first_gid < range->set->id_count)
            level->tiles[gid] = range->set->tiles[gid - range->first_gid];
        if (level->tiles[gid])
            level->tiles[gid]->number = gid;
    }
    return HB_OK;
}
