// From what a caller gives to what the library works with.
#ifndef ART_ASSET_CALL_H
#define ART_ASSET_CALL_H

#include "document/options.h"
#include "files/log.h"

#include <locale.h>

// It points into itself, so it must not move. Free it by freeing its log's arena.
typedef struct art_call {
    art_context context;
    art_log log;
    art_options options;
    const char *reading_setting; // The last that was given of those for 2D art, or NULL.
} art_call;

// `options` may be NULL. A bad setting gives HB_ERR_USAGE.
hb_status art_call_begin(art_call *call, const hb_asset_options *options, hb_error *error);

// A program's locale may write 1.5 as 1,5, and files must not. So each public call does its work
// between these two, which change only the calling thread. Leaving gives `status` back.
locale_t art_enter_c_locale(void);
hb_status art_leave_c_locale(locale_t earlier, hb_status status);

// Gives HB_ERR_USAGE unless a scale is from zero to `most`.
hb_status art_check_scale(int scale, int most, hb_error *error);

// Prints a report, if the caller takes them, and frees it. Gives `status`, the work's own, unless
// that was HB_OK.
hb_status art_print_report(const art_call *call, art_buffer *report, hb_status status,
                           hb_error *error);

#define ART_CHECK_RESERVED(options, error)                                                         \
    hb_check_reserved((options)->reserved, HB_COUNT_OF((options)->reserved), error)

#endif
