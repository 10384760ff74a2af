// The options that the C and assembly writers share.
#ifndef ART_EXPORT_RETRO_OPTIONS_H
#define ART_EXPORT_RETRO_OPTIONS_H

#include "export/writer.h"

typedef struct art_retro_options {
    const art_context *context;
    const char *role, *players; // NULL: all.
    bool half_x, shape_given, embed, by_kind, routines, wide_x;
    int objects;
} art_retro_options;

// For those writers' `options` and `check`.
extern const art_option art_retro_option_list[];
hb_status art_check_retro_options(const art_writer *chosen, const art_options *options,
                                  hb_error *error);

art_retro_options art_retro_options_of(const art_options *options);

#endif
