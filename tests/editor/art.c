#include "art.h"

#include "export/png.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>

const char *quoted(const char *format, ...)
{
    static char text[8192];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    CHECK((size_t)length < sizeof text, "the text is too long");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

void write_sheet(const char *name, const char *frames)
{
    static const uint8_t colours[2][4] = {{255, 128, 32, 255}, {32, 32, 255, 255}};
    const int width = 16 * (int)strlen(frames);
    const art_image sheet = {calloc((size_t)width * 16, 4), width, 16, (size_t)width * 4};
    CHECK(sheet.rgba, "out of memory");
    for (int x = 0; x < width; x++)
        for (int y = 2; y < 16 && frames[x / 16] != ' '; y++) {
            const unsigned char letter = (unsigned char)frames[x / 16];
            const int right = y == 5 || y == 6 ? 5 + tolower(letter) - 'a' : 4;
            if (x % 16 >= 1 && x % 16 < right)
                memcpy(art_pixel(&sheet, x, y), colours[isupper(letter) != 0], 4);
        }
    CHECK_OK(art_save_png(&sheet, scratch_path(name), NULL, NULL));
    free(sheet.rgba);
}

void write_recipe(const char *kinds)
{
    scratch_text("r.json",
                 quoted("{'recipe':1,'art':[{'path':'.','grid':'16x16'}],'kinds':{%s}}", kinds));
}

static char summary[4096];

static void summarise(const char *text)
{
    size_t length = strlen(summary);
    for (; *text && length + 1 < sizeof summary; text++)
        if (*text != '"')
            summary[length++] = *text;
    summary[length] = '\0';
}

const char *baked_role(const char *role)
{
    json_t *table = json_loads(run_ok("hitbox bake $T/r.json"), 0, NULL), *kind, *frame, *part;
    const char *name;
    size_t i, j;
    summary[0] = '\0';
    json_object_foreach (json_object_get(table, "kinds"), name, kind)
        json_array_foreach (json_object_get(kind, "frames"), i, frame) {
            summarise("|");
            json_array_foreach (json_object_get(frame, "parts"), j, part) {
                char text[512] = "";
                if (strcmp(json_string_value(json_object_get(part, "role")), role) != 0)
                    continue;
                json_object_del(part, "role");
                json_dumpb(part, text, sizeof text - 1, JSON_COMPACT | JSON_EMBED);
                summarise(text);
            }
        }
    json_decref(table);
    return summary;
}

const char *audited_flags(void)
{
    json_t *audit = json_loads(run_ok("hitbox audit $T/r.json --json"), 0, NULL), *flag;
    size_t i;
    summary[0] = '\0';
    json_array_foreach (json_object_get(audit, "flags"), i, flag) {
        char text[64];
        snprintf(text, sizeof text, "%d:%s ",
                 (int)json_integer_value(json_object_get(flag, "frame")),
                 json_string_value(json_object_get(flag, "flag")));
        summarise(text);
    }
    json_decref(audit);
    return summary;
}
