// The intrinsics of AVX2 and AVX-512. Include this, and never <immintrin.h> itself.
#ifndef HB_KERNELS_X86_H
#define HB_KERNELS_X86_H

#include "kernels/isa.h"

// A build that emulates them has declared them already.
#if HB_X86 && !defined(HB_EMULATE_X86)
#include <immintrin.h>

// As clang-cl, Clang declares only those that its flags allow. Each of these needs the ones above.
#if defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <bmi2intrin.h>
#include <bmiintrin.h>

#include <avx512bwintrin.h>
#include <avx512dqintrin.h>
#include <avx512vlintrin.h>
#endif
#endif

#endif
