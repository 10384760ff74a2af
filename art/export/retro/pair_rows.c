#include "export/retro/pair_rows.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

// The scan tells a hit from one that is 256 away by whether the distance fits a signed byte.
enum { FARTHEST_HIT = 126 };
enum { MOST_ROW_BYTES = 16384, NO_ROW = -1 };
enum { X_SUM, X_SPAN, Y_SUM, Y_SPAN, ARRAY_COUNT };

// Whether an item of --player names this entry: KIND, KIND:FRAME or KIND:FIRST-LAST.
static bool names_entry(const char *item, const art_entry *entry)
{
    const size_t length = strlen(entry->kind->name);
    if (strncmp(item, entry->kind->name, length) != 0 || item[length] != ':')
        return strcmp(item, entry->kind->name) == 0;
    const char *frames = item + length + 1;
    int first, last;
    if (art_parse_pair(frames, '-', 0, INT_MAX, &first, &last))
        return entry->frame >= first && entry->frame <= last;
    return art_parse_int(frames, entry->frame, entry->frame, &first);
}

// Marks the entries that a list with commas names, or all of them if there is no list.
static hb_status find_players(const art_entries *entries, const char *list, bool *is_player,
                              hb_error *error)
{
    for (int i = 0; i < entries->count; i++)
        is_player[i] = !list;
    while (list && *list) {
        const size_t length = strcspn(list, ",");
        char item[2 * HB_MAX_NAME];
        snprintf(item, sizeof item, "%.*s", (int)length, list);
        bool found = false;
        for (int i = 0; i < entries->count; i++)
            if (names_entry(item, &entries->items[i]))
                found = is_player[i] = true;
        if (!found)
            return hb_fail(error, HB_ERR_ARGUMENT,
                           "--player: \"%s\" names no frame; expected KIND or KIND:FIRST-LAST",
                           item);
        list += length + (list[length] != '\0');
    }
    return HB_OK;
}

// A row is numbered after the first entry with its box, and later ones share it.
static hb_status choose_rows(const art_entries *entries, const char *players, int *rows,
                             hb_error *error)
{
    bool is_player[ART_6502_MOST_ENTRIES];
    const hb_status status = find_players(entries, players, is_player, error);
    if (status)
        return status;
    int bytes = 0;
    for (int i = 0; i < entries->count; i++) {
        const art_entry *entry = &entries->items[i];
        rows[i] = is_player[i] && entry->solid ? i : NO_ROW;
        for (int j = 0; rows[i] == i && j < i; j++)
            if (rows[j] == j && !memcmp(&entries->items[j].edges, &entry->edges, sizeof(art_edges)))
                rows[i] = j;
        bytes += rows[i] == i ? ARRAY_COUNT * (entries->count + 1) : 0;
        if (bytes > MOST_ROW_BYTES)
            return hb_fail(error, HB_ERR_LIMIT,
                           "kind \"%s\": frame %d: the scan's tables pass %d bytes; name only the "
                           "frames that scan, with --player KIND or --player KIND:FIRST-LAST",
                           entry->kind->name, entry->frame, MOST_ROW_BYTES);
    }
    rows[entries->count] = NO_ROW;
    return HB_OK;
}

// Boxes touch on an axis when the object's position less the player's is from `least` to `most`.
// With `adds_carry`, the scan adds one more to a distance that is not negative.
static bool fill_axis(int least, int most, bool adds_carry, int *sum, int *span)
{
    const int first = least + (adds_carry && least >= 0), last = most + (adds_carry && most >= 0);
    *sum = -first;
    *span = last - first + 1;
    return least >= -FARTHEST_HIT && most <= FARTHEST_HIT;
}

static hb_status print_row(art_buffer *out, const art_dialect *dialect, const art_entries *entries,
                           int row, bool wide_x, hb_error *error)
{
    int arrays[ARRAY_COUNT][ART_6502_MOST_ENTRIES] = {{0}};
    const art_entry *player = &entries->items[row];
    for (int i = 0; i < entries->count; i++) {
        const art_entry *other = &entries->items[i];
        if (!other->solid)
            continue;
        const art_edges a = player->edges, b = other->edges;
        if (!fill_axis(a.left - b.right, a.right - b.left, !wide_x, &arrays[X_SUM][i],
                       &arrays[X_SPAN][i]) ||
            !fill_axis(a.top - b.bottom, a.bottom - b.top, true, &arrays[Y_SUM][i],
                       &arrays[Y_SPAN][i]))
            return hb_fail(
                error, HB_ERR_LIMIT,
                "kind \"%s\": frame %d: it can touch \"%s\" frame %d from over %d "
                "away, too far for the scan; use a nearer --origin, or --half-x if it is across",
                player->kind->name, player->frame, other->kind->name, other->frame, FARTHEST_HIT);
    }
    art_print(out, "hb_row_%d:\n", row);
    for (int i = 0; i < ARRAY_COUNT; i++) {
        art_print_6502_bytes(out, dialect, arrays[i], entries->count + 1);
        art_print(out, "\n");
    }
    return HB_OK;
}

static void print_addresses(art_buffer *out, const art_dialect *dialect, const char *label,
                            char half, const int *rows, int count)
{
    art_print(out, "%s:", label);
    for (int i = 0; i < count; i++) {
        if (i % 6)
            art_print(out, ", ");
        else
            art_print(out, "\n        %s ", dialect->bytes);
        art_print(out, rows[i] == NO_ROW ? "%chb_row_none" : "%chb_row_%d", half, rows[i]);
    }
    art_print(out, "\n");
}

hb_status art_print_pair_rows(art_buffer *out, const art_dialect *dialect,
                              const art_entries *entries, const art_retro_options *options,
                              hb_error *error)
{
    int rows[ART_6502_MOST_ENTRIES];
    hb_status status = choose_rows(entries, options->players, rows, error);
    if (status)
        return status;
    art_print_6502(out, dialect, false,
                   "\n; For the scan, each box that a player can have gets a row of four arrays:\n"
                   "; a sum and a span across, then down, for every entry.\n\n");
    print_addresses(out, dialect, "hb_row_low", '<', rows, entries->count + 1);
    print_addresses(out, dialect, "hb_row_high", '>', rows, entries->count + 1);
    for (int i = 0; !status && i < entries->count; i++)
        if (rows[i] == i)
            status = print_row(out, dialect, entries, i, options->wide_x, error);
    art_print_6502(out, dialect, false,
                   "; No span across, so the scan never reads the other two arrays.\n"
                   "hb_row_none:\n"
                   "        .res 2*HB_ENTRIES\n");
    return status;
}
