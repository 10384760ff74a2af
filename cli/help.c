// A command's --help, made from the library's registries.
#include "command.h"

static void print_row(const char *term, const char *suffix, const char *meaning)
{
    char left[96];
    snprintf(left, sizeof left, "%s%s", term, suffix ? suffix : "");
    printf("  %-24s %s\n", left, meaning);
}

static void print_option(const cli_option *option)
{
    char letter[] = {'-', option->letter, ',', ' ', '\0'}, term[64];
    snprintf(term, sizeof term, "%s--%s ", option->letter ? letter : "", option->name);
    print_row(term, option->value, option->help);
}

static void print_topic(const char *heading, hb_topic topic)
{
    printf("\n%s:\n", heading);
    hb_term term;
    for (int i = 0; hb_topic_term(topic, i, &term); i++)
        print_row(term.name, term.value, term.summary);
}

void cli_print_help(const cli_command *command)
{
    printf("usage: hitbox %s %s\n\n%s.\n%s\nOptions:\n", command->name, command->usage,
           command->summary, command->details ? command->details : "");
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++)
        print_option(&command->options[i]);
    hb_term term;
    for (hb_topic topic = HB_TOPIC_READING; topic <= HB_TOPIC_WRITING; topic++)
        for (int i = 0; command->settings >> topic & 1 && hb_topic_term(topic, i, &term); i++)
            print_option(&(cli_option){term.name, 0, term.value, term.summary});
    if (command->settings & CLI_READING) {
        print_topic("SHAPE", HB_TOPIC_SHAPES);
        print_topic("INPUT", HB_TOPIC_INPUTS);
    }
    if (command->settings & CLI_WRITING)
        print_topic("FORMAT", HB_TOPIC_FORMATS);
}
