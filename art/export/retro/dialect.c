#include "export/retro/dialect.h"

#include <string.h>

enum { BYTES_PER_LINE = 16 };

const art_dialect art_ca65_dialect = {";", ".byte", "", ".res", "", true};
const art_dialect art_acme_dialect = {";", "!byte", "", "!fill", "", false};
const art_dialect art_kickass_dialect = {"//", ".byte", ".const ", ".fill", ", 0", false};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void print_line(art_buffer *out, const art_dialect *dialect, const char *line, size_t length)
{
    static const char reserve[] = ".res";
    const char *end = line + length, *comment = memchr(line, ';', length);
    const char *code_end = comment ? comment : end;
    const char *directive = memchr(line, '.', (size_t)(code_end - line));
    if (directive && starts_with(directive, reserve)) {
        const char *count = directive + strlen(reserve);
        art_print(out, "%.*s%s%.*s%s", (int)(directive - line), line, dialect->fill,
                  (int)(code_end - count), count, dialect->fill_end);
    } else if (directive && !dialect->has_segments) {
        return;
    } else {
        art_put(out, line, (size_t)(code_end - line));
    }
    if (comment)
        art_print(out, "%s%.*s", dialect->comment, (int)(end - comment - 1), comment + 1);
    art_print(out, "\n");
}

void art_print_6502(art_buffer *out, const art_dialect *dialect, bool wide_x, const char *text)
{
    bool wanted = true;
    while (*text) {
        const size_t length = strcspn(text, "\n");
        if (starts_with(text, ".if HB_WIDE_X"))
            wanted = wide_x;
        else if (starts_with(text, ".else"))
            wanted = !wanted;
        else if (starts_with(text, ".endif"))
            wanted = true;
        else if (wanted)
            print_line(out, dialect, text, length);
        text += length + (text[length] != '\0');
    }
}

void art_print_6502_bytes(art_buffer *out, const art_dialect *dialect, const int *values, int count)
{
    for (int i = 0; i < count; i++) {
        if (i % BYTES_PER_LINE)
            art_print(out, ", ");
        else
            art_print(out, "%s        %s ", i ? "\n" : "", dialect->bytes);
        art_print(out, values[i] < 0 ? "$%02x" : "%u", (unsigned)values[i] & 0xff);
    }
}
