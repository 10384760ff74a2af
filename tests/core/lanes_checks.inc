// Holds each operation of one set to plain C, on one vector of operands.

LANES_KERNEL void LANES(check_integers)(const operands *in)
{
    const lanes_i32 a = lanes_load(in->a), b = lanes_load(in->b);
    const lanes_u32 ua = (lanes_u32)a, ub = (lanes_u32)b, counts = ub % 70;
    const int32_t *x = in->a, *y = in->b;
    const uint32_t *ux = (const uint32_t *)x, *uy = (const uint32_t *)y;
    EXPECT_LANES(int32_t, lanes_numbers(), i);
    EXPECT_LANES(int32_t, lanes_splat(x[0]), x[0]);
    EXPECT_LANES(int32_t, lanes_min(a, b), x[i] < y[i] ? x[i] : y[i]);
    EXPECT_LANES(int32_t, lanes_max(a, b), x[i] > y[i] ? x[i] : y[i]);
    EXPECT_LANES(uint32_t, lanes_min(ua, ub), ux[i] < uy[i] ? ux[i] : uy[i]);
    EXPECT_LANES(uint32_t, lanes_max(ua, ub), ux[i] > uy[i] ? ux[i] : uy[i]);
    EXPECT_LANES(int32_t, lanes_where(ua < ub), ux[i] < uy[i] ? -1 : 0);
    EXPECT_LANES(int32_t, lanes_select(lanes_where(a < 0), a, b), x[i] < 0 ? x[i] : y[i]);
    EXPECT_LANES(int32_t, lanes_count_bits(ua), __builtin_popcount(ux[i]));
    EXPECT_LANES(uint32_t, lanes_shift_left(ua, counts), uy[i] % 70 < 32 ? ux[i] << uy[i] % 70 : 0);
    EXPECT_LANES(uint32_t, lanes_shift_right(ua, counts),
                 uy[i] % 70 < 32 ? ux[i] >> uy[i] % 70 : 0);
    EXPECT_LANES(uint32_t, lanes_gather(ux, b & 15), ux[y[i] & 15]);
    EXPECT_LANES(uint32_t, lanes_gather_bytes((const uint8_t *)x, b & 31),
                 four_bytes(x, y[i] & 31));
}

LANES_KERNEL void LANES(check_floats)(const operands *in)
{
    const float *x = in->real_a, *y = in->real_b;
    const lanes_f32 a = lanes_load(x), b = lanes_load(y);
    const lanes_mask fits = lanes_where(a > -2e9F) & lanes_where(a < 2e9F);
    EXPECT_LANES(float, lanes_splat(-0.0F), -0.0F);
    EXPECT_LANES(float, lanes_min(a, b), x[i] < y[i] ? x[i] : y[i]);
    EXPECT_LANES(float, lanes_max(a, b), x[i] > y[i] ? x[i] : y[i]);
    EXPECT_LANES(float, lanes_float_of_bits(lanes_bits_of_float(a)), x[i]);
    EXPECT_LANES(float, lanes_sqrt(lanes_max(a, lanes_splat(0.0F))), x[i] > 0 ? sqrtf(x[i]) : 0);
    EXPECT_LANES(float, lanes_to_float(lanes_load(in->a)), (float)in->a[i]);
    EXPECT_LANES(int32_t, lanes_floor(a) & fits, fabsf(x[i]) < 2e9F ? (int32_t)floorf(x[i]) : 0);
    EXPECT_LANES(int32_t, lanes_truncate(a) & fits, fabsf(x[i]) < 2e9F ? (int32_t)x[i] : 0);
}

LANES_KERNEL void LANES(check_across_lanes)(const operands *in)
{
    const lanes_i32 a = lanes_load(in->a);
    uint32_t signs = 0;
    int32_t sum = 0, least = INT32_MAX;
    for (int i = 0; i < LANE_COUNT; i++) {
        signs |= (uint32_t)(in->a[i] < 0) << i;
        sum += in->a[i] >> 8;
        least = hb_min(least, in->a[i] >> 8);
        assert_true(lanes_any(lanes_where(lanes_numbers() == i) & 4));
    }
    assert_false(lanes_any(lanes_splat(0)));
    assert_int_equal(lanes_bits(a), signs);
    assert_int_equal(lanes_sum(a >> 8), sum);
    assert_true(lanes_least(lanes_to_float(a >> 8)) == (float)least);
}

LANES_KERNEL void LANES(check_marks)(const operands *in)
{
    const uint64_t marks = (uint64_t)in->a[0] << 32 ^ (uint32_t)in->b[0];
    lanes_i32 vectors[64 / LANE_COUNT];
    uint32_t chosen[64 + LANE_COUNT];
    size_t count = 0;
    for (uint32_t first = 0; first < 64; first += LANE_COUNT) {
        const uint32_t bits = (uint32_t)(marks >> first) & ((1U << LANE_COUNT) - 1);
        const lanes_u32 numbers = (lanes_u32)lanes_numbers();
        vectors[first / LANE_COUNT] = (lanes_i32)(lanes_splat(bits) << (31 - numbers));
        count += lanes_store_chosen(chosen + count, numbers + first, bits);
    }
    assert_int_equal(lanes_64_bits(vectors), marks);
    assert_int_equal(count, __builtin_popcountll(marks));
    for (uint64_t left = marks, i = 0; left; left &= left - 1, i++)
        assert_int_equal(chosen[i], __builtin_ctzll(left));
}

static const lanes_checks LANES(lanes_checks) = {LANES(check_integers), LANES(check_floats),
                                                 LANES(check_across_lanes), LANES(check_marks)};
