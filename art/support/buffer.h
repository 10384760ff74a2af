// Bytes or text, built up in memory. A zeroed buffer is empty. Running out of memory sets `failed`
// and makes later calls do nothing, so a writer need not check each one.
#ifndef ART_SUPPORT_BUFFER_H
#define ART_SUPPORT_BUFFER_H

#include "base/compiler.h"

#include <hitbox/base.h>

typedef struct art_buffer {
    char *data; // Ends with a zero byte, which `size` leaves out. NULL until something is added.
    size_t size, capacity;
    bool failed;
} art_buffer;

// Adds `size` bytes for the caller to fill. NULL on failure.
char *art_extend(art_buffer *buffer, size_t size);

void art_put(art_buffer *buffer, const void *bytes, size_t size);
void art_print(art_buffer *buffer, const char *format, ...) HB_PRINTF(2, 3);

// For names from users' files, on their way to a terminal: control characters become spaces, line
// breaks included.
void art_print_plain(art_buffer *buffer, const char *format, ...) HB_PRINTF(2, 3);

// A finite number with no exponent: exact if it is on the grid, else digits that read back as it.
void art_print_number(art_buffer *buffer, float value);

// A finite number in the fewest digits, from 15 on, that read back as it.
void art_print_double(art_buffer *buffer, double value);

void art_buffer_free(art_buffer *buffer);

#endif
