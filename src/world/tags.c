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

static void write_tag(const hb_world_swarm *swarm, size_t bullet, uint32_t tag)
{
    memcpy((char *)swarm->tags + bullet * swarm->bullets.stride, &tag, sizeof tag);
}

// The first of some sorted keys that is `key` or above.
static size_t place_among_keys(const uint64_t *keys, size_t count, uint64_t key)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

// The swarm's side of one of a list's pairs, or NULL.
static hb_paired_bullet *side_in_swarm(const hb_world *world, const hb_bullet_pair_list *pairs,
                                       size_t i, const hb_world_swarm *swarm)
{
    hb_paired_bullet *sides = pairs->items[i].sides;
    const size_t number = (size_t)(swarm - world->swarms.items);
    return sides[0].swarm == number ? sides : sides[1].swarm == number ? sides + 1 : NULL;
}

// Empties the first list of keys, and gives it and the spare one this much room.
static bool start_keys(hb_world *world, size_t room)
{
    world->task_keys->count = 0;
    return HB_RESERVE(&world->allocator, *world->task_keys, room) &&
           HB_RESERVE(&world->allocator, world->spare_keys, room);
}

static uint32_t renumbered(const hb_keys *in_use, uint32_t tag)
{
    return tag ? 1 + (uint32_t)place_among_keys(in_use->items, in_use->count, tag) : 0;
}

// Numbers the tags that are in use from 1 again. Their order stays, and with it that of the lists.
static bool renumber_tags(hb_world *world, hb_world_swarm *swarm)
{
    const hb_contacts *past = &swarm->ledger.past;
    const hb_bullet_pair_list *pairs = &world->bullet_pairs.past;
    hb_keys *in_use = world->task_keys;
    if (!start_keys(world, swarm->bullets.count + past->count + pairs->count))
        return false;
    for (size_t i = 0; i < swarm->bullets.count; i++)
        if (read_tag(swarm, i))
            in_use->items[in_use->count++] = read_tag(swarm, i);
    for (size_t i = 0; i < past->count; i++)
        in_use->items[in_use->count++] = hb_key_first(past->items[i].key);
    for (size_t i = 0; i < pairs->count; i++)
        if (side_in_swarm(world, pairs, i, swarm))
            in_use->items[in_use->count++] = side_in_swarm(world, pairs, i, swarm)->tag;
    in_use->count = hb_sort_unique(in_use->items, world->spare_keys.items, in_use->count);

    for (size_t i = 0; swarm->tags && i < swarm->bullets.count; i++)
        write_tag(swarm, i, renumbered(in_use, read_tag(swarm, i)));
    for (size_t i = 0; i < past->count; i++) {
        hb_key *key = &past->items[i].key;
        *key = hb_key_of(renumbered(in_use, hb_key_first(*key)), 0, 0) | (uint32_t)*key;
    }
    for (size_t i = 0; i < pairs->count; i++) {
        hb_paired_bullet *side = side_in_swarm(world, pairs, i, swarm);
        if (side)
            side->tag = renumbered(in_use, side->tag);
    }
    swarm->last_tag = (uint32_t)in_use->count;
    return true;
}

bool hb_keep_tags_from_wrapping(hb_world *world)
{
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_world_swarm *swarm = &world->swarms.items[i];
        if (swarm->bullets.count > UINT32_MAX - swarm->last_tag && !renumber_tags(world, swarm))
            return false;
    }
    return true;
}

// Fills the first list of keys, in order, with the bullets that touch anything.
static bool list_touching_bullets(hb_world *world, const hb_world_swarm *swarm,
                                  const hb_contacts *found)
{
    const hb_bullet_pair_list *pairs = &world->bullet_pairs.fresh;
    hb_keys *bullets = world->task_keys;
    if (!start_keys(world, found->count + pairs->count))
        return false;
    for (size_t i = 0; i < found->count; i++)
        if (!i || found->items[i].bullet != found->items[i - 1].bullet)
            bullets->items[bullets->count++] = found->items[i].bullet;
    for (size_t i = 0; i < pairs->count; i++)
        if (side_in_swarm(world, pairs, i, swarm))
            bullets->items[bullets->count++] = side_in_swarm(world, pairs, i, swarm)->index;
    if (pairs->count)
        bullets->count = hb_sort_unique(bullets->items, world->spare_keys.items, bullets->count);
    return true;
}

// Fills `tagged` with each of these bullets' tag and place among them, with no tag twice.
static void order_by_tag(hb_world *world, hb_world_swarm *swarm, const hb_keys *bullets)
{
    uint64_t *tagged = swarm->tagged.items;
    const size_t count = swarm->tagged.count = bullets->count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t tag = read_tag(swarm, (size_t)bullets->items[i]);
        tagged[i] = (uint64_t)(tag ? tag : new_tag(swarm)) << 32 | i;
    }
    // A bullet that was copied, tag and all, becomes a new one.
    for (bool repeats = true; repeats;) {
        hb_sort_unique(tagged, world->spare_keys.items, count);
        repeats = false;
        for (size_t i = count; i-- > 1;) {
            if (hb_key_first(tagged[i]) == hb_key_first(tagged[i - 1])) {
                tagged[i] = (uint64_t)new_tag(swarm) << 32 | (uint32_t)tagged[i];
                repeats = true;
            }
        }
    }
}

// `ranks` has the place in `tagged` of each of `bullets`.
static void tag_paired_bullets(const hb_world *world, const hb_world_swarm *swarm,
                               const hb_keys *bullets, const uint64_t *ranks)
{
    const hb_bullet_pair_list *pairs = &world->bullet_pairs.fresh;
    for (size_t i = 0; i < pairs->count; i++) {
        hb_paired_bullet *side = side_in_swarm(world, pairs, i, swarm);
        if (!side)
            continue;
        side->rank = (uint32_t)ranks[place_among_keys(bullets->items, bullets->count, side->index)];
        side->tag = hb_key_first(swarm->tagged.items[side->rank]);
    }
}

bool hb_tag_contacts(hb_world *world, hb_world_swarm *swarm, hb_contacts *found)
{
    hb_contacts *fresh = &swarm->ledger.fresh;
    const hb_keys *bullets = world->task_keys;
    if (found->count > UINT32_MAX || !list_touching_bullets(world, swarm, found) ||
        !HB_RESERVE(&world->allocator, swarm->tagged, bullets->count) ||
        !HB_RESERVE(&world->allocator, *fresh, found->count))
        return false;
    order_by_tag(world, swarm, bullets);

    // For each of `bullets`: at first where its contacts start in `found`, and then its rank.
    uint64_t *notes = world->spare_keys.items;
    for (size_t i = 0, start = 0; i < bullets->count; notes[i++] = start)
        while (start < found->count && found->items[start].bullet < bullets->items[i])
            start++;
    for (size_t rank = 0; rank < swarm->tagged.count; rank++) {
        const uint32_t tag = hb_key_first(swarm->tagged.items[rank]),
                       place = (uint32_t)swarm->tagged.items[rank];
        const uint64_t bullet = bullets->items[place];
        for (size_t i = (size_t)notes[place]; i < found->count && found->items[i].bullet == bullet;
             i++) {
            fresh->items[fresh->count] = found->items[i];
            fresh->items[fresh->count++].key |= hb_key_of(tag, 0, 0);
        }
        notes[place] = rank;
        swarm->tagged.items[rank] = (uint64_t)tag << 32 | bullet;
    }
    tag_paired_bullets(world, swarm, bullets, notes);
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
    hb_keys *paired; // Those of past pairs, in order. Each has its bullet, once that is found.
} lost_tags;

static void note_lost_tag(lost_tags *lost, uint32_t tag)
{
    lost->filter[tag % TAG_FILTER_BITS / 64] |= UINT64_C(1) << tag % 64;
    lost->least = lost->least && lost->least < tag ? lost->least : tag;
    lost->most = lost->most > tag ? lost->most : tag;
}

// NULL if no pair has lost the tag.
static uint64_t *lost_by_a_pair(const lost_tags *lost, uint32_t tag)
{
    const hb_keys *paired = lost->paired;
    const size_t place = place_among_keys(paired->items, paired->count, (uint64_t)tag << 32);
    return place < paired->count && hb_key_first(paired->items[place]) == tag
               ? &paired->items[place]
               : NULL;
}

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
            if (!(lost->filter[tag % TAG_FILTER_BITS / 64] >> tag % 64 & (tag != 0)))
                continue;
            claim_contacts(&swarm->ledger.past, tag, (uint32_t)i);
            uint64_t *paired = lost_by_a_pair(lost, tag);
            if (paired && (uint32_t)*paired == HB_NO_BULLET)
                *paired = (uint64_t)tag << 32 | i;
        }
    }
}

static bool is_where_it_was(const hb_world_swarm *swarm, uint32_t bullet, uint32_t tag)
{
    return bullet < swarm->bullets.count && read_tag(swarm, bullet) == tag;
}

static void note_lost_contacts(const hb_world *world, hb_world_swarm *swarm, lost_tags *lost)
{
    hb_contacts *past = &swarm->ledger.past;
    const hb_contacts *fresh = &swarm->ledger.fresh;
    // Only an end needs to know where its bullet is now. The rest can wait.
    const uint32_t wanted = world->step % STEPS_BETWEEN_SWEEPS && !swarm->removed
                                ? HB_CONTACT_REPORTED
                                : HB_CONTACT_KEPT;
    for (size_t i = 0, now = 0; i < past->count; i++) {
        hb_contact *contact = &past->items[i];
        const uint32_t tag = hb_key_first(contact->key);
        while (now < fresh->count && hb_key_first(fresh->items[now].key) < tag)
            now++;
        if (now < fresh->count && hb_key_first(fresh->items[now].key) == tag) {
            contact->bullet = fresh->items[now].bullet;
        } else if (contact->state & wanted && !is_where_it_was(swarm, contact->bullet, tag)) {
            contact->bullet = HB_NO_BULLET;
            note_lost_tag(lost, tag);
        }
    }
}

void hb_track_bullets(hb_world *world, hb_world_swarm *swarm)
{
    swarm->last_tag = swarm->pending_tag;
    for (size_t i = 0; swarm->tags && i < swarm->tagged.count; i++)
        write_tag(swarm, (uint32_t)swarm->tagged.items[i], hb_key_first(swarm->tagged.items[i]));

    const hb_bullet_pair_list *pairs = &world->bullet_pairs.past;
    lost_tags lost = {.paired = world->task_keys};
    lost.paired->count = 0;
    note_lost_contacts(world, swarm, &lost);
    for (size_t i = 0; i < pairs->count; i++) {
        hb_paired_bullet *side = side_in_swarm(world, pairs, i, swarm);
        if (!side || is_where_it_was(swarm, side->index, side->tag))
            continue;
        side->index = HB_NO_BULLET;
        note_lost_tag(&lost, side->tag);
        lost.paired->items[lost.paired->count++] = (uint64_t)side->tag << 32 | HB_NO_BULLET;
    }
    if (!lost.least || !swarm->tags)
        return;
    lost.paired->count =
        hb_sort_unique(lost.paired->items, world->spare_keys.items, lost.paired->count);
    find_lost_bullets(swarm, &lost);
    for (size_t i = 0; lost.paired->count && i < pairs->count; i++) {
        hb_paired_bullet *side = side_in_swarm(world, pairs, i, swarm);
        const uint64_t *paired =
            side && side->index == HB_NO_BULLET ? lost_by_a_pair(&lost, side->tag) : NULL;
        if (paired)
            side->index = (uint32_t)*paired;
    }
}
