// An open project. Work flows one way, and each stage is redone only for what changed:
// files (sources.c) -> kinds (project.c) -> one kind's bake (kind.c) -> replies (describe.c).
#ifndef EDITOR_SESSION_H
#define EDITOR_SESSION_H

#include "editor.h"

#include "asset/call.h"
#include "compile/tune.h"
#include "inspect/audit/audit.h"

#include <jansson.h>

// A file or folder as it was just before it was read.
typedef struct editor_stamp {
    const char *path;
    uint64_t stamp;
} editor_stamp;

// What reading something touched, and what it said.
typedef struct editor_reading {
    art_arena arena;
    editor_stamp *stamps;
    int stamp_count;
    const char *problem;  // Or NULL.
    const char *warnings; // A line each, or NULL.
} editor_reading;

// One file of art, with whatever it brings in.
typedef struct editor_source {
    editor_reading reading;
    char *path;
    int art;            // Its entry in the recipe's list.
    uint64_t signature; // Of its options and its companions.
    art_sprite sprite;  // The last that could be read.
    bool gives_way;     // To an earlier kind of the same name, as in a bake.
    int serial;         // New whenever `sprite` is.
} editor_source;

// A kind's art about its origin, before any tuning.
typedef struct editor_placing {
    art_arena arena;
    art_tuned kind;
    const char *origin;
    hb_ivec origin_offset;
} editor_placing;

// One bake of a kind. It borrows from the placing.
typedef struct editor_bake {
    art_arena arena;
    art_tuning tuning;
    art_tuned tuned;
    art_trace trace;
    art_audit audit; // Of this kind alone.
} editor_bake;

typedef struct editor_kind {
    art_arena arena; // For all that lasts as long as the art.
    const char *name;
    const art_kind *art;
    const editor_source *source; // NULL if it is blank.
    int source_serial;           // That of the sprite which `art` is in.
    int serial;                  // Names its pictures.
    art_fingerprint *pictures;   // NULL until they are needed.
    bool *unsent_frames;
    bool is_unsent;

    json_t *key, *entry, *pins; // What it was baked from. Each may be NULL.
    art_arena pin_arena;
    art_alignment alignment;
    editor_placing placing;
    editor_bake *bake; // NULL if not even the plain art bakes.
    bool *reviewed;    // Frames on which a shape was edited after its picture changed.
    hb_error error;    // If the entry does not bake, `bake` is of the plain art.
} editor_kind;

// The recipe's file, as it was last read.
typedef struct editor_file {
    art_buffer text;
    char revision[17]; // A hash of the text. Empty if there is no file.
    uint64_t stamp;
    json_t *recipe; // NULL if it cannot be read. For a new project, the recipe to start from.
    hb_error error;
} editor_file;

struct editor_session {
    editor_options options;
    art_call call;           // Its context reads through watch.c.
    hb_files files;          // The caller's own.
    editor_reading *reading; // The one that is being made, or NULL.
    const char *path;
    uint64_t identity;
    editor_file file;
    json_t *known_art; // The keys are the only paths that a recipe may name.

    json_t *recipe; // As the page has it.
    int serial;     // Counts the page's changes, so that two pages cannot mix theirs.
    art_arena plan_arena;
    art_recipe plan; // The recipe's list of art.
    editor_reading listing;
    editor_source **sources;
    int source_count, last_serial;

    editor_kind **kinds;
    int kind_count;
    json_t *kind_numbers; // By name.
    bool has_models;      // Some entry is like another.

    // What the page has yet to hear of.
    json_t *patch, *orphans, *problems;
    bool is_list_unsent; // Which kinds there are, and the problems.
    art_buffer reply;
};

// watch.c

// Makes the editor's context note each file that it touches in `reading`, and any warning.
void editor_start_watching(editor_session *editor);
uint64_t editor_stamp_of(const editor_session *editor, const char *path);
bool editor_is_outdated(const editor_session *editor, const editor_reading *reading);

// start.c

// Sets the recipe's path. If there is no such file, also gives the recipe to start from.
hb_status editor_find_recipe(editor_session *editor, const char *const *paths, int count,
                             json_t **fresh, hb_error *error);

// file.c

// Reads the recipe's file if it may have changed. What is wrong with it is in the file's `error`.
hb_status editor_read_file(editor_session *editor, bool whatever_the_stamp, hb_error *error);
hb_status editor_allow_art(editor_session *editor, const json_t *recipe, hb_error *error);
hb_status editor_write_file(editor_session *editor, hb_error *error);
hb_status editor_bake_output(const editor_session *editor, hb_error *error);

// sources.c

// Takes the list of art from a recipe. A failure changes nothing.
hb_status editor_plan(editor_session *editor, const json_t *recipe, hb_error *error);

// Reads what is new or has changed, and sets `*changed` if anything was. Kinds must then be
// gathered again before they are used.
hb_status editor_read_sources(editor_session *editor, bool *changed, hb_error *error);
const art_options *editor_options_of(const editor_session *editor, const editor_source *source);

// The whole picture, if a source is one that a grid can cut, and otherwise NULL.
const art_image *editor_sheet_of(const editor_source *source);
void editor_free_sources(editor_session *editor);

// kind.c

editor_kind *editor_new_kind(editor_session *editor, const editor_source *source,
                             const art_kind *art);
editor_kind *editor_new_blank_kind(editor_session *editor, const char *name, int frame_count);

// Bakes a kind again if its entry, which is the one called `key` or none, or its pins have changed.
// Only running out of memory is a failure.
hb_status editor_bake_kind(editor_session *editor, editor_kind *kind, const char *key,
                           hb_error *error);
hb_status editor_fingerprint(editor_kind *kind, hb_error *error);
void editor_free_kind(editor_kind *kind);

// pinning.c

// Makes the recipe's numbers and pins those of the art as it is now, for some kinds that have just
// been baked, and notes the changes in the patch. With `accepts_changes`, no picture is left for
// review.
hb_status editor_follow_art(editor_session *editor, editor_kind *const *kinds, int count,
                            bool accepts_changes, hb_error *error);

// project.c

editor_kind *editor_find_kind(const editor_session *editor, const char *name);

// Each brings every kind up to date. A recipe or patch that is refused changes nothing.
hb_status editor_set_recipe(editor_session *editor, const json_t *recipe, hb_error *error);
hb_status editor_apply_patch(editor_session *editor, const json_t *patch, hb_error *error);
hb_status editor_check_art(editor_session *editor, hb_error *error);

#endif
