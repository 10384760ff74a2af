// Which sprite each of an export's tags belongs to, and which frame each region was drawn as.
#include "base/integer.h"
#include "import/aseprite/export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_tag_names(const ase_export *sheet, const export_sprite *sprite)
{
    for (int i = sprite->first; i < sprite->first + sprite->count; i++)
        if (sheet->samples[i].tag_name)
            return true;
    return false;
}

// Each way of sharing the tags out sets `starts[i]` to the first tag of sprite i, or gives false.
// The exporter lists them sprite by sprite.

// --tagname-format may put the title in each tag's name.
static bool share_by_titles(const ase_export *sheet, int *starts)
{
    int tag = 0;
    for (int i = 0; i < sheet->sprite_count; i++) {
        const char *title = sheet->sprites[i].title;
        const char *next = i + 1 < sheet->sprite_count ? sheet->sprites[i + 1].title : "";
        for (starts[i] = tag; *title && tag < sheet->timeline.tag_count; tag++) {
            const char *name = sheet->timeline.tags[tag].name;
            if (!strstr(name, title) || (strlen(next) > strlen(title) && strstr(name, next)))
                break;
        }
    }
    return tag == sheet->timeline.tag_count;
}

// The regions' names may have the tags in them. A sprite's tags then start with its first region's.
static bool share_by_regions(const ase_export *sheet, int *starts)
{
    const art_timeline *all = &sheet->timeline;
    int tag = 0;
    for (const export_sprite *sprite = sheet->sprites;
         sprite < sheet->sprites + sheet->sprite_count; sprite++) {
        const int start = starts[sprite - sheet->sprites] = tag;
        for (int i = sprite->first; i < sprite->first + sprite->count; i++) {
            const char *name = sheet->samples[i].tag_name;
            int found = start;
            while (name && found < all->tag_count && strcmp(all->tags[found].name, name) != 0)
                found++;
            if (name && found == all->tag_count)
                return false;
            tag = name ? hb_max(tag, found + 1) : tag;
        }
    }
    return tag == all->tag_count;
}

// A sprite keeps its tags in order of first frame, and then longest first. So a break in that order
// is surely a new sprite, and a tag that starts with or inside the one before may be.
typedef enum tag_break { OUT_OF_ORDER, SAME_START, OVERLAP, TAG_BREAKS } tag_break;

static bool share_by_order(const ase_export *sheet, tag_break sign, int *starts)
{
    int sprite = 0;
    starts[0] = 0;
    for (int i = 1; i < sheet->timeline.tag_count; i++) {
        const art_tag *tag = &sheet->timeline.tags[i], *before = tag - 1;
        const bool breaks = sign == OVERLAP ? tag->from <= before->to
                                            : tag->from < before->from ||
                                                  (tag->from == before->from &&
                                                   (sign == SAME_START || tag->to > before->to));
        if (breaks && ++sprite == sheet->sprite_count)
            return false;
        if (breaks)
            starts[sprite] = i;
    }
    return sprite + 1 == sheet->sprite_count;
}

static hb_status share_timeline(ase_export *sheet)
{
    const art_timeline *all = &sheet->timeline;
    const int count = sheet->sprite_count;
    if (count == 1) {
        sheet->sprites[0].timeline = *all;
        return HB_OK;
    }
    int *starts = art_allocate(&sheet->sprite->arena, (size_t)count + 1, sizeof *starts);
    if (!starts)
        return art_no_memory(sheet->error);
    bool shared = share_by_regions(sheet, starts) || share_by_titles(sheet, starts);
    for (tag_break sign = OUT_OF_ORDER; !shared && sign < TAG_BREAKS; sign++)
        if ((shared = share_by_order(sheet, sign, starts)) && sign != OUT_OF_ORDER)
            export_warn(
                sheet,
                "it does not say which sprite each tag belongs to, so they are "
                "shared out in order; --tagname-format '{title}_{tag}' in Aseprite would say");
    starts[count] = all->tag_count;
    for (int i = 0; shared && all->tag_count && i < count; i++)
        sheet->sprites[i].timeline =
            (art_timeline){.tags = all->tags + starts[i], .tag_count = starts[i + 1] - starts[i]};
    if (!shared || all->slice_count)
        export_warn(sheet,
                    "its %sslices are left out: it holds several sprites, and does not say whose "
                    "they are; bake the .aseprite files instead",
                    shared ? "" : "tags and ");
    return HB_OK;
}

// Of several tags with one name, a track takes each in turn. `used` holds "track tag" for those
// that it has had. --tagname-format may have added to the name.
static hb_status find_tag(const ase_export *sheet, const export_sample *sample, json_t *used,
                          const art_tag **out)
{
    const art_timeline *timeline = &sheet->sprites[sample->sprite].timeline;
    const art_tag *again = NULL, *alike = NULL;
    for (int i = 0; i < timeline->tag_count; i++) {
        const art_tag *tag = &timeline->tags[i];
        const char *within = strstr(tag->name, sample->tag_name);
        if (within && (!alike || strlen(tag->name) < strlen(alike->name)))
            alike = tag;
        if (!within || strcmp(tag->name, sample->tag_name) != 0)
            continue;
        char key[32];
        snprintf(key, sizeof key, "%d %d", sample->track, i);
        again = again ? again : tag;
        if (json_object_get(used, key))
            continue;
        *out = tag;
        return json_object_set_new(used, key, json_null()) ? art_no_memory(sheet->error) : HB_OK;
    }
    *out = again ? again : alike;
    return HB_OK;
}

static bool is_same_run(const export_sample *a, const export_sample *b)
{
    return a->track == b->track && !a->tag_name == !b->tag_name &&
           (!a->tag_name || strcmp(a->tag_name, b->tag_name) == 0);
}

// Whether a sample is one more cell of the frame before it.
static bool is_next_cell(const ase_export *sheet, int index)
{
    const hb_pixel_box cell = sheet->samples[index].drawn.cell;
    const hb_pixel_box before = sheet->samples[index - 1].drawn.cell;
    return sheet->is_grid && (cell.y0 > before.y0 || (cell.y0 == before.y0 && cell.x0 > before.x0));
}

// Finds each sample's tag, and numbers those whose names have no number along their run.
static hb_status find_tags(const ase_export *sheet, const art_tag **tags)
{
    json_t *used = json_object();
    hb_status status = used ? HB_OK : art_no_memory(sheet->error);
    for (int i = 0; !status && i < sheet->atlas->region_count; i++) {
        export_sample *sample = &sheet->samples[i];
        const bool follows = i && is_same_run(sample, sample - 1);
        const bool is_cell = follows && is_next_cell(sheet, i);
        if (sample->number < 0)
            sample->number = follows ? sample[-1].number + !is_cell : 0;
        if (follows && (is_cell || sample->number > sample[-1].number))
            tags[i] = tags[i - 1];
        else if (sample->tag_name)
            status = find_tag(sheet, sample, used, &tags[i]);
    }
    json_decref(used);
    return status;
}

static int compare_keys(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

// A name's number counts from `base`, at the start of the sprite or else of its tag. False if that
// puts a frame outside its tag, or two in one place. They need not be in order: a tool may have
// sorted the names.
static bool try_numbering(const ase_export *sheet, const export_sprite *sprite,
                          const art_tag *const *tags, bool from_tag, int base)
{
    uint64_t *places = sheet->scratch;
    size_t count = 0;
    for (int i = sprite->first; i < sprite->first + sprite->count; i++) {
        export_sample *sample = &sheet->samples[i];
        const art_tag *tag = tags ? tags[i] : NULL;
        const int number = sample->number - base + (tag && from_tag ? tag->from : 0);
        if (number < (tag ? tag->from : 0) || (tag && number > tag->to))
            return false;
        sample->drawn.number = number;
        sample->drawn.tag = tag ? tag->name : NULL;
        const uint64_t run = tag ? 1 + (uint64_t)(tag - sprite->timeline.tags) : 0;
        if (i == sprite->first || !is_next_cell(sheet, i))
            places[count++] = (uint64_t)sample->track << 44 ^ run << 24 ^ (uint64_t)number;
    }
    qsort(places, count, sizeof *places, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (places[i] == places[i - 1])
            return false;
    return true;
}

// Names that start at 1 come from "{frame1}", or else frame 0 was empty and was skipped.
static int choose_base(const ase_export *sheet, const export_sprite *sprite)
{
    int low = INT32_MAX, high = 0;
    for (int i = sprite->first; i < sprite->first + sprite->count; i++) {
        low = hb_min(low, sheet->samples[i].number);
        high = hb_max(high, sheet->samples[i].number);
    }
    const int last = export_last_frame(&sprite->timeline);
    if (!sheet->has_own_names || !low || last >= high)
        return 0;
    const int base = last > high - low ? 1 : low;
    if (last >= 0 && last != high - base)
        export_warn(sheet,
                    "its frames' names start at %d, which is taken to be frame %d of its tags and "
                    "slices; Aseprite's own frame names would leave no doubt",
                    low, low - base);
    return base;
}

static bool has_gaps(const ase_export *sheet, const export_sprite *sprite)
{
    return sheet->samples[sprite->first + sprite->count - 1].drawn.number >= sprite->count;
}

static void number_untagged(ase_export *sheet, export_sprite *sprite)
{
    export_sample *samples = sheet->samples + sprite->first;
    art_timeline *timeline = &sprite->timeline;
    const int last = export_last_frame(timeline);
    if (!try_numbering(sheet, sprite, NULL, false, choose_base(sheet, sprite))) {
        for (int i = 0; i < sprite->count; i++) {
            const bool follows = i && samples[i].track == samples[i - 1].track;
            samples[i].drawn.number =
                follows ? samples[i - 1].drawn.number + !is_next_cell(sheet, sprite->first + i) : 0;
            samples[i].drawn.tag = NULL;
        }
        if (last > 0)
            export_warn(sheet, "its frames' names do not say which frames they were drawn as, so "
                               "tags and slices are placed as if none was skipped or repeated");
        return;
    }
    int highest = 0;
    for (int i = 0; i < sprite->count; i++)
        highest = hb_max(highest, samples[i].drawn.number);
    if (sheet->tags_count_samples && sprite->track_count == 1 && has_gaps(sheet, sprite) &&
        export_last_frame(&(art_timeline){timeline->tags, .tag_count = timeline->tag_count}) <
            sprite->count)
        for (int i = 0; i < timeline->tag_count; i++) {
            art_tag *tag = &timeline->tags[i];
            tag->from = samples[tag->from].drawn.number;
            tag->to = samples[tag->to].drawn.number;
        }
    if (last > highest)
        export_warn(
            sheet,
            "its tags and slices count to frame %d, and its pictures to frame %d; if a "
            "range was exported they are misplaced, as the file does not say where that starts",
            last, highest);
}

// Keeps the tags that were exported, and those that lie inside or around them.
static void drop_absent_tags(const ase_export *sheet, export_sprite *sprite)
{
    art_timeline *timeline = &sprite->timeline;
    int kept = 0;
    for (int i = 0; i < timeline->tag_count; i++) {
        const art_tag tag = timeline->tags[i];
        bool named = false, starts = false, ends = false;
        for (int at = sprite->first; at < sprite->first + sprite->count; at++) {
            const art_drawn_frame *drawn = &sheet->samples[at].drawn;
            named |= drawn->tag == tag.name;
            starts |= drawn->number == tag.from;
            ends |= drawn->number == tag.to;
        }
        if (named && !ends && timeline->slice_count)
            export_warn(
                sheet,
                "tag \"%s\" lacks its last frame; if a range was exported its slices may be "
                "misplaced, as the file does not say where that starts",
                tag.name);
        if (named || (starts && ends))
            timeline->tags[kept++] = tag;
    }
    timeline->tag_count = kept;
    timeline->is_partial = true;
}

hb_status export_number_frames(ase_export *sheet)
{
    const art_tag **tags =
        art_allocate(&sheet->sprite->arena, (size_t)sheet->atlas->region_count, sizeof(art_tag *));
    sheet->scratch = art_allocate(&sheet->sprite->arena, (size_t)sheet->atlas->region_count,
                                  sizeof *sheet->scratch);
    hb_status status = tags && sheet->scratch ? share_timeline(sheet) : art_no_memory(sheet->error);
    if (!status)
        status = find_tags(sheet, tags);
    for (int i = 0; !status && i < sheet->sprite_count; i++) {
        export_sprite *sprite = &sheet->sprites[i];
        bool by_tags = false;
        const bool has_tags = sprite->timeline.tag_count && has_tag_names(sheet, sprite);
        // "{tagframe}", "{frame}", and then the same from 1.
        for (int way = 0; has_tags && !by_tags && way < 4; way++)
            by_tags = try_numbering(sheet, sprite, tags, way % 2 == 0, way / 2);
        if (by_tags)
            drop_absent_tags(sheet, sprite);
        else
            number_untagged(sheet, sprite);
        if (!sprite->timeline.tag_count && !sheet->has_own_names && has_tag_names(sheet, sprite) &&
            export_last_frame(&sprite->timeline) > 0)
            export_warn(sheet, "its frames are numbered within tags that it does not list, so its "
                               "slices may be misplaced; export the tags too");
    }
    return status;
}
