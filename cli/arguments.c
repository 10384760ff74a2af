// Options may come anywhere, as --name VALUE, --name=VALUE or -n VALUE. "--" ends them.
#include "command.h"
#include "files/file.h"

#include <stdio.h>
#include <string.h>

static int find_own_option(const cli_command *command, const char *name, char letter)
{
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++)
        if (letter ? command->options[i].letter == letter
                   : strcmp(command->options[i].name, name) == 0)
            return i;
    return -1;
}

const char *cli_value(const cli_call *call, const char *name)
{
    const int index = find_own_option(call->command, name, 0);
    return index < 0 ? NULL : call->values[index];
}

hb_status cli_int(cli_call *call, const char *name, int low, int high, int *out, hb_error *error)
{
    const char *text = cli_value(call, name);
    if (text && !art_parse_int(text, low, high, out))
        return cli_misuse(call, error, "--%s %s: expected a whole number from %d to %d", name, text,
                          low, high);
    return HB_OK;
}

// Sets `*used_next` if the option's value was `next`, which is NULL after the last argument.
static hb_status parse_option(cli_call *call, const char *argument, const char *next,
                              bool *used_next, hb_error *error)
{
    const bool is_long = argument[1] == '-';
    const int length = is_long ? (int)strcspn(argument, "=") : 2;
    const char *value = argument[length] ? argument + length + is_long : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", length - 2, argument + 2);

    const int own = find_own_option(call->command, name, is_long ? '\0' : argument[1]);
    const art_option *shared = own < 0 ? art_find_option(name) : NULL;
    if (own < 0 && !(shared && (call->command->art_groups & shared->group)))
        return cli_misuse(call, error, "unknown option %s", argument);

    const char *wanted = shared ? shared->value : call->command->options[own].value;
    if (!wanted && value)
        return cli_misuse(call, error, "%.*s takes no value", length, argument);
    *used_next = wanted && !value;
    value = *used_next ? next : value;
    if (wanted && (!value || !*value))
        return cli_misuse(call, error, "%.*s needs a value: %s", length, argument, wanted);

    if (!shared) {
        call->values[own] = value ? value : "";
        return HB_OK;
    }
    if (shared->group != ART_OPTION_WRITE)
        call->picture_option = shared->name;
    const hb_status status = shared->parse(&call->art, value, error);
    if (status) {
        hb_error_locate(error, "--%s %s", name, value ? value : "");
        call->misused = true;
    }
    return status;
}

hb_status cli_parse(cli_call *call, int count, const char **arguments, hb_error *error)
{
    call->files = arguments;
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (options_ended || argument[0] != '-' || !argument[1]) {
            call->files[call->file_count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else {
            bool used_next = false;
            const char *next = i + 1 < count ? arguments[i + 1] : NULL;
            const hb_status status = parse_option(call, argument, next, &used_next, error);
            if (status)
                return status;
            i += used_next;
        }
    }
    const cli_command *command = call->command;
    if (call->file_count < command->least_files || call->file_count > command->most_files)
        return cli_misuse(call, error, "usage: hitbox %s %s", command->name, command->usage);
    // A command that writes tables may rewrite one, so it makes this check itself.
    for (int i = 0; i < call->file_count && !(command->art_groups & ART_OPTION_WRITE); i++)
        if (art_same_file(call->files[i], cli_value(call, "output")))
            return cli_misuse(call, error, "%s: the output would replace this input",
                              call->files[i]);
    if ((call->art.grid_margin || call->art.grid_spacing) && !call->art.grid_width)
        return cli_misuse(call, error, "--margin and --spacing need --grid");
    // Not an error, since a recipe may give the shape.
    if (art_bias_is_idle(&call->art.choice))
        art_warn(call->art.log, "--bias", "it applies only to a --shape of " ART_BIASED_SHAPES);
    return HB_OK;
}
