#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hb_error_write(hb_error *error, hb_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->status = status;
    // Names from users' files end up in messages, and long ones are cut, perhaps within a
    // character.
    hb_make_one_line_of_utf8(error->message);
}

void hb_error_locate(hb_error *error, const char *format, ...)
{
    if (!error)
        return;
    char place[4 * sizeof error->message];
    va_list values;
    va_start(values, format);
    vsnprintf(place, sizeof place, format, values);
    va_end(values);

    // When both do not fit, the place loses its start: the cause and the file's name matter most.
    const hb_error cause = *error;
    const size_t used = strlen(cause.message) + sizeof "...: ";
    const size_t room = used < sizeof cause.message ? sizeof cause.message - used : 0;
    const size_t cut = strlen(place) > room ? strlen(place) - room : 0;
    if (room > 0)
        hb_error_write(error, cause.status, "%s%s: %s", cut ? "..." : "", place + cut,
                       cause.message);
}

hb_status hb_check_reserved(const uint64_t *reserved, size_t count, hb_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (reserved[i])
            return hb_fail(error, HB_ERR_ARGUMENT,
                           "a reserved field is not zero: initialise the whole struct, or link a "
                           "later hitbox than " HB_VERSION);
    return HB_OK;
}
