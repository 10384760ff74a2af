// Summaries, as text or as one line of JSON.
#ifndef ART_INSPECT_INFO_H
#define ART_INSPECT_INFO_H

#include "document/model.h"
#include "support/buffer.h"

// A clip's frame data, as a fighting game lists it. The three add up to its length.
typedef struct art_phases {
    int64_t startup, active, recovery;
    int64_t gaps; // Ticks within `active` on which the role is absent, as between two hits.
} art_phases;

// A rate of zero is 60. False if no tick of the clip shows the role.
bool art_count_phases(const hb_kind *kind, const hb_clip *clip, const char *role,
                      int ticks_per_second, art_phases *out);

// Any role in `options` is one of the table's.
void art_describe_table(const hb_table *table, const hb_describe_options *options, art_buffer *out);

// The model may be empty.
void art_describe_rig(const hb_rig *baked, const art_model *model, bool json, art_buffer *out);

#endif
