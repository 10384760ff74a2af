#include "export/emit.h"

#include <inttypes.h>
#include <string.h>

static void put_text(art_buffer *out, const char *text)
{
    art_put(out, text, strlen(text));
}

static void put_string(art_buffer *out, const char *text)
{
    put_text(out, "\"");
    const char *plain = text; // The start of a run that needs no escapes.
    for (; *text; text++) {
        const bool is_control = (unsigned char)*text < ' ' || *text == 0x7f;
        if (!is_control && *text != '"' && *text != '\\')
            continue;
        art_put(out, plain, (size_t)(text - plain));
        art_print(out, is_control ? "\\u%04x" : "\\%c", *text);
        plain = text + 1;
    }
    art_put(out, plain, (size_t)(text - plain));
    put_text(out, "\"");
}

static void break_line(art_emitter *json)
{
    char *room = json->starts_line ? art_extend(json->out, (size_t)json->indent + 1) : NULL;
    if (room)
        *(char *)memset(room, ' ', (size_t)json->indent + 1) = '\n';
    json->starts_line = false;
}

art_buffer *art_emit_key(art_emitter *json, const char *key)
{
    if (json->follows_value)
        put_text(json->out, json->spaced && !json->starts_line ? ", " : ",");
    break_line(json);
    if (key) {
        put_string(json->out, key);
        put_text(json->out, json->spaced ? ": " : ":");
    }
    json->follows_value = true;
    return json->out;
}

void art_emit_open(art_emitter *json, const char *key, const char *bracket)
{
    put_text(art_emit_key(json, key), bracket);
    json->follows_value = false;
}

void art_emit_close(art_emitter *json, const char *bracket)
{
    json->starts_line &= json->follows_value; // An empty list stays on its line.
    break_line(json);
    put_text(json->out, bracket);
    json->follows_value = true;
}

void art_emit_line(art_emitter *json, int indent)
{
    json->starts_line = true;
    json->indent = indent;
}

void art_emit_text(art_emitter *json, const char *key, const char *text)
{
    (text ? put_string : put_text)(art_emit_key(json, key), text ? text : "null");
}

void art_emit_bool(art_emitter *json, const char *key, bool value)
{
    put_text(art_emit_key(json, key), value ? "true" : "false");
}

void art_emit_int(art_emitter *json, const char *key, int64_t value)
{
    art_print(art_emit_key(json, key), "%" PRId64, value);
}

void art_emit_ints(art_emitter *json, const char *key, const int *values, int count)
{
    art_emit_open(json, key, "[");
    for (int i = 0; i < count; i++)
        art_emit_int(json, NULL, values[i]);
    art_emit_close(json, "]");
}

void art_emit_float(art_emitter *json, const char *key, float value)
{
    art_print_number(art_emit_key(json, key), value);
}

void art_emit_floats(art_emitter *json, const char *key, const float *values, int count)
{
    art_emit_open(json, key, "[");
    for (int i = 0; i < count; i++)
        art_emit_float(json, NULL, values[i]);
    art_emit_close(json, "]");
}

void art_emit_data(art_emitter *json, const char *key, const hb_data *data)
{
    art_emit_open(json, key, json->spaced && data->count ? "{ " : "{");
    for (int i = 0; i < data->count; i++) {
        const hb_property *property = &data->properties[i];
        if (property->type == HB_PROPERTY_TEXT)
            art_emit_text(json, property->key, property->text);
        else if (property->type == HB_PROPERTY_BOOL)
            art_emit_bool(json, property->key, property->number != 0);
        else
            art_print_double(art_emit_key(json, property->key), property->number);
    }
    art_emit_close(json, json->spaced && data->count ? " }" : "}");
}
