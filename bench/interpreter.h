// A benchmark's side that runs in another language's process. That reads a side's name on a line,
// does the work, and prints a digest. The pipe's delay counts against it.
#ifndef BENCH_INTERPRETER_H
#define BENCH_INTERPRETER_H

#include "bench.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct interpreter {
    const char *script;
    pid_t process;
    FILE *requests, *answers;
} interpreter;

typedef struct remote_side {
    interpreter *in;
    const char *name;
} remote_side;

// `arguments` are those of `env`, and the last is the script.
interpreter interpreter_start(char *const *arguments);
void interpreter_stop(interpreter *it);
uint64_t interpreter_answer(interpreter *it);

// `side` is a remote_side.
uint64_t interpreter_run(void *side);

#endif
