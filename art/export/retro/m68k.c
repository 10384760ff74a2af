// Word tables, mask planes and optionally routines, in Motorola's syntax for the 68000.
#include "export/retro/entries.h"
#include "export/retro/texts.h"
#include "export/writer.h"

// An entry's offset fits a signed word, HB_NONE's too, and so does an edge plus a position.
enum { MOST_ENTRIES = 2047, FARTHEST_EDGE = 8191 };
enum { MOST_PLANE_BYTES = 2 << 20, WORDS_PER_LINE = 12 }; // The most chip memory in any Amiga.

static const char preface[] =
    "* Hitboxes, written by hitbox. Bake them again rather than edit this.\n"
    "*\n"
    "* A frame's entry is HB_KIND_... plus its number. Edges are offsets from an object's\n"
    "* position, and are inclusive. A plane starts at the box's top-left, and each row ends\n"
    "* with a spare word of zeros. A plain box has one row, and a stride of 0.\n"
    "\n"
    "HB_LEFT         equ     0\n"
    "HB_TOP          equ     2\n"
    "HB_RIGHT        equ     4\n"
    "HB_BOTTOM       equ     6\n"
    "HB_WORDS        equ     8       ; In a row, with the spare one.\n"
    "HB_STRIDE       equ     10      ; Bytes from one row to the next.\n"
    "HB_PLANE        equ     12      ; A long: the plane's address less hb_entries.\n"
    "HB_ENTRY_SIZE   equ     16\n"
    "\n";

// Frames that look the same share a plane.
typedef struct planes {
    art_buffer text;
    json_t *numbers; // By a plane's lines of words.
    int bytes;
} planes;

static int words_in_row(const art_entry *entry)
{
    return (entry->edges.right - entry->edges.left) / 16 + 2;
}

static int rows_in_plane(const art_entry *entry)
{
    return entry->mask ? entry->edges.bottom - entry->edges.top + 1 : 1;
}

static void print_plane(art_buffer *out, const art_entry *entry)
{
    const hb_pixel_box bounds = hb_mask_bounds(entry->mask);
    const int width = entry->edges.right - entry->edges.left + 1;
    for (int y = 0; y < rows_in_plane(entry); y++)
        for (int i = 0; i < words_in_row(entry); i++) {
            unsigned word = 0;
            for (int x = 16 * i; x < 16 * i + 16; x++)
                word = word << 1 |
                       (entry->mask ? hb_mask_get(entry->mask, bounds.x0 + x, bounds.y0 + y)
                                    : x < width);
            art_print(out, "%s$%04x", i % WORDS_PER_LINE ? "," : "\n        dc.w    ", word);
        }
}

static hb_status add_plane(planes *all, const art_entry *entry, int *number, hb_error *error)
{
    art_buffer words = {0};
    print_plane(&words, entry);
    bool failed = words.failed;
    const json_t *known = failed ? NULL : json_object_get(all->numbers, words.data);
    *number = known ? (int)json_integer_value(known) : (int)json_object_size(all->numbers);
    if (!failed && !known) {
        failed = json_object_set_new(all->numbers, words.data, json_integer(*number)) != 0;
        art_print(&all->text, "\nhb_plane_%d:%s\n", *number, words.data);
        all->bytes += 2 * words_in_row(entry) * rows_in_plane(entry);
    }
    art_buffer_free(&words);
    if (failed || all->text.failed)
        return art_no_memory(error);
    if (all->bytes > MOST_PLANE_BYTES)
        return hb_fail(error, HB_ERR_LIMIT,
                       "kind \"%s\": frame %d: the masks pass %d MiB, all the chip memory there "
                       "is; use --shape box, or bake fewer files",
                       entry->kind->name, entry->frame, MOST_PLANE_BYTES >> 20);
    return HB_OK;
}

// An entry that hits nothing is a box turned inside out.
static void print_empty_entry(art_buffer *out)
{
    art_print(out, "        dc.w    16383,16383,-16384,-16384,0,0\n        dc.l    0\n");
}

static hb_status print_entry(art_buffer *out, planes *all, const art_entry *entry, hb_error *error)
{
    if (!entry->solid) {
        print_empty_entry(out);
        return HB_OK;
    }
    int plane;
    const hb_status status = add_plane(all, entry, &plane, error);
    const art_edges edges = entry->edges;
    const int words = words_in_row(entry);
    art_print(out, "        dc.w    %d,%d,%d,%d,%d,%d\n        dc.l    hb_plane_%d-hb_entries\n",
              edges.left, edges.top, edges.right, edges.bottom, words, entry->mask ? 2 * words : 0,
              plane);
    return status;
}

static hb_status print_entries(art_buffer *out, const art_entries *entries, hb_error *error)
{
    planes all = {.numbers = json_object()};
    hb_status status = HB_OK;
    art_print(out, "hb_entries:\n");
    for (int i = 0; i < entries->run_count; i++) {
        const art_run *run = &entries->runs[i];
        art_print(out, "* ");
        art_print_run_name(out, run);
        art_print(out, "\n");
        for (int j = 0; !status && j < run->count; j++)
            status = print_entry(out, &all, &entries->items[run->first + j], error);
    }
    art_print(out, "* HB_NONE\n");
    print_empty_entry(out);
    art_put(out, all.text.data, all.text.size);
    art_buffer_free(&all.text);
    json_decref(all.numbers);
    return status;
}

static void print_constants(art_buffer *out, const art_entries *entries)
{
    for (int i = 0; i < entries->run_count; i++) {
        const art_run *run = &entries->runs[i];
        art_print(out, "HB_KIND_%s equ %d\nHB_FRAMES_%s equ %d\n", run->label, run->first,
                  run->label, run->count);
    }
    art_print(out, "HB_NONE equ %d\n", entries->count);
}

static hb_status write_m68k(const hb_table *table, const art_options *given, art_buffer *out,
                            hb_error *error)
{
    const art_retro_options own = art_retro_options_of(given), *options = &own;
    art_entries entries;
    const art_converter converter = {.options = options, .keeps_masks = true};
    hb_status status = art_list_entries(table, converter, MOST_ENTRIES, &entries, error);
    if (!status)
        status = art_check_entries(&entries, -FARTHEST_EDGE, FARTHEST_EDGE,
                                   "use a nearer --origin, or --grid for a sheet", error);
    if (!status) {
        art_print(out, "%s", preface);
        print_constants(out, &entries);
        art_print(out, "\n        xdef    hb_entries\n        even\n\n");
        // The routines reach the entries through a 16-bit offset, so the planes must come last.
        if (options->routines)
            art_print(out, "%s\n", art_68000_text);
        status = print_entries(out, &entries, error);
    }
    art_entries_free(&entries);
    return status;
}

const art_writer art_m68k_writer = {"m68k",
                                    "68000 word tables and blitter masks",
                                    ".i .68k",
                                    write_m68k,
                                    art_retro_option_list,
                                    art_check_retro_options};
