#include "mask/pair_cache.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "geometry/pixels.h"
#include "mask/pair.h"

#include <string.h>

// What a table was built from. The mask is never read through this: it may be gone.
typedef struct form_identity {
    uintptr_t mask_address;
    uint64_t mask_hash;
    int32_t count, radius;
    union {
        hb_ivec points[HB_MAX_VERTICES];
        hb_view_axis axes[2]; // Of a view, whose count is -1.
    };
} form_identity;

typedef struct built_pair {
    hb_pair_tables tables;
    _Alignas(uint64_t) form_identity a, b;
} built_pair;

typedef struct cache_slot {
    uint64_t key; // Zero when the slot is free.
    uint64_t tests_until_built;
    const built_pair *built;
} cache_slot;

// Tables fill the arena from the bottom. What building needs for a moment comes from the top.
struct hb_pair_cache {
    size_t bytes;
    cache_slot *slots;
    size_t slot_count, slots_used;
    unsigned char *arena;
    size_t arena_bytes, bottom, top;
    bool out_of_room;
};

static uint64_t lay_out_cache(hb_pair_cache *cache, hb_pair_cache *block)
{
    hb_layout layout = {(unsigned char *)block, sizeof *cache};
    cache->slots = hb_layout_add(&layout, cache->slot_count, sizeof(cache_slot));
    cache->arena = hb_layout_add(&layout, cache->arena_bytes, 1);
    return layout.size;
}

static void empty_cache(hb_pair_cache *cache)
{
    memset(cache->slots, 0, cache->slot_count * sizeof(cache_slot));
    cache->slots_used = cache->bottom = 0;
    cache->out_of_room = false;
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
    if (!cache->out_of_room)
        return false;
    empty_cache(cache);
    return true;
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
        return hash;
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
        if (form->is_view)
            memcpy(identity.axes, form->view.axes, sizeof identity.axes);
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
               (!form->is_view || hb_view_axes_equal(identity->axes, form->view.axes));
    return identity->count == form->count && identity->radius == form->radius &&
           memcmp(identity->points, form->points, (size_t)form->count * sizeof(hb_ivec)) == 0;
}

static uint64_t pair_key(const hb_form *a, const hb_form *b)
{
    return hash_form(hash_form(0, a), b) | 1;
}

// The key's slot, or the free one where it would go. Half of the slots are always free.
static cache_slot *slot_for(const hb_pair_cache *cache, uint64_t key)
{
    size_t at = (size_t)(key >> 32) & (cache->slot_count - 1);
    while (cache->slots[at].key && cache->slots[at].key != key)
        at = (at + 1) & (cache->slot_count - 1);
    return &cache->slots[at];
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

static void *take_from_top(void *context, size_t size)
{
    hb_pair_cache *cache = context;
    if (size > cache->top - cache->bottom)
        return NULL;
    cache->top = (cache->top - size) / 8 * 8;
    return cache->arena + cache->top;
}

static void leave_in_arena(void *context, void *memory, size_t size)
{
    (void)context, (void)memory, (void)size;
}

// `size` is a multiple of 8.
static void *take_from_bottom(hb_pair_cache *cache, size_t size)
{
    if (size > cache->top - cache->bottom)
        return NULL;
    cache->bottom += size;
    return cache->arena + cache->bottom - size;
}

static const hb_pair *build_table(hb_pair_cache *cache, const hb_mask *a, const hb_mask *b)
{
    if (!a || !b)
        return NULL;
    const hb_pair_plan plan = hb_pair_plan_for(a, b);
    uint64_t *scratch = take_from_top(cache, plan.scratch_bytes);
    hb_pair *table = scratch ? take_from_bottom(cache, plan.table_bytes) : NULL;
    if (table)
        hb_pair_build(&plan, a, b, table, scratch);
    return table;
}

static const hb_mask *picture_of(hb_pair_cache *cache, const hb_form *form, hb_footprint_type type)
{
    const hb_allocator scratch = {take_from_top, leave_in_arena, cache};
    if (form->type != HB_FORM_MASK)
        return hb_footprint_create(form, type, &scratch);
    if (!form->is_view)
        return form->mask;
    hb_mask *copy =
        take_from_top(cache, hb_mask_bytes_for(hb_form_columns(form), hb_form_rows(form)));
    if (copy)
        hb_view_copy_whole(form, copy);
    return copy;
}

static const built_pair *build_pair(hb_pair_cache *cache, const hb_form *a, const hb_form *b)
{
    cache->top = cache->arena_bytes;
    built_pair *built = take_from_bottom(cache, sizeof *built);
    if (!built)
        return NULL;
    const hb_mask *maybe_a = picture_of(cache, a, HB_FOOTPRINT_MAYBE);
    const hb_mask *maybe_b = picture_of(cache, b, HB_FOOTPRINT_MAYBE);
    const hb_mask *sure_a = a->mask ? maybe_a : picture_of(cache, a, HB_FOOTPRINT_SURE);
    const hb_mask *sure_b = b->mask ? maybe_b : picture_of(cache, b, HB_FOOTPRINT_SURE);
    const hb_pair *maybe = build_table(cache, maybe_a, maybe_b);
    if (!maybe || !sure_a || !sure_b)
        return NULL;
    const bool no_rim = hb_mask_equal(maybe_a, sure_a) && hb_mask_equal(maybe_b, sure_b);
    const hb_pair *sure = no_rim ? maybe : build_table(cache, sure_a, sure_b);
    *built = (built_pair){{maybe, sure}, identity_of(a), identity_of(b)};
    return sure ? built : NULL;
}

// How many direct tests cost as much as building. UINT64_MAX for a table too large to keep.
static uint64_t tests_worth_a_table(const hb_pair_cache *cache, const hb_form *a, const hb_form *b)
{
    const hb_form *forms[] = {a, b};
    uint64_t columns = 64, rows[2], runs[2], footprint = 0;
    for (int i = 0; i < 2; i++) {
        const hb_ibox box = hb_ibox_pixels(hb_form_reach(forms[i]));
        const bool is_mask = forms[i]->type == HB_FORM_MASK;
        columns += (uint64_t)(box.x1 - box.x0);
        rows[i] = (uint64_t)(box.y1 - box.y0);
        runs[i] = is_mask ? (uint64_t)forms[i]->mask->runs : rows[i];
        footprint += is_mask && !forms[i]->is_view ? 0 : rows[i] * (uint64_t)(box.x1 - box.x0);
    }
    const uint64_t bits = columns * (rows[0] + rows[1]);
    if (bits > HB_MAX_PAIR_OFFSETS || bits / 8 > cache->arena_bytes / 4)
        return UINT64_MAX;
    const uint64_t stamped_rows =
        runs[0] * rows[1] < runs[1] * rows[0] ? runs[0] * rows[1] : runs[1] * rows[0];
    // A direct test takes about as long as stamping 16 words, or finding 2 pixels of a footprint.
    return 32 + stamped_rows * (columns / 64) / 16 + footprint / 2;
}

hb_pair_tables hb_pair_cache_use(hb_pair_cache *cache, const hb_form *a, const hb_form *b,
                                 uint32_t tests)
{
    if (!can_have_tables(a, b))
        return (hb_pair_tables){0};
    const uint64_t key = pair_key(a, b);
    cache_slot *slot = slot_for(cache, key);
    if (!slot->key) {
        if (2 * (cache->slots_used + 1) > cache->slot_count) {
            cache->out_of_room = true;
            return (hb_pair_tables){0};
        }
        *slot = (cache_slot){key, tests_worth_a_table(cache, a, b), NULL};
        cache->slots_used++;
    }
    if (slot->tests_until_built > tests) {
        slot->tests_until_built -= tests;
    } else if (!slot->built) {
        slot->built = build_pair(cache, a, b);
        slot->tests_until_built = UINT64_MAX;
        cache->out_of_room |= !slot->built;
    }
    return tables_in(slot, a, b);
}
