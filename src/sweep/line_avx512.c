// line.c's walk, sixteen rows at a time. Nearly all lines then end in the first round, hit or miss,
// so there is no branch to guess.
#include "sweep/line.h"

#if HB_X86
#include <immintrin.h>

// Without optimisation, GCC's own macros for some of these pass a mask as a signed number.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

enum {
    // Products then stay below 2^21, and are exact as floats. With a half added, the error in
    // dividing one is too small to cross a whole number, however the machine rounds.
    SHORT_LINE = 1023,
    // Columns to a row. Below this a row's stretch is at most 25 bits, and lies within four bytes.
    SHALLOW_LINE = 11,
    // Sixteen rows of such a table lie within two vectors.
    NARROW_TABLE = 62,
};

// In the line's terms: for each of sixteen rows, the offsets that the line comes near.
typedef struct stretches_avx512 {
    __m512i first, last;
    __m512 entry; // When it comes near the row, in units of 1 / (run * rise).
    __mmask16 used;
} stretches_avx512;

// An upright line goes one column across, so that times have a unit. `last.x` cuts that off again.
static inline int32_t run_of_line(const hb_line *line)
{
    return line->way.x + !line->way.x;
}

HB_AVX512 static inline __m512i lanes_avx512(void)
{
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

// Row y is near from where the line leaves row y - 1 to where it reaches row y + 1.
HB_AVX512 HB_FORCE_INLINE stretches_avx512 find_stretches_avx512(const hb_line *line, int32_t top)
{
    const float run = (float)run_of_line(line), rise = (float)line->way.y, per_row = 1 / rise;
    const __m512i y = _mm512_add_epi32(lanes_avx512(), _mm512_set1_epi32(top));
    const __m512 entry =
        _mm512_fmsub_ps(_mm512_cvtepi32_ps(y), _mm512_set1_ps(run), _mm512_set1_ps(run));
    const __m512 scale = _mm512_set1_ps(per_row);
    const __m512 before = _mm512_fmadd_ps(entry, scale, _mm512_set1_ps(0.5F * per_row));
    const __m512 after =
        _mm512_fmadd_ps(entry, scale, _mm512_set1_ps((2 * run + rise - 0.5F) * per_row));
    const __m512i first =
        _mm512_max_epi32(_mm512_cvttps_epi32(before), _mm512_set1_epi32(line->first.x));
    const __m512i last =
        _mm512_min_epi32(_mm512_cvttps_epi32(after), _mm512_set1_epi32(line->last.x));
    const __mmask16 in_table = _mm512_cmple_epi32_mask(y, _mm512_set1_epi32(line->last.y));
    return (stretches_avx512){first, last, entry,
                              _mm512_mask_cmple_epi32_mask(in_table, first, last)};
}

_Static_assert(HB_PAIR_PADDING >= 128, "two vectors can be read from any of a table's rows");

// Thirty-two bits from each of the places `low` in 128 bytes. A gather takes longer.
HB_AVX512 static inline __m512i pick_bits_avx512(const char *bytes, __m512i low)
{
    const __m512i one = _mm512_loadu_si512(bytes), two = _mm512_loadu_si512(bytes + 64);
    const __m512i word = _mm512_srli_epi32(low, 5), ones = _mm512_set1_epi32(-1);
    const __m512i here = _mm512_permutex2var_epi32(one, word, two);
    const __m512i next = _mm512_permutex2var_epi32(one, _mm512_sub_epi32(word, ones), two);
    const __m512i from_here = _mm512_sllv_epi32(ones, _mm512_and_si512(low, _mm512_set1_epi32(31)));
    enum { SELECT = 0xca };
    return _mm512_rorv_epi32(_mm512_ternarylogic_epi32(from_here, here, next, SELECT), low);
}

// The table's bits in each stretch, from its left end on screen. Unused rows hold rubbish.
HB_AVX512 HB_FORCE_INLINE __m512i stretch_bits_avx512(const hb_pair *pair, const hb_line *line,
                                                      int32_t top, const stretches_avx512 *rows)
{
    const int32_t width = (int32_t)pair->width, row = line->from.y - pair->y0 + line->sign.y * top;
    const int32_t skipped = hb_max(row - (15 & line->sign.y >> 1), 0) * width & -32;
    const char *bytes = (const char *)hb_pair_words(pair) + (skipped >> 3);
    const __m512i start = _mm512_add_epi32(
        _mm512_mullo_epi32(lanes_avx512(), _mm512_set1_epi32(line->sign.y * width)),
        _mm512_set1_epi32(row * width + line->from.x - pair->x0 - skipped));
    const __m512i low = _mm512_mask_sub_epi32(_mm512_add_epi32(start, rows->first),
                                              (__mmask16)(line->sign.x >> 1), start, rows->last);
    const __m512i bits =
        width <= NARROW_TABLE
            ? pick_bits_avx512(bytes, low)
            : _mm512_srlv_epi32(
                  _mm512_mask_i32gather_epi32(low, rows->used, _mm512_srli_epi32(low, 3), bytes, 1),
                  _mm512_and_si512(low, _mm512_set1_epi32(7)));
    const __m512i beyond =
        _mm512_sllv_epi32(_mm512_set1_epi32(-2), _mm512_sub_epi32(rows->last, rows->first));
    return _mm512_andnot_si512(beyond, bits);
}

// When the line comes near the first offset that hits in each stretch, in the units of `entry`.
HB_AVX512 HB_FORCE_INLINE __m512 entries_avx512(const hb_line *line, const stretches_avx512 *rows,
                                                __m512i bits)
{
    // Going right that is the lowest bit, and going left the highest: a float's exponent.
    const __mmask16 leftward = (__mmask16)(line->sign.x >> 1);
    const __m512i negated = _mm512_sub_epi32(_mm512_setzero_si512(), bits);
    const __m512 place = _mm512_getexp_ps(
        _mm512_cvt_roundepi32_ps(_mm512_mask_and_epi32(bits, (__mmask16)~leftward, bits, negated),
                                 _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC));
    const __m512 rise = _mm512_set1_ps((float)line->way.y);
    const __m512 left_end = _mm512_fmsub_ps(
        _mm512_cvtepi32_ps(_mm512_mask_blend_epi32(leftward, rows->first, rows->last)), rise, rise);
    return _mm512_max_ps(
        _mm512_fmadd_ps(place, _mm512_mask_sub_ps(rise, leftward, _mm512_setzero_ps(), rise),
                        left_end),
        _mm512_max_ps(rows->entry, _mm512_setzero_ps()));
}

// The time stays in a vector, as moving it out and back is slow.
typedef struct answer_avx512 {
    __m128i time; // In the lowest lane.
    bool hit;
} answer_avx512;

HB_AVX512 static inline answer_avx512 answer_of_avx512(hb_time time)
{
    return (answer_avx512){_mm_cvtsi32_si128((int32_t)(time % HB_TIME_END)), time != HB_TIME_NEVER};
}

HB_AVX512 static inline hb_time time_of_avx512(answer_avx512 answer)
{
    return (hb_time)_mm_cvtsi128_si32(answer.time) | -(hb_time)!answer.hit;
}

// Looks at the rows from `top`. False if the line must be followed further. A hit in the last row
// waits for that, as the row after it may be reached sooner.
HB_AVX512 HB_FORCE_INLINE bool line_ends_avx512(const hb_pair *pair, const hb_line *line,
                                                int32_t top, answer_avx512 *answer)
{
    const stretches_avx512 rows = find_stretches_avx512(line, top);
    const __m512i bits = stretch_bits_avx512(pair, line, top, &rows);
    const __mmask16 hit = _mm512_mask_test_epi32_mask(rows.used, bits, bits);
    if (HB_UNLIKELY(((hit & 0x7fff) | (~rows.used & 0x8000)) == 0))
        return false;
    // Only the first two rows that hit can be the soonest.
    const float whole = (float)run_of_line(line) * (float)line->way.y;
    const __m128 two = _mm512_castps512_ps128(
        _mm512_mask_compress_ps(_mm512_set1_ps(whole - 1), hit, entries_avx512(line, &rows, bits)));
    const __m128d soonest = _mm_cvtps_pd(_mm_min_ps(two, _mm_movehdup_ps(two)));
    // A time is a whole share of the run or the rise, so 2^-12 covers the rounding and no more.
    const __m128d time =
        _mm_mask_fmadd_pd(soonest, 3, _mm_set1_pd(0x1p31 / whole), _mm_set1_pd(0x1p-12));
    *answer = (answer_avx512){_mm_cvttpd_epi32(time), hit != 0};
    return true;
}

HB_AVX512 HB_NO_INLINE static hb_time follow_further_avx512(const hb_pair *pair, hb_ivec from,
                                                            hb_ivec to)
{
    const hb_line line = hb_line_through(pair, from, to);
    answer_avx512 answer;
    for (int32_t top = hb_line_top(&line) + 15; !line_ends_avx512(pair, &line, top, &answer);)
        top += 15;
    return time_of_avx512(answer);
}

HB_AVX512 HB_FORCE_INLINE answer_avx512 follow_line_avx512(const hb_pair *pair, hb_ivec from,
                                                           hb_ivec to)
{
    const hb_line line = hb_line_through(pair, from, to);
    if (HB_UNLIKELY((line.way.x | line.way.y) > SHORT_LINE ||
                    line.way.x >= SHALLOW_LINE * line.way.y))
        return answer_of_avx512(hb_pair_line_scalar(pair, from, to));
    const int32_t top = hb_line_top(&line);
    if (HB_UNLIKELY((line.last.x < line.first.x) | (line.last.y < top)))
        return answer_of_avx512(HB_TIME_NEVER);
    answer_avx512 answer;
    return line_ends_avx512(pair, &line, top, &answer)
               ? answer
               : answer_of_avx512(follow_further_avx512(pair, from, to));
}

HB_AVX512 hb_time hb_pair_line_avx512(const hb_pair *pair, hb_ivec from, hb_ivec to)
{
    return time_of_avx512(follow_line_avx512(pair, from, to));
}

HB_AVX512 bool hb_pair_sweep_avx512(const hb_pair *pair, int dx0, int dy0, int dx1, int dy1,
                                    float *time)
{
    const answer_avx512 answer = follow_line_avx512(pair, (hb_ivec){dx0, dy0}, (hb_ivec){dx1, dy1});
    if (time)
        _mm_mask_storeu_ps(
            time, answer.hit,
            _mm_mul_ps(_mm_cvtepi32_ps(answer.time), _mm_set1_ps(hb_time_to_float(1))));
    return answer.hit;
}

#pragma GCC diagnostic pop
#endif
