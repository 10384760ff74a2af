// Names from users' files, made safe for C and for every assembler.
#ifndef ART_EXPORT_RETRO_LABELS_H
#define ART_EXPORT_RETRO_LABELS_H

#include "support/arena.h"
#include "support/buffer.h"

#include <jansson.h>

// Labels that differ from one another. A zeroed set is empty.
typedef struct art_labels {
    json_t *taken; // For each label, the last number tried after it.
    art_arena arena;
} art_labels;

// Capitals, digits and underscores, to go after a prefix. A label that is already taken gets _2, _3
// and so on. `second` may be NULL. NULL without memory.
const char *art_label(art_labels *labels, const char *first, const char *second);

void art_labels_free(art_labels *labels);

// A name with nothing in it that could end a comment or a line.
void art_print_in_comment(art_buffer *out, const char *name);

#endif
