#include "trial.h"

#include "inspect/audit/marks.h"
#include "support/json.h"

#include <hitbox/sweep.h>

#include <string.h>

hb_status editor_requested_kind(const editor_session *editor, const json_t *request,
                                editor_kind **out, hb_error *error)
{
    *out = editor_find_kind(editor, json_string_value(json_object_get(request, "kind")));
    return *out && (*out)->bake ? HB_OK : hb_fail(error, HB_ERR_ARGUMENT, "there is no such kind");
}

// One role of one frame, facing either way.
typedef struct contender {
    hb_frame frame;
    const char **names; // Of its parts. Each may be NULL.
    hb_shape art;
} contender;

static hb_status face(art_arena *arena, hb_shape *shape, bool is_flipped, hb_error *error)
{
    hb_mask *mask = NULL;
    if (!is_flipped || shape->type == HB_SHAPE_INVALID)
        return HB_OK;
    const hb_status status = hb_shape_pose(shape, (hb_pose){.flip_x = true}, shape, &mask, error);
    return status || !mask ? status : art_keep_mask(arena, mask, error);
}

static hb_status read_contender(const editor_session *editor, const json_t *request,
                                art_arena *arena, contender *out, hb_error *error)
{
    editor_kind *kind;
    const char *role = "";
    int number = 0;
    bool is_flipped = false;
    hb_status status = editor_requested_kind(editor, request, &kind, error);
    if (!status)
        status = art_json_int(request, "frame", 0, kind->art->frame_count - 1, &number, error);
    if (!status)
        status = art_json_string(request, "role", &role, error);
    if (!status)
        status = art_json_bool(request, "flipped", &is_flipped, error);
    if (status)
        return status;
    const hb_frame *frame = &kind->bake->tuned.kind.frames[number];
    const hb_label *labels = kind->bake->tuned.labels.frames[number].parts;
    hb_part *parts = art_allocate(arena, (size_t)frame->part_count, sizeof *parts);
    *out = (contender){{.parts = parts},
                       art_allocate(arena, (size_t)frame->part_count, sizeof(void *)),
                       kind->bake->audit.kinds->frames[number].art};
    status = parts && out->names ? face(arena, &out->art, is_flipped, error) : art_no_memory(error);
    for (int i = 0; !status && i < frame->part_count; i++) {
        if (strcmp(frame->parts[i].role, role) != 0)
            continue;
        out->names[out->frame.part_count] = labels ? labels[i].name : NULL;
        parts[out->frame.part_count] = frame->parts[i];
        status = face(arena, &parts[out->frame.part_count++].shape, is_flipped, error);
    }
    return status;
}

static hb_status read_both(const editor_session *editor, const json_t *request, art_arena *arena,
                           contender both[2], hb_error *error)
{
    const hb_status status = read_contender(editor, request, arena, &both[0], error);
    return status
               ? status
               : read_contender(editor, json_object_get(request, "other"), arena, &both[1], error);
}

static void emit_verdict(const contender *target, const contender *other, hb_vec2 from, hb_vec2 to,
                         art_emitter *reply)
{
    const hb_vec2 still = {0, 0};
    hb_impact first = {.time = 1}, impact;
    int struck = -1;
    for (int i = 0; i < target->frame.part_count; i++)
        for (int j = 0; j < other->frame.part_count && first.time > 0; j++)
            if (hb_sweep(&other->frame.parts[j].shape, from, to, &target->frame.parts[i].shape,
                         still, still, &impact) &&
                (struck < 0 || impact.time < first.time)) {
                first = impact;
                struck = i;
            }
    art_emit_bool(reply, "hit", struck >= 0);
    if (target->art.mask && other->art.mask)
        art_emit_bool(reply, "touches",
                      hb_sweep(&other->art, from, to, &target->art, still, still, NULL));
    art_emit_floats(reply, "at",
                    (const float[]){from.x + (to.x - from.x) * first.time,
                                    from.y + (to.y - from.y) * first.time},
                    2);
    if (struck < 0)
        return;
    art_emit_floats(reply, "point", (const float[]){first.point.x, first.point.y}, 2);
    art_emit_text(reply, "part", target->names[struck]);
}

hb_status editor_try(editor_session *editor, const json_t *request, art_emitter *reply,
                     hb_error *error)
{
    art_arena arena = {0};
    contender both[2];
    float from[2] = {0, 0}, to[2] = {0, 0};
    hb_status status = read_both(editor, request, &arena, both, error);
    if (!status)
        status = art_json_floats(request, "from", 2, HB_MAX_POSITION, from, error);
    if (!status)
        status = art_json_floats(request, "to", 2, HB_MAX_POSITION, to, error);
    if (!status)
        emit_verdict(&both[0], &both[1], (hb_vec2){from[0], from[1]}, (hb_vec2){to[0], to[1]},
                     reply);
    art_arena_free(&arena);
    return status;
}

hb_status editor_map_danger(editor_session *editor, const json_t *request, art_emitter *reply,
                            hb_error *error)
{
    art_arena arena = {0};
    contender both[2];
    art_duel duel = {0};
    hb_shape hits;
    hb_status status = read_both(editor, request, &arena, both, error);
    if (!status)
        status = art_map_danger(&arena, &both[0].frame, &both[0].art, &both[1].frame, &both[1].art,
                                &duel, &hits, error);
    if (!status) {
        art_emit_runs(reply, "hits", &hits, NULL);
        art_emit_ints(reply, "gap", duel.gap, 2);
        if (both[0].art.mask && both[1].art.mask)
            art_emit_ints(reply, "pixelGap", duel.pixel_gap, 2);
    }
    art_arena_free(&arena);
    return status;
}
