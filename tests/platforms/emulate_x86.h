// Included before the core, this runs its AVX2 and AVX-512 kernels on any x86-64 CPU, through
// SIMDe. It checks their answers, and says nothing of their speed.
#ifndef TEST_PLATFORMS_EMULATE_X86_H
#define TEST_PLATFORMS_EMULATE_X86_H

#define HB_EMULATE_X86
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define _MM_FROUND_NO_EXC SIMDE_MM_FROUND_NO_EXC
#define __mmask16 simde__mmask16

// SIMDe's own aliases refuse a pointer to void, and have the wrong arguments.
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#undef _mm256_i32gather_epi32
#define _mm256_i32gather_epi32 simde_mm256_i32gather_epi32

// Those that SIMDe 0.7 lacks, each as two halves.
#define EMULATE_HALVES(function, a)                                                                \
    _mm512_inserti64x4(_mm512_castsi256_si512(function(_mm512_castsi512_si256(a))),                \
                       function(_mm512_extracti64x4_epi64(a, 1)), 1)

#ifndef _mm512_cvttps_epi32
#define TRUNCATE_HALF(half) _mm256_cvttps_epi32(_mm256_castsi256_ps(half))
#define _mm512_cvttps_epi32(a) EMULATE_HALVES(TRUNCATE_HALF, _mm512_castps_si512(a))
#endif

#ifndef _mm512_cvt_roundps_epi32
#define FLOOR_HALF(half) _mm256_cvttps_epi32(_mm256_floor_ps(_mm256_castsi256_ps(half)))
#define _mm512_cvt_roundps_epi32(a, rounding)                                                      \
    ((void)sizeof(char[((rounding)&3) == _MM_FROUND_TO_NEG_INF ? 1 : -1]),                         \
     EMULATE_HALVES(FLOOR_HALF, _mm512_castps_si512(a)))
#endif

#ifndef _mm512_i32gather_epi32
#define _mm512_i32gather_epi32(index, base, scale)                                                 \
    _mm512_inserti64x4(                                                                            \
        _mm512_castsi256_si512(                                                                    \
            _mm256_i32gather_epi32((const void *)(base), _mm512_castsi512_si256(index), scale)),   \
        _mm256_i32gather_epi32((const void *)(base), _mm512_extracti64x4_epi64(index, 1), scale),  \
        1)
#endif

#ifndef _mm512_reduce_add_epi32
#define _mm512_reduce_add_epi32(a)                                                                 \
    (lanes_sum_avx2((lanes_i32_avx2)_mm512_castsi512_si256(a)) +                                   \
     lanes_sum_avx2((lanes_i32_avx2)_mm512_extracti64x4_epi64(a, 1)))
#endif

#ifndef _mm512_reduce_min_ps
#define _mm512_reduce_min_ps(a)                                                                    \
    lanes_least_avx2(                                                                              \
        _mm256_min_ps(_mm512_castps512_ps256(a),                                                   \
                      _mm256_castsi256_ps(_mm512_extracti64x4_epi64(_mm512_castps_si512(a), 1))))
#endif

#endif
