#include "baking.h"

#include <png.h>
#include <stdio.h>
#include <sys/stat.h>

static size_t calloc_count, failing_calloc;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size)
{
    return ++calloc_count == failing_calloc ? NULL : __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static baked last;

static void note_warning(void *context, const char *line)
{
    art_print(context, "%s\n", line);
}

static const baked *bake_failing(const char *words, size_t failing)
{
    static hb_table *table;
    static hb_error error;
    static art_buffer warnings;
    hb_table_destroy(table);
    art_buffer_free(&warnings);
    error = (hb_error){0};

    const art_context context = {.warning = note_warning, .user = &warnings};
    art_options options = {.context = &context};
    art_arena arena = {0};
    const char *paths[8];
    int count = 0;
    for (char *word = strtok(art_format(&arena, "%s", words), " "); word;
         word = strtok(NULL, " ")) {
        if (*word != '-') {
            paths[count++] = *word == '/' ? word : scratch_path(word);
            continue;
        }
        char *value = strchr(word, '=');
        if (value)
            *value++ = '\0';
        CHECK_OK(art_set_option(&arena, &options, art_find_option(word + 2), value, NULL));
    }
    calloc_count = 0;
    failing_calloc = failing;
    const hb_status status = art_bake(paths, count, &options, &table, &error);
    failing_calloc = 0;
    art_arena_free(&arena);
    last = (baked){status, table, error.message, warnings.data ? warnings.data : ""};
    return &last;
}

const baked *bake(const char *words)
{
    return bake_failing(words, 0);
}

static void describe_part(art_buffer *out, const hb_part *part)
{
    const hb_vec2 *at = part->shape.points;
    const hb_mask *mask = part->shape.mask;
    if (mask)
        art_print(out, " %s@%g,%g", part->role, (double)at[0].x, (double)at[0].y);
    else
        art_print(out, " %s:%.0f,%.0f,%.0f,%.0f", part->role, (double)at[0].x, (double)at[0].y,
                  (double)at[1].x, (double)at[1].y);
    for (int y = 0; y < hb_mask_height(mask); y++) {
        art_print(out, y ? "/" : ":");
        for (int x = 0; x < hb_mask_width(mask); x++)
            art_put(out, hb_mask_get(mask, x, y) ? "#" : ".", 1);
    }
}

void describe_frame(art_buffer *out, const hb_frame *frame)
{
    art_print(out, "%s", frame->part_count ? "" : " -");
    for (int i = 0; i < frame->part_count; i++)
        describe_part(out, &frame->parts[i]);
}

const char *describe(const hb_table *table)
{
    static art_buffer out;
    art_buffer_free(&out);
    for (int k = 0; k < hb_table_kind_count(table); k++) {
        const hb_kind *kind = hb_table_kind(table, k);
        art_print(&out, "%s%s:", k ? "\n" : "", kind->name);
        for (int i = 0; i < kind->frame_count; i++) {
            art_print(&out, "%s", i ? " |" : "");
            describe_frame(&out, &kind->frames[i]);
        }
        for (int i = 0; i < kind->clip_count; i++) {
            const hb_clip *clip = &kind->clips[i];
            art_print(&out, "%s %s", i ? "" : " ;", clip->name);
            for (int step = 0; step < clip->frame_count; step++)
                art_print(&out, "%c%d", step ? ',' : '=', clip->frames[step]);
            if (clip->loops)
                art_print(&out, "@%d", clip->loop_start);
        }
    }
    return out.data ? out.data : "";
}

void check_baked(const char *words, const char *expected, const char *warning)
{
    CHECK(bake(words)->status == HB_OK, "%s: %s", words, last.error);
    assert_string_equal(describe(last.table), expected);
    CHECK_CONTAINS(last.warnings, warning ? warning : "");
    CHECK(warning || !*last.warnings, "%s: %s", words, last.warnings);
}

void check_refused(const char *words, const char *part)
{
    CHECK(bake(words)->status != HB_OK, "%s baked; expected \"%s\"", words, part);
    CHECK_CONTAINS(last.error, part);
}

const hb_frame *baked_frame(int frame)
{
    CHECK(last.table, "%s", last.error);
    return &hb_table_kind(last.table, 0)->frames[frame];
}

void write_png(const char *name, const char *rows)
{
    char folder[256];
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - name), name);
        mkdir(scratch_path(folder), 0700);
    }
    static uint8_t rgba[1 << 14][4];
    png_uint_32 count = 0;
    for (const char *at = rows; *at; at++)
        if (*at != ' ')
            memcpy(rgba[count++], (uint8_t[]){255, *at == 'm' ? 0 : 255, 255, *at == '.' ? 0 : 255},
                   4);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)strcspn(rows, " "),
                       .format = PNG_FORMAT_RGBA};
    image.height = count / image.width;
    CHECK(png_image_write_to_file(&image, scratch_path(name), 0, rgba, 0, NULL), "%s", name);
}

void write_json(const char *name, const char *text)
{
    char *json = strdup(text);
    CHECK(json, "no memory");
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    scratch_text(name, json);
    free(json);
}

void check_without_memory(const char *words)
{
    CHECK(bake(words)->status == HB_OK, "%s", last.error);
    const size_t count = calloc_count;
    char *expected = strdup(describe(last.table));
    CHECK(count > 0 && expected, "nothing was allocated");
    for (size_t failing = 1; failing <= count; failing++) {
        const hb_status status = bake_failing(words, failing)->status;
        CHECK(status == HB_ERR_MEMORY || (!status && strcmp(describe(last.table), expected) == 0),
              "allocation %zu of %zu: status %d: %s", failing, count, status, last.error);
    }
    free(expected);
}

void check_damaged_copies(const char *name, size_t spare)
{
    size_t size;
    const char *original = read_whole_file(scratch_path(name), &size);
    const size_t whole = size - spare;
    char *copy = malloc(size);
    CHECK(copy, "no memory");
    for (size_t at = 6; at < size; at++) {
        scratch_bytes("cut", original, at);
        if (bake("cut")->status)
            CHECK_CONTAINS(last.error, "byte ");
        else
            CHECK(at >= whole && *last.warnings, "%zu of %zu bytes passed", at, size);
        memcpy(copy, original, size);
        copy[at] = (char)(copy[at] ^ (at % 3 ? 0x11 : 0x83));
        scratch_bytes("changed", copy, size);
        if (bake("changed")->status)
            CHECK_CONTAINS(last.error, "changed: ");
    }
    free(copy);
}
