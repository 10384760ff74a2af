#include "compile/rules.h"

#include "base/integer.h"
#include "compile/fit/cover.h"
#include "compile/frame.h"

#include <stdlib.h>
#include <string.h>

typedef enum rank { FROM_ART, WHOLE_KIND, LISTED_CLIPS, LISTED_FRAMES } rank;

// A part that a frame will have. A frame's are linked from the last to the first.
typedef struct placement {
    const hb_shape *shape;
    const hb_label *label; // Or NULL.
    int role, rule, previous;
} placement;

typedef struct frame_state {
    int part_count, last_part;
    int first_clip;              // Counting from 1. Zero: it is in none.
    uint8_t ranks[HB_MAX_ROLES]; // The narrowest rule for each role.
} frame_state;

typedef struct rule_job {
    const art_tune_job *tune;
    art_arena *scratch;
    const hb_kind *kind;
    frame_state *frames;
    placement *placed;
    int placed_count;
    const char *roles[HB_MAX_ROLES];
    bool has_pixels[HB_MAX_ROLES];
    int role_count;
    hb_error *error;
} rule_job;

// A rule being applied.
typedef struct application {
    const art_rule *rule;
    int number; // Among the tuning's rules, or -1 for the options'.
    int role;
    const hb_label *label;
    art_members members;
} application;

hb_status art_add_note(const art_tune_job *job, art_note note, hb_error *error)
{
    art_note *added = ART_APPEND(job->keep, job->result->notes, job->result->note_count);
    if (!added)
        return art_no_memory(error);
    *added = note;
    const bool copied = (!note.role || (added->role = art_format(job->keep, "%s", note.role))) &&
                        (!note.flag || (added->flag = art_format(job->keep, "%s", note.flag)));
    return copied ? HB_OK : art_no_memory(error);
}

static int find_role(const rule_job *job, const char *name)
{
    for (int i = 0; i < job->role_count; i++)
        if (strcmp(job->roles[i], name) == 0)
            return i;
    return -1;
}

static hb_status add_role(rule_job *job, const char *name, bool has_pixels)
{
    int role = find_role(job, name);
    if (role < 0 && job->role_count == HB_MAX_ROLES)
        return hb_fail(job->error, HB_ERR_LIMIT, "there are more than %d roles", HB_MAX_ROLES);
    if (role < 0) {
        if (!(job->roles[job->role_count] = art_format(job->tune->keep, "%s", name)))
            return art_no_memory(job->error);
        role = job->role_count++;
    }
    job->has_pixels[role] |= has_pixels;
    return HB_OK;
}

static bool role_has_pixels(const rule_job *job, const char *name)
{
    const int role = find_role(job, name);
    return role >= 0 && job->has_pixels[role];
}

static hb_status place(rule_job *job, int frame, placement part)
{
    frame_state *state = &job->frames[frame];
    if (job->placed_count == HB_MAX_TABLE_ITEMS)
        return hb_fail(job->error, HB_ERR_LIMIT, "there are more than %d parts",
                       HB_MAX_TABLE_ITEMS);
    placement *added = ART_APPEND(job->scratch, job->placed, job->placed_count);
    if (!added)
        return art_no_memory(job->error);
    *added = part;
    added->previous = state->last_part;
    state->last_part = job->placed_count - 1;
    state->part_count++;
    return HB_OK;
}

static hb_status place_on_members(rule_job *job, const application *use, const hb_shape *shape,
                                  const art_member *members, int count)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < count; i++)
        status =
            place(job, members[i].frame, (placement){shape, use->label, use->role, use->number, 0});
    return status;
}

static rank rank_of(const art_rule *rule)
{
    return rule->where.range_count  ? LISTED_FRAMES
           : rule->where.clip_count ? LISTED_CLIPS
                                    : WHOLE_KIND;
}

static int compare_members(const void *first, const void *second)
{
    const art_member *a = first, *b = second;
    return a->clip != b->clip ? a->clip - b->clip : a->frame - b->frame;
}

// Sorts members so that those which share their shapes, or a guide, lie together, with one value of
// `clip`.
static void group_members(const rule_job *job, const art_fit_choice *choice, art_members *members)
{
    const art_fit_scope scope = choice->scope;
    for (art_member *member = members->items; member < members->items + members->count; member++) {
        const int clip =
            member->clip >= 0 ? member->clip + 1 : job->frames[member->frame].first_clip;
        member->clip = scope == ART_PER_KIND           ? 0
                       : art_is_steadied(choice)       ? clip
                       : scope == ART_PER_CLIP && clip ? -clip
                                                       : member->frame;
    }
    qsort(members->items, (size_t)members->count, sizeof *members->items, compare_members);
}

// `*bare` counts the frames that have pixels, yet get no shape.
static hb_status fit_and_place(rule_job *job, const application *use, const art_fit_job *fit,
                               art_member *members, int count, int *bare)
{
    art_stand_ins found;
    hb_status status = art_fit_group(fit, members, &count, &found, job->error);
    *bare += found.count ? 0 : count;
    for (int i = 0; !status && i < found.count; i++)
        status = place_on_members(job, use, &found.shapes[i], members, count);
    return status;
}

static hb_status fit_steadily(rule_job *job, const application *use, const art_fit_job *fit,
                              art_member *members, int count, int *bare)
{
    art_stand_ins guide;
    art_fit_job guided = *fit;
    guided.guide = &guide;
    hb_status status = art_fit_guide_for(fit, members, &count, &guide, job->error);
    for (int i = 0; !status && i < count; i++)
        status = fit_and_place(job, use, &guided, &members[i], 1, bare);
    return status;
}

static hb_status fit_members(rule_job *job, const application *use)
{
    const art_rule *rule = use->rule;
    const char *source = rule->pixels                 ? rule->pixels
                         : job->has_pixels[use->role] ? rule->role
                                                      : ART_BODY_ROLE;
    const hb_frame *pictures =
        strcmp(source, ART_BODY_ROLE) == 0 ? job->tune->result->pictures : NULL;
    if (!role_has_pixels(job, source) && !pictures)
        return hb_fail(job->error, HB_ERR_ARGUMENT, "the art has no \"%s\" pixels to fit", source);
    // Fitting drops the members with no pixels, and the rule still counts on those.
    art_members members = use->members;
    if (!members.count)
        return HB_OK;
    if (!(members.items = art_allocate(job->scratch, (size_t)members.count, sizeof(art_member))))
        return art_no_memory(job->error);
    memcpy(members.items, use->members.items, (size_t)members.count * sizeof(art_member));
    group_members(job, &rule->choice, &members);

    art_trace *trace = job->tune->trace;
    const art_fit_job fit = {pictures ? pictures : job->kind->frames,
                             rule,
                             source,
                             job->tune->keep,
                             job->scratch,
                             trace ? trace->known : NULL,
                             trace ? &trace->fits : NULL,
                             NULL};
    hb_status status = HB_OK;
    int bare = 0;
    for (int first = 0, end = 0; !status && first < members.count; first = end) {
        while (end < members.count && members.items[end].clip == members.items[first].clip)
            end++;
        status = (art_is_steadied(&rule->choice) ? fit_steadily : fit_and_place)(
            job, use, &fit, members.items + first, end - first, &bare);
    }
    if (!status && bare)
        art_warn(job->tune->options->context, job->tune->path,
                 "kind \"%s\": no \"%s\" shape is left on %d frame%s; shrink less, or change the "
                 "bias",
                 job->kind->name, rule->role, bare, bare == 1 ? "" : "s");
    return status;
}

// The frame that follows the first pinned picture to have gone.
static int frame_at_gap(const art_finder *finder)
{
    const int *now = finder->alignment.frame_of_pin;
    int pin = 0;
    while (pin < finder->alignment.pins->picture_count && now[pin] >= 0)
        pin++;
    return pin ? hb_min(now[pin - 1] + 1, finder->frame_count - 1) : 0;
}

static hb_status set_by_hand(rule_job *job, const application *use)
{
    const art_tune_job *tune = job->tune;
    const art_rule *rule = use->rule;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < rule->part_count; i++) {
        hb_shape *shape = art_allocate(job->scratch, 1, sizeof *shape);
        if (!shape)
            return art_no_memory(job->error);
        *shape = rule->parts[i].shape;
        // The copy outlives the recipe.
        if (shape->mask)
            status = art_cover(tune->keep, &rule->parts[i].shape, 1, shape, job->error);
        if (!status && shape->type != HB_SHAPE_INVALID)
            status = place_on_members(job, use, shape, use->members.items, use->members.count);
    }
    for (int i = 0; !status && i < use->members.count; i++) {
        const int frame = use->members.items[i].frame;
        if (art_picture_changed(&tune->finder->alignment, frame))
            status =
                art_add_note(tune, (art_note){frame, ART_REDRAWN, rule->role, NULL}, job->error);
    }
    if (!status && use->members.lost && !use->members.count)
        status = art_add_note(
            tune, (art_note){frame_at_gap(tune->finder), ART_ORPHANED, rule->role, NULL},
            job->error);
    return status;
}

// Leaves in the rule's members only those on which it counts.
static hb_status apply_rule(rule_job *job, application *use, rank own)
{
    art_members *members = &use->members;
    const int listed = members->count;
    members->count = 0;
    for (int i = 0; i < listed; i++)
        if (job->frames[members->items[i].frame].ranks[use->role] == own)
            members->items[members->count++] = members->items[i];
    if (use->rule->part_count)
        return set_by_hand(job, use);
    if (use->rule->choice.use != ART_USE_NOTHING)
        return fit_members(job, use);
    // Dropping the plain body from a whole kind is routine, and excuses no frame.
    const bool is_routine = own == WHOLE_KIND && strcmp(use->rule->role, ART_BODY_ROLE) == 0;
    hb_status status = HB_OK;
    for (int i = 0; !status && own != FROM_ART && !is_routine && i < members->count; i++)
        status = art_add_note(
            job->tune, (art_note){members->items[i].frame, ART_EMPTIED, use->rule->role, NULL},
            job->error);
    return status;
}

static hb_status claim_frames(rule_job *job, application *use)
{
    const art_rule *rule = use->rule;
    hb_status status = add_role(job, rule->role, false);
    if (!status)
        status = art_select(job->tune->finder, &rule->where, &use->members, job->error);
    if (status)
        return status;
    use->role = find_role(job, rule->role);
    for (int i = 0; i < use->members.count; i++) {
        uint8_t *held = &job->frames[use->members.items[i].frame].ranks[use->role];
        *held = (uint8_t)hb_max(*held, (int32_t)rank_of(rule));
    }
    if (!rule->label.name && !rule->label.data.count)
        return HB_OK;
    hb_label *label = art_allocate(job->scratch, 1, sizeof *label);
    if (!label)
        return art_no_memory(job->error);
    *label = rule->label;
    use->label = label;
    return art_copy_label(job->tune->keep, label, job->error);
}

static bool changes_masks(const art_fit_choice *choice)
{
    return choice->use != ART_USE_MASK || choice->fit.shrink || choice->scope != ART_PER_FRAME;
}

// What the art gave, where no rule has taken its place.
static hb_status keep_unclaimed(rule_job *job, const hb_frame_labels *labels)
{
    const art_fit_choice *choice = &job->tune->options->choice;
    hb_status status = HB_OK;
    for (int role = 0; !status && changes_masks(choice) && role < job->role_count; role++) {
        application use = {&(art_rule){job->roles[role], .choice = *choice}, -1, role, NULL, {0}};
        if (job->has_pixels[role] &&
            !(status = art_select(job->tune->finder, &use.rule->where, &use.members, job->error)))
            status = apply_rule(job, &use, FROM_ART);
    }
    for (int frame = 0; frame < job->kind->frame_count; frame++) {
        const hb_frame *from = &job->kind->frames[frame];
        for (int i = 0; !status && i < from->part_count; i++) {
            const hb_shape *shape = &from->parts[i].shape;
            const hb_label *label = labels[frame].parts ? &labels[frame].parts[i] : NULL;
            const int role = find_role(job, from->parts[i].role);
            if (job->frames[frame].ranks[role] == FROM_ART &&
                !(changes_masks(choice) && hb_mask_area(shape->mask)))
                status = place(job, frame, (placement){shape, label, role, -1, 0});
        }
    }
    return status;
}

static hb_status survey(rule_job *job)
{
    const hb_kind *kind = job->kind;
    job->frames = art_allocate(job->scratch, (size_t)kind->frame_count, sizeof *job->frames);
    if (!job->frames)
        return art_no_memory(job->error);
    for (int clip = kind->clip_count - 1; clip >= 0; clip--)
        for (int i = 0; i < kind->clips[clip].frame_count; i++)
            job->frames[kind->clips[clip].frames[i]].first_clip = clip + 1;
    hb_status status = HB_OK;
    for (const hb_frame *frame = kind->frames; frame < kind->frames + kind->frame_count; frame++)
        for (int i = 0; !status && i < frame->part_count; i++)
            status = add_role(job, frame->parts[i].role, frame->parts[i].shape.mask != NULL);
    return status;
}

static hb_status gather_parts(const rule_job *job, hb_frame *frames, hb_frame_labels *frame_labels)
{
    art_arena *keep = job->tune->keep;
    art_trace *trace = job->tune->trace;
    const size_t total = (size_t)job->placed_count;
    bool has_labels = false;
    for (size_t i = 0; i < total; i++)
        has_labels |= job->placed[i].label != NULL;
    hb_part *parts = art_allocate(keep, total, sizeof *parts);
    hb_label *labels = art_allocate(keep, has_labels ? total : 0, sizeof *labels);
    int *rules = art_allocate(job->scratch, total, sizeof *rules);
    int **rules_of = art_allocate(job->scratch, (size_t)job->kind->frame_count, sizeof *rules_of);
    if (!parts || !labels || !rules || !rules_of)
        return art_no_memory(job->error);
    for (int frame = 0, first = 0; frame < job->kind->frame_count; frame++) {
        const frame_state *state = &job->frames[frame];
        for (int i = first + state->part_count - 1, link = state->last_part;
             job->placed && i >= first; i--) {
            const placement *part = &job->placed[link];
            parts[i] = (hb_part){job->roles[part->role], *part->shape};
            rules[i] = part->rule;
            if (part->label)
                labels[i] = *part->label;
            link = part->previous;
        }
        frames[frame].parts = parts + first;
        frames[frame].part_count = state->part_count;
        frame_labels[frame].parts = has_labels ? labels + first : NULL;
        rules_of[frame] = rules + first;
        first += state->part_count;
    }
    if (trace)
        trace->rules = rules_of;
    return HB_OK;
}

hb_status art_apply_rules(const art_tune_job *tune, hb_frame *frames, hb_frame_labels *labels,
                          hb_error *error)
{
    const int count = tune->tuning->rule_count;
    if (!count && !changes_masks(&tune->options->choice))
        return HB_OK;
    rule_job job = {tune, tune->finder->arena, &tune->result->kind, .error = error};
    application *uses = art_allocate(job.scratch, (size_t)count, sizeof *uses);
    art_members *covers = art_allocate(job.scratch, (size_t)count, sizeof *covers);
    hb_status status = uses && covers ? survey(&job) : art_no_memory(error);
    for (int i = 0; !status && i < count; i++) {
        uses[i] = (application){.rule = &tune->tuning->rules[i], .number = i};
        if ((status = claim_frames(&job, &uses[i])))
            hb_error_locate(error, "part %d", i);
    }
    if (!status)
        status = keep_unclaimed(&job, labels);
    for (int i = 0; !status && i < count; i++) {
        if ((status = apply_rule(&job, &uses[i], rank_of(uses[i].rule))))
            hb_error_locate(error, "part %d", i);
        covers[i] = uses[i].members;
    }
    if (tune->trace) {
        tune->trace->covers = covers;
        art_sort_fit_cache(&tune->trace->fits);
    }
    return status ? status : gather_parts(&job, frames, labels);
}
