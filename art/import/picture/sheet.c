#include "import/picture/sheet.h"

#include "files/path.h"
#include "import/picture/grid.h"
#include "import/picture/picture.h"
#include "import/timeline.h"

#include <stdio.h>

static art_grid grid_of(const art_options *options)
{
    return (art_grid){options->grid_width,
                      options->grid_height,
                      options->grid_margin,
                      options->grid_spacing,
                      0,
                      0};
}

// The options that would cut a picture into its sprites, or false.
typedef char grid_advice[64];
static bool advise_grid(const art_image *image, grid_advice out)
{
    art_grid grid;
    if (!art_suggest_grid(image, &grid))
        return false;
    int length = snprintf(out, sizeof(grid_advice), "--grid %dx%d", grid.width, grid.height);
    if (grid.margin)
        length += snprintf(out + length, sizeof(grid_advice) - (size_t)length, " --margin %d",
                           grid.margin);
    if (grid.spacing)
        snprintf(out + length, sizeof(grid_advice) - (size_t)length, " --spacing %d", grid.spacing);
    return true;
}

void art_check_grid(const art_source *source, const art_image *image)
{
    const art_options *options = source->options;
    art_grid grid = grid_of(options);
    grid_advice advice;
    if (!grid.width && advise_grid(image, advice))
        art_warn(options->context, source->input->path,
                 "it is read as one sprite, but looks like a sheet; if it is, add %s", advice);
    if (!grid.width || art_fit_grid(image, &grid, NULL) || !art_grid_cuts_art(&grid, image))
        return;
    const bool has_advice = advise_grid(image, advice);
    art_warn(options->context, source->input->path, "--grid %dx%d cuts through the art%s%s",
             grid.width, grid.height, has_advice ? "; try " : "", has_advice ? advice : "");
}

static hb_status load_role_picture(const char *path, const art_options *options, art_sprite *sprite,
                                   const art_image *drawn, art_layer *out, hb_error *error)
{
    const char *stem = art_format(&sprite->arena, "%.*s", (int)(art_extension(path) - path), path);
    if (!stem)
        return art_no_memory(error);
    *out = (art_layer){.role = art_extension(stem) + 1};
    const hb_status status = art_load_picture(path, options, sprite, &out->image, error);
    if (status)
        return status;
    if (out->image.width != drawn->width || out->image.height != drawn->height)
        return hb_fail(error, HB_ERR_FORMAT, "it is %dx%d, but its role picture %s is %dx%d",
                       drawn->width, drawn->height, path, out->image.width, out->image.height);
    art_key_images(sprite, options);
    return HB_OK;
}

hb_status art_add_picture(const art_input *input, const art_options *options, art_sprite *sprite,
                          art_kind *kind, art_image image, hb_error *error)
{
    art_key_images(sprite, options);
    art_grid grid = {image.width, image.height, 0, 0, 1, 1};
    if (options->grid_width)
        grid = grid_of(options);
    hb_status status = options->grid_width ? art_fit_grid(&image, &grid, error) : HB_OK;
    grid_advice advice;
    if (status == HB_ERR_FORMAT && error && advise_grid(&image, advice)) {
        const hb_error cause = *error;
        hb_error_write(error, status, "%s; try %s", cause.message, advice);
    }
    const int first = kind->frame_count, cells = grid.columns * grid.rows;
    for (int cell = 0; !status && cell < cells; cell++) {
        art_frame *frame;
        status = art_add_frame(sprite, kind, &frame, error);
        if (!status)
            *frame = (art_frame){.image = art_grid_cell(&grid, &image, cell),
                                 .width = grid.width,
                                 .height = grid.height};
    }
    for (int i = 0; !status && i < input->role_count; i++) {
        art_layer sheet;
        status = load_role_picture(input->role_paths[i], options, sprite, &image, &sheet, error);
        for (int cell = 0; !status && cell < cells; cell++) {
            const art_layer layer = {.role = sheet.role,
                                     .image = art_grid_cell(&grid, &sheet.image, cell)};
            status = art_add_layer(sprite, &kind->frames[first + cell], layer, error);
        }
    }
    return status;
}

hb_status art_time_sheet(art_sprite *sprite, art_kind *kind, const art_options *options,
                         hb_error *error)
{
    if (options->frame_ms == 0 || kind->frame_count == 1)
        return HB_OK;
    art_time_frames(kind, options);
    return art_add_whole_clip(sprite, kind, ART_DEFAULT_CLIP, 0, error);
}

void art_warn_of_grid(const art_source *source)
{
    if (source->options->grid_width)
        art_warn(source->options->context, source->input->path,
                 "--grid is not applied: the file gives its own frames");
}
