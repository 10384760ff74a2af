#include "kernels/layer_kernels.h"

#if HB_X86
#include <immintrin.h>

HB_AVX512 static inline uint32_t compare_boxes_avx512(const hb_layer *layer, uint32_t first,
                                                      uint32_t count, hb_ibox box, int32_t above)
{
    const __m512i top = _mm512_loadu_si512(layer->y0 + first);
    __mmask16 bits = _mm512_cmplt_epi32_mask(_mm512_set1_epi32(above), top);
    bits = _mm512_mask_cmpgt_epi32_mask(bits, _mm512_set1_epi32(box.y1), top);
    bits = _mm512_mask_cmplt_epi32_mask(bits, _mm512_set1_epi32(box.y0),
                                        _mm512_loadu_si512(layer->y1 + first));
    bits = _mm512_mask_cmpgt_epi32_mask(bits, _mm512_set1_epi32(box.x1),
                                        _mm512_loadu_si512(layer->x0 + first));
    bits = _mm512_mask_cmplt_epi32_mask(bits, _mm512_set1_epi32(box.x0),
                                        _mm512_loadu_si512(layer->x1 + first));
    return _bzhi_u32(_cvtmask16_u32(bits), count);
}

HB_AVX512 static void layer_search_avx512(const hb_layer *layer, hb_ibox box, hb_matches *matches)
{
    hb_layer_search(layer, box, matches, compare_boxes_avx512);
}

HB_AVX512 static void layer_join_avx512(const hb_layer *queries, uint32_t begin, uint32_t end,
                                        const hb_layer *layer, hb_matches *matches)
{
    hb_layer_join(queries, begin, end, layer, matches, compare_boxes_avx512);
}

const hb_layer_kernels hb_layer_kernels_avx512 = {layer_search_avx512, layer_join_avx512};
#endif
