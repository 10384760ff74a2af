// The operations that kernels are written in.
#include "kernels/lanes.h"
#include "support/random.h"
#include "support/test.h"

#include <math.h>

typedef struct operands {
    int32_t a[HB_WIDEST_LANES], b[HB_WIDEST_LANES];
    float real_a[HB_WIDEST_LANES], real_b[HB_WIDEST_LANES];
} operands;

typedef struct lanes_checks {
    void (*integers)(const operands *in);
    void (*floats)(const operands *in);
    void (*across_lanes)(const operands *in);
    void (*marks)(const operands *in);
} lanes_checks;

static uint32_t four_bytes(const void *from, int32_t offset)
{
    const uint8_t *at = (const uint8_t *)from + offset;
    return at[0] + at[1] * 0x100U + at[2] * 0x10000U + at[3] * 0x1000000U;
}

static void expect_bits(const void *got, const void *expected, int lane_count, const char *what)
{
    CHECK(memcmp(got, expected, 4 * (size_t)lane_count) == 0, "%s is wrong", what);
}

// `plain` is what lane `i` of `vector` should hold.
#define EXPECT_LANES(type, vector, plain)                                                          \
    do {                                                                                           \
        type got[LANE_COUNT], expected[LANE_COUNT];                                                \
        lanes_store(got, vector);                                                                  \
        for (int i = 0; i < LANE_COUNT; i++)                                                       \
            expected[i] = plain;                                                                   \
        expect_bits(got, expected, LANE_COUNT, #vector);                                           \
    } while (0)

#define HB_KERNEL_FILE "core/lanes_checks.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(lanes_checks);

static int32_t awkward_integer(rng *random)
{
    static const int32_t edges[] = {0, 1, -1, 31, 32, INT32_MIN, INT32_MAX};
    return rng_one_in(random, 2) ? edges[rng_next(random) % HB_COUNT_OF(edges)]
                                 : (int32_t)rng_next(random);
}

static float awkward_float(rng *random)
{
    const float edges[] = {0.0F, -0.0F, -1, 0.5F, -0.5F, -1e-30F, 3e9F, -3e9F, INFINITY, NAN};
    return rng_one_in(random, 2) ? edges[rng_next(random) % HB_COUNT_OF(edges)]
                                 : rng_float(random, -1e4F, 1e4F);
}

TEST(each_operation_matches_plain_c)
{
    rng random = {1};
    for (int round = 0; round < 2000; round++) {
        operands in;
        for (int i = 0; i < HB_WIDEST_LANES; i++) {
            in.a[i] = awkward_integer(&random);
            in.b[i] = awkward_integer(&random);
            in.real_a[i] = awkward_float(&random);
            in.real_b[i] = awkward_float(&random);
        }
        HB_KERNELS(lanes_checks)->integers(&in);
        HB_KERNELS(lanes_checks)->floats(&in);
        HB_KERNELS(lanes_checks)->across_lanes(&in);
        HB_KERNELS(lanes_checks)->marks(&in);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_operation_matches_plain_c)};
    return RUN_TESTS(tests);
}
