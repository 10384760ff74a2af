// A folder's numbered pictures, as the frames of one kind.
#include "files/file.h"
#include "files/path.h"
#include "import/claim.h"
#include "import/numbered.h"
#include "import/picture/picture.h"
#include "import/picture/sheet.h"
#include "import/timeline.h"

#include <stdlib.h>
#include <string.h>

typedef struct picture_sequence {
    const art_input **pictures;
    int count;
} picture_sequence;

// Pictures named only by number take their folder's name. NULL without memory.
static const char *sequence_name(art_arena *arena, const art_input *first,
                                 const art_context *context)
{
    const art_numbered split = art_split_number(first->name, 0);
    if (split.stem_length)
        return art_format(arena, "%.*s", (int)split.stem_length, first->name);
    const char *folder = art_path_beside(arena, first->path, ".");
    return folder ? art_format(arena, "%s", art_clip_name(art_examine(folder, context).name))
                  : NULL;
}

static void warn_of_gap(const art_numbered *group, const art_inputs *inputs,
                        const art_context *context)
{
    for (int i = 1; i < group->run; i++) {
        if (strtoull(group[i].digits, NULL, 10) == strtoull(group[i - 1].digits, NULL, 10) + 1)
            continue;
        art_warn(context, inputs->items[group[i].index].path,
                 "read as the frame after %s, though their numbers are not consecutive; "
                 "--separate keeps numbered pictures apart",
                 art_base_name(inputs->items[group[i - 1].index].path));
        return;
    }
}

static hb_status claim_sequence(const art_numbered *group, art_inputs *inputs,
                                const art_reader *reader, const art_context *context,
                                hb_error *error)
{
    art_input *first = &inputs->items[group->index];
    picture_sequence *sequence = art_allocate(&inputs->arena, 1, sizeof *sequence);
    const art_input **pictures =
        art_allocate(&inputs->arena, (size_t)group->run, sizeof(const art_input *));
    const char *name = sequence_name(&inputs->arena, first, context);
    if (!sequence || !pictures || !name)
        return art_no_memory(error);
    for (int i = 0; i < group->run; i++) {
        pictures[i] = &inputs->items[group[i].index];
        inputs->items[group[i].index].claimed = i > 0;
    }
    *sequence = (picture_sequence){pictures, group->run};
    first->name = name;
    first->claimant = reader;
    first->claim = sequence;
    return HB_OK;
}

hb_status art_claim_sequences(art_inputs *inputs, const art_options *options,
                              const art_reader *reader, hb_error *error)
{
    if (options->separate)
        return HB_OK;
    art_numbered *items = art_allocate(&inputs->arena, (size_t)inputs->count, sizeof *items);
    if (!items)
        return art_no_memory(error);
    int count = 0;
    for (int i = 0; i < inputs->count; i++) {
        const art_input *input = &inputs->items[i];
        if (!input->in_folder || input->claimed || !art_is_picture_of(reader, input))
            continue;
        // The folder that was given, then the name. The bar keeps their stems apart.
        const char *extension = art_extension(input->path);
        const size_t root = (size_t)(extension - input->path) - strlen(input->name);
        const char *key =
            art_format(&inputs->arena, "%.*s|%s", (int)root, input->path, input->name);
        if (!key)
            return art_no_memory(error);
        items[count++] = art_split_number(key, i);
    }
    art_group_numbered(items, count);

    hb_status status = HB_OK;
    for (int i = 0; !status && i < count; i += items[i].run) {
        if (items[i].run == 1)
            continue;
        warn_of_gap(&items[i], inputs, options->context);
        status = claim_sequence(&items[i], inputs, reader, options->context, error);
    }
    return status;
}

static hb_status add_picture_file(const art_input *input, const art_options *options,
                                  art_sprite *sprite, art_kind *kind, hb_error *error)
{
    art_image image;
    hb_status status = art_load_picture(input->path, options, sprite, &image, error);
    if (status)
        return status;
    status = art_add_picture(input, options, sprite, kind, image, error);
    if (status)
        hb_error_locate(error, "%s", input->path);
    return status;
}

// Without an onlooker, each picture is let go once it has its masks.
static hb_status add_frames(const art_input *input, const art_options *options, art_sprite *sprite,
                            art_kind *kind, hb_error *error)
{
    art_sprite passing = {0};
    art_kind cells = {0};
    hb_status status =
        add_picture_file(input, options, options->masks_only ? &passing : sprite, &cells, error);
    const char *base = art_base_name(input->path);
    const char *name = art_format(&sprite->arena, "%.*s", (int)(art_extension(base) - base), base);
    for (int i = 0; !status && i < cells.frame_count; i++) {
        art_frame *frame;
        status = name ? art_add_frame(sprite, kind, &frame, error) : art_no_memory(error);
        if (status)
            break;
        *frame = cells.frames[i];
        frame->label.name = name;
        if (options->masks_only)
            status = art_reduce_to_masks(sprite, frame, error);
    }
    art_sprite_free(&passing);
    return status;
}

// Every bad picture is named. Where the bake goes on, each leaves an empty frame, so that the rest
// keep their numbers.
hb_status art_read_sequence(const art_source *source, art_sprite *sprite, hb_error *error)
{
    const picture_sequence *sequence = source->input->claim;
    const art_options *options = source->options;
    const bool goes_on = art_may_pass_over(source->input, options);
    art_kind *kind;
    hb_status status = art_add_kind(sprite, source->input->name, &kind, error);
    if (status)
        return status;
    int bad = 0;
    for (int i = 0; status != HB_ERR_MEMORY && i < sequence->count; i++) {
        const int number = kind->frame_count;
        hb_error cause;
        const hb_status fault = add_frames(sequence->pictures[i], options, sprite, kind, &cause);
        art_frame *empty;
        if (!fault)
            continue;
        if (fault == HB_ERR_MEMORY || art_add_frame(sprite, kind, &empty, NULL))
            status = art_no_memory(error);
        else if (!goes_on && !bad)
            status = hb_fail(error, fault, "frame %d: %s", number, cause.message);
        else
            art_warn(options->context, source->input->path, "frame %d%s: %s", number,
                     goes_on ? " is left empty" : "", cause.message);
        bad++;
    }
    if (!status && bad == sequence->count)
        status = hb_fail(error, HB_ERR_FORMAT, "none of its numbered pictures can be read");
    if (status)
        return status;
    art_time_frames(kind, options);
    return art_add_whole_clip(sprite, kind, art_clip_name(kind->name), 0, error);
}
