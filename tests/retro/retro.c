#include "retro.h"

#include "compile/bake.h"
#include "support/buffer.h"

#include <stdio.h>

void need_tools(const char *names)
{
#ifdef SANITIZED
    SKIP("the pass without sanitizers runs it");
#endif
    if (run_shell("for tool in %s; do command -v $tool || exit 1; done", names).status != 0)
        SKIP("it needs %s", names);
}

hb_table *bake_scratch(const char *name)
{
    const char *path = scratch_path(name);
    hb_table *table;
    hb_error error;
    CHECK(art_bake(&path, 1, &(art_options){0}, &table, &error) == HB_OK, "%s", error.message);
    return table;
}

static void save_text(art_buffer *text)
{
    CHECK(!text->failed, "out of memory");
    scratch_text("table.json", text->data);
    art_buffer_free(text);
}

void write_table(const char *const *parts, int count)
{
    art_buffer text = {0};
    art_print(&text, "{\"version\": 1, \"kinds\": {");
    for (int i = 0; i < count; i++)
        art_print(&text, "%s\"k%d\": {\"frames\": [{\"parts\": [%s]}]}", i ? "," : "", i, parts[i]);
    art_print(&text, "}}");
    save_text(&text);
}

static void print_random_mask(art_buffer *text, rng *random, int x, int y, int width, int height)
{
    const int sparseness = rng_int(random, 2, 30);
    art_print(text, "\"mask\": {\"at\": [%d, %d], \"rows\": [", x, y);
    for (int row = 0; row < height; row++) {
        art_print(text, "%s\"", row ? "," : "");
        for (int column = 0; column < width; column++)
            art_print(text, rng_one_in(random, sparseness) ? "#" : ".");
        art_print(text, "\"");
    }
    art_print(text, "]}");
}

hb_table *random_table(rng *random, int frames, int reach, bool masks)
{
    art_buffer text = {0};
    art_print(&text, "{\"version\": 1, \"kinds\": {\"thing\": {\"frames\": [{\"parts\": []},"
                     "{\"parts\": [{\"role\": \"body\", \"point\": [3, -2]}]}");
    for (int i = 2; i < frames; i++) {
        // Frame 2 is as large as can be.
        const int x = i == 2 ? -reach : rng_int(random, -reach, reach);
        const int y = i == 2 ? -reach : rng_int(random, -reach, reach);
        const int width = rng_int(random, i == 2 ? reach + 1 - x : 1, reach + 1 - x);
        const int height = rng_int(random, i == 2 ? reach + 1 - y : 1, reach + 1 - y);
        art_print(&text, ",{\"parts\": [{\"role\": \"body\", ");
        if (masks && i % 4)
            print_random_mask(&text, random, x, y, width, height);
        else
            art_print(&text, "\"box\": [%d, %d, %d, %d]", x, y, x + width, y + height);
        art_print(&text, "}]}");
    }
    art_print(&text, "]}}}");
    save_text(&text);
    return bake_scratch("table.json");
}

hb_shape frame_shape(const hb_table *table, int frame)
{
    const hb_kind *kind = hb_table_kind(table, 0);
    if (frame >= kind->frame_count || !kind->frames[frame].part_count)
        return hb_box(0, 0, 0, 0);
    return kind->frames[frame].parts[0].shape;
}

bool covers(const hb_frame *frame, int x, int y)
{
    const hb_shape point = hb_point((float)x, (float)y);
    return frame->part_count &&
           hb_overlap(&frame->parts[0].shape, frame->origin, &point, (hb_vec2){0, 0});
}

hb_table *bake_with(const char *name, const char *options)
{
    run_ok("hitbox bake $T/%s %s -o $T/baked.json", name, options);
    return bake_scratch("baked.json");
}

static hb_status try_bake(const char *name, const void *bytes, size_t size, hb_error *error)
{
    remove(scratch_path(name)); // Some file systems flush a file that is written over.
    const char *path = scratch_bytes(name, bytes, size);
    hb_table *table;
    const hb_status status = art_bake(&path, 1, &(art_options){0}, &table, error);
    hb_table_destroy(table);
    if (status)
        CHECK_CONTAINS(error->message, name);
    return status;
}

void check_cuts_are_refused(const char *name, const void *bytes, size_t least, size_t size)
{
    for (size_t cut = least; cut < size; cut++) {
        hb_error error;
        CHECK(try_bake(name, bytes, cut, &error), "%s was read from %zu bytes", name, cut);
        CHECK_CONTAINS(error.message, "truncated");
    }
}

void check_damage_is_survived(const char *name, const void *bytes, size_t size)
{
    uint8_t copy[1024];
    CHECK(size <= sizeof copy, "%s is too large", name);
    static const uint8_t values[] = {0, 2, 0x7f, 0xff};
    for (size_t i = 0; i < size * sizeof values; i++) {
        memcpy(copy, bytes, size);
        copy[i / sizeof values] = values[i % sizeof values];
        hb_error error;
        try_bake(name, copy, size, &error);
    }
}
