// The files that a bake read, as a rule that Make and Ninja understand.
#ifndef ART_FILES_DEPFILE_H
#define ART_FILES_DEPFILE_H

#include "files/log.h"
#include "support/arena.h"

typedef struct art_depfile {
    const art_log *next;
    const char **paths;
    int count;
    bool failed; // Memory ran out.
    art_arena arena;
} art_depfile;

// A log that notes each file in a zeroed `depfile`, and passes all else on to `next`. Free the
// depfile by freeing its arena.
art_log art_depfile_log(art_depfile *depfile, const art_log *next);

// Writes that `target` depends on those files, as art_save_file does.
hb_status art_save_depfile(art_depfile *depfile, const char *target, const char *path,
                           hb_error *error);

#endif
