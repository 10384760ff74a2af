#include "import/folder.h"

#include "files/log.h"
#include "files/path.h"
#include "import/claim.h"
#include "import/passed_over.h"

#include <string.h>

// Paths that share their options.
typedef struct path_batch {
    const char *const *paths;
    int count;
    const art_options *options;
    const art_recipe_art *listed; // Or NULL.
    art_inputs inputs;
    art_passed_over passed_over;
    bool any_read;
} path_batch;

typedef struct folder_reader {
    art_file_visitor *visit;
    void *user;
    path_batch *batch; // The one being read.
    json_t *kinds;     // From each kind's name to the path that gave it.
    int bad_count;
    hb_error first_fault;
    bool first_is_in_folder;
} folder_reader;

static hb_status exclude_inputs(art_inputs *inputs, const art_options *options, hb_error *error)
{
    const art_settings patterns = art_find_settings(options, "exclude");
    bool used[HB_COUNT_OF(patterns.items)] = {false}, has_folder = false;
    hb_status status = HB_OK;
    int kept = 0;
    for (int i = 0; !status && i < inputs->count; i++) {
        const art_input *input = &inputs->items[i];
        bool matches = false;
        for (int k = 0; input->in_folder && k < patterns.count; k++)
            if (art_matches_glob(patterns.items[k]->text, input->path, art_root_length(input)))
                used[k] = matches = true;
        has_folder |= input->in_folder;
        if (!matches)
            inputs->items[kept++] = *input;
        else if (art_has_extension(input->path, ".png .gif .webp .bmp .tga .ase .aseprite .air"))
            status = art_note_use(options->context, input->path, ART_MENTIONED, error);
    }
    for (int k = 0; !status && has_folder && k < patterns.count; k++)
        if (!used[k])
            art_warn(options->context, patterns.items[k]->text, "this --exclude matches no file");
    inputs->count = kept;
    return status;
}

hb_status art_list_inputs(art_inputs *inputs, const char *const *paths, int count,
                          const art_options *options, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < count; i++)
        status = art_add_input(inputs, paths[i], options->context, error);
    if (!status)
        status = exclude_inputs(inputs, options, error);
    if (!status)
        status = art_claim_inputs(inputs, options, error);
    // An export that is passed over for its original is never opened, and is still art.
    for (int i = 0; !status && i < inputs->count; i++)
        if (inputs->items[i].claimed)
            status = art_note_use(options->context, inputs->items[i].path, ART_MENTIONED, error);
    return status;
}

bool art_comes_last(const art_input *input)
{
    return input->in_folder && input->claimant && input->claimant->is_recent;
}

// The first fault that stops the bake is kept for its error. The others are warnings, so that one
// run names them all. `fault` starts with a path.
static void note_fault(folder_reader *folder, const art_input *input, const hb_error *fault)
{
    const art_context *context = folder->batch->options->context;
    const bool goes_on = art_may_pass_over(input, folder->batch->options);
    if (!goes_on && !folder->bad_count++) {
        folder->first_fault = *fault;
        folder->first_is_in_folder = input->in_folder;
        return;
    }
    const size_t length = strlen(input->path);
    const bool has_path =
        !strncmp(fault->message, input->path, length) && fault->message[length] == ':';
    art_warn(context, input->path, "%s%s", goes_on ? "passed over: " : "",
             fault->message + (has_path ? length + 2 : 0));
}

// Takes out the kinds whose names an earlier file has. Among files that were named, that is left
// for the baker to refuse.
static hb_status drop_taken_kinds(folder_reader *folder, const art_input *input, art_sprite *sprite,
                                  hb_error *error)
{
    const char *rival = NULL, *name = NULL;
    int kept = 0;
    for (int i = 0; i < sprite->kind_count; i++) {
        const art_kind *kind = &sprite->kinds[i];
        const json_t *taken = json_object_get(folder->kinds, kind->name);
        if (!taken &&
            json_object_set_new(folder->kinds, kind->name, json_string_nocheck(input->path)))
            return art_no_memory(error);
        if (!taken || !input->in_folder) {
            sprite->kinds[kept++] = *kind;
        } else if (!rival) {
            rival = json_string_value(taken);
            name = kind->name;
        }
    }
    const int others = sprite->kind_count - kept - 1;
    sprite->kind_count = kept;
    hb_error fault;
    if (rival && !art_may_pass_over(input, folder->batch->options)) {
        hb_error_write(&fault, HB_ERR_ARGUMENT, "%s and %s both give a kind named \"%s\"", rival,
                       input->path, name);
        note_fault(folder, input, &fault);
    } else if (rival && others) {
        art_warn(folder->batch->options->context, input->path,
                 "its kind \"%s\" gives way to that of %s, and %d more give way too", name, rival,
                 others);
    } else if (rival) {
        art_warn(folder->batch->options->context, input->path,
                 "its kind \"%s\" gives way to that of %s; bake it apart to have it", name, rival);
    }
    return HB_OK;
}

static hb_status read_and_visit(folder_reader *folder, const art_input *input, hb_error *error)
{
    const art_options *options = folder->batch->listed
                                     ? art_options_for_file(folder->batch->listed, input->path)
                                     : folder->batch->options;
    art_content content = {.listed = folder->batch->listed};
    hb_error fault;
    hb_status status = art_read_input(input, options, &content, &fault);
    if (status == HB_ERR_MEMORY) {
        hb_error_write(error, status, "%s", fault.message);
    } else if (status) {
        // Notes on a format can look like it, and a .txt promises nothing.
        art_input doubtful = *input;
        doubtful.is_optional |= art_has_extension(input->path, ".txt .md .htm .html");
        note_fault(folder, &doubtful, &fault);
        status = HB_OK;
    } else if (!content.reader) {
        status =
            art_pass_over(&folder->batch->passed_over, input->path, folder->batch->options, error);
    } else {
        folder->batch->any_read = true;
        status = drop_taken_kinds(folder, input, &content.sprite, error);
        // After a fault, the rest are read only to find theirs.
        if (!status && !folder->bad_count)
            status = folder->visit(folder->user, input, &content, error);
    }
    art_content_free(&content);
    return status;
}

static hb_status report_faults(const folder_reader *folder, hb_error *error)
{
    const hb_error *fault = &folder->first_fault;
    const char *advice = folder->first_is_in_folder ? "--keep-going bakes the rest" : "";
    if (folder->bad_count > 1)
        return hb_fail(error, fault->status, "%s (%d files are bad in all%s%s)", fault->message,
                       folder->bad_count, *advice ? "; " : "", advice);
    return *advice ? hb_fail(error, fault->status, "%s (%s)", fault->message, advice)
                   : hb_fail(error, fault->status, "%s", fault->message);
}

static hb_status conclude(const folder_reader *folder, const path_batch *batches, int count,
                          hb_error *error)
{
    for (int i = 0; i < count; i++)
        art_warn_of_passed_over(&batches[i].passed_over, batches[i].options->context);
    if (folder->bad_count)
        return report_faults(folder, error);
    for (int i = 0; i < count; i++)
        if (!batches[i].any_read && batches[i].count)
            return hb_fail(
                error, HB_ERR_FORMAT, "%s: there is no art in this folder%s", batches[i].paths[0],
                art_passed_over_maps(&batches[i].passed_over) ? "; give its maps one at a time"
                                                              : "");
    return HB_OK;
}

static hb_status read_batches(path_batch *batches, int count, art_file_visitor *visit, void *user,
                              hb_error *error)
{
    folder_reader folder = {visit, user, .kinds = json_object()};
    const art_context *context = count ? batches->options->context : NULL;
    hb_status status = folder.kinds ? HB_OK : art_no_memory(error);
    int done = 0, total = 0;
    for (path_batch *batch = batches; !status && batch < batches + count; batch++) {
        status = art_list_inputs(&batch->inputs, batch->paths, batch->count, batch->options, error);
        total += batch->inputs.count;
    }
    for (int turn = 0; turn < 2 * count; turn++) {
        folder.batch = &batches[turn % count];
        for (int i = 0; !status && i < folder.batch->inputs.count; i++) {
            const art_input *input = &folder.batch->inputs.items[i];
            if (art_comes_last(input) != (turn >= count))
                continue;
            art_progress(context, done++, total);
            if (!input->claimed)
                status = read_and_visit(&folder, input, error);
        }
    }
    art_progress(context, total, total);
    if (!status)
        status = conclude(&folder, batches, count, error);
    for (int i = 0; i < count; i++)
        art_arena_free(&batches[i].inputs.arena);
    json_decref(folder.kinds);
    return status;
}

hb_status art_read_paths(const char *const *paths, int count, const art_options *options,
                         art_file_visitor *visit, void *user, hb_error *error)
{
    return read_batches(&(path_batch){paths, count, options, .listed = NULL}, 1, visit, user,
                        error);
}

hb_status art_read_listed(const art_recipe_art *listed, int count, art_file_visitor *visit,
                          void *user, hb_error *error)
{
    art_arena arena = {0};
    path_batch *batches = art_allocate(&arena, (size_t)count, sizeof *batches);
    for (int i = 0; batches && i < count; i++)
        batches[i] = (path_batch){&listed[i].path, 1, &listed[i].options, .listed = &listed[i]};
    const hb_status status =
        batches ? read_batches(batches, count, visit, user, error) : art_no_memory(error);
    art_arena_free(&arena);
    return status;
}
