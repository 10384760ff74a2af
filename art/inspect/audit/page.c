// The audit as a page: page.html and page.js, around one block of JSON. Names from users' files
// appear only in that block, and the script only ever uses them as text.
#include "compile/fit/cover.h"
#include "export/writer.h"
#include "inspect/audit/audit.h"
#include "inspect/draw/canvas.h"
#include "support/json.h"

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

// The pixels that are in `pixels` but not `except`, as x, y and length for each run.
static void print_runs(art_buffer *out, const char *before, const hb_shape *pixels,
                       const hb_shape *except)
{
    art_print(out, "%s[", before);
    const hb_ibox box = art_box_of_pixels(pixels);
    const hb_ivec other = except && except->mask ? art_tight_corner(except) : (hb_ivec){0, 0};
    const char *comma = "";
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0, length = 0; x <= box.x1; x++) {
            if (hb_mask_bit(pixels->mask, x - box.x0, y - box.y0) &&
                !(except && except->mask && hb_mask_bit(except->mask, x - other.x, y - other.y))) {
                length++;
            } else if (length) {
                art_print(out, "%s%d,%d,%d", comma, x - length, y, length);
                comma = ",";
                length = 0;
            }
        }
    }
    art_print(out, "]");
}

static void print_frame(art_buffer *out, const art_audit_kind *kind, const art_audit_frame *frame)
{
    const hb_pixel_box box = frame->extent;
    art_print(out, "{\"extent\":[%d,%d,%d,%d]", box.x0, box.y0, box.x1, box.y1);
    if (frame->png)
        art_print(out, ",\"png\":\"%s\",\"at\":[%d,%d]", frame->png, frame->picture.x0,
                  frame->picture.y0);
    else
        print_runs(out, ",\"silhouette\":", &frame->art, NULL);
    art_print(out, ",\"marks\":[");
    for (int i = 0; i < frame->row_count; i++) {
        const art_audit_row *row = &kind->rows[frame->first_row + i];
        art_print(out, "%s{\"row\":%d", i ? "," : "", frame->first_row + i);
        print_runs(out, ",\"phantom\":", &row->covered, &frame->art);
        print_runs(out, ",\"missed\":", &frame->art, &row->covered);
        art_print(out, "}");
    }
    art_print(out, "]}");
}

static hb_status print_data(const art_audit *audit, art_buffer *out, hb_error *error)
{
    art_print(out, "{\"audit\":");
    art_audit_print_json(audit, out);
    art_print(out, ",\"colours\":[");
    for (int i = 0; i < hb_table_role_count(audit->table); i++) {
        const char *role = hb_table_role(audit->table, i);
        art_print(out, "%s[", i ? "," : "");
        art_print_json_string(out, role);
        art_print(out, ",\"#%06x\"]", (unsigned)(art_role_colour(role) >> 8));
    }
    art_print(out, "],\"kinds\":[");
    for (int k = 0; k < audit->kind_count; k++) {
        const art_audit_kind *kind = &audit->kinds[k];
        art_print(out, "%s\n{\"name\":", k ? "," : "");
        art_print_json_string(out, kind->baked.name);
        for (int i = 0; i < kind->baked.frame_count; i++) {
            art_print(out, "%s", i ? "," : ",\"frames\":[");
            print_frame(out, kind, &kind->frames[i]);
        }
        art_print(out, "]}");
    }
    art_print(out, "],\"table\":");
    const hb_status status = art_json_writer.write(audit->table, &(art_options){0}, out, error);
    art_print(out, "}");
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
