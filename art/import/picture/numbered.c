#include "import/picture/numbered.h"
#include "files/file.h"

#include "files/path.h"
#include "import/picture/picture.h"
#include "import/timeline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct picture_sequence {
    const art_input **pictures;
    int count;
} picture_sequence;

static bool is_digit(char c)
{
    return isdigit((unsigned char)c);
}

art_numbered art_split_number(const char *name, int index)
{
    const size_t length = strlen(name);
    const size_t end = length - (length && name[length - 1] == ')');
    size_t start = end;
    while (start && is_digit(name[start - 1]))
        start--;
    const bool is_size = start >= 2 && name[start - 1] == 'x' && is_digit(name[start - 2]);
    if (start == end || is_size || (end < length && (!start || name[start - 1] != '(')))
        return (art_numbered){.name = name, .index = index, .stem_length = length};

    size_t stem = start;
    while (stem && strchr("_-. (/", name[stem - 1]))
        stem--;
    while (start + 1 < end && name[start] == '0')
        start++;
    return (art_numbered){name, index, stem, name + start, end - start, 0};
}

static int compare_stems(const art_numbered *a, const art_numbered *b)
{
    if (a->stem_length != b->stem_length)
        return a->stem_length < b->stem_length ? -1 : 1;
    return memcmp(a->name, b->name, a->stem_length);
}

static int compare_numbered(const void *first, const void *second)
{
    const art_numbered *a = first, *b = second;
    int order = compare_stems(a, b);
    if (!order && a->digit_count != b->digit_count)
        order = a->digit_count < b->digit_count ? -1 : 1;
    if (!order && a->digits)
        order = memcmp(a->digits, b->digits, a->digit_count);
    return order ? order : a->index - b->index;
}

void art_group_numbered(art_numbered *items, int count)
{
    if (count)
        qsort(items, (size_t)count, sizeof *items, compare_numbered);
    for (int first = 0, end; first < count; first = end) {
        for (end = first; end < count && compare_stems(&items[first], &items[end]) == 0; end++)
            items[end].run = items[first].digits ? 0 : 1;
        if (items[first].digits)
            items[first].run = end - first;
    }
}

const char *art_clip_name(const char *kind)
{
    return *art_base_name(kind) ? art_base_name(kind) : ART_DEFAULT_CLIP;
}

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
                                const art_context *context, hb_error *error)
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
    first->claimant = &art_png_reader;
    first->claim = sequence;
    return HB_OK;
}

hb_status art_claim_sequences(art_inputs *inputs, const art_options *options, hb_error *error)
{
    if (options->separate)
        return HB_OK;
    art_numbered *items = art_allocate(&inputs->arena, (size_t)inputs->count, sizeof *items);
    if (!items)
        return art_no_memory(error);
    int count = 0;
    for (int i = 0; i < inputs->count; i++) {
        const art_input *input = &inputs->items[i];
        if (!input->in_folder || input->claimed || !art_has_extension(input->path, ".png"))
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
        status = claim_sequence(&items[i], inputs, options->context, error);
    }
    return status;
}

static hb_status add_picture_file(const art_input *input, const art_options *options,
                                  art_sprite *sprite, art_kind *kind, hb_error *error)
{
    art_image image;
    hb_status status = art_load_png(input->path, options, sprite, &image, error);
    if (status)
        return status;
    status = art_add_picture(input, options, sprite, kind, image, error);
    if (status)
        hb_error_locate(error, "%s", input->path);
    return status;
}

static hb_status add_picture_masks(const art_input *input, const art_options *options,
                                   art_sprite *sprite, art_kind *kind, hb_error *error)
{
    art_sprite pixels = {0};
    art_kind cells = {0};
    hb_status status = add_picture_file(input, options, &pixels, &cells, error);
    for (int i = 0; !status && i < cells.frame_count; i++) {
        art_frame *frame;
        status = art_add_frame(sprite, kind, &frame, error);
        if (status)
            break;
        *frame = cells.frames[i];
        status = art_reduce_to_masks(sprite, frame, error);
    }
    art_sprite_free(&pixels);
    return status;
}

hb_status art_read_sequence(const art_source *source, art_sprite *sprite, hb_error *error)
{
    const picture_sequence *sequence = source->input->claim;
    const art_options *options = source->options;
    art_kind *kind;
    hb_status status = art_add_kind(sprite, source->input->name, &kind, error);
    for (int i = 0; !status && i < sequence->count; i++) {
        const int frame = kind->frame_count;
        status = (options->masks_only ? add_picture_masks : add_picture_file)(
            sequence->pictures[i], options, sprite, kind, error);
        if (status)
            hb_error_locate(error, "frame %d", frame);
    }
    if (status)
        return status;
    art_time_frames(kind, options);
    return art_add_whole_clip(sprite, kind, art_clip_name(kind->name), 0, error);
}
