// Many rays at once.
//
// A lone ray's steps each wait on the one before, and on branches that cannot be predicted. A
// batch takes one step at a time for all of its rays, and hands the survivors on in a list: rays,
// then the bodies that each comes near, then the parts. Only those last get the exact test, packed
// so that every lane of it has work.
#include "skeleton/ray3.h"

enum { BATCH_RAYS = 64, BATCH_LIST = 256, BATCH_CASTS = 64 };

// An entry is (slot * HB_MAX_RIG_PARTS + part) * BATCH_RAYS + ray.
enum { BATCH_PART = BATCH_RAYS, BATCH_SLOT = BATCH_PART * HB_MAX_RIG_PARTS };

typedef struct batch_list {
    uint32_t entries[BATCH_LIST + 64 + HB_WIDEST_LANES]; // Emptied once it passes BATCH_LIST.
    size_t count;
} batch_list;

typedef struct ray_batch {
    _Alignas(64) hb_ray_block rays[BATCH_RAYS / HB_WIDEST_LANES];
    hb_stage_view *view;
    uint64_t nearest[BATCH_RAYS];
    batch_list bodies, parts;
} ray_batch;

// Adds first + step * n for each bit n. It writes the first few whether or not they are there,
// which saves a branch on how many there are.
static inline void add_to_batch_list(batch_list *list, size_t first, size_t step, uint64_t bits)
{
    uint32_t *next = list->entries + list->count;
    do {
        for (int i = 0; i < 4; i++) {
            *next = (uint32_t)(first + step * (size_t)hb_lowest_bit(bits | UINT64_C(1) << 63));
            next += bits != 0;
            bits &= bits - 1;
        }
    } while (bits);
    list->count = (size_t)(next - list->entries);
}

static inline void copy_batch_ray(hb_ray_block *to, size_t lane, hb_ray_space ray)
{
    hb_vec3_into_lane(to->origin, lane, ray.origin);
    hb_vec3_into_lane(to->right, lane, ray.right);
    hb_vec3_into_lane(to->up, lane, ray.up);
    hb_vec3_into_lane(to->forward, lane, ray.forward);
    to->length[lane] = ray.length;
    to->radius[lane] = ray.radius;
}

static void cast_batch_parts(ray_batch *batch)
{
    enum { LANES = HB_WIDEST_LANES };
    const hb_body_slot *slots = batch->view->stage->slots;
    uint32_t *entries = batch->parts.entries;
    size_t total = batch->parts.count;
    for (; total % LANES; total++)
        entries[total] = entries[0];
    for (size_t first = 0; first < total; first += BATCH_CASTS) {
        _Alignas(64) hb_capsule_block capsules[BATCH_CASTS / LANES];
        _Alignas(64) hb_ray_block rays[BATCH_CASTS / LANES];
        float distances[BATCH_CASTS];
        const size_t count = hb_min_size(total - first, BATCH_CASTS);
        for (size_t i = 0; i < count; i++) {
            const uint32_t entry = entries[first + i];
            hb_capsule_block_set(capsules, i,
                                 hb_capsule_block_get(slots[entry / BATCH_SLOT].capsules,
                                                      entry % BATCH_SLOT / BATCH_PART));
            copy_batch_ray(&rays[i / LANES], i % LANES,
                           hb_ray_block_get(batch->rays, entry % BATCH_RAYS));
        }
        batch->view->kernels->cast_pairs(capsules, rays, count, distances);
        for (size_t i = 0; i < count; i++) {
            const uint32_t entry = entries[first + i];
            hb_ray3_keep_nearer(&batch->nearest[entry % BATCH_RAYS],
                                hb_ray3_key(distances[i], 0, 0) | entry / BATCH_PART);
        }
    }
    batch->parts.count = 0;
}

static void cull_batch_parts(ray_batch *batch)
{
    const hb_body_slot *slots = batch->view->stage->slots;
    const hb_skeleton_kernels *kernels = batch->view->kernels;
    uint64_t parts[HB_COUNT_OF(batch->bodies.entries)];
    const size_t count = batch->bodies.count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = batch->bodies.entries[i];
        const hb_body_slot *body = &slots[entry / BATCH_SLOT];
        parts[i] = kernels->cull_parts(body->capsules, body->state.rig->part_count, batch->rays,
                                       entry % BATCH_RAYS);
    }
    for (size_t i = 0; batch->view->query->role && i < count; i++)
        parts[i] &= hb_view_parts(batch->view, batch->bodies.entries[i] / BATCH_SLOT);
    for (size_t i = 0; i < count; i++) {
        add_to_batch_list(&batch->parts, batch->bodies.entries[i], BATCH_PART, parts[i]);
        if (batch->parts.count >= BATCH_LIST)
            cast_batch_parts(batch);
    }
    batch->bodies.count = 0;
}

static void meet_batch_body(ray_batch *batch, size_t slot, uint64_t rays)
{
    const hb_body_slot *body = &batch->view->stage->slots[slot];
    if (!hb_body_slot_can_be_hit(body) || hb_query_ignores(batch->view->query, slot, &body->state))
        return;
    if (!body->state.rig->boxes) {
        add_to_batch_list(&batch->bodies, slot * BATCH_SLOT, 1, rays);
        if (batch->bodies.count >= BATCH_LIST)
            cull_batch_parts(batch);
        return;
    }
    for (; rays; rays &= rays - 1) {
        const size_t number = (size_t)hb_lowest_bit(rays);
        const hb_ray_space ray = hb_ray_block_get(batch->rays, number);
        hb_ray3_keep_nearer(&batch->nearest[number], hb_ray3_nearest_part(batch->view, slot, &ray));
    }
}

static void meet_batch_bodies(ray_batch *batch, size_t ray_count, uint64_t sound)
{
    const hb_stage *stage = batch->view->stage;
    for (size_t first = 0; first < stage->slot_count; first += HB_VIEW_CHUNK) {
        const size_t count = hb_min_size(stage->slot_count - first, HB_VIEW_CHUNK);
        uint64_t met[HB_VIEW_CHUNK], bodies = 0;
        batch->view->kernels->meet((hb_float_columns){stage->bounds + first, stage->slot_capacity},
                                   count, batch->rays, ray_count, met);
        for (size_t i = count; i--;)
            bodies = bodies * 2 + ((met[i] & sound) != 0);
        for (; bodies; bodies &= bodies - 1) {
            const size_t i = (size_t)hb_lowest_bit(bodies);
            meet_batch_body(batch, first + i, met[i] & sound);
        }
    }
}

// Returns the rays that are sound.
static uint64_t aim_batch(ray_batch *batch, const hb_ray3 *rays, size_t count)
{
    for (size_t first = 0; first < count; first += HB_WIDEST_LANES) {
        hb_ray_block *block = &batch->rays[first / HB_WIDEST_LANES];
        for (size_t lane = 0; lane < HB_WIDEST_LANES; lane++) {
            const hb_ray3 *ray = &rays[hb_min_size(first + lane, count - 1)];
            hb_vec3_into_lane(block->origin, lane, ray->origin);
            hb_vec3_into_lane(block->forward, lane, ray->direction);
            block->length[lane] = ray->length;
            block->radius[lane] = ray->radius;
        }
    }
    return batch->view->kernels->aim(batch->rays, count);
}

static void prefetch_ray_batch(const void *items, size_t size)
{
    for (size_t i = 0; i < size; i += 64)
        HB_PREFETCH((const char *)items + i);
}

// Fires the first of the rays that are `left`. Returns how many it skipped.
static size_t cast_one_batch(ray_batch *batch, const hb_ray3 *rays, size_t left, hb_stage_hit *hits)
{
    const size_t count = hb_min_size(left, BATCH_RAYS);
    for (size_t i = 0; i < count; i++)
        batch->nearest[i] = HB_RAY3_MISS;
    batch->bodies.count = batch->parts.count = 0;
    const uint64_t sound = aim_batch(batch, rays, count);
    prefetch_ray_batch(hits, count * sizeof *hits);
    meet_batch_bodies(batch, count, sound);
    prefetch_ray_batch(rays + count, hb_min_size(left - count, BATCH_RAYS) * sizeof *rays);
    cull_batch_parts(batch);
    cast_batch_parts(batch);

    uint64_t struck = 0;
    for (size_t i = count; i--;) {
        hits[i] = HB_STAGE_MISS;
        struck = struck * 2 + (batch->nearest[i] < HB_RAY3_MISS);
    }
    for (; struck; struck &= struck - 1) {
        const size_t number = (size_t)hb_lowest_bit(struck);
        const hb_ray_space ray = hb_ray_block_get(batch->rays, number);
        hb_ray3_report(batch->view, &ray, batch->nearest[number], &hits[number]);
    }
    return count - (size_t)hb_count_bits(sound);
}

size_t hb_ray3_cast_batch(hb_stage_view *view, const hb_ray3 *rays, size_t count,
                          hb_stage_hit *hits)
{
    ray_batch batch;
    batch.view = view;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i += BATCH_RAYS)
        skipped += cast_one_batch(&batch, rays + i, count - i, hits + i);
    return skipped;
}
