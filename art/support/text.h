// Words and numbers in text.
#ifndef ART_SUPPORT_TEXT_H
#define ART_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>

enum { ART_MAX_NESTING = 64 }; // Of JSON, XML, folders and links.

// A word list has a space between its words, as in "hires multicolour", and may be NULL.

// The place of `length` bytes of `text` in a word list, or -1.
int art_match_word(const char *list, const char *text, size_t length, bool any_case);

// The same for all of `text`, in any letter case.
int art_find_word(const char *list, const char *text);

// The list less its first word.
const char *art_next_word(const char *list);

// The whole of `text` as one decimal integer, or as two with `separator` between them.
bool art_parse_int(const char *text, int low, int high, int *out);
bool art_parse_pair(const char *text, char separator, int low, int high, int *first, int *second);

// The size of the UTF-8 byte order mark that text starts with: 3 or 0.
size_t art_bom_size(const void *text, size_t size);

// Sorts strings in byte order, drops repeats, and returns how many are left.
size_t art_sort_unique(const char **strings, size_t count);

#endif
