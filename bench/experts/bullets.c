// A vector box test or a grid of target sets, and then rows of 64 bits or a circle test.
#include "experts.h"

#include <immintrin.h>
#include <string.h>

// A target's strips are 64 px wide and start every 32, with clear margins, so that a bullet lies
// in one strip and needs no clipping.
enum { STRIP_PITCH = 32, MARGIN_ABOVE = 16, MARGIN_ROWS = 48, BATCH = 1024 };

#define INLINE static inline __attribute__((always_inline))

bool expert_set_bullet(expert_shooter *shooter, const hb_mask *mask)
{
    shooter->bullet_width = hb_mask_width(mask);
    shooter->bullet_height = hb_mask_height(mask);
    if (shooter->bullet_width > STRIP_PITCH || shooter->bullet_height > MARGIN_ABOVE)
        return false;
    for (int y = 0; y < shooter->bullet_height; y++)
        for (int x = 0; x < shooter->bullet_width; x++)
            shooter->bullet_rows[y] |= (uint64_t)hb_mask_get(mask, x, y) << x;
    return true;
}

expert_target expert_mask_target(const expert_shooter *shooter, const hb_mask *mask, int x, int y)
{
    const int width = hb_mask_width(mask), height = hb_mask_height(mask);
    const int strips = width / STRIP_PITCH + 3, rows = height + MARGIN_ROWS;
    const hb_vec2 reach = {(float)(width + shooter->bullet_width) / 2,
                           (float)(height + shooter->bullet_height) / 2};
    const expert_target target = {
        {(float)(x + width) - reach.x, (float)(y + height) - reach.y},  reach, x, y, width, height,
        bench_allocate((size_t)strips * (size_t)rows, sizeof(uint64_t))};
    for (int strip = 0; strip < strips; strip++)
        for (int row = 0; row < height; row++)
            for (int bit = 0; bit < 64; bit++)
                target.strips[strip * rows + MARGIN_ABOVE + row] |=
                    (uint64_t)hb_mask_get(mask, (strip - 1) * STRIP_PITCH + bit, row) << bit;
    return target;
}

expert_target expert_circle_target(hb_vec2 centre, float radius)
{
    return (expert_target){.middle = centre, .reach = {radius, radius}};
}

INLINE bool hits(const expert_shooter *it, const expert_target *target, float x, float y)
{
    if (it->circles) {
        const double dx = (double)x - target->middle.x, dy = (double)y - target->middle.y;
        return dx * dx + dy * dy < (double)target->reach.x * target->reach.x;
    }
    const int dx = (int)x - target->x, dy = (int)y - target->y;
    if ((unsigned)(dx + it->bullet_width - 1) >= (unsigned)(target->width + it->bullet_width - 1) ||
        (unsigned)(dy + it->bullet_height - 1) >=
            (unsigned)(target->height + it->bullet_height - 1))
        return false;
    const uint64_t *rows =
        target->strips + ((dx >> 5) + 1) * (target->height + MARGIN_ROWS) + MARGIN_ABOVE + dy;
    const __m128i shift = _mm_cvtsi32_si128(dx & (STRIP_PITCH - 1));
    __m256i shared = _mm256_setzero_si256();
    for (int row = 0; row < it->bullet_height; row += 4) {
        const __m256i theirs =
            _mm256_srl_epi64(_mm256_loadu_si256((const void *)(rows + row)), shift);
        const __m256i ours = _mm256_loadu_si256((const void *)(it->bullet_rows + row));
        shared = _mm256_or_si256(shared, _mm256_and_si256(theirs, ours));
    }
    return !_mm256_testz_si256(shared, shared);
}

// The sign bit says whether each of eight numbers is within `reach` of `middle`.
INLINE __m256 within(const float *numbers, __m256 middle, __m256 reach)
{
    const __m256 offset = _mm256_sub_ps(_mm256_loadu_ps(numbers), middle);
    return _mm256_sub_ps(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), offset), reach);
}

uint64_t expert_scan_one_target(void *shooter)
{
    enum { BLOCK = 32, MOST_BLOCKS = 1 << 15 };
    static uint32_t block_starts[MOST_BLOCKS], block_bits[MOST_BLOCKS];
    const expert_shooter *it = shooter;
    const expert_target *target = it->targets;
    const __m256 middle_x = _mm256_set1_ps(target->middle.x),
                 reach_x = _mm256_set1_ps(target->reach.x);
    const __m256 middle_y = _mm256_set1_ps(target->middle.y),
                 reach_y = _mm256_set1_ps(target->reach.y);
    const size_t count = it->count;
    uint64_t digest = 0;
    for (size_t frame = 0; frame < it->frames; frame++) {
        const float *x = it->x + frame * count, *y = it->y + frame * count;
        size_t blocks = 0;
        for (size_t start = 0; start < count; start += BLOCK) {
            __m256i inside[4];
            for (size_t i = 0; i < 4; i++)
                inside[i] = _mm256_castps_si256(
                    _mm256_and_ps(within(x + start + 8 * i, middle_x, reach_x),
                                  within(y + start + 8 * i, middle_y, reach_y)));
            const uint32_t bits = (uint32_t)_mm256_movemask_epi8(
                _mm256_packs_epi16(_mm256_packs_epi32(inside[0], inside[1]),
                                   _mm256_packs_epi32(inside[2], inside[3])));
            block_starts[blocks] = (uint32_t)start;
            block_bits[blocks] = bits;
            blocks += bits != 0;
        }
        for (size_t block = 0; block < blocks; block++) {
            for (uint32_t bits = block_bits[block]; bits; bits &= bits - 1) {
                const uint32_t bit = _tzcnt_u32(bits); // Packing has shuffled the lanes.
                const uint32_t i =
                    block_starts[block] + (bit & 3) + (bit >> 2 & 3) * 8 + (bit >> 4) * 4;
                if (i < count)
                    digest += hits(it, target, x[i], y[i]) * bench_pair_digest(i, 0);
            }
        }
    }
    return digest;
}

// The first and last cell of 2^shift px that a target reaches, on one axis.
INLINE int first_cell(float middle, float reach, int shift)
{
    return middle > reach ? (int)(middle - reach) >> shift : 0;
}

INLINE int last_cell(float middle, float reach, int shift, int cells)
{
    const int last = (int)(middle + reach) >> shift;
    return last < cells ? last : cells - 1;
}

INLINE uint64_t test_targets(const expert_shooter *it, uint64_t targets, size_t bullet, float x,
                             float y)
{
    uint64_t digest = 0;
    do {
        const uint64_t target = _tzcnt_u64(targets);
        digest += hits(it, &it->targets[target], x, y) * bench_pair_digest(bullet, target);
    } while (targets &= targets - 1);
    return digest;
}

// Each cell holds the set of the targets that reach it. The grid is made again each frame.
INLINE uint64_t run_grid(const expert_shooter *it, int shift)
{
    static uint64_t grid[(2048 >> 3) * ((SCREEN_HEIGHT >> 3) + 1)];
    const int columns = 2048 >> shift, rows = (SCREEN_HEIGHT >> shift) + 1;
    uint64_t digest = 0;
    for (size_t frame = 0; frame < it->frames; frame++) {
        const float *x = it->x + frame * it->count, *y = it->y + frame * it->count;
        memset(grid, 0, sizeof *grid * (size_t)(columns * rows));
        for (int number = 0; number < it->target_count; number++) {
            const hb_vec2 middle = it->targets[number].middle, reach = it->targets[number].reach;
            const int left = first_cell(middle.x, reach.x, shift),
                      right = last_cell(middle.x, reach.x, shift, columns);
            const int bottom = last_cell(middle.y, reach.y, shift, rows);
            for (int row = first_cell(middle.y, reach.y, shift); row <= bottom; row++)
                for (int column = left; column <= right; column++)
                    grid[row * columns + column] |= UINT64_C(1) << number;
        }
        for (size_t start = 0; start < it->count; start += BATCH) {
            const size_t count = it->count - start < BATCH ? it->count - start : BATCH;
            uint32_t cells[BATCH], close[BATCH + 1], close_count = 0;
            for (size_t i = 0; i < count; i++)
                cells[i] = (uint32_t)(((int)y[start + i] >> shift) * columns +
                                      ((int)x[start + i] >> shift));
            for (uint32_t i = 0; i < count; i++) {
                close[close_count] = i;
                close_count += grid[cells[i]] != 0;
            }
            for (uint32_t i = 0; i < close_count; i++) {
                // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): written above
                const size_t bullet = start + close[i];
                digest += test_targets(it, grid[cells[close[i]]], bullet, x[bullet], y[bullet]);
            }
        }
    }
    return digest;
}

uint64_t expert_grid_8(void *shooter)
{
    return run_grid(shooter, 3);
}

uint64_t expert_grid_16(void *shooter)
{
    return run_grid(shooter, 4);
}

uint64_t expert_grid_32(void *shooter)
{
    return run_grid(shooter, 5);
}

enum {
    BAND_SHIFT = 2,
    COLUMNS = (SCREEN_WIDTH >> BAND_SHIFT) + 2,
    ROWS = (SCREEN_HEIGHT >> BAND_SHIFT) + 2
};

// Toggles each target's bit at both of its ends, and then runs along them.
INLINE void fill_bands(const expert_shooter *it, uint64_t *bands, int count, bool across)
{
    memset(bands, 0, sizeof *bands * (size_t)(count + 1));
    for (int number = 0; number < it->target_count; number++) {
        const expert_target *target = &it->targets[number];
        const float middle = across ? target->middle.x : target->middle.y;
        const float reach = across ? target->reach.x : target->reach.y;
        bands[first_cell(middle, reach, BAND_SHIFT)] ^= UINT64_C(1) << number;
        bands[last_cell(middle, reach, BAND_SHIFT, count) + 1] ^= UINT64_C(1) << number;
    }
    uint64_t open = 0;
    for (int i = 0; i < count; i++)
        bands[i] = open ^= bands[i];
}

// A set of targets for each column and for each row: a box test against all 64 in two loads.
uint64_t expert_rows_and_columns(void *shooter)
{
    static uint64_t in_column[COLUMNS + 1], in_row[ROWS + 1];
    const expert_shooter *it = shooter;
    uint64_t digest = 0;
    for (size_t frame = 0; frame < it->frames; frame++) {
        const float *x = it->x + frame * it->count, *y = it->y + frame * it->count;
        fill_bands(it, in_column, COLUMNS, true);
        fill_bands(it, in_row, ROWS, false);
        for (size_t start = 0; start < it->count; start += BATCH) {
            const size_t count = it->count - start < BATCH ? it->count - start : BATCH;
            uint32_t columns[BATCH], rows[BATCH], close[BATCH + 1], close_count = 0;
            for (size_t i = 0; i < count; i++) {
                columns[i] = (uint32_t)((int)x[start + i] >> BAND_SHIFT);
                rows[i] = (uint32_t)((int)y[start + i] >> BAND_SHIFT);
            }
            for (uint32_t i = 0; i < count; i++) {
                close[close_count] = i;
                close_count += (in_column[columns[i]] & in_row[rows[i]]) != 0;
            }
            for (uint32_t i = 0; i < close_count; i++) {
                // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): written above
                const size_t bullet = start + close[i];
                const uint64_t targets = in_column[columns[close[i]]] & in_row[rows[close[i]]];
                digest += test_targets(it, targets, bullet, x[bullet], y[bullet]);
            }
        }
    }
    return digest;
}
