#include "inspect/draw/encounter.h"

#include "export/emit.h"
#include "inspect/draw/canvas.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define COLOUR_A 0x4ade8018U
#define COLOUR_B 0xffd23f18U
#define COLOUR_SHARED 0xff1f4bffU

enum { PADDING = 16, TEXT_SIZE = 2, LINE = (ART_GLYPH_HEIGHT + 2) * TEXT_SIZE };

typedef struct placed_shape {
    const hb_shape *shape;
    hb_vec2 at;
} placed_shape;

// Where shared pixels are marked.
typedef struct marker {
    const art_image *canvas;
    art_view view;
} marker;

static bool reaches_into(const placed_shape *placed, int x0, int x1, int y)
{
    const hb_shape row = hb_box(0, 0, (float)(x1 - x0), 1);
    return hb_overlap(placed->shape, placed->at, &row, (hb_vec2){(float)x0, (float)y});
}

// Halves a stretch of a row until it is down to runs that both shapes fill. A convex shape that
// reaches into both ends of a stretch reaches into all of it.
static void find_shared(const placed_shape *both, int x0, int x1, int y, const marker *marks,
                        art_contact *contact)
{
    bool filled = true;
    for (int i = 0; i < 2; i++) {
        if (!reaches_into(&both[i], x0, x1, y))
            return;
        filled = filled && !both[i].shape->mask && reaches_into(&both[i], x0, x0 + 1, y) &&
                 reaches_into(&both[i], x1 - 1, x1, y);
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
    placed_shape both[2] = {{a, {0, 0}}, {b, encounter->at}};
    const hb_pixel_box box =
        art_box_common(art_shape_extent(a, (hb_vec2){0, 0}), art_shape_extent(b, encounter->at));
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x += HB_MAX_EXTENT)
            find_shared(both, x, hb_min(x + HB_MAX_EXTENT, box.x1), y, marks, &contact);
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
                             const art_context *context, hb_error *error)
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
    status = art_save_png(&canvas, path, context, error);
    art_canvas_free(&canvas);
    return status;
}

static void emit_encounter(art_emitter *json, const art_encounter *found)
{
    art_emit_open(json, NULL, "{");
    art_emit_bool(json, "hit", found->contact_count);
    art_emit_bool(json, "boxes_hit", found->boxes_hit);
    art_emit_open(json, "contacts", "[");
    for (int i = 0; i < found->contact_count; i++) {
        const art_contact *contact = &found->contacts[i];
        art_emit_open(json, NULL, "{");
        art_emit_open(json, "roles", "[");
        art_emit_text(json, NULL, found->a.frame.parts[contact->part_a].role);
        art_emit_text(json, NULL, found->b.frame.parts[contact->part_b].role);
        art_emit_close(json, "]");
        art_emit_int(json, "pixels", contact->pixels);
        art_emit_ints(json, "first", (int[]){contact->first_x, contact->first_y}, 2);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    art_emit_close(json, "}\n");
}

void art_describe_encounter(const art_encounter *found, bool json, art_buffer *out)
{
    if (json) {
        emit_encounter(&(art_emitter){.out = out}, found);
        return;
    }
    art_print(out, "%s\n", found->contact_count ? "hit" : "miss");
    if (!found->contact_count)
        art_print(out, "%s\n",
                  found->boxes_hit ? "their bounding boxes overlap, but the shapes share no area"
                                   : "their bounding boxes do not overlap");
    for (int i = 0; i < found->contact_count; i++) {
        const art_contact *contact = &found->contacts[i];
        art_print_plain(out, "%" PRId64 " pixel%s shared, the first at %d,%d: %s %s and %s %s",
                        contact->pixels, contact->pixels == 1 ? "" : "s", contact->first_x,
                        contact->first_y, found->a.kind, found->a.frame.parts[contact->part_a].role,
                        found->b.kind, found->b.frame.parts[contact->part_b].role);
        art_print(out, "\n");
    }
}
