// The editor, as one function from a request to its reply. It has no socket, thread or disk of its
// own, so it runs behind any server, or with none. docs/guides/editor.md lists the requests.
//
// One editor serves one thread at a time.
#ifndef EDITOR_EDITOR_H
#define EDITOR_EDITOR_H

#include <hitbox/art.h>

enum { EDITOR_MAX_REQUEST_BYTES = 16 << 20 };

typedef struct editor_session editor_session;

typedef struct editor_options {
    // Its files and settings serve for all reading and writing. Its functions and settings must
    // outlive the editor. `output`, unless it is NULL, is baked at each save.
    hb_asset_options art;
    // A number that changes when a file or folder does, or appears, or goes. NULL: none ever does.
    uint64_t (*stamp)(void *context, const char *path);
    void *stamp_context;
} editor_options;

typedef struct editor_request {
    const char *method; // "GET" or "POST".
    const char *path;   // From the page's own folder, with no leading slash. "" is the page.
    const void *body;
    size_t size;
} editor_request;

// It lasts until the next call. The body of a refusal is JSON with an "error".
typedef struct editor_reply {
    int status;       // As in HTTP.
    const char *type; // The body's media type.
    const void *body;
    size_t size;
    bool is_constant; // This path will never give anything else.
} editor_reply;

// Opens a recipe, or art: the recipe that lies with it, or else a new one, which is not written
// until it is saved. Art that is broken is no failure. The caller closes `*out`, which is NULL on
// failure.
hb_status editor_open(const char *const *paths, int count, const editor_options *options,
                      editor_session **out, hb_error *error);

void editor_close(editor_session *editor);

editor_reply editor_answer(editor_session *editor, const editor_request *request);

// Records in the recipe which picture each shape is on, as it is now, and saves it. Fails, and
// writes nothing, if the recipe does not bake.
hb_status editor_pin(editor_session *editor, hb_error *error);

// A hash that is the same whenever this recipe is opened, by whatever path.
uint64_t editor_identity(const editor_session *editor);

#endif
