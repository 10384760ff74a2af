#include "kernels/layer_kernels.h"
#include "kernels/simd128.h"

#if HB_SIMD128
static inline uint32_t compare_four_simd128(const hb_layer *layer, uint32_t first, hb_ibox box,
                                            int32_t above)
{
    const hb_i32x4 top = hb_load_x4(layer->y0 + first);
    return hb_lane_bits_x4((hb_load_x4(layer->x0 + first) < box.x1) &
                           (hb_load_x4(layer->x1 + first) > box.x0) & (top < box.y1) &
                           (hb_load_x4(layer->y1 + first) > box.y0) & (top > above));
}

static inline uint32_t compare_boxes_simd128(const hb_layer *layer, uint32_t first, uint32_t count,
                                             hb_ibox box, int32_t above)
{
    uint32_t bits = compare_four_simd128(layer, first, box, above);
    for (uint32_t i = 4; i < count; i += 4)
        bits |= compare_four_simd128(layer, first + i, box, above) << i;
    return bits & ((1U << count) - 1);
}

static void layer_search_simd128(const hb_layer *layer, hb_ibox box, hb_matches *matches)
{
    hb_layer_search(layer, box, matches, compare_boxes_simd128);
}

static void layer_join_simd128(const hb_layer *queries, uint32_t begin, uint32_t end,
                               const hb_layer *layer, hb_matches *matches)
{
    hb_layer_join(queries, begin, end, layer, matches, compare_boxes_simd128);
}

const hb_layer_kernels hb_layer_kernels_simd128 = {layer_search_simd128, layer_join_simd128};
#endif
