#include "files/log.h"

#include "support/text.h"

#include <string.h>

hb_status art_note_use(const art_context *context, const char *path, art_use use, hb_error *error)
{
    art_log *log = context ? context->log : NULL;
    if (!log)
        return HB_OK;
    const char *copy = art_format(&log->arena, "%s", path);
    art_log_entry *entry = copy ? ART_APPEND(&log->arena, log->entries, log->count) : NULL;
    if (!entry)
        return art_no_memory(error);
    *entry = (art_log_entry){copy, use};
    return HB_OK;
}

void art_revise_use(const art_context *context, const char *path, art_use use)
{
    const art_log *log = context ? context->log : NULL;
    for (int i = log ? log->count - 1 : -1; i >= 0; i--) {
        if (strcmp(log->entries[i].path, path) == 0) {
            log->entries[i].use = use;
            return;
        }
    }
}

hb_status art_list_sources(art_log *log, const char ***paths, int *count, hb_error *error)
{
    const char **sorted = *paths = art_allocate(&log->arena, (size_t)log->count, sizeof *sorted);
    if (!sorted)
        return art_no_memory(error);
    size_t listed = 0;
    for (int i = 0; i < log->count; i++)
        if (log->entries[i].use != ART_MENTIONED)
            sorted[listed++] = log->entries[i].path;
    *count = (int)art_sort_unique(sorted, listed);
    return HB_OK;
}
