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

#if HB_X86 && !defined(HB_EMULATE_X86)
// The compiler's own test of the CPU needs its runtime library, which not every linker is given.
typedef struct cpuid_answer {
    uint32_t eax, ebx, ecx, edx;
} cpuid_answer;

static cpuid_answer ask_cpuid(uint32_t leaf)
{
    cpuid_answer answer;
    __asm__("cpuid"
            : "=a"(answer.eax), "=b"(answer.ebx), "=c"(answer.ecx), "=d"(answer.edx)
            : "a"(leaf), "c"(0));
    return answer;
}

// The registers that the operating system saves. Volatile, as it faults if moved before its check.
static uint32_t saved_registers(void)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

static bool has_all_bits(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

hb_isa hb_isa_best(void)
{
    const uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28;
    const uint32_t bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    const uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const uint32_t avx_registers = 0x06, avx512_registers = 0xe0;
    if (ask_cpuid(0).eax < 7 || !has_all_bits(ask_cpuid(1).ecx, popcnt_osxsave_avx))
        return HB_ISA_SCALAR;
    const uint32_t features = ask_cpuid(7).ebx, saved = saved_registers();
    if (!has_all_bits(features, bmi_avx2_bmi2) || !has_all_bits(saved, avx_registers))
        return HB_ISA_SCALAR;
    if (!has_all_bits(features, avx512_f_dq_bw_vl) || !has_all_bits(saved, avx512_registers))
        return HB_ISA_AVX2;
    return HB_ISA_AVX512;
}
#else
hb_isa hb_isa_best(void)
{
    return (hb_isa)(HB_ISA_COUNT - 1);
}
#endif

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
