// `languages`: a step of 2,000 moving masks, and 20,000 bullets at 64 targets, through the friendly
// layers of JavaScript and Lua. They race our own C, and in JavaScript the usual libraries' boxes.
#include "cast.h"
#include "interpreter.h"

#include <hitbox/hitbox.h>

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { ACTORS = 2000, SPRITES = 100, SIDE = 2862, PLACES = 17, STEPS = 2 * PLACES - 2 };
enum { BULLETS = 20000, TARGETS = 64, VOLLEYS = 50, WIDTH = 1920, HEIGHT = 1080 };

typedef struct scene {
    hb_table *table;
    hb_world *world;
    hb_swarm *swarm;
    hb_actor actors[ACTORS];
    float x[PLACES][ACTORS], y[PLACES][ACTORS];
    float bullet_x[BULLETS], bullet_y[BULLETS];
    hb_target targets[TARGETS];
    hb_hit hits[BULLETS];
} scene;

// Digests are sums of small numbers, which every language's floats hold exactly.
static uint64_t run_steps(void *context)
{
    scene *it = context;
    uint64_t digest = 0;
    for (int step = 0; step < STEPS; step++) {
        const int place = step < PLACES ? step : STEPS - step;
        hb_events events;
        hb_actor_set_positions(it->world, it->actors, it->x[place], it->y[place], 0, ACTORS, NULL);
        hb_world_step(it->world, &events, NULL);
        for (const hb_event *event = events.items; event < events.items + events.count; event++)
            if (event->type != HB_END)
                digest += HB_ACTOR_SLOT(event->a.actor) + HB_ACTOR_SLOT(event->b.actor);
    }
    return digest;
}

static uint64_t run_volleys(void *context)
{
    scene *it = context;
    uint64_t digest = 0;
    for (int volley = 0; volley < VOLLEYS; volley++) {
        for (int i = 0; i < TARGETS; i++)
            it->targets[i].at.x += volley % 2 ? -3.0F : 3.0F;
        hb_hits hits = {.items = it->hits, .capacity = BULLETS};
        hb_swarm_test(it->swarm, &(hb_bullets){it->bullet_x, it->bullet_y, .count = BULLETS},
                      it->targets, TARGETS, &hits, NULL);
        for (size_t i = 0; i < hits.count; i++)
            digest += it->hits[i].bullet + it->hits[i].target;
    }
    return digest;
}

static void make_scene(scene *it, const bench_options *options)
{
    hb_error error;
    rng random = {5};
    it->table = cast_make_table(options, CAST_MASKS, SPRITES);
    bench_check(hb_world_create(it->table, &(hb_rule){.a = "body", .b = "body"}, 1, NULL,
                                &it->world, &error),
                &error);
    for (int i = 0; i < ACTORS; i++) {
        const hb_vec2 at = bench_point_on_grid(&random, 0, SIDE),
                      speed = bench_point_on_grid(&random, -4, 4);
        for (int place = 0; place < PLACES; place++) {
            it->x[place][i] = at.x + (float)place * speed.x;
            it->y[place][i] = at.y + (float)place * speed.y;
        }
        const hb_actor_options actor = {.kind = "sprite", .frame = i % SPRITES};
        bench_check(hb_actor_create(it->world, &actor, &it->actors[i], &error), &error);
    }
    for (int i = 0; i < BULLETS; i++) {
        it->bullet_x[i] = bench_on_grid(&random, 0, WIDTH);
        it->bullet_y[i] = bench_on_grid(&random, 0, HEIGHT);
    }
    for (int i = 0; i < TARGETS; i++) {
        it->targets[i].shape = &hb_table_kind(it->table, 0)->frames[i].parts->shape;
        it->targets[i].at.x = bench_on_grid(&random, 0, WIDTH);
        it->targets[i].at.y = bench_on_grid(&random, 0, HEIGHT);
    }
    const hb_shape bullet = hb_circle(0, 0, 4);
    bench_check(hb_swarm_create(&bullet, 1, NULL, &it->swarm, &error), &error);
}

static void send_floats(FILE *to, const float *numbers, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++)
        fprintf(to, "%.9g%c", *(const float *)((const char *)numbers + i * stride),
                i + 1 < count ? ' ' : '\n');
}

// A line each: the table in hexadecimal, and then x and y of the places, bullets and targets.
static void send_scene(FILE *to, const scene *it)
{
    static unsigned char bytes[1 << 20];
    size_t size;
    hb_error error;
    bench_check(hb_table_save(it->table, bytes, sizeof bytes, &size, &error), &error);
    for (size_t i = 0; i < size; i++)
        fprintf(to, "%02x", bytes[i]);
    fputc('\n', to);
    send_floats(to, (const float *)it->x, (size_t)PLACES * ACTORS, sizeof(float));
    send_floats(to, (const float *)it->y, (size_t)PLACES * ACTORS, sizeof(float));
    send_floats(to, it->bullet_x, BULLETS, sizeof(float));
    send_floats(to, it->bullet_y, BULLETS, sizeof(float));
    send_floats(to, &it->targets->at.x, TARGETS, sizeof(hb_target));
    send_floats(to, &it->targets->at.y, TARGETS, sizeof(hb_target));
}

static void race_c(const bench_options *options, bench_report *report, scene *it,
                   interpreter *language, const char *const names[2])
{
    remote_side steps = {language, "steps"}, volleys = {language, "volleys"};
    bench_side stepping[] = {{.run = interpreter_run, .context = &steps},
                             {.run = run_steps, .context = it, .must_agree = true}};
    bench_side firing[] = {{.run = interpreter_run, .context = &volleys},
                           {.run = run_volleys, .context = it, .must_agree = true}};
    send_scene(language->requests, it);
    interpreter_answer(language);
    bench_race_fastest(options, report, &(bench_row){names[0], 0.5, 0.8, STEPS}, stepping, 2);
    bench_race_fastest(options, report, &(bench_row){names[1], 0.5, 0.8, VOLLEYS}, firing, 2);
}

static void race_javascript(const bench_options *options, bench_report *report, scene *it)
{
    interpreter node =
        interpreter_start((char *[]){"env", "node", SOURCE_FOLDER "/bench/languages.js", NULL});
    race_c(options, report, it, &node,
           (const char *[]){"js_step_against_c", "js_bullets_against_c"});
    remote_side named[] = {
        {&node, "steps"}, {&node, "check2d"}, {&node, "rapier"}, {&node, "arcade"}};
    bench_side sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = (bench_side){.run = interpreter_run, .context = &named[i]};
    bench_race_fastest(options, report, &(bench_row){"js_step_against_js_boxes", 2, 5, STEPS},
                       sides, 4);
    static const char *const figures[] = {"check2d_step_us", "rapier_step_us", "arcade_step_us"};
    for (int i = 0; i < 3; i++)
        bench_figure(report, figures[i], sides[1 + i].seconds * 1e6 / STEPS);
    interpreter_stop(&node);
}

void bench_languages(const bench_options *options, bench_report *report)
{
    scene *it = bench_allocate(1, sizeof *it);
    make_scene(it, options);
    if (access(SOURCE_FOLDER "/bindings/js/dist/hitbox.wasm", R_OK) == 0)
        race_javascript(options, report, it);
    else
        bench_missing(report, "javascript");
    if (access(SOURCE_FOLDER "/build/dist/hitbox.lua", R_OK) == 0) {
        interpreter lua =
            interpreter_start((char *[]){"env", "LUA_PATH=" SOURCE_FOLDER "/build/dist/?.lua",
                                         "luajit", SOURCE_FOLDER "/bench/languages.lua", NULL});
        race_c(options, report, it, &lua,
               (const char *[]){"lua_step_against_c", "lua_bullets_against_c"});
        interpreter_stop(&lua);
    } else {
        bench_missing(report, "lua");
    }
    hb_swarm_destroy(it->swarm);
    hb_world_destroy(it->world);
    hb_table_destroy(it->table);
    free(it);
}
