// The audit as a page: page.html and page.js, around one block of JSON. Names from users' files
// appear only in that block, and the script only ever uses them as text.
#include "export/png.h"
#include "export/writer.h"
#include "inspect/audit/marks.h"

#include <string.h>

static const unsigned char page_html[] = {
#include "page.html.inc"
};
static const unsigned char page_script[] = {
#include "page.js.inc"
};

static hb_status emit_frame(art_emitter *json, const art_audit_kind *kind, int number,
                            hb_error *error)
{
    art_emit_open(json, NULL, "{");
    art_emit_pixel_box(json, "extent", kind->frames[number].extent);
    art_emit_text(json, "png", kind->frames[number].png);
    const hb_status status = art_emit_marks(json, kind, number, error);
    art_emit_close(json, "}");
    return status;
}

static hb_status print_data(const art_audit *audit, art_buffer *out, hb_error *error)
{
    art_emitter *json = &(art_emitter){.out = out};
    art_emit_open(json, NULL, "{");
    art_audit_print_json(audit, art_emit_key(json, "audit"));
    hb_status status = HB_OK;
    art_emit_open(json, "kinds", "[");
    for (int k = 0; k < audit->kind_count; k++) {
        const art_audit_kind *kind = &audit->kinds[k];
        art_emit_line(json, 0);
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "name", kind->baked.name);
        art_emit_open(json, "frames", "[");
        for (int i = 0; !status && i < kind->baked.frame_count; i++)
            status = emit_frame(json, kind, i, error);
        art_emit_close(json, "]");
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    if (!status)
        status = art_json_writer.write(audit->table, &(art_options){0}, art_emit_key(json, "table"),
                                       error);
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
