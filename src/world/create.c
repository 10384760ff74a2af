// Making and freeing a world.
#include "tiles/changes.h"
#include "world/world.h"

enum { DEFAULT_WORLD_CACHE_BYTES = 2 << 20 };

static size_t world_bytes(int rule_count)
{
    return sizeof(hb_world) + (size_t)rule_count * sizeof(hb_resolved_rule);
}

static hb_status check_world_arguments(const hb_table *table, const hb_rule *rules, int rule_count,
                                       const hb_world_options *options, hb_error *error)
{
    if (!table || rule_count < 0 || (rule_count && !rules))
        return hb_fail(error, HB_ERR_ARGUMENT, "a world needs a table, and an array of its rules");
    if (rule_count > HB_MAX_RULES)
        return hb_fail(error, HB_ERR_LIMIT, "there are %d rules; the limit is %d", rule_count,
                       HB_MAX_RULES);
    const int workers = options->tasks.workers;
    if (options->tasks.run && (workers < 1 || workers > HB_MAX_WORKERS))
        return hb_fail(error, HB_ERR_ARGUMENT, "there are %d workers; it must be from 1 to %d",
                       workers, HB_MAX_WORKERS);
    return HB_CHECK_OPTIONS(options, error);
}

hb_status hb_world_create(const hb_table *table, const hb_rule *rules, int rule_count,
                          const hb_world_options *options, hb_world **out, hb_error *error)
{
    static const hb_world_options defaults = {0};
    if (!options)
        options = &defaults;
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;
    hb_status status = check_world_arguments(table, rules, rule_count, options, error);
    if (status)
        return status;

    hb_world *world = hb_allocate_zeroed(&options->allocator, 1, world_bytes(rule_count));
    if (!world)
        return hb_world_no_memory(error, "a world");
    world->allocator = options->allocator;
    world->tasks = options->tasks;
    world->cache_bytes = options->cache_bytes ? options->cache_bytes : DEFAULT_WORLD_CACHE_BYTES;
    world->table = table;
    world->map = options->map;
    world->terrain.identity = world->map ? hb_map_identity(world->map) : 0;
    world->rule_count = rule_count;
    hb_index_init(world);
    status = hb_posing_init(world) ? hb_copy_rules(world, rules, error)
                                   : hb_world_no_memory(error, "a world's cache");
    if (status)
        hb_world_destroy(world);
    else
        *out = world;
    return status;
}

void hb_world_destroy(hb_world *world)
{
    if (!world)
        return;
    const hb_allocator allocator = world->allocator;
    hb_extras_drop_all(world);
    hb_swarms_release(world);
    hb_walking_release(world);
    hb_crowd_release(&world->crowd, &world->allocator);
    for (size_t i = 0; i < HB_MAX_WORKERS; i++)
        HB_RELEASE(&allocator, world->task_keys[i]);
    hb_ledger_release(&allocator, &world->ledger);
    HB_RELEASE(&allocator, world->slots);
    HB_RELEASE(&allocator, world->positions);
    HB_RELEASE(&allocator, world->living);
    HB_RELEASE(&allocator, world->unsettled);
    HB_RELEASE(&allocator, world->extras);
    HB_RELEASE(&allocator, world->family_scratch.changes);
    HB_RELEASE(&allocator, world->family_scratch.contacts);
    HB_RELEASE(&allocator, world->free_slots);
    HB_RELEASE(&allocator, world->events);
    HB_RELEASE(&allocator, world->spare_keys);
    HB_RELEASE(&allocator, world->meetings);
    HB_RELEASE(&allocator, world->stop_times);
    HB_RELEASE(&allocator, world->routines);
    hb_dormant_release(world);
    hb_index_release(world);
    hb_posing_release(world);
    hb_release(&allocator, world, 1, world_bytes(world->rule_count));
}

hb_status hb_world_check_idle(const hb_world *world, const char *what, hb_error *error)
{
    if (!world)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world is required");
    if (world->in_routine)
        return hb_fail(error, HB_ERR_ARGUMENT, "a contact routine may not %s", what);
    return HB_OK;
}
