// Text, a line at a time, with any line ends and with or without a byte order mark.
#ifndef ART_SUPPORT_LINES_H
#define ART_SUPPORT_LINES_H

#include <hitbox/base.h>

typedef struct art_text {
    const char *at, *end;
} art_text;

typedef struct art_lines {
    const char *at, *end;
    int number; // Of the line last given, from 1.
} art_lines;

art_lines art_lines_of(const void *text, size_t size);

// False at the end. The line is given without its end.
bool art_next_line(art_lines *lines, art_text *out);

// Less the spaces and control characters at either end.
art_text art_trim(art_text text);

#endif
