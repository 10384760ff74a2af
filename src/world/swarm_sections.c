// The snapshot's sections for swarms: which have been removed, and the contacts between bullets.
#include "world/outcome.h"
#include "world/snapshot.h"

// The first is the numbers of the removed swarms, in order.

static bool has_removed_swarms(const hb_world *world)
{
    for (size_t i = 0; i < world->swarms.count; i++)
        if (world->swarms.items[i].removed)
            return true;
    return false;
}

static void write_removed_swarms(hb_state_sink *sink, const hb_world *world)
{
    for (uint32_t i = 0; i < world->swarms.count; i++)
        if (world->swarms.items[i].removed)
            hb_sink_words(sink, &i, 1);
}

// Takes the next number if it is this one.
static bool is_listed_as_removed(hb_reader *contents, size_t number)
{
    hb_reader ahead = *contents;
    if (contents->at == contents->size || hb_read_number(&ahead, 4) != number || ahead.overrun)
        return false;
    *contents = ahead;
    return true;
}

static void abandon_revived_swarms(hb_restore *restore, hb_reader *contents)
{
    (void)contents;
    for (size_t i = 0; i < restore->world->swarms.count; i++)
        hb_swarm_shapes_destroy(restore->world, &restore->world->swarms.items[i].revived);
}

static hb_status prepare_removed_swarms(hb_restore *restore, hb_reader *contents, hb_error *error)
{
    hb_world *world = restore->world;
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_world_swarm *swarm = &world->swarms.items[i];
        if (is_listed_as_removed(contents, i) || !swarm->removed)
            continue;
        const hb_status status = hb_swarm_shapes_create(
            world, world->table, swarm->shapes.types, swarm->shapes.count, &swarm->revived, error);
        if (!status)
            continue;
        abandon_revived_swarms(restore, contents);
        return status == HB_ERR_MEMORY ? status
                                       : hb_fail(error, HB_ERR_FORMAT,
                                                 "the snapshot does not suit the table: it has "
                                                 "swarm %zu, whose frames are gone",
                                                 i);
    }
    return HB_OK;
}

static void commit_removed_swarms(hb_restore *restore, hb_reader *contents)
{
    hb_world *world = restore->world;
    for (size_t i = 0; i < world->swarms.count; i++) {
        hb_world_swarm *swarm = &world->swarms.items[i];
        if (is_listed_as_removed(contents, i)) {
            hb_retire_swarm(world, swarm);
        } else if (swarm->removed) {
            hb_swarm_shapes_destroy(world, &swarm->shapes);
            swarm->shapes = swarm->revived;
            swarm->revived = (hb_swarm_shapes){0};
            swarm->removed = false;
        }
    }
}

const hb_section hb_removed_swarms_section = {"GONE",
                                              has_removed_swarms,
                                              write_removed_swarms,
                                              prepare_removed_swarms,
                                              abandon_revived_swarms,
                                              commit_removed_swarms};

// The second is these, in hb_bullet_pair_order.
typedef struct stored_bullet_pair {
    struct {
        uint32_t swarm, tag, index, part;
    } sides[2];
    uint32_t key, state, wait;
} stored_bullet_pair;

static bool has_bullet_pairs(const hb_world *world)
{
    return world->bullet_pairs.past.count;
}

static void write_bullet_pairs(hb_state_sink *sink, const hb_world *world)
{
    const hb_bullet_pair_list *past = &world->bullet_pairs.past;
    if (hb_sink_skips(sink, past->count, sizeof(stored_bullet_pair)))
        return;
    for (const hb_bullet_pair *pair = past->items; pair < past->items + past->count; pair++) {
        stored_bullet_pair stored = {.key = (uint32_t)pair->contact.key,
                                     .state = pair->contact.state,
                                     .wait = pair->contact.wait};
        for (int i = 0; i < 2; i++) {
            stored.sides[i].swarm = pair->sides[i].swarm;
            stored.sides[i].tag = pair->sides[i].tag;
            stored.sides[i].index = pair->sides[i].index;
            stored.sides[i].part = pair->contact.parts[i];
        }
        hb_sink_words(sink, &stored, HB_WORDS_IN(stored));
    }
}

// False if no step could have left it.
static bool read_bullet_pair(const hb_world *world, hb_reader *contents, hb_bullet_pair *pair)
{
    stored_bullet_pair stored;
    hb_read_words(contents, &stored, HB_WORDS_IN(stored));
    pair->contact =
        (hb_contact){.key = stored.key, .wait = stored.wait, .state = (uint16_t)stored.state};
    for (int i = 0; i < 2; i++) {
        if (!stored.sides[i].tag || stored.sides[i].part >= HB_MAX_FRAME_PARTS)
            return false;
        pair->sides[i] = (hb_paired_bullet){stored.sides[i].swarm, stored.sides[i].tag,
                                            .index = stored.sides[i].index};
        pair->contact.parts[i] = (uint16_t)stored.sides[i].part;
    }
    return pair->sides[0].swarm < pair->sides[1].swarm &&
           pair->sides[1].swarm < world->swarms.count &&
           stored.key < 2 * (uint32_t)world->rule_count && stored.state &&
           stored.state <= HB_CONTACT_KEPT &&
           hb_wait_is_sound(&world->rules[hb_key_rule(stored.key)].given, &pair->contact);
}

static hb_status prepare_bullet_pairs(hb_restore *restore, hb_reader *contents, hb_error *error)
{
    hb_world *world = restore->world;
    hb_bullet_pair_list *next = &world->bullet_pairs.next;
    const size_t count = contents->size / sizeof(stored_bullet_pair);
    next->count = 0;
    if (!HB_RESERVE(&world->allocator, *next, count))
        return hb_world_no_memory(error, "a snapshot's contacts");
    for (size_t i = 0; i < count; i++)
        if (!read_bullet_pair(world, contents, &next->items[i]) ||
            (i && hb_bullet_pair_order(&next->items[i - 1], &next->items[i]) >= 0))
            return hb_snapshot_damaged(error, "pair of bullets", i);
    next->count = count;
    return HB_OK;
}

static void commit_bullet_pairs(hb_restore *restore, hb_reader *contents)
{
    (void)contents;
    hb_bullet_pairs_turn(&restore->world->bullet_pairs);
}

const hb_section hb_bullet_pairs_section = {
    "PAIR", has_bullet_pairs, write_bullet_pairs, prepare_bullet_pairs, NULL, commit_bullet_pairs};
