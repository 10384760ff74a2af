// Compiles the file that HB_KERNEL_FILE names once for each instruction set. See lanes.h.
#include "kernels/lanes.h"

// NOLINTBEGIN(readability-duplicate-include)
#define LANES_SET scalar
#include HB_KERNEL_FILE
#undef LANES_SET

#if HB_X86
#define LANES_SET avx2
#include HB_KERNEL_FILE
#undef LANES_SET
#define LANES_SET avx512
#include HB_KERNEL_FILE
#undef LANES_SET
#elif HB_SIMD128
#define LANES_SET simd128
#include HB_KERNEL_FILE
#undef LANES_SET
#endif
// NOLINTEND(readability-duplicate-include)

#undef HB_KERNEL_FILE
