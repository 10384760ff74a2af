// A command's --help, made from the registries.
#include "command.h"
#include "export/writer.h"
#include "import/reader.h"

#include <stdio.h>

static void print_row(art_buffer *out, const char *term, const char *suffix, const char *meaning)
{
    char left[96];
    snprintf(left, sizeof left, "%s%s", term, suffix);
    art_print(out, "  %-24s %s\n", left, meaning);
}

static void print_option(art_buffer *out, const cli_option *option)
{
    char letter[] = {'-', option->letter, ',', ' ', '\0'}, term[64];
    snprintf(term, sizeof term, "%s--%s ", option->letter ? letter : "", option->name);
    print_row(out, term, option->value ? option->value : "", option->help);
}

void cli_print_help(const cli_command *command, art_buffer *out)
{
    art_print(out, "usage: hitbox %s %s\n\n%s.\n%s\nOptions:\n", command->name, command->usage,
              command->summary, command->details ? command->details : "");
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++)
        print_option(out, &command->options[i]);
    const art_option *shared;
    for (int i = 0; (shared = art_option_at(i)); i++)
        if (command->art_groups & shared->group)
            print_option(out, &(cli_option){shared->name, 0, shared->value, shared->help});

    if (command->art_groups & ART_OPTION_READ) {
        art_print(out, "\nSHAPE:\n");
        const art_fitter *fitter;
        for (int i = 0; (fitter = art_fitter_at(i)); i++)
            print_row(out, fitter->name, fitter->form, fitter->summary);
        art_print(out, "\nINPUT:\n");
        for (int i = 0; art_reader_at(i); i++)
            print_row(out, art_reader_at(i)->name, "", art_reader_at(i)->summary);
    }
    if (command->art_groups & ART_OPTION_WRITE) {
        art_print(out, "\nFORMAT:\n");
        for (int i = 0; art_writer_at(i); i++)
            print_row(out, art_writer_at(i)->name, "", art_writer_at(i)->summary);
    }
}
