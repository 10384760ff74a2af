// Only arithmetic that IEEE 754 defines to the last bit is used, so every machine agrees.
#include "compile/fit/cover.h"

#include <math.h>

// What a form covers between two heights, in cells.
typedef struct band {
    double top, bottom, left, right;
} band;

static void reach(band *row, double x)
{
    row->left = x < row->left ? x : row->left;
    row->right = x > row->right ? x : row->right;
}

static void add_edge(band *row, double x0, double y0, double x1, double y1)
{
    if ((y0 <= row->top && y1 <= row->top) || (y0 >= row->bottom && y1 >= row->bottom))
        return;
    for (int end = 0; end < 2; end++) {
        const double y = end ? y1 : y0;
        const double cut = y < row->top ? row->top : y > row->bottom ? row->bottom : y;
        reach(row, cut == y ? (end ? x1 : x0) : x0 + (x1 - x0) * (cut - y0) / (y1 - y0));
    }
}

static void add_disc(band *row, hb_ivec centre, double radius)
{
    const double above = row->top - centre.y, below = centre.y - row->bottom;
    const double gap = above > 0 ? above : below > 0 ? below : 0;
    if (gap >= radius)
        return;
    const double half = sqrt(radius * radius - gap * gap);
    reach(row, centre.x - half);
    reach(row, centre.x + half);
}

static void add_sides(band *row, hb_ivec a, hb_ivec b, double radius)
{
    const hb_ivec along = hb_ivec_sub(b, a);
    if (!along.y)
        return; // The ends reach further than level sides do.
    const double length = sqrt((double)hb_dot(along, along));
    const double x = radius * along.y / length, y = -radius * along.x / length;
    add_edge(row, a.x + x, a.y + y, b.x + x, b.y + y);
    add_edge(row, a.x - x, a.y - y, b.x - x, b.y - y);
}

art_span art_convex_row(const art_convex *form, int32_t y, art_probe probe)
{
    band row = {(double)y * HB_GRID + probe.from, (double)y * HB_GRID + probe.to, INFINITY,
                -INFINITY};
    const hb_ivec *points = form->points;
    for (int32_t i = 0, before = form->count - 1; i < form->count; before = i++) {
        if (form->radius)
            add_disc(&row, points[i], form->radius);
        else
            add_edge(&row, points[before].x, points[before].y, points[i].x, points[i].y);
    }
    if (form->radius && form->count == 2)
        add_sides(&row, points[0], points[1], form->radius);
    if (row.left >= row.right)
        return (art_span){0, 0};
    return (art_span){(int32_t)floor((row.left - probe.to) / HB_GRID) + 1,
                      (int32_t)ceil((row.right - probe.from) / HB_GRID)};
}

bool art_grid_bounds(const hb_shape *shape, hb_ibox *out)
{
    hb_vec2 min, max;
    if (!hb_shape_bounds(shape, &min, &max))
        return false;
    const hb_ivec low = hb_snap(min), high = hb_snap(max);
    *out = (hb_ibox){low.x, low.y, high.x, high.y};
    return true;
}

art_convex art_convex_box(hb_ibox box)
{
    return (art_convex){
        4, 0, {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}}};
}

art_convex art_convex_of(const hb_shape *shape)
{
    hb_ibox box;
    if ((shape->type == HB_SHAPE_POINT || shape->type == HB_SHAPE_BOX) &&
        art_grid_bounds(shape, &box))
        return art_convex_box(box);
    art_convex form = {.count = shape->count, .radius = hb_units(shape->radius)};
    for (int i = 0; i < shape->count; i++)
        form.points[i] = hb_snap(shape->points[i]);
    return form;
}

static void draw_shape(const hb_shape *shape, hb_ibox bounds, const art_bitmap *bitmap,
                       hb_ivec corner)
{
    if (shape->mask) {
        art_bitmap_draw(bitmap, shape->mask, hb_floor(shape->points[0].x) - corner.x,
                        hb_floor(shape->points[0].y) - corner.y);
        return;
    }
    const art_convex form = art_convex_of(shape);
    const hb_ibox box = hb_ibox_pixels(bounds);
    bool drawn = false;
    for (int32_t y = box.y0; y < box.y1; y++) {
        const art_span run = art_convex_row(&form, y, ART_PIXEL_CENTRE);
        if (run.start < run.end) {
            art_bitmap_fill(bitmap, y - corner.y, run.start - corner.x, run.end - corner.x);
            drawn = true;
        }
    }
    if (drawn)
        return;
    const int32_t x = (bounds.x0 + bounds.x1) >> (HB_GRID_SHIFT + 1);
    const int32_t y = (bounds.y0 + bounds.y1) >> (HB_GRID_SHIFT + 1);
    art_bitmap_fill(bitmap, y - corner.y, x - corner.x, x + 1 - corner.x);
}

hb_status art_cover(art_arena *arena, const hb_shape *shapes, int count, hb_shape *out,
                    hb_error *error)
{
    *out = (hb_shape){.type = HB_SHAPE_INVALID};
    hb_ibox box = ART_NO_BOX, own;
    for (int i = 0; i < count; i++)
        if (art_grid_bounds(&shapes[i], &own))
            box = hb_ibox_union(box, hb_ibox_pixels(own));
    if (box.x0 > box.x1)
        return HB_OK;
    if (hb_max(box.x1 - box.x0, box.y1 - box.y0) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "the shapes span more than %d px", HB_MAX_EXTENT);

    art_bitmap bitmap;
    hb_status status = art_bitmap_create(&bitmap, box.x1 - box.x0, box.y1 - box.y0, error);
    if (status)
        return status;
    for (int i = 0; i < count; i++)
        if (art_grid_bounds(&shapes[i], &own))
            draw_shape(&shapes[i], own, &bitmap, (hb_ivec){box.x0, box.y0});
    const hb_mask *mask;
    status = art_bitmap_finish(&bitmap, arena, &mask, error);
    if (status)
        return status;
    *out = hb_pixels(mask, box.x0, box.y0);
    if (out->type == HB_SHAPE_INVALID)
        return hb_fail(error, HB_ERR_LIMIT, "the shapes reach more than %d px from the origin",
                       HB_MAX_EXTENT);
    return HB_OK;
}
