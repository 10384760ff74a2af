#include "import/reader.h"

#include "files/file.h"
#include "files/path.h"
#include "import/picture/picture.h"
#include "support/json.h"

#include <strings.h>

static const art_reader *const readers[] = {
#define READER(name) &art_##name##_reader,
#include "import/readers.def"
#undef READER
    NULL};

const art_reader *art_reader_at(int index)
{
    return (size_t)index < HB_COUNT_OF(readers) ? readers[index] : NULL;
}

static hb_status fail_listing_readers(hb_status status, const char *problem, hb_error *error)
{
    art_buffer names = {0};
    for (int i = 0; readers[i]; i++)
        art_print(&names, "%s%s", i ? ", " : "", readers[i]->name);
    hb_error_write(error, status, "%s %s", problem, names.data ? names.data : "");
    art_buffer_free(&names);
    return status;
}

hb_status art_parse_from(art_options *options, const char *text, hb_error *error)
{
    for (int i = 0; readers[i]; i++)
        if (strcasecmp(readers[i]->name, text) == 0) {
            options->reader = readers[i];
            return HB_OK;
        }
    return fail_listing_readers(HB_ERR_ARGUMENT, "expected one of", error);
}

hb_status art_claim_inputs(art_inputs *inputs, const art_options *options, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && readers[i]; i++)
        if (readers[i]->claim && (!options->reader || options->reader == readers[i]))
            status = readers[i]->claim(inputs, options, error);
    return status;
}

static const art_reader *reader_by_content(const art_source *source)
{
    for (int i = 0; readers[i]; i++)
        if (readers[i]->recognises && readers[i]->recognises(source))
            return readers[i];
    return NULL;
}

// A folder's .bin could be anything, unless --c64 says that there are sprites.
static bool is_passed_over(const art_reader *reader, const art_source *source)
{
    return source->input->in_folder && reader->named_only &&
           !(reader == &art_c64_reader && source->options->c64_mode);
}

static const art_reader *reader_by_extension(const art_source *source)
{
    for (int i = 0; readers[i]; i++)
        if (art_has_extension(source->input->path, readers[i]->extensions) &&
            !is_passed_over(readers[i], source))
            return readers[i];
    return NULL;
}

// Leaves `*reader` NULL for a file that is passed over.
static hb_status choose_reader(art_source *source, const art_reader **reader, hb_error *error)
{
    const art_input *input = source->input;
    if (source->size == 0)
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
    if (found)
        return hb_fail(error, HB_ERR_FORMAT, "the content is not %s", found->summary);
    return fail_listing_readers(HB_ERR_FORMAT,
                                "unknown format; raw data needs --from, and hitbox reads", error);
}

hb_status art_read_input(const art_input *input, const art_options *options, art_sprite *sprite,
                         const art_reader **reader, hb_error *error)
{
    *reader = NULL;
    art_buffer content;
    hb_status status = art_load_file(input->path, options->log, &content, error);
    art_source source = {input, options, (const uint8_t *)content.data, content.size, NULL};
    if (!status)
        status = choose_reader(&source, reader, error);

    // A folder may hold anything, but a file whose name promises art must be art.
    if (status && status != HB_ERR_MEMORY && input->in_folder && !reader_by_extension(&source))
        status = HB_OK;
    if (*reader)
        status = (*reader)->read(&source, sprite, error);
    if (status)
        hb_error_locate(error, "%s", input->path);
    else
        art_key_images(sprite, options);
    json_decref(source.json);
    art_buffer_free(&content);
    return status;
}
