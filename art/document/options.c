#include "document/options.h"

#include "base/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const art_option all_options[] = {
#define OPTION(group, name, value, parser, help) {ART_OPTION_##group, name, value, parser, help},
#include "document/options.def"
#undef OPTION
};

const art_option *art_option_at(int index)
{
    return (size_t)index < HB_COUNT_OF(all_options) ? &all_options[index] : NULL;
}

const art_option *art_find_option(const char *name)
{
    if (strcmp(name, "clear-color") == 0)
        name = "clear-colour";
    for (size_t i = 0; i < HB_COUNT_OF(all_options); i++)
        if (strcmp(all_options[i].name, name) == 0)
            return &all_options[i];
    return NULL;
}

// Gives what follows the number, or NULL.
static const char *scan_int(const char *text, int low, int high, int *out)
{
    char *end;
    const long long value = strtoll(text, &end, 10);
    if (end == text || value < low || value > high)
        return NULL;
    *out = (int)value;
    return end;
}

bool art_parse_int(const char *text, int low, int high, int *out)
{
    const char *end = scan_int(text, low, high, out);
    return end && !*end;
}

bool art_parse_pair(const char *text, char separator, int low, int high, int *first, int *second)
{
    const char *end = scan_int(text, low, high, first);
    return end && tolower((unsigned char)*end) == separator &&
           art_parse_int(end + 1, low, high, second);
}

static hb_status parse_up_to(const char *text, int high, int *out, hb_error *error)
{
    if (!art_parse_int(text, 0, high, out))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected a whole number from 0 to %d", high);
    return HB_OK;
}

hb_status art_parse_alpha(art_options *options, const char *text, hb_error *error)
{
    return parse_up_to(text, 255, &options->alpha, error);
}

hb_status art_parse_margin(art_options *options, const char *text, hb_error *error)
{
    return parse_up_to(text, HB_MAX_EXTENT, &options->grid_margin, error);
}

hb_status art_parse_spacing(art_options *options, const char *text, hb_error *error)
{
    return parse_up_to(text, HB_MAX_EXTENT, &options->grid_spacing, error);
}

hb_status art_parse_key(art_options *options, const char *text, hb_error *error)
{
    if (strcasecmp(text, "corner") == 0) {
        options->key_mode = ART_KEY_CORNER;
        return HB_OK;
    }
    text += *text == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "expected six hex digits, such as ff00ff, or corner");
    options->key_mode = ART_KEY_COLOUR;
    options->key = (uint32_t)strtoul(text, NULL, 16);
    return HB_OK;
}

hb_status art_parse_grid(art_options *options, const char *text, hb_error *error)
{
    if (!art_parse_pair(text, 'x', 1, HB_MAX_EXTENT, &options->grid_width, &options->grid_height))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected a size such as 32x24, from 1 to %d a side",
                       HB_MAX_EXTENT);
    return HB_OK;
}

hb_status art_parse_origin(art_options *options, const char *text, hb_error *error)
{
    if (strcasecmp(text, "center") == 0 || strcasecmp(text, "centre") == 0)
        options->origin_mode = ART_ORIGIN_CENTER;
    else if (art_parse_pair(text, ',', -HB_MAX_EXTENT, HB_MAX_EXTENT, &options->origin_x,
                            &options->origin_y))
        options->origin_mode = ART_ORIGIN_AT;
    else
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "expected center, or whole pixels such as 16,12, each within %d",
                       HB_MAX_EXTENT);
    return HB_OK;
}
