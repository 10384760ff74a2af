#include "kernels/layer_kernels.h"

#define HB_KERNEL_FILE "kernels/layer_kernels.inc"
#include "kernels/each_set.inc"

HB_DEFINE_KERNELS(hb_layer_kernels);
