// Parts as the 8- and 16-bit formats hold them: boxes of whole pixels, with inclusive edges.
#ifndef ART_EXPORT_RETRO_EDGES_H
#define ART_EXPORT_RETRO_EDGES_H

#include "export/retro/options.h"

#include <hitbox/table.h>

typedef struct art_edges {
    int left, top, right, bottom;
} art_edges;

// Converts the parts of one table, and warns once of each sort of change that it makes.
typedef struct art_converter {
    const art_retro_options *options;
    bool keeps_masks; // Whether the format holds a mask beside its box.
    bool warned_of_masks, warned_of_fractions;
} art_converter;

// Refuses a --role that the table lacks.
hb_status art_check_role(const hb_table *table, const art_retro_options *options, hb_error *error);

// The pixels that a part touches, or pairs of them under --half-x. `*solid` is false when it has no
// area. Errors name the kind and the frame.
hb_status art_part_edges(art_converter *converter, const hb_kind *kind, int frame,
                         const hb_part *part, art_edges *out, bool *solid, hb_error *error);

// Refuses an edge outside `low` to `high`. The error names the kind and the frame.
hb_status art_check_edges(art_edges edges, int low, int high, const hb_kind *kind, int frame,
                          const char *way_out, hb_error *error);

#endif
