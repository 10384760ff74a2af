#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *art_next_word(const char *list)
{
    list += strcspn(list, " ");
    return list + strspn(list, " ");
}

int art_match_word(const char *list, const char *text, size_t length, bool any_case)
{
    for (int place = 0; list && *list; list = art_next_word(list), place++)
        if (strcspn(list, " ") == length &&
            (any_case ? strncasecmp : strncmp)(list, text, length) == 0)
            return place;
    return -1;
}

int art_find_word(const char *list, const char *text)
{
    return art_match_word(list, text, strlen(text), true);
}

// Gives what follows the number, or NULL.
static const char *scan_int(const char *text, int low, int high, int *out)
{
    char *end;
    const long long value = strtoll(text, &end, 10);
    if (end == text || value < low || value > high)
        return NULL;
    *out = (int)value;
    return end;
}

bool art_parse_int(const char *text, int low, int high, int *out)
{
    const char *end = scan_int(text, low, high, out);
    return end && !*end;
}

bool art_parse_pair(const char *text, char separator, int low, int high, int *first, int *second)
{
    const char *end = scan_int(text, low, high, first);
    return end && tolower((unsigned char)*end) == separator &&
           art_parse_int(end + 1, low, high, second);
}

size_t art_bom_size(const void *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

size_t art_sort_unique(const char **strings, size_t count)
{
    if (count)
        qsort(strings, count, sizeof *strings, compare_strings);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || strcmp(strings[kept - 1], strings[i]) != 0)
            strings[kept++] = strings[i];
    return kept;
}
