#include "compile/bake.h"
#include "command.h"
#include "export/retro/options.h"
#include "export/writer.h"
#include "files/depfile.h"
#include "files/file.h"
#include "maps.h"
#include "rigs.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

typedef struct bake_job {
    cli_call *call;
    bool rewrites_table; // The output is a table that was read, which is allowed.
} bake_job;

static hb_status protect_art(void *context, const art_baked *kind, hb_error *error)
{
    bake_job *job = context;
    if (!art_same_file(kind->path, cli_value(job->call, "output")))
        return HB_OK;
    job->rewrites_table = true;
    if (kind->reader != &art_table_reader)
        return cli_misuse(job->call, error, "%s: the output would replace this input", kind->path);
    return HB_OK;
}

static const char *next_letter(const char *text)
{
    while (isspace((unsigned char)*text) || ispunct((unsigned char)*text))
        text++;
    return text;
}

static bool look_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = next_letter(a);
        b = next_letter(b);
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

// A rule for "hurt" never fires on "Hurt", and nothing at run time would say why.
static void warn_of_similar_roles(const hb_table *table, const art_log *log)
{
    for (int i = 0; i < hb_table_role_count(table); i++)
        for (int j = 0; j < i; j++)
            if (look_alike(hb_table_role(table, j), hb_table_role(table, i)))
                art_warn(log, "roles", "\"%s\" and \"%s\" look alike, but are two roles",
                         hb_table_role(table, j), hb_table_role(table, i));
}

// A recipe has no kinds of its own, so no visit protects it.
static hb_status protect_inputs(const bake_job *job, const art_depfile *read, hb_error *error)
{
    cli_call *call = job->call;
    for (int i = 0; !job->rewrites_table && i < call->file_count; i++)
        if (art_same_file(call->files[i], cli_value(call, "output")))
            return cli_misuse(call, error, "%s: the output would replace this input",
                              call->files[i]);
    for (int i = 0; i < read->count; i++)
        if (art_same_file(read->paths[i], cli_value(call, "depfile")))
            return cli_misuse(call, error, "%s: the depfile would replace this input",
                              read->paths[i]);
    return HB_OK;
}

static hb_status run_bake(cli_call *call, hb_error *error)
{
    const char *output = cli_value(call, "output"), *depfile = cli_value(call, "depfile");
    if (depfile && (!output || strcmp(output, "-") == 0 || strcmp(output, depfile) == 0))
        return cli_misuse(call, error, "--depfile needs -o, with a file of its own");
    if (cli_has_map_input(call))
        return cli_bake_map(call, error);
    if (cli_has_rig_input(call))
        return cli_bake_rig(call, error);
    if (art_check_retro_options(art_choose_writer(output, &call->art), &call->art, error)) {
        call->misused = true;
        return HB_ERR_ARGUMENT;
    }
    art_depfile read = {0};
    const art_log log = art_depfile_log(&read, call->art.log);
    art_options options = call->art;
    options.log = &log;

    hb_table *table = NULL;
    bake_job job = {.call = call};
    art_baker baker = {.visit = protect_art, .context = &job, .visit_is_blind = true};
    hb_status status = art_bake_paths(&baker, call->files, call->file_count, &options, error);
    if (!status)
        status = art_baker_finish(&baker, &table, error);
    art_baker_free(&baker);
    warn_of_similar_roles(table, &log);
    if (!status)
        status = protect_inputs(&job, &read, error);
    // The table comes last, so that after a failure it is still out of date.
    if (!status && depfile)
        status = art_save_depfile(&read, output, depfile, error);
    if (!status)
        status = art_save_table(table, output, &options, error);
    hb_table_destroy(table);
    art_arena_free(&read.arena);
    return status;
}

const cli_command cli_bake_command = {
    .name = "bake",
    .usage = "ART... [-o FILE] [OPTIONS]",
    .summary = "Turn art files, folders, tables and recipes into one table",
    .details = "A kind is named after its file. ship.hurt.png beside ship.png gives ship a hurt "
               "part.\n",
    .least_files = 1,
    .most_files = INT_MAX,
    .art_groups = ART_OPTION_READ | ART_OPTION_WRITE,
    .options = {{"output", 'o', "FILE", "Write here instead of to standard output"},
                {"depfile", 0, "FILE", "List what was read here, for Make or Ninja"}},
    .run = run_bake,
};
