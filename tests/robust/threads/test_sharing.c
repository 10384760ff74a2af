// Threads share all that the headers let them. `make test` also runs this under ThreadSanitizer.
#include "kernels/isa.h"
#include "support/command.h"
#include "support/shapes.h"

#include <hitbox/skeleton.h>

#include <pthread.h>

enum { THREADS = 4, QUESTIONS = 100, CROWD = 3000 };

typedef void task_function(void *data, int index);

typedef struct thread_task {
    task_function *function;
    void *data;
    int index;
    pthread_barrier_t *start;
} thread_task;

static void *start_task(void *argument)
{
    const thread_task *task = argument;
    pthread_barrier_wait(task->start);
    task->function(task->data, task->index);
    return NULL;
}

// `context` counts the calls.
static void run_on_threads(void *context, task_function *function, void *data, int count)
{
    pthread_t threads[THREADS];
    thread_task tasks[THREADS];
    pthread_barrier_t start;
    ++*(int *)context;
    assert_in_range(count, 2, THREADS);
    assert_int_equal(pthread_barrier_init(&start, NULL, (unsigned)count), 0);
    for (int i = 0; i < count; i++) {
        tasks[i] = (thread_task){function, data, i, &start};
        assert_int_equal(pthread_create(&threads[i], NULL, start_task, &tasks[i]), 0);
    }
    for (int i = 0; i < count; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    pthread_barrier_destroy(&start);
}

typedef struct shared {
    hb_mask *mask;
    hb_pair *pair;
    hb_table *table;
    hb_map *map;
    hb_rig *rig;
    hb_stage *stage;
    hb_swarm *swarm;
    hb_world *world;
    hb_actor actor;
    uint64_t (*ask)(const struct shared *all, hb_vec2 at); // Zero for a miss.
    uint64_t sums[THREADS];
} shared;

static const hb_rule rules[] = {{.a = "hit", .b = "hurt", .stops = true, .wants_push = true},
                                {.a = "hurt", .b = "hurt", .wants_point = true},
                                {.a = "hurt", .b = "solid"}};

static void open_stage(shared *all)
{
    size_t size;
    const char *bytes = read_whole_file("tests/formats/v1/rig.hbr", &size);
    CHECK_OK(hb_rig_load(bytes, size, NULL, &all->rig, NULL));
    CHECK_OK(hb_stage_create(&(hb_stage_options){.history_ticks = 2}, &all->stage, NULL));
    hb_body body;
    CHECK_OK(hb_body_create(all->stage, all->rig, 0, &body, NULL));
    for (int tick = 0; tick < 2; tick++) {
        float matrices[4][12];
        for (int i = 0; i < 4; i++)
            memcpy(matrices[i], (float[12]){9, 0, 0, 0, 9, 0, 0, 0, 9, (float)tick},
                   sizeof matrices[i]);
        const hb_bone_pose pose = {matrices, 4, .layout = HB_MATRIX_COLUMNS_3X4};
        CHECK_OK(hb_body_pose(all->stage, body, &pose, NULL));
        CHECK_OK(hb_stage_record(all->stage, tick, NULL));
    }
}

static void open_all(shared *all)
{
    size_t size;
    *all = (shared){.mask = mask_from_text("..######.. .########. ####..#### .###..###.")};
    CHECK_OK(hb_pair_create(all->mask, all->mask, &all->pair, NULL));
    const char *bytes = read_whole_file("tests/formats/v1/table.hbx", &size);
    CHECK_OK(hb_table_load(bytes, size, NULL, &all->table, NULL));
    bytes = read_whole_file("tests/formats/v1/level.hbm", &size);
    CHECK_OK(hb_map_load(bytes, size, NULL, &all->map, NULL));
    const hb_shape bullet = hb_pixels(all->mask, 0, 0);
    CHECK_OK(hb_swarm_create(&bullet, 1, NULL, &all->swarm, NULL));
    CHECK_OK(hb_world_create(all->table, rules, 3, &(hb_world_options){.map = all->map},
                             &all->world, NULL));
    for (int i = 0; i < 100; i++) {
        const hb_actor_options ship = {"ship", i % 2, .at.x = (float)(9 * i)};
        CHECK_OK(hb_actor_create(all->world, &ship, &all->actor, NULL));
    }
    CHECK_OK(hb_world_share(all->world, NULL));
    open_stage(all);
}

static void close_all(shared *all)
{
    hb_world_destroy(all->world);
    hb_swarm_destroy(all->swarm);
    hb_stage_destroy(all->stage);
    hb_rig_destroy(all->rig);
    hb_map_destroy(all->map);
    hb_table_destroy(all->table);
    hb_pair_destroy(all->pair);
    hb_mask_destroy(all->mask);
}

// cmocka's assertions belong to the main thread, so the questions only add up what they find.

static uint64_t ask_masks(const shared *all, hb_vec2 at)
{
    const int x = (int)at.x, y = (int)at.y;
    const hb_shape pixels = hb_pixels(all->mask, 0, 0), ball = hb_circle(0, 0, 3);
    const hb_vec2 origin = {0, 0};
    hb_impact impact;
    float time;
    hb_mask *turned = NULL;
    hb_mask_transform(all->mask, (hb_pose){.angle = at.x}, &turned, NULL);
    const uint64_t area = (uint64_t)hb_mask_overlap_area(all->mask, turned, x, y);
    hb_mask_destroy(turned);
    return area + hb_mask_overlap(all->mask, all->mask, x, y) + hb_pair_overlap(all->pair, x, y) +
           hb_pair_sweep(all->pair, x, y, y, x, &time) + hb_overlap(&pixels, origin, &ball, at) +
           hb_sweep(&ball, at, origin, &pixels, origin, origin, &impact);
}

// Each thread has a world and a swarm of its own, on the one table, map and mask.
static uint64_t ask_table(const shared *all, hb_vec2 at)
{
    hb_world *world;
    hb_actor actor;
    hb_events events = {0};
    if (hb_world_create(all->table, rules, 3, &(hb_world_options){.map = all->map}, &world, NULL))
        return 0;
    const int frame = hb_table_clip_frame(all->table, 0, 0, 10 * at.x);
    hb_actor_create(world, &(hb_actor_options){"ship", frame, at, .pose.angle = at.y}, &actor,
                    NULL);
    hb_actor_create(world, &(hb_actor_options){"ship", .frame = 1}, &actor, NULL);
    hb_world_step(world, &events, NULL);
    hb_world_destroy(world);

    hb_swarm *swarm;
    const hb_shape bullet = hb_pixels(all->mask, 0, 0);
    if (hb_swarm_create(&bullet, 1, NULL, &swarm, NULL))
        return 0;
    const bool hit = hb_swarm_any(swarm, &(hb_bullets){&at.x, &at.y, .count = 1},
                                  &(hb_target){.shape = &bullet}, 1, NULL);
    hb_swarm_destroy(swarm);
    return events.count + hit;
}

static uint64_t ask_map(const shared *all, hb_vec2 at)
{
    const hb_shape shape = hb_pixels(all->mask, 0, 0), box = hb_box(0, 0, 2, 3);
    const hb_vec2 to = {at.y + 10, at.x + 10};
    hb_map_hit found[4];
    hb_map_part parts[4];
    hb_hit items[1];
    hb_hits hits = {.items = items, .capacity = 1};
    hb_moved moved = {0};
    hb_map_test_bullets(all->map, all->swarm, &(hb_bullets){&at.x, &at.y, .count = 1}, 0, &hits,
                        NULL, NULL);
    hb_map_move(all->map, &box, at, to, NULL, &moved, NULL);
    return hits.count + moved.on_floor + hb_map_overlap(all->map, &shape, at, 0, parts, 4) +
           hb_map_sweep_all(all->map, &shape, at, to, 0, found, 4) +
           hb_map_ray(all->map, at, to, 0, found);
}

static uint64_t ask_stage(const shared *all, hb_vec2 at)
{
    const hb_stage_query query = {.rewind = at.x > 0, .time = 0.5};
    const hb_ray3 ray = {{at.x, at.y, -20}, {0, 0, 1}, 100, 0};
    const hb_capsule3 from = {ray.origin, {at.x, 9, -20}, 1}, to = {{at.x, at.y, 0}, {0, 9, 0}, 1};
    hb_stage_hit hits[4] = {0};
    size_t pierced = 0, touched = 0, cut = 0;
    hb_stage_ray_all(all->stage, &ray, &query, hits, 4, &pierced, NULL);
    hb_stage_overlap(all->stage, &to, &query, hits, 4, &touched, NULL);
    hb_stage_swing(all->stage, &from, &to, &query, hits, 4, &cut, NULL);
    hb_stage_ray_batch(all->stage, &ray, 1, &query, hits, NULL, NULL);
    return pierced + touched + cut + (hits[0].part >= 0);
}

static void count_line(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 to)
{
    (void)part, (void)from, (void)to;
    ++*(uint64_t *)context;
}

static uint64_t ask_shared_world(const shared *all, hb_vec2 at)
{
    char bytes[8192];
    size_t size = 0, touched = 0, crossed = 0, met = 0;
    hb_found found[4];
    const hb_shape shape = hb_pixels(all->mask, 0, 0);
    uint64_t lines = 0;
    hb_world_snapshot(all->world, bytes, sizeof bytes, &size, NULL);
    hb_world_draw(all->world, &(hb_draw_options){.line = count_line, &lines, .view_max = at}, NULL);
    hb_world_overlap(all->world, &shape, at, NULL, found, 4, &touched, NULL);
    hb_world_sweep(all->world, &shape, at, (hb_vec2){99, 0}, NULL, found, 4, &crossed, NULL);
    hb_actor_overlap(all->world, all->actor, at, NULL, found, 4, &met, NULL);
    return hb_world_hash(all->world) + size + lines + touched + crossed + met +
           hb_world_roles_touch(all->world, "hit", "hurt");
}

static void ask_many(void *data, int index)
{
    shared *all = data;
    rng random = {1};
    all->sums[index] = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        const float x = random_coordinate(&random, 12);
        all->sums[index] += all->ask(all, (hb_vec2){x, random_coordinate(&random, 12)});
    }
}

TEST(threads_get_the_answers_that_one_gets)
{
    static uint64_t (*const questions[])(const shared *, hb_vec2) = {ask_masks, ask_table, ask_map,
                                                                     ask_stage, ask_shared_world};
    for (size_t i = 0; i < HB_COUNT_OF(questions); i++) {
        // The threads meet each object, and the choice of kernels, before anything else has.
        shared all;
        open_all(&all);
        all.ask = questions[i];
        hb_isa_chosen = -1;
        run_on_threads(&(int){0}, ask_many, &all, THREADS);
        const uint64_t first = all.sums[0];
        ask_many(&all, 0);
        CHECK(first > QUESTIONS / 4, "question %zu finds too little", i);
        for (int thread = 0; thread < THREADS; thread++)
            CHECK(all.sums[thread] == first, "question %zu, thread %d", i, thread);
        close_all(&all);
    }
}

static void move_crowd(hb_world *world, hb_actor *actors, int step, hb_events *events)
{
    rng random = {(uint64_t)step + 1};
    for (int i = 0; i < CROWD; i++) {
        const int column = i % 70, row = i / 70;
        const hb_vec2 at = {(float)(5 * column + rng_int(&random, 0, 3)), (float)(5 * row)};
        const hb_actor_options options = {i % 5 ? "ship" : "shot", i % 2, at,
                                          .pose.angle = (float)(i % 3 * 30), .sweep = i % 5 == 0};
        CHECK_OK(step ? hb_actor_set_position(world, actors[i], at, NULL)
                      : hb_actor_create(world, &options, &actors[i], NULL));
    }
    CHECK_OK(hb_world_step(world, events, NULL));
}

TEST(a_threaded_step_gives_the_same_events)
{
    static hb_actor actors[CROWD];
    shared all;
    open_all(&all);
    int jobs = 0;
    hb_world *alone, *threaded;
    hb_world_options options = {.map = all.map};
    CHECK_OK(hb_world_create(all.table, rules, 3, &options, &alone, NULL));
    options.tasks = (hb_tasks){run_on_threads, &jobs, THREADS};
    CHECK_OK(hb_world_create(all.table, rules, 3, &options, &threaded, NULL));
    for (int step = 0; step < 2; step++) {
        hb_events expected, events;
        move_crowd(alone, actors, step, &expected);
        jobs = 0;
        move_crowd(threaded, actors, step, &events);
        CHECK(jobs >= 2 && events.count > CROWD / 2, "the crowd is too small to need threads");
        assert_int_equal(events.count, expected.count);
        assert_memory_equal(events.items, expected.items, events.count * sizeof *events.items);
    }
    hb_world_destroy(alone);
    hb_world_destroy(threaded);
    close_all(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_get_the_answers_that_one_gets),
        cmocka_unit_test(a_threaded_step_gives_the_same_events),
    };
    return RUN_TESTS(tests);
}
