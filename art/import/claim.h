// What readers share when they decide which of a folder's files are theirs.
#ifndef ART_IMPORT_CLAIM_H
#define ART_IMPORT_CLAIM_H

#include "import/reader.h"

// Makes a recent reader the claimant of the files in folders that have one of these extensions, and
// whose first `most` bytes it `wants`. It reads no others there.
hb_status art_claim_recent(art_inputs *inputs, const art_options *options, const art_reader *reader,
                           const char *extensions, size_t most,
                           bool (*wants)(const art_source *source), hb_error *error);

// Whether a fault in an input is only a warning.
bool art_may_pass_over(const art_input *input, const art_options *options);

// Whether a pattern of --exclude matches a file's path below the folder that was given, its name,
// or either for a folder that it is in. `root_length` is that of the folder given.
bool art_matches_glob(const char *pattern, const char *path, size_t root_length);
bool art_is_excluded(const art_options *options, const char *path, size_t root_length);

// Of the path of the folder that an input was found below. Only until sequences are claimed.
size_t art_root_length(const art_input *input);

#endif
