// The loops of swarm_kernels.h.

// A float's bits without its sign. They order as sizes do, with NaN above all.
LANES_INLINE lanes_i32 LANES(size_bits)(lanes_f32 x, lanes_f32 y)
{
    return lanes_max(lanes_bits_of_float(x) & INT32_MAX, lanes_bits_of_float(y) & INT32_MAX);
}

LANES_INLINE lanes_mask LANES(mark_axis)(lanes_f32 from, lanes_f32 to, float start, float end,
                                         bool swept)
{
    const lanes_f32 low = swept ? lanes_min(from, to) : to, high = swept ? lanes_max(from, to) : to;
    return lanes_where(high >= start) & lanes_where(low < end);
}

LANES_INLINE bool LANES(mark_paths)(hb_positions bullets, hb_ibox window, uint64_t *marks,
                                    bool swept)
{
    const float x0 = (float)window.x0, y0 = (float)window.y0;
    const float x1 = (float)window.x1, y1 = (float)window.y1;
    lanes_i32 largest = lanes_splat(0);
    for (size_t first = 0; first < bullets.count; first += HB_BULLET_GROUP) {
        uint64_t bits = 0;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < HB_BULLET_GROUP; lane += LANE_COUNT) {
            const size_t i = first + lane;
            const lanes_f32 x = lanes_load(bullets.x + i), y = lanes_load(bullets.y + i);
            const lanes_f32 from_x = swept ? lanes_load(bullets.previous_x + i) : x;
            const lanes_f32 from_y = swept ? lanes_load(bullets.previous_y + i) : y;
            largest = lanes_max(
                largest, lanes_max(LANES(size_bits)(x, y), LANES(size_bits)(from_x, from_y)));
            bits |= (uint64_t)lanes_bits(LANES(mark_axis)(from_x, x, x0, x1, swept) &
                                         LANES(mark_axis)(from_y, y, y0, y1, swept))
                    << lane;
        }
        *marks++ = bits;
    }
    return !lanes_any(lanes_where(largest > HB_MAX_POSITION_BITS));
}

LANES_INLINE bool LANES(locate_paths)(hb_positions bullets, hb_cell_map map, uint32_t *cells,
                                      int32_t *xs, int32_t *ys, bool swept)
{
    lanes_mask any_invalid = lanes_splat(0);
    for (size_t i = 0; i < bullets.count; i += LANE_COUNT) {
        hb_prefetch_bullets(&bullets, i, swept);
        const lanes_f32 x = lanes_load(bullets.x + i), y = lanes_load(bullets.y + i);
        const lanes_f32 from_x = swept ? lanes_load(bullets.previous_x + i) : x;
        const lanes_f32 from_y = swept ? lanes_load(bullets.previous_y + i) : y;
        const lanes_mask invalid =
            lanes_where(lanes_max(LANES(size_bits)(x, y), LANES(size_bits)(from_x, from_y)) >
                        HB_MAX_POSITION_BITS);
        any_invalid |= invalid;
        const lanes_i32 grid_x = lanes_floor(x * (float)HB_GRID),
                        grid_y = lanes_floor(y * (float)HB_GRID);
        const lanes_i32 end_x = grid_x >> HB_GRID_SHIFT, end_y = grid_y >> HB_GRID_SHIFT;
        const lanes_i32 start_x = swept ? lanes_floor(from_x) & ~invalid : end_x;
        const lanes_i32 start_y = swept ? lanes_floor(from_y) & ~invalid : end_y;
        const lanes_i32 left = lanes_min(start_x, end_x) - map.window.x0,
                        right = lanes_max(start_x, end_x) - map.window.x0;
        const lanes_i32 top = lanes_min(start_y, end_y) - map.window.y0,
                        bottom = lanes_max(start_y, end_y) - map.window.y0;
        const lanes_i32 outside = right | bottom | (map.window.x1 - map.window.x0 - 1 - left) |
                                  (map.window.y1 - map.window.y0 - 1 - top);
        const lanes_i32 column = left >> map.shift & lanes_splat((1 << map.column_bits) - 1);
        const lanes_i32 row = top >> map.shift & lanes_splat((1 << map.row_bits) - 1);
        lanes_i32 cell = (row << map.column_bits) + column + HB_CELL_FIRST;
        if (swept)
            cell = lanes_select(lanes_where(right - left > map.span.x) |
                                    lanes_where(bottom - top > map.span.y),
                                lanes_splat(HB_CELL_EVERYWHERE), cell);
        lanes_store(cells + i, (lanes_u32)(cell & ~(invalid | outside >> 31)));
        lanes_store(xs + i, grid_x);
        lanes_store(ys + i, grid_y);
    }
    return !lanes_any(any_invalid);
}

LANES_KERNEL bool LANES(mark_bullets)(const hb_positions *bullets, hb_ibox window, uint64_t *marks)
{
    return bullets->previous_x ? LANES(mark_paths)(*bullets, window, marks, true)
                               : LANES(mark_paths)(*bullets, window, marks, false);
}

LANES_KERNEL bool LANES(locate_bullets)(const hb_positions *bullets, const hb_cell_map *map,
                                        uint32_t *cells, int32_t *x, int32_t *y)
{
    return bullets->previous_x ? LANES(locate_paths)(*bullets, *map, cells, x, y, true)
                               : LANES(locate_paths)(*bullets, *map, cells, x, y, false);
}

static const hb_swarm_kernels LANES(hb_swarm_kernels) = {LANES(mark_bullets),
                                                         LANES(locate_bullets)};
