#include "asset/call.h"

#include "base/memory.h"
#include "export/writer.h"
#include "files/save.h"
#include "import/reader.h"

#include <string.h>

static hb_status apply_setting(art_call *call, hb_setting setting, hb_error *error)
{
    if (!setting.name)
        return hb_fail(error, HB_ERR_ARGUMENT, "a setting has no name");
    const art_option *option = art_find_option(setting.name);
    if (option)
        call->reading_setting = option->name;
    for (int i = 0; !option && art_write_option_at(i); i++)
        if (strcmp(art_write_option_at(i)->name, setting.name) == 0)
            option = art_write_option_at(i);
    if (!option)
        return hb_fail(error, HB_ERR_USAGE, "unknown option --%s", setting.name);
    hb_error cause;
    const hb_status status =
        art_set_option(&call->log.arena, &call->options, option, setting.value, &cause);
    if (!status || status == HB_ERR_MEMORY)
        return status ? art_no_memory(error) : HB_OK;
    hb_error_locate(&cause, "--%s%s%s", setting.name, setting.value ? " " : "",
                    setting.value ? setting.value : "");
    return hb_fail(error, HB_ERR_USAGE, "%s", cause.message);
}

hb_status art_call_begin(art_call *call, const hb_asset_options *options, hb_error *error)
{
    const hb_asset_options given = options ? *options : (hb_asset_options){0};
    const hb_files *files = &given.files;
    *call = (art_call){.context = {*files, given.warning, given.progress, given.print,
                                   given.context, given.allocator, &call->log},
                       .options.context = &call->context};
    if (!files->read && (files->list || files->examine || files->write))
        return hb_fail(error, HB_ERR_ARGUMENT, "file callbacks need `read`");
    if (given.setting_count < 0 || (given.setting_count && !given.settings))
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no array of %d settings",
                       given.setting_count);
    hb_status status = HB_CHECK_OPTIONS(&given, error);
    for (int i = 0; !status && i < given.setting_count; i++)
        status = apply_setting(call, given.settings[i], error);
    if (status)
        return status;
    if ((call->options.grid_margin || call->options.grid_spacing) && !call->options.grid_width)
        return hb_fail(error, HB_ERR_USAGE, "--margin and --spacing need --grid");
    // Not an error, since a recipe may give the shape.
    if (art_bias_is_idle(&call->options.choice))
        art_warn(&call->context, "--bias", "it applies only to a --shape of " ART_BIASED_SHAPES);
    if (call->options.choice.steady && !art_is_steadied(&call->options.choice))
        art_warn(&call->context, "--steady", "it applies only to --shape boxes:N, frame by frame");
    return HB_OK;
}

locale_t art_enter_c_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

hb_status art_leave_c_locale(locale_t earlier, hb_status status)
{
    if (earlier)
        freelocale(uselocale(earlier));
    return status;
}

hb_status art_check_scale(int scale, int most, hb_error *error)
{
    if (scale < 0 || scale > most)
        return hb_fail(error, HB_ERR_USAGE, "--scale %d: expected a whole number from 1 to %d",
                       scale, most);
    return HB_OK;
}

hb_status art_print_report(const art_call *call, art_buffer *report, hb_status status,
                           hb_error *error)
{
    const hb_status printed =
        call->context.print ? art_save_file(NULL, &call->context, report, status ? NULL : error)
                            : HB_OK;
    art_buffer_free(report);
    return status ? status : printed;
}

bool hb_topic_term(hb_topic topic, int index, hb_term *out)
{
    const art_option *option = topic == HB_TOPIC_READING   ? art_option_at(index)
                               : topic == HB_TOPIC_WRITING ? art_write_option_at(index)
                                                           : NULL;
    const art_fitter *fitter = topic == HB_TOPIC_SHAPES ? art_fitter_at(index) : NULL;
    const art_reader *reader = topic == HB_TOPIC_INPUTS ? art_reader_at(index) : NULL;
    const art_writer *writer = topic == HB_TOPIC_FORMATS ? art_writer_at(index) : NULL;
    if (!out)
        return false;
    if (option)
        *out = (hb_term){option->name, option->alias, option->value, option->help};
    else if (fitter)
        *out = (hb_term){fitter->name, NULL, *fitter->form ? fitter->form : NULL, fitter->summary};
    else if (reader)
        *out = (hb_term){reader->name, .summary = reader->summary};
    else if (writer)
        *out = (hb_term){writer->name, .summary = writer->summary};
    return option || fitter || reader || writer;
}
