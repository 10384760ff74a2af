// One frame of 10,000 bullets against a ship, as a Python game would test it. Every side runs in
// one interpreter, python.py, which is told whose turn it is. The pipe's delay counts against ours.
#include "report.h"
#include "sprites.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct interpreter {
    pid_t process;
    FILE *requests, *answers;
} interpreter;

typedef struct python_side {
    interpreter *python;
    const char *name;
} python_side;

static interpreter start_interpreter(void)
{
    char *const arguments[] = {"env",
                               "PYGAME_HIDE_SUPPORT_PROMPT=1",
                               "PYTHONPATH=" SOURCE_FOLDER "/python",
                               "HITBOX_LIBRARY=" SHARED_LIBRARY,
                               "/usr/bin/python3",
                               "-B",
                               SOURCE_FOLDER "/bench/python.py",
                               NULL};
    interpreter python;
    posix_spawn_file_actions_t actions;
    int to[2], from[2];
    if (pipe(to) || pipe(from) || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO) ||
        posix_spawn_file_actions_addclose(&actions, to[1]) ||
        posix_spawnp(&python.process, arguments[0], &actions, NULL, arguments, environ))
        bench_fail("cannot start Python");
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    python.requests = fdopen(to[1], "w");
    python.answers = fdopen(from[0], "r");
    if (!python.requests || !python.answers)
        bench_fail("no memory");
    return python;
}

static void stop_interpreter(interpreter *python)
{
    int status;
    fclose(python->requests);
    fclose(python->answers);
    if (waitpid(python->process, &status, 0) != python->process || status != 0)
        bench_fail("python.py failed");
}

static uint64_t await_answer(interpreter *python)
{
    char line[32];
    if (fflush(python->requests) != 0 || !fgets(line, sizeof line, python->answers))
        bench_fail("python.py stopped");
    return strtoull(line, NULL, 10);
}

static uint64_t run_side(void *context)
{
    const python_side *side = context;
    fprintf(side->python->requests, "%s\n", side->name);
    return await_answer(side->python);
}

// One line: its rows of '#' and '.', with spaces between.
static void send_sprite(interpreter *python, const bench_sprite *sprite)
{
    for (int y = 0; y < sprite->height; y++) {
        for (int x = 0; x < sprite->width; x++)
            fputc(hb_mask_get(sprite->mask, x, y) ? '#' : '.', python->requests);
        fputc(y + 1 < sprite->height ? ' ' : '\n', python->requests);
    }
}

static const bench_sprite *choose_ship(const bench_sprites *sprites)
{
    const bench_sprite *best = sprites->all;
    for (const bench_sprite *sprite = best; sprite < sprites->all + sprites->count; sprite++)
        if (abs(sprite->width - 48) + abs(sprite->height - 48) <
            abs(best->width - 48) + abs(best->height - 48))
            best = sprite;
    return best;
}

void bench_python(const bench_options *options, bench_report *report)
{
    if (!pygame_load()) {
        bench_side missing[] = {{.name = "ours"}, {.name = "pygame"}};
        for (size_t i = 0; i < 2; i++)
            bench_report_side(report, &missing[i], missing, 1);
        return;
    }
    const bench_sprites *sprites = bench_load_sprites(options);
    void (*const old_handler)(int) = signal(SIGPIPE, SIG_IGN);
    interpreter python = start_interpreter();
    const int frames = options->smoke ? 4 : 50;
    fprintf(python.requests, "%d\n", frames);
    send_sprite(&python, &sprites->bullet);
    send_sprite(&python, choose_ship(sprites));
    const uint64_t hits = await_answer(&python);

    python_side named[] = {{&python, "ours"}, {&python, "pygame"}, {&python, "pygame_rects"}};
    bench_side sides[3];
    for (size_t i = 0; i < 3; i++)
        sides[i] = (bench_side){
            .name = named[i].name, .run = run_side, .context = &named[i], .must_agree = true};
    sides[1].must_reach = 50;
    bench_race(options, report, sides, 3, frames, 3);
    bench_figure(report, "hits_per_frame", (double)hits / frames);
    stop_interpreter(&python);
    signal(SIGPIPE, old_handler);
}
