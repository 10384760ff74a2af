#include "support/buffer.h"

#include "base/utf8.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *art_extend(art_buffer *buffer, size_t size)
{
    if (size > PTRDIFF_MAX / 2 - buffer->size)
        buffer->failed = true;
    if (buffer->failed)
        return NULL;
    if (buffer->size + size >= buffer->capacity) {
        const size_t capacity = 2 * buffer->size + size + 256;
        char *larger = realloc(buffer->data, capacity);
        if (!larger) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = larger;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void art_put(art_buffer *buffer, const void *bytes, size_t size)
{
    char *room = art_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

// Returns the text that was added, or NULL on failure.
HB_PRINTF(2, 0) static char *print_values(art_buffer *buffer, const char *format, va_list values)
{
    char first_try[256];
    va_list measured;
    va_copy(measured, values);
    const int length = vsnprintf(first_try, sizeof first_try, format, measured);
    va_end(measured);
    char *room = art_extend(buffer, length < 0 ? SIZE_MAX : (size_t)length);
    if (room && (size_t)length < sizeof first_try)
        memcpy(room, first_try, (size_t)length);
    else if (room)
        vsnprintf(room, (size_t)length + 1, format, values);
    return room;
}

void art_print(art_buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_values(buffer, format, values);
    va_end(values);
}

void art_print_plain(art_buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = print_values(buffer, format, values);
    va_end(values);
    if (text)
        hb_make_one_line_of_utf8(text);
}

void art_print_number(art_buffer *buffer, float value)
{
    const double exact = value == 0 ? 0 : (double)value; // Never "-0".
    if (fabs(exact) < 1e9 && exact == floor(exact)) {
        art_print(buffer, "%d", (int)exact);
        return;
    }
    const bool on_grid = floor(exact * HB_GRID) == exact * HB_GRID;
    char text[128];
    for (int decimals = 0; decimals < 64; decimals++) {
        snprintf(text, sizeof text, "%.*f", decimals, exact);
        const double read = strtod(text, NULL);
        if (on_grid ? read == exact : (float)read == value)
            break;
    }
    art_put(buffer, text, strlen(text));
}

void art_print_double(art_buffer *buffer, double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    art_put(buffer, text, strlen(text));
}

void art_buffer_free(art_buffer *buffer)
{
    free(buffer->data);
    *buffer = (art_buffer){0};
}
