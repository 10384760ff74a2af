// How the library talks while it works. It prints nothing itself.
#ifndef ART_FILES_LOG_H
#define ART_FILES_LOG_H

#include "base/compiler.h"

// Any of the functions may be NULL, and so may a pointer to the whole.
typedef struct art_log {
    void (*warning)(void *context, const char *line);
    void (*progress)(void *context, int done, int total); // The last call has done == total.
    void (*file_read)(void *context, const char *path);   // Each file that the result depends on.
    void *context;
    const char
        *output; // What the command will write. A file that another refers to must not be it.
} art_log;

// One line about a file: "path: message".
void art_warn(const art_log *log, const char *path, const char *format, ...) HB_PRINTF(3, 4);

void art_progress(const art_log *log, int done, int total);

#endif
