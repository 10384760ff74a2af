// Drawing an Aseprite frame. Alpha rounds as the editor's does, so --alpha cuts the same pixels
// here as in an exported PNG. Every blend mode is drawn as normal, which gives the same alpha.
#include "base/bytes.h"
#include "base/integer.h"
#include "import/aseprite/aseprite.h"

#include <stdlib.h>

typedef struct ase_painter {
    const ase_file *file;
    const ase_palette *palette;
    const ase_cel *next, *end; // The cels still to draw.
    bool uses_opacity;
    art_sprite *sprite;
    hb_error *error;
} ase_painter;

static int scale_by(int value, int opacity)
{
    return (value * opacity + 127) / 255;
}

void ase_blend_pixel(uint8_t *under, const uint8_t *over, int opacity)
{
    const int alpha = scale_by(over[3], opacity);
    if (alpha == 0)
        return;
    const int total = alpha + under[3] - scale_by(under[3], alpha);
    for (int i = 0; i < 3; i++)
        under[i] =
            (uint8_t)(alpha == total ? over[i] : under[i] + (over[i] - under[i]) * alpha / total);
    under[3] = (uint8_t)total;
}

hb_pixel_box ase_cel_box(const ase_file *file, const ase_cel *cel)
{
    const int tileset = file->layers[cel->layer].tileset;
    const int width = cel->width * (tileset < 0 ? 1 : file->tilesets[tileset].width);
    const int height = cel->height * (tileset < 0 ? 1 : file->tilesets[tileset].height);
    const hb_pixel_box box = {hb_max(cel->x, 0), hb_max(cel->y, 0),
                              hb_min(cel->x + width, file->width),
                              hb_min(cel->y + height, file->height)};
    return box.x0 < box.x1 && box.y0 < box.y1 ? box : (hb_pixel_box){0};
}

// Which pixel of the tileset a tilemap shows at (x, y). False if it shows none.
static bool find_tile_pixel(const ase_tileset *set, const ase_cel *cel, int x, int y, size_t *index)
{
    const size_t cell = (size_t)(y / set->height) * (size_t)cel->width + (size_t)(x / set->width);
    const size_t size = (size_t)cel->tile_bytes;
    hb_reader in = {cel->data + cell * size, size, 0, false};
    const uint32_t tile = (uint32_t)hb_read_number(&in, size), id = tile & cel->id_bits;
    x = tile & cel->flip_x_bit ? set->width - 1 - x % set->width : x % set->width;
    y = tile & cel->flip_y_bit ? set->height - 1 - y % set->height : y % set->height;
    const int column = tile & cel->diagonal_bit ? y : x, row = tile & cel->diagonal_bit ? x : y;
    *index = ((size_t)id * (size_t)set->height + (size_t)row) * (size_t)set->width + (size_t)column;
    return id < set->count && (id || !set->zero_is_empty) && column < set->width &&
           row < set->height;
}

static void draw_cel(const ase_painter *painter, const ase_cel *cel, const art_layer *canvas)
{
    const ase_file *file = painter->file;
    const ase_layer *layer = &file->layers[cel->layer];
    const ase_tileset *set = layer->tileset < 0 ? NULL : &file->tilesets[layer->tileset];
    const int opacity = painter->uses_opacity ? scale_by(cel->opacity, layer->opacity) : 255;
    const int clear_index = layer->background ? -1 : file->clear_index;
    const hb_pixel_box box = ase_cel_box(file, cel);
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            size_t index = (size_t)(y - cel->y) * (size_t)cel->width + (size_t)(x - cel->x);
            if (set && !find_tile_pixel(set, cel, x - cel->x, y - cel->y, &index))
                continue;
            const uint8_t *from =
                (set ? set->pixels : cel->data) + index * (size_t)file->pixel_bytes;
            uint8_t *to = art_pixel(&canvas->image, x - canvas->x, y - canvas->y);
            if (file->pixel_bytes == 4)
                ase_blend_pixel(to, from, opacity);
            else if (file->pixel_bytes == 2)
                ase_blend_pixel(to, (const uint8_t[]){from[0], from[0], from[0], from[1]}, opacity);
            else if (*from != clear_index)
                ase_blend_pixel(to, painter->palette->rgba[*from], opacity);
        }
    }
}

// The outermost translucent group between a layer and `group`: `group` itself if there is none, or
// NOT_INSIDE.
enum { NOT_INSIDE = -2 };
static int blended_below(const ase_file *file, int layer, int group)
{
    int found = group;
    for (int at = file->layers[layer].blended; at != group; at = file->layers[at].blended) {
        if (at < 0)
            return NOT_INSIDE;
        found = at;
    }
    return found;
}

static hb_status draw_group(ase_painter *painter, int group, const art_layer *canvas);

// A translucent group is drawn whole, and only then faded.
static hb_status draw_apart(ase_painter *painter, int group, const art_layer *canvas)
{
    const size_t size = canvas->image.stride * (size_t)canvas->image.height;
    hb_status status = art_count_decoded(painter->sprite, size, painter->error);
    if (status)
        return status;
    art_layer apart = *canvas;
    apart.image.rgba = calloc(size, 1);
    if (!apart.image.rgba)
        return art_no_memory(painter->error);
    status = draw_group(painter, group, &apart);
    for (size_t at = 0; !status && at < size; at += 4)
        ase_blend_pixel(canvas->image.rgba + at, apart.image.rgba + at,
                        painter->file->layers[group].opacity);
    free(apart.image.rgba);
    return status;
}

static hb_status draw_group(ase_painter *painter, int group, const art_layer *canvas)
{
    hb_status status = HB_OK;
    while (!status && painter->next < painter->end) {
        const int inner = painter->uses_opacity
                              ? blended_below(painter->file, painter->next->layer, group)
                              : group;
        if (inner == NOT_INSIDE)
            break;
        if (inner == group)
            draw_cel(painter, painter->next++, canvas);
        else
            status = draw_apart(painter, inner, canvas);
    }
    return status;
}

static int compare_depths(const void *first, const void *second)
{
    const ase_cel *a = first, *b = second;
    const int order = (a->layer + a->z) - (b->layer + b->z);
    return order ? order : a->z - b->z;
}

hb_status ase_draw(const ase_file *file, const ase_frame *frame, int target,
                   const art_layer *canvas, art_sprite *sprite, hb_error *error)
{
    ase_cel *cels = calloc((size_t)frame->cel_count + 1, sizeof *cels);
    if (!cels)
        return art_no_memory(error);
    size_t count = 0;
    bool any_blended = false;
    for (int i = 0; i < frame->cel_count; i++) {
        const ase_layer *layer = &file->layers[frame->cels[i].layer];
        if (layer->target != target)
            continue;
        cels[count++] = frame->cels[i];
        any_blended |= layer->blended >= 0;
    }
    // A z-index could split a translucent group, which matters more: order changes only colour.
    if (!any_blended)
        qsort(cels, count, sizeof *cels, compare_depths);
    ase_painter painter = {file,   frame->palette, cels, cels + count, target == ASE_PICTURE,
                           sprite, error};
    const hb_status status = draw_group(&painter, -1, canvas);
    free(cels);
    return status;
}
