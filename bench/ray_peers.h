// Embree and ODE, given the same capsules and rays as we are.
#ifndef BENCH_RAY_PEERS_H
#define BENCH_RAY_PEERS_H

#include <hitbox/skeleton.h>

typedef struct peer_hit {
    int capsule; // -1 for a miss.
    float distance;
    hb_vec3 normal;
} peer_hit;

// Directions have length 1.
typedef struct ray_job {
    const hb_solid *capsules;
    size_t capsule_count, capsules_a_body;
    const hb_ray3 *rays;
    size_t ray_count;
} ray_job;

typedef struct ray_peer {
    ray_job job;
    peer_hit *hits; // One for each ray.
    void *scene, *tool;
    // Each is NULL if the peer is not installed, or does not have it. They take the peer.
    uint64_t (*cast)(void *peer);
    uint64_t (*rebuild)(void *peer);
    void (*close)(struct ray_peer *peer);
} ray_peer;

// A `moving` scene has the tree that is quickest to rebuild, and any other the quickest to search.
ray_peer embree_open(ray_job job, bool moving);

// One space holds every capsule, or if `nested`, a space for each body.
ray_peer ode_open(ray_job job, bool nested);

void ray_peer_close(ray_peer *peer);

#endif
