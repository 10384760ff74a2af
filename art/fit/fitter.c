#include "fit/fitter.h"

#include "io/buffer.h"

#include <string.h>
#include <strings.h>

static const art_fitter *const fitters[] = {
#define FITTER(name) &art_##name##_fitter,
#include "fit/fitters.def"
#undef FITTER
    NULL};

const art_fitter *art_fitter_at(int index)
{
    return (size_t)index < HB_COUNT_OF(fitters) ? fitters[index] : NULL;
}

hb_status art_parse_shape(art_options *options, const char *text, hb_error *error)
{
    const size_t length = strcspn(text, ":");
    for (int i = 0; fitters[i]; i++) {
        const art_fitter *fitter = fitters[i];
        if (strlen(fitter->name) != length || strncasecmp(fitter->name, text, length) != 0 ||
            fitter->takes_count != (text[length] == ':'))
            continue;
        if (fitter->takes_count &&
            !art_parse_int(text + length + 1, 1, ART_MAX_FIT_SHAPES, &options->fit_count))
            return hb_fail(error, HB_ERR_ARGUMENT, "expected %s:N, with N from 1 to %d",
                           fitter->name, ART_MAX_FIT_SHAPES);
        options->fitter = fitter;
        return HB_OK;
    }
    art_buffer names = {0};
    for (int i = 0; fitters[i]; i++)
        art_print(&names, "%s%s%s", i ? ", " : "", fitters[i]->name,
                  fitters[i]->takes_count ? ":N" : "");
    hb_error_write(error, HB_ERR_ARGUMENT, "expected one of %s", names.data ? names.data : "");
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}
