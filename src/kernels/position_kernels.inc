// The loops of position_kernels.h.

// For WebAssembly, Clang makes slow vectors of loops over pairs. There, each loop below is left
// only the last few.
#if defined(__wasm__) && LANE_COUNT == 4
#define SPLITS_PAIRS 1

// One of the two 32-bit halves of each of four pairs.
LANES_INLINE lanes_u32 LANES(halves_of)(const void *pairs, bool second)
{
    const lanes_u32 a = lanes_load((const uint32_t *)pairs);
    const lanes_u32 b = lanes_load((const uint32_t *)pairs + LANE_COUNT);
    return second ? __builtin_shufflevector(a, b, 1, 3, 5, 7)
                  : __builtin_shufflevector(a, b, 0, 2, 4, 6);
}
#else
#define SPLITS_PAIRS 0
#endif

// Whether the handles are live, and those of slots that follow one another, as they often are.
LANES_INLINE bool LANES(handles_run_on)(const uint32_t *living, size_t slots,
                                        const uint64_t *handles, size_t count)
{
    const uint32_t first = (uint32_t)handles[0];
    if (first + (uint64_t)count > slots || (uint32_t)handles[count - 1] != first + count - 1)
        return false;
    uint64_t differ = 0;
    uint32_t least = UINT32_MAX;
    size_t i = 0;
#if SPLITS_PAIRS
    lanes_u32 wrong = lanes_splat(0U), numbers = (lanes_u32)lanes_numbers() + first;
    for (; i + LANE_COUNT <= count; i += LANE_COUNT, numbers += LANE_COUNT) {
        const lanes_u32 generations = lanes_load(living + first + i);
        wrong |= (LANES(halves_of)(handles + i, false) ^ numbers) |
                 (LANES(halves_of)(handles + i, true) ^ generations) |
                 (lanes_u32)lanes_where(generations == 0U);
    }
    differ = lanes_any((lanes_i32)wrong);
#endif
    for (; i < count; i++) {
        const uint32_t generation = living[first + i];
        differ |= handles[i] ^ ((uint64_t)generation << 32 | (first + i));
        least = generation < least ? generation : least;
    }
    return !differ && least;
}

LANES_KERNEL bool LANES(handles_are_live)(const uint32_t *living, size_t slots,
                                          const uint64_t *handles, size_t count)
{
    enum { RUN = 64 };
    for (size_t first = 0; first < count; first += RUN) {
        const size_t size = hb_min_size(RUN, count - first);
        if (LANES(handles_run_on)(living, slots, handles + first, size))
            continue;
        for (size_t i = first; i < first + size; i++) {
            const uint32_t slot = (uint32_t)handles[i], generation = (uint32_t)(handles[i] >> 32);
            if (slot >= slots || living[slot] != generation || !generation)
                return false;
        }
    }
    return true;
}

LANES_KERNEL bool LANES(positions_are_valid)(const float *x, const float *y, size_t count)
{
    // Without their signs, floats order as their bits do, and NaN comes last.
    lanes_i32 largest = lanes_splat(0);
    size_t i = 0;
    for (; i + LANE_COUNT <= count; i += LANE_COUNT) {
        const lanes_i32 across = lanes_bits_of_float(lanes_load(x + i)) & INT32_MAX;
        const lanes_i32 down = lanes_bits_of_float(lanes_load(y + i)) & INT32_MAX;
        const lanes_i32 larger = lanes_max(across, down);
        largest = lanes_max(largest, larger);
    }
    const lanes_i32 limit = lanes_bits_of_float(lanes_splat((float)HB_MAX_POSITION));
    bool valid = !lanes_any(lanes_where(largest > limit));
    for (; i < count; i++)
        valid &= hb_position_is_valid((hb_vec2){x[i], y[i]});
    return valid;
}

LANES_KERNEL void LANES(snap_positions)(const float *x, const float *y, size_t count, hb_ivec *out)
{
    const float scale = HB_GRID;
    size_t i = 0;
    for (; i + LANE_COUNT <= count; i += LANE_COUNT) {
        const lanes_i32 xs = lanes_floor(lanes_load(x + i) * scale);
        const lanes_i32 ys = lanes_floor(lanes_load(y + i) * scale);
#if SPLITS_PAIRS
        lanes_store((int32_t *)(void *)(out + i), __builtin_shufflevector(xs, ys, 0, 4, 1, 5));
        lanes_store((int32_t *)(void *)(out + i + 2), __builtin_shufflevector(xs, ys, 2, 6, 3, 7));
#else
        int32_t across[LANE_COUNT], down[LANE_COUNT];
        lanes_store(across, xs);
        lanes_store(down, ys);
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            out[i + lane] = (hb_ivec){across[lane], down[lane]};
#endif
    }
    for (; i < count; i++)
        out[i] = hb_snap((hb_vec2){x[i], y[i]});
}

LANES_KERNEL bool LANES(move_run)(const uint64_t *handles, const hb_ivec *restrict to, size_t count,
                                  hb_ivec *restrict positions, uint32_t *restrict stamps,
                                  uint32_t stamp, bool *any_moved)
{
    const uint32_t first = (uint32_t)handles[0];
    if ((uint32_t)handles[count - 1] != first + count - 1)
        return false;
    positions += first;
    stamps += first;
    uint32_t differ = 0, least = UINT32_MAX, moved = 0;
    const size_t split = SPLITS_PAIRS ? count / LANE_COUNT * LANE_COUNT : 0;
#if SPLITS_PAIRS
    lanes_u32 wrong = lanes_splat(0U), numbers = (lanes_u32)lanes_numbers() + first;
    for (size_t i = 0; i < split; i += LANE_COUNT, numbers += LANE_COUNT)
        wrong |= (LANES(halves_of)(handles + i, false) ^ numbers) |
                 (lanes_u32)lanes_where(lanes_load(stamps + i) == 0U);
    differ = lanes_any((lanes_i32)wrong);
#endif
    for (uint32_t i = (uint32_t)split; i < (uint32_t)count; i++) {
        differ |= (uint32_t)handles[i] ^ (first + i);
        least = stamps[i] < least ? stamps[i] : least;
    }
    if (differ || !least)
        return false;
#if SPLITS_PAIRS
    lanes_mask all_stay = lanes_splat(-1);
    for (size_t i = 0; i < split; i += LANE_COUNT) {
        const uint32_t *old = (const void *)(positions + i), *fresh = (const void *)(to + i);
        const lanes_u32 moves[] = {lanes_load(old) ^ lanes_load(fresh),
                                   lanes_load(old + LANE_COUNT) ^ lanes_load(fresh + LANE_COUNT)};
        const lanes_mask stays =
            lanes_where((LANES(halves_of)(moves, false) | LANES(halves_of)(moves, true)) == 0U);
        lanes_store(stamps + i, lanes_select(stays, lanes_load(stamps + i), lanes_splat(stamp)));
        all_stay &= stays;
    }
    moved = lanes_any(~all_stay);
#endif
    for (size_t i = split; i < count; i++) {
        const uint32_t moves = (uint32_t)((positions[i].x ^ to[i].x) | (positions[i].y ^ to[i].y));
        const uint32_t old = stamps[i];
        stamps[i] = old ^ ((old ^ stamp) & (0U - (moves != 0)));
        moved |= moves;
    }
    memcpy(positions, to, count * sizeof *to);
    *any_moved = moved;
    return true;
}

static const hb_position_kernels LANES(hb_position_kernels) = {
    LANES(handles_are_live), LANES(positions_are_valid), LANES(snap_positions), LANES(move_run)};

#undef SPLITS_PAIRS
