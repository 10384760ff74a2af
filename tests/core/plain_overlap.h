// A slow, plain answer to hb_overlap, by another method than the library's.
#ifndef TEST_CORE_PLAIN_OVERLAP_H
#define TEST_CORE_PLAIN_OVERLAP_H

#include <hitbox/shape.h>

// Positions are in cells of 1/256 px.
bool plain_overlap(const hb_shape *a, int64_t ax, int64_t ay, const hb_shape *b, int64_t bx,
                   int64_t by);

#endif
