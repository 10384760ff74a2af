// The audit as a page: page.html and page.js, around one block of JSON. Names from users' files
// appear only in that block, and the script only ever uses them as text.
#include "compile/fit/cover.h"
#include "export/writer.h"
#include "inspect/audit/audit.h"
#include "inspect/draw/canvas.h"

#include <string.h>

static const unsigned char page_html[] = {
#include "page.html.inc"
};
static const unsigned char page_script[] = {
#include "page.js.inc"
};

hb_status art_embed_picture(art_arena *arena, const art_image *image, const char **out,
                            hb_error *error)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    art_buffer png = {0};
    hb_status status = art_encode_png(image, &png, error);
    char *text = status ? NULL : art_allocate(arena, png.size / 3 + 2, 4);
    if (!status && !text)
        status = art_no_memory(error);
    *out = text;
    for (size_t at = 0; text && at < png.size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < png.size ? (uint8_t)png.data[i] : 0);
        for (size_t i = 0; i < 4; i++)
            *text++ = digits[at + i <= png.size ? bits >> (18 - 6 * i) & 63 : 64];
    }
    art_buffer_free(&png);
    return status;
}

static bool has_pixel(const hb_shape *pixels, int x, int y)
{
    return pixels && hb_mask_get(pixels->mask, x - hb_floor(pixels->points[0].x),
                                 y - hb_floor(pixels->points[0].y));
}

// The pixels that are in `pixels` but not `except`, as x, y and length for each run.
static void emit_runs(art_emitter *json, const char *key, const hb_shape *pixels,
                      const hb_shape *except)
{
    art_emit_open(json, key, "[");
    const hb_ibox box = art_tight_box(pixels);
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0, length = 0; x <= box.x1; x++) {
            if (has_pixel(pixels, x, y) && !has_pixel(except, x, y)) {
                length++;
            } else if (length) {
                art_print(art_emit_key(json, NULL), "%d,%d,%d", x - length, y, length);
                length = 0;
            }
        }
    }
    art_emit_close(json, "]");
}

static void emit_frame(art_emitter *json, const art_audit_kind *kind, const art_audit_frame *frame)
{
    const hb_pixel_box box = frame->extent;
    art_emit_open(json, NULL, "{");
    art_emit_ints(json, "extent", (int[]){box.x0, box.y0, box.x1, box.y1}, 4);
    if (frame->png) {
        art_emit_text(json, "png", frame->png);
        art_emit_ints(json, "at", (int[]){frame->picture.x0, frame->picture.y0}, 2);
    } else {
        emit_runs(json, "silhouette", &frame->art, NULL);
    }
    art_emit_open(json, "marks", "[");
    for (int i = frame->first_row; i < frame->first_row + frame->row_count; i++) {
        art_emit_open(json, NULL, "{");
        art_emit_int(json, "row", i);
        emit_runs(json, "phantom", &kind->rows[i].covered, &frame->art);
        emit_runs(json, "missed", &frame->art, &kind->rows[i].covered);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    art_emit_close(json, "}");
}

static hb_status print_data(const art_audit *audit, art_buffer *out, hb_error *error)
{
    art_emitter *json = &(art_emitter){.out = out};
    art_emit_open(json, NULL, "{");
    art_audit_print_json(audit, art_emit_key(json, "audit"));
    art_emit_open(json, "colours", "[");
    for (int i = 0; i < hb_table_role_count(audit->table); i++) {
        const char *role = hb_table_role(audit->table, i);
        art_emit_open(json, NULL, "[");
        art_emit_text(json, NULL, role);
        art_print(art_emit_key(json, NULL), "\"#%06x\"", (unsigned)(art_role_colour(role) >> 8));
        art_emit_close(json, "]");
    }
    art_emit_close(json, "]");
    art_emit_open(json, "kinds", "[");
    for (int k = 0; k < audit->kind_count; k++) {
        const art_audit_kind *kind = &audit->kinds[k];
        art_emit_line(json, 0);
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "name", kind->baked.name);
        art_emit_open(json, "frames", "[");
        for (int i = 0; i < kind->baked.frame_count; i++)
            emit_frame(json, kind, &kind->frames[i]);
        art_emit_close(json, "]");
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    const hb_status status =
        art_json_writer.write(audit->table, &(art_options){0}, art_emit_key(json, "table"), error);
    art_emit_close(json, "}");
    return !status && out->failed ? art_no_memory(error) : status;
}

hb_status art_audit_print_page(const art_audit *audit, art_buffer *out, hb_error *error)
{
    art_buffer data = {0};
    const hb_status status = print_data(audit, &data, error);
    art_put(out, page_html, sizeof page_html);
    art_print(out, "<script type=\"application/json\" id=\"data\">");
    // In JSON a "<" can only be within a string, where it has an escape that HTML does not read.
    for (const char *text = data.data; !status && *text;) {
        const size_t length = strcspn(text, "<");
        art_put(out, text, length);
        text += length;
        if (*text) {
            art_print(out, "\\u003c");
            text++;
        }
    }
    art_print(out, "</script>\n<script type=\"module\">\n");
    art_put(out, page_script, sizeof page_script);
    art_print(out, "</script>\n");
    art_buffer_free(&data);
    return status;
}
