/// The table: a game's hitboxes as data. Kinds have frames, frames have parts, and a part is a role
/// and one shape. The same structs describe a table to hb_table_create and read one back.
/// A table never changes once it is made, so any number of threads may share it.
#ifndef HITBOX_TABLE_H
#define HITBOX_TABLE_H

#include "data.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_ROLES = 32,
    HB_MAX_FRAME_PARTS = 65535,    ///< Parts in one frame.
    HB_MAX_TABLE_ITEMS = 1 << 22,  ///< Kinds, frames, parts, clips and clip frames, each in all.
    HB_MAX_FRAME_MS = 3600 * 1000, ///< The longest that one frame lasts.
};

typedef struct hb_table hb_table;

typedef struct hb_part {
    const char *role; ///< The game's own word: "hurt", "hit", "graze".
    hb_shape shape;   ///< Offsets from the frame's origin.
} hb_part;

typedef struct hb_frame {
    const hb_part *parts;
    int part_count;    ///< May be zero: the frame keeps its number, and hits nothing.
    int width, height; ///< The untrimmed picture's size. Zero when there is no picture.
    hb_vec2 origin;    ///< Where the origin lies in that picture.
    float ms;          ///< How long a clip shows this frame.
    uint64_t reserved;
} hb_frame;

typedef struct hb_clip {
    const char *name;
    const int *frames; ///< Numbers of the kind's frames, in playing order.
    int frame_count;   ///< At least one.
    bool loops;        ///< Otherwise it plays once, and holds its last frame.
    int loop_start;    ///< The index in `frames` to go back to.
    uint64_t reserved;
} hb_clip;

typedef struct hb_kind {
    const char *name;
    const hb_frame *frames;
    int frame_count; ///< At least one. A kind with one frame has one set of shapes.
    const hb_clip *clips;
    int clip_count;
    uint64_t reserved;
} hb_kind;

// Names and data lie beside the kinds, in arrays of the same lengths. Any of those may be given as
// NULL, and a name too. They read back whole, with "" for no name.

/// A frame's or a part's. A part with a name, such as "muzzle", and a point for its shape marks a
/// place.
typedef struct hb_label {
    const char *name; ///< Names may repeat.
    hb_data data;
} hb_label;

typedef struct hb_frame_labels {
    hb_label frame;
    const hb_label *parts;
} hb_frame_labels;

typedef struct hb_kind_labels {
    hb_data data;
    const hb_frame_labels *frames;
    const hb_data *clips;
} hb_kind_labels;

typedef struct hb_table_options {
    hb_allocator allocator;
    uint64_t reserved[3];
    const hb_kind_labels *labels; ///< One for each kind. They are copied. Not for hb_table_load.
} hb_table_options;

/// Makes a table from a copy of `kinds` and of all that they point to, masks included.
/// Kinds are numbered as given, and roles in order of first appearance. Names are UTF-8, not
/// empty, and compared byte for byte; those of kinds, and of one kind's clips, must differ.
/// An error names the kind, frame and part. The caller destroys `*out`, which is NULL on failure.
HB_API hb_status hb_table_create(const hb_kind *kinds, int kind_count,
                                 const hb_table_options *options, hb_table **out, hb_error *error);

/// Makes a table from the bytes of an .hbx file, which are checked in full and not kept.
/// The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_FORMAT if the bytes are damaged, or come from a later version.
HB_API hb_status hb_table_load(const void *data, size_t size, const hb_table_options *options,
                               hb_table **out, hb_error *error);

/// Writes a table as .hbx: the same bytes on every machine. `*size` becomes the size needed, and a
/// NULL `buffer` asks for only that. Never allocates. It is version 1 unless it has names or data.
/// @return HB_ERR_LIMIT if `capacity` is too small. The buffer is then left alone.
HB_API hb_status hb_table_save(const hb_table *table, void *buffer, size_t capacity, size_t *size,
                               hb_error *error);

/// Frees a table, and everything that the calls below have returned from it. Accepts NULL.
HB_API void hb_table_destroy(hb_table *table);

// The questions below never allocate, and take NULL as a table with nothing in it.

HB_API int hb_table_kind_count(const hb_table *table);
HB_API int hb_table_role_count(const hb_table *table);

/// A kind, or a role's name, by number. NULL when the number is out of range.
HB_API const hb_kind *hb_table_kind(const hb_table *table, int kind);
HB_API const char *hb_table_role(const hb_table *table, int role);

/// The names and data of a kind, and of its clips, frames and parts. NULL when out of range.
HB_API const hb_kind_labels *hb_table_labels(const hb_table *table, int kind);

/// The number of a kind, a role, or one of a kind's clips. -1 when there is none of that name.
HB_API int hb_table_find_kind(const hb_table *table, const char *name);
HB_API int hb_table_find_role(const hb_table *table, const char *name);
HB_API int hb_table_find_clip(const hb_table *table, int kind, const char *name);

/// What a game asks about the part that an event names. Its pointers are the table's.
typedef struct hb_part_info {
    const char *name; ///< "" for none.
    hb_data data;
    int role; ///< As hb_table_role numbers them.
    /// How many parts of the same role come before it in the frame. Unlike the part's own number,
    /// this does not shift on frames that have other roles too.
    int number_in_role;
} hb_part_info;

/// Describes a part, in constant time. False, with nothing written, if a number is out of range.
HB_API bool hb_table_get_part(const hb_table *table, int kind, int frame, int part,
                              hb_part_info *out);

/// The number of a frame's first part of that name, or -1.
HB_API int hb_table_find_part(const hb_table *table, int kind, int frame, const char *name);

typedef struct hb_playhead {
    int frame;     ///< The kind's frame to show.
    int step;      ///< Its index in the clip's `frames`.
    bool finished; ///< The last step's time is up. A loop never finishes, unless it takes no time.
} hb_playhead;

/// Where a clip is `tick` ticks after it starts, by the rules of hb_table_clip_frame. False, with
/// nothing written, for an unknown kind or clip, or a rate below 1.
HB_API bool hb_table_play(const hb_table *table, int kind, int clip, int tick, int ticks_per_second,
                          hb_playhead *out);

/// The frame that a clip shows `ms` after it starts. Times round to the nearest 1/60 ms, so whole
/// ticks at 50 or 60 Hz add up exactly. Negative times count as zero, and frames that last no time
/// are passed over. -1 for an unknown kind or clip, or a time that is NaN or past 10^15.
HB_API int hb_table_clip_frame(const hb_table *table, int kind, int clip, double ms);

#ifdef __cplusplus
}
#endif

#endif
