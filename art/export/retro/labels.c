#include "export/retro/labels.h"

#include <stdio.h>
#include <string.h>

// cc65 reads 63 characters of an identifier, which must also hold a prefix and two numbers.
enum { LONGEST_STEM = 36 };

static bool is_letter_or_digit(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static size_t append_word(char *stem, size_t length, const char *name)
{
    bool gap = true;
    for (; *name && length + gap < LONGEST_STEM; name++) {
        if (!is_letter_or_digit(*name)) {
            gap = true;
            continue;
        }
        if (gap && length)
            stem[length++] = '_';
        stem[length++] = (char)(*name >= 'a' ? *name - 'a' + 'A' : *name);
        gap = false;
    }
    return length ? length : append_word(stem, 0, "unnamed");
}

const char *art_label(art_labels *labels, const char *first, const char *second)
{
    char label[LONGEST_STEM + 32];
    size_t length = append_word(label, 0, first);
    if (second)
        length = append_word(label, length, second);
    label[length] = '\0';

    if (!labels->taken)
        labels->taken = json_object();
    json_t *tried = json_object_get(labels->taken, label);
    while (json_object_get(labels->taken, label)) {
        json_integer_set(tried, json_integer_value(tried) + 1);
        snprintf(label + length, sizeof label - length, "_%d", (int)json_integer_value(tried));
    }
    if (json_object_set_new(labels->taken, label, json_integer(1)) != 0)
        return NULL;
    return art_format(&labels->arena, "%s", label);
}

void art_labels_free(art_labels *labels)
{
    json_decref(labels->taken);
    art_arena_free(&labels->arena);
    *labels = (art_labels){0};
}

void art_print_in_comment(art_buffer *out, const char *name)
{
    for (; *name; name++) {
        const bool safe = is_letter_or_digit(*name) || strchr(" -./", *name);
        art_put(out, safe ? name : "_", 1);
    }
}
