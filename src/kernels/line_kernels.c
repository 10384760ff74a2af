#include "kernels/line_kernels.h"

#define HB_KERNEL_FILE "kernels/line_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_line_kernels);
