#include "import/reader.h"

#include "files/file.h"
#include "files/path.h"
#include "import/foreign.h"
#include "import/picture/picture.h"
#include "support/json.h"

#include <string.h>

enum { SNIFFED_BYTES = 1024 };

static const art_reader *const readers[] = {
#define READER(name) &art_##name##_reader,
#include "import/readers.def"
#undef READER
    NULL};

const art_reader *art_reader_at(int index)
{
    const art_reader *reader = (size_t)index < HB_COUNT_OF(readers) ? readers[index] : NULL;
    return reader && reader->yields <= ART_RECIPE ? reader : NULL;
}

static hb_status fail_listing_readers(hb_status status, const char *problem, const char *more,
                                      hb_error *error)
{
    art_buffer names = {0};
    for (int i = 0; art_reader_at(i); i++)
        art_print(&names, "%s%s", i ? ", " : "", readers[i]->name);
    hb_error_write(error, status, "%s %s%s", problem, names.data ? names.data : "", more);
    art_buffer_free(&names);
    return status;
}

static hb_status parse_from(art_options *options, const char *text, hb_error *error)
{
    for (int i = 0; art_reader_at(i); i++)
        if (art_find_word(readers[i]->name, text) >= 0) {
            options->reader = readers[i];
            return HB_OK;
        }
    return fail_listing_readers(HB_ERR_ARGUMENT, "expected one of", "", error);
}

const art_option *art_option_at(int index)
{
    static const art_option own[] = {
        {"from", "INPUT", "Read files as this format, whatever they look like",
         .parse = parse_from},
        {"data", NULL, .help = "Keep frames' names, user data and slices' pivots"},
        {"keep-going", NULL, .help = "Pass over a folder's bad files, with a warning"},
        {"exclude", "GLOB", .help = "Leave these files of a folder out; may be repeated"},
        {0},
    };
    for (int list = -2; list < 0 || readers[list]; list++) {
        const art_option *option = list == -2 ? art_common_options
                                   : list < 0 ? own
                                              : readers[list]->options;
        for (; option && option->name; option++)
            if (index-- == 0)
                return option;
    }
    return NULL;
}

const art_option *art_find_option(const char *name)
{
    const art_option *option;
    for (int i = 0; (option = art_option_at(i)); i++)
        if (strcmp(option->name, name) == 0 || (option->alias && strcmp(option->alias, name) == 0))
            break;
    return option;
}

hb_status art_claim_inputs(art_inputs *inputs, const art_options *options, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && readers[i]; i++)
        if (readers[i]->claim && (!options->reader || options->reader == readers[i]))
            status = readers[i]->claim(inputs, options, error);
    for (int i = 0; !status && !options->reader && readers[i]; i++)
        if (readers[i]->settle)
            status = readers[i]->settle(inputs, options, error);
    return status;
}

static const art_reader *reader_by_content(const art_source *source)
{
    for (int i = 0; art_reader_at(i); i++)
        if (readers[i]->recognises && readers[i]->recognises(source))
            return readers[i];
    return NULL;
}

// A folder's .bin could be anything, unless --c64 says that there are sprites.
static bool is_passed_over(const art_reader *reader, const art_source *source)
{
    return source->input->in_folder && (reader->named_only || reader->is_recent) &&
           !(reader->unless && art_option_text(source->options, reader->unless));
}

static const art_reader *reader_by_extension(const art_source *source)
{
    for (int i = 0; art_reader_at(i); i++)
        if (art_has_extension(source->input->path, readers[i]->extensions) &&
            !is_passed_over(readers[i], source))
            return readers[i];
    return NULL;
}

// Leaves `*reader` NULL for a file that is passed over.
static hb_status choose_reader(art_source *source, const art_reader **reader, hb_error *error)
{
    const art_input *input = source->input;
    if (source->size == 0 && !input->claim)
        return hb_fail(error, HB_ERR_FORMAT, "the file is empty");
    hb_status json_status = HB_OK;
    if (art_looks_like_json(source->data, source->size) || art_has_extension(input->path, ".json"))
        json_status = art_json_parse(source->data, source->size, &source->json, error);

    const art_reader *named = input->claimant ? input->claimant : source->options->reader;
    const art_reader *found = named ? named : reader_by_content(source);
    if (!found)
        found = reader_by_extension(source);
    if (found && (!found->recognises || found->recognises(source))) {
        *reader = is_passed_over(found, source) && !named ? NULL : found;
        return HB_OK;
    }
    if (source->size >= 2 && source->data[0] >= 0xfe && source->data[0] + source->data[1] == 0x1fd)
        return hb_fail(error, HB_ERR_FORMAT, "the text is UTF-16; save it as UTF-8");
    if (json_status)
        return json_status;
    const char *foreign = art_name_foreign(input->path, source->data, source->size);
    if (foreign)
        return hb_fail(error, HB_ERR_FORMAT, "%s", foreign);
    if (found)
        return hb_fail(error, HB_ERR_FORMAT, "the content is not %s", found->summary);
    return fail_listing_readers(HB_ERR_FORMAT,
                                "unknown format; raw data needs --from, and hitbox reads",
                                "; Tiled and LDtk maps; and 3D models", error);
}

void art_content_free(art_content *content)
{
    art_sprite_free(&content->sprite);
    json_decref(content->recipe);
}

hb_status art_read_input(const art_input *input, const art_options *options, art_content *out,
                         hb_error *error)
{
    const art_reader **reader = &out->reader;
    art_sprite *sprite = &out->sprite;
    art_buffer content;
    hb_status status = art_load_file(input->path, options->context, &content, error);
    art_source source = {input, options, (const uint8_t *)content.data, content.size, NULL};
    if (!status)
        status = choose_reader(&source, reader, error);

    // A folder may hold anything, but a file whose name promises art must be art.
    if (status && status != HB_ERR_MEMORY && input->in_folder && !input->claimant &&
        !reader_by_extension(&source))
        status = HB_OK;
    if (!status && (!*reader || (*reader)->use))
        art_revise_use(options->context, input->path, *reader ? (*reader)->use : ART_PASSED_OVER);
    if (*reader && (*reader)->yields == ART_RECIPE)
        out->recipe = json_incref(source.json);
    else if (*reader)
        status = (*reader)->read(&source, sprite, error);
    if (status)
        hb_error_locate(error, "%s", input->path);
    else
        art_key_images(sprite, options);
    for (int i = 0; i < sprite->kind_count; i++)
        sprite->kinds[i].keeps_labels |= art_keeps_data(options);
    json_decref(source.json);
    art_buffer_free(&content);
    return status;
}

// Binary formats show themselves in their first bytes. Text is needed whole.
static hb_status peek_to_sniff(const char *path, const art_context *context, art_buffer *out)
{
    const hb_status status = art_peek_file(path, context, SNIFFED_BYTES, out, NULL);
    if (status || out->size < SNIFFED_BYTES ||
        !(art_has_extension(path, ".json .xml") || art_looks_like_json(out->data, out->size)))
        return status;
    art_buffer_free(out);
    return art_peek_file(path, context, SIZE_MAX, out, NULL);
}

hb_status art_sniff(const char *path, const art_options *options, const art_reader **out,
                    hb_error *error)
{
    *out = NULL;
    if (art_examine(path, options->context).type == HB_FILE_FOLDER)
        return HB_OK;
    for (int i = 0; !*out && readers[i]; i++)
        if (readers[i]->yields > ART_RECIPE && art_has_extension(path, readers[i]->extensions))
            *out = readers[i];
    art_buffer content = {0};
    hb_status status = *out ? HB_OK : peek_to_sniff(path, options->context, &content);
    art_source source = {&(art_input){.path = path}, options, (const uint8_t *)content.data,
                         content.size, NULL};
    for (int i = 0; !status && content.size && !*out && readers[i]; i++) {
        const art_reader *reader = readers[i];
        if (reader->yields <= ART_RECIPE || !reader->recognises)
            continue;
        if (!source.json && reader->json_hint && art_looks_like_json(content.data, content.size) &&
            strstr(content.data, reader->json_hint))
            status = art_json_parse(content.data, content.size, &source.json, NULL);
        *out = reader->recognises(&source) ? reader : NULL;
    }
    json_decref(source.json);
    art_buffer_free(&content);
    // Any other fault is left for the reading to report.
    return status == HB_ERR_MEMORY ? art_no_memory(error) : HB_OK;
}
