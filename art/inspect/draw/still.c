#include "inspect/draw/still.h"

#include "compile/fit/cover.h"

#include <string.h>

art_still art_still_of(const art_baked *kind, int frame)
{
    const art_frame *art = &kind->art->frames[frame];
    const hb_frame *baked = &kind->baked->frames[frame];
    return (art_still){kind->baked->name,
                       frame,
                       *baked,
                       art->image,
                       art->trim_x - hb_floor(baked->origin.x),
                       art->trim_y - hb_floor(baked->origin.y)};
}

hb_status art_keep_still(art_arena *arena, art_still *still, hb_error *error)
{
    if (!still->image.rgba)
        return HB_OK;
    art_image copy = still->image;
    copy.stride = (size_t)copy.width * 4;
    copy.rgba = art_allocate(arena, (size_t)copy.height, copy.stride);
    if (!copy.rgba)
        return art_no_memory(error);
    for (int y = 0; y < copy.height; y++)
        memcpy(art_pixel(&copy, 0, y), art_pixel(&still->image, 0, y), copy.stride);
    still->image = copy;
    return HB_OK;
}

hb_status art_keep_only_role(art_arena *arena, art_still *still, const char *role, hb_error *error)
{
    hb_frame *frame = &still->frame;
    hb_part *parts = art_allocate(arena, (size_t)frame->part_count, sizeof *parts);
    if (!parts)
        return art_no_memory(error);
    int count = 0;
    for (int i = 0; i < frame->part_count; i++)
        if (strcmp(frame->parts[i].role, role) == 0)
            parts[count++] = frame->parts[i];
    frame->parts = parts;
    frame->part_count = count;
    return HB_OK;
}

hb_pixel_box art_still_picture(const art_still *still)
{
    return art_box_move((hb_pixel_box){0, 0, still->frame.width, still->frame.height},
                        -hb_floor(still->frame.origin.x), -hb_floor(still->frame.origin.y));
}

hb_pixel_box art_still_extent(const art_still *still)
{
    const hb_pixel_box image = {0, 0, still->image.width, still->image.height};
    hb_pixel_box box =
        art_box_union(art_still_picture(still), art_box_move(image, still->x, still->y));
    for (int i = 0; i < still->frame.part_count; i++)
        box = art_box_union(box, art_shape_extent(&still->frame.parts[i].shape, (hb_vec2){0, 0}));
    return art_box_is_empty(box) ? (hb_pixel_box){0, 0, 1, 1} : box;
}

hb_pixel_box art_shape_extent(const hb_shape *shape, hb_vec2 at)
{
    hb_ibox box;
    if (!art_grid_bounds(shape, &box))
        return (hb_pixel_box){0};
    if (shape->mask)
        at = (hb_vec2){(float)hb_floor(at.x), (float)hb_floor(at.y)};
    box = hb_ibox_pixels(hb_ibox_move(box, hb_snap(at)));
    return (hb_pixel_box){box.x0, box.y0, box.x1, box.y1};
}

hb_pixel_box art_box_union(hb_pixel_box a, hb_pixel_box b)
{
    if (art_box_is_empty(a) || art_box_is_empty(b))
        return art_box_is_empty(a) ? b : a;
    return (hb_pixel_box){hb_min(a.x0, b.x0), hb_min(a.y0, b.y0), hb_max(a.x1, b.x1),
                          hb_max(a.y1, b.y1)};
}

hb_pixel_box art_box_move(hb_pixel_box box, int x, int y)
{
    return (hb_pixel_box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

hb_pixel_box art_box_common(hb_pixel_box a, hb_pixel_box b)
{
    return (hb_pixel_box){hb_max(a.x0, b.x0), hb_max(a.y0, b.y0), hb_min(a.x1, b.x1),
                          hb_min(a.y1, b.y1)};
}
