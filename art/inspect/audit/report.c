// The audit as text and as JSON.
#include "base/integer.h"
#include "export/emit.h"
#include "inspect/audit/audit.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_NAME = 40 };

typedef struct widths {
    int kind, role;
} widths;

static widths measure_names(const art_audit *audit)
{
    widths most = {4, 4};
    for (int k = 0; k < audit->kind_count; k++) {
        const art_audit_kind *kind = &audit->kinds[k];
        for (int i = 0; i < kind->row_count; i++) {
            most.kind = hb_clamp((int)strlen(kind->baked.name), most.kind, WIDEST_NAME);
            most.role = hb_clamp((int)strlen(kind->rows[i].role), most.role, WIDEST_NAME);
        }
    }
    return most;
}

static void print_tally(art_buffer *out, art_tally tally)
{
    art_print(out, " %8" PRId64 " %8" PRId64 " %8" PRId64, tally.both, tally.phantom, tally.missed);
}

static void print_pixel_columns(art_buffer *out, const art_audit_row *row)
{
    print_tally(out, row->pixels);
    if (row->reach < 0)
        art_print(out, " %7s\n", "-");
    else
        art_print(out, " %7.1f\n", row->reach);
}

static void print_duel_columns(art_buffer *out, const art_audit_row *row)
{
    const art_duel *duel = &row->duel;
    const int64_t wrong = duel->offsets.phantom + duel->offsets.missed;
    print_tally(out, duel->offsets);
    art_print(out, " %8.1f%% %6d %6d\n",
              100 * (double)wrong / (double)hb_max64(wrong + duel->offsets.both, 1), duel->gap[0],
              duel->gap[1]);
}

static void print_table(const art_audit *audit, art_buffer *out, const char *last_headings,
                        void (*print_columns)(art_buffer *, const art_audit_row *))
{
    const widths width = measure_names(audit);
    art_print(out, "%-*s  frame  %-*s     both  phantom   missed %s\n", width.kind, "kind",
              width.role, "role", last_headings);
    for (int k = 0; k < audit->kind_count; k++) {
        const art_audit_kind *kind = &audit->kinds[k];
        for (int i = 0; i < kind->row_count; i++) {
            art_print_plain(out, "%-*s %6d  %-*s", width.kind, kind->baked.name,
                            kind->rows[i].frame, width.role, kind->rows[i].role);
            print_columns(out, &kind->rows[i]);
        }
    }
}

void art_audit_print_text(const art_audit *audit, art_buffer *out)
{
    print_table(audit, out, "  reach", print_pixel_columns);
    if (audit->bullet) {
        art_print(out, "\n");
        art_print_plain(out, "Offsets against %s:", audit->bullet);
        art_print(out, "\n");
        print_table(audit, out, " disagree  gap x  gap y", print_duel_columns);
    }
    const char *space = "\n";
    for (int k = 0; k < audit->kind_count; k++) {
        for (int i = 0; i < audit->kinds[k].flag_count; i++, space = "") {
            const art_audit_flag *flag = &audit->kinds[k].flags[i];
            art_print(out, "%s", space);
            art_print_plain(out, "%s: frame %d: %s%s%s", audit->kinds[k].baked.name, flag->frame,
                            flag->role ? flag->role : "", flag->role ? ": " : "", flag->message);
            art_print(out, "\n");
        }
    }
}

static void open_item(art_emitter *json, const art_audit_kind *kind, int frame, const char *role)
{
    art_emit_line(json, 0);
    art_emit_open(json, NULL, "{");
    art_emit_text(json, "kind", kind->baked.name);
    art_emit_int(json, "frame", frame);
    art_emit_text(json, "role", role);
}

static void emit_tally(art_emitter *json, art_tally tally)
{
    art_emit_int(json, "both", tally.both);
    art_emit_int(json, "phantom", tally.phantom);
    art_emit_int(json, "missed", tally.missed);
}

void art_emit_errors(art_emitter *json, const art_audit_row *row)
{
    emit_tally(json, row->pixels);
    if (row->reach < 0)
        art_emit_text(json, "reach", NULL);
    else
        art_print(art_emit_key(json, "reach"), "%.2f", row->reach);
}

static void emit_row(art_emitter *json, const art_audit *audit, const art_audit_kind *kind,
                     const art_audit_row *row)
{
    open_item(json, kind, row->frame, row->role);
    art_emit_errors(json, row);
    if (audit->bullet) {
        art_emit_open(json, "against", "{");
        emit_tally(json, row->duel.offsets);
        art_emit_ints(json, "gap", row->duel.gap, 2);
        art_emit_ints(json, "pixel_gap", row->duel.pixel_gap, 2);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "}");
}

void art_audit_print_json(const art_audit *audit, art_buffer *out)
{
    art_emitter *json = &(art_emitter){.out = out};
    art_emit_open(json, NULL, "{");
    art_emit_open(json, "frames", "[");
    for (int k = 0; k < audit->kind_count; k++)
        for (int i = 0; i < audit->kinds[k].row_count; i++)
            emit_row(json, audit, &audit->kinds[k], &audit->kinds[k].rows[i]);
    art_emit_close(json, "]");
    art_emit_line(json, 0);
    art_emit_open(json, "flags", "[");
    for (int k = 0; k < audit->kind_count; k++) {
        for (int i = 0; i < audit->kinds[k].flag_count; i++) {
            const art_audit_flag *flag = &audit->kinds[k].flags[i];
            open_item(json, &audit->kinds[k], flag->frame, flag->role);
            art_emit_text(json, "flag", flag->name);
            art_emit_text(json, "message", flag->message);
            art_emit_close(json, "}");
        }
    }
    art_emit_close(json, "]");
    if (audit->bullet) {
        art_emit_line(json, 0);
        art_emit_text(json, "bullet", audit->bullet);
    }
    art_emit_close(json, "}\n");
}
