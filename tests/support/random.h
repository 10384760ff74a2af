// Seeded random numbers, the same on every machine (SplitMix64). The benchmark uses them too.
#ifndef TEST_SUPPORT_RANDOM_H
#define TEST_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

// From `low` to `high`, both included.
static inline int rng_int(rng *random, int low, int high)
{
    return (int)(low + (int64_t)(rng_next(random) % (uint64_t)((int64_t)high - low + 1)));
}

static inline float rng_float(rng *random, float low, float high)
{
    return low + (high - low) * ((float)(rng_next(random) >> 40) * 0x1p-24F);
}

static inline bool rng_one_in(rng *random, int count)
{
    return rng_int(random, 1, count) == 1;
}

#endif
