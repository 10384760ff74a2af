#include "kernels/isa.h"

#include <hitbox/base.h>

#include <stdlib.h>

int hb_isa_chosen = -1;

const char *hb_isa_name(hb_isa isa)
{
    static const char *const names[HB_ISA_COUNT] = {
        [HB_ISA_SCALAR] = "scalar",
#if HB_X86
        [HB_ISA_AVX2] = "avx2",
        [HB_ISA_AVX512] = "avx512",
#elif HB_SIMD128 && defined(__aarch64__)
        [HB_ISA_SIMD128] = "neon",
#elif HB_SIMD128
        [HB_ISA_SIMD128] = "wasm",
#endif
    };
    return names[isa];
}

hb_isa hb_isa_best(void)
{
#if HB_X86
    // These also check that the operating system saves the wide registers.
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return HB_ISA_SCALAR;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return HB_ISA_AVX2;
#endif
    return (hb_isa)(HB_ISA_COUNT - 1);
}

static bool same_but_for_case(const char *text, const char *lower)
{
    for (; *lower; text++, lower++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower)
            return false;
    return !*text;
}

hb_isa hb_isa_capped(hb_isa best, const char *cap)
{
    if (!cap || !*cap)
        return best;
    for (int isa = 0; isa < HB_ISA_COUNT; isa++)
        if (same_but_for_case(cap, hb_isa_name((hb_isa)isa)))
            return isa < (int)best ? (hb_isa)isa : best;
    return HB_ISA_SCALAR;
}

hb_isa hb_isa_choose(void)
{
    const hb_isa isa = hb_isa_capped(hb_isa_best(), getenv("HITBOX_ISA"));
#if defined(__GNUC__)
    __atomic_store_n(&hb_isa_chosen, (int)isa, __ATOMIC_RELAXED);
#else
    *(volatile int *)&hb_isa_chosen = (int)isa;
#endif
    return isa;
}

const char *hb_kernel_set(void)
{
    return hb_isa_name(hb_isa_active());
}
