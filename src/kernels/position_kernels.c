#include "kernels/position_kernels.h"

#define HB_KERNEL_FILE "kernels/position_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_position_kernels);
