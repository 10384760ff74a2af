#include "ray_peers.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>

void ray_peer_close(ray_peer *peer)
{
    if (peer->close)
        peer->close(peer);
    free(peer->hits);
}

#if HAVE_EMBREE
#include <embree3/rtcore.h>

static uint64_t embree_cast(void *context)
{
    const ray_peer *peer = context;
    struct RTCIntersectContext search;
    rtcInitIntersectContext(&search);
    for (size_t i = 0; i < peer->job.ray_count; i++) {
        const hb_ray3 *ray = &peer->job.rays[i];
        struct RTCRayHit found = {.ray = {ray->origin.x, ray->origin.y, ray->origin.z, 0,
                                          ray->direction.x, ray->direction.y, ray->direction.z, 0,
                                          ray->length, UINT32_MAX, 0, 0},
                                  .hit.geomID = RTC_INVALID_GEOMETRY_ID};
        rtcIntersect1(peer->scene, &search, &found);
        const bool hit = found.hit.geomID != RTC_INVALID_GEOMETRY_ID;
        peer->hits[i] = (peer_hit){hit ? (int)found.hit.primID : -1,
                                   found.ray.tfar,
                                   {found.hit.Ng_x, found.hit.Ng_y, found.hit.Ng_z}};
    }
    return 0;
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
    ray_peer peer = {job, hits, scene, device, embree_cast, embree_rebuild, embree_close};
    embree_rebuild(&peer);
    return peer;
}
#else
ray_peer embree_open(ray_job job, bool moving)
{
    (void)moving;
    return (ray_peer){.job = job};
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

ray_peer ode_open(ray_job job, bool nested)
{
    dInitODE2(0);
    dSpaceID all = dSimpleSpaceCreate(NULL), space = all;
    for (size_t i = 0; i < job.capsule_count; i++) {
        if (nested && i % job.capsules_a_body == 0)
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
ray_peer ode_open(ray_job job, bool nested)
{
    (void)nested;
    return (ray_peer){.job = job};
}
#endif
