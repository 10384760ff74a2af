// A table's summary.
#include "inspect/info.h"

#include "base/integer.h"
#include "export/writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_LISTED = 24 };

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

// A kind's names, or its keys, each once and in the order met. Past the first few, `more` is set.
typedef struct word_set {
    const char *words[MOST_LISTED];
    int count;
    bool more;
} word_set;

static void add_word(word_set *set, const char *word)
{
    for (int i = 0; i < set->count; i++)
        if (strcmp(set->words[i], word) == 0)
            return;
    if (set->count < MOST_LISTED)
        set->words[set->count++] = word;
    else
        set->more = true;
}

static void add_label(word_set *names, word_set *keys, hb_label label)
{
    if (label.name && *label.name)
        add_word(names, label.name);
    for (int i = 0; i < label.data.count; i++)
        add_word(keys, label.data.properties[i].key);
}

static void list_labels(const hb_table *table, int number, word_set *names, word_set *keys)
{
    const hb_kind *kind = hb_table_kind(table, number);
    const hb_kind_labels *labels = hb_table_labels(table, number);
    *names = *keys = (word_set){.count = 0};
    add_label(names, keys, (hb_label){.data = labels->data});
    for (int i = 0; i < kind->clip_count; i++)
        add_label(names, keys, (hb_label){.data = labels->clips[i]});
    for (int i = 0; i < kind->frame_count; i++) {
        add_label(names, keys, labels->frames[i].frame);
        for (int part = 0; part < kind->frames[i].part_count; part++)
            add_label(names, keys, labels->frames[i].parts[part]);
    }
}

static void print_words(art_buffer *out, const char *heading, const word_set *set)
{
    for (int i = 0; i < set->count; i++)
        art_print_plain(out, "%s%s", i ? ", " : heading, set->words[i]);
    art_print(out, "%s", set->more ? ", ..." : "");
}

static void emit_words(art_emitter *json, const char *key, const word_set *set)
{
    if (!set->count)
        return;
    art_emit_open(json, key, "[");
    for (int i = 0; i < set->count; i++)
        art_emit_text(json, NULL, set->words[i]);
    if (set->more)
        art_emit_text(json, NULL, NULL);
    art_emit_close(json, "]");
}

static void print_count(art_buffer *out, const char *before, int64_t count, const char *noun)
{
    art_print(out, "%s%" PRId64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static bool frame_has_role(const hb_frame *frame, const char *role)
{
    for (int i = 0; i < frame->part_count; i++)
        if (strcmp(frame->parts[i].role, role) == 0 &&
            hb_shape_bounds(&frame->parts[i].shape, NULL, NULL))
            return true;
    return false;
}

// Time is in the core's steps of 1/60 ms, so that each tick shows what hb_table_play says.
bool art_count_phases(const hb_kind *kind, const hb_clip *clip, const char *role,
                      int ticks_per_second, art_phases *out)
{
    const double rate = ticks_per_second ? ticks_per_second : 60;
    double elapsed = 0;
    int64_t start = 0;
    *out = (art_phases){0};
    for (int i = 0; i < clip->frame_count; i++) {
        const hb_frame *frame = &kind->frames[clip->frames[i]];
        elapsed += floor(frame->ms * 60.0 + 0.5);
        const int64_t end = (int64_t)fmax(ceil((elapsed - 0.5) * rate / 60000), 0);
        if (end > start && frame_has_role(frame, role)) {
            out->gaps += out->recovery;
            out->active += out->recovery + end - start;
            out->recovery = 0;
        } else {
            *(out->active ? &out->recovery : &out->startup) += end - start;
        }
        start = end;
    }
    return out->active > 0;
}

static void print_phases(art_buffer *out, const hb_kind *kind, const hb_describe_options *options)
{
    for (int i = 0; options->role && i < kind->clip_count; i++) {
        art_phases ticks;
        if (!art_count_phases(kind, &kind->clips[i], options->role, options->ticks_per_second,
                              &ticks))
            continue;
        art_print(out, "\n");
        art_print_plain(out, "  %s: start-up %" PRId64 ", active %" PRId64, kind->clips[i].name,
                        ticks.startup, ticks.active);
        if (ticks.gaps)
            art_print(out, " (%" PRId64 " of them between hits)", ticks.gaps);
        art_print(out, ", recovery %" PRId64, ticks.recovery);
    }
}

static void print_text(art_buffer *out, const hb_table *table, const hb_describe_options *options)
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
        word_set names, keys;
        list_labels(table, i, &names, &keys);
        print_words(out, "; names: ", &names);
        print_words(out, "; data: ", &keys);
        print_phases(out, kind, options);
    }
    art_print(out, "\n");
}

static void emit_roles(art_emitter *json, const hb_table *table, uint64_t roles)
{
    art_emit_open(json, "roles", "[");
    for (; roles; roles &= roles - 1)
        art_emit_text(json, NULL, hb_table_role(table, hb_lowest_bit(roles)));
    art_emit_close(json, "]");
}

static void emit_phases(art_emitter *json, const hb_kind *kind, const hb_describe_options *options)
{
    art_emit_open(json, "ticks", "{");
    for (int i = 0; i < kind->clip_count; i++) {
        art_phases ticks;
        if (!art_count_phases(kind, &kind->clips[i], options->role, options->ticks_per_second,
                              &ticks))
            continue;
        art_emit_open(json, kind->clips[i].name, "{");
        art_emit_int(json, "startup", ticks.startup);
        art_emit_int(json, "active", ticks.active);
        art_emit_int(json, "recovery", ticks.recovery);
        art_emit_int(json, "gaps", ticks.gaps);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "}");
}

static void emit_table(art_emitter *json, const hb_table *table, const hb_describe_options *options)
{
    art_emit_open(json, NULL, "{");
    emit_roles(json, table, (UINT64_C(1) << hb_table_role_count(table)) - 1);
    art_emit_open(json, "kinds", "[");
    for (int i = 0; i < hb_table_kind_count(table); i++) {
        const hb_kind *kind = hb_table_kind(table, i);
        const kind_summary summary = summarise(table, kind);
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "name", kind->name);
        art_emit_int(json, "frames", kind->frame_count);
        art_emit_ints(json, "size", (int[]){summary.width, summary.height}, 2);
        art_emit_int(json, "parts", summary.parts);
        art_emit_int(json, "pixels", summary.pixels);
        emit_roles(json, table, summary.roles);
        art_emit_open(json, "clips", "[");
        for (int j = 0; j < kind->clip_count; j++)
            art_emit_text(json, NULL, kind->clips[j].name);
        art_emit_close(json, "]");
        word_set names, keys;
        list_labels(table, i, &names, &keys);
        emit_words(json, "names", &names);
        emit_words(json, "data", &keys);
        if (options->role)
            emit_phases(json, kind, options);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    art_emit_close(json, "}\n");
}

void art_describe_table(const hb_table *table, const hb_describe_options *options, art_buffer *out)
{
    if (options->json)
        emit_table(&(art_emitter){.out = out}, table, options);
    else
        print_text(out, table, options);
}
