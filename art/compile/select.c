#include "compile/select.h"

#include <stdlib.h>
#include <string.h>

static const char *stem_of(art_arena *arena, const char *name)
{
    const size_t length = art_stem_length(name);
    return name[length] ? art_format(arena, "%.*s", (int)length, name) : name;
}

static hb_status add_name(art_finder *finder, const char *name, int frame, hb_error *error)
{
    if (!name || !*name || frame < 0)
        return HB_OK;
    hb_name_entry *entry = ART_APPEND(finder->arena, finder->frame_names, finder->frame_name_count);
    if (entry)
        *entry = (hb_name_entry){stem_of(finder->arena, name), frame};
    return entry && entry->name ? HB_OK : art_no_memory(error);
}

hb_status art_start_finder(art_finder *finder, art_arena *arena, const art_kind *kind,
                           const art_alignment *alignment, hb_error *error)
{
    *finder =
        (art_finder){.arena = arena, .frame_count = kind->frame_count, .alignment = *alignment};
    finder->marks = art_allocate(arena, (size_t)kind->frame_count, sizeof *finder->marks);
    hb_status status = finder->marks ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < kind->frame_count; i++)
        status = add_name(finder, kind->frames[i].label.name, i, error);
    if (!status && finder->frame_names)
        hb_sort_names(finder->frame_names, (size_t)finder->frame_name_count);
    return status;
}

hb_status art_find_tuned_names(art_finder *finder, const art_tuning *tuning, hb_error *error)
{
    // The names are added afterwards, since finding frames needs those so far to be sorted.
    art_frame_list *lists = art_allocate(finder->arena, (size_t)tuning->frame_count, sizeof *lists);
    hb_status status = lists ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < tuning->frame_count; i++)
        if (tuning->frames[i].label.name)
            status = art_list_range(finder, tuning->frames[i].range, &lists[i], error);
    const int known = finder->frame_name_count;
    for (int i = 0; !status && i < tuning->frame_count; i++)
        for (int j = 0; !status && j < lists[i].count; j++)
            status = add_name(finder, tuning->frames[i].label.name, lists[i].frames[j], error);
    if (!status && finder->frame_name_count > known)
        hb_sort_names(finder->frame_names, (size_t)finder->frame_name_count);
    return status;
}

hb_status art_find_clips(art_finder *finder, const hb_clip *clips,
                         const art_frame_list *pinned_steps, int count, hb_error *error)
{
    finder->clip_names = art_allocate(finder->arena, (size_t)count, sizeof *finder->clip_names);
    if (!finder->clip_names)
        return art_no_memory(error);
    for (int i = 0; i < count; i++)
        finder->clip_names[i] = (hb_name_entry){clips[i].name, i};
    hb_sort_names(finder->clip_names, (size_t)count);
    finder->clips = clips;
    finder->pinned_steps = pinned_steps;
    finder->clip_count = count;
    return HB_OK;
}

static hb_status append(const art_finder *finder, art_frame_list *list, int frame, hb_error *error)
{
    if (list->count == HB_MAX_TABLE_ITEMS)
        return hb_fail(error, HB_ERR_LIMIT, "it lists more than %d frames", HB_MAX_TABLE_ITEMS);
    int *added = ART_APPEND(finder->arena, list->frames, list->count);
    if (added)
        *added = frame;
    return added ? HB_OK : art_no_memory(error);
}

static int compare_to_name(const void *name, const void *entry)
{
    return strcmp(name, ((const hb_name_entry *)entry)->name);
}

// Exporters number their frames' names, so inserting a frame moves those too. Gives the pin that
// had the name which `frame` has now, if that is another frame's pin, and otherwise -1.
static int displaced_pin(const art_alignment *alignment, int frame, uint16_t name)
{
    const int own = alignment->pins ? alignment->pin_of_frame[frame] : -1;
    if (!alignment->pins || alignment->pictures[frame].name != name ||
        (own >= 0 && alignment->pins->pictures[own].name == name))
        return -1;
    for (int pin = 0; pin < alignment->pins->picture_count; pin++) {
        const int now = alignment->frame_of_pin[pin];
        if (alignment->pins->pictures[pin].name == name && now >= 0 &&
            alignment->pictures[now].name != name)
            return pin;
    }
    return -1;
}

static hb_status list_named(const art_finder *finder, const char *name, art_frame_list *list,
                            hb_error *error)
{
    const char *stem = stem_of(finder->arena, name);
    if (!stem)
        return art_no_memory(error);
    const hb_name_entry *first = finder->frame_names, *end = first + finder->frame_name_count;
    const hb_name_entry *entry =
        first ? bsearch(stem, first, (size_t)(end - first), sizeof *first, compare_to_name) : NULL;
    if (!entry)
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no frame named \"%.80s\"", name);
    while (entry > first && strcmp(entry[-1].name, stem) == 0)
        entry--;
    hb_status status = HB_OK;
    for (int last = -1; !status && entry < end && strcmp(entry->name, stem) == 0; entry++) {
        const int pin =
            displaced_pin(&finder->alignment, entry->number, art_fingerprint_name(name));
        if (entry->number != last)
            status = append(finder, list,
                            pin < 0 ? entry->number : finder->alignment.frame_of_pin[pin], error);
        last = entry->number;
    }
    return status;
}

// Numbers count the pinned steps. One past those was written since, and counts the present ones.
static hb_status list_numbered(const art_finder *finder, art_frame_range range, int clip,
                               art_frame_list *list, hb_error *error)
{
    const art_alignment *alignment = &finder->alignment;
    art_frame_list pinned = {0};
    if (alignment->pins)
        pinned = clip >= 0
                     ? finder->pinned_steps[clip]
                     : (art_frame_list){alignment->frame_of_pin, alignment->pins->picture_count};
    const int count = clip >= 0 ? finder->clips[clip].frame_count : finder->frame_count;
    const int highest = hb_max(range.first, range.last), step = range.first <= range.last ? 1 : -1;
    if (highest >= hb_max(count, pinned.count))
        return hb_fail(error, HB_ERR_ARGUMENT, "there is no frame %d; the %s's last is %d", highest,
                       clip >= 0 ? "clip" : "kind", count - 1);
    hb_status status = HB_OK;
    for (int i = range.first; !status && i != range.last + step; i += step) {
        const int frame = pinned.frames && i < pinned.count ? pinned.frames[i]
                          : clip >= 0                       ? finder->clips[clip].frames[i]
                                                            : i;
        status = append(finder, list, frame, error);
    }
    return status;
}

hb_status art_list_range(const art_finder *finder, art_frame_range range, art_frame_list *list,
                         hb_error *error)
{
    return range.name ? list_named(finder, range.name, list, error)
                      : list_numbered(finder, range, -1, list, error);
}

static hb_status add_member(art_finder *finder, int frame, int clip, art_members *out,
                            hb_error *error)
{
    out->lost += frame < 0;
    if (frame < 0 || finder->marks[frame] == finder->mark)
        return HB_OK;
    finder->marks[frame] = finder->mark;
    art_member *member = ART_APPEND(finder->arena, out->items, out->count);
    if (member)
        *member = (art_member){frame, clip};
    return member ? HB_OK : art_no_memory(error);
}

static bool is_in_clip(const hb_clip *clip, int frame)
{
    for (int i = 0; i < clip->frame_count; i++)
        if (clip->frames[i] == frame)
            return true;
    return false;
}

// Selects within one clip, or within the whole kind if `clip` is -1.
static hb_status select_within(art_finder *finder, const art_selection *where, int clip,
                               art_members *out, hb_error *error)
{
    hb_status status = HB_OK;
    const int count = clip >= 0 ? finder->clips[clip].frame_count : finder->frame_count;
    for (int i = 0; !status && !where->range_count && i < count; i++)
        status =
            add_member(finder, clip >= 0 ? finder->clips[clip].frames[i] : i, clip, out, error);
    for (int i = 0; !status && i < where->range_count; i++) {
        const art_frame_range range = where->ranges[i];
        art_frame_list list = {0};
        status = range.name ? list_named(finder, range.name, &list, error)
                            : list_numbered(finder, range, clip, &list, error);
        for (int j = 0; !status && j < list.count; j++)
            if (!range.name || clip < 0 || is_in_clip(&finder->clips[clip], list.frames[j]))
                status = add_member(finder, list.frames[j], clip, out, error);
    }
    return status;
}

hb_status art_select(art_finder *finder, const art_selection *where, art_members *out,
                     hb_error *error)
{
    *out = (art_members){0};
    finder->mark++;
    hb_status status = where->clip_count ? HB_OK : select_within(finder, where, -1, out, error);
    for (int i = 0; !status && i < where->clip_count; i++) {
        const char *name = where->clips[i];
        const int named = hb_find_name(finder->clip_names, (size_t)finder->clip_count, name);
        if (named >= 0)
            status = select_within(finder, where, named, out, error);
        else if (!art_is_pattern(name))
            status = hb_fail(error, HB_ERR_ARGUMENT, "there is no clip \"%s\"", name);
        for (int clip = 0; !status && named < 0 && clip < finder->clip_count; clip++)
            if (art_matches(name, finder->clips[clip].name) &&
                (status = select_within(finder, where, clip, out, error)))
                hb_error_locate(error, "clip \"%s\"", finder->clips[clip].name);
    }
    return status;
}
