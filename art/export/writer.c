#include "export/writer.h"

#include "files/path.h"
#include "files/save.h"

static const art_writer *const writers[] = {
#define WRITER(name) &art_##name##_writer,
#include "export/writers.def"
#undef WRITER
    NULL};

const art_writer *art_writer_at(int index)
{
    return (size_t)index < HB_COUNT_OF(writers) ? writers[index] : NULL;
}

static const art_writer *find_writer(const char *name)
{
    for (int i = 0; writers[i]; i++)
        if (art_find_word(writers[i]->name, name) >= 0)
            return writers[i];
    return NULL;
}

static hb_status check_format(art_options *options, const char *text, hb_error *error)
{
    (void)options;
    if (find_writer(text))
        return HB_OK;
    art_buffer names = {0};
    for (int i = 0; writers[i]; i++)
        art_print(&names, "%s%s", i ? ", " : "", writers[i]->name);
    hb_error_write(error, HB_ERR_ARGUMENT, "expected one of %s", names.data ? names.data : "");
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}

const art_option *art_write_option_at(int index)
{
    static const art_option format = {"format", "FORMAT",
                                      "What to write (default: by -o's extension, or json)",
                                      .parse = check_format};
    if (index-- == 0)
        return &format;
    for (int i = 0; writers[i]; i++) {
        const art_option *option = writers[i]->options;
        for (int earlier = 0; earlier < i; earlier++)
            option = writers[earlier]->options == option ? NULL : option;
        for (; option && option->name; option++)
            if (index-- == 0)
                return option;
    }
    return NULL;
}

const art_writer *art_choose_writer(const char *path, const art_options *options)
{
    if (art_option_text(options, "format"))
        return find_writer(art_option_text(options, "format"));
    for (int i = 0; path && writers[i]; i++)
        if (art_has_extension(path, writers[i]->extensions))
            return writers[i];
    return NULL;
}

hb_status art_check_writing(const char *path, const art_options *options, hb_error *error)
{
    const art_writer *chosen = art_choose_writer(path, options);
    hb_status status = HB_OK;
    for (int i = 0; !status && writers[i]; i++)
        if (writers[i]->check)
            status = writers[i]->check(chosen ? chosen : &art_json_writer, options, error);
    return status;
}

hb_status art_save_table(const hb_table *table, const char *path, const char *depfile,
                         const art_options *options, hb_error *error)
{
    const art_writer *writer = art_choose_writer(path, options);
    art_buffer content = {0};
    hb_status status = (writer ? writer : &art_json_writer)->write(table, options, &content, error);
    if (!status)
        status = art_save_baked(path, depfile, options->context, &content, true, error);
    if (!status && !writer)
        art_warn_of_extension(path, options->context, NULL, "JSON; --format chooses another form");
    art_buffer_free(&content);
    return status;
}
