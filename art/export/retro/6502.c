// Four byte arrays of edges, and optionally routines, for three 6502 assemblers.
#include "export/retro/pair_rows.h"
#include "export/retro/texts.h"
#include "export/writer.h"

#include <stdio.h>

enum { DEFAULT_OBJECTS = 17 }; // A player and 16 others.
enum { LEFT, RIGHT, TOP, BOTTOM, SIDE_COUNT };

typedef struct listing {
    art_buffer *out;
    const art_dialect *dialect;
    const art_retro_options *options;
    art_entries entries;
    int low, high; // What the bytes can hold.
} listing;

static void print_text(const listing *list, const char *text)
{
    art_print_6502(list->out, list->dialect, list->options->wide_x, text);
}

static void print_constant(const listing *list, const char *prefix, const char *label, int value)
{
    art_print(list->out, "%sHB_%s%s = %d\n", list->dialect->constant, prefix, label, value);
}

static bool needs_signs(const listing *list)
{
    bool any_negative = false;
    for (int i = 0; i < list->entries.count; i++) {
        const art_entry *entry = &list->entries.items[i];
        any_negative |= entry->solid && (entry->edges.left < 0 || entry->edges.top < 0);
    }
    return any_negative || list->options->routines;
}

static void print_constants(const listing *list)
{
    const art_retro_options *options = list->options;
    print_text(list, "; Hitboxes, written by hitbox. Bake them again rather than edit this.\n;\n"
                     "; Edges are offsets from an object's position, and are inclusive.\n");
    if (list->low < 0)
        print_text(list, "; They are signed.\n");
    if (options->half_x)
        print_text(list, "; X is halved, in positions and in edges.\n");
    print_text(list, "; A frame's entry in the arrays is HB_KIND_... plus its number.\n\n");
    for (int i = 0; i < list->entries.run_count; i++) {
        const art_run *run = &list->entries.runs[i];
        print_constant(list, "KIND_", run->label, run->first);
        print_constant(list, "FRAMES_", run->label, run->count);
    }
    if (options->routines) {
        print_constant(list, "", "NONE", list->entries.count);
        print_constant(list, "", "OBJECTS", options->objects ? options->objects : DEFAULT_OBJECTS);
    }
    print_constant(list, "", "ENTRIES", list->entries.count + options->routines);
}

// An entry that hits nothing is a box turned inside out.
static int edge_of(const listing *list, const art_entry *entry, int side)
{
    if (!entry->solid)
        return side == LEFT || side == TOP ? list->high : list->low;
    const art_edges edges = entry->edges;
    return (const int[]){edges.left, edges.right, edges.top, edges.bottom}[side];
}

static void print_side(const listing *list, int side)
{
    static const char *const names[] = {"left", "right", "top", "bottom"};
    art_print(list->out, "\nhb_%s:\n", names[side]);
    int values[ART_6502_MOST_ENTRIES];
    for (int i = 0; i < list->entries.run_count; i++) {
        const art_run *run = &list->entries.runs[i];
        for (int j = 0; j < run->count; j++)
            values[j] = edge_of(list, &list->entries.items[run->first + j], side);
        art_print_6502_bytes(list->out, list->dialect, values, run->count);
        art_print(list->out, " %s ", list->dialect->comment);
        art_print_run_name(list->out, run);
        art_print(list->out, "\n");
    }
    if (list->options->routines) {
        values[0] = edge_of(list, &(art_entry){0}, side);
        art_print_6502_bytes(list->out, list->dialect, values, 1);
        print_text(list, " ; HB_NONE\n");
    }
}

static hb_status print_listing(listing *list, hb_error *error)
{
    list->low = needs_signs(list) ? INT8_MIN : 0;
    list->high = list->low + UINT8_MAX;
    char way_out[160];
    snprintf(way_out, sizeof way_out,
             "%sto fit a byte, use %sa nearer --origin, or --grid for a sheet",
             !list->low                ? ""
             : list->options->routines ? "the routines need signed edges; "
                                       : "an edge is negative, so all are signed; ",
             list->options->half_x || list->options->wide_x ? "" : "--half-x if it is across, ");
    hb_status status = art_check_entries(&list->entries, list->low, list->high, way_out, error);
    if (status)
        return status;
    print_constants(list);
    print_text(list, "\n        .pushseg\n        .segment \"RODATA\"\n"
                     "        .export hb_left, hb_right, hb_top, hb_bottom\n");
    for (int side = 0; side < SIDE_COUNT; side++)
        print_side(list, side);
    if (list->options->routines) {
        status =
            art_print_pair_rows(list->out, list->dialect, &list->entries, list->options, error);
        print_text(list, "\n");
        print_text(list, art_6502_text);
    }
    print_text(list, "        .popseg\n");
    return status;
}

static hb_status write_6502(const art_dialect *dialect, const hb_table *table,
                            const art_options *given, art_buffer *out, hb_error *error)
{
    const art_retro_options own = art_retro_options_of(given), *options = &own;
    listing list = {.out = out, .dialect = dialect, .options = options};
    // The routines add HB_NONE, and need the count to fit a byte.
    const int most = ART_6502_MOST_ENTRIES - (options->routines ? 2 : 0);
    hb_status status =
        art_list_entries(table, (art_converter){.options = options}, most, &list.entries, error);
    if (!status)
        status = print_listing(&list, error);
    art_entries_free(&list.entries);
    return status;
}

static hb_status write_ca65(const hb_table *table, const art_options *options, art_buffer *out,
                            hb_error *error)
{
    return write_6502(&art_ca65_dialect, table, options, out, error);
}

static hb_status write_acme(const hb_table *table, const art_options *options, art_buffer *out,
                            hb_error *error)
{
    return write_6502(&art_acme_dialect, table, options, out, error);
}

static hb_status write_kickass(const hb_table *table, const art_options *options, art_buffer *out,
                               hb_error *error)
{
    return write_6502(&art_kickass_dialect, table, options, out, error);
}

const art_writer art_ca65_writer = {"ca65",
                                    "6502 byte tables, for cc65's assembler",
                                    ".s .inc",
                                    write_ca65,
                                    art_retro_option_list,
                                    art_check_retro_options};
const art_writer art_acme_writer = {"acme",     "the same for ACME",   ".acme",
                                    write_acme, art_retro_option_list, art_check_retro_options};
const art_writer art_kickass_writer = {
    "kickass",     "the same for KickAssembler", ".asm",
    write_kickass, art_retro_option_list,        art_check_retro_options};
