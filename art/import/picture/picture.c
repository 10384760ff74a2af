#include "import/picture/picture.h"

#include "files/path.h"
#include "import/timeline.h"

#include <string.h>

static uint32_t colour_of(const uint8_t *pixel)
{
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

// Returns whether any pixel is clear.
static bool key_image(const art_image *image, const art_options *options)
{
    uint32_t key = options->key_mode == ART_KEY_COLOUR ? options->key : UINT32_MAX;
    // The colour of a corner that is already clear means nothing: it is often black.
    if (options->key_mode == ART_KEY_CORNER && image->rgba[3] > options->alpha)
        key = colour_of(image->rgba);

    const int alpha = options->alpha;
    const uint8_t *end = art_pixel(image, 0, image->height);
    bool any_clear = false;
    // With nothing to change, only the question is left, and the first pixel often answers it.
    const bool changes = alpha > 0 || key != UINT32_MAX;
    for (uint8_t *pixel = image->rgba; pixel < end && (changes || !any_clear); pixel += 4) {
        const bool clear = (pixel[3] <= alpha) | (colour_of(pixel) == key);
        pixel[3] = clear ? 0 : pixel[3];
        any_clear |= clear;
    }
    return any_clear;
}

void art_key_images(art_sprite *sprite, const art_options *options)
{
    for (; sprite->keyed_count < sprite->image_count; sprite->keyed_count++) {
        const art_owned_image *owned = &sprite->images[sprite->keyed_count];
        if (!key_image(&owned->image, options) && owned->path)
            art_warn(options->context, owned->path,
                     "no pixel is transparent, so all of it collides; if the corner's colour is "
                     "the background, add --key %06x",
                     (unsigned)colour_of(owned->image.rgba));
    }
}

typedef struct sheet_grid {
    int width, height, margin, spacing, columns, rows;
} sheet_grid;

static bool has_pixels_past(const art_image *image, int right, int bottom)
{
    for (int y = 0; y < image->height; y++)
        for (int x = y < bottom ? right : 0; x < image->width; x++)
            if (art_pixel(image, x, y)[3])
                return true;
    return false;
}

// Some sheets have their margin on the top and left only.
static int count_cells(int length, int step, const sheet_grid *grid)
{
    const int inside = length - 2 * grid->margin + grid->spacing;
    return (inside > 0 && inside % step == 0 ? inside : inside + grid->margin) / step;
}

static hb_status plan_grid(const art_image *image, const art_options *options, sheet_grid *out,
                           hb_error *error)
{
    *out = (sheet_grid){image->width, image->height, 0, 0, 1, 1};
    if (!options->grid_width)
        return HB_OK;
    sheet_grid grid = {options->grid_width,
                       options->grid_height,
                       options->grid_margin,
                       options->grid_spacing,
                       0,
                       0};
    const int step_x = grid.width + grid.spacing, step_y = grid.height + grid.spacing;
    grid.columns = count_cells(image->width, step_x, &grid);
    grid.rows = count_cells(image->height, step_y, &grid);
    if (grid.columns < 1 || grid.rows < 1 ||
        has_pixels_past(image, 2 * grid.margin + grid.columns * step_x,
                        2 * grid.margin + grid.rows * step_y))
        return hb_fail(error, HB_ERR_FORMAT,
                       "the picture is %dx%d, which does not divide into --grid cells of %dx%d",
                       image->width, image->height, grid.width, grid.height);
    if (grid.columns * grid.rows > HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "--grid makes %d frames; the limit is %d",
                       grid.columns * grid.rows, HB_MAX_TABLE_ITEMS);
    *out = grid;
    return HB_OK;
}

static art_image grid_cell(const sheet_grid *grid, const art_image *image, int cell)
{
    return art_crop(image, grid->margin + cell % grid->columns * (grid->width + grid->spacing),
                    grid->margin + cell / grid->columns * (grid->height + grid->spacing),
                    grid->width, grid->height);
}

static hb_status load_role_picture(const char *path, const art_options *options, art_sprite *sprite,
                                   const art_image *drawn, art_layer *out, hb_error *error)
{
    const char *stem = art_format(&sprite->arena, "%.*s", (int)(art_extension(path) - path), path);
    if (!stem)
        return art_no_memory(error);
    *out = (art_layer){.role = art_extension(stem) + 1};
    const hb_status status = art_load_png(path, options, sprite, &out->image, error);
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
    sheet_grid grid;
    hb_status status = plan_grid(&image, options, &grid, error);
    const int first = kind->frame_count, cells = grid.columns * grid.rows;
    for (int cell = 0; !status && cell < cells; cell++) {
        art_frame *frame;
        status = art_add_frame(sprite, kind, &frame, error);
        if (!status)
            *frame = (art_frame){.image = grid_cell(&grid, &image, cell),
                                 .width = grid.width,
                                 .height = grid.height};
    }
    for (int i = 0; !status && i < input->role_count; i++) {
        art_layer sheet;
        status = load_role_picture(input->role_paths[i], options, sprite, &image, &sheet, error);
        for (int cell = 0; !status && cell < cells; cell++) {
            const art_layer layer = {sheet.role, grid_cell(&grid, &sheet.image, cell), 0, 0};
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

static hb_status layer_mask(art_sprite *sprite, const art_frame *frame, const art_layer *layer,
                            hb_shape *out, hb_error *error)
{
    return art_image_shape(&sprite->arena, &layer->image, layer->x - (int)frame->origin.x,
                           layer->y - (int)frame->origin.y, out, error);
}

hb_status art_reduce_to_masks(art_sprite *sprite, art_frame *frame, hb_error *error)
{
    bool is_body = true;
    for (int i = 0; i < frame->layer_count; i++)
        is_body &= strcmp(frame->layers[i].role, ART_BODY_ROLE) != 0;
    const art_layer picture = {ART_BODY_ROLE, frame->image, frame->trim_x, frame->trim_y};
    hb_shape shape;
    hb_status status = layer_mask(sprite, frame, &picture, &shape, error);
    if (!status && !is_body) {
        hb_shape *kept = art_allocate(&sprite->arena, 1, sizeof *kept);
        if (!kept)
            return art_no_memory(error);
        *kept = shape;
        frame->silhouette = kept;
    } else if (!status && shape.mask) {
        status = art_add_part(sprite, frame, ART_BODY_ROLE, shape, error);
    }
    for (int i = 0; !status && i < frame->layer_count; i++) {
        status = layer_mask(sprite, frame, &frame->layers[i], &shape, error);
        if (!status && shape.mask)
            status = art_add_part(sprite, frame, frame->layers[i].role, shape, error);
    }
    frame->image = (art_image){0};
    frame->layers = NULL;
    frame->layer_count = 0;
    return status;
}
