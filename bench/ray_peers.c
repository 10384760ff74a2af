#include "ray_peers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void ray_peer_close(ray_peer *peer)
{
    if (peer->close)
        peer->close(peer);
    free(peer->hits);
}

#if HAVE_EMBREE
#include <embree3/rtcore.h>

enum { EMBREE_STREAM = 64 };

static struct RTCRayHit embree_ray(const hb_ray3 *ray)
{
    return (struct RTCRayHit){.ray = {ray->origin.x, ray->origin.y, ray->origin.z, 0,
                                      ray->direction.x, ray->direction.y, ray->direction.z, 0,
                                      ray->length, UINT32_MAX, 0, 0},
                              .hit.geomID = RTC_INVALID_GEOMETRY_ID};
}

static peer_hit embree_hit(const struct RTCRayHit *found)
{
    const struct RTCHit *hit = &found->hit;
    return (peer_hit){hit->geomID == RTC_INVALID_GEOMETRY_ID ? -1 : (int)hit->primID,
                      found->ray.tfar,
                      {hit->Ng_x, hit->Ng_y, hit->Ng_z}};
}

static uint64_t embree_cast_singly(void *context)
{
    const ray_peer *peer = context;
    struct RTCIntersectContext search;
    rtcInitIntersectContext(&search);
    for (size_t i = 0; i < peer->job.ray_count; i++) {
        struct RTCRayHit found = embree_ray(&peer->job.rays[i]);
        rtcIntersect1(peer->scene, &search, &found);
        peer->hits[i] = embree_hit(&found);
    }
    return 0;
}

static uint64_t embree_cast_streams(void *context)
{
    const ray_peer *peer = context;
    struct RTCIntersectContext search;
    rtcInitIntersectContext(&search);
    for (size_t first = 0; first < peer->job.ray_count; first += EMBREE_STREAM) {
        struct RTCRayHit found[EMBREE_STREAM];
        for (size_t i = 0; i < EMBREE_STREAM; i++)
            found[i] = embree_ray(&peer->job.rays[first + i]);
        rtcIntersect1M(peer->scene, &search, found, EMBREE_STREAM, sizeof *found);
        for (size_t i = 0; i < EMBREE_STREAM; i++)
            peer->hits[first + i] = embree_hit(&found[i]);
    }
    return 0;
}

// Each width of packet has a type and a call of its own.
#define DEFINE_EMBREE_PACKETS(width)                                                               \
    static uint64_t embree_cast_packets_of_##width(void *context)                                  \
    {                                                                                              \
        const ray_peer *peer = context;                                                            \
        struct RTCIntersectContext search;                                                         \
        rtcInitIntersectContext(&search);                                                          \
        _Alignas(64) int valid[width];                                                             \
        memset(valid, -1, sizeof valid);                                                           \
        struct RTCRayHit##width p = {0};                                                           \
        memset(p.ray.mask, -1, sizeof p.ray.mask);                                                 \
        for (size_t first = 0; first < peer->job.ray_count; first += (width)) {                    \
            for (size_t i = 0; i < (width); i++) {                                                 \
                const hb_ray3 *ray = &peer->job.rays[first + i];                                   \
                p.ray.org_x[i] = ray->origin.x;                                                    \
                p.ray.org_y[i] = ray->origin.y;                                                    \
                p.ray.org_z[i] = ray->origin.z;                                                    \
                p.ray.dir_x[i] = ray->direction.x;                                                 \
                p.ray.dir_y[i] = ray->direction.y;                                                 \
                p.ray.dir_z[i] = ray->direction.z;                                                 \
                p.ray.tfar[i] = ray->length;                                                       \
                p.hit.geomID[i] = p.hit.primID[i] = RTC_INVALID_GEOMETRY_ID;                       \
            }                                                                                      \
            rtcIntersect##width(valid, peer->scene, &search, &p);                                  \
            for (size_t i = 0; i < (width); i++)                                                   \
                peer->hits[first + i] = (peer_hit){(int)p.hit.primID[i],                           \
                                                   p.ray.tfar[i],                                  \
                                                   {p.hit.Ng_x[i], p.hit.Ng_y[i], p.hit.Ng_z[i]}}; \
        }                                                                                          \
        return 0;                                                                                  \
    }

DEFINE_EMBREE_PACKETS(4)
DEFINE_EMBREE_PACKETS(8)
DEFINE_EMBREE_PACKETS(16)

void embree_choose_call(const bench_options *options, ray_peer *peer)
{
    static const ray_peer_call calls[] = {embree_cast_singly, embree_cast_streams,
                                          embree_cast_packets_of_4, embree_cast_packets_of_8,
                                          embree_cast_packets_of_16};
    enum { CALLS = sizeof calls / sizeof *calls };
    bench_side sides[CALLS];
    for (size_t i = 0; i < CALLS; i++)
        sides[i] = (bench_side){.name = "embree", .run = calls[i], .context = peer};
    bench_time(options, sides, CALLS, 0);
    size_t fastest = 0;
    for (size_t i = 1; i < CALLS; i++)
        fastest = sides[i].seconds < sides[fastest].seconds ? i : fastest;
    peer->cast = calls[fastest];
}

static uint64_t embree_rebuild(void *context)
{
    const ray_peer *peer = context;
    RTCGeometry curves = rtcGetGeometry(peer->scene, 0);
    float(*ends)[2][4] = rtcGetGeometryBufferData(curves, RTC_BUFFER_TYPE_VERTEX, 0);
    for (size_t i = 0; i < peer->job.capsule_count; i++) {
        const hb_solid *capsule = &peer->job.capsules[i];
        for (int end = 0; end < 2; end++) {
            const hb_vec3 at = end ? capsule->b : capsule->a;
            ends[i][end][0] = at.x;
            ends[i][end][1] = at.y;
            ends[i][end][2] = at.z;
            ends[i][end][3] = capsule->radius;
        }
    }
    rtcUpdateGeometryBuffer(curves, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(curves);
    rtcCommitScene(peer->scene);
    return 0;
}

static void embree_close(ray_peer *peer)
{
    rtcReleaseScene(peer->scene);
    rtcReleaseDevice(peer->tool);
}

ray_peer embree_open(ray_job job, bool moving)
{
    // Flushing denormals, 512-bit code and refitting were all tried, and made it no faster.
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device)
        bench_fail("Embree did not start");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, moving ? RTC_SCENE_FLAG_DYNAMIC : RTC_SCENE_FLAG_NONE);
    rtcSetSceneBuildQuality(scene, moving ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH);
    RTCGeometry curves = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    rtcSetNewGeometryBuffer(curves, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, 4 * sizeof(float),
                            2 * job.capsule_count);
    uint32_t *starts = rtcSetNewGeometryBuffer(curves, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT,
                                               sizeof *starts, job.capsule_count);
    for (uint32_t i = 0; i < job.capsule_count; i++)
        starts[i] = 2 * i;
    rtcAttachGeometry(scene, curves);
    rtcReleaseGeometry(curves);

    peer_hit *hits = bench_allocate(job.ray_count, sizeof *hits);
    ray_peer peer = {job, hits, scene, device, embree_cast_singly, embree_rebuild, embree_close};
    embree_rebuild(&peer);
    return peer;
}
#else
ray_peer embree_open(ray_job job, bool moving)
{
    (void)moving;
    return (ray_peer){.job = job};
}

void embree_choose_call(const bench_options *options, ray_peer *peer)
{
    (void)options;
    (void)peer;
}
#endif

#if HAVE_ODE
#include <ode/ode.h>

static void ode_near(void *context, dGeomID a, dGeomID b)
{
    if (dGeomIsSpace(a) || dGeomIsSpace(b)) {
        dSpaceCollide2(a, b, context, ode_near);
        return;
    }
    peer_hit *hit = context;
    dGeomID ray = dGeomGetClass(a) == dRayClass ? a : b, capsule = ray == a ? b : a;
    dContactGeom contact;
    if (dCollide(ray, capsule, 1, &contact, sizeof contact) && contact.depth < hit->distance)
        *hit = (peer_hit){
            (int)(intptr_t)dGeomGetData(capsule),
            (float)contact.depth,
            {(float)contact.normal[0], (float)contact.normal[1], (float)contact.normal[2]}};
}

static uint64_t ode_cast(void *context)
{
    const ray_peer *peer = context;
    for (size_t i = 0; i < peer->job.ray_count; i++) {
        const hb_ray3 *ray = &peer->job.rays[i];
        dGeomRaySetLength(peer->tool, ray->length);
        dGeomRaySet(peer->tool, ray->origin.x, ray->origin.y, ray->origin.z, ray->direction.x,
                    ray->direction.y, ray->direction.z);
        peer->hits[i] = (peer_hit){.capsule = -1, .distance = INFINITY};
        dSpaceCollide2(peer->tool, peer->scene, &peer->hits[i], ode_near);
    }
    return 0;
}

static void ode_close(ray_peer *peer)
{
    dGeomDestroy(peer->tool);
    dSpaceDestroy(peer->scene);
    dCloseODE();
}

ray_peer ode_open(ray_job job)
{
    dInitODE2(0);
    dSpaceID all = dSimpleSpaceCreate(NULL), space = all;
    for (size_t i = 0; i < job.capsule_count; i++) {
        if (i % job.capsules_a_body == 0)
            space = dSimpleSpaceCreate(all);
        const hb_vec3 a = job.capsules[i].a, b = job.capsules[i].b;
        const dReal x = b.x - a.x, y = b.y - a.y, z = b.z - a.z;
        dGeomID capsule =
            dCreateCapsule(space, job.capsules[i].radius, sqrt(x * x + y * y + z * z));
        dMatrix3 turn;
        dRFromZAxis(turn, x, y, z);
        dGeomSetRotation(capsule, turn);
        dGeomSetPosition(capsule, a.x + x / 2, a.y + y / 2, a.z + z / 2);
        dGeomSetData(capsule, (void *)(intptr_t)i); // NOLINT(performance-no-int-to-ptr)
    }
    peer_hit *hits = bench_allocate(job.ray_count, sizeof *hits);
    return (ray_peer){job, hits, all, dCreateRay(NULL, 1), ode_cast, NULL, ode_close};
}
#else
ray_peer ode_open(ray_job job)
{
    return (ray_peer){.job = job};
}
#endif
