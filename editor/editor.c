// Opening and closing an editor, and pinning without a page.
#include "session.h"

#include "files/path.h"
#include "files/save.h"

#include <stdlib.h>
#include <string.h>

// Refuses an output that is the recipe or its art now, and not at the first save.
static hb_status check_output(editor_session *editor, hb_error *error)
{
    const char *output = editor->options.art.output;
    const art_context context = {.files = editor->files, .log = &editor->call.log};
    if (!output)
        return HB_OK;
    if (art_is_printed(output))
        return hb_fail(error, HB_ERR_USAGE, "-o needs a file");
    art_plain_path recipe, table;
    if (art_simplify_path(editor->path, recipe) && art_simplify_path(output, table) &&
        strcmp(recipe, table) == 0)
        return hb_fail(error, HB_ERR_USAGE, "%s: the output would replace the recipe", output);
    const hb_status status = art_note_use(&context, editor->path, ART_SOURCE, error);
    return status ? status : art_guard_output(output, &context, "output", false, error);
}

static hb_status start(editor_session *editor, const char *const *paths, int count, hb_error *error)
{
    editor->known_art = json_object();
    editor->patch = json_object();
    editor->orphans = json_array();
    if (!editor->known_art || !editor->patch || !editor->orphans)
        return art_no_memory(error);
    if (count < 1)
        return hb_fail(error, HB_ERR_USAGE, "there is nothing to edit");
    hb_status status = art_call_begin(&editor->call, &editor->options.art, error);
    if (status)
        return status;
    editor->call.options.is_looked_at = true;
    editor_start_watching(editor);
    editor_file *file = &editor->file;
    status = editor_find_recipe(editor, paths, count, &file->recipe, error);
    if (!status)
        status = file->recipe ? editor_allow_art(editor, file->recipe, error)
                              : editor_read_file(editor, true, error);
    if (!status && !file->recipe)
        return hb_fail(error, file->error.status, "%s", file->error.message);
    if (!status)
        status = editor_plan(editor, file->recipe, error);
    bool changed;
    editor->call.context.log = &editor->call.log;
    if (!status)
        status = editor_read_sources(editor, &changed, error);
    editor->call.context.log = NULL;
    return status ? status : check_output(editor, error);
}

hb_status editor_open(const char *const *paths, int count, const editor_options *options,
                      editor_session **out, hb_error *error)
{
    if (!(*out = calloc(1, sizeof **out)))
        return art_no_memory(error);
    (*out)->options = *options;
    const hb_status status = start(*out, paths, count, error);
    if (status) {
        editor_close(*out);
        *out = NULL;
    }
    return status;
}

void editor_close(editor_session *editor)
{
    if (!editor)
        return;
    for (int i = 0; i < editor->kind_count; i++)
        editor_free_kind(editor->kinds[i]);
    free(editor->kinds);
    editor_free_sources(editor);
    json_t *const values[] = {editor->file.recipe,  editor->known_art, editor->recipe,
                              editor->kind_numbers, editor->patch,     editor->orphans,
                              editor->problems};
    for (size_t i = 0; i < HB_COUNT_OF(values); i++)
        json_decref(values[i]);
    art_buffer_free(&editor->file.text);
    art_buffer_free(&editor->reply);
    art_arena_free(&editor->plan_arena);
    art_arena_free(&editor->call.log.arena);
    free(editor);
}

uint64_t editor_identity(const editor_session *editor)
{
    return editor->identity;
}

hb_status editor_pin(editor_session *editor, hb_error *error)
{
    const hb_asset_options *options = &editor->options.art;
    hb_status status = editor_set_recipe(editor, editor->file.recipe, error);
    const json_t *problem = json_object_get(json_array_get(editor->problems, 0), "message");
    if (!status && problem)
        return hb_fail(error, HB_ERR_FORMAT, "%s: %s", editor->path, json_string_value(problem));
    for (int i = 0; !status && i < editor->kind_count; i++)
        if (editor->kinds[i]->error.status)
            return hb_fail(error, editor->kinds[i]->error.status, "%s: %s", editor->path,
                           editor->kinds[i]->error.message);
    if (!status)
        status = editor_follow_art(editor, editor->kinds, editor->kind_count, true, error);
    if (!status)
        status = editor_write_file(editor, error);
    const art_context context = {.warning = options->warning, .user = options->context};
    for (size_t i = 0; !status && i < json_array_size(editor->orphans); i++) {
        const json_t *orphan = json_array_get(editor->orphans, i);
        char part[160] = "";
        json_dumpb(json_object_get(orphan, "part"), part, sizeof part - 1, JSON_ENSURE_ASCII);
        art_warn(&context, editor->path, "kind \"%s\": removed a part whose picture has gone: %s",
                 json_string_value(json_object_get(orphan, "kind")), part);
    }
    return status || !options->output ? status : editor_bake_output(editor, error);
}
