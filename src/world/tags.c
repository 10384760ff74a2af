// Knowing a bullet again. It gets a tag when it first touches anything. Contacts are keyed by tag,
// so they follow the bullet wherever the game moves it in its arrays.
#include "base/sort.h"
#include "world/world.h"

#include <string.h>

enum {
    STEPS_BETWEEN_SWEEPS = 32, // For the memory of bullets that are gone.
    TAG_BLOCK = 32,
    TAG_FILTER_BITS = 1 << 14,
};

static uint32_t read_tag(const hb_world_swarm *swarm, size_t bullet)
{
    uint32_t tag = 0;
    if (swarm->tags)
        memcpy(&tag, (const char *)swarm->tags + bullet * swarm->bullets.stride, sizeof tag);
    return tag;
}

static uint32_t new_tag(hb_world_swarm *swarm)
{
    return swarm->pending_tag = swarm->pending_tag == UINT32_MAX ? 1 : swarm->pending_tag + 1;
}

// Makes a sorted list of (tag, the bullet's first contact in `found`), with no tag twice.
static bool order_by_tag(hb_world *world, hb_world_swarm *swarm, const hb_contacts *found,
                         hb_keys *runs)
{
    runs->count = 0;
    if (found->count > UINT32_MAX || !HB_RESERVE(&world->allocator, *runs, found->count) ||
        !HB_RESERVE(&world->allocator, world->spare_keys, found->count))
        return false;
    for (size_t i = 0; i < found->count; i++) {
        if (i && found->items[i].bullet == found->items[i - 1].bullet)
            continue;
        const uint32_t tag = read_tag(swarm, found->items[i].bullet);
        runs->items[runs->count++] = (uint64_t)(tag ? tag : new_tag(swarm)) << 32 | i;
    }
    // A bullet that was copied, tag and all, becomes a new one.
    for (bool repeats = true; repeats;) {
        hb_sort_unique(runs->items, world->spare_keys.items, runs->count);
        repeats = false;
        for (size_t i = runs->count; i-- > 1;) {
            if (hb_key_first(runs->items[i]) == hb_key_first(runs->items[i - 1])) {
                runs->items[i] = (uint64_t)new_tag(swarm) << 32 | (uint32_t)runs->items[i];
                repeats = true;
            }
        }
    }
    return true;
}

bool hb_tag_contacts(hb_world *world, hb_world_swarm *swarm, hb_contacts *found)
{
    hb_contacts *fresh = &swarm->ledger.fresh;
    hb_keys *runs = world->task_keys;
    if (!order_by_tag(world, swarm, found, runs) ||
        !HB_RESERVE(&world->allocator, *fresh, found->count))
        return false;
    for (size_t run = 0; run < runs->count; run++) {
        const size_t start = (uint32_t)runs->items[run];
        const uint32_t bullet = found->items[start].bullet;
        for (size_t i = start; i < found->count && found->items[i].bullet == bullet; i++) {
            fresh->items[fresh->count] = found->items[i];
            fresh->items[fresh->count++].key |= hb_key_of(hb_key_first(runs->items[run]), 0, 0);
        }
    }
    found->count = 0;
    return true;
}

static void claim_contacts(hb_contacts *past, uint32_t tag, uint32_t bullet)
{
    for (size_t i = hb_contact_place(past, hb_key_of(tag, 0, 0));
         i < past->count && hb_key_first(past->items[i].key) == tag; i++)
        if (past->items[i].bullet == HB_NO_BULLET)
            past->items[i].bullet = bullet;
}

// The tags of the bullets that are not where they were. They tend to be recent, and so close.
typedef struct lost_tags {
    uint32_t least, most; // Zero: there is none.
    uint64_t filter[TAG_FILTER_BITS / 64];
} lost_tags;

HB_FORCE_INLINE bool block_may_have_lost(const lost_tags *lost, const char *tags, size_t stride)
{
    uint32_t any = 0;
    for (size_t i = 0; i < TAG_BLOCK; i++) {
        uint32_t tag;
        memcpy(&tag, tags + i * stride, sizeof tag);
        any |= tag - lost->least <= lost->most - lost->least ? UINT32_MAX : 0;
    }
    return any;
}

static void find_lost_bullets(hb_world_swarm *swarm, const lost_tags *lost)
{
    const size_t count = swarm->bullets.count, stride = swarm->bullets.stride;
    for (size_t first = 0; first < count; first += TAG_BLOCK) {
        // A constant stride lets the compiler use vectors.
        const char *block = (const char *)swarm->tags + first * stride;
        if (count - first >= TAG_BLOCK &&
            !(stride == sizeof(uint32_t) ? block_may_have_lost(lost, block, sizeof(uint32_t))
                                         : block_may_have_lost(lost, block, stride)))
            continue;
        for (size_t i = first; i < hb_min_size(count, first + TAG_BLOCK); i++) {
            const uint32_t tag = read_tag(swarm, i);
            if (lost->filter[tag % TAG_FILTER_BITS / 64] >> tag % 64 & (tag != 0))
                claim_contacts(&swarm->ledger.past, tag, (uint32_t)i);
        }
    }
}

void hb_track_bullets(const hb_world *world, hb_world_swarm *swarm)
{
    hb_contacts *past = &swarm->ledger.past;
    const hb_contacts *fresh = &swarm->ledger.fresh;
    swarm->last_tag = swarm->pending_tag;
    for (size_t i = 0; swarm->tags && i < fresh->count; i++) {
        const uint32_t tag = hb_key_first(fresh->items[i].key);
        memcpy((char *)swarm->tags + fresh->items[i].bullet * swarm->bullets.stride, &tag,
               sizeof tag);
    }

    // Only an end needs to know where its bullet is now. The rest can wait.
    const uint32_t wanted =
        world->step % STEPS_BETWEEN_SWEEPS ? HB_CONTACT_REPORTED : HB_CONTACT_KEPT;
    lost_tags lost = {0};
    for (size_t i = 0, now = 0; i < past->count; i++) {
        hb_contact *contact = &past->items[i];
        const uint32_t tag = hb_key_first(contact->key);
        while (now < fresh->count && hb_key_first(fresh->items[now].key) < tag)
            now++;
        if (now < fresh->count && hb_key_first(fresh->items[now].key) == tag) {
            contact->bullet = fresh->items[now].bullet;
        } else if (contact->state & wanted && (contact->bullet >= swarm->bullets.count ||
                                               read_tag(swarm, contact->bullet) != tag)) {
            contact->bullet = HB_NO_BULLET;
            lost.filter[tag % TAG_FILTER_BITS / 64] |= UINT64_C(1) << tag % 64;
            lost.least = lost.least ? lost.least : tag;
            lost.most = tag;
        }
    }
    if (lost.least && swarm->tags)
        find_lost_bullets(swarm, &lost);
}
