// Building the tables of two forms a little at a time, so that no step waits for a whole one.
#ifndef HB_GEOMETRY_PAIR_JOB_H
#define HB_GEOMETRY_PAIR_JOB_H

#include "geometry/footprint.h"
#include "mask/pair.h"

// Both are NULL when there is no table. For two masks they are one table, that of hb_pair_create.
// With a convex form they are of its footprints: outside `maybe` it misses, inside `sure` it hits,
// and the thin rim between needs the exact test.
typedef struct hb_pair_tables {
    const hb_pair *maybe, *sure;
} hb_pair_tables;

// What is kept fills a block from the bottom. What a job needs until it ends comes from the top.
typedef struct hb_arena {
    unsigned char *bytes;
    size_t bottom, top;
} hb_arena;

// Aligned to 8 bytes. NULL if there is no room.
void *hb_arena_keep(hb_arena *arena, size_t size);

typedef enum hb_pair_job_state { HB_JOB_GOING, HB_JOB_DONE, HB_JOB_OUT_OF_ROOM } hb_pair_job_state;

// Start with all zero. Arrays are by hb_footprint_type, after the form where they have two indexes.
typedef struct hb_pair_job {
    int stage;     // The pictures of a and of b, and then the two tables.
    bool is_begun; // The stage has its memory.
    int32_t next;  // Row of the footprints, or column of a view's copy.
    hb_bitmap footprints[2];
    hb_run spans[2];         // Of the footprints' latest row.
    hb_mask *pictures[2][2]; // NULL for a plain mask, which is its own.
    hb_pair_builder builder;
    hb_pair *tables[2];
} hb_pair_job;

// Works until it has used up `*credit`, which is in words written and may end below zero. Give it
// the same forms each time. They may have moved in memory, if their masks have not.
hb_pair_job_state hb_pair_job_advance(hb_pair_job *job, const hb_form *a, const hb_form *b,
                                      hb_arena *arena, int64_t *credit);

// What it takes to sample this many pixels of a view, in the same units.
static inline int64_t hb_sampling_work(int64_t pixels)
{
    return pixels * 3 / 4;
}

// Roughly the whole job's work, and the size of each of its tables.
int64_t hb_pair_job_work(const hb_form *a, const hb_form *b, uint64_t *table_bits);

#endif
