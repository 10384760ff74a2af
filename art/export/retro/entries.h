// A table flattened for assembly: one list of entries, each a single box. A kind has a run of
// entries for each of its roles, and a run has an entry for each frame.
#ifndef ART_EXPORT_RETRO_ENTRIES_H
#define ART_EXPORT_RETRO_ENTRIES_H

#include "export/retro/edges.h"
#include "export/retro/labels.h"

typedef struct art_entry {
    const hb_kind *kind;
    int frame;
    bool solid; // Otherwise it hits nothing, and `edges` means nothing.
    art_edges edges;
    const hb_mask *mask; // Its set pixels fill `edges`. NULL for a plain box.
} art_entry;

typedef struct art_run {
    const hb_kind *kind;
    const char *role; // NULL when the entries have only one role between them.
    const char *label;
    int first, count;
} art_run;

typedef struct art_entries {
    art_entry *items;
    art_run *runs;
    int count, run_count;
    art_labels labels; // Its arena holds the arrays too.
} art_entries;

// Follows --role, --index kind and --half-x. The caller frees `out` whatever happens.
hb_status art_list_entries(const hb_table *table, art_converter converter, int most,
                           art_entries *out, hb_error *error);

// As art_check_edges, for all of them.
hb_status art_check_entries(const art_entries *entries, int low, int high, const char *way_out,
                            hb_error *error);

// The kind's name and any role, for a comment.
void art_print_run_name(art_buffer *out, const art_run *run);

void art_entries_free(art_entries *entries);

#endif
