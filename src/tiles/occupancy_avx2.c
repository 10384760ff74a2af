#include "tiles/occupancy.h"

#if HB_X86
#include <immintrin.h>

typedef struct squares_avx2 {
    __m256i first, last;
} squares_avx2;

// NaN becomes zero.
HB_AVX2 static inline __m256i square_at_avx2(const hb_occupancy_axis *axis, __m256 at, float offset)
{
    const __m256 square =
        _mm256_mul_ps(_mm256_add_ps(at, _mm256_set1_ps(offset)), _mm256_set1_ps(axis->scale));
    return _mm256_cvttps_epi32(
        _mm256_min_ps(_mm256_max_ps(square, _mm256_setzero_ps()), _mm256_set1_ps(axis->last)));
}

HB_AVX2 static inline squares_avx2 find_squares_avx2(const hb_occupancy_axis *axis, size_t i)
{
    const __m256 from = _mm256_loadu_ps(axis->from + i), to = _mm256_loadu_ps(axis->to + i);
    return (squares_avx2){square_at_avx2(axis, _mm256_min_ps(from, to), axis->before),
                          square_at_avx2(axis, _mm256_max_ps(from, to), axis->after)};
}

HB_AVX2 uint64_t hb_occupancy_mark_avx2(const hb_occupancy *occupancy,
                                        const hb_occupancy_axis *across,
                                        const hb_occupancy_axis *down)
{
    const __m256i columns = _mm256_set1_epi32(occupancy->columns);
    uint64_t marks = 0;
    for (size_t i = 0; i < HB_BULLET_GROUP; i += 8) {
        const squares_avx2 x = find_squares_avx2(across, i), y = find_squares_avx2(down, i);
        const __m256i wide = _mm256_sub_epi32(x.last, x.first);
        const __m256i tall = _mm256_sub_epi32(y.last, y.first);
        const __m256i large = _mm256_cmpgt_epi32(_mm256_max_epi32(wide, tall),
                                                 _mm256_set1_epi32(HB_OCCUPANCY_SPAN - 1));
        __m256i place = _mm256_add_epi32(_mm256_mullo_epi32(y.first, columns), x.first);
        const __m256i end =
            _mm256_add_epi32(place, _mm256_mullo_epi32(_mm256_andnot_si256(large, tall), columns));

        // Those with fewer rows read their last one again.
        __m256i found = large, more;
        do {
            const __m256i row = _mm256_min_epi32(place, end);
            const __m256i bytes =
                _mm256_i32gather_epi32((const void *)occupancy->bits, _mm256_srli_epi32(row, 3), 1);
            found = _mm256_or_si256(
                found, _mm256_srlv_epi32(bytes, _mm256_and_si256(row, _mm256_set1_epi32(7))));
            more = _mm256_cmpgt_epi32(end, place);
            place = _mm256_add_epi32(place, columns);
        } while (!_mm256_testz_si256(more, more));

        const __m256i beyond = _mm256_sllv_epi32(_mm256_set1_epi32(-2), wide);
        const __m256i clear =
            _mm256_cmpeq_epi32(_mm256_andnot_si256(beyond, found), _mm256_setzero_si256());
        marks |= (uint64_t)(~_mm256_movemask_ps(_mm256_castsi256_ps(clear)) & 0xff) << i;
    }
    return marks;
}
#endif
