// From a request to its reply: the page's files, pictures, and the actions under api/.
#include "trial.h"

#include "export/png.h"
#include "files/path.h"
#include "import/picture/grid.h"
#include "support/json.h"

#include <limits.h>
#include <string.h>

enum {
    OK = 200,
    BAD_REQUEST = 400,
    NOT_FOUND = 404,
    WRONG_METHOD = 405,
    OUT_OF_STEP = 409,
    TOO_LARGE = 413,
    REFUSED = 422,
    FAILED = 500,
};

typedef struct page_file {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} page_file;

// Defines `page_files`, which ends with a NULL path.
#include "page_files.inc"

// Starts afresh, from the page's recipe or else from the file's.
static hb_status open_project(editor_session *editor, const json_t *request, art_emitter *reply,
                              hb_error *error)
{
    hb_status status = editor_read_file(editor, false, error);
    const json_t *recipe = json_object_get(request, "recipe");
    if (!status && !recipe && !(recipe = editor->file.recipe))
        return hb_fail(error, HB_ERR_FORMAT, "%s", editor->file.error.message);
    json_object_clear(editor->patch);
    if (!status)
        status = editor_set_recipe(editor, recipe, error);
    if (status)
        return status;
    editor->serial++;
    editor->is_list_unsent = true;
    for (int i = 0; i < editor->kind_count; i++) {
        editor_kind *kind = editor->kinds[i];
        kind->is_unsent = true;
        memset(kind->unsent_frames, true, (size_t)kind->art->frame_count * sizeof(bool));
    }
    art_emit_text(reply, "path", editor->path);
    art_print(art_emit_key(reply, "id"), "\"%llx\"", (unsigned long long)editor->identity);
    art_emit_text(reply, "output", editor->options.art.output);
    editor_emit_file(editor, reply);
    editor_emit_update(editor, reply);
    return HB_OK;
}

// A frame or a kind that is not there gives no view: the art may have changed since it was asked
// for.
static hb_status show_frames(editor_session *editor, const json_t *request, art_emitter *reply,
                             hb_error *error)
{
    editor_kind *kind;
    const json_t *frames = editor_requested_kind(editor, request, &kind, NULL)
                               ? NULL
                               : json_object_get(request, "frames");
    if (frames && json_array_size(frames) > (size_t)kind->art->frame_count + 1)
        return hb_fail(error, HB_ERR_LIMIT, "\"frames\" lists more than the kind has");
    hb_status status = HB_OK;
    art_emit_open(reply, "views", "[");
    for (size_t i = 0; !status && i < json_array_size(frames); i++) {
        int frame;
        if (art_json_is_int(json_array_get(frames, i), 0, kind->art->frame_count - 1, &frame))
            status = editor_emit_view(kind, frame, reply, error);
    }
    art_emit_close(reply, "]");
    return status;
}

static hb_status change(editor_session *editor, const json_t *request, art_emitter *reply,
                        hb_error *error)
{
    hb_status status = editor_apply_patch(editor, json_object_get(request, "patch"), error);
    if (!status)
        status = show_frames(editor, request, reply, error);
    if (!status)
        editor_emit_update(editor, reply);
    return status;
}

static bool knows_revision(const editor_session *editor, const json_t *request)
{
    const char *revision = json_string_value(json_object_get(request, "revision"));
    return revision && strcmp(revision, editor->file.revision) == 0;
}

static hb_status poll_files(editor_session *editor, const json_t *request, art_emitter *reply,
                            hb_error *error)
{
    hb_status status = editor_read_file(editor, false, error);
    if (!status)
        status = editor_check_art(editor, error);
    if (status)
        return status;
    if (!knows_revision(editor, request))
        editor_emit_file(editor, reply);
    editor_emit_update(editor, reply);
    return HB_OK;
}

// Writes nothing over a file that the page has not seen.
static hb_status save(editor_session *editor, const json_t *request, art_emitter *reply,
                      hb_error *error)
{
    hb_status status = editor_read_file(editor, true, error);
    const bool may_save = knows_revision(editor, request);
    if (!status && may_save)
        status = editor_write_file(editor, error);
    if (status)
        return status;
    art_emit_bool(reply, "saved", may_save);
    editor_emit_file(editor, reply);
    hb_error cause;
    if (may_save && editor->options.art.output && editor_bake_output(editor, &cause))
        art_emit_text(reply, "bakeError", cause.message);
    return HB_OK;
}

static hb_status suggest_grid(editor_session *editor, const json_t *request, art_emitter *reply,
                              hb_error *error)
{
    editor_kind *kind;
    const hb_status status = editor_requested_kind(editor, request, &kind, error);
    const art_image *sheet = status ? NULL : editor_sheet_of(kind->source);
    art_grid grid;
    if (sheet && art_suggest_grid(sheet, &grid)) {
        art_emit_ints(reply, "grid", (const int[]){grid.width, grid.height}, 2);
        art_emit_int(reply, "margin", grid.margin);
        art_emit_int(reply, "spacing", grid.spacing);
    }
    return status;
}

typedef struct action {
    const char *path;
    hb_status (*run)(editor_session *editor, const json_t *request, art_emitter *reply,
                     hb_error *error);
} action;

static const action actions[] = {
    {"api/open", open_project},  {"api/change", change},
    {"api/frames", show_frames}, {"api/poll", poll_files},
    {"api/save", save},          {"api/grid", suggest_grid},
    {"api/try", editor_try},     {"api/danger", editor_map_danger},
};

static editor_reply finish(const editor_session *editor, int status, const char *type)
{
    static const char no_memory[] = "{\"error\":\"out of memory\"}";
    if (editor->reply.failed)
        return (editor_reply){FAILED, "application/json", no_memory, sizeof no_memory - 1, false};
    return (editor_reply){status, type, editor->reply.data, editor->reply.size, false};
}

static editor_reply refuse(editor_session *editor, int status, const char *message)
{
    art_buffer_free(&editor->reply);
    art_emitter json = {.out = &editor->reply};
    art_emit_open(&json, NULL, "{");
    art_emit_text(&json, "error", message);
    art_emit_close(&json, "}");
    return finish(editor, status, "application/json");
}

static editor_reply act(editor_session *editor, const action *wanted, const editor_request *request)
{
    if (request->size > EDITOR_MAX_REQUEST_BYTES)
        return refuse(editor, TOO_LARGE, "the request is too large");
    json_t *body = NULL;
    hb_error error = {HB_ERR_FORMAT, "the request is not a JSON object"};
    hb_status status =
        request->size ? art_json_parse(request->body, request->size, &body, &error) : HB_ERR_FORMAT;
    int refusal = status || !json_is_object(body) ? BAD_REQUEST : 0;
    if (!refusal && wanted->run != open_project &&
        (!editor->recipe || json_number_value(json_object_get(body, "serial")) != editor->serial)) {
        refusal = OUT_OF_STEP;
        hb_error_write(&error, HB_ERR_ARGUMENT, "another page has opened the project since");
    }
    art_emitter reply = {.out = &editor->reply};
    art_emit_open(&reply, NULL, "{");
    if (!refusal && (status = wanted->run(editor, body, &reply, &error)))
        refusal = status == HB_ERR_IO ? FAILED : REFUSED;
    art_emit_close(&reply, "}");
    json_decref(body);
    // Some of the work may be lost, so the page must open the project again.
    if (status == HB_ERR_MEMORY || editor->reply.failed) {
        editor->serial++;
        return refuse(editor, FAILED, "out of memory");
    }
    return refusal ? refuse(editor, refusal, error.message)
                   : finish(editor, OK, "application/json");
}

// The path is a kind's serial and a frame's number, such as "12/0".
static editor_reply show_picture(editor_session *editor, const char *path)
{
    int serial, frame;
    const bool is_valid = art_parse_pair(path, '/', 0, INT_MAX, &serial, &frame);
    for (int i = 0; is_valid && i < editor->kind_count; i++) {
        const art_kind *art = editor->kinds[i]->art;
        if (editor->kinds[i]->serial != serial || frame >= art->frame_count ||
            !art->frames[frame].image.rgba)
            continue;
        hb_error error;
        if (art_encode_png(&art->frames[frame].image, &editor->reply, &error))
            return refuse(editor, FAILED, error.message);
        editor_reply reply = finish(editor, OK, "image/png");
        reply.is_constant = reply.status == OK;
        return reply;
    }
    return refuse(editor, NOT_FOUND, "there is no such picture");
}

static const char *media_type(const char *path)
{
    return art_has_extension(path, ".js")    ? "text/javascript; charset=utf-8"
           : art_has_extension(path, ".css") ? "text/css; charset=utf-8"
                                             : "text/html; charset=utf-8";
}

editor_reply editor_answer(editor_session *editor, const editor_request *request)
{
    static const char pictures[] = "picture/";
    const char *path = *request->path ? request->path : "editor/page/index.html";
    art_buffer_free(&editor->reply);
    for (size_t i = 0; i < HB_COUNT_OF(actions); i++)
        if (strcmp(path, actions[i].path) == 0)
            return strcmp(request->method, "POST") == 0
                       ? act(editor, &actions[i], request)
                       : refuse(editor, WRONG_METHOD, "this needs POST");
    if (strcmp(request->method, "GET") != 0)
        return refuse(editor, NOT_FOUND, "there is no such action");
    if (strncmp(path, pictures, sizeof pictures - 1) == 0)
        return show_picture(editor, path + sizeof pictures - 1);
    for (const page_file *file = page_files; file->path; file++)
        if (strcmp(path, file->path) == 0)
            return (editor_reply){OK, media_type(path), file->bytes, file->size, false};
    return refuse(editor, NOT_FOUND, "there is no such file");
}
