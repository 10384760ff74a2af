// Reading JSON strictly.
//
// A getter's error names its key. Callers add where they are with hb_error_locate, so that a
// message reads: kind "ship": frame 2: "size" must be an array of 2 numbers.
#ifndef ART_SUPPORT_JSON_H
#define ART_SUPPORT_JSON_H

#include "support/buffer.h"

#include <jansson.h>

// Whether the text starts as an object does.
bool art_looks_like_json(const void *text, size_t size);

// Takes UTF-8 with or without a byte order mark. Refuses repeated keys and nesting past
// ART_MAX_NESTING, by line. Every number becomes a real. The caller gives `*out` to json_decref.
hb_status art_json_parse(const void *text, size_t size, json_t **out, hb_error *error);

// The same, but a key may repeat, and the last wins.
hb_status art_json_parse_leniently(const void *text, size_t size, json_t **out, hb_error *error);

// Refuses anything but an object whose keys are all among `known` and include all of `required`.
// Both are lists with a space between keys.
hb_status art_json_check_keys(const json_t *object, const char *known, const char *required,
                              hb_error *error);

// Refuses a format's version, such as "version": 1, unless it is absent or from 1 to `latest`. Call
// it first, since a later version may have keys that this one would call unknown.
hb_status art_json_check_version(const json_t *object, const char *key, int latest,
                                 hb_error *error);

// Each getter leaves `*out` as it is when the key is absent, so set the default first.
hb_status art_json_get(const json_t *object, const char *key, json_type type, json_t **out,
                       hb_error *error);
hb_status art_json_string(const json_t *object, const char *key, const char **out, hb_error *error);
hb_status art_json_bool(const json_t *object, const char *key, bool *out, hb_error *error);
hb_status art_json_int(const json_t *object, const char *key, int low, int high, int *out,
                       hb_error *error);
hb_status art_json_float(const json_t *object, const char *key, double low, double high, float *out,
                         hb_error *error);

// An array of exactly `count` numbers, each within `limit` of zero.
hb_status art_json_floats(const json_t *object, const char *key, int count, double limit,
                          float *out, hb_error *error);

// An object such as {"x": 0, "y": 0, "w": 8, "h": 8}, whose keys are the letters of `letters`. Each
// is from `low` to HB_MAX_EXTENT, and is rounded down.
hb_status art_json_pixels(const json_t *object, const char *key, bool required, const char *letters,
                          int low, int *out, hb_error *error);

// The same checks, for values in arrays.
bool art_json_is_int(const json_t *value, int low, int high, int *out);
bool art_json_is_floats(const json_t *value, int count, double limit, float *out);

#endif
