// Copying the caller's kinds into a table, and freeing it.
#include "base/error.h"
#include "base/memory.h"
#include "geometry/form.h"
#include "mask/mask.h"
#include "table/table.h"

#include <string.h>

typedef struct copied_mask {
    const hb_mask *source; // The last with these pixels: parts that share it need no comparing.
    int32_t number;
} copied_mask;

typedef struct table_builder {
    hb_table *table;
    hb_table_counts used;
    copied_mask *mask_set;                // Open addressing, by the hash of the pixels.
    size_t mask_slots;                    // A power of two, above the number of parts.
    uint16_t parts_in_role[HB_MAX_ROLES]; // So far, in the frame in hand.
    hb_error *error;
} table_builder;

static const char *copy_name(table_builder *builder, const char *name)
{
    const size_t size = strlen(name) + 1;
    char *copy = memcpy(builder->table->names + builder->used.name_bytes, name, size);
    builder->used.name_bytes += size;
    return copy;
}

// Returns the copy's number, or -1 if there is no memory.
static int32_t copy_mask(table_builder *builder, const hb_mask *mask)
{
    size_t slot = (size_t)mask->hash & (builder->mask_slots - 1);
    for (; builder->mask_set[slot].source; slot = (slot + 1) & (builder->mask_slots - 1)) {
        copied_mask *seen = &builder->mask_set[slot];
        if (seen->source == mask || hb_mask_equal(seen->source, mask)) {
            seen->source = mask;
            return seen->number;
        }
    }

    hb_table *table = builder->table;
    hb_mask *copy = hb_allocate(&table->allocator, 1, hb_mask_bytes(mask));
    if (!copy)
        return -1;
    memcpy(copy, mask, hb_mask_bytes(mask));
    copy->allocator = table->allocator;
    builder->mask_set[slot] = (copied_mask){mask, (int32_t)table->mask_count};
    table->masks[table->mask_count++] = copy;
    return builder->mask_set[slot].number;
}

static hb_status copy_part(table_builder *builder, const hb_part *from)
{
    hb_table *table = builder->table;
    int role = hb_table_find_role(table, from->role);
    if (role < 0) {
        if (table->role_count == HB_MAX_ROLES)
            return hb_fail(builder->error, HB_ERR_LIMIT,
                           "\"%s\" is one role too many; a table holds %d", from->role,
                           HB_MAX_ROLES);
        role = table->role_count++;
        table->roles[role] = copy_name(builder, from->role);
    }
    table->part_roles[builder->used.parts] = (uint8_t)role;
    table->part_numbers_in_role[builder->used.parts] = builder->parts_in_role[role]++;
    hb_part *part = &table->parts[builder->used.parts++];
    part->role = table->roles[role];
    const hb_status status = hb_shape_checked(&from->shape, &part->shape, builder->error);
    if (status || !part->shape.mask)
        return status;
    const int32_t mask = copy_mask(builder, part->shape.mask);
    if (mask < 0)
        return hb_fail(builder->error, HB_ERR_MEMORY, "no memory for a mask");
    part->shape.mask = table->masks[mask];
    table->part_masks[part - table->parts] = (uint32_t)mask;
    return HB_OK;
}

static hb_status copy_frame(table_builder *builder, const hb_frame *from)
{
    hb_frame *frame = &builder->table->frames[builder->used.frames++];
    *frame = *from;
    frame->parts = builder->table->parts + builder->used.parts;
    frame->origin = hb_unsnap(hb_snap(from->origin));
    memset(builder->parts_in_role, 0, sizeof builder->parts_in_role);
    hb_status status = HB_OK;
    for (int i = 0; !status && i < from->part_count; i++)
        status = copy_part(builder, &from->parts[i]);
    return status;
}

static void copy_clip(table_builder *builder, const hb_kind *kind, int number)
{
    hb_table *table = builder->table;
    const hb_clip *from = &kind->clips[number];
    hb_clip *clip = &table->clips[builder->used.clips];
    *clip = *from;
    clip->name = copy_name(builder, from->name);
    clip->frames = table->clip_frames + builder->used.clip_frames;
    clip->loop_start = from->loops ? from->loop_start : 0;
    table->clip_index[builder->used.clips++] = (hb_name_entry){clip->name, number};

    int64_t end = 0;
    for (int i = 0; i < from->frame_count; i++) {
        end += hb_clip_units((double)kind->frames[from->frames[i]].ms);
        table->clip_frames[builder->used.clip_frames] = from->frames[i];
        table->clip_frame_ends[builder->used.clip_frames++] = end;
    }
}

static hb_status copy_kind(table_builder *builder, const hb_kind *from, int number)
{
    hb_table *table = builder->table;
    hb_name_entry *clip_index = table->clip_index + builder->used.clips;
    hb_kind *kind = &table->kinds[number];
    *kind = *from;
    kind->name = copy_name(builder, from->name);
    kind->frames = table->frames + builder->used.frames;
    kind->clips = table->clips + builder->used.clips;
    table->kind_index[number] = (hb_name_entry){kind->name, number};

    for (int i = 0; i < from->frame_count; i++) {
        const hb_status status = copy_frame(builder, &from->frames[i]);
        if (status) {
            hb_error_locate(builder->error, "kind \"%s\": frame %d", from->name, i);
            return status;
        }
    }
    for (int i = 0; i < from->clip_count; i++)
        copy_clip(builder, from, i);
    const char *repeated = hb_sort_names(clip_index, (size_t)from->clip_count);
    if (repeated)
        return hb_fail(builder->error, HB_ERR_ARGUMENT, "kind \"%s\": two clips are named \"%s\"",
                       from->name, repeated);
    return HB_OK;
}

static hb_status copy_kinds(hb_table *table, const hb_kind *kinds, hb_error *error)
{
    table_builder builder = {.table = table, .mask_slots = 2, .error = error};
    while (builder.mask_slots < 2 * table->counts.parts)
        builder.mask_slots *= 2;
    builder.mask_set =
        hb_allocate_zeroed(&table->allocator, builder.mask_slots, sizeof(copied_mask));
    if (!builder.mask_set)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a table");

    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < table->counts.kinds; i++)
        status = copy_kind(&builder, &kinds[i], (int)i);
    hb_release(&table->allocator, builder.mask_set, builder.mask_slots, sizeof(copied_mask));

    const char *repeated = status ? NULL : hb_sort_names(table->kind_index, table->counts.kinds);
    if (repeated)
        return hb_fail(error, HB_ERR_ARGUMENT, "two kinds are named \"%s\"", repeated);
    return status;
}

// Lays out the table and its arrays in one block, and returns the block's size. With no table it
// only measures.
static uint64_t lay_out_table(hb_table *table, const hb_table_counts *counts)
{
    hb_table unused;
    hb_table *fields = table ? table : &unused;
    hb_layout layout = {(unsigned char *)table, sizeof *table};
    fields->kinds = hb_layout_add(&layout, counts->kinds, sizeof(hb_kind));
    fields->frames = hb_layout_add(&layout, counts->frames, sizeof(hb_frame));
    fields->parts = hb_layout_add(&layout, counts->parts, sizeof(hb_part));
    fields->part_roles = hb_layout_add(&layout, counts->parts, sizeof(uint8_t));
    fields->part_numbers_in_role = hb_layout_add(&layout, counts->parts, sizeof(uint16_t));
    fields->part_masks = hb_layout_add(&layout, counts->parts, sizeof(uint32_t));
    fields->clips = hb_layout_add(&layout, counts->clips, sizeof(hb_clip));
    fields->clip_frames = hb_layout_add(&layout, counts->clip_frames, sizeof(int));
    fields->clip_frame_ends = hb_layout_add(&layout, counts->clip_frames, sizeof(int64_t));
    fields->kind_index = hb_layout_add(&layout, counts->kinds, sizeof(hb_name_entry));
    fields->clip_index = hb_layout_add(&layout, counts->clips, sizeof(hb_name_entry));
    fields->masks = hb_layout_add(&layout, counts->parts, sizeof(void *));
    fields->names = hb_layout_add(&layout, counts->name_bytes, sizeof(char));
    fields->kind_labels = hb_layout_add(&layout, counts->kinds, sizeof(hb_kind_labels));
    fields->clip_data = hb_layout_add(&layout, counts->clips, sizeof(hb_data));
    fields->frame_labels = hb_layout_add(&layout, counts->frames, sizeof(hb_frame_labels));
    fields->part_labels = hb_layout_add(&layout, counts->parts, sizeof(hb_label));
    fields->data_room.properties =
        hb_layout_add(&layout, counts->data.properties, sizeof(hb_property));
    fields->data_room.text = hb_layout_add(&layout, counts->data.text_bytes, sizeof(char));
    return layout.size;
}

hb_status hb_table_create(const hb_kind *kinds, int kind_count, const hb_table_options *options,
                          hb_table **out, hb_error *error)
{
    static const hb_table_options defaults = {0};
    if (!options)
        options = &defaults;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;

    hb_table_counts counts;
    hb_status status = HB_CHECK_OPTIONS(options, error);
    if (!status)
        status = hb_table_check(kinds, kind_count, &counts, error);
    if (!status)
        status = hb_table_check_labels(kinds, options->labels, &counts, error);
    if (status)
        return status;

    const uint64_t bytes = lay_out_table(NULL, &counts);
    hb_table *table =
        bytes <= PTRDIFF_MAX ? hb_allocate(&options->allocator, 1, (size_t)bytes) : NULL;
    if (!table)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a table of %zu parts", counts.parts);
    *table = (hb_table){.allocator = options->allocator, .counts = counts};
    lay_out_table(table, &counts);

    status = copy_kinds(table, kinds, error);
    if (status) {
        hb_table_destroy(table);
        return status;
    }
    hb_table_copy_labels(table, options->labels);
    *out = table;
    return HB_OK;
}

void hb_table_destroy(hb_table *table)
{
    if (!table)
        return;
    for (size_t i = 0; i < table->mask_count; i++)
        hb_mask_destroy(table->masks[i]);
    const hb_allocator allocator = table->allocator;
    hb_release(&allocator, table, 1, (size_t)lay_out_table(NULL, &table->counts));
}
