// Drives the baker over files, folders and the art that recipes name.
#include "compile/bake.h"
#include "import/folder.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct bake_job {
    art_baker *baker;
    const art_options *options;
} bake_job;

static int compare_to_tuning(const void *name, const void *tuning)
{
    return strcmp(name, ((const art_tuning *)tuning)->name);
}

// The tuning of that name, or else the first pattern that matches, or NULL. Marks it as used.
static const art_tuning *find_tuning(art_recipe *recipe, const char *kind)
{
    art_tuning *found = NULL;
    if (recipe->named)
        found = bsearch(kind, recipe->named, (size_t)recipe->named_count, sizeof *found,
                        compare_to_tuning);
    for (int i = 0; !found && i < recipe->pattern_count; i++)
        if (fnmatch(recipe->patterns[i].name, kind, 0) == 0)
            found = &recipe->patterns[i];
    if (found)
        found->used = true;
    return found;
}

static hb_status bake_recipe(art_baker *baker, art_recipe *recipe, const char *path,
                             const art_context *context, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < recipe->art_count; i++)
        status = art_bake_paths(baker, &recipe->art[i].path, 1, &recipe->art[i].options, error);
    // Art that was renamed must not lose its tuning in silence.
    for (int i = 0; !status && i < recipe->named_count; i++)
        if (!recipe->named[i].used)
            status = hb_fail(error, HB_ERR_ARGUMENT, "kind \"%.80s\" is not in the art",
                             recipe->named[i].name);
    for (int i = 0; !status && i < recipe->pattern_count; i++)
        if (!recipe->patterns[i].used)
            art_warn(context, path, "\"%.80s\" applies to no kind", recipe->patterns[i].name);
    if (status)
        hb_error_locate(error, "%s", path);
    return status;
}

static hb_status bake_sprite(void *user, const art_input *input, const art_reader *reader,
                             art_sprite *sprite, hb_error *error)
{
    const bake_job *job = user;
    const art_options *options = job->options;
    art_baker *baker = job->baker;
    if (sprite->recipe)
        return bake_recipe(baker, sprite->recipe, input->path, options->context, error);
    hb_status status = HB_OK;
    for (int i = 0; !status && i < sprite->kind_count; i++) {
        const art_kind *kind = &sprite->kinds[i];
        const art_tuning *tuning =
            options->recipe ? find_tuning(options->recipe, kind->name) : NULL;
        status = art_bake_kind(baker, kind, tuning, input->path, options, error);
        if (status || !baker->visit)
            continue;
        const art_baked baked = {input->path, reader, kind, &baker->kinds[baker->kind_count - 1],
                                 sprite};
        status = baker->visit(baker->context, &baked, error);
    }
    return status;
}

hb_status art_bake_paths(art_baker *baker, const char *const *paths, int count,
                         const art_options *options, hb_error *error)
{
    art_options reading = *options;
    reading.masks_only = !baker->visit || baker->visit_is_blind;
    reading.is_looked_at = baker->visit != NULL;
    return art_read_paths(paths, count, &reading, bake_sprite, &(bake_job){baker, options}, error);
}

hb_status art_bake(const char *const *paths, int count, const art_options *options, hb_table **out,
                   hb_error *error)
{
    *out = NULL;
    art_baker baker = {.allocator = art_allocator(options->context)};
    hb_status status = art_bake_paths(&baker, paths, count, options, error);
    if (!status)
        status = art_baker_finish(&baker, out, error);
    art_baker_free(&baker);
    return status;
}
