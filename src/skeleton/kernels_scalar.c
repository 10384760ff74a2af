#include "skeleton/kernels.h"

#define LANE_COUNT 1
#define LANES_NAME(name) name##_scalar
#define LANES_TARGET
#define lanes float
#define lanes_load(from) (*(from))
#define lanes_store(to, value) (*(to) = (value))
#define lanes_splat(value) ((float)(value))
#define lanes_min hb_real_min
#define lanes_max hb_real_max
#define lanes_sqrt hb_real_sqrt
#define lanes_at_most(a, b) ((uint64_t)((a) <= (b)))
#define lanes_if_less(a, b, yes, no) ((a) < (b) ? (yes) : (no))
#define lanes_least(value) (value)
#include "skeleton/kernels.inc"
