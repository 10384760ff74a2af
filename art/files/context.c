#include "files/context.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void art_warn(const art_context *context, const char *path, const char *format, ...)
{
    if (!context || !context->warning)
        return;
    hb_error line = {0};
    va_list values;
    va_start(values, format);
    vsnprintf(line.message, sizeof line.message, format, values);
    va_end(values);
    hb_error_locate(&line, "%s", path);
    context->warning(context->user, line.message);
}

void art_progress(const art_context *context, int done, int total)
{
    if (context && context->progress)
        context->progress(context->user, done, total);
}

art_context art_quiet(const art_context *context)
{
    art_context quiet = context ? *context : (art_context){0};
    quiet.warning = NULL;
    return quiet;
}

hb_allocator art_allocator(const art_context *context)
{
    return context ? context->allocator : (hb_allocator){0};
}
