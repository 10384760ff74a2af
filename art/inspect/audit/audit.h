// How fair hitboxes are: each role of each frame, measured against the pixels that are drawn.
#ifndef ART_INSPECT_AUDIT_AUDIT_H
#define ART_INSPECT_AUDIT_AUDIT_H

#include "compile/bake.h"
#include "export/emit.h"

enum { ART_DEFAULT_JUMP = 4, ART_MAX_BULLET = 512 };

#define ART_CHANGED_FLAG "art-changed"

// Pixels, or offsets, at which the hitboxes and the art agree and disagree.
typedef struct art_tally {
    int64_t both, phantom, missed;
} art_tally;

// How a role meets a bullet, over all whole offsets.
typedef struct art_duel {
    art_tally offsets;
    // The narrowest gap between the pixels of two bullets that the role passes through: side by
    // side, then one above the other. And the same if pixels decided.
    int gap[2], pixel_gap[2];
} art_duel;

typedef struct art_audit_row {
    int frame;
    const char *role;
    hb_ibox bounds; // Around the role's pixels. All zero if there are none.
    art_tally pixels;
    double reach; // From the furthest phantom pixel to the art. Negative when there is no art.
    art_duel duel;
} art_audit_row;

typedef struct art_audit_flag {
    int frame;
    const char *role; // NULL when it is about the whole frame.
    const char *name, *message;
    bool is_accepted;
} art_audit_flag;

typedef struct art_audit_frame {
    hb_shape art;
    bool is_blank; // It has a picture, with nothing drawn in it.
    int first_row, row_count;
    const char *png;      // The picture in base 64, if those are kept and there is one.
    hb_pixel_box picture; // Where that lies, from the origin.
    hb_pixel_box extent;  // Around the untrimmed picture and every part.
} art_audit_frame;

typedef struct art_audit_kind {
    hb_kind baked;
    const art_tuned *tuned;
    const char *path; // Of its art.
    bool has_art;
    art_audit_frame *frames;
    art_audit_row *rows;
    art_audit_flag *flags;
    int row_count, flag_count;
} art_audit_kind;

// Set the choices, and leave the rest zero.
typedef struct art_audit {
    const char *role; // Only this one, or NULL.
    const char *hurt; // The role that every frame needs. NULL: "hurt", in kinds that have it.
    int jump;         // How much further than the art's an edge may move between frames.
    hb_audit_limit max_phantom, max_missed;
    bool keep_pictures;    // For the page.
    bool keeps_accepted;   // Flags that the recipe accepts are marked, and not dropped.
    const hb_table *table; // Of all the kinds. Only the page and art_audit_fire need it.

    art_audit_kind *kinds;
    int kind_count;
    const char *bullet; // The kind that the rows' duels were with, or NULL.
    art_arena arena;
} art_audit;

// Measures and flags a kind. It borrows the path, what was baked and any kept silhouettes, but not
// the art. Free the audit whatever happens.
hb_status art_audit_add_kind(art_audit *audit, const art_baked *baked, hb_error *error);

// The same after an edit. `earlier` is of the same art about the same origin, or is NULL. Its
// silhouettes are borrowed, and its rows are copied for each frame whose parts are the `same`.
hb_status art_audit_kind_again(art_audit *audit, const art_baked *baked,
                               const art_audit_kind *earlier, const bool *same, hb_error *error);

// Replaces a kind's art with a copy in the arena that has no pictures, only what measuring needs.
hb_status art_keep_silhouettes(art_arena *arena, art_baked *kind, hb_error *error);

// Gives HB_ERR_LIMIT, naming the first, if any frame passed `max_phantom` or `max_missed`.
hb_status art_audit_check_limits(const art_audit *audit, hb_error *error);

// As art_audit_against, for one of the audit's kinds by name, or else for a file.
hb_status art_audit_fire(art_audit *audit, const char *bullet, const art_options *options,
                         hb_error *error);

// Fills in each row's duel with the first frame of a kind, from this audit or another.
hb_status art_audit_against(art_audit *audit, const art_audit_kind *bullet, hb_error *error);

// One such duel, between all the parts of two frames. `hits` becomes a mask, which the arena owns,
// of the offsets at which the bullet hits.
hb_status art_map_danger(art_arena *arena, const hb_frame *target, const hb_shape *target_art,
                         const hb_frame *bullet, const hb_shape *bullet_art, art_duel *duel,
                         hb_shape *hits, hb_error *error);

// Adds a row's pixels and reach to an object.
void art_emit_errors(art_emitter *json, const art_audit_row *row);

// The three reports. The page is one self-contained file.
void art_audit_print_text(const art_audit *audit, art_buffer *out);
void art_audit_print_json(const art_audit *audit, art_buffer *out);
hb_status art_audit_print_page(const art_audit *audit, art_buffer *out, hb_error *error);

void art_audit_free(art_audit *audit);

// The steps of the above.

// The greatest distance from a pixel of `from` to the nearest of `to`, squared. Both have pixels.
hb_status art_furthest_pixel(const hb_shape *from, const hb_shape *to, int64_t *squared,
                             hb_error *error);

// The pixels that a role's parts cover, as art_cover gives them.
hb_status art_cover_role(art_arena *arena, const hb_frame *frame, const char *role, hb_shape *out,
                         hb_error *error);

// The pixels that two mask shapes share. Either may have a NULL mask.
int64_t art_shared_pixels(const hb_shape *a, const hb_shape *b);

// Adds, unsorted, the flags for edges that move further between two frames than the art does.
hb_status art_flag_jumps(art_audit *audit, art_audit_kind *kind, hb_error *error);

hb_status art_audit_flag_kind(art_audit *audit, art_audit_kind *kind, hb_error *error);

#endif
