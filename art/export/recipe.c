#include "export/recipe.h"

#include "export/emit.h"
#include "support/arena.h"
#include "support/json.h"
#include "support/text.h"

#include <string.h>

enum {
    WIDTH = 100,
    INDENT = 2,
    SEARCHED_ITEMS = 256, // How far ahead an array's item is looked for in the old text.
};

typedef struct slice {
    const char *start, *end;
} slice;

// A value in the old text, which a comma or a bracket comes before.
typedef struct old_value {
    slice space, key, text; // `key` includes its colon, and the space around that.
    const char *name;       // NULL in an array.
    const json_t *json;
} old_value;

// A member of an object or array to be written, and the old one whose place it takes.
typedef struct member {
    const char *name;
    const json_t *json;
    const old_value *old;
} member;

typedef struct writer {
    art_buffer *out;
    art_arena arena;
    const char *line_end;
} writer;

static void put(const writer *job, slice text)
{
    art_put(job->out, text.start, (size_t)(text.end - text.start));
}

static bool breaks_line(slice text)
{
    return memchr(text.start, '\n', (size_t)(text.end - text.start)) != NULL;
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

// The text has been parsed already, so only its strings and brackets matter.
static const char *skip_value(const char *text)
{
    if (!strchr("\"[{", *text))
        return text + strcspn(text, ",]} \t\r\n");
    int depth = 0;
    do {
        if (*text == '"')
            for (text++; *text != '"'; text++)
                text += *text == '\\';
        else
            depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        text++;
    } while (depth);
    return text;
}

static size_t size_of(const json_t *json)
{
    return json_array_size(json) + json_object_size(json);
}

// Jansson keeps an object's keys in the order of the text.
static old_value *split(writer *job, const old_value *whole)
{
    const size_t count = size_of(whole->json);
    old_value *items = art_allocate(&job->arena, count, sizeof *items);
    json_t *json = (json_t *)whole->json;
    void *pair = json_object_iter(json);
    const char *at = whole->text.start + 1;
    for (size_t i = 0; items && i < count; i++, pair = json_object_iter_next(json, pair)) {
        const char *key = skip_space(at);
        const char *value = pair ? skip_space(skip_space(skip_value(key)) + 1) : key;
        items[i] = (old_value){{at, key},
                               {key, value},
                               {value, skip_value(value)},
                               json_object_iter_key(pair),
                               pair ? json_object_iter_value(pair) : json_array_get(json, i)};
        at = skip_space(items[i].text.end) + 1;
    }
    return items;
}

// Old keys keep their order, and new ones follow. Pins are for the machine, and stay last.
static void list_keys(const json_t *json, const old_value *whole, const old_value *olds,
                      member *out)
{
    const json_t *before = whole ? whole->json : NULL;
    member *const first = out;
    for (size_t i = 0; i < json_object_size(before); i++)
        if (json_object_get(json, olds[i].name))
            *out++ = (member){olds[i].name, json_object_get(json, olds[i].name), &olds[i]};
    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)json, name, value) {
        if (json_object_get(before, name))
            continue;
        *out = (member){name, value, NULL};
        if (out > first && json_object_get(json, "recipe") && strcmp(out[-1].name, "pins") == 0) {
            out[0] = out[-1];
            out[-1] = (member){name, value, NULL};
        }
        out++;
    }
}

// Each item takes the place of an equal one, or else of one that has gone from the same gap.
static void list_items(const json_t *json, const old_value *olds, size_t old_count, member *out)
{
    const size_t count = json_array_size(json);
    size_t next_old = 0, gap = 0;
    for (size_t i = 0; i <= count; i++) {
        const json_t *item = json_array_get(json, i);
        size_t found = item ? next_old : old_count;
        while (found < old_count && found - next_old < SEARCHED_ITEMS &&
               !json_equal(olds[found].json, item))
            found++;
        if (item)
            out[i] = (member){.json = item};
        if (item && (found == old_count || found - next_old == SEARCHED_ITEMS))
            continue;
        for (; gap < i && next_old < found; gap++)
            out[gap].old = &olds[next_old++];
        if (item)
            out[i].old = &olds[found];
        next_old = found + 1;
        gap = i + 1;
    }
}

static void write_scalar(art_buffer *out, const char *text, const json_t *json)
{
    art_emitter emitter = {.out = out};
    if (text || json_is_string(json) || json_is_null(json))
        art_emit_text(&emitter, NULL, text ? text : json_string_value(json));
    else if (json_is_number(json))
        art_print_double(out, json_number_value(json));
    else
        art_emit_bool(&emitter, NULL, json_is_true(json));
}

// About how many columns a value takes on one line, counted no further than `most`.
static int flat_width(const json_t *json, int most)
{
    if (!json_is_array(json) && !json_is_object(json))
        return json_is_string(json) ? (int)json_string_length(json) + 2 : 3;
    int width = 2;
    for (size_t i = 0; width <= most && i < json_array_size(json); i++)
        width += 2 + flat_width(json_array_get(json, i), most - width);
    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)json, name, value) {
        // A mask reads as a picture only with a row to a line.
        if (width > most || (strcmp(name, "rows") == 0 && json_array_size(value) > 1))
            return most + 1;
        width += (int)strlen(name) + 6 + flat_width(value, most - width);
    }
    return width;
}

// The line that is being written.
static slice last_line(const art_buffer *out)
{
    const char *end = out->data ? out->data + out->size : "", *start = end;
    while (out->data && start > out->data && start[-1] != '\n' && end - start < 2 * WIDTH)
        start--;
    return (slice){start, end};
}

typedef enum layout { ONE_LINE, FILLED_LINES, LINE_EACH, AS_BEFORE } layout;

static layout choose_layout(const writer *job, const member *whole, bool has_old)
{
    if (has_old && breaks_line(whole->old->text))
        return AS_BEFORE;
    const json_t *json = whole->json, *first = json_array_get(json, 0);
    const slice line = last_line(job->out);
    // A part keeps to one line where it can, so that a diff shows it whole.
    const int room =
        (json_object_get(json, "role") ? 2 * WIDTH : WIDTH) - (int)(line.end - line.start);
    const bool is_mask =
        whole->name && strcmp(whole->name, "rows") == 0 && json_array_size(json) > 1;
    const bool is_list = json_is_object(first) || json_object_get(json, "recipe") ||
                         json_object_get(json, "parts") ||
                         (whole->name && art_find_word("kinds pins", whole->name) >= 0);
    const bool grew = !has_old || size_of(json) > size_of(whole->old->json);
    if (is_mask || (is_list && !has_old))
        return LINE_EACH;
    const int most = room > WIDTH / 2 ? room : WIDTH / 2; // A short list is not worth breaking.
    if (flat_width(json, most) <= most || (!grew && !is_list && !json_is_object(json)))
        return has_old ? AS_BEFORE : ONE_LINE;
    return json_is_array(json) && !json_is_object(first) ? FILLED_LINES : LINE_EACH;
}

// The space that the old text had before a member in this place.
static slice old_space(const member *item, size_t place, const old_value *olds, size_t old_count)
{
    static const char space[] = " ";
    if (!place)
        return olds[0].space;
    if (item->old && item->old != olds)
        return item->old->space;
    if (old_count > 1)
        return olds[1].space;
    return breaks_line(olds[0].space) ? olds[0].space : (slice){space, space + 1};
}

static void write_value(writer *job, const member *whole);

static void write_members(writer *job, const member *whole)
{
    const json_t *json = whole->json;
    const bool is_object = json_is_object(json);
    const old_value *old = whole->old;
    const size_t count = size_of(json);
    const size_t old_count =
        old && json_typeof(old->json) == json_typeof(json) ? size_of(old->json) : 0;
    const old_value *olds = old_count ? split(job, old) : NULL;
    member *items = art_allocate(&job->arena, count, sizeof *items);
    if (!items || (old_count && !olds)) {
        job->out->failed = true;
        return;
    }
    if (is_object)
        list_keys(json, olds ? old : NULL, olds, items);
    else
        list_items(json, olds, old_count, items);

    const layout style = choose_layout(job, whole, olds != NULL);
    const int indent = (int)strspn(last_line(job->out).start, " \t");
    art_print(job->out, is_object ? "{" : "[");
    for (size_t i = 0; i < count; i++) {
        art_print(job->out, "%s", i ? "," : "");
        const slice line = last_line(job->out);
        const int end = (int)(line.end - line.start) + 2 + flat_width(items[i].json, WIDTH);
        if (style == AS_BEFORE && olds)
            put(job, old_space(&items[i], i, olds, old_count));
        else if (style == LINE_EACH || (style == FILLED_LINES && (!i || end > WIDTH)))
            art_print(job->out, "%s%*s", job->line_end, indent + INDENT, "");
        else if (i || is_object)
            art_print(job->out, " ");
        if (is_object && items[i].old) {
            put(job, items[i].old->key);
        } else if (is_object) {
            write_scalar(job->out, items[i].name, NULL);
            art_print(job->out, ": ");
        }
        write_value(job, &items[i]);
    }
    if (style == AS_BEFORE && olds)
        put(job, (slice){olds[old_count - 1].text.end, old->text.end});
    else if (style == ONE_LINE)
        art_print(job->out, is_object ? " }" : "]");
    else
        art_print(job->out, "%s%*s%c", job->line_end, indent, "", is_object ? '}' : ']');
}

static void write_value(writer *job, const member *whole)
{
    const json_t *json = whole->json;
    if (whole->old && json_equal(whole->old->json, json))
        put(job, whole->old->text);
    else if (size_of(json))
        write_members(job, whole);
    else if (json_is_object(json) || json_is_array(json))
        art_print(job->out, json_is_object(json) ? "{}" : "[]");
    else
        write_scalar(job->out, NULL, json);
}

hb_status art_write_recipe(const json_t *recipe, const art_buffer *old_text, art_buffer *out,
                           hb_error *error)
{
    const char *text = old_text->data ? old_text->data : "";
    json_t *before = NULL;
    if (art_json_parse(text, old_text->size, &before, NULL) == HB_ERR_MEMORY)
        return art_no_memory(error);
    writer job = {out, .line_end = strstr(text, "\r\n") ? "\r\n" : "\n"};
    if (before) {
        const char *start = skip_space(text + art_bom_size(text, old_text->size));
        const old_value root = {.text = {start, skip_value(start)}, .json = before};
        put(&job, (slice){text, start});
        write_value(&job, &(member){.json = recipe, .old = &root});
        put(&job, (slice){root.text.end, text + old_text->size});
    } else {
        write_value(&job, &(member){.json = recipe});
        art_print(out, "%s", job.line_end);
    }
    json_decref(before);
    art_arena_free(&job.arena);
    return out->failed ? art_no_memory(error) : HB_OK;
}
