#include "compile/tune.h"

#include "compile/frame.h"
#include "compile/half_x.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MS = 100 };

static void *copy_of(art_arena *arena, const void *items, int count, int room, size_t size)
{
    void *copy = art_allocate(arena, (size_t)room, size);
    return copy && items && count ? memcpy(copy, items, (size_t)count * size) : copy;
}

// The rules trust these. Parts were checked as they were added, and copying their masks into a
// trial table would be slow.
static hb_status check_frames_and_clips(hb_kind kind, hb_error *error)
{
    hb_frame *bare = calloc((size_t)kind.frame_count + 1, sizeof *bare);
    if (!bare)
        return art_no_memory(error);
    for (int i = 0; i < kind.frame_count; i++) {
        bare[i] = kind.frames[i];
        bare[i].part_count = 0;
    }
    kind.frames = bare;
    hb_table *trial;
    const hb_status status = hb_table_create(&kind, 1, NULL, &trial, error);
    hb_table_destroy(trial);
    free(bare);
    return status;
}

static hb_status copy_clips(art_arena *arena, const art_kind *kind, art_tuned *out, hb_error *error)
{
    const int count = kind->clip_count;
    hb_clip *clips = copy_of(arena, kind->clips, count, count, sizeof *clips);
    hb_data *data = art_allocate(arena, (size_t)count, sizeof *data);
    hb_status status = clips && data ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < count; i++) {
        status = art_copy_clip(arena, &clips[i], error);
        if (!status && kind->keeps_labels && kind->clip_data) {
            data[i] = kind->clip_data[i];
            status = art_copy_data(arena, &data[i], error);
        }
    }
    out->kind.clips = clips;
    out->kind.clip_count = count;
    out->labels.clips = data;
    return status;
}

// A fighter's pictures are only drawn, and give it no body. A recipe may still fit shapes to them.
static hb_status outline_pictures(art_arena *arena, const art_kind *kind, art_tuned *out,
                                  hb_error *error)
{
    bool has_picture = false;
    for (int i = 0; i < kind->frame_count; i++) {
        const hb_frame *frame = &out->kind.frames[i];
        has_picture |= kind->frames[i].image.rgba != NULL;
        for (int part = 0; part < frame->part_count; part++)
            if (frame->parts[part].shape.mask &&
                strcmp(frame->parts[part].role, ART_BODY_ROLE) == 0)
                return HB_OK;
    }
    if (!has_picture)
        return HB_OK;
    hb_frame *frames = art_allocate(arena, (size_t)kind->frame_count, sizeof *frames);
    hb_part *parts = art_allocate(arena, (size_t)kind->frame_count, sizeof *parts);
    hb_status status = frames && parts ? HB_OK : art_no_memory(error);
    for (int i = 0; !status && i < kind->frame_count; i++) {
        const art_frame *frame = &kind->frames[i];
        const hb_vec2 origin = out->kind.frames[i].origin;
        parts[i].role = ART_BODY_ROLE;
        frames[i] = (hb_frame){.parts = &parts[i], .part_count = 1};
        status = art_image_shape(arena, &frame->image, frame->trim_x - hb_floor(origin.x),
                                 frame->trim_y - hb_floor(origin.y), &parts[i].shape, error);
    }
    out->pictures = frames;
    return status;
}

hb_status art_place_kind(art_arena *arena, const art_kind *kind, const art_tuning *tuning,
                         const art_options *options, art_tuned *out, hb_error *error)
{
    hb_frame *frames = art_allocate(arena, (size_t)kind->frame_count, sizeof *frames);
    hb_frame_labels *labels = art_allocate(arena, (size_t)kind->frame_count, sizeof *labels);
    *out = (art_tuned){.kind = {.name = art_format(arena, "%s", kind->name),
                                .frames = frames,
                                .frame_count = kind->frame_count},
                       .labels = {.frames = labels},
                       .is_blank = tuning->blank_frames > 0};
    if (!frames || !labels || !out->kind.name)
        return art_no_memory(error);
    art_options placing = *options;
    hb_status status = tuning->origin ? art_parse_origin(&placing, tuning->origin, error) : HB_OK;
    for (int i = 0; !status && i < kind->frame_count; i++) {
        status = art_place_frame(arena, &kind->frames[i], &placing, tuning->origin_offset,
                                 &frames[i], kind->keeps_labels ? &labels[i] : NULL, error);
        if (status)
            hb_error_locate(error, "kind \"%s\": frame %d", kind->name, i);
    }
    if (!status && kind->keeps_labels) {
        out->labels.data = kind->data;
        status = art_copy_data(arena, &out->labels.data, error);
    }
    if (!status && options->is_looked_at)
        status = outline_pictures(arena, kind, out, error);
    if (!status)
        status = copy_clips(arena, kind, out, error);
    return status ? status : check_frames_and_clips(out->kind, error);
}

// The frames that an art's clip showed when it was pinned.
static hb_status pinned_steps_of(const art_finder *finder, const hb_clip *clip, art_frame_list *out,
                                 hb_error *error)
{
    const art_pins *pins = finder->alignment.pins;
    const hb_clip *pinned = NULL;
    for (int i = 0; pins && !pinned && i < pins->clip_count; i++)
        pinned = strcmp(pins->clips[i].name, clip->name) == 0 ? &pins->clips[i] : NULL;
    const hb_clip *from = pinned ? pinned : clip;
    *out = (art_frame_list){
        copy_of(finder->arena, from->frames, from->frame_count, from->frame_count, sizeof(int)),
        from->frame_count};
    for (int i = 0; out->frames && pinned && i < out->count; i++)
        out->frames[i] = finder->alignment.frame_of_pin[out->frames[i]];
    return out->frames ? HB_OK : art_no_memory(error);
}

// How many frames have been inserted between two that a clip plays in a row, forward or backward.
static int inserted_between(const art_alignment *alignment, int from, int to)
{
    if (!alignment->pins || from < 0 || abs(to - from) < 2)
        return 0;
    const int step = to > from ? 1 : -1, *pins = alignment->pin_of_frame;
    if (pins[from] < 0 || pins[to] != pins[from] + step)
        return 0;
    for (int frame = from + step; frame != to; frame += step)
        if (pins[frame] >= 0)
            return 0;
    return abs(to - from) - 1;
}

// A clip loses the steps whose pictures have gone, and gains the in-betweens that were drawn for
// it.
static hb_status build_clip(const art_tune_job *job, const art_clip_tuning *tuning,
                            art_frame_list *pinned, hb_clip *out, hb_error *error)
{
    hb_status status = HB_OK;
    *pinned = (art_frame_list){0};
    for (int i = 0; !status && i < tuning->steps.range_count; i++)
        status = art_list_range(job->finder, tuning->steps.ranges[i], pinned, error);
    if (!status && tuning->loop_start >= pinned->count)
        return hb_fail(error, HB_ERR_ARGUMENT, "it loops to %d, but its last index is %d",
                       tuning->loop_start, pinned->count - 1);
    int *frames = NULL, count = 0, loop_start = 0;
    for (int i = 0; !status && i < pinned->count; i++) {
        const int frame = pinned->frames[i], last = count ? frames[count - 1] : -1;
        const int gained = frame < 0 ? -1 : inserted_between(&job->finder->alignment, last, frame);
        if (i == tuning->loop_start)
            loop_start = count + (gained > 0 ? gained : 0);
        for (int early = gained; early >= 0; early--) {
            int *added = ART_APPEND(job->keep, frames, count);
            if (!added)
                return art_no_memory(error);
            *added = frame > last ? frame - early : frame + early;
        }
    }
    if (!status && !count)
        return hb_fail(error, HB_ERR_ARGUMENT, "all of its pictures have left the art");
    *out = (hb_clip){art_format(job->keep, "%s", tuning->name),   frames, count, tuning->loops,
                     loop_start < count ? loop_start : count - 1, 0};
    return status || out->name ? status : art_no_memory(error);
}

static hb_status set_times(const art_timing *timing, const art_frame_list *steps, hb_frame *frames,
                           hb_error *error)
{
    if (timing->count > 1 && timing->count != steps->count)
        return hb_fail(error, HB_ERR_ARGUMENT, "it gives %d times for %d frames", timing->count,
                       steps->count);
    for (int i = 0; timing->count && i < steps->count; i++)
        if (steps->frames[i] >= 0)
            frames[steps->frames[i]].ms = timing->ms[timing->count > 1 ? i : 0];
    return HB_OK;
}

// A list of times is for the pinned steps. A new step lasts as long as the one before it.
static hb_status time_clip(const art_tune_job *job, const art_timing *timing, const hb_clip *clip,
                           const art_frame_list *pinned, hb_frame *frames, hb_error *error)
{
    if (timing->count < 2)
        return set_times(timing, &(art_frame_list){(int *)clip->frames, clip->frame_count}, frames,
                         error);
    const art_alignment *alignment = &job->finder->alignment;
    const hb_status status = set_times(timing, pinned, frames, error);
    for (int i = 0; !status && alignment->pins && i < clip->frame_count; i++)
        if (alignment->pin_of_frame[clip->frames[i]] < 0)
            frames[clip->frames[i]].ms = i ? frames[clip->frames[i - 1]].ms : timing->ms[0];
    return status;
}

static hb_status set_data(art_arena *arena, hb_data data, hb_data *out, hb_error *error)
{
    if (!data.count)
        return HB_OK;
    *out = data;
    return art_copy_data(arena, out, error);
}

// A clip of the recipe's takes the place of the art's of that name.
static hb_status tune_clips(const art_tune_job *job, hb_frame *frames, hb_error *error)
{
    hb_kind *kind = &job->result->kind;
    const int from_art = kind->clip_count, room = from_art + job->tuning->clip_count;
    hb_clip *clips = copy_of(job->keep, kind->clips, from_art, room, sizeof *clips);
    hb_data *data = copy_of(job->keep, job->result->labels.clips, from_art, room, sizeof *data);
    art_frame_list *pinned = art_allocate(job->finder->arena, (size_t)room, sizeof *pinned);
    if (!clips || !data || !pinned)
        return art_no_memory(error);
    kind->clips = clips;
    job->result->labels.clips = data;
    hb_status status = art_find_clips(job->finder, clips, pinned, from_art, error);
    for (int i = 0; !status && i < from_art; i++)
        status = pinned_steps_of(job->finder, &clips[i], &pinned[i], error);
    for (int i = 0; !status && i < job->tuning->clip_count; i++) {
        const art_clip_tuning *tuning = &job->tuning->clips[i];
        int slot = hb_find_name(job->finder->clip_names, (size_t)from_art, tuning->name);
        if (slot < 0 && !tuning->steps.range_count)
            status = hb_fail(error, HB_ERR_FORMAT,
                             "\"frames\" is missing, and the art has no such clip");
        slot = slot < 0 ? kind->clip_count++ : slot;
        if (!status && tuning->steps.range_count)
            status = build_clip(job, tuning, &pinned[slot], &clips[slot], error);
        if (!status)
            status = time_clip(job, &tuning->timing, &clips[slot], &pinned[slot], frames, error);
        if (!status)
            status = set_data(job->keep, tuning->data, &data[slot], error);
        if (status)
            hb_error_locate(error, "clip \"%.80s\"", tuning->name);
    }
    return status ? status : art_find_clips(job->finder, clips, pinned, kind->clip_count, error);
}

static hb_status tune_frames(const art_tune_job *job, const art_frame_tuning *tuning,
                             hb_frame *frames, hb_frame_labels *labels, hb_error *error)
{
    art_frame_list list = {0};
    hb_label label = tuning->label;
    hb_status status = art_list_range(job->finder, tuning->range, &list, error);
    if (!status)
        status = set_times(&tuning->timing, &list, frames, error);
    if (!status)
        status = art_copy_label(job->keep, &label, error);
    for (int i = 0; !status && i < list.count; i++) {
        if (list.frames[i] < 0)
            continue;
        hb_label *own = &labels[list.frames[i]].frame;
        own->name = tuning->label.name ? label.name : own->name;
        own->data = label.data.count ? label.data : own->data;
    }
    if (status)
        hb_error_locate(error, "frames");
    return status;
}

// A sheet's cells have no times, and a clip of them would never advance.
static void time_kind(const art_tune_job *job, hb_frame *frames)
{
    const int count = job->result->kind.frame_count;
    const art_timing *timing = &job->tuning->timing;
    bool is_untimed = job->tuning->clip_count > 0 && !job->result->kind.clip_count;
    for (int i = 0; is_untimed && i < count; i++)
        is_untimed = frames[i].ms == 0;
    const float usual = job->options->frame_ms > 0 ? job->options->frame_ms : DEFAULT_MS;
    for (int i = 0; (timing->count || is_untimed) && i < count; i++)
        frames[i].ms = timing->count ? timing->ms[0] : usual;
}

static hb_status accept_flags(const art_tune_job *job, hb_error *error)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < job->tuning->accepted_count; i++) {
        const art_acceptance *accepted = &job->tuning->accepted[i];
        art_members members;
        if ((status = art_select(job->finder, &accepted->where, &members, error)))
            hb_error_locate(error, "accept %d", i);
        for (int j = 0; !status && j < members.count; j++)
            status = art_add_note(
                job,
                (art_note){members.items[j].frame, ART_ACCEPTED, accepted->role, accepted->flag},
                error);
    }
    return status;
}

static int compare_notes(const void *first, const void *second)
{
    const art_note *a = first, *b = second;
    if (a->frame != b->frame || a->type != b->type)
        return a->frame != b->frame ? a->frame - b->frame : (int)a->type - (int)b->type;
    return strcmp(a->role ? a->role : "", b->role ? b->role : "");
}

static void warn_of_changed_art(const art_tune_job *job)
{
    const art_tuned *result = job->result;
    for (art_note_type type = ART_REDRAWN; type <= ART_ORPHANED; type++) {
        const art_note *first = NULL, *last = NULL;
        int others = 0;
        for (int i = 0; i < result->note_count; i++) {
            const art_note *note = &result->notes[i];
            others += note->type == type && last && last->frame != note->frame;
            last = note->type == type ? note : last;
            first = first ? first : last;
        }
        if (first && type == ART_ORPHANED)
            art_warn(
                job->options->context, job->path,
                "kind \"%s\": the art changed: a hand-set \"%s\" is left out, as its picture has "
                "gone; see `hitbox edit`",
                result->kind.name, first->role);
        else if (first)
            art_warn(job->options->context, job->path,
                     "kind \"%s\": frame %d%s: the art changed under a hand-set \"%s\"; check it, "
                     "then `hitbox edit --pin`",
                     result->kind.name, first->frame, others ? " and others" : "", first->role);
    }
}

static hb_status tune(const art_tune_job *job, hb_error *error)
{
    art_tuned *result = job->result;
    const art_tuning *tuning = job->tuning;
    const int count = result->kind.frame_count;
    hb_frame *frames = copy_of(job->keep, result->kind.frames, count, count, sizeof *frames);
    hb_frame_labels *labels =
        copy_of(job->keep, result->labels.frames, count, count, sizeof *labels);
    if (!frames || !labels)
        return art_no_memory(error);
    result->kind.frames = frames;
    result->labels.frames = labels;
    time_kind(job, frames);
    hb_status status = art_find_tuned_names(job->finder, tuning, error);
    if (!status)
        status = tune_clips(job, frames, error);
    // What is said of one frame wins over what is said of a range.
    for (int single = 0; single < 2; single++)
        for (int i = 0; !status && i < tuning->frame_count; i++)
            if ((tuning->frames[i].range.first == tuning->frames[i].range.last) == single)
                status = tune_frames(job, &tuning->frames[i], frames, labels, error);
    if (!status)
        status = set_data(job->keep, tuning->data, &result->labels.data, error);
    if (!status)
        status = art_apply_rules(job, frames, labels, error);
    return status ? status : accept_flags(job, error);
}

hb_status art_tune_kind(art_arena *arena, const art_tune_request *request, art_tuned *kind,
                        hb_error *error)
{
    art_arena scratch = {0};
    art_finder own_finder;
    art_trace *trace = request->trace;
    const art_tune_job job = {kind,          request->tuning, request->options,
                              request->path, arena,           trace ? &trace->finder : &own_finder,
                              trace};
    hb_status status = art_start_finder(job.finder, trace ? arena : &scratch, request->art,
                                        &request->alignment, error);
    if (!status)
        status = tune(&job, error);
    art_arena_free(&scratch);
    if (status) {
        hb_error_locate(error, "kind \"%s\"", kind->kind.name);
        return status;
    }
    if (kind->notes)
        qsort(kind->notes, (size_t)kind->note_count, sizeof *kind->notes, compare_notes);
    warn_of_changed_art(&job);
    return art_apply_half_x(arena, &kind->kind, request->options, error);
}
