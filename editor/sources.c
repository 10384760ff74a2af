// The project's art, held in memory. A file is read again only when it has changed.
#include "session.h"

#include "base/integer.h"
#include "files/path.h"
#include "import/folder.h"
#include "import/recipe/recipe.h"

#include <stdlib.h>
#include <string.h>

hb_status editor_plan(editor_session *editor, const json_t *recipe, hb_error *error)
{
    const json_t *list = json_object_get(recipe, "art");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *path = art_listed_path(json_array_get(list, i));
        if (path && !json_object_get(editor->known_art, path))
            return hb_fail(error, HB_ERR_ARGUMENT,
                           "%s is not this project's art; add it to the recipe's file", path);
    }
    art_arena arena = {0};
    art_recipe plan = {0};
    const hb_status status =
        art_read_recipe_art(recipe, editor->path, &editor->call.options, &arena, &plan, error);
    art_arena_free(status ? &arena : &editor->plan_arena);
    if (!status) {
        editor->plan_arena = arena;
        editor->plan = plan;
    }
    return status;
}

const art_options *editor_options_of(const editor_session *editor, const editor_source *source)
{
    if (!source || source->art >= editor->plan.art_count)
        return &editor->call.options;
    return art_options_for_file(&editor->plan.art[source->art], source->path);
}

const art_image *editor_sheet_of(const editor_source *source)
{
    const art_sprite *sprite = source ? &source->sprite : NULL;
    if (!sprite || sprite->kind_count != 1 || !sprite->image_count ||
        sprite->kinds->frames->label.name)
        return NULL;
    const bool is_picture = art_has_extension(source->path, ".png .webp .bmp .tga");
    return is_picture && !sprite->kinds->clip_count ? &sprite->images->image : NULL;
}

static void free_source(editor_source *source)
{
    if (!source)
        return;
    art_sprite_free(&source->sprite);
    art_arena_free(&source->reading.arena);
    free(source->path);
    free(source);
}

void editor_free_sources(editor_session *editor)
{
    for (int i = 0; i < editor->source_count; i++)
        free_source(editor->sources[i]);
    free(editor->sources);
    art_arena_free(&editor->listing.arena);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = hb_hash_step(hash, (unsigned char)*text);
    return hb_hash_step(hash, 0x100);
}

// Which file reads a claimed one is the reader's own affair, so any of them may concern it.
static uint64_t signature_of(const art_input *input, const art_options *options, uint64_t claimed)
{
    uint64_t hash = hash_text(input->claimant ? claimed : 1, input->name);
    for (int i = 0; i < input->role_count; i++)
        hash = hash_text(hash, input->role_paths[i]);
    for (const art_setting *setting = options->settings; setting; setting = setting->earlier)
        hash = hash_text(hash_text(hash, setting->option->name), setting->text);
    return hash;
}

// A file that an artist is halfway through saving keeps its last good sprite.
static hb_status read_source(editor_session *editor, editor_source *source, const art_input *input,
                             hb_error *error)
{
    art_arena_free(&source->reading.arena);
    source->reading = (editor_reading){0};
    editor->reading = &source->reading;
    art_content content = {0};
    hb_error cause;
    hb_status status = art_read_input(input, editor_options_of(editor, source), &content, &cause);
    editor->reading = &editor->listing;
    if (content.recipe)
        status = hb_fail(&cause, HB_ERR_FORMAT, "%s: one recipe cannot name another", input->path);
    if (status) {
        art_content_free(&content);
        source->reading.problem = art_format(&source->reading.arena, "%s", cause.message);
        return source->reading.problem ? HB_OK : art_no_memory(error);
    }
    art_sprite_free(&source->sprite);
    source->sprite = content.sprite;
    source->serial = ++editor->last_serial;
    return HB_OK;
}

typedef struct rereading {
    editor_session *editor;
    editor_source **earlier; // Each becomes NULL when it is taken.
    hb_name_entry *paths;    // Of those, sorted.
    int earlier_count;
    bool changed;
} rereading;

static editor_source *take_source(rereading *job, const char *path)
{
    const int number = hb_find_name(job->paths, (size_t)job->earlier_count, path);
    editor_source *source = number < 0 ? NULL : job->earlier[number];
    if (source) {
        job->earlier[number] = NULL;
        job->changed |= number != job->editor->source_count;
        return source;
    }
    source = calloc(1, sizeof *source);
    if (source && (source->path = malloc(strlen(path) + 1))) {
        memcpy(source->path, path, strlen(path) + 1);
        return source;
    }
    free(source);
    return NULL;
}

static hb_status add_sources(rereading *job, int art, const art_inputs *inputs, hb_error *error)
{
    editor_session *editor = job->editor;
    editor_source **grown = realloc(
        editor->sources, (size_t)(editor->source_count + inputs->count + 1) * sizeof(void *));
    if (!grown)
        return art_no_memory(error);
    editor->sources = grown;
    uint64_t claimed = 0;
    for (int i = 0; i < inputs->count; i++)
        claimed = inputs->items[i].claimed ? hash_text(claimed, inputs->items[i].path) : claimed;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < 2 * inputs->count; i++) {
        const art_input *input = &inputs->items[i % inputs->count];
        if (input->claimed || art_comes_last(input) != (i >= inputs->count))
            continue;
        editor_source *source = take_source(job, input->path);
        if (!source)
            return art_no_memory(error);
        editor->sources[editor->source_count++] = source;
        job->changed |= source->art != art;
        source->art = art;
        source->gives_way = art_comes_last(input);
        const uint64_t signature = signature_of(input, editor_options_of(editor, source), claimed);
        if (signature == source->signature && !editor_is_outdated(editor, &source->reading))
            continue;
        source->signature = signature;
        job->changed = true;
        status = read_source(editor, source, input, error);
    }
    return status;
}

static hb_status list_art(rereading *job, int art, hb_error *error)
{
    editor_reading *listing = &job->editor->listing;
    const art_recipe_art *listed = &job->editor->plan.art[art];
    art_inputs inputs = {0};
    hb_error cause;
    hb_status status = HB_OK;
    if (!art_list_inputs(&inputs, &listed->path, 1, &listed->options, &cause))
        status = add_sources(job, art, &inputs, error);
    else if (!listing->problem &&
             !(listing->problem = art_format(&listing->arena, "%s", cause.message)))
        status = art_no_memory(error);
    art_arena_free(&inputs.arena);
    return status;
}

hb_status editor_read_sources(editor_session *editor, bool *changed, hb_error *error)
{
    const size_t count = (size_t)editor->source_count;
    rereading job = {editor, editor->sources, calloc(count + 1, sizeof *job.paths), (int)count,
                     editor->listing.problem != NULL};
    if (!job.paths)
        return art_no_memory(error);
    for (size_t i = 0; i < count; i++)
        job.paths[i] = (hb_name_entry){job.earlier[i]->path, (int)i};
    hb_sort_names(job.paths, count);
    editor->sources = NULL;
    editor->source_count = 0;
    art_arena_free(&editor->listing.arena);
    editor->listing = (editor_reading){0};
    editor->reading = &editor->listing;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < editor->plan.art_count; i++)
        status = list_art(&job, i, error);
    editor->reading = NULL;

    for (size_t i = 0; i < count; i++) {
        job.changed |= job.earlier[i] != NULL;
        free_source(job.earlier[i]);
    }
    free(job.earlier);
    free(job.paths);
    *changed = job.changed || editor->listing.problem;
    return status;
}
