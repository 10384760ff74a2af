// The project's kinds, kept up to date with the recipe and the art.
#include "session.h"

#include "import/recipe/recipe.h"
#include "support/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

editor_kind *editor_find_kind(const editor_session *editor, const char *name)
{
    const json_t *number = name ? json_object_get(editor->kind_numbers, name) : NULL;
    return number ? editor->kinds[json_integer_value(number)] : NULL;
}

// The kinds being gathered, beside those that there were.
typedef struct gathering {
    editor_session *editor;
    editor_kind **kinds;
    int count;
    json_t *numbers, *problems;
    bool failed;
} gathering;

// `entry` names the entry at fault, or is NULL.
HB_PRINTF(3, 4) static void add_problem(gathering *job, const char *entry, const char *format, ...)
{
    char message[sizeof(hb_error) * 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    job->failed |= json_array_append_new(job->problems, json_pack("{s:o, s:s*}", "message",
                                                                  json_string_nocheck(message),
                                                                  "entry", entry)) != 0;
}

// Takes a kind from those that there were, if its art is the same.
static editor_kind *take_kind(const editor_session *editor, const char *name,
                              const editor_source *source, int frame_count)
{
    editor_kind *kind = editor_find_kind(editor, name);
    if (!kind || kind->source_serial != (source ? source->serial : 0) ||
        kind->art->frame_count != frame_count)
        return NULL;
    editor->kinds[json_integer_value(json_object_get(editor->kind_numbers, name))] = NULL;
    return kind;
}

// `art` is NULL for a blank kind.
static void add_kind(gathering *job, const char *name, const editor_source *source,
                     const art_kind *art, int frame_count)
{
    hb_error cause;
    if (hb_check_name(name, "kind", &cause)) {
        add_problem(job, source ? NULL : name, "%s: %s", source ? source->path : job->editor->path,
                    cause.message);
        return;
    }
    const json_t *other = json_object_get(job->numbers, name);
    if (other && source && source->gives_way)
        return;
    if (other) {
        add_problem(job, source ? NULL : name, "%s and %s both give a kind named \"%s\"",
                    job->kinds[json_integer_value(other)]->source->path,
                    source ? source->path : job->editor->path, name);
        return;
    }
    editor_kind *kind = take_kind(job->editor, name, source, frame_count);
    if (!kind)
        kind = art ? editor_new_kind(job->editor, source, art)
                   : editor_new_blank_kind(job->editor, name, frame_count);
    if (kind && json_object_set_new(job->numbers, name, json_integer(job->count)) == 0) {
        job->kinds[job->count++] = kind;
        return;
    }
    editor_free_kind(kind);
    job->failed = true;
}

static void gather_entries(gathering *job)
{
    editor_session *editor = job->editor;
    const bool is_art_whole = !json_array_size(job->problems);
    json_t *entries = json_object_get(editor->recipe, "kinds"), *models = json_object(), *entry;
    const char *name;
    json_object_foreach (entries, name, entry) {
        const char *like = json_string_value(json_object_get(entry, "like"));
        int frames;
        job->failed |= like && json_object_set_new(models, like, json_true());
        if (!art_is_pattern(name) &&
            art_json_is_int(json_object_get(entry, "blank"), 1, ART_MOST_BLANK_FRAMES, &frames))
            add_kind(job, name, NULL, NULL, frames);
    }
    editor->has_models = json_object_size(models) > 0;
    json_object_foreach (entries, name, entry)
        if (is_art_whole && !art_is_pattern(name) && !json_object_get(job->numbers, name) &&
            !json_object_get(models, name))
            add_problem(
                job, name,
                "The recipe has an entry for \"%s\", which is not in the art, so it will not bake.",
                name);
    json_decref(models);
}

// Whatever happens, no kind is left whose art has gone.
static hb_status gather_kinds(editor_session *editor, hb_error *error)
{
    size_t most = json_object_size(json_object_get(editor->recipe, "kinds")) + 1;
    for (int i = 0; i < editor->source_count; i++)
        most += (size_t)editor->sources[i]->sprite.kind_count;
    gathering job = {editor, calloc(most, sizeof(void *)), 0, json_object(), json_array(), false};
    job.failed = !job.kinds || !job.numbers || !job.problems;
    if (!job.failed && editor->listing.problem)
        add_problem(&job, NULL, "%s", editor->listing.problem);
    for (int i = 0; !job.failed && i < editor->source_count; i++) {
        const editor_source *source = editor->sources[i];
        if (source->reading.problem)
            add_problem(&job, NULL, "%s", source->reading.problem);
        for (int k = 0; k < source->sprite.kind_count; k++) {
            const art_kind *art = &source->sprite.kinds[k];
            add_kind(&job, art->name, source, art, art->frame_count);
        }
    }
    if (!job.failed)
        gather_entries(&job);

    editor->is_list_unsent |= !json_equal(job.numbers, editor->kind_numbers);
    editor->is_list_unsent |= !json_equal(job.problems, editor->problems);
    for (int i = 0; i < editor->kind_count; i++)
        editor_free_kind(editor->kinds[i]);
    free(editor->kinds);
    json_decref(editor->kind_numbers);
    json_decref(editor->problems);
    editor->kinds = job.kinds;
    editor->kind_count = job.count;
    editor->kind_numbers = job.numbers;
    editor->problems = job.problems;
    return job.failed ? art_no_memory(error) : HB_OK;
}

static hb_status bake_kinds(editor_session *editor, editor_kind *const *kinds, int count,
                            hb_error *error)
{
    json_t *entries = json_object_get(editor->recipe, "kinds"), *entry;
    art_arena arena = {0};
    const char **patterns = NULL, *name;
    int pattern_count = 0;
    bool needs_patterns = false;
    for (int i = 0; i < count; i++)
        needs_patterns |= !json_object_get(entries, kinds[i]->name);
    hb_status status = HB_OK;
    json_object_foreach (needs_patterns ? entries : NULL, name, entry) {
        const char **added =
            art_is_pattern(name) ? ART_APPEND(&arena, patterns, pattern_count) : &name;
        if (added)
            *added = name;
        else
            status = art_no_memory(error);
    }
    for (int i = 0; !status && i < count; i++) {
        const char *key = json_object_get(entries, kinds[i]->name) ? kinds[i]->name : NULL;
        for (int j = 0; !key && j < pattern_count; j++)
            key = art_matches(patterns[j], kinds[i]->name) ? patterns[j] : NULL;
        status = editor_bake_kind(editor, kinds[i], key, error);
    }
    art_arena_free(&arena);
    return status;
}

static hb_status update_kinds(editor_session *editor, editor_kind *const *kinds, int count,
                              hb_error *error)
{
    hb_status status = bake_kinds(editor, kinds, count, error);
    if (!status)
        status = editor_follow_art(editor, kinds, count, false, error);
    if (!status && json_object_get(editor->patch, "kinds"))
        return bake_kinds(editor, editor->kinds, editor->kind_count, error);
    return status || !json_object_size(editor->patch) ? status
                                                      : bake_kinds(editor, kinds, count, error);
}

static hb_status update_all(editor_session *editor, bool reads_art, hb_error *error)
{
    bool changed;
    const hb_status read = reads_art ? editor_read_sources(editor, &changed, error) : HB_OK;
    const hb_status status = gather_kinds(editor, error);
    return read || status ? art_no_memory(error)
                          : update_kinds(editor, editor->kinds, editor->kind_count, error);
}

static bool is_art_outdated(const editor_session *editor)
{
    bool is_outdated = editor_is_outdated(editor, &editor->listing);
    for (int i = 0; !is_outdated && i < editor->source_count; i++)
        is_outdated = editor_is_outdated(editor, &editor->sources[i]->reading);
    return is_outdated;
}

hb_status editor_check_art(editor_session *editor, hb_error *error)
{
    return is_art_outdated(editor) ? update_all(editor, true, error) : HB_OK;
}

// A copy in which "kinds" and "pins" can be changed in place.
static json_t *working_copy(const json_t *recipe)
{
    json_t *copy = json_object();
    int failed = json_object_update(copy, (json_t *)recipe);
    static const char *const lists[] = {"kinds", "pins"};
    for (size_t i = 0; !failed && i < HB_COUNT_OF(lists); i++) {
        json_t *list = json_object_get(recipe, lists[i]);
        failed = json_object_set_new(copy, lists[i], json_object()) ||
                 (list && json_object_update(json_object_get(copy, lists[i]), list));
    }
    if (!failed)
        return copy;
    json_decref(copy);
    return NULL;
}

hb_status editor_set_recipe(editor_session *editor, const json_t *recipe, hb_error *error)
{
    hb_status status = editor_plan(editor, recipe, error);
    if (status)
        return status;
    json_t *copy = working_copy(recipe);
    if (!copy)
        return art_no_memory(error);
    json_decref(editor->recipe);
    editor->recipe = copy;
    // Each may have a new place in the list of art.
    for (int i = 0; i < editor->kind_count; i++)
        editor->kinds[i]->is_unsent = true;
    return update_all(editor, true, error);
}

// Null removes a key.
static int apply_changes(json_t *object, const json_t *changes, const char *except)
{
    const char *key;
    json_t *value;
    int failed = 0;
    json_object_foreach ((json_t *)changes, key, value) {
        if (art_match_word(except, key, strlen(key), false) >= 0)
            continue;
        if (json_is_null(value))
            json_object_del(object, key);
        else
            failed |= json_object_set(object, key, value);
    }
    return failed;
}

static int apply_to_lists(json_t *recipe, const json_t *patch)
{
    return apply_changes(json_object_get(recipe, "kinds"), json_object_get(patch, "kinds"), NULL) ||
           apply_changes(json_object_get(recipe, "pins"), json_object_get(patch, "pins"), NULL);
}

// The one kind that a patch can touch, as most do, or else NULL.
static editor_kind *only_kind_of(const editor_session *editor, const json_t *patch)
{
    const json_t *entries = json_object_get(patch, "kinds"), *pins = json_object_get(patch, "pins");
    const char *name = json_object_iter_key(
        json_object_iter((json_t *)(json_object_size(entries) ? entries : pins)));
    editor_kind *kind = editor_find_kind(editor, name);
    if (!kind || !kind->source || art_is_pattern(name) || editor->has_models ||
        json_array_size(editor->problems))
        return NULL;
    const json_t *entry = json_object_get(entries, name);
    const bool has_others = json_object_size(entries) > 1 ||
                            json_object_size(pins) > (json_object_get(pins, name) != NULL);
    return has_others || json_object_get(entry, "like") || json_object_get(entry, "blank") ? NULL
                                                                                           : kind;
}

hb_status editor_apply_patch(editor_session *editor, const json_t *patch, hb_error *error)
{
    json_t *entries = NULL, *pins = NULL;
    hb_status status = json_is_object(patch)
                           ? HB_OK
                           : hb_fail(error, HB_ERR_FORMAT, "\"patch\" must be an object");
    if (!status)
        status = art_json_get(patch, "kinds", JSON_OBJECT, &entries, error);
    if (!status)
        status = art_json_get(patch, "pins", JSON_OBJECT, &pins, error);
    if (status)
        return status;
    if (json_object_size(patch) > (size_t)(entries != NULL) + (pins != NULL)) {
        json_t *recipe = working_copy(editor->recipe);
        status =
            !recipe || apply_changes(recipe, patch, "kinds pins") || apply_to_lists(recipe, patch)
                ? art_no_memory(error)
                : editor_set_recipe(editor, recipe, error);
        json_decref(recipe);
        return status;
    }
    if (apply_to_lists(editor->recipe, patch))
        return art_no_memory(error);
    editor_kind *kind = only_kind_of(editor, patch);
    return kind ? update_kinds(editor, &kind, 1, error) : update_all(editor, false, error);
}
