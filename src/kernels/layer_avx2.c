#include "kernels/layer_kernels.h"

#if HB_X86
#include <immintrin.h>

HB_AVX2 static inline __m256i load_edges_avx2(const int32_t *edges)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)edges);
}

HB_AVX2 static inline uint32_t compare_eight_avx2(const hb_layer *layer, uint32_t first,
                                                  hb_ibox box, int32_t above)
{
    const __m256i top = load_edges_avx2(layer->y0 + first);
    const __m256i across = _mm256_and_si256(
        _mm256_cmpgt_epi32(_mm256_set1_epi32(box.x1), load_edges_avx2(layer->x0 + first)),
        _mm256_cmpgt_epi32(load_edges_avx2(layer->x1 + first), _mm256_set1_epi32(box.x0)));
    const __m256i down = _mm256_and_si256(
        _mm256_cmpgt_epi32(_mm256_set1_epi32(box.y1), top),
        _mm256_cmpgt_epi32(load_edges_avx2(layer->y1 + first), _mm256_set1_epi32(box.y0)));
    const __m256i all = _mm256_and_si256(_mm256_and_si256(across, down),
                                         _mm256_cmpgt_epi32(top, _mm256_set1_epi32(above)));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(all));
}

HB_AVX2 static inline uint32_t compare_boxes_avx2(const hb_layer *layer, uint32_t first,
                                                  uint32_t count, hb_ibox box, int32_t above)
{
    uint32_t bits = compare_eight_avx2(layer, first, box, above);
    if (count > 8)
        bits |= compare_eight_avx2(layer, first + 8, box, above) << 8;
    return _bzhi_u32(bits, count);
}

HB_AVX2 static void layer_search_avx2(const hb_layer *layer, hb_ibox box, hb_matches *matches)
{
    hb_layer_search(layer, box, matches, compare_boxes_avx2);
}

HB_AVX2 static void layer_join_avx2(const hb_layer *queries, uint32_t begin, uint32_t end,
                                    const hb_layer *layer, hb_matches *matches)
{
    hb_layer_join(queries, begin, end, layer, matches, compare_boxes_avx2);
}

const hb_layer_kernels hb_layer_kernels_avx2 = {layer_search_avx2, layer_join_avx2};
#endif
