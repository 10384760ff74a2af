// The loops of swarm_kernels.h. Where the bullets do not fill the last vector or group, it starts
// early, and reads some of them again.

#define lanes_paths LANES(lanes_paths)

typedef struct lanes_paths {
    lanes_f32 x, y, from_x, from_y;
} lanes_paths;

LANES_INLINE lanes_paths LANES(load_paths)(const hb_positions *bullets, size_t i, bool swept)
{
    const lanes_f32 x = lanes_load(bullets->x + i), y = lanes_load(bullets->y + i);
    return (lanes_paths){x, y, swept ? lanes_load(bullets->previous_x + i) : x,
                         swept ? lanes_load(bullets->previous_y + i) : y};
}

// A float's bits without its sign. They order as sizes do, with NaN above all.
LANES_INLINE lanes_i32 LANES(size_bits)(lanes_f32 value)
{
    return lanes_bits_of_float(value) & INT32_MAX;
}

// The largest of a path's numbers, as size_bits.
LANES_INLINE lanes_i32 LANES(size_of_paths)(lanes_paths paths, bool swept)
{
    const lanes_i32 size = lanes_max(LANES(size_bits)(paths.x), LANES(size_bits)(paths.y));
    return swept ? lanes_max(size, lanes_max(LANES(size_bits)(paths.from_x),
                                             LANES(size_bits)(paths.from_y)))
                 : size;
}

#if LANE_COUNT > 1
// How near the stretch between two numbers comes to zero, if it does not cross it.
LANES_INLINE lanes_f32 LANES(gap_to_zero)(lanes_f32 from, lanes_f32 to, bool swept)
{
    return swept ? lanes_max(lanes_min(from, to), -lanes_max(from, to))
                 : lanes_float_of_bits(LANES(size_bits)(to));
}

// The same from a centre. The operands' order lets a NaN at either end through to `furthest`.
LANES_INLINE lanes_f32 LANES(gap_of_path)(lanes_f32 from, lanes_f32 to, float centre,
                                          lanes_i32 *furthest)
{
    const lanes_f32 after = lanes_min(from, to) - centre, before = centre - lanes_max(to, from);
    *furthest = lanes_max(*furthest, lanes_max(LANES(size_bits)(after), LANES(size_bits)(before)));
    return lanes_max(after, before);
}

// Negative in the lanes that are in the square. A bullet's distance from the centre serves twice:
// to test that, and through `furthest`, to show that it is valid.
LANES_INLINE lanes_i32 LANES(mark_vector)(lanes_paths paths, const square_region *square,
                                          lanes_i32 *furthest, bool swept, region_kind kind)
{
    const float stretch = kind == REGION_SQUARE ? 1 : square->stretch;
    const lanes_f32 x = square->centre.x - paths.x, from_x = square->centre.x - paths.from_x;
    const lanes_f32 y = (square->centre.y - paths.y) * stretch,
                    from_y = (square->centre.y - paths.from_y) * stretch;
    lanes_i32 gap = lanes_max(LANES(size_bits)(x), LANES(size_bits)(y));
    if (swept)
        gap = lanes_max(
            lanes_bits_of_float(
                LANES(gap_of_path)(paths.from_x, paths.x, square->centre.x, furthest)),
            lanes_bits_of_float(
                LANES(gap_of_path)(paths.from_y, paths.y, square->centre.y, furthest) * stretch));
    else
        *furthest = lanes_max(*furthest, gap);
    // Compared as integers, since the subtractions above keep the float units busy.
    const lanes_i32 inside = lanes_where(gap < (int32_t)hb_bits_of_real(square->half_side));
    if (kind != REGION_SLANTED)
        return inside;
    const hb_vec2 normal = square->normal;
    const lanes_f32 from = from_x * normal.x + from_y * normal.y + square->band_middle,
                    to = x * normal.x + y * normal.y + square->band_middle;
    return inside & lanes_bits_of_float(LANES(gap_to_zero)(from, to, swept) - square->half_band);
}
#else
// All ones if the stretch between two numbers comes within `reach` of zero.
LANES_INLINE uint32_t LANES(comes_near_zero)(float from, float to, float reach, bool swept)
{
    if (!swept)
        return -(uint32_t)(hb_real_abs(to) < reach);
    return (-(uint32_t)(from < reach) | -(uint32_t)(to < reach)) &
           (-(uint32_t)(from > -reach) | -(uint32_t)(to > -reach));
}

// Half a group, in the form that compilers turn to the best SSE2, which has no maximum of integers.
LANES_INLINE uint64_t LANES(mark_half_group)(const hb_positions *bullets, size_t first,
                                             const square_region *square, int32_t *furthest,
                                             bool swept, region_kind kind)
{
    const float stretch = kind == REGION_SQUARE ? 1 : square->stretch;
    const hb_vec2 normal = square->normal;
    uint32_t bits = 0, all_valid = UINT32_MAX;
    for (size_t i = 0; i < HB_BULLET_GROUP / 2; i++) {
        const lanes_paths path = LANES(load_paths)(bullets, first + i, swept);
        const float x = square->centre.x - path.x, from_x = square->centre.x - path.from_x;
        const float y = (square->centre.y - path.y) * stretch,
                    from_y = (square->centre.y - path.from_y) * stretch;
        all_valid &= -(uint32_t)(hb_real_abs(x) + hb_real_abs(y) <= square->valid_within) &
                     -(uint32_t)(hb_real_abs(from_x) + hb_real_abs(from_y) <= square->valid_within);
        uint32_t inside = LANES(comes_near_zero)(from_x, x, square->half_side, swept) &
                          LANES(comes_near_zero)(from_y, y, square->half_side, swept);
        if (kind == REGION_SLANTED)
            inside &= LANES(comes_near_zero)(
                from_x * normal.x + from_y * normal.y + square->band_middle,
                x * normal.x + y * normal.y + square->band_middle, square->half_band, swept);
        bits |= hb_single_bits[i] & inside;
    }
    *furthest |= all_valid ? 0 : INT32_MAX;
    return bits;
}
#endif

LANES_INLINE uint64_t LANES(mark_group)(const hb_positions *bullets, size_t first,
                                        const square_region *square, lanes_i32 *furthest,
                                        bool swept, region_kind kind)
{
#if LANE_COUNT == 1
    const size_t second = first + HB_BULLET_GROUP / 2;
    return LANES(mark_half_group)(bullets, first, square, furthest, swept, kind) |
           LANES(mark_half_group)(bullets, second, square, furthest, swept, kind) << 32;
#elif defined(__wasm__) && LANE_COUNT == 4 // With more at a time, V8 runs out of registers.
    uint64_t bits = 0;
    hb_positions some = {bullets->x + first, bullets->y + first,
                         swept ? bullets->previous_x + first : NULL,
                         swept ? bullets->previous_y + first : NULL, 0};
    HB_UNROLL_BY(1)
    for (size_t done = 0; done < HB_BULLET_GROUP; done += 16) {
        lanes_i32 inside[4];
        HB_UNROLL_BY(4)
        for (size_t i = 0; i < 4; i++)
            inside[i] = LANES(mark_vector)(LANES(load_paths)(&some, 4 * i, swept), square, furthest,
                                           swept, kind);
        bits |= (uint64_t)LANES(lanes_16_bits)(inside) << done;
        some = (hb_positions){some.x + 16, some.y + 16, swept ? some.previous_x + 16 : NULL,
                              swept ? some.previous_y + 16 : NULL, 0};
    }
    return bits;
#else
    lanes_i32 inside[HB_BULLET_GROUP / LANE_COUNT];
    HB_UNROLL_BY(8)
    for (size_t i = 0; i < HB_BULLET_GROUP / LANE_COUNT; i++)
        inside[i] = LANES(mark_vector)(LANES(load_paths)(bullets, first + i * LANE_COUNT, swept),
                                       square, furthest, swept, kind);
    return lanes_64_bits(inside);
#endif
}

LANES_INLINE bool LANES(mark_paths)(hb_positions bullets, square_region square, hb_marks *marks,
                                    bool swept, region_kind kind)
{
    const size_t last = bullets.count - HB_BULLET_GROUP;
    lanes_i32 furthest = lanes_splat(0);
    size_t count = 0, first = 0;
    for (; first < last; first += HB_BULLET_GROUP)
        count = add_marks(marks, count, first,
                          LANES(mark_group)(&bullets, first, &square, &furthest, swept, kind));
    marks->count = add_marks(marks, count, first,
                             LANES(mark_group)(&bullets, last, &square, &furthest, swept, kind) >>
                                 (first - last));
    return !lanes_any(lanes_where(furthest > (int32_t)hb_bits_of_real(square.valid_within)));
}

LANES_KERNEL bool LANES(mark_bullets)(const hb_positions *bullets, const hb_region *region,
                                      hb_marks *marks)
{
    if (!bullets->previous_x && is_nearly_square(region))
        return LANES(mark_paths)(*bullets, square_around(region->window), marks, false,
                                 REGION_SQUARE);
    hb_positions paths = *bullets;
    const square_region square = stretch_to_square(region, &paths);
    if (region->slanted)
        return paths.previous_x ? LANES(mark_paths)(paths, square, marks, true, REGION_SLANTED)
                                : LANES(mark_paths)(paths, square, marks, false, REGION_SLANTED);
    return paths.previous_x ? LANES(mark_paths)(paths, square, marks, true, REGION_OBLONG)
                            : LANES(mark_paths)(paths, square, marks, false, REGION_OBLONG);
}

LANES_INLINE lanes_u32 LANES(cells_of_paths)(lanes_paths paths, lanes_mask valid,
                                             const hb_cell_map *map, bool swept)
{
    const lanes_i32 x = lanes_floor(paths.x) & valid,
                    from_x = swept ? lanes_floor(paths.from_x) & valid : x;
    const lanes_i32 y = lanes_floor(paths.y) & valid,
                    from_y = swept ? lanes_floor(paths.from_y) & valid : y;
    const hb_ibox window = map->window;
    const lanes_i32 left = (swept ? lanes_min(x, from_x) : x) - window.x0,
                    right = (swept ? lanes_max(x, from_x) : x) - window.x0;
    const lanes_i32 top = (swept ? lanes_min(y, from_y) : y) - window.y0,
                    bottom = (swept ? lanes_max(y, from_y) : y) - window.y0;
    const int32_t last_column = (1 << map->column_bits) - 1, last_row = (1 << map->row_bits) - 1;
    lanes_i32 cell = ((top >> map->shift & last_row) << map->column_bits) +
                     (left >> map->shift & last_column) + HB_CELL_FIRST;
    if (swept)
        cell = lanes_select(lanes_where(right - left > map->span.x) |
                                lanes_where(bottom - top > map->span.y),
                            lanes_splat(HB_CELL_EVERYWHERE), cell);
    // Each of these is negative when it is true.
    const lanes_i32 outside =
        right | bottom | (window.x1 - window.x0 - 1 - left) | (window.y1 - window.y0 - 1 - top);
    return (lanes_u32)(cell & valid & ~(outside >> 31));
}

LANES_INLINE lanes_u32 LANES(stripes_of_paths)(lanes_paths paths, lanes_mask valid,
                                               const hb_stripe_map *map, bool swept)
{
    const uint32_t last = map->count - 1, both = 0x10001;
    const lanes_f32 left = swept ? lanes_min(paths.from_x, paths.x) : paths.x;
    const lanes_f32 top = swept ? lanes_min(paths.from_y, paths.y) : paths.y;
    lanes_u32 place = ((lanes_u32)lanes_bits_of_float(left + map->bias) & last) |
                      ((lanes_u32)lanes_bits_of_float(top + map->bias) & last) << 16;
    if (swept)
        place = lanes_select(lanes_where(lanes_max(paths.from_x, paths.x) - left > map->span.x) |
                                 lanes_where(lanes_max(paths.from_y, paths.y) - top > map->span.y),
                             lanes_splat((map->count + HB_STRIPE_EVERYWHERE) * both), place);
    return lanes_select(valid, place, lanes_splat(map->count + HB_STRIPE_NOWHERE));
}

// By one map or the other.
LANES_INLINE bool LANES(place_bullets)(hb_positions bullets, const hb_cell_map *cells,
                                       const hb_stripe_map *stripes, uint32_t *restrict places,
                                       bool swept)
{
    enum { STEP = HB_WIDEST_LANES };
    lanes_mask all_valid = lanes_splat(-1);
    for (size_t next = 0; next < bullets.count; next += STEP) {
        const size_t first = hb_min_size(next, bullets.count - STEP);
        HB_UNROLL_BY(4)
        for (size_t lane = 0; lane < STEP; lane += LANE_COUNT) {
            const lanes_paths paths = LANES(load_paths)(&bullets, first + lane, swept);
            const lanes_mask valid =
                lanes_where(LANES(size_of_paths)(paths, swept) < HB_MAX_POSITION_BITS + 1);
            lanes_store(places + first + lane,
                        cells ? LANES(cells_of_paths)(paths, valid, cells, swept)
                              : LANES(stripes_of_paths)(paths, valid, stripes, swept));
            all_valid &= valid;
        }
    }
    return !lanes_any(~all_valid);
}

LANES_KERNEL bool LANES(find_cells)(const hb_positions *bullets, const hb_cell_map *map,
                                    uint32_t *places)
{
    const hb_cell_map copy = *map;
    return bullets->previous_x ? LANES(place_bullets)(*bullets, &copy, NULL, places, true)
                               : LANES(place_bullets)(*bullets, &copy, NULL, places, false);
}

// Any number falls in some stripe, so this leaves the invalid ones to a second pass.
LANES_INLINE bool LANES(place_valid_bullets)(hb_positions bullets, const hb_stripe_map *map,
                                             uint32_t *restrict places)
{
    enum { STEP = 2 * HB_WIDEST_LANES };
    lanes_i32 largest = lanes_splat(0);
    for (size_t next = 0; next < bullets.count; next += STEP) {
        const size_t first = hb_min_size(next, bullets.count - STEP);
        HB_UNROLL_BY(4)
        for (size_t lane = 0; lane < STEP; lane += LANE_COUNT) {
            const lanes_paths paths = LANES(load_paths)(&bullets, first + lane, false);
            largest = lanes_max(largest, LANES(size_of_paths)(paths, false));
            lanes_store(places + first + lane,
                        LANES(stripes_of_paths)(paths, lanes_splat(-1), map, false));
        }
    }
    return !lanes_any(lanes_where(largest > HB_MAX_POSITION_BITS));
}

LANES_KERNEL bool LANES(find_stripes)(const hb_positions *bullets, const hb_stripe_map *map,
                                      uint32_t *places)
{
    const hb_stripe_map copy = *map;
    if (bullets->previous_x)
        return LANES(place_bullets)(*bullets, NULL, &copy, places, true);
    return LANES(place_valid_bullets)(*bullets, &copy, places) ||
           LANES(place_bullets)(*bullets, NULL, &copy, places, false);
}

LANES_KERNEL size_t LANES(list_flagged)(const uint8_t *flags, size_t count, uint32_t *list)
{
    lanes_u32 numbers = (lanes_u32)lanes_numbers();
    size_t listed = 0;
    HB_UNROLL_BY(4)
    for (size_t i = 0; i < count; i += LANE_COUNT) {
        listed += lanes_store_chosen(list + listed, numbers, flags_as_bits(flags + i, LANE_COUNT));
        numbers += LANE_COUNT;
    }
    // Flags in the padding may be left from another block.
    while (listed && list[listed - 1] >= count)
        listed--;
    return listed;
}

static const hb_swarm_kernels LANES(hb_swarm_kernels) = {LANES(mark_bullets), LANES(find_cells),
                                                         LANES(find_stripes), LANES(list_flagged)};

#undef lanes_paths
