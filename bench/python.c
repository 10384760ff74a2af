// `python`: bullets, masks and sprite groups as a Python game would test them, beside pygame. Every
// side runs in one interpreter, python.py.
#include "interpreter.h"
#include "sprites.h"

#include <stdlib.h>
#include <unistd.h>

enum { MASK_TESTS = 20000, GROUP_FRAMES = 200 }; // As in python.py.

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

static void race_row(const bench_options *options, bench_report *report, interpreter *python,
                     bench_row row, const char *ours)
{
    remote_side named[] = {{python, ours}, {python, row.name}};
    bench_side sides[] = {{.run = interpreter_run, .context = &named[0]},
                          {.run = interpreter_run, .context = &named[1], .must_agree = true}};
    bench_race_fastest(options, report, &row, sides, 2);
}

void bench_python(const bench_options *options, bench_report *report)
{
    if (!pygame_load() || access(PYTHON_SITE "/hitbox", R_OK) != 0) {
        bench_missing(report, "pygame");
        return;
    }
    const bench_sprites *sprites = bench_load_sprites(options);
    interpreter python = interpreter_start(
        (char *[]){"env", "PYGAME_HIDE_SUPPORT_PROMPT=1", "PYTHONPATH=" PYTHON_SITE,
                   "/usr/bin/python3", "-B", SOURCE_FOLDER "/bench/python.py", NULL});
    const int frames = options->smoke ? 4 : 50;
    fprintf(python.requests, "%d\n%d\n", frames, sprites->count);
    send_sprite(&python, &sprites->bullet);
    send_sprite(&python, choose_ship(sprites));
    for (int i = 0; i < sprites->count; i++)
        send_sprite(&python, &sprites->all[i]);
    const uint64_t hits = interpreter_answer(&python);

    remote_side named[] = {{&python, "ours"}, {&python, "pygame"}, {&python, "pygame_rects"}};
    bench_side sides[3];
    for (size_t i = 0; i < 3; i++)
        sides[i] = (bench_side){.name = named[i].name,
                                .run = interpreter_run,
                                .context = &named[i],
                                .must_agree = true};
    sides[1].must_reach = 50;
    bench_race(options, report, sides, 3, frames, 3);
    race_row(options, report, &python, (bench_row){"pygame_overlap", 0.8, 1.2, MASK_TESTS},
             "our_overlap");
    race_row(options, report, &python, (bench_row){"pygame_groups", 1, 2, GROUP_FRAMES},
             "our_groups");
    bench_figure(report, "hits_per_frame", (double)hits / frames);
    interpreter_stop(&python);
}
