// What the two halves of `sweeps` share.
#ifndef BENCH_SWEEPS_H
#define BENCH_SWEEPS_H

#include "bench.h"
#include "support/random.h"

#include <hitbox/base.h>

// A path of 200 px, at any angle, that goes through a point. Its ends are on the grid, which the
// peers do not round to.
void path_through(rng *random, hb_vec2 point, hb_vec2 *from, hb_vec2 *to);

void race_casts(const bench_options *options, bench_report *report);

#endif
