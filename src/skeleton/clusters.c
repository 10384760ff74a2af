#include "skeleton/clusters.h"

#include "base/sort.h"

void hb_clusters_lay_out(hb_clusters *clusters, size_t capacity, hb_layout *layout)
{
    hb_cluster_columns *columns = &clusters->columns;
    columns->member_stride = capacity;
    columns->stride = capacity / HB_CLUSTER_BODIES + HB_WIDEST_LANES;
    columns->member_bounds = hb_layout_add(layout, HB_BOUND_COLUMNS * capacity, sizeof(float));
    columns->bounds = hb_layout_add(layout, HB_BOUND_COLUMNS * columns->stride, sizeof(float));
    columns->slots = hb_layout_add(layout, capacity, sizeof(uint32_t));
    clusters->places = hb_layout_add(layout, capacity, sizeof(uint32_t));
    clusters->keys = hb_layout_add(layout, 2 * capacity, sizeof(uint64_t));
}

static bool box_is_empty(hb_float_columns bounds, size_t slot)
{
    return bounds.values[HB_BOUND_LOW * bounds.stride + slot] >
           bounds.values[HB_BOUND_HIGH * bounds.stride + slot];
}

static float low_side(hb_float_columns bounds, size_t axis, size_t slot)
{
    return bounds.values[(HB_BOUND_LOW + axis) * bounds.stride + slot];
}

// Sorts some bodies along the axis that they spread furthest on.
static void sort_along_longest_axis(hb_float_columns bounds, uint32_t *slots, size_t count,
                                    uint64_t *keys)
{
    size_t axis = 0;
    float start = 0, longest = 0;
    for (size_t k = 0; k < 3; k++) {
        float least = HB_STAGE_FAR, most = -HB_STAGE_FAR;
        for (size_t i = 0; i < count; i++) {
            least = hb_real_min(least, low_side(bounds, k, slots[i]));
            most = hb_real_max(most, low_side(bounds, k, slots[i]));
        }
        if (most - least > longest) {
            axis = k;
            start = least;
            longest = most - least;
        }
    }
    const float scale = longest > HB_RAY_LEAST_STEP ? UINT16_MAX / longest : 0;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)(int32_t)((low_side(bounds, axis, slots[i]) - start) * scale) *
                      HB_MAX_STAGE_BODIES +
                  slots[i];
    hb_sort_unique(keys, keys + count, count);
    for (size_t i = 0; i < count; i++)
        slots[i] = (uint32_t)(keys[i] % HB_MAX_STAGE_BODIES);
}

// Halves the bodies again and again, as in a k-d tree, until each share is one cluster.
static void split_into_clusters(hb_float_columns bounds, uint32_t *slots, size_t count,
                                uint64_t *keys)
{
    if (count <= HB_CLUSTER_BODIES)
        return;
    sort_along_longest_axis(bounds, slots, count, keys);
    const size_t half = (count / HB_CLUSTER_BODIES + 1) / 2 * HB_CLUSTER_BODIES;
    split_into_clusters(bounds, slots, half, keys);
    split_into_clusters(bounds, slots + half, count - half, keys);
}

// Copies a slot's box to its place, and grows its cluster's. Returns by how much, over the sides.
static float take_member_box(hb_clusters *clusters, hb_float_columns bounds, size_t slot)
{
    const hb_cluster_columns *columns = &clusters->columns;
    const size_t place = clusters->places[slot];
    float growth = 0;
    for (size_t k = 0; k < 3; k++) {
        const size_t low = HB_BOUND_LOW + k, high = HB_BOUND_HIGH + k;
        const float least = bounds.values[low * bounds.stride + slot],
                    most = bounds.values[high * bounds.stride + slot];
        columns->member_bounds[low * columns->member_stride + place] = least;
        columns->member_bounds[high * columns->member_stride + place] = most;
        float *start = &columns->bounds[low * columns->stride + place / HB_CLUSTER_BODIES];
        float *end = &columns->bounds[high * columns->stride + place / HB_CLUSTER_BODIES];
        const float before = hb_real_max(*end - *start, 0);
        *start = hb_real_min(*start, least);
        *end = hb_real_max(*end, most);
        growth += hb_real_max(*end - *start, 0) - before;
    }
    return growth;
}

static void empty_boxes(float *bounds, size_t stride)
{
    for (size_t k = 0; k < HB_BOUND_COLUMNS; k++)
        for (size_t i = 0; i < stride; i++)
            bounds[k * stride + i] = k < HB_BOUND_HIGH ? HB_STAGE_FAR : -HB_STAGE_FAR;
}

void hb_clusters_sort(hb_clusters *clusters, hb_float_columns bounds, size_t count)
{
    const hb_cluster_columns *columns = &clusters->columns;
    // Those that nothing can hit go last.
    size_t solid = 0, empty = count;
    for (uint32_t slot = 0; slot < bounds.stride; slot++)
        columns->slots[slot >= count                ? slot
                       : box_is_empty(bounds, slot) ? --empty
                                                    : solid++] = slot;
    split_into_clusters(bounds, columns->slots, solid, clusters->keys);

    empty_boxes(columns->member_bounds, columns->member_stride);
    empty_boxes(columns->bounds, columns->stride);
    for (uint32_t place = 0; place < bounds.stride; place++)
        clusters->places[columns->slots[place]] = place;
    clusters->sorted_size = clusters->growth = 0;
    clusters->changes = 0;
    for (size_t place = 0; place < solid; place++)
        clusters->sorted_size += take_member_box(clusters, bounds, columns->slots[place]);
}

void hb_clusters_update(hb_clusters *clusters, hb_float_columns bounds, size_t count, size_t slot)
{
    clusters->growth += take_member_box(clusters, bounds, slot);
    // However the bodies jump about, there are enough changes between two sorts to pay for one.
    if (++clusters->changes >= count / 4 && clusters->growth > clusters->sorted_size / 4)
        hb_clusters_sort(clusters, bounds, count);
}
