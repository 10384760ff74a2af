// Noting which files each reading touches, to know when it must be done again. A file that was
// looked for and not found counts too.
#include "session.h"

#include "files/file.h"

#include <string.h>

uint64_t editor_stamp_of(const editor_session *editor, const char *path)
{
    const editor_options *options = &editor->options;
    return options->stamp ? options->stamp(options->stamp_context, path) : 0;
}

bool editor_is_outdated(const editor_session *editor, const editor_reading *reading)
{
    for (int i = 0; i < reading->stamp_count; i++)
        if (!reading->stamps[i].path ||
            editor_stamp_of(editor, reading->stamps[i].path) != reading->stamps[i].stamp)
            return true;
    return false;
}

static void note(const editor_session *editor, const char *path)
{
    editor_reading *reading = editor->reading;
    const char *last =
        reading && reading->stamp_count ? reading->stamps[reading->stamp_count - 1].path : "";
    if (!reading || (last && strcmp(last, path) == 0))
        return;
    editor_stamp *stamp = ART_APPEND(&reading->arena, reading->stamps, reading->stamp_count);
    if (stamp)
        *stamp =
            (editor_stamp){art_format(&reading->arena, "%s", path), editor_stamp_of(editor, path)};
}

static hb_status read_file(void *context, const char *path, const hb_sink *content, hb_error *error)
{
    const editor_session *editor = context;
    note(editor, path);
    return editor->files.read(editor->files.context, path, content, error);
}

static hb_status list_folder(void *context, const char *path, const hb_sink *names, hb_error *error)
{
    const editor_session *editor = context;
    note(editor, path);
    return editor->files.list(editor->files.context, path, names, error);
}

static void examine(void *context, const char *path, hb_file_info *info)
{
    const editor_session *editor = context;
    note(editor, path);
    editor->files.examine(editor->files.context, path, info);
}

static void keep_warning(void *context, const char *line)
{
    enum { MOST_BYTES = 1000 };
    editor_reading *reading = ((editor_session *)context)->reading;
    const char *earlier = reading && reading->warnings ? reading->warnings : "";
    if (reading && strlen(earlier) < MOST_BYTES)
        reading->warnings = art_format(&reading->arena, "%s%s\n", earlier, line);
}

void editor_start_watching(editor_session *editor)
{
    art_context *context = &editor->call.context;
    editor->files = *art_files_of(context);
    // It cannot write, so nothing that reads art can either.
    *context = (art_context){.files = {.read = read_file,
                                       .list = editor->files.list ? list_folder : NULL,
                                       .examine = editor->files.examine ? examine : NULL,
                                       .context = editor},
                             .warning = keep_warning,
                             .user = editor};
}
