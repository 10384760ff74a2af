// Reporting failure to the caller.
#ifndef HB_BASE_ERROR_H
#define HB_BASE_ERROR_H

#include "base/compiler.h"

#include <hitbox/base.h>

void hb_error_write(hb_error *error, hb_status status, const char *format, ...) HB_PRINTF(3, 4);

// Fills `error`, which may be NULL, and gives `status`. A macro, so that analysers see the status.
#define hb_fail(error, status, ...)                                                                \
    (hb_error_write(error, status, __VA_ARGS__), (hb_status)(status))

// Puts a place before the message already in `error`, which may be NULL: "place: message".
void hb_error_locate(hb_error *error, const char *format, ...) HB_PRINTF(2, 3);

// Refuses a `reserved` field that is not zero: it is either rubbish, or a later release's option.
hb_status hb_check_reserved(const uint64_t *reserved, size_t count, hb_error *error);

#endif
