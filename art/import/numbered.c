#include "import/numbered.h"

#include "files/path.h"
#include "import/timeline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c)
{
    return isdigit((unsigned char)c);
}

art_numbered art_split_number(const char *name, int index)
{
    const size_t length = strlen(name);
    const size_t end = length - (length && name[length - 1] == ')');
    size_t start = end;
    while (start && is_digit(name[start - 1]))
        start--;
    const bool is_size = start >= 2 && name[start - 1] == 'x' && is_digit(name[start - 2]);
    if (start == end || is_size || (end < length && (!start || name[start - 1] != '(')))
        return (art_numbered){.name = name, .index = index, .stem_length = length};

    size_t stem = start;
    while (stem && strchr("_-. (/", name[stem - 1]))
        stem--;
    while (start + 1 < end && name[start] == '0')
        start++;
    return (art_numbered){name, index, stem, name + start, end - start, 0};
}

static int compare_stems(const art_numbered *a, const art_numbered *b)
{
    if (a->stem_length != b->stem_length)
        return a->stem_length < b->stem_length ? -1 : 1;
    return memcmp(a->name, b->name, a->stem_length);
}

static int compare_numbered(const void *first, const void *second)
{
    const art_numbered *a = first, *b = second;
    int order = compare_stems(a, b);
    if (!order && a->digit_count != b->digit_count)
        order = a->digit_count < b->digit_count ? -1 : 1;
    if (!order && a->digits)
        order = memcmp(a->digits, b->digits, a->digit_count);
    return order ? order : a->index - b->index;
}

void art_group_numbered(art_numbered *items, int count)
{
    if (count)
        qsort(items, (size_t)count, sizeof *items, compare_numbered);
    for (int first = 0, end; first < count; first = end) {
        for (end = first; end < count && compare_stems(&items[first], &items[end]) == 0; end++)
            items[end].run = items[first].digits ? 0 : 1;
        if (items[first].digits)
            items[first].run = end - first;
    }
}

const char *art_clip_name(const char *kind)
{
    return *art_base_name(kind) ? art_base_name(kind) : ART_DEFAULT_CLIP;
}
