// Baking one kind again. Fits and audit rows that an edit does not touch are taken from the last
// bake.
#include "session.h"

#include "import/recipe/recipe.h"

#include <stdlib.h>
#include <string.h>

static void free_bake(editor_bake *bake)
{
    if (!bake)
        return;
    art_audit_free(&bake->audit);
    art_arena_free(&bake->arena);
    free(bake);
}

void editor_free_kind(editor_kind *kind)
{
    if (!kind)
        return;
    json_decref(kind->key);
    json_decref(kind->entry);
    json_decref(kind->pins);
    free_bake(kind->bake);
    art_arena_free(&kind->placing.arena);
    art_arena_free(&kind->pin_arena);
    art_arena_free(&kind->arena);
    free(kind);
}

editor_kind *editor_new_kind(editor_session *editor, const editor_source *source,
                             const art_kind *art)
{
    editor_kind *kind = calloc(1, sizeof *kind);
    if (!kind)
        return NULL;
    kind->art = art;
    kind->source = source;
    kind->source_serial = source ? source->serial : 0;
    kind->serial = ++editor->last_serial;
    kind->name = art_format(&kind->arena, "%s", art->name);
    kind->unsent_frames = art_allocate(&kind->arena, (size_t)art->frame_count, sizeof(bool));
    kind->reviewed = art_allocate(&kind->arena, (size_t)art->frame_count, sizeof(bool));
    if (kind->name && kind->unsent_frames && kind->reviewed)
        return kind;
    editor_free_kind(kind);
    return NULL;
}

editor_kind *editor_new_blank_kind(editor_session *editor, const char *name, int frame_count)
{
    art_sprite sprite = {0};
    editor_kind *kind = art_add_blank_kind(&sprite, name, frame_count, NULL)
                            ? NULL
                            : editor_new_kind(editor, NULL, sprite.kinds);
    if (kind)
        art_arena_adopt(&kind->arena, &sprite.arena);
    art_sprite_free(&sprite);
    return kind;
}

hb_status editor_fingerprint(editor_kind *kind, hb_error *error)
{
    return kind->pictures ? HB_OK
                          : art_fingerprint_kind(&kind->arena, kind->art, &kind->pictures, error);
}

static hb_status align_with(editor_kind *kind, const char *name, const json_t *json,
                            hb_error *error)
{
    art_pins *pins = art_allocate(&kind->pin_arena, 1, sizeof *pins);
    hb_status status = pins ? editor_fingerprint(kind, error) : art_no_memory(error);
    if (!status)
        status = art_read_pins(name, json, &kind->pin_arena, pins, error);
    return status ? status
                  : art_align_pins(&kind->pin_arena, pins, kind->pictures, kind->art->frame_count,
                                   &kind->alignment, error);
}

// As the baker does: a kind with no pins of its own may have been renamed within its pattern.
static hb_status align(const editor_session *editor, editor_kind *kind, const art_tuning *tuning,
                       hb_error *error)
{
    if (kind->alignment.pins || !art_needs_pins(tuning))
        return HB_OK;
    hb_status status = kind->pins ? align_with(kind, kind->name, kind->pins, error) : HB_OK;
    const char *name;
    const json_t *pins;
    int tries = kind->pins || !art_is_pattern(tuning->name) ? 0 : ART_MOST_BORROWED_PINS;
    json_object_foreach (json_object_get(editor->recipe, "pins"), name, pins) {
        if (status || !tries)
            break;
        if (!art_matches(tuning->name, name))
            continue;
        tries--;
        if (!(status = align_with(kind, name, pins, error)) && art_pins_fit(&kind->alignment))
            break;
        kind->alignment = (art_alignment){0};
    }
    if (status)
        kind->alignment = (art_alignment){0};
    return status;
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool same_shape(const hb_shape *a, const hb_shape *b)
{
    bool same = a->type == b->type && a->count == b->count && a->radius == b->radius;
    for (int i = 0; same && i < a->count; i++)
        same = a->points[i].x == b->points[i].x && a->points[i].y == b->points[i].y;
    const int64_t area = hb_mask_area(a->mask);
    return same && (a->mask == b->mask || (area == hb_mask_area(b->mask) &&
                                           area == hb_mask_overlap_area(a->mask, b->mask, 0, 0)));
}

// Whether two frames have the same parts of a role, or of every role if that is NULL.
static bool same_parts(const hb_frame *a, const hb_frame *b, const char *role)
{
    for (int i = 0, j = 0;; i++, j++) {
        while (role && i < a->part_count && strcmp(a->parts[i].role, role) != 0)
            i++;
        while (role && j < b->part_count && strcmp(b->parts[j].role, role) != 0)
            j++;
        if (i == a->part_count || j == b->part_count)
            return i == a->part_count && j == b->part_count;
        if (strcmp(a->parts[i].role, b->parts[j].role) != 0 ||
            !same_shape(&a->parts[i].shape, &b->parts[j].shape))
            return false;
    }
}

// `earlier` has the same placing, or is NULL.
static hb_status measure(editor_kind *kind, editor_bake *bake, const editor_bake *earlier,
                         hb_error *error)
{
    const hb_kind *now = &bake->tuned.kind;
    bool *same = art_allocate(&bake->arena, (size_t)now->frame_count, sizeof *same);
    if (!same)
        return art_no_memory(error);
    for (int i = 0; i < now->frame_count; i++) {
        const hb_frame *before = earlier ? &earlier->tuned.kind.frames[i] : NULL;
        const hb_label *label = &bake->tuned.labels.frames[i].frame;
        const hb_label *old_label = earlier ? &earlier->tuned.labels.frames[i].frame : label;
        same[i] = before && same_parts(before, &now->frames[i], NULL);
        kind->unsent_frames[i] |= !same[i] || before->ms != now->frames[i].ms ||
                                  !same_text(label->name, old_label->name) ||
                                  label->data.properties != old_label->data.properties;
    }
    for (int i = 0; earlier && i < earlier->tuned.note_count; i++) {
        const art_note *note = &earlier->tuned.notes[i];
        if (note->type == ART_REDRAWN)
            kind->reviewed[note->frame] |= !same_parts(&earlier->tuned.kind.frames[note->frame],
                                                       &now->frames[note->frame], note->role);
    }
    bake->audit = (art_audit){.jump = ART_DEFAULT_JUMP, .keeps_accepted = true};
    const art_baked baked = {.path = kind->source ? kind->source->path : kind->name,
                             .art = kind->art,
                             .baked = now,
                             .tuned = &bake->tuned};
    return art_audit_kind_again(&bake->audit, &baked, earlier ? earlier->audit.kinds : NULL, same,
                                error);
}

static hb_status place(const editor_session *editor, const editor_kind *kind,
                       const art_tuning *tuning, editor_placing *out, hb_error *error)
{
    out->origin = art_format(&out->arena, "%s", tuning->origin ? tuning->origin : "");
    out->origin_offset = tuning->origin_offset;
    if (!out->origin)
        return art_no_memory(error);
    return art_place_kind(&out->arena, kind->art, tuning, editor_options_of(editor, kind->source),
                          &out->kind, error);
}

// Replaces the kind's bake, unless it fails. With no entry, bakes the plain art.
static hb_status bake_entry(const editor_session *editor, editor_kind *kind, const json_t *entry,
                            hb_error *error)
{
    editor_bake *bake = calloc(1, sizeof *bake);
    if (!bake)
        return art_no_memory(error);
    const art_tuning *tuning = &bake->tuning;
    hb_status status = entry ? art_read_tuning(json_string_value(kind->key), entry, &bake->arena,
                                               &bake->tuning, error)
                             : HB_OK;
    if (!status)
        status = align(editor, kind, tuning, error);
    const bool is_placed = kind->bake && same_text(kind->placing.origin, tuning->origin) &&
                           kind->placing.origin_offset.x == tuning->origin_offset.x &&
                           kind->placing.origin_offset.y == tuning->origin_offset.y;
    editor_placing placing = {0};
    if (!status && !is_placed)
        status = place(editor, kind, tuning, &placing, error);
    bake->tuned = is_placed ? kind->placing.kind : placing.kind;
    bake->tuned.is_blank = !kind->source;
    bake->trace.known = is_placed ? &kind->bake->trace.fits : NULL;
    const art_tune_request request = {kind->art,
                                      tuning,
                                      !status && art_needs_pins(tuning) ? kind->alignment
                                                                        : (art_alignment){0},
                                      editor_options_of(editor, kind->source),
                                      kind->name,
                                      &bake->trace};
    if (!status)
        status = art_tune_kind(&bake->arena, &request, &bake->tuned, error);
    if (!status)
        status = measure(kind, bake, is_placed ? kind->bake : NULL, error);
    free_bake(status ? bake : kind->bake);
    art_arena_free(status || is_placed ? &placing.arena : &kind->placing.arena);
    if (status)
        return status;
    kind->bake = bake;
    if (!is_placed) {
        // Later audits borrow this one's silhouettes.
        art_arena_adopt(&placing.arena, &bake->audit.arena);
        kind->placing = placing;
    }
    return HB_OK;
}

static bool same_json(const json_t *a, const json_t *b)
{
    return a == b || json_equal(a, b);
}

hb_status editor_bake_kind(editor_session *editor, editor_kind *kind, const char *key,
                           hb_error *error)
{
    json_t *entry = NULL,
           *pins = json_object_get(json_object_get(editor->recipe, "pins"), kind->name);
    hb_error cause = {0};
    hb_status status =
        key ? art_resolve_entry(json_object_get(editor->recipe, "kinds"), key, &entry, &cause)
            : HB_OK;
    const bool has_same_pins = same_json(pins, kind->pins);
    if (!status && kind->bake && !kind->error.status && has_same_pins &&
        same_json(entry, kind->entry) && same_text(key, json_string_value(kind->key))) {
        json_decref(entry);
        return HB_OK;
    }
    json_decref(kind->entry);
    json_decref(kind->key);
    kind->entry = entry;
    kind->key = key ? json_string(key) : NULL;
    kind->is_unsent = true;
    if (!has_same_pins || !pins) {
        json_decref(kind->pins);
        kind->pins = json_incref(pins);
        kind->alignment = (art_alignment){0};
        art_arena_free(&kind->pin_arena);
    }
    if (!status)
        status =
            key && !kind->key ? art_no_memory(&cause) : bake_entry(editor, kind, entry, &cause);
    kind->error = status ? cause : (hb_error){0};
    if (status && status != HB_ERR_MEMORY)
        status = bake_entry(editor, kind, NULL, &cause);
    // Undo brings back pins together with the shapes, and is no review.
    if (!has_same_pins || kind->error.status)
        memset(kind->reviewed, 0, (size_t)kind->art->frame_count * sizeof *kind->reviewed);
    return status == HB_ERR_MEMORY ? art_no_memory(error) : HB_OK;
}
