#include "compile/bake.h"

#include "compile/half_x.h"
#include "document/recipe.h"
#include "files/path.h"
#include "table/table.h"

#include <string.h>

static hb_status bake_frames(art_arena *arena, const art_kind *kind, const art_tuning *tuning,
                             art_options options, hb_kind *out, hb_error *error)
{
    hb_frame *frames = art_allocate(arena, (size_t)kind->frame_count, sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    out->frames = frames;
    out->frame_count = kind->frame_count;
    hb_status status = tuning->origin ? art_parse_origin(&options, tuning->origin, error) : HB_OK;
    for (int i = 0; !status && i < kind->frame_count; i++) {
        status = art_bake_frame(arena, &kind->frames[i], &options, &frames[i], error);
        if (status)
            hb_error_locate(error, "kind \"%s\": frame %d", kind->name, i);
        if (tuning->ms >= 0)
            frames[i].ms = tuning->ms;
    }
    return status;
}

// A clip of the recipe's takes the place of the art's of that name.
static hb_status bake_clips(art_arena *arena, const art_kind *kind, const art_kind *extra,
                            hb_kind *out, hb_error *error)
{
    hb_clip *clips =
        art_allocate(arena, (size_t)kind->clip_count + (size_t)extra->clip_count, sizeof *clips);
    if (!clips)
        return art_no_memory(error);
    out->clips = clips;
    for (; out->clip_count < kind->clip_count; out->clip_count++)
        clips[out->clip_count] = kind->clips[out->clip_count];
    for (int i = 0; i < extra->clip_count; i++) {
        int slot = 0;
        while (slot < kind->clip_count && strcmp(clips[slot].name, extra->clips[i].name) != 0)
            slot++;
        clips[slot < kind->clip_count ? slot : out->clip_count++] = extra->clips[i];
    }
    hb_status status = HB_OK;
    for (int i = 0; !status && i < out->clip_count; i++)
        status = art_copy_clip(arena, &clips[i], error);
    return status;
}

static hb_status bake_kind(art_arena *arena, const art_kind *kind, const char *path,
                           const art_options *options, hb_kind *out, hb_error *error)
{
    static const art_tuning untuned = {.ms = -1};
    const art_tuning *tuning =
        options->recipe ? art_find_tuning(options->recipe, kind->name) : NULL;
    tuning = tuning ? tuning : &untuned;
    *out = (hb_kind){.name = art_format(arena, "%s", kind->name)};
    if (!out->name)
        return art_no_memory(error);
    hb_status status = bake_frames(arena, kind, tuning, *options, out, error);
    if (!status)
        status = bake_clips(arena, kind, &tuning->extra, out, error);
    // Checked now, while the error can still name the file.
    hb_table_counts counts;
    if (!status)
        status = hb_table_check(out, 1, &counts, error);
    if (!status)
        status =
            art_apply_rules(arena, out, tuning->rules, tuning->rule_count, options, path, error);
    return status ? status : art_apply_half_x(arena, out, options, error);
}

hb_status art_bake_kind(art_baker *baker, const art_kind *kind, const char *path,
                        const art_options *options, hb_error *error)
{
    hb_kind baked;
    hb_status status = bake_kind(&baker->arena, kind, path, options, &baked, error);
    if (status) {
        hb_error_locate(error, "%s", path);
        return status;
    }
    const char *copy = art_format(&baker->arena, "%s", path);
    const char **source = copy ? ART_APPEND(&baker->arena, baker->paths, baker->path_count) : NULL;
    hb_kind *added = source ? ART_APPEND(&baker->arena, baker->kinds, baker->kind_count) : NULL;
    if (!added)
        return art_no_memory(error);
    *source = copy;
    *added = baked;
    return HB_OK;
}

static hb_status bake_input(art_baker *baker, const art_input *input, const art_options *options,
                            bool *was_read, hb_error *error)
{
    art_sprite sprite = {0};
    const art_reader *reader;
    art_options reading = *options;
    reading.masks_only = !baker->visit || baker->visit_is_blind;
    hb_status status = art_read_input(input, &reading, &sprite, &reader, error);
    *was_read |= reader != NULL;
    if (!status && !reader)
        art_warn(options->log, input->path, "passed over: %s",
                 art_has_extension(input->path, art_c64_reader.extensions)
                     ? "if it holds C64 sprites, add --c64 hires or --c64 multicolour"
                     : "not art that hitbox bakes from a folder");
    if (!status && sprite.recipe)
        status = art_bake_recipe(baker, sprite.recipe, input->path, options->log, error);
    for (int i = 0; !status && i < sprite.kind_count; i++) {
        status = art_bake_kind(baker, &sprite.kinds[i], input->path, options, error);
        if (status || !baker->visit)
            continue;
        const art_baked baked = {input->path, reader, &sprite.kinds[i],
                                 &baker->kinds[baker->kind_count - 1]};
        status = baker->visit(baker->context, &baked, error);
    }
    art_sprite_free(&sprite);
    return status;
}

hb_status art_bake_paths(art_baker *baker, const char *const *paths, int count,
                         const art_options *options, hb_error *error)
{
    art_inputs inputs = {0};
    hb_status status = HB_OK;
    for (int i = 0; !status && i < count; i++)
        status = art_add_input(&inputs, paths[i], error);
    // A folder changes when a file is added to it, or taken away.
    for (int i = 0; options->log && options->log->file_read && i < inputs.folder_count; i++)
        options->log->file_read(options->log->context, inputs.folders[i]);
    if (!status)
        status = art_claim_inputs(&inputs, options, error);

    bool any_read = false;
    for (int i = 0; !status && i < inputs.count; i++) {
        art_progress(options->log, i, inputs.count);
        if (!inputs.items[i].claimed)
            status = bake_input(baker, &inputs.items[i], options, &any_read, error);
    }
    art_progress(options->log, inputs.count, inputs.count);
    art_arena_free(&inputs.arena);
    if (!status && !any_read && count)
        return hb_fail(error, HB_ERR_FORMAT, "%s: there is no art in this folder", paths[0]);
    return status;
}

static hb_status check_names_differ(art_baker *baker, hb_error *error)
{
    hb_name_entry *index = art_allocate(&baker->arena, (size_t)baker->kind_count, sizeof *index);
    if (!index)
        return art_no_memory(error);
    for (int i = 0; i < baker->kind_count; i++)
        index[i] = (hb_name_entry){baker->kinds[i].name, i};
    const char *repeated = hb_sort_names(index, (size_t)baker->kind_count);
    const char *first = NULL;
    for (int i = 0; repeated && i < baker->kind_count; i++) {
        if (strcmp(baker->kinds[i].name, repeated) != 0)
            continue;
        if (first)
            return hb_fail(error, HB_ERR_ARGUMENT, "%s and %s both give a kind named \"%s\"", first,
                           baker->paths[i], repeated);
        first = baker->paths[i];
    }
    return HB_OK;
}

hb_status art_baker_finish(art_baker *baker, hb_table **out, hb_error *error)
{
    *out = NULL;
    hb_status status = check_names_differ(baker, error);
    if (status)
        return status;
    status = hb_table_create(baker->kinds, baker->kind_count, NULL, out, error);
    // The core's error names the kind, but only we know its file.
    for (int i = 0; status && error && i < baker->kind_count; i++) {
        const char *place = art_format(&baker->arena, "kind \"%s\":", baker->kinds[i].name);
        if (place && strncmp(error->message, place, strlen(place)) == 0) {
            hb_error_locate(error, "%s", baker->paths[i]);
            break;
        }
    }
    return status;
}

void art_baker_free(art_baker *baker)
{
    art_arena_free(&baker->arena);
    *baker = (art_baker){0};
}

hb_status art_bake(const char *const *paths, int count, const art_options *options, hb_table **out,
                   hb_error *error)
{
    *out = NULL;
    art_baker baker = {0};
    hb_status status = art_bake_paths(&baker, paths, count, options, error);
    if (!status)
        status = art_baker_finish(&baker, out, error);
    art_baker_free(&baker);
    return status;
}
