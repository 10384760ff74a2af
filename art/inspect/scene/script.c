// Only brackets, commas and quotes are looked at here. All the text still goes through the parser.
#include "inspect/scene/script.h"

#include "support/arena.h"

#include <string.h>

#define BLANKS " \t\r\n"

// The first comma, colon or closing bracket from `at` on that is in no string or bracket, or else
// the zero at the end.
static size_t find_separator(const char *text, size_t at)
{
    bool in_string = false;
    for (int depth = 0; text[at]; at++) {
        const char c = text[at];
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            at += c == '\\' && text[at + 1];
        else if (c == '[' || c == '{')
            depth++;
        else if (c == ']' || c == '}' ? depth-- == 0 : !depth && (c == ',' || c == ':'))
            break;
    }
    return at;
}

// Where the list of steps opens, or zero.
static size_t find_steps(const char *text)
{
    static const char key[] = "\"steps\"";
    for (size_t at = strcspn(text, "{"); text[at] == '{' || text[at] == ',';) {
        const char *name = text + at + 1 + strspn(text + at + 1, BLANKS);
        const size_t colon = find_separator(text, at + 1);
        if (text[colon] != ':')
            break;
        const size_t value = colon + 1 + strspn(text + colon + 1, BLANKS);
        if (strncmp(name, key, sizeof key - 1) == 0 && text[value] == '[')
            return value;
        at = find_separator(text, value);
    }
    return 0;
}

// Where the list closes. Zero if it is empty or malformed, and so better left to the parser.
static size_t count_steps(const char *text, size_t at, size_t *count)
{
    do {
        const size_t start = at + 1 + strspn(text + at + 1, BLANKS);
        at = find_separator(text, start);
        if (at == start)
            return 0;
        ++*count;
    } while (text[at] == ',');
    return text[at] == ']' ? at : 0;
}

// White space in place of some text, so that what follows keeps its line and column.
static void put_blanks(art_buffer *out, const char *text, size_t size)
{
    size_t line = 0;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '\n') {
            art_put(out, "\n", 1);
            line = at + 1;
        }
    }
    for (size_t at = line; at < size; at++)
        if ((text[at] & 0xc0) != 0x80)
            art_put(out, " ", 1);
}

static hb_status parse_scratch(art_script *script, json_t **out, hb_error *error)
{
    art_buffer *text = &script->scratch;
    const hb_status status =
        text->failed ? art_no_memory(error) : art_json_parse(text->data, text->size, out, error);
    text->size = 0;
    return status;
}

hb_status art_script_open(art_script *script, hb_error *error)
{
    const char *text = script->text.data;
    const size_t open = find_steps(text);
    const size_t close = open ? count_steps(text, open, &script->step_count) : 0;
    if (!close) {
        const hb_status status = art_json_parse(text, script->text.size, &script->setting, error);
        script->step_count = json_array_size(json_object_get(script->setting, "steps"));
        return status;
    }
    script->first = open;
    art_put(&script->scratch, text, open + 1);
    put_blanks(&script->scratch, text + open + 1, close - open - 1);
    art_put(&script->scratch, text + close, script->text.size - close);
    const hb_status status = parse_scratch(script, &script->setting, error);
    art_buffer_free(&script->scratch);
    return status;
}

hb_status art_script_step(art_script *script, size_t step, json_t **out, hb_error *error)
{
    json_t *list = NULL;
    if (!script->first) {
        *out = json_incref(json_array_get(json_object_get(script->setting, "steps"), step));
        return HB_OK;
    }
    const char *text = script->text.data;
    const size_t start = step ? script->next : script->first;
    script->next = find_separator(text, start + 1);
    hb_status status = HB_ERR_FORMAT;
    // A mistake is parsed again in its place, for the error's sake.
    for (int attempt = 0; attempt < 2 && status && status != HB_ERR_MEMORY; attempt++) {
        if (attempt)
            put_blanks(&script->scratch, text, start);
        art_put(&script->scratch, "[", 1);
        art_put(&script->scratch, text + start + 1, script->next - start - 1);
        art_put(&script->scratch, "]", 1);
        status = parse_scratch(script, &list, error);
    }
    *out = json_incref(json_array_get(list, 0));
    json_decref(list);
    return status;
}

void art_script_close(art_script *script)
{
    json_decref(script->setting);
    art_buffer_free(&script->text);
    art_buffer_free(&script->scratch);
}
