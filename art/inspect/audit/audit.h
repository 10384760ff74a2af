// How fair hitboxes are: each role of each frame, measured against the pixels that are drawn.
#ifndef ART_INSPECT_AUDIT_AUDIT_H
#define ART_INSPECT_AUDIT_AUDIT_H

#include "compile/bake.h"
#include "support/buffer.h"

enum { ART_DEFAULT_JUMP = 4, ART_MAX_BULLET = 512 };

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
    hb_shape covered; // The role's pixels, if pictures are kept. With none, the mask is NULL.
    hb_ibox bounds;   // Around them. All zero if there are none.
    art_tally pixels;
    double reach; // From the furthest phantom pixel to the art. Negative when there is no art.
    art_duel duel;
} art_audit_row;

typedef struct art_audit_flag {
    int frame;
    const char *role; // NULL when it is about the whole frame.
    const char *name, *message;
} art_audit_flag;

typedef struct art_audit_frame {
    hb_shape art;
    int first_row, row_count;
    const char *png;      // The picture in base 64, if those are kept and there is one.
    hb_pixel_box picture; // Where that lies, from the origin.
    hb_pixel_box extent;  // Around the untrimmed picture and every part.
} art_audit_frame;

typedef struct art_audit_kind {
    hb_kind baked;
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
    const hb_table *table; // Of all the kinds. Only the page and art_audit_fire need it.

    art_audit_kind *kinds;
    int kind_count;
    const char *bullet; // The kind that the rows' duels were with, or NULL.
    art_arena arena;
} art_audit;

// Measures and flags a kind. It borrows the path and what was baked, but not the art. Free the
// audit whatever happens.
hb_status art_audit_add_kind(art_audit *audit, const art_baked *baked, hb_error *error);

// Replaces a kind's art with a copy in the arena that has no pictures, only what measuring needs.
hb_status art_keep_silhouettes(art_arena *arena, art_baked *kind, hb_error *error);

// Gives HB_ERR_LIMIT, naming the first, if any frame passed `max_phantom` or `max_missed`.
hb_status art_audit_check_limits(const art_audit *audit, hb_error *error);

// As art_audit_against, for one of the audit's kinds by name, or else for a file.
hb_status art_audit_fire(art_audit *audit, const char *bullet, const art_options *options,
                         hb_error *error);

// Fills in each row's duel with the first frame of a kind, from this audit or another.
hb_status art_audit_against(art_audit *audit, const art_audit_kind *bullet, hb_error *error);

// The three reports. The page is one self-contained file.
void art_audit_print_text(const art_audit *audit, art_buffer *out);
void art_audit_print_json(const art_audit *audit, art_buffer *out);
hb_status art_audit_print_page(const art_audit *audit, art_buffer *out, hb_error *error);

void art_audit_free(art_audit *audit);

// The steps of the above.

// The greatest distance from a pixel of `from` to the nearest of `to`, squared. Both have pixels.
hb_status art_furthest_pixel(const hb_shape *from, const hb_shape *to, int64_t *squared,
                             hb_error *error);

// The pixels that two mask shapes share. Either may have a NULL mask.
int64_t art_shared_pixels(const hb_shape *a, const hb_shape *b);

// Adds, unsorted, the flags for edges that move further between two frames than the art does.
hb_status art_flag_jumps(art_audit *audit, art_audit_kind *kind, hb_error *error);

hb_status art_audit_flag_kind(art_audit *audit, art_audit_kind *kind, hb_error *error);

// An image as a PNG in base 64, which the arena owns.
hb_status art_embed_picture(art_arena *arena, const art_image *image, const char **out,
                            hb_error *error);

#endif
