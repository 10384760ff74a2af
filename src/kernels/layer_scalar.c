#include "kernels/layer_kernels.h"

static inline uint32_t compare_boxes_scalar(const hb_layer *layer, uint32_t first, uint32_t count,
                                            hb_ibox box, int32_t above)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        const hb_ibox other = hb_layer_box(layer, first + i);
        bits |= (uint32_t)(hb_ibox_overlap(box, other) & (other.y0 > above)) << i;
    }
    return bits;
}

static void layer_search_scalar(const hb_layer *layer, hb_ibox box, hb_matches *matches)
{
    hb_layer_search(layer, box, matches, compare_boxes_scalar);
}

static void layer_join_scalar(const hb_layer *queries, uint32_t begin, uint32_t end,
                              const hb_layer *layer, hb_matches *matches)
{
    hb_layer_join(queries, begin, end, layer, matches, compare_boxes_scalar);
}

const hb_layer_kernels hb_layer_kernels_scalar = {layer_search_scalar, layer_join_scalar};

const hb_layer_kernels *hb_layer_kernels_active(void)
{
    static const hb_layer_kernels *const sets[HB_ISA_COUNT] = {HB_KERNEL_SETS(hb_layer_kernels)};
    return sets[hb_isa_active()];
}
