#include "compile/rules.h"

#include "compile/fit/cover.h"
#include "document/sprite.h"

#include <stdlib.h>
#include <string.h>

typedef enum rank { FROM_ART, WHOLE_KIND, ONE_CLIP, LISTED_FRAMES } rank;

typedef struct frame_state {
    hb_part *parts;
    int part_count;
    int first_clip;              // Counting from 1. Zero: it is in none.
    uint8_t ranks[HB_MAX_ROLES]; // The narrowest rule for each role.
} frame_state;

// Frames of one group share their shapes.
typedef struct member {
    int group, frame;
} member;

typedef struct kind_job {
    art_arena *arena, scratch;
    const hb_kind *kind;
    frame_state *frames;
    const char *roles[HB_MAX_ROLES];
    bool has_pixels[HB_MAX_ROLES];
    int role_count;
    const art_context *context;
    const char *path;
    hb_error *error;
} kind_job;

static int find_role(const kind_job *job, const char *name)
{
    for (int i = 0; i < job->role_count; i++)
        if (strcmp(job->roles[i], name) == 0)
            return i;
    return -1;
}

static hb_status note_role(kind_job *job, const char *name, bool has_pixels)
{
    int role = find_role(job, name);
    if (role < 0 && job->role_count == HB_MAX_ROLES)
        return hb_fail(job->error, HB_ERR_LIMIT, "there are more than %d roles", HB_MAX_ROLES);
    if (role < 0) {
        role = job->role_count;
        job->roles[role] = art_format(job->arena, "%s", name);
        if (!job->roles[role])
            return art_no_memory(job->error);
        job->role_count++;
    }
    job->has_pixels[role] |= has_pixels;
    return HB_OK;
}

static bool role_has_pixels(const kind_job *job, const char *name)
{
    const int role = find_role(job, name);
    return role >= 0 && job->has_pixels[role];
}

static hb_status add_part(kind_job *job, int frame, int role, const hb_shape *shape)
{
    frame_state *state = &job->frames[frame];
    hb_part *part = ART_APPEND(job->arena, state->parts, state->part_count);
    if (!part)
        return art_no_memory(job->error);
    *part = (hb_part){job->roles[role], *shape};
    return HB_OK;
}

static int compare_members(const void *first, const void *second)
{
    const member *a = first, *b = second;
    return a->group != b->group ? a->group - b->group : a->frame - b->frame;
}

static int group_of(const kind_job *job, const art_rule *rule, int frame)
{
    const art_fit_scope scope = rule->choice.scope;
    if (rule->part_count || scope == ART_PER_KIND || (scope == ART_PER_CLIP && rule->clip))
        return 0;
    const int clip = job->frames[frame].first_clip;
    return scope == ART_PER_CLIP && clip ? -clip : frame;
}

// Lists the frames that a rule names, group by group. Some may repeat.
static hb_status list_members(kind_job *job, const art_rule *rule, art_arena *arena, member **out,
                              int *count)
{
    const hb_kind *kind = job->kind;
    const hb_clip *clip = NULL;
    for (int i = 0; rule->clip && !clip && i < kind->clip_count; i++)
        clip = strcmp(kind->clips[i].name, rule->clip) == 0 ? &kind->clips[i] : NULL;
    if (rule->clip && !clip)
        return hb_fail(job->error, HB_ERR_ARGUMENT, "there is no clip \"%s\"", rule->clip);
    const int available = clip ? clip->frame_count : kind->frame_count;
    *count = rule->frames ? rule->frame_count : available;
    *out = art_allocate(arena, (size_t)*count, sizeof **out);
    if (!*out)
        return art_no_memory(job->error);
    for (int i = 0; i < *count; i++) {
        const int index = rule->frames ? rule->frames[i] : i;
        if (index >= available)
            return hb_fail(job->error, HB_ERR_ARGUMENT, "there is no frame %d; the %s's last is %d",
                           index, clip ? "clip" : "kind", available - 1);
        const int frame = clip ? clip->frames[index] : index;
        (*out)[i] = (member){group_of(job, rule, frame), frame};
    }
    qsort(*out, (size_t)*count, sizeof **out, compare_members);
    return HB_OK;
}

static rank rank_of(const art_rule *rule)
{
    return rule->frames ? LISTED_FRAMES : rule->clip ? ONE_CLIP : WHOLE_KIND;
}

static hb_status claim_frames(kind_job *job, const art_rule *rule)
{
    art_arena arena = {0};
    member *members = NULL;
    int count = 0;
    hb_status status = note_role(job, rule->role, false);
    if (!status)
        status = list_members(job, rule, &arena, &members, &count);
    const int role = find_role(job, rule->role);
    for (int i = 0; !status && i < count; i++) {
        uint8_t *held = &job->frames[members[i].frame].ranks[role];
        *held = (uint8_t)hb_max(*held, (int32_t)rank_of(rule));
    }
    art_arena_free(&arena);
    return status;
}

// All of a role's masks in a frame, as one. Its type is HB_SHAPE_INVALID if there is none.
static hb_status frame_pixels(kind_job *job, int frame, const char *role, art_arena *arena,
                              hb_shape *out)
{
    const hb_frame *from = &job->kind->frames[frame];
    hb_shape *masks = NULL;
    int count = 0;
    for (const hb_part *part = from->parts; part && part < from->parts + from->part_count; part++) {
        if (!part->shape.mask || strcmp(part->role, role) != 0)
            continue;
        hb_shape *added = ART_APPEND(arena, masks, count);
        if (!added)
            return art_no_memory(job->error);
        *added = part->shape;
    }
    return art_cover(arena, masks, count, out, job->error);
}

static hb_status merge_masks(kind_job *job, const hb_shape *frames, int frame_count, int shrink,
                             art_arena *arena, hb_shape *out, int *count)
{
    hb_status status = art_cover(shrink ? arena : job->arena, frames, frame_count, out, job->error);
    if (!status && shrink && out->mask) {
        hb_mask *shrunk;
        status = hb_mask_shrink(out->mask, shrink, &shrunk, job->error);
        hb_shape loose = *out;
        loose.mask = shrunk;
        if (!status)
            status = art_cover(job->arena, &loose, 1, out, job->error);
        hb_mask_destroy(shrunk);
    }
    *count = out->mask != NULL;
    return status;
}

// Frames without the pixels get no shape. `*bare` counts those that have them, yet get none.
static hb_status fit_group(kind_job *job, const art_rule *rule, const char *source, member *members,
                           int member_count, int *bare)
{
    art_arena arena = {0};
    hb_shape *frames = art_allocate(&arena, (size_t)member_count, sizeof *frames);
    hb_status status = frames ? HB_OK : art_no_memory(job->error);
    int filled = 0, count = 0;
    for (int i = 0; !status && i < member_count; i++) {
        status = frame_pixels(job, members[i].frame, source, &arena, &frames[filled]);
        if (frames[filled].mask)
            members[filled++] = members[i];
    }
    const hb_fit_options *fit = &rule->choice.fit;
    hb_shape shapes[HB_MAX_FIT_SHAPES];
    if (!status && rule->choice.use == ART_USE_MASK)
        status = merge_masks(job, frames, filled, fit->shrink, &arena, shapes, &count);
    else if (!status)
        status = hb_fit_frames(frames, filled, fit, shapes, &count, job->error);
    art_arena_free(&arena);
    if (status)
        hb_error_locate(job->error, "frame %d", members[0].frame);

    *bare += count ? 0 : filled;
    for (int i = 0; !status && i < filled * count; i++)
        status =
            add_part(job, members[i / count].frame, find_role(job, rule->role), &shapes[i % count]);
    return status;
}

static hb_status fit_members(kind_job *job, const art_rule *rule, member *members, int count)
{
    const char *source = rule->pixels                       ? rule->pixels
                         : role_has_pixels(job, rule->role) ? rule->role
                                                            : ART_BODY_ROLE;
    if (!role_has_pixels(job, source))
        return hb_fail(job->error, HB_ERR_ARGUMENT, "the art has no \"%s\" pixels to fit", source);
    hb_status status = HB_OK;
    int bare = 0;
    for (int first = 0, end = 0; !status && first < count; first = end) {
        while (end < count && members[end].group == members[first].group)
            end++;
        status = fit_group(job, rule, source, members + first, end - first, &bare);
    }
    if (!status && bare)
        art_warn(job->context, job->path,
                 "kind \"%s\": no \"%s\" shape is left on %d frame%s; shrink less, or change the "
                 "bias",
                 job->kind->name, rule->role, bare, bare == 1 ? "" : "s");
    return status;
}

static hb_status place_members(kind_job *job, const art_rule *rule, const member *members,
                               int count)
{
    hb_status status = HB_OK;
    for (int part = 0; !status && part < rule->part_count; part++) {
        hb_shape shape = rule->parts[part].shape;
        // The copy outlives the recipe.
        if (shape.mask)
            status = art_cover(job->arena, &rule->parts[part].shape, 1, &shape, job->error);
        for (int i = 0; !status && shape.type != HB_SHAPE_INVALID && i < count; i++)
            status = add_part(job, members[i].frame, find_role(job, rule->role), &shape);
    }
    return status;
}

static hb_status apply_rule(kind_job *job, const art_rule *rule, rank own)
{
    art_arena arena = {0};
    member *members = NULL;
    int listed = 0, count = 0;
    hb_status status = list_members(job, rule, &arena, &members, &listed);
    const int role = find_role(job, rule->role);
    for (int i = 0; !status && i < listed; i++)
        if (job->frames[members[i].frame].ranks[role] == own &&
            (!count || members[count - 1].frame != members[i].frame))
            members[count++] = members[i];
    if (!status && rule->part_count)
        status = place_members(job, rule, members, count);
    else if (!status && rule->choice.use != ART_USE_NOTHING)
        status = fit_members(job, rule, members, count);
    art_arena_free(&arena);
    return status;
}

static bool changes_masks(const art_fit_choice *choice)
{
    return choice->use != ART_USE_MASK || choice->fit.shrink || choice->scope != ART_PER_FRAME;
}

// What the art gave, where no rule has taken its place.
static hb_status keep_unclaimed(kind_job *job, const art_fit_choice *choice)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && changes_masks(choice) && i < job->role_count; i++)
        if (job->has_pixels[i])
            status = apply_rule(job, &(art_rule){job->roles[i], .choice = *choice}, FROM_ART);
    for (int frame = 0; frame < job->kind->frame_count; frame++) {
        const hb_frame *from = &job->kind->frames[frame];
        for (int i = 0; !status && i < from->part_count; i++) {
            const hb_part *part = &from->parts[i];
            const int role = find_role(job, part->role);
            if (job->frames[frame].ranks[role] == FROM_ART &&
                !(changes_masks(choice) && hb_mask_area(part->shape.mask)))
                status = add_part(job, frame, role, &part->shape);
        }
    }
    return status;
}

static hb_status survey(kind_job *job)
{
    const hb_kind *kind = job->kind;
    job->frames = art_allocate(&job->scratch, (size_t)kind->frame_count, sizeof *job->frames);
    if (!job->frames)
        return art_no_memory(job->error);
    for (int clip = kind->clip_count - 1; clip >= 0; clip--)
        for (int i = 0; i < kind->clips[clip].frame_count; i++)
            job->frames[kind->clips[clip].frames[i]].first_clip = clip + 1;
    hb_status status = HB_OK;
    for (const hb_frame *frame = kind->frames; frame < kind->frames + kind->frame_count; frame++)
        for (int i = 0; !status && i < frame->part_count; i++)
            status = note_role(job, frame->parts[i].role, frame->parts[i].shape.mask != NULL);
    return status;
}

hb_status art_apply_rules(art_arena *arena, hb_kind *kind, const art_rule *rules, int rule_count,
                          const art_options *options, const char *path, hb_error *error)
{
    if (!rule_count && !changes_masks(&options->choice))
        return HB_OK;
    kind_job job = {arena, .kind = kind, .context = options->context, .path = path, .error = error};
    hb_frame *frames = art_allocate(arena, (size_t)kind->frame_count, sizeof *frames);
    hb_status status = frames ? survey(&job) : art_no_memory(error);
    for (int i = 0; !status && i < rule_count; i++)
        if ((status = claim_frames(&job, &rules[i])))
            hb_error_locate(error, "part %d", i);
    if (!status)
        status = keep_unclaimed(&job, &options->choice);
    for (int i = 0; !status && i < rule_count; i++)
        if ((status = apply_rule(&job, &rules[i], rank_of(&rules[i]))))
            hb_error_locate(error, "part %d", i);

    for (int i = 0; !status && i < kind->frame_count; i++) {
        frames[i] = kind->frames[i];
        frames[i].parts = job.frames[i].parts;
        frames[i].part_count = job.frames[i].part_count;
    }
    if (status)
        hb_error_locate(error, "kind \"%s\"", kind->name);
    else
        kind->frames = frames;
    art_arena_free(&job.scratch);
    return status;
}
