// Our own compiled maps, which the core reads.
#include "import/reader.h"

#include <string.h>

static bool recognises_hbm(const art_source *source)
{
    return source->size >= 4 && memcmp(source->data, "HBXM", 4) == 0;
}

const art_reader art_hbm_reader = {
    .yields = ART_LEVEL,
    .name = "hbm",
    .summary = "a compiled map",
    .extensions = ".hbm",
    .recognises = recognises_hbm,
};
