// The one way that JSON is written. It places the commas; the caller chooses where lines break, so
// that files diff well.
#ifndef ART_EXPORT_EMIT_H
#define ART_EXPORT_EMIT_H

#include "support/buffer.h"

#include <hitbox/data.h>

// Set `out`, and perhaps `spaced`, and leave the rest zero.
typedef struct art_emitter {
    art_buffer *out;
    bool spaced;        // A space follows each comma and colon.
    bool follows_value; // So the next one needs a comma.
    bool starts_line;
    int indent;
} art_emitter;

// Each `key` is NULL in an array, or at the top.

// `bracket` is "{" or "[", with any white space that goes with it.
void art_emit_open(art_emitter *json, const char *key, const char *bracket);
void art_emit_close(art_emitter *json, const char *bracket);

// The next value or closing bracket starts a line, after this many spaces.
void art_emit_line(art_emitter *json, int indent);

// UTF-8. NULL is null.
void art_emit_text(art_emitter *json, const char *key, const char *text);
void art_emit_bool(art_emitter *json, const char *key, bool value);
void art_emit_int(art_emitter *json, const char *key, int64_t value);
void art_emit_ints(art_emitter *json, const char *key, const int *values, int count);

// As art_print_number writes them.
void art_emit_float(art_emitter *json, const char *key, float value);
void art_emit_floats(art_emitter *json, const char *key, const float *values, int count);

// An object of properties. Its numbers read back exactly.
void art_emit_data(art_emitter *json, const char *key, const hb_data *data);

// Begins a value, which the caller prints into the buffer that is returned.
art_buffer *art_emit_key(art_emitter *json, const char *key);

#endif
