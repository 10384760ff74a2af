#include "kernels/occupancy_kernels.h"

#define HB_KERNEL_FILE "kernels/occupancy_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_occupancy_kernels);
