// The user data chunk. A property inside another gets a key such as "knockback.x".
#include "base/bytes.h"
#include "import/aseprite/aseprite.h"
#include "import/data.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { HAS_TEXT = 1, HAS_COLOUR = 2, HAS_PROPERTIES = 4 };
enum {
    BOOL = 1,
    INT8,
    INT32 = 6,
    FIXED = 10,
    FLOAT,
    DOUBLE,
    STRING,
    POINT,
    SIZE,
    RECT,
    VECTOR,
    MAP,
    UUID
};

typedef struct data_parser {
    hb_reader *in;
    art_arena *arena;
    hb_data *data; // NULL to keep nothing.
    hb_error *error;
} data_parser;

static char *read_text(const data_parser *parser)
{
    const int length = (int)hb_read_number(parser->in, 2);
    const char *text = (const char *)hb_read_bytes(parser->in, (uint64_t)length);
    return art_format(parser->arena, "%.*s", length, text ? text : "");
}

// A table has no room for infinity, or for a key that is empty.
static hb_status keep(const data_parser *parser, hb_property property)
{
    if (property.type == HB_PROPERTY_TEXT && !property.text)
        return art_no_memory(parser->error);
    return parser->data && *property.key && isfinite(property.number)
               ? art_set_property(parser->arena, parser->data, property, parser->error)
               : HB_OK;
}

static double read_number(hb_reader *in, int type)
{
    if (type == FIXED)
        return hb_read_i32(in) / 65536.0;
    if (type == FLOAT) {
        // 0.1 should stay 0.1, as it does in the JSON export.
        char digits[32];
        const float value = hb_read_float(in);
        snprintf(digits, sizeof digits, "%.6g", (double)value);
        return strtof(digits, NULL) == value ? strtod(digits, NULL) : value;
    }
    // The integers come in pairs, signed and then not, of 1, 2, 4 and 8 bytes.
    const int size = type == DOUBLE ? 8 : 1 << (type - INT8) / 2;
    const uint64_t bits = hb_read_number(in, (size_t)size), sign = UINT64_C(1) << (8 * size - 1);
    double value;
    memcpy(&value, &bits, sizeof value);
    return type == DOUBLE      ? value
           : (type - INT8) % 2 ? (double)bits
                               : (double)(int64_t)((bits ^ sign) - sign);
}

static hb_status read_value(const data_parser *parser, const char *key, int type, int depth);

static hb_status read_member(const data_parser *parser, const char *key, const char *name, int type,
                             int depth)
{
    char joined[2 * HB_MAX_NAME];
    if (!name)
        return art_no_memory(parser->error);
    if (depth == ART_MAX_NESTING)
        return hb_fail(parser->error, HB_ERR_LIMIT, "nested deeper than the limit of %d",
                       ART_MAX_NESTING);
    snprintf(joined, sizeof joined, "%s%s%s", key, *key ? "." : "", name);
    return read_value(parser, joined, type ? type : (int)hb_read_number(parser->in, 2), depth + 1);
}

// The members of a map have names, and those of a vector count from 0.
static hb_status read_members(const data_parser *parser, const char *key, bool is_map, int depth)
{
    const uint64_t count = hb_read_number(parser->in, 4);
    const int type = is_map ? 0 : (int)hb_read_number(parser->in, 2);
    hb_status status = HB_OK;
    for (uint64_t i = 0; !status && !parser->in->overrun && i < count; i++) {
        char number[24];
        snprintf(number, sizeof number, "%lu", (unsigned long)i);
        status = read_member(parser, key, is_map ? read_text(parser) : number, type, depth);
    }
    return status;
}

static hb_status read_value(const data_parser *parser, const char *key, int type, int depth)
{
    static const char *const sides[] = {"x", "y", "width", "height"};
    hb_status status = HB_OK;
    if (type == BOOL)
        return keep(parser,
                    (hb_property){key, HB_PROPERTY_BOOL, hb_read_number(parser->in, 1) != 0, NULL});
    if (type >= INT8 && type <= DOUBLE)
        return keep(parser,
                    (hb_property){key, HB_PROPERTY_NUMBER, read_number(parser->in, type), NULL});
    if (type == STRING)
        return keep(parser, (hb_property){key, HB_PROPERTY_TEXT, 0, read_text(parser)});
    if (type == VECTOR || type == MAP)
        return read_members(parser, key, type == MAP, depth);
    if (type == UUID)
        hb_read_bytes(parser->in, 16);
    else if (type < POINT || type > RECT)
        return hb_fail(parser->error, HB_ERR_FORMAT, "a property's type, %d, is unknown", type);
    for (int i = type == SIZE ? 2 : 0; !status && type != UUID && i < (type == POINT ? 2 : 4); i++)
        status = read_member(parser, key, sides[i], INT32, depth);
    return status;
}

hb_status ase_parse_user_data(hb_reader *in, art_arena *arena, hb_data *out, hb_error *error)
{
    hb_data own = {0};
    const data_parser parser = {in, arena, &own, error};
    const uint64_t flags = hb_read_number(in, 4);
    hb_status status = flags & HAS_TEXT ? read_value(&parser, ASE_TEXT_KEY, STRING, 0) : HB_OK;
    hb_read_bytes(in, (flags & HAS_COLOUR ? 4 : 0) + (flags & HAS_PROPERTIES ? 4 : 0));
    uint64_t maps = flags & HAS_PROPERTIES ? hb_read_number(in, 4) : 0;
    for (; !status && !in->overrun && maps > 0; maps--) {
        // The others belong to the editor's extensions.
        const bool is_users = hb_read_number(in, 4) == 0;
        status =
            read_members(&(data_parser){in, arena, is_users ? &own : NULL, error}, "", true, 0);
    }
    *out = own;
    return status;
}
