#ifndef ART_EXPORT_RETRO_OPTIONS_H
#define ART_EXPORT_RETRO_OPTIONS_H

#include "export/writer.h"

// Refuses the options of the 8- and 16-bit writers where they would do nothing, or clash.
hb_status art_check_retro_options(const art_writer *writer, const art_options *options,
                                  hb_error *error);

#endif
