#include "crowd.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

enum { SIDES = 25, SMALL_BOXES = SIDES * SIDES, LARGE_BOXES = 64, TOWNS = 16 };

// Frames 0 to SMALL_BOXES are every size from 8 to 32 px. Two sets of larger ones follow.
static int make_boxes(hb_part *parts, const char *role)
{
    rng random = {2};
    int count = 0;
    for (; count < SMALL_BOXES + 2 * LARGE_BOXES; count++) {
        const int most = count < SMALL_BOXES + LARGE_BOXES ? 128 : 1024;
        const int width = count < SMALL_BOXES ? 8 + count % SIDES : rng_int(&random, 32, most);
        const int height = count < SMALL_BOXES ? 8 + count / SIDES : rng_int(&random, 32, most);
        parts[count] = (hb_part){role, hb_box(0, 0, (float)width, (float)height)};
    }
    return count;
}

static int make_masks(hb_part *parts, const bench_sprites *sprites)
{
    int count = 0;
    for (int i = 0; i < sprites->count && count < SMALL_BOXES; i++)
        if (sprites->all[i].width <= 64 && sprites->all[i].height <= 64)
            parts[count++] = (hb_part){"body", hb_pixels(sprites->all[i].mask, 0, 0)};
    if (!count)
        parts[count++] = (hb_part){"body", hb_pixels(sprites->bullet.mask, 0, 0)};
    return count;
}

static hb_table *make_table(const bench_options *options, crowd_type type)
{
    static hb_part parts[SMALL_BOXES + 2 * LARGE_BOXES];
    static hb_frame frames[SMALL_BOXES + 2 * LARGE_BOXES];
    const int count = type == CROWD_MASKS ? make_masks(parts, bench_load_sprites(options))
                                          : make_boxes(parts, type == CROWD_HEAP ? "hit" : "body");
    for (int i = 0; i < count; i++)
        frames[i] = (hb_frame){.parts = &parts[i], .part_count = 1};
    const hb_frame target = {.parts = &(hb_part){"body", hb_box(0, 0, 16, 16)}, .part_count = 1};
    const hb_kind kinds[] = {{.name = "walker", .frames = frames, .frame_count = count},
                             {.name = "target", .frames = &target, .frame_count = 1}};
    hb_table *table;
    hb_error error;
    bench_check(hb_table_create(kinds, 2, NULL, &table, &error), &error);
    return table;
}

static int choose_frame(const crowd *of, rng *random)
{
    if (of->type == CROWD_MASKS)
        return rng_int(random, 0, hb_table_kind(of->table, 0)->frame_count - 1);
    if (of->type == CROWD_MIXED && rng_one_in(random, 20))
        return SMALL_BOXES + rng_int(random, 0, LARGE_BOXES - 1) +
               (rng_one_in(random, 100) ? LARGE_BOXES : 0);
    return rng_int(random, 0, SMALL_BOXES - 1);
}

static void plan_walk(crowd *of, rng *random, size_t i)
{
    const int towns = of->type == CROWD_SPARSE ? TOWNS : 1;
    const int half = of->type == CROWD_HEAP ? 16 : (int)(32 * sqrt((double)of->count / towns));
    hb_vec2 start = {bench_on_grid(random, -half, half), bench_on_grid(random, -half, half)};
    if (of->type == CROWD_SPARSE) {
        rng town = {i % TOWNS};
        start.x += (float)rng_int(&town, -2000000, 2000000);
        start.y += (float)rng_int(&town, -2000000, 2000000);
    }
    const hb_vec2 speed = {bench_on_grid(random, -4, 4), bench_on_grid(random, -4, 4)};
    for (int place = 0; place < of->places; place++) {
        const float steps = i < of->moving ? (float)place : 0;
        of->x[crowd_place(of, place) + i] = start.x + steps * speed.x;
        of->y[crowd_place(of, place) + i] = start.y + steps * speed.y;
    }
}

static void make_world(crowd *made, hb_tasks tasks)
{
    const hb_rule rule = {.a = made->type == CROWD_HEAP ? "hit" : "body", .b = "body"};
    const hb_world_options options = {.tasks = tasks, .allocator = heap_allocator(&made->heap)};
    hb_error error;
    bench_check(hb_world_create(made->table, &rule, 1, &options, &made->world, &error), &error);
    rng random = {1};
    for (size_t i = 0; i < made->count; i++) {
        plan_walk(made, &random, i);
        const hb_actor_options actor = {.kind = "walker",
                                        .frame = choose_frame(made, &random),
                                        .at = {made->x[i], made->y[i]},
                                        .user = i};
        made->sizes[i] = hb_table_kind(made->table, 0)->frames[actor.frame].parts->shape.points[1];
        bench_check(hb_actor_create(made->world, &actor, &made->actors[i], &error), &error);
    }
    hb_actor target;
    const hb_actor_options apart = {.kind = "target", .at = {500, 0}};
    if (made->type == CROWD_HEAP)
        bench_check(hb_actor_create(made->world, &apart, &target, &error), &error);
}

void crowd_create(crowd *made, const bench_options *options, crowd_type type, size_t count,
                  hb_tasks tasks)
{
    const int places = count > 200000 ? 2 : count > 2000 ? 5 : 17;
    *made = (crowd){.type = type,
                    .count = count,
                    .moving = type == CROWD_SLEEPING ? count / 100 : count,
                    .places = places,
                    .x = bench_allocate(count * (size_t)places, sizeof(float)),
                    .y = bench_allocate(count * (size_t)places, sizeof(float)),
                    .sizes = bench_allocate(count, sizeof(hb_vec2)),
                    .actors = bench_allocate(count, sizeof(hb_actor)),
                    .table = make_table(options, type)};
    make_world(made, tasks);
}

void crowd_destroy(crowd *gone)
{
    hb_world_destroy(gone->world);
    hb_table_destroy(gone->table);
    free(gone->x);
    free(gone->y);
    free(gone->sizes);
    free(gone->actors);
}

uint64_t crowd_run(void *context)
{
    const crowd *it = context;
    uint64_t digest = 0;
    for (int step = 0; step < crowd_steps(it); step++) {
        const size_t place = crowd_place(it, step);
        hb_events events;
        hb_error error;
        bench_check(hb_actor_set_positions(it->world, it->actors, it->x + place, it->y + place, 0,
                                           it->moving, &error),
                    &error);
        bench_check(hb_world_step(it->world, &events, &error), &error);
        for (size_t i = 0; i < events.count; i++) {
            const hb_event *event = &events.items[i];
            digest += (event->type != HB_END) * bench_pair_digest(event->a.user, event->b.user);
        }
    }
    return digest;
}
