#include "compile/level/compiler.h"

typedef void tile_visitor(level_compiler *job, const art_level_layer *layer, art_tile *tile,
                          hb_cell base);

static void visit_tiles(level_compiler *job, const art_level_layer *layer, hb_cell base,
                        tile_visitor *visit)
{
    art_tile *const *tiles = job->level->tiles;
    for (int i = 0; i < layer->stamp_count; i++)
        visit(job, layer, tiles[layer->stamps[i].cell & HB_CELL_TILE], base);
    for (int i = 0; i < layer->block_count; i++) {
        const hb_cell_block *block = &layer->blocks[i];
        hb_cell last = 0;
        for (size_t j = 0; j < (size_t)block->width * (size_t)block->height; j++) {
            const hb_cell number = block->cells[j] & HB_CELL_TILE;
            if (number && number != last)
                visit(job, layer, tiles[number], base);
            last = number;
        }
    }
}

static void mark_tile(level_compiler *job, const art_level_layer *layer, art_tile *tile,
                      hb_cell base)
{
    (void)job, (void)base;
    tile->is_painted = true;
    tile->set->needs_masks |= layer->style.fill == ART_FILL_PIXELS;
}

static void note_tile(level_compiler *job, const art_level_layer *layer, art_tile *tile,
                      hb_cell base)
{
    level_note_tile(job, layer, tile, &job->tiles[base + (hb_cell)tile->number - 1]);
}

static bool has_cells(const art_level_layer *layer)
{
    return layer->type == ART_LAYER_TILES || layer->type == ART_LAYER_VALUES;
}

// A copy of a layer's blocks, with their tiles taken from a later bank.
static hb_status renumber_blocks(level_compiler *job, hb_tile_layer *layer, hb_cell base,
                                 hb_error *error)
{
    hb_cell_block *blocks = art_allocate(job->arena, (size_t)layer->block_count, sizeof *blocks);
    for (int i = 0; blocks && i < layer->block_count; i++) {
        const hb_cell_block *from = &layer->blocks[i];
        const size_t count = (size_t)from->width * (size_t)from->height;
        hb_cell *cells = art_allocate(job->arena, count, sizeof *cells);
        if (!cells)
            return art_no_memory(error);
        for (size_t j = 0; j < count; j++)
            cells[j] = from->cells[j] & HB_CELL_TILE ? from->cells[j] + base : 0;
        blocks[i] = (hb_cell_block){from->x, from->y, from->width, from->height, cells};
    }
    layer->blocks = blocks;
    return blocks ? HB_OK : art_no_memory(error);
}

static hb_status add_cells(level_compiler *job, const art_level_layer *layer, int number,
                           hb_error *error)
{
    hb_tile_layer *out = &job->layers[number];
    *out = (hb_tile_layer){.name = layer->label.name,
                           .offset_x = (int)floor(layer->offset.x),
                           .offset_y = (int)floor(layer->offset.y),
                           .blocks = layer->blocks,
                           .block_count = layer->block_count};
    job->layer_labels[number] = layer->label;
    if (out->offset_x != layer->offset.x || out->offset_y != layer->offset.y)
        art_warn(job->level->options->context, job->level->path,
                 "layer \"%s\": its offset is rounded down to %d,%d", out->name, out->offset_x,
                 out->offset_y);
    hb_cell base;
    const hb_status status = level_find_bank(job, layer->style, &base, error);
    if (status)
        return status;
    visit_tiles(job, layer, base, note_tile);
    if (!layer->block_count)
        return level_lay_stamps(job, layer, base, number, error);
    return base ? renumber_blocks(job, out, base, error) : HB_OK;
}

// Banks are made first for the layers whose cells a game reads and sets, so that those keep their
// tiles' numbers.
enum { PASS_OBJECTS, PASS_VALUES, PASS_SOLID_TILES, PASS_OTHER_TILES, PASS_CELLS, PASS_COUNT };

static hb_status run_pass(level_compiler *job, int pass, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0, number = 0; !status && i < job->level->layer_count; i++) {
        const art_level_layer *layer = &job->level->layers[i];
        const int bank_pass = layer->type == ART_LAYER_VALUES ? PASS_VALUES
                              : layer->style.fill             ? PASS_SOLID_TILES
                                                              : PASS_OTHER_TILES;
        if (pass == PASS_OBJECTS && layer->type == ART_LAYER_OBJECTS)
            status = level_add_entities(job, layer, error);
        else if (pass == bank_pass && has_cells(layer))
            status = level_find_bank(job, layer->style, &(hb_cell){0}, error);
        else if (pass == PASS_CELLS && has_cells(layer))
            status = add_cells(job, layer, number++, error);
        if (status)
            hb_error_locate(error, "layer \"%s\"", layer->label.name);
    }
    return status;
}

static bool any_says_more(const hb_map_label *labels, int count)
{
    for (int i = 0; i < count; i++)
        if (labels[i].class_name || labels[i].data.count)
            return true;
    return false;
}

static hb_status create_map(const level_compiler *job, hb_map **out, hb_error *error)
{
    const art_level *level = job->level;
    const hb_map_metadata metadata = {.map = level->label,
                                      .tiles = job->tile_labels,
                                      .layers = job->layer_labels,
                                      .entity_layers = job->entity_layers,
                                      .entity_layer_count = job->entity_layer_count,
                                      .entities = job->entities,
                                      .entity_count = job->entity_count};
    // A map of bare tiles is stored in the first version of the format, which any release loads.
    const bool is_labelled = job->entity_layer_count || *level->label.name ||
                             any_says_more(&level->label, 1) ||
                             any_says_more(job->tile_labels, job->tile_count) ||
                             any_says_more(job->layer_labels, job->layer_count);
    const hb_map_desc desc = {.cell_width = level->cell_width,
                              .cell_height = level->cell_height,
                              .tiles = job->tiles,
                              .tile_count = job->tile_count,
                              .layers = job->layers,
                              .layer_count = job->layer_count,
                              .objects = job->objects,
                              .object_count = job->object_count};
    const hb_map_options options = {.allocator = art_allocator(level->options->context),
                                    .metadata = is_labelled ? &metadata : NULL};
    return hb_map_create(&desc, &options, out, error);
}

hb_status art_compile_level(art_level *level, hb_map **out, hb_error *error)
{
    *out = NULL;
    level_compiler job = {.level = level, .arena = &level->store.arena, .options = &level->rules};
    for (int i = 0; i < level->layer_count; i++) {
        if (has_cells(&level->layers[i])) {
            visit_tiles(&job, &level->layers[i], 0, mark_tile);
            job.layer_count++;
        }
    }
    if (job.layer_count > HB_MAX_MAP_LAYERS)
        return hb_fail(error, HB_ERR_LIMIT, "there are %d tile layers; the limit is %d",
                       job.layer_count, HB_MAX_MAP_LAYERS);
    job.layers = art_allocate(job.arena, HB_MAX_MAP_LAYERS, sizeof *job.layers);
    job.layer_labels = art_allocate(job.arena, HB_MAX_MAP_LAYERS, sizeof *job.layer_labels);
    hb_status status = job.layers && job.layer_labels ? HB_OK : art_no_memory(error);
    for (int pass = 0; !status && pass < PASS_COUNT; pass++)
        status = run_pass(&job, pass, error);
    if (!status)
        status = create_map(&job, out, error);
    if (!status)
        level_advise(&job);
    return status;
}
