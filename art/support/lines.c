#include "support/lines.h"

#include "support/text.h"

art_lines art_lines_of(const void *text, size_t size)
{
    return (art_lines){(const char *)text + art_bom_size(text, size), (const char *)text + size, 0};
}

bool art_next_line(art_lines *lines, art_text *out)
{
    if (lines->at == lines->end)
        return false;
    const char *end = lines->at;
    while (end < lines->end && *end != '\n' && *end != '\r')
        end++;
    *out = (art_text){lines->at, end};
    const bool is_pair = lines->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
    lines->at = end + (end < lines->end) + is_pair;
    lines->number++;
    return true;
}

art_text art_trim(art_text text)
{
    while (text.at < text.end && (unsigned char)*text.at <= ' ')
        text.at++;
    while (text.at < text.end && (unsigned char)text.end[-1] <= ' ')
        text.end--;
    return text;
}
