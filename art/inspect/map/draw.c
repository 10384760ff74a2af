// A map's picture: its art, its shapes over that, and a legend of roles.
#include "base/integer.h"
#include "import/tiled/tiled.h"
#include "inspect/draw/canvas.h"
#include "inspect/draw/still.h"

#include <stdlib.h>

enum {
    VEIL_ALPHA = 140,
    LEGEND_SIZE = 2,
    LEGEND_GAP = 8,
    LEGEND_HEIGHT = ART_GLYPH_HEIGHT * LEGEND_SIZE + 2 * LEGEND_GAP,
    PATCH_SIDE = 4096, // In the game's pixels. Shapes are fetched a patch at a time.
};

typedef struct map_painter {
    tiled_map *source;
    const hb_map *map;
    art_image canvas;
    art_view view;
} map_painter;

// A picture that cannot be read is warned of once, and the shapes are still shown.
static void paint_tile(const map_painter *painter, const tiled_tile *tile, tiled_matrix place,
                       double opacity)
{
    art_image picture;
    hb_error cause;
    if (tile->set->lacks_picture || !tile->width || !tile->height)
        return;
    if (tiled_tile_picture(painter->source, tile, &picture, &cause)) {
        tile->set->lacks_picture = true;
        art_warn(painter->source->options->context, painter->source->path,
                 "tileset \"%s\" is not drawn: %s", tile->set->name, cause.message);
        return;
    }
    const art_view view = painter->view;
    place =
        tiled_then(place, (tiled_matrix){{view.scale, 0}, {0, view.scale}, {view.left, view.top}});
    tiled_matrix inverse;
    if (!tiled_invert(place, &inverse))
        return;
    const tiled_bounds box = tiled_rectangle_bounds(place, picture.width, picture.height);
    const double width = painter->canvas.width, height = painter->canvas.height;
    const int left = (int)fmin(fmax(box.min.x, 0), width);
    const int right = (int)ceil(fmin(fmax(box.max.x, 0), width));
    const int bottom = (int)ceil(fmin(fmax(box.max.y, 0), height));
    for (int y = (int)fmin(fmax(box.min.y, 0), height); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const uint8_t *from = tiled_sample(&picture, &inverse, x + 0.5, y + 0.5);
            uint8_t *to = art_pixel(&painter->canvas, x, y);
            const int alpha = from ? (int)(from[3] * opacity) : 0;
            for (int i = 0; alpha && i < 3; i++)
                to[i] = (uint8_t)((from[i] * alpha + to[i] * (255 - alpha) + 127) / 255);
        }
    }
}

static void paint_block(const map_painter *painter, const tiled_layer *layer,
                        const hb_cell_block *block)
{
    const tiled_map *source = painter->source;
    const hb_cell *cell = block->cells;
    for (int y = block->y; y < block->y + block->height; y++) {
        for (int x = block->x; x < block->x + block->width; x++, cell++) {
            const int number = (int)(*cell & HB_CELL_TILE);
            if (!number)
                continue;
            const tiled_tile *tile = &source->tiles[(number - 1) % source->last_gid + 1];
            const tiled_matrix stood =
                tiled_stand_tile(tile, *cell, tiled_size_in_cell(source, tile));
            const tiled_matrix to_cell =
                tiled_move(floor(layer->offset.x) + (double)x * source->cell_width,
                           floor(layer->offset.y) + (y + 1.0) * source->cell_height);
            paint_tile(painter, tile, tiled_then(stood, to_cell), layer->opacity);
        }
    }
}

static void paint_art(const map_painter *painter)
{
    for (int i = 0; i < painter->source->layer_count; i++) {
        const tiled_layer *layer = &painter->source->layers[i];
        for (int j = 0; layer->opacity > 0 && j < layer->block_count; j++)
            paint_block(painter, layer, &layer->blocks[j]);
        for (int j = 0; layer->opacity > 0 && j < layer->stamp_count; j++)
            paint_tile(painter, &layer->stamps[j].tile, layer->stamps[j].place, layer->opacity);
    }
}

// Drawing is clipped to the patch, so a shape that spans two is not filled twice.
static hb_status paint_patch(const map_painter *painter, int x, int y, hb_error *error)
{
    const hb_shape patch = hb_box(0, 0, PATCH_SIDE, PATCH_SIDE);
    const hb_vec2 corner = {(float)x, (float)y};
    hb_map_part first;
    const size_t count = hb_map_overlap(painter->map, &patch, corner, 0, &first, 1);
    if (!count)
        return HB_OK;
    hb_map_part *parts = calloc(count, sizeof *parts);
    if (!parts)
        return art_no_memory(error);
    hb_map_overlap(painter->map, &patch, corner, 0, parts, count);

    art_view view = painter->view;
    const int left = (int)(view.left + x * view.scale), top = (int)(view.top + y * view.scale);
    const int side = (int)(PATCH_SIDE * view.scale);
    const art_image clip =
        art_crop(&painter->canvas, left, top, hb_min(side, painter->canvas.width - left),
                 hb_min(side, painter->canvas.height - top));
    view.left -= left;
    view.top -= top;
    for (size_t i = 0; i < count; i++) {
        hb_shape shape;
        hb_vec2 at;
        if (hb_map_shape(painter->map, &parts[i], &shape, &at))
            art_draw_shape(&clip, view, &shape, at,
                           art_role_colour(hb_map_role(painter->map, parts[i].role)));
    }
    free(parts);
    return HB_OK;
}

// Gives its width. With `canvas` NULL it only measures.
static int paint_legend(const art_image *canvas, const hb_map *map)
{
    int x = LEGEND_GAP;
    for (int i = 0; i < hb_map_get_info(map).role_count; i++) {
        const char *role = hb_map_role(map, i);
        if (canvas)
            art_draw_text(canvas, x, canvas->height - LEGEND_HEIGHT + LEGEND_GAP, LEGEND_SIZE, role,
                          art_role_colour(role) | 0xff);
        x += art_text_width(role, LEGEND_SIZE) + 2 * LEGEND_GAP;
    }
    return x;
}

static int within_range(double position)
{
    return (int)fmin(fmax(position, -HB_MAX_POSITION), HB_MAX_POSITION);
}

// The core's bounds leave out tile objects that have no shapes.
static hb_pixel_box area_to_show(const tiled_map *source, const hb_map *map)
{
    hb_pixel_box area = hb_map_get_info(map).bounds;
    for (int i = 0; i < source->layer_count; i++) {
        for (int j = 0; j < source->layers[i].stamp_count; j++) {
            const tiled_stamp *stamp = &source->layers[i].stamps[j];
            const tiled_bounds box =
                tiled_rectangle_bounds(stamp->place, stamp->tile.width, stamp->tile.height);
            area = art_box_union(
                area, (hb_pixel_box){within_range(floor(box.min.x)), within_range(floor(box.min.y)),
                                     within_range(ceil(box.max.x)), within_range(ceil(box.max.y))});
        }
    }
    return art_box_is_empty(area) ? (hb_pixel_box){0, 0, 1, 1} : area;
}

static hb_status paint_map(map_painter *painter, int wanted_scale, art_image *out, hb_error *error)
{
    const hb_pixel_box area = area_to_show(painter->source, painter->map);
    const int wide = area.x1 - area.x0, tall = area.y1 - area.y0;
    const double scale = wanted_scale ? wanted_scale : art_choose_scale(hb_max(wide, tall), 1024);
    const int width = (int)ceil(wide * scale), height = (int)ceil(tall * scale);
    hb_status status = art_canvas_create(hb_max(width, paint_legend(NULL, painter->map)),
                                         height + LEGEND_HEIGHT, out, error);
    if (status)
        return status;
    painter->canvas = art_crop(out, 0, 0, width, height);
    painter->view = (art_view){-area.x0 * scale, -area.y0 * scale, scale};
    paint_art(painter);
    // Tiles cover everything, so the shapes would be lost against them at full strength.
    art_fill(out, (hb_pixel_box){0, 0, width, height}, (ART_BACKGROUND & ~0xffU) | VEIL_ALPHA);
    for (int y = area.y0; !status && y < area.y1; y += PATCH_SIDE)
        for (int x = area.x0; !status && x < area.x1; x += PATCH_SIDE)
            status = paint_patch(painter, x, y, error);
    paint_legend(out, painter->map);
    if (status)
        art_canvas_free(out);
    return status;
}

hb_status art_draw_map(tiled_map *source, const hb_map *map, int scale, art_image *out,
                       hb_error *error)
{
    *out = (art_image){0};
    const hb_status status =
        paint_map(&(map_painter){.source = source, .map = map}, scale, out, error);
    if (status)
        hb_error_locate(error, "%s", source->path);
    return status;
}
