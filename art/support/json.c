#include "support/json.h"

#include "support/arena.h"
#include "support/text.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

bool art_looks_like_json(const void *text, size_t size)
{
    const char *bytes = text;
    size_t at = art_bom_size(text, size);
    while (at < size && bytes[at] && strchr(" \t\r\n", bytes[at]))
        at++;
    return at < size && bytes[at] == '{';
}

static hb_status check_nesting(const char *text, size_t size, hb_error *error)
{
    int depth = 0, line = 1;
    bool in_string = false;
    for (size_t at = 0; at < size; at++) {
        const char c = text[at];
        line += c == '\n';
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            at += c == '\\';
        else
            depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth > ART_MAX_NESTING)
            return hb_fail(error, HB_ERR_LIMIT, "line %d: nested deeper than the limit of %d", line,
                           ART_MAX_NESTING);
    }
    return HB_OK;
}

// Jansson reports most failed allocations as bad syntax, and carries on past some with part of a
// token missing. So they are noted here, and one makes the rest fail, which ends the parse.
// Jansson has one allocator for the whole process, so ours passes every request on to the one that
// it found there, and changes nothing outside our own parses.
static _Thread_local enum { NOT_PARSING, PARSING, STARVED } parse_state;
static json_malloc_t earlier_allocator;

static void *allocate_for_jansson(size_t size)
{
    void *memory = parse_state == STARVED ? NULL : earlier_allocator(size);
    if (!memory && parse_state == PARSING)
        parse_state = STARVED;
    return memory;
}

static void watch_jansson(void)
{
    json_free_t release;
    json_get_alloc_funcs(&earlier_allocator, &release);
    json_set_alloc_funcs(allocate_for_jansson, release);
}

static hb_status parse(const void *text, size_t size, size_t flags, json_t **out, hb_error *error)
{
    *out = NULL;
    const size_t skip = art_bom_size(text, size);
    const char *start = (const char *)text + skip;
    const hb_status status = check_nesting(start, size - skip, error);
    if (status)
        return status;
    json_error_t cause;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_jansson);
    parse_state = PARSING;
    *out = json_loadb(start, size - skip, flags | JSON_DECODE_INT_AS_REAL, &cause);
    const bool starved = parse_state == STARVED;
    parse_state = NOT_PARSING;
    if (*out)
        return HB_OK;
    if (starved)
        return art_no_memory(error);
    return hb_fail(error, HB_ERR_FORMAT, "line %d, column %d: %s", cause.line, cause.column,
                   cause.text);
}

hb_status art_json_parse(const void *text, size_t size, json_t **out, hb_error *error)
{
    return parse(text, size, JSON_REJECT_DUPLICATES, out, error);
}

hb_status art_json_parse_leniently(const void *text, size_t size, json_t **out, hb_error *error)
{
    return parse(text, size, 0, out, error);
}

hb_status art_json_check_keys(const json_t *object, const char *known, const char *required,
                              hb_error *error)
{
    if (!json_is_object(object))
        return hb_fail(error, HB_ERR_FORMAT, "expected an object");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value)
        if (art_match_word(known, key, strlen(key), false) < 0)
            return hb_fail(error, HB_ERR_FORMAT, "unknown key \"%.64s\"; the keys here are: %s",
                           key, known);
    for (; *required; required = art_next_word(required)) {
        const size_t length = strcspn(required, " ");
        if (!json_object_getn(object, required, length))
            return hb_fail(error, HB_ERR_FORMAT, "\"%.*s\" is missing", (int)length, required);
    }
    return HB_OK;
}

hb_status art_json_check_version(const json_t *object, const char *key, int latest, hb_error *error)
{
    const json_t *value = json_object_get(object, key);
    int version;
    if (!value || art_json_is_int(value, 1, latest, &version))
        return HB_OK;
    if (json_is_string(value))
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a number, without quotes", key);
    return latest == 1
               ? hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be 1 for hitbox " HB_VERSION, key)
               : hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be 1 to %d for hitbox " HB_VERSION, key,
                         latest);
}

hb_status art_json_get(const json_t *object, const char *key, json_type type, json_t **out,
                       hb_error *error)
{
    json_t *value = json_object_get(object, key);
    if (!value)
        return HB_OK;
    if (json_typeof(value) != type)
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be %s", key,
                       type == JSON_OBJECT   ? "an object"
                       : type == JSON_ARRAY  ? "an array"
                       : type == JSON_STRING ? "a string"
                                             : "a number");
    *out = value;
    return HB_OK;
}

hb_status art_json_string(const json_t *object, const char *key, const char **out, hb_error *error)
{
    json_t *value = NULL;
    const hb_status status = art_json_get(object, key, JSON_STRING, &value, error);
    if (value)
        *out = json_string_value(value);
    return status;
}

hb_status art_json_bool(const json_t *object, const char *key, bool *out, hb_error *error)
{
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be true or false", key);
    if (value)
        *out = json_is_true(value);
    return HB_OK;
}

static bool is_number_within(const json_t *value, double low, double high)
{
    return json_is_number(value) && json_number_value(value) >= low &&
           json_number_value(value) <= high;
}

bool art_json_is_int(const json_t *value, int low, int high, int *out)
{
    const double number = json_number_value(value);
    if (!is_number_within(value, low, high) || number != floor(number))
        return false;
    *out = (int)number;
    return true;
}

bool art_json_is_floats(const json_t *value, int count, double limit, float *out)
{
    if (!json_is_array(value) || json_array_size(value) != (size_t)count)
        return false;
    for (int i = 0; i < count; i++) {
        const json_t *item = json_array_get(value, (size_t)i);
        if (!is_number_within(item, -limit, limit))
            return false;
        out[i] = (float)json_number_value(item);
    }
    return true;
}

hb_status art_json_int(const json_t *object, const char *key, int low, int high, int *out,
                       hb_error *error)
{
    const json_t *value = json_object_get(object, key);
    if (value && !art_json_is_int(value, low, high, out))
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a whole number from %d to %d", key,
                       low, high);
    return HB_OK;
}

hb_status art_json_float(const json_t *object, const char *key, double low, double high, float *out,
                         hb_error *error)
{
    const json_t *value = json_object_get(object, key);
    if (value && !is_number_within(value, low, high))
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" must be a number from %.10g to %.10g", key,
                       low, high);
    if (value)
        *out = (float)json_number_value(value);
    return HB_OK;
}

hb_status art_json_pixels(const json_t *object, const char *key, bool required, const char *letters,
                          int low, int *out, hb_error *error)
{
    json_t *numbers = NULL;
    const hb_status status = art_json_get(object, key, JSON_OBJECT, &numbers, error);
    if (!status && !numbers && required)
        return hb_fail(error, HB_ERR_FORMAT, "\"%s\" is missing", key);
    for (size_t i = 0; numbers && letters[i]; i++) {
        const json_t *value = json_object_getn(numbers, letters + i, 1);
        if (!is_number_within(value, low, HB_MAX_EXTENT))
            return hb_fail(error, HB_ERR_FORMAT,
                           "\"%s\": \"%c\" must be a whole number from %d to %d", key, letters[i],
                           low, HB_MAX_EXTENT);
        out[i] = (int)floor(json_number_value(value));
    }
    return status;
}

hb_status art_json_floats(const json_t *object, const char *key, int count, double limit,
                          float *out, hb_error *error)
{
    const json_t *value = json_object_get(object, key);
    if (value && !art_json_is_floats(value, count, limit, out))
        return hb_fail(error, HB_ERR_FORMAT,
                       "\"%s\" must be an array of %d numbers, each from -%.10g to %.10g", key,
                       count, limit, limit);
    return HB_OK;
}
