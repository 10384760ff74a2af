#include "skeleton/kernels.h"

#if HB_X86
#include <immintrin.h>

#define LANE_COUNT 16
#define LANES_NAME(name) name##_avx512
#define LANES_TARGET HB_AVX512
#define lanes __m512
#define lanes_load _mm512_loadu_ps
#define lanes_store _mm512_storeu_ps
#define lanes_splat _mm512_set1_ps
#define lanes_min _mm512_min_ps
#define lanes_max _mm512_max_ps
#define lanes_sooner(a, b) ((__m512)_mm512_min_epi32((__m512i)(a), (__m512i)(b)))
#define lanes_later(a, b) ((__m512)_mm512_max_epi32((__m512i)(a), (__m512i)(b)))
#define lanes_sqrt _mm512_sqrt_ps
#define lanes_at_most(a, b) ((uint64_t)_mm512_cmp_ps_mask(a, b, _CMP_LE_OQ))
#define lanes_if_less(a, b, yes, no)                                                               \
    _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), no, yes)
#define lanes_least _mm512_reduce_min_ps
#include "skeleton/kernels.inc"
#endif
