#include "interpreter.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

interpreter interpreter_start(char *const *arguments)
{
    interpreter it = {.script = arguments[0]};
    for (char *const *word = arguments + 1; *word; word++)
        it.script = *word;
    signal(SIGPIPE, SIG_IGN);
    posix_spawn_file_actions_t actions;
    int to[2], from[2];
    if (pipe(to) || pipe(from) || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO) ||
        posix_spawn_file_actions_addclose(&actions, to[1]) ||
        posix_spawnp(&it.process, arguments[0], &actions, NULL, arguments, environ))
        bench_fail("cannot start %s", it.script);
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    it.requests = fdopen(to[1], "w");
    it.answers = fdopen(from[0], "r");
    if (!it.requests || !it.answers)
        bench_fail("no memory");
    return it;
}

void interpreter_stop(interpreter *it)
{
    int status;
    fclose(it->requests);
    fclose(it->answers);
    if (waitpid(it->process, &status, 0) != it->process || status != 0)
        bench_fail("%s failed", it->script);
}

uint64_t interpreter_answer(interpreter *it)
{
    char line[32];
    if (fflush(it->requests) != 0 || !fgets(line, sizeof line, it->answers))
        bench_fail("%s stopped", it->script);
    return strtoull(line, NULL, 10);
}

uint64_t interpreter_run(void *side)
{
    const remote_side *it = side;
    fprintf(it->in->requests, "%s\n", it->name);
    return interpreter_answer(it->in);
}
