#include "document/sprite.h"

#include "base/names.h"
#include "files/file.h"

#include <inttypes.h>
#include <string.h>

hb_status art_count_decoded(art_sprite *sprite, uint64_t bytes, hb_error *error)
{
    if (bytes > ART_MAX_DECODED_BYTES - sprite->decoded_bytes)
        return hb_fail(error, HB_ERR_LIMIT, "it decodes to more than the limit of %d GiB",
                       (int)(ART_MAX_DECODED_BYTES >> 30));
    sprite->decoded_bytes += bytes;
    return HB_OK;
}

hb_status art_add_image(art_sprite *sprite, int64_t width, int64_t height, const char *path,
                        art_image *out, hb_error *error)
{
    if (width < 1 || height < 1 || width > HB_MAX_EXTENT || height > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT,
                       "the picture is %" PRId64 "x%" PRId64 "; the limit is 1 to %d pixels a side",
                       width, height, HB_MAX_EXTENT);
    const hb_status status = art_count_decoded(sprite, (uint64_t)(width * height * 4), error);
    if (status)
        return status;
    art_arena *arena = &sprite->arena;
    *out = (art_image){art_allocate(arena, (size_t)(width * height), 4), (int)width, (int)height,
                       (size_t)width * 4};
    const char *copy = path ? art_format(arena, "%s", path) : NULL;
    art_owned_image *owned = NULL;
    if (out->rgba && (copy || !path))
        owned = ART_APPEND(arena, sprite->images, sprite->image_count);
    if (!owned)
        return art_no_memory(error);
    *owned = (art_owned_image){*out, copy};
    return HB_OK;
}

hb_status art_add_keyed_image(art_sprite *sprite, int width, int height, art_image *out,
                              hb_error *error)
{
    const hb_status status = art_add_image(sprite, width, height, NULL, out, error);
    sprite->keyed_count = sprite->image_count;
    return status;
}

static hb_status copy_name(art_arena *arena, const char **name, const char *what, hb_error *error)
{
    const hb_status status = hb_check_name(*name, what, error);
    if (status)
        return status;
    *name = art_format(arena, "%s", *name);
    return *name ? HB_OK : art_no_memory(error);
}

hb_status art_add_kind(art_sprite *sprite, const char *name, art_kind **out, hb_error *error)
{
    const hb_status status = copy_name(&sprite->arena, &name, "kind", error);
    if (status)
        return status;
    *out = ART_APPEND(&sprite->arena, sprite->kinds, sprite->kind_count);
    if (!*out)
        return art_no_memory(error);
    (*out)->name = name;
    return HB_OK;
}

hb_status art_add_frame(art_sprite *sprite, art_kind *kind, art_frame **out, hb_error *error)
{
    if (kind->frame_count == HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "there are more than %d frames", HB_MAX_TABLE_ITEMS);
    const hb_status status = art_count_decoded(sprite, sizeof **out, error);
    if (status)
        return status;
    *out = ART_APPEND(&sprite->arena, kind->frames, kind->frame_count);
    return *out ? HB_OK : art_no_memory(error);
}

hb_shape art_rebuild_shape(const hb_shape *shape)
{
    const hb_vec2 a = shape->points[0], b = shape->points[1];
    switch (shape->type) {
    case HB_SHAPE_POINT:
        return hb_point(a.x, a.y);
    case HB_SHAPE_BOX:
        return hb_box(a.x, a.y, b.x, b.y);
    case HB_SHAPE_CIRCLE:
        return hb_circle(a.x, a.y, shape->radius);
    case HB_SHAPE_CAPSULE:
        return hb_capsule(a.x, a.y, b.x, b.y, shape->radius);
    case HB_SHAPE_POLYGON:
        return hb_polygon(shape->points, shape->count);
    default:
        return hb_within(a.x, HB_MAX_EXTENT) && hb_within(a.y, HB_MAX_EXTENT)
                   ? hb_pixels(shape->mask, hb_floor(a.x), hb_floor(a.y))
                   : (hb_shape){.type = HB_SHAPE_INVALID};
    }
}

hb_status art_add_part(art_sprite *sprite, art_frame *frame, const char *role, hb_shape shape,
                       hb_error *error)
{
    if (frame->part_count == HB_MAX_FRAME_PARTS)
        return hb_fail(error, HB_ERR_LIMIT, "there are more than %d parts", HB_MAX_FRAME_PARTS);
    shape = art_rebuild_shape(&shape);
    if (shape.type == HB_SHAPE_INVALID)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the shape is invalid: numbers must be within %d px, a radius not negative, "
                       "a mask not NULL, and a polygon convex with 3 to %d vertices",
                       HB_MAX_EXTENT, HB_MAX_VERTICES);
    hb_status status = art_count_decoded(sprite, sizeof(hb_part), error);
    if (!status)
        status = copy_name(&sprite->arena, &role, "role", error);
    if (status)
        return status;
    int count = frame->part_count;
    hb_part *part = ART_APPEND(&sprite->arena, frame->part_labels, count)
                        ? ART_APPEND(&sprite->arena, frame->parts, frame->part_count)
                        : NULL;
    if (!part)
        return art_no_memory(error);
    *part = (hb_part){role, shape};
    return HB_OK;
}

hb_status art_add_layer(art_sprite *sprite, art_frame *frame, art_layer layer, hb_error *error)
{
    const hb_status status = copy_name(&sprite->arena, &layer.role, "role", error);
    if (status)
        return status;
    art_layer *added = ART_APPEND(&sprite->arena, frame->layers, frame->layer_count);
    if (!added)
        return art_no_memory(error);
    *added = layer;
    return HB_OK;
}

hb_status art_copy_clip(art_arena *arena, hb_clip *clip, hb_error *error)
{
    int *frames = art_allocate(arena, (size_t)clip->frame_count, sizeof *frames);
    if (!frames)
        return art_no_memory(error);
    if (clip->frame_count)
        memcpy(frames, clip->frames, (size_t)clip->frame_count * sizeof *frames);
    clip->frames = frames;
    return copy_name(arena, &clip->name, "clip", error);
}

hb_status art_add_clip(art_sprite *sprite, art_kind *kind, hb_clip clip, hb_error *error)
{
    hb_status status = art_count_decoded(sprite, (uint64_t)clip.frame_count * sizeof(int), error);
    if (!status)
        status = art_copy_clip(&sprite->arena, &clip, error);
    if (status)
        return status;
    int count = kind->clip_count;
    hb_clip *added = ART_APPEND(&sprite->arena, kind->clip_data, count)
                         ? ART_APPEND(&sprite->arena, kind->clips, kind->clip_count)
                         : NULL;
    if (!added)
        return art_no_memory(error);
    *added = clip;
    return HB_OK;
}

void art_sprite_free(art_sprite *sprite)
{
    art_arena_free(&sprite->arena);
    *sprite = (art_sprite){0};
}
