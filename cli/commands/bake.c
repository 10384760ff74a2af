#include "bake/bake.h"
#include "command.h"
#include "io/file.h"
#include "write/writer.h"

#include <ctype.h>
#include <limits.h>

static hb_status protect_art(void *context, const art_baked *kind, hb_error *error)
{
    cli_call *call = context;
    if (kind->reader != &art_table_reader && art_same_file(kind->path, cli_value(call, "output")))
        return cli_misuse(call, error, "%s: the output would replace this input", kind->path);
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

static hb_status run_bake(cli_call *call, hb_error *error)
{
    hb_table *table = NULL;
    art_baker baker = {.visit = protect_art, .context = call};
    hb_status status = art_bake_paths(&baker, call->files, call->file_count, &call->art, error);
    if (!status)
        status = art_baker_finish(&baker, &table, error);
    art_baker_free(&baker);
    warn_of_similar_roles(table, call->art.log);
    if (!status)
        status = art_save_table(table, cli_value(call, "output"), &call->art, error);
    hb_table_destroy(table);
    return status;
}

const cli_command cli_bake_command = {
    .name = "bake",
    .usage = "ART... [-o FILE] [OPTIONS]",
    .summary = "Turn art files, folders and tables into one table",
    .details = "A kind is named after its file. ship.hurt.png beside ship.png gives ship a hurt "
               "part.\n",
    .least_files = 1,
    .most_files = INT_MAX,
    .art_groups = ART_OPTION_READ | ART_OPTION_WRITE,
    .options = {{"output", 'o', "FILE", "Write here instead of to standard output"}},
    .run = run_bake,
};
