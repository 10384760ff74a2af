#include "describe.h"

#include "export/writer.h"
#include "import/recipe/recipe.h"
#include "inspect/audit/marks.h"
#include "inspect/draw/still.h"
#include "inspect/info.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_PER_SECOND = 60 };

static int put_dumped(const char *text, size_t size, void *buffer)
{
    art_put(buffer, text, size);
    return 0;
}

void editor_emit_json(art_emitter *json, const char *key, const json_t *value)
{
    art_buffer *out = art_emit_key(json, key);
    out->failed |= json_dump_callback(value, put_dumped, out, JSON_COMPACT | JSON_ENCODE_ANY) != 0;
}

static void emit_origin(art_emitter *json, const hb_frame *frame)
{
    art_emit_floats(json, "origin", (const float[]){frame->origin.x, frame->origin.y}, 2);
}

static void emit_frame(const editor_kind *kind, int number, art_emitter *json)
{
    const art_audit_kind *audit = kind->bake->audit.kinds;
    const art_audit_frame *measured = &audit->frames[number];
    const hb_label *label = &kind->bake->tuned.labels.frames[number].frame;
    const char *name = label->name ? label->name : kind->art->frames[number].label.name;
    art_emit_open(json, NULL, "{");
    art_emit_int(json, "frame", number);
    art_emit_float(json, "ms", audit->baked.frames[number].ms);
    if (name && *name)
        art_emit_text(json, "name", name);
    if (label->data.count)
        art_emit_data(json, "data", &label->data);
    if (kind->art->frames[number].image.rgba)
        art_print(art_emit_key(json, "picture"), "\"%d/%d\"", kind->serial, number);
    emit_origin(json, &audit->baked.frames[number]);
    art_emit_pixel_box(json, "extent", measured->extent);
    art_emit_open(json, "rows", "[");
    for (int i = 0; i < measured->row_count; i++) {
        const art_audit_row *row = &audit->rows[measured->first_row + i];
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "role", row->role);
        art_emit_errors(json, row);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    art_emit_close(json, "}");
}

static void emit_phases(const editor_kind *kind, const hb_clip *clip, art_emitter *json)
{
    const art_audit_kind *audit = kind->bake->audit.kinds;
    const char *roles[HB_MAX_ROLES];
    int count = 0;
    art_emit_open(json, "phases", "[");
    for (int step = 0; step < clip->frame_count; step++) {
        const art_audit_frame *frame = &audit->frames[clip->frames[step]];
        for (int i = 0; i < frame->row_count && count < HB_MAX_ROLES; i++) {
            const char *role = roles[count] = audit->rows[frame->first_row + i].role;
            int first = 0;
            while (strcmp(roles[first], role) != 0)
                first++;
            if (first < count)
                continue;
            count++;
            art_phases ticks;
            if (!art_count_phases(&audit->baked, clip, role, TICKS_PER_SECOND, &ticks))
                continue;
            art_emit_open(json, NULL, "{");
            art_emit_text(json, "role", role);
            art_emit_int(json, "startup", ticks.startup);
            art_emit_int(json, "active", ticks.active);
            art_emit_int(json, "recovery", ticks.recovery);
            art_emit_close(json, "}");
        }
    }
    art_emit_close(json, "]");
}

static void emit_clips(const editor_kind *kind, art_emitter *json)
{
    const art_tuned *tuned = &kind->bake->tuned;
    art_emit_open(json, "clips", "[");
    for (int i = 0; i < tuned->kind.clip_count; i++) {
        const hb_clip *clip = &tuned->kind.clips[i];
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "name", clip->name);
        art_emit_ints(json, "frames", clip->frames, clip->frame_count);
        if (clip->loops)
            art_emit_int(json, "loop", clip->loop_start);
        if (tuned->labels.clips[i].count)
            art_emit_data(json, "data", &tuned->labels.clips[i]);
        art_emit_bool(json, "fromArt", i < kind->art->clip_count);
        emit_phases(kind, clip, json);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
}

static void emit_flags(const editor_kind *kind, art_emitter *json)
{
    const art_audit_kind *audit = kind->bake->audit.kinds;
    art_emit_open(json, "flags", "[");
    for (int i = 0; i < audit->flag_count; i++) {
        const art_audit_flag *flag = &audit->flags[i];
        art_emit_open(json, NULL, "{");
        art_emit_int(json, "frame", flag->frame);
        art_emit_text(json, "role", flag->role);
        art_emit_text(json, "flag", flag->name);
        art_emit_text(json, "message", flag->message);
        art_emit_bool(json, "accepted", flag->is_accepted);
        if (kind->pictures && strcmp(flag->name, ART_CHANGED_FLAG) == 0) {
            art_fingerprint_text pin;
            art_format_fingerprint(kind->pictures[flag->frame], pin);
            art_emit_text(json, "pin", pin);
        }
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
}

static int compare_members(const void *a, const void *b)
{
    return ((const art_member *)a)->frame - ((const art_member *)b)->frame;
}

static void emit_covers(const editor_kind *kind, art_emitter *json)
{
    art_emit_open(json, "covers", "[");
    for (int rule = 0; rule < kind->bake->tuning.rule_count; rule++) {
        art_member *members = kind->bake->trace.covers[rule].items;
        const int count = kind->bake->trace.covers[rule].count;
        if (count > 1)
            qsort(members, (size_t)count, sizeof *members, compare_members);
        art_emit_open(json, NULL, "[");
        for (int i = 0; i < count; i++) {
            if (!i || members[i - 1].frame != members[i].frame - 1)
                art_emit_int(json, NULL, members[i].frame);
            if (i == count - 1 || members[i + 1].frame != members[i].frame + 1)
                art_emit_int(json, NULL, members[i].frame);
        }
        art_emit_close(json, "]");
    }
    art_emit_close(json, "]");
}

static void emit_source(const editor_session *editor, const editor_source *source,
                        art_emitter *json)
{
    if (!source) {
        art_emit_text(json, "source", NULL);
        return;
    }
    art_emit_open(json, "source", "{");
    art_emit_int(json, "art", source->art);
    art_emit_text(json, "path", source->path);
    art_emit_text(json, "file", art_name_in_folder(&editor->plan.art[source->art], source->path));
    art_emit_bool(json, "sheet", editor_sheet_of(source) != NULL);
    art_emit_text(json, "warnings", source->reading.warnings);
    art_emit_close(json, "}");
}

static void emit_kind(const editor_session *editor, editor_kind *kind, art_emitter *json)
{
    art_emit_open(json, NULL, "{");
    art_emit_text(json, "name", kind->name);
    art_emit_text(json, "key", json_string_value(kind->key));
    emit_source(editor, kind->source, json);
    art_emit_text(json, "error", kind->error.status ? kind->error.message : NULL);
    art_emit_int(json, "count", kind->art->frame_count);
    art_emit_open(json, "frames", "[");
    for (int i = 0; i < kind->art->frame_count; i++) {
        if (kind->unsent_frames[i])
            emit_frame(kind, i, json);
        kind->unsent_frames[i] = false;
    }
    art_emit_close(json, "]");
    emit_clips(kind, json);
    emit_flags(kind, json);
    emit_covers(kind, json);
    art_emit_close(json, "}");
    kind->is_unsent = false;
}

// A kind of which not even the plain art bakes is only a problem.
static void emit_problems(const editor_session *editor, art_emitter *json)
{
    art_emit_open(json, "problems", "[");
    for (size_t i = 0; i < json_array_size(editor->problems); i++) {
        const json_t *problem = json_array_get(editor->problems, i);
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "message", json_string_value(json_object_get(problem, "message")));
        art_emit_text(json, "entry", json_string_value(json_object_get(problem, "entry")));
        art_emit_close(json, "}");
    }
    for (int i = 0; i < editor->kind_count; i++) {
        if (editor->kinds[i]->bake)
            continue;
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "message", editor->kinds[i]->error.message);
        art_emit_text(json, "entry", NULL);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
}

void editor_emit_update(editor_session *editor, art_emitter *json)
{
    art_emit_int(json, "serial", editor->serial);
    art_emit_text(json, "revision", editor->file.revision);
    art_emit_open(json, "kinds", "[");
    for (int i = 0; i < editor->kind_count; i++) {
        editor_kind *kind = editor->kinds[i];
        if (kind->is_unsent && kind->bake)
            emit_kind(editor, kind, json);
        editor->is_list_unsent |= kind->is_unsent;
        kind->is_unsent = false;
    }
    art_emit_close(json, "]");
    if (editor->is_list_unsent) {
        art_emit_open(json, "order", "[");
        for (int i = 0; i < editor->kind_count; i++)
            if (editor->kinds[i]->bake)
                art_emit_text(json, NULL, editor->kinds[i]->name);
        art_emit_close(json, "]");
        emit_problems(editor, json);
    }
    if (json_object_size(editor->patch))
        editor_emit_json(json, "patch", editor->patch);
    if (json_array_size(editor->orphans))
        editor_emit_json(json, "orphans", editor->orphans);
    json_object_clear(editor->patch);
    json_array_clear(editor->orphans);
    editor->is_list_unsent = false;
}

void editor_emit_file(const editor_session *editor, art_emitter *json)
{
    art_emit_open(json, "file", "{");
    art_emit_text(json, "revision", editor->file.revision);
    if (editor->file.recipe)
        editor_emit_json(json, "recipe", editor->file.recipe);
    else
        art_emit_text(json, "error", editor->file.error.message);
    art_emit_close(json, "}");
}

static void emit_parts(const editor_kind *kind, int number, art_emitter *json)
{
    const editor_bake *bake = kind->bake;
    const hb_frame *frame = &bake->tuned.kind.frames[number],
                   *plain = &kind->placing.kind.kind.frames[number];
    const hb_label *labels = bake->tuned.labels.frames[number].parts;
    art_emit_open(json, "parts", "[");
    for (int i = 0; i < frame->part_count; i++) {
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "role", frame->parts[i].role);
        if (labels && labels[i].name && *labels[i].name)
            art_emit_text(json, "name", labels[i].name);
        art_emit_shape(json, &frame->parts[i].shape, 0);
        if (labels && labels[i].data.count)
            art_emit_data(json, "data", &labels[i].data);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    art_emit_open(json, "rules", "[");
    for (int i = 0; i < frame->part_count; i++)
        art_emit_int(json, NULL, bake->trace.rules ? bake->trace.rules[number][i] : -1);
    art_emit_close(json, "]");
    for (int masks_only = 0; masks_only < 2; masks_only++) {
        art_emit_open(json, masks_only ? "pixelRoles" : "artRoles", "[");
        for (int i = 0; i < plain->part_count; i++)
            if (plain->parts[i].shape.mask || !masks_only)
                art_emit_text(json, NULL, plain->parts[i].role);
        art_emit_close(json, "]");
    }
}

hb_status editor_emit_view(const editor_kind *kind, int frame, art_emitter *json, hb_error *error)
{
    const hb_frame *baked = &kind->bake->tuned.kind.frames[frame];
    art_emit_open(json, NULL, "{");
    art_emit_int(json, "frame", frame);
    art_emit_ints(json, "size", (const int[]){baked->width, baked->height}, 2);
    emit_parts(kind, frame, json);
    const hb_status status = art_emit_marks(json, kind->bake->audit.kinds, frame, error);
    art_emit_close(json, "}");
    return status;
}
