#include "geometry/pair_cache.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "geometry/pixels.h"

#include <string.h>

// Work is counted in words written, which take about a nanosecond each.
enum {
    TEST_WORK = 16,         // What a direct test costs.
    CREDIT_A_TEST = 64,     // The building that each test allows.
    MOST_CREDIT = 1 << 14,  // How much of that can be saved up.
    LEAST_TESTS = 32,       // Before even the smallest table.
    JOB_PATIENCE = 1 << 14, // Tests of other pairs, after which an unfinished job is dropped.
    MOST_COPIED_PIXELS = 1 << 16,
};

// What a table was built from. The mask is never read through this: it may be gone.
typedef struct form_identity {
    uintptr_t mask_address;
    uint64_t mask_hash;
    int32_t count, radius;
    union {
        hb_ivec points[HB_MAX_VERTICES];
        struct { // Of a view, whose count is -1.
            hb_view_axis axes[2];
            hb_ivec corner;
            hb_ibox bounds;
        };
    };
} form_identity;

typedef struct built_pair {
    hb_pair_tables tables;
    const struct built_pair *older;
    uint64_t key;
    _Alignas(uint64_t) form_identity a, b;
} built_pair;

typedef struct cache_slot {
    uint64_t key; // Zero when the slot is free.
    uint64_t tests_until_built;
    const built_pair *built;
} cache_slot;

struct hb_pair_cache {
    size_t bytes;
    cache_slot *slots;
    size_t slot_count, slots_used;
    hb_arena arena;
    size_t arena_bytes;
    bool out_of_room, out_of_slots;
    uint64_t era;
    const built_pair *newest;
    size_t built_count;

    int64_t credit;
    built_pair *building; // The pair that `job` is for, or NULL.
    uint64_t job_idle;    // Tests since it last advanced.
    hb_pair_job job;
};

static uint64_t lay_out_cache(hb_pair_cache *cache, hb_pair_cache *block)
{
    hb_layout layout = {(unsigned char *)block, sizeof *cache};
    cache->slots = hb_layout_add(&layout, cache->slot_count, sizeof(cache_slot));
    cache->arena.bytes = hb_layout_add(&layout, cache->arena_bytes, 1);
    return layout.size;
}

// The key's slot, or the free one where it would go. Half of the slots are always free.
static cache_slot *slot_for(const hb_pair_cache *cache, uint64_t key)
{
    size_t at = (size_t)(key >> 32) & (cache->slot_count - 1);
    while (cache->slots[at].key && cache->slots[at].key != key)
        at = (at + 1) & (cache->slot_count - 1);
    return &cache->slots[at];
}

static void drop_job(hb_pair_cache *cache)
{
    cache->building = NULL;
    cache->arena.top = cache->arena_bytes;
}

// Forgets the pairs that have no table, most of which were poses that never came again.
static void forget_counts(hb_pair_cache *cache)
{
    memset(cache->slots, 0, cache->slot_count * sizeof(cache_slot));
    for (const built_pair *built = cache->newest; built; built = built->older)
        *slot_for(cache, built->key) = (cache_slot){built->key, UINT64_MAX, built};
    if (cache->building)
        *slot_for(cache, cache->building->key) = (cache_slot){.key = cache->building->key};
    cache->slots_used = cache->built_count + (cache->building != NULL);
    cache->out_of_slots = false;
}

static void empty_cache(hb_pair_cache *cache)
{
    drop_job(cache);
    cache->newest = NULL;
    cache->built_count = cache->arena.bottom = 0;
    cache->out_of_room = false;
    cache->era++;
    forget_counts(cache);
}

hb_pair_cache *hb_pair_cache_create(const hb_allocator *allocator, size_t bytes)
{
    if (bytes > PTRDIFF_MAX)
        return NULL;
    hb_pair_cache plan = {.slot_count = 2, .arena_bytes = (bytes - bytes / 8) / 8 * 8};
    while (2 * plan.slot_count * sizeof(cache_slot) <= bytes / 8)
        plan.slot_count *= 2;
    plan.bytes = (size_t)lay_out_cache(&plan, NULL);
    hb_pair_cache *cache = hb_allocate(allocator, 1, plan.bytes);
    if (!cache)
        return NULL;
    *cache = plan;
    lay_out_cache(cache, cache);
    empty_cache(cache);
    return cache;
}

void hb_pair_cache_destroy(hb_pair_cache *cache, const hb_allocator *allocator)
{
    if (cache)
        hb_release(allocator, cache, 1, cache->bytes);
}

bool hb_pair_cache_make_room(hb_pair_cache *cache)
{
    const bool is_full =
        cache->out_of_room || (cache->out_of_slots && cache->built_count >= cache->slot_count / 4);
    if (is_full)
        empty_cache(cache);
    else if (cache->out_of_slots)
        forget_counts(cache);
    return is_full;
}

uint64_t hb_pair_cache_era(const hb_pair_cache *cache)
{
    return cache->era;
}

static bool can_have_tables(const hb_form *a, const hb_form *b)
{
    return a->type != HB_FORM_EMPTY && b->type != HB_FORM_EMPTY &&
           (a->type == HB_FORM_MASK || b->type == HB_FORM_MASK);
}

static uint64_t hash_form(uint64_t hash, const hb_form *form)
{
    if (form->type == HB_FORM_MASK) {
        hash = hb_hash_step(hash ^ (uintptr_t)form->mask << 16, form->mask->hash);
        if (!form->is_view)
            return hash;
        uint64_t words[2 * sizeof(hb_view_axis) / sizeof(uint64_t)];
        memcpy(words, form->view.axes, sizeof words);
        for (size_t i = 0; i < HB_COUNT_OF(words); i++)
            hash = hb_hash_step(hash, words[i] ^ words[i] >> 32);
        return hb_hash_step(hash, (uint64_t)form->corner.x << 32 | (uint32_t)form->corner.y);
    }
    hash = hb_hash_step(hash, (uint64_t)form->radius + 1);
    for (int32_t i = 0; i < form->count; i++)
        hash = hb_hash_step(hash, (uint64_t)form->points[i].x << 32 | (uint32_t)form->points[i].y);
    return hash;
}

static form_identity identity_of(const hb_form *form)
{
    if (form->type == HB_FORM_MASK) {
        form_identity identity = {(uintptr_t)form->mask, form->mask->hash, .count = -form->is_view};
        if (form->is_view) {
            memcpy(identity.axes, form->view.axes, sizeof identity.axes);
            identity.corner = form->corner;
            identity.bounds = form->bounds;
        }
        return identity;
    }
    form_identity identity = {.count = form->count, .radius = form->radius};
    memcpy(identity.points, form->points, (size_t)form->count * sizeof(hb_ivec));
    return identity;
}

static bool has_identity(const hb_form *form, const form_identity *identity)
{
    if (form->type == HB_FORM_MASK)
        return identity->mask_address == (uintptr_t)form->mask &&
               identity->mask_hash == form->mask->hash && identity->count == -form->is_view &&
               (!form->is_view || (hb_view_axes_equal(identity->axes, form->view.axes) &&
                                   !memcmp(&identity->corner, &form->corner, sizeof form->corner) &&
                                   !memcmp(&identity->bounds, &form->bounds, sizeof form->bounds)));
    return identity->count == form->count && identity->radius == form->radius &&
           memcmp(identity->points, form->points, (size_t)form->count * sizeof(hb_ivec)) == 0;
}

static uint64_t pair_key(const hb_form *a, const hb_form *b)
{
    return hash_form(hash_form(0, a), b) | 1;
}

static hb_pair_tables tables_in(const cache_slot *slot, const hb_form *a, const hb_form *b)
{
    if (slot->built && has_identity(a, &slot->built->a) && has_identity(b, &slot->built->b))
        return slot->built->tables;
    return (hb_pair_tables){0};
}

hb_pair_tables hb_pair_cache_find(const hb_pair_cache *cache, const hb_form *a, const hb_form *b)
{
    if (!can_have_tables(a, b))
        return (hb_pair_tables){0};
    return tables_in(slot_for(cache, pair_key(a, b)), a, b);
}

// How many direct tests cost as much as building. UINT64_MAX for a table too large to keep.
static uint64_t tests_worth_a_table(const hb_pair_cache *cache, const hb_form *a, const hb_form *b)
{
    uint64_t bits;
    const int64_t work = hb_pair_job_work(a, b, &bits);
    if (bits > HB_MAX_PAIR_OFFSETS || bits / 8 > cache->arena_bytes / 4)
        return UINT64_MAX;
    return LEAST_TESTS + (uint64_t)work / TEST_WORK;
}

static void earn_credit(hb_pair_cache *cache, uint32_t tests)
{
    cache->credit = hb_min64(cache->credit + (int64_t)tests * CREDIT_A_TEST, MOST_CREDIT);
    cache->job_idle += tests;
}

// One pair is built at a time, and only while the caller is showing its forms.
static void advance_job(hb_pair_cache *cache, cache_slot *slot, const hb_form *a, const hb_form *b)
{
    built_pair *built = cache->building;
    if (built && !(has_identity(a, &built->a) && has_identity(b, &built->b))) {
        if (cache->job_idle < JOB_PATIENCE)
            return;
        drop_job(cache);
    }
    if (!cache->building) {
        built = cache->building = hb_arena_keep(&cache->arena, sizeof *built);
        if (built)
            *built = (built_pair){.key = slot->key, .a = identity_of(a), .b = identity_of(b)};
        cache->job = (hb_pair_job){0};
    }
    cache->job_idle = 0;
    const hb_pair_job_state state =
        built ? hb_pair_job_advance(&cache->job, a, b, &cache->arena, &cache->credit)
              : HB_JOB_OUT_OF_ROOM;
    if (state == HB_JOB_GOING)
        return;
    drop_job(cache);
    slot->tests_until_built = UINT64_MAX;
    if (state == HB_JOB_OUT_OF_ROOM) {
        cache->out_of_room = true;
        return;
    }
    built->tables = (hb_pair_tables){cache->job.tables[HB_FOOTPRINT_MAYBE],
                                     cache->job.tables[HB_FOOTPRINT_SURE]};
    built->older = cache->newest;
    slot->built = cache->newest = built;
    cache->built_count++;
}

hb_pair_tables hb_pair_cache_use(hb_pair_cache *cache, const hb_form *a, const hb_form *b,
                                 uint32_t tests)
{
    if (!can_have_tables(a, b))
        return (hb_pair_tables){0};
    const uint64_t key = pair_key(a, b);
    cache_slot *slot = slot_for(cache, key);
    if (slot->built)
        return tables_in(slot, a, b);
    if (!slot->key) {
        if (2 * (cache->slots_used + 1) > cache->slot_count) {
            cache->out_of_slots = true;
            return (hb_pair_tables){0};
        }
        *slot = (cache_slot){key, tests_worth_a_table(cache, a, b), NULL};
        cache->slots_used++;
    }
    earn_credit(cache, tests);
    if (slot->tests_until_built > tests)
        slot->tests_until_built -= tests;
    else if (cache->credit > 0)
        advance_job(cache, slot, a, b);
    return tables_in(slot, a, b);
}

const hb_form *hb_pair_cache_copy_view(hb_pair_cache *cache, const hb_form *view)
{
    const int64_t pixels = (int64_t)hb_form_columns(view) * hb_form_rows(view);
    earn_credit(cache, 1);
    if (cache->out_of_room || pixels / 8 > (int64_t)(cache->arena_bytes / 3) ||
        cache->credit <= 0 || pixels > MOST_COPIED_PIXELS)
        return NULL;
    cache->credit -= (int64_t)TEST_WORK * LEAST_TESTS + hb_sampling_work(pixels);
    hb_form tight = *view;
    hb_form_tighten(&tight);
    const size_t bytes = hb_mask_bytes_for(hb_form_columns(&tight), hb_form_rows(&tight));
    hb_form *copy = hb_arena_keep(&cache->arena, sizeof *copy + bytes);
    cache->out_of_room = !copy;
    if (!copy)
        return NULL;
    *copy = tight;
    if (tight.type == HB_FORM_EMPTY)
        return copy;
    hb_mask *mask = (hb_mask *)(void *)(copy + 1);
    hb_view_begin_copy(&tight, mask);
    hb_view_copy(&tight, hb_form_corner(&tight), mask);
    hb_mask_measure(mask);
    hb_form_from_mask(mask, hb_form_corner(&tight), copy);
    return copy;
}
