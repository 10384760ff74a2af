// Embree and ODE, given the same capsules and rays as we are.
#ifndef BENCH_RAY_PEERS_H
#define BENCH_RAY_PEERS_H

#include "bench.h"

#include <hitbox/skeleton.h>

typedef struct peer_hit {
    int capsule; // -1 for a miss.
    float distance;
    hb_vec3 normal;
} peer_hit;

// Directions have length 1, and the number of rays is a multiple of 64.
typedef struct ray_job {
    const hb_solid *capsules;
    size_t capsule_count, capsules_a_body;
    const hb_ray3 *rays;
    size_t ray_count;
} ray_job;

typedef uint64_t (*ray_peer_call)(void *peer);

typedef struct ray_peer {
    ray_job job;
    peer_hit *hits; // One for each ray.
    void *scene, *tool;
    // Each is NULL if the peer is not installed, or does not have it. They take the peer.
    ray_peer_call cast, rebuild;
    void (*close)(struct ray_peer *peer);
} ray_peer;

// A `moving` scene has the tree that is quickest to rebuild, and any other the quickest to search.
ray_peer embree_open(ray_job job, bool moving);

// Embree starts out casting one ray at a time. This tries its streams and its packets of 4, 8 and
// 16 too, and keeps the fastest.
void embree_choose_call(const bench_options *options, ray_peer *peer);

// Each body has a space of its own, which is faster than one space for every capsule.
ray_peer ode_open(ray_job job);

void ray_peer_close(ray_peer *peer);

#endif
