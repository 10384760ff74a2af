#include "import/folder.h"

#include "files/log.h"
#include "files/path.h"

hb_status art_list_inputs(art_inputs *inputs, const char *const *paths, int count,
                          const art_options *options, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < count; i++)
        status = art_add_input(inputs, paths[i], options->context, error);
    if (!status)
        status = art_claim_inputs(inputs, options, error);
    // An export that is passed over for its original is never opened, and is still art.
    for (int i = 0; !status && i < inputs->count; i++)
        if (inputs->items[i].claimed)
            status = art_note_use(options->context, inputs->items[i].path, ART_MENTIONED, error);
    return status;
}

static hb_status read_and_visit(const art_input *input, const art_options *options,
                                art_sprite_visitor *visit, void *user, bool *any_read,
                                hb_error *error)
{
    art_sprite sprite = {0};
    const art_reader *reader;
    hb_status status = art_read_input(input, options, &sprite, &reader, error);
    *any_read |= reader != NULL;
    if (!status && reader)
        status = visit(user, input, reader, &sprite, error);
    else if (!status)
        art_warn(options->context, input->path, "passed over: %s",
                 art_has_extension(input->path, art_c64_reader.extensions)
                     ? "if it holds C64 sprites, add --c64 hires or --c64 multicolour"
                     : "not art that hitbox bakes from a folder");
    art_sprite_free(&sprite);
    return status;
}

hb_status art_read_paths(const char *const *paths, int count, const art_options *options,
                         art_sprite_visitor *visit, void *user, hb_error *error)
{
    art_inputs inputs = {0};
    hb_status status = art_list_inputs(&inputs, paths, count, options, error);
    bool any_read = false;
    for (int i = 0; !status && i < inputs.count; i++) {
        art_progress(options->context, i, inputs.count);
        if (!inputs.items[i].claimed)
            status = read_and_visit(&inputs.items[i], options, visit, user, &any_read, error);
    }
    art_progress(options->context, inputs.count, inputs.count);
    art_arena_free(&inputs.arena);
    if (!status && !any_read && count)
        return hb_fail(error, HB_ERR_FORMAT, "%s: there is no art in this folder", paths[0]);
    return status;
}
