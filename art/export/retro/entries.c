#include "export/retro/entries.h"

#include "base/integer.h"

#include <string.h>

static bool has_role(const hb_kind *kind, const char *role)
{
    for (int i = 0; i < kind->frame_count; i++)
        for (int j = 0; j < kind->frames[i].part_count; j++)
            if (strcmp(kind->frames[i].parts[j].role, role) == 0)
                return true;
    return false;
}

static art_edges enclose(art_edges a, art_edges b)
{
    return (art_edges){hb_min(a.left, b.left), hb_min(a.top, b.top), hb_max(a.right, b.right),
                       hb_max(a.bottom, b.bottom)};
}

// Under --index kind, every frame is added to the same entry.
static hb_status add_to_entry(art_converter *converter, const char *role, int frame_number,
                              art_entry *entry, hb_error *error)
{
    const hb_frame *frame = &entry->kind->frames[frame_number];
    const bool by_kind = converter->options->by_kind;
    for (int i = 0; i < frame->part_count; i++) {
        const hb_part *part = &frame->parts[i];
        if (role && strcmp(part->role, role) != 0)
            continue;
        art_edges edges;
        bool solid;
        const hb_status status =
            art_part_edges(converter, entry->kind, frame_number, part, &edges, &solid, error);
        if (status)
            return status;
        if (!solid)
            continue;
        if (entry->solid && !by_kind)
            return hb_fail(error, HB_ERR_LIMIT,
                           "kind \"%s\": frame %d: it has several %s parts, and this format holds "
                           "one; give each a role of its own, or join them with --index kind",
                           entry->kind->name, frame_number, part->role);
        entry->edges = entry->solid ? enclose(entry->edges, edges) : edges;
        entry->solid = true;
        entry->mask = converter->keeps_masks ? part->shape.mask : NULL;
    }
    return HB_OK;
}

static hb_status add_run(art_converter *converter, art_run run, const char *role, int most,
                         art_entries *out, hb_error *error)
{
    const bool by_kind = converter->options->by_kind;
    run.first = out->count;
    run.count = by_kind ? 1 : run.kind->frame_count;
    if (run.count > most - run.first)
        return hb_fail(error, HB_ERR_LIMIT,
                       "kind \"%s\": frame %d: too many frames, as this format holds %d in all; "
                       "use --index kind or --role, or bake fewer files",
                       run.kind->name, most - run.first, most);
    art_arena *arena = &out->labels.arena;
    run.label = art_label(&out->labels, run.kind->name, run.role);
    art_run *added = run.label ? ART_APPEND(arena, out->runs, out->run_count) : NULL;
    if (!added)
        return art_no_memory(error);
    *added = run;

    hb_status status = HB_OK;
    for (int frame = 0; !status && frame < run.kind->frame_count; frame++) {
        if (frame < run.count) {
            art_entry *entry = ART_APPEND(arena, out->items, out->count);
            if (!entry)
                return art_no_memory(error);
            *entry = (art_entry){.kind = run.kind, .frame = frame};
        }
        status = add_to_entry(converter, role, frame, &out->items[out->count - 1], error);
    }
    return status;
}

hb_status art_list_entries(const hb_table *table, art_converter converter, int most,
                           art_entries *out, hb_error *error)
{
    *out = (art_entries){0};
    const art_retro_options *options = converter.options;
    converter.keeps_masks &= !options->by_kind;
    const bool one_role = options->role || hb_table_role_count(table) <= 1;
    hb_status status = art_check_role(table, options, error);
    for (int i = 0; !status && i < hb_table_kind_count(table); i++) {
        const hb_kind *kind = hb_table_kind(table, i);
        if (one_role)
            status = add_run(&converter, (art_run){.kind = kind}, options->role, most, out, error);
        for (int j = 0; !status && !one_role && j < hb_table_role_count(table); j++) {
            const art_run run = {.kind = kind, .role = hb_table_role(table, j)};
            if (has_role(kind, run.role))
                status = add_run(&converter, run, run.role, most, out, error);
        }
    }
    return status;
}

hb_status art_check_entries(const art_entries *entries, int low, int high, const char *way_out,
                            hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < entries->count; i++) {
        const art_entry *entry = &entries->items[i];
        if (entry->solid)
            status =
                art_check_edges(entry->edges, low, high, entry->kind, entry->frame, way_out, error);
    }
    return status;
}

void art_print_run_name(art_buffer *out, const art_run *run)
{
    art_print_in_comment(out, run->kind->name);
    if (run->role) {
        art_print(out, ", ");
        art_print_in_comment(out, run->role);
    }
}

void art_entries_free(art_entries *entries)
{
    art_labels_free(&entries->labels);
    *entries = (art_entries){0};
}
