// The dispatcher: which instruction set the kernels use. lanes.h says how to write one.
//
// Vector functions are marked with attributes in place of per-file compiler flags, so that the
// library also builds as one file, and wide code cannot leak into the rest.
#ifndef HB_KERNELS_ISA_H
#define HB_KERNELS_ISA_H

#include "base/compiler.h"

#if defined(__x86_64__) && (defined(__GNUC__) || defined(__clang__))
#define HB_X86 1
#define HB_AVX2_FEATURES "avx2,bmi,bmi2,popcnt"
#define HB_AVX512_FEATURES HB_AVX2_FEATURES ",avx512f,avx512bw,avx512dq,avx512vl"

#if defined(HB_EMULATE_X86) // For tests: every set runs, through portable stand-ins.
#define HB_AVX2
#define HB_AVX512
#else
#define HB_AVX2 __attribute__((target(HB_AVX2_FEATURES)))
// These versions of Clang count 512-bit registers as a feature, which -mcpu may switch off.
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 &&            \
    __clang_major__ <= 21
#define HB_AVX512 __attribute__((target(HB_AVX512_FEATURES ",evex512")))
#else
#define HB_AVX512 __attribute__((target(HB_AVX512_FEATURES)))
#endif
#endif
#else
#define HB_X86 0
#endif

#if defined(__GNUC__) &&                                                                           \
    ((defined(__aarch64__) && defined(__AARCH64EL__)) || defined(__wasm_simd128__))
#define HB_SIMD128 1
#else
#define HB_SIMD128 0
#endif

// Goes before a loop. Compilers leave some rolled whose every turn would be cheaper written out.
#if defined(__GNUC__) || defined(__clang__)
#define HB_PRAGMA(text) _Pragma(#text)
#define HB_UNROLL_BY(turns) HB_PRAGMA(GCC unroll turns)
#else
#define HB_UNROLL_BY(turns)
#endif

// The sets that this build has, slowest first.
typedef enum hb_isa {
    HB_ISA_SCALAR,
#if HB_X86
    HB_ISA_AVX2,
    HB_ISA_AVX512,
#elif HB_SIMD128
    HB_ISA_SIMD128, // NEON, or WebAssembly's SIMD. A CPU that runs this build has it.
#endif
    HB_ISA_COUNT
} hb_isa;

// The members of a family's array, from its tables `name`_scalar, `name`_avx2 and so on.
#if HB_X86
#define HB_KERNEL_SETS(name) &name##_scalar, &name##_avx2, &name##_avx512
#elif HB_SIMD128 && defined(HB_VECTORS_ONLY) // For a download: nothing keeps the scalar twins.
#define HB_KERNEL_SETS(name) &name##_simd128, &name##_simd128
#elif HB_SIMD128
#define HB_KERNEL_SETS(name) &name##_scalar, &name##_simd128
#else
#define HB_KERNEL_SETS(name) &name##_scalar
#endif

// No set's vectors hold more 32-bit lanes than this, so it is enough padding for any kernel.
enum { HB_WIDEST_LANES = 16 };

// A family of kernels is a struct of functions, with one table for each set.
#define HB_DECLARE_KERNELS(family) extern const family *const family##_sets[HB_ISA_COUNT]
#define HB_DEFINE_KERNELS(family)                                                                  \
    const family *const family##_sets[HB_ISA_COUNT] = {HB_KERNEL_SETS(family)}
#define HB_KERNELS(family) (family##_sets[hb_isa_active()])

// The best set that this CPU and its operating system run.
hb_isa hb_isa_best(void);

// The best set under the cap that HITBOX_ISA gives. `cap` may be NULL.
hb_isa hb_isa_capped(hb_isa best, const char *cap);

const char *hb_isa_name(hb_isa isa);

// The library's only mutable global: the chosen set, or -1. Threads that race to fill it agree.
extern int hb_isa_chosen;
hb_isa hb_isa_choose(void);

static inline int hb_isa_if_chosen(void)
{
#if defined(__GNUC__)
    return __atomic_load_n(&hb_isa_chosen, __ATOMIC_RELAXED);
#else
    return *(volatile int *)&hb_isa_chosen;
#endif
}

static inline hb_isa hb_isa_active(void)
{
#if HB_SIMD128 && defined(HB_VECTORS_ONLY)
    return HB_ISA_SIMD128;
#else
    const int chosen = hb_isa_if_chosen();
    return HB_LIKELY(chosen >= 0) ? (hb_isa)chosen : hb_isa_choose();
#endif
}

#endif
