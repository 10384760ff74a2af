// Checking and cleaning UTF-8.
#ifndef HB_BASE_UTF8_H
#define HB_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The bytes in the character that `text` starts with, or 0 if it is not valid UTF-8 (RFC 3629).
static inline size_t hb_utf8_length(const char *start)
{
    const unsigned char *text = (const unsigned char *)start;
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

// Control characters become spaces, and bytes that are not UTF-8 become question marks.
static inline void hb_make_one_line_of_utf8(char *text)
{
    while (*text) {
        const unsigned char first = (unsigned char)*text;
        const size_t length = hb_utf8_length(text);
        if (!length)
            *text = '?';
        else if (first < ' ' || first == 0x7f || (first == 0xc2 && (unsigned char)text[1] < 0xa0))
            memset(text, ' ', length);
        text += length ? length : 1;
    }
}

#endif
