#include "inspect/draw/encounter.h"

#include "geometry/form.h"
#include "inspect/draw/canvas.h"

#include <math.h>
#include <stdio.h>

#define COLOUR_A 0x4ade8018U
#define COLOUR_B 0xffd23f18U
#define COLOUR_SHARED 0xff1f4bffU

enum { PADDING = 16, TEXT_SIZE = 2, LINE = (ART_GLYPH_HEIGHT + 2) * TEXT_SIZE };

typedef struct placed_form {
    hb_form form;
    hb_ivec at;
} placed_form;

// Where shared pixels are marked.
typedef struct marker {
    const art_image *canvas;
    art_view view;
} marker;

static bool reaches_into(const placed_form *placed, int x0, int x1, int y)
{
    hb_form row;
    hb_form_from_box((hb_ibox){0, 0, (x1 - x0) * HB_GRID, HB_GRID}, &row);
    return hb_forms_overlap(&placed->form, placed->at, &row, (hb_ivec){x0 * HB_GRID, y * HB_GRID});
}

// Halves a stretch of a row until it is down to runs that both shapes fill. A convex shape that
// reaches into both ends of a stretch reaches into all of it.
static void find_shared(const placed_form *both, int x0, int x1, int y, const marker *marks,
                        art_contact *contact)
{
    bool filled = true;
    for (int i = 0; i < 2; i++) {
        if (!reaches_into(&both[i], x0, x1, y))
            return;
        filled = filled && both[i].form.type != HB_FORM_MASK &&
                 reaches_into(&both[i], x0, x0 + 1, y) && reaches_into(&both[i], x1 - 1, x1, y);
    }
    if (!filled && x1 - x0 > 1) {
        find_shared(both, x0, x0 + (x1 - x0) / 2, y, marks, contact);
        find_shared(both, x0 + (x1 - x0) / 2, x1, y, marks, contact);
        return;
    }
    if (!contact->pixels) {
        contact->first_x = x0;
        contact->first_y = y;
    }
    contact->pixels += x1 - x0;
    if (marks)
        art_fill_area(marks->canvas, marks->view, (hb_pixel_box){x0, y, x1, y + 1}, COLOUR_SHARED);
}

static art_contact measure_contact(const art_encounter *encounter, int part_a, int part_b,
                                   const marker *marks)
{
    const hb_shape *a = &encounter->a.frame.parts[part_a].shape;
    const hb_shape *b = &encounter->b.frame.parts[part_b].shape;
    art_contact contact = {.part_a = part_a, .part_b = part_b};
    if (a->mask && b->mask && !marks) {
        const int dx = hb_floor(encounter->at.x) + (int)(b->points[0].x - a->points[0].x);
        const int dy = hb_floor(encounter->at.y) + (int)(b->points[0].y - a->points[0].y);
        contact.pixels = hb_mask_overlap_area(a->mask, b->mask, dx, dy);
        hb_mask_overlap_first(a->mask, b->mask, dx, dy, &contact.first_x, &contact.first_y);
        contact.first_x += (int)a->points[0].x;
        contact.first_y += (int)a->points[0].y;
        return contact;
    }
    placed_form both[2] = {{.at = {0, 0}}, {.at = hb_snap(encounter->at)}};
    hb_form_from_shape(a, &both[0].form);
    hb_form_from_shape(b, &both[1].form);
    const hb_pixel_box box =
        art_box_common(art_shape_extent(a, (hb_vec2){0, 0}), art_shape_extent(b, encounter->at));
    for (int y = box.y0; y < box.y1; y++)
        find_shared(both, box.x0, box.x1, y, marks, &contact);
    return contact;
}

static hb_pixel_box box_around_parts(const hb_frame *frame, hb_vec2 at)
{
    hb_pixel_box box = {0};
    for (int i = 0; i < frame->part_count; i++)
        box = art_box_union(box, art_shape_extent(&frame->parts[i].shape, at));
    return box;
}

hb_status art_find_contacts(art_arena *arena, art_encounter *encounter, hb_error *error)
{
    const hb_frame *a = &encounter->a.frame, *b = &encounter->b.frame;
    const hb_vec2 origin = {0, 0};
    encounter->contacts = NULL;
    encounter->contact_count = 0;
    encounter->boxes_hit = !art_box_is_empty(
        art_box_common(box_around_parts(a, origin), box_around_parts(b, encounter->at)));
    for (int i = 0; encounter->boxes_hit && i < a->part_count; i++)
        for (int j = 0; j < b->part_count; j++) {
            if (!hb_overlap(&a->parts[i].shape, origin, &b->parts[j].shape, encounter->at))
                continue;
            art_contact *added = ART_APPEND(arena, encounter->contacts, encounter->contact_count);
            if (!added)
                return art_no_memory(error);
            *added = measure_contact(encounter, i, j, NULL);
        }
    return HB_OK;
}

static void draw_side(const art_image *canvas, art_view view, const art_still *still, hb_vec2 at,
                      art_colour colour)
{
    art_draw_image(canvas, view, &still->image, still->x + hb_floor(at.x),
                   still->y + hb_floor(at.y));
    for (int i = 0; i < still->frame.part_count; i++)
        art_draw_shape(canvas, view, &still->frame.parts[i].shape, at, colour);

    const hb_pixel_box box = box_around_parts(&still->frame, at);
    const int x0 = (int)(view.left + box.x0 * view.scale) - 1;
    const int y0 = (int)(view.top + box.y0 * view.scale) - 1;
    const int x1 = (int)(view.left + box.x1 * view.scale),
              y1 = (int)(view.top + box.y1 * view.scale);
    const hb_pixel_box edges[] = {
        {x0, y0, x1, y0 + 1}, {x1, y0, x1 + 1, y1}, {x0, y1, x1 + 1, y1 + 1}, {x0, y0, x0 + 1, y1}};
    for (size_t i = 0; !art_box_is_empty(box) && i < HB_COUNT_OF(edges); i++)
        art_fill(canvas, edges[i], colour | 0x90);
}

hb_status art_save_encounter(const art_encounter *encounter, int scale, const char *path,
                             hb_error *error)
{
    const char *verdict = encounter->contact_count ? "hit"
                          : encounter->boxes_hit   ? "miss, though the boxes overlap"
                                                   : "miss";
    char label_b[HB_MAX_NAME + 64];
    snprintf(label_b, sizeof label_b, "%s at %.7g,%.7g", encounter->b.kind, (double)encounter->at.x,
             (double)encounter->at.y);
    const char *lines[] = {verdict, encounter->a.kind, label_b};
    const art_colour colours[] = {encounter->contact_count ? COLOUR_SHARED : ART_INK, COLOUR_A,
                                  COLOUR_B};

    const hb_pixel_box extent =
        art_box_union(art_still_extent(&encounter->a),
                      art_box_move(art_still_extent(&encounter->b), hb_floor(encounter->at.x),
                                   hb_floor(encounter->at.y)));
    const int columns = extent.x1 - extent.x0, rows = extent.y1 - extent.y0;
    const double zoom = scale ? scale : art_choose_scale(hb_max(columns, rows), 512);
    const int top = PADDING + (int)HB_COUNT_OF(lines) * LINE + 6;
    int64_t width = (int64_t)ceil(columns * zoom);
    for (size_t i = 0; i < HB_COUNT_OF(lines); i++)
        width = hb_max64(width, art_text_width(lines[i], TEXT_SIZE));

    art_image canvas;
    hb_status status = art_canvas_create(
        width + 2 * PADDING, top + (int64_t)ceil(rows * zoom) + PADDING, &canvas, error);
    if (status)
        return status;
    for (int i = 0; i < (int)HB_COUNT_OF(lines); i++)
        art_draw_text(&canvas, PADDING, PADDING + i * LINE, TEXT_SIZE, lines[i], colours[i] | 0xff);
    const marker marks = {&canvas, {PADDING - extent.x0 * zoom, top - extent.y0 * zoom, zoom}};
    art_draw_checks(&canvas, marks.view, extent);
    draw_side(&canvas, marks.view, &encounter->a, (hb_vec2){0, 0}, COLOUR_A);
    draw_side(&canvas, marks.view, &encounter->b, encounter->at, COLOUR_B);
    for (int i = 0; i < encounter->contact_count; i++)
        measure_contact(encounter, encounter->contacts[i].part_a, encounter->contacts[i].part_b,
                        &marks);
    status = art_save_png(&canvas, path, error);
    art_canvas_free(&canvas);
    return status;
}
