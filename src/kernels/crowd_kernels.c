#include "kernels/crowd_kernels.h"

#define HB_KERNEL_FILE "kernels/crowd_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_crowd_kernels);
