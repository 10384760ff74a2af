// Taking the names of an export's regions apart, and telling its sprites apart by them.
#include "base/integer.h"
#include "files/path.h"
#include "import/aseprite/aseprite.h"
#include "import/aseprite/export.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 1 << 25 };

static const char digits[] = "0123456789";

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

static int frame_number(const char *text)
{
    return (int)hb_min64(strtoll(text, NULL, 10), HB_MAX_TABLE_ITEMS);
}

// Where " 12" ends a name, or NULL.
static char *final_number(const char *name)
{
    char *space = strrchr(name, ' ');
    return space && space[1] && !space[1 + strspn(space + 1, digits)] ? space : NULL;
}

static bool is_single_frame_tag(const art_timeline *timeline, const char *name)
{
    for (int i = 0; i < timeline->tag_count; i++)
        if (timeline->tags[i].from == timeline->tags[i].to && !strcmp(timeline->tags[i].name, name))
            return true;
    return false;
}

// "title (layer) #tag frame". The exporter leaves out each part that it does not need.
static void split_default_name(const ase_export *sheet, char *name, export_sample *sample)
{
    char *tag = strstr(name, " #"), *number = final_number(name);
    if (number && !(tag && is_single_frame_tag(&sheet->timeline, tag + 2))) {
        sample->number = frame_number(number);
        *number = '\0';
    }
    if (tag) {
        sample->tag_name = tag + 2;
        sample->number = hb_max(sample->number, 0);
        *tag = '\0';
    }
    const size_t length = strlen(name);
    if (!length || name[length - 1] != ')')
        return;
    // Both a file's name and a layer's may have brackets of their own.
    name[length - 1] = '\0';
    for (char *open = name; (open = strstr(open, " (")); open++)
        if (sheet->layer_count ? export_find_layer(sheet, open + 2) != NULL
                               : !strstr(open + 1, " (")) {
            sample->layer = open + 2;
            *open = '\0';
            return;
        }
    name[length - 1] = ')';
}

typedef struct name_match {
    const char *word;
    char *start, *end;
} name_match;

// Keeps the match that ends last, and of those the longest. It must end a word, and a short one
// must start one too. A number alone could be the frame's.
static void match_word(char *name, const char *word, name_match *best)
{
    const size_t length = strlen(word);
    for (char *at = name; word[strspn(word, digits)] && (at = strstr(at, word)); at++) {
        const bool starts =
            length > 2 || at == name || !is_letter(at[-1]) || !islower((unsigned char)*at);
        const bool ends = !is_letter(at[length]) || isupper((unsigned char)at[length]);
        if (starts && ends &&
            (!best->word || at + length > best->end ||
             (at + length == best->end && at < best->start)))
            *best = (name_match){word, at, at + length};
    }
}

static const char *cut_match(name_match match)
{
    if (match.word) {
        *match.start = ' ';
        memmove(match.start + 1, match.end, strlen(match.end) + 1);
    }
    return match.word;
}

// Any --filename-format: the title is what is left without a tag, a layer and the last number.
static void split_own_name(const ase_export *sheet, char *name, export_sample *sample)
{
    name_match tag = {0}, layer = {0};
    for (int i = 0; i < sheet->timeline.tag_count; i++)
        match_word(name, sheet->timeline.tags[i].name, &tag);
    sample->tag_name = cut_match(tag);
    for (int i = 0; i < sheet->layer_count; i++)
        match_word(name, sheet->layers[i].name, &layer);
    sample->layer = cut_match(layer);

    char *end = name + strlen(name);
    while (end > name && !isdigit((unsigned char)end[-1]))
        end--;
    char *start = end;
    while (start > name && isdigit((unsigned char)start[-1]))
        start--;
    if (start < end)
        sample->number = frame_number(start);
    memmove(start, end, strlen(end) + 1);

    static const char separators[] = " _-./#:|()[]";
    for (end = name + strlen(name); end > name && strchr(separators, end[-1]);)
        *--end = '\0';
    sample->title = name + strspn(name, separators);
}

// "gem1.aseprite" is a sprite of one frame, unless the tags or slices count more.
static bool has_default_names(const ase_export *sheet)
{
    bool has_parts = false;
    for (int i = 0; i < sheet->atlas->region_count; i++) {
        const atlas_region *region = &sheet->atlas->regions[i];
        if (!art_has_extension(region->name, ASE_EXTENSIONS))
            return false;
        has_parts |= final_number(region->bare_name) || strstr(region->bare_name, " #");
    }
    return has_parts || export_last_frame(&sheet->timeline) < 1;
}

// With names of the user's own, a new title may be a new sprite, or only a tag that is not listed.
static bool is_one_sprite(const ase_export *sheet)
{
    const export_sample *samples = sheet->samples;
    const atlas_region *regions = sheet->atlas->regions;
    const int count = sheet->atlas->region_count, last = export_last_frame(&sheet->timeline);
    bool counts_on = true, has_tags = false;
    int highest = 0;
    for (int i = 0; i < count; i++) {
        if (regions[i].source_width != regions[0].source_width ||
            regions[i].source_height != regions[0].source_height)
            return last < 0;
        counts_on &= samples[i].number > (i ? samples[i - 1].number : -1);
        has_tags |= samples[i].tag_name != NULL;
        highest = hb_max(highest, samples[i].number);
    }
    return last < 0 || counts_on || (!has_tags && last > highest && last < count);
}

static void unite_titles(const ase_export *sheet)
{
    const char *first = sheet->samples[0].title, *other = NULL;
    for (int i = 0; i < sheet->atlas->region_count; i++) {
        export_sample *sample = &sheet->samples[i];
        if (!other && i && sample->number >= 0 && sample->number <= sample[-1].number &&
            strcmp(sample->title, first) != 0)
            other = sample->title;
        sample->title = first;
    }
    if (other)
        export_warn(sheet,
                    "\"%s\" and \"%s\" are read as frames of one sprite; if they are two, export "
                    "them with Aseprite's own frame names",
                    first, other);
}

static hb_status add_track(ase_export *sheet, json_t *tracks, int index)
{
    art_arena *arena = &sheet->sprite->arena;
    export_sample *sample = &sheet->samples[index];
    const char *title = *sample->title ? sample->title : art_base_name(sheet->source->input->name);
    const char *name = sample->layer ? art_format(arena, "%s (%s)", title, sample->layer) : title;
    const json_t *known = name ? json_object_get(tracks, name) : NULL;
    sample->track = known ? (int)json_integer_value(known) : sheet->track_count;
    if (known)
        return HB_OK;
    export_track *track = name ? ART_APPEND(arena, sheet->tracks, sheet->track_count) : NULL;
    if (!track || json_object_set_new_nocheck(tracks, name, json_integer(sample->track)))
        return art_no_memory(sheet->error);
    *track = (export_track){name, index};
    sheet->sprites[sample->sprite].track_count++;
    return HB_OK;
}

// The exporter finishes one sprite before it starts the next.
static hb_status find_sprites(ase_export *sheet)
{
    json_t *tracks = json_object();
    hb_status status = tracks ? HB_OK : art_no_memory(sheet->error);
    export_sprite *sprite = NULL;
    for (int i = 0; !status && i < sheet->atlas->region_count; i++) {
        export_sample *sample = &sheet->samples[i];
        if (!sprite || strcmp(sample->title, sprite->title) != 0) {
            sprite = ART_APPEND(&sheet->sprite->arena, sheet->sprites, sheet->sprite_count);
            if (!sprite) {
                status = art_no_memory(sheet->error);
                break;
            }
            *sprite = (export_sprite){.title = sample->title, .first = i};
        }
        sprite->count++;
        sample->sprite = sheet->sprite_count - 1;
        status = add_track(sheet, tracks, i);
    }
    json_decref(tracks);
    return status;
}

// Each region's name is searched for each tag's and layer's, and each track takes every slice.
static hb_status check_work(const ase_export *sheet, int64_t count, int64_t each)
{
    if (count * each > MOST_PAIRS)
        return hb_fail(sheet->error, HB_ERR_LIMIT,
                       "its frames times its tags and layers, or its layers times its slices' "
                       "keys, pass the limit of %d",
                       MOST_PAIRS);
    return HB_OK;
}

hb_status export_read_names(ase_export *sheet)
{
    art_arena *arena = &sheet->sprite->arena;
    const int count = sheet->atlas->region_count;
    hb_status status = check_work(sheet, count, sheet->timeline.tag_count + sheet->layer_count);
    if (status)
        return status;
    sheet->samples = art_allocate(arena, (size_t)count, sizeof *sheet->samples);
    if (!sheet->samples)
        return art_no_memory(sheet->error);
    sheet->has_own_names = !has_default_names(sheet);
    for (int i = 0; i < count; i++) {
        char *name = art_format(arena, "%.*s", 2 * HB_MAX_NAME, sheet->atlas->regions[i].bare_name);
        if (!name)
            return art_no_memory(sheet->error);
        sheet->samples[i] = (export_sample){.title = name, .number = -1};
        (sheet->has_own_names ? split_own_name : split_default_name)(sheet, name,
                                                                     &sheet->samples[i]);
    }
    if (sheet->has_own_names && is_one_sprite(sheet))
        unite_titles(sheet);
    status = find_sprites(sheet);
    int64_t keys = 0;
    for (int i = 0; i < sheet->timeline.slice_count; i++)
        keys += 1 + sheet->timeline.slices[i].key_count;
    return status ? status : check_work(sheet, sheet->track_count, keys);
}
