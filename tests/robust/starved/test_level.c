// A whole level on one allocator, each of whose calls fails in turn: a table, a map whose cells
// change, a crowd and a swarm, restored into a second world that starts with no room.
#include "support/command.h"
#include "support/heap.h"

enum { CROWD = 150, BULLETS = 4 };

typedef struct level {
    hb_table *table;
    hb_map *map;
    hb_world *world;
    uint32_t tags[BULLETS];
    uint64_t digest;
} level;

// A call that runs out of memory must have changed nothing, and must then work.
#define RETRIED(game, call)                                                                        \
    do {                                                                                           \
        const level before = *(game);                                                              \
        const uint64_t hash = hb_world_hash((game)->world);                                        \
        const hb_status status = (call);                                                           \
        if (status) {                                                                              \
            assert_int_equal(status, HB_ERR_MEMORY);                                               \
            assert_int_equal(hb_world_hash((game)->world), hash);                                  \
            assert_memory_equal(before.tags, (game)->tags, sizeof before.tags);                    \
            CHECK_OK(call);                                                                        \
        }                                                                                          \
    } while (0)

static void open_level(level *game, hb_allocator allocator)
{
    static const hb_rule rules[] = {{.a = "hit", .b = "hurt", .once = true},
                                    {.a = "hurt", .b = "solid", .wants_push = true}};
    static const float x[BULLETS] = {0, 31, 60, 900}, y[BULLETS] = {14, 14, 15, 0};
    static const char *table, *map;
    static size_t table_size, map_size;
    if (!table) {
        table = read_whole_file("tests/formats/v1/table.hbx", &table_size);
        map = read_whole_file("tests/formats/v1/level.hbm", &map_size);
    }
    *game = (level){0};
    RETRIED(game, hb_table_load(table, table_size, &(hb_table_options){.allocator = allocator},
                                &game->table, NULL));
    RETRIED(game, hb_map_load(map, map_size, &(hb_map_options){.allocator = allocator}, &game->map,
                              NULL));
    const hb_world_options options = {1 << 15, game->map, .allocator = allocator};
    RETRIED(game, hb_world_create(game->table, rules, 2, &options, &game->world, NULL));
    const hb_bullet_type type = {"shot", .frame = 1};
    const hb_world_swarm_options swarm = {&type, .type_count = 1};
    RETRIED(game, hb_world_add_swarm(game->world, &swarm, NULL, NULL));
    const hb_bullets bullets = {x, y, .count = BULLETS};
    CHECK_OK(hb_world_set_bullets(game->world, 0, &bullets, game->tags, NULL));
}

static void close_level(level *game)
{
    hb_world_destroy(game->world);
    hb_map_destroy(game->map);
    hb_table_destroy(game->table);
}

static void count_shape(void *context, const hb_drawn *part)
{
    (void)part;
    ++*(uint64_t *)context;
}

static void step_and_ask(level *game)
{
    hb_events events;
    size_t total;
    const hb_draw_options drawing = {.shape = count_shape, .context = &game->digest};
    RETRIED(game, hb_world_step(game->world, &events, NULL));
    assert_true(events.count > 0);
    RETRIED(game, hb_world_share(game->world, NULL));
    RETRIED(game, hb_world_draw(game->world, &drawing, NULL));
    CHECK_OK(hb_world_ray(game->world, (hb_vec2){0, 14}, (hb_vec2){99, 14}, NULL, NULL, 0, &total,
                          NULL));
    game->digest += hb_world_hash(game->world) + events.count + total;
}

static uint64_t play(counting_heap *heap)
{
    static char snapshot[1 << 15];
    size_t size;
    level first, second;
    open_level(&first, heap_allocator(heap));
    for (int i = 0; i < CROWD; i++) {
        const hb_actor_options ship = {
            "ship", i % 2, {(float)(6 * i), 14}, .pose.angle = (float)(i % 3 * 40)};
        hb_actor actor;
        RETRIED(&first, hb_actor_create(first.world, &ship, &actor, NULL));
    }
    RETRIED(&first, hb_map_set(first.map, 1, 1, 1, 4 | HB_CELL_TRANSPOSE, NULL));
    step_and_ask(&first);
    step_and_ask(&first);
    CHECK_OK(hb_world_snapshot(first.world, snapshot, sizeof snapshot, &size, NULL));

    open_level(&second, heap_allocator(heap));
    RETRIED(&second, hb_world_restore(second.world, snapshot, size, NULL));
    assert_int_equal(hb_world_hash(second.world), hb_world_hash(first.world));
    memcpy(second.tags, first.tags, sizeof first.tags);
    step_and_ask(&second);
    close_level(&first);
    close_level(&second);
    assert_int_equal(heap->live, 0);
    return first.digest + second.digest;
}

TEST(each_allocation_may_fail)
{
    counting_heap plenty = {0};
    const uint64_t digest = play(&plenty);
    for (size_t call = 1; call <= plenty.calls; call++)
        CHECK(play(&(counting_heap){.fail_call = call}) == digest, "allocation %zu", call);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail)};
    return RUN_TESTS(tests);
}
