#include "export/c_data.h"

#include "export/retro/labels.h"

#include <math.h>
#include <string.h>

// Each key costs a whole array, however few rows have it.
enum { MOST_COLUMNS = 256 };

// Each type holds all that those before it do.
typedef enum column_type { SIGNED_CHAR, SHORT, LONG, DOUBLE, TEXT } column_type;

typedef struct column {
    const char *key;
    column_type type;
} column;

static column_type type_for(const hb_property *property)
{
    const double size = fabs(property->number);
    if (property->type == HB_PROPERTY_TEXT)
        return TEXT;
    if (size != floor(size) || size > INT32_MAX)
        return DOUBLE;
    return size > INT16_MAX ? LONG : size > INT8_MAX ? SHORT : SIGNED_CHAR;
}

// Octal escapes have a fixed length, and keep out trigraphs and whatever is not ASCII.
static void print_c_string(art_buffer *out, const char *text)
{
    art_print(out, "\"");
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
            art_print(out, "\\%03o", byte);
        else
            art_put(out, text, 1);
    }
    art_print(out, "\"");
}

static void print_value(art_buffer *out, const hb_data *data, column wanted)
{
    const hb_property *found = NULL;
    for (int i = 0; !found && i < data->count; i++)
        found = strcmp(data->properties[i].key, wanted.key) == 0 ? &data->properties[i] : NULL;
    if (found && found->type == HB_PROPERTY_TEXT) {
        print_c_string(out, found->text);
        return;
    }
    const char *quote = wanted.type == TEXT ? "\"" : "";
    art_print(out, "%s", quote);
    // Without an exponent, a large whole number would be an integer that C cannot hold.
    if (found && wanted.type == DOUBLE && fabs(found->number) > INT32_MAX)
        art_print(out, "%.16e", found->number);
    else if (found || wanted.type != TEXT)
        art_print_double(out, found ? found->number : 0);
    art_print(out, "%s", quote);
}

// A NULL key is the rows' names.
static void print_column(art_buffer *out, const char *owner, const char *label,
                         const art_c_rows *rows, column own)
{
    static const char *const types[] = {"signed char ", "short ", "long ", "double ",
                                        "char *const "};
    art_print(out, "\nHBT_STATIC const %shbt_%s_%s[] = {", types[own.type], owner, label);
    for (int i = 0; i < rows->count; i++) {
        art_print(out, "%s", i % (own.type == TEXT ? 4 : 16) ? " " : "\n    ");
        if (own.key)
            print_value(out, &rows->labels[i].data, own);
        else
            print_c_string(out, rows->labels[i].name ? rows->labels[i].name : "");
        art_print(out, ",");
    }
    art_print(out, "\n};\n");
}

hb_status art_print_c_columns(art_buffer *out, const char *owner, const art_c_rows *rows,
                              hb_error *error)
{
    column columns[MOST_COLUMNS];
    int count = 0;
    bool any_name = false;
    for (int row = 0; row < rows->count; row++) {
        const hb_label *label = &rows->labels[row];
        any_name |= label->name && *label->name;
        for (int i = 0; i < label->data.count; i++) {
            const hb_property *property = &label->data.properties[i];
            int at = 0;
            while (at < count && strcmp(columns[at].key, property->key) != 0)
                at++;
            if (at == MOST_COLUMNS)
                return hb_fail(error, HB_ERR_LIMIT,
                               "plain C tables hold %d keys of %s data in all; use --embed",
                               MOST_COLUMNS, owner);
            if (at == count || columns[at].type < type_for(property))
                columns[at] = (column){property->key, type_for(property)};
            count += at == count;
        }
    }
    if (any_name)
        print_column(out, owner, "name", rows, (column){NULL, TEXT});
    art_labels taken = {0};
    for (int i = 0; i < count; i++) {
        const char *label = art_label(&taken, columns[i].key, NULL);
        out->failed |= !label;
        if (label)
            print_column(out, owner, label, rows, columns[i]);
    }
    art_labels_free(&taken);
    return HB_OK;
}
