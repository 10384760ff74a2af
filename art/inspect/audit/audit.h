// How fair hitboxes are: each role of each frame, measured against the pixels that are drawn.
#ifndef ART_INSPECT_AUDIT_AUDIT_H
#define ART_INSPECT_AUDIT_AUDIT_H

#include "compile/bake.h"
#include "geometry/form.h"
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
    bool has_art;
    art_audit_frame *frames;
    art_audit_row *rows;
    art_audit_flag *flags;
    int row_count, flag_count;
} art_audit_kind;

typedef struct art_audit_limit {
    bool set;
    bool percent; // Of the hitbox's pixels for phantom, and of the art's for missed.
    double most;
} art_audit_limit;

// Set the choices, and leave the rest zero.
typedef struct art_audit {
    const char *role; // Only this one, or NULL.
    const char *hurt; // The role that every frame needs. NULL: "hurt", in kinds that have it.
    int jump;         // How much further than the art's an edge may move between frames.
    art_audit_limit max_phantom, max_missed;
    bool keep_pictures; // For the page.

    art_audit_kind *kinds;
    int kind_count;
    int over_limit;     // How many limits were passed.
    const char *bullet; // The kind that the rows' duels were with, or NULL.
    hb_table *table;
    art_baker baker;
    art_arena arena;
} art_audit;

// Bakes, measures and flags. Call it once, and free the audit whatever happens.
hb_status art_audit_paths(art_audit *audit, const char *const *paths, int count,
                          const art_options *options, hb_error *error);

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

// The box around a mask shape's pixels. All zero for a NULL mask.
hb_ibox art_box_of_pixels(const hb_shape *pixels);

// The pixels that two mask shapes share. Either may have a NULL mask.
int64_t art_shared_pixels(const hb_shape *a, const hb_shape *b);

hb_status art_audit_flag_kind(art_audit *audit, art_audit_kind *kind, hb_error *error);

// An image as a PNG in base 64, which the arena owns.
hb_status art_embed_picture(art_arena *arena, const art_image *image, const char **out,
                            hb_error *error);

#endif
