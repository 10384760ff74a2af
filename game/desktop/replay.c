// The file is the signature, a digit for the version of the rules, then little-endian numbers: the
// seed (4 bytes), the frame count (4), the game's hash (8), each frame's buttons (2), and a
// checksum of those numbers (8).
#include "desktop/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char signature[7] = "NEARMIS";

typedef struct stream {
    FILE *file;
    uint64_t checksum;
} stream;

static void put_number(stream *out, uint64_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        putc((int)(number >> 8 * i & 255), out->file);
    out->checksum = hash_number(out->checksum, number);
}

static uint64_t get_number(stream *in, int bytes)
{
    uint64_t number = 0;
    for (int i = 0; i < bytes; i++)
        number |= (uint64_t)(getc(in->file) & 255) << 8 * i;
    in->checksum = hash_number(in->checksum, number);
    return number;
}

const char *replay_add(replay *tape, buttons held)
{
    if (tape->count == MOST_FRAMES)
        return "a replay holds at most 24 hours";
    if (tape->count == tape->capacity) {
        const uint32_t capacity = 2 * tape->capacity + 1024;
        uint16_t *frames = realloc(tape->frames, capacity * sizeof *frames);
        if (!frames)
            return "no memory for the replay";
        tape->frames = frames;
        tape->capacity = capacity;
    }
    tape->frames[tape->count++] = (uint16_t)held;
    return NULL;
}

static const char *read_replay(replay *tape, stream *in)
{
    char start[sizeof signature];
    if (!fread(start, sizeof start, 1, in->file) || memcmp(start, signature, sizeof start) != 0)
        return ferror(in->file) ? strerror(errno) : "not a replay of this game";
    tape->rules = getc(in->file) - '0';
    if (tape->rules < 1 || tape->rules > RULES_VERSION)
        return "not a replay of this game, or one from a later version";
    tape->seed = (uint32_t)get_number(in, 4);
    const uint64_t count = get_number(in, 4);
    tape->hash = get_number(in, 8);
    while (tape->count < count && !feof(in->file) && !ferror(in->file)) {
        const char *problem = replay_add(tape, (buttons)get_number(in, 2));
        if (problem)
            return problem;
    }
    const uint64_t expected = in->checksum, checksum = get_number(in, 8);
    if (feof(in->file))
        return "the replay is damaged: it ends early";
    if (checksum != expected || getc(in->file) != EOF)
        return "the replay is damaged: its checksum is wrong";
    return NULL;
}

const char *replay_load(replay *tape, const char *path)
{
    stream in = {.file = fopen(path, "rb")};
    if (!in.file)
        return strerror(errno);
    const char *problem = read_replay(tape, &in);
    fclose(in.file);
    return problem;
}

static void write_replay(const replay *tape, stream *out)
{
    fwrite(signature, sizeof signature, 1, out->file);
    putc('0' + tape->rules, out->file);
    put_number(out, tape->seed, 4);
    put_number(out, tape->count, 4);
    put_number(out, tape->hash, 8);
    for (uint32_t i = 0; i < tape->count; i++)
        put_number(out, tape->frames[i], 2);
    put_number(out, out->checksum, 8);
}

const char *replay_save(const replay *tape, const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return "a replay must be saved to an ordinary file";
    char draft[FILENAME_MAX];
    if (snprintf(draft, sizeof draft, "%s.unfinished", path) >= (int)sizeof draft)
        return "the name is too long";
    stream out = {.file = fopen(draft, "wb")};
    if (!out.file)
        return strerror(errno);
    if (tape)
        write_replay(tape, &out);
    const bool written = !ferror(out.file);
    const bool saved = fclose(out.file) == 0 && written && (!tape || rename(draft, path) == 0);
    const char *problem = saved ? NULL : strerror(errno);
    if (!saved || !tape)
        remove(draft);
    return problem;
}

void replay_free(replay *tape)
{
    free(tape->frames);
}
