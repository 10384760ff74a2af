// Keeping the recipe's frame numbers and pins those of the art as it is now.
#include "session.h"

#include "import/recipe/recipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Entries are rewritten in a deep copy. Once memory has run out, nothing more is done to it.
typedef struct renumbering {
    editor_session *editor;
    const editor_kind *kind;
    art_finder *pinned, present; // The second takes numbers as they stand.
    bool failed;
} renumbering;

static json_t *json_of_range(int first, int last)
{
    return first == last ? json_real(first) : json_sprintf("%d-%d", first, last);
}

// With runs of three or more as ranges, if `uses_ranges`.
static json_t *json_of_frames(const int *frames, int count, bool uses_ranges)
{
    json_t *list = json_array();
    for (int first = 0, last = 0; first < count; first = last = last + 1) {
        while (uses_ranges && last + 1 < count && frames[last + 1] == frames[last] + 1)
            last++;
        last = last - first > 1 ? last : first;
        if (json_array_append_new(list, json_of_range(frames[first], frames[last]))) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static bool same_members(const art_members *a, const art_members *b)
{
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->items[i].frame == b->items[i].frame;
    return same;
}

// Numbers stay within their clip, if there is just one and it holds them all.
static bool count_within_clip(const art_finder *finder, const art_members *members, int *numbers)
{
    const int clip = members->items[0].clip;
    for (int i = 0; i < members->count; i++) {
        if (clip < 0 || members->items[i].clip != clip)
            return false;
        const hb_clip *played = &finder->clips[clip];
        for (numbers[i] = 0; played->frames[numbers[i]] != members->items[i].frame;)
            if (++numbers[i] == played->frame_count)
                return false;
    }
    return true;
}

// Rewrites the "frames" of a part or an acceptance. False if all of its pictures have gone.
static bool renumber_selection(renumbering *job, const art_selection *where, json_t *object)
{
    art_members meant, written;
    if (!where->range_count || job->failed)
        return true;
    job->failed = art_select(job->pinned, where, &meant, NULL) != HB_OK;
    if (job->failed ||
        (!art_select(&job->present, where, &written, NULL) && same_members(&meant, &written)))
        return true;
    if (!meant.count)
        return false;
    int *numbers = art_allocate(job->pinned->arena, (size_t)meant.count, sizeof *numbers);
    if (numbers && (where->clip_count != 1 || art_is_pattern(where->clips[0]) ||
                    !count_within_clip(job->pinned, &meant, numbers))) {
        json_object_del(object, "clip");
        for (int i = 0; i < meant.count; i++)
            numbers[i] = meant.items[i].frame;
    }
    job->failed = !numbers ||
                  json_object_set_new(object, "frames", json_of_frames(numbers, meant.count, true));
    return true;
}

static void renumber_lists(renumbering *job, json_t *entry)
{
    const art_tuning *tuning = &job->kind->bake->tuning;
    json_t *parts = json_object_get(entry, "parts"), *accepted = json_object_get(entry, "accept");
    for (int i = tuning->rule_count - 1; i >= 0; i--) {
        json_t *part = json_array_get(parts, (size_t)i);
        if (renumber_selection(job, &tuning->rules[i].where, part))
            continue;
        if (tuning->rules[i].part_count)
            job->failed |= json_array_append_new(
                               job->editor->orphans,
                               json_pack("{s:s, s:O}", "kind", job->kind->name, "part", part)) != 0;
        json_array_remove(parts, (size_t)i);
    }
    for (int i = tuning->accepted_count - 1; i >= 0; i--)
        if (!renumber_selection(job, &tuning->accepted[i].where,
                                json_array_get(accepted, (size_t)i)))
            json_array_remove(accepted, (size_t)i);
}

static bool same_frames(const art_frame_list *a, const int *frames, int count)
{
    return a->count == count &&
           (!count || memcmp(a->frames, frames, (size_t)count * sizeof *frames) == 0);
}

static void renumber_clip(renumbering *job, const art_clip_tuning *tuning, json_t *object)
{
    const art_finder *finder = job->pinned;
    const int number = hb_find_name(finder->clip_names, (size_t)finder->clip_count, tuning->name);
    const hb_clip *clip = &finder->clips[number];
    const art_frame_list *pinned = &finder->pinned_steps[number];
    art_frame_list written = {0};
    bool is_right = true;
    for (int i = 0; is_right && i < tuning->steps.range_count; i++)
        is_right = art_list_range(&job->present, tuning->steps.ranges[i], &written, NULL) == HB_OK;
    if (tuning->steps.range_count &&
        !(is_right && same_frames(&written, clip->frames, clip->frame_count)))
        job->failed |=
            json_object_set_new(object, "frames",
                                json_of_frames(clip->frames, clip->frame_count, true)) ||
            (tuning->loops && json_object_set_new(object, "loop", json_real(clip->loop_start)));
    if (tuning->timing.count < 2 || same_frames(pinned, clip->frames, clip->frame_count))
        return;
    // A new step lasts as long as the one before it.
    const char *key = json_object_get(object, "ms") ? "ms" : "ticks";
    json_t *old = json_object_get(object, key), *times = json_array(),
           *time = json_array_get(old, 0);
    for (int step = 0; step < clip->frame_count; step++) {
        for (int i = 0; i < pinned->count; i++)
            time = pinned->frames[i] == clip->frames[step] ? json_array_get(old, (size_t)i) : time;
        job->failed |= json_array_append(times, time) != 0;
    }
    job->failed |= json_object_set_new(object, key, times) != 0;
}

// Adds to what `frames` already says of the frames that a key names.
static void put_frame(renumbering *job, json_t *frames, const char *key, json_t *value, bool wins)
{
    json_t *held = json_object_get(frames, key);
    if (!held) {
        job->failed |= json_object_set_new(frames, key, json_copy(value)) != 0;
        return;
    }
    const bool times_twice = (json_object_get(held, "ms") || json_object_get(held, "ticks")) &&
                             (json_object_get(value, "ms") || json_object_get(value, "ticks"));
    const char *unit = json_object_get(wins ? value : held, "ms") ? "ticks" : "ms";
    job->failed |=
        (wins ? json_object_update(held, value) : json_object_update_missing(held, value)) != 0;
    if (times_twice)
        json_object_del(held, unit);
}

static void renumber_frames(renumbering *job, json_t *entry)
{
    const art_frame_tuning *tuning = job->kind->bake->tuning.frames;
    json_t *old = json_object_get(entry, "frames"), *value;
    if (!old)
        return;
    json_t *frames = json_object();
    const char *key;
    json_object_foreach (old, key, value) {
        art_frame_list meant = {0}, written = {0};
        const art_frame_range range = tuning++->range;
        job->failed |= art_list_range(job->pinned, range, &meant, NULL) != HB_OK;
        const bool is_right = !art_list_range(&job->present, range, &written, NULL) &&
                              same_frames(&meant, written.frames, written.count);
        if (is_right)
            put_frame(job, frames, key, value, true);
        for (int i = 0; !is_right && i < meant.count; i++) {
            char number[16];
            snprintf(number, sizeof number, "%d", meant.frames[i]);
            if (meant.frames[i] >= 0)
                put_frame(job, frames, number, value, range.first == range.last);
        }
    }
    job->failed |= json_object_set_new(entry, "frames", frames) != 0;
}

// The clips of the art's within which the tuning counts, as a flag for each.
static bool *counted_clips(const editor_kind *kind)
{
    const art_tuning *tuning = &kind->bake->tuning;
    const art_finder *finder = &kind->bake->trace.finder;
    bool *counted = art_allocate(finder->arena, (size_t)finder->clip_count, sizeof *counted);
    for (int i = 0; counted && i < tuning->rule_count + tuning->accepted_count; i++) {
        const art_selection *where = i < tuning->rule_count
                                         ? &tuning->rules[i].where
                                         : &tuning->accepted[i - tuning->rule_count].where;
        for (int j = 0; where->range_count && j < where->clip_count; j++) {
            const int named =
                hb_find_name(finder->clip_names, (size_t)finder->clip_count, where->clips[j]);
            if (named >= 0)
                counted[named] = true;
            for (int clip = 0; named < 0 && clip < finder->clip_count; clip++)
                counted[clip] |= art_matches(where->clips[j], finder->clips[clip].name);
        }
    }
    for (int i = 0; counted && i < tuning->clip_count; i++) {
        const art_clip_tuning *clip = &tuning->clips[i];
        bool *flag =
            &counted[hb_find_name(finder->clip_names, (size_t)finder->clip_count, clip->name)];
        *flag = !clip->steps.range_count && (*flag || clip->timing.count > 1);
    }
    return counted;
}

static bool has_moved(const editor_kind *kind)
{
    const art_finder *finder = &kind->bake->trace.finder;
    const art_pins *pins = finder->alignment.pins;
    bool moved = pins && pins->picture_count != finder->frame_count;
    for (int i = 0; pins && !moved && i < finder->frame_count; i++)
        moved = finder->alignment.pin_of_frame[i] != i ||
                pins->pictures[i].name != kind->pictures[i].name;
    for (int i = 0; pins && !moved && i < finder->clip_count; i++)
        moved = !same_frames(&finder->pinned_steps[i], finder->clips[i].frames,
                             finder->clips[i].frame_count);
    return moved;
}

static bool is_sound(const editor_kind *kind)
{
    return kind->bake && kind->entry && !kind->error.status;
}

// The entry that means now what the kind's meant when it was pinned. NULL without memory.
static json_t *renumbered(editor_session *editor, const editor_kind *kind)
{
    if (!has_moved(kind))
        return json_incref(kind->entry);
    json_t *entry = json_deep_copy(kind->entry);
    art_finder *finder = &kind->bake->trace.finder;
    renumbering job = {editor, kind, finder, *finder, !json_equal(entry, kind->entry)};
    job.present.alignment = (art_alignment){0};
    job.present.mark = 0;
    job.present.marks = art_allocate(finder->arena, (size_t)finder->frame_count, sizeof(int));
    job.failed |= !job.present.marks;
    const art_tuning *tuning = &kind->bake->tuning;
    for (int i = 0; !job.failed && i < tuning->clip_count; i++)
        renumber_clip(&job, &tuning->clips[i],
                      json_object_get(json_object_get(entry, "clips"), tuning->clips[i].name));
    if (!job.failed)
        renumber_lists(&job, entry);
    if (!job.failed)
        renumber_frames(&job, entry);
    if (!job.failed)
        return entry;
    json_decref(entry);
    return NULL;
}

// Sets or, with NULL, removes one of the recipe's kinds or pins, and notes that for the page.
static hb_status change(editor_session *editor, const char *list, const char *name, json_t *value,
                        hb_error *error)
{
    if (!json_object_get(editor->patch, list))
        json_object_set_new(editor->patch, list, json_object());
    json_t *held = json_object_get(editor->recipe, list);
    if (json_object_set(json_object_get(editor->patch, list), name, value ? value : json_null()) ||
        (value && json_object_set(held, name, value)))
        return art_no_memory(error);
    if (!value)
        json_object_del(held, name);
    return HB_OK;
}

// An entry that several kinds take is renumbered in place if that suits them all.
static bool suits_all(const editor_session *editor, const json_t *wanted, const editor_kind *kind)
{
    const json_t *own = json_object_get(wanted, kind->name);
    for (int i = 0; art_is_pattern(json_string_value(kind->key)) && i < editor->kind_count; i++)
        if (json_equal(editor->kinds[i]->key, kind->key) &&
            !json_equal(json_object_get(wanted, editor->kinds[i]->name), own))
            return false;
    return true;
}

// Gives each kind the entry that it wants: through the one that it takes, or else as its own.
static hb_status rewrite_entries(editor_session *editor, const json_t *wanted, hb_error *error)
{
    const json_t *entries = json_object_get(editor->recipe, "kinds");
    hb_status status = HB_OK;
    for (int round = 0, changed = 1; !status && (changed || round < 2); round++) {
        changed = 0;
        for (int i = 0; !status && i < editor->kind_count; i++) {
            const editor_kind *kind = editor->kinds[i];
            json_t *entry = json_object_get(wanted, kind->name), *now = NULL;
            const char *key =
                json_object_get(entries, kind->name) ? kind->name : json_string_value(kind->key);
            if (entry && !(status = art_resolve_entry(entries, key, &now, error)) &&
                !json_equal(now, entry) &&
                (round || (!json_object_get(json_object_get(entries, key), "like") &&
                           suits_all(editor, wanted, kind)))) {
                status = change(editor, "kinds", round ? kind->name : key, entry, error);
                changed = 1;
            }
            json_decref(now);
        }
    }
    return status;
}

static hb_status renumber_all(editor_session *editor, hb_error *error)
{
    json_t *wanted = json_object();
    hb_status status = HB_OK;
    for (int i = 0; !status && i < editor->kind_count; i++)
        if (is_sound(editor->kinds[i]) && json_object_set_new(wanted, editor->kinds[i]->name,
                                                              renumbered(editor, editor->kinds[i])))
            status = art_no_memory(error);
    if (!status)
        status = rewrite_entries(editor, wanted, error);
    json_decref(wanted);
    return status;
}

// The pictures to pin. One that changed under a hand-set shape keeps its old pin until it is
// reviewed.
static art_fingerprint *pictures_to_pin(const editor_kind *kind, bool accepts_changes)
{
    const size_t count = (size_t)kind->art->frame_count;
    const art_tuned *tuned = &kind->bake->tuned;
    art_fingerprint *pictures = art_allocate(&kind->bake->arena, count, sizeof *pictures);
    if (pictures)
        memcpy(pictures, kind->pictures, count * sizeof *pictures);
    for (int i = 0; pictures && !accepts_changes && i < tuned->note_count; i++) {
        const int frame = tuned->notes[i].frame;
        if (tuned->notes[i].type != ART_REDRAWN || kind->reviewed[frame])
            continue;
        pictures[frame] = kind->alignment.pins->pictures[kind->alignment.pin_of_frame[frame]];
        pictures[frame].name = kind->pictures[frame].name;
    }
    return pictures;
}

static json_t *json_of_pictures(const editor_kind *kind, const art_fingerprint *pictures)
{
    const art_pins *pins = kind->pins ? kind->alignment.pins : NULL;
    const int count = kind->art->frame_count;
    if (pins && pins->picture_count == count &&
        memcmp(pins->pictures, pictures, (size_t)count * sizeof *pictures) == 0)
        return json_incref(json_object_get(kind->pins, "pictures"));
    json_t *list = json_array();
    for (int i = 0; list && i < count; i++) {
        art_fingerprint_text text;
        art_format_fingerprint(pictures[i], text);
        if (json_array_append_new(list, json_string(text))) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static hb_status pin(editor_session *editor, editor_kind *kind, bool accepts_changes,
                     hb_error *error)
{
    if (!art_needs_pins(&kind->bake->tuning))
        return kind->pins ? change(editor, "pins", kind->name, NULL, error) : HB_OK;
    const hb_status status = editor_fingerprint(kind, error);
    if (status)
        return status;
    const art_fingerprint *pictures = pictures_to_pin(kind, accepts_changes);
    const bool *counted = counted_clips(kind);
    json_t *pins = pictures && counted ? json_pack("{s:o, s:{}}", "pictures",
                                                   json_of_pictures(kind, pictures), "clips")
                                       : NULL;
    json_t *clips = json_object_get(pins, "clips");
    int failed = !pins;
    for (int i = 0; !failed && i < kind->art->clip_count; i++) {
        const hb_clip *clip = &kind->art->clips[i];
        failed = counted[i] &&
                 json_object_set_new(clips, clip->name,
                                     json_of_frames(clip->frames, clip->frame_count, false));
    }
    const json_t *old_clips = json_object_get(kind->pins, "clips");
    const bool is_same =
        json_object_get(pins, "pictures") == json_object_get(kind->pins, "pictures") &&
        (json_object_size(clips) ? json_equal(clips, old_clips) : !old_clips);
    if (!json_object_size(clips))
        json_object_del(pins, "clips");
    failed = failed || (!is_same && change(editor, "pins", kind->name, pins, error));
    json_decref(pins);
    return failed ? art_no_memory(error) : HB_OK;
}

hb_status editor_follow_art(editor_session *editor, editor_kind *const *kinds, int count,
                            bool accepts_changes, hb_error *error)
{
    bool any_moved = false;
    for (int i = 0; i < count; i++)
        any_moved |= is_sound(kinds[i]) && has_moved(kinds[i]);
    hb_status status = any_moved ? renumber_all(editor, error) : HB_OK;
    for (int i = 0; !status && i < count; i++)
        if (kinds[i]->bake && !kinds[i]->error.status)
            status = pin(editor, kinds[i], accepts_changes, error);
    return status;
}
