// A table from .hbx, whose layout is in save.c. The bytes become a description for hb_table_create,
// so a loaded table passes every check that one built in code does.
#include "base/error.h"
#include "base/memory.h"
#include "geometry/grid.h"
#include "table/table.h"

typedef enum stored_item {
    STORED_MASKS,
    STORED_ROLES,
    STORED_KINDS,
    STORED_FRAMES,
    STORED_PARTS,
    STORED_CLIPS,
    STORED_CLIP_FRAMES,
    STORED_ITEM_COUNT
} stored_item;

static const struct {
    size_t least_stored, in_memory; // Bytes.
} stored_sizes[STORED_ITEM_COUNT] = {
    {9, sizeof(void *)},   {2, sizeof(char *)},   {10, sizeof(hb_kind)}, {24, sizeof(hb_frame)},
    {11, sizeof(hb_part)}, {10, sizeof(hb_clip)}, {4, sizeof(int)},
};

typedef struct table_loader {
    hb_reader reader;
    void *items[STORED_ITEM_COUNT];
    size_t counts[STORED_ITEM_COUNT], used[STORED_ITEM_COUNT];
    hb_kind_labels *labels; // The start of one block, for version 2.
    size_t label_bytes;
    bool bad_number; // A count or an index that the file's own totals do not allow.
} table_loader;

// Reads a count, and takes that many items. Takes none if there are not that many left.
static void *take_items(table_loader *loader, stored_item item, int *count)
{
    const size_t wanted = (size_t)hb_read_number(&loader->reader, 4), first = loader->used[item];
    const bool fits = wanted <= loader->counts[item] - first;
    loader->bad_number |= !fits;
    *count = fits ? (int)wanted : 0;
    loader->used[item] += (size_t)*count;
    return (unsigned char *)loader->items[item] + first * stored_sizes[item].in_memory;
}

static hb_vec2 read_point(hb_reader *reader)
{
    const int32_t x = hb_read_i32(reader);
    return hb_unsnap((hb_ivec){x, hb_read_i32(reader)});
}

static void read_part(table_loader *loader, hb_part *part)
{
    hb_reader *reader = &loader->reader;
    const uint64_t role = hb_read_number(reader, 1), type = hb_read_number(reader, 1);
    const uint64_t count = hb_read_number(reader, 1);
    if (role >= loader->counts[STORED_ROLES] || type > HB_SHAPE_MASK || count > HB_MAX_VERTICES) {
        loader->bad_number = true;
        return;
    }
    part->role = ((const char **)loader->items[STORED_ROLES])[role];
    part->shape = (hb_shape){.type = (hb_shape_type)type, .count = (int)count};
    for (uint64_t i = 0; i < count; i++)
        part->shape.points[i] = read_point(reader);
    if (type == HB_SHAPE_CIRCLE || type == HB_SHAPE_CAPSULE)
        part->shape.radius = hb_pixels_of(hb_read_i32(reader));
    if (type == HB_SHAPE_MASK) {
        const uint64_t mask = hb_read_number(reader, 4);
        if (mask < loader->counts[STORED_MASKS])
            part->shape.mask = ((hb_mask **)loader->items[STORED_MASKS])[mask];
    }
}

static void read_frame(table_loader *loader, hb_frame *frame)
{
    frame->width = hb_read_i32(&loader->reader);
    frame->height = hb_read_i32(&loader->reader);
    frame->origin = read_point(&loader->reader);
    frame->ms = hb_read_float(&loader->reader);
    hb_part *parts = take_items(loader, STORED_PARTS, &frame->part_count);
    frame->parts = parts;
    for (int i = 0; i < frame->part_count; i++)
        read_part(loader, &parts[i]);
}

static void read_clip(table_loader *loader, hb_clip *clip)
{
    clip->name = hb_read_text(&loader->reader);
    clip->loop_start = hb_read_i32(&loader->reader);
    clip->loops = clip->loop_start != -1;
    int *frames = take_items(loader, STORED_CLIP_FRAMES, &clip->frame_count);
    clip->frames = frames;
    for (int i = 0; i < clip->frame_count; i++)
        frames[i] = hb_read_i32(&loader->reader);
}

static void read_kind(table_loader *loader, hb_kind *kind)
{
    kind->name = hb_read_text(&loader->reader);
    hb_frame *frames = take_items(loader, STORED_FRAMES, &kind->frame_count);
    hb_clip *clips = take_items(loader, STORED_CLIPS, &kind->clip_count);
    kind->frames = frames;
    kind->clips = clips;
    for (int i = 0; i < kind->frame_count; i++)
        read_frame(loader, &frames[i]);
    for (int i = 0; i < kind->clip_count; i++)
        read_clip(loader, &clips[i]);
}

static hb_status read_mask(hb_reader *reader, const hb_allocator *allocator, hb_mask **out,
                           hb_error *error)
{
    const int32_t width = hb_read_i32(reader), height = hb_read_i32(reader);
    const uint8_t *bits =
        hb_read_bytes(reader, ((uint32_t)width + UINT64_C(7)) / 8 * (uint32_t)height);
    if (!bits)
        return hb_fail(error, HB_ERR_FORMAT, "a mask of %dx%d does not fit", width, height);
    return hb_mask_from_bits(bits, width, height, &(hb_mask_options){.allocator = *allocator}, out,
                             error);
}

// The counts are held to the bytes that are left, so a small file cannot ask for much memory.
static hb_status allocate_items(table_loader *loader, const hb_allocator *allocator,
                                hb_error *error)
{
    for (int item = 0; item < STORED_ITEM_COUNT; item++) {
        const size_t count = (size_t)hb_read_number(&loader->reader, 4);
        if (count > HB_MAX_TABLE_ITEMS ||
            !hb_read_has(&loader->reader, count, stored_sizes[item].least_stored))
            return hb_fail(error, HB_ERR_FORMAT, "a count of %zu does not fit", count);
        loader->items[item] = hb_allocate_zeroed(allocator, count, stored_sizes[item].in_memory);
        if (!loader->items[item])
            return hb_fail(error, HB_ERR_MEMORY, "no memory to load a table");
        loader->counts[item] = count;
    }
    return HB_OK;
}

static hb_label read_label(hb_reader *reader, hb_property **spare, const hb_property *end)
{
    const char *name = hb_read_text(reader);
    return (hb_label){name, hb_read_data(reader, spare, end)};
}

typedef struct loaded_labels {
    hb_property *properties;
    hb_kind_labels *kinds;
    hb_data *clips;
    hb_frame_labels *frames;
    hb_label *parts;
} loaded_labels;

static uint64_t lay_out_labels(void *block, const size_t *counts, size_t properties,
                               loaded_labels *labels)
{
    hb_layout layout = {block, 0};
    labels->kinds = hb_layout_add(&layout, counts[STORED_KINDS], sizeof(hb_kind_labels));
    labels->properties = hb_layout_add(&layout, properties, sizeof(hb_property));
    labels->clips = hb_layout_add(&layout, counts[STORED_CLIPS], sizeof(hb_data));
    labels->frames = hb_layout_add(&layout, counts[STORED_FRAMES], sizeof(hb_frame_labels));
    labels->parts = hb_layout_add(&layout, counts[STORED_PARTS], sizeof(hb_label));
    return layout.size;
}

static hb_status read_labels(table_loader *loader, const hb_allocator *allocator, hb_error *error)
{
    hb_reader *reader = &loader->reader;
    const size_t count = (size_t)hb_read_number(reader, 4);
    if (!hb_read_has(reader, count, HB_LEAST_STORED_PROPERTY) ||
        count > HB_MAX_DATA_BYTES / HB_COUNTED_PROPERTY_BYTES)
        return hb_fail(error, HB_ERR_FORMAT, "a count of %zu does not fit", count);
    loaded_labels next;
    loader->label_bytes = (size_t)lay_out_labels(NULL, loader->counts, count, &next);
    loader->labels = hb_allocate(allocator, 1, loader->label_bytes);
    if (!loader->labels)
        return hb_fail(error, HB_ERR_MEMORY, "no memory to load a table");
    lay_out_labels(loader->labels, loader->counts, count, &next);

    const hb_property *end = next.properties + count;
    const hb_kind *kinds = loader->items[STORED_KINDS];
    const hb_clip *clips = loader->items[STORED_CLIPS];
    const hb_frame *frames = loader->items[STORED_FRAMES];
    const hb_part *parts = loader->items[STORED_PARTS];
    for (size_t i = 0; i < loader->counts[STORED_KINDS]; i++)
        next.kinds[i] = (hb_kind_labels){hb_read_data(reader, &next.properties, end),
                                         next.frames + (kinds[i].frames - frames),
                                         next.clips + (kinds[i].clips - clips)};
    for (size_t i = 0; i < loader->used[STORED_CLIPS]; i++)
        next.clips[i] = hb_read_data(reader, &next.properties, end);
    for (size_t i = 0; i < loader->used[STORED_FRAMES]; i++)
        next.frames[i] = (hb_frame_labels){read_label(reader, &next.properties, end),
                                           next.parts + (frames[i].parts - parts)};
    for (size_t i = 0; i < loader->used[STORED_PARTS]; i++)
        next.parts[i] = read_label(reader, &next.properties, end);
    return HB_OK;
}

static hb_status read_table(table_loader *loader, const hb_table_options *options, hb_table **out,
                            hb_error *error)
{
    hb_status status = allocate_items(loader, &options->allocator, error);
    hb_mask **masks = loader->items[STORED_MASKS];
    for (size_t i = 0; !status && i < loader->counts[STORED_MASKS]; i++)
        status = read_mask(&loader->reader, &options->allocator, &masks[i], error);
    if (status)
        return status;
    for (size_t i = 0; i < loader->counts[STORED_ROLES]; i++)
        ((const char **)loader->items[STORED_ROLES])[i] = hb_read_text(&loader->reader);
    hb_kind *kinds = loader->items[STORED_KINDS];
    for (size_t i = 0; i < loader->counts[STORED_KINDS]; i++)
        read_kind(loader, &kinds[i]);
    if (hb_envelope_version(&loader->reader) >= 2)
        status = read_labels(loader, &options->allocator, error);
    if (status)
        return status;
    if (loader->bad_number || loader->reader.overrun || loader->reader.at != loader->reader.size)
        return hb_fail(error, HB_ERR_FORMAT, "its contents do not match its counts");
    const hb_table_options labelled = {.allocator = options->allocator, .labels = loader->labels};
    return hb_table_create(kinds, (int)loader->counts[STORED_KINDS], &labelled, out, error);
}

hb_status hb_table_load(const void *data, size_t size, const hb_table_options *options,
                        hb_table **out, hb_error *error)
{
    static const hb_table_options defaults = {0};
    if (!options)
        options = &defaults;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;

    table_loader loader = {0};
    hb_status status = HB_CHECK_OPTIONS(options, error);
    if (!status && options->labels)
        status = hb_fail(error, HB_ERR_ARGUMENT, "a loaded table has its own labels");
    if (!status)
        status = hb_envelope_open(&hb_table_envelope, data, size, &loader.reader, error);
    if (status)
        return status;

    status = read_table(&loader, options, out, error);
    for (size_t i = 0; i < loader.counts[STORED_MASKS]; i++)
        hb_mask_destroy(((hb_mask **)loader.items[STORED_MASKS])[i]);
    for (int item = 0; item < STORED_ITEM_COUNT; item++)
        hb_release(&options->allocator, loader.items[item], loader.counts[item],
                   stored_sizes[item].in_memory);
    hb_release(&options->allocator, loader.labels, 1, loader.label_bytes);
    if (status == HB_OK || status == HB_ERR_MEMORY)
        return status;
    hb_error_locate(error, "the table is damaged");
    if (error)
        error->status = HB_ERR_FORMAT;
    return HB_ERR_FORMAT;
}
