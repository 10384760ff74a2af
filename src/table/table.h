// How a table is stored: one array for each sort of item, each in table order.
#ifndef HB_TABLE_TABLE_H
#define HB_TABLE_TABLE_H

#include "base/data.h"
#include "base/names.h"

#include <hitbox/table.h>

// Clip time is counted in these, which hold whole milliseconds and ticks at 50 and 60 Hz exactly.
enum { HB_CLIP_UNITS_PER_MS = 60 };

typedef struct hb_table_counts {
    size_t kinds, frames, parts, clips, clip_frames, name_bytes;
    hb_data_size data;
} hb_table_counts;

struct hb_table {
    hb_allocator allocator;
    hb_table_counts counts;
    hb_kind *kinds;
    hb_frame *frames;
    hb_part *parts;
    uint8_t *part_roles; // The number of each part's role.
    uint16_t *part_numbers_in_role;
    uint32_t *part_masks; // For a mask part, its mask's place in `masks`.
    hb_clip *clips;
    int *clip_frames;
    int64_t *clip_frame_ends; // When each clip frame ends, in units from the start of its clip.
    hb_name_entry *kind_index;
    hb_name_entry *clip_index; // Sorted within each kind's stretch of `clips`.
    char *names;
    hb_mask **masks; // Parts with equal pixels share one. Has room for `counts.parts`.
    size_t mask_count;
    const char *roles[HB_MAX_ROLES];
    int role_count;

    hb_kind_labels *kind_labels;
    hb_data *clip_data;
    hb_frame_labels *frame_labels;
    hb_label *part_labels;
    hb_data_room data_room;
};

extern const hb_envelope hb_table_envelope;

// Checks everything about the kinds but whether names repeat, and counts their items.
hb_status hb_table_check(const hb_kind *kinds, int kind_count, hb_table_counts *counts,
                         hb_error *error);

// Checks the labels, which may be NULL, of kinds that have passed hb_table_check.
hb_status hb_table_check_labels(const hb_kind *kinds, const hb_kind_labels *labels,
                                hb_table_counts *counts, hb_error *error);

// Fills in the labels of a table whose kinds have been copied.
void hb_table_copy_labels(hb_table *table, const hb_kind_labels *labels);

// Every name and key has text, so a table with none has no labels or data.
static inline bool hb_table_has_labels(const hb_table_counts *counts)
{
    return counts->data.text_bytes > 0;
}

// `ms` is from 0 to 10^15.
static inline int64_t hb_clip_units(double ms)
{
    return ((int64_t)(ms * (2 * HB_CLIP_UNITS_PER_MS)) + 1) / 2;
}

#endif
