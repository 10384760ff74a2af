// The editor on a project of 5,000 frames: opening it, beside baking it; and one step of a drag,
// beside the same in a project of 50. Files are in memory, and no server or page takes part.
#include "sprites.h"

#include "editor.h"
#include "export/png.h"

#include <stdlib.h>
#include <string.h>

enum { CELL = 64, COLUMNS = 50, MOST_SHEETS = 100 };

typedef struct project {
    hb_memory_file files[MOST_SHEETS + 2];
    art_arena arena;
    art_buffer contents[MOST_SHEETS + 1];
    editor_session *editor;
    int drags;
} project;

static const char *const recipe_path = "game.recipe.json";

// A fitted hurtbox on every frame, and a hand-set hitbox on one.
static void print_entry(art_buffer *out, int reach)
{
    art_print(out,
              "{\"parts\":[{\"role\":\"hurt\",\"shape\":\"box\"},"
              "{\"role\":\"hit\",\"box\":[30,20,%d,30],\"frames\":[7]}]}",
              reach);
}

// Each cell is the middle of a sprite, with a clear border.
static void encode_sheet(const bench_sprites *sprites, int first, int count, art_buffer *png)
{
    const int width = COLUMNS * CELL, height = count / COLUMNS * CELL;
    const art_image sheet = {bench_allocate((size_t)width * (size_t)height, 4), width, height,
                             (size_t)width * 4};
    for (int cell = 0; cell < count; cell++) {
        const bench_sprite *sprite = &sprites->all[(first + cell) % sprites->count];
        for (int y = 1; y < CELL - 1; y++)
            for (int x = 1; x < CELL - 1; x++) {
                const int u = x + (sprite->width - CELL) / 2, v = y + (sprite->height - CELL) / 2;
                if (hb_mask_get(sprite->mask, u, v))
                    memcpy(art_pixel(&sheet, cell % COLUMNS * CELL + x, cell / COLUMNS * CELL + y),
                           sprite->rgba + ((size_t)v * (size_t)sprite->width + (size_t)u) * 4, 4);
            }
    }
    hb_error error;
    bench_check(art_encode_png(&sheet, png, &error), &error);
    free(sheet.rgba);
}

static project *make_project(const bench_sprites *sprites, int sheets, int frames_a_sheet)
{
    project *made = bench_allocate(1, sizeof *made);
    art_buffer *recipe = &made->contents[sheets];
    art_print(recipe, "{\"recipe\":1,\"options\":{\"grid\":\"%dx%d\"},\"art\":[", CELL, CELL);
    for (int i = 0; i < sheets; i++) {
        art_buffer *png = &made->contents[i];
        encode_sheet(sprites, i * frames_a_sheet, frames_a_sheet, png);
        made->files[i] =
            (hb_memory_file){art_format(&made->arena, "k%d-sheet.png", i), png->data, png->size};
        art_print(recipe, "%s\"%s\"", i ? "," : "", made->files[i].path);
    }
    art_print(recipe, "],\"kinds\":{");
    for (int i = 0; i < sheets; i++) {
        art_print(recipe, "%s\"k%d-sheet\":", i ? "," : "", i);
        print_entry(recipe, 40);
    }
    art_print(recipe, "}}");
    made->files[sheets] = (hb_memory_file){recipe_path, recipe->data, recipe->size};
    return made;
}

static void free_project(project *spent)
{
    editor_close(spent->editor);
    for (int i = 0; i <= MOST_SHEETS; i++)
        art_buffer_free(&spent->contents[i]);
    art_arena_free(&spent->arena);
    free(spent);
}

// Fails unless the reply has `expected` in it.
static void post(project *open, const char *path, const char *body, const char *expected)
{
    const editor_reply reply =
        editor_answer(open->editor, &(editor_request){"POST", path, body, strlen(body)});
    if (reply.status != 200 || !strstr(reply.body, expected))
        bench_fail("%s: %.200s", path, (const char *)reply.body);
}

static uint64_t run_open(void *context)
{
    project *open = context;
    hb_error error;
    editor_close(open->editor);
    bench_check(editor_open(&recipe_path, 1,
                            &(editor_options){.art.files = hb_memory_files(open->files)},
                            &open->editor, &error),
                &error);
    post(open, "api/open", "{}", "\"problems\":[]");
    return 0;
}

static hb_status discard(void *context, const void *bytes, size_t size, hb_error *error)
{
    (void)context, (void)bytes, (void)size, (void)error;
    return HB_OK;
}

static uint64_t run_bake(void *context)
{
    const hb_asset_options options = {.files = hb_memory_files(((project *)context)->files),
                                      .print = discard,
                                      .keep = HB_KEEP_NOTHING};
    hb_asset *asset;
    hb_error error;
    bench_check(hb_asset_open(&recipe_path, 1, &options, &asset, &error), &error);
    bench_check(hb_asset_write(asset, NULL, NULL, &error), &error);
    hb_asset_close(asset);
    return 0;
}

static uint64_t run_drag(void *context)
{
    project *open = context;
    art_buffer body = {0};
    art_print(
        &body,
        "{\"serial\":1,\"kind\":\"k0-sheet\",\"frames\":[7],\"patch\":{\"kinds\":{\"k0-sheet\":");
    print_entry(&body, 41 + open->drags++ % 2);
    art_print(&body, "}}}");
    post(open, "api/change", body.data, "\"frames\":[{\"frame\":7,");
    art_buffer_free(&body);
    return 0;
}

void bench_editing(const bench_options *options, bench_report *report)
{
    const bench_sprites *sprites = bench_load_sprites(options);
    const int sheets = options->smoke ? 2 : MOST_SHEETS;
    project *large = make_project(sprites, sheets, COLUMNS),
            *small = make_project(sprites, 1, COLUMNS);
    project *one_kind = make_project(sprites, 1, sheets * COLUMNS);
    bench_side opening[] = {{.name = "ours", .run = run_open, .context = large},
                            {.name = "bake", .run = run_bake, .context = large}};
    bench_time(options, opening, 2, 2);
    bench_figure(report, "bake_5000_frames_ms", opening[1].seconds * 1e3);
    bench_figure_at_most(report, "open_5000_frames_ms", opening[0].seconds * 1e3,
                         (2 * opening[1].seconds + 1) * 1e3);

    run_open(small);
    run_open(one_kind);
    bench_side drags[] = {{.name = "ours", .run = run_drag, .context = large},
                          {.name = "small", .run = run_drag, .context = small},
                          {.name = "one_kind", .run = run_drag, .context = one_kind}};
    bench_time(options, drags, 3, 1);
    bench_figure(report, "edit_among_50_frames_us", drags[1].seconds * 1e6);
    // A tenth is allowed for noise.
    bench_figure_at_most(report, "edit_among_5000_frames_us", drags[0].seconds * 1e6,
                         1.1 * drags[1].seconds * 1e6);
    bench_figure(report, "edit_one_kind_of_5000_frames_us", drags[2].seconds * 1e6);
    free_project(large);
    free_project(small);
    free_project(one_kind);
}
