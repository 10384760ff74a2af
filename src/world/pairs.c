// The contacts among actors: keys from the layers, sorted, and then tested exactly.
//
// Tasks share out both the finding and the testing. The sort between the two is what makes the
// order independent of them, and of the layers.
#include "base/sort.h"
#include "kernels/mask_kernels.h"
#include "kernels/view_kernels.h"
#include "table/table.h"
#include "tiles/changes.h"
#include "world/cover.h"
#include "world/world.h"

#include <string.h>

enum {
    LEAST_BOXES_A_TASK = 1024,
    MASK_BATCH = HB_VIEW_BATCH,
    MASK_LINES = 3, // Cache lines that hold most of a small mask.
    LEAST_TESTS_A_TASK = 256,
    LEAST_TO_COVER = 48, // Small actors in a large one's box, for it to be looked at more closely.
    LARGE_SHIFT = 2,     // How much wider and taller it must be.
    LARGE_SHARE = 16,    // How much rarer.
    CACHE_SAMPLE = 16,   // With threads, one test in this many is shown to the pair cache first.
};

typedef struct pair_job {
    hb_world *world;
    int tasks;
    size_t *touching; // By task: how many contacts it has found.
} pair_job;

typedef struct pair_finder {
    hb_keys keys; // `count` goes on past `capacity`, as a task may not allocate.
    const hb_layer *queries, *layer;
    uint32_t first_query; // Added to each match's.
    const hb_slot *teams; // Set when the layers may hold teammates, who are to be left out.
    int rule;
    bool symmetric, queries_are_b;
} pair_finder;

static void run_pair_job(pair_job *job, void (*task)(void *data, int index))
{
    if (job->tasks > 1)
        job->world->tasks.run(job->world->tasks.context, task, job, job->tasks);
    else
        task(job, 0);
}

static int tasks_for(const hb_world *world, size_t items, size_t least_a_task)
{
    const size_t workers = world->tasks.run ? (size_t)world->tasks.workers : 1;
    return hb_max((int32_t)hb_min_size(workers, items / least_a_task), 1);
}

static size_t share_start(size_t count, int task, int tasks)
{
    return (size_t)((uint64_t)count * (uint64_t)task / (uint64_t)tasks);
}

static void take_pairs(void *context, const hb_match *matches, size_t count)
{
    const pair_finder finder = *(pair_finder *)context;
    size_t found = finder.keys.count;
    for (const hb_match *match = matches; match < matches + count; match++) {
        const uint32_t one = finder.queries->slots[finder.first_query + match->query];
        for (uint32_t bits = match->bits; bits; bits &= bits - 1) {
            const uint32_t other =
                finder.layer->slots[match->first + (uint32_t)hb_lowest_bit(bits)];
            const hb_key forward = hb_key_of(one, other, finder.rule);
            const hb_key backward = hb_key_of(other, one, finder.rule);
            const hb_key lower = forward < backward ? forward : backward;
            if (found < finder.keys.capacity)
                finder.keys.items[found] = finder.symmetric       ? lower
                                           : finder.queries_are_b ? backward
                                                                  : forward;
            found += one != other &&
                     !(finder.teams && finder.teams[one].team == finder.teams[other].team);
        }
    }
    ((pair_finder *)context)->keys.count = found;
}

// About how many vectors it takes to look for each of `queries` in `layer`.
static uint64_t join_cost(const hb_layer *queries, const hb_layer *layer)
{
    const uint64_t everything = layer->count / HB_LAYER_LANES + 1;
    const uint64_t rows = 2 + ((uint64_t)queries->tallest >> layer->row_shift);
    return queries->count * (layer->bucket_mask && rows < everything ? rows : everything);
}

static void count_matches(void *context, const hb_match *matches, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *(size_t *)context += (size_t)hb_count_bits(matches[i].bits);
}

static void find_pairs_in_box(void *context, hb_ibox box)
{
    hb_matches matches;
    matches.take = take_pairs;
    matches.context = context;
    hb_layer_kernels_active()->search(((pair_finder *)context)->layer, box, &matches);
}

static void join_large_actor(const hb_world *world, pair_finder *finder)
{
    const hb_layer *queries = finder->queries;
    const uint32_t slot = queries->slots[finder->first_query];
    const hb_ibox box = hb_layer_box(queries, finder->first_query);
    // An actor that has woken is in another layer too, and this box is out of date.
    const bool layer_sleeps = queries < world->index.layers.items + world->index.sleeping_layers;
    if (layer_sleeps != hb_is_asleep(&world->index, slot))
        return;
    size_t neighbours = 0;
    hb_matches matches;
    matches.take = count_matches;
    matches.context = &neighbours;
    hb_layer_kernels_active()->search(finder->layer, box, &matches);
    if (neighbours >= LEAST_TO_COVER)
        hb_cover_actor(world, slot, queries->role, box, neighbours, find_pairs_in_box, finder);
    else if (neighbours)
        find_pairs_in_box(finder, box);
}

// Whether one layer's boxes are so large and so few that each may hold many of the other's.
static bool dwarfs(const hb_layer *large, const hb_layer *small)
{
    return large->widest >> LARGE_SHIFT > small->widest &&
           large->tallest >> LARGE_SHIFT > small->tallest && small->count >= LEAST_TO_COVER &&
           small->count / LARGE_SHARE > large->count;
}

static void join_layers(const pair_job *job, int task, pair_finder *finder, const hb_layer *a,
                        const hb_layer *b)
{
    const bool is_uneven = dwarfs(a, b) || dwarfs(b, a);
    finder->queries_are_b = is_uneven ? b->count < a->count : join_cost(b, a) < join_cost(a, b);
    finder->queries = finder->queries_are_b ? b : a;
    finder->layer = finder->queries_are_b ? a : b;
    const uint32_t begin = (uint32_t)share_start(finder->queries->count, task, job->tasks);
    const uint32_t end = (uint32_t)share_start(finder->queries->count, task + 1, job->tasks);
    if (is_uneven) {
        for (finder->first_query = begin; finder->first_query < end; finder->first_query++)
            join_large_actor(job->world, finder);
        return;
    }
    hb_matches matches;
    matches.take = take_pairs;
    matches.context = finder;
    finder->first_query = 0;
    hb_layer_kernels_active()->join(finder->queries, begin, end, finder->layer, &matches);
}

static void find_pairs_task(void *data, int task)
{
    const pair_job *job = data;
    const hb_index *index = &job->world->index;
    pair_finder finder = {.keys = job->world->task_keys[task]};
    finder.keys.count = 0;
    for (; finder.rule < job->world->rule_count; finder.rule++) {
        const hb_resolved_rule *rule = &job->world->rules[finder.rule];
        finder.symmetric = rule->symmetric;
        for (size_t i = 0; i < index->layers.count; i++) {
            const hb_layer *a = &index->layers.items[i];
            if (a->role != rule->role_a || !a->count)
                continue;
            // Two layers of sleepers have nothing new to find.
            size_t j = i < index->sleeping_layers ? index->sleeping_layers
                       : rule->symmetric          ? i
                                                  : 0;
            for (; j < index->layers.count; j++) {
                const hb_layer *b = &index->layers.items[j];
                const bool same_side = !rule->given.friendly && hb_teammates(a->side, b->side);
                finder.teams = same_side ? job->world->slots.items : NULL;
                if (b->role == rule->role_b && b->count &&
                    (!same_side || a->side == HB_OTHER_TEAMS))
                    join_layers(job, task, &finder, a, b);
            }
        }
    }
    job->world->task_keys[task].count = finder.keys.count;
}

// Leaves the keys of all tasks in the first list, with room for `extra` more.
static bool find_keys(hb_world *world, size_t extra)
{
    const int tasks = tasks_for(world, world->index.proxies.count, LEAST_BOXES_A_TASK);
    hb_keys *lists = world->task_keys;
    size_t total = 0;
    for (bool complete = false; !complete;) {
        run_pair_job(&(pair_job){world, tasks, NULL}, find_pairs_task);
        complete = true;
        total = 0;
        for (int i = 0; i < tasks; i++) {
            const size_t found = lists[i].count;
            total += found;
            if (found <= lists[i].capacity)
                continue;
            complete = false;
            lists[i].count = 0;
            if (!HB_RESERVE(&world->allocator, lists[i], found))
                return false;
        }
    }
    if (!HB_RESERVE(&world->allocator, lists[0], total + extra))
        return false;
    for (int i = 1; i < tasks; i++) {
        if (lists[i].count)
            memcpy(lists->items + lists->count, lists[i].items, lists[i].count * sizeof(hb_key));
        lists->count += lists[i].count;
    }
    return true;
}

// Sleepers that touched still do. They are tested again, but need not be looked for.
static void add_sleeping_pairs(hb_world *world, hb_keys *keys)
{
    const hb_index *index = &world->index;
    for (size_t i = 0; i < world->ledger.past.count; i++) {
        const hb_contact *contact = &world->ledger.past.items[i];
        const uint32_t second = hb_key_second(contact->key);
        if (contact->state & HB_CONTACT_TOUCHING &&
            hb_is_asleep(index, hb_key_first(contact->key)) &&
            (second == HB_MAP_SLOT || hb_is_asleep(index, second)))
            keys->items[keys->count++] = contact->key;
    }
}

// The map is its own index, so each actor simply tries it. Sleepers do so when it has changed.
static bool add_map_pairs(hb_world *world, hb_keys *keys)
{
    const bool everyone = world->terrain.changes_met != hb_map_changes_hash(world->map);
    const size_t count = everyone ? world->slots.count : world->index.awake.count;
    for (int number = 0; number < 2 * world->rule_count; number++) {
        const hb_resolved_rule *rule = &world->rules[number / 2];
        const bool reversed = number % 2;
        if (!hb_rule_meets_map(rule, UINT32_MAX, reversed))
            continue;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t slot = everyone ? i : world->index.awake.items[i];
            if (!hb_rule_meets_map(rule, hb_slot_roles(&world->slots.items[slot]), reversed))
                continue;
            if (!HB_RESERVE(&world->allocator, *keys, keys->count + 1))
                return false;
            keys->items[keys->count++] = hb_key_of(slot, HB_MAP_SLOT, number / 2) | reversed;
        }
    }
    return true;
}

// Finding two masks is a chain of loads, and testing them ends in a branch that cannot be guessed.
// So the tests wait until a batch has been found, and the cache misses of all overlap.
typedef struct mask_test {
    const hb_mask *a, *b;
    hb_ivec offset; // From one tight box to the other.
    hb_contact *contact;
    hb_still_pair pieces; // In place of the masks, when the first is a view.
} mask_test;

// The contact counts as touching until the test is run.
HB_FORCE_INLINE void put_off_masks(mask_test **next, const hb_group *a, hb_ivec at_a,
                                   const hb_group *b, hb_ivec at_b, hb_contact *contact)
{
    const hb_ivec corners = {b->bounds.x0 - a->bounds.x0, b->bounds.y0 - a->bounds.y0};
    const hb_ivec offset = {((at_b.x + corners.x) >> HB_GRID_SHIFT) - (at_a.x >> HB_GRID_SHIFT),
                            ((at_b.y + corners.y) >> HB_GRID_SHIFT) - (at_a.y >> HB_GRID_SHIFT)};
    mask_test *test = (*next)++;
    test->a = a->mask;
    test->b = b->mask;
    test->offset = offset;
    test->contact = contact;
    contact->state = HB_CONTACT_TOUCHING;
    for (uintptr_t line = 0; line < MASK_LINES; line++) {
        HB_PREFETCH((uintptr_t)a->mask + 64 * line);
        HB_PREFETCH((uintptr_t)b->mask + 64 * line);
    }
}

HB_NO_INLINE static void put_off_view(mask_test *test, const hb_piece *a, hb_ivec at_a,
                                      const hb_piece *b, hb_ivec at_b, hb_contact *contact)
{
    test->a = NULL;
    test->contact = contact;
    test->pieces = (hb_still_pair){a, b, at_a, at_b};
    contact->state = HB_CONTACT_TOUCHING;
    for (int i = 0; i < 2; i++) {
        const hb_form *form = i ? &b->form : &a->form;
        HB_PREFETCH(&form->view.axes[1].factor);
        for (uintptr_t line = 0; form->is_view && line < MASK_LINES; line++)
            HB_PREFETCH((uintptr_t)form->view.source.words + 64 * line);
    }
}

// Drops the contacts that miss from those before `end`, and returns their new end.
HB_NO_INLINE static hb_contact *run_mask_tests(hb_tester tester, const mask_test *tests,
                                               const mask_test *last, hb_contact *end)
{
    if (tests == last)
        return end;
    const hb_mask_kernels *kernels = HB_KERNELS(hb_mask_kernels);
    hb_still_pair views[MASK_BATCH];
    size_t view_count = 0;
    for (const mask_test *test = tests; test < last; test++)
        if (!test->a)
            views[view_count++] = test->pieces;
    uint32_t view_hits = view_count ? hb_still_pairs_overlap(tester, views, view_count) : 0;
    hb_contact *kept = tests->contact;
    for (const hb_contact *contact = kept; contact < end; contact++) {
        *kept = *contact;
        if (tests < last && tests->contact == contact) {
            kept += tests->a ? kernels->tight_overlap(tests->a, tests->b, tests->offset.x,
                                                      tests->offset.y)
                             : view_hits & 1;
            view_hits >>= !tests->a;
            tests++;
        } else {
            kept++;
        }
    }
    return kept;
}

HB_FORCE_INLINE void test_pair(const hb_world *world, hb_tester tester, hb_key key,
                               hb_contact *contact, mask_test **next_test)
{
    const hb_resolved_rule *rule = &world->rules[hb_key_rule(key)];
    const hb_slot *slot_a = &world->slots.items[hb_key_first(key)];
    const hb_mover a = hb_slot_mover(world, hb_key_first(key));
    *contact = (hb_contact){.key = key};
    if (hb_key_second(key) == HB_MAP_SLOT) {
        contact->state = hb_mover_touches_map(world, &a, contact);
        return;
    }
    const hb_slot *slot_b = &world->slots.items[hb_key_second(key)];
    const hb_mover b = hb_slot_mover(world, hb_key_second(key));
    if (!hb_rule_admits(rule, &a, &b) ||
        (slot_a->extra && hb_same_family(world, hb_key_first(key), hb_key_second(key))))
        return;
    const hb_group *group_a = hb_posed_frame_group(a.posed, rule->role_a);
    const hb_group *group_b = hb_posed_frame_group(b.posed, rule->role_b);
    if (group_a->count == 1 && group_b->count == 1 &&
        !((slot_a->flags | slot_b->flags) & HB_SLOT_SWEEPS)) {
        contact->parts[0] = group_a->only_part;
        contact->parts[1] = group_b->only_part;
        if (group_a->is_box && group_b->is_box)
            contact->state = hb_ibox_overlap(hb_ibox_move(group_a->bounds, a.to),
                                             hb_ibox_move(group_b->bounds, b.to));
        else if (group_a->mask && group_b->mask)
            put_off_masks(next_test, group_a, a.to, group_b, b.to, contact);
        else if (a.posed->pieces[group_a->first].form.is_view)
            put_off_view((*next_test)++, &a.posed->pieces[group_a->first], a.to,
                         &b.posed->pieces[group_b->first], b.to, contact);
        else
            contact->state = hb_still_pieces_overlap(tester, &a.posed->pieces[group_a->first], a.to,
                                                     &b.posed->pieces[group_b->first], b.to);
        return;
    }
    const hb_piece_set first = hb_mover_pieces(&a, rule->role_a);
    const hb_piece_set second = hb_mover_pieces(&b, rule->role_b);
    contact->state = hb_pieces_touch(tester, &first, &second, contact);
}

// The rules under which the layers' answer is exact. In a crowd that outgrows the cache, a second
// look at the two actors costs as much as finding them did.
static uint64_t rules_of_plain_boxes(const hb_world *world)
{
    if (world->slots.count <= HB_SLOTS_IN_CACHE || world->index.sleeping_layers ||
        world->extras.count || world->any_meets_map)
        return 0;
    uint64_t rules = 0;
    for (int i = 0; i < world->rule_count; i++)
        if (!(world->index.shaped_roles &
              (hb_role_bit(world->rules[i].role_a) | hb_role_bit(world->rules[i].role_b))))
            rules |= HB_RULE(i);
    return rules;
}

static void test_pairs_task(void *data, int task)
{
    const pair_job *job = data;
    const hb_world *world = job->world;
    const hb_key *keys = world->task_keys->items;
    const size_t count = world->task_keys->count, end = share_start(count, task + 1, job->tasks);
    const hb_tester tester = {world->posing.pair_cache, .weight = job->tasks == 1};
    const size_t first = share_start(count, task, job->tasks);
    const size_t prefetch_end = world->slots.count > HB_SLOTS_IN_CACHE ? end : 0;
    hb_contact *contact = world->ledger.fresh.items + first;
    mask_test tests[MASK_BATCH], *next_test = tests;
    const uint64_t exact_rules = rules_of_plain_boxes(world);
    for (size_t i = first; i < end; i++) {
        if (exact_rules >> hb_key_rule(keys[i]) & 1) {
            *contact++ = (hb_contact){.key = keys[i], .state = HB_CONTACT_TOUCHING};
            continue;
        }
        if (i + HB_KEYS_AHEAD < prefetch_end) {
            const hb_key ahead = keys[i + HB_KEYS_AHEAD];
            hb_key_prefetch(world, ahead);
            HB_PREFETCH((uintptr_t)world->positions.items + hb_key_second(ahead) * sizeof(hb_ivec));
        }
        test_pair(world, tester, keys[i], contact, &next_test);
        contact += contact->state;
        if (next_test == tests + MASK_BATCH) {
            contact = run_mask_tests(tester, tests, next_test, contact);
            next_test = tests;
        }
    }
    contact = run_mask_tests(tester, tests, next_test, contact);
    job->touching[task] = (size_t)(contact - world->ledger.fresh.items) - first;
}

// Each task leaves what touches at the start of its share of the list.
static void test_pairs(hb_world *world)
{
    const hb_keys *keys = world->task_keys;
    hb_contacts *fresh = &world->ledger.fresh;
    size_t touching[HB_MAX_WORKERS];
    pair_job job = {world, tasks_for(world, keys->count, LEAST_TESTS_A_TASK), touching};
    const hb_tester sampler = {world->posing.pair_cache, .weight = CACHE_SAMPLE};
    const bool samples = job.tasks > 1 && world->table->mask_count;
    for (size_t i = world->step % CACHE_SAMPLE; samples && i < keys->count; i += CACHE_SAMPLE) {
        mask_test test, *next_test = &test;
        test_pair(world, sampler, keys->items[i], &fresh->items[i], &next_test);
        run_mask_tests(sampler, &test, next_test, &fresh->items[i] + 1);
    }
    run_pair_job(&job, test_pairs_task);
    fresh->count = touching[0];
    for (int task = 1; task < job.tasks; fresh->count += touching[task++])
        memmove(fresh->items + fresh->count,
                fresh->items + share_start(keys->count, task, job.tasks),
                touching[task] * sizeof *fresh->items);
}

// Most actors have few pairs, so sorting them by their first slot leaves little to do.
static void sort_keys(hb_world *world, hb_keys *keys)
{
    hb_numbers *room = &world->index.places;
    const size_t buckets = hb_min_size(room->capacity, 2 * keys->count);
    keys->count =
        keys->count > 2 * buckets
            ? hb_sort_unique(keys->items, world->spare_keys.items, keys->count)
            : hb_sort_spread(keys->items, world->spare_keys.items, keys->count,
                             hb_key_of((uint32_t)world->slots.count, 0, 0), room->items, buckets);
}

bool hb_find_contacts(hb_world *world)
{
    hb_keys *keys = world->task_keys;
    hb_contacts *fresh = &world->ledger.fresh;
    if (!hb_index_refresh(world) || !find_keys(world, world->ledger.past.count))
        return false;
    if (world->index.awake.count < world->slots.count)
        add_sleeping_pairs(world, keys);
    if ((world->any_meets_map && !add_map_pairs(world, keys)) ||
        !HB_RESERVE(&world->allocator, world->spare_keys, keys->count))
        return false;
    sort_keys(world, keys);
    fresh->count = 0;
    if (!HB_RESERVE(&world->allocator, *fresh, keys->count))
        return false;
    if (keys->count)
        test_pairs(world);
    return true;
}
