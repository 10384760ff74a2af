// Drives the baker over files and folders, and over the art that recipes name.
#include "import/recipe/recipe.h"
#include "compile/bake.h"
#include "import/folder.h"

// A recipe that is being baked.
typedef struct recipe_job {
    art_arena arena;
    art_recipe recipe;
    hb_name_entry *named, *pinned; // Its tunings and its pins, sorted.
    int *patterns;                 // The tunings that are patterns, in order.
    int pattern_count;
    bool *is_used; // For each tuning.
} recipe_job;

typedef struct bake_job {
    art_baker *baker;
    const art_options *options;
    recipe_job *recipe;        // Or NULL,
    const art_recipe_art *art; // and the item of its that is being read.
} bake_job;

static hb_status index_recipe(recipe_job *job, hb_error *error)
{
    const art_recipe *recipe = &job->recipe;
    const size_t count = (size_t)recipe->tuning_count;
    job->named = art_allocate(&job->arena, count, sizeof *job->named);
    job->pinned = art_allocate(&job->arena, (size_t)recipe->pin_count, sizeof *job->pinned);
    job->patterns = art_allocate(&job->arena, count, sizeof *job->patterns);
    job->is_used = art_allocate(&job->arena, count, sizeof *job->is_used);
    if (!job->named || !job->pinned || !job->patterns || !job->is_used)
        return art_no_memory(error);
    for (int i = 0; i < recipe->tuning_count; i++) {
        job->named[i] = (hb_name_entry){recipe->tunings[i].name, i};
        if (art_is_pattern(recipe->tunings[i].name))
            job->patterns[job->pattern_count++] = i;
    }
    for (int i = 0; i < recipe->pin_count; i++)
        job->pinned[i] = (hb_name_entry){recipe->pins[i].kind, i};
    hb_sort_names(job->named, count);
    hb_sort_names(job->pinned, (size_t)recipe->pin_count);
    return HB_OK;
}

// The tuning of that name, or else the first pattern that matches, or NULL. Marks it as used.
static const art_tuning *find_tuning(const recipe_job *job, const char *kind)
{
    const art_tuning *tunings = job->recipe.tunings;
    int found = hb_find_name(job->named, (size_t)job->recipe.tuning_count, kind);
    for (int i = 0; found < 0 && i < job->pattern_count; i++)
        found = art_matches(tunings[job->patterns[i]].name, kind) ? job->patterns[i] : -1;
    if (found >= 0)
        job->is_used[found] = true;
    return found < 0 ? NULL : &tunings[found];
}

// Leaves the alignment empty if the kind has no pins, and none that it can borrow.
static hb_status find_pins(const recipe_job *job, art_arena *arena, art_tune_request *request,
                           hb_error *error)
{
    const art_recipe *recipe = &job->recipe;
    const art_kind *kind = request->art;
    const char *key = request->tuning->name;
    const int own = hb_find_name(job->pinned, (size_t)recipe->pin_count, kind->name);
    if (!recipe->pin_count || !art_needs_pins(request->tuning) || (own < 0 && !art_is_pattern(key)))
        return HB_OK;
    art_fingerprint *pictures;
    hb_status status = art_fingerprint_kind(arena, kind, &pictures, error);
    if (!status && own >= 0)
        return art_align_pins(arena, &recipe->pins[own], pictures, kind->frame_count,
                              &request->alignment, error);
    for (int i = 0, tries = ART_MOST_BORROWED_PINS; !status && tries && i < recipe->pin_count;
         i++) {
        if (!art_matches(key, recipe->pins[i].kind))
            continue;
        tries--;
        status = art_align_pins(arena, &recipe->pins[i], pictures, kind->frame_count,
                                &request->alignment, error);
        if (!status && art_pins_fit(&request->alignment))
            return HB_OK;
    }
    request->alignment = (art_alignment){0};
    return status;
}

static hb_status bake_kinds(const bake_job *job, const char *path, const art_reader *reader,
                            art_sprite *sprite, hb_error *error)
{
    static const art_tuning untuned = {0};
    art_baker *baker = job->baker;
    const art_options *options = job->art ? art_options_for_file(job->art, path) : job->options;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < sprite->kind_count; i++) {
        const art_kind *kind = &sprite->kinds[i];
        const art_tuning *tuning = job->recipe ? find_tuning(job->recipe, kind->name) : NULL;
        art_tune_request request = {kind, tuning ? tuning : &untuned, .options = options,
                                    .path = path};
        art_arena scratch = {0};
        if (tuning)
            status = find_pins(job->recipe, &scratch, &request, error);
        if (!status)
            status = art_bake_tuned_kind(baker, &request, error);
        art_arena_free(&scratch);
        if (status || !baker->visit)
            continue;
        const art_baker_kind *made = &baker->kinds[baker->kind_count - 1];
        const art_baked baked = {.path = made->path,
                                 .reader = reader,
                                 .art = kind,
                                 .baked = &made->tuned->kind,
                                 .source = sprite,
                                 .tuned = made->tuned};
        status = baker->visit(baker->context, &baked, error);
    }
    return status;
}

// Kinds with no art come after all the others.
static hb_status bake_blank_kinds(const bake_job *job, const char *path, hb_error *error)
{
    const art_recipe *recipe = &job->recipe->recipe;
    art_sprite sprite = {0};
    hb_status status = HB_OK;
    for (const art_tuning *tuning = recipe->tunings;
         !status && tuning < recipe->tunings + recipe->tuning_count; tuning++)
        if (tuning->blank_frames)
            status = art_add_blank_kind(&sprite, tuning->name, tuning->blank_frames, error);
    if (!status)
        status = bake_kinds(job, path, &art_recipe_reader, &sprite, error);
    art_sprite_free(&sprite);
    return status;
}

// Art that was renamed must not lose its tuning in silence.
static hb_status check_all_used(const recipe_job *job, const char *path, const art_context *context,
                                hb_error *error)
{
    for (int patterns = 0; patterns < 2; patterns++)
        for (int i = 0; i < job->recipe.tuning_count; i++) {
            const art_tuning *tuning = &job->recipe.tunings[i];
            if (job->is_used[i] || tuning->is_model || art_is_pattern(tuning->name) != patterns)
                continue;
            if (!patterns)
                return hb_fail(error, HB_ERR_ARGUMENT, "kind \"%.80s\" is not in the art",
                               tuning->name);
            art_warn(context, path, "\"%.80s\" applies to no kind", tuning->name);
        }
    return HB_OK;
}

// Fits need pictures that do not otherwise collide, and pins need their colours too.
static void ask_for_pictures(const art_recipe *recipe)
{
    bool fits = false;
    for (int i = 0; i < recipe->tuning_count; i++)
        for (int j = 0; j < recipe->tunings[i].rule_count; j++) {
            const art_rule *rule = &recipe->tunings[i].rules[j];
            fits |= !rule->part_count && rule->choice.use != ART_USE_NOTHING;
        }
    for (int i = 0; i < recipe->art_count; i++)
        for (int file = -1; file < recipe->art[i].file_count; file++) {
            art_options *options =
                file < 0 ? &recipe->art[i].options : &recipe->art[i].files[file].options;
            options->is_looked_at |= fits || recipe->pin_count;
            options->masks_only &= !recipe->pin_count;
        }
}

static art_file_visitor bake_file;

static hb_status bake_recipe(const bake_job *outer, const char *path, const json_t *root,
                             hb_error *error)
{
    if (outer->recipe)
        return hb_fail(error, HB_ERR_FORMAT, "one recipe cannot name another");
    recipe_job recipe = {0};
    hb_status status =
        art_read_recipe(root, path, outer->options, &recipe.arena, &recipe.recipe, error);
    if (!status)
        status = index_recipe(&recipe, error);
    if (!status)
        ask_for_pictures(&recipe.recipe);
    if (!status)
        status = art_read_listed(recipe.recipe.art, recipe.recipe.art_count, bake_file,
                                 &(bake_job){outer->baker, outer->options, &recipe, NULL}, error);
    if (!status)
        status =
            bake_blank_kinds(&(bake_job){outer->baker, outer->options, &recipe, NULL}, path, error);
    if (!status)
        status = check_all_used(&recipe, path, outer->options->context, error);
    art_arena_free(&recipe.arena);
    return status;
}

static hb_status bake_file(void *user, const art_input *input, art_content *content,
                           hb_error *error)
{
    bake_job job = *(const bake_job *)user;
    job.art = content->listed;
    if (!content->recipe)
        return bake_kinds(&job, input->path, content->reader, &content->sprite, error);
    const hb_status status = bake_recipe(user, input->path, content->recipe, error);
    if (status)
        hb_error_locate(error, "%s", input->path);
    return status;
}

hb_status art_bake_paths(art_baker *baker, const char *const *paths, int count,
                         const art_options *options, hb_error *error)
{
    art_options reading = *options;
    reading.masks_only = !baker->visit || baker->visit_is_blind;
    reading.is_looked_at = baker->visit != NULL;
    return art_read_paths(paths, count, &reading, bake_file,
                          &(bake_job){baker, &reading, NULL, NULL}, error);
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
