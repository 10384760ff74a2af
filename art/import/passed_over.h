// The files of a folder that are not baked, told in a line for each reason and not for each file.
#ifndef ART_IMPORT_PASSED_OVER_H
#define ART_IMPORT_PASSED_OVER_H

#include "import/reader.h"

typedef struct art_passed_group {
    const char *reason, *first_path;
    int count;
    char extensions[64]; // A word list of as many of theirs as fit.
} art_passed_group;

// A zeroed list is empty.
typedef struct art_passed_over {
    art_passed_group groups[32];
    int count;
} art_passed_over;

// Finds out why a file is passed over. `path` is borrowed.
hb_status art_pass_over(art_passed_over *list, const char *path, const art_options *options,
                        hb_error *error);

void art_warn_of_passed_over(const art_passed_over *list, const art_context *context);

// Whether any was a map.
bool art_passed_over_maps(const art_passed_over *list);

#endif
