// The audit as text and as JSON.
#include "base/integer.h"
#include "inspect/audit/audit.h"
#include "support/json.h"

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

static void open_item(art_buffer *out, bool *first, const char *kind, int frame, const char *role)
{
    art_print(out, "%s\n{\"kind\":", *first ? "" : ",");
    *first = false;
    art_print_json_string(out, kind);
    art_print(out, ",\"frame\":%d,\"role\":", frame);
    if (role)
        art_print_json_string(out, role);
    else
        art_print(out, "null");
}

static void print_json_tally(art_buffer *out, art_tally tally)
{
    art_print(out, "\"both\":%" PRId64 ",\"phantom\":%" PRId64 ",\"missed\":%" PRId64, tally.both,
              tally.phantom, tally.missed);
}

static void print_json_row(const art_audit *audit, const art_audit_row *row, art_buffer *out)
{
    art_print(out, ",");
    print_json_tally(out, row->pixels);
    if (row->reach < 0)
        art_print(out, ",\"reach\":null");
    else
        art_print(out, ",\"reach\":%.2f", row->reach);
    if (audit->bullet) {
        const art_duel *duel = &row->duel;
        art_print(out, ",\"against\":{");
        print_json_tally(out, duel->offsets);
        art_print(out, ",\"gap\":[%d,%d],\"pixel_gap\":[%d,%d]}", duel->gap[0], duel->gap[1],
                  duel->pixel_gap[0], duel->pixel_gap[1]);
    }
    art_print(out, "}");
}

void art_audit_print_json(const art_audit *audit, art_buffer *out)
{
    bool first = true;
    art_print(out, "{\"frames\":[");
    for (int k = 0; k < audit->kind_count; k++) {
        for (int i = 0; i < audit->kinds[k].row_count; i++) {
            const art_audit_row *row = &audit->kinds[k].rows[i];
            open_item(out, &first, audit->kinds[k].baked.name, row->frame, row->role);
            print_json_row(audit, row, out);
        }
    }
    first = true;
    art_print(out, "],\n\"flags\":[");
    for (int k = 0; k < audit->kind_count; k++) {
        for (int i = 0; i < audit->kinds[k].flag_count; i++) {
            const art_audit_flag *flag = &audit->kinds[k].flags[i];
            open_item(out, &first, audit->kinds[k].baked.name, flag->frame, flag->role);
            art_print(out, ",\"flag\":\"%s\",\"message\":", flag->name);
            art_print_json_string(out, flag->message);
            art_print(out, "}");
        }
    }
    art_print(out, "]");
    if (audit->bullet) {
        art_print(out, ",\n\"bullet\":");
        art_print_json_string(out, audit->bullet);
    }
    art_print(out, "}\n");
}
