#include "inspect/draw/gallery.h"

#include "base/integer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PADDING = 12, TEXT_SIZE = 2, LINE = (ART_GLYPH_HEIGHT + 1) * TEXT_SIZE };

typedef struct art_gallery {
    int scale;
    art_image *cards;
    int card_count;
    int64_t pixels;
    art_arena arena;
} art_gallery;

typedef struct card_labels {
    char title[HB_MAX_NAME + 16];
    const char *roles[HB_MAX_ROLES];
    int role_count;
    int width;
} card_labels;

static void label_card(const art_still *still, bool numbered, card_labels *out)
{
    *out = (card_labels){.role_count = 0};
    if (numbered)
        snprintf(out->title, sizeof out->title, "%s %d", still->kind, still->number);
    else
        snprintf(out->title, sizeof out->title, "%s", still->kind);
    out->width = art_text_width(out->title, TEXT_SIZE);
    for (int i = 0; i < still->frame.part_count && out->role_count < HB_MAX_ROLES; i++) {
        const char *role = still->frame.parts[i].role;
        int known = 0;
        while (known < out->role_count && strcmp(out->roles[known], role) != 0)
            known++;
        out->roles[known] = role;
        out->role_count += known == out->role_count;
        out->width = hb_max(out->width, LINE + art_text_width(role, TEXT_SIZE));
    }
}

static void draw_card(const art_image *card, art_view view, const art_still *still,
                      const card_labels *labels)
{
    art_draw_text(card, PADDING, PADDING, TEXT_SIZE, labels->title, ART_INK);
    art_draw_checks(card, view, art_still_picture(still));
    art_draw_image(card, view, &still->image, still->x, still->y);
    for (int i = 0; i < still->frame.part_count; i++) {
        const hb_part *part = &still->frame.parts[i];
        art_draw_shape(card, view, &part->shape, (hb_vec2){0, 0}, art_role_colour(part->role));
    }
    art_draw_cross(card, view, (hb_vec2){0, 0}, ART_INK);
    for (int i = 0; i < labels->role_count; i++) {
        const int y = card->height - PADDING - (labels->role_count - i) * LINE + 6;
        const art_colour colour = art_role_colour(labels->roles[i]) | 0xff;
        art_fill(card, (hb_pixel_box){PADDING, y + 2, PADDING + 12, y + 14}, colour);
        art_draw_text(card, PADDING + LINE, y, TEXT_SIZE, labels->roles[i], colour);
    }
}

static hb_status add_card(art_gallery *gallery, const art_still *still, bool numbered,
                          hb_pixel_box extent, double scale, hb_error *error)
{
    card_labels labels;
    label_card(still, numbered, &labels);
    const int top = PADDING + LINE + 4;
    const int64_t width =
        hb_max64((int64_t)ceil((extent.x1 - extent.x0) * scale), labels.width) + 2 * PADDING;
    const int64_t height = top + (int64_t)ceil((extent.y1 - extent.y0) * scale) +
                           labels.role_count * LINE + PADDING + 2;
    gallery->pixels += width * height;
    if (gallery->pixels > ART_MAX_CANVAS_PIXELS / 2)
        return hb_fail(error, HB_ERR_LIMIT,
                       "kind \"%s\" takes the picture past its limit; choose less with --kind or "
                       "--frame, or a smaller --scale",
                       still->kind);
    art_image *card = ART_APPEND(&gallery->arena, gallery->cards, gallery->card_count);
    if (!card)
        return art_no_memory(error);
    const hb_status status = art_canvas_create(width, height, card, error);
    if (!status)
        draw_card(card, (art_view){PADDING - extent.x0 * scale, top - extent.y0 * scale, scale},
                  still, &labels);
    return status;
}

static hb_status art_gallery_add(art_gallery *gallery, const art_baked *kind, int first, int count,
                                 hb_error *error)
{
    hb_pixel_box extent = {0};
    for (int i = first; i < first + count; i++) {
        const art_still still = art_still_of(kind, i);
        extent = art_box_union(extent, art_still_extent(&still));
    }
    const int side = hb_max(extent.x1 - extent.x0, extent.y1 - extent.y0);
    const double scale =
        gallery->scale ? gallery->scale : art_choose_scale(side, count > 32 ? 128 : 288);
    hb_status status = HB_OK;
    for (int i = first; !status && i < first + count; i++) {
        const art_still still = art_still_of(kind, i);
        status = add_card(gallery, &still, kind->baked->frame_count > 1, extent, scale, error);
    }
    return status;
}

// Returns the box that the cards fill. With no canvas it only measures.
static hb_pixel_box place_cards(const art_gallery *gallery, const art_image *canvas)
{
    const int row_width = hb_max((int)(1.4 * sqrt((double)gallery->pixels)), 1300);
    hb_pixel_box filled = {0};
    for (int i = 0, x = 0, y = 0; i < gallery->card_count; i++) {
        const art_image *card = &gallery->cards[i];
        if (x + card->width > row_width) {
            x = 0;
            y = filled.y1;
        }
        for (int row = 0; canvas && row < card->height; row++)
            memcpy(art_pixel(canvas, x, y + row), art_pixel(card, 0, row), card->stride);
        filled = art_box_union(filled, (hb_pixel_box){x, y, x + card->width, y + card->height});
        x += card->width;
    }
    return filled;
}

hb_status art_draw_gallery(const art_baked *kinds, int count, const char *only_kind,
                           const hb_show_options *options, art_image *out, hb_error *error)
{
    art_gallery gallery = {.scale = options->scale};
    hb_status status = HB_OK;
    *out = (art_image){0};
    for (int i = 0; !status && i < count; i++) {
        const int frames = kinds[i].baked->frame_count;
        if (!options->one_frame)
            status = art_gallery_add(&gallery, &kinds[i], 0, frames, error);
        else if (options->frame >= 0 && options->frame < frames)
            status = art_gallery_add(&gallery, &kinds[i], options->frame, 1, error);
    }
    char frame[32] = "";
    if (options->one_frame)
        snprintf(frame, sizeof frame, " with a frame %d", options->frame);
    if (!status && !gallery.card_count)
        status = hb_fail(error, HB_ERR_ARGUMENT, "there is no kind%s%s%s%s", only_kind ? " \"" : "",
                         only_kind ? only_kind : "", only_kind ? "\"" : "", frame);
    const hb_pixel_box filled = place_cards(&gallery, NULL);
    if (!status)
        status = art_canvas_create(filled.x1, filled.y1, out, error);
    if (!status)
        place_cards(&gallery, out);
    for (int i = 0; i < gallery.card_count; i++)
        art_canvas_free(&gallery.cards[i]);
    art_arena_free(&gallery.arena);
    return status;
}
