// The broad phase of a large stage's present. Its bodies' boxes are kept a second time, with
// neighbours side by side in clusters, and a query looks only into the clusters that it meets.
//
// Queries may not change a stage, so the upkeep falls to posing. A cluster's box only grows as its
// bodies move, and once they have grown enough the bodies are sorted again.
#ifndef HB_SKELETON_CLUSTERS_H
#define HB_SKELETON_CLUSTERS_H

#include "base/memory.h"
#include "kernels/skeleton_kernels.h"

// With no more bodies than this, it is quicker to try them all.
enum { HB_MOST_UNCLUSTERED = 112 };

typedef struct hb_clusters {
    hb_cluster_columns columns;
    uint32_t *places;  // By slot: where it is among the members.
    uint64_t *keys;    // Room to sort.
    float sorted_size; // The sum of the clusters' sides, just after the sort,
    float growth;      // and what has been added to it since,
    size_t changes;    // by this many changes.
} hb_clusters;

// `capacity` is a multiple of HB_CLUSTER_BODIES.
void hb_clusters_lay_out(hb_clusters *clusters, size_t capacity, hb_layout *layout);

// `bounds` are those of the first `count` slots, and their stride is the capacity.
void hb_clusters_sort(hb_clusters *clusters, hb_float_columns bounds, size_t count);

// Follows a change to the bounds of one slot. Those of all the others are as last given.
void hb_clusters_update(hb_clusters *clusters, hb_float_columns bounds, size_t count, size_t slot);

#endif
