#include "export/writer.h"

#include "files/file.h"
#include "files/path.h"

#include <strings.h>

static const art_writer *const writers[] = {
#define WRITER(name) &art_##name##_writer,
#include "export/writers.def"
#undef WRITER
    NULL};

const art_writer *art_writer_at(int index)
{
    return (size_t)index < HB_COUNT_OF(writers) ? writers[index] : NULL;
}

hb_status art_parse_format(art_options *options, const char *text, hb_error *error)
{
    for (int i = 0; writers[i]; i++)
        if (strcasecmp(writers[i]->name, text) == 0) {
            options->writer = writers[i];
            return HB_OK;
        }
    art_buffer names = {0};
    for (int i = 0; writers[i]; i++)
        art_print(&names, "%s%s", i ? ", " : "", writers[i]->name);
    hb_error_write(error, HB_ERR_ARGUMENT, "expected one of %s", names.data ? names.data : "");
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}

const art_writer *art_choose_writer(const char *path, const art_options *options)
{
    if (options->writer)
        return options->writer;
    for (int i = 0; path && writers[i]; i++)
        if (art_has_extension(path, writers[i]->extensions))
            return writers[i];
    return &art_json_writer;
}

hb_status art_save_table(const hb_table *table, const char *path, const art_options *options,
                         hb_error *error)
{
    art_buffer content = {0};
    hb_status status = art_choose_writer(path, options)->write(table, options, &content, error);
    if (!status)
        status = art_save_file(path, &content, error);
    art_buffer_free(&content);
    return status;
}
