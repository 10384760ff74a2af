#include "kernels/swarm_kernels.h"

#define HB_KERNEL_FILE "kernels/swarm_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_swarm_kernels);
