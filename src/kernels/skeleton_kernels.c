#include "kernels/skeleton_kernels.h"

#define HB_KERNEL_FILE "kernels/skeleton_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_skeleton_kernels);
