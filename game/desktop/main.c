// Near Miss on the desktop: the options, and the loop.
#include "desktop/replay.h"
#include "desktop/window.h"
#include "sim/pilot.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { EXIT_USAGE = 2, HEADLESS_FRAMES = 3600 };

static const char usage[] =
    "usage: hitbox-game [OPTION]...\n"
    "Near Miss, a shooter made with hitbox. On leaving it prints the result as JSON.\n"
    "\n"
    "  --headless      Let a pilot play, with no display and as fast as it can\n"
    "  --frames N      Stop after N frames (headless: 3600, or the whole replay)\n"
    "  --seed S        From 0 to 4294967295 (headless: 1; otherwise the time)\n"
    "  --stress        Start among 100,000 bullets, and report what collision costs\n"
    "  --record FILE   Save the seed and the inputs\n"
    "  --replay FILE   Play those again\n"
    "  --help          Show this\n";

typedef struct options {
    bool headless, stress, has_frames, has_seed;
    uint32_t frames, seed;
    const char *record, *replay;
} options;

static uint32_t parse_number(const char *name, const char *text, uint32_t most)
{
    const unsigned long long number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || number > most) {
        fprintf(stderr,
                "hitbox-game: --%s needs a whole number from 0 to %" PRIu32 ", not \"%s\"\n", name,
                most, text);
        exit(EXIT_USAGE);
    }
    return (uint32_t)number;
}

static _Noreturn void refuse(const char *problem, const char *word)
{
    fprintf(stderr, "hitbox-game: %s%s; see --help\n", problem, word);
    exit(EXIT_USAGE);
}

static options parse_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"headless", no_argument, NULL, 'H'},     {"frames", required_argument, NULL, 'f'},
        {"seed", required_argument, NULL, 's'},   {"stress", no_argument, NULL, 'S'},
        {"record", required_argument, NULL, 'r'}, {"replay", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},         {0}};
    options chosen = {0};
    // The + keeps the words in order, so that `word` is the one that has just been read.
    for (int option, word = 1; (option = getopt_long(argc, argv, "+:h", known, NULL)) != -1;
         word = optind) {
        switch (option) {
        case 'H':
            chosen.headless = true;
            break;
        case 'S':
            chosen.stress = true;
            break;
        case 'f':
            chosen.frames = parse_number("frames", optarg, MOST_FRAMES);
            chosen.has_frames = true;
            break;
        case 's':
            chosen.seed = parse_number("seed", optarg, UINT32_MAX);
            chosen.has_seed = true;
            break;
        case 'r':
            chosen.record = optarg;
            break;
        case 'p':
            chosen.replay = optarg;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        default:
            refuse(option == ':' ? "a value must follow " : "unknown option ", argv[word]);
        }
    }
    if (optind < argc)
        refuse("unexpected argument ", argv[optind]);
    if ((chosen.record && !*chosen.record) || (chosen.replay && !*chosen.replay))
        refuse("a replay needs a file name", "");
    if (chosen.replay && (chosen.has_seed || chosen.stress))
        refuse("a replay has no use for ", chosen.stress ? "--stress" : "--seed");
    if (!chosen.has_seed)
        chosen.seed = chosen.headless ? 1 : (uint32_t)time(NULL);
    if (!chosen.has_frames && chosen.headless && !chosen.replay)
        chosen.frames = HEADLESS_FRAMES;
    else if (!chosen.has_frames)
        chosen.frames = chosen.record ? MOST_FRAMES : UINT32_MAX;
    return chosen;
}

// Prints the problem, if there is one.
static bool failed(const char *subject, const char *problem)
{
    if (problem)
        fprintf(stderr, "hitbox-game: %s: %s\n", subject, problem);
    return problem;
}

static bool play(const options *chosen, game *state, window *shown, const replay *in, replay *out)
{
    while (state->ticks < chosen->frames && (!chosen->replay || state->ticks < in->count)) {
        buttons held = 0;
        if (shown && (!window_read(shown, state, &held) || (chosen->replay && held & BUTTON_BACK)))
            break;
        if (chosen->replay)
            held = in->frames[state->ticks];
        else if (!shown || (chosen->stress && !state->ticks))
            held = pilot_play(state, chosen->stress);
        if (chosen->record && failed(chosen->record, replay_add(out, held)))
            return false;
        if (!game_tick(state, held))
            return !failed("cannot go on", state->error.message);
        if (shown)
            window_show(shown, state);
    }
    if (chosen->replay && state->ticks == in->count && state->hash != in->hash)
        return !failed(chosen->replay,
                       "it played out differently, so another version of the game made it");
    return true;
}

static bool run(const options *chosen, replay *in, replay *out)
{
    if ((chosen->replay && failed(chosen->replay, replay_load(in, chosen->replay))) ||
        (chosen->record && failed(chosen->record, replay_save(NULL, chosen->record))))
        return false;
    window *shown = chosen->headless ? NULL : window_open();
    if (!shown && !chosen->headless)
        return false;
    out->seed = chosen->replay ? in->seed : chosen->seed;
    hb_error error;
    game *state = game_create(out->seed, clock_seconds, &error);
    out->rules = chosen->replay ? in->rules : RULES_VERSION;
    if (state)
        state->rules = out->rules;
    bool fine =
        state ? play(chosen, state, shown, in, out) : !failed("cannot start", error.message);
    window_close(shown);
    if (state && fine) {
        char report[REPORT_SIZE];
        game_report(state, report, sizeof report);
        out->hash = state->hash;
        fine = !chosen->record || !failed(chosen->record, replay_save(out, chosen->record));
        if (puts(report) == EOF || fflush(stdout) == EOF)
            fine = !failed("cannot print the result", strerror(errno));
    }
    game_destroy(state);
    return fine;
}

int main(int argc, char **argv)
{
    const options chosen = parse_options(argc, argv);
    replay in = {0}, out = {0};
    const bool fine = run(&chosen, &in, &out);
    replay_free(&in);
    replay_free(&out);
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
