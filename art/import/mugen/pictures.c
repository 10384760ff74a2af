// Putting a sprite file's pictures where an animation's elements show them.
#include "base/sine.h"
#include "files/file.h"
#include "import/mugen/mugen.h"
#include "import/mugen/sff.h"
#include "import/picture/picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct picture_placer {
    const art_options *options;
    art_sprite *sprite;
    hb_error *error;
    sff_file file;
    art_frame *posed; // Each picture so far, with its axis as its origin.
    int posed_count;
    json_t *index; // From a sprite and a pose to its place in `posed`.
} picture_placer;

typedef struct sprite_pose {
    double scale_x, scale_y, cosine, sine;
} sprite_pose;

// The box around a sprite's posed corners, from its axis.
static hb_status posed_box(const sff_sprite *sprite, const art_image *image, sprite_pose pose,
                           hb_pixel_box *out, hb_error *error)
{
    double low[] = {INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const double x = (corner % 2 * image->width - sprite->axis_x) * pose.scale_x;
        const int row = corner / 2 * image->height;
        const double y = (row - sprite->axis_y) * pose.scale_y;
        const double at[] = {x * pose.cosine - y * pose.sine, x * pose.sine + y * pose.cosine};
        for (int i = 0; i < 2; i++) {
            low[i] = fmin(low[i], floor(at[i]));
            high[i] = fmax(high[i], ceil(at[i]));
        }
    }
    if (!(fmax(fmax(-low[0], -low[1]), fmax(high[0], high[1])) <= HB_MAX_EXTENT))
        return hb_fail(error, HB_ERR_LIMIT, "sprite %d,%d reaches more than %d px from its axis",
                       sprite->group, sprite->number, HB_MAX_EXTENT);
    *out = (hb_pixel_box){(int)low[0], (int)low[1], (int)high[0], (int)high[1]};
    return HB_OK;
}

// As for a mask in the core, a pixel takes the one that its centre falls on.
static void draw_posed(const sff_sprite *sprite, const art_image *from, sprite_pose pose,
                       hb_pixel_box box, const art_image *to)
{
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++) {
            const double dx = box.x0 + x + 0.5, dy = box.y0 + y + 0.5;
            const double u = (dx * pose.cosine + dy * pose.sine) / pose.scale_x + sprite->axis_x;
            const double v = (dy * pose.cosine - dx * pose.sine) / pose.scale_y + sprite->axis_y;
            if (u >= 0 && v >= 0 && u < from->width && v < from->height)
                memcpy(art_pixel(to, x, y), art_pixel(from, (int)u, (int)v), 4);
        }
}

static hb_status pose_sprite(const picture_placer *placer, const sff_sprite *sprite,
                             const mugen_element *element, art_sprite *pixels, art_frame *out)
{
    const hb_rotation turn = hb_rotation_of(-element->angle);
    const sprite_pose pose = {element->scale.x, element->scale.y,
                              ldexp(turn.cosine, -HB_SINE_SHIFT), ldexp(turn.sine, -HB_SINE_SHIFT)};
    art_image image;
    hb_pixel_box box;
    hb_status status = sff_decode(&placer->file, sprite, pixels, &image, placer->error);
    if (status || !image.rgba)
        return status;
    art_key_images(pixels, placer->options);
    status = posed_box(sprite, &image, pose, &box, placer->error);
    if (status || pose.scale_x == 0 || pose.scale_y == 0 || box.x0 == box.x1 || box.y0 == box.y1)
        return status;
    *out = (art_frame){.image = image,
                       .width = box.x1 - box.x0,
                       .height = box.y1 - box.y0,
                       .origin = {(float)-box.x0, (float)-box.y0}};
    if (pose.scale_x == 1 && pose.scale_y == 1 && element->angle == 0)
        return HB_OK;
    status = art_add_keyed_image(pixels, out->width, out->height, &out->image, placer->error);
    if (!status)
        draw_posed(sprite, &image, pose, box, &out->image);
    return status;
}

// A character has thousands of sprites, so without an onlooker each is let go once it has a mask.
static hb_status add_posed(picture_placer *placer, const sff_sprite *sprite,
                           const mugen_element *element)
{
    art_sprite *owner = placer->sprite, passing = {0};
    art_frame *posed = ART_APPEND(&owner->arena, placer->posed, placer->posed_count);
    if (!posed)
        return art_no_memory(placer->error);
    if (!placer->options->masks_only)
        return pose_sprite(placer, sprite, element, owner, posed);
    hb_status status = pose_sprite(placer, sprite, element, &passing, posed);
    if (!status)
        status = art_count_decoded(owner, passing.decoded_bytes / 4, placer->error);
    if (!status)
        status = art_reduce_to_masks(owner, posed, placer->error);
    art_sprite_free(&passing);
    return status;
}

static hb_status find_posed(picture_placer *placer, const sff_sprite *sprite,
                            const mugen_element *element, const art_frame **out)
{
    char key[128];
    snprintf(key, sizeof key, "%d %a %a %a", sprite->index, (double)element->scale.x,
             (double)element->scale.y, (double)element->angle);
    const json_t *known = json_object_get(placer->index, key);
    const int index = known ? (int)json_integer_value(known) : placer->posed_count;
    if (!known && json_object_set_new(placer->index, key, json_integer(index)))
        return art_no_memory(placer->error);
    const hb_status status = known ? HB_OK : add_posed(placer, sprite, element);
    *out = status ? NULL : &placer->posed[index];
    return status;
}

// The frame's boxes are from the character's axis, which stays the origin.
static hb_status place_picture(const picture_placer *placer, const art_frame *posed,
                               const mugen_element *element, bool collides, art_frame *frame)
{
    const hb_vec2 origin = {posed->origin.x - (float)element->x,
                            posed->origin.y - (float)element->y};
    frame->image = posed->image;
    if (collides) {
        frame->origin = origin;
        frame->width = posed->width;
        frame->height = posed->height;
    } else {
        frame->trim_x = -(int)origin.x;
        frame->trim_y = -(int)origin.y;
    }
    hb_shape *mask =
        posed->part_count ? art_allocate(&placer->sprite->arena, 1, sizeof *mask) : NULL;
    if (posed->part_count && !mask)
        return art_no_memory(placer->error);
    if (mask) {
        const hb_shape *own = &posed->parts[0].shape;
        *mask = hb_pixels(own->mask, (int)own->points[0].x + element->x,
                          (int)own->points[0].y + element->y);
        if (mask->type == HB_SHAPE_INVALID)
            return art_too_far(placer->error);
    }
    frame->silhouette = mask && !collides ? mask : posed->silhouette;
    if (!collides) {
        // An empty layer, so that the pixels do not become the body.
        return art_add_layer(placer->sprite, frame, (art_layer){.role = ART_BODY_ROLE},
                             placer->error);
    }
    const hb_status status =
        mask ? art_add_part(placer->sprite, frame, ART_BODY_ROLE, *mask, placer->error) : HB_OK;
    // The body comes first, as it does when it is made from `image`.
    for (int i = frame->part_count - 1; mask && !status && i > 0; i--) {
        const hb_part body = frame->parts[i];
        frame->parts[i] = frame->parts[i - 1];
        frame->parts[i - 1] = body;
    }
    return status;
}

static hb_status place_pictures(picture_placer *placer, const char *path,
                                const mugen_element *elements, bool collides)
{
    art_kind *kind = placer->sprite->kinds;
    const mugen_element *first_missing = NULL;
    int missing = 0;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < kind->frame_count; i++) {
        const mugen_element *element = &elements[i];
        const sff_sprite *sprite = sff_find(&placer->file, element->group, element->number);
        // A negative number is the way to show nothing.
        if (!sprite && element->group >= 0 && element->number >= 0 && !missing++)
            first_missing = element;
        const art_frame *posed = NULL;
        if (sprite)
            status = find_posed(placer, sprite, element, &posed);
        if (posed && posed->width)
            status = place_picture(placer, posed, element, collides, &kind->frames[i]);
        if (status)
            hb_error_locate(placer->error, "for line %d of the animations", element->line);
    }
    if (!status && first_missing)
        art_warn(placer->options->context, path,
                 "it lacks sprite %d,%d, for line %d of the animations; %d element%s no picture",
                 first_missing->group, first_missing->number, first_missing->line, missing,
                 missing == 1 ? " has" : "s have");
    return status;
}

hb_status mugen_add_pictures(const char *path, const mugen_element *elements, bool collides,
                             const art_options *options, art_sprite *sprite, hb_error *error)
{
    picture_placer placer = {
        .options = options, .sprite = sprite, .error = error, .index = json_object()};
    art_buffer content = {0};
    hb_status status = placer.index ? art_load_companion(path, options->context, &content, error)
                                    : art_no_memory(error);
    if (!status)
        status = sff_open((const uint8_t *)content.data, content.size, &sprite->arena, &placer.file,
                          error);
    if (!status)
        status = place_pictures(&placer, path, elements, collides);
    if (status)
        hb_error_locate(error, "%s", path);
    art_buffer_free(&content);
    json_decref(placer.index);
    return status;
}
