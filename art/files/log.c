#include "files/log.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void art_warn(const art_log *log, const char *path, const char *format, ...)
{
    if (!log || !log->warning)
        return;
    hb_error line = {0};
    va_list values;
    va_start(values, format);
    vsnprintf(line.message, sizeof line.message, format, values);
    va_end(values);
    hb_error_locate(&line, "%s", path);
    log->warning(log->context, line.message);
}

void art_progress(const art_log *log, int done, int total)
{
    if (log && log->progress)
        log->progress(log->context, done, total);
}
