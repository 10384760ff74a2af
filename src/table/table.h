// How a table is stored: one array for each sort of item, each in table order.
#ifndef HB_TABLE_TABLE_H
#define HB_TABLE_TABLE_H

#include "base/bytes.h"

#include <hitbox/table.h>

// Clip time is counted in these, which hold whole milliseconds and ticks at 50 and 60 Hz exactly.
enum { HB_TICKS_PER_MS = 60 };

typedef struct hb_table_counts {
    size_t kinds, frames, parts, clips, clip_frames, name_bytes;
} hb_table_counts;

// An entry in a sorted index of names.
typedef struct hb_name_entry {
    const char *name;
    int number;
} hb_name_entry;

struct hb_table {
    hb_allocator allocator;
    hb_table_counts counts;
    hb_kind *kinds;
    hb_frame *frames;
    hb_part *parts;
    uint8_t *part_roles;  // The number of each part's role.
    uint32_t *part_masks; // For a mask part, its mask's place in `masks`.
    hb_clip *clips;
    int *clip_frames;
    int64_t *clip_frame_ends; // When each clip frame ends, in ticks from the start of its clip.
    hb_name_entry *kind_index;
    hb_name_entry *clip_index; // Sorted within each kind's stretch of `clips`.
    char *names;
    hb_mask **masks; // Parts with equal pixels share one. Has room for `counts.parts`.
    size_t mask_count;
    const char *roles[HB_MAX_ROLES];
    int role_count;
};

extern const hb_envelope hb_table_envelope;

// Checks everything about the kinds but whether names repeat, and counts their items.
hb_status hb_table_check(const hb_kind *kinds, int kind_count, hb_table_counts *counts,
                         hb_error *error);

// Refuses a name that is NULL, empty, too long or not UTF-8. `what` is "kind", "role" or "clip".
hb_status hb_check_name(const char *name, const char *what, hb_error *error);

// Sorts an index. Returns a name that occurs twice, or NULL.
const char *hb_sort_names(hb_name_entry *index, size_t count);

// The number that a sorted index gives a name, which may be NULL. -1 if it is not there.
int hb_find_name(const hb_name_entry *index, size_t count, const char *name);

// `ms` is from 0 to 10^15.
static inline int64_t hb_ticks_of(double ms)
{
    return ((int64_t)(ms * (2 * HB_TICKS_PER_MS)) + 1) / 2;
}

#endif
