#include "files/save.h"

#include "files/file.h"
#include "files/path.h"

#include <string.h>

bool art_is_printed(const char *path)
{
    // When the shell has sent /dev/stdout to a file, that file is not ours to replace.
    return !path || art_match_word("- /dev/stdout /dev/fd/1", path, strlen(path), false) >= 0;
}

hb_status art_guard_output(const char *path, const art_context *context, const char *what,
                           bool is_table, hb_error *error)
{
    if (art_is_printed(path) || !context || !context->log)
        return HB_OK;
    const hb_file_info output = art_examine(path, context);
    for (int i = 0; i < context->log->count; i++) {
        const art_log_entry *entry = &context->log->entries[i];
        if (entry->use == ART_PASSED_OVER || (is_table && entry->use == ART_TABLE) ||
            !art_is_file(entry->path, &output, context))
            continue;
        // To name the art itself as the output is bad usage. Any other clash lies in the input.
        const bool is_usage = strcmp(what, "depfile") == 0 ||
                              (entry->use != ART_COMPANION && entry->use != ART_MENTIONED);
        return hb_fail(error, is_usage ? HB_ERR_USAGE : HB_ERR_ARGUMENT,
                       "%s: the %s would replace this input", entry->path, what);
    }
    return HB_OK;
}

static hb_status write_file(const char *path, const art_context *context, const art_buffer *content,
                            hb_error *error)
{
    const hb_files *files = art_files_of(context);
    const bool printed = art_is_printed(path);
    hb_error cause = {.message = "cannot write: no function was given to do it"};
    hb_status status = HB_ERR_IO;
    if (content->failed)
        status = art_no_memory(&cause);
    else if (printed && context && context->print)
        status = content->size ? context->print(context->user, content->data, content->size, &cause)
                               : HB_OK;
    else if (!printed && files->write)
        status = files->write(files->context, path, content->data, content->size, &cause);
    if (status) {
        hb_error_write(error, status, "%s", cause.message);
        hb_error_locate(error, "%s", printed ? "standard output" : path);
    }
    return status;
}

hb_status art_save_file(const char *path, const art_context *context, const art_buffer *content,
                        hb_error *error)
{
    const hb_status status = art_guard_output(path, context, "output", false, error);
    return status ? status : write_file(path, context, content, error);
}

// Make or Ninja would read each of the refused characters as something else, and has no escape.
static hb_status print_path(art_buffer *out, const char *path, hb_error *error)
{
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr("\\;|=*?<>'\"&^`\x7f", *at))
            return hb_fail(error, HB_ERR_ARGUMENT,
                           "%s: a depfile cannot hold a name with the character 0x%02x", path, *at);
        art_print(out, "%s%c", strchr(" #:", *at) ? "\\" : *at == '$' ? "$" : "", *at);
    }
    return HB_OK;
}

static hb_status print_depfile(art_buffer *out, const char *target, const art_context *context,
                               hb_error *error)
{
    const hb_file_info output = art_examine(target, context);
    const char **paths;
    int count = 0;
    hb_status status = art_list_sources(context->log, &paths, &count, error);
    if (!status)
        status = print_path(out, target, error);
    art_print(out, ":");
    // The second pass gives each file an empty rule, so that Make goes on when one is deleted.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; !status && i < count; i++) {
            if (art_is_file(paths[i], &output, context))
                continue;
            art_print(out, "%s", pass ? "\n" : " \\\n  ");
            status = print_path(out, paths[i], error);
            art_print(out, "%s", pass ? ":" : "");
        }
        art_print(out, "\n");
    }
    return status;
}

hb_status art_save_baked(const char *path, const char *depfile, const art_context *context,
                         const art_buffer *content, bool is_table, hb_error *error)
{
    hb_status status = art_guard_output(path, context, "output", is_table, error);
    if (!status && depfile) {
        art_buffer rule = {0};
        status = art_guard_output(depfile, context, "depfile", false, error);
        if (!status)
            status = print_depfile(&rule, path, context, error);
        if (!status)
            status = write_file(depfile, context, &rule, error);
        art_buffer_free(&rule);
    }
    // The target comes last, so that after a failure it is still out of date.
    return status ? status : write_file(path, context, content, error);
}

void art_warn_of_extension(const char *path, const art_context *context, const char *extensions,
                           const char *content)
{
    if (path && *art_extension(path) && !art_has_extension(path, extensions))
        art_warn(context, path, "hitbox cannot write this as %.32s, so the file holds %s",
                 art_extension(path), content);
}
