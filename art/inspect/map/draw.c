// A map's picture: its art, its shapes over that, its entities' names, and a legend of roles.
#include "base/integer.h"
#include "import/level_files.h"
#include "inspect/draw/canvas.h"
#include "inspect/draw/still.h"
#include "inspect/map/map.h"

#include <stdlib.h>

enum {
    VEIL_ALPHA = 140,
    PLATE_ALPHA = 200,
    MOST_NAMES = 1000,
    NAME_ROWS = 3,
    MARKER_REACH = 256, // How far outside the map a marker is still shown.
    LEGEND_SIZE = 2,
    LEGEND_GAP = 8,
    LEGEND_WIDTH = 800, // Or the map's, if that is more.
    LEGEND_HEIGHT = ART_GLYPH_HEIGHT * LEGEND_SIZE + 2 * LEGEND_GAP,
    PATCH_SIDE = 4096, // In the game's pixels. Shapes are fetched a patch at a time.
};

typedef struct map_painter {
    art_level *level; // Has no layers for a compiled map.
    const hb_map *map;
    uint32_t roles; // Those that are drawn.
    art_colour colours[HB_MAX_ROLES];
    art_image canvas;
    art_view view;
} map_painter;

// A picture that cannot be read is warned of once, and the shapes are still shown.
static void paint_tile(const map_painter *painter, const art_tile *tile, art_matrix place,
                       double opacity)
{
    art_image picture;
    hb_error cause;
    if (tile->set->lacks_picture || !tile->width || !tile->height)
        return;
    if (art_tile_image(painter->level, tile, &picture, &cause)) {
        tile->set->lacks_picture = true;
        art_warn(painter->level->options->context, painter->level->path,
                 "tileset \"%s\" is not drawn: %s", tile->set->name, cause.message);
        return;
    }
    const art_view view = painter->view;
    place = art_matrix_then(place,
                            (art_matrix){{view.scale, 0}, {0, view.scale}, {view.left, view.top}});
    art_matrix inverse;
    if (!art_matrix_invert(place, &inverse))
        return;
    const art_bounds box = art_rectangle_bounds(place, picture.width, picture.height);
    const double width = painter->canvas.width, height = painter->canvas.height;
    const int left = (int)fmin(fmax(box.min.x, 0), width);
    const int right = (int)ceil(fmin(fmax(box.max.x, 0), width));
    const int bottom = (int)ceil(fmin(fmax(box.max.y, 0), height));
    for (int y = (int)fmin(fmax(box.min.y, 0), height); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const uint8_t *from = art_sample(&picture, &inverse, x + 0.5, y + 0.5);
            uint8_t *to = art_pixel(&painter->canvas, x, y);
            const int alpha = from ? (int)(from[3] * opacity) : 0;
            for (int i = 0; alpha && i < 3; i++)
                to[i] = (uint8_t)((from[i] * alpha + to[i] * (255 - alpha) + 127) / 255);
        }
    }
}

static void paint_stamp(const map_painter *painter, const art_level_layer *layer, art_stamp stamp)
{
    const art_tile *tile = painter->level->tiles[stamp.cell & HB_CELL_TILE];
    const art_matrix stood = art_stand_tile(tile, stamp.cell, stamp.turn, art_painted_size(tile));
    const art_matrix to_cell =
        art_matrix_move(floor(layer->offset.x) + stamp.x,
                        floor(layer->offset.y) + stamp.y + tile->set->cell_height);
    paint_tile(painter, tile, art_matrix_then(stood, to_cell), layer->opacity);
}

static void paint_layer(const map_painter *painter, const art_level_layer *layer)
{
    const art_level *level = painter->level;
    for (int i = 0; i < layer->block_count; i++) {
        const hb_cell_block *block = &layer->blocks[i];
        for (int j = 0; j < block->width * block->height; j++)
            if (block->cells[j] & HB_CELL_TILE)
                paint_stamp(painter, layer,
                            (art_stamp){(block->x + j % block->width) * level->cell_width,
                                        (block->y + j / block->width) * level->cell_height,
                                        block->cells[j], 0});
    }
    for (int i = 0; i < layer->stamp_count; i++)
        paint_stamp(painter, layer, layer->stamps[i]);
    for (int i = 0; i < layer->object_count; i++)
        if (layer->objects[i].tile && !layer->objects[i].is_hidden)
            paint_tile(painter, layer->objects[i].tile, layer->objects[i].place, layer->opacity);
}

// Drawing is clipped to the patch, so a shape that spans two is not filled twice.
static hb_status paint_patch(const map_painter *painter, int x, int y, hb_error *error)
{
    const hb_shape patch = hb_box(0, 0, PATCH_SIDE, PATCH_SIDE);
    const hb_vec2 corner = {(float)x, (float)y};
    hb_map_part first;
    const size_t count = hb_map_overlap(painter->map, &patch, corner, painter->roles, &first, 1);
    if (!count)
        return HB_OK;
    hb_map_part *parts = calloc(count, sizeof *parts);
    if (!parts)
        return art_no_memory(error);
    hb_map_overlap(painter->map, &patch, corner, painter->roles, parts, count);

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
            art_draw_shape(&clip, view, &shape, at, painter->colours[parts[i].role]);
    }
    free(parts);
    return HB_OK;
}

// Lays the roles out in lines from `top` down, and gives the room that they take. With `canvas`
// NULL it only measures.
static hb_pixel_box paint_legend(const map_painter *painter, const art_image *canvas, int top,
                                 int map_width)
{
    hb_pixel_box room = {0, top, LEGEND_GAP, top + LEGEND_HEIGHT};
    const char *role;
    for (int i = 0, x = LEGEND_GAP; (role = hb_map_role(painter->map, i)); i++) {
        if (!(painter->roles >> i & 1))
            continue;
        const int width = art_text_width(role, LEGEND_SIZE) + 2 * LEGEND_GAP;
        if (x > LEGEND_GAP && x + width > hb_max(map_width, LEGEND_WIDTH)) {
            x = LEGEND_GAP;
            room.y1 += LEGEND_HEIGHT - LEGEND_GAP;
        }
        if (canvas)
            art_draw_text(canvas, x, room.y1 - LEGEND_HEIGHT + LEGEND_GAP, LEGEND_SIZE, role,
                          painter->colours[i] | 0xff);
        x += width;
        room.x1 = hb_max(room.x1, x);
    }
    return room;
}

static int within_range(double position)
{
    return (int)fmin(fmax(position, -HB_MAX_POSITION), HB_MAX_POSITION);
}

static hb_pixel_box with_bounds(hb_pixel_box area, art_bounds box)
{
    return art_box_union(
        area, (hb_pixel_box){within_range(floor(box.min.x)), within_range(floor(box.min.y)),
                             within_range(ceil(box.max.x)), within_range(ceil(box.max.y))});
}

// The core's bounds leave out markers, and tile objects that have no shapes.
static hb_pixel_box area_to_show(const art_level *level, const hb_map *map)
{
    hb_pixel_box area = hb_map_get_info(map).bounds;
    for (int i = 0; i < level->layer_count; i++) {
        for (int j = 0; j < level->layers[i].object_count; j++) {
            const art_object *object = &level->layers[i].objects[j];
            if (object->tile && !object->is_hidden)
                area = with_bounds(area, art_rectangle_bounds(object->place, object->tile->width,
                                                              object->tile->height));
        }
    }
    // One that has strayed far from the rest would shrink the picture to nothing.
    const hb_pixel_box solid = area;
    hb_map_entity entity;
    for (int i = 0; hb_map_get_entity(map, i, &entity); i++) {
        const art_point at = {entity.at.x, entity.at.y};
        if (!entity.object_count && !entity.tile &&
            (art_box_is_empty(solid) ||
             (at.x >= solid.x0 - MARKER_REACH && at.x < solid.x1 + MARKER_REACH &&
              at.y >= solid.y0 - MARKER_REACH && at.y < solid.y1 + MARKER_REACH)))
            area = with_bounds(area, (art_bounds){at, {at.x + 1, at.y + 1}});
    }
    return art_box_is_empty(area) ? (hb_pixel_box){0, 0, 1, 1} : area;
}

// In the canvas's pixels, and not so far outside it that a line takes long.
static hb_vec2 on_canvas(const map_painter *painter, double x, double y)
{
    const art_view view = painter->view;
    return (hb_vec2){
        (float)fmin(fmax(view.left + x * view.scale, -HB_MAX_EXTENT), 4 * HB_MAX_EXTENT),
        (float)fmin(fmax(view.top + y * view.scale, -HB_MAX_EXTENT), 4 * HB_MAX_EXTENT)};
}

static void paint_marker(const map_painter *painter, const hb_map_entity *entity)
{
    art_draw_cross(&painter->canvas, painter->view, entity->at, ART_INK);
    hb_vec2 from = {0};
    for (int i = 0; i < entity->point_count; i++) {
        const hb_vec2 to = on_canvas(painter, entity->at.x + entity->points[i].x,
                                     entity->at.y + entity->points[i].y);
        if (i)
            art_draw_line(&painter->canvas, (int)from.x, (int)from.y, (int)to.x, (int)to.y,
                          ART_FAINT_INK);
        from = to;
    }
}

// Each goes just under its entity's position, or further down where that is taken. One that finds
// no room is left out.
static void paint_names(const map_painter *painter)
{
    const int size = painter->view.scale >= 3 ? 2 : 1, height = ART_GLYPH_HEIGHT * size + 1;
    hb_pixel_box taken[MOST_NAMES];
    int count = 0;
    hb_map_entity entity;
    for (int i = 0; count < MOST_NAMES && hb_map_get_entity(painter->map, i, &entity); i++) {
        const hb_vec2 at = on_canvas(painter, entity.at.x, entity.at.y);
        if (!*entity.label.name || at.x < 0 || at.y < 0 || at.x > (float)painter->canvas.width ||
            at.y > (float)painter->canvas.height)
            continue;
        const int width = art_text_width(entity.label.name, size) + 1;
        const int x = hb_max(hb_min((int)at.x + 2, painter->canvas.width - width), 0);
        const int y = hb_max(hb_min((int)at.y + 2, painter->canvas.height - height), 0);
        for (int row = 0, clash = 0; row < NAME_ROWS; row++) {
            const hb_pixel_box box = {x, y + row * height, x + width, y + (row + 1) * height};
            for (clash = 0; clash < count && art_box_is_empty(art_box_common(box, taken[clash]));)
                clash++;
            if (clash < count)
                continue;
            taken[count++] = box;
            art_fill(&painter->canvas, box, (ART_BACKGROUND & ~0xffU) | PLATE_ALPHA);
            art_draw_text(&painter->canvas, x + 1, box.y0 + 1, size, entity.label.name, ART_INK);
            break;
        }
    }
}

static hb_status paint_map(map_painter *painter, int wanted_scale, art_image *out, hb_error *error)
{
    const hb_pixel_box area = area_to_show(painter->level, painter->map);
    const int wide = area.x1 - area.x0, tall = area.y1 - area.y0;
    const double scale = wanted_scale ? wanted_scale : art_choose_scale(hb_max(wide, tall), 1024);
    const int width = (int)ceil(wide * scale), height = (int)ceil(tall * scale);
    const hb_pixel_box legend = paint_legend(painter, NULL, height, width);
    hb_status status = art_canvas_create(hb_max(width, legend.x1), legend.y1, out, error);
    if (status)
        return status;
    painter->canvas = art_crop(out, 0, 0, width, height);
    painter->view = (art_view){-area.x0 * scale, -area.y0 * scale, scale};
    for (int i = 0; i < painter->level->layer_count; i++) {
        const art_level_layer *layer = &painter->level->layers[i];
        if (layer->opacity > 0 && layer->type != ART_LAYER_VALUES)
            paint_layer(painter, layer);
    }
    // Tiles cover everything, so the shapes would be lost against them at full strength.
    art_fill(out, (hb_pixel_box){0, 0, width, height}, (ART_BACKGROUND & ~0xffU) | VEIL_ALPHA);
    for (int y = area.y0; !status && y < area.y1; y += PATCH_SIDE)
        for (int x = area.x0; !status && x < area.x1; x += PATCH_SIDE)
            status = paint_patch(painter, x, y, error);
    hb_map_entity entity;
    for (int i = 0; hb_map_get_entity(painter->map, i, &entity); i++)
        if (!entity.object_count && !entity.tile)
            paint_marker(painter, &entity);
    paint_names(painter);
    paint_legend(painter, out, height, width);
    if (status)
        art_canvas_free(out);
    return status;
}

hb_status art_draw_map(art_level *level, const hb_map *map, const hb_show_options *options,
                       art_image *out, hb_error *error)
{
    *out = (art_image){0};
    const int role = options->role ? hb_map_find_role(map, options->role) : -1;
    map_painter painter = {.level = level, .map = map, .roles = role < 0 ? ~0U : 1U << role};
    const char *names[HB_MAX_ROLES];
    for (int i = 0; i < HB_MAX_ROLES; i++)
        names[i] = hb_map_role(map, i);
    art_colour_roles(names, hb_map_get_info(map).role_count, painter.colours);
    const hb_status status =
        options->role && role < 0
            ? hb_fail(error, HB_ERR_ARGUMENT, "no shape has the role \"%.80s\"", options->role)
            : paint_map(&painter, options->scale, out, error);
    if (status)
        hb_error_locate(error, "%s", level->path);
    return status;
}
