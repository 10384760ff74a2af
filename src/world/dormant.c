#include "world/snapshot.h"

#include <string.h>

enum {
    LEAST_TO_COLLECT = 64,
    ADDED_FOR_A_SWEEP = 16, // Clearing must keep ahead of adding.
    APPENDED_PAGE = HB_DORMANT_PAGE * 3 / 4,
};

void hb_dormant_release(hb_world *world)
{
    HB_RELEASE(&world->allocator, world->dormant.pages);
    HB_RELEASE(&world->allocator, world->dormant.order);
    HB_RELEASE(&world->allocator, world->dormant.forgotten);
}

static uint64_t start_forgetting(hb_dormant *dormant)
{
    dormant->sweep_left = dormant->order.count;
    return ++dormant->clock;
}

void hb_dormant_forget_actor(hb_dormant *dormant, uint32_t slot, bool removed)
{
    if (slot >= dormant->forgotten.count)
        return;
    hb_forgotten *forgotten = &dormant->forgotten.items[slot];
    forgotten->rearmed = start_forgetting(dormant);
    if (removed)
        forgotten->removed = forgotten->rearmed;
}

void hb_dormant_forget_map(hb_dormant *dormant)
{
    dormant->map_forgotten = start_forgetting(dormant);
}

// Only side a's re-arming counts, unless both sides have the same role.
HB_NO_INLINE static bool outlasts_its_sides(const hb_world *world, const hb_dormant_pair *pair)
{
    const hb_dormant *dormant = &world->dormant;
    const hb_forgotten first = dormant->forgotten.items[hb_key_first(pair->key)];
    if (pair->since < (pair->key & HB_KEY_REVERSED ? first.removed : first.rearmed))
        return false;
    if (hb_key_second(pair->key) == HB_MAP_SLOT)
        return pair->since >= dormant->map_forgotten;
    const hb_forgotten second = dormant->forgotten.items[hb_key_second(pair->key)];
    return pair->since >=
           (world->rules[hb_key_rule(pair->key)].symmetric ? second.rearmed : second.removed);
}

// For nearly all pairs, nothing has happened to either side.
static inline bool is_remembered(const hb_world *world, const hb_dormant_pair *pair)
{
    const hb_forgotten *forgotten = world->dormant.forgotten.items;
    const uint32_t second = hb_key_second(pair->key);
    const uint64_t of_second =
        second == HB_MAP_SLOT ? world->dormant.map_forgotten : forgotten[second].rearmed;
    return HB_LIKELY(pair->since >= of_second &&
                     pair->since >= forgotten[hb_key_first(pair->key)].rearmed) ||
           outlasts_its_sides(world, pair);
}

static inline hb_contact contact_of_dormant(const hb_dormant_pair *pair)
{
    return (hb_contact){.key = pair->key,
                        .parts = {pair->parts[0], pair->parts[1]},
                        .state = HB_CONTACT_SPENT,
                        .layer = pair->layer,
                        .cell = pair->cell};
}

static inline hb_dormant_pair dormant_of_contact(const hb_contact *contact, uint64_t clock)
{
    return (hb_dormant_pair){
        contact->key, clock, contact->cell, {contact->parts[0], contact->parts[1]}, contact->layer};
}

static inline int order_of_dormant(const hb_world *world, const hb_dormant_pair *pair,
                                   const hb_contact *contact)
{
    if (pair->key != contact->key)
        return pair->key < contact->key ? -1 : 1;
    const hb_contact kept = contact_of_dormant(pair);
    return hb_contact_order(world->each_rules, &kept, contact);
}

static inline hb_dormant_page *page_at(const hb_dormant *dormant, size_t place)
{
    return &dormant->pages.items[dormant->order.items[place]];
}

// The last page that does not start after the contact, or else the first. There is one.
static size_t find_page(const hb_world *world, const hb_contact *contact)
{
    size_t low = 0;
    for (size_t count = world->dormant.order.count; count > 1; count -= count / 2)
        if (order_of_dormant(world, page_at(&world->dormant, low + count / 2)->pairs, contact) <= 0)
            low += count / 2;
    return low;
}

// Where the contact is in a page, or would go.
static size_t find_in_page(const hb_world *world, const hb_dormant_page *page,
                           const hb_contact *contact)
{
    size_t low = 0;
    for (size_t count = page->count + 1; count > 1; count -= count / 2)
        if (order_of_dormant(world, &page->pairs[low + count / 2 - 1], contact) < 0)
            low += count / 2;
    return low;
}

// Adds an empty page. NULL if there is no memory.
static hb_dormant_page *open_page(hb_world *world, size_t place)
{
    hb_dormant *dormant = &world->dormant;
    if (!HB_RESERVE(&world->allocator, dormant->order, dormant->order.count + 1) ||
        (!dormant->first_free &&
         !HB_RESERVE(&world->allocator, dormant->pages, dormant->pages.count + 1)))
        return NULL;
    uint32_t number = dormant->first_free - 1;
    if (dormant->first_free)
        dormant->first_free = dormant->pages.items[number].next_free;
    else
        number = (uint32_t)dormant->pages.count++;
    uint32_t *order = dormant->order.items + place;
    memmove(order + 1, order, (dormant->order.count++ - place) * sizeof *order);
    *order = number;
    dormant->pages.items[number].count = 0;
    dormant->sweep_at += place < dormant->sweep_at;
    dormant->sweep_left += dormant->sweep_left != 0;
    return &dormant->pages.items[number];
}

// Closes a page that has shrunk, if it is empty or the next can easily take what it has.
static bool close_if_small(hb_dormant *dormant, size_t place)
{
    hb_dormant_page *page = page_at(dormant, place);
    if (page->count) {
        hb_dormant_page *next =
            place + 1 < dormant->order.count ? page_at(dormant, place + 1) : NULL;
        if (!next || page->count + next->count > HB_DORMANT_PAGE / 2)
            return false;
        memmove(next->pairs + page->count, next->pairs, next->count * sizeof *next->pairs);
        memcpy(next->pairs, page->pairs, page->count * sizeof *page->pairs);
        next->count += page->count;
    }
    uint32_t *order = dormant->order.items + place;
    page->next_free = dormant->first_free;
    dormant->first_free = *order + 1;
    memmove(order, order + 1, (--dormant->order.count - place) * sizeof *order);
    dormant->sweep_at -= place < dormant->sweep_at;
    return true;
}

bool hb_dormant_find(hb_world *world, const hb_contact *fresh, bool take, hb_contact *out)
{
    hb_dormant *dormant = &world->dormant;
    if (!dormant->count)
        return false;
    const size_t place = find_page(world, fresh);
    hb_dormant_page *page = page_at(dormant, place);
    const size_t at = find_in_page(world, page, fresh);
    hb_dormant_pair *pair = page->pairs + at;
    if (at == page->count || order_of_dormant(world, pair, fresh))
        return false;
    const bool remembered = is_remembered(world, pair);
    *out = contact_of_dormant(pair);
    if (take) {
        memmove(pair, pair + 1, (--page->count - at) * sizeof *pair);
        dormant->count--;
        close_if_small(dormant, place);
    }
    return remembered;
}

// The page for a contact, with room for it, and its place there. NULL if there is no memory.
static hb_dormant_page *make_way(hb_world *world, const hb_contact *contact, size_t *at)
{
    hb_dormant *dormant = &world->dormant;
    hb_dormant_page *page = dormant->count ? page_at(dormant, dormant->order.count - 1) : NULL;
    if (!page || order_of_dormant(world, &page->pairs[page->count - 1], contact) < 0) {
        if (!page || page->count >= APPENDED_PAGE)
            page = open_page(world, dormant->order.count);
        *at = page ? page->count : 0;
        return page;
    }
    const size_t place = find_page(world, contact);
    page = page_at(dormant, place);
    if (page->count == HB_DORMANT_PAGE) {
        hb_dormant_page *upper = open_page(world, place + 1);
        if (!upper)
            return NULL;
        page = page_at(dormant, place);
        page->count = upper->count = HB_DORMANT_PAGE / 2;
        memcpy(upper->pairs, page->pairs + page->count, upper->count * sizeof *page->pairs);
        page = order_of_dormant(world, upper->pairs, contact) <= 0 ? upper : page;
    }
    *at = find_in_page(world, page, contact);
    return page;
}

// No page has the contact's pair: it was taken out when it last touched.
static bool add_dormant(hb_world *world, const hb_contact *contact)
{
    size_t at;
    hb_dormant_page *page = make_way(world, contact, &at);
    if (!page)
        return false;
    hb_dormant_pair *pair = page->pairs + at;
    if (at < page->count)
        memmove(pair + 1, pair, (page->count - at) * sizeof *pair);
    *pair = dormant_of_contact(contact, world->dormant.clock);
    page->count++;
    world->dormant.count++;
    return true;
}

static void sweep_page(hb_world *world)
{
    hb_dormant *dormant = &world->dormant;
    dormant->sweep_at = dormant->sweep_at < dormant->order.count ? dormant->sweep_at : 0;
    hb_dormant_page *page = page_at(dormant, dormant->sweep_at);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < page->count; i++)
        if (is_remembered(world, &page->pairs[i]))
            page->pairs[kept++] = page->pairs[i];
    dormant->count -= page->count - kept;
    page->count = kept;
    if (!close_if_small(dormant, dormant->sweep_at))
        dormant->sweep_at++;
    dormant->sweep_left--;
}

static bool track_all_slots(hb_world *world)
{
    hb_dormant *dormant = &world->dormant;
    if (!HB_RESERVE(&world->allocator, dormant->forgotten, world->slots.count))
        return false;
    while (dormant->forgotten.count < world->slots.count)
        dormant->forgotten.items[dormant->forgotten.count++] = (hb_forgotten){0};
    return true;
}

static size_t collect_from_ledger(hb_world *world)
{
    if (!track_all_slots(world))
        return 0;
    hb_contacts *past = &world->ledger.past;
    size_t kept = 0;
    for (size_t i = 0; i < past->count; i++)
        if (!hb_contact_is_dormant(&past->items[i]) || !add_dormant(world, &past->items[i]))
            past->items[kept++] = past->items[i];
    const size_t added = past->count - kept;
    past->count = kept;
    return added;
}

void hb_dormant_collect(hb_world *world, size_t dormant_in_ledger)
{
    hb_dormant *dormant = &world->dormant;
    const size_t added = dormant_in_ledger >= LEAST_TO_COLLECT ? collect_from_ledger(world) : 0;
    for (size_t i = 0; i <= added / ADDED_FOR_A_SWEEP && dormant->sweep_left && dormant->count; i++)
        sweep_page(world);
}

// The pairs come in order, so each page is filled in one go.
void hb_dormant_refill(hb_world *world)
{
    hb_dormant *dormant = &world->dormant;
    const bool was_in_use = dormant->count;
    dormant->pages.count = dormant->order.count = dormant->forgotten.count = 0;
    dormant->first_free = 0;
    dormant->sweep_at = dormant->sweep_left = dormant->count = 0;
    hb_contacts *past = &world->ledger.past;
    if (!was_in_use || !past->count || !track_all_slots(world))
        return;
    hb_contact *kept = past->items, *next = kept, *const end = kept + past->count;
    for (hb_dormant_page *page; next < end && (page = open_page(world, dormant->order.count));) {
        uint32_t count = 0;
        for (; next < end && count < APPENDED_PAGE; next++) {
            if (hb_contact_is_dormant(next))
                page->pairs[count++] = dormant_of_contact(next, dormant->clock);
            else
                *kept++ = *next;
        }
        dormant->count += page->count = count;
        if (!count)
            close_if_small(dormant, dormant->order.count - 1);
    }
    while (next < end)
        *kept++ = *next++;
    past->count = (size_t)(kept - past->items);
}

size_t hb_dormant_count(const hb_world *world)
{
    const hb_dormant *dormant = &world->dormant;
    if (!dormant->sweep_left)
        return dormant->count;
    size_t count = 0;
    for (size_t place = 0; place < dormant->order.count; place++) {
        const hb_dormant_page *page = page_at(dormant, place);
        for (uint32_t i = 0; i < page->count; i++)
            count += is_remembered(world, &page->pairs[i]);
    }
    return count;
}

static inline void store_dormant(const hb_dormant_pair *pair, hb_stored_contact *out)
{
    const hb_contact contact = contact_of_dormant(pair);
    *out = hb_stored_contact_of(&contact);
}

// Stores the remembered pairs from `pair` up to `end`, while their keys are below `key`.
HB_FORCE_INLINE const hb_dormant_pair *store_pairs_below(const hb_world *world, bool all_remembered,
                                                         const hb_dormant_pair *pair,
                                                         const hb_dormant_pair *end, hb_key key,
                                                         hb_stored_contact **out)
{
    for (; pair < end && pair->key < key; pair++) {
        store_dormant(pair, *out);
        *out += all_remembered || is_remembered(world, pair);
    }
    return pair;
}

size_t hb_walk_contacts(const hb_world *world, hb_contact_walk *walk,
                        hb_stored_contact *restrict stored, size_t room)
{
    const hb_dormant *dormant = &world->dormant;
    const hb_contacts past = world->ledger.past;
    hb_stored_contact *out = stored, *const full = stored + room;
    while (out < full && walk->page < dormant->order.count) {
        const hb_dormant_page *page = page_at(dormant, walk->page);
        const hb_dormant_pair *pair = page->pairs + walk->pair;
        const hb_dormant_pair *end =
            pair + hb_min_size(page->count - walk->pair, (size_t)(full - out));
        const hb_key key = walk->past < past.count ? past.items[walk->past].key : UINT64_MAX;
        pair = dormant->sweep_left ? store_pairs_below(world, false, pair, end, key, &out)
                                   : store_pairs_below(world, true, pair, end, key, &out);
        // Under `each`, pairs and past contacts share keys.
        if (pair < end && order_of_dormant(world, pair, &past.items[walk->past]) > 0)
            *out++ = hb_stored_contact_of(&past.items[walk->past++]);
        else if (pair < end)
            pair = store_pairs_below(world, false, pair, pair + 1, UINT64_MAX, &out);
        const bool page_is_done = pair == page->pairs + page->count;
        walk->pair = page_is_done ? 0 : (size_t)(pair - page->pairs);
        walk->page += page_is_done;
    }
    while (out < full && walk->past < past.count)
        *out++ = hb_stored_contact_of(&past.items[walk->past++]);
    return (size_t)(out - stored);
}
