#include "base/integer.h"
#include "command.h"
#include "compile/bake.h"
#include "maps.h"
#include "rigs.h"
#include "support/json.h"

#include <inttypes.h>
#include <limits.h>

typedef struct kind_summary {
    int width, height; // Of its largest frames.
    bool sizes_differ;
    int parts;
    int64_t pixels; // Set in all of its masks.
    uint32_t roles; // A bit for each of the table's.
} kind_summary;

static kind_summary summarise(const hb_table *table, const hb_kind *kind)
{
    kind_summary summary = {0};
    for (int i = 0; i < kind->frame_count; i++) {
        const hb_frame *frame = &kind->frames[i];
        summary.width = hb_max(summary.width, frame->width);
        summary.height = hb_max(summary.height, frame->height);
        summary.sizes_differ |=
            frame->width != kind->frames->width || frame->height != kind->frames->height;
        summary.parts += frame->part_count;
        for (int j = 0; j < frame->part_count; j++) {
            summary.pixels += hb_mask_area(frame->parts[j].shape.mask);
            summary.roles |= UINT32_C(1) << hb_table_find_role(table, frame->parts[j].role);
        }
    }
    return summary;
}

static void print_count(art_buffer *out, const char *before, int64_t count, const char *noun)
{
    art_print(out, "%s%" PRId64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_text(art_buffer *out, const hb_table *table)
{
    print_count(out, "", hb_table_kind_count(table), "kind");
    print_count(out, ", ", hb_table_role_count(table), "role");
    for (int i = 0; i < hb_table_kind_count(table); i++) {
        const hb_kind *kind = hb_table_kind(table, i);
        const kind_summary summary = summarise(table, kind);
        art_print(out, "\n");
        art_print_plain(out, "%s", kind->name);
        print_count(out, ": ", kind->frame_count, "frame");
        if (summary.width)
            art_print(out, " of %s%dx%d", summary.sizes_differ ? "up to " : "", summary.width,
                      summary.height);
        print_count(out, ", ", summary.parts, "part");
        if (summary.pixels)
            print_count(out, ", ", summary.pixels, "mask pixel");
        for (uint32_t left = summary.roles; left; left &= left - 1)
            art_print_plain(out, "%s%s", left == summary.roles ? "; roles: " : ", ",
                            hb_table_role(table, hb_lowest_bit(left)));
        for (int j = 0; j < kind->clip_count; j++)
            art_print_plain(out, "%s%s", j ? ", " : "; clips: ", kind->clips[j].name);
    }
    art_print(out, "\n");
}

static void print_json_roles(art_buffer *out, const hb_table *table, uint64_t roles)
{
    art_print(out, "\"roles\":[");
    for (uint64_t left = roles; left; left &= left - 1) {
        art_print(out, "%s", left == roles ? "" : ",");
        art_print_json_string(out, hb_table_role(table, hb_lowest_bit(left)));
    }
    art_print(out, "]");
}

static void print_json(art_buffer *out, const hb_table *table)
{
    art_print(out, "{");
    print_json_roles(out, table, (UINT64_C(1) << hb_table_role_count(table)) - 1);
    art_print(out, ",\"kinds\":[");
    for (int i = 0; i < hb_table_kind_count(table); i++) {
        const hb_kind *kind = hb_table_kind(table, i);
        const kind_summary summary = summarise(table, kind);
        art_print(out, "%s{\"name\":", i ? "," : "");
        art_print_json_string(out, kind->name);
        art_print(out, ",\"frames\":%d,\"size\":[%d,%d],\"parts\":%d,\"pixels\":%" PRId64 ",",
                  kind->frame_count, summary.width, summary.height, summary.parts, summary.pixels);
        print_json_roles(out, table, summary.roles);
        art_print(out, ",\"clips\":[");
        for (int j = 0; j < kind->clip_count; j++) {
            art_print(out, "%s", j ? "," : "");
            art_print_json_string(out, kind->clips[j].name);
        }
        art_print(out, "]}");
    }
    art_print(out, "]}\n");
}

static hb_status run_info(cli_call *call, hb_error *error)
{
    if (cli_has_map_input(call))
        return cli_info_map(call, error);
    if (cli_has_rig_input(call))
        return cli_info_rig(call, error);
    hb_table *table;
    const hb_status status = art_bake(call->files, call->file_count, &call->art, &table, error);
    if (!status)
        (cli_value(call, "json") ? print_json : print_text)(&call->out, table);
    hb_table_destroy(table);
    return status;
}

const cli_command cli_info_command = {
    .name = "info",
    .usage = "FILE... [OPTIONS]",
    .summary = "Summarise the kinds in art or a table",
    .least_files = 1,
    .most_files = INT_MAX,
    .art_groups = ART_OPTION_READ,
    .options = {{"json", 0, NULL, "Print the summary as JSON"}},
    .run = run_info,
};
