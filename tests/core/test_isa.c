// Choosing a kernel set.
#include "kernels/isa.h"
#include "support/test.h"

TEST(the_environment_only_lowers_the_choice)
{
    for (int best = 0; best < HB_ISA_COUNT; best++) {
        for (int cap = 0; cap < HB_ISA_COUNT; cap++)
            assert_int_equal(hb_isa_capped((hb_isa)best, hb_isa_name((hb_isa)cap)),
                             cap < best ? cap : best);
        assert_int_equal(hb_isa_capped((hb_isa)best, NULL), best);
        assert_int_equal(hb_isa_capped((hb_isa)best, ""), best);
        assert_int_equal(hb_isa_capped((hb_isa)best, "avx"), HB_ISA_SCALAR);
    }
#if HB_X86
    assert_int_equal(hb_isa_capped(HB_ISA_AVX512, "AVX2"), HB_ISA_AVX2);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_environment_only_lowers_the_choice)};
    return RUN_TESTS(tests);
}
