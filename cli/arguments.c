// Options may come anywhere, as --name VALUE, --name=VALUE or -n VALUE. "--" ends them.
#include "command.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

hb_status cli_misuse(hb_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    // An argument may hold anything, and the message must stay one line.
    for (char *at = error->message; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = ' ';
    return error->status = HB_ERR_USAGE;
}

static bool find_setting(const cli_command *command, const char *name, hb_term *out)
{
    for (hb_topic topic = HB_TOPIC_READING; topic <= HB_TOPIC_WRITING; topic++)
        for (int i = 0; command->settings >> topic & 1 && hb_topic_term(topic, i, out); i++)
            if (strcmp(out->name, name) == 0 || (out->alias && strcmp(out->alias, name) == 0))
                return true;
    return false;
}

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
    if (!text)
        return HB_OK;
    char *end;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < low || value > high)
        return cli_misuse(error, "--%s %s: expected a whole number from %d to %d", name, text, low,
                          high);
    *out = (int)value;
    return HB_OK;
}

hb_status cli_open(cli_call *call, hb_keep keep, hb_error *error)
{
    call->art.keep = keep;
    return hb_asset_open(call->files, call->file_count, &call->art, &call->assets[0], error);
}

// Sets `*used_next` if the option's value was `next`, which is NULL after the last argument.
static hb_status parse_option(cli_call *call, const char *argument, const char *next,
                              bool *used_next, hb_setting *settings, hb_error *error)
{
    const bool is_long = argument[1] == '-';
    const int length = is_long ? (int)strcspn(argument, "=") : 2;
    const char *value = argument[length] ? argument + length + is_long : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", length - 2, argument + 2);

    const int own = find_own_option(call->command, name, is_long ? '\0' : argument[1]);
    hb_term setting;
    if (own < 0 && !find_setting(call->command, name, &setting))
        return cli_misuse(error, "unknown option %s", argument);

    const char *wanted = own < 0 ? setting.value : call->command->options[own].value;
    if (!wanted && value)
        return cli_misuse(error, "%.*s takes no value", length, argument);
    *used_next = wanted && !value;
    value = *used_next ? next : value;
    if (wanted && (!value || !*value))
        return cli_misuse(error, "%.*s needs a value: %s", length, argument, wanted);

    if (own < 0)
        settings[call->art.setting_count++] = (hb_setting){setting.name, value};
    else
        call->values[own] = value ? value : "";
    return HB_OK;
}

hb_status cli_parse(cli_call *call, int count, const char **arguments, hb_setting *settings,
                    hb_error *error)
{
    call->files = arguments;
    call->art.settings = settings;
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
            const hb_status status =
                parse_option(call, argument, next, &used_next, settings, error);
            if (status)
                return status;
            i += used_next;
        }
    }
    const cli_command *command = call->command;
    if (call->file_count < command->least_files || call->file_count > command->most_files)
        return cli_misuse(error, "usage: hitbox %s %s", command->name, command->usage);
    return HB_OK;
}
