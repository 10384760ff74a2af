// Many rays at once.
//
// A lone ray's steps each wait on the one before, and on branches that cannot be predicted. A
// volley takes one step at a time for all of its rays, and hands the survivors on in a list: rays,
// then the bodies that each comes near, then the parts. Only those last get the exact test, packed
// so that every lane of it has work.
#include "skeleton/ray3.h"

enum { VOLLEY_RAYS = 64, VOLLEY_LIST = 256, VOLLEY_SHOTS = 64 };

// An entry is (slot * HB_MAX_RIG_PARTS + part) * VOLLEY_RAYS + ray.
enum { VOLLEY_PART = VOLLEY_RAYS, VOLLEY_SLOT = VOLLEY_PART * HB_MAX_RIG_PARTS };

typedef struct volley_list {
    uint32_t entries[VOLLEY_LIST + 64 + HB_WIDEST_LANES]; // Emptied once it passes VOLLEY_LIST.
    size_t count;
} volley_list;

typedef struct ray_volley {
    _Alignas(64) hb_ray_block rays[VOLLEY_RAYS / HB_WIDEST_LANES];
    hb_stage_view *view;
    uint64_t nearest[VOLLEY_RAYS];
    volley_list bodies, parts;
} ray_volley;

// Adds first + step * n for each bit n. It writes the first few whether or not they are there,
// which saves a branch on how many there are.
static inline void add_to_volley_list(volley_list *list, size_t first, size_t step, uint64_t bits)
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

static inline void copy_volley_ray(hb_ray_block *to, size_t lane, hb_ray_space ray)
{
    hb_vec3_into_lane(to->origin, lane, ray.origin);
    hb_vec3_into_lane(to->right, lane, ray.right);
    hb_vec3_into_lane(to->up, lane, ray.up);
    hb_vec3_into_lane(to->forward, lane, ray.forward);
    to->length[lane] = ray.length;
    to->radius[lane] = ray.radius;
}

static void cast_volley_parts(ray_volley *v)
{
    enum { LANES = HB_WIDEST_LANES };
    const hb_body_slot *slots = v->view->stage->slots;
    uint32_t *entries = v->parts.entries;
    size_t total = v->parts.count;
    for (; total % LANES; total++)
        entries[total] = entries[0];
    for (size_t first = 0; first < total; first += VOLLEY_SHOTS) {
        _Alignas(64) hb_capsule_block capsules[VOLLEY_SHOTS / LANES];
        _Alignas(64) hb_ray_block rays[VOLLEY_SHOTS / LANES];
        float distances[VOLLEY_SHOTS];
        const size_t count = hb_min_size(total - first, VOLLEY_SHOTS);
        for (size_t i = 0; i < count; i++) {
            const uint32_t entry = entries[first + i];
            hb_capsule_block_set(capsules, i,
                                 hb_capsule_block_get(slots[entry / VOLLEY_SLOT].capsules,
                                                      entry % VOLLEY_SLOT / VOLLEY_PART));
            copy_volley_ray(&rays[i / LANES], i % LANES,
                            hb_ray_block_get(v->rays, entry % VOLLEY_RAYS));
        }
        v->view->kernels->cast_shots(capsules, rays, count, distances);
        for (size_t i = 0; i < count; i++) {
            const uint32_t entry = entries[first + i];
            hb_ray3_keep_nearer(&v->nearest[entry % VOLLEY_RAYS],
                                hb_ray3_key(distances[i], 0, 0) | entry / VOLLEY_PART);
        }
    }
    v->parts.count = 0;
}

static void sift_volley_bodies(ray_volley *v)
{
    const hb_body_slot *slots = v->view->stage->slots;
    const hb_skeleton_kernels *kernels = v->view->kernels;
    uint64_t parts[HB_COUNT_OF(v->bodies.entries)];
    const size_t count = v->bodies.count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = v->bodies.entries[i];
        const hb_body_slot *body = &slots[entry / VOLLEY_SLOT];
        parts[i] = kernels->sift(body->capsules, body->state.rig->part_count, v->rays,
                                 entry % VOLLEY_RAYS);
    }
    for (size_t i = 0; v->view->query->role && i < count; i++)
        parts[i] &= hb_view_parts(v->view, v->bodies.entries[i] / VOLLEY_SLOT);
    for (size_t i = 0; i < count; i++) {
        add_to_volley_list(&v->parts, v->bodies.entries[i], VOLLEY_PART, parts[i]);
        if (v->parts.count >= VOLLEY_LIST)
            cast_volley_parts(v);
    }
    v->bodies.count = 0;
}

static void meet_volley_body(ray_volley *v, size_t slot, uint64_t rays)
{
    const hb_body_slot *body = &v->view->stage->slots[slot];
    if (!hb_body_slot_can_be_hit(body) || hb_query_ignores(v->view->query, slot, &body->state))
        return;
    if (!body->state.rig->boxes) {
        add_to_volley_list(&v->bodies, slot * VOLLEY_SLOT, 1, rays);
        if (v->bodies.count >= VOLLEY_LIST)
            sift_volley_bodies(v);
        return;
    }
    for (; rays; rays &= rays - 1) {
        const size_t number = (size_t)hb_lowest_bit(rays);
        const hb_ray_space ray = hb_ray_block_get(v->rays, number);
        hb_ray3_keep_nearer(&v->nearest[number], hb_ray3_nearest_part(v->view, slot, &ray));
    }
}

static void meet_volley_bodies(ray_volley *v, size_t ray_count, uint64_t sound)
{
    const hb_stage *stage = v->view->stage;
    for (size_t first = 0; first < stage->slot_count; first += HB_VIEW_CHUNK) {
        const size_t count = hb_min_size(stage->slot_count - first, HB_VIEW_CHUNK);
        uint64_t met[HB_VIEW_CHUNK], bodies = 0;
        v->view->kernels->meet((hb_float_columns){stage->bounds + first, stage->slot_capacity},
                               count, v->rays, ray_count, met);
        for (size_t i = count; i--;)
            bodies = bodies * 2 + ((met[i] & sound) != 0);
        for (; bodies; bodies &= bodies - 1) {
            const size_t i = (size_t)hb_lowest_bit(bodies);
            meet_volley_body(v, first + i, met[i] & sound);
        }
    }
}

// Returns the rays that are sound.
static uint64_t aim_volley(ray_volley *v, const hb_ray3 *rays, size_t count)
{
    for (size_t first = 0; first < count; first += HB_WIDEST_LANES) {
        hb_ray_block *block = &v->rays[first / HB_WIDEST_LANES];
        for (size_t lane = 0; lane < HB_WIDEST_LANES; lane++) {
            const hb_ray3 *ray = &rays[hb_min_size(first + lane, count - 1)];
            hb_vec3_into_lane(block->origin, lane, ray->origin);
            hb_vec3_into_lane(block->forward, lane, ray->direction);
            block->length[lane] = ray->length;
            block->radius[lane] = ray->radius;
        }
    }
    return v->view->kernels->aim(v->rays, count);
}

static void prefetch_volley(const void *items, size_t size)
{
    for (size_t i = 0; i < size; i += 64)
        HB_PREFETCH((const char *)items + i);
}

// Fires the first of the rays that are `left`. Returns how many it skipped.
static size_t fire_volley(ray_volley *v, const hb_ray3 *rays, size_t left, hb_stage_hit *hits)
{
    const size_t count = hb_min_size(left, VOLLEY_RAYS);
    for (size_t i = 0; i < count; i++)
        v->nearest[i] = HB_RAY3_MISS;
    v->bodies.count = v->parts.count = 0;
    const uint64_t sound = aim_volley(v, rays, count);
    prefetch_volley(hits, count * sizeof *hits);
    meet_volley_bodies(v, count, sound);
    prefetch_volley(rays + count, hb_min_size(left - count, VOLLEY_RAYS) * sizeof *rays);
    sift_volley_bodies(v);
    cast_volley_parts(v);

    uint64_t struck = 0;
    for (size_t i = count; i--;) {
        hits[i] = HB_STAGE_MISS;
        struck = struck * 2 + (v->nearest[i] < HB_RAY3_MISS);
    }
    for (; struck; struck &= struck - 1) {
        const size_t number = (size_t)hb_lowest_bit(struck);
        const hb_ray_space ray = hb_ray_block_get(v->rays, number);
        hb_ray3_report(v->view, &ray, v->nearest[number], &hits[number]);
    }
    return count - (size_t)hb_count_bits(sound);
}

size_t hb_ray3_volley(hb_stage_view *view, const hb_ray3 *rays, size_t count, hb_stage_hit *hits)
{
    ray_volley v;
    v.view = view;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i += VOLLEY_RAYS)
        skipped += fire_volley(&v, rays + i, count - i, hits + i);
    return skipped;
}
