#include "base/names.h"

#include "base/error.h"
#include "base/sort.h"
#include "base/utf8.h"

hb_status hb_check_text(const char *text, size_t limit, const char *what, const char *field,
                        hb_error *error)
{
    for (size_t at = 0; text[at];) {
        const size_t length = hb_utf8_length(text + at);
        if (!length)
            return hb_fail(error, HB_ERR_ARGUMENT, "the %s's %s is not UTF-8 at byte %zu", what,
                           field, at);
        at += length;
        if (at > limit)
            return hb_fail(error, HB_ERR_LIMIT, "the %s's %s is longer than %zu bytes", what, field,
                           limit);
    }
    return HB_OK;
}

hb_status hb_check_name(const char *name, const char *what, hb_error *error)
{
    if (!name || !*name)
        return hb_fail(error, HB_ERR_ARGUMENT, "the %s has no name", what);
    return hb_check_text(name, HB_MAX_NAME, what, "name", error);
}

static bool name_precedes(const void *first, const void *second)
{
    const hb_name_entry *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order < 0 : a->number < b->number;
}

const char *hb_sort_names(hb_name_entry *index, size_t count)
{
    hb_heapsort(index, count, sizeof *index, name_precedes);
    for (size_t i = 1; i < count; i++)
        if (strcmp(index[i - 1].name, index[i].name) == 0)
            return index[i].name;
    return NULL;
}

int hb_find_name(const hb_name_entry *index, size_t count, const char *name)
{
    if (!name)
        return -1;
    size_t first = 0;
    for (size_t end = count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(index[middle].name, name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first < count && strcmp(index[first].name, name) == 0 ? index[first].number : -1;
}
