// From an atlas's regions to frames: undoing their packing, turning and trimming.
#include "base/integer.h"
#include "files/file.h"
#include "files/path.h"
#include "import/atlas/atlas.h"
#include "import/picture/picture.h"

#include <string.h>

hb_status atlas_find_picture(const atlas_page *page, const art_context *context, art_arena *arena,
                             const char **out, hb_error *error)
{
    const char *named = page->picture ? page->picture : "";
    // The name may have Windows' slashes, a web loader's query, or the artist's own folders.
    char *relative = art_format(arena, "%.*s", (int)strcspn(named, "?"), named);
    if (!relative)
        return art_no_memory(error);
    for (char *slash = relative; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const int stem = (int)(art_extension(page->path) - page->path);
    const char *guesses[] = {
        art_path_beside(arena, page->path, relative),
        art_path_beside(arena, page->path, page->alias ? page->alias : relative),
        art_path_beside(arena, page->path, art_base_name(relative)),
        art_format(arena, "%.*s.png", stem, page->path),
        art_format(arena, "%.*s.webp", stem, page->path),
        art_format(arena, "%.*s.bmp", stem, page->path),
        art_format(arena, "%.*s.tga", stem, page->path)};
    enum { NAMED, ALIAS, BASE_NAME, OWN_NAME, GUESSES = HB_COUNT_OF(guesses) };
    for (int i = 0; i < GUESSES; i++)
        if (!guesses[i])
            return art_no_memory(error);

    const int first = *named ? NAMED : OWN_NAME;
    int guess = first;
    while (guess < GUESSES && !art_file_exists(guesses[guess], context))
        guess++;
    *out = guesses[guess < GUESSES ? guess : first];
    if (guess == GUESSES && !(*out = art_find_any_case(arena, context, *out)))
        return art_no_memory(error);
    if (*named && *out != guesses[NAMED] && *out != guesses[ALIAS])
        art_warn(context, page->path, "its picture \"%s\" is not there, so %s is read instead",
                 named, *out);
    return HB_OK;
}

static float side_of(hb_vec2 a, hb_vec2 b, int x, int y)
{
    return (b.x - a.x) * ((float)y + 0.5f - a.y) - (b.y - a.y) * ((float)x + 0.5f - a.x);
}

// Copies the pixels whose centres lie in a triangle.
static hb_status copy_triangle(const hb_vec2 *corners, const art_image *from, const art_image *to,
                               art_sprite *sprite, hb_error *error)
{
    hb_pixel_box box = {to->width, to->height, 0, 0};
    for (int i = 0; i < 3; i++) {
        const int x = (int)corners[i].x, y = (int)corners[i].y;
        box = (hb_pixel_box){hb_max(hb_min(box.x0, x), 0), hb_max(hb_min(box.y0, y), 0),
                             hb_min(hb_max(box.x1, x + 1), to->width),
                             hb_min(hb_max(box.y1, y + 1), to->height)};
    }
    const int area = hb_max(box.x1 - box.x0, 0) * hb_max(box.y1 - box.y0, 0);
    const hb_status status = art_count_decoded(sprite, (uint64_t)area, error);
    for (int y = box.y0; !status && y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++) {
            const float a = side_of(corners[0], corners[1], x, y);
            const float b = side_of(corners[1], corners[2], x, y);
            const float c = side_of(corners[2], corners[0], x, y);
            if ((a >= 0 && b >= 0 && c >= 0) != (a <= 0 && b <= 0 && c <= 0))
                memcpy(art_pixel(to, x, y), art_pixel(from, x, y), 4);
        }
    return status;
}

// Sprites packed by their outlines reach into each other's rectangles.
static hb_status cut_mesh(const atlas_region *region, art_sprite *sprite, art_image *image,
                          hb_error *error)
{
    const art_image packed = *image;
    hb_status status = art_add_keyed_image(sprite, packed.width, packed.height, image, error);
    for (int i = 0; !status && i < region->corner_count; i += 3) {
        hb_vec2 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = (hb_vec2){region->corners[i + k].x - (float)region->x,
                                   region->corners[i + k].y - (float)region->y};
        status = copy_triangle(corners, &packed, image, sprite, error);
    }
    return status;
}

// The frame's image is a view of `sheet`, or a new one of the sprite's.
static hb_status cut_region(const atlas_region *region, const art_image *sheet, art_sprite *sprite,
                            art_frame *frame, hb_error *error)
{
    *frame = (art_frame){.label.name = region->name,
                         .trim_x = region->trim_x,
                         .trim_y = region->trim_y,
                         .width = region->source_width,
                         .height = region->source_height,
                         .origin = region->origin,
                         .ms = region->ms};
    if (!region->width || !region->height)
        return HB_OK;
    const art_turn undo = region->undo;
    const int width = undo.transpose ? region->height : region->width;
    const int height = undo.transpose ? region->width : region->height;
    if (region->x + width > sheet->width || region->y + height > sheet->height)
        return hb_fail(error, HB_ERR_FORMAT, "it takes %dx%d at %d,%d, but the picture is %dx%d",
                       width, height, region->x, region->y, sheet->width, sheet->height);
    frame->image = art_crop(sheet, region->x, region->y, width, height);
    // Frames may overlap, so their area is not bounded by the sheet's.
    hb_status status = art_count_decoded(sprite, (uint64_t)width * (uint64_t)height, error);
    if (!status && region->corner_count)
        status = cut_mesh(region, sprite, &frame->image, error);
    if (status || !(undo.transpose || undo.flip_x || undo.flip_y))
        return status;
    const art_image stored = frame->image;
    status = art_add_keyed_image(sprite, region->width, region->height, &frame->image, error);
    if (!status)
        art_copy_turned(&stored, undo, &frame->image);
    return status;
}

static void check_page(const atlas_page *page, const char *path, const art_image *sheet,
                       const art_context *context)
{
    if ((page->width || page->height) &&
        (page->width != sheet->width || page->height != sheet->height))
        art_warn(context, page->path, "it was made for a picture of %dx%d, but %s is %dx%d",
                 page->width, page->height, path, sheet->width, sheet->height);
    if (page->scale > 0 && page->scale != 1)
        art_warn(context, page->path,
                 "its scale is %g, and the shapes are in its own pixels; if the game draws it at "
                 "full size, pose them with a scale of %g",
                 page->scale, 1 / page->scale);
}

static hb_status cut_page(const art_options *options, const art_atlas *atlas,
                          const atlas_page *page, art_sprite *sprite, art_frame *frames,
                          hb_error *error)
{
    art_sprite passing = {.decoded_bytes = sprite->decoded_bytes};
    const bool reduces = options->masks_only && atlas->page_count > 1 && !atlas->aseprite_meta;
    art_sprite *pixels = reduces ? &passing : sprite;
    const char *path;
    art_image sheet;
    hb_status status = atlas_find_picture(page, options->context, &sprite->arena, &path, error);
    if (!status)
        status = art_load_picture(path, options, pixels, &sheet, error);
    if (!status) {
        check_page(page, path, &sheet, options->context);
        art_key_images(pixels, options);
    }
    for (int i = page->first; !status && i < page->first + page->count; i++) {
        status = cut_region(&atlas->regions[i], &sheet, pixels, &frames[i], error);
        if (!status && reduces)
            status = art_reduce_to_masks(sprite, &frames[i], error);
        if (status)
            atlas_locate(atlas, page, i, error);
    }
    if (passing.decoded_bytes > sprite->decoded_bytes)
        sprite->decoded_bytes = passing.decoded_bytes;
    art_sprite_free(&passing);
    return status;
}

hb_status atlas_cut(const art_source *source, const art_atlas *atlas, art_sprite *sprite,
                    art_frame **out, hb_error *error)
{
    *out = art_allocate(&sprite->arena, (size_t)atlas->region_count, sizeof **out);
    hb_status status = *out ? HB_OK : art_no_memory(error);
    for (const atlas_page *page = atlas->pages; !status && page < atlas->pages + atlas->page_count;
         page++) {
        status = cut_page(source->options, atlas, page, sprite, *out, error);
        if (status && page->path != source->input->path)
            hb_error_locate(error, "%s", page->path);
    }
    return status;
}
