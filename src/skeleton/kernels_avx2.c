#include "skeleton/kernels.h"

#if HB_X86
#include <immintrin.h>

HB_AVX2 static inline float least_lane_avx2(__m256 values)
{
    __m128 least = _mm_min_ps(_mm256_castps256_ps128(values), _mm256_extractf128_ps(values, 1));
    least = _mm_min_ps(least, _mm_movehl_ps(least, least));
    return _mm_cvtss_f32(_mm_min_ss(least, _mm_movehdup_ps(least)));
}

#define LANE_COUNT 8
#define LANES_NAME(name) name##_avx2
#define LANES_TARGET HB_AVX2
#define lanes __m256
#define lanes_load _mm256_loadu_ps
#define lanes_store _mm256_storeu_ps
#define lanes_splat _mm256_set1_ps
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_sooner(a, b) ((__m256)_mm256_min_epi32((__m256i)(a), (__m256i)(b)))
#define lanes_later(a, b) ((__m256)_mm256_max_epi32((__m256i)(a), (__m256i)(b)))
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_at_most(a, b)                                                                        \
    ((uint64_t)(uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ)))
#define lanes_if_less(a, b, yes, no) _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_LT_OQ))
#define lanes_least least_lane_avx2
#include "skeleton/kernels.inc"
#endif
